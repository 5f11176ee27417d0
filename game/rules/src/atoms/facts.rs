//! What the table says of one element.

/// One row of the element table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facts {
    /// Its atomic number.
    pub number: u8,
    /// Such as `Na`.
    pub symbol: String,
    /// Such as `Sodium`.
    pub name: String,
    /// Its row in the periodic table.
    pub period: u8,
    /// Its column. The lanthanoids and actinoids have none.
    pub group: Option<u8>,
    /// Its atomic weight, in thousandths of u.
    pub mass_milli_u: u32,
    /// Its covalent radius, where one is known.
    pub radius_pm: Option<u16>,
    /// Given for the elements that can fall.
    pub shell: Option<Shell>,
}

/// The outer electrons of an element that can fall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shell {
    /// The oxidation state that leaves it a full outer shell; 0 for a noble gas.
    pub oxidation: i8,
    /// The valence electrons of the free atom.
    pub valence: u8,
}

impl Facts {
    /// The valence electrons of the noble gas that ends its period.
    pub fn full_shell(&self) -> u8 {
        if self.period == 1 { 2 } else { 8 }
    }

    /// Whether its mass is a standard atomic weight, and not one isotope's mass number.
    pub fn has_standard_weight(&self) -> bool {
        !matches!(self.number, 43 | 61 | 84..=89 | 93..)
    }
}
