//! Drawing, widgets and sound for every screen and game, with no engine in it.
//!
//! A screen is a function that is handed a [`Ui`] once a frame, draws all that it shows, and asks
//! its widgets what the player did. Later drawing covers earlier. The frame comes out as one list
//! of triangles over one texture, which the client hands to the GPU.
//!
//! Positions are in *units*, from the top left, with y downwards. A small phone is 320 by 568 and
//! a desktop about 1100 by 680; large windows scale up. Angles are radians, clockwise from east.

mod accessibility;
mod audit;
mod camera;
mod color;
mod events;
mod focus;
mod input;
mod interact;
mod paint;
mod pointer;
mod rect;
mod scope;
pub mod sound;
#[cfg(test)]
mod tests;
pub mod theme;
mod ui;
mod widgets;

pub use accessibility::{Node, Request, Role};
pub use camera::Camera;
pub use color::Color;
pub use events::{Contact, Device, Edit, InputEvent, Key, Phase, Pointer};
pub use glam::{Vec2, vec2};
pub use interact::Response;
#[cfg(not(target_arch = "wasm32"))]
pub use paint::SystemText;
pub use paint::{ATLAS_SIZE, Align, Bitmap, Mesh, Patch, Sprite, Text};
pub use paint::{Cluster, FONT_FILES, Line, Pen, TextEngine, isolate};
pub use rect::Rect;
pub use sound::{Note, Sound, Wave};
pub use ui::{FieldOutput, Host, Output, Prefs, Target, Ui, Viewport};
pub use widgets::{Button, Field, FieldResponse};

/// The value a fraction `t` of the way from `from` to `to`.
pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// From 0 to 1 as `t` goes from 0 to 1: quickly at first, then gently.
pub fn ease_out(t: f32) -> f32 {
    1.0 - (1.0 - t.clamp(0.0, 1.0)).powi(3)
}

/// From 0 to 1 as `t` goes from 0 to 1, overshooting a little on the way.
pub fn ease_back(t: f32) -> f32 {
    let left = t.clamp(0.0, 1.0) - 1.0;
    1.0 + left * left * (2.7 * left + 1.7)
}

/// A number from 0 to 1 that looks random and is always the same for one `seed`.
pub fn noise(seed: u32) -> f32 {
    let mixed = [0x9e37_79b9_u32, 0x85eb_ca6b, 0xc2b2_ae35]
        .iter()
        .fold(seed.wrapping_add(1), |bits, factor| (bits ^ (bits >> 15)).wrapping_mul(*factor));
    (mixed >> 8) as f32 / (1 << 24) as f32
}
