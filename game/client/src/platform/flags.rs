//! The desktop client's command line.

use std::error::Error;
use std::path::PathBuf;

use peercade_rules::GAMES;
use peercade_session::{Action, HostAction};
use peercade_sim::{Game, Level, Settings, Setup, SyncMode};
use peercade_transport::{Invite, Server};

use super::Launch;

/// Four games that friends play together from one link.
#[derive(clap::Parser)]
#[command(version)]
pub struct Flags {
    /// A room's link or code, or a replay file
    #[arg(value_name = "LINK")]
    open: Option<String>,
    /// The name that others see
    #[arg(long)]
    name: Option<String>,
    /// The signaling server, such as wss://example.org/ws
    #[arg(long, value_name = "URL")]
    server: Option<Server>,
    /// Create a room at once
    #[arg(long, conflicts_with_all = ["open", "players"])]
    create: bool,
    /// The window's size
    #[arg(long, value_name = "WxH", default_value = "1100x680", value_parser = size)]
    size: [u32; 2],
    /// Draw no more frames a second than this
    #[arg(long, value_name = "N")]
    fps: Option<u32>,

    /// Start a match of duel, maze, atoms or conquest at once; with --create, pick it
    #[arg(long, conflicts_with = "open", help_heading = "Match")]
    game: Option<String>,
    /// One seat each: novice, easy, medium, hard or expert
    #[arg(
        long,
        value_delimiter = ',',
        value_name = "BOT,…",
        requires = "game",
        help_heading = "Match"
    )]
    bots: Vec<Level>,
    /// How many play at this screen; 0 watches the bots
    #[arg(long, value_name = "N", default_value_t = 1, requires = "game", help_heading = "Match")]
    players: u8,
    /// The source of the match's randomness
    #[arg(long, value_name = "N", requires = "game", help_heading = "Match")]
    seed: Option<u64>,
    /// Any lobby setting; repeatable
    #[arg(long, value_name = "KEY=VALUE", requires = "game", help_heading = "Match")]
    set: Vec<String>,
    /// rollback or lockstep
    #[arg(long, requires = "game", help_heading = "Match")]
    mode: Option<SyncMode>,
}

impl Flags {
    /// What they ask for.
    pub fn launch(self) -> Result<Launch, Box<dyn Error>> {
        let is_file =
            |path: &PathBuf| path.is_file() || path.extension() == Some("pcreplay".as_ref());
        let file = self.open.as_ref().map(PathBuf::from).filter(is_file);
        let link = self.open.as_ref().filter(|_| file.is_none());
        Ok(Launch {
            invite: link.map(|link| Invite::parse(link, self.server.as_ref())).transpose()?,
            file,
            create: self.create,
            setup: self.game.as_ref().map_or(Ok(Vec::new()), |game| self.setup(game))?,
            name: self.name,
            server: self.server,
            size: self.size,
            max_fps: self.fps,
            ..Launch::default()
        })
    }

    fn setup(&self, id: &str) -> Result<Vec<Action>, Box<dyn Error>> {
        let game = Game::newest(GAMES, id).ok_or_else(|| {
            let known: Vec<_> = crate::games::playable().map(|(game, _)| game.info.id).collect();
            format!("there is no game {id:?}; the games are: {}", known.join(", "))
        })?;
        let mut settings = Settings::default();
        for pair in &self.set {
            let (key, value) =
                pair.split_once('=').ok_or(format!("--set takes KEY=VALUE, not {pair:?}"))?;
            settings.set_typed(game.info.settings, key, value)?;
        }
        let mut choices = vec![
            HostAction::Game(game.info.id.into()),
            HostAction::Settings(settings.clone()),
            HostAction::Seed(self.seed),
        ];
        choices.extend(self.mode.map(HostAction::Mode));
        let mut bots = self.bots.clone();
        if !self.create {
            if bots.is_empty() {
                bots = vec![
                    Level::Medium;
                    game.seats(&settings).start().saturating_sub(self.players).into()
                ];
            }
            let seats = self.players.saturating_add(bots.len().try_into().unwrap_or(u8::MAX));
            game.check(&Setup { seed: 0, seats, settings })?;
        }
        choices.extend(bots.into_iter().map(HostAction::AddBot));
        let choices = choices.into_iter().map(Action::Host);
        Ok(match self.create {
            true => choices.collect(),
            false => {
                let players = [Action::LocalPlayers(self.players)];
                players.into_iter().chain(choices).chain([Action::Ready(true)]).collect()
            }
        })
    }
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|pixels| (100..=8192).contains(pixels));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some([side(w)?, side(h)?]));
    sides.ok_or("a size looks like 1100x680, with sides from 100 to 8192")
}
