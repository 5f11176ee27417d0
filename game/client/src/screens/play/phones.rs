//! Keeps the phones of a match's players told of it, and has a bot steer for one that is out of touch.

use peercade_session::{Action, PlayView};
use peercade_sim::Seat;

use crate::games::{Reply, Steering, TouchPad, ViewEntry};
use crate::phones::{PhoneButton, PhonePad, Phones, Stick, is_phone};
use crate::room::{self, RoomClient};

/// Call it in every frame of a running match, with what its view has answered.
pub fn follow(
    phones: &mut Phones,
    client: &RoomClient,
    play: &PlayView,
    entry: &ViewEntry,
    reply: &Reply,
) {
    let mut offered = reply.phones.take();
    for (seat, player) in room::local_players(play).into_iter().filter(|it| is_phone(it.1)) {
        client.act(Action::StandIn(seat, !phones.is_connected(player)));
        let own = offered.extract_if(.., |it| it.0 == seat).last().map(|it| it.1);
        let pad = match (own, entry.touch) {
            _ if play.confirmed.is_out(seat) => PhonePad::saying("You are out"),
            (Some(pad), _) => pad,
            (None, Some(touch)) => from_touch(touch, play),
            (None, None) => by_turn(play, seat),
        };
        phones.offer(player, pad, reply.hit.borrow().iter().filter(|&&hit| hit == seat).count());
    }
}

fn from_touch(touch: TouchPad, play: &PlayView) -> PhonePad {
    let buttons =
        touch.buttons.iter().map(|&(control, label, color)| PhoneButton { control, label, color });
    let stick = if touch.steering == Steering::Drag { Stick::Sideways } else { Stick::FourWays };
    PhonePad {
        stick: Some(stick),
        buttons: buttons.collect(),
        ..PhonePad::saying(play.drawn.game().info.name)
    }
}

fn by_turn(play: &PlayView, seat: Seat) -> PhonePad {
    match play.drawn.awaits(seat) || play.drawn.game().info.real_time {
        true => PhonePad::saying(play.drawn.game().info.name).with_cursor(&["Pick", "Back"]),
        false => PhonePad::saying("Wait for your turn"),
    }
}
