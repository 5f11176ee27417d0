//! How a match ended, and the way to the next.

use std::cmp::Reverse;

use peercade_session::{Action, Blocker, Control, MatchResult, PlayView, SeatView};
use peercade_sim::Seat;
use peercade_ui::{Button, Key, Rect, Text, Ui, theme};

use super::exit::Exit;
use crate::games::{AnyView, FrameInput, ViewEntry};
use crate::room::{self, RoomClient};
use crate::screens::navigation::Request;
use crate::screens::saved::SavedResult;
use crate::screens::words::{self, few};
use crate::sounds;

/// How long the game has the screen to itself after its end.
const DELAY_SECONDS: f32 = 1.5;
/// How long the buttons then ignore keys, which may still be meant for the game. Each press
/// meanwhile begins it anew.
const INPUT_LOCK_SECONDS: f32 = 0.5;
const LINE: f32 = 36.0;

/// The end of one match.
#[derive(Default)]
pub struct Ending {
    ended_at: Option<f32>,
    announced: bool,
    locked_until: f32,
}

impl Ending {
    /// Whether it is time to show the result, given whether a player is `pressing` the game's buttons.
    pub fn is_due(&mut self, ui: &Ui, play: &PlayView, pressing: bool) -> bool {
        if !self.announced || pressing && ui.time() < self.locked_until {
            self.locked_until = ui.time() + INPUT_LOCK_SECONDS;
        }
        self.ended_at = play.result.as_ref().map(|_| self.ended_at.unwrap_or(ui.time()));
        self.age(ui) >= 0.0
    }

    /// The seconds since confetti began to fall; endless if there is nothing to celebrate here.
    pub fn celebration(&self, ui: &Ui, play: &PlayView) -> f32 {
        if is_happy(play) { self.age(ui) } else { f32::INFINITY }
    }

    /// Draws the result.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        play: &PlayView,
        view: &mut dyn AnyView,
        entry: &ViewEntry,
        mut saved: Option<&mut SavedResult>,
    ) -> Option<Exit> {
        let result = play.result.as_ref()?;
        if !std::mem::replace(&mut self.announced, true) {
            ui.play(if is_happy(play) { sounds::VICTORY } else { sounds::GAME_OVER });
        }
        let status = status(client, result);
        let status_height = if status.is_empty() { 0.0 } else { 30.0 };
        let table = play.seats.len() as f32 * (LINE + 4.0)
            + saved.as_deref().map_or(0.0, SavedResult::height);
        let mut room = ui.dialog(460.0, 62.0 + entry.result_height + table + status_height + 62.0);

        ui.reserve_space();
        let input = |area| FrameInput::watching(area, play, 1.0, &[]);
        let headline = view
            .own_headline(input(room))
            .filter(|_| result.finished && result.earned_wins().count() == result.winners.len())
            .unwrap_or_else(|| headline(play, result));
        let color = match result.winners[..] {
            [winner] => ui.seat_color(winner.index()),
            _ => theme::GOLD,
        };
        let size =
            (32.0 * room.w / ui.measure(&headline, Text::new(32.0).title())).clamp(22.0, 32.0);
        ui.label(&headline, room.row(44.0), Text::new(size).title().center().color(color));
        let buttons = room.cut_bottom(50.0);
        ui.label(&status, room.cut_bottom(status_height + 8.0), Text::SMALL.center());
        let mut opened = None;
        ui.scroll("result", room, |ui, column| {
            view.show_result(ui, input(column.cut_top(entry.result_height)));
            column.cut_top(6.0);
            standings(ui, column, client, play, result);
            ui.set_navigable(ui.time() >= self.locked_until);
            opened = saved.as_mut().and_then(|saved| saved.show(ui, column));
        });

        let locked = ui.time() < self.locked_until;
        if locked {
            ui.animate();
        }
        let exit = ui.scope(|ui| {
            ui.set_navigable(!locked);
            next_buttons(ui, buttons, client, play, result)
        });
        exit.or(opened.map(|it| Exit::App(Request::Open(it))))
    }

    fn age(&self, ui: &Ui) -> f32 {
        self.ended_at.map_or(-1.0, |at| ui.time() - at - DELAY_SECONDS)
    }
}

/// Whether somebody at this screen won, or the player only watched somebody win.
fn is_happy(play: &PlayView) -> bool {
    let mut winners = play.result.iter().flat_map(MatchResult::earned_wins);
    let local: Vec<Seat> = room::local_seats(play).collect();
    winners.any(|winner| local.is_empty() || local.contains(&winner))
}

/// Who played `seat` at the end.
fn name(play: &PlayView, result: &MatchResult, seat: Seat) -> String {
    let Some(SeatView { name, control, .. }) = play.seats.get(seat.index()) else {
        return String::new();
    };
    // `left` also holds a seat that this player lost to another person.
    let is_bot = result.left.contains(&seat) && *control != Control::Remote;
    if is_bot { format!("{name}'s bot") } else { name.clone() }
}

fn headline(play: &PlayView, result: &MatchResult) -> String {
    let names: Vec<_> = result.winners.iter().map(|&seat| name(play, result, seat)).collect();
    let names = few(names.iter().map(String::as_str));
    match result.winners.len() {
        0 if result.people_out && room::local_seats(play).count() > 1 => "You are all out".into(),
        0 if result.people_out => "You are out".into(),
        0 if !result.finished => "Match ended".into(),
        0 => "Game over".into(),
        1 => format!("{names} wins!"),
        _ => format!("{names} win!"),
    }
}

fn status(client: &RoomClient, result: &MatchResult) -> String {
    let lobby = &client.view.lobby;
    let ready =
        few(lobby.members.iter().filter(|it| it.ready && !it.me).map(|it| it.name.as_str()));
    let next = (!lobby.queue().is_empty() && lobby.blocker != Some(Blocker::Running))
        .then(|| format!("Next: {}", few(lobby.seated().map(|it| it.name.as_str()))));
    match &lobby.blocker {
        _ if !result.counts && !lobby.online => "Practice does not count.".into(),
        _ if !lobby.online => next.unwrap_or_default(),
        _ if !result.counts && !client.me().is_some_and(|me| me.ready) => {
            "Not counted: too few finished it together.".into()
        }
        Some(blocker @ (Blocker::TooFew(_) | Blocker::Unreachable(..))) => words::blocker(blocker),
        blocker if client.me().is_some_and(|me| me.ready) => {
            blocker.as_ref().map_or("Waiting for the host".into(), words::blocker)
        }
        _ if !ready.is_empty() => format!("Ready for more: {ready}"),
        _ => next.unwrap_or("The room stays open for the next match.".into()),
    }
}

fn standings(
    ui: &mut Ui,
    column: &mut Rect,
    client: &RoomClient,
    play: &PlayView,
    result: &MatchResult,
) {
    let mut order: Vec<_> =
        Seat::all(play.seats.len() as u8).zip(&play.seats).zip(&result.scores).collect();
    order.sort_by_key(|((seat, _), score)| Reverse((result.winners.contains(seat), **score)));
    for ((seat, player), score) in order {
        let won = result.winners.contains(&seat);
        let row = column.cut_top(LINE + 4.0).cut_top(LINE);
        let color = ui.seat_color(seat.index());
        ui.round_rect(row, 9.0, theme::RAISED.mix(color, if won { 0.3 } else { 0.0 }).alpha(0.6));
        let mut inner = row.pad(10.0, 0.0);
        ui.badge(seat.index(), inner.cut_left(32.0).at(0.36, 0.5), 24.0);
        ui.label(&score.to_string(), inner.cut_right(84.0), Text::new(19.0).title().right());
        let lobby = &client.view.lobby;
        let known = lobby.players().find(|it| Some(it.id) == player.player && it.wins > 0);
        if let Some(known) = known.filter(|_| lobby.online || lobby.players().count() > 1) {
            ui.label(
                &format!("{} won", known.wins),
                inner.cut_right(54.0),
                Text::SMALL.right().color(theme::GOLD),
            );
        }
        if won {
            ui.icon("ui/trophy", inner.cut_left(26.0).at(0.36, 0.5), 19.0, theme::GOLD);
        }
        ui.name(&name(play, result, seat), inner, Text::BODY.bold());
    }
}

fn next_buttons(
    ui: &mut Ui,
    mut row: Rect,
    client: &RoomClient,
    play: &PlayView,
    result: &MatchResult,
) -> Option<Exit> {
    let lobby = &client.view.lobby;
    let (ready, seated) = client.me().map_or((false, false), |me| (me.ready, me.seated));
    let played = room::own_seat(play).is_some() || !lobby.online;
    let label = match (seated || !lobby.online, played && lobby.game.info.id == result.game) {
        (true, true) if !lobby.queue().is_empty() => "Play next".into(),
        (true, true) if result.scores.len() > 1 => "Rematch".into(),
        (true, true) => "Play again".into(),
        (true, false) => format!("Play {}", lobby.game.info.name),
        (false, _) => "Start next".to_owned(),
    };
    let again = match ready {
        true => Button::new("Ready").id("unready").icon("ui/check").primary().color(theme::GOOD),
        false => Button::new(&label).id("rematch").icon("ui/again").primary(),
    };
    // The next match waits only for its players and for the host.
    let is_asked = seated || lobby.hosting;
    let [home, back] = row.cut_left(row.w * if is_asked { 0.52 } else { 1.0 }).columns(8.0);
    row.cut_left(8.0);
    let left = ui.button(
        home,
        Button::new(if lobby.online { "Leave" } else { "Home" }).id("leave").irreversible(),
    );
    let label = if lobby.online { "Lobby" } else { "Options" };
    let back = ui.button(back, Button::new(label).id("lobby").key(Key::Escape));
    if is_asked && ui.button(row, again) {
        client.act(Action::Ready(!ready));
    }
    left.then_some(Exit::App(Request::Leave)).or(back.then_some(Exit::Lobby))
}
