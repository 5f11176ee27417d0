//! The browser's store: IndexedDB, through `assets/web/store.js`, which has read it all before
//! the game starts.

use std::io;

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen(js_namespace = peercadeStore)]
extern "C" {
    fn slot() -> u8;
    fn get(name: &str) -> Option<Vec<u8>>;
    fn names(folder: &str) -> Vec<String>;
    /// Without `bytes` it removes the file.
    #[wasm_bindgen(catch)]
    fn put(name: &str, bytes: Option<Vec<u8>>) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = takeFailures)]
    fn take_failures() -> String;
}

pub struct Store;

/// Each write is atomic and a tab cannot wait, so there is nothing to hold.
pub struct WriteLock;
/// The page holds its slot for as long as it lives.
pub struct Claim;

impl Store {
    pub fn usual() -> Store {
        Store
    }

    /// Takes a key slot, if it is the one that this tab has agreed on with the others.
    pub fn claim(&self, wanted: u8, _key_file: &str) -> io::Result<Option<Claim>> {
        Ok((wanted == slot()).then_some(Claim))
    }

    pub(super) fn lock_for_writing(&self) -> io::Result<WriteLock> {
        Ok(WriteLock)
    }

    pub(super) fn locate(&self, name: &str) -> String {
        format!("stored {name}")
    }

    pub(super) fn get(&self, name: &str, _max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
        Ok(get(name))
    }

    pub(super) fn names(&self, folder: &str) -> io::Result<Vec<String>> {
        Ok(names(folder))
    }

    pub(super) fn put(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        put(name, Some(bytes.to_vec())).map_err(cause)
    }

    pub(super) fn late_failures(&self) -> Vec<(String, String)> {
        serde_json::from_str(&take_failures()).unwrap_or_default()
    }

    pub(super) fn delete(&self, name: &str) -> io::Result<()> {
        put(name, None).map_err(cause)
    }
}

fn cause(error: JsValue) -> io::Error {
    io::Error::other(error.as_string().unwrap_or_default())
}
