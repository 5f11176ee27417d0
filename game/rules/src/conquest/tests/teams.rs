use super::*;

/// Four seats in two teams, after the truce. The opener holds `home`, and its teammate `front`.
fn allies(settings: &str) -> (Conquest, [Seat; 2], [TerritoryId; 2]) {
    let mut state = start(4, &format!("teams=on {settings}"));
    state.end_turns(4);
    let (me, mate) = (state.opener, Seat(state.opener.0 ^ 1));
    let (home, front) = (TerritoryId(0), state.map[TerritoryId(0)].neighbours[0]);
    state.put(home, me, 20);
    state.put(front, mate, 5);
    (state, [me, mate], [home, front])
}

#[test]
fn teams_are_halves_or_alternate_and_need_four() {
    let letters = |seats, settings| {
        let state = start(seats, settings);
        String::from_iter(state.seated().filter_map(|seat| Some(state.team(seat)?.letter())))
    };
    assert_eq!([letters(8, "teams=on"), letters(5, "teams=on")], ["AAAABBBB", "AAABB"]);
    assert_eq!([letters(4, "teams=on team_seats=alternate"), letters(4, "")], ["ABAB", ""]);
    assert_eq!(Conquest::seats(&setup(0, 4, "teams=on").settings), 4..=8);
}

#[test]
fn the_teams_play_alternately_and_are_dealt_alike() {
    for seats in 4..=8 {
        let state = start(seats, "teams=on");
        let teams = Vec::from_iter(state.turn_order().into_iter().map(|seat| state.team(seat)));
        assert!(teams[..usize::from(seats & !1)].array_windows().all(|[a, b]| a != b), "{teams:?}");
        let land = |seat| state.lands.iter().filter(|it| state.is_friend(seat, it.owner)).count();
        assert_eq!(land(Seat(0)) - land(Seat(seats - 1)), usize::from(seats % 2));
    }
}

#[test]
fn teammates_cannot_attack_each_other_but_can_send_troops() {
    let (mut state, [me, _], [home, front]) = allies("");
    state.refuses(me, Order::Attack { from: home, to: front }, Refusal::Teammate);
    state.order(Order::Move { from: home, to: front, troops: 7 });
    assert_eq!(state.land(front).troops, 12);
}

#[test]
fn teammates_share_their_sight() {
    let (state, [me, mate], _) = allies("fog=on");
    assert!(state.map.ids().all(|id| state.sees(me, id) == state.sees(mate, id)));
    assert!(state.map.ids().any(|id| !state.sees(me, id)));
}

#[test]
fn a_team_wins_together_with_its_fallen_but_without_one_who_gave_up() {
    for gives_up in [false, true] {
        let (mut state, [me, mate], _) = allies("");
        state.knock_out(mate, None, &mut Vec::new());
        assert!(!state.is_out(mate));
        let leaving = state.seated().filter(|&it| it != me && (gives_up || it != mate));
        let mut leaving = Vec::from_iter(leaving);
        leaving.sort_by_key(|&seat| seat != mate);
        leaving.into_iter().for_each(|seat| state.surrender(seat, &mut Vec::new()));
        let winners = state.winners().unwrap();
        assert_eq!((winners.contains(&me), winners.len()), (true, if gives_up { 1 } else { 2 }));
    }
}

#[test]
fn bots_fight_a_match_of_four_against_four_to_its_end() {
    let mut state = start(8, "teams=on bot_pace=fast");
    state.play_out(at_level(Level::Medium), |_, what| {
        assert!(!matches!(what, EventKind::Refused(_)))
    });
    assert_eq!((state.ending(), state.winners().unwrap().len()), (Some(Ending::Conquest), 4));
}
