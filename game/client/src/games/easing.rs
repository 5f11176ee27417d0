//! Smooth movement for games under rollback: between ticks, and over corrections.

use peercade_ui::Vec2;

/// The time in which a correction shrinks to about a third. It is all but gone in 100 ms.
const SETTLE_SECONDS: f32 = 0.04;
/// Frames and ticks follow different clocks, so honest movement can seem this much too fast.
const CLOCK_SLACK: f32 = 1.4;

/// How a thing can move, in the units of its positions.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most that it covers in a second.
    pub top_speed: f32,
    /// A longer jump is meant, as through a tunnel or back to the start, and is shown at once.
    pub snap_beyond: f32,
}

/// Where a thing is a share `blend` of the way through a tick.
pub fn between(previous: Vec2, drawn: Vec2, blend: f32, limits: Limits) -> Vec2 {
    if previous.distance(drawn) > limits.snap_beyond { drawn } else { previous.lerp(drawn, blend) }
}

/// One thing's position on the screen. Movement that it could have made is shown without lag.
/// Whatever goes beyond that is a correction, and is spread over the next frames.
#[derive(Clone, Copy, Debug, Default)]
pub struct Eased {
    last: Option<Vec2>,
    offset: Vec2,
}

impl Eased {
    /// Where to draw a thing that is really at `exact`, `seconds` after the last frame.
    pub fn follow(&mut self, exact: Vec2, seconds: f32, limits: Limits) -> Vec2 {
        let jump = exact - self.last.replace(exact).unwrap_or(exact);
        let honest = jump.clamp_length_max(limits.top_speed * CLOCK_SLACK * seconds);
        self.offset = if jump.length() > limits.snap_beyond {
            Vec2::ZERO
        } else {
            (self.offset + honest - jump) * (-seconds / SETTLE_SECONDS).exp()
        };
        exact + self.offset
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: Limits = Limits { top_speed: 60.0, snap_beyond: 50.0 };

    /// What is shown at `rate` frames a second, for something that is at each of `places` in turn.
    fn shown(rate: f32, places: impl IntoIterator<Item = f32>) -> Vec<f32> {
        let mut eased = Eased::default();
        places.into_iter().map(|x| eased.follow(Vec2::X * x, 1.0 / rate, LIMITS).x).collect()
    }

    #[test]
    fn honest_movement_has_no_lag_at_any_frame_rate() {
        for rate in [20.0, 60.0, 240.0] {
            let places = [0.0, 1.0, 2.0, 1.0].map(|frames| frames * LIMITS.top_speed / rate);
            assert_eq!(shown(rate, places), places);
        }
    }

    #[test]
    fn a_correction_is_spread_out_and_all_but_gone_in_100_ms_at_any_frame_rate() {
        for rate in [60.0, 240.0] {
            let frames = std::iter::repeat_n(20.0, (rate / 10.0) as usize);
            let shown = shown(rate, [0.0].into_iter().chain(frames));
            assert!(shown.is_sorted() && shown[1] < 8.0, "{shown:?}");
            assert!(shown[shown.len() - 1] > 18.0, "{shown:?}");
        }
    }

    #[test]
    fn a_long_jump_is_shown_at_once() {
        assert_eq!(shown(60.0, [0.0, 20.0, 200.0])[2], 200.0);
        assert_eq!(between(Vec2::ZERO, Vec2::X * 200.0, 0.5, LIMITS).x, 200.0);
        assert_eq!(between(Vec2::ZERO, Vec2::X, 0.25, LIMITS).x, 0.25);
    }
}
