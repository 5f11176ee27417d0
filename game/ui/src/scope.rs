//! How what is drawn is placed, clipped and faded.

use glam::{Affine2, Vec2};

use crate::Rect;
use crate::audit::Place;

/// What [`Ui::scope`] restores.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// From the current units to pixels.
    pub transform: Affine2,
    /// In pixels.
    pub clip: Rect,
    pub opacity: f32,
    pub inert: bool,
    pub navigable: bool,
    pub place: Place,
}

impl Scope {
    pub fn whole(pixels: Vec2, unit: f32) -> Scope {
        Scope {
            transform: Affine2::from_scale(Vec2::splat(unit)),
            clip: Rect::between(Vec2::ZERO, pixels),
            opacity: 1.0,
            inert: false,
            navigable: true,
            place: Place::default(),
        }
    }
}
