//! The strip of buttons beside a match, and where its status line goes.

use peercade_session::PlayView;
use peercade_ui::{Button, Key, Rect, Text, Ui, theme};

use super::item::Item;
use super::state::{MatchScreen, Menu, Overlay};
use crate::room::RoomClient;

/// The height of a status line that has no room in the strip.
const LINE_HEIGHT: f32 = 28.0;
/// From this width the strip has room for it.
const WIDE: f32 = 900.0;

/// Takes the strip off the top of `area`, or off the side of a low window. Gives that, and the
/// status line if it is apart.
pub fn make_room(area: &mut Rect) -> (Rect, Option<Rect>) {
    let is_low = area.h < 480.0 && !area.is_upright();
    let strip = if is_low { area.cut_left(theme::ROW) } else { area.cut_top(theme::ROW) };
    (strip, (strip.w < WIDE).then(|| area.cut_top(LINE_HEIGHT).pad(4.0, 0.0)))
}

impl MatchScreen {
    /// Draws the buttons, and leaves in `bar` the room between them and the title.
    pub(super) fn show_bar(
        &mut self,
        ui: &mut Ui,
        bar: &mut Rect,
        client: &RoomClient,
        play: &PlayView,
    ) {
        ui.set_navigable(false);
        let (rail, has_room) = (bar.is_upright(), bar.w > 760.0);
        let mut next =
            |width: f32| if rail { bar.cut_top(theme::ROW) } else { bar.cut_right(width) };
        if ui.key(Key::Back) {
            self.overlay = Some(Overlay::Menu(Menu::Confirming(Item::Leave, false)));
        }
        let menu = ui.button(next(theme::ROW), Button::symbol("menu", "ui/menu", "Menu").flat())
            || !self.talk.is_writing && ui.key(Key::Escape);
        if menu || ui.key(Key::Menu) || ui.key(Key::Char('p')) {
            self.overlay = Some(Overlay::Menu(Menu::Items));
        }
        if ui.button(next(theme::ROW), Button::symbol("rules", "ui/help", "Rules").flat()) {
            self.overlay = Some(Overlay::Rules);
        }
        if client.view.lobby.online {
            let network = Button::symbol("network", "ui/signal", "Network")
                .flat()
                .selected(self.shows_network);
            self.shows_network ^= ui.button(next(theme::ROW), network);
            let chat = Button::symbol("open-chat", "ui/chat", "Chat").flat();
            if ui.button(next(theme::ROW), chat.selected(self.talk.is_writing)) {
                self.talk.toggle_writing(ui);
            }
            let react = Button::symbol("react", "ui/face", "React").flat();
            if ui.button(next(theme::ROW), react.selected(self.talk.shows_tray)) {
                self.talk.toggle_tray(ui);
            }
        }
        for page in self.entry.pages {
            let label = format!("{} ({})", page.title, page.key.to_ascii_uppercase());
            let width = ui.measure(&label, Text::new(15.0).bold()) + 24.0;
            let pressed = has_room && ui.button(next(width), Button::new(&label).flat());
            if pressed || ui.key(Key::Char(page.key)) {
                self.overlay = Some(Overlay::Page(page));
            }
        }
        if !rail {
            ui.art(self.entry.card.icon, bar.cut_left(theme::ROW).inset(7.0));
            let (name, style) =
                (play.drawn.game().info.name, Text::HEADING.color(self.entry.card.color));
            let width = ui.measure(name, style) + 14.0;
            if width <= bar.w + 14.0 {
                ui.label(name, bar.cut_left(width), style);
            }
        }
    }
}
