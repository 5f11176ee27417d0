//! A match on the screen: the game, and all that goes round it and over it.

mod bar;
mod holds;
mod menu;
mod result;

use peercade_session::{Action, Event, Hold, PlayView};
use peercade_sim::GameEvent;
use peercade_ui::{Device, Rect, Ui};

use self::holds::Holds;
use self::menu::Menu;
use self::result::Ending;
use super::{decor, rules};
use crate::controls::{Devices, TouchControls};
use crate::games::{Cabinet, Controls, Cue, Facts, Page, Stage};
use crate::keep::Keep;
use crate::visit::{self, Visit};

/// Where the player wants to go from a match.
pub enum Exit {
    /// To the lobby.
    Lobby,
    /// To the lobby's chat.
    Chat,
    /// Home.
    Leave,
}

/// What lies over the match at the player's wish.
enum Overlay {
    Menu(Menu),
    Rules,
    Page(&'static Page),
}

/// One match's screen.
pub struct MatchScreen {
    /// The match's.
    pub id: u64,
    /// What the game's view shows to tests.
    pub facts: Facts,
    cabinet: &'static Cabinet,
    stage: Box<dyn Stage>,
    overlay: Option<Overlay>,
    /// Whether this screen has stopped the offline clock.
    suspended: bool,
    shows_network: bool,
    touch: TouchControls,
    holds: Holds,
    ending: Ending,
}

impl MatchScreen {
    /// The screen for a match, if this build can draw its game.
    pub fn new(play: &PlayView) -> Option<MatchScreen> {
        let cabinet = Cabinet::find(play.drawn.game().info.id)?;
        Some(MatchScreen {
            id: play.id,
            facts: Facts::default(),
            cabinet,
            stage: cabinet.stage(),
            overlay: None,
            suspended: false,
            shows_network: false,
            touch: TouchControls::default(),
            holds: Holds::default(),
            ending: Ending::default(),
        })
    }

    /// Draws the match, and gives the name of what shows.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        visit: &Visit,
        play: &PlayView,
        devices: &mut Devices,
        keep: &mut Keep,
    ) -> (&'static str, Option<Exit>) {
        let shown = match self.overlay {
            Some(Overlay::Rules) => {
                ("rules", rules::rules(ui, play.drawn.game(), self.cabinet, devices))
            }
            Some(Overlay::Page(page)) => ("page", rules::page(ui, page)),
            _ => return self.show_match(ui, visit, play, devices, keep),
        };
        self.show_unseen(ui, visit, play);
        self.overlay.take_if(|_| shown.1);
        (shown.0, None)
    }

    /// Keeps the game's view up with the match, and lets go of its buttons, while another screen shows.
    pub fn show_unseen(&mut self, ui: &mut Ui, visit: &Visit, play: &PlayView) {
        ui.scope(|ui| {
            ui.set_inert();
            ui.clip(Rect::default());
            self.show_game(ui, ui.screen(), visit, play, None);
        });
    }

    fn show_match(
        &mut self,
        ui: &mut Ui,
        visit: &Visit,
        play: &PlayView,
        devices: &mut Devices,
        keep: &mut Keep,
    ) -> (&'static str, Option<Exit>) {
        let mut area = ui.screen();
        let bar = bar::make_room(&mut area);
        let steers = visit::own_seat(play).is_some();
        let pad = self.cabinet.touch.filter(|_| ui.device() == Device::Touch && steers);
        if let Some(pad) = pad {
            self.touch.make_room(pad, &mut area);
            self.touch.read(ui, pad, devices);
            self.touch.draw(ui, pad);
        }
        let listens = self.overlay.is_none() && play.result.is_none();
        let resting = self.show_game(ui, area, visit, play, listens.then_some(devices));
        let ended = self.ending.is_due(ui, play);
        if !ended && (!self.suspended || self.overlay.is_none()) {
            ui.redraw_in(if resting { 0.25 } else { 0.0 });
        }

        let mut exit = self.show_bar(ui, bar, visit, play);
        if self.shows_network {
            bar::network(ui, area, play);
        }
        let mut name = "match";
        if let Some(Overlay::Menu(_)) = self.overlay {
            name = "pause";
            exit = exit.or(self.show_menu(ui, visit, play, keep));
        } else if ended {
            name = "result";
            exit =
                exit.or(self.ending.show(ui, visit, play, self.stage.as_mut(), self.cabinet, keep));
            decor::confetti(ui, self.ending.celebration(ui, play));
        } else if play.result.is_none()
            && self.holds.show(ui, area, visit, play, self.cabinet, devices)
        {
            name = "pause";
        }

        let offline = !visit.view.lobby.online;
        if offline && self.overlay.is_some() {
            self.holds.count_in(play);
        }
        let suspend = offline && (self.overlay.is_some() || self.holds.is_counting_in());
        // A match that was taken over from a replay may come suspended.
        let stuck = !suspend && play.hold == Some(Hold::Suspended);
        if std::mem::replace(&mut self.suspended, suspend) != suspend || stuck {
            if suspend { visit.suspend() } else { visit.act(Action::Suspend(false)) }
        }
        (name, exit)
    }

    /// Draws the game and passes its wishes on. Says whether it is at rest.
    fn show_game(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        visit: &Visit,
        play: &PlayView,
        devices: Option<&Devices>,
    ) -> bool {
        let (mut events, mut confirmed): (Vec<GameEvent>, Vec<GameEvent>) = Default::default();
        for event in &visit.events {
            match event {
                Event::Started { .. } => (events, confirmed) = Default::default(),
                Event::Drawn(event) => events.push(event.clone()),
                Event::Confirmed(event) => confirmed.push(event.clone()),
                _ => {}
            }
        }
        let (players, device) = (visit::local_seats(play).count(), ui.device());
        let of = |it: &Devices, player| Controls {
            bindings: it.bindings(player, players, device),
            ..it.of(player, players)
        };
        let controls: Vec<Controls> =
            devices.iter().flat_map(|it| (0..players).map(|player| of(it, player))).collect();
        let cue = Cue {
            confirmed_events: &confirmed,
            controls: &controls,
            shared: &devices.map(|it| it.shared(players)).unwrap_or_default(),
            ..Cue::watching(area, play, visit.blend(play), &events)
        };
        let reply = self.stage.show(ui, cue);
        if play.result.is_none() {
            reply.actions.take().into_iter().for_each(|action| visit.act(action));
        }
        self.facts = reply.facts.take();
        reply.resting.get()
    }
}
