//! The end of a cup.

use peercade_session::cup::{Cup, Standing};
use peercade_ui::{Button, Rect, Text, Ui, ease_back, theme};

use super::table::{large_table, medal};
use super::{Exit, is_local};
use crate::room::RoomClient;
use crate::screens::words;

/// The height of each step, from the first place down, as a share of the room for them.
const STEPS: [f32; 3] = [1.0, 0.74, 0.54];

/// Draws the podium and the table, `age` seconds after they appeared.
pub fn show(ui: &mut Ui, client: &RoomClient, cup: &Cup, age: f32) -> Option<Exit> {
    let (mut body, back) = ui.page("The cup is over", 1180.0);
    let (standings, hosting) = (cup.standings(), client.view.lobby.hosting);
    let (mut stage, _gap) = match body.is_upright() {
        true => (body.cut_top((body.h * 0.44).min(340.0)), body.cut_top(theme::GAP)),
        false => (body.cut_left(body.w * 0.48), body.cut_left(2.0 * theme::GAP)),
    };
    stage = stage.at_most(520.0, 460.0);
    let winners =
        Vec::from_iter(standings.iter().filter(|it| it.place == 1).map(|it| &*it.entrant.name));
    let verb = if winners.len() == 1 { "wins" } else { "win" };
    let headline = format!("{} {verb} the cup!", words::few(winners));
    ui.status("cup", &headline);
    let style = Text::new(if stage.w > 400.0 { 32.0 } else { 22.0 }).title().center();
    ui.label(&headline, stage.cut_top(52.0), style.color(theme::GOLD));
    let [second, first, third] = stage.columns(6.0);
    for ((line, cell), delay) in standings.iter().zip([first, second, third]).zip([0.8, 0.4, 0.0]) {
        let risen = if ui.prefs.reduced_motion { 1.0 } else { ease_back((age - delay) * 2.0) };
        step(ui, cell, line, risen.max(0.0));
    }

    let foot = body.cut_bottom(50.0);
    body.cut_bottom(theme::GAP);
    large_table(ui, body, cup, |who| is_local(client, who), age);
    let [done, again] = if hosting { foot.columns(theme::GAP) } else { [foot; 2] };
    let done = ui.button(done, Button::new("Done").id("lobby").primary());
    let again = hosting && ui.button(again, Button::new("New cup").icon("ui/podium"));
    again.then_some(Exit::NewCup).or((done || back).then_some(Exit::Lobby))
}

fn step(ui: &mut Ui, mut cell: Rect, line: &Standing, risen: f32) {
    let (color, trophy) = (medal(line.place), (cell.h * 0.2).min(64.0));
    let height = (cell.h - 44.0 - trophy).max(40.0) * STEPS[usize::from(line.place.min(3)) - 1];
    let block = cell.cut_bottom(height * risen);
    ui.gradient(block, 10.0, color, color.darker(0.45));
    ui.scope(|ui| {
        ui.fade(risen);
        let face = Rect { h: height.min(64.0), ..block };
        let number = Text::new((face.h * 0.7).round()).title().center().color(theme::INK);
        ui.clip(block);
        ui.whole_label(&line.place.to_string(), face, number);
    });
    ui.scope(|ui| {
        ui.fade(risen);
        ui.name(
            &line.entrant.name,
            cell.cut_bottom(44.0).pad(2.0, 2.0),
            Text::new(18.0).bold().center(),
        );
        if line.place == 1 {
            let at = cell.cut_bottom(trophy).center();
            ui.glow(at, trophy, theme::GOLD.alpha(0.45));
            ui.icon("ui/trophy", at, trophy, theme::GOLD);
        }
    });
}
