//! A match on the screen: the game, and all that goes round it and over it.

mod bar;
mod exit;
mod feed;
mod holds;
mod item;
mod menu;
mod network;
mod phones;
mod result;
mod state;
mod status;
mod talk;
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
use self::talk::Talk;
use self::tips::Tips;
use super::context::Context;
use super::navigation::Screen;
use super::{cup, decor, rules};
use crate::controls::{Devices, TouchControls};
use crate::games::{Control, Controls, Facts, FrameInput, Reply};
use crate::phones::is_phone;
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
            talk: Talk::default(),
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
        self.show_unseen(ui, client, play, cx.devices);
        self.overlay.take_if(|_| shown.1);
        (shown.0, None)
    }

    /// Keeps the game's view up with the match, while another screen shows. Only phones steer meanwhile.
    pub fn show_unseen(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        play: &PlayView,
        devices: &mut Devices,
    ) {
        ui.scope(|ui| {
            ui.set_inert();
            ui.clip(Rect::default());
            self.show_game(ui, ui.screen(), (client, play), devices, false);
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
        let first = cx.devices.first_player();
        let by_touch = room::local_players(play).iter().any(|&(_, player)| player == first)
            && cx.devices.device_of(first) == Device::Touch;
        if let Some(pad) = self.entry.touch.filter(|_| by_touch) {
            self.touch.make_room(pad, &mut area);
            self.touch.read(ui, pad, cx.devices);
            self.touch.draw(ui, pad);
        }

        let awaits_player = self.holds.awaited(client, play, cx.devices).is_some();
        let listens = self.overlay.is_none() && play.result.is_none() && !awaits_player;
        let reply = self.show_game(
            ui,
            area,
            (client, play),
            cx.devices,
            listens && !self.is_writing_by_pad(ui),
        );
        self.tips.take_if(|_| !cx.profile.settings().tips);
        if let Some(tips) = self.tips.as_mut().filter(|_| listens) {
            tips.show(ui, area, &reply.tips.take());
        }
        let ended = self.ending.is_due(ui, play, cx.devices.shared().pressed(Control::Primary));
        if !ended && (!self.suspended || listens) {
            ui.redraw_in(if reply.resting.get() { 0.25 } else { 0.0 });
        }

        ui.scope(|ui| self.show_bar(ui, &mut bar, client, play));
        let mut exit = None;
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
            exit = self.show_menu(ui, client, play, cx.profile);
        } else if ended && cup::has_match(client, play) {
            exit = Some(Exit::Cup);
        } else if ended {
            screen = Screen::Result;
            exit = self.ending.show(ui, client, play, self.view.as_mut(), self.entry, cx.saved);
            decor::confetti(ui, self.ending.celebration(ui, play));
        } else if play.result.is_none()
            && self.holds.show(ui, (client, play), cx.devices, &mut self.talk)
        {
            screen = Screen::Pause;
            let back = ui.key(Key::Back).then_some(Menu::Confirming(Item::Leave, false));
            let escaped = !self.talk.is_writing && ui.key(Key::Escape);
            self.overlay = back.or(escaped.then_some(Menu::Items)).map(Overlay::Menu);
        }
        if self.overlay.is_none() {
            let pings = self.entry.pings && play.result.is_none();
            ui.scope(|ui| self.talk.show(ui, area, client, cx.devices, pings));
        }
        if screen == Screen::Match && self.is_writing_by_pad(ui) {
            screen = Screen::Pause;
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

    /// A gamepad then works the keyboard on the screen, and not the game.
    fn is_writing_by_pad(&self, ui: &Ui) -> bool {
        self.talk.is_writing && !ui.is_typing() && ui.device() == Device::Pad
    }

    /// Draws the game and passes its actions on. Unless it `listens`, only phones steer.
    fn show_game(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        (client, play): (&RoomClient, &PlayView),
        devices: &mut Devices,
        listens: bool,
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
        self.talk.feed.follow(ui, client, play);
        let of = if play.drawn.game().info.real_time { Devices::of } else { Devices::in_turn };
        let controls = Vec::from_iter(room::local_players(play).into_iter().map(|(_, player)| {
            if listens || is_phone(player) { of(devices, player) } else { Controls::default() }
        }));
        let can_ping = listens && self.entry.pings && client.view.lobby.online;
        let input = FrameInput {
            confirmed_events: &confirmed,
            controls: &controls,
            wants_tips: self.tips.is_some(),
            shared: &if listens { devices.shared() } else { Controls::default() },
            pings: &self.talk.feed.pings(ui),
            pinging: if can_ping { self.talk.pinging(ui, devices) } else { None },
            ..FrameInput::watching(area, play, client.blend(play), &events)
        };
        let reply = self.view.show(ui, input);
        if play.result.is_none() {
            reply.actions.take().into_iter().for_each(|action| client.act(action));
            self.talk.send_ping(client, play, &reply);
            phones::follow(&mut devices.phones, client, play, self.entry, &reply);
        }
        self.facts = reply.facts.take();
        reply
    }
}
