//! The opening page and the rules page.

use peercade_rules::maze::Dir;
use peercade_ui::{Rect, Sprite, Text, Ui, Vec2, theme, vec2};

use super::figures::pulse;
use super::look::{self, GHOSTS, GhostLook, Pip};
use crate::games::Section;

pub const RULES: &[Section] = &[
    Section {
        title: "Eat every dot",
        text: "Steer Pip through the maze. A dot scores 10, and the last one opens the next level. \
               Press a turn a little early and she takes it at the opening. She can turn round at \
               any time, and the side tunnels lead to the far side.",
        art: Some("maze/pip"),
    },
    Section {
        title: "Dodge the ghosts",
        text: "A touch costs one of your three lives. Ember comes straight for you, Vex aims ahead \
               of you, Echo closes in opposite Ember, and Mope backs off when he gets near. Now and \
               then they all turn round and make for their corners. Tunnels slow them. Up to level \
               12 they get faster and bolder.",
        art: Some("maze/ember-portrait"),
    },
    Section {
        title: "Bite back",
        text: "A large dot scores 50 and turns the ghosts blue. Eat them for 200, 400, 800 and \
               1600, but stop when they flash. Their eyes fly home and come back as new.",
        art: Some("maze/large-dot"),
    },
    Section {
        title: "Fruit, lives and time",
        text: "Fruit wanders in twice a level, worth 100 at first and 5000 from level 8. At 10,000 \
               points you win back a life, if you have lost one. A level that takes over four \
               minutes costs a life each minute. Clear level 24 to beat the game.",
        art: Some("maze/melon"),
    },
    Section {
        title: "Co-op",
        text: "Up to eight share one maze, each with their own score and lives. If you run out, you \
               are back as soon as a friend clears the level.",
        art: Some("maze/leaves"),
    },
    Section {
        title: "Hunt",
        text: "One player is Pip and the others steer ghosts. Catch her to score 300 and take her \
               place. If a grey ghost gets her, the nearest player takes over. The first to the \
               target wins, or the best when time runs out. In the very first run, the ghosts \
               keep close behind her score, and in a large maze it stops at 2,000.",
        art: Some("maze/icon"),
    },
];

const PAGE: Vec2 = vec2(400.0, 300.0);
/// How long the chase across the page takes, there and back.
const CHASE_SECONDS: f32 = 9.0;

/// The characters, and the game in two lines.
pub fn opening(ui: &mut Ui, area: Rect) {
    let time = if ui.prefs.reduced_motion { 0.3 * CHASE_SECONDS } else { ui.time() };
    if !ui.prefs.reduced_motion {
        ui.animate();
    }
    ui.world(area, PAGE, |ui| {
        let mut page = Rect::between(Vec2::ZERO, PAGE);
        draw_chase(ui, page.cut_top(66.0).pad(4.0, 6.0), time);
        let style = Text::new(15.0).center();
        ui.label("You are Pip. Eat every dot, and dodge the ghosts.", page.cut_top(26.0), style);
        ui.label("A large dot turns them blue: then eat them!", page.cut_top(20.0), style);
        page.cut_top(8.0);
        let rows = page.pad(36.0, 0.0).rows::<4>(0.0);
        for (index, (ghost, mut row)) in GHOSTS.iter().zip(rows).enumerate() {
            let gaze = Vec2::from_angle((time * 0.9 + index as f32 * 1.7).sin() * 1.2);
            ghost.draw(
                ui,
                row.cut_left(52.0).center(),
                42.0,
                GhostLook::Bold(ghost.color),
                gaze,
                time * 5.0,
            );
            ui.label(ghost.name, row.cut_left(88.0), Text::HEADING.color(ghost.color));
            ui.label(ghost.habit, row, Text::new(15.0).color(theme::MUTED));
        }
    });
}

/// Pip flees down a corridor to a large dot, and chases the ghosts back.
fn draw_chase(ui: &mut Ui, corridor: Rect, time: f32) {
    ui.round_rect(corridor, 12.0, theme::GROUND);
    ui.border(corridor, 12.0, 2.5, super::look::COLOR);
    let lap = (time / CHASE_SECONDS).fract() * 2.0;
    let (fleeing, turn) = (lap < 1.0, corridor.right() - 34.0);
    let x = turn - (lap - 1.0).abs() * (corridor.w + 20.0);
    let at = |x| vec2(x, corridor.center().y);
    ui.scope(|ui| {
        ui.clip(corridor.inset(3.0));
        if fleeing {
            let dots = (1..16).map(|dot| turn - 22.0 * dot as f32).filter(|&dot| dot > x + 6.0);
            dots.for_each(|dot| ui.circle(at(dot), 3.0, look::DOT));
            ui.sprite(Sprite::new("maze/large-dot", at(turn + 8.0), 28.0));
        }
        let facing = if fleeing { Dir::Right } else { Dir::Left };
        Pip::new(theme::GOLD, facing, pulse(time, 4.0)).draw(ui, at(x), 48.0);
        for (index, ghost) in GHOSTS.iter().enumerate() {
            let mood = if fleeing { GhostLook::Bold(ghost.color) } else { GhostLook::Scared(0.0) };
            let behind = 56.0 + 38.0 * index as f32;
            ghost.draw(ui, at(x - behind), 42.0, mood, look::way(facing), time * 7.0);
        }
    });
}
