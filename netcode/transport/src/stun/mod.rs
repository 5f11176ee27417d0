//! Whether a STUN server answers.

#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod platform;

pub(crate) use self::platform::answers;
