//! Conquest: two to eight players fight for an island, in turns or all at once.

mod bots;
mod check;
mod combat;
mod constants;
mod deal;
mod effects;
mod ending;
mod event;
mod map;
mod order;
mod plan;
mod query;
mod round;
mod sealed;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod turn;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use combat::{Battle, BattleResult, Odds, Rolls};
pub use event::{Event, EventKind};
pub use map::{Border, Map, Point, Terrain, Territory, TerritoryId};
pub use order::{Order, Refusal};
use peercade_sim::{Command, Team, Versioned, codec};
use peercade_sim::{Info, Input, Level, Policy, Seat, Settings, Setup, Simulation, Stat, SyncMode};
pub use plan::Plan;
pub use round::{Phase, Round};
pub use sealed::{Salt, Secret};
pub use settings::{FOG, Rules, SIMULTANEOUS};
pub use state::{Ending, Holding, Land, Player, PowerUp, Turn};

pub use self::constants::{
    HILL_TURNS, MAX_ORDERS, MAX_TROOPS, MOVES_PER_TURN, RECRUITS, TICKS_PER_SECOND,
};
pub use self::state::Conquest;
use crate::dice::Dice;

const DICE_STREAM: u64 = 0;

impl Conquest {
    pub(crate) const INFO_1: Info = Info {
        version: 1,
        settings: settings::ALL.split_at(3).1,
        presets: settings::PRESETS.split_at(1).1,
        ..Conquest::INFO
    };
}

impl Versioned for Conquest {
    fn with_version(setup: &Setup, version: u16) -> Conquest {
        let rules = Rules::new(setup, version);
        let mut dice = Dice::new(setup.seed, DICE_STREAM);
        let mut state = Conquest {
            map: Arc::new(Map::new(setup.seed, &rules)),
            rules,
            opener: Seat(dice.below(setup.seats.into()) as u8),
            dice,
            lands: Vec::new(),
            players: vec![Player::default(); setup.seats.into()],
            turn: Turn::default(),
            history: Arc::default(),
            ending: None,
            attacks: (0, 0),
            round: None,
            gave_up: Default::default(),
            agrees: Default::default(),
            absences: Default::default(),
        };
        state.deal();
        state.chronicle();
        if rules.simultaneous {
            state.begin_round(1, &mut Vec::new());
        } else {
            state.begin_turn(1, state.opener, &mut Vec::new());
        }
        state
    }
}

impl Simulation for Conquest {
    const INFO: Info = Info {
        id: "conquest",
        name: "Conquest",
        version: 2,
        bots_version: 3,
        ticks_per_second: TICKS_PER_SECOND as u32,
        default_mode: SyncMode::Lockstep,
        real_time: false,
        high_scores: false,
        settings: settings::ALL,
        presets: settings::PRESETS,
    };
    const YARDSTICKS: &'static [(&'static str, Policy<Conquest>)] =
        &[("greedy", bots::greedy), ("hard-1", bots::hard_of_version_1)];

    type Event = Event;

    fn seats(settings: &Settings) -> RangeInclusive<u8> {
        let fewest = if settings.is_on(&settings::TEAMS) { 4 } else { 2 };
        fewest..=fewest.max(settings.get(&settings::MAX_PLAYERS) as u8)
    }

    fn team(settings: &Settings, seats: u8, seat: Seat) -> Option<Team> {
        settings::team(settings, seats, seat)
    }

    fn new(setup: &Setup) -> Conquest {
        Conquest::with_version(setup, Conquest::INFO.version)
    }

    fn step(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        for (seat, input) in self.seated().zip(inputs) {
            if input.command == Some(Conquest::AGREE) {
                self.agree(seat, events);
            }
        }
        match (self.ending, self.rules.simultaneous) {
            (Some(_), _) => {}
            (None, true) => self.step_round(inputs, events),
            (None, false) => self.step_turn(inputs, events),
        }
        self.review_agreement();
    }

    fn surrender(&mut self, seat: Seat, events: &mut Vec<Event>) {
        self.give_up(seat, events);
    }

    fn bot(&self, seat: Seat, level: Level) -> Input {
        bots::play(self, seat, level)
    }

    fn stand_in(&self, seat: Seat) -> Input {
        bots::stand_in(self, seat)
    }

    fn disclose(&self, seat: Seat, secret: &[u8]) -> Option<Command> {
        self.round.as_ref().and_then(|_| self.disclosure(seat, &Secret::from_bytes(secret)?))
    }

    fn turn_order(&self) -> Vec<Seat> {
        if self.rules.simultaneous { Vec::new() } else { self.order_of_play() }
    }

    fn awaits(&self, seat: Seat) -> bool {
        let orders =
            |it: &Round| it.phase == Phase::Ordering && !it.is_done(seat) && self.is_playing(seat);
        self.ending.is_none() && self.round.as_ref().map_or(self.turn.seat == seat, orders)
    }

    fn is_out(&self, seat: Seat) -> bool {
        let is_friendly = |land: &Land| self.is_friend(seat, land.owner);
        self.gave_up[seat.index()] || !self.lands.iter().any(is_friendly)
    }

    fn winners(&self) -> Option<Vec<Seat>> {
        self.ending.map(|_| self.leaders())
    }

    fn scores(&self) -> Vec<i64> {
        self.holdings().iter().map(|holding| holding.territories.into()).collect()
    }

    fn stats(&self) -> Vec<(&'static str, Stat)> {
        const PLACES: [&str; 8] = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];
        let winners = self.winners().unwrap_or_default();
        let place =
            self.turn_order().into_iter().zip(PLACES).find(|(seat, _)| winners.contains(seat));
        let (made, won) = (i64::from(self.attacks.0), i64::from(self.attacks.1));
        vec![
            ("rounds", Stat::Number(self.turn.round.into())),
            ("ended_by", Stat::Word(self.ending.map_or("unfinished", Ending::name))),
            ("attacks_won_percent", Stat::Number(won * 100 / made.max(1))),
            ("winner_played", Stat::Word(place.map_or("none", |(_, place)| place))),
        ]
    }

    fn hashed(&self) -> Vec<u8> {
        let Conquest { dice, lands, players, opener, turn, history, ending, attacks, .. } = self;
        match self.rules.version {
            1 => codec::encode(&(dice, lands, players, opener, turn, history, ending, attacks)),
            _ => codec::encode(self),
        }
    }

    fn relink(&mut self, other: &Conquest) {
        (self.map, self.rules) = (other.map.clone(), other.rules);
    }

    fn check(&self, setup: &Setup) -> Result<(), &'static str> {
        check::check(self, setup)
    }
}
