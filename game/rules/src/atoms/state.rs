//! The state of a match.

use peercade_sim::Seat;
use serde::{Deserialize, Serialize};

use super::Mode;
use super::event::Event;
use super::field::Field;
use super::ship::Ship;
use super::tuning::{LEVEL_TICKS, MAX_INCOMING, MAX_LEVEL, SEND_EVERY};
use crate::absence::Absences;

/// A match of Atoms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Atoms {
    /// How the players stand to each other.
    pub mode: Mode,
    /// The width of each field.
    pub width: i32,
    /// The ticks played, without pauses.
    pub clock: u32,
    /// One field in co-op; one for each seat in versus.
    pub fields: Vec<Field>,
    pub(super) first_level: u8,
    /// Varies the bots' lapses between matches, so that no seat always has the lucky ones.
    pub(super) bot_seed: u16,
    pub(super) winners: Option<Vec<Seat>>,
    pub(super) absences: Absences,
    pub(super) version: u16,
}

impl Atoms {
    /// The level, which rises with the clock.
    pub fn level(&self) -> u8 {
        (u32::from(self.first_level) + self.clock / LEVEL_TICKS).min(MAX_LEVEL.into()) as u8
    }

    /// Every ship, by seat.
    pub fn ships(&self) -> impl Iterator<Item = &Ship> + Clone {
        self.fields.iter().flat_map(|field| &field.ships)
    }

    /// A seat's field and ship.
    pub fn find(&self, seat: Seat) -> Option<(&Field, &Ship)> {
        self.fields.iter().find_map(|field| {
            field.ships.iter().find(|ship| ship.seat == seat).map(|ship| (field, ship))
        })
    }

    /// How much more health a seat has than the best of the others.
    pub(super) fn lead(&self, seat: Seat) -> i32 {
        let most = |own: bool| {
            let ships = self.ships().filter(|ship| (ship.seat == seat) == own);
            ships.map(|ship| i32::from(ship.health)).max().unwrap_or(0)
        };
        most(true) - most(false)
    }

    /// Passes some of the atoms just neutralised on, to each standing rival in turn.
    pub(super) fn send_atoms(&mut self, events: &mut Vec<Event>, first_event: usize) {
        for at in first_event..events.len() {
            let Event::Neutralised { seat: from, atom, element, .. } = events[at] else { continue };
            let later = events[at + 1..]
                .iter()
                .filter(|event| matches!(event, Event::Neutralised { seat, .. } if *seat == from));
            let total = self.fields[from.index()].ships[0].neutralised;
            let nth = total.saturating_sub(later.count() as u32);
            let seats = self.fields.len();
            let rivals = (1..seats)
                .map(|step| (from.index() + step) % seats)
                .filter(|&rival| self.fields[rival].is_live());
            let turn = (nth / u32::from(SEND_EVERY)) as usize % rivals.clone().count().max(1);
            if nth.is_multiple_of(SEND_EVERY.into())
                && let Some(rival) = rivals.clone().nth(turn)
                && self.fields[rival].incoming().len() < MAX_INCOMING
            {
                self.fields[rival].spawner.incoming.push((element, from));
                events.push(Event::Sent { from, to: Seat(rival as u8), atom });
            }
        }
    }

    pub(super) fn is_decided(&self) -> bool {
        let live = self.fields.iter().filter(|field| field.is_live()).count();
        live <= usize::from(self.mode == Mode::Versus)
    }

    /// Ends the match if it is decided. Of rivals who fall on one tick, the best score wins.
    pub(super) fn settle(&mut self, events: &[Event]) {
        if !self.is_decided() {
            return;
        }
        let rank =
            |ship: &Ship| (ship.stands(), events.contains(&Event::Fell(ship.seat)), ship.score);
        let best = self.ships().map(rank).max().filter(|_| self.mode == Mode::Versus);
        let winners = self.ships().filter(|ship| Some(rank(ship)) == best);
        self.winners = Some(winners.map(|ship| ship.seat).collect());
    }
}
