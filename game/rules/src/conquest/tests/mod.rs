//! Each rule of Conquest, as a test.

mod attacks;
mod bots;
mod endings;
mod maps;
mod options;
mod plans;
mod properties;
mod simultaneous;
mod teams;
mod turns;

use peercade_sim::{Input, Level, Seat, Setting, Settings, Setup, Simulation};

use super::*;

const EVERY_OPTION: &str = "fog=on terrain=on power_ups=on capture_the_flag=on king_of_the_hill=on";

/// `settings` is a list such as `"fog=on territories=20"`.
fn setup(seed: u64, seats: u8, settings: &str) -> Setup {
    let mut chosen = Settings::default();
    for (key, value) in settings.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        let setting = Setting::find(Conquest::INFO.settings, key).unwrap();
        chosen.set(setting, setting.parse(value).unwrap()).unwrap();
    }
    Setup { seed, seats, settings: chosen }
}

fn start(seats: u8, settings: &str) -> Conquest {
    Conquest::new(&setup(7, seats, settings))
}

/// A neutral map on which the seat that opens holds `home`, and the next seat `front`, beside it,
/// and `far`. All three have ten troops. The truce is over.
struct Skirmish {
    state: Conquest,
    me: Seat,
    rival: Seat,
    home: TerritoryId,
    front: TerritoryId,
    far: TerritoryId,
}

impl Skirmish {
    fn new(settings: &str) -> Skirmish {
        let mut state = start(2, settings);
        let (me, rival) = (state.opener, Seat(1 - state.opener.0));
        let (home, far) = (TerritoryId(0), state.map.ids().next_back().unwrap());
        let front = state.map[home].neighbours[0];
        state.chronicle();
        state.turn.round = 2;
        state.lands.fill(Land::held(None, 5));
        state.players.fill(Player::default());
        for (id, seat) in [(home, me), (front, rival), (far, rival)] {
            state.put(id, seat, 10);
        }
        Skirmish { state, me, rival, home, front, far }
    }
}

impl Conquest {
    fn put(&mut self, id: TerritoryId, seat: Seat, troops: u16) {
        self.lands[id.index()] = Land::held(Some(seat), troops);
    }

    /// Takes one tick in which only `seat` does anything.
    fn send(&mut self, seat: Seat, input: Input) -> Vec<EventKind> {
        let mut inputs = vec![Input::NONE; self.players.len()];
        inputs[seat.index()] = input;
        let mut events = Vec::new();
        self.step(&inputs, &mut events);
        events.into_iter().map(|event| event.what).collect()
    }

    /// Gives a legal order for whoever is playing.
    fn order(&mut self, order: Order) -> Vec<EventKind> {
        let seat = self.turn.seat;
        assert_eq!(self.allows(seat, order), Ok(()));
        self.send(seat, self.command(seat, order).into())
    }

    fn wait(&mut self, ticks: u16) {
        (0..ticks).for_each(|_| self.step(&[], &mut Vec::new()));
    }

    fn end_turns(&mut self, turns: u16) {
        (0..turns).for_each(|_| drop(self.order(Order::EndTurn)));
    }

    /// Asserts that the order changes nothing, and that its sender is told why.
    #[track_caller]
    fn refuses(&self, seat: Seat, order: Order, why: Refusal) {
        let (mut asked, mut left_alone) = (self.clone(), self.clone());
        assert_eq!(asked.send(seat, self.command(seat, order).into()), [EventKind::Refused(why)]);
        left_alone.wait(1);
        assert_eq!(asked, left_alone);
    }

    /// Lets `policy` play every seat to the end, showing `watch` all that happens.
    fn play_out(
        &mut self,
        policy: impl Fn(&Conquest, Seat) -> Input,
        mut watch: impl FnMut(&Conquest, EventKind),
    ) {
        while self.ending.is_none() {
            let inputs = Vec::from_iter(self.seated().map(|seat| policy(self, seat)));
            let mut events = Vec::new();
            self.step(&inputs, &mut events);
            events.into_iter().for_each(|event| watch(self, event.what));
        }
    }
}

fn at_level(level: Level) -> impl Fn(&Conquest, Seat) -> Input {
    move |state, seat| state.bot(seat, level)
}
