//! Chat lines and emotes over a match, for a few seconds each.

use peercade_session::{Event, PlayView, PlayerId, Reaction};
use peercade_sim::Seat;
use peercade_ui::{Rect, Sprite, Text, Ui, ease_back, isolate, theme};

use crate::games::Ping;
use crate::room::RoomClient;
use crate::screens::words::speaker_of;
use crate::{emotes, sounds};

const MOST_SHOWN: usize = 4;
const MOST_PINGS: usize = 8;
const EMOTE_SECONDS: f32 = 3.5;
const PING_SECONDS: f32 = 4.0;
const WIDTH: f32 = 380.0;
const NAME: Text = Text::new(13.0).bold();
const WORDS: Text = Text::new(15.0).typed();
/// A longer line is cut, and stands whole in the lobby.
const LINES: f32 = 3.0;

/// What has been said and shown in one match.
#[derive(Default)]
pub struct Feed {
    /// Oldest first.
    entries: Vec<Entry>,
    /// Each with when it came.
    pings: Vec<(Ping, f32)>,
}

struct Entry {
    name: String,
    seat: Option<Seat>,
    what: Said,
    at: f32,
}

enum Said {
    Line(String),
    Emote(&'static emotes::Emote),
}

impl Entry {
    fn seconds(&self) -> f32 {
        match &self.what {
            Said::Line(text) => 5.0 + text.chars().count() as f32 / 18.0,
            Said::Emote(_) => EMOTE_SECONDS,
        }
    }
}

impl Feed {
    /// Takes this frame's events.
    pub fn follow(&mut self, ui: &mut Ui, client: &RoomClient, play: &PlayView) {
        let seat_of =
            |id: PlayerId| (0..).map(Seat).zip(&play.seats).find(|it| it.1.player == Some(id));
        let (seat_of, at) = (|id| seat_of(id).map(|it| it.0), ui.time());
        for event in &client.events {
            match *event {
                Event::Chat(ref line) => {
                    self.entries.extend(line.from.as_ref().map(|&(key, _)| {
                        let (name, what) = (speaker_of(line), Said::Line(line.text.clone()));
                        Entry { name, seat: seat_of(key.into()), what, at }
                    }))
                }
                Event::Reacted(from, reaction) => {
                    let player = client.view.lobby.players().find(|player| player.id == from);
                    let (name, seat) = (player.map_or("", |it| &it.name).to_owned(), seat_of(from));
                    ui.play(sounds::REACTION);
                    match reaction {
                        Reaction::Emote(emote) => {
                            let Some(emote) = emotes::ALL.get(usize::from(emote)) else { continue };
                            ui.announce(&format!("{name}: {}", emote.name));
                            let name = isolate(&name).into_owned();
                            self.entries.push(Entry { name, seat, what: Said::Emote(emote), at });
                        }
                        Reaction::Ping(place) => {
                            self.pings.push((Ping { place, name, seat, age: 0.0 }, at))
                        }
                    }
                }
                _ => {}
            }
        }
        // Lines stay, to be read again by one who answers.
        self.entries.retain(|it| matches!(it.what, Said::Line(_)) || at < it.at + it.seconds());
        let is_over = |it: &Entry| at > it.at + it.seconds() || matches!(it.what, Said::Emote(_));
        while self.entries.len() > MOST_SHOWN {
            self.entries.remove(self.entries[..MOST_SHOWN].iter().position(is_over).unwrap_or(0));
        }
        self.pings.retain(|(_, since)| at < since + PING_SECONDS);
        self.pings.drain(..self.pings.len().saturating_sub(MOST_PINGS));
    }

    /// The pings that show just now.
    pub fn pings(&self, ui: &Ui) -> Vec<Ping> {
        let aged = |(ping, since): &(Ping, f32)| Ping {
            age: (ui.time() - since) / PING_SECONDS,
            ..ping.clone()
        };
        self.pings.iter().map(aged).collect()
    }

    /// Draws the newest entries that fit from the top of `area`, and with `all` the older lines too.
    pub fn show(&self, ui: &mut Ui, mut area: Rect, all: bool) {
        ui.set_floating();
        ui.set_scenery();
        area = Rect { w: area.w.min(WIDTH), ..area };
        let mut room = area.h;
        let fresh = self.entries.iter().rev().filter(|it| all || ui.time() < it.at + it.seconds());
        let sized = fresh.map(|entry| (entry, size(ui, entry, area.w)));
        let fitting = sized.take_while(|(_, [_, height])| {
            let is_first = room == area.h;
            room -= height + 4.0;
            is_first || room >= 0.0
        });
        for (entry, [width, height]) in Vec::from_iter(fitting).into_iter().rev() {
            let (card, age) =
                (Rect { w: width, ..area.cut_top(height + 4.0) }, ui.time() - entry.at);
            ui.scope(|ui| {
                ui.fade(if all { 1.0 } else { (entry.seconds() - age) * 3.0 });
                draw(ui, Rect { h: height, ..card }, entry, age);
            });
            ui.redraw_in(if age < 0.4 || entry.seconds() - age < 0.6 && !all { 0.0 } else { 0.25 });
        }
    }
}

fn size(ui: &Ui, entry: &Entry, most: f32) -> [f32; 2] {
    let (name, words) = (ui.measure(&entry.name, NAME), ui.enlarge(WORDS));
    match &entry.what {
        Said::Emote(_) => [(name + 70.0).min(most), 48.0],
        Said::Line(text) => {
            let width = (ui.measure(text, words).max(name) + 21.0).min(most);
            let line = ui.paragraph_height("x", width, words);
            [width, 27.0 + ui.paragraph_height(text, width - 20.0, words).min(LINES * line)]
        }
    }
}

fn draw(ui: &mut Ui, card: Rect, entry: &Entry, age: f32) {
    let color = entry.seat.map_or(theme::TEXT, |seat| ui.seat_color(seat.index()));
    ui.round_rect(card, 12.0, theme::GROUND.alpha(0.9));
    let mut inner = card.pad(10.0, 4.0);
    match &entry.what {
        Said::Emote(emote) => {
            let grown = if ui.prefs.reduced_motion { 1.0 } else { ease_back(age * 4.0) };
            let center = inner.cut_left(46.0).at(0.4, 0.5);
            ui.sprite(Sprite::new(emote.art, center, 40.0).stretch([grown; 2].into()));
            ui.label(&entry.name, inner, NAME.color(color));
        }
        Said::Line(text) => {
            ui.label(&entry.name, inner.cut_top(19.0), NAME.color(color));
            ui.clip(inner);
            ui.paragraph(text, inner, ui.enlarge(WORDS));
        }
    }
}
