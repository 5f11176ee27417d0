//! Why a match stands still, and the hint of its controls as it begins.

use peercade_session::{Action, Hold, PlayView};
use peercade_sim::{Command, Pause};
use peercade_ui::{Button, Rect, Text, Ui, ease_back, theme, vec2};

use crate::controls::Devices;
use crate::games::ViewEntry;
use crate::room::{self, RoomClient};
use crate::screens::words::listed;
use crate::screens::{decor, hints};
use crate::sounds;

/// How long the controls stay up for a player who presses nothing.
const HINT_SECONDS: f32 = 4.0;
const PROMPT_HEIGHT: f32 = 56.0;
/// How long each number shows when an offline match goes on.
const QUICK_COUNT_SECONDS: f32 = 0.4;
/// A wait shorter than this is not worth a notice.
const PATIENCE_SECONDS: f32 = 0.4;

/// The notices over one match.
#[derive(Default)]
pub struct Holds {
    /// The number being counted, and since when.
    count: Option<(u32, f32)>,
    waiting_since: Option<f32>,
    hinted_seconds: f32,
    /// The seconds that an offline match stays stopped after its menu has closed.
    count_in: f32,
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

    /// Draws whichever notice applies, and says whether that is a dialog.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        client: &RoomClient,
        play: &PlayView,
        entry: &ViewEntry,
        devices: &Devices,
    ) -> bool {
        let rate = play.drawn.game().info.ticks_per_second;
        let pause = play.drawn.pause().map(|pause| (pause, pause.ticks_left.div_ceil(rate)));
        let count = match (&play.hold, pause) {
            _ if self.is_counting_in() => Some((self.count_in / QUICK_COUNT_SECONDS).ceil() as u32),
            (Some(Hold::Countdown(seconds)), _) => Some(u32::from(*seconds)),
            (_, Some((_, seconds @ ..=3))) => Some(seconds),
            _ => None,
        };
        self.count_in = (self.count_in - ui.dt()).max(0.0);
        self.countdown(ui, area, count);
        self.hint(ui, area, play, entry, devices);

        let name =
            |seat: &peercade_sim::Seat| play.seats.get(seat.index()).map_or("", |it| &it.name);
        let wait = match &play.hold {
            Some(Hold::Syncing) => Some("Getting everyone in step…".to_owned()),
            Some(Hold::WaitingFor(seats)) => {
                Some(format!("Waiting for {}…", listed(seats.iter().map(name))))
            }
            _ => None,
        };
        self.waiting_since = wait.as_ref().map(|_| self.waiting_since.unwrap_or(ui.time()));
        match (&play.hold, wait, pause) {
            (Some(Hold::CutOff(lost)), ..) => cut_off(ui, client, lost.as_secs()),
            (Some(Hold::CatchingUp(percent)), ..) => {
                let mut room = ui.dialog(320.0, 60.0);
                ui.label(
                    &format!("Catching up… {percent}%"),
                    room.row(36.0),
                    Text::HEADING.center(),
                );
                ui.bar(room, f32::from(*percent) / 100.0, theme::INFO);
            }
            (_, Some(wait), _) => {
                if self.waiting_since.is_some_and(|since| ui.time() > since + PATIENCE_SECONDS) {
                    banner(ui, area, &wait);
                }
                return false;
            }
            (_, _, Some((pause, seconds))) if count.is_none() => {
                paused(ui, client, play, pause, seconds)
            }
            _ => return false,
        }
        true
    }

    fn countdown(&mut self, ui: &mut Ui, area: Rect, count: Option<u32>) {
        if self.count.map(|(number, _)| number) != count {
            ui.play(if count.is_some() { sounds::COUNT } else { sounds::GO });
            self.count = count.map(|number| (number, ui.time()));
        }
        let Some((number, since)) = self.count else { return };
        let age = if ui.prefs.reduced_motion { 1.0 } else { ui.time() - since };
        ui.animate();
        ui.rect(ui.screen(), theme::GROUND.alpha(0.4));
        ui.scope(|ui| {
            ui.translate(area.at(0.5, 0.4));
            ui.scale((0.6 + 0.4 * ease_back(age * 4.0)) * (area.h / 500.0).min(1.0));
            ui.circle(vec2(0.0, 0.0), 74.0, theme::PANEL.alpha(0.94));
            ui.ring(vec2(0.0, 0.0), 74.0, 6.0, theme::GOLD);
            ui.text(&number.to_string(), vec2(-4.0, 0.0), Text::new(96.0).title().center());
        });
    }

    fn hint(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        play: &PlayView,
        entry: &ViewEntry,
        devices: &Devices,
    ) {
        let players = room::local_seats(play).count();
        if play.hold.is_none() {
            let began = !devices.shared(players).held.is_empty()
                || ui.pointer().down
                || ui.pointer().click.is_some();
            self.hinted_seconds += if began { HINT_SECONDS } else { ui.dt() };
        }
        let lines = hints::relevant(entry.controls, ui.device()).count() as f32;
        if players == 0 || lines == 0.0 || self.hinted_seconds >= HINT_SECONDS {
            return;
        }
        ui.redraw_in(if self.hinted_seconds > HINT_SECONDS - 0.5 { 0.0 } else { 0.25 });
        let width = hints::width(ui, entry.controls, devices, players) + 30.0;
        // Games of turns say what to do in their last lines.
        let in_turns = !play.drawn.game().info.real_time;
        let mut room = area.inset(8.0);
        room.cut_bottom(if in_turns { PROMPT_HEIGHT } else { 0.0 });
        let panel = room.cut_bottom(lines * hints::LINE + 16.0).at_most(width, f32::MAX);
        ui.scope(|ui| {
            ui.fade((HINT_SECONDS - self.hinted_seconds) * 4.0);
            ui.round_rect(panel, theme::RADIUS, theme::PANEL.alpha(0.97));
            ui.border(panel, theme::RADIUS, 1.0, theme::LINE);
            hints::show(ui, &mut panel.pad(14.0, 8.0), entry.controls, devices, players);
        });
    }
}

fn banner(ui: &mut Ui, area: Rect, text: &str) {
    let style = Text::new(17.0).bold();
    let mut pill = area.at_most(ui.measure(text, style) + 76.0, 52.0);
    ui.round_rect(pill, 26.0, theme::PANEL.alpha(0.95));
    ui.border(pill, 26.0, 1.5, theme::LINE);
    decor::spinner(ui, pill.cut_left(54.0).center(), 8.0);
    ui.label(text, pill, style);
}

fn cut_off(ui: &mut Ui, client: &RoomClient, seconds: u64) {
    let mut room = ui.dialog(380.0, 262.0);
    decor::spinner(ui, room.row(44.0).center(), 13.0);
    ui.label(&format!("Reconnecting… {seconds} s"), room.row(28.0), Text::HEADING.center());
    let advice = "Your seat is kept. If you go on with bots, the result does not count.";
    ui.paragraph(advice, room, Text::new(15.0).center().color(theme::MUTED));
    let [bots, leave] = room.cut_bottom(2.0 * theme::ROW + 8.0).rows(8.0);
    // Keys that were meant for the game must not choose for the player.
    ui.scope(|ui| {
        ui.set_navigable(seconds >= 2);
        if ui.button(bots, "Go on with bots") {
            client.act(Action::GoOnWithBots);
        }
        if ui.button(leave, "Leave the room") {
            client.act(Action::Leave);
        }
    });
}

fn paused(ui: &mut Ui, client: &RoomClient, play: &PlayView, pause: Pause, seconds: u32) {
    let own = room::local_seats(play).any(|seat| seat == pause.by);
    let mut room = ui.dialog(320.0, if own { 130.0 } else { 72.0 });
    let name = play.seats.get(pause.by.index()).map_or("", |it| &it.name);
    ui.label(&format!("Paused by {name}"), room.row(34.0), Text::new(24.0).title().center());
    ui.label(
        &format!("Play goes on in {seconds} s"),
        room.row(24.0),
        Text::BODY.center().color(theme::MUTED),
    );
    let resume = Button::new("Resume").icon("ui/play").primary().key(peercade_ui::Key::Escape);
    if own && ui.button(room.cut_bottom(theme::ROW), resume) {
        client.act(Action::Command(pause.by, Command::RESUME));
    }
}
