//! What one seat does in one tick.

use serde::{Deserialize, Serialize};

/// Held buttons and at most one command. Every value is safe to give to any game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// One bit for each held button. The game names them.
    pub buttons: u8,
    /// What the seat asks for on this tick.
    pub command: Option<Command>,
}

/// A one-off request, such as a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// The seat's action counter as its player saw it. A game ignores a command whose counter
    /// is stale, so that one sent twice, or too late, does nothing.
    pub counter: u8,
    /// What to do. Games number theirs from 0; those from 250 up are shared by all games.
    pub verb: u8,
    /// What to do it to.
    pub args: [u8; 4],
}

impl Command {
    /// Stops the match for everyone, for a limited time.
    pub const PAUSE: Command = Command::shared(250);
    /// Ends the sender's own pause.
    pub const RESUME: Command = Command::shared(251);
    /// Gives the match up.
    pub const SURRENDER: Command = Command::shared(252);

    const fn shared(verb: u8) -> Command {
        Command { counter: 0, verb, args: [0; 4] }
    }

    pub(crate) const fn is_shared(self) -> bool {
        self.verb >= Command::PAUSE.verb
    }
}

impl Input {
    /// No button and no command.
    pub const NONE: Input = Input::held(0);

    /// These buttons, and no command.
    pub const fn held(buttons: u8) -> Input {
        Input { buttons, command: None }
    }

    /// The fixed-size form. [`Input::NONE`] is all zeros.
    pub fn to_bytes(self) -> [u8; 8] {
        match self.command {
            None => [self.buttons, 0, 0, 0, 0, 0, 0, 0],
            Some(Command { counter, verb, args: [a, b, c, d] }) => {
                [self.buttons, 1, counter, verb, a, b, c, d]
            }
        }
    }

    /// The reverse of [`Input::to_bytes`]. Any eight bytes are some input.
    pub fn from_bytes([buttons, present, counter, verb, a, b, c, d]: [u8; 8]) -> Input {
        let command = Command { counter, verb, args: [a, b, c, d] };
        Input { buttons, command: (present != 0).then_some(command) }
    }
}

impl From<Command> for Input {
    fn from(command: Command) -> Input {
        Input { buttons: 0, command: Some(command) }
    }
}
