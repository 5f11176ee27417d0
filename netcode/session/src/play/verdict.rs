//! Where an epoch starts. Every member works it out from the same pledges, and so gets the same.

use std::cmp::Reverse;

use peercade_sim::{Match, Tick};
use serde_json::Value;

use super::standing::{Digest, Mark, Member, Pledge};
use crate::{DesyncReport, PlayerKey, text};

/// The most fields that a report names, and characters for each.
const REPORTED_FIELDS: usize = 16;
const FIELD_CHARS: usize = 160;

pub(super) struct Verdict {
    /// Who has the history to go on from.
    pub source: PlayerKey,
    pub start: Mark,
    /// Those whose state lost a vote.
    pub outvoted: Vec<PlayerKey>,
    pub desync: Option<DesyncReport>,
}

type Vote<'a> = (Member, &'a Pledge);

impl Verdict {
    /// The verdict on these pledges, which are by seat.
    pub fn of(mut votes: Vec<Vote>) -> Option<Verdict> {
        let home = best(&votes)?.1.lineage.home();
        let mut outvoted = Vec::new();
        let mut desync: Option<DesyncReport> = None;
        loop {
            let side: Vec<_> =
                votes.iter().copied().filter(|vote| vote.1.lineage.home() == home).collect();
            let Some(tick) = first_difference(&side) else { break };
            let witnesses = || {
                side.iter().filter_map(|&(member, pledge)| Some((member, digest(pledge, tick)?)))
            };
            let backers = |own: Digest| witnesses().filter(|&(_, other)| other == own).count();
            let (believed, truth) = witnesses().min_by_key(|&(_, own)| Reverse(backers(own)))?;
            let believed = believed.seats.first()?;
            let report = desync.get_or_insert(DesyncReport {
                tick,
                seats: Vec::new(),
                believed,
                fields: Vec::new(),
            });
            for (member, _) in witnesses().filter(|&(_, own)| own != truth) {
                report.seats.extend(member.seats.iter());
                outvoted.push(member.key);
            }
            votes.retain(|(member, _)| !outvoted.contains(&member.key));
        }
        votes.retain(|(_, pledge)| pledge.lineage.home() == home);
        let (source, pledge) = best(&votes)?;
        Some(Verdict { source: source.key, start: pledge.mark, outvoted, desync })
    }
}

/// The history with more people wins, then the one further on. Of those who hold it, the one with
/// the longest log can feed the others without a snapshot; then comes the lowest seat.
fn best<'a>(votes: &[Vote<'a>]) -> Option<Vote<'a>> {
    votes.iter().copied().min_by_key(|(_, pledge)| {
        let behind =
            |(_, other): &&Vote| pledge.lineage.continues(other.lineage.home(), other.mark.tick);
        (Reverse((votes.iter().filter(behind).count(), pledge.mark.tick)), pledge.since)
    })
}

fn digest(pledge: &Pledge, tick: Tick) -> Option<Digest> {
    pledge.digests.get(pledge.mark.tick.0.checked_sub(tick.0)? as usize).copied()
}

fn first_difference(side: &[Vote]) -> Option<Tick> {
    let disputed = |&(tick, own): &(Tick, &Digest)| {
        side.iter().filter_map(|(_, other)| digest(other, tick)).any(|theirs| theirs != *own)
    };
    let digests = side
        .iter()
        .flat_map(|(_, pledge)| (0..=pledge.mark.tick.0).rev().map(Tick).zip(&pledge.digests));
    digests.filter(disputed).map(|(tick, _)| tick).min()
}

/// The fields in which two states differ, as a report names them.
pub(super) fn differing_fields(here: &Match, there: &Match) -> Vec<String> {
    let mut found = Vec::new();
    compare("", &here.fields(), &there.fields(), &mut found);
    found
}

fn compare(path: &str, here: &Value, there: &Value, found: &mut Vec<String>) {
    match (here, there) {
        _ if here == there || found.len() >= REPORTED_FIELDS => {}
        (Value::Object(fields), Value::Object(others)) if fields.keys().eq(others.keys()) => {
            for (name, field) in fields {
                let path = format!("{path}.{name}");
                compare(path.trim_start_matches('.'), field, &others[name], found);
            }
        }
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => {
            for (at, (item, other)) in items.iter().zip(others).enumerate() {
                compare(&format!("{path}[{at}]"), item, other, found);
            }
        }
        _ => found.push(text::clean(&format!("{path}: {here} here, {there} there"), FIELD_CHARS)),
    }
}
