//! The screen that plays a replay.

mod controls;
mod player;

use std::sync::Arc;

use peercade_profile::MatchRecord;
use peercade_session::replay::{Playback, ReplayError};
use peercade_session::{Control, PlayerKey, Resume};
use peercade_sim::Seat;
use peercade_ui::{Button, Key, Rect, Text, Ui, theme};

use crate::games::{AnyView, Facts, FrameInput};
use crate::screens::dialog::Message;
use crate::screens::files::File;
use crate::screens::navigation::StackRequest;
use crate::screens::{dialog, words};
use player::ReplayPlayer;

/// Above this speed a game's sounds are only noise.
const LOUDEST_SPEED: f32 = 2.0;

pub struct ReplayScreen {
    /// What is being played, to export it.
    pub file: File,
    player: ReplayPlayer,
    /// The game's view, and the jump since which it has seen everything.
    view: Option<(Box<dyn AnyView>, u32)>,
    choosing_seat: bool,
    /// What the game's view shows to tests.
    pub facts: Facts,
    /// What the history has of the match, if it was opened from there.
    record: Option<Arc<MatchRecord>>,
    /// The seats that were played at this screen.
    own_seats: Vec<Seat>,
}

impl ReplayScreen {
    pub fn new(
        playback: Playback,
        file: File,
        record: Option<Arc<MatchRecord>>,
        me: PlayerKey,
    ) -> ReplayScreen {
        let players = (0..).map(Seat).zip(&playback.replay().timeline.header.players);
        let own_seats = match &record {
            Some(record) => record.local_seats().map(|(seat, _)| seat).collect(),
            None => players.filter(|(_, it)| it.key() == Some(me)).map(|(seat, _)| seat).collect(),
        };
        let player = ReplayPlayer::new(playback);
        ReplayScreen {
            file,
            player,
            view: None,
            choosing_seat: false,
            facts: Facts::default(),
            record,
            own_seats,
        }
    }

    /// The seats whose view is all that may be shown, because their player could still play on.
    fn limited_to(&self) -> &[Seat] {
        let last = self.player.playback().furthest();
        let hides = crate::games::view_of(last.game()).is_some_and(|it| (it.hides)(last));
        let is_in = !last.is_over() && self.own_seats.iter().any(|&seat| !last.is_out(seat));
        let has_result = self.record.as_ref().is_some_and(|record| record.finished);
        if hides && is_in && !has_result { &self.own_seats } else { &[] }
    }

    /// What is said of the match at the replay's end.
    fn end_text(&self, view: &dyn AnyView, input: FrameInput) -> String {
        let Some(winners) = input.play.drawn.winners() else {
            return match &self.record {
                _ if self.player.is_cut_off() => "The file is cut off here".into(),
                Some(record) if record.people_out => "Only bots were left here".into(),
                _ => "The match was left here".into(),
            };
        };
        // A replay knows who began in a seat and whether a person played it, but not who got it later.
        let name = |seat: &Seat| {
            let view = input.play.seats.get(seat.index())?;
            let later = self.record.as_ref().and_then(|record| record.seats.get(seat.index()));
            Some(match view.control {
                Control::Absent => format!("{}'s bot", view.name),
                _ if self.player.has_had_a_bot(*seat) => {
                    later.map_or(&view.name, |it| &it.name).clone()
                }
                _ => view.name.clone(),
            })
        };
        let names: Vec<_> = winners.iter().filter_map(name).collect();
        let own_text = view
            .own_headline(input)
            .filter(|_| !winners.iter().any(|&it| self.player.has_had_a_bot(it)));
        own_text.unwrap_or_else(|| match names.is_empty() {
            true => "Game over".into(),
            false => words::few(names.iter().map(String::as_str)) + " won",
        })
    }

    pub fn show(&mut self, ui: &mut Ui) -> Result<Option<StackRequest>, ReplayError> {
        self.player.advance(ui.dt())?;
        if self.player.is_busy() {
            ui.animate();
        }
        controls::shortcuts(ui, &mut self.player);
        let mut area = ui.screen();
        let is_low = dialog::is_low(ui) && !area.is_upright();
        let head = match is_low {
            true => area.cut_left(theme::ROW + 8.0).inset(4.0),
            false => area.cut_top(theme::ROW + 8.0).pad(6.0, 4.0),
        };
        let line = area.cut_top(26.0).pad(8.0, 0.0);
        controls::show(ui, &mut area, &mut self.player);
        let end = self.show_match(ui, area);
        self.show_line(ui, line, end);
        let request = self.show_head(ui, head);
        Ok(request.or(self.choose_seat(ui)))
    }

    /// Draws the match, and at its end gives the words for that.
    fn show_match(&mut self, ui: &mut Ui, area: Rect) -> Option<String> {
        let (play, events) = (self.player.view(), self.player.take_events());
        if self.view.as_ref().is_none_or(|(_, jumps)| *jumps != self.player.jumps()) {
            let entry = crate::games::view_of(play.drawn.game());
            self.view = entry.map(|entry| (entry.new_view(), self.player.jumps()));
        }
        let limited_to = &self.limited_to().to_vec();
        let (view, _) = self.view.as_mut()?;
        let input = FrameInput {
            limited_to,
            ..FrameInput::watching(area, &play, self.player.blend(), &events)
        };
        ui.scope(|ui| {
            if self.player.speed() > LOUDEST_SPEED {
                ui.set_inert();
            }
            self.facts = view.show(ui, input).facts.take();
        });
        let (view, _) = self.view.as_ref().filter(|_| self.player.is_at_end())?;
        Some(self.end_text(view.as_ref(), input))
    }

    /// Says how far the replay can be trusted, and how the match `ended`.
    fn show_line(&self, ui: &mut Ui, mut line: Rect, ended: Option<String>) {
        let (status, color) = match (self.player.is_checked(), self.player.is_cut_off()) {
            (false, _) => ("Checking…", theme::MUTED),
            (true, true) if ended.is_some() => ("", theme::GOLD),
            (true, true) => ("Cut off: plays as far as it goes", theme::GOLD),
            (true, false) => ("Verified", theme::GOOD),
        };
        ui.label(
            status,
            line.cut_left(ui.measure(status, Text::SMALL) + 8.0),
            Text::SMALL.color(color),
        );
        ui.label(
            &ended.unwrap_or_default(),
            line,
            Text::new(17.0).title().center().color(theme::GOLD),
        );
    }

    /// Draws the buttons in a row, or in a column beside a low window.
    fn show_head(&mut self, ui: &mut Ui, mut head: Rect) -> Option<StackRequest> {
        let (rail, back) =
            (head.is_upright(), Button::symbol("back", "ui/left", "Back").key(Key::Escape));
        let place = if rail { head.row(theme::ROW) } else { head.cut_left(theme::ROW) };
        let back = ui.button(place, back.irreversible());
        let mut next = |width: f32| {
            if rail { head.row(theme::ROW) } else { head.cut_right(width + 6.0).cut_right(width) }
        };
        let state = self.player.playback().current().clone();
        // From another seat, or by giving up in this one, practice would lift the fog.
        let is_open = !state.is_over() && self.limited_to().is_empty();
        let take_over = Button::new("Take over").color(theme::GOOD).enabled(is_open);
        if ui.button(next(if rail { theme::ROW } else { 92.0 }), take_over) {
            self.choosing_seat = true;
            self.player.pause();
        }
        let export =
            ui.button(next(theme::ROW), Button::symbol("export", "ui/save", "Save as a file"));
        if !rail {
            ui.label(
                &format!("{} replay", state.game().info.name),
                head.pad(8.0, 0.0),
                Text::HEADING,
            );
        }
        back.then_some(StackRequest::Back).or(export.then(|| StackRequest::Save(self.file.clone())))
    }

    fn choose_seat(&mut self, ui: &mut Ui) -> Option<StackRequest> {
        if !self.choosing_seat {
            return None;
        }
        let seats = self.player.view().seats;
        let columns = seats.len().min(if dialog::is_low(ui) { 4 } else { 2 });
        let rows = seats.len().div_ceil(columns);
        let grid_height = rows as f32 * (theme::ROW + 6.0) - 6.0;
        let mut body = ui.dialog(Message::width(ui), grid_height + 124.0);
        ui.label("Take over from here", body.cut_top(28.0), Text::HEADING);
        ui.label("Pick a seat. Bots play the others, as practice.", body.row(32.0), Text::SMALL);
        let cancel = body.cut_bottom(theme::ROW);
        let cells = body.cut_top(grid_height).grid(columns, rows, 6.0);
        let mut chosen = None;
        for ((index, seat), cell) in seats.iter().enumerate().zip(cells) {
            let id = format!("seat-{index}");
            let button = Button::new(&seat.name).id(&id).color(ui.seat_color(index));
            let is_in = !self.player.playback().current().is_out(Seat(index as u8));
            if ui.button(cell, button.enabled(is_in)) {
                chosen = Some(Seat(index as u8));
            }
        }
        self.choosing_seat = !ui.button(cancel, Button::new("Cancel").key(Key::Escape));
        let (seats, timeline) = (vec![chosen?], Arc::new(self.player.playback().timeline_so_far()));
        Some(StackRequest::Resume(Resume { timeline, seats, id: None, practice: true }))
    }
}
