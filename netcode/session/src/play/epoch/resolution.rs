//! Where an epoch starts. Every member works it out from the same acks, and so gets the same.

use std::cmp::Reverse;

use peercade_sim::{Match, Tick};
use serde_json::Value;

use crate::protocol::{Digest, EpochAck, Member, SyncPoint};
use crate::{DesyncReport, PlayerKey, text};

/// The most fields that a report names, and characters for each.
const REPORTED_FIELDS: usize = 16;
const FIELD_CHARS: usize = 160;

pub(in crate::play) struct EpochResolution {
    /// Who has the history to go on from.
    pub source: PlayerKey,
    pub start: SyncPoint,
    /// Those whose state lost a vote.
    pub outvoted: Vec<PlayerKey>,
    pub desync: Option<DesyncReport>,
}

type Vote<'a> = (Member, &'a EpochAck);

impl EpochResolution {
    /// Resolves these acks, which are by seat.
    pub fn of(mut votes: Vec<Vote>) -> Option<EpochResolution> {
        let latest = best(&votes)?.1.history.latest();
        let mut outvoted = Vec::new();
        let mut desync: Option<DesyncReport> = None;
        loop {
            let side: Vec<_> =
                votes.iter().copied().filter(|vote| vote.1.history.latest() == latest).collect();
            let Some(tick) = first_difference(&side) else { break };
            let witnesses =
                || side.iter().filter_map(|&(member, ack)| Some((member, digest(ack, tick)?)));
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
        votes.retain(|(_, ack)| ack.history.latest() == latest);
        let (source, ack) = best(&votes)?;
        Some(EpochResolution { source: source.key, start: ack.point, outvoted, desync })
    }
}

/// The history with more people wins, then the one further on. Of those who hold it, the one with
/// the longest log can serve the others without a snapshot; then comes the lowest seat.
fn best<'a>(votes: &[Vote<'a>]) -> Option<Vote<'a>> {
    votes.iter().copied().min_by_key(|(_, ack)| {
        let behind =
            |(_, other): &&Vote| ack.history.continues(other.history.latest(), other.point.tick);
        (Reverse((votes.iter().filter(behind).count(), ack.point.tick)), ack.log_start)
    })
}

fn digest(ack: &EpochAck, tick: Tick) -> Option<Digest> {
    ack.digests.get(ack.point.tick.0.checked_sub(tick.0)? as usize).copied()
}

fn first_difference(side: &[Vote]) -> Option<Tick> {
    let disputed = |&(tick, own): &(Tick, &Digest)| {
        side.iter().filter_map(|(_, other)| digest(other, tick)).any(|theirs| theirs != *own)
    };
    let digests =
        side.iter().flat_map(|(_, ack)| (0..=ack.point.tick.0).rev().map(Tick).zip(&ack.digests));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::fixtures::{confirmed, epoch, key};

    #[test]
    fn of_two_who_are_level_the_one_with_the_longer_log_is_the_source() {
        let (epoch, mut returned) = (epoch(&[0, 1]), confirmed(0));
        returned.replace(&confirmed(9).snapshot(Tick(9)).0, false).unwrap();
        let acks = [returned, confirmed(9)].map(|it| it.ack(epoch.clone()));
        let resolution = EpochResolution::of(epoch.roster.iter().copied().zip(&acks).collect());
        assert_eq!(resolution.unwrap().source, key(1));
    }
}
