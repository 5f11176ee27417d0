//! The nodes and announcements of a frame.

use super::{LOWER, PHONE, UPPER, blank, press, settle};
use crate::{Button, Field, InputEvent, Key, Rect, Request, Role, Text, Ui};

#[derive(Default)]
struct Form {
    on: bool,
    volume: f32,
    name: String,
    presses: u32,
}

impl Form {
    fn show(&mut self, ui: &mut Ui) {
        ui.scroll("form", Rect::new(0.0, 0.0, 300.0, 100.0), |ui, column| {
            ui.label("Options", column.row(44.0), Text::HEADING);
            ui.toggle(column.row(44.0), "Fog", &mut self.on);
            ui.field(column.row(44.0), Field::new("name", "Your name", 9), &mut self.name);
            ui.slider(column.row(44.0), "Music", &mut self.volume);
            let card = column.row(44.0);
            self.presses += u32::from(ui.hotspot("card", card).clicked);
            for (text, cell) in ["Duel", "For two"].into_iter().zip(card.columns::<2>(0.0)) {
                ui.label(text, cell, Text::BODY);
            }
            ui.button(column.row(44.0), Button::symbol("help", "ui/help", "Rules").enabled(false));
        });
    }
}

fn ask(ui: &mut Ui, id: &str, request: Request) {
    ui.push(InputEvent::Request(id.into(), request));
}

#[test]
fn every_widget_has_its_role_name_and_state_and_can_be_used_out_of_sight() {
    let (mut ui, mut form) = (blank(), Form::default());
    ask(&mut ui, "fog", Request::Press);
    ask(&mut ui, "music", Request::Set(0.3));
    ask(&mut ui, "card", Request::Press);
    settle(&mut ui, |ui| form.show(ui));
    let nodes = ui.nodes();
    assert_eq!(
        Vec::from_iter(nodes.iter().map(|it| (it.role.clone(), it.name.as_str(), it.enabled))),
        [
            (Role::Heading, "Options", true),
            (Role::Switch(true), "Fog", true),
            (Role::TextBox, "Your name", true),
            (Role::Text, "Music", true),
            (Role::Slider(0.3), "Music", true),
            (Role::Button, "Duel, For two", true),
            (Role::Button, "Rules", false),
        ]
    );
    assert_eq!(form.presses, 1);
}

#[test]
fn the_focus_scrolls_a_widget_into_view_and_tab_leads_into_a_text_box() {
    let (mut ui, mut form) = (blank(), Form::default());
    settle(&mut ui, |ui| form.show(ui));
    press(&mut ui, &[Key::Tab]);
    ui.push(InputEvent::Text("Ann".into()));
    ask(&mut ui, "card", Request::Focus);
    let output = settle(&mut ui, |ui| form.show(ui));
    assert_eq!((output.selected.as_deref(), &*form.name), (Some("card"), "Ann"));
    assert!(output.targets.iter().any(|it| it.id == "card") && !ui.is_typing());
}

#[test]
fn a_dialog_is_read_out_once_and_hides_what_is_under_it() {
    let (mut ui, mut said) = (blank(), Vec::new());
    for _ in 0..4 {
        let output = ui.frame(PHONE, 0.0, |ui| {
            ui.button(UPPER, "Under");
            ui.layer();
            ui.label("Leave?", UPPER, Text::HEADING);
            ui.button(LOWER, "Cancel");
        });
        said.extend(output.announcements);
    }
    assert_eq!(said, ["Leave?"]);
    assert_eq!(Vec::from_iter(ui.nodes().into_iter().map(|it| it.name)), ["Leave?", "Cancel"]);
}

#[test]
fn a_status_is_said_when_it_changes() {
    let mut ui = blank();
    let said = ["Waiting", "Waiting", "Ready", "", "Ready"]
        .map(|text| ui.frame(PHONE, 0.0, |ui| ui.status("room", text)).announcements.concat());
    assert_eq!(said, ["Waiting", "", "Ready", "", "Ready"]);
}
