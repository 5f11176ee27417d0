//! The one set of widgets.

mod button;
mod choice;
mod decor;
mod field;
mod page;
mod scroll;

use std::collections::HashMap;

pub use button::Button;
pub use field::{Field, FieldOutput, FieldResponse};

/// What widgets remember from frame to frame.
#[derive(Default)]
pub(crate) struct Memory {
    scrolls: HashMap<String, scroll::Scroll>,
    editor: field::Editor,
}

/// A label as an id: `End turn` gives `end-turn`.
fn slug(label: &str) -> String {
    let words = label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}
