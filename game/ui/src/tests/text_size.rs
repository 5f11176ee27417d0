//! The player's text size.

use glam::{Vec2, vec2};

use super::blank;
use crate::{Rect, Text, Viewport};

/// The heights in pixels of a label with room, a label without, and a paragraph in a column.
fn heights(pixels: Vec2, text_percent: u16) -> Vec<f32> {
    let mut ui = blank();
    ui.prefs.text_percent = text_percent;
    ui.frame(Viewport { pixels, density: 1.0 }, 0.0, |ui| {
        ui.label("Ready", Rect::new(0.0, 0.0, 200.0, 44.0), Text::BODY);
        ui.label("Ready", Rect::new(0.0, 50.0, ui.measure("Ready", Text::BODY), 44.0), Text::BODY);
        let area = Rect::new(0.0, 100.0, 200.0, 100.0);
        ui.scroll("rules", area, |ui, column| ui.prose(column, "Ready", Text::BODY));
    });
    ui.nodes().iter().map(|node| node.rect.h).collect()
}

#[test]
fn at_200_percent_text_is_twice_as_high_wherever_there_is_room() {
    for (window, wanted) in [
        (vec2(1920.0, 1080.0), [2.0, 2.0, 2.0]),
        (vec2(1100.0, 680.0), [2.0, 1.94, 2.0]),
        (vec2(390.0, 750.0), [2.0, 1.22, 2.0]),
        (vec2(320.0, 568.0), [2.0, 1.0, 2.0]),
    ] {
        let factors =
            heights(window, 200).into_iter().zip(heights(window, 100)).map(|(a, b)| a / b);
        let factors = Vec::from_iter(factors.map(|it| (it * 100.0).round() / 100.0));
        assert_eq!(factors, wanted, "{window}");
    }
}
