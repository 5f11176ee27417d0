//! The record of a match, which serves spectators, returning players and replays alike.

use std::sync::Arc;

use peercade_sim::{Game, Hash, Input, Level, Seat, Setup, Tick};
use serde::{Deserialize, Serialize};

use crate::{PlayerKey, text};

/// The ticks in a block of a [`Timeline`].
const BLOCK_TICKS: usize = 1024;

/// What is played, and by whom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The game's id.
    pub game: String,
    /// The version of its rules.
    pub version: u16,
    /// What the match starts from.
    pub setup: Setup,
    /// Who starts in each seat.
    pub players: Vec<Player>,
}

impl Header {
    /// What to call `owner`, whose `seat` is. A bot keeps its name when other seats change hands.
    pub fn name(&self, seat: Seat, owner: &Player) -> String {
        let level =
            |player: &Player| if let Player::Bot(level) = player { Some(*level) } else { None };
        match owner {
            Player::Person { name, .. } => name.clone(),
            Player::Bot(own) => {
                text::bot_name(*own, self.players.iter().take(seat.index()).filter_map(level))
            }
        }
    }

    /// Whether one of `games` can start from it.
    pub(crate) fn is_valid(&self, games: &'static [Game]) -> bool {
        let named = |player: &Player| match player {
            Player::Person { name, .. } => text::is_name(name),
            Player::Bot(_) => true,
        };
        Game::find(games, &self.game, self.version)
            .is_some_and(|game| game.check(&self.setup).is_ok())
            && self.players.len() == usize::from(self.setup.seats)
            && self.players.iter().all(named)
    }
}

/// Who a seat belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    /// A person. Several at one screen share a key.
    Person {
        /// Who.
        key: PlayerKey,
        /// Their name at the time.
        name: String,
    },
    /// A bot.
    Bot(Level),
}

impl Player {
    /// Who it is, unless it is a bot.
    pub fn key(&self) -> Option<PlayerKey> {
        match self {
            Player::Person { key, .. } => Some(*key),
            Player::Bot(_) => None,
        }
    }

    /// Their name, unless it is a bot.
    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Player::Person { name, .. } => Some(name),
            Player::Bot(_) => None,
        }
    }
}

/// The hash of a match at a whole second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// When.
    pub tick: Tick,
    /// The confirmed match's hash then.
    pub hash: Hash,
}

/// A bot took over a person's seat, or a person a bot's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatChange {
    /// When.
    pub tick: Tick,
    /// Which seat.
    pub seat: Seat,
    /// Whether a person plays it from then on.
    pub present: bool,
}

/// Every seat's confirmed inputs from tick 0. The bots' are included, so that better bots never
/// break an old replay. Clones share the inputs that they have in common, and so cost little.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline {
    /// What is played, and by whom.
    pub header: Header,
    /// A hash for each whole second, in order.
    pub checkpoints: Vec<Checkpoint>,
    /// Who left and came back, in order.
    pub changes: Vec<SeatChange>,
    /// All but the last are full, and none is empty.
    blocks: Vec<Arc<Vec<Input>>>,
}

impl Timeline {
    /// A record of no ticks yet.
    pub fn new(header: Header) -> Timeline {
        Timeline { header, checkpoints: Vec::new(), changes: Vec::new(), blocks: Vec::new() }
    }

    /// The tick that its inputs lead to.
    pub fn end(&self) -> Tick {
        let ticks = |(last, full): (&Arc<Vec<_>>, &[_])| {
            full.len() * BLOCK_TICKS + last.len() / self.width()
        };
        Tick(self.blocks.split_last().map_or(0, ticks) as u32)
    }

    /// The inputs, by seat, that lead on from `tick`.
    pub fn inputs(&self, tick: Tick) -> Option<&[Input]> {
        let block = self.blocks.get(tick.0 as usize / BLOCK_TICKS)?;
        block.chunks_exact(self.width()).nth(tick.0 as usize % BLOCK_TICKS)
    }

    /// Adds one tick, given inputs by seat; missing ones are empty.
    pub fn push(&mut self, inputs: &[Input]) {
        let padded = inputs.iter().copied().chain(std::iter::repeat(Input::NONE));
        let width = self.width();
        match self.blocks.last_mut().filter(|last| last.len() < BLOCK_TICKS * width) {
            Some(last) => Arc::make_mut(last).extend(padded.take(width)),
            None => self.blocks.push(Arc::new(padded.take(width).collect())),
        }
    }

    /// Forgets everything after `end`.
    pub fn truncate(&mut self, end: Tick) {
        let (ticks, width) = (end.min(self.end()).0 as usize, self.width());
        self.blocks.truncate(ticks.div_ceil(BLOCK_TICKS));
        if let Some(last) = self.blocks.get_mut(ticks / BLOCK_TICKS) {
            Arc::make_mut(last).truncate(ticks % BLOCK_TICKS * width);
        }
        self.checkpoints.retain(|checkpoint| checkpoint.tick <= end);
        self.changes.retain(|change| change.tick <= end);
    }

    /// Whether it begins with all of `earlier`. That is quick if it grew from a clone of it.
    pub fn starts_with(&self, earlier: &Timeline) -> bool {
        let has =
            |(own, theirs): (&Arc<Vec<_>>, _)| Arc::ptr_eq(own, theirs) || own.starts_with(theirs);
        self.header == earlier.header
            && self.end() >= earlier.end()
            && self.blocks.iter().zip(&earlier.blocks).all(has)
            && self.checkpoints.starts_with(&earlier.checkpoints)
            && self.changes.starts_with(&earlier.changes)
    }

    /// What it adds to `earlier`, which it [starts with](Timeline::starts_with), counted from tick 0.
    pub fn after(&self, earlier: &Timeline) -> Timeline {
        let (start, mut later) = (earlier.end(), Timeline::new(self.header.clone()));
        self.rows_from(start).for_each(|inputs| later.push(inputs));
        let checkpoints = self.checkpoints.iter().skip(earlier.checkpoints.len());
        later
            .checkpoints
            .extend(checkpoints.map(|&it| Checkpoint { tick: Tick(it.tick - start), ..it }));
        let changes = self.changes.iter().skip(earlier.changes.len());
        later.changes.extend(changes.map(|&it| SeatChange { tick: Tick(it.tick - start), ..it }));
        later
    }

    /// Adds what came [after](Timeline::after) it.
    pub fn append(&mut self, later: &Timeline) {
        let start = self.end();
        later.rows_from(Tick(0)).for_each(|inputs| self.push(inputs));
        let checkpoints = later.checkpoints.iter();
        self.checkpoints
            .extend(checkpoints.map(|&it| Checkpoint { tick: start + it.tick.0, ..it }));
        let changes = later.changes.iter();
        self.changes.extend(changes.map(|&it| SeatChange { tick: start + it.tick.0, ..it }));
    }

    fn rows_from(&self, start: Tick) -> impl Iterator<Item = &[Input]> {
        (start.0..).map_while(|tick| self.inputs(Tick(tick)))
    }

    fn width(&self) -> usize {
        self.header.setup.seats.max(1).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_game;

    /// With a checkpoint at each 60th tick, and a change of seat at each 700th.
    fn timeline(ticks: u32) -> Timeline {
        let mut timeline = Timeline::new(test_game::header("Ann"));
        for tick in (0..ticks).map(Tick) {
            let change = SeatChange { tick, seat: Seat(1), present: tick.0 % 1400 != 0 };
            timeline.changes.extend((tick.0 % 700 == 0).then_some(change));
            timeline.push(&[Input::held(tick.0 as u8), Input::held((tick.0 >> 8) as u8)]);
            let checkpoint = Checkpoint { tick: tick + 1, hash: Hash(tick.0.into()) };
            timeline.checkpoints.extend((tick.0 % 60 == 59).then_some(checkpoint));
        }
        timeline
    }

    #[test]
    fn it_is_cut_and_joined_again_at_any_tick() {
        let whole = timeline(2500);
        for ticks in [0, 1, 60, 700, 701, 1023, 1024, 1025, 2048, 2500] {
            let mut earlier = timeline(ticks);
            assert_eq!(earlier.end(), Tick(ticks));
            assert!(whole.starts_with(&earlier));
            assert_eq!(earlier.starts_with(&whole), ticks == 2500);
            let mut cut = whole.clone();
            cut.truncate(Tick(ticks));
            assert!(cut.blocks == earlier.blocks, "{ticks}");
            earlier.append(&whole.after(&earlier));
            assert!(earlier == whole, "{ticks}");
        }
    }

    #[test]
    fn it_does_not_start_with_one_that_went_another_way() {
        let (mut other_input, mut other_hash) = (timeline(1030), timeline(1030));
        other_input.push(&[Input::NONE]);
        other_hash.checkpoints[3].hash = Hash(1);
        assert!(
            !timeline(2500).starts_with(&other_input) && !timeline(2500).starts_with(&other_hash)
        );
    }
}
