//! The page on which the host picks the next game, and guests vote for it.

use peercade_session::{Action, HostAction, LobbyView, LocalId};
use peercade_sim::{Game, Settings};
use peercade_ui::{Button, Ui, theme};

use crate::games::ViewEntry;
use crate::room::{self, RoomClient};
use crate::screens::cards::{Cards, Facts};

/// How the page was left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Picked {
    Game,
    Nothing,
    Cup,
}

/// Draws the page, and says when the player is done with it.
pub fn show(ui: &mut Ui, cards: &mut Cards, client: &RoomClient) -> Option<Picked> {
    let lobby = &client.view.lobby;
    let (mut body, back) =
        ui.page(if lobby.hosting { "Choose a game" } else { "Vote for a game" }, 1180.0);
    let mut wants_cup = false;
    if lobby.hosting {
        let foot = body.cut_bottom(theme::ROW).at_most(420.0, theme::ROW);
        body.cut_bottom(theme::GAP);
        let cup = Button::new("Play a cup of several games").id("cup").icon("ui/podium");
        wants_cup = ui.button(foot, cup.color(theme::GOLD));
    }
    let picked = cards.show(ui, body, "pick", |game, entry| Some(facts(lobby, game, entry)));
    match picked.map(|(game, _)| game.info.id) {
        Some(id) if !lobby.hosting => {
            let vote = (own_vote(lobby) != Some(id)).then(|| id.to_owned());
            client.act(Action::Vote(LocalId::OWNER, vote));
        }
        // After a cup the same game needs its own settings back.
        Some(id) if id != lobby.game.info.id || lobby.cup.is_some() => {
            client.host(HostAction::Game(id.into()));
        }
        _ => {}
    }
    wants_cup
        .then_some(Picked::Cup)
        .or(picked.map(|_| Picked::Game))
        .or(back.then_some(Picked::Nothing))
}

fn own_vote(lobby: &LobbyView) -> Option<&'static str> {
    room::players_here(lobby).first()?.vote
}

fn facts(lobby: &LobbyView, game: &Game, entry: &ViewEntry) -> Facts {
    let (fewest, most) = game.seats(&Settings::default()).into_inner();
    let seats = if fewest == most { most.to_string() } else { format!("{fewest}–{most}") };
    let length =
        if entry.length.is_empty() { String::new() } else { format!(" · {}", entry.length) };
    let fit = match lobby.willing().count() {
        people if people > usize::from(most) => (format!("{most} at a time"), false),
        people if people < usize::from(fewest) => ("Fits with a bot".into(), true),
        0 | 1 => ("Fits".into(), true),
        2 => ("Fits both".into(), true),
        people => (format!("Fits all {people}"), true),
    };
    let votes = (lobby.votes_for(game.info.id), own_vote(lobby) == Some(game.info.id));
    Facts { size: format!("{seats} players{length}"), fit, votes }
}
