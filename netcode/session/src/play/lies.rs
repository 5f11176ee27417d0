//! What a modified client might claim, for the simulator to try on the others.

use std::time::Duration;

use peercade_sim::{Command, Input, Seat, Tick};

use super::epoch::Phase;
use super::{Play, quorum};
use crate::Identity;
use crate::netsim::Lie;
use crate::protocol::{Epoch, Member, Row, Seats};

/// The id of every epoch that is made up.
const EPOCH: u32 = 0xbad;

impl Play {
    pub fn lie(&mut self, now: Duration, identity: &Identity, lie: Lie) {
        let others = self.config.players().into_iter().filter(|&it| it != identity.key());
        match lie {
            Lie::GaveUp(ticks) => self.make_up_end(now, identity, ticks),
            Lie::AllSigned => {
                self.make_up_end(now, identity, 1000);
                self.quorum.signatures.extend(others.map(|key| (key, vec![7; 64])));
            }
            Lie::AllLeft => {
                self.make_up_epoch(1000);
                self.make_up_end(now, identity, 0);
                let goodbye = quorum::sign_goodbye(identity, self.id(), Tick(u32::MAX));
                self.quorum.goodbyes.extend(others.map(|key| (key, goodbye.clone())));
            }
            Lie::WentOn(ticks) => {
                self.make_up_epoch(ticks);
                self.enter(now, Phase::Idle);
            }
            Lie::Crowd => {
                self.make_up_epoch(1000);
                let strangers = (0..7).map(|at| Identity::from_secret([200 + at; 32]).key());
                let roster = strangers.map(|key| Member { key, seats: Seats(1), nonce: 0 });
                let ack = self.confirmed.ack(Epoch { id: EPOCH, roster: roster.collect() });
                self.enter(now, Phase::acked(ack));
            }
        }
    }

    fn make_up_epoch(&mut self, ticks: u32) {
        self.confirmed.history.push(EPOCH, self.confirmed.tick());
        self.make_up_ticks(ticks, self.me.seats, None);
    }

    fn make_up_end(&mut self, now: Duration, identity: &Identity, after_ticks: u32) {
        self.make_up_ticks(after_ticks, self.confirmed.present(), None);
        self.make_up_ticks(1, self.confirmed.present(), Some(Command::SURRENDER));
        self.quorum.follow(&self.config, self.confirmed.end());
        self.quorum.sign(&self.config, identity);
        self.enter(now, Phase::Finished);
    }

    /// Adds ticks in which every other seat gives `command`.
    fn make_up_ticks(&mut self, ticks: u32, present: Seats, command: Option<Command>) {
        let input =
            |seat| Input { buttons: 0, command: command.filter(|_| !self.me.seats.contains(seat)) };
        let inputs: Vec<_> = Seat::all(self.config.header.setup.seats).map(input).collect();
        for _ in 0..ticks {
            if self.confirmed.end().is_none() {
                self.confirmed.append(Row { present, inputs: &inputs }, &mut Default::default());
            }
        }
    }
}
