//! How an epoch is run at this screen. Peers need not agree on it.

use std::time::Duration;

use peercade_sim::SyncMode;

use crate::limits::{RESUME_COUNTDOWN, START_COUNTDOWN};
use crate::play::confirmed::ConfirmedState;
use crate::protocol::MatchConfig;

pub(in crate::play) struct SyncOptions {
    pub mode: SyncMode,
    pub delay: u8,
    pub countdown: Duration,
}

impl SyncOptions {
    /// `ping_ms` is that of the furthest other player, if there is one. Those who `were_playing` a
    /// moment ago need no countdown.
    pub fn choose(
        config: &MatchConfig,
        confirmed: &ConfirmedState,
        ping_ms: Option<u32>,
        were_playing: bool,
    ) -> SyncOptions {
        let info = &confirmed.state().game().info;
        let delay = match (ping_ms, config.input_delay, config.mode) {
            (Some(_), Some(fixed), _) => fixed,
            // Delay hides two fifths of the trip, and rollback the rest.
            (Some(ping_ms), None, SyncMode::Rollback) => {
                (ping_ms.saturating_mul(info.ticks_per_second) / 5000).min(3) as u8
            }
            (None, ..) | (_, None, SyncMode::Lockstep) => 0,
        };
        let countdown = match (info.real_time && !were_playing, confirmed.history.has_begun()) {
            (true, false) => START_COUNTDOWN,
            (true, true) => RESUME_COUNTDOWN,
            (false, _) => Duration::ZERO,
        };
        SyncOptions { mode: config.mode, delay, countdown }
    }
}
