//! Where a figure is drawn, and how long it takes to move.

use peercade_ui::Vec2;

/// How long a move takes to show.
pub const HOP_SECONDS: f32 = 0.32;

/// Where a figure is drawn.
#[derive(Clone, Copy)]
pub struct Pose {
    pub center: Vec2,
    pub size: f32,
}
