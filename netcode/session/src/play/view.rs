//! A match as a screen shows it.

use std::time::Duration;

use peercade_sim::{Seat, Team};

use super::Play;
use super::epoch::Phase;
use super::local_input::LocalInput;
use crate::connections::Connections;
use crate::limits::{
    CAUGHT_UP_SECONDS, LAGGING_LOSS_PERCENT, LAGGING_PING_MS, OVERDUE, QUORUM_OVERRIDE_AFTER,
};
use crate::{Control, Hold, PlayView, Player, PlayerId, PlayerKey, SeatView};

impl Play {
    /// The team of the seat that a player has.
    pub fn team_of(&self, player: PlayerId) -> Option<Team> {
        self.confirmed.state().team(self.config.seat_of(player)?)
    }

    /// The team of each seat that a peer has.
    pub fn teams_of(&self, key: PlayerKey) -> impl Iterator<Item = Team> {
        self.config.seats_of(key).iter().filter_map(|seat| self.confirmed.state().team(seat))
    }

    pub fn view(&self, now: Duration, connections: &Connections, input: &LocalInput) -> PlayView {
        let hold = self.hold(now, connections, input);
        let seats = Seat::all(self.config.header.setup.seats).zip(&self.config.owners);
        PlayView {
            id: self.config.id,
            drawn: self.presentation.drawn.clone(),
            previous: self.presentation.previous.clone(),
            drawn_at: self.presentation.drawn_at,
            confirmed: self.confirmed.state().clone(),
            seats: seats
                .map(|(seat, owner)| self.seat_view(seat, owner, connections, hold.as_ref()))
                .collect(),
            mode: self.config.mode,
            input_delay: self.epoch.sync().map_or(0, |sync| sync.delay()),
            rollbacks: self.presentation.rollbacks,
            hold,
            result: self.result().cloned(),
        }
    }

    fn seat_view(
        &self,
        seat: Seat,
        owner: &Player,
        connections: &Connections,
        hold: Option<&Hold>,
    ) -> SeatView {
        let (control, link) = match owner {
            Player::Bot(level) => (Control::Bot(*level), None),
            Player::Person { key, .. } => {
                let link = connections.peer(*key).map(|peer| peer.quality);
                let control = match self.me.seats.iter().position(|own| own == seat) {
                    Some(at) => Control::Local(at as u8),
                    None if self.present().contains(seat) => Control::Remote,
                    None if link.is_some() => Control::Returning,
                    None => Control::Absent,
                };
                (control, link)
            }
        };
        let overdue = matches!(hold, Some(Hold::WaitingFor(seats)) if seats.contains(&seat));
        let slow = link.is_some_and(|link| {
            link.ping_ms >= LAGGING_PING_MS || link.loss_percent >= LAGGING_LOSS_PERCENT
        });
        let keeps_pause = match (control, owner.key().and_then(|key| connections.peer(key))) {
            (Control::Local(_), _) => self.kept_pause.is_wanted(),
            (_, peer) => {
                peer.and_then(|it| it.status.match_status.as_ref()).is_some_and(|it| it.keeps_pause)
            }
        };
        SeatView {
            name: self.config.header.name(seat, owner),
            player: self.config.player(seat),
            control,
            link,
            rollbacks: self.presentation.rollbacks_by[seat.index()],
            lagging: overdue || slow,
            keeps_pause,
        }
    }

    fn hold(&self, now: Duration, connections: &Connections, input: &LocalInput) -> Option<Hold> {
        let waited = self.epoch.age(now);
        match (self.epoch.phase(), self.client.source().and_then(|key| connections.peer(key))) {
            (Phase::Finished, _) => None,
            _ if self.is_stopped(input) => Some(Hold::Suspended),
            _ if self.kept_pause.is_agreed() => Some(Hold::KeptPause),
            (Phase::Running { sync, .. }, _) if now < sync.starts_at() => {
                Some(Hold::Countdown((sync.starts_at() - now).as_millis().div_ceil(1000) as u8))
            }
            (Phase::Running { sync, .. }, _) => {
                let overdue = sync.stalled_at().is_some_and(|since| now >= since + OVERDUE);
                overdue.then(|| {
                    Hold::WaitingFor(sync.slowest().flat_map(|(_, seats)| seats.iter()).collect())
                })
            }
            (Phase::Acked { .. }, _) => Some(Hold::Syncing),
            (Phase::Idle, Some(source)) => {
                let behind =
                    source.progress.map_or(0, |theirs| theirs.point.tick - self.confirmed.tick());
                if behind > CAUGHT_UP_SECONDS * self.confirmed.ticks_per_second() {
                    Some(Hold::CatchingUp(source.incoming_percent.unwrap_or(0)))
                } else {
                    let starved = self.presentation.is_idle()
                        && now >= self.presentation.drawn_at + 2 * OVERDUE;
                    (starved || self.me.has_seat()).then_some(Hold::Syncing)
                }
            }
            (Phase::Idle, None) => Some(match self.me.has_seat() {
                true if self.roster.is_cut_off() && waited >= QUORUM_OVERRIDE_AFTER => {
                    Hold::CutOff(waited)
                }
                true => Hold::Syncing,
                false if connections.peers().next().is_none() => {
                    Hold::CutOff(now.saturating_sub(self.presentation.drawn_at))
                }
                false => Hold::WaitingFor(self.present().iter().collect()),
            }),
        }
    }
}
