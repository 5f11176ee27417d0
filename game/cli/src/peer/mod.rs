//! `peer`: one real network player, whose inputs a bot chooses.

mod host;
mod links;
mod report;
mod room;

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::ProgressBar;
use peercade_profile::Profile;
use peercade_rules::GAMES;
use peercade_session::{
    Action, Blocker, Config, Control, Entry, Event, Hold, LinkQuality, LobbyView, MatchResult,
    Path, PlayerKey, Status, View,
};
use peercade_sim::{Level, Seat};
use peercade_transport::{Driver, Invitations, Invite};
use tracing_subscriber::filter::{EnvFilter, LevelFilter};

use self::host::{HostFlags, HostSetup};
use self::links::Links;
use self::report::{Report, Via};
use self::room::RoomFlags;
use crate::output::{Output, ResultReport};
use crate::replay;

/// The pause between two looks at the room, which runs on its own thread.
const LOOK: Duration = Duration::from_millis(20);
/// The pause between two reports of `--stats`.
const STATS: Duration = Duration::from_secs(1);
/// How long a action may take to show in the lobby before it is made again.
const REPEAT: Duration = Duration::from_millis(500);
/// How long a peer that is cut off waits for the others.
const CUT_OFF: Duration = Duration::from_secs(15);
/// How long a peer that joined late waits for the earlier part of the match, for `--record`.
const HISTORY: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Args {
    /// What the others call this player [default: the name in the settings]
    #[arg(long)]
    name: Option<String>,
    /// Only watch
    #[arg(long)]
    spectate: bool,
    /// Take this many seats, as players who share a screen do; each counts towards --humans
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "spectate")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=4))]
    local_players: u8,
    /// How well this player plays: novice, easy, medium, hard or expert
    #[arg(long, default_value = "medium")]
    level: Level,
    /// Write the match's replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print each link's ping, loss and reordering once a second
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    room: RoomFlags,
    #[command(flatten)]
    host: HostFlags,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    // Standard error is for the one line of a failure, unless more is asked for.
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::OFF.into());
    tracing_subscriber::fmt()
        .with_env_filter(filter.from_env_lossy())
        .with_writer(io::stderr)
        .with_ansi(false)
        .init();

    let setup = args.host.setup(args.spectate, args.local_players)?;
    if let Some(path) = &args.record {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        if folder.is_some_and(|folder| !folder.is_dir()) {
            bail!("cannot write {}: there is no such folder", path.display());
        }
    }

    // It holds this player's key against other copies for as long as it lives.
    let profile = Profile::open();
    let network = args.room.network(&profile)?;
    let (code, relays) = (network.invite.code.to_string(), network.relays.clone());
    let config = Config {
        games: GAMES,
        identity: profile.identity(),
        name: args.name.clone().unwrap_or_else(|| profile.settings().name),
        entry: if setup.is_some() { Entry::Create } else { Entry::Join },
        spectate: args.spectate,
        entropy: peercade_transport::entropy(),
    };
    for problem in profile.take_problems() {
        output.print(&Report::Warning { text: problem.to_string() })?;
    }
    let driver = Driver::start(config, Some(network), |_, _| {});
    driver.act(Action::Autopilot(Some(args.level)));
    if args.local_players > 1 {
        driver.act(Action::LocalPlayers(args.local_players));
    }

    let mut peer = Peer {
        args,
        output,
        progress: output.progress(None, "ticks"),
        driver,
        profile: &profile,
        relays,
        invitations: None,
        links: Links::default(),
        unreported: Vec::new(),
        setup,
        act_at: Duration::ZERO,
        stats_at: args.stats.then_some(Duration::ZERO),
        warnings: Default::default(),
        paths: BTreeMap::new(),
        seat: None,
        finished: None,
    };
    let played = peer.play();
    peer.driver.leave();
    // Only a peer that was killed goes back.
    if profile.room().is_some_and(|room| room.code == code) {
        profile.set_room(None);
    }
    drop(peer.progress);
    // A replay that could not be saved does not cost the result.
    if let Some((result, _)) = &peer.finished {
        let counts = result.counts && peer.seat.is_none_or(|seat| !result.left.contains(&seat));
        output.print(&Report::Finished { result: ResultReport::from(result), counts })?;
    }
    played
}

struct Peer<'a> {
    args: &'a Args,
    output: Output,
    progress: ProgressBar,
    driver: Driver,
    profile: &'a Profile,
    /// Those that the room is on beside its own server.
    relays: Option<Invite>,
    invitations: Option<Invitations>,
    links: Links,
    /// What has happened in the room before its link was known, since `joined` comes first.
    unreported: Vec<Event>,
    setup: Option<HostSetup>,
    /// When the next action may be made.
    act_at: Duration,
    /// When the links are next reported, if at all.
    stats_at: Option<Duration>,
    /// Those in force, so that each is printed once.
    warnings: Vec<String>,
    /// The last way to each member that was printed.
    paths: BTreeMap<PlayerKey, Path>,
    /// The last seat that was its own.
    seat: Option<Seat>,
    /// The result, and when it came.
    finished: Option<(MatchResult, Duration)>,
}

impl Peer<'_> {
    /// Runs until a match is finished and, if asked for, recorded.
    fn play(&mut self) -> Result<()> {
        loop {
            thread::sleep(LOOK);
            self.unreported.extend(self.driver.events());
            let view = self.driver.view();
            if !self.follow_links(&view)? {
                continue;
            }
            let events = std::mem::take(&mut self.unreported);
            self.warn(&view)?;
            self.print_stats(&view)?;
            let mut seats = view.play.iter().flat_map(|play| (0..).map(Seat).zip(&play.seats));
            let own = seats.find(|(_, seat)| matches!(seat.control, Control::Local(_)));
            self.seat = own.map(|(seat, _)| seat).or(self.seat);
            for event in events {
                // A match is recorded as it goes too, and as the room closes.
                if let (Event::Recorded(recording), Some(path)) = (&event, &self.args.record) {
                    let saved = replay::save(path, &recording.timeline, &recording.result);
                    if saved.is_err() || self.finished.is_some() {
                        return saved;
                    }
                }
                self.tell(event)?;
            }
            self.print_paths(&view)?;
            match (&self.finished, &self.args.record) {
                (None, _) => self.steer(&view),
                (Some(_), None) => return Ok(()),
                (Some((_, at)), Some(path)) if self.driver.now() > *at + HISTORY => {
                    bail!("cannot write {}: the start of the match never came", path.display());
                }
                (Some(_), Some(_)) => {}
            }
        }
    }

    /// Prints `joined` and each change of the links. Says whether anything else may be printed.
    fn follow_links(&mut self, view: &View) -> Result<bool> {
        let has_joined =
            self.links.has_joined() || self.unreported.iter().any(|it| matches!(it, Event::Joined));
        let Some(now) = self.driver.invitations().filter(|_| has_joined) else { return Ok(true) };
        if self.invitations.as_ref() != Some(&now) {
            self.args.room.remember(self.profile, &now, self.relays.as_ref());
            let report = self.links.report(self.args.room.name(&now.way_back), &now)?;
            report.iter().try_for_each(|it| self.progress.suspend(|| self.output.print(it)))?;
            self.invitations = Some(now);
        }
        Ok(self.links.has_joined() || view.status != Status::Open)
    }

    fn tell(&mut self, event: Event) -> Result<()> {
        let report = match event {
            Event::Started { seat, tick } => Report::Started { seat, tick },
            Event::Checkpoint(checkpoint) if self.output.json => {
                Report::Checkpoint { tick: checkpoint.tick, hash: checkpoint.hash.to_string() }
            }
            Event::Checkpoint(checkpoint) => {
                self.progress.set_position(checkpoint.tick.0.into());
                return Ok(());
            }
            Event::Left(seat, tick) => Report::Left { seat, tick },
            Event::Rejoined(seat, tick) => Report::Rejoined { seat, tick },
            Event::Desync(desync) => {
                Report::Desync { tick: desync.tick, seats: desync.seats, fields: desync.fields }
            }
            Event::Refused(text) => Report::Warning { text },
            Event::Finished(result) => {
                self.finished = Some((result, self.driver.now()));
                return Ok(());
            }
            Event::Closed(reason) => return Err(reason.into()),
            Event::Joined
            | Event::Drawn(_)
            | Event::Confirmed(_)
            | Event::Recorded(_)
            | Event::Reacted(..)
            | Event::Chat(_) => {
                return Ok(());
            }
        };
        self.progress.suspend(|| self.output.print(&report))
    }

    fn warn(&mut self, view: &View) -> Result<()> {
        // Before the room is open, a lost server ends in a failure that says the same.
        let is_served_here = self.invitations.as_ref().is_some_and(|it| it.own_port.is_some());
        let server =
            view.signaling_down.clone().filter(|_| view.status == Status::Open && !is_served_here);
        let apart = view.lobby.blocker.as_ref().filter(|it| matches!(it, Blocker::Unreachable(..)));
        let current = [server, self.driver.warning(), apart.map(Blocker::to_string)];
        let current: Vec<_> = current
            .into_iter()
            .chain(self.invitations.iter().flat_map(links::warnings))
            .flatten()
            .collect();
        for text in current.iter().filter(|text| !self.warnings.contains(text)) {
            self.progress.suspend(|| self.output.print(&Report::Warning { text: text.clone() }))?;
        }
        self.warnings = current;
        Ok(())
    }

    fn print_paths(&mut self, view: &View) -> Result<()> {
        for member in &view.lobby.members {
            let Some(path) = member.link.map(|link| link.path) else { continue };
            if self.paths.insert(member.key, path) != Some(path) {
                let report = Report::Path { name: member.name.clone(), via: Via::from(path) };
                self.progress.suspend(|| self.output.print(&report))?;
            }
        }
        Ok(())
    }

    fn print_stats(&mut self, view: &View) -> Result<()> {
        let now = self.driver.now();
        let Some(at) = self.stats_at.as_mut().filter(|at| now >= **at) else { return Ok(()) };
        *at = now + STATS;
        for member in &view.lobby.members {
            if let Some(LinkQuality { ping_ms, loss_percent, reordered_percent, .. }) = member.link
            {
                let name = member.name.clone();
                let report = Report::Stats { name, ping_ms, loss_percent, reordered_percent };
                self.progress.suspend(|| self.output.print(&report))?;
            }
        }
        Ok(())
    }

    /// Does what a person would do with the buttons on this screen.
    fn steer(&mut self, view: &View) {
        if view.status != Status::Open || self.driver.now() < self.act_at {
            return;
        }
        let ready = view.lobby.members.iter().any(|member| member.me && member.ready);
        let actions =
            match (view.play.as_ref().filter(|play| play.result.is_none()), &mut self.setup) {
                (Some(play), _) => match play.hold {
                    Some(Hold::CutOff(since)) if since >= CUT_OFF => vec![Action::GoOnWithBots],
                    _ => Vec::new(),
                },
                (None, Some(setup)) if view.lobby.hosting => setup.actions(&view.lobby, ready),
                (None, _) if ready => Vec::new(),
                // A guest that has come to host starts only the match that the host had set up.
                (None, _) if view.lobby.hosting && !is_full(&view.lobby) => Vec::new(),
                (None, _) => vec![Action::Ready(true)],
            };
        for action in actions {
            self.driver.act(action);
            self.act_at = self.driver.now() + REPEAT;
        }
    }
}

fn is_full(lobby: &LobbyView) -> bool {
    lobby.seated().count() + lobby.bots.len() >= usize::from(lobby.max_players)
}
