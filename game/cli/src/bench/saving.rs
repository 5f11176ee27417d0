//! What it costs to save a running match, early and late, in an empty history and a full one.

use std::time::Instant;
use std::{fmt, fs};

use anyhow::{Context, Result};
use peercade_profile::Profile;
use peercade_session::{MatchResult, Recording, Timeline};
use peercade_sim::{Seat, Tick};
use serde::Serialize;

use super::Case;

pub const HEADINGS: &str = "| match so far | records | median save | slowest save |";
/// The saves that are timed, which are ten seconds of play apart.
const SAVES: u32 = 12;
/// The minutes of real play that a long match repeats.
const PLAYED_MINUTES: u32 = 2;

#[derive(Serialize)]
pub struct Figures {
    minutes: u32,
    records: u32,
    save_ms: f64,
    slowest_save_ms: f64,
}

pub fn measure(case: &Case) -> Result<Vec<Figures>> {
    let game = &case.endless[0];
    let (played, last) = case.bot_match(game, PLAYED_MINUTES)?.record(None, || {})?;
    let recording = Recording {
        id: 0,
        game,
        online: false,
        players: played.header.players.clone(),
        timeline: Timeline::new(played.header.clone()),
        seats: vec![Seat(0)],
        result: MatchResult::from(&last),
        is_running: true,
    };
    let mut ten_seconds = played.clone();
    ten_seconds.truncate(Tick(played.end().0 - 10 * game.info.ticks_per_second));
    let ten_seconds = played.after(&ten_seconds);
    let sizes = [(0, 0), (0, 10_000), (355, 0), (355, 10_000)];
    sizes.into_iter().map(|size| time_saves(recording.clone(), &ten_seconds, size)).collect()
}

fn time_saves(
    mut recording: Recording,
    ten_seconds: &Timeline,
    (minutes, records): (u32, u32),
) -> Result<Figures> {
    let home = tempfile::tempdir()?;
    let profile = Profile::open_in(home.path());
    let other = profile.record(&Recording { id: 1, is_running: false, ..recording.clone() });
    let matches = home.path().join("matches");
    let file = matches.join(format!("{}.json", other.context("a match cannot be saved")?.id));
    (0..records)
        .try_for_each(|id| fs::copy(&file, matches.join(format!("f{id:015x}.json"))).map(drop))?;
    fs::remove_file(file)?;

    (0..6 * minutes).for_each(|_| recording.timeline.append(ten_seconds));
    if minutes > 0 {
        profile.record(&recording);
    }
    let mut saves = Vec::from_iter((0..SAVES).map(|_| {
        let began = Instant::now();
        // As a room does: it adds to its timeline, and hands out a clone.
        recording.timeline.append(ten_seconds);
        profile.record(&recording.clone());
        began.elapsed().as_secs_f64() * 1000.0
    }));
    profile.take_problems().pop().map_or(Ok(()), Err)?;
    saves.sort_by(f64::total_cmp);
    Ok(Figures {
        minutes,
        records,
        save_ms: saves[saves.len() / 2],
        slowest_save_ms: saves[saves.len() - 1],
    })
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Figures { minutes, records, save_ms, slowest_save_ms } = self;
        write!(f, "| {minutes} min | {records} | {save_ms:.1} ms | {slowest_save_ms:.1} ms |")
    }
}
