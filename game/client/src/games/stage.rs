//! A [`GameView`] with its type hidden, so that one screen can show any game.

use peercade_session::PlayView;
use peercade_sim::{GameEvent, Match, Seat, Simulation};
use peercade_ui::{Rect, Ui};

use super::frame::Reply;
use super::{Card, Controls, Frame, GameView, Hint, Page, Section, TouchPad, VIEWS};

/// One game's entry in [`VIEWS`]. Its fields are the constants of its [`GameView`].
pub struct Cabinet {
    pub id: &'static str,
    pub card: Card,
    pub rules: &'static [Section],
    pub controls: &'static [Hint],
    pub pages: &'static [Page],
    pub opening: Option<fn(&mut Ui, Rect)>,
    pub touch: Option<TouchPad>,
    pub result_height: f32,
    /// See [`GameView::hides`].
    pub hides: fn(&Match) -> bool,
    new: fn() -> Box<dyn Stage>,
}

impl Cabinet {
    /// The entry for `V`.
    pub const fn of<V: GameView>() -> Cabinet {
        Cabinet {
            id: V::Rules::INFO.id,
            card: V::CARD,
            rules: V::RULES,
            controls: V::CONTROLS,
            pages: V::PAGES,
            opening: V::OPENING,
            touch: V::TOUCH,
            result_height: V::RESULT_HEIGHT,
            hides: |state| state.state().is_some_and(V::hides),
            new: || Box::new(V::default()),
        }
    }

    /// The entry for the game of this id.
    pub fn find(id: &str) -> Option<&'static Cabinet> {
        VIEWS.iter().find(|cabinet| cabinet.id == id)
    }

    /// A fresh view, for one match.
    pub fn stage(&self) -> Box<dyn Stage> {
        (self.new)()
    }
}

/// One frame of a match from any source: a room, a replay or a demonstration.
#[derive(Clone, Copy)]
pub struct Cue<'a> {
    pub area: Rect,
    pub play: &'a PlayView,
    pub blend: f32,
    /// Game events since the last frame.
    pub events: &'a [GameEvent],
    pub confirmed_events: &'a [GameEvent],
    /// By local player.
    pub controls: &'a [Controls],
    pub shared: &'a Controls,
    pub demo: bool,
    /// See [`Frame::limited_to`].
    pub limited_to: &'a [Seat],
}

impl<'a> Cue<'a> {
    /// A match that nobody here steers, and whose events are final.
    pub fn watching(
        area: Rect,
        play: &'a PlayView,
        blend: f32,
        events: &'a [GameEvent],
    ) -> Cue<'a> {
        Cue {
            area,
            play,
            blend,
            events,
            confirmed_events: events,
            controls: &[],
            shared: Controls::NONE,
            demo: false,
            limited_to: &[],
        }
    }

    fn with_frame<S: Simulation, T>(
        self,
        reply: &Reply,
        act: impl FnOnce(&Frame<S>) -> T,
    ) -> Option<T> {
        let read = |events: &[GameEvent]| {
            events.iter().filter_map(GameEvent::read::<S>).collect::<Vec<_>>()
        };
        let play = self.play;
        Some(act(&Frame {
            area: self.area,
            state: play.drawn.state()?,
            previous: play.previous.state()?,
            blend: self.blend,
            confirmed: play.confirmed.state()?,
            events: &read(self.events),
            confirmed_events: &read(self.confirmed_events),
            seats: &play.seats,
            running: play.hold.is_none()
                && play.result.is_none()
                && play.drawn.pause().is_none()
                && !play.drawn.is_over(),
            demo: self.demo,
            limited_to: self.limited_to,
            controls: self.controls,
            shared: self.shared,
            reply,
        }))
    }
}

/// The methods of [`GameView`], for any game.
pub trait Stage: Send + Sync {
    /// Draws the match. Asking for the next frame is up to the caller.
    fn show(&mut self, ui: &mut Ui, cue: Cue) -> Reply;
    fn show_result(&mut self, ui: &mut Ui, cue: Cue);
    fn verdict(&self, cue: Cue) -> Option<String>;
}

impl<V: GameView> Stage for V {
    fn show(&mut self, ui: &mut Ui, cue: Cue) -> Reply {
        let reply = Reply::default();
        ui.scope(|ui| {
            ui.clip(cue.area);
            ui.set_navigable(false);
            cue.with_frame(&reply, |frame| self.draw(ui, frame));
        });

        reply
    }

    fn show_result(&mut self, ui: &mut Ui, cue: Cue) {
        ui.scope(|ui| cue.with_frame(&Reply::default(), |frame| self.result(ui, frame)));
    }

    fn verdict(&self, cue: Cue) -> Option<String> {
        cue.with_frame(&Reply::default(), |frame| self.headline(frame))?
    }
}
