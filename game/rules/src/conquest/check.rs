//! The invariants of a state, against which a peer's snapshot is checked.

use peercade_sim::{Seat, Setup};

use super::{Conquest, HILL_TURNS, MAX_ORDERS, MAX_TROOPS, MOVES_PER_TURN, Phase, TerritoryId};

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub(super) fn check(state: &Conquest, setup: &Setup) -> Result<(), &'static str> {
    let Conquest { lands, players, turn, rules, history, .. } = state;
    let seated = |seat: Seat| seat.0 < setup.seats;
    require(players.len() == usize::from(setup.seats), "the wrong number of players")?;
    require(lands.len() == usize::from(rules.territories), "the wrong number of territories")?;
    for land in lands {
        require(land.owner.is_none_or(seated), "an owner without a seat")?;
        require((1..=MAX_TROOPS).contains(&land.troops), "an impossible number of troops")?;
    }

    let over = state.ending.is_some();
    for (seat, player) in state.seated().zip(players) {
        let own = |id: TerritoryId| lands.get(id.index()).is_some_and(|it| it.owner == Some(seat));
        require(player.capital.is_none_or(own), "a capital that its player does not hold")?;
        require(player.hill_turns < HILL_TURNS + u8::from(over), "too many turns on the hill")?;
    }

    require(seated(turn.seat) && seated(state.opener), "a turn without a seat")?;
    require((1..=rules.round_limit).contains(&turn.round), "an impossible round")?;
    require(turn.moves_left <= MOVES_PER_TURN, "too many moves")?;
    require(turn.ticks_left <= rules.turn_ticks, "too much time on the clock")?;
    require(over || turn.ticks_left > 0, "a turn with no time left")?;
    let can_play = state.has_rivals() && (rules.simultaneous || state.is_playing(turn.seat));
    require(over || can_play, "a turn that cannot be played")?;
    require(state.round.is_some() == rules.simultaneous, "other turns than the host chose")?;
    let lingers = |seat| state.is_in(seat) && !state.is_playing(seat);
    let is_secret = state.round().is_some_and(|it| !matches!(it.phase, Phase::Resolving { .. }));
    require(over || is_secret || !state.seated().any(lingers), "land that was given up")?;
    if let Some(round) = &state.round {
        let fits = [round.submissions.len(), round.orders.len()] == [players.len(); 2]
            && round.orders.iter().all(|own| own.len() <= MAX_ORDERS)
            && round.orders.iter().flatten().all(|&order| state.is_on_the_map(order));
        require(fits, "orders that do not fit the seats")?;
    }

    let rounds = usize::from(turn.round) + usize::from(over);
    let whole = history.len() == rounds && history.iter().all(|row| row.len() == players.len());
    require(whole, "a history that does not fit the round")
}
