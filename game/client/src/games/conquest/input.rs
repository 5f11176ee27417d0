//! Turns clicks, keys and buttons into the orders of the local player whose turn it is.

use peercade_rules::conquest::{Conquest, EventKind, Order, PowerUp, Refusal, TerritoryId};
use peercade_sim::{Seat, Simulation};
use peercade_ui::{Device, Pointer, Ui, Vec2, sound};

use super::geometry::MapGeometry;
use super::outbox::Outbox;
use super::selection::{self, Selection};
use super::visibility::Visibility;
use super::{Frame, sounds};
use crate::controls::way;
use crate::games::Control;

/// For this long after a click on a territory, an order or the start of a turn, a second click in
/// the same place is taken for a slip.
const SLIP_SECONDS: f32 = 0.5;
const COMPLAINT_SECONDS: f32 = 3.0;

/// A button beside the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Switches between the whole map and a close look. Only a gamepad needs it.
    Zoom,
    Move,
    PowerUp(PowerUp),
    EndTurn,
    Cancel,
    Fewer,
    More,
    Send,
    /// Lifts the fog for the next player at a shared screen.
    Reveal,
}

#[derive(Default)]
pub struct OrderInput {
    pub selection: Selection,
    /// The territory under the mouse, or under the cursor of the keys or a pad.
    pub focus: Option<TerritoryId>,
    /// Whether keys or a pad put the focus there.
    pub by_keys: bool,
    /// The button that keys or a pad are on, when they are not on the map.
    pub tool_focus: Option<usize>,
    /// Whether anyone at this screen has attacked yet.
    pub practised: bool,
    pub outbox: Outbox,
    /// Set when [`Tool::Zoom`] is pressed, for the lens to take.
    pub zooms: bool,
    by_pad: bool,
    /// The round and seat of the local turn in progress.
    turn: Option<(u16, Seat)>,
    /// The local seat through whose eyes the map is shown.
    viewer: Option<Seat>,
    complaint: Option<(Refusal, f32)>,
    last_act: (Option<TerritoryId>, f32),
    last_pointer: Option<Vec2>,
}

impl OrderInput {
    /// The local seat that may give orders now.
    pub fn playing(&self) -> Option<Seat> {
        self.turn.map(|(_, seat)| seat).filter(|&seat| self.viewer == Some(seat))
    }

    /// Whether the map is hidden until the next player at this screen has it.
    pub fn is_changing_hands(&self) -> bool {
        self.turn.is_some() && self.playing().is_none()
    }

    pub fn visibility(&self, frame: &Frame) -> Visibility {
        let state = frame.state;
        match frame.limited_to {
            [] => {}
            [only] => return Visibility::Of(*only),
            // Each would see the other's land.
            _ => return Visibility::Nothing,
        }
        if !state.rules().fog || frame.confirmed.ending().is_some() || contenders(frame).is_empty()
        {
            return Visibility::All;
        }
        self.viewer
            .filter(|_| !self.is_changing_hands())
            .map_or(Visibility::Nothing, Visibility::Of)
    }

    /// Why the last click did nothing, for a little while.
    pub fn complaint(&self, now: f32) -> Option<Refusal> {
        self.complaint.filter(|&(_, at)| now - at < COMPLAINT_SECONDS).map(|(why, _)| why)
    }

    /// The buttons to show, the main one last.
    pub fn tools(&self, state: &Conquest) -> Vec<Tool> {
        let held = |kind: &PowerUp| self.viewer.is_some_and(|it| state.player(it).holds(*kind) > 0);
        match self.selection {
            _ if self.is_changing_hands() => vec![Tool::Reveal],
            Selection::Sending { .. } => vec![Tool::Cancel, Tool::Fewer, Tool::More, Tool::Send],
            _ => {
                let power_ups = PowerUp::ALL.into_iter().filter(held).map(Tool::PowerUp);
                let first = self.by_pad.then_some(Tool::Zoom).into_iter().chain([Tool::Move]);
                first.chain(power_ups).chain([Tool::EndTurn]).collect()
            }
        }
    }

    pub fn is_enabled(&self, frame: &Frame, tool: Tool) -> bool {
        let has_moves = tool != Tool::Move || frame.state.turn().moves_left > 0;
        (frame.running || tool == Tool::Reveal) && self.turn.is_some() && has_moves
    }

    /// Keeps up with the match. Call it first in each frame.
    pub fn follow(&mut self, ui: &mut Ui, frame: &Frame) {
        self.by_pad = ui.device() == Device::Pad;
        let (state, now) = (frame.state, frame.state.turn());
        let turn =
            (state.awaits(now.seat) && frame.is_local(now.seat)).then_some((now.round, now.seat));
        if turn != self.turn {
            (self.turn, self.selection, self.tool_focus) = (turn, Selection::Empty, None);
            (self.outbox, self.complaint) = (Outbox::default(), None);
            self.last_act = (None, ui.time());
        }
        if let [only] = contenders(frame)[..] {
            self.viewer = Some(only);
        } else if turn.is_some() && !state.rules().fog {
            self.viewer = Some(now.seat);
        }

        for event in frame.events.iter().filter(|event| frame.is_local(event.seat)) {
            match event.what {
                EventKind::Refused(why) => self.complain(ui, why),
                EventKind::Attacked { to, battle, rolls, .. } => {
                    self.practised = true;
                    let next = selection::best_target(state, to).filter(|_| battle.is_won(rolls));
                    let marches_on =
                        next.is_some_and(|(percent, _)| percent >= selection::LIKELY_PERCENT);
                    if marches_on && self.playing().is_some() && self.selection == Selection::Empty
                    {
                        self.selection = Selection::Attacker(to);
                    }
                }
                _ => {}
            }
        }
        self.selection.settle(state);
    }

    /// Sends what has been decided. Call it last in each frame.
    pub fn dispatch(&mut self, ui: &Ui, frame: &Frame) {
        if self.is_changing_hands() {
            frame.stop_clock();
        }
        if let Some(seat) = self.playing().filter(|_| frame.running) {
            self.outbox.flush(frame, seat, ui.time());
        }
    }

    /// Follows the mouse or a finger, whose places are on the chart. `on_screen` is where it is
    /// in the window, which does not change when the map glides under it.
    pub fn point(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        geometry: &MapGeometry,
        on_screen: Option<Vec2>,
    ) {
        let Pointer { position, click, second_click, .. } = ui.pointer();
        if std::mem::replace(&mut self.last_pointer, on_screen) != on_screen {
            (self.by_keys, self.tool_focus) = (false, None);
        }
        if !self.by_keys {
            self.focus = position.and_then(|at| geometry.at(at));
        }
        match click.map(|at| geometry.at(at)) {
            Some(Some(id)) => self.click(ui, frame, id),
            Some(None) => self.selection = Selection::Empty,
            None if second_click => self.selection = Selection::Empty,
            None => {}
        }
    }

    /// Follows the keys and pads.
    pub fn steer(&mut self, ui: &mut Ui, frame: &Frame, geometry: &MapGeometry) {
        for &control in &frame.turn_controls(frame.state.turn().seat).steps {
            let tools = self.tools(frame.state);
            let on_tool = self.tool_focus.map(|at| at.min(tools.len() - 1));
            match (control, way(control), on_tool) {
                (_, Some(way), Some(at)) => {
                    let step = if way.element_sum() > 0.0 { 1 } else { tools.len() - 1 };
                    self.tool_focus = Some((at + step) % tools.len());
                }
                (_, Some(way), None) if matches!(self.selection, Selection::Sending { .. }) => {
                    self.selection.adjust(frame.state, (way.x - way.y) as i16);
                }
                (_, Some(way), None) => self.push_cursor(ui, frame, geometry, way),
                (Control::Primary, _, Some(at)) => {
                    self.tool_focus = None;
                    self.press(ui, frame, tools[at]);
                }
                (Control::Primary, ..) if tools == [Tool::Reveal] => {
                    self.press(ui, frame, tools[0])
                }
                (Control::Primary, ..) => match self.focus {
                    Some(id) => self.click(ui, frame, id),
                    None => self.push_cursor(ui, frame, geometry, Vec2::ZERO),
                },
                (.., Some(_)) => self.tool_focus = None,
                _ if self.selection != Selection::Empty => self.selection = Selection::Empty,
                _ => self.tool_focus = self.playing().map(|_| tools.len() - 1),
            }
        }
    }

    fn push_cursor(&mut self, ui: &mut Ui, frame: &Frame, geometry: &MapGeometry, way: Vec2) {
        let suggested =
            || self.playing().and(selection::likeliest_attacker(frame.state)).map(|it| it.1);
        let start = || self.selection.source().or_else(suggested).unwrap_or(TerritoryId(0));
        self.focus = Some(self.focus.map_or_else(start, |id| geometry.step(id, way)));
        self.by_keys = true;
        ui.play(sound::TICK);
    }

    pub fn press(&mut self, ui: &mut Ui, frame: &Frame, tool: Tool) {
        if !self.is_enabled(frame, tool) {
            return;
        }
        let state = frame.state;
        match (tool, self.selection) {
            // These take the place of a button that was just pressed.
            (Tool::EndTurn | Tool::Reveal, _) if self.is_slip(ui, None) => {}
            (Tool::EndTurn, _) => self.post(ui, Order::EndTurn, None),
            (Tool::Reveal, _) => {
                (self.viewer, self.last_act) = (Some(state.turn().seat), (None, ui.time()));
            }
            (Tool::Send, Selection::Sending { from, to, troops }) => {
                self.post(ui, Order::Move { from, to, troops }, None);
            }
            (Tool::Zoom, _) => self.zooms = true,
            (Tool::Fewer, _) => self.selection.adjust(state, -1),
            (Tool::More, _) => self.selection.adjust(state, 1),
            (Tool::Move, selection) if !selection.is_moving() => {
                self.selection = selection.source().map_or(Selection::Mover, Selection::Carrying);
            }
            (Tool::PowerUp(kind), selection) if selection != Selection::Aiming(kind) => {
                self.selection = Selection::Aiming(kind)
            }
            _ => self.selection = Selection::Empty,
        }
    }

    fn click(&mut self, ui: &mut Ui, frame: &Frame, id: TerritoryId) {
        if !frame.running || self.is_slip(ui, Some(id)) {
            return;
        }
        if self.playing().is_none() {
            if self.turn.is_none() && !contenders(frame).is_empty() {
                self.complain(ui, Refusal::NotYourTurn);
            }
            return;
        }
        (self.complaint, self.last_act) = (None, (Some(id), ui.time()));
        match self.selection.click(frame.state, id) {
            Ok(Some(order)) => self.post(ui, order, Some(id)),
            Ok(None) => ui.play(sounds::PICK),
            Err(why) => self.complain(ui, why),
        }
    }

    fn post(&mut self, ui: &Ui, order: Order, clicked: Option<TerritoryId>) {
        self.outbox.post(order);
        (self.selection, self.last_act) = (Selection::Empty, (clicked, ui.time()));
    }

    fn is_slip(&self, ui: &Ui, clicked: Option<TerritoryId>) -> bool {
        self.last_act.0 == clicked && ui.time() - self.last_act.1 < SLIP_SECONDS
    }

    fn complain(&mut self, ui: &mut Ui, why: Refusal) {
        self.complaint = Some((why, ui.time()));
        ui.play(sound::REFUSE);
    }
}

/// The seats at this screen that are still in.
fn contenders(frame: &Frame) -> Vec<Seat> {
    frame.local_seats().into_iter().filter(|&seat| frame.state.is_in(seat)).collect()
}
