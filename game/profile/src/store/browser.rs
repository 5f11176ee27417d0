//! The browser's store: `localStorage`, which a plain-HTTP page has too.
//!
//! Such a page has no Web Locks, so a tab holds its key by a lease that it keeps renewing.

use std::io;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use peercade_session::replay;
use wasm_bindgen::prelude::{Closure, JsCast, JsValue};
use web_sys::{DomException, Storage, Window};

use crate::keys::now_ms;

/// How many of the newest matches the history keeps. Browsers give a site about 5 MB.
pub const MAX_MATCHES: usize = 1000;
/// How much the newest replays may take up.
pub const REPLAY_BYTES: usize = 2_000_000;

const PREFIX: &str = "peercade/";
/// In `sessionStorage`, which outlives a reload: the slot that this tab had.
const OWN_SLOT: &str = "peercade/slot";
const RENEW_MS: i32 = 1000;
/// How long a tab's own slot must have been quiet. A duplicated tab inherits the note of it.
const OWN_LEASE_MS: u64 = 5000;
/// How long another's must have been. A hidden tab's timers may run only once a minute.
const LEASE_MS: u64 = 150_000;

pub struct Store;

/// Each write is atomic and a tab cannot wait, so there is nothing to hold.
pub struct Turn;
/// The lease lasts as long as the page.
pub struct Claim;

impl Store {
    pub fn usual() -> Store {
        Store
    }

    /// Key slots in the order to try them.
    pub fn slots(&self, count: u8) -> Vec<u8> {
        let (own, mut slots) = (own_slot(), (0..count).collect::<Vec<_>>());
        slots.sort_by_key(|&slot| Some(slot) != own);
        slots
    }

    /// Takes a key slot, unless another tab has it.
    pub fn claim(&self, slot: u8) -> io::Result<Option<Claim>> {
        let (lease, storage) = (format!("{PREFIX}locks/key-{slot}"), local()?);
        let renewed_ms = storage.get_item(&lease).map_err(cause)?.and_then(|at| at.parse().ok());
        let lasts_ms = if own_slot() == Some(slot) { OWN_LEASE_MS } else { LEASE_MS };
        if renewed_ms.is_some_and(|at| now_ms().abs_diff(at) < lasts_ms) {
            return Ok(None);
        }
        // Full storage must not cost the player the key that it already holds.
        let renew = {
            let (lease, storage) = (lease.clone(), storage.clone());
            move || drop(storage.set_item(&lease, &now_ms().to_string()))
        };
        renew();
        let release = move || drop(storage.remove_item(&lease));
        let (renew, release) = (callback(renew), callback(release));
        let window = window()?;
        window
            .set_interval_with_callback_and_timeout_and_arguments_0(renew.unchecked_ref(), RENEW_MS)
            .and(window.add_event_listener_with_callback("pagehide", release.unchecked_ref()))
            .map_err(cause)?;
        present(window.session_storage())?.set_item(OWN_SLOT, &slot.to_string()).map_err(cause)?;
        Ok(Some(Claim))
    }

    pub(super) fn turn(&self) -> io::Result<Turn> {
        local().map(|_| Turn)
    }

    pub(super) fn locate(&self, name: &str) -> String {
        if name.is_empty() { "the browser's storage".into() } else { format!("stored {name}") }
    }

    pub(super) fn get(&self, name: &str, _max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
        let text = local()?.get_item(&format!("{PREFIX}{name}")).map_err(cause)?;
        if name.ends_with(replay::EXTENSION) {
            text.map(|text| BASE64_STANDARD.decode(text).map_err(io::Error::other)).transpose()
        } else {
            Ok(text.map(String::into_bytes))
        }
    }

    pub(super) fn names(&self, folder: &str) -> io::Result<Vec<String>> {
        let (storage, prefix) = (local()?, format!("{PREFIX}{folder}/"));
        let keys = (0..storage.length().map_err(cause)?).filter_map(|at| storage.key(at).ok()?);
        Ok(keys.filter_map(|key| key.strip_prefix(&prefix).map(str::to_owned)).collect())
    }

    pub(super) fn put(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let text = if name.ends_with(replay::EXTENSION) {
            BASE64_STANDARD.encode(bytes).into()
        } else {
            String::from_utf8_lossy(bytes)
        };
        local()?.set_item(&format!("{PREFIX}{name}"), &text).map_err(cause)
    }

    pub(super) fn delete(&self, name: &str) -> io::Result<()> {
        local()?.remove_item(&format!("{PREFIX}{name}")).map_err(cause)
    }
}

fn callback(run: impl FnMut() + 'static) -> JsValue {
    Closure::<dyn FnMut()>::new(run).into_js_value()
}

fn own_slot() -> Option<u8> {
    window().ok()?.session_storage().ok()??.get_item(OWN_SLOT).ok()??.parse().ok()
}

fn window() -> io::Result<Window> {
    web_sys::window().ok_or_else(|| io::Error::other("there is no page"))
}

fn local() -> io::Result<Storage> {
    present(window()?.local_storage())
}

fn present(storage: Result<Option<Storage>, JsValue>) -> io::Result<Storage> {
    storage.map_err(cause)?.ok_or_else(|| cause(JsValue::NULL))
}

fn cause(error: JsValue) -> io::Error {
    let full = error.dyn_ref().is_some_and(|e: &DomException| e.name() == "QuotaExceededError");
    io::Error::other(if full { "the storage is full" } else { "the browser blocks storage here" })
}
