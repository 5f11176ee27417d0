//! The first screen: a game to play here, or a room to play in.

use peercade_profile::Profile;
use peercade_session::limits::NAME_CHARS;
use peercade_session::{Action, HostAction, text};
use peercade_sim::{Game, Level, Settings};
use peercade_transport::{Invite, RoomCode, Server};
use peercade_ui::{Button, Field, Key, Rect, Text, Ui, theme};

use super::choice::Cards;
use super::{Shown, Wish, capitalised, decor};
use crate::games::Cabinet;
use crate::keep::{Keep, Page};
use crate::platform::NearbyRoom;

/// The most characters of a pasted invitation.
const INVITE_CHARS: usize = 300;

/// The home screen.
pub struct Home {
    cards: Cards,
    name: NameBox,
    /// What is typed into the open Join dialog, and what is wrong with it.
    joining: Option<(String, String)>,
    /// The code of a room that a closed tab cut short.
    last_code: Option<String>,
}

/// A text box for the player's name, which is saved when they leave it.
#[derive(Default)]
pub struct NameBox {
    typed: Option<String>,
}

impl NameBox {
    /// Draws the box.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, profile: &Profile) {
        let mut name = self.typed.clone().unwrap_or_else(|| profile.settings().name);
        if ui
            .field(rect, Field { id: "name", hint: "Your name", max_chars: NAME_CHARS }, &mut name)
            .changed
        {
            self.typed = Some(name);
        }
        if let Some(name) = self.typed.take_if(|_| !ui.is_typing_in("name")) {
            profile.change_settings(|it| it.name = text::clean(&name, NAME_CHARS));
        }
    }
}

impl Home {
    /// A fresh home screen.
    pub fn new(profile: &Profile) -> Home {
        let last_code = profile.room().map(|room| room.code);
        Home { cards: Cards::new(), name: NameBox::default(), joining: None, last_code }
    }

    /// Draws it. A code that is typed alone is looked for `nearby`, and then on `server`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        profile: &Profile,
        keep: &mut Keep,
        nearby: &[NearbyRoom],
        server: Option<&Server>,
    ) -> Shown {
        let roomy = ui.screen().size().min_element() >= 500.0;
        let mut area = ui.screen().inset(if roomy { 24.0 } else { 10.0 }).at_most(1180.0, 860.0);
        let mut head = area.row(if roomy { 64.0 } else { theme::ROW });
        let friends = area.cut_bottom(match (area.w < 560.0, roomy) {
            (true, _) => 118.0,
            (false, true) => 104.0,
            (false, false) => 64.0,
        });
        area.cut_bottom(theme::GAP);

        let mut wish = None;
        let mut offers: Vec<(String, &str, Wish)> = Vec::new();
        offers.extend(
            self.last_code
                .as_ref()
                .map(|code| (format!("Back to room {code}"), "rejoin", Wish::Return)),
        );
        offers
            .extend(keep.resumable().map(|(label, it)| (label, "continue", Wish::Play(vec![it]))));
        offers.extend(
            nearby
                .iter()
                .map(|room| (room.label.clone(), "lan-room", Wish::Join(room.invite.clone()))),
        );
        let columns = (area.w / 300.0).max(1.0) as usize;
        offers.truncate(columns * if ui.screen().h > 600.0 { 2 } else { 1 });
        let rows = offers.len().div_ceil(columns);
        let shelf = area.cut_bottom(rows as f32 * 48.0);
        // Rooms on the network come and go without waking the window.
        ui.redraw_in(1.0);

        if let Some((game, cabinet)) = self.cards.show(ui, area.pad(0.0, 4.0), "play") {
            wish = Some(Wish::Play(solo(game, cabinet)));
        }
        let cells = shelf.grid(columns.min(offers.len()), rows, 6.0);
        for ((label, id, offer), cell) in offers.into_iter().zip(cells) {
            if ui.button(
                cell.pad(0.0, 2.0),
                Button::new(&label).id(id).icon("ui/enter").color(theme::GOOD),
            ) {
                wish = Some(offer);
            }
        }
        wish = self.friends(ui, friends, profile).or(wish);
        for (id, icon, page) in [
            ("settings", "ui/settings", Page::Settings),
            ("scores", "ui/trophy", Page::Scores),
            ("history", "ui/clock", Page::History),
        ] {
            let cell = head.cut_right(theme::ROW + 6.0).cut_right(theme::ROW);
            if ui.button(cell.centered(theme::ROW, theme::ROW), Button::symbol(id, icon)) {
                keep.open(page);
            }
        }
        decor::logo(ui, head.cut_left(head.h * 4.6).pad(0.0, 2.0));
        if head.w > 400.0 {
            head.cut_left(24.0);
            ui.label("Four games. One link. No accounts.", head, Text::BODY.color(theme::MUTED));
        }

        if self.joining.is_some() {
            return ("join", self.join(ui, nearby, server).map(Wish::Join));
        }
        ("home", wish)
    }

    fn friends(&mut self, ui: &mut Ui, panel: Rect, profile: &Profile) -> Option<Wish> {
        ui.panel(panel);
        let mut inner = panel.inset(10.0);
        let [mut name, buttons] = if panel.w < 560.0 {
            inner.rows(theme::GAP)
        } else {
            if inner.h > 60.0 {
                inner = inner.pad(6.0, 2.0);
                ui.caption(&mut inner, "Play with friends");
                inner.cut_top(4.0);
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
            self.joining = Some(Default::default());
            ui.start_typing("code");
        }
        created.then(|| Wish::Create(Vec::new()))
    }

    fn join(
        &mut self,
        ui: &mut Ui,
        nearby: &[NearbyRoom],
        server: Option<&Server>,
    ) -> Option<Invite> {
        let (typed, fault) = self.joining.as_mut()?;
        let mut room = ui.dialog(420.0, 196.0);
        ui.label("Join a room", room.row(32.0), Text::new(24.0).title());
        let field = Field { id: "code", hint: "Room code or link", max_chars: INVITE_CHARS };

        let entered = ui.field(room.row(theme::ROW), field, typed);
        let [cancel, join] = room.cut_bottom(theme::ROW).columns(theme::GAP);
        if entered.changed {
            fault.clear();
        }
        match fault.as_str() {
            "" => ui.paragraph(
                "Paste the link that a friend sent, or type the code on their screen.",
                room,
                Text::SMALL,
            ),
            fault => ui.paragraph(fault, room, Text::SMALL.color(theme::BAD)),
        };
        let cancelled =
            ui.button(cancel, Button::new("Cancel").key(Key::Escape)) || entered.escaped;
        if ui.button(join, Button::new("Join").id("join-room").primary()) || entered.submitted {
            let code = typed.parse::<RoomCode>().ok();
            let near = nearby.iter().find(|room| Some(&room.invite.code) == code.as_ref());
            match near.map_or_else(|| Invite::parse(typed, server), |room| Ok(room.invite.clone()))
            {
                Ok(invite) => return Some(invite),
                Err(error) => *fault = capitalised(&format!("{error}.")),
            }
        }
        self.joining.take_if(|_| cancelled);
        None
    }
}

/// What sets an offline room up for one player: the game, and bots if it needs opponents.
fn solo(game: &Game, cabinet: &Cabinet) -> Vec<Action> {
    let alone = game.seats(&Settings::default()).contains(&1);
    let bots = if alone { 0 } else { cabinet.card.demo_seats - 1 };
    let bots = (0..bots).map(|_| HostAction::AddBot(Level::Medium));
    [HostAction::Game(game.info.id.into())].into_iter().chain(bots).map(Action::Host).collect()
}
