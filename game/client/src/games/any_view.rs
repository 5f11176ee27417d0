//! A [`GameView`] with its type hidden, so that one screen can show any game.

use peercade_session::PlayView;
use peercade_sim::{Game, GameEvent, Match, Seat, Settings, Simulation, SyncMode};
use peercade_ui::{Rect, Ui};

use super::frame::Reply;
use super::{Card, Controls, Frame, GameView, Hint, Page, Ping, Pinging, Section, TouchPad};

/// One game's entry in the list of views. Its fields are the constants of its [`GameView`].
pub struct ViewEntry {
    pub card: Card,
    pub rules: &'static [Section],
    pub controls: &'static [Hint],
    pub pages: &'static [Page],
    pub opening: Option<fn(&mut Ui, Rect)>,
    pub touch: Option<TouchPad>,
    pub length: &'static str,
    pub cup_aim: &'static str,
    pub pings: bool,
    pub result_height: f32,
    pub shared_screen: fn(&Settings, bool) -> Option<&'static str>,
    /// See [`GameView::hides`].
    pub hides: fn(&Match) -> bool,
    /// Whether it draws these rules.
    pub shows: fn(&Game) -> bool,
    new: fn() -> Box<dyn AnyView>,
}

impl ViewEntry {
    /// The entry for `V`.
    pub const fn of<V: GameView>() -> ViewEntry {
        ViewEntry {
            card: V::CARD,
            rules: V::RULES,
            controls: V::CONTROLS,
            pages: V::PAGES,
            opening: V::OPENING,
            touch: V::TOUCH,
            length: V::LENGTH,
            cup_aim: V::CUP_AIM,
            pings: V::PINGS,
            result_height: V::RESULT_HEIGHT,
            shared_screen: V::shared_screen,
            hides: |state| state.state().is_some_and(V::hides),
            shows: Game::is::<V::Rules>,
            new: || Box::new(V::default()),
        }
    }

    /// A fresh view, for one match.
    pub fn new_view(&self) -> Box<dyn AnyView> {
        (self.new)()
    }
}

/// One frame of a match from any source: a room, a replay or a demonstration.
#[derive(Clone, Copy)]
pub struct FrameInput<'a> {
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
    pub wants_tips: bool,
    pub pings: &'a [Ping],
    pub pinging: Option<Pinging>,
}

impl<'a> FrameInput<'a> {
    /// A match that nobody here steers, and whose events are final.
    pub fn watching(
        area: Rect,
        play: &'a PlayView,
        blend: f32,
        events: &'a [GameEvent],
    ) -> FrameInput<'a> {
        FrameInput {
            area,
            play,
            blend,
            events,
            confirmed_events: events,
            controls: &[],
            shared: Controls::NONE,
            demo: false,
            limited_to: &[],
            wants_tips: false,
            pings: &[],
            pinging: None,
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
            lag: lag(play),
            demo: self.demo,
            limited_to: self.limited_to,
            wants_tips: self.wants_tips && play.hold.is_none(),
            pings: self.pings,
            pinging: self.pinging,
            controls: self.controls,
            shared: self.shared,
            reply,
        }))
    }
}

/// In ticks. Lockstep also waits for the furthest player's input.
fn lag(play: &PlayView) -> f32 {
    let links = play.seats.iter().filter_map(|seat| seat.link);
    let ping_ms = links.map(|link| link.ping_ms).max().filter(|_| play.mode == SyncMode::Lockstep);
    let trip =
        ping_ms.unwrap_or(0) as f32 / 2000.0 * play.drawn.game().info.ticks_per_second as f32;
    1.0 + f32::from(play.input_delay) + trip
}

/// The methods of [`GameView`], for any game.
pub trait AnyView: Send + Sync {
    /// Draws the match. Asking for the next frame is up to the caller.
    fn show(&mut self, ui: &mut Ui, input: FrameInput) -> Reply;
    fn show_result(&mut self, ui: &mut Ui, input: FrameInput);
    fn own_headline(&self, input: FrameInput) -> Option<String>;
}

impl<V: GameView> AnyView for V {
    fn show(&mut self, ui: &mut Ui, input: FrameInput) -> Reply {
        let reply = Reply::default();
        ui.scope(|ui| {
            ui.clip(input.area);
            ui.set_navigable(false);
            input.with_frame(&reply, |frame| {
                reply.hit.borrow_mut().extend(frame.events.iter().filter_map(V::hit));
                self.draw(ui, frame);
            });
        });
        reply
    }

    fn show_result(&mut self, ui: &mut Ui, input: FrameInput) {
        ui.scope(|ui| input.with_frame(&Reply::default(), |frame| self.result(ui, frame)));
    }

    fn own_headline(&self, input: FrameInput) -> Option<String> {
        input.with_frame(&Reply::default(), |frame| self.headline(frame))?
    }
}
