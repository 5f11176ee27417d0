//! `netsim`: whole clients over a simulated network, in virtual time.

mod meter;

use std::fmt;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use peercade_rules::GAMES;
use peercade_session::netsim::{Network, Route};
use peercade_session::{Action, Entry, Event, HostAction, Status};
use peercade_sim::{Game, Level, MAX_SEATS, Settings, Setup, SyncMode};
use serde::Serialize;

use self::meter::Meter;
use crate::flags::MatchFlags;
use crate::output::Output;

/// How often each peer runs, as a real one does.
const STEP: Duration = Duration::from_millis(4);
/// How long the peers may take to meet and begin.
const MOST_SETUP: Duration = Duration::from_secs(120);

/// The flags of `netsim`.
#[derive(clap::Args)]
pub struct Args {
    /// How many people play
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=MAX_SEATS as i64))]
    peers: u8,
    /// The round trip; each packet takes up to a tenth less or more than half of it
    #[arg(long, default_value_t = 150, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=2000))]
    rtt: u64,
    /// The share of packets that are lost, each way
    #[arg(long, default_value_t = 0.0, value_name = "PERCENT")]
    loss: f64,
    /// How long they play; a match that ends is followed by another
    #[arg(long, default_value_t = 60, value_name = "S", value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    /// rollback or lockstep; by default the game's own
    #[arg(long)]
    mode: Option<SyncMode>,
    /// Crash one peer after another this often, and restart each after half that time
    #[arg(long, value_name = "S", value_parser = clap::value_parser!(u64).range(4..=86_400))]
    churn: Option<u64>,
    #[command(flatten)]
    flags: MatchFlags,
}

/// One run.
pub struct Trial {
    /// The rules.
    pub game: &'static Game,
    /// Their settings.
    pub settings: Settings,
    /// The bots beside the people.
    pub bots: Vec<Level>,
    /// How many people play.
    pub peers: usize,
    /// The sync mode.
    pub mode: SyncMode,
    /// The way between any two.
    pub route: Route,
    /// How long they play.
    pub length: Duration,
    /// How often one crashes.
    pub churn: Option<Duration>,
    /// The source of all randomness, in the network and in the matches.
    pub seed: u64,
    /// What else the host chooses.
    pub extra: Vec<HostAction>,
}

/// What a run measured.
#[derive(Serialize)]
pub struct Report {
    seed: u64,
    matches: usize,
    desyncs: usize,
    /// Ticks drawn over ticks due, at the slowest peer.
    pub speed: f64,
    longest_stall_ms: u64,
    /// The mean time from a press to the drawn state that shows it.
    pub input_latency_ms: f64,
    worst_input_latency_ms: u64,
    /// Of the busiest link, one way.
    pub payload_bytes_per_s: u64,
    rollbacks_per_s: f64,
    /// The mean number of ticks that were guessed when a rollback came.
    pub rollback_depth: f64,
}

/// Runs the command.
pub fn run(args: &Args, output: Output) -> Result<()> {
    ensure!((0.0..=60.0).contains(&args.loss), "--loss must be from 0 to 60, not {}", args.loss);
    let game = args.flags.room_game()?;
    let trial = Trial {
        game,
        settings: args.flags.settings()?,
        bots: args.flags.levels()?,
        peers: args.peers.into(),
        mode: args.mode.unwrap_or(game.info.default_mode),
        route: route(args.rtt, args.loss),
        length: Duration::from_secs(args.seconds),
        churn: args.churn.map(Duration::from_secs),
        seed: args.flags.seed.unwrap_or_default(),
        extra: vec![HostAction::MaxTicks(args.flags.max_ticks())],
    };
    let progress = output.progress(Some(args.seconds), "seconds");
    let report = trial.run(|played| progress.set_position(played.as_secs()))?;
    drop(progress);
    output.print(&report)
}

/// The route for a round trip and a loss in percent.
pub fn route(rtt_ms: u64, loss_percent: f64) -> Route {
    let delay = Duration::from_millis(rtt_ms) / 2;
    Route { delay, jitter: delay / 10, loss: loss_percent / 100.0, ..Route::default() }
}

impl Trial {
    /// Plays it, and tells `progress` how much has been played.
    pub fn run(&self, progress: impl Fn(Duration)) -> Result<Report> {
        let seats = u8::try_from(self.peers + self.bots.len()).unwrap_or(u8::MAX);
        self.game.check(&Setup { seed: 0, seats, settings: self.settings.clone() })?;
        let mut network = self.gather()?;
        let links = || (0..self.peers).flat_map(|from| (0..self.peers).map(move |to| (from, to)));
        let sent_before: Vec<_> = links().map(|(from, to)| network.sent_bytes(from, to)).collect();
        let mut meters: Vec<_> = (0..self.peers).map(Meter::new).collect();

        let start = network.now();
        while network.now() < start + self.length {
            network.step(STEP, |_| {});
            let played = network.now() - start;
            for (peer, meter) in meters.iter_mut().enumerate() {
                self.churn(&mut network, peer, played);
                for event in network.events(peer) {
                    if matches!(event, Event::Joined | Event::Finished(_)) {
                        network.act(peer, Action::Ready(true));
                    }
                    meter.note(&event);
                }
                meter.watch(&mut network, STEP);
            }
            progress(played);
        }
        meters.iter_mut().for_each(|meter| meter.finish(&mut network));

        let seconds = self.length.as_secs_f64();
        let sent = links()
            .zip(sent_before)
            .map(|((from, to), before)| network.sent_bytes(from, to) - before);
        let latencies: Vec<_> = meters.iter().flat_map(|meter| &meter.latencies).collect();
        let total = |count: fn(&Meter) -> u32| f64::from(meters.iter().map(count).sum::<u32>());
        let round = |value: f64| (value * 1e4).round() / 1e4;
        Ok(Report {
            seed: self.seed,
            matches: meters.iter().map(|meter| meter.matches).max().unwrap_or_default(),
            desyncs: meters.iter().map(|meter| meter.desyncs).max().unwrap_or_default(),
            speed: round(meters.iter().map(Meter::speed).fold(f64::INFINITY, f64::min)),
            longest_stall_ms: meters
                .iter()
                .map(|meter| meter.longest_stall.as_millis() as u64)
                .max()
                .unwrap_or_default(),
            input_latency_ms: round(
                latencies.iter().copied().sum::<Duration>().as_secs_f64() * 1e3
                    / latencies.len().max(1) as f64,
            ),
            worst_input_latency_ms: latencies
                .iter()
                .max()
                .map_or(0, |worst| worst.as_millis() as u64),
            payload_bytes_per_s: (sent.max().unwrap_or_default() as f64 / seconds) as u64,
            rollbacks_per_s: round(total(|meter| meter.rollbacks) / self.peers as f64 / seconds),
            rollback_depth: round(
                total(|meter| meter.predicted_ticks) / total(|meter| meter.rollbacks).max(1.0),
            ),
        })
    }

    /// A network in which all have met and drawn the first tick.
    fn gather(&self) -> Result<Network> {
        let mut network =
            Network::new(GAMES, self.peers, self.route, self.seed).with_instant_links();
        (0..self.peers).for_each(|peer| start(&mut network, peer));
        let choices = [
            HostAction::Game(self.game.info.id.into()),
            HostAction::Settings(self.settings.clone()),
            HostAction::Mode(self.mode),
        ];
        let bots = self.bots.iter().map(|&level| HostAction::AddBot(level));
        for action in choices.into_iter().chain(bots).chain(self.extra.iter().cloned()) {
            network.act(0, Action::Host(action));
        }
        while network.now() < MOST_SETUP {
            network.step(STEP, |_| {});
            let views: Vec<_> = (0..self.peers).filter_map(|peer| network.view(peer)).collect();
            if let Some(Status::Closed(why)) = views
                .iter()
                .map(|view| &view.status)
                .find(|status| matches!(status, Status::Closed(_)))
            {
                bail!("a peer could not join: {why}");
            }
            if views
                .iter()
                .all(|view| view.play.as_ref().is_some_and(|play| play.drawn.tick().0 > 0))
            {
                return Ok(network);
            }
            if views
                .iter()
                .all(|view| view.play.is_none() && view.lobby.members.len() == self.peers)
            {
                (0..self.peers).for_each(|peer| network.act(peer, Action::Ready(true)));
            }
        }
        bail!("no match began within {} s on so bad a network", MOST_SETUP.as_secs())
    }

    fn churn(&self, network: &mut Network, peer: usize, played: Duration) {
        let Some(every) = self.churn else { return };
        let half = (2 * played.as_millis() / every.as_millis()) as usize;
        let gone = half % 2 == 1 && half / 2 % self.peers == peer;
        match (gone, network.is_running(peer)) {
            (true, true) => network.crash(peer),
            (false, false) => start(network, peer),
            _ => {}
        }
    }
}

fn start(network: &mut Network, peer: usize) {
    network.start(peer, if peer == 0 { Entry::Create } else { Entry::Join });
    network.act(peer, Action::Autopilot(Some(Level::Hard)));
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "seed {}: {} desyncs in {} matches", self.seed, self.desyncs, self.matches)?;
        writeln!(
            f,
            "  speed: {:.2}%, longest stall {} ms",
            100.0 * self.speed,
            self.longest_stall_ms
        )?;
        writeln!(
            f,
            "  press to drawn state: {:.0} ms, at worst {} ms",
            self.input_latency_ms, self.worst_input_latency_ms
        )?;
        writeln!(
            f,
            "  rollbacks: {:.1} a second, {:.1} ticks deep",
            self.rollbacks_per_s, self.rollback_depth
        )?;
        writeln!(
            f,
            "  payload: {} bytes a second on the busiest link, one way",
            self.payload_bytes_per_s
        )
    }
}
