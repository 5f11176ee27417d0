//! What Conquest keeps from other players, over a lossy network.

use std::time::Duration;

use peercade_rules::GAMES;
use peercade_rules::conquest::{Conquest, Order, Phase, Plan, Secret};
use peercade_session::netsim::Route;
use peercade_session::{Action, Audience, Event};
use peercade_sim::{Game, Seat, Settings, Setup, SyncMode};

use crate::room::SimRoom;

const SECOND: Duration = Duration::from_secs(1);

fn playing(seats: u8, switch: &str, mode: SyncMode) -> SimRoom {
    let (game, mut settings) = (Game::newest(GAMES, "conquest").unwrap(), Settings::default());
    settings.set_typed(game.info.settings, switch, "on").unwrap();
    let route = Route { delay: Duration::from_millis(75), loss: 0.1, ..Route::default() };
    SimRoom::playing(game, Setup { seed: 1, seats, settings }, mode, route)
}

fn confirmed(room: &SimRoom, peer: usize) -> Conquest {
    room.network.view(peer).unwrap().play.unwrap().confirmed.state::<Conquest>().unwrap().clone()
}

/// Orders the seat's first possible attack, which no neutral territory withstands.
fn order_attack(room: &mut SimRoom, seat: Seat) -> Order {
    let state = confirmed(room, seat.index());
    let mut attacks = state.map().ids().flat_map(|from| {
        state.map()[from].neighbours.iter().map(move |&to| Order::Attack { from, to })
    });
    let order = attacks.find(|&it| Plan::new(&state, seat).add(it).is_ok()).unwrap();
    let mut secret = Secret::new(state.turn().round, [0x5a; _]);
    secret.revise(&[order]);
    room.network.act(seat.index(), Action::Autopilot(None));
    room.network.act(seat.index(), Action::Secret(seat, secret.to_bytes()));
    order
}

#[test]
fn orders_are_revealed_when_the_time_is_up_even_by_a_player_who_has_looked_away() {
    for &mode in SyncMode::ALL {
        let mut room = playing(3, "simultaneous", mode);
        let order = order_attack(&mut room, Seat(1));
        (0..100).for_each(|_| room.step());
        room.network.act(1, Action::Away(true));
        let knows_salt = |room: &SimRoom| {
            peercade_sim::codec::encode(&confirmed(room, 0)).windows(8).any(|it| it == [0x5a; 8])
        };
        room.until(35 * SECOND, "the orders are open", |room| {
            let phase = confirmed(room, 0).round().unwrap().phase;
            assert!(phase != Phase::Ordering || !knows_salt(room));
            matches!(phase, Phase::Resolving { .. })
        });
        assert!(knows_salt(&room));
        assert!(confirmed(&room, 0).round().unwrap().next_orders().contains(&(Seat(1), order)));
    }
}

#[test]
fn a_player_who_crashes_before_the_reveal_passes_and_the_round_goes_on() {
    let mut room = playing(3, "simultaneous", SyncMode::Lockstep);
    let Order::Attack { to, .. } = order_attack(&mut room, Seat(1)) else { unreachable!() };
    while confirmed(&room, 1).turn().ticks_left > 20 {
        room.step();
    }
    room.network.crash(1);
    room.until(25 * SECOND, "the next round", |room| confirmed(room, 0).turn().round == 2);
    assert_ne!(confirmed(&room, 0).land(to).owner, Some(Seat(1)));
}

#[test]
fn team_chat_reaches_the_team_alone() {
    let mut room = playing(4, "teams", SyncMode::Lockstep);
    room.network.act(1, Action::SayToTeam("north".into()));
    (0..200).for_each(|_| room.step());
    let hears = |peer| {
        let chat = room.network.view(peer).unwrap().chat;
        chat.iter().any(|line| line.text == "north" && line.to == Audience::Team)
    };
    assert_eq!([0, 1, 2, 3].map(hears), [true, true, false, false]);
}

#[test]
fn team_chat_is_refused_where_there_are_no_teams() {
    let mut room = playing(4, "fog", SyncMode::Lockstep);
    room.network.act(1, Action::SayToTeam("north".into()));
    (0..200).for_each(|_| room.step());
    assert!(room.events[1].iter().any(|event| matches!(event, Event::Refused(_))));
    let mut chats = (0..4).flat_map(|peer| room.network.view(peer).unwrap().chat.to_vec());
    assert!(chats.all(|line| line.text != "north"));
}
