//! One field, and what happens on it in a tick.

use super::event::Event;
use peercade_sim::{Input, Seat};
use serde::{Deserialize, Serialize};

use super::objects::within;
use super::spawner::{Scene, Spawner};
use super::tuning::*;
use super::{Atom, Element, Fx, Neutron, Ship, Shot, Weapon};

/// Ships and all that flies above them. Friends share one field; rivals have one each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    /// Its ships, by seat.
    pub ships: Vec<Ship>,
    /// Its atoms, oldest first.
    pub atoms: Vec<Atom>,
    /// Its shots, oldest first.
    pub shots: Vec<Shot>,
    /// Its neutrons, oldest first.
    pub neutrons: Vec<Neutron>,
    pub(super) spawner: Spawner,
}

impl Field {
    pub(super) fn new(seed: u64, index: u8, seats: &[Seat], width: i32) -> Field {
        let gap = Fx::from_num(width) / (seats.len() as i32 + 1);
        Field {
            ships: (1..).zip(seats).map(|(nth, &seat)| Ship::new(seat, gap * nth)).collect(),
            atoms: Vec::new(),
            shots: Vec::new(),
            neutrons: Vec::new(),
            spawner: Spawner::new(seed, index),
        }
    }

    /// Whether any of its ships stands. If none does, nothing on it moves.
    pub fn is_live(&self) -> bool {
        self.ships.iter().any(Ship::stands)
    }

    /// The atoms from rivals that are about to fall, each with its sender.
    pub fn incoming(&self) -> &[(Element, Seat)] {
        &self.spawner.incoming
    }

    pub(super) fn step(
        &mut self,
        inputs: &[Input],
        level: u8,
        width: i32,
        events: &mut Vec<Event>,
    ) {
        let most_shots = most(MAX_SHOTS, self.ships.len());
        for ship in self.ships.iter_mut().filter(|ship| ship.stands()) {
            let shot = ship.obey(inputs[ship.seat.index()].buttons, width, events);
            if let Some(shot) = shot.filter(|_| self.shots.len() < most_shots) {
                self.shots.push(shot);
            }
        }
        self.move_atoms(events);
        self.move_shots(events);
        self.move_neutrons(events);
        self.meet_the_floor(events);
        self.revive(events);
        let scene = Scene { level, width, ships: &self.ships, atoms: &self.atoms };
        if let Some(atom) = self.spawner.tick(&scene) {
            self.atoms.push(atom);
        }
    }

    fn move_atoms(&mut self, events: &mut Vec<Event>) {
        for atom in &mut self.atoms {
            atom.y += atom.speed;
            atom.fuse = atom.fuse.map(|ticks| ticks.saturating_sub(1));
            if atom.fuse == Some(0) {
                let standing = self.ships.iter().filter(|ship| ship.stands());
                let target = standing.map(|ship| ship.x).min_by_key(|x| x.dist(atom.x));
                let neutron = atom.emit(target.unwrap_or(atom.x));
                if self.neutrons.len() < most(MAX_NEUTRONS, self.ships.len()) {
                    self.neutrons.push(neutron);
                    events.push(Event::Emitted { atom: atom.id, nth: atom.fired });
                }
            }
        }
    }

    fn move_shots(&mut self, events: &mut Vec<Event>) {
        let Field { ships, atoms, shots, .. } = self;
        shots.retain_mut(|shot| {
            shot.y -= SHOT_SPEED;
            let met = (0..atoms.len())
                .filter(|&at| atoms[at].is_swept_by(shot) && !atoms[at].element.is_noble())
                .max_by_key(|&at| atoms[at].bottom());
            let Some(at) = met else { return shot.y > 0 };
            if let Some(ship) = ships.iter_mut().find(|ship| ship.seat == shot.seat) {
                strike(&mut atoms[at], shot, ship, events);
            }
            if atoms[at].hits_left() == 0 {
                atoms.remove(at);
            }
            false
        });
    }

    fn move_neutrons(&mut self, events: &mut Vec<Event>) {
        self.neutrons.retain_mut(|neutron| {
            neutron.x += neutron.dx;
            neutron.y += neutron.dy;
            let above = Fx::from_num(SHIP_Y) - neutron.y;
            let struck = self.ships.iter_mut().find(|ship| {
                within(ship.x - neutron.x, above, SHIP_RADIUS + NEUTRON_RADIUS)
                    && ship.stands()
                    && ship.shield == 0
            });
            let Some(ship) = struck else { return neutron.y < FLOOR };
            events.push(Event::Struck { seat: ship.seat, atom: neutron.atom });
            ship.shield = SHIELD_TICKS;
            ship.harm(NEUTRON_DAMAGE, events);
            false
        });
    }

    fn meet_the_floor(&mut self, events: &mut Vec<Event>) {
        self.atoms.retain(|atom| {
            if atom.bottom() < SHIP_Y - SHIP_RADIUS {
                true
            } else if atom.element.is_noble() {
                !catch(atom, &mut self.ships, events) && atom.y < FLOOR
            } else if atom.bottom() >= FLOOR {
                events.push(Event::Landed(atom.id));
                self.ships.iter_mut().for_each(|ship| ship.harm(LANDING_DAMAGE, events));
                false
            } else {
                true
            }
        });
    }

    fn revive(&mut self, events: &mut Vec<Event>) {
        for at in 0..self.ships.len() {
            let fallen = &self.ships[at];
            if !fallen.stands() && !fallen.surrendered {
                let tended = self.ships.iter().any(|friend| friend.tends(fallen));
                self.ships[at].wait_for_help(tended, events);
            }
        }
    }
}

fn strike(atom: &mut Atom, shot: &Shot, ship: &mut Ship, events: &mut Vec<Event>) {
    let &Shot { seat, weapon, pull, .. } = shot;
    if atom.element.weapon() != Some(weapon) {
        events.push(Event::Deflected { seat, atom: atom.id, weapon, pull });
        return;
    }
    atom.hits += 1;
    events.push(Event::Hit { seat, atom: atom.id, weapon, hits: atom.hits });
    if weapon == Weapon::Ioniser {
        ship.ammo = (ship.ammo + 1).min(MAX_AMMO);
    }
    if atom.hits_left() == 0 {
        let Atom { id, element, .. } = *atom;
        let (points, compound) = ship.credit(element);
        events.push(Event::Neutralised { seat, atom: id, element, compound, points });
    }
}

/// Whether a ship catches the gas. Of two that touch it, the weaker does.
fn catch(gas: &Atom, ships: &mut [Ship], events: &mut Vec<Event>) -> bool {
    let (above, reach) = (Fx::from_num(SHIP_Y) - gas.y, i32::from(gas.size) + SHIP_RADIUS);
    let touching =
        ships.iter_mut().filter(|ship| ship.stands() && within(ship.x - gas.x, above, reach));
    let Some(ship) = touching.min_by_key(|ship| ship.health) else { return false };
    let healed = NOBLE_HEALING.min(MAX_HEALTH - ship.health);
    ship.health += healed;
    events.push(Event::Caught { seat: ship.seat, atom: gas.id, healed });
    true
}
