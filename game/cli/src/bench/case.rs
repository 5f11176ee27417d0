//! What is measured.

use anyhow::Result;
use peercade_sim::{Game, Level, Settings, Setup, Tick};

use crate::bots::{Bot, BotMatch};

/// A game among expert bots.
pub(super) struct Case {
    pub(super) name: &'static str,
    /// Its rules as an [`EndlessMatch`], alone in a list.
    pub(super) endless: &'static [Game],
    pub(super) seats: u8,
    pub(super) settings: &'static [(&'static str, &'static str)],
}

impl Case {
    pub(super) fn bot_match(&self, game: &'static Game, minutes: u32) -> Result<BotMatch> {
        let mut settings = Settings::default();
        for (key, value) in self.settings {
            settings.set_typed(game.info.settings, key, value)?;
        }
        Ok(BotMatch {
            game,
            setup: Setup { seed: 0, seats: self.seats, settings },
            bots: vec![Bot::Level(Level::Expert); self.seats.into()],
            max_ticks: Some(Tick(minutes * 60 * game.info.ticks_per_second)),
        })
    }
}
