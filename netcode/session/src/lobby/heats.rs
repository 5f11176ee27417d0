//! How a room plays a cup: which game is next, and who plays in which heat.

use std::sync::Arc;

use peercade_sim::{Game, Level, MAX_SEATS};

use super::Lobby;
use super::refusal::Refusal;
use super::seating::Seating;
use crate::cup::{self, Contestant, Cup, Entrant, Heat};
use crate::protocol::MatchId;
use crate::{Blocker, CupView, LocalId, PlayerId, text};

/// The level of a bot that only fills a seat.
const FILLER: Level = Level::Medium;

/// The next match of a cup.
pub(super) struct NextHeat {
    round: u8,
    game: &'static Game,
    /// People first.
    playing: Vec<Contestant>,
    fillers: usize,
    waiting: Vec<Contestant>,
    /// How many more heats the round takes, with this one.
    heats: usize,
}

impl NextHeat {
    pub fn people(&self) -> impl Iterator<Item = PlayerId> {
        self.playing.iter().filter_map(person)
    }

    pub fn bots(&self) -> impl Iterator<Item = Level> {
        let own = self.playing.iter().filter_map(|who| match who {
            Contestant::Bot(level, _) => Some(*level),
            Contestant::Person(_) => None,
        });
        own.chain(std::iter::repeat_n(FILLER, self.fillers))
    }
}

fn person(who: &Contestant) -> Option<PlayerId> {
    if let Contestant::Person(id) = who { Some(*id) } else { None }
}

impl Lobby {
    /// The cup, unless it is over.
    pub(super) fn running_cup(&self) -> Option<&Cup> {
        self.state.cup.as_deref().filter(|cup| !cup.is_over())
    }

    pub(super) fn start_cup(&mut self, games: Vec<String>, id: u64) -> Result<(), Refusal> {
        self.state.running().map_or(Ok(()), |_| Err(Blocker::Running))?;
        let known = |id: String| {
            let game = Game::newest(self.games, &id).ok_or(Refusal::UnknownGame(id));
            game.map(|game| game.info.id.to_owned())
        };
        let games = games.into_iter().map(known).collect::<Result<_, _>>()?;
        let cup = Cup { id, games, round: 0, entrants: Vec::new(), heats: Vec::new() };
        self.state.cup = Some(cup.is_sound().then(|| Arc::new(cup)).ok_or(Refusal::UnplayableCup)?);
        self.state.current = None;
        self.next_round();
        Ok(())
    }

    /// A match that was resumed just before is taken for the cup's, if it has that one's id.
    pub(super) fn resume_cup(&mut self, cup: Arc<Cup>) -> Result<(), Refusal> {
        if !cup.is_valid(self.games) {
            return Err(Refusal::UnplayableCup);
        }
        let entrant = |at: &u8| &cup.entrants[usize::from(*at)];
        let last_round = cup.heats.last().map(|heat| heat.round);
        let heats = cup.heats.iter().filter(|heat| Some(heat.round) == last_round);
        let mut field =
            Vec::from_iter(heats.flat_map(|it| it.seats.iter().flatten().chain(&it.waiting)));
        field.sort();
        field.dedup();
        if !field.is_empty() {
            let is_own = |at: &&u8| person(&entrant(at).who).is_some_and(|id| id.key == self.me);
            // Online, one who had no part in the last round came late, and wants to play.
            self.spectate = !self.online || field.iter().any(is_own);
            self.state.bots.clear();
            self.players.truncate(1);
        }
        for Entrant { who, name } in field.into_iter().map(entrant) {
            match *who {
                Contestant::Bot(level, _) => self.state.bots.push(level),
                Contestant::Person(id) if id.key != self.me => {}
                Contestant::Person(id) if id.local == LocalId::OWNER => self.spectate = false,
                Contestant::Person(id) => self.add_player(id.local, name)?,
            }
        }
        self.state.bots.truncate(MAX_SEATS.into());
        if let Some((config, heat)) = self.state.current.as_mut().zip(cup.heats.last())
            && config.id == heat.match_id
        {
            for (local, at) in config.locals.iter_mut().zip(&heat.seats) {
                *local =
                    at.iter().find_map(|at| person(&entrant(at).who)).map_or(*local, |id| id.local);
            }
        }
        self.state.cup = Some(cup);
        Ok(())
    }

    pub(super) fn end_cup(&mut self) {
        if self.state.cup.take().is_some() {
            self.state.current.take_if(|config| config.over);
            self.pick(self.game);
            self.next_round();
        }
    }

    /// As the host, moves the cup to the round that is due, and sets its game up.
    pub fn review_cup(&mut self) {
        let is_between_matches = self.state.running().is_none();
        let Some(cup) = self.state.cup.as_deref().filter(|_| is_between_matches) else { return };
        let (round, _) = self.due_round(cup, &self.queue());
        if let Some(cup) = self.state.cup.as_mut().filter(|cup| cup.round != round) {
            Arc::make_mut(cup).round = round;
        }
        if let Some(NextHeat { game, .. }) = self.next_heat(&self.queue()) {
            let settings = cup::settings(game);
            if game != self.game || settings != self.state.settings {
                self.pick(game);
                self.state.settings = settings;
            }
        }
    }

    /// The round that is being played, and who has yet to play in it, people first. A round goes on
    /// for as long as one of the people who wait for its next heat is here.
    fn due_round(&self, cup: &Cup, queue: &[PlayerId]) -> (u8, Vec<Contestant>) {
        let bots = &self.state.bots;
        let bots = (0..bots.len()).map(|at| {
            Contestant::Bot(bots[at], bots[..at].iter().filter(|&&it| it == bots[at]).count() as u8)
        });
        let room = usize::from(MAX_SEATS).saturating_sub(queue.len());
        let people = queue.iter().copied().map(Contestant::Person);
        let mut field = Vec::from_iter(people.chain(bots.take(room)));
        let Some(last) = cup.scored().next_back() else { return (0, field) };
        let waits = |who: &Contestant| {
            last.waiting.iter().any(|&at| cup.entrants[usize::from(at)].who == *who)
        };
        // Once the next round has begun, there is no way back.
        let is_latest = cup.heats.last().is_some_and(|heat| heat.round == last.round);
        if is_latest && field[..queue.len()].iter().any(waits) {
            field.retain(waits);
            return (last.round, field);
        }
        (last.round + 1, field)
    }

    /// The cup's next match, given who wants to play. While one is running, it is that one again.
    pub(super) fn next_heat(&self, queue: &[PlayerId]) -> Option<NextHeat> {
        let cup = self.state.cup.as_deref()?;
        let (round, mut waiting) = self.due_round(cup, queue);
        let planned = Game::newest(self.games, cup.games.get(usize::from(round))?)?;
        // A heat that was not finished is played again by those who began it.
        if let Some(heat) = cup.heats.last().filter(|heat| heat.points.is_none()) {
            let began = |who: &Contestant| {
                heat.seats.iter().flatten().any(|&at| cup.entrants[usize::from(at)].who == *who)
            };
            waiting.sort_by_key(|who| (person(who).is_none(), !began(who)));
        }
        let people = waiting.iter().filter_map(person).count();
        let is_later_heat = cup.scored().any(|heat| heat.round == round);
        let game = match is_later_heat {
            true => planned,
            false => self.fitting_game(cup, round, planned, (waiting.len(), people)),
        };

        let heats = cup::heats(game, waiting.len());
        let (size, share) = (waiting.len().div_ceil(heats), people.div_ceil(heats));
        let bots = waiting.split_off(people);
        let (first_bots, later_bots) = bots.split_at((size - share).min(bots.len()));
        let playing = [&waiting[..share], first_bots].concat();
        let waiting = [&waiting[share..], later_bots].concat();
        let fewest = usize::from(*game.seats(&cup::settings(game)).start()).max(2);
        let fillers = if is_later_heat { fewest.saturating_sub(playing.len()) } else { 0 };
        Some(NextHeat { round, game, playing, fillers, waiting, heats })
    }

    /// The `planned` game, if the `field`, of which so many are `people`, can play it in heats that
    /// each have a person. Otherwise one that they can, and that the cup has least of.
    fn fitting_game(
        &self,
        cup: &Cup,
        round: u8,
        planned: &'static Game,
        (field, people): (usize, usize),
    ) -> &'static Game {
        let excess = |game: &Game| cup::heats(game, field).saturating_sub(cup::most_heats(people));
        let is = |game: &Game, round: Option<u8>| {
            round.and_then(|it| cup.games.get(usize::from(it))).is_some_and(|id| id == game.info.id)
        };
        let newest = self.games.iter().filter_map(|game| Game::newest(self.games, game.info.id));
        let best = newest.min_by_key(|game| {
            let repeats = is(game, round.checked_sub(1)) || is(game, Some(round + 1));
            let rounds = cup.games.iter().filter(|id| *id == game.info.id).count();
            (excess(game), *game != planned, repeats, rounds)
        });
        best.unwrap_or(planned)
    }

    /// Notes the match `id` as the cup's next heat. Any other match puts a finished cup away.
    pub(super) fn start_heat(&mut self, seating: &Seating, id: MatchId) {
        let Some((next, cup)) = seating.heat.as_ref().zip(self.state.cup.take()) else { return };
        let mut cup = Arc::unwrap_or_clone(cup);
        let mut enter = |who: Contestant| {
            let name = match who {
                Contestant::Person(id) => self.state.player(id)?.said.name.clone(),
                Contestant::Bot(level, nth) => text::bot_name(level, vec![level; nth.into()]),
            };
            cup.enter(Entrant { who, name })
        };
        let people = seating.people.iter().copied().map(Contestant::Person);
        let bots = next.playing.iter().copied().filter(|who| person(who).is_none());
        let mut seats = Vec::from_iter(people.chain(bots).map(&mut enter));
        seats.resize(seating.len().into(), None);
        let waiting = next.waiting.iter().copied().filter_map(enter).collect();
        cup.heats.retain(|heat| heat.points.is_some());
        cup.heats.push(Heat { round: next.round, match_id: id, seats, waiting, points: None });
        next.game.info.id.clone_into(&mut cup.games[usize::from(next.round)]);
        self.state.cup = Some(Arc::new(cup));
    }

    pub(super) fn cup_view(&self, next: Option<&NextHeat>) -> Option<CupView> {
        let cup = self.state.cup.clone()?;
        let Some(next) = next else {
            return Some(CupView { cup, heat: (1, 1), bots: Vec::new(), left_out: None });
        };
        let done = cup.scored().filter(|heat| heat.round == next.round).count();
        let planned = Game::newest(self.games, &cup.games[usize::from(next.round)]);
        let left_out = planned.map(|game| game.info.id).filter(|&id| id != next.game.info.id);
        let heat = (done as u8 + 1, (done + next.heats) as u8);
        Some(CupView { cup, heat, bots: next.bots().collect(), left_out })
    }
}
