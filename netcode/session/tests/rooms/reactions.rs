//! Emotes and pings.

use peercade_session::netsim::Network;
use peercade_session::*;

use crate::party::{Party, reported, route};

fn seen(party: &Party, peer: usize) -> Vec<(PlayerId, Reaction)> {
    reported!(party, peer, Event::Reacted(from, reaction) => (*from, *reaction))
}

#[test]
fn each_player_has_a_limit_of_their_own_and_mute_hides_a_whole_screen() {
    let mut party = Party::lobby(3, 3, route(40, 0.0), 1);
    party.act(1, Action::LocalPlayers(2));
    party.act(2, Action::Mute(Network::key(1), true));
    party.run(500);
    (0..20).for_each(|_| party.act(1, Action::React(LocalId::OWNER, Reaction::Emote(0))));
    party.act(1, Action::React(LocalId(1), Reaction::Emote(5)));
    party.run(500);
    assert_eq!([0, 1, 2].map(|peer| seen(&party, peer).len()), [5, 5, 0]);
    let second = PlayerId { key: Network::key(1), local: LocalId(1) };
    assert_eq!(seen(&party, 0)[4], (second, Reaction::Emote(5)));
}

#[test]
fn a_spectator_can_ping_and_nobody_can_send_what_does_not_exist() {
    let mut party = Party::playing(2, 3);
    party.join(2);
    party.act(2, Action::React(LocalId::OWNER, Reaction::Emote(limits::EMOTES)));
    party.act(2, Action::React(LocalId(1), Reaction::Emote(0)));
    party.act(2, Action::React(LocalId::OWNER, Reaction::Ping(17)));
    party.run(1000);
    assert_eq!(seen(&party, 0), [(Network::key(2).into(), Reaction::Ping(17))]);
}
