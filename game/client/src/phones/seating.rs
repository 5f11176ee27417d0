//! Keeps the room's players in step with the phones, and tells each phone what to show.

use peercade_session::limits::{LOCAL_PLAYERS, PLAYERS};
use peercade_session::{Action, LobbyView, Place, PlayerView, Status, View};
use peercade_ui::{Ui, theme};

use super::messages::{PhonePad, ToPhone};
use super::{Phone, Phones, between_matches, is_phone};
use crate::screens::Screen;
use crate::{room, sounds};

/// How long a phone that is out of touch stays a player. In a match that it plays, it stays to the end.
const PATIENCE_SECONDS: f32 = 120.0;

impl Phones {
    /// Ends a frame that showed `screen`, and gives what to ask of the room. `link` leads a browser into that.
    pub fn settle(
        &mut self,
        ui: &mut Ui,
        view: Option<&View>,
        link: Option<&str>,
        screen: Screen,
    ) -> Vec<Action> {
        let view = view.filter(|view| view.status == Status::Open);
        self.follow(ui, view);
        let asks_ready = view.is_some_and(|view| between_matches::asks_ready(view, screen));
        for phone in &mut self.phones {
            let player = view.and_then(|view| player_of(&view.lobby, phone));
            if player.is_some() && !std::mem::replace(&mut phone.has_arrived, true) {
                ui.play(sounds::ARRIVAL);
            }
            let play = view.and_then(|view| view.play.as_ref());
            let own =
                play.and_then(|it| room::local_players(it).into_iter().find(|it| it.1 == phone.id));
            let is_on_screen = matches!(screen, Screen::Match | Screen::Pause | Screen::Result);
            let (seat, pad) = match (phone.pad.take(), view, player) {
                (Some(pad), ..) => (own.map(|it| it.0), pad),
                (_, Some(view), Some(player)) => {
                    self.actions.extend(between_matches::choose(phone, player, asks_ready));
                    let seat = own.filter(|_| is_on_screen).map(|it| it.0).or(player.seat());
                    (seat, between_matches::pad(view, player, asks_ready.then_some(phone.is_ready)))
                }
                (_, Some(view), None) => {
                    (None, PhonePad::saying(obstacle(&view.lobby).unwrap_or("Joining…")))
                }
                (_, None, _) => (None, PhonePad::saying("Pick a game on the big screen")),
            };
            let message = ToPhone::Pad {
                name: player.map_or(&phone.name, |player| &player.name),
                seat: seat.map(|seat| seat.0),
                color: seat.map_or(theme::MUTED, |seat| ui.seat_color(seat.index())),
                pad: &pad,
                emotes: is_on_screen && player.is_some(),
                hits: phone.hits,
            };
            phone.link.iter_mut().for_each(|link| link.show(message.encode()));
            phone.choices.clear();
        }
        let mut connected = self.phones.iter().filter(|phone| phone.link.is_some()).peekable();
        let all_are_ready = connected.peek().is_some() && connected.all(|phone| phone.is_ready);
        self.actions.extend((asks_ready && all_are_ready).then_some(Action::Ready(true)));
        self.phones.iter_mut().for_each(|phone| phone.is_ready &= asks_ready && !all_are_ready);
        self.show_visitors(link);
        std::mem::take(&mut self.actions)
    }

    /// What makes the phones that are in touch players of a room that has no others yet.
    pub fn introductions(&self) -> Vec<Action> {
        let connected = self.phones.iter().filter(|phone| phone.link.is_some());
        let fitting = connected.take(usize::from(LOCAL_PLAYERS) - 1);
        fitting.map(|phone| Action::AddPlayer(phone.id, phone.name.clone())).collect()
    }

    fn follow(&mut self, ui: &mut Ui, view: Option<&View>) {
        let running = view.and_then(|view| view.play.as_ref()).filter(|play| play.result.is_none());
        let seated = running.map(room::local_players).unwrap_or_default();
        for at in (0..self.phones.len()).rev() {
            let Phone { id, link: None, seen_at, .. } = self.phones[at] else { continue };
            ui.redraw_in(PATIENCE_SECONDS / 10.0);
            if ui.time() > seen_at + PATIENCE_SECONDS && seated.iter().all(|it| it.1 != id) {
                self.dismiss(id, "");
            }
        }
        let here = view.map_or(&[][..], |view| &view.lobby.local_players);
        self.gone.retain(|id| here.contains(id));
        self.actions.extend(self.gone.iter().copied().map(Action::RemovePlayer));
        let Some(View { lobby, .. }) = view else { return };
        // The room or a saved cup remembers them from before this program was started.
        for &id in here.iter().filter(|&&id| is_phone(id) && !self.gone.contains(&id)) {
            if self.find(id).is_none() {
                self.phones.push(Phone::new(id, String::new(), ui.time()));
            }
        }
        let is_renamed = |phone: &Phone| {
            !phone.name.is_empty()
                && player_of(lobby, phone).is_some_and(|it| it.name != phone.name)
        };
        let is_new = |phone: &Phone| !here.contains(&phone.id) && obstacle(lobby).is_none();
        // One at a time, since each takes up room.
        let due = self.phones.iter().find(|it| it.link.is_some() && (is_new(it) || is_renamed(it)));
        self.actions.extend(due.map(|phone| Action::AddPlayer(phone.id, phone.name.clone())));
    }
}

fn player_of<'a>(lobby: &'a LobbyView, phone: &Phone) -> Option<&'a PlayerView> {
    room::players_here(lobby).iter().find(|player| player.id.local == phone.id)
}

/// Why no phone can join just now.
fn obstacle(lobby: &LobbyView) -> Option<&'static str> {
    let here = lobby.local_players.len() - usize::from(room::owner_watches(lobby));
    let elsewhere = lobby.members.iter().filter(|member| !member.me).flat_map(|it| &it.players);
    match here + elsewhere.filter(|player| player.place != Place::Watching).count() {
        _ if lobby.locked => Some("The host has locked the room"),
        _ if here >= usize::from(LOCAL_PLAYERS) => {
            Some("This screen is full. You get the next free place")
        }
        PLAYERS.. => Some("The room is full. You get the next free place"),
        _ => None,
    }
}
