//! The rules as tests, and a way to draw the positions that they start from.

mod boards;
mod bots;
mod clock;
mod fighting;
mod moving;
mod properties;
mod series;
mod shrinking;

use peercade_sim::{Game, Input, Match, Policy, Seat, Setting, Settings, Setup, Simulation};

use super::*;

static GAME: Game = Game::of::<Duel>();
const FAIRY: Seat = Seat(0);
const WITCH: Seat = Seat(1);

fn setup(seed: u64, choices: &[(&str, &str)]) -> Setup {
    let mut settings = Settings::default();
    for (key, value) in choices {
        let setting = Setting::find(Duel::INFO.settings, key).unwrap();
        settings.set(setting, setting.parse(value).unwrap()).unwrap();
    }
    Setup { seed, seats: 2, settings }
}

fn started(seed: u64, choices: &[(&str, &str)]) -> Match {
    GAME.start(&setup(seed, choices)).unwrap()
}

/// A default match whose board has these rows in its north-west corner and is otherwise bare.
///
/// `F` is the fairy, whose turn it is, `W` the witch, `#` an obstacle and `*` the Moon Sickle.
fn drawn(rows: &[&str]) -> Duel {
    let mut duel = Duel::new(&setup(0, &[]));
    let position = &mut duel.position;
    position.board = Board::bare(10);
    position.actor = FAIRY;
    for (pickup, x) in position.pickups.iter_mut().zip(6..) {
        pickup.tile = Tile::new(x, 9);
    }
    for (row, y) in rows.iter().zip(0..) {
        for (mark, x) in row.chars().zip(0..) {
            let tile = Tile::new(x, y);
            match mark {
                'F' => position.duellists[0].tile = tile,
                'W' => position.duellists[1].tile = tile,
                '#' => position.board = position.board.with_obstacle(tile),
                '*' => {
                    let mut pickups = position.pickups.iter_mut();
                    pickups.find(|it| it.weapon == Weapon::Sickle).unwrap().tile = tile;
                }
                _ => {}
            }
        }
    }
    duel
}

/// A fight that the fairy has just started.
fn fight(variant: Variant, weapons: [Weapon; 2]) -> Duel {
    let mut duel = drawn(&["F.W"]);
    duel.position.variant = variant;
    for (duellist, weapon) in duel.position.duellists.iter_mut().zip(weapons) {
        duellist.weapon = weapon;
    }
    duel.act(to(1, 0));
    duel
}

fn to(x: u8, y: u8) -> Act {
    Act::Move(Tile::new(x, y))
}

impl Duel {
    /// One tick, in which `seat` sends `input`.
    fn send(&mut self, seat: Seat, input: impl Into<Input>) -> Vec<Event> {
        let mut inputs = [Input::NONE; 2];
        inputs[seat.index()] = input.into();
        let mut events = Vec::new();
        self.step(&inputs, &mut events);
        events
    }

    /// One tick, in which the actor asks for `act`.
    fn ask(&mut self, act: Act) -> Vec<Event> {
        self.send(self.position.actor, self.command(act))
    }

    /// The same, for an act that must be legal.
    fn act(&mut self, act: Act) -> Vec<Event> {
        let events = self.ask(act);
        assert_eq!(self.waited_ticks, 0, "{act:?} was refused");
        events
    }

    fn idle(&mut self, ticks: u16) -> Vec<Event> {
        (0..ticks).flat_map(|_| self.send(FAIRY, Input::NONE)).collect()
    }

    fn lives(&self) -> [u8; 2] {
        self.position.duellists.map(|duellist| duellist.life)
    }

    /// Plays to the end, and gives the winner.
    fn play_out(&mut self, policies: [Policy<Duel>; 2]) -> Seat {
        for _ in 0..200_000 {
            if let Some(winners) = self.winners() {
                return winners[0];
            }
            let seat = self.position.actor;
            self.send(seat, policies[seat.index()](self, seat));
        }
        panic!("the match does not end: {self:?}");
    }
}

fn yardstick(name: &str) -> Policy<Duel> {
    Duel::YARDSTICKS.iter().find(|(known, _)| *known == name).unwrap().1
}
