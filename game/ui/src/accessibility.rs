//! What a screen reader is told: the widgets and text of a frame, and what has just happened.

use foldhash::HashMap;

use crate::audit::{DrawnText, Place};
use crate::{Rect, Ui};

/// What a node is, and its state.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// The head of a screen or a section.
    Heading,
    /// Any other text, or the words for a picture.
    Text,
    /// A button.
    Button,
    /// A button that stays pressed, or is the current one of several; and whether it is.
    Toggle(bool),
    /// A switch, and whether it is on.
    Switch(bool),
    /// A slider, and its value from 0 to 1.
    Slider(f32),
    /// A text box. [`Output::fields`](crate::Output::fields) has the rest.
    TextBox,
}

/// One thing on the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// What it is known by from frame to frame. A widget's is that of its [`Target`](crate::Target).
    pub id: String,
    /// What it is.
    pub role: Role,
    /// What it is read as.
    pub name: String,
    /// Where it is, in pixels. It may be scrolled out of sight.
    pub rect: Rect,
    /// Whether it can be used.
    pub enabled: bool,
}

/// What a screen reader asks of a widget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// Select it, and scroll it into view.
    Focus,
    /// Press it.
    Press,
    /// Move a slider to this value.
    Set(f32),
}

#[derive(Default)]
pub(crate) struct Accessibility {
    items: Vec<Item>,
    /// What each [`Ui::status`] said in this frame, and in the last.
    statuses: HashMap<String, String>,
    last_statuses: HashMap<String, String>,
    /// The title of the dialog that has been read out.
    dialog: Option<String>,
}

/// A node that is no drawn text.
struct Item {
    node: Node,
    /// How many texts were drawn before it.
    order: usize,
    /// Whether its name is made of the text that is drawn on it.
    takes_text: bool,
    place: Place,
}

impl Accessibility {
    /// Forgets the nodes, for a new frame or a dialog.
    pub fn clear(&mut self) {
        self.items.clear();
    }
}

impl Item {
    fn holds(&self, text: &DrawnText) -> bool {
        self.place == text.place && self.node.rect.contains(text.rect.center())
    }
}

impl Ui {
    /// Has a screen reader say `text`, once.
    pub fn announce(&mut self, text: &str) {
        if !self.scope.inert {
            self.output.announcements.push(text.to_owned());
        }
    }

    /// Has it say `text`, unless the last frame had the same under `key`.
    pub fn status(&mut self, key: &str, text: &str) {
        if self.scope.inert || text.is_empty() {
            return;
        }
        if self.accessibility.last_statuses.get(key).is_none_or(|last| last != text) {
            self.announce(text);
        }
        self.accessibility.statuses.insert(key.to_owned(), text.to_owned());
    }

    /// Gives a picture words. They also stand for any text that is then drawn in `rect`.
    pub fn describe(&mut self, rect: Rect, text: &str) {
        self.add_node("", rect, Role::Text, Some(text), true);
    }

    /// A button for a screen reader alone, such as a tile of a board that others point at. Says
    /// whether it was pressed.
    pub fn spoken_button(&mut self, id: &str, rect: Rect, name: &str) -> bool {
        self.add_node(id, rect, Role::Button, Some(name), true);
        self.take_request(id) == Some(Request::Press)
    }

    /// The last frame, or its dialog, in the order of drawing.
    pub fn nodes(&self) -> Vec<Node> {
        let (mut items, mut nodes) = (self.accessibility.items.iter().peekable(), Vec::new());
        // Each item so far, with its place among the nodes.
        let mut begun: Vec<(&Item, usize)> = Vec::new();
        for index in 0..=self.texts.len() {
            while let Some(item) = items.next_if(|item| item.order <= index) {
                begun.push((item, nodes.len()));
                nodes.push(item.node.clone());
            }
            let is_read = |it: &&DrawnText| it.layer == self.focus.top_layer && !it.place.scenery;
            let Some(text) = self.texts.get(index).filter(is_read) else { continue };
            match begun.iter().rfind(|(item, _)| item.holds(text)) {
                Some(&(item, at)) if item.takes_text => {
                    let name = &mut nodes[at].name;
                    name.extend([if name.is_empty() { "" } else { ", " }, &text.text]);
                }
                Some(_) => {}
                None => nodes.push(text_node(text)),
            }
        }
        // Text is known by the widget before it, so that no widget moves when text comes or goes.
        let (mut widget, mut count) = (String::new(), 0);
        for node in &mut nodes {
            count += 1;
            if node.id.is_empty() {
                node.id = format!("{widget}/{count}");
            } else {
                (widget, count) = (node.id.clone(), 0);
            }
        }
        nodes
    }

    /// The title of the last frame's dialog, if it had one.
    pub fn dialog_title(&self) -> Option<&str> {
        let layer = Some(self.focus.top_layer).filter(|&layer| layer > 0)?;
        self.texts.iter().find(|text| text.layer == layer).map(|text| text.text.as_str())
    }

    /// Adds a node. Without a `name`, it takes the text that is drawn on it.
    pub(crate) fn add_node(
        &mut self,
        id: &str,
        rect: Rect,
        role: Role,
        name: Option<&str>,
        enabled: bool,
    ) {
        if self.listens() {
            let (id, takes_text) = (id.to_owned(), name.is_none());
            let name = name.unwrap_or_default().to_owned();
            let node = Node { id, role, name, rect: self.to_pixels(rect), enabled };
            let (order, place) = (self.texts.len(), self.scope.place);
            self.accessibility.items.push(Item { node, order, takes_text, place });
        }
    }

    /// Gives the widget that was added last the role that its own response has led to.
    pub(crate) fn set_role(&mut self, role: Role) {
        let listens = self.listens();
        if let Some(item) = self.accessibility.items.last_mut().filter(|_| listens) {
            item.node.role = role;
        }
    }

    /// `id`, numbered if an earlier node of this frame has it.
    pub(crate) fn unique_id(&self, id: &str) -> String {
        let is_same = |item: &&Item| item.node.id.split('#').next() == Some(id);
        match self.accessibility.items.iter().filter(is_same).count() {
            0 => id.to_owned(),
            repeats => format!("{id}#{}", repeats + 1),
        }
    }

    pub(crate) fn take_request(&mut self, id: &str) -> Option<Request> {
        let listens = self.listens();
        self.input.request.take_if(|it| listens && it.0 == id).map(|(_, request)| request)
    }

    /// Reads out a dialog that has opened.
    pub(crate) fn end_announcements(&mut self) {
        self.accessibility.last_statuses = std::mem::take(&mut self.accessibility.statuses);
        let title = self.dialog_title().map(str::to_owned);
        if title != self.accessibility.dialog && title.is_some() {
            let words =
                self.nodes().into_iter().filter(|it| matches!(it.role, Role::Heading | Role::Text));
            self.output.announcements.push(Vec::from_iter(words.map(|it| it.name)).join("\n"));
        }
        self.accessibility.dialog = title;
    }
}

fn text_node(text: &DrawnText) -> Node {
    // A score has the lettering of a title, too.
    let is_heading = text.is_heading && text.text.contains(char::is_alphabetic);
    Node {
        id: String::new(),
        role: if is_heading { Role::Heading } else { Role::Text },
        name: text.text.clone(),
        rect: text.rect,
        enabled: true,
    }
}
