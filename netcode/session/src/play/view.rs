//! A match as a screen shows it.

use std::time::Duration;

use peercade_sim::Seat;

use super::{Controls, Phase, Play};
use crate::limits::{LAGGING_LOSS_PERCENT, LAGGING_PING_MS, NERVE_AFTER, OVERDUE};
use crate::mesh::Mesh;
use crate::{Control, Hold, PlayView, Player, SeatView};

impl Play {
    pub fn view(&self, now: Duration, mesh: &Mesh, controls: &Controls) -> PlayView {
        let hold = self.hold(now, mesh, controls);
        let seats = Seat::all(self.plan.header.setup.seats).zip(&self.plan.owners);
        PlayView {
            id: self.plan.id,
            drawn: self.stage.drawn.clone(),
            previous: self.stage.previous.clone(),
            drawn_at: self.stage.drawn_at,
            confirmed: self.ledger.state().clone(),
            seats: seats
                .map(|(seat, owner)| self.seat_view(seat, owner, mesh, hold.as_ref()))
                .collect(),
            mode: self.plan.mode,
            input_delay: match &self.phase {
                Phase::Running { sync, .. } => sync.delay,
                _ => 0,
            },
            rollbacks: self.stage.rollbacks,
            hold,
            result: self.reports.result.clone(),
        }
    }

    fn seat_view(&self, seat: Seat, owner: &Player, mesh: &Mesh, hold: Option<&Hold>) -> SeatView {
        let (name, control, link) = match owner {
            Player::Bot(level) => (format!("Bot {}", seat.0 + 1), Control::Bot(*level), None),
            Player::Person { key, name } => {
                let link = mesh.peer(*key).map(|peer| peer.quality);
                let control = match self.seats().iter().position(|own| own == seat) {
                    Some(at) => Control::Local(at as u8),
                    None if self.present().contains(seat) => Control::Remote,
                    None if link.is_some() => Control::Returning,
                    None => Control::Absent,
                };
                (name.clone(), control, link)
            }
        };
        let overdue = matches!(hold, Some(Hold::WaitingFor(seats)) if seats.contains(&seat));
        let slow = link.is_some_and(|link| {
            link.ping_ms >= LAGGING_PING_MS || link.loss_percent >= LAGGING_LOSS_PERCENT
        });
        SeatView {
            name,
            key: owner.key(),
            control,
            link,
            rollbacks: self.stage.rollbacks_by[seat.index()],
            lagging: overdue || slow,
        }
    }

    fn hold(&self, now: Duration, mesh: &Mesh, controls: &Controls) -> Option<Hold> {
        let waited = now.saturating_sub(self.phase_at);
        match (&self.phase, self.fetch.source.and_then(|key| mesh.peer(key))) {
            (Phase::Done, _) => None,
            _ if self.is_stopped(controls) => Some(Hold::Suspended),
            (Phase::Running { sync, .. }, _) if now < sync.starts_at() => {
                Some(Hold::Countdown((sync.starts_at() - now).as_millis().div_ceil(1000) as u8))
            }
            (Phase::Running { sync, .. }, _) => {
                let overdue = sync.stalled_at.is_some_and(|since| now >= since + OVERDUE);
                overdue.then(|| Hold::WaitingFor(sync.slowest().map(|(_, seat)| seat).collect()))
            }
            (Phase::Pledged { .. }, _) => Some(Hold::Syncing),
            (Phase::Out, Some(source)) => {
                let behind =
                    source.progress.map_or(0, |theirs| theirs.mark.tick - self.ledger.tick());
                if behind > 2 * self.ledger.ticks_per_second() {
                    Some(Hold::CatchingUp(source.incoming_percent.unwrap_or(0)))
                } else {
                    let starved = self.stage.is_idle() && now >= self.stage.drawn_at + 2 * OVERDUE;
                    (starved || self.has_seat()).then_some(Hold::Syncing)
                }
            }
            (Phase::Out, None) => Some(match self.has_seat() {
                true if self.cut_off && waited >= NERVE_AFTER => Hold::CutOff(waited),
                true => Hold::Syncing,
                false if mesh.peers().next().is_none() => {
                    Hold::CutOff(now.saturating_sub(self.stage.drawn_at))
                }
                false => Hold::WaitingFor(self.present().iter().collect()),
            }),
        }
    }
}
