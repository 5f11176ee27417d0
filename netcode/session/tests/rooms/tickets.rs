//! A player comes back under another key, as a page does at another address.

use peercade_session::netsim::Network;
use peercade_session::*;
use peercade_sim::Seat;

use crate::party::Party;

const TICKET: Ticket = [7; 16];

/// Three play in a locked room, and `issuer` has issued [`TICKET`].
fn with_ticket(issuer: usize) -> Party {
    let mut party = Party::playing(3, 5);
    party.host(HostAction::Lock(true));
    party.act(issuer, Action::IssueTicket(TICKET));
    party.run(1000);
    party
}

fn come(party: &mut Party, peer: usize, ticket: Ticket) {
    party.start(peer, Entry::Join);
    party.act(peer, Action::ShowTicket(ticket));
}

#[test]
fn a_ticket_gives_its_seat_once_also_the_hosts_and_in_a_locked_room() {
    for issuer in [0, 1] {
        let mut party = with_ticket(issuer);
        party.act(issuer, Action::Closing);
        party.run(100);
        party.crash(issuer);
        come(&mut party, 3, TICKET);
        party.within(10_000, "it has the seat", |party| {
            let seats = party.view(3).and_then(|view| Some(view.play?.seats));
            seats.is_some_and(|seats| seats[issuer].control == Control::Local(0))
        });
        come(&mut party, 4, TICKET);
        party.within(5000, "a refusal", |party| party.status(4) == Status::Closed(Closed::Locked));
        let result = party.give_up(2);
        assert!(result.counts && !result.left.contains(&Seat(issuer as u8)));
        assert_eq!(party.lobby_of(2).members[issuer].key, Network::key(3));
    }
}

#[test]
fn neither_another_ticket_nor_one_whose_issuer_is_still_there_gives_a_place() {
    let mut party = with_ticket(1);
    come(&mut party, 3, [8; 16]);
    come(&mut party, 4, TICKET);
    party.run(5000);
    assert_eq!(
        [3, 4].map(|it| party.status(it)),
        [Status::Closed(Closed::Locked), Status::Connecting]
    );
    party.expect_players(0, &[0, 1, 2]);
}
