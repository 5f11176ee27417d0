//! A browser's HTTP request.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    type Response;
    fn fetch(url: &str) -> Promise;
    #[wasm_bindgen(method, getter)]
    fn status(this: &Response) -> u16;
    #[wasm_bindgen(method)]
    fn text(this: &Response) -> Promise;
}

/// The status and the body, if anything answers that this page may read.
pub(super) async fn get(url: String) -> Option<(u16, String)> {
    let response: Response = JsFuture::from(fetch(&url)).await.ok()?.unchecked_into();
    Some((response.status(), JsFuture::from(response.text()).await.ok()?.as_string()?))
}
