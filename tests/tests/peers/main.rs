//! Real peers over real WebRTC: joining, and matches that go on through what happens to them.
//!
//! Times are printed, not asserted; see them with `--nocapture`.

mod drivers;
mod history;
mod joining;
mod loss;
mod outages;
mod party;
mod playing;
mod tabs;
mod watching;
