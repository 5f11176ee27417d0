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
    pub args: [u8; Command::ARGS],
}

impl Command {
    /// How many bytes of arguments it holds.
    pub const ARGS: usize = 12;
    /// Stops the match for everyone, for a limited time.
    pub const PAUSE: Command = Command::shared(250);
    /// Ends the sender's own pause.
    pub const RESUME: Command = Command::shared(251);
    /// Gives the match up.
    pub const SURRENDER: Command = Command::shared(252);

    /// A command whose arguments begin with `args`, and are 0 from there on.
    pub const fn new<const N: usize>(counter: u8, verb: u8, args: [u8; N]) -> Command {
        const { assert!(N <= Command::ARGS) };
        let mut command = Command { counter, verb, args: [0; Command::ARGS] };
        command.args.split_at_mut(N).0.copy_from_slice(&args);
        command
    }

    const fn shared(verb: u8) -> Command {
        Command::new(0, verb, [])
    }

    pub(crate) const fn is_shared(self) -> bool {
        self.verb >= Command::PAUSE.verb
    }
}

impl Input {
    /// The length of its fixed-size form.
    pub const BYTES: usize = 4 + Command::ARGS;
    /// No button and no command.
    pub const NONE: Input = Input::held(0);

    /// These buttons, and no command.
    pub const fn held(buttons: u8) -> Input {
        Input { buttons, command: None }
    }

    /// The fixed-size form. [`Input::NONE`] is all zeros.
    pub fn to_bytes(self) -> [u8; Input::BYTES] {
        let mut bytes = [0; Input::BYTES];
        bytes[0] = self.buttons;
        if let Some(Command { counter, verb, args }) = self.command {
            bytes[1..4].copy_from_slice(&[1, counter, verb]);
            bytes[4..].copy_from_slice(&args);
        }
        bytes
    }

    /// The reverse of [`Input::to_bytes`]. Any bytes are some input.
    pub fn from_bytes([buttons, present, counter, verb, args @ ..]: [u8; Input::BYTES]) -> Input {
        Input { buttons, command: (present != 0).then_some(Command { counter, verb, args }) }
    }
}

impl From<Command> for Input {
    fn from(command: Command) -> Input {
        Input { buttons: 0, command: Some(command) }
    }
}
