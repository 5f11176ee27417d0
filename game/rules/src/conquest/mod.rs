//! Conquest: two to eight players take turns to take an island.

mod bots;
mod check;
mod combat;
mod deal;
mod map;
mod order;
mod query;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod turn;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use combat::{Aftermath, Battle, Odds, Rolls};
pub use map::{Border, Map, Point, Terrain, Territory, TerritoryId};
pub use order::{Order, Refusal};
use peercade_sim::{Info, Input, Level, Policy, Seat, Settings, Setup, Simulation, Stat, SyncMode};
use serde::{Deserialize, Serialize};
pub use settings::Rules;
pub use state::{Ending, Event, Happening, Holding, Land, Player, PowerUp, Turn};

use crate::dice::Dice;

/// How often a match steps.
pub const TICKS_PER_SECOND: u16 = 20;
/// How often in a turn troops may be moved.
pub const MOVES_PER_TURN: u8 = 3;
/// The most troops on one territory.
pub const MAX_TROOPS: u16 = 9999;
/// The turns that a player must begin on the hill to win, in a row or not.
pub const HILL_TURNS: u8 = 8;
/// The troops that [`PowerUp::Recruits`] brings.
pub const RECRUITS: u16 = 10;

const DICE_STREAM: u64 = 0;

/// A match of Conquest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conquest {
    #[serde(skip)]
    map: Arc<Map>,
    #[serde(skip)]
    rules: Rules,
    dice: Dice,
    lands: Vec<Land>,
    players: Vec<Player>,
    /// Who plays first in every round. It is drawn by lot, so that no seat is better than another.
    opener: Seat,
    turn: Turn,
    history: Arc<Vec<Vec<Holding>>>,
    ending: Option<Ending>,
    /// The attacks made, and those of them that won, which show whether bots throw troops away.
    attacks: (u32, u32),
}

impl Simulation for Conquest {
    const INFO: Info = Info {
        id: "conquest",
        name: "Conquest",
        version: 1,
        bots_version: 1,
        ticks_per_second: TICKS_PER_SECOND as u32,
        default_mode: SyncMode::Lockstep,
        real_time: false,
        high_scores: false,
        settings: settings::ALL,
        presets: settings::PRESETS,
    };
    const YARDSTICKS: &'static [(&'static str, Policy<Conquest>)] = &[("greedy", bots::greedy)];

    type Event = Event;

    fn seats(settings: &Settings) -> RangeInclusive<u8> {
        2..=settings.get(&settings::MAX_PLAYERS) as u8
    }

    fn new(setup: &Setup) -> Conquest {
        let rules = Rules::from(&setup.settings);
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
        };
        state.deal();
        state.chronicle();
        state.begin_turn(1, state.opener, &mut Vec::new());
        state
    }

    fn step(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        // The seat that is playing goes last, so that one tick never holds orders of two turns.
        let playing = self.turn.seat;
        let waiting = self.seated().filter(|&seat| seat != playing);
        for seat in waiting.chain([playing]) {
            self.receive(seat, inputs.get(seat.index()).copied().unwrap_or_default(), events);
        }
        if self.awaits(playing) {
            self.run_clock(events);
        }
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

    fn awaits(&self, seat: Seat) -> bool {
        self.ending.is_none() && self.turn.seat == seat
    }

    fn is_out(&self, seat: Seat) -> bool {
        !self.is_in(seat)
    }

    fn winners(&self) -> Option<Vec<Seat>> {
        self.ending?;
        let holdings = self.holdings();
        let rank = |seat: Seat| {
            let holding = holdings[seat.index()];
            (self.player(seat).hill_turns == HILL_TURNS, holding)
        };
        let best = self.seated().map(rank).max();
        Some(self.seated().filter(|&seat| Some(rank(seat)) == best).collect())
    }

    fn scores(&self) -> Vec<i64> {
        self.holdings().iter().map(|holding| holding.territories.into()).collect()
    }

    fn stats(&self) -> Vec<(&'static str, Stat)> {
        const PLACES: [&str; 8] = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];
        let winners = self.winners().unwrap_or_default();
        let place = self.turn_order().zip(PLACES).find(|(seat, _)| winners.contains(seat));
        let (made, won) = (i64::from(self.attacks.0), i64::from(self.attacks.1));
        vec![
            ("rounds", Stat::Number(self.turn.round.into())),
            ("ended_by", Stat::Word(self.ending.map_or("unfinished", Ending::name))),
            ("attacks_won_percent", Stat::Number(won * 100 / made.max(1))),
            ("winner_played", Stat::Word(place.map_or("none", |(_, place)| place))),
        ]
    }

    fn relink(&mut self, other: &Conquest) {
        (self.map, self.rules) = (other.map.clone(), other.rules);
    }

    fn check(&self, setup: &Setup) -> Result<(), &'static str> {
        check::check(self, setup)
    }
}
