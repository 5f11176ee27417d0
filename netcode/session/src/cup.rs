//! A cup: rounds of several games, with points for each place.

use std::cmp::Reverse;

use peercade_sim::{Game, Level, MAX_SEATS, Seat, Settings};
use serde::{Deserialize, Serialize};

use crate::limits::{CUP_ENTRANTS, CUP_ROUNDS};
use crate::{MatchResult, PlayerId, text};

/// The name of the preset by which a game is played in a cup. Without one its defaults apply.
pub const PRESET: &str = "cup";
/// The points for the first place of a heat. The places between it and the last get even steps.
pub const FIRST_POINTS: u8 = 10;
/// The points for the last place.
pub const LAST_POINTS: u8 = 2;

/// A cup as it stands. Profiles store it, so a change needs a new version of their format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cup {
    /// The same at every peer.
    pub id: u64,
    /// The id of each round's game.
    pub games: Vec<String>,
    /// The round that is being played or is next, from 0. It is past the last once the cup is over.
    pub round: u8,
    /// Everyone who has been in a round, in order of entry.
    pub entrants: Vec<Entrant>,
    /// The matches so far, in order. Only the last may be without points.
    pub heats: Vec<Heat>,
}

/// A person or a bot in a cup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// Who.
    pub who: Contestant,
    /// Their name at their last match.
    pub name: String,
}

/// What an [`Entrant`] is known by from round to round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contestant {
    /// A person.
    Person(PlayerId),
    /// A bot, after this many others of its level.
    Bot(Level, u8),
}

/// One match of a cup. A round has several where its game seats fewer than take part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heat {
    /// From 0.
    pub round: u8,
    /// The match's [`Recording::id`](crate::Recording::id).
    pub match_id: u64,
    /// By seat, a position in [`Cup::entrants`]; none for a bot that only fills a seat.
    pub seats: Vec<Option<u8>>,
    /// Those of the round's entrants who play in a later heat.
    pub waiting: Vec<u8>,
    /// By seat, once the match has a result that counts.
    pub points: Option<Vec<u8>>,
}

/// One line of a cup's table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing<'a> {
    /// From 1. Those with equal points and equally many first places share one.
    pub place: u8,
    /// Whose it is.
    pub entrant: &'a Entrant,
    /// Their points in all.
    pub points: u32,
    /// Their points in each round that they have played.
    pub rounds: Vec<Option<u8>>,
}

impl Cup {
    /// Whether all its rounds have been played.
    pub fn is_over(&self) -> bool {
        usize::from(self.round) >= self.games.len()
    }

    /// The matches that have given points, in order.
    pub fn scored(&self) -> impl DoubleEndedIterator<Item = &Heat> {
        self.heats.iter().filter(|heat| heat.points.is_some())
    }

    /// The table, best first.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let line = |(at, entrant): (u8, _)| {
            let mut rounds = vec![None; self.games.len()];
            for heat in self.scored() {
                if let Some(round) = rounds.get_mut(usize::from(heat.round)) {
                    *round = round.or(heat.points_of(at));
                }
            }
            let points = rounds.iter().flatten().map(|&points| u32::from(points)).sum();
            Standing { place: 1, entrant, points, rounds }
        };
        let rank = |it: &Standing| {
            (it.points, it.rounds.iter().filter(|&&points| points == Some(FIRST_POINTS)).count())
        };
        let mut table = Vec::from_iter((0..=u8::MAX).zip(&self.entrants).map(line));
        table.sort_by_key(|line| Reverse(rank(line)));
        let ranks = Vec::from_iter(table.iter().map(rank));
        for (line, own) in table.iter_mut().zip(&ranks) {
            line.place += ranks.iter().filter(|other| *other > own).count() as u8;
        }
        table
    }

    /// Whether its sizes, texts and references are sound. One from a peer or a file must pass.
    pub fn is_sound(&self) -> bool {
        let is_entrant = |at: &u8| usize::from(*at) < self.entrants.len();
        let is_sound = |heat: &Heat| {
            usize::from(heat.round) < self.games.len()
                && heat.seats.len() <= MAX_SEATS.into()
                && heat.waiting.len() <= CUP_ENTRANTS
                && heat.seats.iter().flatten().chain(&heat.waiting).all(is_entrant)
                && heat.points.as_ref().is_none_or(|points| points.len() == heat.seats.len())
        };
        (1..=CUP_ROUNDS).contains(&self.games.len())
            && self.games.iter().all(|game| text::is_name(game))
            && self.entrants.len() <= CUP_ENTRANTS
            && self.entrants.iter().all(|entrant| text::is_name(&entrant.name))
            && self.heats.len() <= CUP_ROUNDS * usize::from(MAX_SEATS)
            && self.heats.iter().all(is_sound)
    }

    /// Whether it is sound, and can be played on with `games`.
    pub(crate) fn is_valid(&self, games: &'static [Game]) -> bool {
        self.is_sound() && self.games.iter().all(|id| Game::newest(games, id).is_some())
    }

    /// The position of an entrant, who is added if they are new and there is room.
    pub(crate) fn enter(&mut self, entrant: Entrant) -> Option<u8> {
        let known = self.entrants.iter().position(|it| it.who == entrant.who);
        match known {
            Some(at) => self.entrants[at] = entrant,
            None if self.entrants.len() < CUP_ENTRANTS => self.entrants.push(entrant),
            None => return None,
        }
        Some(known.unwrap_or(self.entrants.len() - 1) as u8)
    }

    /// Gives the points of the match `id`, if that is the heat being played.
    pub(crate) fn score(&mut self, id: u64, result: &MatchResult) {
        let heat = self.heats.last_mut().filter(|it| it.match_id == id && it.points.is_none());
        if let Some(heat) = heat.filter(|_| result.counts) {
            heat.points = Some(points(result, heat.seats.len() as u8));
        }
    }
}

impl Heat {
    /// What the entrant at this position got in it.
    pub fn points_of(&self, entrant: u8) -> Option<u8> {
        let seat = self.seats.iter().position(|&it| it == Some(entrant))?;
        self.points.as_ref()?.get(seat).copied()
    }
}

/// The settings by which `game` is played in a cup.
pub fn settings(game: &Game) -> Settings {
    game.info.presets.iter().find(|it| it.name == PRESET).map(Settings::from).unwrap_or_default()
}

/// How many heats of `game` a round takes for a `field` of this many.
pub fn heats(game: &Game, field: usize) -> usize {
    field.div_ceil((*game.seats(&settings(game)).end()).into()).max(1)
}

/// The most heats that a round should have, given how many of its field are `people`. With more
/// than two somebody would sit out twice running, and each needs a person.
pub fn most_heats(people: usize) -> usize {
    people.clamp(1, 2)
}

/// By seat. Winners come first, then those who are still in, and then the scores decide. Nobody gets
/// what a bot earned for them.
fn points(result: &MatchResult, seats: u8) -> Vec<u8> {
    let rank = |seat: Seat| {
        (
            result.winners.contains(&seat),
            !result.out.contains(&seat),
            result.scores.get(seat.index()),
        )
    };
    let of = |seat: Seat| {
        let ahead = Seat::all(seats).filter(|&other| rank(other) > rank(seat)).count() as u8;
        let steps = seats.saturating_sub(1).max(1);
        FIRST_POINTS - ((FIRST_POINTS - LAST_POINTS) * ahead + steps / 2) / steps
    };
    Seat::all(seats).map(|seat| if result.left.contains(&seat) { 0 } else { of(seat) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_game::{self, GAMES};

    fn result(scores: &[i64]) -> MatchResult {
        let start = GAMES[0].start(&test_game::header("Ann").setup).unwrap();
        MatchResult { scores: scores.into(), ..MatchResult::from(&start) }
    }

    #[test]
    fn the_first_gets_ten_and_the_last_two_however_many_play_and_every_place_differs() {
        assert_eq!(points(&result(&[1, 5]), 2), [2, 10]);
        assert_eq!(points(&result(&[4, 3, 2, 1]), 4), [10, 7, 5, 2]);
        assert_eq!(points(&result(&[8, 7, 6, 5, 4, 3, 2, 1]), 8), [10, 9, 8, 7, 5, 4, 3, 2]);
    }

    #[test]
    fn a_winner_is_ahead_of_a_higher_score_a_tie_shares_and_one_who_left_gets_nothing() {
        let (winners, left) = (vec![Seat(4)], vec![Seat(0)]);
        let result = MatchResult { winners, left, ..result(&[9, 5, 5, 1, 0]) };
        assert_eq!(points(&result, 5), [0, 6, 6, 2, 10]);
    }

    #[test]
    fn one_who_is_out_first_is_last_whatever_their_score() {
        assert_eq!(
            points(&MatchResult { out: vec![Seat(0)], ..result(&[9, 5, 1]) }, 3),
            [2, 10, 6]
        );
    }

    #[test]
    fn first_places_break_a_tie_in_the_standings() {
        let bot = |nth| Entrant { who: Contestant::Bot(Level::Easy, nth), name: nth.to_string() };
        let heat = |round, points: [u8; 3]| Heat {
            round,
            match_id: 0,
            seats: vec![Some(0), Some(1), Some(2)],
            waiting: Vec::new(),
            points: Some(points.into()),
        };
        let (games, entrants) = (vec!["a".into(); 2], [0, 1, 2].map(bot).into());
        let heats = vec![heat(0, [6, 10, 2]), heat(1, [6, 2, 10])];
        let cup = Cup { id: 0, games, round: 2, entrants, heats };
        let table = cup.standings().into_iter().map(|it| (it.place, &*it.entrant.name, it.points));
        assert_eq!(Vec::from_iter(table), [(1, "1", 12), (1, "2", 12), (3, "0", 12)]);
    }
}
