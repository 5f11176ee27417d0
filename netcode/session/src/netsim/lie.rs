//! What a simulated peer can be made to claim.

/// Something untrue that a peer says. It makes up a history to fit, and hands that to whoever asks.
#[derive(Clone, Copy, Debug)]
pub enum Lie {
    /// The others gave up this many ticks from now, and the match is over.
    GaveUp(u32),
    /// The others gave up, and they all signed that end.
    AllSigned,
    /// The others said goodbye, and it won alone.
    AllLeft,
    /// It went on alone for this many ticks.
    WentOn(u32),
    /// It is in an epoch with seven players whom nobody else reaches.
    Crowd,
}
