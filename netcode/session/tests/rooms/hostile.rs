//! A member that sends what no honest peer would. It may cost itself its seat, and nothing else.

use peercade_session::netsim::for_seeds;
use peercade_session::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::party::{Party, ms, route};

/// Peer 2 of three passes all that it sends through `tap`, and the others must play on without it.
fn left_out(milliseconds: u64, tap: impl FnMut(Transmit) -> Vec<Transmit> + 'static) {
    let mut party = Party::playing(3, 3);
    party.tap(2, Box::new(tap));
    party.expect_players(milliseconds, &[0, 1]);
    party.run(300);
    party.finish(&[0, 1]);
}

#[test]
fn a_cut_off_oversized_or_misplaced_packet_gets_its_sender_ignored() {
    left_out(2000, |sent| {
        vec![Transmit { bytes: sent.bytes[..sent.bytes.len() - 1].to_vec(), ..sent }]
    });
    left_out(2000, |sent| vec![Transmit { bytes: vec![2; 20_000], ..sent }]);
    left_out(2000, |sent| vec![Transmit { channel: Channel::Reliable, ..sent }]);
}

#[test]
fn a_flood_gets_its_sender_ignored() {
    left_out(4000, |sent| vec![sent; 100]);
}

#[test]
fn a_member_that_sends_heartbeats_but_withholds_its_inputs_is_left_out() {
    const INPUTS: u8 = 4;
    left_out(9000, |mut sent| {
        // Inputs for another epoch are passed over, and the heartbeat that comes with them is not.
        if let [INPUTS, _, epoch, ..] = &mut sent.bytes[..] {
            *epoch ^= 1;
        }
        vec![sent]
    });
}

#[test]
fn no_damage_to_a_members_packets_panics_anyone() {
    for_seeds(0..150, |seed| {
        let mut rng = Pcg64::seed_from_u64(seed);
        let mut party = Party::lobby(3, 3, route(20, 0.0), seed);
        party.step = ms(20);
        party.host(HostAction::Game("slow".into()));
        party.begin(0..3);
        party.run(rng.random_range(0..2000));

        // A restart makes the faulty peer send handshakes, lobbies, snapshots and acks too.
        let (faulty, restarted) = (rng.random_range(..3_usize), rng.random_range(..3_usize));
        party.start(restarted, Entry::Join);
        let channel = if rng.random() { Channel::Reliable } else { Channel::Unreliable };
        party.tap(
            faulty,
            Box::new(move |mut sent| {
                if sent.channel == channel && rng.random_ratio(1, 4) {
                    let at = rng.random_range(..sent.bytes.len());
                    sent.bytes[at] =
                        [rng.random(), sent.bytes[at] ^ 1, 0, 0xfc][rng.random_range(..4_usize)];
                }
                vec![sent]
            }),
        );
        party.run(6000);

        let witness = (0..3).find(|peer| ![faulty, restarted].contains(peer)).unwrap();
        party.crash(faulty);
        // A damaged lobby is the host's own word. It may end the match, or give seats to nobody.
        let lobby_is_damaged = faulty == 0 && channel == Channel::Reliable;
        party.within(30_000, "the room still works", |party| {
            let View { status, lobby, play, .. } = party.view(witness).unwrap();
            let has_host = lobby.members.iter().any(|it| it.host && (it.me || it.link.is_some()));
            let plays = play.is_some_and(|it| {
                it.hold.is_none() && it.seats[witness].control == Control::Local(0)
            });
            status == Status::Open && has_host && (plays || lobby_is_damaged)
        });
    });
}
