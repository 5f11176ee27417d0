//! How a peer gets the confirmed match from another: a spectator, a returning player, or a member
//! of a new epoch. The client asks again when answered, so a slow one costs the server nothing.

use peercade_sim::{Hash, Tick};
use serde::{Deserialize, Serialize};

use super::epoch::{EpochHistory, Progress, SyncPoint};
use super::match_config::Seats;
use super::segment::Segment;

#[derive(Serialize, Deserialize)]
pub(crate) enum CatchUp {
    /// Asks for what comes next. It is answered as soon as there is something.
    Fetch(Fetch),
    Update(Update),
    /// What leads a member from its ack to the start of the epoch whose id is the serial. The source
    /// sends it unasked, which saves a trip while all stand still.
    Start(Update),
    /// Asks for the input log before this tick.
    FetchBackfill(Tick),
    /// Part of the input log, with the state's hash at each whole second.
    Backfill(Segment, Vec<Hash>),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Fetch {
    pub serial: u32,
    pub from: Progress,
    /// Asks for a snapshot in any case: of this tick, if it is recent.
    pub restore: Option<Tick>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Update {
    pub serial: u32,
    pub snapshot: Option<Snapshot>,
    pub rows: Segment,
    /// Where the rows lead.
    pub point: SyncPoint,
    pub history: EpochHistory,
}

/// All that is needed to go on from one tick.
#[derive(Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub state: Vec<u8>,
    pub chain: Hash,
    pub present: Seats,
}
