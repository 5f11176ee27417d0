//! What the room plays next, a match or a cup: its options, the button that begins it, and the
//! questions before it is given up.

use peercade_session::HostAction;
use peercade_ui::{Button, Rect, Text, Ui, theme};

use super::setup;
use super::state::{Lobby, Question};
use crate::room::RoomClient;
use crate::screens::navigation::Request;
use crate::screens::{dialog, readiness};

impl Lobby {
    /// The name of the column of options, each kind of which begins at its top.
    pub(super) fn scroll_id(&self, client: &RoomClient) -> &'static str {
        match (&self.plan, client.view.lobby.running_cup()) {
            (Some(_), _) => "plan",
            (None, Some(_)) => "cup",
            (None, None) if client.view.lobby.online => "options",
            (None, None) => "solo",
        }
    }

    /// Takes the options off the top of `column`.
    pub(super) fn options(&mut self, ui: &mut Ui, column: &mut Rect, client: &RoomClient) {
        let lobby = &client.view.lobby;
        if let Some(plan) = &mut self.plan {
            return plan.show(ui, column, lobby);
        }
        if let Some(view) = lobby.running_cup() {
            ui.caption(column, "Cup");
            let (round, rounds) = (view.cup.round + 1, view.cup.games.len());
            let text =
                format!("Round {round} of {rounds}. The cup picks the game and its options.");
            ui.prose(column, &text, Text::new(15.0));
            let end = Button::new("End the cup").icon("ui/close").irreversible();
            if lobby.hosting && ui.button(column.row(theme::ROW), end) {
                self.question = Some(Question::EndCup);
            }
        }
        setup::show(ui, column, client);
    }

    /// Draws the button that moves the room on.
    pub(super) fn next_button(&mut self, ui: &mut Ui, place: Rect, client: &RoomClient) {
        let cup_button = |label, id| Button::new(label).id(id).icon("ui/podium").primary();
        if let Some(plan) = &self.plan {
            if ui.button(place, cup_button("Start the cup", "start-cup")) {
                client.host(HostAction::StartCup(plan.games()));
                self.plan = None;
            }
        } else if client.view.lobby.running_cup().is_some() {
            self.beside_cup &= !ui.button(place, cup_button("Back to the cup", "to-cup"));
        } else {
            readiness::start_button(ui, place, client);
        }
    }

    /// Draws the question that waits, if one does.
    pub(super) fn ask(&mut self, ui: &mut Ui, client: &RoomClient) -> Option<Request> {
        let (question, lobby) = (self.question?, &client.view.lobby);
        let (title, text, deed) = match question {
            Question::EndCup => ("End the cup?", "It stays in the history as it stands.", "End it"),
            Question::Leave => {
                let text = match lobby.members.len() {
                    1 if lobby.kept.is_some() => {
                        "It is kept, and your home screen leads back to it."
                    }
                    1 => "Nobody else is here, so the room closes, and its link stops working.",
                    _ => "The others stay, and the room's link leads back to them.",
                };
                ("Leave the room?", text, "Leave")
            }
        };
        let agreed = dialog::confirm(ui, title, text, deed)?;
        match self.question.take().filter(|_| agreed)? {
            Question::EndCup => client.host(HostAction::EndCup),
            Question::Leave => return Some(Request::Leave),
        }
        None
    }
}
