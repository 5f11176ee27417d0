//! The confirmed match: the copy that is hashed, sent and scored, and the log that led to it.

use std::collections::VecDeque;
use std::sync::Arc;

use peercade_sim::{GameEvent, Hash, Input, Match, Seat, Tick, codec};

use super::input_log::InputLog;
use crate::limits::{FORMER_LOGS, RECENT_TICKS};
use crate::protocol::{
    Epoch, EpochAck, EpochHistory, Progress, ProtocolViolation, Row, Seats, Segment, Snapshot,
    SyncPoint, require,
};
use crate::{Checkpoint, Event, Header, Player, SeatChange, Timeline};

pub(super) struct ConfirmedState {
    header: Header,
    /// The tick at which the match ends at the latest.
    last_tick: Tick,
    pub log: InputLog,
    /// One for each whole second after the log's start.
    checkpoints: Vec<Checkpoint>,
    /// The latest logs that were given up, with their checkpoints. Peers can take each other's
    /// histories at once, and then these are the only copy of the winner's past.
    former: Vec<(InputLog, Vec<Checkpoint>)>,
    latest: ConfirmedTick,
    /// The ticks just before, oldest first.
    recent: VecDeque<ConfirmedTick>,
    pub history: EpochHistory,
    /// Whether the match ends once every person is out of it, as it does offline.
    pub ends_without_people: bool,
}

struct ConfirmedTick {
    state: Arc<Match>,
    point: SyncPoint,
    /// The seats that people played on the way here.
    present: Seats,
}

impl ConfirmedTick {
    fn new(state: Match, chain: Hash, present: Seats) -> ConfirmedTick {
        let point = SyncPoint { tick: state.tick(), chain, hash: state.hash() };
        ConfirmedTick { state: Arc::new(state), point, present }
    }
}

impl ConfirmedState {
    pub fn new(
        header: Header,
        start: Match,
        last_tick: Tick,
        history: EpochHistory,
    ) -> ConfirmedState {
        ConfirmedState {
            log: InputLog::new(header.setup.seats, Tick(0), Hash::default()),
            latest: ConfirmedTick::new(
                start,
                Hash::default(),
                Seats::of(&header.players, |_| true),
            ),
            header,
            last_tick,
            checkpoints: Vec::new(),
            former: Vec::new(),
            recent: VecDeque::new(),
            history,
            ends_without_people: false,
        }
    }

    pub fn state(&self) -> &Arc<Match> {
        &self.latest.state
    }

    pub fn point(&self) -> SyncPoint {
        self.latest.point
    }

    pub fn tick(&self) -> Tick {
        self.latest.point.tick
    }

    pub fn progress(&self) -> Progress {
        Progress { epoch: self.history.latest(), point: self.point() }
    }

    /// How many seats the match has.
    pub fn seats(&self) -> u8 {
        self.header.setup.seats
    }

    pub fn present(&self) -> Seats {
        self.latest.present
    }

    pub fn ticks_per_second(&self) -> u32 {
        self.state().game().info.ticks_per_second
    }

    /// Whether `state`, confirmed or not, is the last of the match.
    pub fn ends_with(&self, state: &Match) -> bool {
        state.is_over() || state.tick() >= self.last_tick || self.are_people_out(state)
    }

    /// Whether `state` ends the match because only bots are left in it.
    pub fn are_people_out(&self, state: &Match) -> bool {
        let people = self.present();
        self.ends_without_people && !people.is_empty() && people.iter().all(|it| state.is_out(it))
    }

    /// The sync point of the last state, once the match is over.
    pub fn end(&self) -> Option<SyncPoint> {
        self.ends_with(self.state()).then_some(self.point())
    }

    /// Every seat's input on `state`: that of the person, if one is `present`, or else a bot's.
    pub fn with_bots(&self, state: &Match, present: Seats, people: &[Input]) -> Vec<Input> {
        let seats = Seat::all(self.header.setup.seats).zip(&self.header.players);
        let inputs = seats.map(|(seat, player)| match player {
            _ if present.contains(seat) => people[seat.index()],
            Player::Bot(level) => state.bot(seat, *level),
            Player::Person { .. } => state.stand_in(seat),
        });
        inputs.collect()
    }

    /// Confirms one more tick of a match that is not over, reports it, and gives the game's events.
    pub fn append(&mut self, row: Row, events: &mut VecDeque<Event>) -> Vec<GameEvent> {
        events.extend(changes(self.tick(), self.present(), row.present).map(|change| {
            let report = if change.present { Event::Rejoined } else { Event::Left };
            report(change.seat, change.tick)
        }));
        let mut state = Match::clone(self.state());
        let happened = state.step(row.inputs);
        events.extend(happened.iter().cloned().map(Event::Confirmed));
        self.log.push(row);

        let entry = ConfirmedTick::new(state, self.log.chain(), row.present);
        if self.recent.len() >= RECENT_TICKS {
            self.recent.pop_front();
        }
        self.recent.push_back(std::mem::replace(&mut self.latest, entry));
        if self.tick().0.is_multiple_of(self.ticks_per_second()) {
            let checkpoint = Checkpoint { tick: self.tick(), hash: self.point().hash };
            self.checkpoints.push(checkpoint);
            events.push_back(Event::Checkpoint(checkpoint));
        }
        happened
    }

    /// Plays a recorded match from tick 0, quickly and without events.
    pub fn resume(&mut self, timeline: &Timeline) {
        let mut state = Match::clone(self.state());
        let (mut present, mut changes) = (self.present(), timeline.changes.iter().peekable());
        while let Some(inputs) = timeline.inputs(state.tick()).filter(|_| !self.ends_with(&state)) {
            while let Some(change) = changes.next_if(|change| change.tick <= state.tick()) {
                let others = present.iter().filter(|&seat| seat != change.seat);
                present = others.chain(change.present.then_some(change.seat)).collect();
            }
            state.step(inputs);
            self.log.push(Row { present, inputs });
            if state.tick().0.is_multiple_of(self.ticks_per_second()) {
                self.checkpoints.push(Checkpoint { tick: state.tick(), hash: state.hash() });
            }
        }
        self.latest = ConfirmedTick::new(state, self.log.chain(), present);
    }

    fn at(&self, tick: Tick) -> Option<&ConfirmedTick> {
        match self.tick().0.checked_sub(tick.0)? {
            0 => Some(&self.latest),
            back => self.recent.get(self.recent.len().checked_sub(back as usize)?),
        }
    }

    pub fn point_at(&self, tick: Tick) -> Option<SyncPoint> {
        self.at(tick).map(|entry| entry.point)
    }

    pub fn state_at(&self, tick: Tick) -> Option<Arc<Match>> {
        self.at(tick).map(|entry| entry.state.clone())
    }

    /// This peer's ack of `epoch`, from where it stands.
    pub fn ack(&self, epoch: Epoch) -> EpochAck {
        let digest =
            |it: &ConfirmedTick| (Hash::of(&codec::encode(&it.point)).0 as u16).to_le_bytes();
        EpochAck {
            epoch,
            point: self.point(),
            history: self.history.clone(),
            log_start: self.log.start(),
            digests: std::iter::once(&self.latest)
                .chain(self.recent.iter().rev())
                .map(digest)
                .collect(),
            was_playing: false,
        }
    }

    /// The match at `tick` if that is recent, or else now; and its tick.
    pub fn snapshot(&self, tick: Tick) -> (Snapshot, Tick) {
        let ConfirmedTick { state, point, present } = self.at(tick).unwrap_or(&self.latest);
        (Snapshot { state: state.snapshot(), chain: point.chain, present: *present }, point.tick)
    }

    /// Gives this history up for another's. `undoubted` says that its states were never in doubt.
    pub fn replace(
        &mut self,
        snapshot: &Snapshot,
        undoubted: bool,
    ) -> Result<(), ProtocolViolation> {
        let seats = self.header.setup.seats;
        let state = self
            .state()
            .restore(&snapshot.state)
            .map_err(|_| ProtocolViolation("a broken snapshot"))?;
        require(state.tick() <= self.last_tick, "a snapshot from after the end")?;
        require(snapshot.present.iter().all(|seat| seat.0 < seats), "a seat that is not there")?;
        let log =
            std::mem::replace(&mut self.log, InputLog::new(seats, state.tick(), snapshot.chain));
        let checkpoints = std::mem::take(&mut self.checkpoints);
        if undoubted {
            self.former.insert(0, (log, checkpoints));
        }
        if self.former.len() > FORMER_LOGS {
            let partial = self.former.iter().rposition(|(log, _)| log.start() > Tick(0));
            self.former.remove(partial.unwrap_or(FORMER_LOGS));
        }
        self.latest = ConfirmedTick::new(state, snapshot.chain, snapshot.present);
        self.recent.clear();
        self.recover_past();
        Ok(())
    }

    /// Extends the log backwards from those that were given up, while one leads to where it starts.
    fn recover_past(&mut self) {
        let past_in = |log: &InputLog, own: &InputLog| {
            let start = own.start();
            let leads_here = log.start() < start && log.chain_at(start) == own.chain_at(start);
            leads_here.then(|| log.segment(log.start(), start))?
        };
        while let Some((at, past)) = (self.former.iter().enumerate())
            .find_map(|(at, (log, _))| Some((at, past_in(log, &self.log)?)))
        {
            let (start, (_, checkpoints)) = (self.log.start(), self.former.remove(at));
            if self.log.prepend(&past) {
                let before = checkpoints.into_iter().take_while(|point| point.tick <= start);
                self.checkpoints.splice(..0, before);
            }
        }
    }

    /// The rows from `start`, or the first that is here, to `end`, and the hash at each whole
    /// second after the first.
    pub fn past(&self, start: Tick, end: Tick) -> Option<(Segment, Vec<Hash>)> {
        let start = start.max(self.log.start());
        let within =
            self.checkpoints.iter().filter(|point| start < point.tick && point.tick <= end);
        Some((self.log.segment(start, end)?, within.map(|point| point.hash).collect()))
    }

    /// Completes the log backwards with what [`ConfirmedState::past`] gave another peer, if it fits.
    pub fn add_past(&mut self, segment: &Segment, hashes: &[Hash]) -> bool {
        let (end, rate) = (self.log.start(), self.ticks_per_second());
        let fits = segment.start < end && self.log.prepend(segment);
        if fits {
            let seconds = (segment.start.0 / rate + 1..=end.0 / rate).zip(hashes);
            let points =
                seconds.map(|(second, &hash)| Checkpoint { tick: Tick(second * rate), hash });
            self.checkpoints.splice(..0, points);
            self.recover_past();
        }
        fits
    }

    /// The record so far, unless its beginning is still missing. Given an `earlier` one and its
    /// chain, it costs only what has been added since.
    pub fn timeline(&self, earlier: Option<(Timeline, Hash)>) -> Option<Timeline> {
        (self.log.start() == Tick(0)).then(|| {
            let earlier = earlier.filter(|(it, chain)| self.log.chain_at(it.end()) == Some(*chain));
            let mut timeline =
                earlier.map_or_else(|| Timeline::new(self.header.clone()), |it| it.0);
            let last =
                timeline.end().0.checked_sub(1).and_then(|it| self.log.rows(Tick(it)).next());
            let mut present =
                last.map_or(Seats::of(&self.header.players, |_| true), |it| it.present);
            for row in self.log.rows(timeline.end()) {
                timeline.changes.extend(changes(timeline.end(), present, row.present));
                timeline.push(row.inputs);
                present = row.present;
            }
            timeline.checkpoints.clone_from(&self.checkpoints);
            timeline
        })
    }
}

fn changes(tick: Tick, before: Seats, after: Seats) -> impl Iterator<Item = SeatChange> {
    let changed = Seats(before.0 ^ after.0).iter();
    changed.map(move |seat| SeatChange { tick, seat, present: after.contains(seat) })
}
