//! Reading a match.

use peercade_sim::{Seat, Team};

use super::{Battle, Conquest, Ending, Holding, Land, Map, Player, Round, Rules, Terrain};
use super::{TerritoryId, Turn};

const MOUNTAIN_DEFENCE_PERCENT: u16 = 150;
const WATER_ATTACK_PERCENT: u16 = 125;
const FOREST_GROWTH: u16 = 1;
/// For capitals and the hill, which could otherwise not be held for a single round.
const WALLS_DEFENCE_FACTOR: u16 = 2;

impl Conquest {
    /// The island.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// What the host chose.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The turn in progress, or the last one.
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// Why it is over, once it is.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Every seat, in or out.
    pub fn seated(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.players.len() as u8)
    }

    /// Under simultaneous turns, the round in progress.
    pub fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    /// Every seat, from the one that opens each round. Teams take it in turns.
    pub fn order_of_play(&self) -> Vec<Seat> {
        let round = self.seated().cycle().skip(self.opener.index()).take(self.players.len());
        let mut places = [0, 1];
        let mut place = |seat| {
            let is_rival = self.team(seat).is_some() && !self.is_friend(self.opener, Some(seat));
            places[usize::from(is_rival)] += 2;
            (places[usize::from(is_rival)], seat)
        };
        let mut order = Vec::from_iter(round.map(&mut place));
        order.sort_unstable();
        order.into_iter().map(|(_, seat)| seat).collect()
    }

    /// The team of one of [`Conquest::seated`], if there are teams.
    pub fn team(&self, seat: Seat) -> Option<Team> {
        self.rules.teams[seat.index()]
    }

    /// Whether `owner` is the seat itself, or its teammate.
    pub fn is_friend(&self, seat: Seat, owner: Option<Seat>) -> bool {
        owner.is_some_and(|it| {
            it == seat || self.team(seat).is_some() && self.team(seat) == self.team(it)
        })
    }

    /// Whether only neutral land can be attacked.
    pub fn is_truce(&self) -> bool {
        self.rules.version > 1 && self.turn.round == 1
    }

    /// What one of [`Conquest::seated`] has besides land.
    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    /// What is on one of the map's territories, fog or no fog.
    pub fn land(&self, id: TerritoryId) -> Land {
        self.lands[id.index()]
    }

    /// Whether the seat still has a territory.
    pub fn is_in(&self, seat: Seat) -> bool {
        self.lands.iter().any(|land| land.owner == Some(seat))
    }

    /// Whether the seat may know what is on a territory. Teammates share their sight.
    pub fn sees(&self, seat: Seat, id: TerritoryId) -> bool {
        let is_friendly = |&id: &TerritoryId| self.is_friend(seat, self.land(id).owner);
        !self.rules.fog || is_friendly(&id) || self.map[id].neighbours.iter().any(is_friendly)
    }

    /// Whether a territory is the capital of a player who is still in. Fog does not hide this.
    pub fn is_capital(&self, id: TerritoryId) -> bool {
        self.rules.capitals && self.players.iter().any(|player| player.capital == Some(id))
    }

    /// What each seat owns. Fog hides the others' troops, but not how many territories they have.
    pub fn holdings(&self) -> Vec<Holding> {
        let mut holdings = vec![Holding::default(); self.players.len()];
        for land in &self.lands {
            if let Some(owner) = land.owner {
                holdings[owner.index()].territories += 1;
                holdings[owner.index()].troops += u32::from(land.troops);
            }
        }
        holdings
    }

    /// [`Conquest::holdings`] at the deal and after each round, the last even if it was cut short.
    pub fn history(&self) -> &[Vec<Holding>] {
        &self.history
    }

    /// The fight that an attack would be.
    pub fn battle(&self, from: TerritoryId, to: TerritoryId) -> Battle {
        Battle {
            stack: self.land(from).troops,
            defenders: self.land(to).troops,
            attack_percent: self.attack_percent(from),
            defence_percent: self.defence_percent(to),
        }
    }

    /// The troops that a territory gains when its owner's turn begins.
    pub fn growth(&self, id: TerritoryId) -> u16 {
        self.rules.growth + if self.map[id].terrain == Terrain::Forest { FOREST_GROWTH } else { 0 }
    }

    pub(super) fn attack_percent(&self, from: TerritoryId) -> u16 {
        if self.map[from].terrain == Terrain::Water { WATER_ATTACK_PERCENT } else { 100 }
    }

    pub(super) fn defence_percent(&self, id: TerritoryId) -> u16 {
        let is_high = self.map[id].terrain == Terrain::Mountains;
        let ground = if is_high { MOUNTAIN_DEFENCE_PERCENT } else { 100 };
        let is_walled = self.is_capital(id) || self.map.hill() == Some(id);
        ground * if is_walled { WALLS_DEFENCE_FACTOR } else { 1 }
    }

    pub(super) fn borders_on(&self, seat: Seat, id: TerritoryId) -> bool {
        self.map[id].neighbours.iter().any(|&other| self.land(other).owner == Some(seat))
    }
}
