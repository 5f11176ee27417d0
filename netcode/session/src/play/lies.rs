//! What a modified client might claim, for the simulator to try on the others.

use std::sync::Arc;
use std::time::Duration;

use peercade_sim::{Command, Input, Seat, Tick};

use super::log::Row;
use super::quorum::Goodbye;
use super::standing::{Epoch, Member, Pledge};
use super::{Env, Phase, Play, Seats};
use crate::Identity;

/// The id of every epoch that is made up.
const EPOCH: u32 = 0xbad;

/// Something untrue that a peer says. It makes up a history to fit, and hands that to whoever asks.
#[derive(Clone, Copy, Debug)]
pub enum Lie {
    /// The others gave up this many ticks from now, and the match is over.
    GaveUp(u32),
    /// The others gave up, and they all signed that end.
    AllSigned,
    /// The others said goodbye, and it won alone.
    AllLeft,
    /// It went on alone for this many ticks.
    WentOn(u32),
    /// It is in an epoch with seven players whom nobody else hears.
    Crowd,
}

impl Play {
    pub fn lie(&mut self, env: &mut Env, lie: Lie) {
        let (identity, now) = (env.mesh.identity().clone(), env.now);
        let others: Vec<_> = self.plan.players().into_iter().filter(|&it| it != self.me).collect();
        match lie {
            Lie::GaveUp(ticks) => self.make_up_end(now, &identity, ticks),
            Lie::AllSigned => {
                self.make_up_end(now, &identity, 1000);
                self.quorum.signatures.extend(others.iter().map(|&key| (key, vec![7; 64])));
            }
            Lie::AllLeft => {
                self.make_up_epoch(1000);
                self.make_up_end(now, &identity, 0);
                let goodbye = Goodbye::new(&identity, self.plan.id, Tick(u32::MAX));
                self.quorum.goodbyes.extend(others.iter().map(|&key| (key, goodbye.clone())));
            }
            Lie::WentOn(ticks) => {
                self.make_up_epoch(ticks);
                self.enter(now, Phase::Out);
            }
            Lie::Crowd => {
                self.make_up_epoch(1000);
                let strangers = (0..7).map(|at| Identity::from_secret([200 + at; 32]).key());
                let roster = strangers.map(|key| Member { key, seats: Seats(1), ticket: 0 });
                let pledge = Pledge {
                    epoch: Epoch { id: EPOCH, roster: roster.collect() },
                    mark: self.ledger.mark(),
                    lineage: self.ledger.lineage.clone(),
                    since: self.ledger.log.start(),
                    digests: self.ledger.digests(),
                };
                self.enter(now, Phase::Pledged { pledge: Arc::new(pledge), verdict: None });
            }
        }
    }

    fn make_up_epoch(&mut self, ticks: u32) {
        self.ledger.lineage.enter(EPOCH, self.ledger.tick());
        self.make_up_ticks(ticks, self.seats(), None);
    }

    fn make_up_end(&mut self, now: Duration, identity: &Identity, after_ticks: u32) {
        self.make_up_ticks(after_ticks, self.ledger.present(), None);
        self.make_up_ticks(1, self.ledger.present(), Some(Command::SURRENDER));
        self.quorum.follow(&self.plan, self.ledger.end());
        self.quorum.sign(&self.plan, identity);
        self.enter(now, Phase::Done);
    }

    /// Adds ticks in which every other seat gives `command`.
    fn make_up_ticks(&mut self, ticks: u32, present: Seats, command: Option<Command>) {
        let input =
            |seat| Input { buttons: 0, command: command.filter(|_| !self.seats().contains(seat)) };
        let inputs: Vec<_> = Seat::all(self.plan.header.setup.seats).map(input).collect();
        for _ in 0..ticks {
            if self.ledger.end().is_none() {
                self.ledger.append(Row { present, inputs: &inputs }, &mut Default::default());
            }
        }
    }
}
