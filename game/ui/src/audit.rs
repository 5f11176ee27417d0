//! Finds what is wrong with a frame's layout.

use crate::focus::Part;
use crate::{Rect, Ui, theme};

/// How many logical pixels two things may share, or one may lose, unnoticed.
const TOLERANCE: f32 = 1.0;

/// Where a thing belongs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Place {
    /// The area of the column that it scrolls in.
    pub scroll: Option<[u32; 4]>,
    /// See [`Ui::set_scenery`].
    pub scenery: bool,
    /// See [`Ui::set_floating`].
    pub floating: bool,
}

/// A line or a paragraph. Its rectangles are in pixels.
#[derive(Clone)]
pub(crate) struct DrawnText {
    pub text: String,
    pub rect: Rect,
    pub clip: Rect,
    /// Whether it did not fit the room that it was given.
    pub is_cut: bool,
    pub is_heading: bool,
    pub place: Place,
    pub layer: u32,
}

impl DrawnText {
    pub fn is_visible(&self) -> bool {
        self.clip.contains(self.rect.center())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Text,
    Widget,
    Panel,
}

struct Item {
    kind: Kind,
    name: String,
    rect: Rect,
    visible: Rect,
    place: Place,
}

impl Ui {
    /// What is wrong with the last frame, or with its dialog: text that is cut, things that overlap
    /// or lie off the screen, and widgets too small for a finger. What a column has scrolled out of
    /// sight is checked too.
    pub fn layout_faults(&self) -> Vec<String> {
        let slack = TOLERANCE * self.density;
        let texts =
            self.texts.iter().filter(|it| it.layer == self.focus.top_layer && !it.place.scenery);
        let mut faults = Vec::from_iter(
            texts.clone().filter(|it| it.is_cut).map(|it| format!("{:?} is cut", it.text)),
        );
        let texts = texts.map(|it| Item {
            kind: Kind::Text,
            name: format!("{:?}", it.text),
            rect: it.rect,
            visible: it.rect.intersect(it.clip),
            place: it.place,
        });
        let spots = self.focus.last_spots.iter().map(|spot| {
            let (kind, name) = match spot.part {
                Part::Cover => (Kind::Panel, "a panel".to_owned()),
                _ => (Kind::Widget, format!("`{}`", spot.id)),
            };
            Item { kind, name, rect: spot.rect, visible: spot.visible, place: spot.place }
        });
        let items = Vec::from_iter(texts.chain(spots));
        for (index, item) in items.iter().enumerate() {
            let lost = item.rect.size() - item.visible.size();
            if lost.x > slack || lost.y > slack && item.place.scroll.is_none() {
                faults.push(format!("{} lies off the screen or its area", item.name));
            }
            let size = (item.rect.size() / self.density).round();
            if item.kind == Kind::Widget && size.min_element() < theme::ROW {
                faults.push(format!("{} is only {} by {}", item.name, size.x, size.y));
            }
            let others = items[..index].iter().filter(|other| collide(item, other, slack));
            faults.extend(others.map(|other| format!("{} overlaps {}", item.name, other.name)));
        }
        faults
    }
}

/// Text may lie within a widget, and both within a panel.
fn collide(a: &Item, b: &Item, slack: f32) -> bool {
    let (inner, outer) = if a.kind <= b.kind { (a, b) } else { (b, a) };
    let together = a.place.scroll == b.place.scroll;
    let [small, large] = [inner, outer].map(|it| if together { it.rect } else { it.visible });
    let shared = small.intersect(large).size();
    let is_within = inner.kind < outer.kind && (small.size() - shared).max_element() <= slack;
    let are_panels = inner.kind == Kind::Panel;
    a.place.floating == b.place.floating
        && shared.min_element() > slack
        && !is_within
        && !are_panels
}
