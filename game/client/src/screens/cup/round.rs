//! The card before a round: the game, its aim, its controls and who plays.

use peercade_session::{CupView, LobbyView, MatchResult, text};
use peercade_sim::Level;
use peercade_ui::{Button, Rect, Text, Ui, theme};

use crate::controls::Devices;
use crate::games::{self, ViewEntry};
use crate::phones::is_phone;
use crate::room::{self, RoomClient};
use crate::screens::demo::Demo;
use crate::screens::{hints, readiness, words};

const HINT_HEIGHT: f32 = 28.0;

/// Draws the card, and says whether the player wants the lobby, and whether the standings.
pub fn show(
    ui: &mut Ui,
    client: &RoomClient,
    view: &CupView,
    devices: &Devices,
    demo: &mut Option<Demo>,
) -> (bool, bool) {
    let (lobby, cup) = (&client.view.lobby, &view.cup);
    let (mut body, back) =
        ui.page(&format!("Round {} of {}", cup.round + 1, cup.games.len()), 1180.0);
    let Some(entry) = games::view_of(lobby.game) else { return (true, false) };
    let mut foot = body.cut_bottom(50.0);
    let is_wide = foot.w >= 540.0;
    let status = if is_wide {
        foot.cut_left(foot.w * 0.4).pad(8.0, 0.0)
    } else {
        body.cut_bottom(46.0).pad(0.0, 3.0)
    };
    body.cut_bottom(if is_wide { theme::GAP } else { 0.0 });

    if body.w > 760.0 && body.h > 300.0 {
        let stage = body.cut_left(body.w * 0.46);
        body.cut_left(theme::GAP);
        ui.panel(stage);
        demo.take_if(|demo| demo.game != lobby.game);
        demo.get_or_insert_with(|| Demo::new(lobby.game, entry)).show(ui, stage.inset(8.0));
    }
    ui.panel(body);
    ui.border(body, theme::RADIUS, 2.0, entry.card.color.alpha(0.7));
    ui.scroll("round", body.inset(14.0), |ui, column| {
        title(ui, column, lobby, entry, view);
        let result = client.view.play.as_ref().and_then(|play| play.result.as_ref());
        notes(lobby, view, result)
            .iter()
            .for_each(|it| ui.prose(column, it, Text::SMALL.color(theme::GOLD)));
        ui.prose(column, entry.cup_aim, Text::new(17.0));
        controls(ui, column, lobby, entry, devices);
        players(ui, column, lobby, &view.bots);
    });

    readiness::status(
        ui,
        status,
        if is_wide { Text::BODY } else { Text::BODY.center() },
        client,
        false,
    );
    let table = Button::new("Standings").enabled(cup.scored().next().is_some());
    let to_table = ui.button(foot.cut_left(foot.w * 0.38), table);
    foot.cut_left(theme::GAP);
    if client.me().is_some_and(|me| me.seated || me.host) {
        readiness::start_button(ui, foot, client);
    } else {
        ui.label("You watch this one", foot, Text::BODY.center().color(theme::MUTED));
    }
    (back, to_table)
}

fn title(ui: &mut Ui, column: &mut Rect, lobby: &LobbyView, entry: &ViewEntry, view: &CupView) {
    let mut row = column.row(52.0);
    ui.art(entry.card.icon, row.cut_left(row.h));
    row.cut_left(theme::GAP);
    if let (heat, heats @ 2..) = view.heat {
        ui.label(&format!("Heat {heat} of {heats}"), row.cut_bottom(18.0), Text::new(14.0).bold());
    }
    ui.label(lobby.game.info.name, row, Text::new(32.0).title().color(entry.card.color));
}

/// What is not as the cup was planned.
fn notes(lobby: &LobbyView, view: &CupView, last: Option<&MatchResult>) -> Vec<String> {
    let left_out = view.left_out.map(|id| {
        format!(
            "{} has too few seats for all, so it is {} instead.",
            words::game(id, ""),
            lobby.game.info.name
        )
    });
    let uncounted = last.filter(|result| !result.counts);
    let again = uncounted
        .map(|_| "Too few finished the last match together, so it is played again.".into());
    left_out.into_iter().chain(again).collect()
}

fn controls(
    ui: &mut Ui,
    column: &mut Rect,
    lobby: &LobbyView,
    entry: &ViewEntry,
    devices: &Devices,
) {
    let here = room::players_here(lobby).iter();
    let players = Vec::from_iter(here.filter_map(|player| Some((player.seat()?, player.id.local))));
    if players.is_empty() {
        return;
    }
    ui.caption(column, "Controls");
    for line in hints::lines(ui, entry.controls, (devices, &players), column.w, true) {
        line.show(ui, column.cut_top(HINT_HEIGHT));
    }
    if players.iter().any(|&(_, player)| is_phone(player)) {
        ui.label("Each phone shows its own.", column.cut_top(HINT_HEIGHT), Text::SMALL);
    }
    column.cut_top(6.0);
}

fn players(ui: &mut Ui, column: &mut Rect, lobby: &LobbyView, bots: &[Level]) {
    ui.caption(column, "Playing");
    let bots =
        bots.iter().enumerate().map(|(at, &it)| text::bot_name(it, bots[..at].iter().copied()));
    let names = Vec::from_iter(lobby.seated().map(|player| player.name.clone()).chain(bots));
    let across = (column.w / 190.0).max(1.0) as usize;
    for (first, names) in (0..).step_by(across).zip(names.chunks(across)) {
        for ((seat, name), mut cell) in
            (first..).zip(names).zip(column.cut_top(34.0).grid(across, 1, 8.0))
        {
            ui.badge(seat, cell.cut_left(32.0).at(0.4, 0.5), 24.0);
            ui.name(name, cell, Text::BODY.bold());
        }
    }
    let waiting = words::listed(lobby.queue().into_iter().map(|player| player.name.as_str()));
    if !waiting.is_empty() {
        column.cut_top(4.0);
        ui.prose(column, &format!("Watching: {waiting}"), Text::SMALL);
    }
}
