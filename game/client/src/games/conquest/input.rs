//! Turns clicks, keys and buttons into the orders of a local player.
//!
//! Orders that are given ahead go by the outlook of their plan. Each frame that is passed in has the
//! state that orders go by, unless it is said to be the real one.

use peercade_rules::conquest::{
    Conquest, EventKind, Order, Phase, Plan, PowerUp, Refusal, TerritoryId,
};
use peercade_sim::{Seat, Simulation};
use peercade_ui::{Device, Pointer, Ui, Vec2, sound};

use super::geometry::MapGeometry;
use super::outbox::Outbox;
use super::planner::Planner;
use super::selection::{self, Selection};
use super::tools::Tool;
use super::visibility::Visibility;
use super::{Frame, sounds};
use crate::controls::way;
use crate::games::{Control, Pinging};

/// For this long after a click on a territory, an order or the start of a turn, a second click in
/// the same place is taken for a slip.
const SLIP_SECONDS: f32 = 0.5;
const COMPLAINT_SECONDS: f32 = 3.0;
/// Between two queued orders, so that each can be followed.
const QUEUE_SECONDS: f32 = 0.45;

/// When orders take effect.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Timing {
    /// At once, in the player's turn of this round.
    Now(u16),
    /// When the player's turn comes.
    NextTurn,
    /// With everyone else's of this round.
    Together(u16),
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
    planner: Planner,
    /// The local seat that gives orders, and when they take effect.
    turn: Option<(Timing, Seat)>,
    /// An order for the planner, which needs the real frame.
    planned: Option<Order>,
    /// The button that takes an order back, if there is one to take.
    undo: Option<Tool>,
    may_agree: bool,
    /// A conquest from which the next attack may go on.
    conquered: Option<TerritoryId>,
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

    /// Whether that seat only queues them, while another plays.
    pub fn is_queueing(&self) -> bool {
        matches!(self.turn, Some((Timing::NextTurn, _)))
    }

    /// Whether one who has not attacked yet should be shown where they could.
    pub fn beckons(&self) -> bool {
        self.playing().is_some() && !self.is_queueing() && !self.practised
    }

    /// The player at this screen for whom the map is hidden until they have it.
    pub fn next_player(&self) -> Option<Seat> {
        self.turn.map(|(_, seat)| seat).filter(|_| self.playing().is_none())
    }

    fn is_changing_hands(&self) -> bool {
        self.next_player().is_some()
    }

    /// Given the real frame.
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
        let beside = match self.selection {
            _ if self.is_changing_hands() => return vec![Tool::Reveal],
            _ if self.undo == Some(Tool::Reopen) => vec![Tool::Reopen],
            Selection::Sending { .. } => vec![Tool::Cancel, Tool::Fewer, Tool::More, Tool::Send],
            _ => {
                let power_ups = PowerUp::ALL.into_iter().filter(held).map(Tool::PowerUp);
                let first = self.by_pad.then_some(Tool::Zoom).into_iter().chain([Tool::Move]);
                first.chain(power_ups).chain([Tool::EndTurn]).collect()
            }
        };
        let undo = self.undo.filter(|&tool| tool == Tool::Undo);
        undo.into_iter().chain(self.may_agree.then_some(Tool::Agree)).chain(beside).collect()
    }

    /// Whether the selection is one that `tool` began.
    pub fn is_using(&self, tool: Tool) -> bool {
        match tool {
            Tool::Move => self.selection.is_moving(),
            Tool::PowerUp(kind) => self.selection == Selection::Aiming(kind),
            _ => false,
        }
    }

    pub fn is_enabled(&self, frame: &Frame, tool: Tool) -> bool {
        let acts = frame.running && self.turn.is_some();
        match tool {
            Tool::Reveal | Tool::Reopen => true,
            Tool::Agree => frame.running,
            Tool::Move => acts && frame.state.turn().moves_left > 0,
            Tool::EndTurn => acts && !self.is_queueing(),
            _ => acts,
        }
    }

    /// Keeps up with the real frame, and gives the plan that is on the screen. Call it first.
    pub fn follow(&mut self, ui: &mut Ui, frame: &Frame) -> Option<Plan> {
        self.by_pad = ui.device() == Device::Pad;
        let (state, now, contenders) = (frame.state, frame.state.turn(), contenders(frame));
        let turn = match (self.planner.seat(frame), state.round()) {
            (Some(seat), Some(_)) => Some((Timing::Together(now.round), seat)),
            (Some(seat), None) => Some((Timing::NextTurn, seat)),
            (None, None) if state.awaits(now.seat) && frame.is_local(now.seat) => {
                Some((Timing::Now(now.round), now.seat))
            }
            (None, _) => None,
        };
        if turn != self.turn {
            (self.turn, self.selection, self.tool_focus) = (turn, Selection::Empty, None);
            (self.outbox, self.complaint) = (Outbox::default(), None);
            self.last_act = (None, ui.time());
        }
        let share_sight = contenders.iter().all(|&it| state.is_friend(contenders[0], Some(it)));
        if share_sight || !state.rules().fog {
            self.viewer = turn.map(|(_, seat)| seat).or(contenders.first().copied());
        } else if turn.is_none() && state.round().is_some() {
            self.viewer = None;
        }
        let undecided = |&seat: &Seat| state.is_playing(seat) && !state.agrees(seat);
        self.may_agree = at_the_screen(frame).iter().any(undecided) && state.is_decided();

        for event in frame.events.iter().filter(|event| frame.is_local(event.seat)) {
            match event.what {
                EventKind::Refused(why) => self.complain(ui, why),
                EventKind::Attacked { to, battle, rolls, .. } => {
                    self.practised = true;
                    self.conquered = battle.is_won(rolls).then_some(to);
                }
                _ => {}
            }
        }
        let plan = self.plan(state, contenders.len() == 1);
        let seen = plan.as_ref().map_or(state, Plan::outlook);
        if let Some(to) = self.conquered.take()
            && self.playing().is_some()
            && self.selection == Selection::Empty
            && selection::best_target(seen, to).is_some_and(|it| it.0 >= selection::LIKELY_PERCENT)
        {
            self.selection = Selection::Attacker(to);
        }
        self.selection.settle(seen);
        plan
    }

    /// One who `is_alone` at the screen still sees their orders once they are done.
    fn plan(&mut self, state: &Conquest, is_alone: bool) -> Option<Plan> {
        self.undo = None;
        let (seat, phase) = (self.viewer?, state.round().map(|round| round.phase));
        let is_open = self.playing().is_some() && !matches!(self.turn, Some((Timing::Now(_), _)));
        let is_done =
            is_alone && phase == Some(Phase::Ordering) && self.planner.is_done(state, seat);
        let plan = (is_open || is_done).then(|| self.planner.plan(state, seat))?;
        let undo = (!plan.orders().is_empty()).then_some(Tool::Undo);
        self.undo = if is_done { Some(Tool::Reopen) } else { undo };
        Some(plan)
    }

    /// Sends what has been decided, given the real frame. Call it last.
    pub fn dispatch(&mut self, ui: &mut Ui, frame: &Frame) {
        let is_together = matches!(self.turn, Some((Timing::Together(_), _)));
        // One clock cannot be shared by those who take the screen in turns.
        if self.is_changing_hands() || is_together && contenders(frame).len() > 1 {
            frame.stop_clock();
        }
        let Some(seat) = self.playing() else { return };
        if let Some(order) = self.planned.take() {
            match (self.planner.add(frame, seat, order), order) {
                (Err(why), _) => self.complain(ui, why),
                (_, Order::Attack { to, .. }) => {
                    (self.practised, self.conquered) = (true, Some(to))
                }
                _ => {}
            }
            ui.animate();
        } else if frame.running && matches!(self.turn, Some((Timing::Now(_), _))) {
            if self.outbox.is_idle()
                && ui.time() > self.last_act.1 + QUEUE_SECONDS
                && let Some(order) = self.planner.next_queued(frame.state, seat)
            {
                self.post(ui, order, None);
            }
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
        if let Some(id) = self.focus.filter(|_| frame.pinging == Some(Pinging::AtOnce)) {
            frame.ping(id.0.into(), None);
        }
        match click.map(|at| geometry.at(at)) {
            Some(Some(id)) if frame.pinging.is_some() => frame.ping(id.0.into(), None),
            Some(Some(id)) => self.click(ui, frame, id),
            Some(None) => self.selection = Selection::Empty,
            None if second_click => self.selection = Selection::Empty,
            None => {}
        }
    }

    /// The presses of the keys and pads that steer now.
    pub fn steps<'a>(&self, frame: &Frame<'a>) -> &'a [Control] {
        &frame.turn_controls(self.turn.map_or(frame.state.turn().seat, |(_, seat)| seat)).steps
    }

    /// Follows the keys and pads.
    pub fn steer(&mut self, ui: &mut Ui, frame: &Frame, geometry: &MapGeometry) {
        for &control in self.steps(frame) {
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
                // A phone has the buttons itself.
                _ if self.turn.is_some_and(|(_, seat)| frame.is_on_phone(seat)) => {}
                _ => {
                    self.tool_focus =
                        Some(tools.len() - 1).filter(|_| !contenders(frame).is_empty())
                }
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
            (Tool::EndTurn | Tool::Reveal | Tool::Reopen, _) if self.is_slip(ui, None) => {}
            (Tool::EndTurn, _) => self.post(ui, Order::EndTurn, None),
            (Tool::Reveal, _) => {
                (self.viewer, self.last_act) = (self.turn.map(|it| it.1), (None, ui.time()));
            }
            (Tool::Undo | Tool::Reopen, _) => {
                self.viewer.into_iter().for_each(|seat| self.planner.undo(frame, seat));
                self.selection = Selection::Empty;
            }
            (Tool::Agree, _) => {
                at_the_screen(frame).into_iter().for_each(|seat| frame.send(seat, Conquest::AGREE));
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
            let waits = self.turn.is_none() && !frame.state.rules().simultaneous;
            if waits && !contenders(frame).is_empty() {
                self.complain(ui, Refusal::NotYourTurn);
            }
            return;
        }
        (self.complaint, self.last_act) = (None, (Some(id), ui.time()));
        match self.selection.click(frame.state, id) {
            Ok(Some(order)) => self.post(ui, order, Some(id)),
            Ok(None) => ui.play(sounds::PICK),
            // A plan keeps orders off what fog hides as it would off a shield.
            Err(Refusal::Shielded) if !frame.confirmed.sees(frame.state.turn().seat, id) => {
                self.complain(ui, Refusal::TooFar);
            }
            Err(why) => self.complain(ui, why),
        }
    }

    fn post(&mut self, ui: &mut Ui, order: Order, clicked: Option<TerritoryId>) {
        if matches!(self.turn, Some((Timing::Now(_), _))) {
            self.outbox.post(order);
        } else {
            self.planned = Some(order);
            ui.play(sounds::PLANNED);
        }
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

/// The seats at this screen that are still in, if only through their team.
fn contenders(frame: &Frame) -> Vec<Seat> {
    frame.local_seats().into_iter().filter(|&seat| !frame.state.is_out(seat)).collect()
}

/// Those of them for whom the screen's buttons act. A player on a phone agrees to an end there.
fn at_the_screen(frame: &Frame) -> Vec<Seat> {
    contenders(frame).into_iter().filter(|&seat| !frame.is_on_phone(seat)).collect()
}
