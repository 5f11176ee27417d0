//! The people and bots in a room.

use peercade_profile::Profile;
use peercade_session::{Action, Control, HostAction, LinkQuality, MemberView, Path, PlayView};
use peercade_sim::{Level, Seat};
use peercade_ui::{Button, Color, Rect, Text, Ui, theme};

use crate::room::RoomClient;
use crate::screens::name_box::NameBox;
use crate::screens::words::{self, capitalised};

const ROW: f32 = 50.0;
const SMALL_BUTTON: f32 = 38.0;

/// The list of players.
#[derive(Default)]
pub struct People {
    name: NameBox,
}

impl People {
    /// Takes the list off the top of `column`.
    pub fn show(&mut self, ui: &mut Ui, column: &mut Rect, client: &RoomClient, profile: &Profile) {
        let lobby = &client.view.lobby;
        let most = (*lobby.game.seats(&lobby.settings).end()).min(lobby.max_players);
        let seated = lobby.members.iter().filter(|member| member.seated).count();
        let people: usize = if lobby.online { seated } else { lobby.local_players.into() };
        let taken = people + lobby.bots.len();
        ui.caption(column, &format!("Players · {} of {most}", taken.min(usize::from(most))));

        if lobby.online {
            let mut seats = 0..;
            for member in &lobby.members {
                let seat = if member.seated { seats.next() } else { None };
                person(ui, row(column), client, member, seat);
            }
        } else {
            let step = ui.stepper(column.row(theme::ROW), "At this screen", &people.to_string());
            let wanted = lobby.local_players.saturating_add_signed(step as i8).min(most);
            if wanted != lobby.local_players {
                if step > 0 && taken >= usize::from(most) && !lobby.bots.is_empty() {
                    client.host(HostAction::RemoveBot(lobby.bots.len() - 1));
                }
                client.host(HostAction::LocalPlayers(wanted));
            }
        }
        for index in 0..lobby.bots.len() {
            bot(
                ui,
                row(column),
                client,
                index,
                Some(people + index).filter(|&seat| seat < usize::from(most)),
            );
        }
        let add = Button::new("Add a bot").id("add-bot").icon("ui/bot");
        if lobby.hosting && taken < usize::from(most) && ui.button(column.row(40.0), add) {
            client.host(HostAction::AddBot(lobby.bots.last().copied().unwrap_or(Level::Medium)));
        }
        if let Some(me) = client.me().filter(|_| lobby.online) {
            ui.caption(column, "You");
            self.name.show(ui, column.row(40.0), profile);
            let mut watching = me.spectating;
            if ui.toggle(column.cut_top(36.0), "Only watch", &mut watching) {
                client.act(Action::Spectate(watching));
            }
        }
    }
}

fn row(column: &mut Rect) -> Rect {
    column.cut_top(ROW + 6.0).cut_top(ROW)
}

/// Draws a row's ground and badge, and gives the room that is left.
fn begin_row(ui: &mut Ui, row: Rect, seat: Option<usize>, lit: bool) -> Rect {
    ui.round_rect(
        row,
        10.0,
        theme::RAISED.mix(theme::GOOD, if lit { 0.3 } else { 0.0 }).alpha(0.55),
    );
    let mut inner = row.inset(6.0);
    let center = inner.cut_left(42.0).at(0.42, 0.5);
    match seat {
        Some(seat) => ui.badge(seat, center, 30.0),
        None => ui.icon("ui/eye", center, 22.0, theme::MUTED),
    }
    inner
}

fn person(ui: &mut Ui, row: Rect, client: &RoomClient, member: &MemberView, seat: Option<usize>) {
    let mut inner = begin_row(ui, row, seat, member.ready);
    let hosting = client.view.lobby.hosting;
    if !member.me {
        if hosting
            && ui.button(inner.cut_right(SMALL_BUTTON), Button::symbol("kick", "ui/close").flat())
        {
            client.host(HostAction::Kick(member.key));
        }
        let mute = Button::symbol("mute", if member.muted { "ui/muted" } else { "ui/sound" });
        if ui.button(inner.cut_right(SMALL_BUTTON), mute.flat().selected(member.muted)) {
            client.act(Action::Mute(member.key, !member.muted));
        }
    }
    if let Some(seat) = seat_to_give(client, member).filter(|_| hosting)
        && ui.button(inner.cut_right(60.0), Button::new("Seat").id("give-seat").color(theme::GOLD))
    {
        client.host(HostAction::GiveSeat(seat, member.key));
    }

    let [mut name, mut facts] = inner.rows(0.0);
    if member.host {
        ui.icon("ui/crown", name.cut_left(21.0).at(0.38, 0.5), 15.0, theme::GOLD);
    }
    ui.label(&member.name, name, Text::BODY.bold());
    let state = match (member.seated, member.ready, member.host) {
        _ if client.running().is_some_and(|play| has_seat(play, member)) => {
            ("Playing", theme::GOOD)
        }
        (false, ..) => ("Watching", theme::MUTED),
        (_, true, _) => ("Ready", theme::GOOD),
        (_, _, true) => ("Host", theme::MUTED),
        _ => ("Not ready", theme::MUTED),
    };
    let link = match member.link {
        _ if member.me => ("you".to_owned(), theme::MUTED),
        Some(link) if link.path == Path::Direct => {
            (format!("{} ms", link.ping_ms), link_color(link))
        }
        Some(link) => {
            let path = words::path(link.path, &client.view.lobby);
            (format!("{} ms {path}", link.ping_ms), link_color(link))
        }
        None => ("no signal".to_owned(), theme::BAD),
    };
    let wins = (member.wins > 0).then(|| (format!("{} won", member.wins), theme::GOLD));
    let rest = [link].into_iter().chain(wins).map(|(text, color)| (format!("· {text}"), color));
    for (text, color) in [(state.0.to_owned(), state.1)].into_iter().chain(rest) {
        let style = Text::new(12.0).color(color);
        ui.label(&text, facts.cut_left(ui.measure(&text, style) + 4.0), style);
    }
}

/// A bot's seat in the running match, if this member is only watching that.
fn seat_to_give(client: &RoomClient, member: &MemberView) -> Option<Seat> {
    let play = client.running()?;
    let free = play.seats.iter().position(|seat| matches!(seat.control, Control::Bot(_)))?;
    (!has_seat(play, member)).then_some(Seat(free as u8))
}

fn has_seat(play: &PlayView, member: &MemberView) -> bool {
    play.seats.iter().any(|seat| seat.key == Some(member.key))
}

fn bot(ui: &mut Ui, row: Rect, client: &RoomClient, index: usize, seat: Option<usize>) {
    let (lobby, mut inner) = (&client.view.lobby, begin_row(ui, row, seat, false));
    let level = capitalised(&lobby.bots[index].to_string());
    if !lobby.hosting {
        return ui.label(&format!("{level} bot"), inner, Text::BODY.bold());
    }
    if ui.button(inner.cut_right(SMALL_BUTTON), Button::symbol("remove-bot", "ui/close").flat()) {
        client.host(HostAction::RemoveBot(index));
    }
    inner.cut_right(4.0);
    if ui.button(
        inner.cut_right(88.0),
        Button::new(&level).id("bot-level").color(level_color(lobby.bots[index])),
    ) {
        // The bots after it are seated again too, to keep their order.
        let mut levels = lobby.bots[index..].to_vec();
        levels[0] = Level::ALL[(levels[0] as usize + 1) % Level::ALL.len()];
        levels.iter().for_each(|_| client.host(HostAction::RemoveBot(index)));
        levels.into_iter().for_each(|level| client.host(HostAction::AddBot(level)));
    }
    ui.label("Bot", inner, Text::BODY.bold());
}

fn level_color(level: Level) -> Color {
    match level {
        Level::Easy => theme::GOOD,
        Level::Medium => theme::INFO,
        Level::Hard => theme::BAD,
    }
}

/// Green for a link that is not felt, and red for one that is.
pub fn link_color(link: LinkQuality) -> Color {
    match (link.ping_ms, link.loss_percent) {
        (..100, ..3) => theme::GOOD,
        (..220, ..12) => theme::GOLD,
        _ => theme::BAD,
    }
}
