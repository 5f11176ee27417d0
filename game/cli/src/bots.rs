//! Matches that bots play alone.

use std::fmt;
use std::num::NonZeroU32;

use anyhow::{Context, Result};
use peercade_session::{Checkpoint, Header, Player, Timeline};
use peercade_sim::{Game, Input, Level, Match, Seat, Setup, SetupError, Tick};

use crate::output::list;

/// What plays a seat.
#[derive(Clone, Copy)]
pub enum Bot {
    /// One that players meet.
    Level(Level),
    /// A fixed policy to measure those against.
    Yardstick(&'static str),
    /// A level whose seat the stand-in for an absent player has, from one tick until another.
    Away(Level, Tick, Tick),
}

impl Bot {
    /// The level, or the yardstick of `game`, that a person typed.
    pub fn named(game: &Game, typed: &str) -> Result<Bot> {
        let levels = Level::ALL.iter().copied().map(Bot::Level);
        let known: Vec<_> =
            levels.chain(game.yardsticks().into_iter().map(Bot::Yardstick)).collect();
        let found = known.iter().find(|bot| bot.to_string().eq_ignore_ascii_case(typed.trim()));
        found.copied().with_context(|| {
            format!("there is no bot {typed:?}; those of {} are: {}", game.info.name, list(&known))
        })
    }

    /// What it does in `seat` on this tick.
    pub fn input(self, state: &Match, seat: Seat) -> Input {
        match self {
            Bot::Level(level) => state.bot(seat, level),
            Bot::Yardstick(name) => state.yardstick(seat, name).unwrap_or_default(),
            Bot::Away(_, from, until) if (from..until).contains(&state.tick()) => {
                state.stand_in(seat)
            }
            Bot::Away(level, ..) => state.bot(seat, level),
        }
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Bot::Level(level) | Bot::Away(level, ..) => level.fmt(f),
            Bot::Yardstick(name) => f.pad(name),
        }
    }
}

/// All that decides how a match among bots goes.
#[derive(Clone)]
pub struct BotMatch {
    /// The rules.
    pub game: &'static Game,
    /// What it starts from.
    pub setup: Setup,
    /// Who plays, by seat.
    pub bots: Vec<Bot>,
    /// Where it is cut short.
    pub max_ticks: Option<Tick>,
}

impl BotMatch {
    /// The match at tick 0.
    pub fn start(&self) -> Result<Match, SetupError> {
        self.game.start(&self.setup)
    }

    /// Whether `state` has ticks still to be played.
    pub fn goes_on(&self, state: &Match) -> bool {
        !state.is_over() && self.max_ticks.is_none_or(|max| state.tick() < max)
    }

    /// What the bots do in `state`, by seat.
    pub fn inputs(&self, state: &Match) -> Vec<Input> {
        (0..).zip(&self.bots).map(|(seat, bot)| bot.input(state, Seat(seat))).collect()
    }

    /// Plays to the end, showing `watch` each tick's inputs and the state that they led to.
    pub fn play(&self, mut watch: impl FnMut(&[Input], &Match)) -> Result<Match, SetupError> {
        let mut state = self.start()?;
        while self.goes_on(&state) {
            let inputs = self.inputs(&state);
            state.step(&inputs);
            watch(&inputs, &state);
        }
        Ok(state)
    }

    /// Plays to the end, calling `each_tick`, and keeps the record that a room would: with a hash
    /// each second, unless `hash_every` gives the ticks.
    pub fn record(
        &self,
        hash_every: Option<NonZeroU32>,
        mut each_tick: impl FnMut(),
    ) -> Result<(Timeline, Match), SetupError> {
        let info = self.game.info;
        let hash_every = hash_every.map_or(info.ticks_per_second, NonZeroU32::get);
        let player = |bot: &Bot| match bot {
            Bot::Level(level) | Bot::Away(level, ..) => Player::Bot(*level),
            // A replay holds inputs, so the level only labels the seat.
            Bot::Yardstick(_) => Player::Bot(Level::Medium),
        };
        let mut timeline = Timeline::new(Header {
            game: info.id.to_owned(),
            version: info.version,
            setup: self.setup.clone(),
            players: self.bots.iter().map(player).collect(),
        });
        let last = self.play(|inputs, state| {
            timeline.push(inputs);
            if state.tick().0.is_multiple_of(hash_every) {
                timeline.checkpoints.push(Checkpoint { tick: state.tick(), hash: state.hash() });
            }
            each_tick();
        })?;
        Ok((timeline, last))
    }
}
