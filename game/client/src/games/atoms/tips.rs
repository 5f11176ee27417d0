//! What a newcomer is told, and when. The tags under the first atoms name the keys.

use peercade_rules::atoms::tuning::{LOW_AMMO, SECOND, SHIP_Y};
use peercade_rules::atoms::{Atom, Fx, Weapon};
use peercade_ui::{Ui, vec2};

use super::field::Scene;

/// Things above this line are not yet worth a tip.
const IN_VIEW_Y: i32 = 60;

/// Call it in the field's units.
pub fn offer(ui: &Ui, Scene { frame, field, .. }: &Scene) {
    let Some(ship) = field.ships.iter().find(|it| frame.is_local(it.seat) && it.stands()) else {
        return;
    };
    let tip = |x: Fx, y: Fx, text| frame.tip(ui, vec2(x.to_num(), y.to_num()), text);
    let at_ship = |x, text| tip(x, Fx::from_num(SHIP_Y), text);
    let at_atom = |is_it: &dyn Fn(&Atom) -> bool, text| {
        let atom = field.atoms.iter().find(|atom| atom.y > IN_VIEW_Y && is_it(atom));
        atom.into_iter().for_each(|atom| tip(atom.x, atom.y, text));
    };
    if field.ships.len() > 1 && frame.state.clock < u32::from(SECOND) {
        at_ship(ship.x, "This flask is you.");
    }
    if let Some(fallen) = field.ships.iter().find(|it| !it.stands() && !it.surrendered) {
        at_ship(fallen.x, "Stay beside a fallen friend to revive them.");
    }
    if ship.ammo < LOW_AMMO {
        at_ship(ship.x, "Out of electrons? Ionise orange atoms to get more.");
    }
    at_atom(
        &|it| it.element.weapon() == Some(Weapon::Ioniser),
        "Get under orange atoms, and fire the ioniser.",
    );
    at_atom(
        &|it| it.element.weapon() == Some(Weapon::ElectronGun),
        "Blue atoms need the other weapon, the electron gun.",
    );
    if let Some(neutron) = field.neutrons.first() {
        tip(neutron.x, neutron.y, "Dodge the neutrons.");
    }
    at_atom(&|it| it.element.is_noble(), "Catch a noble gas for health.");
    at_atom(
        &|it| it.sender.is_some(),
        "A rival sent this. Every second atom that you finish goes to one of them.",
    );
}
