//! Measures one peer from outside, by what its screen would show.

use std::time::Duration;

use peercade_session::netsim::Network;
use peercade_session::{Action, Control, Event, PlayView, Timeline};
use peercade_sim::{Command, Seat, Tick};

/// Latency is timed with a command that no game knows. It travels like any press, and can be
/// found in the record afterwards.
const PROBE_VERB: u8 = 249;
/// Not a whole number of ticks, so that probes fall at every point of one.
const PROBE_EVERY: Duration = Duration::from_millis(1013);
const PROBES: usize = 60;
/// How long the drawn ticks after a probe are noted.
const PROBE_WATCHED: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Meter {
    peer: usize,
    pub matches: usize,
    pub desyncs: usize,
    pub longest_stall: Duration,
    pub latencies: Vec<Duration>,
    pub rollbacks: u32,
    pub predicted_ticks: u32,
    ticks_drawn: u32,
    ticks_due: f64,
    /// The id of the match that was counted last.
    current: Option<u64>,
    /// The match as it was shown a step ago, and the furthest tick drawn of it.
    last: Option<(PlayView, Tick)>,
    stalled_for: Duration,
    probe_at: Duration,
    probes: Vec<Probe>,
}

struct Probe {
    seat: Seat,
    sent_at: Duration,
    measured: bool,
    /// When each later tick was first drawn.
    drawn: Vec<(Tick, Duration)>,
}

impl Meter {
    pub fn new(peer: usize) -> Meter {
        Meter { peer, ..Meter::default() }
    }

    pub fn speed(&self) -> f64 {
        f64::from(self.ticks_drawn) / self.ticks_due.max(1.0)
    }

    pub fn note(&mut self, event: &Event) {
        match event {
            Event::Desync(_) => self.desyncs += 1,
            Event::Recorded(recording) => self.find_probes(&recording.timeline),
            _ => {}
        }
    }

    /// Looks at the peer, `step` after the last look. Time counts from a match's first drawn tick
    /// to its last.
    pub fn watch(&mut self, network: &mut Network, step: Duration) {
        let now = network.now();
        let play = network.view(self.peer).and_then(|view| view.play);
        let running = |play: &PlayView| {
            play.drawn.tick() > Tick(0) && !play.drawn.is_over() && play.result.is_none()
        };
        let Some(play) = play.filter(running) else {
            self.last = None;
            return;
        };
        let tick = play.drawn.tick();
        let Some((last, furthest)) = self.last.take().filter(|(last, _)| last.id == play.id) else {
            self.matches += usize::from(self.current.replace(play.id) != Some(play.id));
            self.last = Some((play, tick));
            return;
        };
        let rate = play.drawn.game().info.ticks_per_second;
        self.ticks_due += step.as_secs_f64() * f64::from(rate);
        self.ticks_drawn += tick - furthest;
        self.stalled_for = if tick > furthest { Duration::ZERO } else { self.stalled_for + step };
        let overdue = self.stalled_for.saturating_sub(Duration::from_secs(1) / rate);
        self.longest_stall = self.longest_stall.max(overdue);
        if play.rollbacks > last.rollbacks {
            self.rollbacks += 1;
            self.predicted_ticks += last.drawn.tick() - last.confirmed.tick();
        }

        let watched = self
            .probes
            .iter_mut()
            .filter(|probe| tick > furthest && now < probe.sent_at + PROBE_WATCHED);
        watched.for_each(|probe| probe.drawn.push((tick, now)));
        let seat = play.seats.iter().position(|seat| seat.control == Control::Local(0));
        if let Some(seat) = seat
            .filter(|_| now >= self.probe_at && play.hold.is_none() && self.probes.len() < PROBES)
        {
            let (seat, counter) = (Seat(seat as u8), self.probes.len() as u8);
            network.act(self.peer, Action::Command(seat, Command::new(counter, PROBE_VERB, [])));
            self.probes.push(Probe { seat, sent_at: now, measured: false, drawn: Vec::new() });
            self.probe_at = now + PROBE_EVERY;
        }
        self.last = Some((play, tick.max(furthest)));
    }

    /// Takes in the match that is still running.
    pub fn finish(&mut self, network: &mut Network) {
        network.act(self.peer, Action::Away(true));
        network.step(Duration::ZERO, |_| {});
        network.events(self.peer).iter().for_each(|event| self.note(event));
    }

    fn find_probes(&mut self, timeline: &Timeline) {
        for (counter, probe) in (0..).zip(&mut self.probes).filter(|(_, probe)| !probe.measured) {
            let carries = |&tick: &Tick| {
                let command = timeline
                    .inputs(tick)
                    .and_then(|inputs| inputs.get(probe.seat.index())?.command);
                command
                    .is_some_and(|command| (command.verb, command.counter) == (PROBE_VERB, counter))
            };
            let Some(tick) = (0..timeline.end().0).map(Tick).find(carries) else { continue };
            let shown = probe.drawn.iter().copied().find(|&(drawn, _)| drawn > tick);
            probe.measured = shown.is_some();
            self.latencies.extend(shown.map(|(_, at)| at - probe.sent_at));
        }
    }
}
