//! The rules in words: the rules page, the About page and the opening page.

use peercade_rules::atoms::Element;
use peercade_rules::atoms::tuning::*;
use peercade_ui::{Rect, Text, Ui, theme, vec2};

use super::gauges;
use super::look::{self, Figure, Formula};
use crate::games::Section;

pub const RULES: &[Section] = &[
    Section {
        title: "Orange and spiky: ioniser",
        text: "These atoms have a few outer electrons to lose. Each ioniser hit knocks one off and \
               loads it into your electron gun. The ioniser never runs out.",
        art: Some("atoms/rule-giver"),
    },
    Section {
        title: "Blue and round: electron gun",
        text: "These atoms have gaps in their outer shell. Each electron fills one and uses a \
               round. The wrong weapon only bounces off.",
        art: Some("atoms/rule-taker"),
    },
    Section {
        title: "Green: catch it",
        text: "A noble gas has a full shell already. It never attacks, and catching it restores \
               health.",
        art: Some("atoms/rule-noble"),
    },
    Section {
        title: "Stay whole",
        text: "Dodge the neutrons, and complete each atom's shell before it lands. Both cost \
               health, and at 0 the game is over.",
        art: Some("atoms/neutron"),
    },
    Section {
        title: "Together",
        text: "Co-op: share one field, and stay beside a fallen friend to revive them.\nVersus: \
               every second atom that you finish falls on a rival. The last one standing wins.",
        art: Some("atoms/flask"),
    },
];

const CHEMISTRY: [(&str, &str); 4] = [
    (
        "What is real",
        "The dots are an atom's valence electrons. It takes as many hits as the size of its \
         oxidation state, which leaves it the electrons of a noble gas: an outer shell of eight, \
         or of two like helium. That makes it harmless here, but not electrically neutral: it is \
         now an ion. Masses and covalent radii are published values.",
    ),
    (
        "Where there is a choice",
        "Hydrogen is usually +1, which would leave it no shell at all, so the game uses −1, as in \
         sodium hydride. Carbon is −4, as in methane, and silicon +4, as in quartz. Nitrogen and \
         phosphorus are −3, and sulfur and selenium −2, as in their compounds with metals.",
    ),
    (
        "What is simplified",
        "Boron, carbon, silicon and titanium reach these states mostly by sharing electrons, so \
         they are not written as ions. Scandium, titanium, yttrium and lanthanum have d electrons \
         among their valence electrons. Krypton and xenon do form a few compounds. Elements such \
         as iron and lead never fall, because their common ions have no noble-gas shell.",
    ),
    (
        "What is made up",
        "Real atoms of these elements do not fire neutrons, and large ones do not fall faster. \
         Here heavier atoms fire more often. Hydrogen never does: its usual isotope has no neutron.",
    ),
];

/// The About page.
pub fn page(ui: &mut Ui, area: Rect) {
    let body = Text::new(15.0);
    ui.scroll("atoms-about", area.at_most(720.0, area.h), |ui, column| {
        examples(ui, column.row(128.0));
        for section in RULES {
            let height = ui.paragraph_height(section.text, column.w - 68.0, body) + 28.0;
            let mut row = column.row(height.max(60.0));
            let art = row.cut_left(68.0).cut_top(60.0).inset(4.0);
            section.art.into_iter().for_each(|name| ui.art(name, art));
            ui.label(section.title, row.cut_top(28.0), Text::HEADING);
            ui.paragraph(section.text, row, body);
        }
        for (title, text) in
            [("Points and health", numbers().as_str())].into_iter().chain(CHEMISTRY)
        {
            ui.label(title, column.cut_top(32.0), Text::HEADING);
            ui.prose(column, text, body);
        }
    });
}

fn numbers() -> String {
    let seconds = COMPOUND_TICKS / SECOND;
    format!(
        "An atom scores {POINTS_PER_HIT} for each hit that it needs. Finish an orange atom and \
         one of O, S, Se, F, Cl, Br or I within {seconds} seconds of each other, and their \
         compound scores {COMPOUND_POINTS} more. Every {STREAK_STEP} atoms without harm raise your \
         multiplier, up to ×{MAX_MULTIPLIER}.\nYou start with {MAX_HEALTH} health and {MAX_AMMO} \
         rounds. A neutron costs {NEUTRON_DAMAGE} health and a landed atom {LANDING_DAMAGE}; a \
         noble gas restores {NOBLE_HEALING}."
    )
}

/// Atoms that need one, two and three hits of each weapon, and what they become.
fn examples(ui: &mut Ui, area: Rect) {
    ui.round_rect(area, theme::RADIUS, theme::PANEL);
    let elements = ["Na", "Mg", "Al", "N", "O", "Cl"].into_iter().filter_map(Element::with_symbol);
    for (element, cell) in elements.zip(area.inset(6.0).columns::<6>(0.0)) {
        let color = look::style(element.weapon()).color;
        Figure::new(element, cell.at(0.5, 0.3), (cell.w * 0.38).min(29.0)).draw(ui);
        let hits =
            if element.hits() == 1 { "1 hit".into() } else { format!("{} hits", element.hits()) };
        ui.text(&hits, cell.at(0.5, 0.69), Text::SMALL.center());
        Formula::product(element).draw(ui, cell.at(0.5, 0.88), 18.0, color);
    }
}

/// The opening page: all that a newcomer needs before Start.
pub fn opening(ui: &mut Ui, area: Rect) {
    let mut column = area.at_most(400.0, 400.0);
    if column.h >= 330.0 {
        let mut head = column.row(84.0);
        ui.art("atoms/flask", head.cut_left(84.0).inset(4.0));
        let words =
            "Complete each atom's outer shell before it lands. Its colour and shape say how.";
        ui.label(words, head.shift(vec2(4.0, 0.0)).pad(4.0, 0.0), Text::BODY);
    }
    gauges::key(ui, column);
}
