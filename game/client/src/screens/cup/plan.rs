//! The rounds of a cup, as the host picks or shuffles them.

use peercade_session::{HostAction, LobbyView, cup};
use peercade_sim::{Game, MAX_SEATS, Settings};
use peercade_ui::{Button, Rect, Text, Ui, theme};

use crate::games;

const LENGTHS: [usize; 3] = [3, 5, 7];
/// What the games' `cup` presets aim at, with the card and the standings.
const ROUND_MINUTES: usize = 4;
const HELP: Text = Text::new(12.0).color(theme::MUTED);

/// A cup that has not begun.
pub struct Plan(Vec<&'static Game>);

/// How many would take part, and how many of them are people.
#[derive(Clone, Copy)]
struct Field(usize, usize);

impl Field {
    fn of(lobby: &LobbyView) -> Field {
        let people = lobby.willing().count();
        Field((people + lobby.bots.len()).min(people.max(MAX_SEATS.into())), people)
    }

    fn can_play(self, game: &Game) -> bool {
        cup::heats(game, self.0) <= cup::most_heats(self.1)
    }
}

impl Plan {
    /// A shuffled one for those who are in the room.
    pub fn for_room(lobby: &LobbyView) -> Plan {
        Plan::shuffled(LENGTHS[1], Field::of(lobby))
    }

    /// A shuffled one for one person and so many `bots`.
    pub fn against_bots(bots: usize) -> Plan {
        Plan::shuffled(LENGTHS[1], Field(1 + bots, 1))
    }

    /// Every game that the field can play comes once before any comes again, and none twice running.
    fn shuffled(rounds: usize, field: Field) -> Plan {
        let all = games::playable().map(|(game, _)| game);
        let mut games = Vec::from_iter(all.zip(peercade_transport::entropy()));
        games.sort_by_key(|&(game, lot)| (!field.can_play(game), lot));
        let fitting = games.iter().filter(|(game, _)| field.can_play(game)).count().max(1);
        Plan(games[..fitting].iter().map(|it| it.0).cycle().take(rounds).collect())
    }

    /// What gives a room as many seats as a cup has, so that its lobby shows all who would take part.
    pub fn make_room() -> Option<HostAction> {
        let seats = |game: &&Game| *game.seats(&Settings::default()).end();
        let largest = games::playable().map(|(game, _)| game).max_by_key(seats)?;
        Some(HostAction::Game(largest.info.id.into()))
    }

    /// The id of each round's game.
    pub fn games(&self) -> Vec<String> {
        self.0.iter().map(|game| game.info.id.to_owned()).collect()
    }

    /// Takes the choices off the top of `column`.
    pub fn show(&mut self, ui: &mut Ui, column: &mut Rect, lobby: &LobbyView) {
        let (field, all) = (Field::of(lobby), Vec::from_iter(games::playable().map(|it| it.0)));
        let beside = |at: Option<usize>, step: i32, count: usize| {
            (at.unwrap_or(0) as i32 + step).rem_euclid(count as i32) as usize
        };
        ui.caption(column, "Cup");
        let step = ui.stepper(column.cut_top(theme::ROW), "Rounds", &self.0.len().to_string());
        ui.prose(column, &format!("About {} minutes.", self.0.len() * ROUND_MINUTES), HELP);
        if step != 0 {
            let rounds = LENGTHS
                [beside(LENGTHS.iter().position(|&it| it == self.0.len()), step, LENGTHS.len())];
            self.0 = self
                .0
                .iter()
                .chain(&Plan::shuffled(rounds, field).0)
                .copied()
                .take(rounds)
                .collect();
        }
        for (number, game) in (1..).zip(&mut self.0) {
            let row = column.cut_top(theme::ROW + 4.0).cut_top(theme::ROW);
            let step = ui.stepper(row, &format!("Round {number}"), game.info.name);
            *game = all[beside(all.iter().position(|it| it == game), step, all.len())];
        }
        column.cut_top(6.0);
        if ui.button(column.row(theme::ROW), Button::new("Shuffle").icon("ui/again")) {
            *self = Plan::shuffled(self.0.len(), field);
        }
        for game in all.into_iter().filter(|game| cup::heats(game, field.0) > 1) {
            let name = game.info.name;
            let text = match field.can_play(game) {
                true => format!("{name} is played in two heats."),
                false => format!("{name} has too few seats for {}, and is left out.", field.0),
            };
            ui.prose(
                column,
                &text,
                if self.0.contains(&game) { HELP.color(theme::GOLD) } else { HELP },
            );
        }
    }

    /// Draws its games in order.
    pub fn preview(&self, ui: &mut Ui, mut area: Rect) {
        area = area.at_most(640.0, 380.0).pad(8.0, 0.0);
        if area.h > 200.0 {
            ui.icon("ui/podium", area.cut_top(area.h * 0.3).center(), 72.0, theme::GOLD);
            let text = "Short rounds of several games. Each gives points by place, and the most points win.";
            ui.label(text, area.cut_top(66.0), Text::BODY.center());
        }
        let side = (area.w / self.0.len() as f32).min(area.h - 22.0).min(110.0);
        let strip = area.centered(side * self.0.len() as f32, side + 22.0);
        for (game, mut cell) in self.0.iter().zip(strip.grid(self.0.len(), 1, 0.0)) {
            let Some(entry) = games::view_of(game) else { continue };
            let style = Text::SMALL.bold().center().color(entry.card.color);
            ui.whole_label(game.info.name, cell.cut_bottom(22.0).pad(2.0, 0.0), style);
            ui.art(entry.card.icon, cell.inset(side * 0.1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shuffle_has_every_game_that_fits_and_none_twice_running() {
        for (field, fitting) in
            [(Field(4, 4), 4), (Field(2, 1), 4), (Field(4, 1), 3), (Field(6, 6), 3)]
        {
            let mut games = Plan::shuffled(7, field).games();
            assert!(games.len() == 7 && games.windows(2).all(|two| two[0] != two[1]));
            games.sort();
            games.dedup();
            assert_eq!((games.len(), games.contains(&"duel".into())), (fitting, fitting == 4));
        }
    }
}
