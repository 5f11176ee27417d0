//! How work is timed.

use std::hint::black_box;
use std::time::Instant;

/// How often each piece of work is timed. The quickest counts, since a busy machine only adds.
pub(super) const REPEATS: usize = 3;

/// The microseconds that `work` takes, on what `prepare` makes for it.
pub(super) fn time_on<S, T>(prepare: impl Fn() -> S, mut work: impl FnMut(S) -> T) -> f64 {
    let once = |_| {
        let (material, start) = (prepare(), Instant::now());
        let _made = black_box(work(black_box(material)));
        start.elapsed().as_secs_f64() * 1e6
    };
    (0..REPEATS).map(once).fold(f64::INFINITY, f64::min)
}

/// The microseconds that `work` takes.
pub(super) fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    time_on(|| (), |()| work())
}
