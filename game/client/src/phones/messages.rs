//! What a phone and its desktop tell each other, as JSON. The other end is `assets/controller/page.js`.

use peercade_profile::Control;
use peercade_ui::{Color, theme};
use serde::{Deserialize, Serialize, Serializer};

/// From a phone. None names a player or a seat: it is about whoever said hello on that connection.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FromPhone {
    /// The token is the phone's secret, by which it is the same player when it comes back.
    Hello {
        token: String,
        name: String,
    },
    /// All that is held now.
    Hold {
        controls: Vec<Control>,
    },
    Choose {
        id: String,
    },
    React {
        emote: u8,
    },
    Leave,
}

/// To a phone. Each replaces the one before.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ToPhone<'a> {
    /// For one that has not said hello. The link leads into the room, for a browser.
    Welcome { link: Option<&'a str> },
    /// It is no player any more, for this reason.
    Dismissed { text: &'a str },
    Pad {
        name: &'a str,
        /// Whose colour and emblem to show.
        seat: Option<u8>,
        #[serde(serialize_with = "css")]
        color: Color,
        #[serde(flatten)]
        pad: &'a PhonePad,
        emotes: bool,
        /// It vibrates when this grows.
        hits: u32,
    },
}

impl ToPhone<'_> {
    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("the type has a JSON form")
    }
}

/// What a phone offers its player just now.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PhonePad {
    /// What to do, or what goes on.
    pub text: String,
    /// It holds directions, like a gamepad's.
    pub stick: Option<Stick>,
    /// Two at most.
    pub buttons: Vec<PhoneButton>,
    /// One that is tapped comes back in [`Controls::choices`](crate::games::Controls::choices).
    pub choices: Vec<Choice>,
}

/// The directions that a phone's stick has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stick {
    FourWays,
    Sideways,
}

/// A button that holds a control.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct PhoneButton {
    pub control: Control,
    pub label: &'static str,
    #[serde(serialize_with = "css")]
    pub color: Color,
}

/// One of the things that a player can pick by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Choice {
    pub id: String,
    pub label: String,
    pub enabled: bool,
    pub selected: bool,
}

impl PhonePad {
    /// One with nothing to press.
    pub fn saying(text: impl Into<String>) -> PhonePad {
        PhonePad { text: text.into(), ..PhonePad::default() }
    }

    /// The same with a stick for a cursor, and these labels on the main button and the second.
    pub fn with_cursor(self, labels: &[&'static str]) -> PhonePad {
        let looks = [(Control::Primary, theme::GOLD), (Control::Secondary, theme::MUTED)];
        let buttons = labels.iter().zip(looks);
        let buttons =
            buttons.map(|(label, (control, color))| PhoneButton { control, label, color });
        PhonePad { stick: Some(Stick::FourWays), buttons: buttons.collect(), ..self }
    }
}

impl Choice {
    /// One that is enabled.
    pub fn new(id: impl Into<String>, label: impl Into<String>) -> Choice {
        Choice { id: id.into(), label: label.into(), enabled: true, selected: false }
    }
}

fn css<S: Serializer>(color: &Color, serializer: S) -> Result<S::Ok, S::Error> {
    let [red, green, blue] = color.rgb.map(|channel| (channel * 255.0).round() as u8);
    serializer.collect_str(&format_args!("#{red:02x}{green:02x}{blue:02x}"))
}
