//! Has the page lay real elements over the widgets. Its other half is `assets/web/widgets.js`.

use std::cell::RefCell;

use peercade_ui::{Node, Output, Rect, Role, Ui};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = peercadeEngine)]
extern "C" {
    fn show_widgets(json: &str);
    fn announce(text: &str);
}

thread_local! {
    /// What the page has. Most frames change none of it.
    static SHOWN: RefCell<Vec<Node>> = RefCell::default();
}

/// Does what a frame asked of the page.
pub(super) fn show(ui: &Ui, output: &Output, density: f32) {
    output.announcements.iter().for_each(|text| announce(text));
    // Until all typing has been taken in, the boxes know their text better.
    if ui.is_behind() {
        return;
    }
    let css_box = |rect: Rect| [rect.x, rect.y, rect.w, rect.h].map(|pixels| pixels / density);
    let fields = output.fields.iter().map(|field| {
        json!({
            "id": field.id,
            "box": css_box(field.rect),
            "text": field.text,
            "size": field.text_size / density,
            "hint": field.hint,
            "typing": field.typing,
            "selects": field.selects,
            "send": field.send.map(css_box),
        })
    });
    let describe = |Node { id, role, name, rect, enabled }: &Node| {
        let (role, state) = match *role {
            Role::Heading => ("heading", Value::Null),
            Role::Text => ("text", Value::Null),
            Role::Button => ("button", Value::Null),
            Role::Toggle(on) => ("button", on.into()),
            Role::Switch(on) => ("switch", on.into()),
            Role::Slider(value) => ("slider", value.into()),
            Role::TextBox => ("textbox", Value::Null),
        };
        json!({ "id": id, "role": role, "name": name, "state": state, "box": css_box(*rect), "enabled": enabled })
    };
    let nodes = SHOWN.with_borrow_mut(|shown| {
        let before = std::mem::replace(shown, ui.nodes());
        (*shown != before).then(|| Value::from_iter(shown.iter().map(describe)))
    });
    let frame = json!({
        "nodes": nodes,
        "fields": Value::from_iter(fields),
        "selected": output.selected,
        "dialog": ui.dialog_title(),
    });
    show_widgets(&frame.to_string());
}
