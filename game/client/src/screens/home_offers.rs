//! What the home screen offers besides a new match: the ways back to what was begun before.

use std::cmp::Reverse;

use peercade_profile::{KeptRoom, Profile};
use peercade_session::Action;
use peercade_transport::Invite;
use peercade_ui::{Button, Rect, Ui, theme};

use super::navigation::Request;
use super::{dialog, words};
use crate::platform::NearbyRoom;

/// The height of a row of offers, with its gap.
const ROW: f32 = 50.0;
const CUP_WIDTH: f32 = 150.0;

/// What the profile held when it was last looked at.
pub struct Offers {
    /// What leads back to a room that a closed tab cut short.
    last_room: Option<String>,
    /// The offline cup and match that are unfinished, each with its label and its id for tests.
    unfinished: Vec<(String, &'static str, Vec<Action>)>,
    kept: Vec<KeptRoom>,
    /// The kept room that the player has asked to forget, and not yet confirmed.
    forgetting: Option<usize>,
}

enum Offer<'a> {
    Return,
    Play(&'a [Action]),
    Join(&'a Invite),
    Kept(usize),
}

impl Offers {
    pub fn new(profile: &Profile) -> Offers {
        let last = profile.room();
        let last_room = last.as_ref().map(|room| match Invite::parse(&room.server, None) {
            Ok(_) => "Back to your room".to_owned(),
            Err(_) => format!("Back to room {}", room.code),
        });
        let mut kept = profile.kept_rooms();
        kept.retain(|it| last.as_ref().is_none_or(|last| last.code != it.room.code));
        Offers { last_room, unfinished: unfinished(profile), kept, forgetting: None }
    }

    /// Takes the room for them off the bottom of `area`.
    pub fn take_room(&self, ui: &Ui, area: &mut Rect, nearby: &[NearbyRoom]) -> Rect {
        let count =
            self.last_room.iter().len() + self.unfinished.len() + nearby.len() + self.kept.len();
        let rows = if count > columns(area.w) && ui.screen().h > 600.0 { 2.0 } else { 1.0 };
        area.cut_bottom(rows * ROW - 2.0).cut_bottom(rows * ROW - 6.0)
    }

    /// Draws as many as fit on `shelf`, beside the button for a cup.
    pub fn show(&mut self, ui: &mut Ui, mut shelf: Rect, nearby: &[NearbyRoom]) -> Option<Request> {
        let mut offers =
            Vec::from_iter(self.last_room.clone().map(|it| (it, "rejoin", Offer::Return)));
        offers.extend(
            self.unfinished.iter().map(|(label, id, it)| (label.clone(), *id, Offer::Play(it))),
        );
        offers.extend(
            nearby.iter().map(|it| (it.label.clone(), "lan-room", Offer::Join(&it.invite))),
        );
        offers.extend(
            self.kept.iter().enumerate().map(|(at, it)| (label(it), "kept-room", Offer::Kept(at))),
        );
        let cup_width = match shelf.w {
            _ if offers.is_empty() => shelf.w,
            ..500.0 => theme::ROW,
            _ => CUP_WIDTH,
        };
        let (columns, rows) = (columns(shelf.w), (shelf.h / ROW).ceil() as usize);
        offers.truncate(columns * rows);

        let cup = shelf.cut_right(cup_width).at_most(420.0, f32::MAX);
        let label = if cup_width < CUP_WIDTH { "" } else { "Play a cup" };
        let button = Button::new(label).id("cup").spoken("Play a cup").icon("ui/podium");
        let mut request = ui.button(cup, button).then_some(Request::PlanCup);
        shelf.cut_right(6.0);
        let cells = shelf.grid(columns.min(offers.len()), rows, 6.0);
        for ((label, id, offer), mut cell) in offers.into_iter().zip(cells) {
            if let Offer::Kept(at) = offer {
                let spoken = format!("Forget: {label}");
                let forget =
                    Button::symbol("forget-room", "ui/close", &spoken).flat().irreversible();
                self.forgetting =
                    ui.button(cell.cut_right(theme::ROW), forget).then_some(at).or(self.forgetting);
            }
            if ui.button(cell, Button::new(&label).id(id).icon("ui/enter").color(theme::GOOD)) {
                request = Some(match offer {
                    Offer::Return => Request::Return,
                    Offer::Play(setup) => Request::Play(setup.to_vec()),
                    Offer::Join(invite) => Request::Join(invite.clone()),
                    Offer::Kept(at) => Request::Reopen(Box::new(self.kept[at].room.clone())),
                });
            }
        }
        request
    }

    /// Asks whether a kept room is really to be forgotten.
    pub fn dialog(&mut self, ui: &mut Ui, profile: &Profile) {
        let Some(at) = self.forgetting else { return };
        let text = "Its wins are lost on this device. Friends who have kept it can still open it.";
        let answer = dialog::confirm(ui, "Forget this room?", text, "Forget");
        self.forgetting.take_if(|_| answer.is_some());
        if answer == Some(true) {
            profile.forget_room(&self.kept.remove(at).room.code);
        }
    }
}

fn columns(width: f32) -> usize {
    ((width - CUP_WIDTH) / 300.0).max(1.0) as usize
}

fn label(kept: &KeptRoom) -> String {
    match &kept.friends[..] {
        [] => "Your kept room".into(),
        friends => format!("Your room with {}", words::few(friends.iter().map(String::as_str))),
    }
}

fn unfinished(profile: &Profile) -> Vec<(String, &'static str, Vec<Action>)> {
    let cup = profile.cups().into_iter().find(|it| !it.online).filter(|it| !it.cup.is_over());
    let is_cups = |id| cup.iter().any(|it| it.cup.heats.iter().any(|heat| it.match_id(heat) == id));
    let record = profile.history().unfinished().filter(|record| !is_cups(record.id)).cloned();
    let record = record.and_then(|record| {
        let (game, clock) = (words::game(&record.game, ""), words::clock(record.seconds));
        let resume = Action::Resume(profile.resume(&record)?);
        Some((
            record.played_at_ms,
            (format!("Continue {game} · {clock}"), "continue", vec![resume]),
        ))
    });
    let cup = cup.map(|it| {
        let label = format!("Continue the cup · round {}", it.cup.round + 1);
        (it.played_at_ms, (label, "continue-cup", profile.resume_cup(&it)))
    });
    let mut both = Vec::from_iter(cup.into_iter().chain(record));
    both.sort_by_key(|(played_at_ms, _)| Reverse(*played_at_ms));
    both.into_iter().map(|(_, offer)| offer).collect()
}
