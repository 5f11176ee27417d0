//! Brings a ship to rest at a point, though its buttons take effect late.

use std::collections::VecDeque;

use peercade_rules::atoms::tuning::{SECOND, SHIP_SPEED};
use peercade_rules::atoms::{LEFT, RIGHT};

const NEAR_ENOUGH: f32 = 14.0;
/// How much of the past is kept, in ticks.
const LONGEST_LAG: f32 = 60.0;

/// The steering that has been asked for, and may not show yet.
#[derive(Default)]
pub struct Course {
    /// Each frame's length in ticks and its direction, the latest first.
    frames: VecDeque<(f32, f32)>,
}

impl Course {
    /// Notes that `buttons` were held during a frame of these `seconds`.
    pub fn note(&mut self, buttons: u8, seconds: f32) {
        let way = f32::from(buttons & RIGHT != 0) - f32::from(buttons & LEFT != 0);
        self.frames.push_front((seconds * f32::from(SECOND), way));
        self.frames.truncate(4 * LONGEST_LAG as usize);
    }

    /// The button that leads from `x` to `goal`, given that the last `lag` ticks are still to show.
    pub fn towards(&self, x: f32, goal: f32, lag: f32) -> u8 {
        let (speed, mut left) = (SHIP_SPEED.to_num::<f32>(), lag.min(LONGEST_LAG));
        let pending = self.frames.iter().map(|&(ticks, way)| {
            let counted = ticks.min(left);
            left -= counted;
            counted * way * speed
        });
        let way = goal - x - pending.sum::<f32>();
        // A button is held for a whole frame, however slow that is.
        let near = NEAR_ENOUGH.max(0.75 * speed * self.frames.front().map_or(0.0, |it| it.0));
        u8::from(way < -near) * LEFT + u8::from(way > near) * RIGHT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ship_comes_to_rest_at_its_goal_whatever_the_lag_and_the_frame_rate() {
        for (lag, ticks_a_frame) in [(0, 1), (3, 1), (8, 1), (15, 1), (0, 4), (8, 4)] {
            for goal in [-200.0, 30.0, 90.0_f32] {
                let (mut course, mut x, mut buttons) = (Course::default(), 0.0, 0);
                let (mut wire, mut last_move) = (VecDeque::from(vec![0; lag]), 0);
                for tick in 0..240 {
                    if tick % ticks_a_frame == 0 {
                        course.note(buttons, ticks_a_frame as f32 / 60.0);
                        buttons = course.towards(x, goal, lag as f32 + 1.0);
                    }
                    wire.push_back(buttons);
                    let held = wire.pop_front().unwrap();
                    x += 6.0 * (f32::from(held == RIGHT) - f32::from(held == LEFT));
                    last_move = if held == 0 { last_move } else { tick };
                }
                assert!(
                    (x - goal).abs() <= 18.0 && last_move < 80,
                    "{lag} {goal}: {x} {last_move}"
                );
            }
        }
    }
}
