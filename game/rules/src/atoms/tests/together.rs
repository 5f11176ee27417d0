use super::*;

fn with_a_fallen_friend() -> Lab {
    let mut lab = Lab::new(Mode::Coop, 2);
    lab.ship(1).health = 0;
    lab
}

#[test]
fn friends_share_a_field_and_its_landings_but_not_their_scores() {
    let mut lab = Lab::new(Mode::Coop, 4);
    lab.neutralise("Mg");
    lab.drop(element("O"), FLOOR);
    lab.wait(1u8);
    assert_eq!((lab.state.fields.len(), lab.state.scores()), (1, vec![100, 0, 0, 0]));
    assert!(lab.state.ships().all(|ship| ship.health == MAX_HEALTH - LANDING_DAMAGE));
}

#[test]
fn a_fallen_friend_is_revived_by_staying_beside_them_and_it_takes_longer_each_time() {
    let mut lab = with_a_fallen_friend();
    lab.wait(10 * SECOND);
    assert_eq!((lab.ship(1).health, lab.state.winners()), (0, None));
    lab.ship(0).x = lab.ship(1).x;
    for ticks in [90u8, 150] {
        lab.ship(1).health = 0;
        lab.wait(ticks - 1);
        assert_eq!(lab.ship(1).health, 0);
        lab.wait(1u8);
        assert_eq!(lab.ship(1).health, REVIVED_HEALTH);
    }
}

#[test]
fn a_bot_revives_a_fallen_friend() {
    let mut lab = with_a_fallen_friend();
    for _ in 0..6 * SECOND {
        lab.hold(lab.state.bot(Seat(0), Level::Medium).buttons, 1u8);
    }
    assert!(lab.ship(1).stands());
}

#[test]
fn a_friend_who_gave_up_stays_down() {
    let mut lab = Lab::new(Mode::Coop, 2);
    lab.ship(0).x = lab.ship(1).x;
    lab.state.surrender(Seat(1), &mut lab.events);
    lab.wait(10 * SECOND);
    assert_eq!((lab.ship(1).health, lab.state.winners()), (0, None));
}

#[test]
fn rivals_start_with_the_same_atoms() {
    let mut state = Atoms::new(&setup(Mode::Versus, 2, 5, 9));
    (0..10 * SECOND).for_each(|_| state.step(&[Input::NONE; 2], &mut Vec::new()));
    let atoms = |at: usize| state.fields[at].atoms.iter().map(|it| (it.element, it.x, it.y));
    assert!(atoms(0).count() > 3 && atoms(0).eq(atoms(1)));
}

#[test]
fn every_second_neutralised_atom_falls_on_the_standing_rivals_in_turn() {
    let mut lab = Lab::new(Mode::Versus, 4);
    lab.ship(2).health = 0;
    ["Na", "Mg", "Na", "O"].into_iter().for_each(|symbol| lab.neutralise(symbol));
    lab.wait(SECOND);
    let fallen = |field: &Field| field.atoms.iter().map(|it| (it.element, it.sender)).collect();
    let fields: Vec<Vec<_>> = lab.state.fields.iter().map(fallen).collect();
    let sent = |symbol| vec![(element(symbol), Some(Seat(0)))];
    assert_eq!(fields, [vec![], sent("O"), vec![], sent("Mg")]);
}

#[test]
fn the_last_rival_standing_wins_whatever_the_scores() {
    let mut lab = Lab::new(Mode::Versus, 3);
    (lab.ship(0).score, lab.ship(0).health) = (1000, 1);
    lab.state.surrender(Seat(2), &mut lab.events);
    assert_eq!(lab.state.winners(), None);
    lab.drop(element("Na"), FLOOR);
    lab.wait(1u8);
    assert_eq!(lab.state.winners(), Some(vec![Seat(1)]));
}

#[test]
fn of_the_last_rivals_to_fall_together_the_better_score_wins() {
    let mut lab = Lab::new(Mode::Versus, 3);
    for (seat, health, score) in [(0, 1, 10), (1, 1, 20), (2, 0, 30)] {
        (lab.ship(seat).health, lab.ship(seat).score) = (health, score);
    }
    let atom = *lab.drop(element("Na"), FLOOR);
    lab.state.fields[1].atoms.push(atom);
    lab.wait(1u8);
    assert_eq!(lab.state.winners(), Some(vec![Seat(1)]));
}
