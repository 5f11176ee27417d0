//! The arithmetic of one attack.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// Each side's power is scaled by one of these percentages, all equally likely.
pub(super) const ROLLS: RangeInclusive<u32> = 80..=120;
const MARCH_PERCENT: u32 = 70;
const SURVIVE_PERCENT: u32 = 60;
const DEFENDER_LOSS_PERCENT: u32 = 30;

/// Two stacks about to fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Battle {
    /// The troops on the attacking territory, of which one stays out of it. At least 2.
    pub stack: u16,
    /// The troops on the attacked territory.
    pub defenders: u16,
    /// What the ground makes of the attack, where 100 is no change.
    pub attack_percent: u16,
    /// What the ground and walls make of the defence.
    pub defence_percent: u16,
}

/// The troops on both territories after a [`Battle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BattleResult {
    /// On the attacking territory.
    pub behind: u16,
    /// On the attacked one, whoever now holds it.
    pub there: u16,
}

/// The two random factors of a [`Battle`], in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rolls {
    /// The attacker's.
    pub attack: u8,
    /// The defender's.
    pub defence: u8,
}

/// An exact chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    /// How many of [`Odds::CASES`] succeed.
    pub wins: u32,
}

impl Odds {
    /// The number of pairs of rolls.
    pub const CASES: u32 = (*ROLLS.end() - *ROLLS.start() + 1).pow(2);

    /// The nearest whole percentage, but 0 or 100 only if the result is certain.
    pub fn percent(self) -> u32 {
        match self.wins {
            0 => 0,
            Odds::CASES => 100,
            wins => ((wins * 100 + Odds::CASES / 2) / Odds::CASES).clamp(1, 99),
        }
    }

    /// The chance that `attack` beats `defence` once each has been rolled for.
    pub(super) const fn of(attack: u32, defence: u32) -> Odds {
        let (mut wins, mut roll, mut beaten) = (0, *ROLLS.start(), *ROLLS.start());
        while roll <= *ROLLS.end() {
            while beaten <= *ROLLS.end() && defence * beaten < attack * roll {
                beaten += 1;
            }
            wins += beaten - *ROLLS.start();
            roll += 1;
        }
        Odds { wins }
    }
}

impl Battle {
    /// Attack and defence before the rolls, in hundredths of a troop.
    pub(super) fn strengths(self) -> (u32, u32) {
        (
            u32::from(self.stack.saturating_sub(1)) * u32::from(self.attack_percent),
            u32::from(self.defenders) * u32::from(self.defence_percent),
        )
    }

    /// Attack and defence power, in ten-thousandths of a troop.
    pub fn powers(self, rolls: Rolls) -> (u32, u32) {
        let (attack, defence) = self.strengths();
        (attack * u32::from(rolls.attack), defence * u32::from(rolls.defence))
    }

    /// Whether these rolls take the territory. A tie does not.
    pub fn is_won(self, rolls: Rolls) -> bool {
        let (attack, defence) = self.powers(rolls);
        attack > defence
    }

    /// The chance of taking the territory.
    pub fn odds(self) -> Odds {
        let (attack, defence) = self.strengths();
        Odds::of(attack, defence)
    }

    /// What is left if the territory is taken. Shares round down.
    pub fn won(self) -> BattleResult {
        let marching = share(self.stack, MARCH_PERCENT);
        BattleResult {
            behind: self.stack - marching,
            there: share(marching, SURVIVE_PERCENT).max(1),
        }
    }

    /// What is left if it is not. The attacker's loss rounds up, so that no attack is free.
    pub fn lost(self) -> BattleResult {
        BattleResult {
            behind: self.stack - self.stack / 2,
            there: self.defenders - share(self.defenders, DEFENDER_LOSS_PERCENT),
        }
    }
}

fn share(troops: u16, percent: u32) -> u16 {
    (u32::from(troops) * percent / 100) as u16
}
