//! What a phone offers while its player has no seat in a running match: a vote, and Ready.

use peercade_session::cup::Contestant;
use peercade_session::{Action, Blocker, Place, PlayerView, View};

use super::messages::{Choice, PhonePad};
use super::{Phone, is_phone};
use crate::screens::{Screen, words};
use crate::{games, room};

const READY: &str = "ready";

/// Whether the phones say Ready for this screen, as they do where nobody sits at its keys.
pub fn asks_ready(view: &View, screen: Screen) -> bool {
    let me = view.lobby.members.iter().find(|member| member.me);
    let mut playing =
        room::players_here(&view.lobby).iter().filter(|it| it.place != Place::Watching);
    matches!(screen, Screen::Result | Screen::Round)
        && me.is_some_and(|me| (me.seated || me.host) && !me.ready)
        && playing.all(|player| is_phone(player.id.local))
}

/// What the phone's choices in this frame ask of the room.
pub fn choose(phone: &mut Phone, player: &PlayerView, asks_ready: bool) -> Option<Action> {
    let choice = phone.choices.last()?;
    phone.is_ready ^= asks_ready && choice == READY;
    let (game, _) = games::find(choice)?;
    let vote = Some(game.info.id).filter(|&id| player.vote != Some(id));
    Some(Action::Vote(phone.id, vote.map(String::from)))
}

/// `ready` is whether the player has said so, if they are asked.
pub fn pad(view: &View, player: &PlayerView, ready: Option<bool>) -> PhonePad {
    let lobby = &view.lobby;
    let standings = lobby.cup.as_ref().map(|it| it.cup.standings()).unwrap_or_default();
    let standing = standings.iter().find(|it| it.entrant.who == Contestant::Person(player.id));
    let mut text = standing.filter(|it| it.points > 0).map_or(String::new(), |it| {
        format!("You are {} with {} points. ", words::ordinal(it.place), it.points)
    });
    text += &match player.place {
        _ if lobby.cup.as_ref().is_some_and(|it| it.cup.is_over()) => "The cup is over.".into(),
        Place::Queue(_) if lobby.cup.is_some() => "You watch this heat.".into(),
        Place::Seat(_) if lobby.blocker == Some(Blocker::Running) => {
            "You play in the next match.".into()
        }
        Place::Seat(_) => format!("You play {} next.", lobby.game.info.name),
        Place::Queue(ahead) => format!("You are {} in the queue.", words::ordinal(ahead + 1)),
        Place::Watching => String::new(),
    };
    let votes =
        games::playable().filter(|_| lobby.running_cup().is_none()).map(|(game, _)| Choice {
            selected: player.vote == Some(game.info.id),
            ..Choice::new(game.info.id, format!("Vote for {}", game.info.name))
        });
    let ready = ready.map(|selected| Choice { selected, ..Choice::new(READY, "Ready") });
    PhonePad { choices: ready.into_iter().chain(votes).collect(), ..PhonePad::saying(text) }
}
