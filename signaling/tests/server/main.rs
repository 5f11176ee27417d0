//! The real `peercade-signaling` program, over loopback.

mod http;
mod limits;
mod overload;
mod protocol;
mod rig;
mod stalls;
