//! In a browser, exports are downloads and the browser's own dialog opens a file.

use peercade_session::text;
use peercade_ui::Ui;
use wasm_bindgen::prelude::wasm_bindgen;

use super::{File, Kind, NAME_CHARS};

/// How often a screen looks for a file that the player has chosen.
const POLL_SECONDS: f32 = 0.5;

// From assets/web/files.js.
#[wasm_bindgen(js_namespace = peercadeFiles)]
extern "C" {
    fn pick();
    fn save(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = chosenName)]
    fn chosen_name() -> Option<String>;
    #[wasm_bindgen(catch)]
    fn take(max_bytes: usize) -> Result<Option<Vec<u8>>, wasm_bindgen::JsValue>;
}

#[derive(Default)]
pub struct Files {}

impl Files {
    /// Asks the player for a file. Phones grey out endings that they do not know, so any will do.
    pub fn pick(&mut self, _kind: Kind) {
        pick();
    }

    /// Does nothing: the page itself holds a file that was dropped on it.
    pub fn choose(&mut self, _path: &std::path::Path) {}

    /// Gives the file once there is one.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Result<File, String>> {
        ui.redraw_in(POLL_SECONDS);
        let name = text::clean(&chosen_name()?, NAME_CHARS);
        match take(Kind::of(&name).read_bytes()) {
            Ok(bytes) => Some(Ok(File { name, bytes: bytes? })),
            Err(cause) => Some(Err(format!("{name}: {}", cause.as_string().unwrap_or_default()))),
        }
    }

    /// Hands it to the browser, and says where it went.
    pub fn save(&self, file: &File) -> Result<String, String> {
        save(&file.name, &file.bytes);
        Ok(format!("{} is in your downloads.", file.name))
    }
}
