//! Each rule of Atoms, played out on a field where nothing falls unless a test drops it.

mod chemistry;
mod hazards;
mod properties;
mod spawning;
mod table;
mod together;
mod weapons;

use super::tuning::*;
use super::*;

const WEAPONS: [Weapon; 2] = [Weapon::Ioniser, Weapon::ElectronGun];

fn element(symbol: &str) -> Element {
    Element::with_symbol(symbol).unwrap()
}

fn targets() -> impl Iterator<Item = Element> + Clone {
    Element::all().filter(|element| element.weapon().is_some())
}

fn setup(mode: Mode, seats: u8, level: u8, seed: u64) -> Setup {
    let mut settings = Settings::default();
    settings.set(&MODE, i32::from(mode == Mode::Versus)).unwrap();
    settings.set(&FIRST_LEVEL, level.into()).unwrap();
    Setup { seed, seats, settings }
}

struct Lab {
    state: Atoms,
    events: Vec<Event>,
}

impl Lab {
    fn new(mode: Mode, seats: u8) -> Lab {
        let mut state = Atoms::new(&setup(mode, seats, 1, 0));
        for field in &mut state.fields {
            (field.spawner.atom_in, field.spawner.noble_in) = (u16::MAX, u16::MAX);
        }
        Lab { state, events: Vec::new() }
    }

    fn solo() -> Lab {
        Lab::new(Mode::Coop, 1)
    }

    fn field(&mut self) -> &mut Field {
        &mut self.state.fields[0]
    }

    fn ship(&mut self, seat: usize) -> &mut Ship {
        self.state.fields.iter_mut().flat_map(|field| &mut field.ships).nth(seat).unwrap()
    }

    /// Puts an atom that holds its fire above the first ship.
    fn drop(&mut self, element: Element, y: i32) -> &mut Atom {
        let atom = Atom::new(Id { field: 0, serial: 0 }, element, self.ship(0).x, 1);
        self.field().atoms.push(Atom { y: Fx::from_num(y), fuse: None, ..atom });
        self.field().atoms.last_mut().unwrap()
    }

    /// The first seat holds `buttons` for so many ticks.
    fn hold(&mut self, buttons: u8, ticks: impl Into<u32>) {
        let inputs = [Input::held(buttons), Input::NONE, Input::NONE, Input::NONE];
        for _ in 0..ticks.into() {
            self.state.step(&inputs, &mut self.events);
        }
    }

    fn wait(&mut self, ticks: impl Into<u32>) {
        self.hold(0, ticks);
    }

    /// Fires once, and waits until the shot is gone.
    fn shoot(&mut self, weapon: Weapon) {
        self.hold(weapon.button(), 1u8);
        self.wait(32u8);
    }

    fn neutralise(&mut self, symbol: &str) {
        let element = element(symbol);
        self.drop(element, 100);
        (0..element.hits()).for_each(|_| self.shoot(element.weapon().unwrap()));
    }

    fn count(&self, kind: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| kind(event)).count()
    }
}
