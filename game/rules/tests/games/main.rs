//! What holds for every game, alone and in simulated rooms.

mod bots;
mod builds;
mod chaos;
mod privacy;
mod room;
mod sticks;
