//! The people and bots in a room.

use peercade_profile::Profile;
use peercade_session::{Action, Control, HostAction, LinkQuality, MemberView, Path, PlayView};
use peercade_session::{LobbyView, PlayerKey, text};
use peercade_sim::{Level, Seat, Team};
use peercade_ui::{Button, Color, Rect, Text, Ui, sound, theme};

use crate::controls::Devices;
use crate::room::RoomClient;
use crate::screens::dialog;
use crate::screens::name_box::NameBox;
use crate::screens::words;

const ROW: f32 = 52.0;
const BADGE: f32 = 40.0;
const FACTS: Text = Text::new(12.0);

/// The list of players.
#[derive(Default)]
pub struct People {
    name: NameBox,
    /// Whom the host has asked to remove, and not yet confirmed.
    removing: Option<PlayerKey>,
}

impl People {
    /// Takes the list of an online room off the top of `column`.
    pub fn show(&mut self, ui: &mut Ui, column: &mut Rect, client: &RoomClient, profile: &Profile) {
        let lobby = &client.view.lobby;
        let people = lobby.members.iter().filter(|member| member.seated).count();
        heading(ui, column, lobby, people);
        let mut seats = 0..;
        for member in &lobby.members {
            let seat = if member.seated { seats.next() } else { None };
            if person(ui, column, client, member, seat) {
                self.removing = Some(member.key);
            }
        }
        bots(ui, column, client, people);
        if let Some(me) = client.me() {
            ui.caption(column, "You");
            self.name.show(ui, column.row(theme::ROW), profile);
            let mut watching = me.spectating;
            if ui.toggle(column.cut_top(theme::ROW), "Only watch", &mut watching) {
                client.act(Action::Spectate(watching));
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

/// Takes the list of an offline room off the top of `column`.
pub fn at_this_screen(ui: &mut Ui, column: &mut Rect, client: &RoomClient, devices: &Devices) {
    let lobby = &client.view.lobby;
    let (people, most) = (usize::from(lobby.local_players), most_players(lobby));
    heading(ui, column, lobby, people);
    // Those who take turns can pass one device round.
    let can_add = !lobby.game.info.real_time || devices.all_can_steer(people + 1);
    let step = ui.stepper(column.row(theme::ROW), "At this screen", &people.to_string());
    let wanted = people.saturating_add_signed(step as isize).min(most);
    if wanted > people && !can_add {
        ui.play(sound::REFUSE);
    } else if wanted != people {
        if step > 0 && people + lobby.bots.len() >= most && !lobby.bots.is_empty() {
            client.host(HostAction::RemoveBot(lobby.bots.len() - 1));
        }
        client.host(HostAction::LocalPlayers(wanted as u8));
    }
    if !can_add && people < most {
        let advice =
            "Each further player here needs a gamepad, or a keyboard: press a button on it.";
        ui.prose(column, advice, FACTS.color(theme::MUTED));
    }
    bots(ui, column, client, people);
}

fn most_players(lobby: &LobbyView) -> usize {
    (*lobby.game.seats(&lobby.settings).end()).min(lobby.max_players).into()
}

fn heading(ui: &mut Ui, column: &mut Rect, lobby: &LobbyView, people: usize) {
    let most = most_players(lobby);
    ui.caption(column, &format!("Players · {} of {most}", most.min(people + lobby.bots.len())));
}

fn bots(ui: &mut Ui, column: &mut Rect, client: &RoomClient, people: usize) {
    let (lobby, most) = (&client.view.lobby, most_players(&client.view.lobby));
    for index in 0..lobby.bots.len() {
        bot(ui, row(column, ROW), client, index, Some(people + index).filter(|&seat| seat < most));
    }
    let add = Button::new("Add a bot").id("add-bot").icon("ui/bot");
    if lobby.hosting && people + lobby.bots.len() < most && ui.button(column.row(theme::ROW), add) {
        client.host(HostAction::AddBot(lobby.bots.last().copied().unwrap_or(Level::Medium)));
    }
}

fn row(column: &mut Rect, height: f32) -> Rect {
    column.cut_top(height + 6.0).cut_top(height)
}

/// Draws a row's ground and badge, and gives the room that is left.
fn begin_row(ui: &mut Ui, row: Rect, lobby: &LobbyView, seat: Option<usize>, lit: bool) -> Rect {
    ui.round_rect(
        row,
        10.0,
        theme::RAISED.mix(theme::GOOD, if lit { 0.3 } else { 0.0 }).alpha(0.55),
    );
    let mut inner = row.inset(4.0);
    let center = inner.cut_left(BADGE).at(0.45, 0.5);
    match seat {
        Some(seat) => ui.badge(seat, center, 30.0),
        None => ui.icon("ui/eye", center, 22.0, theme::MUTED),
    }
    if let Some(team) = seat.and_then(|seat| team_of(lobby, seat)) {
        ui.team_badge(team.0.into(), center + 12.0, 17.0);
    }
    inner
}

/// The team that a seat would be in, if the match began now.
fn team_of(lobby: &LobbyView, seat: usize) -> Option<Team> {
    let seated = lobby.members.iter().filter(|member| member.seated).count();
    let people = if lobby.online { seated } else { lobby.local_players.into() };
    let seats = most_players(lobby).min(people + lobby.bots.len());
    lobby.game.team(&lobby.settings, seats as u8, Seat(seat as u8))
}

/// Takes a person's row off `column`, as high as its words need. Says whether they are to be removed.
fn person(
    ui: &mut Ui,
    column: &mut Rect,
    client: &RoomClient,
    member: &MemberView,
    seat: Option<usize>,
) -> bool {
    let hosting = client.view.lobby.hosting;
    let buttons = if member.me { 0.0 } else { (1.0 + f32::from(hosting)) * theme::ROW };
    let (width, crown) = (column.w - 8.0 - BADGE - buttons, if member.host { 21.0 } else { 0.0 });
    let facts = facts(client, member);
    let (small, growth) = (ui.enlarge(FACTS), ui.text_growth());
    let is_one_line =
        facts.iter().map(|(text, _)| ui.measure(text, small) + 12.0 * growth).sum::<f32>() <= width;
    let height = |(text, _): &(String, Color)| ui.paragraph_height(text, width, FACTS);
    let facts_height = if is_one_line { 17.0 * growth } else { facts.iter().map(height).sum() };
    let name_width = ui.measure(&member.name, ui.enlarge(Text::BODY.bold()));
    let name_height = growth * if name_width * 0.8 > width - crown { 36.0 } else { 23.0 };
    let words_height = name_height + facts_height;
    let mut inner = begin_row(
        ui,
        row(column, ROW.max(words_height + 10.0)),
        &client.view.lobby,
        seat,
        member.ready,
    );

    let mut removed = false;
    if !member.me {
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
    if member.host {
        ui.icon("ui/crown", name.cut_left(crown).at(0.38, 0.5), 15.0, theme::GOLD);
    }
    ui.label(&member.name, name, Text::BODY.bold());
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
        client.host(HostAction::GiveSeat(seat, member.key));
    }
    removed
}

/// What a member is doing, how they are reached, and what they have won.
fn facts(client: &RoomClient, member: &MemberView) -> Vec<(String, Color)> {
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
    [(state.0.to_owned(), state.1), link].into_iter().chain(wins).collect()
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
    let (lobby, mut inner) =
        (&client.view.lobby, begin_row(ui, row, &client.view.lobby, seat, false));
    let level = lobby.bots[index];
    let name = text::bot_name(level, lobby.bots[..index].iter().copied());
    if !lobby.hosting {
        return ui.label(&name, inner, Text::BODY.bold());
    }
    let (remove, change) = (format!("Remove {name}"), format!("{name}: change its level"));
    if ui.button(
        inner.cut_right(theme::ROW),
        Button::symbol("remove-bot", "ui/close", &remove).flat(),
    ) {
        client.host(HostAction::RemoveBot(index));
    }
    inner.cut_right(4.0);
    let button = Button::new(&name).id("bot-level").icon("ui/again").color(level_color(level));
    if ui.button(inner, button.spoken(&change)) {
        // The bots after it are seated again too, to keep their order.
        let mut levels = lobby.bots[index..].to_vec();
        levels[0] = Level::ALL[(levels[0].rank() + 1) % Level::ALL.len()];
        levels.iter().for_each(|_| client.host(HostAction::RemoveBot(index)));
        levels.into_iter().for_each(|level| client.host(HostAction::AddBot(level)));
    }
}

fn level_color(level: Level) -> Color {
    match level {
        Level::Novice => theme::TEXT,
        Level::Easy => theme::GOOD,
        Level::Medium => theme::INFO,
        Level::Hard => theme::GOLD,
        Level::Expert => theme::BAD,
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
