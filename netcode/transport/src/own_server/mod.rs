//! The signaling server inside this program. A browser has none.

#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod platform;

pub use self::platform::OwnServer;
pub(crate) use self::platform::Served;
