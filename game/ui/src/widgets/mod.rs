//! The one set of widgets.

mod button;
mod choice;
mod decor;
mod editor;
mod field;
mod memory;
mod pad_keyboard;
mod page;
mod scroll;

pub use button::Button;
pub use field::{Field, FieldResponse};
pub(crate) use memory::Memory;
