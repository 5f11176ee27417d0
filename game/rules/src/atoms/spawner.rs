//! Which atom comes next, when, and where.

use peercade_sim::Seat;
use serde::{Deserialize, Serialize};

use super::tuning::*;
use super::{Atom, Element, Fx, Id, Ship, Weapon};
use crate::dice::Dice;

/// The first atoms of a match teach the weapons: one hit of each, then two.
const LESSON: [Element; 4] =
    [Element::LITHIUM, Element::FLUORINE, Element::BERYLLIUM, Element::OXYGEN];
/// The most atoms in a row that cost ammunition.
pub(super) const MAX_TAKERS_IN_A_ROW: u8 = 2;
const GIVER_PERCENT: u32 = 50;
const NOBLE_SECONDS: (i32, i32) = (14, 22);
const INCOMING_TICKS: u16 = SECOND;
const PLACES_TRIED: usize = 4;

/// The source of a field's atoms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Spawner {
    dice: Dice,
    pub field: u8,
    serial: u16,
    taught: u8,
    takers_in_a_row: u8,
    pub atom_in: u16,
    pub noble_in: u16,
    incoming_in: u16,
    pub incoming: Vec<(Element, Seat)>,
}

/// What a spawner looks at.
pub(super) struct Scene<'a> {
    pub level: u8,
    pub width: i32,
    pub ships: &'a [Ship],
    pub atoms: &'a [Atom],
}

impl Spawner {
    /// Every field of a match rolls the same dice, so rivals start with the same atoms.
    pub fn new(seed: u64, field: u8) -> Spawner {
        Spawner {
            dice: Dice::new(seed, 0),
            field,
            serial: 0,
            taught: 0,
            takers_in_a_row: 0,
            atom_in: SECOND,
            noble_in: 15 * SECOND,
            incoming_in: INCOMING_TICKS,
            incoming: Vec::new(),
        }
    }

    /// The atom that enters on this tick. One that is due while the field is full waits.
    pub fn tick(&mut self, scene: &Scene) -> Option<Atom> {
        self.atom_in = self.atom_in.saturating_sub(1);
        self.noble_in = self.noble_in.saturating_sub(1);
        if !self.incoming.is_empty() {
            self.incoming_in = self.incoming_in.saturating_sub(1);
        }
        if scene.atoms.len() >= most(MAX_ATOMS, scene.ships.len()) {
            None
        } else if self.atom_in == 0 {
            let standing = scene.ships.iter().filter(|ship| ship.stands()).count();
            self.atom_in = spawn_ticks(scene.level, standing as u8);
            let element = self.next_element(scene);
            Some(self.place(element, scene))
        } else if self.noble_in == 0 {
            let seconds = self.dice.between(NOBLE_SECONDS.0, NOBLE_SECONDS.1);
            self.noble_in = SECOND * seconds as u16;
            let element = self.pick(None, scene.level);
            Some(self.place(element, scene))
        } else if self.incoming_in == 0 && !self.incoming.is_empty() {
            self.incoming_in = INCOMING_TICKS;
            let (element, sender) = self.incoming.remove(0);
            Some(Atom { sender: Some(sender), ..self.place(element, scene) })
        } else {
            None
        }
    }

    fn next_element(&mut self, scene: &Scene) -> Element {
        let gives = |element: Element| element.weapon() == Some(Weapon::Ioniser);
        let starved = scene.ships.iter().any(|ship| ship.stands() && ship.ammo < LOW_AMMO)
            && !scene.atoms.iter().any(|atom| gives(atom.element));
        let must_give = starved || self.takers_in_a_row >= MAX_TAKERS_IN_A_ROW;
        let element = match LESSON.get(usize::from(self.taught)) {
            Some(&element) if !must_give => {
                self.taught += 1;
                element
            }
            _ if must_give || self.dice.below(100) < GIVER_PERCENT => {
                self.pick(Some(Weapon::Ioniser), scene.level)
            }
            _ => self.pick(Some(Weapon::ElectronGun), scene.level),
        };
        self.takers_in_a_row = if gives(element) { 0 } else { self.takers_in_a_row + 1 };
        element
    }

    fn pick(&mut self, weapon: Option<Weapon>, level: u8) -> Element {
        let mut pool = Element::all().filter(|element| {
            element.falls() && element.weapon() == weapon && element.first_level() <= level
        });
        let chosen = self.dice.below(pool.clone().count() as u32);
        pool.nth(chosen as usize).expect("level 1 has an element of each kind")
    }

    /// Takes the roomiest of a few random places, so that atoms seldom hide one another.
    fn place(&mut self, element: Element, scene: &Scene) -> Atom {
        let margin = i32::from(element.size()) + 8;
        let room = |x: &Fx| {
            let gap = |atom: &Atom| atom.x.dist(*x) + atom.y / 2 - Fx::from_num(atom.size);
            scene.atoms.iter().map(gap).min().unwrap_or(Fx::MAX).min(Fx::from_num(2 * margin + 40))
        };
        let places = [(); PLACES_TRIED]
            .map(|()| Fx::from_num(self.dice.between(margin, scene.width - margin)));
        let x = places.into_iter().max_by_key(room).unwrap_or_default();
        self.serial = self.serial.wrapping_add(1);
        Atom::new(Id { field: self.field, serial: self.serial }, element, x, scene.level)
    }
}
