//! What the map shows at this instant. It trails the match by the time that a march takes.

use peercade_rules::conquest::{Conquest, Event, EventKind, Land, Order, PowerUp, TerritoryId};
use peercade_sim::{Seat, Simulation};
use peercade_ui::{Color, Sound, Ui, sound, theme};

use super::visibility::Visibility;
use super::{Frame, sounds, words};

pub const CHARGE_SECONDS: f32 = 0.22;
const SECONDS_PER_STEP: f32 = 0.08;
pub const POPUP_SECONDS: f32 = 1.3;
pub const BANNER_SECONDS: f32 = 1.5;
/// The clock ticks aloud from here down.
pub const HURRY_SECONDS: u16 = 5;

/// One territory as it is drawn.
#[derive(Clone, Copy)]
pub struct Look {
    /// None under fog.
    pub land: Option<Land>,
    /// What it was before it last changed hands or came into view, and when that was.
    pub before: (Option<Land>, f32),
    /// When its troops last changed.
    pub counted_at: f32,
    held_until: f32,
}

/// Troops on their way.
pub struct March {
    pub seat: Seat,
    pub path: Vec<TerritoryId>,
    pub troops: u16,
    pub start: f32,
    pub seconds: f32,
}

/// Art and a few words that rise over a territory.
pub struct Popup {
    pub on: TerritoryId,
    pub art: &'static str,
    pub text: String,
    pub color: Color,
    pub start: f32,
    sound: Option<Sound>,
}

/// An announcement under the map.
pub struct Banner {
    pub seat: Seat,
    pub text: String,
    pub start: f32,
}

#[derive(Default)]
pub struct Scene {
    pub marches: Vec<March>,
    pub popups: Vec<Popup>,
    pub banner: Option<Banner>,
    /// The last deed in view, in words.
    pub report: Option<String>,
    /// Where another player acted in this frame.
    pub action: Option<TerritoryId>,
    looks: Vec<Look>,
    turn: Option<(u16, Seat)>,
    seconds_left: u16,
    busy_until: f32,
}

impl Scene {
    pub fn look(&self, id: TerritoryId) -> &Look {
        &self.looks[id.index()]
    }

    pub fn is_still(&self, now: f32) -> bool {
        now > self.busy_until
    }

    pub fn update(&mut self, ui: &mut Ui, frame: &Frame, visibility: Visibility) {
        let (state, now) = (frame.state, ui.time());
        let seen = |id| visibility.see(state, id).then(|| state.land(id));
        if self.looks.is_empty() {
            let look = |land| Look {
                land,
                before: (land, f32::MIN),
                counted_at: f32::MIN,
                held_until: 0.0,
            };
            self.looks = state.map().ids().map(seen).map(look).collect();
        }
        self.action = None;
        for event in frame.events {
            self.view(ui, frame, *event);
        }
        self.keep_time(ui, frame);

        for (id, look) in state.map().ids().zip(&mut self.looks) {
            let land = seen(id);
            if land != look.land && (now >= look.held_until || visibility == Visibility::Nothing) {
                if land.map(|it| it.owner) != look.land.map(|it| it.owner) {
                    look.before = (look.land, now);
                }
                (look.land, look.counted_at) = (land, now);
                self.busy_until = self.busy_until.max(now + 0.6);
            }
        }
        if visibility == Visibility::Nothing {
            // Nothing of the last player's view may fade out in front of the next.
            self.looks.iter_mut().for_each(|look| look.before = (None, f32::MIN));
            (self.marches, self.popups) = Default::default();
        }
        for popup in self.popups.iter_mut().filter(|it| now >= it.start) {
            popup.sound.take().into_iter().for_each(|sound| ui.play(sound));
        }
        self.marches.retain(|march| now < march.start + march.seconds);
        self.popups.retain(|popup| now < popup.start + POPUP_SECONDS);
        self.banner.take_if(|banner| now > banner.start + BANNER_SECONDS);
    }

    /// Announces each turn, and ticks away the end of a local one.
    fn keep_time(&mut self, ui: &mut Ui, frame: &Frame) {
        if !frame.running {
            return;
        }
        let turn = frame.state.turn();
        let is_together = frame.state.round().is_some();
        let is_local = frame.local_seats().into_iter().any(|seat| frame.state.awaits(seat));
        if self.turn.replace((turn.round, turn.seat)) != Some((turn.round, turn.seat)) {
            ui.play(if is_local { sounds::YOUR_TURN } else { sounds::NEXT_TURN });
            // A turn can end before its banner has faded. That of a fallen player stays.
            self.banner.take_if(|banner| banner.text == words::turn_of(frame, banner.seat));
            if is_local && !is_together {
                self.announce(ui, turn.seat, words::turn_of(frame, turn.seat));
            }
        }
        let seconds = words::seconds_left(frame.state);
        if std::mem::replace(&mut self.seconds_left, seconds) != seconds
            && is_local
            && seconds <= HURRY_SECONDS
        {
            ui.play(sound::TICK);
        }
    }

    fn view(&mut self, ui: &mut Ui, frame: &Frame, Event { seat, what, .. }: Event) {
        let (now, name) = (ui.time(), frame.name(seat));
        // By the looks, which still show a territory that this very attack takes out of sight.
        let shows = |id| self.look(id).land.is_some();
        // When all act at once, only what concerns a player here is heard and reported.
        let concerns = |other: Option<Seat>| {
            let is_local = |seat| frame.is_local(seat);
            frame.state.round().is_none() || is_local(seat) || other.is_some_and(is_local)
        };
        match what {
            EventKind::Attacked { from, to, defender, battle, rolls }
                if shows(from) && shows(to) =>
            {
                let taken = battle.is_won(rolls);
                let sound = match taken {
                    false => sounds::REPELLED,
                    true if defender.is_some_and(|it| frame.is_local(it))
                        && !frame.is_local(seat) =>
                    {
                        sounds::LOST
                    }
                    true => sounds::TAKEN,
                };
                let sound = concerns(defender).then_some(sound);
                let text = &words::close_call(battle, rolls);
                let color = if taken { theme::TEXT } else { theme::BAD.lighter(0.4) };
                self.march(frame, seat, vec![from, to], battle.stack - 1, now);
                self.popup(to, "conquest/swords", text, color, now + CHARGE_SECONDS, sound);
                if concerns(defender) {
                    self.report = Some(words::battle_report(name, battle, rolls));
                }
            }
            EventKind::Did(Order::Move { from, to, troops }) if shows(from) || shows(to) => {
                let path: Vec<_> =
                    path(frame.state, from, to).into_iter().filter(|&id| shows(id)).collect();
                if path.len() > 1 {
                    self.march(frame, seat, path, troops, now);
                    if concerns(None) {
                        ui.play(sounds::MARCH);
                    }
                }
            }
            EventKind::Did(Order::Use(kind, on)) if shows(on) => {
                let sound =
                    if kind == PowerUp::Catapult { sounds::BOULDER } else { sounds::BLESSING };
                let about = words::power_up(kind);
                self.popup(on, about.art, about.name, theme::TEXT, now, Some(sound));
                self.report = Some(format!("{name} used {}: {}", about.name, about.effect));
            }
            EventKind::Found(kind, on) if shows(on) => {
                let (about, sound) =
                    (words::power_up(kind), frame.is_local(seat).then_some(sounds::TREASURE));
                self.popup(on, about.art, about.name, theme::GOLD, now + 0.6, sound);
            }
            EventKind::HeldHill => {
                let text = words::hill_count(frame.state, seat);
                if let Some(hill) = frame.state.map().hill() {
                    self.popup(
                        hill,
                        "conquest/hill",
                        &text,
                        theme::GOLD,
                        now,
                        Some(sounds::TREASURE),
                    );
                }
            }
            EventKind::Out(by) => {
                let text = format!("{name} {}", if by.is_some() { "is out" } else { "surrenders" });
                if frame.state.ending().is_none() {
                    ui.play(sounds::FALLEN);
                    self.announce(ui, seat, text.clone());
                }
                self.report = Some(text);
            }
            EventKind::TurnBegan(troops) if frame.is_local(seat) => {
                self.report = Some(format!("Reinforcements for {name}: {troops}"));
            }
            EventKind::Lapsed(order) if frame.is_local(seat) => {
                if let Some([from, _]) = order.places().filter(|&[from, _]| shows(from)) {
                    self.popup(from, "ui/close", "Lapsed", theme::MUTED, now, None);
                }
            }
            EventKind::Withheld => {
                self.report = Some(format!("The orders of {name} did not arrive"))
            }
            EventKind::Agreed => self.announce(ui, seat, format!("{name} would end it")),
            EventKind::TimedOut => self.report = Some(format!("{name} ran out of time")),
            _ => {}
        }
    }

    fn march(
        &mut self,
        frame: &Frame,
        seat: Seat,
        path: Vec<TerritoryId>,
        troops: u16,
        start: f32,
    ) {
        let seconds = (CHARGE_SECONDS + SECONDS_PER_STEP * (path.len() - 2) as f32).min(0.6);
        let end = path[path.len() - 1];
        self.looks[end.index()].held_until = start + seconds;
        self.action = Some(end).filter(|_| !frame.is_local(seat) && frame.state.round().is_none());
        self.busy_until = self.busy_until.max(start + seconds + 0.3);
        self.marches.push(March { seat, path, troops, start, seconds });
    }

    fn popup(
        &mut self,
        on: TerritoryId,
        art: &'static str,
        text: &str,
        color: Color,
        start: f32,
        sound: Option<Sound>,
    ) {
        self.busy_until = self.busy_until.max(start + POPUP_SECONDS);
        self.popups.push(Popup { on, art, text: text.to_owned(), color, start, sound });
    }

    fn announce(&mut self, ui: &Ui, seat: Seat, text: String) {
        self.busy_until = self.busy_until.max(ui.time() + BANNER_SECONDS);
        self.banner = Some(Banner { seat, text, start: ui.time() });
    }
}

/// A shortest way through own land, with both its ends.
pub fn path(state: &Conquest, from: TerritoryId, to: TerritoryId) -> Vec<TerritoryId> {
    let steps = state.routes(to);
    let nearer = |&id: &TerritoryId| {
        let wanted = steps[id.index()]?.checked_sub(1)?;
        state.map()[id].neighbours.iter().copied().find(|next| steps[next.index()] == Some(wanted))
    };
    std::iter::successors(Some(from), nearer).collect()
}
