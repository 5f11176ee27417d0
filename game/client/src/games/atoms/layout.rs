//! Where the fields and gauges go, in a window of any shape.

use peercade_ui::{Rect, Vec2, vec2};

const GAP: f32 = 8.0;
/// The narrowest column beside a field that is worth having.
const MIN_SIDE: f32 = 104.0;
const MAX_SIDE: f32 = 290.0;
/// The height of the gauges above a field, and above a rival's small one.
const GAUGES: f32 = 58.0;
const SMALL_GAUGES: f32 = 22.0;

/// A field and the gauges of its ships.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub field: Rect,
    pub gauges: Rect,
}

pub struct Layout {
    /// The fields played at this screen.
    pub large: Vec<Slot>,
    /// Their rivals'.
    pub small: Vec<Slot>,
    /// Room for the key to the atoms, if any is left.
    pub spare: Option<Rect>,
}

/// Places `large` and `small` fields, each of `size`, in `area`.
pub fn arrange(area: Rect, size: Vec2, large: usize, small: usize) -> Layout {
    let mut area = area.inset(4.0);
    let field = area.fit(size);
    let side = ((area.w - field.w) / 2.0 - GAP).min(MAX_SIDE);
    if large == 1 && side >= MIN_SIDE {
        let gauges = Rect::new(field.x - GAP - side, field.y, side, field.h);
        let right = Rect { x: field.right() + GAP, ..gauges };
        let spare = (small == 0).then_some(right);
        let small = tile(right, size, small, SMALL_GAUGES);
        return Layout { large: vec![Slot { field, gauges }], small, spare };
    }
    // The rivals go above or beside, whichever leaves the larger field.
    let has_height = (area.h * 0.8 - GAUGES) / size.y > area.w * 0.8 / size.x;
    let strip = match small {
        0 => Rect::default(),
        _ if has_height => area.row(area.h * 0.2),
        _ => area.cut_right(area.w * 0.2),
    };
    let small = tile(strip, size, small, SMALL_GAUGES);
    Layout { large: tile(area, size, large, GAUGES), small, spare: None }
}

/// The grid of `count` fields, each under its gauges, that shows them largest.
fn tile(area: Rect, size: Vec2, count: usize, gauges: f32) -> Vec<Slot> {
    let grid = |columns: usize| vec2(columns as f32, count.div_ceil(columns) as f32);
    let scale = |columns: usize| {
        let cell = (area.size() + GAP) / grid(columns) - GAP;
        ((cell - vec2(0.0, gauges)) / size).min_element().max(0.01)
    };
    let Some(columns) = (1..=count).max_by(|&a, &b| scale(a).total_cmp(&scale(b))) else {
        return Vec::new();
    };
    let whole = (size * scale(columns) + vec2(0.0, gauges) + GAP) * grid(columns) - GAP;
    let cells = Rect::around(area.center(), whole).grid(columns, count.div_ceil(columns), GAP);
    let slot = |mut field: Rect| Slot { gauges: field.cut_top(gauges), field };
    cells.take(count).map(slot).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_and_gauges_stay_in_the_window_and_apart() {
        for (w, h) in [(390.0, 560.0), (560.0, 330.0), (1100.0, 640.0), (700.0, 700.0)] {
            for (large, small) in [(1, 0), (1, 1), (1, 3), (2, 0), (2, 2), (4, 0), (1, 7), (8, 0)] {
                let area = Rect::new(0.0, 40.0, w, h);
                let layout = arrange(area, vec2(480.0, 680.0), large, small);
                assert_eq!((layout.large.len(), layout.small.len()), (large, small));
                let slots = layout.large.iter().chain(&layout.small);
                let rects: Vec<_> = slots.flat_map(|it| [it.field, it.gauges]).collect();
                for (nth, rect) in rects.iter().enumerate() {
                    assert!(area.contains(rect.min()) && area.contains(rect.max()), "{rect:?}");
                    assert!(
                        rects[..nth].iter().all(|it| it.inset(0.1).intersect(*rect).is_empty())
                    );
                }
            }
        }
    }
}
