//! The view, played frame by frame against the real rules.

use peercade_rules::GAMES;
use peercade_rules::conquest::{Conquest, Order, Plan, TerritoryId};
use peercade_session::{Action, Control};
use peercade_sim::{Game, Input, Match, Setting, Settings, Setup, Simulation};
use peercade_sim::{Level, Seat};
use peercade_ui::{Device, InputEvent, Key, Output, Phase, Ui, Vec2, Viewport, vec2};

use super::ConquestView;
use super::selection::{likeliest_attacker, targets};
use crate::games::tests::{play_view, screen};
use crate::games::{AnyView, FrameInput};

fn setup(values: &[(&str, i32)]) -> Setup {
    let mut settings = Settings::default();
    for &(key, value) in values {
        settings.set(Setting::find(Conquest::INFO.settings, key).unwrap(), value).unwrap();
    }
    Setup { seed: 7, seats: 2, settings }
}

pub fn start(values: &[(&str, i32)]) -> Conquest {
    Conquest::new(&setup(values))
}

/// Two players, with one frame for each tick.
struct Table {
    ui: Ui,
    view: ConquestView,
    game: Match,
    output: Output,
    frames: u32,
    size: Vec2,
    /// Who plays each seat. One elsewhere does nothing.
    players: [Control; 2],
    /// What the room would keep.
    secrets: [Vec<u8>; 2],
}

impl Table {
    fn new(values: &[(&str, i32)]) -> Table {
        let game = Game::newest(GAMES, "conquest").unwrap().start(&setup(values)).unwrap();
        let (view, output, secrets) = Default::default();
        let (size, players) = (vec2(1100.0, 640.0), [Control::Local(0), Control::Local(1)]);
        let mut table =
            Table { ui: screen(), view, game, output, frames: 0, size, players, secrets };
        table.wait(20);
        table
    }

    fn state(&self) -> &Conquest {
        self.game.state().unwrap()
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.frames += 1;
            let play = play_view(&self.game, &self.players);
            let (viewport, mut reply) = (Viewport { pixels: self.size, density: 1.0 }, None);
            self.output = self.ui.frame(viewport, f64::from(self.frames) / 20.0, |ui| {
                reply =
                    Some(self.view.show(ui, FrameInput::watching(ui.screen(), &play, 1.0, &[])));
            });
            let (reply, mut inputs) = (reply.unwrap(), [Input::NONE; 2]);
            for action in reply.actions.take() {
                match action {
                    Action::Command(seat, command) => inputs[seat.index()] = command.into(),
                    Action::Secret(seat, secret) => self.secrets[seat.index()] = secret,
                    _ => {}
                }
            }
            for (seat, input) in Seat::all(2).zip(&mut inputs) {
                input.command =
                    input.command.or(self.game.disclose(seat, &self.secrets[seat.index()]));
            }
            if !reply.stops_clock.get() {
                self.game.step(&inputs);
            }
        }
    }

    /// Clicks this often, 200 ms apart, and then waits a second.
    fn click(&mut self, id: &str, times: u32) {
        let at = self.output.targets.iter().find(|it| it.id == id).expect(id).rect.center();
        for _ in 0..times {
            self.ui.push(InputEvent::Mouse(Phase::Down, at));
            self.ui.push(InputEvent::Mouse(Phase::Up, at));
            self.wait(4);
        }
        self.wait(20);
    }

    fn click_territory(&mut self, id: TerritoryId, times: u32) {
        self.click(&format!("territory-{}", id.0), times);
    }

    /// Leaves only `seat` at this screen, and has it order its best attack ahead.
    fn order_ahead(&mut self, seat: Seat) -> TerritoryId {
        self.players =
            [0, 1].map(|at| if Seat(at) == seat { Control::Local(0) } else { Control::Remote });
        self.wait(20);
        let plan = Plan::new(self.state(), seat);
        let (_, from) = likeliest_attacker(plan.outlook()).unwrap();
        let to = targets(plan.outlook(), from).next().unwrap();
        [from, to].into_iter().for_each(|id| self.click_territory(id, 1));
        to
    }

    fn shows(&self, text: &str) -> bool {
        self.output.texts.iter().any(|it| it.contains(text))
    }
}

#[test]
fn an_order_that_a_waiting_player_queues_is_given_in_their_turn_unless_it_is_undone() {
    for undoes in [false, true] {
        let mut table = Table::new(&[]);
        let playing = table.state().turn().seat;
        let waiting = Seat(1 - playing.0);
        let target = table.order_ahead(waiting);
        assert_eq!(table.state().land(target).owner, None);
        table.click("undo", undoes.into());
        table.game.step(&[table.state().command(playing, Order::EndTurn).into(); 2]);
        table.wait(30);
        assert_eq!(table.state().land(target).owner, Some(waiting).filter(|_| !undoes));
    }
}

#[test]
fn simultaneous_orders_count_whether_or_not_the_player_is_done_in_time() {
    for is_done in [false, true] {
        let mut table = Table::new(&[("simultaneous", 1), ("turn_time", 10)]);
        let target = table.order_ahead(Seat(1));
        table.click("end-turn", is_done.into());
        assert_eq!(
            (table.shows("Waiting for Ada"), table.shows("Change orders")),
            (is_done, is_done)
        );
        table.wait(180);
        assert_eq!(
            (table.state().turn().round, table.state().land(target).owner),
            (2, Some(Seat(1)))
        );
    }
}

#[test]
fn at_one_screen_players_give_their_secret_orders_one_after_the_other_while_the_clock_stands() {
    let mut table = Table::new(&[("simultaneous", 1), ("fog", 1)]);
    for name in ["Ada", "Bo"] {
        assert!(table.shows(&format!("Hand the screen to {name}")) && table.game.tick().0 == 0);
        table.click("show-my-map", 1);
        table.click("end-turn", 1);
    }
    table.wait(40);
    assert_eq!(table.state().turn().round, 2);
}

#[test]
fn a_double_click_on_an_enemy_picks_an_attacker_and_only_a_further_click_attacks() {
    let mut table = Table::new(&[]);
    let (_, from) = likeliest_attacker(table.state()).unwrap();
    let enemy = targets(table.state(), from).next().unwrap();
    table.click_territory(enemy, 2);
    assert_eq!(table.state().turn().orders, 0);
    table.click_territory(enemy, 2);
    assert_eq!(table.state().turn().orders, 1);
}

#[test]
fn a_double_click_on_a_destination_sends_nothing_yet() {
    let mut table = Table::new(&[]);
    let (_, from) = likeliest_attacker(table.state()).unwrap();
    let to = table.state().routes(from).iter().position(|&steps| steps == Some(1)).unwrap();
    table.click_territory(from, 2);
    table.click("move", 1);
    table.click_territory(TerritoryId(to as u8), 2);
    assert_eq!(table.state().turn().orders, 0);
    table.click("send", 2);
    assert_eq!((table.state().turn().orders, table.state().turn().moves_left), (1, 2));
}

#[test]
fn under_fog_the_clock_stands_until_the_next_player_has_the_screen() {
    let mut table = Table::new(&[("fog", 1)]);
    let whole = table.state().rules().turn_ticks;
    table.click("show-my-map", 1);
    assert!(table.state().turn().ticks_left < whole - 20);
    let first = table.state().turn().seat;
    table.click("end-turn", 2);
    table.wait(100);
    assert_ne!(table.state().turn().seat, first);
    assert!(table.state().turn().ticks_left >= whole - 1);
}

#[test]
fn no_label_on_a_large_map_overlaps_another_or_is_cut_at_the_edge_whatever_is_picked() {
    for (territories, size) in
        [(60, vec2(1100.0, 640.0)), (240, vec2(1100.0, 640.0)), (160, vec2(360.0, 570.0))]
    {
        let mut table = Table::new(&[
            ("turn_time", 180),
            ("territories", territories),
            ("terrain", 1),
            ("bot_pace", 1),
        ]);
        while table.state().turn().round < 8 {
            table.game.step(&[0, 1].map(|seat| table.game.bot(Seat(seat), Level::Easy)));
        }
        (table.size, table.view) = (size, ConquestView::default());
        let mut picks = 0;
        for _ in 0..4 {
            table.wait(20);
            let attackers =
                table.state().map().ids().filter(|&id| targets(table.state(), id).next().is_some());
            for id in Vec::from_iter(attackers.map(|id| format!("territory-{}", id.0)).take(8)) {
                if table.output.targets.iter().any(|it| it.id == id) {
                    table.click(&id, 1);
                    assert_eq!(table.ui.layout_faults(), [""; 0], "{territories} {id}");
                    picks += 1;
                }
            }
            table.ui.push(InputEvent::Key(Key::Char('+'), Device::Keys));
        }
        assert!(picks > 3, "{territories}: {picks}");
    }
}
