//! Every size, rate and timeout of a room.

use std::time::Duration;

/// The most characters in a name. A character is a grapheme: a letter with its accents, or a whole emoji.
pub const NAME_CHARS: usize = 20;
/// The most characters in a chat line.
pub const CHAT_CHARS: usize = 200;
/// The most bytes that a text holds for each character of its limit.
pub(crate) const CHAR_BYTES: usize = 32;
/// The most people who watch a full match.
pub const SPECTATORS: usize = 8;
/// The most people in a room.
pub const MEMBERS: usize = peercade_sim::MAX_SEATS as usize + SPECTATORS;
/// The most input delay that a host may choose, in ticks.
pub const INPUT_DELAY_TICKS: u8 = 8;
/// The most players at one screen.
pub const LOCAL_PLAYERS: u8 = peercade_sim::MAX_SEATS;
/// The most players in a room, beyond which no screen adds any.
pub const PLAYERS: usize = MEMBERS;
/// How many players' wins a room remembers.
pub const KNOWN_WINNERS: usize = 128;
/// How many emotes there are.
pub const EMOTES: u8 = 6;
/// The most rounds of a cup.
pub const CUP_ROUNDS: usize = 7;
/// The most addresses that a peer names for its server.
pub const SERVER_ADDRESSES: usize = 6;
/// The longest match, in seconds.
pub const MATCH_SECONDS: u32 = 6 * 60 * 60;

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

// Links

/// The most links at once. A peer that reconnects has two for a moment.
pub(crate) const LINKS: usize = 3 * MEMBERS;
/// The most of a message that goes into one packet. Browsers lose packets above 64 KiB.
pub(crate) const FRAGMENT_BYTES: usize = 16 << 10;
pub(crate) const PACKET_BYTES: usize = FRAGMENT_BYTES + 64;
pub(crate) const MESSAGE_BYTES: usize = 2 << 20;
/// The most in a status or a lobby, once it is decompressed.
pub(crate) const STATE_BYTES: usize = 128 << 10;
/// The most that may be on its way unacknowledged, since the transport's queues have no bound.
pub(crate) const IN_FLIGHT_BYTES: u64 = 64 << 10;
pub(crate) const QUEUED_MESSAGES: usize = 64;
/// The most of the unacknowledged packets that is retransmitted at a time, and the waits before that.
pub(crate) const RETRANSMIT_BYTES: usize = 3 << 10;
pub(crate) const RETRANSMIT_AFTER: Duration = ms(40);
pub(crate) const LONGEST_RETRANSMIT_AFTER: Duration = ms(640);
/// Many times what an honest peer sends.
pub(crate) const PACKETS_PER_SECOND: u32 = 600;
pub(crate) const PACKET_BURST: u32 = 6000;
pub(crate) const IGNORED_KEYS: usize = 256;
/// The longest that a link goes without a packet while something waits on it, and otherwise.
pub(crate) const HEARTBEAT_EVERY: Duration = ms(150);
pub(crate) const IDLE_HEARTBEAT_EVERY: Duration = ms(1000);
/// An idle link whose heartbeat is this late is no longer idle.
pub(crate) const LATE_HEARTBEAT: Duration = ms(100);
/// A new link sends heartbeats quickly, to be reachable and to have a ping soon.
pub(crate) const FIRST_HEARTBEATS: u32 = 20;
pub(crate) const FIRST_HEARTBEATS_EVERY: Duration = ms(30);
/// The most that loss slows a link's packets down.
pub(crate) const LONGEST_PACKET_INTERVAL: Duration = ms(200);
/// A peer is unreachable once no heartbeat has made the round trip for this long after one was due.
pub(crate) const PEER_TIMEOUT: Duration = ms(2000);
/// In a real-time match, a player is given up this soon if their link was good, and nobody else hears them either.
pub(crate) const WITNESSED_TIMEOUT: Duration = ms(1000);
/// A link that loses this much may fall silent for that long by chance.
pub(crate) const LOSSY_PERCENT: u8 = 10;
/// A gap this long between two calls means that this peer was frozen, not that the others left.
pub(crate) const FREEZE: Duration = ms(700);
/// A link this slow or lossy is named on screen.
pub(crate) const LAGGING_PING_MS: u32 = 250;
pub(crate) const LAGGING_LOSS_PERCENT: u8 = 15;

// Forwarding

/// A link is in doubt once no heartbeat has made the round trip for this long after one was due.
/// That leaves time to find another path before [`PEER_TIMEOUT`].
pub(crate) const PATH_TIMEOUT: Duration = ms(700);
/// How long a link to somebody new may take before a tunnel is opened meanwhile.
pub(crate) const TUNNEL_AFTER: Duration = ms(1000);
/// How long a link must work before the tunnel beside it is closed.
pub(crate) const TUNNEL_LINGER: Duration = ms(5000);
/// How long a tunnel that does not work is kept, in case its peer only stalled.
pub(crate) const TUNNEL_TIMEOUT: Duration = ms(30_000);
/// How long reliable packets may go unacknowledged before they are sent again, another way.
pub(crate) const TUNNEL_STALL: Duration = ms(3000);
/// How long a working forwarder is kept before a quicker one may replace it.
pub(crate) const FORWARDER_KEPT: Duration = ms(10_000);
/// The handshakes a second that are read from one forwarder.
pub(crate) const HANDSHAKES_PER_SECOND: u32 = 32;
/// What is forwarded from one peer to another. A packet counts once for each KiB that it has begun.
pub(crate) const FORWARDS_PER_SECOND: u32 = 250;
pub(crate) const FORWARD_BURST: u32 = 500;
/// The most in one forwarded packet, on the reliable channel and on the other.
pub(crate) const ENVELOPE_BYTES: usize = PACKET_BYTES + 128;
pub(crate) const UNRELIABLE_ENVELOPE_BYTES: usize = RETRANSMIT_BYTES + 128;
/// The most that waits for one link, on each channel.
pub(crate) const QUEUED_FORWARD_BYTES: usize = 256 << 10;
pub(crate) const QUEUED_UNRELIABLE_FORWARD_BYTES: usize = 8 << 10;
/// Unreliable packets are bundled as long as they fit into one datagram.
pub(crate) const BUNDLE_BYTES: usize = 1000;
/// Reliable ones leave together this often, so that nobody can make a forwarder flood a link.
pub(crate) const FORWARD_EVERY: Duration = ms(25);
/// The most messages for the introducer that wait to be taken.
pub(crate) const QUEUED_INTRODUCTIONS: usize = 64;

// The room

/// How often decisions are reviewed when nothing new has arrived.
pub(crate) const REVIEW_EVERY: Duration = ms(50);
pub(crate) const SERVER_TIMEOUT: Duration = ms(4500);
/// How long after reaching the server somebody must have shown up.
pub(crate) const EMPTY_ROOM_TIMEOUT: Duration = ms(3000);
pub(crate) const JOIN_TIMEOUT: Duration = ms(14_000);
/// How long two members may lack a path before they are said to have none.
pub(crate) const NO_PATH_AFTER: Duration = ms(6000);
/// How long a leaver stays to hand out the end of the match, and again for its goodbye to arrive.
pub(crate) const LINGER: Duration = ms(1500);
/// Each member in line waits this much longer before becoming the host.
pub(crate) const HOST_MIGRATION_STEP: Duration = ms(500);
/// How many members a room remembers, with their places.
pub(crate) const KNOWN_PEOPLE: usize = 3 * MEMBERS;
/// How many players it remembers beside the owners of the screens.
pub(crate) const KNOWN_FURTHER_PLAYERS: usize = 24;
/// How many people and bots can take part in one cup.
pub(crate) const CUP_ENTRANTS: usize = 48;
pub(crate) const CHAT_LINES: usize = 100;
pub(crate) const CHAT_LINES_PER_SECOND: u32 = 1;
pub(crate) const CHAT_BURST: u32 = 6;
/// For each player.
pub(crate) const REACTIONS_PER_SECOND: u32 = 1;
pub(crate) const REACTION_BURST: u32 = 4;

// The match

/// How far a player may run ahead of the slowest one's inputs.
pub(crate) const WINDOW_TICKS: u32 = 20;
/// How many more ticks of one epoch a peer can have confirmed than another.
pub(crate) const LEAD_TICKS: u32 = WINDOW_TICKS + INPUT_DELAY_TICKS as u32;
/// The most packets a second while a player's input stays the same: to one other, and to all.
pub(crate) const INPUT_PACKETS_PER_LINK: u32 = 30;
pub(crate) const INPUT_PACKETS_PER_PLAYER: u32 = 100;
/// How often a running match is handed out to be saved, in case the program is killed.
pub(crate) const SAVE_SECONDS: u32 = 10;
pub(crate) const QUEUED_COMMANDS: usize = 8;
/// How much of the confirmed match is kept state by state, to trace a desync.
pub(crate) const RECENT_TICKS: usize = 240;
/// A player this close to the leader may be in the next epoch, and fetch the rest as it starts.
pub(crate) const CAUGHT_UP_SECONDS: u32 = 2;
/// A peer further behind than this gets a snapshot instead of inputs.
pub(crate) const CATCH_UP_TICKS: u32 = 600;
/// How much of the earlier log a late joiner gets at a time.
pub(crate) const BACKFILL_TICKS: u32 = 3600;
/// How many logs that a peer has given up are kept, in case nobody else has that past.
pub(crate) const FORMER_LOGS: usize = 4;
pub(crate) const HISTORY_EPOCHS: usize = 64;
/// The least time between two snapshots, or two parts of the earlier log, for one peer.
pub(crate) const BULK_EVERY: Duration = ms(100);
/// How often somebody who follows a match asks for more of it.
pub(crate) const FOLLOW_EVERY: Duration = ms(100);
/// A request is repeated this often, in case its link was replaced.
pub(crate) const ASK_AGAIN: Duration = ms(1500);
/// The countdowns of a real-time game.
pub(crate) const START_COUNTDOWN: Duration = ms(3000);
pub(crate) const RESUME_COUNTDOWN: Duration = ms(1200);
/// A match that has stood still for less goes on without one.
pub(crate) const COUNTDOWN_AFTER: Duration = ms(4000);
/// How long the first epoch, and any later one, waits for a player who is reachable but not ready.
pub(crate) const START_WAIT: Duration = ms(5000);
pub(crate) const RESUME_WAIT: Duration = ms(1500);
/// How long a minority waits before it trusts that it still reaches signaling.
pub(crate) const QUORUM_OVERRIDE_AFTER: Duration = ms(1000);
pub(crate) const PROPOSE_AGAIN: Duration = ms(500);
/// How long after signaling is back the others' silence still says nothing about them.
pub(crate) const RELINK: Duration = ms(5000);
/// A stall this long is named on screen.
pub(crate) const OVERDUE: Duration = ms(400);
/// A peer that is reachable but holds everyone up for this long is left out.
pub(crate) const STALL_TIMEOUT: Duration = ms(6000);
/// The same for one who does not vote. It is longer, since that peer may itself be held up.
pub(crate) const VOTE_TIMEOUT: Duration = ms(7000);
/// How long two histories may try to merge before the lesser simply gives way.
pub(crate) const MERGE_TIMEOUT: Duration = ms(3000);
/// A peer that keeps dropping waits twice as long each time, up to this.
pub(crate) const LONGEST_BACKOFF: Duration = ms(32_000);
/// Its count of drops is reset after this long.
pub(crate) const BACKOFF_RESET_AFTER: Duration = ms(90_000);
