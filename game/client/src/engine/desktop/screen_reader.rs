//! Hands the widgets to the desktop's screen readers, through AccessKit.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use accesskit::{
    Action, ActionData, Live, NodeId, TextPosition, TextSelection, Tree, TreeId, TreeUpdate,
};
use bevy::a11y::{AccessibilityRequested, ActionRequest, ManageAccessibilityUpdates};
use bevy::ecs as bevy_ecs;
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::winit::accessibility::ACCESS_KIT_ADAPTERS;
use peercade_ui::{FieldOutput, InputEvent, Node, Output, Request, Role};
use unicode_segmentation::UnicodeSegmentation;

use super::Client;

/// How many announcements stay in the tree, for a screen reader that is slow to look.
const KEPT_ANNOUNCEMENTS: usize = 8;
const SLIDER_STEP: f32 = 0.1;

/// What has been handed over.
#[derive(Resource, Default)]
struct Published {
    nodes: Vec<Node>,
    /// Each with its number. A new node is read out even if it says the same as the last.
    announcements: VecDeque<(u64, String)>,
}

/// Does nothing until a screen reader asks.
pub fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<ManageAccessibilityUpdates>().set(false);
    let is_requested = |requested: Res<AccessibilityRequested>| requested.get();
    let systems = (take_requests.before(super::frame), publish.after(super::frame));
    app.init_resource::<Published>().add_systems(Update, systems.run_if(is_requested));
}

fn take_requests(
    mut requests: MessageReader<ActionRequest>,
    published: Res<Published>,
    mut client: ResMut<Client>,
) {
    for request in requests.read() {
        let node = published.nodes.iter().find(|node| id_of(&node.id) == request.target_node);
        if let Some(event) =
            node.and_then(|node| event(node, request.action, request.data.as_ref()))
        {
            client.ui.push(event);
        }
    }
}

fn event(node: &Node, action: Action, data: Option<&ActionData>) -> Option<InputEvent> {
    let id = node.id.clone();
    let request = match (action, data, &node.role) {
        (Action::Click, ..) => Request::Press,
        (Action::Focus | Action::ScrollIntoView, ..) => Request::Focus,
        (Action::Increment, _, Role::Slider(value)) => Request::Set(value + SLIDER_STEP),
        (Action::Decrement, _, Role::Slider(value)) => Request::Set(value - SLIDER_STEP),
        (Action::SetValue, Some(ActionData::NumericValue(percent)), _) => {
            Request::Set(*percent as f32 / 100.0)
        }
        (Action::SetValue, Some(ActionData::Value(text)), Role::TextBox) => {
            return Some(InputEvent::Edited { id, text: text.to_string(), submitted: false });
        }
        _ => return None,
    };
    Some(InputEvent::Request(id, request))
}

fn publish(
    client: Res<Client>,
    window: Single<Entity, With<Window>>,
    mut published: ResMut<Published>,
    _main_thread: NonSendMarker,
) {
    published.nodes = client.ui.nodes();
    for text in &client.output.announcements {
        let number = published.announcements.back().map_or(0, |(last, _)| last + 1);
        published.announcements.push_back((number, text.clone()));
    }
    let spare = published.announcements.len().saturating_sub(KEPT_ANNOUNCEMENTS);
    published.announcements.drain(..spare);
    ACCESS_KIT_ADAPTERS.with_borrow_mut(|adapters| {
        if let Some(adapter) = adapters.get_mut(&*window) {
            // Bevy has begun the tree with this root.
            adapter.update_if_active(|| published.tree(NodeId(window.to_bits()), &client));
        }
    });
}

impl Published {
    fn tree(&self, root: NodeId, Client { ui, app, output, .. }: &Client) -> TreeUpdate {
        let mut nodes = Vec::from_iter(self.nodes.iter().flat_map(|node| convert(node, output)));
        let mut children = Vec::from_iter(self.nodes.iter().map(|node| id_of(&node.id)));
        if let Some(title) = ui.dialog_title() {
            let (id, mut dialog) =
                (id_of(("dialog", title)), accesskit::Node::new(accesskit::Role::Dialog));
            dialog.set_label(title);
            dialog.set_modal();
            dialog.set_children(std::mem::replace(&mut children, vec![id]));
            nodes.push((id, dialog));
        }
        for (number, text) in &self.announcements {
            let (id, mut node) =
                (id_of(("announcement", number)), accesskit::Node::new(accesskit::Role::Label));
            node.set_value(text.as_str());
            node.set_live(Live::Polite);
            nodes.push((id, node));
            children.push(id);
        }
        let mut window = accesskit::Node::new(accesskit::Role::Window);
        window.set_label(app.title());
        window.set_children(children);
        nodes.push((root, window));

        let typing = output.fields.iter().find(|field| field.typing).map(|field| &field.id);
        let focus =
            self.nodes.iter().find(|node| Some(&node.id) == typing.or(output.selected.as_ref()));
        let focus = focus.map_or(root, |node| id_of(&node.id));
        TreeUpdate { nodes, tree: Some(Tree::new(root)), tree_id: TreeId::ROOT, focus }
    }
}

/// A node, and for a text box the one that holds its text.
fn convert(node: &Node, output: &Output) -> Vec<(NodeId, accesskit::Node)> {
    let mut it = accesskit::Node::new(match node.role {
        Role::Heading => accesskit::Role::Heading,
        Role::Text => accesskit::Role::Label,
        Role::Button | Role::Toggle(_) => accesskit::Role::Button,
        Role::Switch(_) => accesskit::Role::Switch,
        Role::Slider(_) => accesskit::Role::Slider,
        Role::TextBox => accesskit::Role::TextInput,
    });
    let (min, max) = (node.rect.min().as_dvec2(), node.rect.max().as_dvec2());
    it.set_bounds(accesskit::Rect::new(min.x, min.y, max.x, max.y));
    match node.role {
        Role::Text => it.set_value(node.name.as_str()),
        _ => it.set_label(node.name.as_str()),
    }
    let actions: &[Action] = match node.role {
        Role::Heading | Role::Text => &[],
        _ if !node.enabled => {
            it.set_disabled();
            &[]
        }
        Role::Slider(_) => &[Action::Focus, Action::Increment, Action::Decrement, Action::SetValue],
        Role::TextBox => &[Action::Focus, Action::Click, Action::SetValue],
        _ => &[Action::Focus, Action::Click, Action::ScrollIntoView],
    };
    actions.iter().for_each(|&action| it.add_action(action));
    match node.role {
        Role::Toggle(on) | Role::Switch(on) => it.set_toggled(on.into()),
        Role::Slider(value) => {
            it.set_numeric_value((f64::from(value) * 100.0).round());
            it.set_min_numeric_value(0.0);
            it.set_max_numeric_value(100.0);
        }
        _ => {}
    }
    let field = output.fields.iter().find(|field| field.id == node.id);
    let run = field.map(|field| text_run(&mut it, field));
    run.into_iter().chain([(id_of(&node.id), it)]).collect()
}

/// Gives a text box its text, by graphemes, and its selection.
fn text_run(text_box: &mut accesskit::Node, field: &FieldOutput) -> (NodeId, accesskit::Node) {
    let (id, mut run) =
        (id_of(("text", &field.id)), accesskit::Node::new(accesskit::Role::TextRun));
    // AccessKit counts a character's bytes in a byte, and a tower of accents can have more.
    let characters = Vec::from_iter(field.text.graphemes(true).flat_map(|grapheme| {
        match u8::try_from(grapheme.len()) {
            Ok(bytes) => vec![bytes],
            Err(_) => grapheme.chars().map(|part| part.len_utf8() as u8).collect(),
        }
    }));
    let [anchor, focus] = field.selection.map(|byte| {
        let ends = characters.iter().scan(0, |end, &bytes| {
            *end += usize::from(bytes);
            Some(*end)
        });
        TextPosition { node: id, character_index: ends.take_while(|&end| end <= byte).count() }
    });
    if field.typing {
        text_box.set_text_selection(TextSelection { anchor, focus });
    }
    text_box.set_placeholder(field.hint.as_str());
    text_box.set_children([id]);
    run.set_value(field.text.as_str());
    run.set_character_lengths(characters);
    (id, run)
}

fn id_of(name: impl Hash) -> NodeId {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    NodeId(hasher.finish())
}
