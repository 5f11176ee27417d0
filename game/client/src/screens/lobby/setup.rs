//! The host's choices for the next match. Guests see them, and cannot change them.

use peercade_session::limits::INPUT_DELAY_TICKS;
use peercade_session::{HostAction, LobbyView, Rotation};
use peercade_sim::{Setting, SettingKind, Settings, SyncMode};
use peercade_ui::{Rect, Text, Ui, theme};

use crate::room::RoomClient;
use crate::screens::words::capitalised;

const HELP: Text = Text::new(12.0).color(theme::MUTED);
/// Each with its name and what it means.
const ROTATIONS: [(Rotation, &str, &str); 3] = [
    (Rotation::LongestWait, "in turn", "Those who have waited longest get the next seats."),
    (
        Rotation::WinnerStays,
        "winner stays",
        "The winner plays on, against those who have waited longest.",
    ),
    (Rotation::ByHand, "by hand", "You give out the seats, in the list of players."),
];

/// Takes the choices off the top of `column`.
pub fn show(ui: &mut Ui, column: &mut Rect, client: &RoomClient) {
    let lobby = &client.view.lobby;
    let mut form = Form { ui, column, editable: lobby.hosting };
    let mut choices = Vec::new();
    let in_cup = lobby.running_cup().is_some();
    form.ui.caption(form.column, "Match");
    form.editable &= !in_cup;
    choices.extend(form.preset(lobby).map(HostAction::Settings));
    for setting in lobby.game.info.settings {
        let mut settings = lobby.settings.clone();
        let changed = form.setting(setting, settings.get(setting));
        if changed.is_some_and(|value| settings.set(setting, value).is_ok()) {
            choices.push(HostAction::Settings(settings));
        }
    }
    let has_queue =
        lobby.online || !lobby.queue().is_empty() || lobby.rotation != Rotation::default();
    if has_queue {
        form.ui.caption(form.column, "Room");
        choices.extend((!in_cup).then(|| form.seats(lobby)).flatten());
    }
    form.editable = lobby.hosting;
    choices.extend(lobby.online.then(|| form.room(lobby)).flatten());
    choices.into_iter().for_each(|choice| client.host(choice));
}

struct Form<'a> {
    ui: &'a mut Ui,
    column: &'a mut Rect,
    editable: bool,
}

impl Form<'_> {
    fn preset(&mut self, lobby: &LobbyView) -> Option<Settings> {
        let info = lobby.game.info;
        if info.presets.is_empty() {
            return None;
        }
        let mut presets = vec![("standard", Settings::default())];
        presets.extend(info.presets.iter().map(|preset| (preset.name, preset.into())));
        let same = |other: &Settings| {
            info.settings.iter().all(|it| other.get(it) == lobby.settings.get(it))
        };
        let current = presets.iter().position(|(_, settings)| same(settings));
        let step = self.step("Preset", current.map_or("custom", |index| presets[index].0), "")?;
        let next =
            current.map_or(0, |index| (index as i32 + step).rem_euclid(presets.len() as i32));
        Some(presets.swap_remove(next as usize).1)
    }

    fn setting(&mut self, setting: &Setting, value: i32) -> Option<i32> {
        if setting.kind == SettingKind::SWITCH {
            return self.switch(setting.label, value != 0, setting.help).map(i32::from);
        }
        let way = self.step(setting.label, &setting.show(value), setting.help)?;
        Some(match setting.kind {
            SettingKind::Number { min, max, step, .. } => (value + way * step).clamp(min, max),
            SettingKind::Choice(names) => (value + way).rem_euclid(names.len() as i32),
        })
    }

    fn seats(&mut self, lobby: &LobbyView) -> Option<HostAction> {
        let seats = lobby.game.seats(&lobby.settings);
        let most = lobby.max_players.min(*seats.end());
        let seats = self
            .step(
                "Seats",
                &most.to_string(),
                "Bots count too. Any further players wait for a seat.",
            )
            .map(|step| {
                HostAction::MaxPlayers(
                    most.saturating_add_signed(step as i8).clamp(*seats.start(), *seats.end()),
                )
            });
        let at = ROTATIONS.iter().position(|it| it.0 == lobby.rotation).unwrap_or(0);
        let (_, name, help) = ROTATIONS[at];
        let next =
            |step: i32| ROTATIONS[(at as i32 + step).rem_euclid(ROTATIONS.len() as i32) as usize].0;
        self.step("Who plays", name, help).map(next).map(HostAction::Rotation).or(seats)
    }

    fn room(&mut self, lobby: &LobbyView) -> Option<HostAction> {
        let help = "Its link then works another day too, with everyone's wins.";
        let keep = self.switch("Keep the room", lobby.kept.is_some(), help).map(HostAction::Keep);
        let lock = self
            .switch("Lock the room", lobby.locked, "Keeps newcomers out.")
            .map(HostAction::Lock);

        let (other, help) = match lobby.mode {
            SyncMode::Rollback => {
                (SyncMode::Lockstep, "Answers at once, and corrects its guesses about the others.")
            }
            SyncMode::Lockstep => (SyncMode::Rollback, "Shows only what everyone has confirmed."),
        };
        let mode =
            self.step("Sync", &lobby.mode.to_string(), help).map(|_| HostAction::Mode(other));
        let shown = lobby.input_delay.map_or("from ping".into(), |ticks| format!("{ticks} ticks"));
        let delay =
            self.step("Input delay", &shown, "More delay means fewer corrections.").map(|step| {
                let ticks = lobby.input_delay.map_or(-1, i32::from) + step;
                HostAction::InputDelay(
                    u8::try_from(ticks).ok().map(|ticks| ticks.min(INPUT_DELAY_TICKS)),
                )
            });
        keep.or(lock).or(mode).or(delay)
    }

    fn step(&mut self, label: &str, value: &str, help: &str) -> Option<i32> {
        let value = capitalised(value);
        if !self.editable {
            let [left, right] = self.column.cut_top(30.0).columns(0.0);
            self.ui.label(label, left, Text::new(15.0).color(theme::MUTED));
            self.ui.label(&value, right, Text::new(15.0).bold().right());
            return None;
        }
        let step = self.ui.stepper(self.column.cut_top(theme::ROW), label, &value);
        self.ui.prose(self.column, help, HELP);
        (step != 0).then_some(step)
    }

    fn switch(&mut self, label: &str, mut on: bool, help: &str) -> Option<bool> {
        if !self.editable {
            return self.step(label, if on { "on" } else { "off" }, help).map(|_| on);
        }
        let changed = self.ui.toggle(self.column.cut_top(theme::ROW), label, &mut on);
        self.ui.prose(self.column, help, HELP);
        changed.then_some(on)
    }
}
