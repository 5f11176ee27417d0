//! What a game's view is given each frame.

use std::cell::{Cell, RefCell};

use peercade_profile::Bindings;
pub use peercade_profile::Control;
use peercade_session::{Action, SeatView};
use peercade_sim::{Command, Seat, Simulation};
use peercade_ui::{Contact, Rect, Ui, Vec2};
use serde::Serialize;
use serde_json::{Value, json};

use crate::controls::KeyboardLayout;
use crate::phones::{self, PhonePad};

/// One player's keys, gamepad, phone and touch controls, as one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    /// What is held, oldest first. A tap shorter than a frame is held for that frame.
    pub held: Vec<Control>,
    /// What went down since the last frame, in order.
    pub presses: Vec<Control>,
    /// The same, and a held direction again several times a second, to move a cursor by.
    pub steps: Vec<Control>,
    /// The keys or buttons in use; none on a touch screen.
    pub bindings: Option<Bindings>,
    /// What is printed on those keys.
    pub layout: KeyboardLayout,
    /// The finger that steers under [`Steering::Drag`](super::Steering::Drag).
    pub finger: Option<Contact>,
    /// The ids of the choices that were tapped on a phone since the last frame.
    pub choices: Vec<String>,
}

impl Controls {
    /// Nothing is pressed.
    pub const NONE: &Controls = &Controls {
        held: Vec::new(),
        presses: Vec::new(),
        steps: Vec::new(),
        bindings: None,
        layout: KeyboardLayout::UNKNOWN,
        finger: None,
        choices: Vec::new(),
    };

    /// Whether it went down since the last frame.
    pub fn pressed(&self, control: Control) -> bool {
        self.presses.contains(&control)
    }
}

/// A match at one moment, and the way back to it.
pub struct Frame<'a, S: Simulation> {
    /// Where to draw. Drawing and the pointer are cut off at its edges. It has any shape, from a
    /// card of 160 by 110 or a phone's 390 by 500 upwards.
    pub area: Rect,
    /// The state to draw. Under rollback it is a prediction.
    pub state: &'a S,
    /// The state one tick earlier.
    pub previous: &'a S,
    /// How far to draw from `previous` towards `state`, from 0 to 1.
    pub blend: f32,
    /// The latest state that no rollback can change. Show deaths and results as final from this.
    pub confirmed: &'a S,
    /// What happened in `state` since the last frame, each reported once. A rollback may undo it.
    pub events: &'a [S::Event],
    /// What became final since the last frame.
    pub confirmed_events: &'a [S::Event],
    /// Who sits where.
    pub seats: &'a [SeatView],
    /// Whether the match's clock runs: it is not paused, held or over.
    pub running: bool,
    /// About how many ticks pass until a press shows.
    pub lag: f32,
    /// Whether bots play behind a card: draw only the field, without gauges, hints or buttons.
    pub demo: bool,
    /// In a replay that its player could still continue, their seats: show only what those may see.
    pub limited_to: &'a [Seat],
    /// Whether [`Frame::tip`] has any use: a player here is in their first match of the game.
    pub wants_tips: bool,
    /// What players have pointed at in the last seconds, if the view has [`PINGS`](super::GameView::PINGS).
    pub pings: &'a [Ping],
    /// Whether somebody here wants to point at something. Answer with [`Frame::ping`].
    pub pinging: Option<Pinging>,
    pub(super) controls: &'a [Controls],
    pub(super) shared: &'a Controls,
    pub(super) reply: &'a Reply,
}

/// What a view answers in one frame.
#[derive(Default)]
pub struct Reply {
    pub actions: RefCell<Vec<Action>>,
    pub resting: Cell<bool>,
    pub stops_clock: Cell<bool>,
    pub facts: RefCell<Facts>,
    pub tips: RefCell<Vec<Tip>>,
    pub phones: RefCell<Vec<(Seat, PhonePad)>>,
    /// The seats that were hit, each once for a hit.
    pub hit: RefCell<Vec<Seat>>,
    /// What is pinged, and by which seat if not by whoever is [`Frame::pinging`].
    pub ping: Cell<Option<(u16, Option<Seat>)>>,
}

/// Something that a player has pointed at.
#[derive(Clone, Debug)]
pub struct Ping {
    /// As the view numbered it. It comes from a peer, and so may be any number.
    pub place: u16,
    /// Who did.
    pub name: String,
    /// None for a spectator.
    pub seat: Option<Seat>,
    /// From 0 when it appears to 1 when it goes.
    pub age: f32,
}

/// How a player is about to ping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pinging {
    /// What the pointer or the cursor is on, in this frame.
    AtOnce,
    /// What they click or tap next.
    OnClick,
}

/// Advice that applies just now.
#[derive(Clone, Copy)]
pub struct Tip {
    pub text: &'static str,
    /// What it is about, on the screen.
    pub at: Vec2,
}

/// What a view has published. It is turned into JSON only if a test asks.
#[derive(Default)]
pub struct Facts(Vec<(&'static str, Box<Fact>)>);

type Fact = dyn Fn() -> Value + Send + Sync;

impl Facts {
    /// All of them, as one object.
    pub fn to_json(&self) -> Value {
        self.0.iter().map(|(key, fact)| (*key, fact())).collect()
    }
}

impl<'a, S: Simulation> Frame<'a, S> {
    /// The name of a seat's player.
    pub fn name(&self, seat: Seat) -> &'a str {
        self.seats.get(seat.index()).map_or("", |seat| &seat.name)
    }

    /// Whether somebody at this screen plays the seat.
    pub fn is_local(&self, seat: Seat) -> bool {
        self.local_index(seat).is_some()
    }

    /// Whether that player steers with a phone.
    pub fn is_on_phone(&self, seat: Seat) -> bool {
        let player = self.seats.get(seat.index()).and_then(|seat| seat.player);
        self.is_local(seat) && player.is_some_and(|player| phones::is_phone(player.local))
    }

    /// Says what a seat's phone offers in this frame. Otherwise it has the view's
    /// [`TOUCH`](super::GameView::TOUCH), or on its turn a stick and two buttons.
    pub fn offer_on_phone(&self, seat: Seat, pad: PhonePad) {
        self.reply.phones.borrow_mut().push((seat, pad));
    }

    /// Shows everyone a ping at `place`: from the player of a seat, or else from whoever is [`Frame::pinging`].
    pub fn ping(&self, place: u16, from: Option<Seat>) {
        self.reply.ping.set(Some((place, from)));
    }

    /// The seats played at this screen; none for a spectator.
    pub fn local_seats(&self) -> Vec<Seat> {
        Seat::all(self.seats.len() as u8).filter(|&seat| self.is_local(seat)).collect()
    }

    /// The controls of a local seat's player. They are empty under a menu.
    pub fn controls(&self, seat: Seat) -> &'a Controls {
        self.local_index(seat).and_then(|index| self.controls.get(index)).unwrap_or(Controls::NONE)
    }

    /// The key or pad button of a local seat's control, as a player reads it; none on a touch screen.
    pub fn key_name(&self, seat: Seat, control: Control) -> Option<String> {
        let Controls { bindings, layout, .. } = self.controls(seat);
        bindings.map(|bindings| layout.label(bindings[control]))
    }

    /// The controls that act while it is `seat`'s turn: its player's if it is local, and else
    /// everyone's, to look around with.
    pub fn turn_controls(&self, seat: Seat) -> &'a Controls {
        if self.is_local(seat) { self.controls(seat) } else { self.shared }
    }

    /// Sets the buttons that a local seat holds. Call it every frame.
    pub fn hold(&self, seat: Seat, buttons: u8) {
        self.reply.actions.borrow_mut().push(Action::Buttons(seat, buttons));
    }

    /// Sends a local seat's command.
    pub fn send(&self, seat: Seat, command: Command) {
        self.reply.actions.borrow_mut().push(Action::Command(seat, command));
    }

    /// Replaces what a local seat keeps from the others. See [`Simulation::disclose`].
    pub fn keep_secret(&self, seat: Seat, secret: Vec<u8>) {
        self.reply.actions.borrow_mut().push(Action::Secret(seat, secret));
    }

    /// Offers a newcomer a tip about what is drawn `at` a point. Call it in every frame in which the
    /// tip applies, the most pressing first. Each is shown once.
    pub fn tip(&self, ui: &Ui, at: Vec2, text: &'static str) {
        self.reply.tips.borrow_mut().push(Tip { text, at: ui.to_screen(at) });
    }

    /// Says that nothing moves just now. The next frame then waits for input, a game event, or a
    /// quarter of a second, which is enough for a clock.
    pub fn rest(&self) {
        self.reply.resting.set(true);
    }

    /// Stops an offline match's clock for as long as every frame asks, as while the device changes hands.
    pub fn stop_clock(&self) {
        self.reply.stops_clock.set(true);
    }

    /// Shows a fact to tests, under `game` in the probe.
    pub fn publish(&self, key: &'static str, value: impl Serialize + Send + Sync + 'static) {
        self.reply.facts.borrow_mut().0.push((key, Box::new(move || json!(value))));
    }

    fn local_index(&self, seat: Seat) -> Option<usize> {
        match self.seats.get(seat.index())?.control {
            peercade_session::Control::Local(index) => Some(index.into()),
            _ => None,
        }
    }
}
