//! How well a bot plays in one match.

use peercade_sim::{Level, Seat};

use crate::dice::Dice;

/// From one level to the next.
const STEP: i32 = 100;
const BEST: i32 = 4 * STEP;
/// Apart from the streams of the games' own dice.
const DICE_STREAM: u64 = 1 << 32;

/// A bot's level, moved up or down by its form. Like a person it has good and bad matches: a bot
/// that always played alike would beat a given player always or never.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Skill(i32);

impl Skill {
    /// That of a level, in its usual form.
    pub const fn usual(level: Level) -> Skill {
        Skill(level.rank() as i32 * STEP)
    }

    /// That of a seat in the match with this `seed`. Its form is seldom far from the usual, and at
    /// most `spread_percent` of a level.
    pub fn in_match(level: Level, seed: u64, seat: Seat, spread_percent: i32) -> Skill {
        let mut dice = Dice::new(seed, DICE_STREAM + u64::from(seat.0));
        let form = dice.between(0, spread_percent) - dice.between(0, spread_percent);
        Skill((Skill::usual(level).0 + form).clamp(0, BEST))
    }

    /// A figure for this skill, given that of each level from novice to expert.
    pub fn pick(self, by_level: [i32; 5]) -> i32 {
        let lower = (self.0 / STEP).min(3);
        let (from, to) = (by_level[lower as usize], by_level[lower as usize + 1]);
        from + (to - from) * (self.0 - lower * STEP) / STEP
    }
}

/// The dice for a bot's mistakes in one `moment` of a match. They fall alike throughout that, so a
/// bot needs no memory to keep to a mistake.
pub(crate) fn mistakes(seed: u64, seat: Seat, moment: u32) -> Dice {
    Dice::new(seed ^ u64::from(moment) << 32, 2 * DICE_STREAM + u64::from(seat.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIGURES: [i32; 5] = [0, 10, 20, 40, 80];

    #[test]
    fn each_level_has_its_own_figure_in_its_usual_form() {
        assert!(Level::ALL.iter().map(|&level| Skill::usual(level).pick(FIGURES)).eq(FIGURES));
    }

    #[test]
    fn form_varies_by_match_within_its_spread() {
        let figure = |seed| Skill::in_match(Level::Hard, seed, Seat(0), 50).pick(FIGURES);
        let (least, most) = ((0..500).map(figure).min().unwrap(), (0..500).map(figure).max());
        assert!((30..34).contains(&least) && (52..=60).contains(&most.unwrap()));
    }
}
