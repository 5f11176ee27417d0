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
use crate::screens::files::File;
use crate::screens::navigation::StackRequest;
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

    /// What stands over the match at the replay's end.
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
            false => names.join(", ") + " won",
        })
    }

    pub fn show(&mut self, ui: &mut Ui) -> Result<Option<StackRequest>, ReplayError> {
        self.player.advance(ui.dt())?;
        if self.player.is_busy() {
            ui.animate();
        }
        controls::shortcuts(ui, &mut self.player);
        let mut area = ui.screen();
        let head = area.cut_top(theme::ROW + 12.0).pad(8.0, 6.0);
        controls::show(ui, &mut area, &mut self.player);
        self.show_match(ui, area);
        let request = self.show_head(ui, head);
        Ok(request.or(self.choose_seat(ui)))
    }

    fn show_match(&mut self, ui: &mut Ui, area: Rect) {
        let (play, events) = (self.player.view(), self.player.take_events());
        if self.view.as_ref().is_none_or(|(_, jumps)| *jumps != self.player.jumps()) {
            let entry = crate::games::view_of(play.drawn.game());
            self.view = entry.map(|entry| (entry.new_view(), self.player.jumps()));
        }
        let limited_to = &self.limited_to().to_vec();
        let Some((view, _)) = &mut self.view else { return };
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
        if let Some((view, _)) = self.view.as_ref().filter(|_| self.player.is_at_end()) {
            let text = self.end_text(view.as_ref(), input);
            let style = Text::HEADING.center().color(theme::GOLD);
            let banner = area.inset(12.0).at_most(ui.measure(&text, style) + 48.0, 52.0);
            ui.panel(banner);
            ui.label(&text, banner.pad(12.0, 0.0), style);
        }
    }

    fn show_head(&mut self, ui: &mut Ui, mut head: Rect) -> Option<StackRequest> {
        let back = Button::symbol("back", "ui/left").key(Key::Escape);
        let back = ui.button(head.cut_left(theme::ROW), back);
        let state = self.player.playback().current().clone();
        // From another seat, or by giving up in this one, practice would lift the fog.
        let is_open = !state.is_over() && self.limited_to().is_empty();
        let take_over = Button::new("Take over").color(theme::GOOD).enabled(is_open);
        if ui.button(head.cut_right(112.0), take_over) {
            self.choosing_seat = true;
            self.player.pause();
        }
        head.cut_right(6.0);
        let export = ui.button(head.cut_right(theme::ROW), Button::symbol("export", "ui/save"));
        let mut titles = head.pad(10.0, 0.0);
        let title = format!("{} replay", state.game().info.name);
        ui.label(&title, titles.cut_top(26.0), Text::HEADING);
        let (status, color) = match (self.player.is_checked(), self.player.is_cut_off()) {
            (false, _) => ("Checking…", theme::MUTED),
            (true, true) => ("Cut off: plays as far as it goes", theme::GOLD),
            (true, false) => ("Verified", theme::GOOD),
        };
        ui.label(status, titles, Text::SMALL.color(color));
        back.then_some(StackRequest::Back).or(export.then(|| StackRequest::Save(self.file.clone())))
    }

    fn choose_seat(&mut self, ui: &mut Ui) -> Option<StackRequest> {
        if !self.choosing_seat {
            return None;
        }
        let seats = self.player.view().seats;
        let rows = seats.len().div_ceil(2);
        let grid_height = rows as f32 * (theme::ROW + 6.0) - 6.0;
        let mut body = ui.dialog(420.0, grid_height + 112.0);
        ui.label("Take over from here", body.cut_top(28.0), Text::HEADING);
        ui.label("Pick a seat. Bots play the others, as practice.", body.row(20.0), Text::SMALL);
        let cancel = body.cut_bottom(theme::ROW);
        let cells = body.cut_top(grid_height).grid(seats.len().min(2), rows, 6.0);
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
