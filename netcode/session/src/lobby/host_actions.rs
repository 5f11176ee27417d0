//! What only the host may do.

use peercade_sim::{Game, MAX_SEATS, Seat, SettingError, Settings};

use super::Lobby;
use crate::connections::Connections;
use crate::limits::{IGNORED_KEYS, INPUT_DELAY_TICKS, LOCAL_PLAYERS};
use crate::protocol::Seats;
use crate::{Blocker, Header, HostAction, Player, PlayerKey};

/// Why a host's action cannot be done. The text is meant for the player.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("only the host can do that")]
    NotHost,
    #[error("there is no game {0:?}")]
    UnknownGame(String),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Blocked(#[from] Blocker),
    #[error("{0} must be from {1} to {2}")]
    Range(&'static str, u8, u8),
    #[error("every seat is taken")]
    NoSeat,
    #[error("an online room has one player at each screen")]
    SharedScreen,
    #[error("that person is not in the room")]
    Nobody,
    #[error("only a bot's seat in a running match can be given away, and only to a spectator")]
    SeatNotFree,
}

fn within(what: &'static str, value: u8, min: u8, max: u8) -> Result<u8, Refusal> {
    (min..=max).contains(&value).then_some(value).ok_or(Refusal::Range(what, min, max))
}

impl Lobby {
    /// Does `action`, given the seats that people are playing just now.
    pub fn control(
        &mut self,
        action: HostAction,
        connections: &Connections,
        present: Seats,
        entropy: u64,
    ) -> Result<(), Refusal> {
        if !self.is_hosting() {
            return Err(Refusal::NotHost);
        }
        match action {
            HostAction::Game(id) => {
                self.pick(Game::newest(self.games, &id).ok_or(Refusal::UnknownGame(id))?);
            }
            HostAction::Settings(settings) => {
                settings.check(self.game.info.settings)?;
                self.state.settings = settings;
            }
            HostAction::Mode(mode) => self.state.mode = mode,
            HostAction::InputDelay(ticks) => {
                let checked =
                    ticks.map(|ticks| within("the input delay", ticks, 0, INPUT_DELAY_TICKS));
                self.state.input_delay = checked.transpose()?;
            }
            HostAction::MaxPlayers(most) => {
                let (min, max) = self.game.seats(&self.state.settings).into_inner();
                self.state.max_players = within("the number of players", most, min, max)?;
            }
            HostAction::AddBot(_) if self.seating().len() >= self.seat_limit() => {
                return Err(Refusal::NoSeat);
            }
            HostAction::AddBot(level) => self.state.bots.push(level),
            HostAction::RemoveBot(at) => {
                // Those that did not fit go too, or one would step into the gap.
                self.state.bots.truncate(self.seating().bots.len());
                if at < self.state.bots.len() {
                    self.state.bots.remove(at);
                }
            }
            HostAction::LocalPlayers(2..) | HostAction::LocalPlayers(0) if self.online => {
                return Err(Refusal::SharedScreen);
            }
            HostAction::LocalPlayers(count) => {
                self.local_players = within("the number of players", count, 0, LOCAL_PLAYERS)?;
            }
            HostAction::Seed(seed) => self.state.seed = seed,
            HostAction::MaxTicks(ticks) => self.state.max_ticks = ticks,
            HostAction::Kick(key) => self.kick(key)?,
            HostAction::Lock(locked) => self.state.locked = locked,
            HostAction::GiveSeat(seat, key) => self.give_seat(seat, key, present)?,
            HostAction::Restart => {
                self.seating_blocker(connections).map_or(Ok(()), Err)?;
                self.start(entropy);
            }
            HostAction::EndMatch => self.state.current = None,
        }
        Ok(())
    }

    /// Makes `game` the next one, with its defaults.
    fn pick(&mut self, game: &'static Game) {
        if game.info.id != self.game.info.id {
            self.next_round();
        }
        self.game = game;
        self.state.game = game.info.id.to_owned();
        self.state.settings = Settings::default();
        self.state.mode = game.info.default_mode;
        self.state.max_players = MAX_SEATS;
    }

    /// Makes the next match one of `game` with the options and players of `header`, offline.
    pub fn set_up_like(&mut self, game: &'static Game, header: &Header) {
        self.pick(game);
        // Those of older rules may not fit.
        if header.setup.settings.check(game.info.settings).is_ok() {
            self.state.settings = header.setup.settings.clone();
        }
        let bots = header.players.iter().filter_map(|player| match player {
            Player::Bot(level) => Some(*level),
            Player::Person { .. } => None,
        });
        self.state.bots = bots.collect();
        self.local_players = header.setup.seats - self.state.bots.len() as u8;
    }

    fn kick(&mut self, key: PlayerKey) -> Result<(), Refusal> {
        let state = &mut self.state;
        state.person(key).filter(|_| key != self.me).ok_or(Refusal::Nobody)?;
        state.people.retain(|person| person.key != key);
        state.kicked.insert(0, key);
        state.kicked.truncate(IGNORED_KEYS);
        Ok(())
    }

    fn give_seat(&mut self, seat: Seat, key: PlayerKey, present: Seats) -> Result<(), Refusal> {
        let name = self.state.person(key).ok_or(Refusal::Nobody)?.name.clone();
        let config = self.state.current.as_mut();
        let config = config.filter(|config| !config.over && config.seats_of(key).is_empty());
        let owner = config.and_then(|config| config.owners.get_mut(seat.index()));
        *owner.filter(|_| !present.contains(seat)).ok_or(Refusal::SeatNotFree)? =
            Player::Person { key, name };
        Ok(())
    }
}
