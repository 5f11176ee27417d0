//! A match on the screen: the game, and all that goes round it and over it.

mod bar;
mod exit;
mod holds;
mod menu;
mod result;
mod saved;
mod state;

use peercade_session::{Action, Event, Hold, PlayView};
use peercade_sim::GameEvent;
use peercade_ui::{Device, Rect, Ui};

pub use self::exit::Exit;
use self::holds::Holds;
use self::result::Ending;
pub use self::saved::SavedResult;
pub use self::state::MatchScreen;
use self::state::Menu;
use self::state::Overlay;
use super::navigation::Screen;
use super::{decor, rules};
use crate::controls::{Devices, TouchControls};
use crate::games::{Controls, Facts, FrameInput};
use crate::room::{self, RoomClient};

impl MatchScreen {
    /// The screen for a match, if this build can draw its game.
    pub fn new(play: &PlayView) -> Option<MatchScreen> {
        let entry = crate::games::view_of(play.drawn.game())?;
        Some(MatchScreen {
            id: play.id,
            facts: Facts::default(),
            entry,
            view: entry.new_view(),
            overlay: None,
            suspended: false,
            shows_network: false,
            touch: TouchControls::default(),
            holds: Holds::default(),
            ending: Ending::default(),
        })
    }

    /// Draws the match, and says what shows.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        play: &PlayView,
        devices: &mut Devices,
        saved: Option<&mut SavedResult>,
    ) -> (Screen, Option<Exit>) {
        let shown = match self.overlay {
            Some(Overlay::Rules) => {
                (Screen::Rules, rules::rules(ui, play.drawn.game(), self.entry, devices))
            }
            Some(Overlay::Page(page)) => (Screen::Page, rules::page(ui, page)),
            _ => return self.show_match(ui, client, play, devices, saved),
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
        devices: &mut Devices,
        saved: Option<&mut SavedResult>,
    ) -> (Screen, Option<Exit>) {
        let mut area = ui.screen();
        let bar = bar::make_room(&mut area);
        let steers = room::own_seat(play).is_some();
        let pad = self.entry.touch.filter(|_| ui.device() == Device::Touch && steers);
        if let Some(pad) = pad {
            self.touch.make_room(pad, &mut area);
            self.touch.read(ui, pad, devices);
            self.touch.draw(ui, pad);
        }
        let listens = self.overlay.is_none() && play.result.is_none();
        let resting = self.show_game(ui, area, client, play, listens.then_some(devices));
        let ended = self.ending.is_due(ui, play);
        if !ended && (!self.suspended || self.overlay.is_none()) {
            ui.redraw_in(if resting { 0.25 } else { 0.0 });
        }

        let mut exit = self.show_bar(ui, bar, client, play);
        if self.shows_network {
            bar::network(ui, area, play, &client.view.lobby);
        }
        let mut screen = Screen::Match;
        if let Some(Overlay::Menu(_)) = self.overlay {
            screen = Screen::Pause;
            exit = exit.or(self.show_menu(ui, client, play));
        } else if ended {
            screen = Screen::Result;
            exit =
                exit.or(self.ending.show(ui, client, play, self.view.as_mut(), self.entry, saved));
            decor::confetti(ui, self.ending.celebration(ui, play));
        } else if play.result.is_none()
            && self.holds.show(ui, area, client, play, self.entry, devices)
        {
            screen = Screen::Pause;
        }

        let offline = !client.view.lobby.online;
        if offline && self.overlay.is_some() {
            self.holds.count_in(play);
        }
        let suspend = offline && (self.overlay.is_some() || self.holds.is_counting_in());
        // A match that was taken over from a replay may come suspended.
        let stuck = !suspend && play.hold == Some(Hold::Suspended);
        if std::mem::replace(&mut self.suspended, suspend) != suspend || stuck {
            if suspend { client.suspend() } else { client.act(Action::Suspend(false)) }
        }
        (screen, exit)
    }

    /// Draws the game and passes its actions on. Says whether it is at rest.
    fn show_game(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        client: &RoomClient,
        play: &PlayView,
        devices: Option<&Devices>,
    ) -> bool {
        let (mut events, mut confirmed): (Vec<GameEvent>, Vec<GameEvent>) = Default::default();
        for event in &client.events {
            match event {
                Event::Started { .. } => (events, confirmed) = Default::default(),
                Event::Drawn(event) => events.push(event.clone()),
                Event::Confirmed(event) => confirmed.push(event.clone()),
                _ => {}
            }
        }
        let (players, device) = (room::local_seats(play).count(), ui.device());
        let of = |it: &Devices, player| Controls {
            bindings: it.bindings(player, players, device),
            ..it.of(player, players)
        };
        let controls: Vec<Controls> =
            devices.iter().flat_map(|it| (0..players).map(|player| of(it, player))).collect();
        let input = FrameInput {
            confirmed_events: &confirmed,
            controls: &controls,
            shared: &devices.map(|it| it.shared(players)).unwrap_or_default(),
            ..FrameInput::watching(area, play, client.blend(play), &events)
        };
        let reply = self.view.show(ui, input);
        if play.result.is_none() {
            reply.actions.take().into_iter().for_each(|action| client.act(action));
        }
        self.facts = reply.facts.take();
        reply.resting.get()
    }
}
