//! Who sits in the next match, and who waits.

use std::cmp::Reverse;

use peercade_sim::{Level, MAX_SEATS};

use super::Lobby;
use super::heats::NextHeat;
use super::refusal::Refusal;
use crate::{PlayerId, Rotation};

/// Who plays a match.
pub(super) struct Seating {
    /// By seat. That is in order of arrival, so that colours change as little as they can.
    pub people: Vec<PlayerId>,
    /// They sit after the people.
    pub bots: Vec<Level>,
    /// Those who want to play and have no seat, the next first.
    pub queue: Vec<PlayerId>,
    /// What the match is in the cup.
    pub heat: Option<NextHeat>,
}

impl Seating {
    pub fn len(&self) -> u8 {
        (self.people.len() + self.bots.len()) as u8
    }
}

impl Lobby {
    pub(super) fn seat_limit(&self) -> u8 {
        let allowed = self.game.seats(&self.state.settings);
        self.state.max_players.clamp(*allowed.start(), *allowed.end())
    }

    /// The seats that people leave free. A cup's bots take part in all its games.
    pub(super) fn room_for_bots(&self) -> usize {
        let (seats, people) = match self.running_cup() {
            Some(_) => (MAX_SEATS, self.state.willing().count()),
            None => (self.seat_limit(), self.chosen(self.queue()).len()),
        };
        usize::from(seats).saturating_sub(people)
    }

    /// The bots that still fit, since people come first.
    pub(super) fn fitting_bots(&self) -> &[Level] {
        &self.state.bots[..self.state.bots.len().min(self.room_for_bots())]
    }

    /// Everyone who wants to play. Those who have waited longest come first, and of those who have
    /// waited equally long, those who have played least.
    pub(super) fn queue(&self) -> Vec<PlayerId> {
        let mut queue = Vec::from_iter(self.state.willing());
        let stays = self.state.rotation == Rotation::WinnerStays && self.running_cup().is_none();
        // Somebody else must get a seat.
        let stays =
            stays && queue.iter().filter(|(_, it)| it.won_last).count() < self.seat_limit().into();
        queue.sort_by_key(|(_, it)| (Reverse(stays && it.won_last), it.waiting_since, it.played));
        queue.into_iter().map(|(id, _)| id).collect()
    }

    pub(super) fn seating(&self) -> Seating {
        self.seating_from(self.queue())
    }

    /// The same for a match that is begun again, whose players keep their seats.
    pub(super) fn seating_again(&self) -> Seating {
        let mut queue = self.queue();
        if let Some(config) = self.state.running() {
            queue.sort_by_key(|&id| config.seat_of(id).is_none());
        }
        self.seating_from(queue)
    }

    fn seating_from(&self, mut queue: Vec<PlayerId>) -> Seating {
        let heat = self.next_heat(&queue);
        let (chosen, bots) = match &heat {
            Some(heat) => (heat.people().collect(), heat.bots().collect()),
            None => (self.chosen(queue.clone()), self.fitting_bots().to_vec()),
        };
        queue.retain(|id| !chosen.contains(id));
        let people = self.state.willing().map(|(id, _)| id).filter(|id| chosen.contains(id));
        Seating { people: people.collect(), bots, queue, heat }
    }

    fn chosen(&self, mut queue: Vec<PlayerId>) -> Vec<PlayerId> {
        if self.state.rotation == Rotation::ByHand {
            queue.retain(|&id| self.state.player(id).is_some_and(|player| player.picked));
        }
        queue.truncate(self.seat_limit().into());
        queue
    }

    /// Seating by hand begins with those who would have played.
    pub(super) fn set_rotation(&mut self, rotation: Rotation) {
        let seated = self.seating().people;
        self.state.players_mut().for_each(|(id, player)| player.picked = seated.contains(&id));
        self.state.rotation = rotation;
    }

    pub(super) fn pick_player(&mut self, id: PlayerId, picked: bool) -> Result<(), Refusal> {
        self.state.player(id).ok_or(Refusal::Nobody)?;
        let mut seated = self.chosen(self.queue());
        seated.retain(|&other| other != id);
        if picked && seated.len() >= self.seat_limit().into() {
            return Err(Refusal::NoSeat);
        }
        seated.extend(picked.then_some(id));
        self.state.players_mut().for_each(|(id, player)| player.picked = seated.contains(&id));
        Ok(())
    }
}
