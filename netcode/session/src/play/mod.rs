//! One match at one peer, whether it plays, watches or is on its way back in.
//!
//! A peer is *out*, *pledged* to an epoch, *running* one, or *done*. `forming` leads into an epoch
//! and `ending` out of one; while out, `following` keeps the ledger up to date. Offline play takes
//! the same path with a roster of one.

mod bench;
mod controls;
mod ending;
mod feed;
mod following;
mod forming;
mod ledger;
mod lies;
mod log;
mod plan;
mod quorum;
mod reporting;
mod stage;
mod standing;
mod survey;
mod sync;
mod trust;
mod verdict;
mod view;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use peercade_sim::{Game, Tick};
use rand_pcg::Pcg64;

use self::bench::Bench;
pub(crate) use self::controls::Controls;
pub(crate) use self::feed::FeedMessage;
use self::feed::{Desk, Request};
use self::ledger::Ledger;
pub use self::lies::Lie;
pub(crate) use self::plan::{Plan, Seats};
pub(crate) use self::quorum::Goodbye;
use self::quorum::Quorum;
use self::reporting::Reports;
use self::stage::Stage;
use self::standing::{Epoch, Lineage, Pledge, Stance, Wish};
pub(crate) use self::standing::{Progress, Standing};
use self::survey::{Survey, Voice};
pub(crate) use self::sync::InputPacket;
use self::sync::Sync;
use self::trust::Trust;
use self::verdict::Verdict;
use crate::limits::MATCH_SECONDS;
use crate::lobby::Charter;
use crate::mesh::Mesh;
use crate::wire::Offence;
use crate::{Event, Identity, MatchResult, PlayerKey, Timeline};

/// The parts of a room that a match works with.
pub(crate) struct Env<'a> {
    pub now: Duration,
    pub mesh: &'a mut Mesh,
    pub charter: &'a Charter,
    pub controls: &'a mut Controls,
    pub events: &'a mut VecDeque<Event>,
    pub rng: &'a mut Pcg64,
    pub signaling_up: bool,
}

enum Phase {
    Out,
    Pledged {
        pledge: Arc<Pledge>,
        verdict: Option<Verdict>,
    },
    Running {
        pledge: Arc<Pledge>,
        sync: Box<Sync>,
        /// The first tick known to differ between members.
        mismatch: Option<Tick>,
    },
    Done,
}

pub(crate) struct Play {
    plan: Plan,
    me: PlayerKey,
    online: bool,
    practice: bool,
    ledger: Ledger,
    stage: Stage,

    phase: Phase,
    phase_at: Duration,
    /// When the ledger or the phase last changed.
    moved_at: Duration,
    /// Since when a better history has been heard.
    rival_at: Option<Duration>,
    /// A proposal that failed is not made again before then, so that statuses can settle.
    propose_at: Duration,
    bench: Bench,
    wish: Wish,
    /// Whether the wanted roster may not go on by itself.
    cut_off: bool,
    told_to_go_on: bool,

    desk: Desk,
    fetch: Request,
    recall: Request,
    /// See [`Fetch::restore`](feed::Fetch::restore).
    restore: Option<Tick>,

    trust: Trust,
    quorum: Quorum,
    /// See [`MatchResult::counts`].
    counts: bool,
    reports: Reports,
}

impl Play {
    /// Every peer starts from tick 0. One that is late learns of a better history, and fetches it.
    pub fn new(
        now: Duration,
        games: &'static [Game],
        plan: &Plan,
        me: PlayerKey,
        online: bool,
        ticket: u64,
    ) -> Option<Play> {
        let header = &plan.header;
        let game = Game::find(games, &header.game, header.version)?;
        let longest = Tick(MATCH_SECONDS * game.info.ticks_per_second);
        let last_tick = plan.max_ticks.map_or(longest, |tick| tick.min(longest));
        let start = game.start(&header.setup).ok()?;
        let mut ledger = Ledger::new(header.clone(), start, last_tick, Lineage::new(plan.id));
        ledger.ends_without_people = !online;
        Some(Play {
            plan: plan.clone(),
            me,
            online,
            practice: false,
            stage: Stage::new(now, ledger.state()),
            ledger,
            phase: Phase::Out,
            phase_at: now,
            moved_at: now,
            rival_at: None,
            propose_at: now,
            bench: Bench::default(),
            wish: Wish { ticket, ..Wish::default() },
            cut_off: false,
            told_to_go_on: false,
            desk: Desk::default(),
            fetch: Request::new(ticket as u32),
            recall: Request::default(),
            restore: None,
            trust: Trust::default(),
            quorum: Quorum::default(),
            counts: !online,
            reports: Reports::default(),
        })
    }

    /// Moves a match that has not begun to the end of `timeline`.
    pub fn resume(&mut self, now: Duration, timeline: &Timeline, practice: bool) {
        self.ledger.resume(timeline);
        (self.practice, self.counts) = (practice, self.counts && !practice);
        self.reports.searched = self.ledger.tick();
        self.reports.saved = Some((self.ledger.mark(), None));
        self.stage = Stage::new(now, self.ledger.state());
    }

    pub fn id(&self) -> u64 {
        self.plan.id
    }

    /// Whether this peer has played or fetched any of the match.
    pub fn has_begun(&self) -> bool {
        self.ledger.lineage.has_begun()
    }

    /// The seats that people are playing.
    pub fn present(&self) -> Seats {
        self.epoch().map_or(self.ledger.present(), Epoch::seats)
    }

    /// The result, if this is the charter's running match and it is over.
    pub fn result(&self, charter: &Charter) -> Option<&MatchResult> {
        self.reports
            .result
            .as_ref()
            .filter(|_| charter.running().is_some_and(|plan| plan.id == self.id()))
    }

    /// Whether both this peer and `key` have a seat, and the match is not over for both. The first
    /// to finish holds a signature that the other still waits for.
    pub fn plays_with(&self, key: PlayerKey, theirs: Option<&Standing>) -> bool {
        let waits = theirs.is_some_and(|it| it.plan == self.id() && it.stance != Stance::Done);
        (waits || !matches!(self.phase, Phase::Done))
            && self.has_seat()
            && !self.plan.seats_of(key).is_empty()
    }

    pub fn go_on_with_bots(&mut self) {
        self.told_to_go_on = self.cut_off;
    }

    /// What tells the others that this player leaves on purpose, unless the match is over.
    pub fn goodbye(&self, identity: &Identity) -> Option<Goodbye> {
        (self.ledger.end().is_none() && self.plan.players().contains(&self.me))
            .then(|| Goodbye::new(identity, self.plan.id, self.ledger.tick()))
    }

    /// Puts that goodbye into this peer's status.
    pub fn show_goodbye(&mut self, identity: &Identity) {
        self.quorum.goodbyes.extend(self.goodbye(identity).map(|goodbye| (self.me, goodbye)));
    }

    pub fn receive_goodbye(&mut self, key: PlayerKey, goodbye: &Goodbye) -> Result<(), Offence> {
        self.quorum.hear_goodbye(&self.plan, key, goodbye)
    }

    /// Does not count time in which this peer itself stood still.
    pub fn excuse(&mut self, frozen_for: Duration) {
        self.moved_at += frozen_for;
        self.phase_at += frozen_for;
    }

    /// Takes every decision anew from what peers last said.
    pub fn review(&mut self, env: &mut Env) {
        if let Some(plan) = env.charter.plan.as_ref().filter(|plan| plan.header == self.plan.header)
        {
            self.plan.owners.clone_from(&plan.owners);
        }
        self.sign(env);
        let others = self.listen(env);
        self.counts = !self.practice
            && (!self.online || self.quorum.is_reached(&self.plan, &self.ledger.log));
        let mut survey = Survey { me: self.voice(), others, players: self.plan.players() };
        self.leave_out_doubted(&mut survey);
        let players = survey.others.iter().filter(|voice| !voice.seats.is_empty());
        self.wish.reaches = players.map(|voice| voice.key).collect();

        survey.me = self.voice();
        self.check_epoch(env, &survey);
        survey.me = self.voice();
        self.choose_sources(&survey);
        survey.me = self.voice();
        self.seek_epoch(env, &survey);
        self.begin_epoch(env, &survey);
    }

    /// The members who are in this match and not shunned. Takes in the signatures that they show.
    fn listen(&mut self, env: &mut Env) -> Vec<Voice> {
        let in_match = env.mesh.peers().filter_map(|peer| {
            let standing = peer.status.standing.clone().filter(|it| it.plan == self.id())?;
            env.charter.person(peer.key).map(|_| (peer.key, standing, peer.progress))
        });
        let mut voices = Vec::new();
        for (key, standing, progress) in in_match.collect::<Vec<_>>() {
            match self.quorum.hear(&self.plan, key, &standing) {
                Err(offence) => env.mesh.ignore(key, offence),
                Ok(_) if self.bench.holds(env.now, key) => {}
                Ok(signers) => {
                    let seats = self.plan.seats_of(key);
                    voices.push(Voice { key, seats, standing, progress, signers });
                }
            }
        }
        voices
    }

    /// Plays, feeds and draws what is due.
    pub fn advance(&mut self, env: &mut Env) {
        let (tick, stopped) = (self.ledger.tick(), self.is_stopped(env.controls));
        if let Phase::Running { sync, .. } = &mut self.phase
            && let Err(error) = sync.advance(env, &mut self.ledger, &mut self.stage, stopped)
        {
            self.fail(env.now, &error);
        }
        if let Phase::Running { pledge, .. } = &self.phase {
            self.trust.note_play(pledge.epoch.id, self.ledger.tick());
        }
        if self.ledger.tick() != tick {
            self.moved_at = env.now;
        }
        self.ask(env);
        self.desk.serve(env.now, env.mesh, self.plan.id, &self.ledger);
        self.stage.advance(env.now, env.events);
        self.report(env.events);
    }

    pub fn receive_inputs(&mut self, key: PlayerKey, packet: InputPacket) -> Result<(), Offence> {
        match &mut self.phase {
            Phase::Running { sync, .. } => sync.receive(key, packet),
            _ => Ok(()),
        }
    }

    pub fn progress(&self) -> Progress {
        Progress { home: self.ledger.lineage.home(), mark: self.ledger.mark() }
    }

    pub fn standing(&self) -> Arc<Standing> {
        Arc::new(Standing {
            plan: self.plan.id,
            lineage: self.ledger.lineage.clone(),
            since: self.ledger.log.start(),
            wish: self.wish.clone(),
            stance: match &self.phase {
                Phase::Out => Stance::Out,
                Phase::Pledged { pledge, .. } | Phase::Running { pledge, .. } => {
                    Stance::Pledged(pledge.clone())
                }
                Phase::Done => Stance::Done,
            },
            end: self.ledger.end(),
            signatures: self.quorum.signatures_of(self.ledger.end()),
            goodbyes: self.quorum.goodbyes.clone(),
        })
    }

    /// Whether the match is over here, and somebody still lacks its end or its beginning.
    pub fn is_needed(&self, mesh: &Mesh) -> bool {
        let lacking = |theirs: &Standing| {
            let has_all = theirs.since == Tick(0) && theirs.stance == Stance::Done;
            theirs.plan == self.id() && !has_all
        };
        self.ledger.end().is_some()
            && mesh.peers().filter_map(|peer| peer.status.standing.as_deref()).any(lacking)
    }

    fn seats(&self) -> Seats {
        self.plan.seats_of(self.me)
    }

    /// Offline, the one peer runs the match even if only bots play.
    fn has_seat(&self) -> bool {
        !self.online || !self.seats().is_empty()
    }

    fn is_stopped(&self, controls: &Controls) -> bool {
        !self.online && (controls.suspended || controls.away)
    }

    fn epoch(&self) -> Option<&Epoch> {
        match &self.phase {
            Phase::Pledged { pledge, .. } | Phase::Running { pledge, .. } => Some(&pledge.epoch),
            Phase::Out | Phase::Done => None,
        }
    }

    fn voice(&self) -> Voice {
        Voice {
            key: self.me,
            seats: self.seats(),
            standing: self.standing(),
            progress: Some(self.progress()),
            signers: self.quorum.signatures.len(),
        }
    }

    fn enter(&mut self, now: Duration, phase: Phase) {
        self.phase = phase;
        (self.phase_at, self.moved_at, self.rival_at) = (now, now, None);
        (self.wish.goes_on, self.cut_off) = (false, false);
        (self.restore, self.reports.result) = (None, None);
        self.fetch.turn_to(None);
    }

    /// ggrs refused something. A new epoch gives it a clean start.
    fn fail(&mut self, now: Duration, error: &ggrs::GgrsError) {
        tracing::error!("leaving the epoch: {error}");
        self.enter(now, Phase::Out);
    }
}
