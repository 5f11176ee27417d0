//! What the others send about a match.

use super::{Context, Play};
use crate::PlayerKey;
use crate::protocol::{CatchUp, Goodbye, InputPacket, ProtocolViolation, Update};

impl Play {
    pub fn receive_inputs(
        &mut self,
        key: PlayerKey,
        packet: InputPacket,
    ) -> Result<(), ProtocolViolation> {
        self.epoch.sync_mut().map_or(Ok(()), |sync| sync.receive(key, &packet))
    }

    pub fn receive_goodbye(
        &mut self,
        key: PlayerKey,
        goodbye: &Goodbye,
    ) -> Result<(), ProtocolViolation> {
        self.quorum.receive_goodbye(&self.config, key, goodbye)
    }

    pub fn receive_catch_up(
        &mut self,
        cx: &mut Context,
        key: PlayerKey,
        message: CatchUp,
    ) -> Result<(), ProtocolViolation> {
        match message {
            CatchUp::Fetch(fetch) => self.server.receive_fetch(key, fetch),
            CatchUp::FetchBackfill(end) => self.server.receive_backfill_request(key, end),
            CatchUp::Update(update) => {
                if self.client.accept(key, &update, self.epoch.is_idle(), &self.confirmed)? {
                    self.apply(cx, key, &update)?;
                }
            }
            CatchUp::Start(update) => self.client.receive_start(key, update, &self.confirmed)?,
            CatchUp::Backfill(segment, hashes) => {
                self.client.receive_backfill(key, &segment, &hashes, &mut self.confirmed)?;
            }
        }
        Ok(())
    }

    pub(super) fn apply(
        &mut self,
        cx: &mut Context,
        source: PlayerKey,
        update: &Update,
    ) -> Result<(), ProtocolViolation> {
        let (confirmed, idle) = (&mut self.confirmed, self.epoch.is_idle());
        let outvoted = !idle && self.client.is_restoring();
        if self.claims.is_forged(update, confirmed, self.me.seats, cx.input)
            || self.claims.contradicts(update, confirmed, outvoted)
        {
            self.backoff.exclude(cx.now, source);
            return Ok(());
        }
        if !self.claims.believes(update, confirmed, outvoted) {
            return Ok(());
        }
        let before = confirmed.progress();
        if let Some(doubted) = self.client.go_to_start(update, confirmed, &mut self.presentation)? {
            self.epoch.describe_desync(&doubted, confirmed.state());
        }
        cx.events.extend(self.reporter.start_watching(&self.me, confirmed.tick()));
        self.client.append(cx.now, update, idle, confirmed, &mut self.presentation, cx.events);
        self.reporter.note_seen(confirmed);
        if !self.claims.is_backed() {
            confirmed.history = update.history.clone();
        }
        if confirmed.progress() != before {
            self.epoch.note_progress(cx.now);
        }
        Ok(())
    }
}
