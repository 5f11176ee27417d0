//! The room to go back to after a crash or a reload.

use peercade_session::{Action, HostAction, Resume, Rotation, View};
use peercade_sim::{Level, Settings, SyncMode};
use serde::{Deserialize, Serialize};

use crate::clock::now_ms;
use crate::document::Document;
use crate::{MatchId, Profile};

/// How long a room is worth going back to.
const ROOM_MS: u64 = 12 * 60 * 60 * 1000;

const EMBEDDED: &str = "embedded:";

/// Where to find a room again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastRoom {
    /// Its signaling server, `embedded:PORT` for one inside this program, or the whole link to a
    /// room on relays.
    pub server: String,
    /// Its code.
    pub code: String,
    /// Whether the player had the host's controls, and so opens it again if it is empty.
    pub hosted: bool,
    /// How it stood, if nobody else was in it to keep that.
    #[serde(default)]
    pub setup: Option<RoomSetup>,
    /// How the internet reached it, if its server was inside this program.
    #[serde(default)]
    pub internet: InternetAccess,
    /// The id of the cup that was being played, in case nobody is left in the room to keep it.
    #[serde(default)]
    pub cup: Option<u64>,
}

/// How the internet reached a room whose server was inside this program.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InternetAccess {
    /// Whether a port in the router was wanted.
    pub wants_port: bool,
    /// The one that it had.
    pub port: Option<u16>,
    /// Its link on relays.
    pub relays: Option<String>,
}

/// What a host chose, and the match that was running.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSetup {
    game: String,
    settings: Settings,
    mode: SyncMode,
    input_delay: Option<u8>,
    /// None for as many as the game seats.
    max_players: Option<u8>,
    bots: Vec<Level>,
    locked: bool,
    #[serde(default)]
    rotation: Rotation,
    /// Its [`Recording::id`](peercade_session::Recording::id).
    running: Option<u64>,
}

impl LastRoom {
    /// What [`LastRoom::server`] holds for a server inside this program.
    pub fn own_server(port: u16) -> String {
        format!("{EMBEDDED}{port}")
    }

    /// The port of its server, if that was inside this program.
    pub fn own_port(&self) -> Option<u16> {
        self.server.strip_prefix(EMBEDDED)?.parse().ok()
    }
}

impl RoomSetup {
    /// That of a room whose host is alone in it.
    pub fn of(view: &View) -> Option<RoomSetup> {
        let lobby = &view.lobby;
        let most = *lobby.game.seats(&lobby.settings).end();
        (lobby.hosting && lobby.members.len() == 1).then(|| RoomSetup {
            game: lobby.game.info.id.to_owned(),
            settings: lobby.settings.clone(),
            mode: lobby.mode,
            input_delay: lobby.input_delay,
            max_players: Some(lobby.max_players).filter(|&players| players < most),
            bots: lobby.bots.clone(),
            locked: lobby.locked,
            rotation: lobby.rotation,
            running: view.play.as_ref().filter(|play| play.result.is_none()).map(|play| play.id),
        })
    }
}

#[derive(Serialize, Deserialize)]
struct RoomFile {
    room: Option<LastRoom>,
    saved_at_ms: u64,
}

impl Document for RoomFile {
    const VERSION: u32 = 2;
}

impl Profile {
    /// The room that this key was last in, if it did not leave and that was in the last 12 hours.
    pub fn room(&self) -> Option<LastRoom> {
        let file: RoomFile = self.or_report(self.store().load(&self.room_file()?))??;
        file.room.filter(|_| now_ms().abs_diff(file.saved_at_ms) < ROOM_MS)
    }

    /// Notes the room to come back to after a crash or a reload, or that there is none.
    pub fn set_room(&self, room: Option<&LastRoom>) {
        let Some(name) = self.room_file() else { return };
        let file = RoomFile { room: room.cloned(), saved_at_ms: now_ms() };
        self.or_report(self.store().writer(&name).and_then(|writer| writer.save(&name, &file)));
    }

    /// What makes a newly opened room as `room` was, with its cup and its match if they are unfinished.
    pub fn restore(&self, room: LastRoom) -> Vec<Action> {
        let mut actions = room.setup.map(|setup| self.restore_setup(setup)).unwrap_or_default();
        let cup = room.cup.and_then(|id| self.online_cup(id));
        actions.extend(cup.iter().flat_map(|record| self.resume_cup(record)));
        actions
    }

    fn restore_setup(&self, setup: RoomSetup) -> Vec<Action> {
        let mut choices = vec![
            HostAction::Game(setup.game),
            HostAction::Settings(setup.settings),
            HostAction::Mode(setup.mode),
            HostAction::InputDelay(setup.input_delay),
            HostAction::Rotation(setup.rotation),
            HostAction::Lock(setup.locked),
        ];
        choices.extend(setup.max_players.map(HostAction::MaxPlayers));
        choices.extend(setup.bots.into_iter().map(HostAction::AddBot));
        let resume = setup.running.and_then(|id| {
            let record = self.find(MatchId::of(id, Some(self.identity().key())))?;
            let resume = self.resume(&record).filter(|_| record.online)?;
            Some(Action::Resume(Resume { id: Some(id), practice: false, ..resume }))
        });
        choices.into_iter().map(Action::Host).chain(resume).collect()
    }

    fn room_file(&self) -> Option<String> {
        self.key().slot().map(|slot| format!("rooms/{slot}.json"))
    }
}
