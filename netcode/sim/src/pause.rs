//! Pausing a shared match, within limits, so that nobody can hold it open.

use serde::{Deserialize, Serialize};

use crate::{Command, MAX_SEATS, Seat};

/// How often each seat may pause a match.
pub const PAUSES_PER_SEAT: u8 = 3;
/// How long a pause lasts at most.
pub const PAUSE_SECONDS: u32 = 30;
/// The last seconds of every pause, which tell players that it is ending.
const COUNTDOWN_SECONDS: u32 = 3;

/// A pause in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pause {
    /// Who asked for it, and alone may end it early.
    pub by: Seat,
    /// The ticks until play goes on.
    pub ticks_left: u32,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pauses {
    pub current: Option<Pause>,
    used: [u8; MAX_SEATS as usize],
}

impl Pauses {
    pub fn left(&self, seat: Seat) -> u8 {
        self.used.get(seat.index()).map_or(0, |&used| PAUSES_PER_SEAT.saturating_sub(used))
    }

    pub fn obey(&mut self, seat: Seat, command: Command, ticks_per_second: u32) {
        let allowed = self.left(seat) > 0;
        match (command, &mut self.current) {
            (Command::PAUSE, None) if allowed => {
                self.used[seat.index()] += 1;
                self.current =
                    Some(Pause { by: seat, ticks_left: PAUSE_SECONDS * ticks_per_second });
            }
            (Command::RESUME, Some(pause)) if pause.by == seat => {
                pause.ticks_left = pause.ticks_left.min(COUNTDOWN_SECONDS * ticks_per_second);
            }
            _ => {}
        }
    }

    /// Spends one tick, and says whether it was a paused one.
    pub fn tick(&mut self) -> bool {
        let Some(pause) = self.current else { return false };
        self.current =
            (pause.ticks_left > 1).then(|| Pause { ticks_left: pause.ticks_left - 1, ..pause });
        true
    }

    pub fn is_sound(&self, seats: u8, ticks_per_second: u32) -> bool {
        self.current.is_none_or(|pause| {
            pause.by.0 < seats && pause.ticks_left <= PAUSE_SECONDS * ticks_per_second
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn length(pauses: &mut Pauses) -> u32 {
        (0..).find(|_| !pauses.tick()).unwrap()
    }

    #[test]
    fn a_seat_pauses_three_times_for_thirty_seconds_each() {
        let mut pauses = Pauses::default();
        let lengths = [(); 4].map(|()| {
            pauses.obey(Seat(1), Command::PAUSE, 20);
            pauses.obey(Seat(1), Command::PAUSE, 20);
            length(&mut pauses)
        });
        assert_eq!(lengths, [600, 600, 600, 0]);
        assert_eq!(pauses.left(Seat(0)), 3);
    }

    #[test]
    fn only_who_paused_may_resume_and_a_countdown_follows() {
        for (resumer, ticks) in [(Seat(0), 60), (Seat(1), 600)] {
            let mut pauses = Pauses::default();
            pauses.obey(Seat(0), Command::PAUSE, 20);
            pauses.obey(resumer, Command::RESUME, 20);
            assert_eq!(length(&mut pauses), ticks);
        }
    }
}
