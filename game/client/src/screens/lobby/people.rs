//! The people in an online room.

use peercade_session::{Action, Control, HostAction, LinkQuality, MemberView, Path, Place};
use peercade_session::{PlayView, PlayerKey, PlayerView};
use peercade_sim::Seat;
use peercade_ui::{Button, Color, Rect, Text, Ui, isolate, theme};

use super::rows::{self, BADGE, FACTS, ROW, begin_row, row};
use crate::room::RoomClient;
use crate::screens::{dialog, words};

/// The list of players.
#[derive(Default)]
pub struct People {
    /// Whom the host has asked to remove, and not yet confirmed.
    removing: Option<PlayerKey>,
}

impl People {
    /// Takes the list off the top of `column`.
    pub fn show(&mut self, ui: &mut Ui, column: &mut Rect, client: &RoomClient) {
        rows::heading(ui, column, &client.view.lobby);
        for member in &client.view.lobby.members {
            for player in &member.players {
                if person(ui, column, client, member, player) {
                    self.removing = Some(member.key);
                }
                rows::pick_button(ui, column, client, player);
            }
        }
    }

    /// Asks whether somebody is really to be removed.
    pub fn dialog(&mut self, ui: &mut Ui, client: &RoomClient) {
        let members = &client.view.lobby.members;
        let member = self.removing.take().and_then(|key| members.iter().find(|it| it.key == key));
        let Some(MemberView { key, name, .. }) = member else { return };
        let text = format!("{name} cannot come back for as long as this room lasts.");
        match dialog::confirm(ui, "Remove this player?", &text, "Remove") {
            Some(true) => client.host(HostAction::Kick(*key)),
            Some(false) => {}
            None => self.removing = Some(*key),
        }
    }
}

/// Takes a player's row off `column`, as high as its words need. Says whether their screen is to be removed.
fn person(
    ui: &mut Ui,
    column: &mut Rect,
    client: &RoomClient,
    member: &MemberView,
    player: &PlayerView,
) -> bool {
    let hosting = client.view.lobby.hosting;
    let (has_buttons, is_host) = (is_owner(player) && !member.me, is_owner(player) && member.host);
    let buttons = if has_buttons { (1.0 + f32::from(hosting)) * theme::ROW } else { 0.0 };
    let (width, crown) = (column.w - 8.0 - BADGE - buttons, if is_host { 21.0 } else { 0.0 });
    let facts = facts(client, member, player);
    let (small, growth) = (ui.enlarge(FACTS), ui.text_growth());
    let is_one_line =
        facts.iter().map(|(text, _)| ui.measure(text, small) + 12.0 * growth).sum::<f32>() <= width;
    let height = |(text, _): &(String, Color)| ui.paragraph_height(text, width, FACTS);
    let facts_height = if is_one_line { 17.0 * growth } else { facts.iter().map(height).sum() };
    let name_width = ui.measure(&player.name, ui.enlarge(Text::BODY.bold()));
    let name_height = growth * if name_width * 0.8 > width - crown { 36.0 } else { 23.0 };
    let words_height = name_height + facts_height;
    let mut inner = begin_row(
        ui,
        row(column, ROW.max(words_height + 10.0)),
        &client.view.lobby,
        player.place,
        member.ready,
    );

    let mut removed = false;
    if has_buttons {
        let mut next = || inner.cut_right(theme::ROW).at_most(theme::ROW, theme::ROW);
        let [remove, mute] = ["Remove", "Mute"].map(|deed| format!("{deed} {}", member.name));
        let remove = Button::symbol("kick", "ui/close", &remove).flat().irreversible();
        removed = hosting && ui.button(next(), remove);
        let mute =
            Button::symbol("mute", if member.muted { "ui/muted" } else { "ui/sound" }, &mute);
        if ui.button(next(), mute.flat().selected(member.muted)) {
            client.act(Action::Mute(member.key, !member.muted));
        }
    }
    let mut words = inner.centered(inner.w, words_height);
    let mut name = words.cut_top(name_height);
    if is_host {
        ui.icon("ui/crown", name.cut_left(crown).at(0.38, 0.5), 15.0, theme::GOLD);
    }
    ui.label(&player.name, name, Text::BODY.bold());
    for (index, (text, color)) in facts.into_iter().enumerate() {
        if is_one_line {
            let text = if index > 0 { format!("· {text}") } else { text };
            ui.label(&text, words.cut_left(ui.measure(&text, small) + 4.0), small.color(color));
        } else {
            let height = ui.paragraph(&text, words, FACTS.color(color));
            words.cut_top(height);
        }
    }

    let give = Button::new("Give a bot's seat").id("give-seat").color(theme::GOLD).irreversible();
    if let Some(seat) = seat_to_give(client, member).filter(|_| hosting)
        && ui.button(row(column, theme::ROW), give)
    {
        client.host(HostAction::GiveSeat(seat, player.id));
    }
    removed
}

/// What a player is doing, how they are reached, and what they have won.
fn facts(client: &RoomClient, member: &MemberView, player: &PlayerView) -> Vec<(String, Color)> {
    let lobby = &client.view.lobby;
    let has_seat = |play: &PlayView| play.seats.iter().any(|seat| seat.player == Some(player.id));
    let state = match (player.place, member.ready, member.host) {
        _ if client.running().is_some_and(has_seat) => ("Playing".into(), theme::GOOD),
        (Place::Watching, ..) => ("Watching".into(), theme::MUTED),
        (Place::Queue(_), ..) if rows::is_by_hand(lobby) => ("No seat".into(), theme::MUTED),
        (Place::Queue(ahead), ..) => {
            (format!("{} in the queue", words::ordinal(ahead + 1)), theme::GOLD)
        }
        (_, true, _) => ("Ready".into(), theme::GOOD),
        (_, _, true) if is_owner(player) => ("Host".into(), theme::MUTED),
        (_, _, true) => ("Seated".into(), theme::MUTED),
        _ => ("Not ready".into(), theme::MUTED),
    };
    let link = match member.link {
        _ if !is_owner(player) && member.me => ("at your screen".to_owned(), theme::MUTED),
        _ if !is_owner(player) => (format!("with {}", isolate(&member.name)), theme::MUTED),
        _ if member.me => ("you".to_owned(), theme::MUTED),
        Some(link) if link.path == Path::Direct => {
            (format!("{} ms", link.ping_ms), link_color(link))
        }
        Some(link) => {
            (format!("{} ms {}", link.ping_ms, words::path(link.path, lobby)), link_color(link))
        }
        None => ("no signal".to_owned(), theme::BAD),
    };
    let wins = (player.wins > 0).then(|| (format!("{} won", player.wins), theme::GOLD));
    [state, link].into_iter().chain(wins).collect()
}

fn is_owner(player: &PlayerView) -> bool {
    player.id == player.id.key.into()
}

/// A bot's seat in the running match, if this member is only watching that.
fn seat_to_give(client: &RoomClient, member: &MemberView) -> Option<Seat> {
    let play = client.running().filter(|_| client.view.lobby.running_cup().is_none())?;
    let free = play.seats.iter().position(|seat| matches!(seat.control, Control::Bot(_)))?;
    let mut players = play.seats.iter().filter_map(|seat| seat.player);
    players.all(|player| player.key != member.key).then_some(Seat(free as u8))
}

/// Green for a link that is not felt, and red for one that is.
pub fn link_color(link: LinkQuality) -> Color {
    match (link.ping_ms, link.loss_percent) {
        (..100, ..3) => theme::GOOD,
        (..220, ..12) => theme::GOLD,
        _ => theme::BAD,
    }
}
