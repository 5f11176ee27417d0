//! Whole frames, driven as a player drives them.

mod editing;
mod screen_reader;
mod text_size;

use glam::{Vec2, vec2};

use crate::sound::{self, Mixer};
use crate::{
    Button, Color, Device, Field, Host, InputEvent, Key, Note, Output, Phase, Rect, SystemText,
    Text, Ui, Viewport, Wave,
};

pub const UPPER: Rect = Rect::new(10.0, 10.0, 200.0, 40.0);
pub const LOWER: Rect = Rect::new(10.0, 60.0, 200.0, 40.0);
pub const PHONE: Viewport = Viewport { pixels: vec2(390.0, 800.0), density: 1.0 };

const HOST: Host =
    Host { svg: |_| None, text_engine: || Box::new(SystemText::default()), edits_text: false };

pub fn blank() -> Ui {
    Ui::new(HOST)
}

/// Runs frames until the screen asks for no more, and gives the last.
pub fn settle(ui: &mut Ui, mut draw: impl FnMut(&mut Ui)) -> Output {
    let mut frames = (0..50).map(|_| ui.frame(PHONE, 0.0, &mut draw));
    frames.find(|output| output.redraw_in.is_none()).expect("the screen comes to rest")
}

pub fn click(ui: &mut Ui, at: Vec2) {
    for phase in [Phase::Down, Phase::Up] {
        ui.push(InputEvent::Mouse(phase, at));
    }
}

pub fn press(ui: &mut Ui, keys: &[Key]) {
    keys.iter().for_each(|&key| ui.push(InputEvent::Key(key, Device::Keys)));
}

/// The buttons that get pressed on a screen with two.
fn pressed(ui: &mut Ui) -> Vec<&'static str> {
    let mut pressed = Vec::new();
    settle(ui, |ui| {
        pressed.extend(ui.button(UPPER, "Upper").then_some("upper"));
        pressed.extend(ui.button(LOWER, Button::new("Lower").primary()).then_some("lower"));
    });
    pressed
}

#[test]
fn clicks_within_one_frame_all_count_in_order() {
    let mut ui = blank();
    [LOWER, UPPER, UPPER].iter().for_each(|rect| click(&mut ui, rect.center()));
    assert_eq!(pressed(&mut ui), ["lower", "upper", "upper"]);
}

#[test]
fn a_drag_is_not_a_click() {
    let mut ui = blank();
    ui.push(InputEvent::Touch(1, Phase::Down, UPPER.at(0.1, 0.5)));
    ui.push(InputEvent::Touch(1, Phase::Up, UPPER.at(0.9, 0.5)));
    assert_eq!(pressed(&mut ui), [""; 0]);
}

#[test]
fn the_keyboard_starts_on_the_primary_button_and_the_arrows_move_on() {
    let mut ui = blank();
    pressed(&mut ui);
    press(&mut ui, &[Key::Enter, Key::Up, Key::Space]);
    assert_eq!(pressed(&mut ui), ["lower", "upper"]);
}

#[test]
fn a_dialog_takes_clicks_from_what_is_under_it_until_it_closes() {
    let (mut ui, mut open, mut under) = (blank(), true, 0);
    let mut screen = |ui: &mut Ui| {
        under += u32::from(ui.button(UPPER, "Under"));
        if open {
            ui.layer();
            open = !ui.button(LOWER, "Close");
        }
    };
    assert_eq!(settle(&mut ui, &mut screen).targets.len(), 1);
    [UPPER, LOWER, UPPER].iter().for_each(|rect| click(&mut ui, rect.center()));
    settle(&mut ui, &mut screen);
    assert_eq!(under, 1);
}

#[test]
fn a_text_box_keeps_to_its_limit_and_erases_whole_characters() {
    let (mut ui, mut text, mut submitted) = (blank(), String::from("old"), false);
    click(&mut ui, UPPER.center());
    ui.push(InputEvent::Text(format!("é\u{7}猫🎲{}", "x".repeat(10_000))));
    press(&mut ui, &[Key::End, Key::Left, Key::Backspace, Key::Enter]);
    settle(&mut ui, |ui| {
        submitted |= ui.field(UPPER, Field::new("name", "", 4), &mut text).submitted;
    });
    assert_eq!((text.as_str(), submitted), ("é猫x", true));
}

#[test]
fn any_text_stays_in_its_room() {
    for text in ["W".repeat(10_000), "猫🎲 <b>é</b> ".repeat(40)] {
        let output = settle(&mut blank(), |ui| {
            ui.label(&text, UPPER, Text::BODY);
            ui.paragraph(&text, LOWER, Text::BODY);
        });
        let right = output.mesh.positions.iter().map(|[x, ..]| *x).fold(0.0, f32::max);
        assert!((190.0..UPPER.right() + 3.0).contains(&right), "{right}");
    }
}

#[test]
fn shapes_are_cut_off_at_the_clip() {
    let output = settle(&mut blank(), |ui| {
        ui.clip(UPPER);
        ui.circle(UPPER.center(), 150.0, Color::WHITE);
    });
    let corner = |&index: &u32| Vec2::from(output.mesh.positions[index as usize]);
    let corners = Vec::from_iter(output.mesh.indices.iter().map(corner));
    assert!(!corners.is_empty() && corners.iter().all(|&at| UPPER.inset(-0.01).contains(at)));
}

#[test]
fn a_list_scrolls_to_the_selected_button() {
    let mut ui = blank();
    let list = |ui: &mut Ui| {
        ui.scroll("list", Rect::new(0.0, 0.0, 200.0, 120.0), |ui, column| {
            for number in 0..10 {
                ui.button(column.row(40.0), number.to_string().as_str());
            }
        });
    };
    let shows_last = |output: Output| output.targets.iter().any(|target| target.id == "9");
    assert!(!shows_last(settle(&mut ui, list)));
    press(&mut ui, &[Key::Down; 9]);
    assert!(shows_last(settle(&mut ui, list)));
}

#[test]
fn a_sound_plays_once_and_a_hum_for_as_long_as_it_is_asked_for() {
    let mixer = Mixer::default();
    mixer.set_volumes([1.0; 2]);
    let mut stream = mixer.stream();
    let mut sounds_for_a_second =
        || (0..sound::SAMPLE_RATE).filter(|_| stream.sample() != 0.0).count() > 0;

    mixer.follow(&settle(&mut blank(), |ui| ui.play(sound::CLICK)));
    assert_eq!([sounds_for_a_second(), sounds_for_a_second()], [true, false]);
    mixer.follow(&settle(&mut blank(), |ui| ui.hum(sound::CLICK)));
    assert_eq!([sounds_for_a_second(), sounds_for_a_second()], [true, true]);
    mixer.follow(&Output::default());
    sounds_for_a_second();
    assert!(!sounds_for_a_second());
}

#[test]
fn kept_shapes_look_the_same_and_are_drawn_anew_when_their_key_or_scale_changes() {
    let (mut ui, mut drawn) = (blank(), 0);
    let dot = |ui: &mut Ui| ui.circle(Vec2::splat(50.0), 20.0, Color::WHITE);
    for (key, x, scale, times) in
        [(1, 0.0, 1.0, 1), (1, 345.0, 1.0, 1), (2, 0.0, 1.0, 2), (2, 0.0, 2.0, 3), (1, 0.0, 1.0, 4)]
    {
        let place = |ui: &mut Ui| {
            dot(ui);
            ui.translate(Vec2::X * x);
            ui.scale(scale);
        };
        let kept = settle(&mut ui, |ui| {
            place(ui);
            ui.keep(key, |ui| {
                drawn += 1;
                dot(ui);
            });
        });
        let plain = settle(&mut blank(), |ui| {
            place(ui);
            dot(ui);
        });
        assert_eq!(drawn, times);
        let mut corners = kept.mesh.positions.iter().zip(&plain.mesh.positions);
        assert!(corners.all(|(&a, &b)| Vec2::from(a).distance(b.into()) < 0.01));
        assert_eq!(kept.mesh.indices, plain.mesh.indices);
    }
}

#[test]
fn kept_text_is_listed_while_in_view_and_drawn_anew_once_the_texture_starts_afresh() {
    const SQUARE: &[u8] = br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>"#;
    let mut ui = Ui::new(Host { svg: |_| Some(SQUARE), ..HOST });
    let mut drawn = 0;
    let mut frame = |x: f32, posters: u8| {
        let output = ui.frame(PHONE, 0.0, |ui| {
            ui.translate(Vec2::X * x);
            ui.keep("greeting", |ui| {
                drawn += 1;
                ui.text("Hello", UPPER.center(), Text::BODY);
            });
            (0..posters).for_each(|n| ui.art(&n.to_string(), Rect::new(0.0, 0.0, 1e3, 1e3)));
        });
        (output.texts.len(), drawn)
    };
    assert_eq!([frame(0.0, 0), frame(0.0, 0), frame(500.0, 0)], [(1, 1), (1, 1), (0, 1)]);
    assert_eq!([frame(0.0, 9), frame(0.0, 0)], [(1, 1), (1, 2)]);
}

#[test]
fn a_round_shape_covers_its_own_box_whether_it_is_a_picture_or_an_outline() {
    for height in [1.0, 4.0, 30.0, 80.0, 81.0, 150.0] {
        for width in [height, height + 70.0] {
            let pill = Rect::new(20.0, 300.0, width, height);
            let mesh = settle(&mut blank(), |ui| ui.round_rect(pill, height, Color::WHITE)).mesh;
            let corners = || mesh.positions.iter().map(|&at| Vec2::from(at));
            let (min, max) =
                (corners().fold(Vec2::MAX, Vec2::min), corners().fold(Vec2::MIN, Vec2::max));
            let rims = [pill.min() - min, max - pill.max()];
            assert!(
                rims.iter().all(|it| it.min_element() > 0.0 && it.max_element() < 1.0),
                "{pill:?} {rims:?}"
            );
        }
    }
}

#[test]
fn a_recycled_mesh_leaves_nothing_in_the_next_frame() {
    let mut ui = blank();
    let first = ui.frame(PHONE, 0.0, |ui| ui.rect(UPPER, Color::WHITE)).mesh;
    let expected = (first.positions.clone(), first.indices.clone());
    ui.recycle(first);
    let second = ui.frame(PHONE, 0.0, |ui| ui.rect(UPPER, Color::WHITE)).mesh;
    assert_eq!((second.positions, second.indices), expected);
}

#[test]
fn a_note_that_is_repeated_sounds_the_same_each_time_and_adds_to_others() {
    let (low, high) = (Note::new(Wave::Saw, 220.0, 0.5), Note::new(Wave::Saw, 330.0, 0.5));
    let [low_alone, high_alone] = [low, high].map(|note| sound::synthesise(&[note]));
    let chord = low_alone.iter().zip(&high_alone).map(|(low, high)| low + high);
    let expected = Vec::from_iter(low_alone.iter().copied().chain(chord));
    assert!(sound::synthesise(&[low, low.at(0.5), high.at(0.5)]) == expected);
}

#[test]
fn nothing_irreversible_is_selected_unasked_or_pressed_twice_by_a_double_click() {
    let (mut ui, mut presses) = (blank(), 0);
    let mut show = |ui: &mut Ui| {
        let leave = Button::new("Leave").irreversible();
        (settle(ui, |ui| presses += u32::from(ui.button(UPPER, leave))).selected, presses)
    };
    assert_eq!(show(&mut ui), (None, 0));
    press(&mut ui, &[Key::Enter, Key::Space]);
    assert_eq!(show(&mut ui), (None, 0));
    [UPPER; 2].iter().for_each(|rect| click(&mut ui, rect.center()));
    press(&mut ui, &[Key::Enter]);
    assert_eq!(show(&mut ui), (None, 1));
    press(&mut ui, &[Key::Tab, Key::Enter]);
    assert_eq!(show(&mut ui), (Some("leave".into()), 2));
}

#[test]
fn the_second_half_of_a_double_click_does_nothing_to_what_the_first_has_uncovered() {
    for uncovers_widget in [true, false] {
        let (mut ui, mut covered, mut hits) = (blank(), true, 0);
        for (time, wanted) in [(0.0, 0), (0.2, 0), (0.7, 1)] {
            click(&mut ui, UPPER.center());
            for _ in 0..3 {
                ui.frame(PHONE, time, |ui| match (covered, uncovers_widget) {
                    (true, _) => covered = !ui.button(UPPER, "Resume"),
                    (false, true) => hits += u32::from(ui.button(UPPER, "Attack")),
                    (false, false) => hits += u32::from(ui.pointer().click.is_some()),
                });
            }
            assert_eq!(hits, wanted);
        }
    }
}

#[test]
fn a_space_after_the_mouse_only_shows_what_it_would_choose() {
    let mut ui = blank();
    pressed(&mut ui);
    press(&mut ui, &[Key::Space]);
    assert_eq!(pressed(&mut ui), [""; 0]);
    press(&mut ui, &[Key::Space]);
    assert_eq!(pressed(&mut ui), ["lower"]);
}

#[test]
fn each_kind_of_layout_fault_is_found() {
    let faults = |draw: fn(&mut Ui)| {
        let mut ui = blank();
        settle(&mut ui, draw);
        ui.layout_faults()
    };
    const ROW: Rect = Rect::new(0.0, 0.0, 100.0, 44.0);
    assert_eq!(faults(|ui| _ = ui.button(ROW, "Two lines of words")), [""; 0]);
    assert_eq!(faults(|ui| _ = ui.button(UPPER, "Low")), ["`low` is only 200 by 40"]);
    assert_eq!(faults(|ui| ui.label("Uninterruptedly-long", ROW, Text::HEADING)).len(), 1);
    assert_eq!(faults(|ui| _ = ui.paragraph("A\nB\nC", ROW, Text::BODY)), [r#""A\nB\nC" is cut"#]);
    assert_eq!(
        faults(|ui| _ = ui.hotspot("far", ROW.shift(vec2(300.0, 0.0)))),
        ["`far` lies off the screen or its area"]
    );
    assert_eq!(
        faults(|ui| _ = [ui.hotspot("a", ROW), ui.hotspot("b", ROW.shift(Vec2::splat(9.0)))]),
        ["`b` overlaps `a`"]
    );
    assert_eq!(
        faults(|ui| ["a", "b"].into_iter().for_each(|it| ui.label(it, ROW, Text::BODY))),
        [r#""b" overlaps "a""#]
    );
    let far_down = |ui: &mut Ui| {
        ui.scroll("list", LOWER, |ui, column| {
            column.cut_top(900.0);
            ui.hotspot("low", column.cut_top(30.0));
        })
    };
    assert_eq!(faults(far_down), ["`low` is only 186 by 30"]);
}

#[test]
fn a_line_that_is_sent_does_not_go_back_into_the_hosts_box() {
    let (mut ui, mut text) = (blank(), String::new());
    ui.push(InputEvent::Edited { id: "chat".into(), text: "hi".into(), submitted: true });
    let field = Field::new("chat", "", 9).sending();
    let output = ui.frame(PHONE, 0.0, |ui| assert!(ui.field(UPPER, field, &mut text).submitted));
    assert_eq!((&*text, &*output.fields[0].text, output.fields[0].typing), ("hi", "", true));
}
