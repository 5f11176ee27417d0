//! The window, its devices, the GPU and the sound output: Bevy on the desktop, and on a page the
//! browser itself.

mod client;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod keys;
#[cfg(target_arch = "wasm32")]
mod page;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::run;
#[cfg(target_arch = "wasm32")]
pub use page::run;
