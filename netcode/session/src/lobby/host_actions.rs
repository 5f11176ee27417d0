//! What only the host may do.

use peercade_sim::{Game, MAX_SEATS, Seat, Settings};

use super::Lobby;
use super::refusal::{Refusal, within};
use crate::connections::Connections;
use crate::limits::{IGNORED_KEYS, INPUT_DELAY_TICKS};
use crate::protocol::{MatchConfig, Seats};
use crate::{Header, HostAction, Player, PlayerId, PlayerKey};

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
            HostAction::Game(_)
            | HostAction::Settings(_)
            | HostAction::MaxPlayers(_)
            | HostAction::GiveSeat(..)
                if self.running_cup().is_some() =>
            {
                return Err(Refusal::InCup);
            }
            HostAction::Game(id) => {
                self.state.cup = None;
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
            HostAction::AddBot(_) if self.fitting_bots().len() >= self.room_for_bots() => {
                return Err(Refusal::NoSeat);
            }
            HostAction::AddBot(level) => self.state.bots.push(level),
            HostAction::RemoveBot(at) => {
                // Those that did not fit go too, or one would step into the gap.
                self.state.bots.truncate(self.fitting_bots().len());
                if at < self.state.bots.len() {
                    self.state.bots.remove(at);
                }
            }
            HostAction::Rotation(rotation) => self.set_rotation(rotation),
            HostAction::Pick(player, picked) => self.pick_player(player, picked)?,
            HostAction::Keep(kept) => self.state.kept = kept,
            HostAction::StartCup(games) => self.start_cup(games, entropy)?,
            HostAction::ResumeCup(cup) => self.resume_cup(cup)?,
            HostAction::EndCup => self.end_cup(),
            HostAction::Seed(seed) => self.state.seed = seed,
            HostAction::MaxTicks(ticks) => self.state.max_ticks = ticks,
            HostAction::Kick(key) => self.kick(key)?,
            HostAction::Lock(locked) => self.state.locked = locked,
            HostAction::GiveSeat(seat, player) => self.give_seat(seat, player, present)?,
            HostAction::Restart => {
                let seating = self.seating_again();
                self.seating_blocker(&seating, connections).map_or(Ok(()), Err)?;
                self.start(seating, entropy);
            }
            HostAction::EndMatch => self.state.current = None,
        }
        Ok(())
    }

    /// Makes `game` the next one, with its defaults.
    pub(super) fn pick(&mut self, game: &'static Game) {
        if game.info.id != self.game.info.id {
            self.next_round();
        }
        self.game = game;
        self.state.game = game.info.id.to_owned();
        self.state.settings = Settings::default();
        self.state.mode = game.info.default_mode;
        self.state.max_players = MAX_SEATS;
    }

    /// Makes the next match one of `game` with the options and bots of `header`, offline.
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
    }

    fn kick(&mut self, key: PlayerKey) -> Result<(), Refusal> {
        let state = &mut self.state;
        state.person(key).filter(|_| key != self.me).ok_or(Refusal::Nobody)?;
        state.people.retain(|person| person.key != key);
        state.kicked.insert(0, key);
        state.kicked.truncate(IGNORED_KEYS);
        Ok(())
    }

    fn give_seat(&mut self, seat: Seat, id: PlayerId, present: Seats) -> Result<(), Refusal> {
        let name = self.state.player(id).ok_or(Refusal::Nobody)?.said.name.clone();
        let is_free = |config: &&mut MatchConfig| {
            !config.over && config.seats_of(id.key).is_empty() && seat.index() < config.owners.len()
        };
        let config = self.state.current.as_mut().filter(is_free);
        let config = config.filter(|_| !present.contains(seat)).ok_or(Refusal::SeatNotFree)?;
        config.owners[seat.index()] = Player::Person { key: id.key, name };
        config.locals[seat.index()] = id.local;
        Ok(())
    }
}
