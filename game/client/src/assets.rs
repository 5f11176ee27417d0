//! The art and the controller page, built into the program.

use include_dir::{Dir, include_dir};
use peercade_ui::Host;

use crate::platform;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");

/// What the toolkit draws with.
pub const HOST: Host =
    Host { svg, text_engine: platform::text_engine, edits_text: platform::IS_WEB };

/// The file `assets/<name>.svg`.
pub fn svg(name: &str) -> Option<&'static [u8]> {
    ASSETS.get_file(format!("{name}.svg")).map(|file| file.contents())
}

/// The text of the file `assets/<name>`, which is empty if there is none.
pub fn text(name: &str) -> &'static str {
    ASSETS.get_file(name).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use peercade_ui::{Color, Ui, Vec2, Viewport};

    #[test]
    fn eight_seats_differ_in_shape_and_so_without_colour() {
        let viewport = Viewport { pixels: Vec2::splat(600.0), density: 1.0 };
        let shapes = (0..8).map(|seat| {
            let mut ui = Ui::new(super::HOST);
            let draw = |ui: &mut Ui| ui.emblem(seat, Vec2::splat(50.0), 14.0, Color::WHITE);
            let pixels = ui.frame(viewport, 0.0, draw).patches.pop().unwrap().bitmap.rgba;
            pixels.chunks(4).map(|pixel| pixel[3] > 127).collect::<Vec<_>>()
        });
        assert_eq!(shapes.collect::<BTreeSet<_>>().len(), 8);
    }
}
