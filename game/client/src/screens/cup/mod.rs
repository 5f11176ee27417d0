//! A cup: setting one up, the card before each round, the standings after it, and the podium.

mod plan;
mod podium;
mod round;
mod table;

use peercade_session::cup::{Contestant, Cup};
use peercade_session::{CupView, PlayView};
use peercade_ui::{Button, Rect, Text, Ui, theme};

pub use self::plan::Plan;
use self::table::large_table;
pub use self::table::table;
use super::demo::Demo;
use super::navigation::Screen;
use super::{decor, words};
use crate::controls::Devices;
use crate::room::RoomClient;
use crate::sounds;

/// How long the standings stay before the next round's card, if nobody presses anything.
const STANDINGS_SECONDS: f32 = 12.0;
/// How long a new page ignores keys, which may still be meant for the game.
const INPUT_LOCK_SECONDS: f32 = 0.8;

/// Where the player wants to go from a cup's screens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Lobby,
    NewCup,
}

/// The screens of a room's cup.
#[derive(Default)]
pub struct CupScreens {
    /// The cup that was last shown, and how many of its matches had given points.
    seen: Option<(u64, usize)>,
    shows_table: bool,
    /// Whether the table goes by itself. One that the player has asked for stays.
    moves_on: bool,
    /// When the page began to show.
    since: Option<f32>,
    demo: Option<Demo>,
}

impl CupScreens {
    /// Keeps up with the cup, and says whether there is something new to show.
    pub fn follow(&mut self, cup: &Cup) -> bool {
        let now = (cup.id, cup.scored().count());
        let is_new = self.seen.replace(now) != Some(now);
        if is_new {
            (self.shows_table, self.moves_on, self.since) = (now.1 > 0, true, None);
        }
        is_new
    }

    /// Draws the page that is due.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        view: &CupView,
        devices: &Devices,
    ) -> (Screen, Option<Exit>) {
        let cup = &view.cup;
        let is_first_frame = self.since.is_none();
        let age = ui.time() - *self.since.get_or_insert(ui.time());
        ui.reserve_space();
        if age < INPUT_LOCK_SECONDS {
            ui.animate();
        }
        ui.scope(|ui| {
            ui.set_navigable(age >= INPUT_LOCK_SECONDS || cup.heats.is_empty());
            if cup.is_over() {
                if is_first_frame {
                    ui.play(sounds::VICTORY);
                }
                let exit = podium::show(ui, client, cup, age);
                decor::confetti(ui, age);
                (Screen::Podium, exit)
            } else if self.shows_table {
                (Screen::Standings, self.standings(ui, client, cup, age))
            } else {
                let (back, to_table) = round::show(ui, client, view, devices, &mut self.demo);
                (self.shows_table, self.moves_on) = (to_table, false);
                (Screen::Round, back.then_some(Exit::Lobby))
            }
        })
    }

    fn standings(&mut self, ui: &mut Ui, client: &RoomClient, cup: &Cup, age: f32) -> Option<Exit> {
        let (mut body, back) = ui.page("Standings", 860.0);
        let mut foot = body.cut_bottom(50.0);
        body.cut_bottom(theme::GAP);
        let headline = headline(cup);
        ui.status("cup", &headline);
        ui.label(&headline, body.row(30.0), Text::HEADING.center().color(theme::GOLD));
        large_table(ui, body, cup, |who| is_local(client, who), age);

        let label = if cup.heats.last().is_some_and(|it| it.round == cup.round) {
            "Next heat"
        } else {
            "Next round"
        };
        foot = foot.at_most(360.0, foot.h);
        let pressed = ui.button(foot, Button::new(label).id("next").icon("ui/right").primary());
        if self.moves_on {
            let bar = Rect { h: 4.0, y: foot.y - 7.0, ..foot.pad(12.0, 0.0) };
            ui.bar(bar, age / STANDINGS_SECONDS, theme::GOLD);
            ui.redraw_in(0.1);
        }
        self.shows_table = !(pressed || self.moves_on && age > STANDINGS_SECONDS);
        back.then_some(Exit::Lobby)
    }
}

/// Whether a match is one of the room's cup, which then shows its result.
pub fn has_match(client: &RoomClient, play: &PlayView) -> bool {
    let mut heats = client.view.lobby.cup.iter().flat_map(|it| &it.cup.heats);
    heats.any(|heat| heat.match_id == play.id)
}

fn is_local(client: &RoomClient, who: Contestant) -> bool {
    matches!(who, Contestant::Person(id) if client.me().is_some_and(|me| me.key == id.key))
}

/// Who came first in the last match.
fn headline(cup: &Cup) -> String {
    let Some(heat) = cup.scored().next_back() else { return String::new() };
    let points = heat.points.iter().flatten().zip(&heat.seats);
    let best = points.clone().map(|(points, _)| points).max();
    let first = points.filter(|it| Some(it.0) == best).filter_map(|(_, at)| *at);
    let names = Vec::from_iter(first.map(|at| cup.entrants[usize::from(at)].name.as_str()));
    let game = words::game(&cup.games[usize::from(heat.round)], "");
    match names.len() {
        0 => format!("A bot wins in {game}"),
        1 => format!("{} wins in {game}!", words::few(names)),
        _ => format!("{} win in {game}!", words::few(names)),
    }
}
