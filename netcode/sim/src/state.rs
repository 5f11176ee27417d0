//! A [`Simulation`]'s state and events with their types hidden.

use std::any::Any;

use crate::{Command, Input, Level, Seat, Setup, Simulation, Stat, codec};

/// The most that a decoded state may take up.
pub(crate) const MAX_STATE_BYTES: usize = 4 << 20;

/// Why a snapshot was refused.
#[derive(Debug, thiserror::Error)]
pub enum SnapshotError {
    /// It is not an encoded state.
    #[error("the snapshot cannot be read: {0}")]
    Unreadable(#[from] codec::DecodeError),
    /// The rules could not have led to it.
    #[error("the snapshot breaks the rules: {0}")]
    Invalid(&'static str),
}

/// A [`Simulation::Event`] with its type hidden.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameEvent(Vec<u8>);

impl GameEvent {
    /// The event, given the game that reported it.
    pub fn read<S: Simulation>(&self) -> Option<S::Event> {
        codec::decode::<_, MAX_STATE_BYTES>(&self.0).ok()
    }
}

/// The object-safe face of [`Simulation`].
pub(crate) trait State: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn State>;
    fn step(&mut self, surrenders: &[Seat], inputs: Option<&[Input]>) -> Vec<GameEvent>;
    fn bot(&self, seat: Seat, level: Level) -> Input;
    fn stand_in(&self, seat: Seat) -> Input;
    fn yardstick(&self, seat: Seat, name: &str) -> Option<Input>;
    fn disclose(&self, seat: Seat, secret: &[u8]) -> Option<Command>;
    fn turn_order(&self) -> Vec<Seat>;
    fn awaits(&self, seat: Seat) -> bool;
    fn is_out(&self, seat: Seat) -> bool;
    fn winners(&self) -> Option<Vec<Seat>>;
    fn scores(&self) -> Vec<i64>;
    fn stats(&self) -> Vec<(&'static str, Stat)>;
    fn hashed(&self) -> Vec<u8>;
    fn encode(&self) -> Vec<u8>;
    fn decode(&self, bytes: &[u8], setup: &Setup) -> Result<Box<dyn State>, SnapshotError>;
    fn fields(&self) -> serde_json::Value;
}

impl<S: Simulation> State for S {
    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn step(&mut self, surrenders: &[Seat], inputs: Option<&[Input]>) -> Vec<GameEvent> {
        let mut events = Vec::new();
        for &seat in surrenders {
            if Simulation::winners(self).is_none() {
                self.surrender(seat, &mut events);
            }
        }
        if let Some(inputs) = inputs
            && Simulation::winners(self).is_none()
        {
            Simulation::step(self, inputs, &mut events);
        }
        events.iter().map(|event| GameEvent(codec::encode(event))).collect()
    }

    fn bot(&self, seat: Seat, level: Level) -> Input {
        Simulation::bot(self, seat, level)
    }

    fn stand_in(&self, seat: Seat) -> Input {
        Simulation::stand_in(self, seat)
    }

    fn yardstick(&self, seat: Seat, name: &str) -> Option<Input> {
        S::YARDSTICKS.iter().find(|(known, _)| *known == name).map(|(_, policy)| policy(self, seat))
    }

    fn disclose(&self, seat: Seat, secret: &[u8]) -> Option<Command> {
        Simulation::disclose(self, seat, secret)
    }

    fn turn_order(&self) -> Vec<Seat> {
        Simulation::turn_order(self)
    }

    fn awaits(&self, seat: Seat) -> bool {
        Simulation::awaits(self, seat)
    }

    fn is_out(&self, seat: Seat) -> bool {
        Simulation::is_out(self, seat)
    }

    fn winners(&self) -> Option<Vec<Seat>> {
        Simulation::winners(self)
    }

    fn scores(&self) -> Vec<i64> {
        Simulation::scores(self)
    }

    fn stats(&self) -> Vec<(&'static str, Stat)> {
        Simulation::stats(self)
    }

    fn hashed(&self) -> Vec<u8> {
        Simulation::hashed(self)
    }

    fn encode(&self) -> Vec<u8> {
        codec::encode(self)
    }

    fn decode(&self, bytes: &[u8], setup: &Setup) -> Result<Box<dyn State>, SnapshotError> {
        let mut state = codec::decode::<S, MAX_STATE_BYTES>(bytes)?;
        state.relink(self);
        state.check(setup).map_err(SnapshotError::Invalid)?;
        Ok(Box::new(state))
    }

    fn fields(&self) -> serde_json::Value {
        // Through text, because `to_value` refuses the 128-bit numbers in an RNG.
        serde_json::to_string(self)
            .and_then(|text| serde_json::from_str(&text))
            .unwrap_or_else(|error| error.to_string().into())
    }
}
