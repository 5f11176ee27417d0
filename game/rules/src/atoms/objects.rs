//! What flies over a field: atoms, shots and neutrons.

use peercade_sim::Seat;
use serde::{Deserialize, Serialize};

use super::tuning::*;
use super::{Element, Fx, Weapon};

/// Tells an atom from every other that is in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id {
    /// Its field's position in [`Atoms::fields`](super::Atoms::fields).
    pub field: u8,
    /// How many came before it there.
    pub serial: u16,
}

/// A falling atom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Atom {
    /// Its name in events.
    pub id: Id,
    /// What it is.
    pub element: Element,
    /// Its centre, across.
    pub x: Fx,
    /// Its centre, down.
    pub y: Fx,
    /// How far it falls in a tick.
    pub speed: Fx,
    /// Its radius.
    pub size: u8,
    /// The valid hits that it has taken.
    pub hits: u8,
    /// The ticks until it fires, if it is still going to.
    pub fuse: Option<u16>,
    /// The neutrons that it has fired.
    pub fired: u8,
    /// The rival who sent it.
    pub sender: Option<Seat>,
}

/// A shot on its way up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    /// Who fired it.
    pub seat: Seat,
    /// From what.
    pub weapon: Weapon,
    /// The trigger pull that fired it.
    pub pull: u8,
    /// Its centre, across.
    pub x: Fx,
    /// Its centre, down.
    pub y: Fx,
}

/// A neutron on its way down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Neutron {
    /// The atom that fired it.
    pub atom: Id,
    /// Its centre, across.
    pub x: Fx,
    /// Its centre, down.
    pub y: Fx,
    /// How far it moves across in a tick.
    pub dx: Fx,
    /// How far it falls in a tick.
    pub dy: Fx,
}

impl Atom {
    /// An atom just above the field.
    pub(super) fn new(id: Id, element: Element, x: Fx, level: u8) -> Atom {
        let size = element.size();
        let mut atom = Atom {
            id,
            element,
            x,
            y: -Fx::from_num(size),
            speed: element.speed(level),
            size,
            hits: 0,
            fuse: None,
            fired: 0,
            sender: None,
        };
        atom.light_fuse();
        atom
    }

    /// The valence electrons that it has now.
    pub fn valence(&self) -> u8 {
        self.element.valence_after(self.hits)
    }

    /// The valid hits that it still needs.
    pub fn hits_left(&self) -> u8 {
        self.element.hits() - self.hits
    }

    pub(super) fn bottom(&self) -> Fx {
        self.y + Fx::from_num(self.size)
    }

    /// Whether `shot` touched it at any moment of the tick in which both have just moved.
    pub(super) fn is_swept_by(&self, shot: &Shot) -> bool {
        let below_now = shot.y - self.y;
        let nearest = Fx::ZERO.clamp(below_now, below_now + SHOT_SPEED + self.speed);
        within(shot.x - self.x, nearest, i32::from(self.size) + SHOT_RADIUS)
    }

    /// Fires towards a ship at `target`, as far as a steep angle allows.
    pub(super) fn emit(&mut self, target: Fx) -> Neutron {
        self.fired = self.fired.wrapping_add(1);
        self.light_fuse();
        let dy = self.speed + NEUTRON_LEAD;
        let slope = (target - self.x) / (Fx::from_num(SHIP_Y) - self.y).max(Fx::ONE);
        let dx = (slope * dy).clamp(-dy / 4, dy / 4);
        Neutron { atom: self.id, x: self.x, y: self.y, dx, dy }
    }

    fn light_fuse(&mut self) {
        let in_time = |&ticks: &u16| self.y + self.speed * i32::from(ticks) < CEASEFIRE_Y;
        self.fuse = self.element.neutron_ticks().filter(in_time);
    }
}

/// Whether the offset is no longer than `reach`.
pub(super) fn within(dx: Fx, dy: Fx, reach: i32) -> bool {
    let reach = Fx::from_num(reach);
    dx.wide_mul(dx) + dy.wide_mul(dy) <= reach.wide_mul(reach)
}
