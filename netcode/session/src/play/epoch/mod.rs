//! The epoch state machine: a peer is idle, has acked an epoch, runs one, or has finished.
//!
//! `start` leads from an ack to a running epoch, and `end` out of one.

mod end;
mod resolution;
mod start;
mod state;

pub(super) use self::end::{EpochEnd, Waiting};
pub(super) use self::start::{EpochStart, StartStep};
pub(super) use self::state::{EpochState, Phase};
