//! The periodic table, drawn from the data that the rules use.

use std::cell::Cell;
use std::collections::BTreeSet;

use peercade_rules::atoms::{Element, Facts, Weapon};
use peercade_ui::{Button, Device, Key, Rect, Text, Ui, Vec2, theme, vec2};

use super::look::{self, Figure};

/// In cells: 18 groups, and 7 periods above the two rows that are set apart.
const TABLE: Vec2 = vec2(18.0, 9.4);
const FIRST_INNER_ROW: f32 = 7.4;
const KEY_HEIGHT: f32 = 24.0;

thread_local! {
    /// The element that the page describes. A page is a plain function, with no state of its own.
    static CHOSEN: Cell<Option<Element>> = const { Cell::new(None) };
}

/// An element's column and row, counted from 0.
fn place(facts: &Facts) -> Vec2 {
    match (facts.group, facts.period) {
        (Some(group), period) => vec2((group - 1).into(), (period - 1).into()),
        (None, 6) => vec2(f32::from(facts.number - 57) + 2.0, FIRST_INNER_ROW),
        (None, _) => vec2(f32::from(facts.number - 89) + 2.0, FIRST_INNER_ROW + 1.0),
    }
}

fn cells(table: Rect, place: Vec2, span: Vec2) -> Rect {
    let cell = table.size() / TABLE;
    Rect::between(table.min() + place * cell, table.min() + (place + span) * cell)
        .inset(cell.x * 0.04)
}

/// A table without letters, in which the `lit` elements shine.
pub fn miniature(ui: &mut Ui, area: Rect, lit: &BTreeSet<Element>) {
    for element in Element::all() {
        let color = look::style(element.weapon()).color;
        let color = match element.weapon() {
            Some(_) if lit.contains(&element) => color,
            Some(_) => theme::RAISED.mix(color, 0.15),
            None => theme::PANEL,
        };
        ui.rect(cells(area.fit(TABLE), place(element.facts()), Vec2::ONE).inset(0.4), color);
    }
}

/// The page.
pub fn page(ui: &mut Ui, mut area: Rect) {
    let (table, details, steps) = if area.is_upright() {
        let below = 2.0 * KEY_HEIGHT + 140.0 + theme::ROW + 3.0 * theme::GAP;
        let table = area.row((area.w / TABLE.x * TABLE.y * 1.45).min(area.h - below));
        key(ui, area.row(KEY_HEIGHT * 2.0), 2);
        (table, area.row(140.0), area.cut_top(theme::ROW))
    } else if area.h < 440.0 {
        key(ui, area.cut_bottom(KEY_HEIGHT), 4);
        let mut side = area.cut_right((area.w * 0.33).max(200.0));
        let steps = side.cut_bottom(theme::ROW + 6.0).cut_bottom(theme::ROW);
        (area.pad(4.0, 0.0).at_most(area.w, area.w * 0.7), side, steps)
    } else {
        let mut foot = area.cut_bottom(theme::ROW);
        let steps = foot.cut_right(2.0 * theme::ROW + 6.0);
        key(ui, foot, 4);
        let table = area.at_most(area.h * 2.4, area.w * 0.6);
        (table, cells(table, vec2(2.2, 0.0), vec2(9.6, 2.85)), steps)
    };
    let element = choose(ui, table, steps);
    Element::all().for_each(|it| tile(ui, it, cells(table, place(it.facts()), Vec2::ONE)));
    for (row, numbers) in [(5.0, "57–71"), (6.0, "89–103")] {
        let cell = cells(table, vec2(2.0, row), Vec2::ONE);
        ui.border(cell, 3.0, 1.0, theme::RAISED);
        if cell.w > 34.0 {
            ui.label(numbers, cell, Text::new(cell.w * 0.25).color(theme::MUTED).center());
        }
    }
    if let Some(element) = element {
        let cell = cells(table, place(element.facts()), Vec2::ONE);
        ui.border(cell.inset(-2.5), 5.0, 2.5, theme::TEXT);
        describe(ui, element, details);
    }
}

/// The element to describe. The cells are too small to tap, so the choice follows a finger that
/// slides over them, and the arrow keys and two buttons in `steps` move it.
fn choose(ui: &mut Ui, table: Rect, steps: Rect) -> Option<Element> {
    let current = CHOSEN.get().or(Element::with_symbol("Na"))?;
    let (here, number) = (place(current.facts()), i32::from(current.facts().number));
    ui.set_navigable(false);
    let [previous, next] = steps.columns(6.0);
    let previous = ui
        .button(previous, Button::symbol("previous", "ui/left", "Previous element").key(Key::Left));
    let next = ui.button(next, Button::symbol("next", "ui/right", "Next element").key(Key::Right));
    let wanted = number + i32::from(next) - i32::from(previous);
    let down = f32::from(ui.key(Key::Down)) - f32::from(ui.key(Key::Up));
    let pointer =
        ui.pointer().position.filter(|_| matches!(ui.device(), Device::Mouse | Device::Touch));
    let is_under = |it: &Element| {
        pointer
            .is_some_and(|at| cells(table, place(it.facts()), Vec2::ONE).inset(-1.0).contains(at))
    };
    let way = |it: &Element| place(it.facts()) - here;
    let in_column = Element::all().filter(|it| way(it).x == 0.0 && way(it).y * down > 0.0);
    let chosen = Element::all()
        .find(is_under)
        .or(in_column.min_by_key(|it| (i32::from(it.facts().number) - number).abs()))
        .or_else(|| Element::all().find(|it| i32::from(it.facts().number) == wanted));
    CHOSEN.set(chosen.or(Some(current)));
    CHOSEN.get()
}

/// A cell's ground. Its corners, too, tell the kinds apart.
fn swatch(ui: &mut Ui, cell: Rect, falls: bool, weapon: Option<Weapon>) {
    let color = look::style(weapon).color;
    match weapon {
        _ if !falls => ui.round_rect(cell, 3.0, theme::RAISED),
        Some(Weapon::Ioniser) => ui.rect(cell, color),
        Some(Weapon::ElectronGun) => ui.round_rect(cell, cell.w * 0.34, color),
        None => ui.border(cell, 3.0, 2.0, color),
    }
}

fn tile(ui: &mut Ui, element: Element, cell: Rect) {
    swatch(ui, cell, element.falls(), element.weapon());
    let color = match element.weapon() {
        Some(_) => theme::INK,
        None if element.falls() => look::MINT,
        None => theme::MUTED,
    };
    let letters = |size: f32| Text::new(size.round()).color(color).center();
    let facts = element.facts();
    if cell.h < 40.0 {
        let size = cell.w.min(cell.h) * 0.56;
        return ui.text(&facts.symbol, cell.center(), letters(size).bold());
    }
    ui.text(&facts.number.to_string(), cell.at(0.5, 0.17), letters(cell.h * 0.2));
    ui.text(&facts.symbol, cell.center(), letters(cell.w.min(cell.h) * 0.38).bold());
    if element.weapon().is_some() {
        let state = look::signed(element.oxidation());
        ui.text(&state, cell.at(0.5, 0.83), letters(cell.h * 0.22).bold());
    }
}

fn key(ui: &mut Ui, area: Rect, columns: usize) {
    let kinds = [
        (true, Some(Weapon::Ioniser), "Ioniser"),
        (true, Some(Weapon::ElectronGun), "Electron gun"),
        (true, None, "Noble gas: catch it"),
        (false, None, "Does not fall"),
    ];
    let cells = area.at_most(680.0, area.h).grid(columns, kinds.len() / columns, 0.0);
    for ((falls, weapon, name), mut cell) in kinds.into_iter().zip(cells) {
        swatch(ui, cell.cut_left(26.0).centered(16.0, 16.0), falls, weapon);
        ui.label(name, cell, Text::new(14.0));
    }
}

fn describe(ui: &mut Ui, element: Element, area: Rect) {
    ui.round_rect(area, 10.0, theme::PANEL);
    let mut body = area.inset(area.h * 0.06);
    let (facts, picture) = (element.facts(), body.cut_left(body.h.min(body.w * 0.24)));
    if element.falls() {
        Figure::new(element, picture.center(), picture.w * 0.37).draw(ui);
    } else {
        let letters = Text::new(picture.w * 0.45).bold().color(theme::MUTED).center();
        ui.text(&facts.symbol, picture.center(), letters);
    }
    body.cut_left(8.0);
    let size = (body.h / 7.0).clamp(11.0, 15.0).round();
    let title = format!("{}  {}", facts.number, facts.name);
    ui.label(&title, body.cut_top(size * 1.9), Text::new(size * 1.35).title());
    let style = Text::new(size);
    let height = ui.paragraph_height(&summary(element), body.w, style);
    ui.paragraph(
        &summary(element),
        body,
        if height > body.h { Text::new(size - 2.0) } else { style },
    );
}

fn summary(element: Element) -> String {
    let facts = element.facts();
    let (whole, thousandths) = (facts.mass_milli_u / 1000, facts.mass_milli_u % 1000);
    let mut text = if facts.has_standard_weight() {
        format!("Mass {} u", format!("{whole}.{thousandths:03}").trim_end_matches('0'))
    } else {
        format!("Mass number [{whole}]")
    };
    text.extend(facts.radius_pm.map(|radius| format!(" · covalent radius {radius} pm")));
    let Some(shell) = facts.shell else { return text + "\nIt does not fall in this game." };
    let (valence, state) = (shell.valence, look::signed(shell.oxidation));
    let advice = match (element.weapon(), element.hits()) {
        (None, _) => "Its shell is already full. Catch it".into(),
        (weapon, 1) => format!("{}: 1 hit", look::style(weapon).name),
        (weapon, hits) => format!("{}: {hits} hits", look::style(weapon).name),
    };
    let level = element.first_level();
    format!(
        "{text}\nValence electrons {valence} · oxidation state {state}\n{advice}, from level {level}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_118_elements_have_a_cell_of_their_own() {
        let places = Element::all().map(|element| place(element.facts()));
        let inside = places.filter(|place| (*place + 0.99).cmplt(TABLE).all());
        let distinct: BTreeSet<_> = inside.map(|at| (at.x as u8, at.y as u8)).collect();
        assert_eq!(distinct.len(), 118);
    }

    #[test]
    fn an_element_without_a_standard_weight_shows_a_mass_number() {
        let summary = |symbol| summary(Element::with_symbol(symbol).unwrap());
        assert!(summary("Cl").starts_with("Mass 35.45 u"));
        assert!(summary("Tc").starts_with("Mass number [98]"));
    }
}
