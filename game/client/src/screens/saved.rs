//! The result screen's part: names for high scores, and the way to the board and the replay.

use peercade_profile::{HighScore, MatchId, MatchRecord, Profile, Who};
use peercade_session::limits::NAME_CHARS;
use peercade_session::{Player, Recording, text};
use peercade_sim::Seat;
use peercade_ui::{Button, Field, Rect, Text, Ui, theme};

use crate::screens::navigation::Destination;

/// A local player's new place on a board.
struct Entry {
    seat: Seat,
    place: usize,
    name: String,
    /// What stands on the board while the box is empty.
    players_name: String,
}

/// What the match that has just finished left in the profile.
pub struct SavedResult {
    pub id: MatchId,
    profile: Profile,
    scored: bool,
    entries: Vec<Entry>,
}

impl SavedResult {
    pub fn new(record: &MatchRecord, recording: &Recording, profile: &Profile) -> SavedResult {
        let places =
            profile.history().boards().into_iter().flat_map(|board| (1..).zip(board.scores));
        let entries = places
            .filter(|(_, it)| it.record.id == record.id)
            .filter(|(_, it)| record.seats[it.seat.index()].who == Who::Local)
            .filter_map(|(place, HighScore { seat, name, .. })| {
                let Player::Person { name: own, .. } = recording.players.get(seat.index())? else {
                    return None;
                };
                Some(Entry { seat, place, name, players_name: own.clone() })
            });
        SavedResult {
            id: record.id,
            profile: profile.clone(),
            scored: record.scored,
            entries: entries.collect(),
        }
    }

    pub fn height(&self) -> f32 {
        self.entries.len() as f32 * (theme::ROW + theme::GAP) + theme::ROW + theme::GAP
    }

    pub fn show(&mut self, ui: &mut Ui, column: &mut Rect) -> Option<Destination> {
        column.cut_top(6.0);
        for Entry { seat, place, name, players_name } in &mut self.entries {
            let mut row = column.row(theme::ROW);
            let id = format!("score-name-{}", seat.0);
            let field = Field::new(&id, "Name for the high score", NAME_CHARS).hint(players_name);
            if ui.field(row.cut_right(row.w * 0.5), field, name).changed {
                let erased = text::clean(name, NAME_CHARS).is_empty();
                self.profile.sign_score(self.id, *seat, if erased { players_name } else { name });
            }
            ui.icon("ui/trophy", row.cut_left(28.0).center(), 24.0, ui.seat_color(seat.index()));
            let text =
                if *place == 1 { "New record!".into() } else { format!("High score #{place}") };
            ui.label(&text, row.pad(6.0, 0.0), Text::new(18.0).title().color(theme::GOLD));
        }
        let mut links = column.row(theme::ROW);
        let mut chosen = None;
        if self.scored {
            let button = Button::new("High scores").icon("ui/trophy").flat();
            chosen =
                ui.button(links.cut_left(links.w / 2.0), button).then_some(Destination::Scores);
        }
        let watch = ui.button(links, Button::new("Watch replay").icon("ui/eye").flat());
        chosen.or(watch.then_some(Destination::Replay(self.id)))
    }
}
