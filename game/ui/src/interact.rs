//! Which widget a click or a key belongs to.

use glam::Vec2;

use crate::focus::{Part, Spot};
use crate::{Device, Key, Rect, Request, Role, Target, Ui, sound};

/// What the player is doing to a widget.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Response {
    /// The mouse is over it.
    pub hovered: bool,
    /// It is being pressed.
    pub held: bool,
    /// The keyboard or a gamepad has selected it.
    pub focused: bool,
    /// It was clicked, tapped or chosen in this frame.
    pub clicked: bool,
}

impl Ui {
    /// Begins a dialog: all that was drawn before it stops listening.
    pub fn layer(&mut self) {
        self.focus.layer += 1;
        self.focus.spots.clear();
        self.accessibility.clear();
        self.output.targets.clear();
        self.output.fields.clear();
    }

    /// An invisible button, for something that the caller draws. Tests find it by `id`, and a screen
    /// reader names it by the text that is then drawn on it.
    pub fn hotspot(&mut self, id: &str, rect: Rect) -> Response {
        self.interact(id, rect, Part::Widget, None)
    }

    /// An invisible pad, such as a mini-map. Gives the point where it is being pressed.
    pub fn held_at(&mut self, id: &str, rect: Rect) -> Option<Vec2> {
        self.mark(id, rect);
        self.add_spot(id, rect, Part::Widget);
        let grip = self.input.contacts.iter().find(|it| rect.contains(self.to_local(it.start)));
        grip.filter(|_| self.listens()).map(|grip| self.to_local(grip.position))
    }

    /// Tells tests where to click for `id`, and does nothing else.
    pub fn mark(&mut self, id: &str, rect: Rect) {
        let rect = self.to_pixels(rect).intersect(self.scope.clip);
        if self.listens() && !rect.is_empty() {
            self.output.targets.push(Target { id: id.to_owned(), rect });
        }
    }

    /// Keeps [`Ui::pointer`] from seeing what happens in `rect`, as under a panel.
    pub fn cover(&mut self, rect: Rect) {
        self.add_spot("", rect, Part::Cover);
    }

    /// Keeps Space from choosing a widget that the player has not moved to, on a screen where it is
    /// more likely meant as text or for the game. Call it before the widgets.
    pub fn reserve_space(&mut self) {
        self.focus.space_chooses &= self.focus.steered || !self.listens();
    }

    /// Says that another screen shows, on which the player has not selected anything yet. A screen
    /// reader says its `name` first.
    pub fn begin_screen(&mut self, name: &str) {
        self.focus.steered = false;
        self.output.announcements.splice(..0, (!name.is_empty()).then(|| name.to_owned()));
    }

    /// Whether a dialog is open.
    pub fn has_dialog(&self) -> bool {
        self.focus.layer > 0
    }

    /// Whether a text box has the keyboard.
    pub fn is_typing(&self) -> bool {
        self.focus.typing.is_some()
    }

    /// Whether what is drawn now gets input: it is not inert, and under no dialog.
    pub fn listens(&self) -> bool {
        !self.scope.inert && self.focus.layer >= self.focus.top_layer
    }

    /// Adds a button to the frame. Without a `name`, it takes the text that is drawn on it.
    pub(crate) fn interact(
        &mut self,
        id: &str,
        rect: Rect,
        part: Part,
        name: Option<&str>,
    ) -> Response {
        if !self.listens() {
            return Response::default();
        }
        let id = self.unique_id(id);
        self.add_node(&id, rect, Role::Button, name, true);
        self.mark(&id, rect);
        self.add_spot(&id, rect, part);

        let visible = self.to_pixels(rect).intersect(self.scope.clip);
        let later = || self.focus.last_spots.iter().skip_while(|spot| spot.id != id).skip(1);
        let hits = |at: Vec2| {
            visible.contains(at)
                && !later().any(|it| it.part != Part::Cover && it.visible.contains(at))
        };
        let hovered = self.input.hover.is_some_and(hits);
        let held =
            self.input.contacts.iter().any(|it| !it.ended && hits(it.start) && hits(it.position));
        let click = self.input.click.take_if(|at| hits(*at));
        // The first half of a double click may have put another widget under the second.
        let is_slip = |first: &String| *first != id || part == Part::Irreversible;
        let click = click.filter(|_| !self.input.doubles.as_ref().is_some_and(is_slip));
        let request = self.take_request(&id);
        if request == Some(Request::Focus) {
            self.focus.asked_for = Some(id.clone());
        }
        let selected = self.scope.navigable && self.focus.selected.as_ref() == Some(&id);
        let chosen =
            selected && (self.key(Key::Enter) || self.focus.space_chooses && self.key(Key::Space));
        if let Some(at) = click {
            self.input.note_click(&id, at);
            if self.scope.navigable {
                (self.focus.selected, self.focus.pinned, self.focus.steered) =
                    (Some(id), true, false);
            }
        }
        let pressed = click.is_some() || request == Some(Request::Press);
        let focused = selected && matches!(self.input.device, Device::Keys | Device::Pad);
        Response { hovered, held, focused, clicked: pressed || chosen }
    }

    fn add_spot(&mut self, id: &str, rect: Rect, part: Part) {
        if self.listens() {
            let rect = self.to_pixels(rect);
            let navigable = self.scope.navigable && part != Part::Cover;
            let (visible, place) = (rect.intersect(self.scope.clip), self.scope.place);
            self.focus.spots.push(Spot {
                id: id.to_owned(),
                rect,
                visible,
                part,
                navigable,
                place,
            });
        }
    }

    pub(crate) fn is_free(&self, pixel: Vec2) -> bool {
        self.listens()
            && self.scope.clip.contains(pixel)
            && !self.focus.last_spots.iter().any(|spot| spot.visible.contains(pixel))
    }

    pub(crate) fn has_stop_in(&self, pixels: Rect) -> bool {
        self.focus
            .last_spots
            .iter()
            .any(|it| it.navigable && !it.visible.intersect(pixels).is_empty())
    }

    /// Moves the selection by a key that nothing else wanted.
    pub(crate) fn end_focus(&mut self) {
        let focus = &mut self.focus;
        focus.last_spots = std::mem::take(&mut focus.spots);
        let relayered = focus.top_layer != focus.layer;
        focus.top_layer = std::mem::take(&mut focus.layer);
        let stops: Vec<&Spot> = focus.last_spots.iter().filter(|spot| spot.navigable).collect();
        focus.steered &= !relayered;
        let is_safe = |spot: &&Spot| spot.part != Part::Irreversible;
        let current = stops.iter().position(|spot| {
            Some(&spot.id) == focus.selected.as_ref() && (focus.steered || is_safe(spot))
        });
        let moved = self.input.key.and_then(|key| step(&stops, current, key));
        let asked_for = focus.asked_for.take();
        let asked_for = stops.iter().position(|spot| Some(&spot.id) == asked_for.as_ref());
        let moved = moved.or(asked_for);
        focus.pinned = moved.is_some() || focus.pinned && current.is_some();
        focus.steered = moved.is_some() || focus.steered && current.is_some();
        let default = stops.iter().position(|spot| spot.part == Part::Default);
        let opening = default.or_else(|| stops.iter().position(is_safe));
        let next = moved.or(current.filter(|_| focus.pinned)).or(opening).map(|at| stops[at]);
        let changed = focus.selected.as_ref() != next.map(|spot| &spot.id);
        focus.selected = next.map(|spot| spot.id.clone());
        self.output.selected.clone_from(&focus.selected);
        focus.moved_to = moved.and(next).map(|spot| spot.rect);
        // A click or a key may have given the keyboard to a box that only the next frame draws.
        let gone = |id: &str| !self.input.acted && !self.output.fields.iter().any(|it| it.id == id);
        focus.typing.take_if(|id| moved.is_some() || gone(id));
        let is_entered =
            asked_for.is_some() || matches!(self.input.key, Some(Key::Tab | Key::BackTab));
        if moved.is_some() {
            self.select_field(is_entered);
        }
        if relayered || changed {
            self.animate();
        }
        if moved.is_some() {
            self.play(sound::TICK);
        }
    }
}

/// The stop that a key leads to.
fn step(stops: &[&Spot], from: Option<usize>, key: Key) -> Option<usize> {
    let Some(from) = from else {
        let moves =
            matches!(key, Key::Tab | Key::BackTab | Key::Up | Key::Down | Key::Left | Key::Right);
        return (moves && !stops.is_empty()).then_some(0);
    };
    let way = match key {
        Key::Tab => return Some((from + 1) % stops.len()),
        Key::BackTab => return Some((from + stops.len() - 1) % stops.len()),
        Key::Up => Vec2::NEG_Y,
        Key::Down => Vec2::Y,
        Key::Left => Vec2::NEG_X,
        Key::Right => Vec2::X,
        _ => return None,
    };
    let here = stops[from].rect;
    let cost = |there: Rect| {
        let offset = there.center() - here.center();
        let gap = offset.abs() - (here.size() + there.size()) / 2.0;
        let (ahead, aside) = (gap.dot(way.abs()), gap.dot(way.perp().abs()).max(0.0));
        (offset.dot(way) > 0.0 && ahead > -2.0)
            .then(|| ahead + 4.0 * aside + 0.05 * offset.length())
    };
    let costs =
        stops.iter().enumerate().filter_map(|(index, spot)| Some((index, cost(spot.rect)?)));
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}
