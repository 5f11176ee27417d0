//! The real `peercade-signaling` program, over loopback.

mod http;
mod limits;
mod protocol;
mod rig;
