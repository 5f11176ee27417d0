//! The page before a match at one screen.

use peercade_session::Blocker;
use peercade_ui::{Button, Rect, Text, Ui, theme};

use super::state::{Lobby, Page};
use super::{bots, rows};
use crate::controls::Devices;
use crate::games::ViewEntry;
use crate::room::RoomClient;
use crate::screens::cards::Cards;
use crate::screens::demo::Demo;
use crate::screens::navigation::Request;

impl Lobby {
    pub(super) fn offline(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        entry: &'static ViewEntry,
        devices: &mut Devices,
    ) -> Option<Request> {
        let lobby = &client.view.lobby;
        let is_cup = self.plan.is_some() || lobby.running_cup().is_some();
        let (mut body, back) = ui.page(if is_cup { "Cup" } else { lobby.game.info.name }, 1180.0);
        let (mut side, _gap) = match body.is_upright() {
            true => {
                let most = if self.plan.is_some() { 110.0 } else { 290.0 };
                (body.cut_bottom((body.h - most).max(body.h * 0.5)), body.cut_bottom(theme::GAP))
            }
            false => {
                (body.cut_right((body.w * 0.42).clamp(290.0, 400.0)), body.cut_right(theme::GAP))
            }
        };
        ui.panel(body);
        self.preview(ui, body.inset(8.0), client, entry);

        let mut buttons = side.cut_bottom(52.0);
        side.cut_bottom(theme::GAP);
        ui.panel(side);
        let mut request = back.then_some(Request::Leave);
        ui.scroll(self.scroll_id(client), side.inset(12.0), |ui, column| {
            self.plan.iter_mut().for_each(|plan| plan.show(ui, column, lobby));
            rows::heading(ui, column, lobby);
            request = self.this_screen.show(ui, column, client, devices).or(request.take());
            bots::show(ui, column, client);
            let change = Button::new("Another game").id("game").icon("ui/right");
            if lobby.running_cup().is_none() && ui.button(column.row(theme::ROW), change) {
                self.page = Some(Page::Games(Cards::default()));
            }
            if self.plan.is_none() {
                self.options(ui, column, client);
            }
            if let Some(blocker @ Blocker::TooFew(_)) = &lobby.blocker {
                ui.prose(column, &blocker.to_string(), Text::SMALL.color(theme::GOLD));
            }
        });
        if !is_cup {
            if ui.button(buttons.cut_left(buttons.w * 0.38), Button::new("Rules").icon("ui/help")) {
                self.page = Some(Page::Rules);
            }
            buttons.cut_left(theme::GAP);
        }
        self.next_button(ui, buttons, client);
        request
    }

    fn preview(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        client: &RoomClient,
        entry: &'static ViewEntry,
    ) {
        let game = client.view.lobby.game;
        if let Some(plan) = &self.plan {
            plan.preview(ui, area);
        } else if let Some(opening) = entry.opening {
            ui.scope(|ui| opening(ui, area));
        } else {
            let style = Text::BODY.center().color(entry.card.color);
            ui.label(entry.card.tagline, area.cut_bottom(32.0), style);
            self.demo.take_if(|demo| demo.game != game);
            self.demo.get_or_insert_with(|| Demo::new(game, entry)).show(ui, area);
        }
    }
}
