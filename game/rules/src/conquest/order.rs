//! What a player may ask for, and why it may be refused.

use peercade_sim::{Command, Seat};
use serde::{Deserialize, Serialize};

use super::{Conquest, MAX_ORDERS, MAX_TROOPS, PowerUp, TerritoryId};

/// One thing to do in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Attacks a neighbour with all troops but one.
    Attack {
        /// An own territory.
        from: TerritoryId,
        /// An enemy or neutral one beside it.
        to: TerritoryId,
    },
    /// Moves troops through own land.
    Move {
        /// Where they are.
        from: TerritoryId,
        /// Where they go.
        to: TerritoryId,
        /// How many.
        troops: u16,
    },
    /// Spends a power-up on a territory.
    Use(PowerUp, TerritoryId),
    /// Passes the turn on.
    EndTurn,
}

impl Order {
    /// Where it starts and where it takes effect, which for a power-up is the same.
    pub fn places(self) -> Option<[TerritoryId; 2]> {
        match self {
            Order::Attack { from, to } | Order::Move { from, to, .. } => Some([from, to]),
            Order::Use(_, on) => Some([on; 2]),
            Order::EndTurn => None,
        }
    }

    pub(super) fn encode(self, counter: u8) -> Command {
        let (verb, args) = match self {
            Order::Attack { from, to } => (0, [from.0, to.0, 0, 0]),
            Order::Move { from, to, troops } => {
                let [low, high] = troops.to_le_bytes();
                (1, [from.0, to.0, low, high])
            }
            Order::Use(power_up, on) => (2, [power_up as u8, on.0, 0, 0]),
            Order::EndTurn => (3, [0; 4]),
        };
        Command::new(counter, verb, args)
    }

    pub(super) fn decode(command: Command) -> Option<Order> {
        let [first, second, low, high, ..] = command.args;
        let (from, to) = (TerritoryId(first), TerritoryId(second));
        match command.verb {
            0 => Some(Order::Attack { from, to }),
            1 => Some(Order::Move { from, to, troops: u16::from_le_bytes([low, high]) }),
            2 => PowerUp::ALL.get(usize::from(first)).map(|&power_up| Order::Use(power_up, to)),
            3 => Some(Order::EndTurn),
            _ => None,
        }
    }
}

/// The verbs of the commands that are not orders.
pub(super) mod verb {
    pub const AGREE: u8 = 4;
    pub const COMMIT: u8 = 5;
    pub const COMMIT_AND_FINISH: u8 = 6;
    /// And those after it, for each further part.
    pub const REVEAL: u8 = 7;
}

/// Why an [`Order`] does nothing. Its text is written for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    /// The command is no order, or names no territory.
    #[error("That order makes no sense on this map")]
    Nonsense,
    /// Another seat is playing.
    #[error("It is not your turn")]
    NotYourTurn,
    /// It takes an own territory.
    #[error("That territory is not yours")]
    NotYours,
    /// It takes an enemy or neutral territory.
    #[error("That territory is already yours")]
    AlreadyYours,
    /// It belongs to a teammate.
    #[error("That territory is your team's")]
    Teammate,
    /// Only neutral land can be attacked so early.
    #[error("A truce holds in the first round: take neutral land")]
    Truce,
    /// A plan holds [`MAX_ORDERS`].
    #[error("You can give at most {MAX_ORDERS} orders ahead")]
    TooMany,
    /// The target does not border the attacker.
    #[error("Too far: the two must share a border")]
    TooFar,
    /// The last troop cannot leave.
    #[error("One troop must always stay behind")]
    MustStay,
    /// The target is under a [`PowerUp::Shield`].
    #[error("That territory is shielded until its owner's next turn")]
    Shielded,
    /// The turn's moves are spent.
    #[error("You have no troop moves left this turn")]
    NoMovesLeft,
    /// No own land joins the two.
    #[error("Troops can only move through your own or your team's land")]
    CutOff,
    /// The destination would exceed [`MAX_TROOPS`].
    #[error("A territory holds at most {MAX_TROOPS} troops")]
    Full,
    /// The player has no such power-up.
    #[error("You do not have that power-up")]
    NotHeld,
}

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Conquest {
    /// The command that gives this order now. Once any order of the seat's lands, it is stale.
    pub fn command(&self, seat: Seat, order: Order) -> Command {
        order.encode(self.player(seat).counter)
    }

    /// Whether the seat may give this order now. The answer gives away nothing under fog.
    pub fn allows(&self, seat: Seat, order: Order) -> Result<(), Refusal> {
        let is_playing = self.ending.is_none() && self.round.is_none() && self.turn.seat == seat;
        require(is_playing, Refusal::NotYourTurn).and_then(|()| self.is_possible(seat, order))
    }

    /// The same, whoever's turn it is.
    pub(super) fn is_possible(&self, seat: Seat, order: Order) -> Result<(), Refusal> {
        let land = |id: TerritoryId| self.lands.get(id.index()).ok_or(Refusal::Nonsense);
        let own = |id| require(land(id)?.owner == Some(seat), Refusal::NotYours);
        let foreign = |id| {
            let owner = land(id)?.owner;
            require(owner != Some(seat), Refusal::AlreadyYours)?;
            require(!self.is_friend(seat, owner), Refusal::Teammate)
        };
        let at_war = |id| require(land(id)?.owner.is_none() || !self.is_truce(), Refusal::Truce);
        let unshielded = |id| require(!land(id)?.shielded, Refusal::Shielded);
        match order {
            Order::Attack { from, to } => {
                own(from)?;
                foreign(to)?;
                require(self.map[from].neighbours.contains(&to), Refusal::TooFar)?;
                require(land(from)?.troops > 1, Refusal::MustStay)?;
                at_war(to)?;
                unshielded(to)
            }
            Order::Move { from, to, troops } => {
                own(from)?;
                require(self.is_friend(seat, land(to)?.owner), Refusal::NotYours)?;
                require(self.turn.moves_left > 0, Refusal::NoMovesLeft)?;
                require(troops < land(from)?.troops, Refusal::MustStay)?;
                require(from != to && troops > 0, Refusal::Nonsense)?;
                require(self.routes(from)[to.index()].is_some(), Refusal::CutOff)?;
                require(land(to)?.troops + troops <= MAX_TROOPS, Refusal::Full)
            }
            Order::Use(power_up, on) => {
                require(self.player(seat).holds(power_up) > 0, Refusal::NotHeld)?;
                if power_up == PowerUp::Catapult {
                    foreign(on)?;
                    require(self.borders_on(seat, on), Refusal::TooFar)?;
                    at_war(on)?;
                } else {
                    own(on)?;
                }
                if power_up == PowerUp::Recruits { Ok(()) } else { unshielded(on) }
            }
            Order::EndTurn => Ok(()),
        }
    }

    pub(super) fn is_on_the_map(&self, order: Order) -> bool {
        order.places().is_some_and(|places| places.iter().all(|id| id.index() < self.lands.len()))
    }

    /// By territory, the steps from `from` through its owner's or team's land, where there is such a way.
    pub fn routes(&self, from: TerritoryId) -> Vec<Option<u8>> {
        let owner = self.land(from).owner;
        self.map
            .distances([from], |id| owner.is_some_and(|it| self.is_friend(it, self.land(id).owner)))
    }
}
