//! The dialogs that say why a match stands still.

use peercade_session::{Action, Control, Hold, PlayView};
use peercade_sim::{Command, Pause, Seat};
use peercade_ui::{Button, Key, Ui, theme};

use super::talk::Talk;
use crate::controls::Devices;
use crate::room::{self, RoomClient};
use crate::screens::dialog::Message;
use crate::screens::words::few;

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
            (Some(Hold::KeptPause), _) => None,
            (_, Some((_, seconds @ ..=3))) => Some(seconds),
            _ => None,
        };
        self.count_in = (self.count_in - ui.dt()).max(0.0);
        count
    }

    /// The seat at this screen for whose controls an offline match waits.
    pub fn awaited(&self, client: &RoomClient, play: &PlayView, devices: &Devices) -> Option<Seat> {
        let needs_own = play.drawn.game().info.real_time && !self.goes_on;
        let lacks = |player| {
            devices.missing_pad() == Some(player) || needs_own && !devices.can_steer(player)
        };
        let awaited = room::local_players(play).into_iter().find(|&(_, player)| lacks(player));
        awaited.map(|it| it.0).filter(|_| !client.view.lobby.online && play.result.is_none())
    }

    /// Draws whichever dialog applies, and says whether one does.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        (client, play): (&RoomClient, &PlayView),
        devices: &mut Devices,
        talk: &mut Talk,
    ) -> bool {
        match (&play.hold, pause_of(play), self.awaited(client, play, devices)) {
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
            (Some(Hold::KeptPause), Some(pause), _) | (_, Some(pause @ (_, 4..)), _) => {
                paused(ui, client, play, pause, talk);
            }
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

fn paused(
    ui: &mut Ui,
    client: &RoomClient,
    play: &PlayView,
    (pause, seconds): (Pause, u32),
    talk: &mut Talk,
) {
    let name = play.seats.get(pause.by.index()).map_or("", |it| &it.name);
    let people =
        play.seats.iter().filter(|it| matches!(it.control, Control::Local(_) | Control::Remote));
    let undecided = few(people.filter(|it| !it.keeps_pause).map(|it| it.name.as_str()));
    let (text, detail) = match play.hold {
        Some(Hold::KeptPause) => ("It lasts for as long as everyone agrees".into(), String::new()),
        _ if undecided.is_empty() => (format!("Play goes on in {seconds} s"), String::new()),
        _ => (
            format!("Play goes on in {seconds} s"),
            format!("For a longer break, {undecided} must agree."),
        ),
    };
    let title = &format!("Paused by {name}");
    let mut row =
        Message { title, text: &text, detail: &detail, is_waiting: false }.show(ui, theme::ROW);
    if ui.button(
        row.cut_right(theme::ROW),
        Button::symbol("open-chat", "ui/chat", "Chat").irreversible(),
    ) {
        talk.toggle_writing(ui);
    }
    row.cut_right(theme::GAP);
    let Some(own) = room::own_seat(play) else { return };
    let (is_own, keeps) =
        (room::local_seats(play).any(|it| it == pause.by), play.seats[own.index()].keeps_pause);
    let button = match (is_own, keeps) {
        (true, _) if talk.is_writing => Button::new("Resume").icon("ui/play").primary(),
        (true, _) => Button::new("Resume").icon("ui/play").primary().key(Key::Escape),
        (false, true) => {
            Button::new("Let it run out").id("keep-pause").icon("ui/play").irreversible()
        }
        (false, false) => {
            Button::new("Agree to a longer break").id("keep-pause").icon("ui/pause").irreversible()
        }
    };
    if ui.button(row, button) {
        client.act(Action::KeepPause(!is_own && !keeps));
        if is_own {
            client.act(Action::Command(pause.by, Command::RESUME));
        }
    }
}
