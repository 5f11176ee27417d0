//! A replay running against the clock.

use std::time::Duration;

use peercade_session::replay::{Playback, ReplayError};
use peercade_session::{Control, Hold, PlayView, Player, SeatView};
use peercade_sim::{GameEvent, Seat, SyncMode, Tick};
use web_time::Instant;

const SPEEDS: [(f32, &str); 7] =
    [(0.25, "¼"), (0.5, "½"), (1.0, "1"), (2.0, "2"), (4.0, "4"), (8.0, "8"), (16.0, "16")];
const USUAL_SPEED: usize = 2;
/// The share of each frame that goes to checking the replay, until that is done.
const CHECKING_SHARE: f32 = 0.5;
/// How many ticks are checked between two looks at the clock.
const CHECK_TICKS: u32 = 128;

pub struct ReplayPlayer {
    playback: Playback,
    checked: bool,
    playing: bool,
    /// A position in [`SPEEDS`].
    speed: usize,
    /// How far the clock is into the next tick, from 0 to 1.
    due: f32,
    events: Vec<GameEvent>,
    jumps: u32,
}

impl ReplayPlayer {
    /// Playing from the start.
    pub fn new(playback: Playback) -> ReplayPlayer {
        let (speed, events) = (USUAL_SPEED, Vec::new());
        ReplayPlayer { playback, checked: false, playing: true, speed, due: 0.0, events, jumps: 0 }
    }

    /// Lets `seconds` pass.
    pub fn advance(&mut self, seconds: f32) -> Result<(), ReplayError> {
        let until = Instant::now() + Duration::from_secs_f32(seconds * CHECKING_SHARE);
        while !self.checked {
            self.checked = self.playback.check(CHECK_TICKS)?;
            if Instant::now() >= until {
                break;
            }
        }
        if self.playing {
            self.due += seconds * self.speed() * self.ticks_per_second() as f32;
            (0..self.due as u32).for_each(|_| self.step());
            self.due = self.due.fract();
            self.playing = !self.is_at_end();
        }
        Ok(())
    }

    fn step(&mut self) {
        self.events.extend(self.playback.step().into_iter().flatten());
    }

    /// Plays or pauses. At the end it plays again from the start.
    pub fn toggle(&mut self) {
        if self.is_at_end() {
            self.seek(Tick(0));
        }
        self.playing = !self.playing;
    }

    pub fn pause(&mut self) {
        self.playing = false;
    }

    /// Pauses one tick further on, or one back.
    pub fn single_step(&mut self, forwards: bool) {
        self.pause();
        if forwards { self.step() } else { self.seek(Tick(self.tick() - Tick(1))) }
    }

    pub fn skip(&mut self, seconds: i32) {
        let ticks = seconds * self.ticks_per_second() as i32;
        self.seek(Tick(self.tick().0.saturating_add_signed(ticks)));
    }

    pub fn seek(&mut self, tick: Tick) {
        if tick != self.tick() {
            self.playback.seek(tick);
            self.events.clear();
            self.jumps += 1;
        }
    }

    /// Goes to the next speed up or down.
    pub fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed].0
    }

    pub fn speed_name(&self) -> String {
        format!("{}×", SPEEDS[self.speed].1)
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn tick(&self) -> Tick {
        self.playback.current().tick()
    }

    pub fn end(&self) -> Tick {
        self.playback.replay().timeline.end()
    }

    pub fn ticks_per_second(&self) -> u32 {
        self.playback.current().game().info.ticks_per_second
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn is_at_end(&self) -> bool {
        self.tick() == self.end()
    }

    pub fn is_checked(&self) -> bool {
        self.checked
    }

    pub fn is_cut_off(&self) -> bool {
        self.playback.replay().last_hash.is_none()
    }

    /// Whether the seat passed between a person and a bot.
    pub fn has_had_a_bot(&self, seat: Seat) -> bool {
        self.playback.replay().timeline.changes.iter().any(|change| change.seat == seat)
    }

    /// Whether it changes by itself.
    pub fn is_busy(&self) -> bool {
        self.playing || !self.checked
    }

    /// How often it has jumped.
    pub fn jumps(&self) -> u32 {
        self.jumps
    }

    /// The game's events since the last call.
    pub fn take_events(&mut self) -> Vec<GameEvent> {
        std::mem::take(&mut self.events)
    }

    /// How far to draw from the previous tick towards the current one.
    pub fn blend(&self) -> f32 {
        if self.playing { self.due } else { 1.0 }
    }

    /// The match as a spectator would have seen it.
    pub fn view(&self) -> PlayView {
        let (timeline, current) = (&self.playback.replay().timeline, self.playback.current());
        let seat = |(seat, player): (Seat, &Player)| {
            let change =
                timeline.changes.iter().rfind(|it| it.seat == seat && it.tick <= self.tick());
            let control = match player {
                Player::Bot(level) => Control::Bot(*level),
                _ if change.is_some_and(|it| !it.present) => Control::Absent,
                _ => Control::Remote,
            };
            SeatView::new(timeline.header.name(seat, player), control)
        };
        PlayView {
            id: 0,
            drawn: current.clone(),
            previous: self.playback.previous().clone(),
            drawn_at: Duration::ZERO,
            confirmed: current.clone(),
            seats: (0..).map(Seat).zip(&timeline.header.players).map(seat).collect(),
            mode: SyncMode::Lockstep,
            input_delay: 0,
            rollbacks: 0,
            hold: (!self.playing).then_some(Hold::Suspended),
            result: None,
        }
    }
}
