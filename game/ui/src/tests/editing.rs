//! Text boxes, in any script.

use glam::vec2;

use super::{UPPER, blank, click, press, settle};
use crate::{Edit, Field, InputEvent, Key, Output, Phase, Text, Ui};

const FAMILY: &str = "👨‍👩‍👧‍👦";

/// A box for five characters that has the keyboard.
struct TextBox {
    ui: Ui,
    text: String,
    copied: Vec<String>,
}

impl TextBox {
    fn holding(text: &str) -> TextBox {
        let mut text_box = TextBox { ui: blank(), text: text.into(), copied: Vec::new() };
        click(&mut text_box.ui, UPPER.at(0.95, 0.5));
        text_box.after(&[], &[Key::End]);
        text_box
    }

    fn settle(&mut self) -> Output {
        settle(&mut self.ui, |ui| {
            ui.field(UPPER, Field::new("name", "Name", 5).correcting(), &mut self.text);
            self.copied.extend(ui.output.copied.clone());
        })
    }

    fn after(&mut self, events: &[InputEvent], keys: &[Key]) -> &str {
        events.iter().for_each(|event| self.ui.push(event.clone()));
        press(&mut self.ui, keys);
        self.settle();
        &self.text
    }
}

fn typed(text: &str) -> InputEvent {
    InputEvent::Text(text.into())
}

#[test]
fn the_limit_the_caret_and_erasing_go_by_grapheme() {
    for grapheme in ["e\u{323}\u{302}", "क्षि", "ที่", "🇯🇵", FAMILY] {
        let mut name = TextBox::holding("");
        assert_eq!(name.after(&[typed(&grapheme.repeat(9))], &[]), grapheme.repeat(5));
        assert_eq!(name.after(&[], &[Key::Backspace, Key::Home, Key::Delete]), grapheme.repeat(3));
        name.after(&[], &[Key::Right]);
        assert_eq!(name.after(&[typed("x")], &[]), format!("{grapheme}x{grapheme}{grapheme}"));
    }
}

#[test]
fn a_full_box_takes_an_accent_and_loses_nothing_to_what_is_typed_in_its_middle() {
    let mut name = TextBox::holding("abcde");
    assert_eq!(name.after(&[typed("\u{301}f")], &[Key::Home]), "abcde\u{301}");
    assert_eq!(name.after(&[typed("x")], &[]), "abcde\u{301}");
}

#[test]
fn a_selection_is_copied_cut_and_replaced() {
    let mut name = TextBox::holding(&format!("ab{FAMILY}"));
    let [left, home] = [Key::Left, Key::Home].map(|key| InputEvent::Edit(Edit::SelectTo(key)));
    let [copy, cut] = [Edit::Copy, Edit::Cut].map(InputEvent::Edit);
    assert_eq!(name.after(&[copy.clone(), left.clone(), copy, left, cut], &[]), "a");
    assert_eq!(name.copied, [FAMILY.to_owned(), format!("b{FAMILY}")]);
    assert_eq!(name.after(&[home, typed("z")], &[]), "z");
}

#[test]
fn the_mouse_selects_whole_graphemes() {
    let mut name = TextBox::holding(&format!("a{FAMILY}bc"));
    let [from, to] = ["a", &format!("a{FAMILY}")].map(|it| name.ui.measure(it, Text::BODY));
    for (phase, x) in [(Phase::Down, from + 4.0), (Phase::Move, to), (Phase::Up, to + 2.0)] {
        name.ui.push(InputEvent::Mouse(phase, UPPER.at(0.0, 0.5) + vec2(12.0 + x, 0.0)));
    }
    name.settle();
    assert_eq!(name.after(&[], &[Key::Backspace]), "abc");
}

#[test]
fn in_arabic_the_caret_ends_on_the_left_and_the_arrows_lead_where_they_point() {
    let mut name = TextBox::holding("محمد");
    let at_the_end = name.settle().fields[0].caret.x;
    name.after(&[], &[Key::Right]);
    assert!(name.settle().fields[0].caret.x > at_the_end + 3.0);
    assert_eq!(name.after(&[], &[Key::Backspace]), "محد");
}

#[test]
fn what_an_input_method_composes_shows_and_is_typed_only_once_it_is_done() {
    let mut name = TextBox::holding("a");
    assert_eq!(name.after(&[InputEvent::Composing("ねこ".into())], &[]), "a");
    assert_eq!(name.settle().texts, ["aねこ"]);
    assert_eq!(name.after(&[InputEvent::Composing(String::new()), typed("猫")], &[]), "a猫");
    assert_eq!(name.settle().texts, ["a猫"]);
}
