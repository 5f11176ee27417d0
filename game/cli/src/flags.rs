//! The flags that describe a match, shared by the commands.

use anyhow::{Context, Result, ensure};
use peercade_rules::GAMES;
use peercade_sim::{Game, Info, Level, Settings, Setup, Tick};

use crate::bots::{Bot, BotMatch};
use crate::output::list;

/// What is played, and by which bots.
#[derive(clap::Args)]
#[command(next_help_heading = "Match")]
pub struct MatchFlags {
    /// The game's id, such as duel or maze
    #[arg(long, default_value = "duel")]
    game: String,
    /// A version of its rules, for matches among bots alone [default: the newest]
    #[arg(long, value_name = "N")]
    rules: Option<u16>,
    /// One seat each: novice, easy, medium, hard, expert or, offline, one of the game's yardsticks
    #[arg(long, value_delimiter = ',', value_name = "BOT,…")]
    bots: Vec<String>,
    /// The source of the match's randomness
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Start from one of the game's ready-made settings
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Any lobby setting; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// End the match at this tick at the latest
    #[arg(long, value_name = "N")]
    max_ticks: Option<u32>,
}

impl MatchFlags {
    /// `--game` for a room, which starts only the newest rules.
    pub fn room_game(&self) -> Result<&'static Game> {
        let (game, Info { name, version, .. }) = (self.game()?, self.newest()?.info);
        ensure!(game.info.version == version, "a room plays only version {version} of {name}");
        Ok(game)
    }

    /// `--game`, under `--rules`.
    fn game(&self) -> Result<&'static Game> {
        let Info { id, name, version, .. } = self.newest()?.info;
        let wanted = self.rules.unwrap_or(version);
        Game::find(GAMES, id, wanted).with_context(|| {
            let versions = GAMES.iter().filter(|it| it.info.id == id).map(|it| it.info.version);
            format!("{name} has no rules {wanted}; its versions are: {}", list(versions))
        })
    }

    fn newest(&self) -> Result<&'static Game> {
        Game::newest(GAMES, &self.game).with_context(|| {
            let mut known: Vec<_> = GAMES.iter().map(|game| game.info.id).collect();
            known.dedup();
            format!("there is no game {:?}; the games are: {}", self.game, list(known))
        })
    }

    /// `--preset`, with each `--set` on top of it.
    pub fn settings(&self) -> Result<Settings> {
        let info = self.game()?.info;
        let mut settings = Settings::default();
        if let Some(name) = &self.preset {
            let presets = info.presets.iter();
            let known = list(presets.clone().map(|preset| preset.name).chain(["default"]));
            match presets.clone().find(|preset| preset.name.eq_ignore_ascii_case(name.trim())) {
                Some(preset) => settings = preset.into(),
                None => ensure!(
                    name.trim().eq_ignore_ascii_case("default"),
                    "there is no preset {name:?}; the presets are: {known}"
                ),
            }
        }
        for pair in &self.set {
            let (key, value) = pair
                .split_once('=')
                .with_context(|| format!("--set takes KEY=VALUE, not {pair:?}"))?;
            settings.set_typed(info.settings, key, value)?;
        }
        Ok(settings)
    }

    /// `--bots` for a room, which seats no yardsticks.
    pub fn levels(&self) -> Result<Vec<Level>> {
        self.bots.iter().map(|name| name.parse().context("--bots")).collect()
    }

    /// Whether `--bots` was given.
    pub fn has_bots(&self) -> bool {
        !self.bots.is_empty()
    }

    /// `--max-ticks`.
    pub fn max_ticks(&self) -> Option<Tick> {
        self.max_ticks.map(Tick)
    }

    /// A match among `--bots`, or among as few medium bots as the game takes.
    pub fn bot_match(&self) -> Result<BotMatch> {
        let (game, settings) = (self.game()?, self.settings()?);
        let bots = if self.bots.is_empty() {
            vec![Bot::Level(Level::Medium); usize::from(*game.seats(&settings).start())]
        } else {
            self.bots.iter().map(|name| Bot::named(game, name)).collect::<Result<_>>()?
        };
        let seats = u8::try_from(bots.len()).unwrap_or(u8::MAX);
        let setup = Setup { seed: self.seed.unwrap_or_default(), seats, settings };
        game.check(&setup)?;
        Ok(BotMatch { game, setup, bots, max_ticks: self.max_ticks() })
    }
}
