//! What each phone offers: the cursor and the buttons for the player who gives orders, and for all the
//! end of a match that is decided.

use peercade_rules::conquest::Conquest;
use peercade_ui::Ui;

use super::geometry::MapGeometry;
use super::input::OrderInput;
use super::tools::{self, Tool};
use super::{Frames, prompt};
use crate::phones::{Choice, PhonePad};

const AGREE: &str = "agree";
const PING: &str = "ping";

/// Does what was chosen since the last frame, and says what can be chosen now.
pub fn offer(ui: &mut Ui, frames: Frames, input: &mut OrderInput, geometry: &MapGeometry) {
    let Frames { real, ordering, .. } = frames;
    for seat in real.local_seats().into_iter().filter(|&seat| real.is_on_phone(seat)) {
        let is_chosen = |id: &str| real.controls(seat).choices.iter().any(|it| it == id);
        let mut pad = PhonePad::saying(prompt::waiting(real));
        if input.playing().or(input.next_player()) == Some(seat) {
            pad = PhonePad::saying(prompt::prompt(frames, input, geometry))
                .with_cursor(&["Pick", "Back"]);
            let tools = input.tools(ordering.state);
            for tool in tools.into_iter().filter(|tool| !matches!(tool, Tool::Agree | Tool::Zoom)) {
                let (id, label) = tools::name(ordering.state, tool);
                if is_chosen(id) {
                    input.press(ui, ordering, tool);
                }
                let (enabled, selected) = (input.is_enabled(ordering, tool), input.is_using(tool));
                pad.choices.push(Choice { enabled, selected, ..Choice::new(id, label) });
            }
            pad.choices
                .push(Choice { enabled: input.focus.is_some(), ..Choice::new(PING, "Ping") });
            if let Some(id) = input.focus.filter(|_| is_chosen(PING)) {
                real.ping(id.0.into(), Some(seat));
            }
        }
        if real.state.is_decided() && real.state.is_playing(seat) && !real.state.agrees(seat) {
            pad.choices.push(Choice::new(AGREE, "End match"));
            if is_chosen(AGREE) {
                real.send(seat, Conquest::AGREE);
            }
        }
        real.offer_on_phone(seat, pad);
    }
}
