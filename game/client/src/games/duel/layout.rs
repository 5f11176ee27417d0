//! Where the island and the panels go.

use peercade_rules::duel::Tile;
use peercade_ui::theme::GAP;
use peercade_ui::{Rect, Vec2, vec2};

/// The parts of the screen.
pub struct Layout {
    pub field: Rect,
    /// By seat.
    pub cards: [Rect; 2],
    pub prompt: Rect,
}

impl Layout {
    pub fn of(area: Rect) -> Layout {
        let room = area.inset(6.0);
        if room.w < room.h * 1.2 { Layout::stacked(room) } else { Layout::side_by_side(room) }
    }

    /// The buttons are at the bottom, under the thumbs.
    fn stacked(room: Rect) -> Layout {
        let (cards_h, prompt_h) = (88.0, (room.h * 0.22).clamp(124.0, 156.0));
        let mut room = room.at_most(720.0, cards_h + room.w * 1.2 + prompt_h);
        let cards = room.cut_top(cards_h).columns(6.0);
        let prompt = room.cut_bottom(prompt_h);
        Layout { field: room, cards, prompt }
    }

    fn side_by_side(room: Rect) -> Layout {
        let side_w = (room.w * 0.36).clamp(230.0, 340.0);
        let mut room = room.at_most(room.h + 2.0 * GAP + side_w, room.h);
        let mut side = room.cut_right(side_w).at_most(side_w, 500.0);
        room.cut_right(GAP);
        let prompt = side.cut_bottom((side.h * 0.38).max(124.0));
        let gap = if side.h < 160.0 { 4.0 } else { GAP };
        side.cut_bottom(gap);
        Layout { field: room, cards: side.rows(gap), prompt }
    }
}

/// Where the tiles are.
#[derive(Clone, Copy)]
pub struct Grid {
    origin: Vec2,
    /// The side of one.
    pub tile: f32,
}

impl Grid {
    /// Leaves room for hats above the island and for its cliffs below.
    pub fn fit(field: Rect, size: u8) -> Grid {
        let tiles = Vec2::splat(size.into()) + vec2(0.2, 0.95);
        let frame = field.fit(tiles);
        let tile = frame.w / tiles.x;
        Grid { origin: frame.min() + vec2(0.1, 0.35) * tile, tile }
    }

    /// The point for a place, which may lie between the middles of tiles.
    pub fn point(self, place: Vec2) -> Vec2 {
        self.origin + (place + 0.5) * self.tile
    }

    pub fn cell(self, tile: Tile) -> Rect {
        Rect::around(self.point(place(tile)), Vec2::splat(self.tile))
    }
}

/// A tile's column and row.
pub fn place(tile: Tile) -> Vec2 {
    vec2(tile.x.into(), tile.y.into())
}
