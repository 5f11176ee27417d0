//! How atoms, weapons and formulas look, on the field and on the pages alike.

use std::f32::consts::{FRAC_PI_2, TAU};

use peercade_rules::atoms::tuning::HEIGHT;
use peercade_rules::atoms::{Atoms, Compound, Element, Weapon};
use peercade_ui::{Color, Sprite, Text, Ui, Vec2, theme, vec2};

use crate::games::Control;

pub const ORANGE: Color = Color::hex(0xffa63d);
pub const BLUE: Color = Color::hex(0x5cc4ff);
pub const MINT: Color = Color::hex(0xa8f5d0);
const ELECTRON: Color = Color::hex(0xf2fbff);

/// All that ties a weapon to its atoms. The shapes differ as well as the colours.
pub struct Style {
    pub name: &'static str,
    pub color: Color,
    pub icon: &'static str,
    pub body: &'static str,
}

/// The style of a weapon and its atoms, or with `None` of the noble gases.
pub const fn style(weapon: Option<Weapon>) -> Style {
    let (name, color, icon, body) = match weapon {
        Some(Weapon::Ioniser) => ("Ioniser", ORANGE, "atoms/ioniser", "atoms/giver"),
        Some(Weapon::ElectronGun) => ("Electron gun", BLUE, "atoms/electron", "atoms/taker"),
        None => ("Catch it", MINT, "ui/heart", "atoms/noble"),
    };
    Style { name, color, icon, body }
}

pub const fn control(weapon: Weapon) -> Control {
    match weapon {
        Weapon::Ioniser => Control::Primary,
        Weapon::ElectronGun => Control::Secondary,
    }
}

/// An atom with its symbol and its valence electrons. The places still to fill are hollow.
pub struct Figure {
    pub element: Element,
    pub hits: u8,
    pub at: Vec2,
    pub radius: f32,
    pub turn: f32,
    pub flash: f32,
}

impl Figure {
    /// An atom that nothing has hit.
    pub fn new(element: Element, at: Vec2, radius: f32) -> Figure {
        Figure { element, hits: 0, at, radius, turn: 0.0, flash: 0.0 }
    }

    pub fn draw(&self, ui: &mut Ui) {
        let Figure { element, hits, at, radius, turn, flash } = *self;
        let Style { color, body, .. } = style(element.weapon());
        let gives = element.oxidation() > 0;
        let spin = Vec2::splat(1.0 + 0.18 * flash);
        let light = if ui.prefs.reduced_flashing { 0.0 } else { flash * 0.5 };
        ui.glow(at, radius * 1.5, color.alpha(0.22));
        let size = radius * if gives { 1.7 } else { 1.55 };
        ui.sprite(Sprite::new(body, at, size).stretch(spin).flash(light));
        let places = if gives { element.valence_after(0) } else { element.facts().full_shell() };
        shell(ui, at, radius, turn, (element.valence_after(hits), places), color, !gives);
        let letters = Text::new((radius * 0.5 + 8.0).round()).bold().color(theme::INK).center();
        ui.text(&element.facts().symbol, at, letters);
    }
}

/// A ring with `filled` of its `places` taken by electrons.
pub fn shell(
    ui: &mut Ui,
    at: Vec2,
    radius: f32,
    turn: f32,
    (filled, places): (u8, u8),
    color: Color,
    shows_gaps: bool,
) {
    let dot = 2.4 + radius * 0.07;
    ui.ring(at, radius, 1.5, color.alpha(0.7));
    for place in 0..places {
        let angle = turn - FRAC_PI_2 + TAU * f32::from(place) / f32::from(places);
        let spot = at + Vec2::from_angle(angle) * radius;
        if place < filled {
            ui.circle(spot, dot + 1.4, theme::INK);
            ui.circle(spot, dot, ELECTRON);
        } else if shows_gaps {
            ui.circle(spot, dot + 1.4, theme::GROUND);
            ui.ring(spot, dot + 0.6, 1.8, color);
        }
    }
}

/// An oxidation state as chemists write it, with a true minus sign.
pub fn signed(state: i8) -> String {
    if state == 0 { "0".into() } else { format!("{state:+}").replace('-', "−") }
}

/// Boron, carbon, silicon and titanium reach their states by sharing electrons, not as free ions.
pub fn forms_ions(element: Element) -> bool {
    element.hits() < 4 && element.facts().symbol != "B"
}

/// What completing an element's shell does to it, in a sentence.
pub fn story(element: Element) -> String {
    let (name, hits) = (&element.facts().name, element.hits());
    let gas = element.ends_like().facts().name.to_lowercase();
    let electrons = if hits == 1 { "electron" } else { "electrons" };
    let verb = if element.oxidation() > 0 { "loses" } else { "gains" };
    if forms_ions(element) {
        format!("{name} {verb} {hits} {electrons}: a full shell, like {gas}")
    } else {
        format!("{name} at {} counts as a full shell, like {gas}", signed(element.oxidation()))
    }
}

/// Text with raised and lowered parts, which the font has no characters for.
pub struct Formula(Vec<(String, f32)>);

impl Formula {
    const LEVEL: f32 = 0.0;
    const RAISED: f32 = -0.3;
    const LOWERED: f32 = 0.3;

    /// What an element becomes: its ion, or its oxidation state where it forms none.
    pub fn product(element: Element) -> Formula {
        let (symbol, state) = (element.facts().symbol.clone(), element.oxidation());
        if !forms_ions(element) {
            return Formula(vec![(format!("{symbol} ({})", signed(state)), Formula::LEVEL)]);
        }
        let charge = count(element.hits()) + if state > 0 { "+" } else { "−" };
        Formula(vec![(symbol, Formula::LEVEL), (charge, Formula::RAISED)])
    }

    pub fn compound(compound: Compound) -> Formula {
        let parts = compound.parts.into_iter().flat_map(|(element, atoms)| {
            [(element.facts().symbol.clone(), Formula::LEVEL), (count(atoms), Formula::LOWERED)]
        });
        Formula(parts.collect())
    }

    /// Draws it centred on `at`.
    pub fn draw(&self, ui: &mut Ui, at: Vec2, size: f32, color: Color) {
        let letters = |shift: f32| {
            let scale = if shift == Formula::LEVEL { 1.0 } else { 0.68 };
            Text::new(size * scale).bold().color(color).outlined()
        };
        let width: f32 = self.0.iter().map(|(text, shift)| ui.measure(text, letters(*shift))).sum();
        let mut pen = at - vec2(width / 2.0, 0.0);
        for (text, shift) in &self.0 {
            ui.text(text, pen + vec2(0.0, shift * size), letters(*shift));
            pen.x += ui.measure(text, letters(*shift));
        }
    }
}

/// Formulas leave a 1 out.
fn count(number: u8) -> String {
    if number == 1 { String::new() } else { number.to_string() }
}

/// The size of each field.
pub fn field_size(state: &Atoms) -> Vec2 {
    vec2(state.width as f32, HEIGHT as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn element(symbol: &str) -> Element {
        Element::with_symbol(symbol).unwrap()
    }

    fn plain(formula: Formula) -> String {
        formula.0.into_iter().map(|(text, _)| text).collect()
    }

    #[test]
    fn ions_and_compounds_are_written_as_in_a_textbook() {
        let products = ["Na", "Al", "O", "C"].map(|it| plain(Formula::product(element(it))));
        assert_eq!(products, ["Na+", "Al3+", "O2−", "C (−4)"]);
        let alumina = Compound::of(element("O"), element("Al")).unwrap();
        assert_eq!(plain(Formula::compound(alumina)), "Al2O3");
        assert_eq!(story(element("Cl")), "Chlorine gains 1 electron: a full shell, like argon");
    }
}
