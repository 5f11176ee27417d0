//! Turns the rules' events into effects and sounds.

use peercade_rules::atoms::tuning::{FLOOR, LANDING_DAMAGE, NEUTRON_DAMAGE, SHIP_Y};
use peercade_rules::atoms::{Atoms, Event, Id, Mode, Weapon};
use peercade_sim::Seat;
use peercade_ui::{Ui, Vec2, theme, vec2};

use super::effects::Kind;
use super::{AtomsView, look, sounds};
use crate::games::Frame;

impl AtomsView {
    pub(super) fn react(&mut self, ui: &mut Ui, frame: &Frame<Atoms>) {
        // An atom that an event names is often gone from the state, so it is kept for a frame.
        let atoms = |state: &'_ Atoms| {
            let all = state.fields.iter().flat_map(|field| &field.atoms);
            all.map(|atom| (atom.id, *atom)).collect::<Vec<_>>()
        };
        self.last_seen.extend(atoms(frame.state));

        // A fall is shown only once no rollback can undo it.
        let is_fall = |event: &&Event| matches!(event, Event::Fell(_));
        let guessed = frame.events.iter().filter(|event| !is_fall(event));
        for event in guessed.chain(frame.confirmed_events.iter().filter(is_fall)) {
            self.show(ui, frame, event);
            if is_heard(frame, event) {
                let ship = actor(event).and_then(|seat| frame.state.find(seat));
                sounds::play(ui, event, ship.map_or(1, |(_, ship)| ship.multiplier()));
            }
        }
        self.last_seen = atoms(frame.state).into_iter().collect();
    }

    fn show(&mut self, ui: &Ui, frame: &Frame<Atoms>, event: &Event) {
        let Some((field, ship)) = actor(event).and_then(|seat| place_of(frame.state, seat)) else {
            if let Event::Landed(id) = *event {
                self.show_landing(id);
            }
            return;
        };
        let mine = actor(event).is_some_and(|seat| frame.is_local(seat));
        let seen = |id: Id| {
            let atom = self.last_seen.get(&id)?;
            Some((atom, vec2(atom.x.to_num(), atom.y.to_num())))
        };
        let mut add = |at, kind| self.effects.add(field, at, kind);
        let overhead = ship - vec2(0.0, 56.0);
        match *event {
            Event::Empty { .. } if mine => {
                add(overhead, Kind::Words("Empty! Ionise to refill".into(), look::ORANGE));
            }
            Event::Hit { atom, weapon, .. } => {
                add(ship, Kind::Flash(atom));
                if let Some((_, at)) = seen(atom).filter(|_| weapon == Weapon::Ioniser) {
                    add(at, Kind::Collected(ship));
                }
            }
            Event::Deflected { atom, weapon, .. } => {
                if let Some((atom, at)) = seen(atom) {
                    add(at, Kind::Glance(weapon, atom.size.into()));
                    if mine {
                        self.mistaken = Some(atom.id);
                    }
                }
            }
            Event::Neutralised { atom, element, compound, points, .. } => {
                if let Some((_, at)) = seen(atom) {
                    add(at, Kind::Burst(look::style(element.weapon()).color, 80.0));
                    add(at, Kind::Product(element, points));
                    compound.into_iter().for_each(|it| add(at, Kind::Compound(it)));
                }
                if mine || frame.local_seats().is_empty() {
                    self.latest.insert(field, element);
                    self.collected.insert(element);
                }
            }
            Event::Struck { .. } => {
                add(ship, Kind::Burst(theme::BAD, 60.0));
                add(overhead, Kind::Words(format!("−{NEUTRON_DAMAGE}"), theme::BAD));
                if mine {
                    add(ship, Kind::Jolt);
                }
            }
            Event::Caught { healed, .. } => {
                let words = if healed == 0 { "Full health".into() } else { format!("+{healed}") };
                add(ship, Kind::Burst(look::MINT, 80.0));
                add(overhead, Kind::Words(words, theme::GOOD));
            }
            Event::Fell(seat) => add(ship, Kind::Burst(ui.seat_color(seat.index()), 170.0)),
            Event::Revived(seat) => {
                add(ship, Kind::Burst(ui.seat_color(seat.index()), 90.0));
                add(overhead, Kind::Words("Revived!".into(), theme::GOOD));
            }
            Event::Sent { to, atom, .. } if mine => {
                if let Some((_, at)) = seen(atom) {
                    let words = format!("Sent to {}", frame.name(to));
                    add(at + vec2(0.0, 70.0), Kind::Words(words, ui.seat_color(to.index())));
                }
            }
            _ => {}
        }
    }

    fn show_landing(&mut self, id: Id) {
        let field = id.field.into();
        self.effects.add(field, Vec2::ZERO, Kind::Jolt);
        if let Some(atom) = self.last_seen.get(&id) {
            let at = vec2(atom.x.to_num(), FLOOR as f32);
            let words = Kind::Words(format!("−{LANDING_DAMAGE}"), theme::BAD);
            self.effects.add(field, at, Kind::Burst(theme::BAD, 130.0));
            self.effects.add(field, at - vec2(0.0, 50.0), words);
        }
    }
}

/// The index of the field that a seat plays on.
pub fn field_of(state: &Atoms, seat: Seat) -> usize {
    if state.mode == Mode::Coop { 0 } else { seat.index() }
}

fn place_of(state: &Atoms, seat: Seat) -> Option<(usize, Vec2)> {
    let (_, ship) = state.find(seat)?;
    Some((field_of(state, seat), vec2(ship.x.to_num(), SHIP_Y as f32)))
}

/// The seat that did it, or that it happened to.
fn actor(event: &Event) -> Option<Seat> {
    match *event {
        Event::Fired { seat, .. }
        | Event::Empty { seat, .. }
        | Event::Hit { seat, .. }
        | Event::Deflected { seat, .. }
        | Event::Neutralised { seat, .. }
        | Event::Struck { seat, .. }
        | Event::Caught { seat, .. }
        | Event::Fell(seat)
        | Event::Revived(seat)
        | Event::Sent { from: seat, .. } => Some(seat),
        Event::Emitted { .. } | Event::Landed(_) | Event::Level(_) => None,
    }
}

/// Four guns at once are only noise, so players hear their own, and spectators the first seat's.
fn is_heard(frame: &Frame<Atoms>, event: &Event) -> bool {
    let mut listeners = frame.local_seats();
    if listeners.is_empty() {
        listeners.push(Seat(0));
    }
    match *event {
        Event::Fell(_) | Event::Revived(_) | Event::Level(_) => true,
        Event::Sent { to, .. } => listeners.contains(&to),
        Event::Emitted { atom, .. } | Event::Landed(atom) => {
            listeners.iter().any(|&seat| field_of(frame.state, seat) == usize::from(atom.field))
        }
        _ => actor(event).is_some_and(|seat| listeners.contains(&seat)),
    }
}
