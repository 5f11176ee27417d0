//! What the phone of the player whose turn it is offers.

use peercade_rules::duel::{Duel, Tile};

use super::input::target_id;
use super::prompt;
use crate::games::Frame;
use crate::phones::{Choice, PhonePad};

pub fn offer(frame: &Frame<Duel>, aim: Option<Tile>) {
    let position = frame.state.position();
    let legal = position.legal_acts();
    if !frame.is_on_phone(position.actor) || legal.is_empty() {
        return;
    }
    let pad = PhonePad::saying(prompt::advice(position, aim));
    let choice = |(act, label)| Choice {
        enabled: legal.contains(&act),
        ..Choice::new(target_id(act), label)
    };
    let pad = match prompt::pair(position) {
        Some(pair) => PhonePad { choices: pair.map(choice).into(), ..pad },
        None => pad.with_cursor(&["Move"]),
    };
    frame.offer_on_phone(position.actor, pad);
}
