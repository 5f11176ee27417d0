//! The result of a match, and when the match is handed out to be saved.

use std::collections::VecDeque;
use std::sync::Arc;

use peercade_sim::{Hash, Tick};

use super::confirmed::ConfirmedState;
use super::local_peer::LocalPeer;
use crate::limits::SAVE_SECONDS;
use crate::protocol::{MatchConfig, Seats, SyncPoint};
use crate::{Event, MatchResult, Recording, Timeline};

/// A match as it stands at this peer.
pub(super) struct Report<'a> {
    config: &'a MatchConfig,
    me: &'a LocalPeer,
    confirmed: &'a ConfirmedState,
    counts: bool,
}

impl<'a> Report<'a> {
    pub fn new(
        config: &'a MatchConfig,
        me: &'a LocalPeer,
        confirmed: &'a ConfirmedState,
        counts: bool,
    ) -> Report<'a> {
        Report { config, me, confirmed, counts }
    }

    /// The seat that was given away, of a player who has none now. They left, and did not just watch.
    fn lost_seats(&self) -> Seats {
        Seats::of(&self.config.header.players, |key| key == self.me.key && self.me.seats.is_empty())
    }

    fn result(&self) -> MatchResult {
        let (state, present) = (self.confirmed.state(), self.confirmed.present());
        let (people, lost) = (Seats::of(&self.config.owners, |_| true), self.lost_seats());
        MatchResult {
            people_out: !state.is_over() && self.confirmed.are_people_out(state),
            left: people.iter().filter(|&it| !present.contains(it) || lost.contains(it)).collect(),
            counts: self.counts,
            ..MatchResult::from(&**state)
        }
    }

    fn recording(&self, timeline: Timeline, is_running: bool) -> Recording {
        let (mut players, lost) = (self.config.owners.clone(), self.lost_seats());
        lost.iter()
            .for_each(|it| players[it.index()] = timeline.header.players[it.index()].clone());
        Recording {
            id: self.config.id,
            game: self.confirmed.state().game(),
            online: self.me.online,
            timeline,
            players,
            seats: self.me.seats.iter().chain(lost.iter()).collect(),
            result: self.result(),
            is_running,
        }
    }
}

/// What has been reported of a match.
#[derive(Default)]
pub(super) struct Reporter {
    /// Whether a spectator was told that the match has started.
    watching: bool,
    /// Whether a spectator has seen the match before its end.
    seen: bool,
    result: Option<MatchResult>,
    save_requested: bool,
    /// The tick up to which the log has been searched for reasons to save.
    searched: Tick,
    /// Where the last recording stood, with what result, and whether the match went on.
    saved: Option<(SyncPoint, Option<MatchResult>, bool)>,
    /// Its timeline, and that one's chain of hashes.
    timeline: Option<(Timeline, Hash)>,
}

impl Reporter {
    /// For a match that goes on from a recording.
    pub fn saved_at(confirmed: &ConfirmedState) -> Reporter {
        let point = confirmed.point();
        let timeline = confirmed.timeline(None).map(|timeline| (timeline, point.chain));
        let saved = Some((point, None, false));
        Reporter { searched: point.tick, saved, timeline, ..Reporter::default() }
    }

    pub fn result(&self) -> Option<&MatchResult> {
        self.result.as_ref()
    }

    pub fn withdraw_result(&mut self) {
        self.result = None;
    }

    pub fn request_save(&mut self) {
        self.save_requested = true;
    }

    /// The event for a spectator that has just got its first ticks.
    pub fn start_watching(&mut self, me: &LocalPeer, tick: Tick) -> Option<Event> {
        (me.seats.is_empty() && !std::mem::replace(&mut self.watching, true))
            .then_some(Event::Started { seat: None, tick })
    }

    pub fn note_seen(&mut self, confirmed: &ConfirmedState) {
        self.seen |= confirmed.end().is_none();
    }

    /// Reports the result of a match that has `ended`, and a recording when one is due.
    /// A peer that plays `alone` has the only copy of its commands.
    pub fn report(
        &mut self,
        report: &Report,
        ended: bool,
        alone: bool,
        events: &mut VecDeque<Event>,
    ) {
        let reported = self.result.as_ref().map(|result| result.counts);
        // A late signature can still make it count.
        if ended && reported != Some(report.counts) {
            self.result = Some(report.result());
            events.extend(reported.is_none().then(|| Event::Finished(report.result())));
        }
        let confirmed = report.confirmed;
        let since = std::mem::replace(&mut self.searched, confirmed.tick());
        let requested = std::mem::take(&mut self.save_requested);
        if ended
            || confirmed.end().is_none() && (requested || is_worth_saving(confirmed, since, alone))
        {
            events.extend(self.record(report, !ended));
        }
    }

    /// The recording of the match, if this peer has had a part in it and there is anything new.
    pub fn record(&mut self, report: &Report, is_running: bool) -> Option<Event> {
        let (point, me) = (report.confirmed.point(), report.me);
        let is_new = self.saved.as_ref().is_none_or(|(saved_at, result, was_running)| {
            (*saved_at, result) != (point, &self.result) || *was_running && !is_running
        });
        let took_part = || self.seen || !me.online || report.config.players().contains(&me.key);
        if !is_new || !took_part() || point.tick == Tick(0) {
            return None;
        }
        let timeline = report.confirmed.timeline(self.timeline.take())?;
        self.timeline = Some((timeline.clone(), point.chain));
        self.saved = Some((point, self.result.clone(), is_running));
        Some(Event::Recorded(Arc::new(report.recording(timeline, is_running))))
    }
}

/// Whether the ticks after `since` complete a saving interval, or hold a command in a game of turns
/// that no other player has a copy of.
fn is_worth_saving(confirmed: &ConfirmedState, since: Tick, alone: bool) -> bool {
    let (info, log) = (&confirmed.state().game().info, &confirmed.log);
    let interval = |tick: Tick| tick.0 / (SAVE_SECONDS * info.ticks_per_second);
    let has_command = || {
        let mut rows = log.rows(since.max(log.start()));
        rows.any(|row| row.present.iter().any(|seat| row.inputs[seat.index()].command.is_some()))
    };
    interval(since) != interval(log.end()) || alone && !info.real_time && has_command()
}
