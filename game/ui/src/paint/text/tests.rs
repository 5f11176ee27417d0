//! Other scripts, through the desktop's engine. They need the fonts that `cargo xtask test` installs.

use glam::{Vec2, vec2};

use crate::tests::{PHONE, blank};
use crate::{Bitmap, Rect, Text, isolate};

const BODY: Text = Text::BODY;

fn picture(text: &str) -> Bitmap {
    let output = blank().frame(PHONE, 0.0, |ui| ui.text(text, vec2(20.0, 50.0), Text::new(32.0)));
    let [patch] = &output.patches[..] else { panic!("{text} is not one picture") };
    patch.bitmap.clone()
}

/// How many stretches of ink there are from left to right.
fn stretches(text: &str) -> usize {
    let Bitmap { size: [width, _], rgba } = picture(text);
    let column = |x| rgba.chunks(4).skip(x).step_by(width as usize).any(|pixel| pixel[3] > 60);
    Vec::from_iter((0..width as usize).map(column)).windows(2).filter(|it| it[1] && !it[0]).count()
}

/// The graphemes of `text` from left to right.
fn from_the_left(text: &str, style: Text) -> String {
    let mut graphemes = blank().graphemes(text, style);
    graphemes.retain(|it| it.start != it.end);
    graphemes.sort_by(|a, b| (a.start + a.end).total_cmp(&(b.start + b.end)));
    graphemes.into_iter().map(|it| &text[it.bytes]).collect()
}

#[test]
fn arabic_joins() {
    assert_eq!(stretches("محمد"), 1);
    assert_eq!(stretches("م\u{200c}ح\u{200c}م\u{200c}د"), 4);
}

#[test]
fn right_to_left_text_runs_in_order_and_leaves_the_games_sentences_in_theirs() {
    // Hebrew's alef, bet, gimel and dalet.
    let [a, b, c, d] = ['\u{5d0}', '\u{5d1}', '\u{5d2}', '\u{5d3}'];
    assert_eq!(from_the_left(&format!("{a}{b}!"), BODY), format!("!{b}{a}"));
    assert_eq!(from_the_left(&format!("{a}{b} wins!"), BODY), format!("{b}{a} wins!"));
    assert_eq!(from_the_left(&format!("{a}{b} ok!"), BODY.typed()), format!("!ok {b}{a}"));
    let [one, other] = [format!("{a}{b}"), format!("{c}{d}")];
    let listed = format!("{}, {} and 3 more", isolate(&one), isolate(&other));
    assert_eq!(from_the_left(&listed, BODY), format!("{b}{a}, {d}{c} and 3 more"));
}

#[test]
fn devanagari_forms_conjuncts_and_marks_sit_on_their_letters() {
    let ui = blank();
    let width = |text| ui.measure(text, BODY);
    assert!(width("क्ष") < 0.8 * (width("क") + width("ष")));
    assert!((width("ที่") - width("ท")).abs() < 0.5);
    assert!((width("e\u{301}") - width("e")).abs() < 0.5);
}

#[test]
fn every_script_has_glyphs_of_its_own() {
    let pairs =
        [["猫", "犬"], ["あ", "い"], ["한", "글"], ["ก", "ข"], ["क", "ख"], ["ب", "ج"], ["★", "♞"]];
    for [one, other] in pairs {
        assert!(picture(one).rgba != picture(other).rgba, "{one} looks like {other}");
    }
}

#[test]
fn emoji_have_their_colours_and_a_family_is_one() {
    for emoji in ["🍎", "❤\u{fe0f}"] {
        let is_red = |pixel: &[u8]| pixel[0] > 180 && pixel[1] < 110 && pixel[2] < 110;
        assert!(picture(emoji).rgba.chunks(4).filter(|it| is_red(it)).count() > 200, "{emoji}");
    }
    let ui = blank();
    assert!((ui.measure("👨‍👩‍👧‍👦", BODY) - ui.measure("🍎", BODY)).abs() < 0.5);
}

#[test]
fn lines_break_and_are_cut_short_between_graphemes() {
    let (ui, syllables) = (blank(), "ที่".repeat(30));
    let lines = ui.wrap(&syllables, 50.0, BODY);
    assert!(lines.len() > 3 && lines.iter().all(|line| line.len() % "ที่".len() == 0));
    assert_eq!(lines.concat(), syllables);
    assert_eq!(ui.shorten(&"🇯🇵".repeat(9), 65.0, BODY), "🇯🇵🇯🇵…");
}

#[test]
fn no_line_is_too_long_or_too_high_and_only_what_shows_is_drawn() {
    let (mut ui, tower) = (blank(), format!("a{}", "\u{30d}".repeat(300)));
    let output = ui.frame(PHONE, 0.0, |ui| {
        ui.text(&"猫".repeat(1500), vec2(0.0, 50.0), BODY);
        ui.text(&tower, vec2(0.0, 50.0), BODY);
        ui.text("犬", vec2(0.0, 5000.0), BODY);
    });
    assert_eq!((output.patches.len(), output.redraw_in), (2, None));
    let room = Rect::new(-1.0, 30.0, 392.0, 40.0);
    assert!(
        output
            .mesh
            .indices
            .iter()
            .all(|&at| room.contains(Vec2::from(output.mesh.positions[at as usize])))
    );
}
