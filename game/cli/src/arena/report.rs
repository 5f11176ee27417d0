//! What many matches came to.

use std::collections::BTreeMap;
use std::fmt;

use peercade_session::MatchResult;
use peercade_sim::{Seat, Stat};
use serde::Serialize;

use super::Played;
use crate::bots::BotMatch;
use crate::output::list;

#[derive(Serialize)]
pub struct Report {
    game: &'static str,
    matches: usize,
    bots: Vec<String>,
    /// By bot. A shared win counts for each who shares it.
    pub wins: Vec<usize>,
    pub wins_by_seat: Vec<usize>,
    /// By place in the turn order, in a game that has one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wins_by_order: Vec<usize>,
    /// By bot, the matches in which it scored more than any other.
    pub top_scores: Vec<usize>,
    /// Ended by the rules, with no winner.
    draws: usize,
    /// Cut short by `--max-ticks`.
    unfinished: usize,
    median_scores: Vec<i64>,
    ticks: Percentiles,
    stats: BTreeMap<&'static str, Summary>,
}

impl Report {
    pub(super) fn of(bot_match: &BotMatch, played: &[Played]) -> Report {
        let (seats, results) =
            (bot_match.bots.len(), Vec::from_iter(played.iter().map(|it| &it.result)));
        let seated = |bot: usize| {
            let rounds = results.iter().enumerate();
            rounds.map(move |(round, result)| (Seat(((bot + round) % seats) as u8), result))
        };
        let count =
            |test: &dyn Fn(&MatchResult) -> bool| results.iter().filter(|r| test(r)).count();
        let wins = |bot| seated(bot).filter(|(seat, result)| result.winners.contains(seat)).count();
        let scores =
            |bot| seated(bot).filter_map(|(seat, result)| result.scores.get(seat.index()).copied());
        let is_top = |(seat, result): &(Seat, &&MatchResult)| {
            let own = result.scores[seat.index()];
            result.scores.iter().filter(|&&score| score >= own).count() == 1
        };
        let places = played.first().map_or(0, |first| first.turn_order.len());
        let place_wins = |place: usize| {
            played.iter().filter(|it| it.result.winners.contains(&it.turn_order[place])).count()
        };
        let mut stats = BTreeMap::<_, Vec<_>>::new();
        for &(name, stat) in results.iter().flat_map(|result| &result.stats) {
            stats.entry(name).or_default().push(stat);
        }
        Report {
            game: bot_match.game.info.id,
            matches: results.len(),
            bots: bot_match.bots.iter().map(ToString::to_string).collect(),
            wins: (0..seats).map(wins).collect(),
            wins_by_seat: Seat::all(bot_match.setup.seats)
                .map(|seat| count(&|result| result.winners.contains(&seat)))
                .collect(),
            wins_by_order: (0..places).map(place_wins).collect(),
            top_scores: (0..seats).map(|bot| seated(bot).filter(is_top).count()).collect(),
            draws: count(&|result| result.finished && result.winners.is_empty()),
            unfinished: count(&|result| !result.finished),
            median_scores: (0..seats).map(|bot| Percentiles::of(scores(bot)).median).collect(),
            ticks: Percentiles::of(results.iter().map(|result| result.ticks.0.into())),
            stats: stats.into_iter().map(|(name, all)| (name, Summary::of(&all))).collect(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |n: usize| format!("{n} ({:.1}%)", 100.0 * n as f64 / self.matches as f64);
        writeln!(f, "{} matches of {}\n", self.matches, self.game)?;
        writeln!(f, "  {:<16}{:>16}{:>16}", "bot", "wins", "median score")?;
        for ((bot, &wins), score) in self.bots.iter().zip(&self.wins).zip(&self.median_scores) {
            writeln!(f, "  {bot:<16}{:>16}{score:>16}", share(wins))?;
        }
        writeln!(f, "\n  wins by seat: {}", list(self.wins_by_seat.iter().map(|&n| share(n))))?;
        if !self.wins_by_order.is_empty() {
            let shares = self.wins_by_order.iter().map(|&n| share(n));
            writeln!(f, "  wins by place in the turn order: {}", list(shares))?;
        }
        writeln!(f, "  top score by bot: {}", list(self.top_scores.iter().map(|&n| share(n))))?;
        writeln!(f, "  no winner: {}", share(self.draws))?;
        writeln!(f, "  unfinished: {}", share(self.unfinished))?;
        writeln!(f, "  ticks: {}", self.ticks)?;
        self.stats.iter().try_for_each(|(name, summary)| match summary {
            Summary::Numbers(spread) => writeln!(f, "  {name}: {spread}"),
            Summary::Words(counts) => {
                let words = counts.iter().map(|(word, &n)| format!("{word} {}", share(n)));
                writeln!(f, "  {name}: {}", list(words))
            }
        })
    }
}

/// What one stat came to over all matches.
#[derive(Serialize)]
#[serde(untagged)]
enum Summary {
    Numbers(Percentiles),
    Words(BTreeMap<&'static str, usize>),
}

impl Summary {
    fn of(stats: &[Stat]) -> Summary {
        let (mut numbers, mut words) = (Vec::new(), BTreeMap::new());
        for &stat in stats {
            match stat {
                Stat::Number(number) => numbers.push(number),
                Stat::Word(word) => *words.entry(word).or_default() += 1,
            }
        }
        if words.is_empty() {
            Summary::Numbers(Percentiles::of(numbers))
        } else {
            Summary::Words(words)
        }
    }
}

/// Nearest-rank percentiles, so each is a value that occurred.
#[derive(Debug, PartialEq, Serialize)]
struct Percentiles {
    min: i64,
    p10: i64,
    median: i64,
    p90: i64,
    max: i64,
}

impl Percentiles {
    fn of(values: impl IntoIterator<Item = i64>) -> Percentiles {
        let mut values: Vec<_> = values.into_iter().collect();
        values.sort_unstable();
        let at = |percent: usize| {
            let rank = (values.len() * percent).div_ceil(100);
            values.get(rank.saturating_sub(1)).copied().unwrap_or_default()
        };
        Percentiles { min: at(0), p10: at(10), median: at(50), p90: at(90), max: at(100) }
    }
}

impl fmt::Display for Percentiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Percentiles { min, p10, median, p90, max } = self;
        write!(f, "median {median}, middle 80% from {p10} to {p90}, all from {min} to {max}")
    }
}

#[cfg(test)]
mod tests {
    use super::Percentiles;

    #[test]
    fn percentiles_are_values_that_occurred() {
        let spread = Percentiles::of((1..=20).rev().map(|n| n * 10));
        assert_eq!(spread, Percentiles { min: 10, p10: 20, median: 100, p90: 180, max: 200 });
        assert_eq!(Percentiles::of([7]), Percentiles { min: 7, p10: 7, median: 7, p90: 7, max: 7 });
    }
}
