//! Conquest: two to eight players take turns to take an island.

mod bots;
mod check;
mod combat;
mod constants;
mod deal;
mod event;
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

pub use combat::{Battle, BattleResult, Odds, Rolls};
pub use event::{Event, EventKind};
pub use map::{Border, Map, Point, Terrain, Territory, TerritoryId};
pub use order::{Order, Refusal};
use peercade_sim::{Info, Input, Level, Policy, Seat, Settings, Setup, Simulation, Stat, SyncMode};
pub use settings::Rules;
pub use state::{Ending, Holding, Land, Player, PowerUp, Turn};

pub use self::constants::{HILL_TURNS, MAX_TROOPS, MOVES_PER_TURN, RECRUITS, TICKS_PER_SECOND};
pub use self::state::Conquest;
use crate::dice::Dice;

const DICE_STREAM: u64 = 0;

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
