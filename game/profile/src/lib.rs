//! What a player keeps: identity, settings, scores and replays.
