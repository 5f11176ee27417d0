//! Going out, and the end of a match.

use std::sync::Arc;

use peercade_sim::{Command, Seat};

use super::order::verb;
use super::{Conquest, Ending, Event, EventKind, HILL_TURNS, Holding, Land, Phase};

/// A match is decided once a side has this share of all the players' land, and of their troops.
const DECIDED_PERCENT: u32 = 70;

impl Conquest {
    /// The command by which a seat agrees to end a match that [`Conquest::is_decided`].
    pub const AGREE: Command = Command::new(0, verb::AGREE, []);

    /// Whether one side is so far ahead that the players may agree to stop.
    pub fn is_decided(&self) -> bool {
        let holdings = self.holdings();
        let (all, best) = (Holding::sum(holdings.iter()), self.standings(&holdings).max());
        let is_most = |part: u32, whole: u32| part * 100 >= whole * DECIDED_PERCENT;
        self.rules.version > 1
            && self.ending.is_none()
            && best.is_some_and(|best| {
                is_most(best.territories.into(), all.territories.into())
                    && is_most(best.troops, all.troops)
            })
    }

    /// Whether the seat has agreed to that.
    pub fn agrees(&self, seat: Seat) -> bool {
        self.agrees[seat.index()]
    }

    /// Whether the seat has land, and has not given it up.
    pub fn is_playing(&self, seat: Seat) -> bool {
        !self.gave_up[seat.index()] && self.is_in(seat)
    }

    /// Who would win if it ended now. Teammates win together, but for one who gave up.
    pub fn leaders(&self) -> Vec<Seat> {
        let is_king = |seat: Seat| {
            let mut kings = self.seated().filter(|&it| self.player(it).hill_turns == HILL_TURNS);
            kings.any(|king| self.is_friend(seat, Some(king)))
        };
        let holdings = self.holdings();
        let ranks = Vec::from_iter(self.seated().map(is_king).zip(self.standings(&holdings)));
        let is_best = |seat: &Seat| ranks.iter().all(|rank| *rank <= ranks[seat.index()]);
        self.seated().filter(is_best).filter(|seat| !self.gave_up[seat.index()]).collect()
    }

    /// By seat, what it holds together with its teammates.
    fn standings(&self, holdings: &[Holding]) -> impl Iterator<Item = Holding> {
        self.seated().map(|seat| {
            let friends = self.seated().filter(|&other| self.is_friend(seat, Some(other)));
            Holding::sum(friends.map(|friend| &holdings[friend.index()]))
        })
    }

    /// How many more territories a seat has than the strongest of its rivals.
    pub(super) fn lead(&self, seat: Seat) -> i32 {
        let holdings = self.holdings();
        let held = |seat: Seat| i32::from(holdings[seat.index()].territories);
        let rivals = self.seated().filter(|&other| !self.is_friend(seat, Some(other)));
        held(seat) - rivals.map(held).max().unwrap_or(0)
    }

    /// Whether any two who play on are rivals.
    pub(super) fn has_rivals(&self) -> bool {
        let mut playing = self.seated().filter(|&seat| self.is_playing(seat));
        playing.next().is_some_and(|first| playing.any(|it| !self.is_friend(first, Some(it))))
    }

    pub(super) fn agree(&mut self, seat: Seat, events: &mut Vec<Event>) {
        if self.agrees(seat) || !self.is_playing(seat) || !self.is_decided() {
            return;
        }
        self.agrees[seat.index()] = true;
        events.push(self.event(seat, EventKind::Agreed));
        self.review_agreement();
    }

    /// Ends the match if all who play on agree. An agreement lapses once the match is open again.
    pub(super) fn review_agreement(&mut self) {
        if self.ending.is_some() || !self.agrees.contains(&true) {
            return;
        }
        if !self.is_decided() {
            self.agrees.fill(false);
        } else if self.seated().all(|seat| self.agrees(seat) || !self.is_playing(seat)) {
            self.finish(Ending::Agreement);
        }
    }

    /// The land of a player who gives up turns neutral, and its troops stay. While orders are
    /// secret it waits, since bots work theirs out again from the map to reveal them.
    pub(super) fn give_up(&mut self, seat: Seat, events: &mut Vec<Event>) {
        if self.ending.is_some() {
            return;
        }
        self.gave_up[seat.index()] = true;
        let is_secret = self.round().is_some_and(|it| !matches!(it.phase, Phase::Resolving { .. }));
        if !is_secret || !self.has_rivals() {
            self.clear_surrendered(events);
        }
        if self.ending.is_none() && self.round.is_none() && self.turn.seat == seat {
            self.pass_turn(events);
        }
    }

    pub(super) fn clear_surrendered(&mut self, events: &mut Vec<Event>) {
        let leaving = self.seated().filter(|&seat| self.gave_up[seat.index()] && self.is_in(seat));
        let leaving = Vec::from_iter(leaving);
        leaving.iter().for_each(|&seat| self.knock_out(seat, None, events));
        self.finish_if_won(Ending::Surrender);
    }

    /// Hands what the loser still has to the heir.
    pub(super) fn knock_out(&mut self, loser: Seat, heir: Option<Seat>, events: &mut Vec<Event>) {
        for land in self.lands.iter_mut().filter(|land| land.owner == Some(loser)) {
            *land = Land::held(heir, land.troops);
        }
        self.players[loser.index()].capital = None;
        events.push(self.event(loser, EventKind::Out(heir)));
    }

    pub(super) fn finish_if_won(&mut self, how: Ending) {
        if !self.has_rivals() {
            self.finish(how);
        }
    }

    pub(super) fn finish(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.chronicle();
    }

    pub(super) fn chronicle(&mut self) {
        let holdings = self.holdings();
        Arc::make_mut(&mut self.history).push(holdings);
    }
}
