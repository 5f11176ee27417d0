//! The follower's side of the feed: whom to ask, and what to do with the answers.

use peercade_sim::Tick;

use super::feed::{Feed, FeedMessage, Fetch, Update};
use super::survey::{Survey, Voice};
use super::verdict::differing_fields;
use super::{Env, Phase, Play};
use crate::limits::{FEED_TICKS, PAST_TICKS};
use crate::wire::{Offence, require};
use crate::{Event, PlayerKey};

impl Play {
    /// Decides whether this peer could play, and whom it follows until it does.
    pub(super) fn choose_sources(&mut self, survey: &Survey) {
        let (me, leader) = (&survey.me, survey.leader());
        let near = leader.tick() - me.tick() <= 2 * self.ledger.ticks_per_second();
        self.wish.fit = match self.phase {
            Phase::Out => self.has_seat() && near && leader.continues(me),
            Phase::Pledged { .. } | Phase::Running { .. } => true,
            Phase::Done => false,
        };
        if matches!(self.phase, Phase::Out) {
            // A player that is about to take an epoch follows nobody: a vote decides whose state
            // is right, and that needs its own.
            let with_me = leader.standing.pledge().is_some_and(|pledge| pledge.epoch.has(me.key));
            let follows =
                leader.key != me.key && (!self.wish.fit || leader.is_settled() && !with_me);
            let as_good = |voice: &&Voice| voice.shares_home(leader) && voice.is_settled();
            let current = self.fetch.source.and_then(|key| survey.voice(key)).filter(as_good);
            let source = survey.player_to_watch(as_good).or(current).unwrap_or(leader);
            self.fetch.turn_to(follows.then_some(source.key));
        }

        let keeps_past =
            |voice: &&Voice| voice.standing.since < me.standing.since && voice.shares_home(me);
        let current = self.recall.source.and_then(|key| survey.voice(key)).filter(keeps_past);
        let longest = survey.others.iter().filter(keeps_past).min_by_key(|it| it.standing.since);
        self.recall.turn_to(current.or(longest).map(|voice| voice.key));
    }

    pub(super) fn ask(&mut self, env: &mut Env) {
        if let Some(source) = self.fetch.due(env.now, env.mesh) {
            let fetch =
                Fetch { serial: self.fetch.serial, from: self.progress(), restore: self.restore };
            Feed::Fetch(fetch).send(env.mesh, source, self.plan.id);
        }
        if let Some(source) = self.recall.due(env.now, env.mesh) {
            Feed::Recall(self.ledger.log.start()).send(env.mesh, source, self.plan.id);
        }
    }

    pub fn receive_feed(
        &mut self,
        env: &mut Env,
        key: PlayerKey,
        message: FeedMessage,
    ) -> Result<(), Offence> {
        if message.plan != self.plan.id || env.charter.person(key).is_none() {
            return Ok(());
        }
        match message.body {
            Feed::Fetch(fetch) => self.desk.client(key).fetch = Some(fetch),
            Feed::Recall(end) => self.desk.client(key).recall = Some(end),
            Feed::Update(update)
                if (Some(key), update.serial) == (self.fetch.source, self.fetch.serial) =>
            {
                match self.phase {
                    Phase::Out => self.fetch.follow_up(),
                    _ => self.fetch.renew(),
                }
                self.apply(env, &update)?;
            }
            Feed::Past(segment, hashes) if Some(key) == self.recall.source => {
                require(
                    segment.is_sound(self.plan.header.setup.seats, PAST_TICKS),
                    "a broken log",
                )?;
                if self.ledger.add_past(&segment, &hashes) {
                    self.recall.renew();
                }
            }
            Feed::Update(_) | Feed::Past(..) => {}
        }
        Ok(())
    }

    fn apply(&mut self, env: &mut Env, update: &Update) -> Result<(), Offence> {
        let sound = update.rows.is_sound(self.plan.header.setup.seats, FEED_TICKS);
        require(sound && update.lineage.is_sound(), "a broken log")?;
        if !self.believes(update, env.controls) {
            return Ok(());
        }
        let before = self.progress();
        if let Some(snapshot) = &update.snapshot {
            let restore = self.restore.take();
            let doubted = restore.and_then(|tick| self.ledger.state_at(tick));
            self.ledger.replace(snapshot, restore.is_none())?;
            self.stage.cut(self.ledger.state());
            self.recall.renew();
            if let Phase::Pledged { verdict: Some(verdict), .. } = &mut self.phase
                && let (Some(report), Some(doubted)) = (&mut verdict.desync, doubted)
            {
                report.fields = differing_fields(&doubted, self.ledger.state());
            }
        }
        let mark = self.ledger.mark();
        require(
            (update.rows.start, update.rows.chain) == (mark.tick, mark.chain),
            "rows that do not fit",
        )?;
        if self.seats().is_empty() && !std::mem::replace(&mut self.reports.watching, true) {
            env.events.push_back(Event::Started { seat: None, tick: mark.tick });
        }
        for row in update.rows.rows() {
            if self.ledger.end().is_none() {
                let happened = self.ledger.append(row, env.events);
                self.stage.enqueue(env.now, self.ledger.state(), happened);
            }
        }
        self.reports.seen |= self.ledger.end().is_none();
        if !self.trust.backed {
            self.ledger.lineage = update.lineage.clone();
        }
        if self.progress() != before {
            self.moved_at = env.now;
        }
        // Within an epoch a vote settles whose state is right. Outside one, the source is believed.
        if self.ledger.mark() != update.mark && matches!(self.phase, Phase::Out) {
            self.restore = Some(Tick(u32::MAX));
        }
        Ok(())
    }
}
