//! Which phase a peer is in, and since when.

use std::sync::Arc;
use std::time::Duration;

use peercade_sim::Tick;

use super::resolution::EpochResolution;
use crate::play::sync::InputSync;
use crate::protocol::{Epoch, EpochAck, EpochStatus};

pub(in crate::play) enum Phase {
    /// Watching, catching up or waiting for an epoch.
    Idle,
    Acked {
        ack: Arc<EpochAck>,
        /// Known once all members have acked.
        resolution: Option<EpochResolution>,
    },
    Running {
        ack: Arc<EpochAck>,
        sync: Box<InputSync>,
        /// The first tick known to differ between members.
        mismatch: Option<Tick>,
    },
    Finished,
}

impl Phase {
    pub fn acked(ack: EpochAck) -> Phase {
        Phase::Acked { ack: Arc::new(ack), resolution: None }
    }
}

pub(in crate::play) struct EpochState {
    pub(super) phase: Phase,
    entered_at: Duration,
    /// When the confirmed state or the phase last changed.
    pub(super) progressed_at: Duration,
    /// Since when a better history has been known.
    pub(super) outranked_at: Option<Duration>,
}

impl EpochState {
    pub fn new(now: Duration) -> EpochState {
        EpochState { phase: Phase::Idle, entered_at: now, progressed_at: now, outranked_at: None }
    }

    pub fn enter(&mut self, now: Duration, phase: Phase) {
        *self = EpochState { phase, ..EpochState::new(now) };
    }

    pub fn note_progress(&mut self, now: Duration) {
        self.progressed_at = now;
    }

    /// Does not count time in which this peer itself stood still.
    pub fn skip_freeze(&mut self, frozen_for: Duration) {
        self.progressed_at += frozen_for;
        self.entered_at += frozen_for;
    }

    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    /// How long the phase has lasted.
    pub fn age(&self, now: Duration) -> Duration {
        now.saturating_sub(self.entered_at)
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.phase, Phase::Idle)
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.phase, Phase::Finished)
    }

    /// The epoch that is acked or running.
    pub fn current(&self) -> Option<&Epoch> {
        match &self.phase {
            Phase::Acked { ack, .. } | Phase::Running { ack, .. } => Some(&ack.epoch),
            Phase::Idle | Phase::Finished => None,
        }
    }

    pub fn sync(&self) -> Option<&InputSync> {
        if let Phase::Running { sync, .. } = &self.phase { Some(sync) } else { None }
    }

    pub fn sync_mut(&mut self) -> Option<&mut InputSync> {
        if let Phase::Running { sync, .. } = &mut self.phase { Some(sync) } else { None }
    }

    /// The phase as the others are told it.
    pub fn status(&self) -> EpochStatus {
        match &self.phase {
            Phase::Idle => EpochStatus::Idle,
            Phase::Acked { ack, .. } | Phase::Running { ack, .. } => {
                EpochStatus::Acked(ack.clone())
            }
            Phase::Finished => EpochStatus::Finished,
        }
    }
}
