//! Keys, gamepads, phones and the touch pad, sorted by the player that they belong to.

pub mod layout;
mod pads;
mod players;
#[cfg(test)]
mod tests;
mod touch;

use peercade_profile::{Control, Preferences};
use peercade_session::LocalId;
use peercade_ui::{Contact, Device, InputEvent, Key, Ui, Vec2};

pub use self::layout::KeyboardLayout;
use self::pads::Pads;
use crate::games::Controls;
use crate::phones::Phones;
pub use touch::TouchControls;

/// A held direction steps again after the first time, and then after the second.
const REPEAT_SECONDS: (f32, f32) = (0.35, 0.11);
/// A stick presses a direction beyond the first tilt, and lets go below the second.
const STICK_TILT: (f32, f32) = (0.5, 0.35);
/// The gamepad button that adds a player in a lobby, and in a match makes the controls show emotes.
pub const SOCIAL_BUTTON: &str = "North";
/// The one that pings.
pub const PING_BUTTON: &str = "West";
const DIRECTIONS: [(Control, Vec2, Key); 4] = [
    (Control::Up, Vec2::NEG_Y, Key::Up),
    (Control::Down, Vec2::Y, Key::Down),
    (Control::Left, Vec2::NEG_X, Key::Left),
    (Control::Right, Vec2::X, Key::Right),
];

/// Where a press comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    /// One of the four sets of keys.
    Keys(usize),
    Pad(usize),
    Stick(usize),
    Touch,
    Phone(LocalId),
}

#[derive(Clone, Copy, Debug)]
struct Press {
    source: Source,
    control: Control,
    /// It began in this frame.
    fresh: bool,
    /// It repeats in this frame.
    repeats: bool,
    released: bool,
    until_repeat: f32,
}

/// Every device's state in one frame.
#[derive(Default)]
pub struct Devices {
    /// Whose bindings apply.
    pub preferences: Preferences,
    /// What is printed on the keys.
    pub layout: KeyboardLayout,
    /// The names of the keys and buttons that went down in this frame.
    pub pressed: Vec<String>,
    /// The phones that are controllers.
    pub phones: Phones,
    /// Who plays with keys, gamepads or the touch screen, in order.
    players: Vec<LocalId>,
    presses: Vec<Press>,
    /// The gamepads on which [`SOCIAL_BUTTON`] is held.
    social: Vec<usize>,
    /// The one on which it went down in this frame.
    joining: Option<usize>,
    /// The emotes that gamepads have asked for in this frame.
    emotes: Vec<(usize, u8)>,
    /// The gamepad on which [`PING_BUTTON`] went down in this frame.
    pinging: Option<usize>,
    menu_keys: Vec<Key>,
    pad_used: bool,
    pads: Pads,
    /// What was last used.
    last: Device,
    /// Whether a key or the mouse has ever been pressed, and whether the screen has been touched.
    saw_keyboard: bool,
    saw_touch: bool,
    /// Whether this frame has read the touch pad.
    shows_touch_pad: bool,
    /// The finger that steers by dragging.
    finger: Option<Contact>,
}

impl Devices {
    /// Takes a key by its name, and says whether it steers anybody.
    pub fn key(&mut self, name: &str, down: bool) -> bool {
        self.saw_keyboard = true;
        self.pressed.extend(down.then(|| name.to_owned()));
        let sets = self.preferences.keys.into_iter().enumerate();
        let mut bound = sets.flat_map(|(set, keys)| Control::ALL.map(|it| (set, it, keys[it])));
        let found = bound.find(|(.., key)| *key == name);
        found.inspect(|&(set, control, _)| self.set(Source::Keys(set), control, down)).is_some()
    }

    /// Notes a press of the mouse, beside which there will be a keyboard.
    pub fn note_mouse(&mut self) {
        self.saw_keyboard = true;
    }

    /// Takes what the phones have sent. Call it first in a frame.
    pub fn read_phones(&mut self, now: f32) {
        for (player, control, down) in self.phones.receive(now) {
            self.set(Source::Phone(player), control, down);
        }
    }

    /// Notes what was last used. Call it first in a frame.
    pub fn note_device(&mut self, device: Device) {
        (self.last, self.finger) = (device, None);
        self.saw_touch |= device == Device::Touch;
    }

    /// Takes the ids of the gamepads that are plugged in.
    pub fn set_pads(&mut self, ids: &[u64]) {
        if self.pads.set_connected(ids) {
            self.release_pads();
        }
    }

    /// Deals the gamepads out afresh, which is for between matches.
    pub fn reseat_pads(&mut self) {
        if self.pads.close_gaps() {
            self.release_pads();
        }
    }

    /// Misses no gamepad any more.
    pub fn give_up_missing_pads(&mut self) {
        self.pads.give_up_missing();
    }

    /// Takes a button of the gamepad `id` by its name.
    pub fn pad_button(&mut self, id: u64, name: &str, down: bool) {
        let Some(pad) = self.pads.place(id) else { return };
        self.pads.note_use(pad);
        self.pad_used |= down;
        let is_social = down && self.social.contains(&pad);
        let bound = (0..).zip(Control::ALL).find(|&(_, it)| self.preferences.pad[it] == name);
        match (bound, name) {
            (Some((emote, _)), _) if is_social => return self.emotes.push((pad, emote)),
            (Some((_, control)), _) => self.set(Source::Pad(pad), control, down),
            (None, SOCIAL_BUTTON) if down => {
                self.social.push(pad);
                self.joining = Some(pad);
            }
            (None, SOCIAL_BUTTON) => self.social.retain(|&held| held != pad),
            (None, PING_BUTTON) if down => self.pinging = Some(pad),
            (None, _) => {}
        }
        if down {
            self.pressed.push(name.to_owned());
            self.menu_keys.extend(match name {
                "South" => Some(Key::Enter),
                "East" => Some(Key::Escape),
                "Start" => Some(Key::Menu),
                _ => None,
            });
        }
    }

    /// Takes the tilt of a gamepad's stick, with y downwards.
    pub fn pad_stick(&mut self, id: u64, tilt: Vec2) {
        let Some(pad) = self.pads.place(id) else { return };
        if tilt.length() > STICK_TILT.0 {
            self.pad_used = true;
            self.pads.note_use(pad);
        }
        self.tilt(Source::Stick(pad), tilt);
    }

    /// Lets go of every key, as when the window loses the keyboard.
    pub fn release_keys(&mut self) {
        self.presses.retain(|press| !matches!(press.source, Source::Keys(_)));
    }

    fn release_pads(&mut self) {
        self.presses.retain(|press| !matches!(press.source, Source::Pad(_) | Source::Stick(_)));
        self.social.clear();
    }

    /// Ends a frame. The gamepads work the menus, unless a match is `playing`.
    pub fn settle(&mut self, ui: &mut Ui, playing: bool) {
        let steps = self.gather(|source| matches!(source, Source::Pad(_) | Source::Stick(_))).steps;
        let arrows = DIRECTIONS.iter().filter(|(it, ..)| steps.contains(it)).map(|(.., key)| *key);
        for key in
            arrows.chain(self.menu_keys.drain(..)).filter(|&key| !playing || key == Key::Menu)
        {
            let key = if key == Key::Menu && !playing { Key::Escape } else { key };
            ui.push(InputEvent::Key(key, Device::Pad));
        }
        if std::mem::take(&mut self.pad_used) && ui.device() != Device::Pad {
            ui.push(InputEvent::Used(Device::Pad));
        }
        if !playing || !std::mem::take(&mut self.shows_touch_pad) {
            // Nothing else would let go of a touch pad that is no longer shown.
            self.presses.retain(|press| press.source != Source::Touch);
        }
        if !self.presses.is_empty() {
            ui.animate();
        }
        self.pressed.clear();
        self.emotes.clear();
        (self.joining, self.pinging) = (None, None);
        self.age(ui.dt());
    }

    fn age(&mut self, seconds: f32) {
        self.presses.retain(|press| !press.released);
        for press in &mut self.presses {
            // The frame that a press wakes may have slept for long before it.
            press.until_repeat -= if press.fresh { 0.0 } else { seconds };
            press.fresh = false;
            press.repeats = press.until_repeat <= 0.0 && way(press.control).is_some();
            if press.repeats {
                press.until_repeat = REPEAT_SECONDS.1;
            }
        }
    }

    fn tilt(&mut self, source: Source, tilt: Vec2) {
        let mut pulls = DIRECTIONS.map(|(control, way, _)| (control, tilt.dot(way)));
        // The stronger direction comes last, as the newest.
        pulls.sort_by(|a, b| a.1.total_cmp(&b.1));
        for (control, pull) in pulls {
            if !(STICK_TILT.1..STICK_TILT.0).contains(&pull) {
                self.set(source, control, pull >= STICK_TILT.0);
            }
        }
    }

    fn set(&mut self, source: Source, control: Control, down: bool) {
        let same = |it: &Press| (it.source, it.control) == (source, control) && !it.released;
        match (self.presses.iter().position(same), down) {
            (None, true) => self.presses.push(Press {
                source,
                control,
                fresh: true,
                repeats: false,
                released: false,
                until_repeat: REPEAT_SECONDS.0,
            }),
            // No frame has seen it yet, so it stays held for one.
            (Some(index), false) if self.presses[index].fresh => {
                self.presses[index].released = true
            }
            (Some(index), false) => drop(self.presses.remove(index)),
            _ => {}
        }
    }

    fn gather(&self, belongs: impl Fn(Source) -> bool) -> Controls {
        let those = |wanted: fn(&Press) -> bool| -> Vec<Control> {
            let own = self.presses.iter().filter(|press| belongs(press.source) && wanted(press));
            own.map(|press| press.control).collect()
        };
        Controls {
            held: those(|_| true),
            bindings: None,
            layout: self.layout,
            finger: self.finger.filter(|_| belongs(Source::Touch)),
            presses: those(|press| press.fresh),
            steps: those(|press| press.fresh || press.repeats),
            choices: Vec::new(),
        }
    }
}

/// Where a control points, with y downwards, if it is a direction.
pub fn way(control: Control) -> Option<Vec2> {
    DIRECTIONS.iter().find(|(it, ..)| *it == control).map(|(_, way, _)| *way)
}
