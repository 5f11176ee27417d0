//! The characters, and the sizes and colours that the rest of the view shares.

use std::f32::consts::PI;

use peercade_rules::maze::{Board, Body, COLUMNS, Dir, TILE, Tile, fruit_of_level};
use peercade_ui::{Color, Sprite, Ui, Vec2, theme, vec2};

/// The width of a tile in the units of the drawn maze.
pub const UNIT: f32 = 24.0;
pub const WIDTH: f32 = COLUMNS as f32 * UNIT;
pub const DOT: Color = Color::hex(0xffe9c4);
pub const BLUE: Color = Color::hex(0x3448f0);
const MOUTH: Color = Color::hex(0x6b1239);
/// The size of the figures' art when their bodies are as wide as a corridor.
pub const FIGURE: f32 = 2.0 * UNIT;

/// One of the four ghosts.
pub struct Character {
    pub name: &'static str,
    pub habit: &'static str,
    pub color: Color,
    art: &'static str,
}

/// In the order of the rules' ghosts. Each has its own outline, so none is known by colour alone.
pub const GHOSTS: [Character; 4] = [
    Character {
        name: "Ember",
        habit: "comes straight for you",
        color: Color::hex(0xff5348),
        art: "maze/ember",
    },
    Character { name: "Vex", habit: "heads you off", color: Color::hex(0xc08bff), art: "maze/vex" },
    Character {
        name: "Echo",
        habit: "closes in opposite Ember",
        color: Color::hex(0xa8e83a),
        art: "maze/echo",
    },
    Character {
        name: "Mope",
        habit: "loses his nerve up close",
        color: Color::hex(0xff9f43),
        art: "maze/mope",
    },
];

/// The art and the name of a level's fruit.
pub fn fruit(level: u8) -> (&'static str, &'static str) {
    [
        ("maze/blueberries", "Blueberries"),
        ("maze/plum", "Plum"),
        ("maze/pear", "Pear"),
        ("maze/lemon", "Lemon"),
        ("maze/grapes", "Grapes"),
        ("maze/melon", "Melon"),
        ("maze/pineapple", "Pineapple"),
        ("maze/starfruit", "Starfruit"),
    ][fruit_of_level(level)]
}

pub fn size(board: &Board) -> Vec2 {
    vec2(WIDTH, f32::from(board.rows) * UNIT)
}

pub fn centre(tile: Tile) -> Vec2 {
    place(Body::at(tile, Dir::Up))
}

pub fn place(body: Body) -> Vec2 {
    (vec2(body.x as f32, body.y as f32) / TILE as f32 + 0.5) * UNIT
}

pub fn way(dir: Dir) -> Vec2 {
    let (x, y) = dir.delta();
    vec2(x as f32, y as f32)
}

/// How Pip, the heroine, is drawn.
#[derive(Clone, Copy)]
pub struct Pip {
    pub color: Color,
    pub facing: Dir,
    /// From 0 (shut) to 1 (a full bite).
    pub gape: f32,
    pub dazed: bool,
    /// The seat whose emblem she wears, where there are several of her.
    pub emblem: Option<usize>,
}

impl Pip {
    pub fn new(color: Color, facing: Dir, gape: f32) -> Pip {
        Pip { color, facing, gape, dazed: false, emblem: None }
    }

    pub fn draw(self, ui: &mut Ui, at: Vec2, size: f32) {
        // Going left she is mirrored, not turned, to keep her leaves on top.
        let mirrored = self.facing == Dir::Left;
        let side = if mirrored { -1.0 } else { 1.0 };
        let heading = if mirrored { 0.0 } else { way(self.facing).to_angle() };
        let hinge = side * self.gape * 0.21 * PI;
        let part = |art, angle| Sprite::new(art, at, size).flip(mirrored).rotate(heading + angle);
        ui.circle(at, size * 0.25, MOUTH);
        ui.sprite(part("maze/pip-jaw", hinge).tint(self.color));
        ui.sprite(part("maze/pip-head", -hinge).tint(self.color));
        ui.sprite(part(if self.dazed { "maze/pip-dazed" } else { "maze/pip-face" }, -hinge));
        if let Some(seat) = self.emblem {
            let flank = Vec2::from_angle(heading).rotate(vec2(-0.14 * side, 0.08));
            ui.emblem(seat, at + flank * size, size * 0.28, theme::INK);
        }
    }
}

/// What has become of a ghost.
#[derive(Clone, Copy, PartialEq)]
pub enum GhostLook {
    Bold(Color),
    /// Blue, and this far from 0 to 1 towards the white of its warning.
    Scared(f32),
    Eyes,
}

impl Character {
    /// Draws it looking along `gaze`. It takes a step for each whole number of `stride`.
    pub fn draw(&self, ui: &mut Ui, at: Vec2, size: f32, mood: GhostLook, gaze: Vec2, stride: f32) {
        let skin = match mood {
            GhostLook::Bold(color) => Some(color),
            GhostLook::Scared(pallor) => Some(BLUE.mix(theme::TEXT, pallor)),
            GhostLook::Eyes => None,
        };
        if let Some(skin) = skin {
            ui.sprite(Sprite::new(self.art, at, size).tint(skin));
            ui.sprite(Sprite::new("maze/hem", at, size).tint(skin).flip(stride % 2.0 >= 1.0));
        }
        let scared = matches!(mood, GhostLook::Scared(_));
        for side in [-1.0, 1.0] {
            let eye = at + (vec2(0.13 * side, 0.01) + gaze * 0.025) * size;
            ui.ellipse(eye, vec2(0.12, 0.13) * size, theme::INK);
            ui.ellipse(eye, vec2(0.10, 0.11) * size, Color::WHITE);
            let (reach, pupil) = if scared { (0.0, 0.028) } else { (0.048, 0.056) };
            ui.circle(eye + gaze * reach * size, pupil * size, theme::INK);
        }
        if let GhostLook::Scared(pallor) = mood {
            let teeth = [-3.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0_f32]
                .map(|x| at + vec2(x * 0.065, 0.2 + x.rem_euclid(2.0) * 0.06) * size);
            ui.polyline(&teeth, size * 0.045, Color::WHITE.mix(theme::BAD, pallor));
        }
    }
}

pub(super) const COLOR: Color = Color::hex(0x8f7bff);
