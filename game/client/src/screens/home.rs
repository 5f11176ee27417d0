//! The first screen: a game to play here, or a room to play in.

use peercade_profile::Profile;
use peercade_session::{Action, HostAction};
use peercade_sim::{Game, Level, Settings};
use peercade_transport::{Invite, Server};
use peercade_ui::{Button, Key, Rect, Text, Ui, theme};

use super::cards::Cards;
use super::decor;
use super::dialog::Message;
use super::home_offers::Offers;
use super::join_form::{self, JoinForm};
use super::name_box::NameBox;
use super::navigation::{Destination, Request, Screen, Shown};
use crate::games::ViewEntry;
use crate::platform::{self, NearbyRoom};
use crate::recorder::Recorder;

/// The home screen.
pub struct Home {
    cards: Cards,
    name: NameBox,
    /// Whether the Join dialog is open.
    pub joining: bool,
    /// Looked up when first shown.
    offers: Option<Offers>,
}

impl Home {
    /// A fresh home screen.
    pub fn new() -> Home {
        Home { cards: Cards::default(), name: NameBox::default(), joining: false, offers: None }
    }

    /// Has it look for an unfinished match anew.
    pub fn note_history_change(&mut self) {
        self.offers = None;
    }

    /// Draws it. A code that is typed alone is looked for `nearby`, and then on `server`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        profile: &Profile,
        recorder: &Recorder,
        form: &mut JoinForm,
        nearby: &[NearbyRoom],
        server: Option<&Server>,
    ) -> Shown {
        let roomy = ui.screen().size().min_element() >= 500.0;
        let mut area = ui.screen().inset(if roomy { 24.0 } else { 10.0 }).at_most(1180.0, 860.0);
        let mut head = area.row(if roomy { 64.0 } else { theme::ROW });
        // A page has no network of its own to offer, and a server is open to whoever reaches it.
        let choose = !platform::IS_WEB && server.is_none();
        let friends = area.cut_bottom(match (is_narrow(ui), roomy, choose) {
            (true, _, true) => 118.0 + theme::ROW + theme::GAP,
            (true, _, false) => 118.0,
            (false, _, true) => 120.0,
            (false, true, false) => 104.0,
            (false, false, false) => 64.0,
        });
        area.cut_bottom(theme::GAP);

        let offers = self.offers.get_or_insert_with(|| Offers::new(recorder.settled()));
        let shelf = offers.take_room(ui, &mut area, nearby);
        // Rooms on the network come and go without waking the window.
        ui.redraw_in(1.0);
        let picked = self.cards.show(ui, area.pad(0.0, 4.0), "play", |_, _| None);
        let mut request = picked.map(|(game, entry)| Request::Play(solo(game, entry)));
        request = offers.show(ui, shelf, nearby).or(request);
        request = self.friends(ui, friends, profile, choose).or(request);
        for (id, icon, name, destination) in [
            ("settings", "ui/settings", "Settings", Destination::Settings),
            ("scores", "ui/trophy", "High scores", Destination::Scores),
            ("history", "ui/clock", "History", Destination::History),
        ] {
            let cell = head.cut_right(theme::ROW + 6.0).cut_right(theme::ROW);
            if ui.button(cell.centered(theme::ROW, theme::ROW), Button::symbol(id, icon, name)) {
                request = Some(Request::Open(destination));
            }
        }
        let logo = head.cut_left(head.h * 4.6);
        decor::logo(ui, logo.centered(logo.w, logo.w / 4.6 - 4.0));
        if head.w > 400.0 {
            head.cut_left(24.0);
            ui.label("Four games. One link. No accounts.", head, Text::BODY.color(theme::MUTED));
        }

        self.offers.iter_mut().for_each(|offers| offers.dialog(ui, profile));
        if self.joining {
            return (Screen::Join, self.join(ui, form, nearby, server).map(Request::Join));
        }
        (Screen::Home, request)
    }

    fn friends(
        &mut self,
        ui: &mut Ui,
        panel: Rect,
        profile: &Profile,
        choose: bool,
    ) -> Option<Request> {
        ui.panel(panel);
        let mut inner = panel.inset(10.0);
        let [mut name, buttons] = if is_narrow(ui) {
            if choose {
                who_may_come(ui, inner.row(theme::ROW), profile);
            }
            inner.rows(theme::GAP)
        } else {
            if inner.h > 60.0 {
                inner = inner.pad(6.0, 2.0);
                if choose {
                    let mut row = inner.cut_top(theme::ROW);
                    let mut title = row.cut_left(row.w * 0.38);
                    row.cut_left(theme::GAP);
                    ui.caption(&mut title, "Play with friends");
                    who_may_come(ui, row, profile);
                    inner.cut_top(8.0);
                } else {
                    ui.caption(&mut inner, "Play with friends");
                    inner.cut_top(4.0);
                }
            }
            let name = inner.cut_left(inner.w * 0.38);
            inner.cut_left(theme::GAP);
            [name, inner]
        };
        ui.icon("ui/person", name.cut_left(32.0).at(0.4, 0.5), 22.0, theme::MUTED);
        self.name.show(ui, name, profile);
        let [create, join] = buttons.columns(theme::GAP);
        let created =
            ui.button(create, Button::new("Create a room").id("create").icon("ui/plus").primary());
        if ui.button(join, Button::new("Join a room").id("join").icon("ui/enter")) {
            self.joining = true;
            ui.start_typing(join_form::FIELD);
        }
        created.then(|| Request::Create(Vec::new()))
    }

    fn join(
        &mut self,
        ui: &mut Ui,
        form: &mut JoinForm,
        nearby: &[NearbyRoom],
        server: Option<&Server>,
    ) -> Option<Invite> {
        let text = "Paste the link that a friend sent, or type the code on their screen.";
        let message = Message { title: "Join a room", text, ..Message::default() };
        let ([cancel, join], entered) = form.show(ui, message);
        self.joining =
            !(ui.button(cancel, Button::new("Cancel").key(Key::Escape)) || entered.escaped);
        let asked =
            ui.button(join, Button::new("Join").id("join-room").primary()) || entered.submitted;
        let invite = asked.then(|| form.read(nearby, server))?;
        if invite.is_none() {
            ui.start_typing(join_form::FIELD);
        }
        invite
    }
}

fn is_narrow(ui: &Ui) -> bool {
    ui.screen().w < 560.0
}

/// Lets the host choose whom a new room is for.
fn who_may_come(ui: &mut Ui, mut row: Rect, profile: &Profile) {
    const LABEL: &str = "Who may come";
    let width = (ui.measure(LABEL, Text::SMALL) + 1.0).min(row.w * 0.2);
    ui.label(LABEL, row.cut_left(width), Text::SMALL);
    row.cut_left(theme::GAP);
    let mut choice = usize::from(profile.settings().internet);
    if ui.tabs(row, &["This network", "The internet"], &mut choice) {
        profile.change_settings(|settings| settings.internet = choice == 1);
    }
}

/// What sets an offline room up for one player: the game, and bots if it needs opponents.
fn solo(game: &Game, entry: &ViewEntry) -> Vec<Action> {
    let alone = game.seats(&Settings::default()).contains(&1);
    let bots = if alone { 0 } else { entry.card.demo_seats - 1 };
    let bots = (0..bots).map(|_| HostAction::AddBot(Level::Medium));
    [HostAction::Game(game.info.id.into())].into_iter().chain(bots).map(Action::Host).collect()
}
