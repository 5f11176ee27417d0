//! The first packet on a link. Its layout never changes, so that any two builds can tell which
//! of them must update.

use peercade_sim::{Game, Hash, codec};
use serde::{Deserialize, Serialize};

use crate::PlayerKey;

/// Raised with every release that changes a message.
const PROTOCOL: u16 = 8;

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hello {
    pub build: Build,
    /// Whether the sender is in the room already, rather than joining.
    pub joined: bool,
    pub key: PlayerKey,
    pub challenge: [u8; 16],
}

/// What must be equal for two peers to play together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Build {
    pub protocol: u16,
    /// The sum of all versions of rules and bots, which grows with each release that changes either.
    pub versions: u32,
    /// The hash of every game's id and versions.
    pub games: Hash,
}

impl Build {
    pub fn of(games: &[Game]) -> Build {
        let infos = games.iter().map(|game| &game.info);
        let list: Vec<_> = infos.map(|info| (info.id, info.version, info.bots_version)).collect();
        let versions =
            list.iter().map(|&(_, rules, bots)| u32::from(rules) + u32::from(bots)).sum();
        Build { protocol: PROTOCOL, versions, games: Hash::of(&codec::encode(&list)) }
    }

    pub fn is_newer_than(self, other: Build) -> bool {
        (self.protocol, self.versions) > (other.protocol, other.versions)
    }
}
