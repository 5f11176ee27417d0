//! What a room does with the player's wishes.

use std::time::Duration;

use peercade_sim::{Game, Level, Seat};
use rand::RngExt;

use super::{Door, Room};
use crate::play::Play;
use crate::wire::Message;
use crate::{Action, Closed, Event, Player, Timeline, text};

impl Room {
    /// Takes the player's wish.
    pub fn act(&mut self, now: Duration, action: Action) {
        self.notice_freeze(now);
        if !matches!(self.door, Door::Knocking(_) | Door::Inside) {
            return;
        }
        let steering = matches!(action, Action::Buttons(..) | Action::Command(..));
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
            Action::Rename(name) => self.lobby.name = text::name(&name),
            Action::Ready(ready) => self.lobby.set_ready(ready),
            Action::Spectate(spectate) => self.lobby.spectate = spectate,
            Action::Say(words) if words.trim().is_empty() => {}
            Action::Say(words) => self.say(now, &words)?,
            Action::Mute(key, muted) => self.chat.mute(key, muted),
            Action::Buttons(seat, buttons) => self.controls.hold(seat, buttons),
            Action::Command(seat, command) => self.controls.queue(seat, command),
            Action::Suspend(suspended) => self.controls.suspended = suspended,
            Action::Away(away) => self.controls.away = away,
            Action::Autopilot(level) => self.controls.autopilot = level,
            Action::GoOnWithBots => self.play.iter_mut().for_each(Play::go_on_with_bots),
            Action::Record => self.events.extend(self.play.as_ref().and_then(Play::record)),
            Action::TakeOver(timeline, seats) => self.take_over(now, &timeline, &seats)?,
            Action::Host(action) => {
                let present = self.play.as_ref().map(Play::present).unwrap_or_default();
                let done = self.lobby.control(action, &self.mesh, present, self.rng.random());
                done.map_err(|refusal| refusal.to_string())?;
            }
            Action::Leave if self.online => self.door = Door::Lingering(now),
            Action::Leave => self.close(Closed::Left),
        }
        Ok(())
    }

    fn say(&mut self, now: Duration, words: &str) -> Result<(), &'static str> {
        let line = self.chat.line(now, &self.lobby.charter, (self.me, true), words);
        let line = line.ok_or("you are writing too fast; wait a moment")?;
        for person in self.lobby.charter.here() {
            self.mesh.send(person.key, &Message::Say(line.text.clone()));
        }
        self.add_line(line);
        Ok(())
    }

    fn take_over(
        &mut self,
        now: Duration,
        timeline: &Timeline,
        seats: &[Seat],
    ) -> Result<(), String> {
        if self.online {
            return Err("a recorded match can only be continued offline".into());
        }
        let mut header = timeline.header.clone();
        for (seat, player) in Seat::all(header.setup.seats).zip(&mut header.players) {
            *player = match &*player {
                Player::Person { key, .. } if *key == self.me && seats.contains(&seat) => continue,
                _ if seats.contains(&seat) => {
                    Player::Person { key: self.me, name: self.lobby.name.clone() }
                }
                Player::Person { .. } => Player::Bot(Level::Medium),
                Player::Bot(_) => continue,
            };
        }
        let game = Game::newest(self.games, &header.game)
            .filter(|_| header.is_sound(self.games))
            .ok_or("this version of Peercade cannot play that match")?;
        self.lobby.pick(game);
        self.lobby.announce(header, self.rng.random());
        self.follow_plan(now);
        self.play.iter_mut().for_each(|play| play.resume(now, timeline));
        Ok(())
    }
}
