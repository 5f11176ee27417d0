//! What the rows of people and bots share.

use peercade_session::{HostAction, LobbyView, Place, PlayerView, Rotation};
use peercade_sim::{MAX_SEATS, Seat};
use peercade_ui::{Button, Rect, Text, Ui, theme};

use crate::room::RoomClient;
use crate::screens::words;

pub const ROW: f32 = 52.0;
pub const BADGE: f32 = 40.0;
pub const FACTS: Text = Text::new(12.0);

/// Takes a row and the gap after it off the top of `column`.
pub fn row(column: &mut Rect, height: f32) -> Rect {
    column.cut_top(height + 6.0).cut_top(height)
}

/// Draws a row's ground and badge, and gives the room that is left.
pub fn begin_row(ui: &mut Ui, row: Rect, lobby: &LobbyView, place: Place, lit: bool) -> Rect {
    let ground = theme::RAISED.mix(theme::GOOD, if lit { 0.3 } else { 0.0 });
    ui.round_rect(row, 10.0, ground.alpha(0.55));
    let mut inner = row.inset(4.0);
    let center = inner.cut_left(BADGE).at(0.45, 0.5);
    match place {
        Place::Seat(seat) => ui.badge(seat.index(), center, 30.0),
        Place::Queue(_) => ui.icon("ui/clock", center, 22.0, theme::GOLD),
        Place::Watching => ui.icon("ui/eye", center, 22.0, theme::MUTED),
    }
    let seats = most_players(lobby).min(lobby.seated().count() + lobby.bots.len()) as u8;
    if let Place::Seat(seat) = place
        && let Some(team) = lobby.game.team(&lobby.settings, seats, seat)
    {
        ui.team_badge(team.0.into(), center + 12.0, 17.0);
    }
    inner
}

/// How many people and bots the next match takes, or the cup.
pub fn most_players(lobby: &LobbyView) -> usize {
    if lobby.running_cup().is_some() { MAX_SEATS } else { lobby.max_players }.into()
}

/// The place of the bot at `index`.
pub fn place_of_bot(lobby: &LobbyView, index: usize) -> Place {
    let seat = lobby.seated().count() + index;
    if seat < usize::from(lobby.max_players) {
        Place::Seat(Seat(seat as u8))
    } else {
        Place::Queue(0)
    }
}

/// Takes the list's heading off the top of `column`, with the queue if there is one.
pub fn heading(ui: &mut Ui, column: &mut Rect, lobby: &LobbyView) {
    let most = usize::from(lobby.max_players);
    let seated = most.min(lobby.seated().count() + lobby.bots.len());
    ui.caption(column, &format!("Players · {seated} of {most}"));
    let queue = lobby.queue();
    if !queue.is_empty() && !is_by_hand(lobby) {
        let names = words::listed(queue.iter().map(|player| player.name.as_str()));
        ui.prose(column, &format!("Then: {names}"), Text::SMALL.color(theme::GOLD));
    }
}

/// Whether the host picks who plays.
pub fn is_by_hand(lobby: &LobbyView) -> bool {
    lobby.rotation == Rotation::ByHand && lobby.running_cup().is_none()
}

/// Takes the host's button that seats a player, or unseats them, off the top of `column`.
pub fn pick_button(ui: &mut Ui, column: &mut Rect, client: &RoomClient, player: &PlayerView) {
    let (lobby, seated) = (&client.view.lobby, player.seat().is_some());
    if !lobby.hosting || !is_by_hand(lobby) || player.place == Place::Watching {
        return;
    }
    let label = if seated { "Take the seat away" } else { "Give a seat" };
    let (spoken, is_free) =
        (format!("{}: {label}", player.name), lobby.seated().count() < most_players(lobby));
    let button = Button::new(label).spoken(&spoken).enabled(seated || is_free);
    if ui.button(row(column, theme::ROW), if seated { button } else { button.color(theme::GOLD) }) {
        client.host(HostAction::Pick(player.id, !seated));
    }
}
