//! What a room does with the player's actions.

use std::sync::Arc;
use std::time::Duration;

use peercade_sim::{Game, Level, Seat};
use rand::RngExt;

use super::Room;
use super::lifecycle::Lifecycle;
use crate::play::Play;
use crate::protocol::Message;
use crate::{Action, Audience, Closed, Event, LocalId, Player, PlayerKey, Resume};

impl Room {
    /// Takes the player's action.
    pub fn act(&mut self, now: Duration, action: Action) {
        self.notice_freeze(now);
        if !matches!(self.lifecycle, Lifecycle::Joining(_) | Lifecycle::Joined) {
            return;
        }
        let steering = matches!(
            action,
            Action::Buttons(..) | Action::Command(..) | Action::Secret(..) | Action::StandIn(..)
        );
        if let Err(reason) = self.perform(now, action) {
            self.events.push_back(Event::Refused(reason));
        }
        // At once, so that an action sees the effect of the one before it.
        if !steering {
            self.review(now);
        }
    }

    fn perform(&mut self, now: Duration, action: Action) -> Result<(), String> {
        match action {
            Action::Rename(name) => self.lobby.add_player(LocalId::OWNER, &name)?,
            Action::Ready(ready) => self.lobby.set_ready(ready),
            Action::Spectate(spectate) => self.lobby.set_spectate(spectate)?,
            Action::AddPlayer(id, name) => self.lobby.add_player(id, &name)?,
            Action::RemovePlayer(id) => self.lobby.remove_player(id),
            Action::LocalPlayers(count) => self.lobby.set_local_players(count)?,
            Action::Vote(id, game) => self.lobby.vote(id, game)?,
            Action::React(id, reaction) => self.react(now, id, reaction),
            Action::Say(words) | Action::SayToTeam(words) if words.trim().is_empty() => {}
            Action::Say(words) => self.say(now, Audience::Room, &words)?,
            Action::SayToTeam(words) => self.say(now, Audience::Team, &words)?,
            Action::Mute(key, muted) => self.chat.mute(key, muted),
            Action::Buttons(seat, buttons) => self.input.hold(seat, buttons),
            Action::Command(seat, command) => self.input.queue(seat, command),
            Action::Secret(seat, secret) => self.input.keep_secret(seat, secret),
            Action::StandIn(seat, stands_in) => self.input.stand_in(seat, stands_in),
            Action::KeepPause(keeps) => {
                self.play.iter_mut().for_each(|play| play.keep_pause(keeps))
            }
            Action::Suspend(suspended) => {
                self.input.suspended = suspended;
                self.play.iter_mut().filter(|_| suspended).for_each(Play::save);
            }
            Action::Away(away) => {
                self.input.away = away;
                self.play.iter_mut().filter(|_| away).for_each(Play::save);
            }
            Action::Closing => {
                self.play
                    .iter_mut()
                    .for_each(|play| play.show_goodbye(self.connections.identity()));
            }
            Action::Autopilot(level) => self.input.autopilot = level,
            Action::GoOnWithBots => self.play.iter_mut().for_each(Play::go_on_with_bots),
            Action::Resume(resume) => self.resume(now, resume)?,
            Action::IssueTicket(ticket) => self.lobby.issue_ticket(ticket),
            Action::ShowTicket(ticket) => self.lobby.shown = Some(ticket),
            Action::RecallWins(wins) => self.lobby.recall_wins(wins),
            Action::Host(action) => {
                let present = self.play.as_ref().map(Play::present).unwrap_or_default();
                self.lobby.control(action, &self.connections, present, self.rng.random())?;
            }
            Action::Leave if self.online => self.lifecycle = Lifecycle::Draining(now),
            Action::Leave => self.close(Closed::Left),
        }
        Ok(())
    }

    /// Whether a line for `audience` may pass between this screen and that of `other`. A screen with
    /// players of both teams is in neither's chat.
    pub(super) fn is_in_audience(&self, audience: Audience, other: PlayerKey) -> bool {
        let team = |key| {
            let mut teams = self.play.as_ref()?.teams_of(key);
            teams.next().filter(|&first| teams.all(|team| team == first))
        };
        audience == Audience::Room || team(other).is_some_and(|it| Some(it) == team(self.me))
    }

    fn say(&mut self, now: Duration, to: Audience, words: &str) -> Result<(), &'static str> {
        if !self.is_in_audience(to, self.me) {
            return Err("you are not in a team");
        }
        let line = self.chat.line(now, &self.lobby.state, (self.me, true), to, words);
        let line = line.ok_or("you are writing too fast; wait a moment")?;
        for person in self.lobby.state.here() {
            if self.is_in_audience(to, person.key) {
                self.connections.send(person.key, &Message::Say(to, line.text.clone()));
            }
        }
        self.add_line(line);
        Ok(())
    }

    fn resume(&mut self, now: Duration, resume: Resume) -> Result<(), &'static str> {
        let Resume { timeline, seats, id, practice } = resume;
        let is_unused =
            self.lobby.state.current.is_none() && self.connections.peers().next().is_none();
        if self.online && !(self.lobby.is_hosting() && is_unused && !seats.is_empty()) {
            return Err("a saved match can only be continued alone");
        }
        let mut timeline = Arc::unwrap_or_clone(timeline);
        let game = Game::newest(self.games, &timeline.header.game)
            .filter(|_| timeline.header.is_valid(self.games))
            .ok_or("this version of Peercade cannot play that match")?;
        let mut owners = timeline.header.players.clone();
        for (seat, player) in Seat::all(timeline.header.setup.seats).zip(&mut owners) {
            let (own, taken) = (player.key() == Some(self.me), seats.contains(&seat));
            // Online, the others may come back for their seats.
            let is_kept = self.online && !own || player.key().is_none();
            if taken && !own {
                *player = Player::Person { key: self.me, name: self.lobby.name().to_owned() };
            } else if !taken && !is_kept {
                *player = Player::Bot(Level::Medium);
            }
        }
        if !self.online {
            timeline.header.players.clone_from(&owners);
            timeline.changes.clear();
            self.lobby.set_up_like(game, &timeline.header);
        }
        let locals = self.lobby.seat_locally(&owners);
        self.events.extend(self.play.take().and_then(|mut play| play.record()));
        let id = id.unwrap_or_else(|| self.rng.random());
        self.lobby.announce(timeline.header.clone(), owners, locals, id);
        self.follow_config(now);
        self.play.iter_mut().for_each(|play| play.resume(now, &timeline, practice));
        Ok(())
    }
}
