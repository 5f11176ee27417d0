//! The art, built into the program.

use include_dir::{Dir, include_dir};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");

/// The file `assets/<name>.svg`.
pub fn svg(name: &str) -> Option<&'static [u8]> {
    ASSETS.get_file(format!("{name}.svg")).map(|file| file.contents())
}
