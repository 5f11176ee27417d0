//! The dialogs that say why a match stands still.

use peercade_session::{Action, Hold, PlayView};
use peercade_sim::{Command, Pause};
use peercade_ui::{Button, Key, Ui, theme};

use crate::controls::Devices;
use crate::room::{self, RoomClient};
use crate::screens::dialog::{Message, message};

/// How long each number shows when an offline match goes on.
const QUICK_COUNT_SECONDS: f32 = 0.4;

/// What holds one match up.
#[derive(Default)]
pub struct Holds {
    /// The seconds that an offline match stays stopped after its menu has closed.
    count_in: f32,
    /// Whether the players have chosen to go on although one cannot steer.
    goes_on: bool,
}

impl Holds {
    /// Has a real-time match count down before it goes on, so that hands can find their keys.
    pub fn count_in(&mut self, play: &PlayView) {
        let real_time = play.drawn.game().info.real_time;
        self.count_in =
            if real_time && play.result.is_none() { 3.0 * QUICK_COUNT_SECONDS } else { 0.0 };
    }

    /// Whether that count is still running.
    pub fn is_counting_in(&self) -> bool {
        self.count_in > 0.0
    }

    /// The number that is being counted down in this frame.
    pub fn count(&mut self, ui: &Ui, play: &PlayView) -> Option<u32> {
        let count = match (&play.hold, pause_of(play)) {
            _ if self.is_counting_in() => Some((self.count_in / QUICK_COUNT_SECONDS).ceil() as u32),
            (Some(Hold::Countdown(seconds)), _) => Some(u32::from(*seconds)),
            (_, Some((_, seconds @ ..=3))) => Some(seconds),
            _ => None,
        };
        self.count_in = (self.count_in - ui.dt()).max(0.0);
        count
    }

    /// The player at this screen for whose controls an offline match waits.
    pub fn awaited(
        &self,
        client: &RoomClient,
        play: &PlayView,
        devices: &Devices,
    ) -> Option<usize> {
        let players = room::local_seats(play).count();
        let needs_own = play.drawn.game().info.real_time && !self.goes_on;
        let without = (0..players).find(|&player| needs_own && !devices.can_steer(player, players));
        devices
            .missing_pad(players)
            .or(without)
            .filter(|_| !client.view.lobby.online && play.result.is_none())
    }

    /// Draws whichever dialog applies, and says whether one does.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        play: &PlayView,
        devices: &mut Devices,
    ) -> bool {
        let awaited =
            self.awaited(client, play, devices).and_then(|it| room::local_seats(play).nth(it));
        match (&play.hold, pause_of(play), awaited) {
            (_, _, Some(seat)) => {
                let name = &play.seats[seat.index()].name;
                let text = &format!("Plug in a gamepad for {name}, and the match goes on.");
                let message =
                    Message { title: "Waiting for a gamepad", text, detail: "", is_waiting: true };
                let row = message.show(ui, theme::ROW);
                if ui.button(row, Button::new("Go on without it").id("go-on").irreversible()) {
                    devices.give_up_missing_pads();
                    self.goes_on = true;
                }
            }
            (Some(Hold::CutOff(lost)), ..) => cut_off(ui, client, lost.as_secs()),
            (Some(Hold::CatchingUp(percent)), ..) => {
                let title = &format!("Catching up… {percent}%");
                let mut room = Message { title, ..Message::default() }.show(ui, 28.0 + theme::ROW);
                ui.bar(room.cut_top(14.0), f32::from(*percent) / 100.0, theme::INFO);
                if ui.button(room.cut_bottom(theme::ROW), leave()) {
                    client.act(Action::Leave);
                }
            }
            (Some(Hold::Syncing | Hold::WaitingFor(_)), ..) => return false,
            (_, Some((pause, seconds @ 4..)), _) => paused(ui, client, play, pause, seconds),
            _ => return false,
        }
        true
    }
}

/// The pause that a player has asked for, and its seconds.
fn pause_of(play: &PlayView) -> Option<(Pause, u32)> {
    let rate = play.drawn.game().info.ticks_per_second;
    play.drawn.pause().map(|pause| (pause, pause.ticks_left.div_ceil(rate)))
}

fn leave() -> Button<'static> {
    Button::new("Leave the room").irreversible()
}

fn cut_off(ui: &mut Ui, client: &RoomClient, seconds: u64) {
    let title = &format!("Reconnecting… {seconds} s");
    let text = "The others are out of reach: check your connection. Your seat is kept. If you go on \
                with bots, the result does not count.";
    let row = Message { title, text, detail: "", is_waiting: true }.show(ui, theme::ROW);
    let [bots, out] = row.columns(theme::GAP);
    // Keys that were meant for the game must not choose for the player.
    ui.scope(|ui| {
        ui.set_navigable(seconds >= 2);
        if ui.button(bots, Button::new("Go on with bots").irreversible()) {
            client.act(Action::GoOnWithBots);
        }
        if ui.button(out, leave()) {
            client.act(Action::Leave);
        }
    });
}

fn paused(ui: &mut Ui, client: &RoomClient, play: &PlayView, pause: Pause, seconds: u32) {
    let name = play.seats.get(pause.by.index()).map_or("", |it| &it.name);
    let (title, text) = (&format!("Paused by {name}"), &format!("Play goes on in {seconds} s"));
    if !room::local_seats(play).any(|seat| seat == pause.by) {
        Message { title, text, ..Message::default() }.show(ui, 0.0);
        return;
    }
    let row = message(ui, title, text);
    if ui.button(row, Button::new("Resume").icon("ui/play").primary().key(Key::Escape)) {
        client.act(Action::Command(pause.by, Command::RESUME));
    }
}
