//! The elements, and the chemistry that the game takes from them.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::facts::{Facts, Shell};
use super::table;

pub(super) const TABLE_TEXT: &str = include_str!("../../../../assets/atoms/elements.csv");

static TABLE: LazyLock<Vec<Facts>> = LazyLock::new(|| {
    table::parse(TABLE_TEXT).unwrap_or_else(|error| panic!("assets/atoms/elements.csv, {error}"))
});

/// What a ship fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weapon {
    /// Takes one electron.
    Ioniser,
    /// Adds one electron, and uses a round.
    ElectronGun,
}

/// One of the 118 elements. It is stored as its atomic number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Element(u8);

impl TryFrom<u8> for Element {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Element, &'static str> {
        let known = (1..=TABLE.len()).contains(&usize::from(number));
        known.then_some(Element(number)).ok_or("no element has this atomic number")
    }
}

impl Element {
    pub(super) const HYDROGEN: Element = Element(1);
    pub(super) const LITHIUM: Element = Element(3);
    pub(super) const BERYLLIUM: Element = Element(4);
    pub(super) const OXYGEN: Element = Element(8);
    pub(super) const FLUORINE: Element = Element(9);

    /// Every element, in order.
    pub fn all() -> impl Iterator<Item = Element> + Clone {
        TABLE.iter().map(|facts| Element(facts.number))
    }

    /// The element with this symbol.
    pub fn with_symbol(symbol: &str) -> Option<Element> {
        Element::all().find(|element| element.facts().symbol == symbol)
    }

    /// Its row of the table.
    pub fn facts(self) -> &'static Facts {
        &TABLE[usize::from(self.0) - 1]
    }

    /// Whether it ever falls.
    pub fn falls(self) -> bool {
        self.facts().shell.is_some()
    }

    /// Whether it is one of the noble gases that fall.
    pub fn is_noble(self) -> bool {
        self.facts().shell.is_some_and(|shell| shell.oxidation == 0)
    }

    /// The oxidation state that the game uses; 0 if no weapon affects it.
    pub fn oxidation(self) -> i8 {
        self.facts().shell.unwrap_or_default().oxidation
    }

    /// The weapon that affects it, if any does.
    pub fn weapon(self) -> Option<Weapon> {
        match self.oxidation() {
            0 => None,
            1.. => Some(Weapon::Ioniser),
            _ => Some(Weapon::ElectronGun),
        }
    }

    /// How many valid hits complete its outer shell.
    pub fn hits(self) -> u8 {
        self.oxidation().unsigned_abs()
    }

    /// Its valence electrons after so many valid hits.
    pub fn valence_after(self, hits: u8) -> u8 {
        let Shell { oxidation, valence } = self.facts().shell.unwrap_or_default();
        let hits = hits.min(self.hits());
        if oxidation > 0 { valence - hits } else { valence + hits }
    }

    /// The noble gas whose electrons it has once its shell is complete.
    pub fn ends_like(self) -> Element {
        Element(self.0.saturating_add_signed(-self.oxidation()))
    }
}

/// A compound of two elements, in the ratio that balances their oxidation states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Compound {
    /// Each element with its count, in the order of the formula.
    pub parts: [(Element, u8); 2],
}

impl Compound {
    /// What the two form. Only halides, oxides, sulfides and selenides count: every such pair is a
    /// real substance, which does not hold for hydrogen, carbon, nitrogen and phosphorus.
    pub fn of(a: Element, b: Element) -> Option<Compound> {
        let (giver, taker) = if a.oxidation() > 0 { (a, b) } else { (b, a) };
        let pairs = giver.oxidation() > 0
            && taker.oxidation() < 0
            && matches!(taker.facts().group, Some(16 | 17));
        let shared = if giver.hits().is_multiple_of(taker.hits()) { taker.hits() } else { 1 };
        pairs.then(|| Compound {
            parts: [(giver, taker.hits() / shared), (taker, giver.hits() / shared)],
        })
    }
}
