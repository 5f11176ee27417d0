//! Real peers over real WebRTC on bad networks. Each part prints a table of docs/performance.md.
//!
//! The parts are written as tests because [`isolated`] needs a test's name to run it by.
//! `PEERCADE_TEST_ROWS` picks the rows that hold its text, such as `300 ms | 20%`.
#![cfg(target_os = "linux")]

mod clock;
mod rig;

use std::net::TcpListener;
use std::time::{Duration, Instant};
use std::{env, thread};

use peercade_rules::GAMES;
use peercade_session::{Action, Config, Entry, Identity, Status};
use peercade_sim::Level;
use peercade_tests::tables::{heading, percentiles};
use peercade_tests::{Conditions, Page, Peer, Player, isolated, wait_for};
use peercade_transport::{Driver, Invite, entropy};

use crate::clock::{MatchClock, ticks_per_second};
use crate::rig::Rig;

const WATCH: Duration = Duration::from_secs(20);
/// Long enough to show a link that gets worse as it ages.
const LONG_WATCH: Duration = Duration::from_secs(120);
/// For the traffic of joining to die down.
const SETTLE: Duration = Duration::from_secs(3);
/// How long players wait in the lobby, under the loss, before their match.
const LOBBY: Duration = Duration::from_secs(6);
const RESTARTS: usize = 15;
const CHANGES: usize = 5;

#[derive(Clone, Copy)]
struct Game {
    name: &'static str,
    flags: &'static str,
    ticks_per_second: f64,
}

const MAZE: Game = Game { name: "Maze", flags: "--game maze", ticks_per_second: 60.0 };
const ATOMS: Game = Game { name: "Atoms", flags: "--game atoms", ticks_per_second: 60.0 };
const CONQUEST: Game = Game {
    name: "Conquest",
    flags: "--game conquest --set territories=240",
    ticks_per_second: 20.0,
};

const fn bursts(round_trip_ms: u32, loss_percent: u32) -> Conditions {
    Conditions { burst_ms: 100, ..Conditions::new(round_trip_ms, loss_percent) }
}

#[test]
fn speed() {
    isolated(|host| {
        let mut rig = Rig::new(host, 8);
        heading("| match | round trip | loss | speed | a link's bytes/s | seats dropped |");
        let maze = [1, 10, 150, 300].into_iter().flat_map(|round_trip_ms| {
            [0, 5, 20].map(|loss| (MAZE, 4, Conditions::new(round_trip_ms, loss), WATCH))
        });
        for (game, players, conditions, watch) in maze.chain([
            (MAZE, 4, bursts(10, 5), WATCH),
            (MAZE, 4, bursts(10, 20), WATCH),
            (MAZE, 4, bursts(150, 5), WATCH),
            (MAZE, 4, bursts(150, 20), WATCH),
            (MAZE, 4, Conditions::new(300, 20), LONG_WATCH),
            (MAZE, 4, bursts(10, 20), LONG_WATCH),
            (MAZE, 2, Conditions::new(10, 20), WATCH),
            (MAZE, 2, Conditions::new(300, 20), WATCH),
            (CONQUEST, 8, Conditions::new(10, 10), WATCH),
            (CONQUEST, 8, bursts(10, 10), WATCH),
            (CONQUEST, 8, Conditions::new(300, 20), WATCH),
        ]) {
            row(&format!("{}, {players}{}", game.name, length(watch)), conditions, || {
                let peers = rig.play(game, players, conditions, LOBBY);
                rig.figures(game, &peers, players - 1, watch)
            });
        }

        for (conditions, watch) in [
            (Conditions::new(10, 20), WATCH),
            (Conditions::new(300, 20), WATCH),
            (bursts(10, 20), LONG_WATCH),
        ] {
            row(&format!("Maze, 3 and Chromium{}", length(watch)), conditions, || {
                // The page is loaded first, since its download is not what is measured.
                rig.set(Conditions::new(conditions.round_trip_ms.min(10), 0));
                let mut peers = rig.open(MAZE, 4, 3);
                let mut browser = host.chromium("Browser");
                browser.open(&rig.server.link(&rig.code()));
                browser.wait("all four", &|probe| probe["members"][3].is_string());
                rig.set(conditions);
                thread::sleep(LOBBY);
                browser.click("ready");
                peers.iter_mut().for_each(|peer| _ = peer.expect("checkpoint"));
                rig.figures(MAZE, &peers, 3, watch)
            });
        }
    });
}

#[test]
fn eight_in_real_time() {
    isolated(|host| {
        let (mut rig, conditions) = (Rig::new(host, 8), Conditions::new(150, 5));
        heading("| match | round trip | loss | speed | a peer's mean bytes/s | most bytes/s |");
        let hunt = Game { name: "Maze hunt", flags: "--game maze --set mode=hunt", ..MAZE };
        let versus =
            Game { name: "Atoms versus", flags: "--game atoms --set mode=versus", ..ATOMS };
        for game in [MAZE, hunt, ATOMS, versus] {
            row(&format!("{}, all 8", game.name), conditions, || {
                let (peers, mut speed) = (rig.play(game, 8, conditions, LOBBY), 0.0);
                let rates = rig.rates(|| speed = ticks_per_second(&peers[0], WATCH));
                for kind in ["desync", "finished", "left"] {
                    assert!(peers.iter().all(|peer| peer.all(kind).is_empty()), "{kind}");
                }
                format!("{:.1}% | {}", 100.0 * speed / game.ticks_per_second, mean_and_most(&rates))
            });
        }
    });
}

#[test]
fn forwarded() {
    isolated(|host| {
        let mut rig = Rig::new(host, 3);
        let other = rig.machines[2].0.address;
        rig.machines[0].0.block(&[&format!("ip saddr {other}"), &format!("ip daddr {other}")]);
        heading("| match | round trip | loss | speed | a link's bytes/s | seats dropped |");
        for (conditions, watch) in [
            (Conditions::new(10, 20), WATCH),
            (Conditions::new(150, 0), WATCH),
            (Conditions::new(150, 5), WATCH),
            (Conditions::new(150, 5), LONG_WATCH),
            (bursts(150, 5), WATCH),
        ] {
            row(&format!("Maze, 3 with a forwarded pair{}", length(watch)), conditions, || {
                let mut peers = rig.play(MAZE, 3, conditions, LOBBY);
                peers[0].expect_path("Peer2", "player");
                rig.figures(MAZE, &peers, 2, watch)
            });
        }
    });
}

#[test]
fn without_udp() {
    isolated(|host| {
        let rig = Rig::new(host, 3);
        rig.machines[2].0.block(&["meta l4proto udp"]);
        heading("| match | round trip | loss | speed | a link's bytes/s | seats dropped |");
        for (round, conditions) in [(10, 0), (10, 5), (10, 20), (150, 0), (150, 5), (150, 20)]
            .map(|(ms, loss)| Conditions::new(ms, loss))
            .into_iter()
            .enumerate()
        {
            row("Maze, 3 of whom one has no UDP", conditions, || {
                rig.set(Conditions { loss_percent: 0, ..conditions });
                let flags = format!("--level hard --host --humans 3 --seed 1 {}", MAZE.flags);
                let mut peers =
                    vec![rig.machines[0].0.peer_serving(&format!("Host{round}"), "lan", &flags)];
                let link = peers[0].link();
                peers.extend([1, 2].map(|at| {
                    rig.machines[at].0.peer_by_link(&format!("Peer{at}"), &link, "--level hard")
                }));
                peers.iter_mut().for_each(|peer| _ = peer.expect("checkpoint"));
                peers[0].expect_path("Peer2", "socket");
                rig.set(conditions);
                rig.figures(MAZE, &peers, 2, WATCH)
            });
        }
    });
}

#[test]
fn through_relays() {
    isolated(|host| {
        let (rig, limiting) = (Rig::new(host, 2), host.limited_relay(7001, 1));
        let (good, _silent) = (host.relay(7000), TcpListener::bind("0.0.0.0:7002").unwrap());
        let at = host.address;
        let relays = format!("ws://{at}:7003,ws://{at}:7002,{},{}", limiting.url, good.url);
        heading("| from a link to the lobby | round trip | loss | median | slowest |");
        for conditions in [(10, 0), (150, 0), (150, 5)].map(|(ms, loss)| Conditions::new(ms, loss))
        {
            row("one relay of four works", conditions, || {
                rig.set(conditions);
                let seconds = Vec::from_iter((0..RESTARTS).map(|round| {
                    let (name, flags) = (format!("Host{round}"), "--host --humans 3 --game maze");
                    let mut host = rig.machines[0].0.peer_on_relays(&name, &relays, "", flags);
                    let (link, began) = (host.link(), Instant::now());
                    rig.machines[1].0.peer_by_link("Guest", &link, "").expect("joined");
                    began.elapsed().as_secs_f64()
                }));
                let [median, slowest] = percentiles(seconds, [50, 100]);
                format!("{median:.1} s | {slowest:.1} s")
            });
        }
    });
}

#[test]
fn full_room() {
    isolated(|host| {
        let mut rig = Rig::new(host, 16);
        heading("| who sends | round trip | loss | mean bytes/s | most bytes/s |");
        for conditions in [Conditions::new(10, 0), Conditions::new(150, 5)] {
            rig.set(conditions);
            row("someone in an idle lobby of 15", conditions, || {
                let mut peers = rig.open(CONQUEST, 8, 7);
                peers.extend((7..15).map(|index| rig.join(index, "--spectate")));
                thread::sleep(SETTLE);
                mean_and_most(&rig.rates(|| thread::sleep(WATCH))[..peers.len()])
            });
            let mut watching = None;
            row("a player in Conquest, 8 and 8 spectators", conditions, || {
                let mut peers = rig.open(CONQUEST, 8, 8);
                peers.extend((8..16).map(|index| rig.join(index, "--spectate")));
                peers.iter_mut().for_each(|peer| _ = peer.expect("checkpoint"));
                thread::sleep(SETTLE);
                let rates = rig.rates(|| thread::sleep(WATCH));
                assert!(peers.iter().all(|peer| peer.all("finished").is_empty()));
                watching = Some(mean_and_most(&rates[8..]));
                mean_and_most(&rates[..8])
            });
            if let Some(cells) = watching {
                println!("{} {cells} |", label("a spectator there", conditions));
            }
        }
    });
}

#[test]
fn restart() {
    isolated(|host| {
        let mut rig = Rig::new(host, 4);
        heading("| from a restart to the seat | round trip | loss | median | slowest | gave up |");
        for conditions in
            [(10, 0), (10, 10), (10, 20), (150, 10)].map(|(ms, loss)| Conditions::new(ms, loss))
        {
            row("Maze, 4", conditions, || {
                // A new match each time, since a player who keeps dropping is made to wait.
                let seconds = Vec::from_iter((0..RESTARTS).filter_map(|_| {
                    let mut peers = rig.play(MAZE, 4, conditions, Duration::ZERO);
                    peers.pop();
                    peers[0].expect("left");
                    let began = Instant::now();
                    takes_a_seat(&mut rig.start(3, "")).then(|| began.elapsed().as_secs_f64())
                }));
                let seated = seconds.len();
                let [median, slowest] = percentiles(seconds, [50, 100]);
                format!("{median:.1} s | {slowest:.1} s | {}", RESTARTS - seated)
            });
        }
    });
}

/// How far the match of those who stay falls behind the clock.
#[test]
fn waits() {
    isolated(|host| {
        let mut rig = Rig::new(host, 4);
        let cases = [(4, 150, 0), (2, 150, 0), (4, 10, 0), (4, 150, 20)]
            .map(|(players, ms, loss)| (players, Conditions::new(ms, loss)));
        let median = |seconds| format!("{:.2} s", percentiles(seconds, [50])[0]);
        heading("| the others' wait | round trip | loss | is killed | returns | freezes |");
        for (players, conditions) in cases {
            row(&format!("one of {players}"), conditions, || {
                let mut waits = [const { Vec::new() }; 3];
                for _ in 0..CHANGES {
                    let mut peers = rig.play(MAZE, players, conditions, Duration::ZERO);
                    let (mut clock, last) = (MatchClock::new(peers.remove(0)), peers.pop());
                    waits[0].push(clock.wait("left", || drop(last)).1);
                    let (last, wait) = clock.wait("rejoined", || rig.start(players - 1, ""));
                    waits[1].push(wait);
                    waits[2].push(clock.wait("left", || last.process.signal("STOP")).1);
                }
                waits.map(median).join(" | ")
            });
        }
        heading("| the others' wait | round trip | loss | says goodbye |");
        for (players, conditions) in cases {
            row(&format!("a leaver of {players}"), conditions, || {
                let wait = |_| {
                    rig.set(Conditions { loss_percent: 0, ..conditions });
                    let mut peers = rig.open(MAZE, players, players - 1);
                    let leaver = join_from_here(&rig.server.link(&rig.code()));
                    peers[0].expect("checkpoint");
                    rig.set(conditions);
                    MatchClock::new(peers.remove(0)).wait("left", || leaver.leave()).1
                };
                median((0..CHANGES).map(wait).collect())
            });
        }
    });
}

/// A player inside this process, since `peercade-cli` has no way to say goodbye.
fn join_from_here(link: &str) -> Driver {
    let (identity, name) = (Identity::from_secret(entropy()), "Leaver".to_owned());
    let config = Config {
        games: GAMES,
        identity,
        name,
        entry: Entry::Join,
        spectate: false,
        entropy: entropy(),
    };
    let driver = Driver::start(config, Some(Invite::parse(link, None).unwrap().into()), |_, _| {});
    wait_for("the lobby", || (driver.view().status == Status::Open).then_some(()));
    driver.act(Action::Autopilot(Some(Level::Hard)));
    driver.act(Action::Ready(true));
    driver
}

/// Waits until `peer` plays or gives up, and says which. Its reason goes to standard error.
fn takes_a_seat(peer: &mut Peer) -> bool {
    wait_for("a seat or an error", || {
        if peer.process.exit_status().is_some() {
            eprint!("{}", peer.process.stderr());
            return Some(false);
        }
        (!peer.all("started").is_empty()).then_some(true)
    })
}

fn length(watch: Duration) -> &'static str {
    if watch == LONG_WATCH { ", for 2 minutes" } else { "" }
}

fn mean_and_most(rates: &[f64]) -> String {
    let mean = rates.iter().sum::<f64>() / rates.len() as f64;
    format!("{mean:.0} | {:.0}", rates.iter().copied().fold(0.0, f64::max))
}

fn label(what: &str, conditions: Conditions) -> String {
    let Conditions { round_trip_ms, loss_percent, burst_ms, .. } = conditions;
    let kind = if burst_ms == 0 { "" } else { " in bursts" };
    format!("| {what} | {round_trip_ms} ms | {loss_percent}%{kind} |")
}

fn row(what: &str, conditions: Conditions, measure: impl FnOnce() -> String) {
    let label = label(what, conditions);
    if label.contains(&env::var("PEERCADE_TEST_ROWS").unwrap_or_default()) {
        println!("{label} {} |", measure());
    }
}
