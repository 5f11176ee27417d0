//! A room that is kept for another day.

use peercade_session::netsim::Network;
use peercade_session::*;

use crate::party::{Party, route};

fn wins(counts: [u32; 3]) -> Wins {
    (0..).map(|peer| Network::key(peer).into()).zip(counts).collect()
}

#[test]
fn a_kept_room_has_the_most_wins_that_anyone_remembers_also_of_those_who_are_not_there() {
    let mut party = Party::lobby(2, 2, route(40, 0.0), 1);
    party.act(0, Action::RecallWins(wins([3, 1, 4])));
    party.act(1, Action::RecallWins(wins([2, 5, 6])));
    party.run(500);
    assert!(party.lobby_of(1).players().all(|player| player.wins == 0));
    party.host(HostAction::Keep(true));
    party.run(500);
    assert_eq!(party.lobby_of(1).kept, Some(wins([3, 5, 6])));

    party.set(&crate::toy::TICKS, 60);
    party.play_out(0..2);
    party.run(500);
    assert_eq!(party.lobby_of(1).players().map(|player| player.wins).sum::<u32>(), 9);
}
