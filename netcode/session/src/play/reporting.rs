//! The result of a match, and when it is handed out to be saved.

use std::collections::VecDeque;
use std::sync::Arc;

use peercade_sim::{SyncMode, Tick};

use super::standing::Mark;
use super::{Phase, Play, Seats};
use crate::limits::SAVE_SECONDS;
use crate::{Event, MatchResult, Recording};

/// What has been reported of a match.
#[derive(Default)]
pub(super) struct Reports {
    /// Whether a spectator was told that the match has started.
    pub watching: bool,
    /// Whether a spectator has seen the match before its end.
    pub seen: bool,
    pub result: Option<MatchResult>,
    /// Whether a recording goes out with the next turn.
    pub save_due: bool,
    /// The tick up to which the log has been searched for reasons to save.
    pub searched: Tick,
    /// Where the last recording stood, and with what result.
    pub saved: Option<(Mark, Option<MatchResult>)>,
}

impl Play {
    /// Reports the result once all agree on it, and a recording when one is due.
    pub(super) fn report(&mut self, events: &mut VecDeque<Event>) {
        let ended = matches!(self.phase, Phase::Done) && self.stage.is_idle();
        let reported = self.reports.result.as_ref().map(|result| result.counts);
        // A late signature can still make it count.
        if ended && reported != Some(self.counts) {
            self.reports.result = Some(self.outcome());
            if reported.is_none() {
                self.stage.cut(self.ledger.state());
                events.push_back(Event::Finished(self.outcome()));
            }
        }
        let since = std::mem::replace(&mut self.reports.searched, self.ledger.tick());
        let asked = std::mem::take(&mut self.reports.save_due);
        if ended || self.ledger.end().is_none() && (asked || self.is_worth_saving(since)) {
            events.extend(self.record());
        }
    }

    /// Has the match recorded as it stands, once the orders that wait are carried out.
    pub fn save(&mut self) {
        self.reports.save_due = true;
    }

    /// The recording of the match, if this peer has had a part in it and there is anything new.
    pub fn record(&mut self) -> Option<Event> {
        let (mark, result) = (self.ledger.mark(), &self.reports.result);
        let is_new = self.reports.saved.as_ref().is_none_or(|it| (it.0, &it.1) != (mark, result));
        let took_part = self.reports.seen || !self.online || self.plan.players().contains(&self.me);
        if !is_new || !took_part || mark.tick == Tick(0) {
            return None;
        }
        let timeline = self.ledger.timeline()?;
        self.reports.saved = Some((mark, result.clone()));

        let (mut players, lost) = (self.plan.owners.clone(), self.lost_seats());
        lost.iter()
            .for_each(|it| players[it.index()] = timeline.header.players[it.index()].clone());
        Some(Event::Recorded(Arc::new(Recording {
            id: self.plan.id,
            game: self.ledger.state().game(),
            online: self.online,
            timeline,
            players,
            seats: self.seats().iter().chain(lost.iter()).collect(),
            result: self.outcome(),
        })))
    }

    /// Whether the ticks after `since` complete a saving interval, or hold an order in a game of
    /// turns that no other player has a copy of.
    fn is_worth_saving(&self, since: Tick) -> bool {
        let (info, log) = (&self.ledger.state().game().info, &self.ledger.log);
        let interval = |tick: Tick| tick.0 / (SAVE_SECONDS * info.ticks_per_second);
        let alone = self.epoch().is_some_and(|epoch| epoch.roster.len() == 1);
        let has_order = || {
            let mut rows = log.rows(since.max(log.start()));
            rows.any(|row| {
                row.present.iter().any(|seat| row.inputs[seat.index()].command.is_some())
            })
        };
        interval(since) != interval(log.end())
            || alone && info.default_mode == SyncMode::Lockstep && has_order()
    }

    /// The seat that was given away, of a player who has none now. They left, and did not just watch.
    fn lost_seats(&self) -> Seats {
        Seats::of(&self.plan.header.players, |key| key == self.me && self.seats().is_empty())
    }

    fn outcome(&self) -> MatchResult {
        let (state, present) = (self.ledger.state(), self.ledger.present());
        let (people, lost) = (Seats::of(&self.plan.owners, |_| true), self.lost_seats());
        MatchResult {
            people_out: !state.is_over() && self.ledger.are_people_out(state),
            left: people.iter().filter(|&it| !present.contains(it) || lost.contains(it)).collect(),
            counts: self.counts,
            ..MatchResult::from(&**state)
        }
    }
}
