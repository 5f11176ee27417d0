//! The frame: what goes in, what comes out, and the scopes between.

use glam::{Affine2, Vec2};

use crate::accessibility::Accessibility;
use crate::audit::DrawnText;
use crate::focus::Focus;
use crate::input::Input;
use crate::paint::{ArtCache, Atlas, Fonts, Kept, Mesh, Shaper};
use crate::scope::Scope;
use crate::widgets::Memory;
use crate::{Color, Patch, Rect, Sound, TextEngine, theme};

/// The least room that a screen is laid out for, and the most before it is enlarged, in units.
const SMALL_PHONE: Vec2 = Vec2::new(568.0, 320.0);
const DESKTOP: Vec2 = Vec2::new(1100.0, 680.0);

/// What the program around a [`Ui`] supplies.
#[derive(Clone, Copy)]
pub struct Host {
    /// The SVG file of this name, such as `"ui/star"`.
    pub svg: fn(&str) -> Option<&'static [u8]>,
    /// Makes what shapes the text that the built-in font cannot show by itself.
    pub text_engine: fn() -> Box<dyn TextEngine>,
    /// Whether the host lays its own text boxes over [`Output::fields`], as a browser does.
    pub edits_text: bool,
}

/// The window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Its size in the screen's own pixels.
    pub pixels: Vec2,
    /// How many of those make one logical pixel.
    pub density: f32,
}

/// The player's preferences that drawing follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prefs {
    /// No shaking or decorative movement.
    pub reduced_motion: bool,
    /// No flashing or strobing.
    pub reduced_flashing: bool,
    /// Colours that stay apart with colour blindness.
    pub color_blind: bool,
    /// The size of text, in percent. Everything grows with it, as far as the window has room for a
    /// small phone's screen. Beyond that [only text does](Ui::enlarge).
    pub text_percent: u16,
}

impl Default for Prefs {
    fn default() -> Prefs {
        Prefs {
            reduced_motion: false,
            reduced_flashing: false,
            color_blind: false,
            text_percent: 100,
        }
    }
}

/// Something that can be pressed.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    /// Its name, such as `end-turn`.
    pub id: String,
    /// Its visible part, in pixels.
    pub rect: Rect,
}

/// A text box, for a host that lays its own over it.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldOutput {
    /// Its name.
    pub id: String,
    /// Its visible part, in pixels.
    pub rect: Rect,
    /// What it holds.
    pub text: String,
    /// What it shows while it is empty.
    pub hint: String,
    /// The size of its text, in pixels.
    pub text_size: f32,
    /// The bytes at which its selection begins and its caret is.
    pub selection: [usize; 2],
    /// The foot of its caret, in pixels, for an input method's list of words.
    pub caret: Vec2,
    /// Whether it should have the keyboard.
    pub typing: bool,
    /// Whether all of its text is selected as it gets the keyboard.
    pub selects: bool,
    /// Its Send button, in pixels, if it has one. Sending then empties it, and leaves it the keyboard.
    pub send: Option<Rect>,
}

/// One finished frame.
#[derive(Default)]
pub struct Output {
    /// Its triangles.
    pub mesh: Mesh,
    /// What to write into the texture first.
    pub patches: Vec<Patch>,
    /// Sounds to start, each with its speed.
    pub sounds: Vec<(Sound, f32)>,
    /// Sounds that should be looping now.
    pub hums: Vec<Sound>,
    /// What can be pressed.
    pub targets: Vec<Target>,
    /// The target that the keyboard or a gamepad would choose.
    pub selected: Option<String>,
    /// The visible text.
    pub texts: Vec<String>,
    /// The text boxes.
    pub fields: Vec<FieldOutput>,
    /// What a screen reader should say now.
    pub announcements: Vec<String>,
    /// What the player has copied or cut in a text box.
    pub copied: Option<String>,
    /// The seconds until the picture changes by itself, if it will.
    pub redraw_in: Option<f32>,
}

/// Draws, sounds and listens, one frame at a time.
pub struct Ui {
    /// The player's preferences.
    pub prefs: Prefs,
    pub(crate) host: Host,
    pub(crate) scope: Scope,
    pub(crate) mesh: Mesh,
    pub(crate) texts: Vec<DrawnText>,
    pub(crate) kept: Kept,
    pub(crate) atlas: Atlas,
    pub(crate) fonts: Fonts,
    pub(crate) shaper: Shaper,
    pub(crate) accessibility: Accessibility,
    pub(crate) art_cache: ArtCache,
    pub(crate) input: Input,
    pub(crate) focus: Focus,
    pub(crate) memory: Memory,
    pub(crate) output: Output,
    /// Pixels in a unit, outside any scope.
    pub(crate) unit: f32,
    /// Pixels in a logical pixel.
    pub(crate) density: f32,
    /// How much of the text size is left over for text alone; 1 in a window with room.
    pub(crate) text_growth: f32,
    screen: Rect,
    time: f64,
    dt: f32,
}

impl Ui {
    /// Ready for its first frame.
    pub fn new(host: Host) -> Ui {
        Ui {
            prefs: Prefs::default(),
            host,
            scope: Scope::whole(Vec2::ONE, 1.0),
            mesh: Mesh::default(),
            texts: Vec::new(),
            kept: Kept::default(),
            atlas: Atlas::new(),
            fonts: Fonts::new(),
            shaper: Shaper::new((host.text_engine)()),
            accessibility: Accessibility::default(),
            art_cache: ArtCache::default(),
            input: Input::default(),
            focus: Focus::default(),
            memory: Memory::default(),
            output: Output::default(),
            unit: 1.0,
            density: 1.0,
            text_growth: 1.0,
            screen: Rect::default(),
            time: 0.0,
            dt: 0.0,
        }
    }

    /// Runs one frame at `time`, in seconds from any fixed moment.
    pub fn frame(&mut self, viewport: Viewport, time: f64, draw: impl FnOnce(&mut Ui)) -> Output {
        self.dt = ((time - self.time) as f32).clamp(0.0, 0.25);
        self.time = time;
        let pixels = viewport.pixels.max(Vec2::ONE);
        let prefs = self.prefs;
        let usual = viewport.density * zoom(pixels / viewport.density);
        let wanted = usual * f32::from(prefs.text_percent) / 100.0;
        self.unit = wanted.min(fitting(pixels, SMALL_PHONE));
        self.text_growth = wanted / self.unit;
        self.screen = Rect::between(Vec2::ZERO, pixels / self.unit);
        self.scope = Scope::whole(pixels, self.unit);
        if self.atlas.is_full() {
            self.forget_texture();
        }
        self.texts.clear();
        self.accessibility.clear();
        self.density = viewport.density;
        self.input.begin(time, self.unit, &mut self.focus);

        draw(self);

        self.end_focus();
        self.end_announcements();
        self.kept.sweep();
        if self.input.is_busy() || self.atlas.is_full() || self.prefs != prefs {
            self.animate();
        }
        Output {
            mesh: std::mem::take(&mut self.mesh),
            patches: self.atlas.take_patches(),
            texts: self
                .texts
                .iter()
                .filter(|it| it.is_visible())
                .map(|it| it.text.clone())
                .collect(),
            ..std::mem::take(&mut self.output)
        }
    }

    /// Takes the texture to be blank, as when the GPU has lost it. Whatever the next frame uses
    /// comes back in its [patches](Output::patches).
    pub fn forget_texture(&mut self) {
        (self.atlas, self.kept) = (Atlas::new(), Kept::default());
    }

    /// Takes back a finished frame's triangles. The next frame is quicker for reusing their memory.
    pub fn recycle(&mut self, mesh: Mesh) {
        self.mesh = mesh;
        self.mesh.clear();
    }

    /// The whole window, in units.
    pub fn screen(&self) -> Rect {
        self.screen
    }

    /// Seconds since the program began.
    pub fn time(&self) -> f32 {
        self.time as f32
    }

    /// Seconds since the last frame; a quarter at most.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// Asks for the next frame at once. Without it a menu is drawn again only when something happens.
    pub fn animate(&mut self) {
        self.redraw_in(0.0);
    }

    /// Asks for a frame after this many seconds at the latest.
    pub fn redraw_in(&mut self, seconds: f32) {
        self.output.redraw_in = Some(self.output.redraw_in.map_or(seconds, |due| due.min(seconds)));
    }

    /// Undoes, after `draw`, whatever it did with the methods from [`Ui::translate`] to [`Ui::set_floating`].
    pub fn scope<T>(&mut self, draw: impl FnOnce(&mut Ui) -> T) -> T {
        let outer = self.scope;
        let value = draw(self);
        self.scope = outer;
        value
    }

    /// Draws in a world of `size`, with its origin at the top left, as large as fits in the middle
    /// of `area`. What sticks out of the world is cut off.
    pub fn world<T>(&mut self, area: Rect, size: Vec2, draw: impl FnOnce(&mut Ui) -> T) -> T {
        self.scope(|ui| {
            let frame = area.fit(size);
            ui.clip(frame);
            ui.set_scenery();
            ui.translate(frame.min());
            ui.scale(frame.w / size.x);
            draw(ui)
        })
    }

    /// Moves the origin to `point`.
    pub fn translate(&mut self, point: Vec2) {
        self.scope.transform *= Affine2::from_translation(point);
    }

    /// Enlarges what follows about the origin.
    pub fn scale(&mut self, factor: f32) {
        self.scope.transform *= Affine2::from_scale(Vec2::splat(factor.max(1e-4)));
    }

    /// Turns what follows about the origin.
    pub fn rotate(&mut self, angle: f32) {
        self.scope.transform *= Affine2::from_angle(angle);
    }

    /// Cuts what follows off at the edges of `rect`.
    pub fn clip(&mut self, rect: Rect) {
        self.scope.clip = self.scope.clip.intersect(self.to_pixels(rect));
    }

    /// Multiplies the opacity of what follows.
    pub fn fade(&mut self, opacity: f32) {
        self.scope.opacity *= opacity.clamp(0.0, 1.0);
    }

    /// Makes what follows a mere picture, deaf and silent.
    pub fn set_inert(&mut self) {
        self.scope.inert = true;
    }

    /// Says whether the arrow keys and a gamepad move between the widgets that follow.
    pub fn set_navigable(&mut self, navigable: bool) {
        self.scope.navigable = navigable;
    }

    /// Makes the text that follows part of a picture, which may overlap and be cut off.
    pub fn set_scenery(&mut self) {
        self.scope.place.scenery = true;
    }

    /// Says that what follows floats over the screen on purpose.
    pub fn set_floating(&mut self) {
        self.scope.place.floating = true;
    }

    /// The size of one pixel of the screen, in the current units.
    pub fn pixel(&self) -> f32 {
        self.scope.transform.matrix2.x_axis.length_recip()
    }

    /// The colour of the seat at this index.
    pub fn seat_color(&self, seat: usize) -> Color {
        let palette = if self.prefs.color_blind { theme::SEATS_COLOR_BLIND } else { theme::SEATS };
        Color::hex(palette[seat % palette.len()])
    }

    /// Draws the shape that stands for the seat at this index.
    pub fn emblem(&mut self, seat: usize, center: Vec2, size: f32, color: Color) {
        self.icon(theme::EMBLEMS[seat % theme::EMBLEMS.len()], center, size, color);
    }

    /// Plays a sound once.
    pub fn play(&mut self, sound: Sound) {
        self.play_pitched(sound, 1.0);
    }

    /// Plays a sound once, faster and higher: 2 is an octave up.
    pub fn play_pitched(&mut self, sound: Sound, speed: f32) {
        if !self.scope.inert && !self.output.sounds.contains(&(sound, speed)) {
            self.output.sounds.push((sound, speed));
        }
    }

    /// Loops a sound for as long as every frame asks for it.
    pub fn hum(&mut self, sound: Sound) {
        if !self.scope.inert {
            self.output.hums.push(sound);
        }
    }

    /// Where a point is on the [`Ui::screen`], whatever the scope.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.place(point) / self.unit
    }

    pub(crate) fn to_pixels(&self, rect: Rect) -> Rect {
        let [a, b] = [rect.min(), rect.max()].map(|at| self.scope.transform.transform_point2(at));
        Rect::between(a, b)
    }

    pub(crate) fn to_local(&self, pixel: Vec2) -> Vec2 {
        self.scope.transform.inverse().transform_point2(pixel)
    }
}

/// Logical pixels in a unit: more in a large window, and fewer in one smaller than a phone.
fn zoom(window: Vec2) -> f32 {
    fitting(window, DESKTOP).max(1.0).min(fitting(window, SMALL_PHONE))
}

/// The factor at which `size` fits into `window`, upright or sideways.
fn fitting(window: Vec2, size: Vec2) -> f32 {
    (window.max_element() / size.x).min(window.min_element() / size.y)
}
