//! What the desktop game needs from the operating system, and no library offers. Every `unsafe`
//! call of the workspace is here.

pub mod console;
pub mod keyboard;
#[cfg(target_os = "linux")]
pub mod wayland_drop;
