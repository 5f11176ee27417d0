//! The rules of a turn, apart from clocks and commands. Bots search through these.

use std::mem;

use peercade_sim::Seat;
use serde::{Deserialize, Serialize};

use super::act::{Act, Event};
use super::board::{Board, MAX_STRIDE, Tile};
use super::cast::{Character, Weapon};
use super::fight::{Duellist, FULL_LIFE, MAX_CHARGES, Variant, WARD_ROUNDS};

/// The turns from one ring's fall to the next. It is odd, so that the two take it in turns to
/// have the last move before a fall.
pub const TURNS_PER_RING: u16 = 3;
/// The life lost by standing on a ring as it falls.
pub const FALL_DAMAGE: u8 = 10;

/// The other seat.
pub const fn rival_of(seat: Seat) -> Seat {
    Seat(seat.0 ^ 1)
}

/// A weapon that lies on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pickup {
    /// Where.
    pub tile: Tile,
    /// Which.
    pub weapon: Weapon,
}

/// What is being decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Where to move.
    Moving,
    /// Whether to swap for the weapon underfoot.
    Offered,
    /// Whether to attack or defend.
    Fighting {
        /// The turns that the fight has taken.
        turns: u8,
    },
    /// Nothing: the match is over.
    Won(Seat),
}

/// All that the next decision depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// The ground.
    pub board: Board,
    /// The fairy and the witch, by seat.
    pub duellists: [Duellist; 2],
    /// The weapons that nobody holds, those that fell with their tile included.
    pub pickups: [Pickup; 4],
    /// The rules of the fight.
    pub variant: Variant,
    /// What is being decided.
    pub phase: Phase,
    /// Who decides.
    pub actor: Seat,
    /// The turns taken before the fight.
    pub turns: u16,
    /// After how many turns the next ring falls.
    pub(super) next_fall_turn: u16,
}

impl Position {
    /// The round of moving, from 1. A round is a turn each.
    pub fn round(&self) -> u16 {
        self.turns / 2 + 1
    }

    /// The duellist who decides.
    pub fn acting(&self) -> &Duellist {
        &self.duellists[self.actor.index()]
    }

    /// The duellist who waits.
    pub fn waiting(&self) -> &Duellist {
        &self.duellists[rival_of(self.actor).index()]
    }

    /// The weapon that lies on a tile.
    pub fn weapon_at(&self, tile: Tile) -> Option<Weapon> {
        let pickup = self.pickups.iter().find(|pickup| pickup.tile == tile);
        pickup.filter(|_| self.board.stands(tile)).map(|pickup| pickup.weapon)
    }

    /// The turns until the rim falls, this one included, if it is going to.
    pub fn turns_to_fall(&self) -> Option<u16> {
        let roaming = matches!(self.phase, Phase::Moving | Phase::Offered);
        (roaming && self.board.rim() > 0).then(|| self.next_fall_turn.saturating_sub(self.turns))
    }

    /// The first round without the present rim.
    pub fn round_of_fall(&self) -> u16 {
        self.next_fall_turn / 2 + 1
    }

    /// Whether the rim falls before the actor moves again.
    pub fn is_last_chance(&self) -> bool {
        self.turns_to_fall().is_some_and(|turns| turns <= 2)
    }

    /// Whether `tile` falls before the actor moves again.
    pub fn falls_next(&self, tile: Tile) -> bool {
        self.is_last_chance() && self.board.ring(tile) == self.board.rim()
    }

    /// All that the actor may do. It is empty only once the match is over.
    pub fn legal_acts(&self) -> Vec<Act> {
        match self.phase {
            Phase::Moving => {
                let tiles = self.board.moves(self.acting().tile, Some(self.waiting().tile));
                // Searches call this often: one allocation, and no call of `next` for each tile.
                let mut moves = Vec::with_capacity(4 * usize::from(MAX_STRIDE));
                tiles.for_each(|tile| moves.push(Act::Move(tile)));
                if moves.is_empty() { vec![Act::Pass] } else { moves }
            }
            Phase::Offered => vec![Act::Swap, Act::Keep],
            Phase::Fighting { turns } if turns / 2 < WARD_ROUNDS => vec![Act::Attack, Act::Defend],
            Phase::Fighting { .. } => vec![Act::Attack],
            Phase::Won(_) => Vec::new(),
        }
    }

    /// What the clock plays: a step towards the heart, the stronger weapon, an attack.
    pub fn default_act(&self) -> Option<Act> {
        let held = self.acting().weapon;
        let middle = self.board.size() / 2;
        let to_heart = self.board.moves_from(Tile::new(middle, middle));
        self.legal_acts().into_iter().min_by_key(|&act| match act {
            Act::Move(tile) => {
                (self.falls_next(tile), to_heart[tile], tile.distance(self.waiting().tile))
            }
            Act::Swap if self.weapon_at(self.acting().tile) < Some(held) => (true, 0, 0),
            _ => (false, 0, 0),
        })
    }

    /// Whether the rival could start the fight straight after the actor's move to `tile`.
    pub fn is_exposed(&self, tile: Tile) -> bool {
        let mut next = self.after(Act::Move(tile));
        if next.phase == Phase::Offered {
            next = next.after(Act::Keep);
        }
        let prey = next.waiting().tile;
        let pounces = |act| matches!(act, Act::Move(reply) if reply.is_beside(prey));
        next.legal_acts().into_iter().any(pounces)
    }

    /// An opening in which each has the other's place, and the other moves first.
    pub(super) fn with_sides_swapped(mut self) -> Position {
        let [fairy, witch] = &mut self.duellists;
        mem::swap(&mut fairy.tile, &mut witch.tile);
        Position { actor: rival_of(self.actor), ..self }
    }

    /// The position after one of [`Position::legal_acts`].
    pub(super) fn after(mut self, act: Act) -> Position {
        self.play(act, &mut |_| {});
        self
    }

    /// Plays one of [`Position::legal_acts`].
    pub(super) fn play(&mut self, act: Act, report: &mut impl FnMut(Event)) {
        let seat = self.actor;
        let [fairy, witch] = &mut self.duellists;
        let (own, rival) = if seat == Seat(0) { (fairy, witch) } else { (witch, fairy) };
        match act {
            Act::Move(tile) => {
                own.tile = tile;
                report(Event::Moved(seat, tile));
                if self.weapon_at(tile).is_some() {
                    self.phase = Phase::Offered;
                } else {
                    self.end_move(report);
                }
            }
            Act::Pass => {
                report(Event::Passed(seat));
                self.end_move(report);
            }
            Act::Swap => {
                if let Some(pickup) = self.pickups.iter_mut().find(|it| it.tile == own.tile) {
                    mem::swap(&mut pickup.weapon, &mut own.weapon);
                    report(Event::Swapped(seat, own.weapon));
                }
                self.end_move(report);
            }
            Act::Keep => self.end_move(report),
            Act::Attack => {
                let warded = rival.warded;
                let damage = own.attack(rival);
                report(Event::Struck { by: seat, damage, warded, life_left: rival.life });
                if rival.life == 0 {
                    self.win(seat, report);
                } else {
                    self.end_fight_turn();
                }
            }
            Act::Defend => {
                own.defend(self.variant);
                report(Event::Defended(seat));
                self.end_fight_turn();
            }
        }
    }

    pub(super) fn win(&mut self, seat: Seat, report: &mut impl FnMut(Event)) {
        self.phase = Phase::Won(seat);
        report(Event::Won(seat));
    }

    fn end_fight_turn(&mut self) {
        if let Phase::Fighting { turns } = &mut self.phase {
            *turns = turns.saturating_add(1);
        }
        self.actor = rival_of(self.actor);
    }

    fn end_move(&mut self, report: &mut impl FnMut(Event)) {
        if self.are_side_by_side() {
            self.phase = Phase::Fighting { turns: 0 };
            report(Event::FightBegan(self.actor));
            return;
        }
        self.phase = Phase::Moving;
        self.turns = self.turns.saturating_add(1);
        self.actor = rival_of(self.actor);
        if self.turns_to_fall() == Some(0) {
            self.drop_rim(report);
        }
    }

    /// In the end only the heart is left, where every move lands beside the rival.
    fn drop_rim(&mut self, report: &mut impl FnMut(Event)) {
        report(Event::RingFell(self.board.rim()));
        self.board.drop_rim();
        self.next_fall_turn = self.turns.saturating_add(TURNS_PER_RING);
        for seat in [self.actor, rival_of(self.actor)] {
            let rival = self.duellists[rival_of(seat).index()].tile;
            let own = &mut self.duellists[seat.index()];
            if self.board.stands(own.tile) {
                continue;
            }
            // Only a move starts the fight, so she lands clear of a rival who has ground to stand on.
            let clear = |tile: &Tile| !self.board.stands(rival) || tile.distance(rival) > 1;
            let nearest = self.board.free_tiles_near(own.tile).find(clear);
            own.tile = nearest.expect("some tile of the heart is clear of the rival");
            own.life = own.life.saturating_sub(FALL_DAMAGE).max(1);
            report(Event::Blown(seat, own.tile));
        }
    }

    fn are_side_by_side(&self) -> bool {
        self.duellists[0].tile.is_beside(self.duellists[1].tile)
    }

    pub(super) fn check(&self, size: u8) -> Result<(), &'static str> {
        let require = |holds: bool, fault: &'static str| holds.then_some(()).ok_or(fault);
        self.board.check(size)?;
        require(self.actor.0 < 2, "a turn for nobody")?;

        let [fairy, witch] = &self.duellists;
        require(fairy.tile != witch.tile, "two duellists on one tile")?;
        let fought = matches!(self.phase, Phase::Fighting { .. } | Phase::Won(_));
        let most_charges = if self.variant == Variant::Tactics { MAX_CHARGES } else { 0 };
        for (seat, own) in Seat::all(2).zip(&self.duellists) {
            let lost = self.phase == Phase::Won(rival_of(seat));
            require(Character::BY_SEAT[seat.index()].contains(&own.character), "a changed side")?;
            require(self.board.is_free(own.tile), "a duellist off the free tiles")?;
            require(own.life <= FULL_LIFE && (own.life > 0 || lost), "an impossible life")?;
            require(own.charges <= most_charges, "too many charges")?;
            require(fought || (!own.warded && own.charges == 0), "a ward before the fight")?;
        }

        for (at, Pickup { tile, .. }) in self.pickups.iter().enumerate() {
            let alone = self.pickups[..at].iter().all(|other| other.tile != *tile);
            let placed = self.board.contains(*tile) && !self.board.is_obstacle(*tile);
            require(alone && placed, "a misplaced weapon")?;
        }
        let mut weapons = vec![fairy.weapon, witch.weapon];
        weapons.extend(self.pickups.map(|pickup| pickup.weapon));
        weapons.sort_unstable();
        require(weapons[1..] == Weapon::ALL, "a weapon made or lost")?;

        match self.phase {
            Phase::Moving => require(!self.are_side_by_side(), "neighbours who do not fight"),
            Phase::Offered => {
                require(self.weapon_at(self.acting().tile).is_some(), "an empty offer")
            }
            Phase::Fighting { .. } => require(self.are_side_by_side(), "a fight from afar"),
            Phase::Won(seat) => require(seat.0 < 2, "a win for nobody"),
        }
    }
}
