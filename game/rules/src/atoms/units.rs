//! The unit of length, and the buttons.

/// A length or a speed, in field units.
pub type Fx = fixed::types::I16F16;

/// The button that moves a ship left.
pub const LEFT: u8 = 1;
/// The button that moves a ship right.
pub const RIGHT: u8 = 2;
/// The button that fires the ioniser.
pub const IONISER: u8 = 4;
/// The button that fires the electron gun.
pub const ELECTRON_GUN: u8 = 8;
