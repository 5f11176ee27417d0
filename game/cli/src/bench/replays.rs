//! A replay's size, and the time to open it and to seek in it.

use std::fmt;

use anyhow::Result;
use peercade_session::replay::{self, MAX_TICKS, Playback, Replay, ReplayError};
use peercade_sim::Tick;
use serde::Serialize;

use super::{Case, time};

/// The ticks between two seeks. A prime, so that they land at every distance from a kept state.
const SEEK_STRIDE_TICKS: usize = 211;

pub const HEADINGS: &str = "| case | size | open and check | seek | slowest seek |";

#[derive(Serialize)]
pub struct Figures {
    case: &'static str,
    replay_bytes: usize,
    open_ms: f64,
    seek_us: f64,
    slowest_seek_us: f64,
}

pub fn measure(case: &Case, size_minutes: u32, seek_minutes: u32) -> Result<Figures> {
    let file = |minutes| -> Result<_> {
        let (timeline, last) = case.bot_match(&case.endless[0], minutes)?.record(None, || {})?;
        Ok(replay::write(&timeline, last.hash()))
    };
    let long = file(seek_minutes)?;
    let open = || -> Result<_, ReplayError> {
        let mut playback = Playback::new(case.endless, Replay::read(&long)?)?;
        playback.check(MAX_TICKS).map(|_| playback)
    };
    let mut playback = open()?;
    let targets = (0..playback.checked().0).step_by(SEEK_STRIDE_TICKS).map(Tick);
    let seeks: Vec<_> = targets.map(|tick| time(|| playback.seek(tick))).collect();
    Ok(Figures {
        case: case.name,
        replay_bytes: file(size_minutes)?.len(),
        open_ms: time(open) / 1000.0,
        seek_us: seeks.iter().sum::<f64>() / seeks.len() as f64,
        slowest_seek_us: seeks.into_iter().fold(0.0, f64::max),
    })
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Figures { case, replay_bytes, open_ms, seek_us, slowest_seek_us } = self;
        let kb = *replay_bytes as f64 / 1000.0;
        write!(
            f,
            "| {case} | {kb:.1} kB | {open_ms:.0} ms | {seek_us:.0} µs | {slowest_seek_us:.0} µs |"
        )
    }
}
