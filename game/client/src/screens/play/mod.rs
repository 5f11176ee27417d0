//! A match on the screen: the game, and all that goes round it and over it.

mod bar;
mod exit;
mod holds;
mod item;
mod menu;
mod network;
mod result;
mod state;
mod status;
mod tips;

use peercade_profile::Profile;
use peercade_session::{Action, Event, Hold, PlayView};
use peercade_sim::GameEvent;
use peercade_ui::{Device, Key, Rect, Ui};

pub use self::exit::Exit;
use self::holds::Holds;
use self::item::Item;
use self::result::Ending;
pub use self::state::MatchScreen;
use self::state::{Menu, Overlay};
use self::status::StatusLine;
use self::tips::Tips;
use super::context::Context;
use super::navigation::Screen;
use super::{decor, rules};
use crate::controls::{Devices, TouchControls};
use crate::games::{Control, Controls, Facts, FrameInput, Reply};
use crate::room::{self, RoomClient};

impl MatchScreen {
    /// The screen for a match, if this build can draw its game.
    pub fn new(play: &PlayView, profile: &Profile) -> Option<MatchScreen> {
        let entry = crate::games::view_of(play.drawn.game())?;
        let is_first = profile.history().tally(play.drawn.game().info.id).played == 0;
        Some(MatchScreen {
            tips: is_first.then(Tips::default),
            id: play.id,
            facts: Facts::default(),
            entry,
            view: entry.new_view(),
            overlay: None,
            suspended: false,
            shows_network: false,
            touch: TouchControls::default(),
            holds: Holds::default(),
            status: StatusLine::default(),
            ending: Ending::default(),
        })
    }

    /// Draws the match, and says what shows.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        play: &PlayView,
        cx: Context,
    ) -> (Screen, Option<Exit>) {
        let shown = match self.overlay {
            Some(Overlay::Rules) => {
                (Screen::Rules, rules::rules(ui, play.drawn.game(), self.entry, cx.devices))
            }
            Some(Overlay::Page(page)) => (Screen::Page, rules::page(ui, page)),
            _ => return self.show_match(ui, client, play, cx),
        };
        self.show_unseen(ui, client, play);
        self.overlay.take_if(|_| shown.1);
        (shown.0, None)
    }

    /// Keeps the game's view up with the match, and lets go of its buttons, while another screen shows.
    pub fn show_unseen(&mut self, ui: &mut Ui, client: &RoomClient, play: &PlayView) {
        ui.scope(|ui| {
            ui.set_inert();
            ui.clip(Rect::default());
            self.show_game(ui, ui.screen(), client, play, None);
        });
    }

    fn show_match(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        play: &PlayView,
        mut cx: Context,
    ) -> (Screen, Option<Exit>) {
        let mut area = ui.screen();
        let (mut bar, line) = bar::make_room(&mut area);
        let players = room::local_seats(play).count();
        let by_touch = players > 0 && cx.devices.device_of(0, players) == Device::Touch;
        if let Some(pad) = self.entry.touch.filter(|_| by_touch) {
            self.touch.make_room(pad, &mut area);
            self.touch.read(ui, pad, cx.devices);
            self.touch.draw(ui, pad);
        }

        let awaits_player = self.holds.awaited(client, play, cx.devices).is_some();
        let listens = self.overlay.is_none() && play.result.is_none() && !awaits_player;
        let reply = self.show_game(ui, area, client, play, listens.then_some(cx.devices));
        self.tips.take_if(|_| !cx.profile.settings().tips);
        if let Some(tips) = self.tips.as_mut().filter(|_| listens) {
            tips.show(ui, area, &reply.tips.take());
        }
        let ended =
            self.ending.is_due(ui, play, cx.devices.shared(players).pressed(Control::Primary));
        if !ended && (!self.suspended || listens) {
            ui.redraw_in(if reply.resting.get() { 0.25 } else { 0.0 });
        }

        let mut exit = ui.scope(|ui| self.show_bar(ui, &mut bar, client, play));
        let mut line = line.unwrap_or(bar.pad(4.0, 3.0));
        let count = self.holds.count(ui, play);
        if listens {
            self.status.count_down(ui, &mut line, area, count);
        }
        if !ended {
            self.status.show(ui, line, (client, play), self.entry.controls, &mut cx);
        }
        if self.shows_network {
            ui.scope(|ui| network::show(ui, area, play, &client.view.lobby));
        }
        let mut screen = Screen::Match;
        if let Some(Overlay::Menu(_)) = self.overlay {
            screen = Screen::Pause;
            exit = exit.or(self.show_menu(ui, client, play, cx.profile));
        } else if ended {
            screen = Screen::Result;
            exit = exit.or(self.ending.show(
                ui,
                client,
                play,
                self.view.as_mut(),
                self.entry,
                cx.saved,
            ));
            decor::confetti(ui, self.ending.celebration(ui, play));
        } else if play.result.is_none() && self.holds.show(ui, client, play, cx.devices) {
            screen = Screen::Pause;
            let back = ui.key(Key::Back).then_some(Menu::Confirming(Item::Leave, false));
            self.overlay = back.or(ui.key(Key::Escape).then_some(Menu::Items)).map(Overlay::Menu);
        }

        let offline = !client.view.lobby.online;
        let is_interrupted = self.overlay.is_some() || awaits_player;
        if offline && is_interrupted {
            self.holds.count_in(play);
        }
        let suspend =
            offline && (is_interrupted || self.holds.is_counting_in() || reply.stops_clock.get());
        // A match that was taken over from a replay may come suspended.
        let stuck = !suspend && play.hold == Some(Hold::Suspended);
        if std::mem::replace(&mut self.suspended, suspend) != suspend || stuck {
            if suspend { client.suspend() } else { client.act(Action::Suspend(false)) }
        }
        (screen, exit)
    }

    /// Draws the game and passes its actions on.
    fn show_game(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        client: &RoomClient,
        play: &PlayView,
        devices: Option<&Devices>,
    ) -> Reply {
        let (mut events, mut confirmed): (Vec<GameEvent>, Vec<GameEvent>) = Default::default();
        for event in &client.events {
            match event {
                Event::Started { .. } => (events, confirmed) = Default::default(),
                Event::Drawn(event) => events.push(event.clone()),
                Event::Confirmed(event) => confirmed.push(event.clone()),
                _ => {}
            }
        }
        let players = room::local_seats(play).count();
        let of = if play.drawn.game().info.real_time { Devices::of } else { Devices::in_turn };
        let controls: Vec<Controls> = devices
            .iter()
            .flat_map(|it| (0..players).map(|player| of(it, player, players)))
            .collect();
        let input = FrameInput {
            confirmed_events: &confirmed,
            controls: &controls,
            wants_tips: self.tips.is_some(),
            shared: &devices.map(|it| it.shared(players)).unwrap_or_default(),
            ..FrameInput::watching(area, play, client.blend(play), &events)
        };
        let reply = self.view.show(ui, input);
        if play.result.is_none() {
            reply.actions.take().into_iter().for_each(|action| client.act(action));
        }
        self.facts = reply.facts.take();
        reply
    }
}
