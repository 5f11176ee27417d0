//! Four players in Maze on simulated networks, from perfect to dreadful.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result};
use peercade_rules::GAMES;
use peercade_sim::{Game, Settings, SyncMode};
use serde::Serialize;

use crate::netsim::{Trial, route};

pub const HEADINGS: &str = "| round trip | loss | rollback | depth | action to state | bytes/s \
    | lockstep | action to state | bytes/s |";

const PEERS: usize = 4;
const LENGTH: Duration = Duration::from_secs(30);

#[derive(Serialize)]
pub struct Row {
    rtt_ms: u64,
    loss_percent: f64,
    rollback: crate::netsim::Report,
    lockstep: crate::netsim::Report,
}

pub fn measure() -> Result<Vec<Row>> {
    let game = Game::newest(GAMES, "maze").context("there is no Maze")?;
    let networks = [0, 50, 150, 300]
        .into_iter()
        .flat_map(|rtt_ms| [0.0, 5.0, 20.0].map(|loss| (rtt_ms, loss)));
    let rows = networks.map(|(rtt_ms, loss_percent)| {
        let run = |mode| {
            let (settings, route) = (Settings::default(), route(rtt_ms, loss_percent));
            let (bots, extra) = (Vec::new(), Vec::new());
            Trial {
                game,
                settings,
                bots,
                peers: PEERS,
                mode,
                route,
                length: LENGTH,
                churn: None,
                seed: 0,
                extra,
            }
            .run(|_| {})
        };
        let (rollback, lockstep) = (run(SyncMode::Rollback)?, run(SyncMode::Lockstep)?);
        Ok(Row { rtt_ms, loss_percent, rollback, lockstep })
    });
    rows.collect()
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Row { rtt_ms, loss_percent, rollback, lockstep } = self;
        write!(f, "| {rtt_ms} ms | {loss_percent}% ")?;
        write!(f, "| {:.1}% | {:.1} ", 100.0 * rollback.speed, rollback.rollback_depth)?;
        write!(f, "| {:.0} ms | {} ", rollback.input_latency_ms, rollback.payload_bytes_per_s)?;
        write!(f, "| {:.1}% ", 100.0 * lockstep.speed)?;
        write!(f, "| {:.0} ms | {} |", lockstep.input_latency_ms, lockstep.payload_bytes_per_s)
    }
}
