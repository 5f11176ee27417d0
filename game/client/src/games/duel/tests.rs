//! The view, played frame by frame against the real rules.

use std::collections::VecDeque;

use peercade_rules::GAMES;
use peercade_rules::duel::{Duel, Phase, Position};
use peercade_session::{self as session, Action};
use peercade_sim::{Game, Input, Level, Match, Seat, Settings, Setup};
use peercade_ui::{self as ui, InputEvent, Output, Ui, Vec2, Viewport, vec2};

use super::DuelView;
use crate::games::tests::{play_view, screen};
use crate::games::{AnyView, Control, Controls, FrameInput};

const DESKTOP: Vec2 = vec2(1100.0, 640.0);
const BOT: session::Control = session::Control::Bot(Level::Easy);
const HERE: session::Control = session::Control::Local(0);
const BOTH_HERE: [session::Control; 2] = [HERE, session::Control::Local(1)];

/// A screen and a match, with one frame for each tick.
struct Table {
    ui: Ui,
    size: Vec2,
    view: DuelView,
    game: Match,
    players: [session::Control; 2],
    /// The inputs on their way, one pair for each tick of lag.
    wire: VecDeque<[Input; 2]>,
    /// By local player.
    controls: [Controls; 2],
    output: Output,
    frames: u32,
    /// The target that the view publishes as the clock's choice.
    default: Option<String>,
}

impl Table {
    fn new(size: Vec2, players: [session::Control; 2], lag_ticks: usize) -> Table {
        let setup = Setup { seed: 5, seats: 2, settings: Settings::default() };
        Table {
            ui: screen(),
            size,
            view: DuelView::default(),
            game: Game::newest(GAMES, "duel").unwrap().start(&setup).unwrap(),
            players,
            wire: vec![[Input::NONE; 2]; 1 + lag_ticks].into(),
            controls: Default::default(),
            output: Output::default(),
            frames: 0,
            default: None,
        }
    }

    fn position(&self) -> Position {
        *self.game.state::<Duel>().unwrap().position()
    }

    fn frame(&mut self) {
        let mut inputs = self.wire.pop_front().unwrap();
        for seat in Seat::all(2) {
            if let session::Control::Bot(level) = self.players[seat.index()] {
                inputs[seat.index()] = self.game.bot(seat, level);
            }
        }
        let events = self.game.step(&inputs);
        let play = play_view(&self.game, &self.players);

        self.frames += 1;
        let (controls, mut reply) = (std::mem::take(&mut self.controls), None);
        let viewport = Viewport { pixels: self.size, density: 1.0 };
        self.output = self.ui.frame(viewport, f64::from(self.frames) / 20.0, |ui| {
            let input = FrameInput {
                controls: &controls,
                ..FrameInput::watching(ui.screen(), &play, 1.0, &events)
            };
            reply = Some(self.view.show(ui, input));
        });
        let (reply, mut sent) = (reply.unwrap(), [Input::NONE; 2]);
        for action in reply.actions.take() {
            if let Action::Command(seat, command) = action {
                sent[seat.index()] = command.into();
            }
        }
        self.wire.push_back(sent);
        self.default = reply.facts.take().to_json()["default"].as_str().map(str::to_owned);
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame());
    }

    fn target(&self, id: &str) -> Vec2 {
        self.output.targets.iter().find(|target| target.id == id).expect(id).rect.center()
    }

    fn click(&mut self, at: Vec2) {
        self.ui.push(InputEvent::Mouse(ui::Phase::Down, at));
        self.ui.push(InputEvent::Mouse(ui::Phase::Up, at));
        self.frame();
    }

    fn press(&mut self, control: Control) {
        self.press_as(self.position().actor.index(), control);
    }

    fn press_as(&mut self, player: usize, control: Control) {
        self.ui.push(InputEvent::Used(ui::Device::Keys));
        self.controls[player].presses.push(control);
        self.controls[player].steps.push(control);
        self.frame();
    }

    /// Clicks what the clock would play, until a decision in such a phase is open or the match ends.
    fn click_until(&mut self, stop: fn(Phase) -> bool) {
        while !self.game.is_over() {
            match self.default.clone() {
                Some(_) if stop(self.position().phase) => return,
                Some(id) => self.click(self.target(&id)),
                None => self.frame(),
            }
            let duel = self.game.state::<Duel>().unwrap();
            assert!(duel.turn_ticks() - duel.ticks_left() < 60, "a click was not taken");
        }
    }

    /// Clicks Attack twice, this many frames apart, and gives the phase that comes of it.
    fn double_click_attack(&mut self, gap_frames: u32) -> Phase {
        self.click_until(fighting);
        let attack = self.target("attack");
        self.click(attack);
        self.wait(gap_frames);
        self.click(attack);
        self.wait(30);
        self.position().phase
    }
}

fn fighting(phase: Phase) -> bool {
    matches!(phase, Phase::Fighting { .. })
}

#[test]
fn clicks_play_a_match_to_the_message_that_names_the_winner_on_any_screen() {
    for size in [DESKTOP, vec2(390.0, 500.0), vec2(800.0, 320.0)] {
        let mut table = Table::new(size, [HERE, BOT], 0);
        table.click_until(|_| false);
        let winner = ["Ada", "Bo"][table.game.winners().unwrap()[0].index()];
        assert!(table.output.texts.contains(&format!("{winner} wins!")));
    }
}

#[test]
fn a_double_click_under_lag_strikes_once() {
    // The second click arrives long after the first, when it is the other player's turn.
    let mut table = Table::new(DESKTOP, BOTH_HERE, 8);
    assert_eq!(table.double_click_attack(5), Phase::Fighting { turns: 1 });
}

#[test]
fn a_double_click_at_one_screen_does_not_take_the_other_players_turn() {
    let mut table = Table::new(DESKTOP, BOTH_HERE, 0);
    assert_eq!(table.double_click_attack(3), Phase::Fighting { turns: 1 });
}

#[test]
fn keys_move_and_defend() {
    let mut table = Table::new(DESKTOP, BOTH_HERE, 0);
    table.click_until(|_| true);
    let before = table.position();
    for control in [Control::Up, Control::Left, Control::Primary] {
        table.press(control);
    }
    table.frame();
    let index = before.actor.index();
    assert!(table.position().duellists[index].tile.is_beside(before.acting().tile));

    table.click_until(fighting);
    table.press(Control::Right);
    table.press(Control::Primary);
    table.frame();
    assert!(table.position().waiting().warded);
}

#[test]
fn at_one_screen_a_players_keys_do_nothing_on_the_others_turn() {
    let mut table = Table::new(DESKTOP, BOTH_HERE, 0);
    for stop in [|_| true, fighting] {
        table.click_until(stop);
        let before = table.position();
        for control in [Control::Up, Control::Left, Control::Primary] {
            table.press_as(1 - before.actor.index(), control);
        }
        table.wait(3);
        assert_eq!(table.position(), before);
    }
}

#[test]
fn a_spectator_sees_the_clock_run_and_has_nothing_to_press() {
    let mut table = Table::new(DESKTOP, [session::Control::Remote; 2], 0);
    table.wait(140);
    assert!(table.output.texts.contains(&"23".to_owned()) && table.output.targets.is_empty());
    table.wait(460);
    assert!(table.output.texts.contains(&"Time's up".to_owned()));
}
