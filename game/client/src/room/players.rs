//! Who plays at this screen.

use peercade_session::{Control, LobbyView, LocalId, Place, PlayView, PlayerView, View};
use peercade_sim::Seat;

/// The seats that are played at this screen.
pub fn local_seats(play: &PlayView) -> impl Iterator<Item = Seat> {
    let seats = Seat::all(play.seats.len() as u8).zip(&play.seats);
    seats.filter(|(_, it)| matches!(it.control, Control::Local(_))).map(|(seat, _)| seat)
}

/// The same, each with its player.
pub fn local_players(play: &PlayView) -> Vec<(Seat, LocalId)> {
    let with_player = |seat: Seat| Some((seat, play.seats[seat.index()].player?.local));
    local_seats(play).filter_map(with_player).collect()
}

/// The first of them.
pub fn own_seat(play: &PlayView) -> Option<Seat> {
    local_seats(play).next()
}

/// The players of this screen as the lobby has them, its owner first.
pub fn players_here(lobby: &LobbyView) -> &[PlayerView] {
    lobby.members.iter().find(|member| member.me).map_or(&[], |me| &me.players)
}

/// Whether this screen's owner only wants to watch.
pub fn owner_watches(lobby: &LobbyView) -> bool {
    players_here(lobby).first().is_some_and(|it| it.place == Place::Watching)
}

/// Those at this screen who want to play, or have a seat in the running match.
pub fn active_players(view: &View) -> Vec<LocalId> {
    let watches = owner_watches(&view.lobby);
    let mut players = Vec::from_iter(view.lobby.local_players.iter().copied().skip(watches.into()));
    let running = view.play.iter().filter(|play| play.result.is_none());
    players.extend(running.flat_map(local_players).map(|(_, player)| player));
    players.sort();
    players.dedup();
    players
}

/// Whether people elsewhere are waiting for this player's turn.
pub fn is_due(view: &View) -> bool {
    let play = view.play.as_ref().filter(|play| view.lobby.online && play.result.is_none());
    play.is_some_and(|play| local_seats(play).any(|seat| play.drawn.awaits(seat)))
}
