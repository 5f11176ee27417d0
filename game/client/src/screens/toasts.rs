//! Short notices that come and go over any screen.

use peercade_session::{Event, View};
use peercade_ui::{Color, Rect, Text, Ui, isolate, sound, theme};

use super::words::{capitalised, listed};
use crate::sounds;

const MOST_SHOWN: usize = 3;
/// The most that are shown or wait for their turn.
const MOST_KEPT: usize = 32;
const STYLE: Text = Text::new(14.0);

/// The notices on the screen.
#[derive(Default)]
pub struct Toasts {
    shown: Vec<Toast>,
    /// Whether this frame has a status line.
    has_line: bool,
}

struct Toast {
    text: String,
    color: Color,
    /// When it goes, once it has been shown.
    until: Option<f32>,
    is_spoken: bool,
}

impl Toast {
    fn is_warning(&self) -> bool {
        self.color == theme::BAD
    }

    /// Counts its time from the first frame that shows it.
    fn begin(&mut self, ui: &mut Ui) {
        if !std::mem::replace(&mut self.is_spoken, true) {
            ui.announce(&self.text);
        }
        self.until.get_or_insert(ui.time() + 3.0 + self.text.chars().count() as f32 / 18.0);
        ui.redraw_in(0.25);
    }
}

impl Toasts {
    /// Says that something went wrong.
    pub fn warn(&mut self, text: &str) {
        self.add(capitalised(text), theme::BAD);
    }

    /// Gives a piece of advice.
    pub fn tell(&mut self, text: &str) {
        self.add(text.to_owned(), theme::GOLD);
    }

    /// Says what a player should know of a room's event. Chat is repeated unless the player is `in_chat`.
    pub fn report(&mut self, ui: &mut Ui, event: &Event, view: &View, in_chat: bool) {
        let seats = view.play.as_ref().map_or(&[][..], |play| &play.seats);
        let name =
            |seat: &peercade_sim::Seat| seats.get(seat.index()).map_or("Somebody", |it| &it.name);
        match event {
            Event::Refused(why) => {
                ui.play(sound::REFUSE);
                self.warn(why);
            }
            Event::Chat(line) => {
                ui.play(if line.from.is_some() { sounds::CHAT } else { sounds::ARRIVAL });
                let (text, color) = match &line.from {
                    Some(_) => (
                        format!("{}: {}", super::words::speaker_of(line), isolate(&line.text)),
                        theme::INFO,
                    ),
                    None => (line.text.clone(), theme::GOLD),
                };
                if in_chat { ui.announce(&text) } else { self.add(text, color) }
            }
            Event::Desync(report) => {
                tracing::warn!("desync at tick {}: {}", report.tick, report.fields.join("; "));
                let (odd, believed) =
                    (listed(report.seats.iter().map(name)), name(&report.believed));
                self.warn(&format!(
                    "The match went differently for {odd}. It goes on as {believed} has it."
                ));
            }
            _ => {}
        }
    }

    /// The notice to show in a match's status line, where it covers nothing. Only warnings are
    /// then drawn over this frame.
    pub fn take_line(&mut self, ui: &mut Ui) -> Option<(String, Color)> {
        self.has_line = true;
        let mut notices = self.shown.iter_mut().filter(|toast| !toast.is_warning());
        notices.next().map(|toast| {
            toast.begin(ui);
            (toast.text.clone(), toast.color)
        })
    }

    /// Draws the notices, and drops those that have had time to be read.
    pub fn show(&mut self, ui: &mut Ui) {
        ui.scope(|ui| self.draw(ui));
    }

    fn draw(&mut self, ui: &mut Ui) {
        ui.set_floating();
        let has_line = std::mem::take(&mut self.has_line);
        let now = ui.time();
        self.shown.retain(|toast| toast.until.is_none_or(|until| now < until));
        let mut column = ui.screen().pad(10.0, 56.0).at_most(460.0, f32::MAX);
        for toast in
            self.shown.iter_mut().filter(|it| it.is_warning() || !has_line).take(MOST_SHOWN)
        {
            toast.begin(ui);
            let size = |style| {
                let width = ui.measure(&toast.text, style).min(column.w - 38.0) + 1.0;
                (style, width, ui.paragraph_height(&toast.text, width, style) + 16.0)
            };
            let (style, width, height) =
                Some(size(ui.enlarge(STYLE))).filter(|it| it.2 <= column.h).unwrap_or(size(STYLE));
            if height > column.h && toast.until.take().is_some() {
                break;
            }
            let mut card = column.row(height).centered(width + 38.0, height);
            ui.round_rect(card, 10.0, theme::RAISED.alpha(0.96));
            ui.round_rect(Rect { w: 4.0, ..card.inset(8.0) }, 2.0, toast.color);
            card.cut_left(22.0);
            ui.paragraph(&toast.text, Rect { w: width, ..card.pad(0.0, 8.0) }, style);
        }
    }

    fn add(&mut self, text: String, color: Color) {
        self.shown.retain(|toast| toast.text != text);
        self.shown.push(Toast { text, color, until: None, is_spoken: false });
        // A notice gives way to what is newer, but a warning waits until it has been read.
        let notice = self.shown.iter().position(|toast| !toast.is_warning());
        let spare = notice.filter(|&at| self.shown.len() > MOST_SHOWN && at + 1 < self.shown.len());
        if let Some(at) = spare.or((self.shown.len() > MOST_KEPT).then_some(0)) {
            self.shown.remove(at);
        }
    }
}
