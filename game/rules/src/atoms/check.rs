//! What must hold in every state, so that a snapshot from a peer cannot break the rules.

use peercade_sim::{Setup, Simulation};

use super::tuning::*;
use super::{Atom, Atoms, Field, Fx, Neutron, Ship};

/// Above any speed in the game, and low enough that no sum overflows.
const SPEED_LIMIT: i32 = 12;

pub(super) fn check(state: &Atoms, setup: &Setup) -> Result<(), &'static str> {
    let start = Atoms::new(setup);
    let frame = |state: &Atoms| (state.mode, state.width, state.first_level, state.fields.len());
    ensure(frame(state) == frame(&start), "its settings are not the match's")?;
    let seated = |seat: &peercade_sim::Seat| seat.0 < setup.seats;
    ensure(state.winners.iter().flatten().all(seated), "a winner has no seat")?;
    ensure(state.winners.is_some() || !state.is_decided(), "it should be over")?;
    for (field, fresh) in state.fields.iter().zip(&start.fields) {
        let seats = |field: &Field| field.ships.iter().map(|ship| ship.seat).collect::<Vec<_>>();
        ensure(seats(field) == seats(fresh), "a ship is on the wrong field")?;
        ensure(field.spawner.field == fresh.spawner.field, "the fields are out of order")?;
        let senders = field.atoms.iter().filter_map(|atom| atom.sender);
        let mut senders = senders.chain(field.incoming().iter().map(|&(_, sender)| sender));
        ensure(senders.all(|sender| seated(&sender)), "a sender has no seat")?;
        check_field(field, state.width)?;
    }
    Ok(())
}

fn check_field(field: &Field, width: i32) -> Result<(), &'static str> {
    let Field { ships, atoms, shots, neutrons, spawner } = field;
    let bounded = atoms.len() <= most(MAX_ATOMS, ships.len())
        && shots.len() <= most(MAX_SHOTS, ships.len())
        && neutrons.len() <= most(MAX_NEUTRONS, ships.len())
        && spawner.incoming.len() <= MAX_INCOMING;
    ensure(bounded, "a field holds too many objects")?;
    ensure(ships.iter().all(|ship| is_sound_ship(ship, width)), "an impossible ship")?;
    let sound = |atom: &Atom| atom.id.field == spawner.field && is_sound_atom(atom, width);
    ensure(atoms.iter().all(sound), "an impossible atom")?;
    ensure(spawner.incoming.iter().all(|(sent, _)| sent.hits() > 0), "an impossible sent atom")?;
    let shots_are_sound = shots.iter().all(|shot| {
        between(shot.x, 0, width)
            && between(shot.y, 0, HEIGHT)
            && ships.iter().any(|ship| ship.seat == shot.seat)
    });
    ensure(shots_are_sound, "an impossible shot")?;
    ensure(neutrons.iter().all(|neutron| is_sound_neutron(neutron, width)), "an impossible neutron")
}

fn is_sound_ship(ship: &Ship, width: i32) -> bool {
    between(ship.x, SHIP_RADIUS, width - SHIP_RADIUS)
        && between(ship.dx, -SPEED_LIMIT, SPEED_LIMIT)
        && ship.health <= MAX_HEALTH
        && ship.ammo <= MAX_AMMO
        && !(ship.surrendered && ship.stands())
}

fn is_sound_atom(atom: &Atom, width: i32) -> bool {
    let element = atom.element;
    element.falls()
        && atom.size == element.size()
        && atom.hits < element.hits().max(1)
        && (element.speed(1)..=element.speed(MAX_LEVEL)).contains(&atom.speed)
        && between(atom.x, 0, width)
        && between(atom.y, -i32::from(atom.size), FLOOR)
}

fn is_sound_neutron(neutron: &Neutron, width: i32) -> bool {
    between(neutron.y, -HEIGHT, FLOOR)
        && between(neutron.dy, 1, SPEED_LIMIT)
        && (-neutron.dy / 4..=neutron.dy / 4).contains(&neutron.dx)
        && between(neutron.x, -width, 2 * width)
}

fn between(value: Fx, min: i32, max: i32) -> bool {
    min <= value && value <= max
}

fn ensure(holds: bool, broken: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(broken) }
}
