//! `synctest`: ggrs rolls a match back on every tick, and compares the hashes of each replay.

use std::fmt;

use anyhow::{Context, Result, bail};
use ggrs::{GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};
use indicatif::ProgressBar;
use peercade_sim::{Input, Match, Tick};
use serde::Serialize;

use crate::bots::BotMatch;
use crate::flags::MatchFlags;
use crate::output::Output;

/// How far each rollback goes. ggrs never compares the newest state, so it takes at least 2.
const ROLLBACK_TICKS: usize = 3;
/// How often a rollback goes through the encoded form, as a joining peer's state does.
/// A prime, so that it meets every phase of a game's own cycles.
const RELOAD_EVERY_TICKS: u32 = 7;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    flags: MatchFlags,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    let report = check(&args.flags.bot_match()?, &output.progress(None, "ticks"))?;
    output.print(&report)?;
    match report.first_mismatch {
        Some(tick) => bail!("the match is not deterministic: tick {tick} came out in two ways"),
        None => Ok(()),
    }
}

#[derive(Serialize)]
struct Report {
    ticks: Tick,
    /// The test stops at the first, since all that follows it differs too.
    mismatches: usize,
    first_mismatch: Option<Tick>,
    reloads: u32,
    hash: String,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { ticks, mismatches, reloads, hash, .. } = self;
        write!(f, "{ticks} ticks, {reloads} reloads, {mismatches} mismatches; hash {hash}")
    }
}

struct Rules;

impl ggrs::Config for Rules {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = Match;
    type Address = ();
}

fn check(bot_match: &BotMatch, progress: &ProgressBar) -> Result<Report> {
    let mut session = SessionBuilder::<Rules>::new()
        .with_num_players(bot_match.bots.len())?
        .with_check_distance(ROLLBACK_TICKS)
        .start_synctest_session()?;
    // A joining peer has only the setup and a snapshot to go by.
    let fresh = bot_match.start()?;
    let mut state = fresh.clone();
    let (mut reloads, mut mismatched) = (0, Vec::new());
    while bot_match.goes_on(&state) {
        for seat in 0..bot_match.bots.len() {
            session.add_local_input(seat, Input::NONE)?;
        }
        let requests = match session.advance_frame() {
            Err(GgrsError::MismatchedChecksum { mismatched_frames, .. }) => {
                mismatched = mismatched_frames;
                break;
            }
            requests => requests?,
        };
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(state.clone()), Some(state.hash().0.into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    state = cell.load().context("ggrs lost a saved state")?;
                    if state.tick().0.is_multiple_of(RELOAD_EVERY_TICKS) {
                        let restored = fresh.restore(&state.snapshot());
                        state = restored.with_context(|| format!("at tick {}", state.tick()))?;
                        reloads += 1;
                    }
                }
                // Bots decide again in a rollback, as on every peer, so they are tested too.
                GgrsRequest::AdvanceFrame { .. } => drop(state.step(&bot_match.inputs(&state))),
            }
        }
        progress.inc(1);
    }
    Ok(Report {
        ticks: state.tick(),
        mismatches: mismatched.len(),
        first_mismatch: mismatched.first().map(|frame| Tick(frame.unsigned_abs())),
        reloads,
        hash: state.hash().to_string(),
    })
}

#[cfg(test)]
mod tests {
    use std::ops::RangeInclusive;
    use std::sync::atomic::{AtomicU8, Ordering};

    use peercade_sim::{Game, Info, Level, Seat, Settings, Setup, Simulation, Stat, SyncMode};
    use serde::Deserialize;

    use super::*;
    use crate::bots::Bot;

    const SOUND: u8 = 0;
    const RULES_READ_A_GLOBAL: u8 = 1;
    const BOT_READS_A_GLOBAL: u8 = 2;
    const FIELD_IS_NOT_SAVED: u8 = 3;
    const FAULT_TICK: u32 = 40;

    /// A sum that goes wrong in one way at [`FAULT_TICK`].
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Sum<const FAULT: u8> {
        ticks: u32,
        total: u32,
        #[serde(skip)]
        unsaved: u32,
    }

    impl<const FAULT: u8> Sum<FAULT> {
        fn noise(&self, fault: u8) -> u8 {
            static CALLS: AtomicU8 = AtomicU8::new(0);
            let strikes = FAULT == fault && self.ticks == FAULT_TICK;
            if strikes { CALLS.fetch_add(1, Ordering::Relaxed) } else { 0 }
        }
    }

    impl<const FAULT: u8> Simulation for Sum<FAULT> {
        const INFO: Info = Info {
            id: "sum",
            name: "Sum",
            version: 1,
            bots_version: 1,
            ticks_per_second: 60,
            default_mode: SyncMode::Rollback,
            real_time: true,
            high_scores: false,
            settings: &[],
            presets: &[],
        };
        type Event = ();

        fn seats(_: &Settings) -> RangeInclusive<u8> {
            1..=1
        }
        fn new(_: &Setup) -> Self {
            Self::default()
        }
        fn step(&mut self, inputs: &[Input], _: &mut Vec<()>) {
            self.total += u32::from(inputs[0].buttons + self.noise(RULES_READ_A_GLOBAL));
            self.total += self.unsaved;
            self.unsaved += u32::from(FAULT == FIELD_IS_NOT_SAVED && self.ticks == FAULT_TICK);
            self.ticks += 1;
        }
        fn surrender(&mut self, _: Seat, _: &mut Vec<()>) {}
        fn bot(&self, _: Seat, _: Level) -> Input {
            Input::held(self.noise(BOT_READS_A_GLOBAL))
        }
        fn winners(&self) -> Option<Vec<Seat>> {
            (self.ticks == 100).then(Vec::new)
        }
        fn scores(&self) -> Vec<i64> {
            vec![self.total.into()]
        }
        fn stats(&self) -> Vec<(&'static str, Stat)> {
            Vec::new()
        }
        fn check(&self, _: &Setup) -> Result<(), &'static str> {
            Ok(())
        }
    }

    fn test<const FAULT: u8>() -> Report {
        let bot_match = BotMatch {
            game: const { &Game::of::<Sum<FAULT>>() },
            setup: Setup { seed: 0, seats: 1, settings: Settings::default() },
            bots: vec![Bot::Level(Level::Easy)],
            max_ticks: None,
        };
        check(&bot_match, &ProgressBar::hidden()).unwrap()
    }

    #[test]
    fn a_deterministic_simulation_passes() {
        let report = test::<SOUND>();
        assert_eq!((report.ticks, report.mismatches), (Tick(100), 0));
    }

    #[test]
    fn rules_that_read_a_global_are_caught_on_that_tick() {
        assert_eq!(test::<RULES_READ_A_GLOBAL>().first_mismatch, Some(Tick(FAULT_TICK + 1)));
    }

    #[test]
    fn a_bot_that_reads_a_global_is_caught_on_that_tick() {
        assert_eq!(test::<BOT_READS_A_GLOBAL>().first_mismatch, Some(Tick(FAULT_TICK + 1)));
    }

    #[test]
    fn a_field_that_the_snapshot_leaves_out_is_caught_at_the_next_reload() {
        let caught = test::<FIELD_IS_NOT_SAVED>().first_mismatch.unwrap().0;
        assert!((FAULT_TICK..FAULT_TICK + 2 * RELOAD_EVERY_TICKS).contains(&caught), "{caught}");
    }
}
