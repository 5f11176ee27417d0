//! Randomness from the system.

/// Fresh random bytes, as [`Config::entropy`](peercade_session::Config) needs.
pub fn entropy() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("every supported system has a source of randomness");
    bytes
}
