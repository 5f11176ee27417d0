//! What `peer --host` does in the lobby.

use anyhow::{Result, ensure};
use peercade_session::{Action, HostAction, LobbyView};
use peercade_sim::{Setup, SyncMode};

use crate::flags::MatchFlags;

#[derive(clap::Args)]
#[command(next_help_heading = "Hosting")]
pub struct HostFlags {
    /// Create the room, with the match flags
    #[arg(long, requires = "humans")]
    host: bool,
    /// Start once this many people, the host included, are ready
    #[arg(long, value_name = "N", requires = "host", value_parser = clap::value_parser!(u8).range(1..))]
    humans: Option<u8>,
    /// rollback or lockstep [default: the game's own]
    #[arg(long, requires = "host")]
    mode: Option<SyncMode>,
    #[command(flatten)]
    flags: MatchFlags,
}

/// The match that a host is after.
pub struct HostSetup {
    /// The choices still to be made.
    choices: Vec<HostAction>,
    humans: usize,
}

impl HostFlags {
    /// Checks the flags before anybody has waited for a match that cannot begin.
    pub fn setup(&self, spectate: bool, local_players: u8) -> Result<Option<HostSetup>> {
        let Some(humans) = self.humans.filter(|_| self.host) else { return Ok(None) };
        ensure!(
            humans >= local_players,
            "--humans must be at least --local-players, which it counts"
        );
        let flags = &self.flags;
        let (game, settings, bots) = (flags.room_game()?, flags.settings()?, flags.levels()?);
        let seats = usize::from(humans) - usize::from(spectate) + bots.len();
        let seats = u8::try_from(seats).unwrap_or(u8::MAX);
        game.check(&Setup { seed: 0, seats, settings: settings.clone() })?;

        let mut choices = vec![
            HostAction::Game(game.info.id.to_owned()),
            HostAction::Settings(settings),
            HostAction::MaxPlayers(seats),
            HostAction::Seed(flags.seed),
            HostAction::MaxTicks(flags.max_ticks()),
        ];
        choices.extend(self.mode.map(HostAction::Mode));
        choices.extend(bots.into_iter().map(HostAction::AddBot));
        Ok(Some(HostSetup { choices, humans: humans.into() }))
    }
}

impl HostSetup {
    /// What to do next in `lobby`, where the host is `ready` or not.
    pub fn actions(&mut self, lobby: &LobbyView, ready: bool) -> Vec<Action> {
        if !self.choices.is_empty() {
            // A host that was started again may find its earlier bots.
            let old_bots = lobby.bots.iter().map(|_| HostAction::RemoveBot(0));
            return old_bots.chain(self.choices.drain(..)).map(Action::Host).collect();
        }
        let ready_members = lobby.members.iter().filter(|it| it.me || it.ready);
        let players = ready_members.flat_map(|it| it.players.iter().map(|player| (it.me, player)));
        let there = players.filter(|(own, player)| *own || player.seat().is_some()).count();
        let start = there >= self.humans;
        if start == ready { Vec::new() } else { vec![Action::Ready(start)] }
    }
}
