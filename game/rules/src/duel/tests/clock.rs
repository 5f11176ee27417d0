//! Players who idle, pause again and again, or click twice.

use peercade_sim::{PAUSE_SECONDS, PAUSES_PER_SEAT};

use super::*;

const TURN_TICKS: u16 = 30 * TICKS_PER_SECOND;

#[test]
fn after_thirty_seconds_the_clock_plays_a_legal_move() {
    let mut duel = drawn(&["F......W"]);
    let legal = duel.position.legal_acts();
    assert_eq!((duel.idle(TURN_TICKS - 1), duel.ticks_left()), (vec![], 1));
    let [Event::TimedOut(FAIRY), Event::Moved(FAIRY, tile)] = duel.idle(1)[..] else {
        panic!("no default was played");
    };
    assert!(legal.contains(&Act::Move(tile)));
    assert_eq!((duel.position.actor, duel.ticks_left()), (WITCH, TURN_TICKS));
}

#[test]
fn the_clock_finds_the_way_round_obstacles_to_the_middle() {
    let mut duel = drawn(&["W", "", "", "", "..F#", "..#"]);
    duel.idle(TURN_TICKS);
    assert_eq!(duel.position.duellists[0].tile, Tile::new(2, 2));
}

#[test]
fn the_clock_takes_the_stronger_weapon() {
    for (held, kept) in [(Weapon::Twig, Weapon::Sickle), (Weapon::Orb, Weapon::Orb)] {
        let mut duel = drawn(&["F*.....W"]);
        duel.position.duellists[0].weapon = held;
        duel.act(to(1, 0));
        duel.idle(TURN_TICKS);
        assert_eq!((duel.position.duellists[0].weapon, duel.position.actor), (kept, WITCH));
    }
}

#[test]
fn in_a_fight_the_clock_attacks() {
    let mut duel = fight(Variant::Classic, [Weapon::Twig; 2]);
    duel.idle(TURN_TICKS);
    assert_eq!(duel.lives(), [100, 90]);
}

#[test]
fn illegal_commands_do_not_wind_the_clock_back() {
    let mut duel = drawn(&["F......W"]);
    let events: Vec<Event> = (0..TURN_TICKS).flat_map(|_| duel.ask(Act::Attack)).collect();
    assert_eq!(events.first(), Some(&Event::TimedOut(FAIRY)));
}

#[test]
fn a_doubled_command_counts_once_however_late_its_twin_arrives() {
    let mut duel = fight(Variant::Classic, [Weapon::Twig; 2]);
    let attack = duel.command(Act::Attack);
    duel.send(FAIRY, attack);
    duel.send(FAIRY, attack);
    duel.act(Act::Attack);
    duel.send(FAIRY, attack);
    assert_eq!((duel.lives(), duel.position.actor), ([90, 90], FAIRY));
}

#[test]
fn a_command_that_the_clock_overtook_does_nothing() {
    let mut duel = drawn(&["F*.....W"]);
    duel.act(to(1, 0));
    let late = duel.command(Act::Keep);
    duel.idle(TURN_TICKS);
    let before = duel.position;
    duel.send(FAIRY, late);
    assert_eq!(duel.position, before);
}

fn length_with(input: Input) -> u32 {
    let mut duel = started(3, &[("turn_time", "5")]);
    while !duel.is_over() {
        assert!(duel.tick().0 < 20_000, "the match is held open");
        duel.step(&[input; 2]);
    }
    duel.tick().0
}

#[test]
fn two_who_idle_finish_and_pausing_for_ever_adds_only_the_allowed_pauses() {
    let allowed = 2 * u32::from(PAUSES_PER_SEAT) * PAUSE_SECONDS * u32::from(TICKS_PER_SECOND);
    assert_eq!(length_with(Command::PAUSE.into()), length_with(Input::NONE) + allowed);
}

#[test]
fn a_stand_in_leaves_an_absent_player_half_the_clock() {
    let mut duel = drawn(&["F......W"]);
    duel.idle(TURN_TICKS / 2 - 1);
    assert_eq!(duel.stand_in(FAIRY), Input::NONE);
    duel.idle(1);
    assert!(matches!(duel.send(FAIRY, duel.stand_in(FAIRY))[..], [Event::Moved(FAIRY, _)]));
}
