//! A read-only report of the screen, by which tests know where to click and what happened.

use std::time::Duration;

use peercade_session::{CupView, LinkQuality};
use peercade_ui::Output;
use serde_json::{Value, json};

use crate::app::AppState;

/// Counts the frames that it reports.
#[derive(Default)]
pub struct Probe {
    frames: u64,
}

impl Probe {
    /// One frame as JSON. Positions are centres, in logical pixels.
    pub fn report(
        &mut self,
        app: &AppState,
        output: &Output,
        density: f32,
        [work, upload]: [Duration; 2],
    ) -> String {
        self.frames += 1;
        let widgets = output.targets.iter().map(|target| {
            let (center, size) = (target.rect.center() / density, target.rect.size() / density);
            json!({ "id": target.id, "x": center.x, "y": center.y, "w": size.x, "h": size.y })
        });
        let client = app.client();
        let members =
            client.iter().flat_map(|it| &it.view.lobby.members).map(|it| it.name.as_str());
        let links = client.iter().flat_map(|it| &it.view.lobby.members).filter_map(|member| {
            let LinkQuality { loss_percent, reordered_percent, .. } = member.link?;
            Some(json!({ "loss_percent": loss_percent, "reordered_percent": reordered_percent }))
        });
        let checkpoints = client.iter().flat_map(|it| &it.checkpoints);
        let play = client.and_then(|it| it.view.play.as_ref());
        let result = play.and_then(|it| it.result.as_ref()).map(|result| {
            let winners = Value::from_iter(result.winners.iter().map(|seat| seat.0));
            json!({ "hash": result.hash.to_string(), "winners": winners, "ticks": result.ticks.0 })
        });
        let players =
            client.iter().flat_map(|it| it.view.lobby.players()).map(|it| it.name.as_str());
        let cup = client.and_then(|it| it.view.lobby.cup.as_ref()).map(|CupView { cup, .. }| {
            let table = cup.standings().into_iter().map(|it| json!([it.entrant.name, it.points]));
            json!({ "round": cup.round, "games": cup.games, "standings": Value::from_iter(table) })
        });
        json!({
            "frame": self.frames,
            "work_us": work.as_micros() as u64,
            "upload_us": upload.as_micros() as u64,
            "triangles": output.mesh.indices.len() / 3,
            "screen": app.screen,
            "title": app.title(),
            "link": client.and_then(|it| it.address.as_ref()).and_then(|it| it.link()).map(|it| it.invite.to_string()),
            "widgets": Value::from_iter(widgets),
            "selected": output.selected,
            "texts": output.texts,
            "members": Value::from_iter(members),
            "players": Value::from_iter(players),
            "cup": cup,
            "phone_link": app.devices.phones.link(),
            "links": Value::from_iter(links),
            "seat": play.and_then(crate::room::own_seat).map(|seat| seat.0),
            "tick": play.map(|it| it.confirmed.tick().0),
            "hold": play.and_then(|it| it.hold.as_ref()).map(|hold| format!("{hold:?}")),
            "checkpoints": Value::from_iter(checkpoints.map(|it| json!([it.tick.0, it.hash.to_string()]))),
            "result": result,
            "game": app.game_facts(),
        })
        .to_string()
    }
}
