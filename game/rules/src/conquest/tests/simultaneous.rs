use super::*;

const SIMULTANEOUS: &str = "simultaneous=on";

fn secret(state: &Conquest, salt: u8, orders: &[Order]) -> Secret {
    let mut secret = Secret::new(state.turn.round, [salt; _]);
    secret.revise(orders);
    secret.done = true;
    secret
}

fn unfinished(state: &Conquest, orders: &[Order]) -> Secret {
    let mut secret = secret(state, 1, orders);
    secret.done = false;
    secret
}

impl Conquest {
    fn phase(&self) -> Phase {
        self.round().unwrap().phase
    }

    /// Steps while `goes_on`, with each seat sending what its secret asks for.
    fn disclose_while(
        &mut self,
        secrets: &[(Seat, &Secret)],
        goes_on: impl Fn(&Conquest) -> bool,
    ) -> Vec<Event> {
        let mut events = Vec::new();
        while self.ending.is_none() && goes_on(self) {
            let mut inputs = vec![Input::NONE; self.players.len()];
            for &(seat, secret) in secrets {
                inputs[seat.index()].command = self.disclose(seat, &secret.to_bytes());
            }
            self.step(&inputs, &mut events);
        }
        events
    }

    fn play_round(&mut self, secrets: &[(Seat, &Secret)]) -> Vec<Event> {
        let round = self.turn.round;
        self.disclose_while(secrets, |it| it.turn.round == round)
    }
}

fn attackers(events: &[Event]) -> Vec<Seat> {
    let attacks = events.iter().filter(|it| matches!(it.what, EventKind::Attacked { .. }));
    attacks.map(|event| event.seat).collect()
}

#[test]
fn a_round_takes_half_a_minute_of_orders_and_eight_finish_within_fifteen_minutes() {
    let (mut state, mut ticks) = (start(8, SIMULTANEOUS), 0);
    assert_eq!((state.rules.turn_ticks, state.rules.round_limit), (30 * TICKS_PER_SECOND, 20));
    // The slowest there is: all use the whole clock, one gives the most orders, and one never reveals.
    let idle = [Order::Use(PowerUp::Shield, TerritoryId(0)); MAX_ORDERS];
    while state.ending.is_none() {
        let slow = unfinished(&state, &idle).to_bytes();
        let withheld = state.disclose(Seat(1), &slow).filter(|_| state.phase() == Phase::Ordering);
        let inputs = [state.disclose(Seat(0), &slow), withheld];
        state.step(&inputs.map(|command| Input { buttons: 0, command }), &mut Vec::new());
        ticks += 1;
    }
    assert!((14 * 60..=15 * 60).contains(&(ticks / TICKS_PER_SECOND)), "{ticks}");
}

#[test]
fn until_all_are_done_only_a_salted_hash_is_sent() {
    let Skirmish { mut state, me, home, front, .. } = Skirmish::new(SIMULTANEOUS);
    let attack = [Order::Attack { from: home, to: front }];
    let [one, other] = [1, 2].map(|salt| secret(&state, salt, &attack));
    assert_ne!(state.disclose(me, &one.to_bytes()), state.disclose(me, &other.to_bytes()));
    state.disclose_while(&[(me, &one)], |it| it.turn.ticks_left > 1);
    assert_eq!((state.phase(), state.disclose(me, &one.to_bytes())), (Phase::Ordering, None));
    assert_eq!(state.round().unwrap().submissions[me.index()].parts, [None; 6]);
    assert_eq!(attackers(&state.play_round(&[(me, &one)])), [me]);
}

#[test]
fn one_who_reveals_nothing_or_other_orders_passes() {
    for lies in [false, true] {
        let Skirmish { mut state, me, rival, home, front, .. } = Skirmish::new(SIMULTANEOUS);
        let (honest, none) = (secret(&state, 1, &[]), secret(&state, 2, &[]));
        let changed = secret(&state, 1, &[Order::Attack { from: home, to: front }]);
        let mut forged = state.clone();
        forged
            .disclose_while(&[(me, &changed), (rival, &none)], |it| it.phase() == Phase::Ordering);
        state.disclose_while(&[(me, &honest), (rival, &none)], |it| it.phase() == Phase::Ordering);
        while let Some(part) = forged.disclose(me, &changed.to_bytes()).filter(|_| lies) {
            forged.send(me, part.into());
            state.send(me, part.into());
        }
        let rest = state.play_round(&[(rival, &none)]);
        assert!(attackers(&rest).is_empty());
        assert!(rest.iter().any(|it| (it.seat, it.what) == (me, EventKind::Withheld)));
    }
}

#[test]
fn the_orders_that_had_arrived_count_when_the_clock_cuts_a_change_off() {
    let Skirmish { mut state, me, home, front, .. } = Skirmish::new(SIMULTANEOUS);
    let mut own = unfinished(&state, &[Order::Attack { from: home, to: front }]);
    state.disclose_while(&[(me, &own)], |it| it.phase() == Phase::Ordering);
    own.revise(&[]);
    assert_eq!(attackers(&state.play_round(&[(me, &own)])), [me]);
}

#[test]
fn each_players_salt_changes_the_dice_and_neither_seat_strikes_first_more_often() {
    let mut firsts = [0; 2];
    for salt in 0..=u8::MAX {
        let Skirmish { mut state, me, rival, home, front, .. } = Skirmish::new(SIMULTANEOUS);
        let own = secret(&state, 0, &[Order::Attack { from: home, to: front }]);
        let other = secret(&state, salt, &[Order::Attack { from: front, to: home }]);
        firsts[attackers(&state.play_round(&[(me, &own), (rival, &other)]))[0].index()] += 1;
    }
    assert!(firsts.iter().all(|times| (104..=152).contains(times)), "{firsts:?}");
}

#[test]
fn in_a_step_moves_come_before_attacks_and_an_order_that_is_no_longer_possible_lapses() {
    let Skirmish { mut state, me, rival, home, front, far } = Skirmish::new(SIMULTANEOUS);
    state.map.ids().filter(|&id| id != home).for_each(|id| state.put(id, rival, 10));
    state.put(far, rival, 500);
    state.put(home, me, 30);
    let onward = Order::Attack { from: front, to: far };
    let own = secret(&state, 1, &[Order::Attack { from: home, to: front }, onward]);
    let other = secret(&state, 2, &[Order::Move { from: far, to: front, troops: 999 }]);
    let events = state.play_round(&[(me, &own), (rival, &other)]);
    assert!(
        matches!(events[..3], [
        Event { what: EventKind::Did(Order::Move { troops: 499, .. }), .. },
        Event { what: EventKind::Attacked { battle: Battle { defenders: 509, .. }, .. }, .. },
        Event { what: EventKind::Lapsed(lapsed), .. },
    ] if lapsed == onward),
        "{events:?}"
    );
}

#[test]
fn a_fourth_move_and_an_order_off_the_map_are_dropped() {
    let Skirmish { mut state, me, home, front, .. } = Skirmish::new(SIMULTANEOUS);
    state.put(front, me, 10);
    let mut orders = vec![Order::Move { from: home, to: front, troops: 1 }; 4];
    orders.insert(0, Order::Attack { from: TerritoryId(200), to: home });
    let own = secret(&state, 1, &orders);
    state.disclose_while(&[(me, &own)], |it| !matches!(it.phase(), Phase::Resolving { .. }));
    assert_eq!(state.round().unwrap().orders[me.index()], orders[1..4]);
}

#[test]
fn bots_and_stand_ins_reveal_what_they_committed_to_whoever_gives_up_meanwhile() {
    let mut state = start(5, &format!("{SIMULTANEOUS} {EVERY_OPTION} round_limit=10"));
    let policy = |state: &Conquest, seat| match seat {
        Seat(0) => Input::NONE,
        Seat(1) => state.stand_in(seat),
        _ => state.bot(seat, Level::Hard),
    };
    let mut events = Vec::new();
    while state.ending.is_none() {
        let inputs = Vec::from_iter(state.seated().map(|seat| policy(&state, seat)));
        if (state.turn.round, state.turn.idle_ticks) == (3, 20) {
            state.surrender(Seat(0), &mut events);
        }
        state.step(&inputs, &mut events);
    }
    assert!(!state.is_in(Seat(0)) && events.iter().all(|it| it.what != EventKind::Withheld));
    assert!((1..5).all(|seat| attackers(&events).contains(&Seat(seat))));
}
