//! What holds for every game's view.

use std::sync::Arc;
use std::time::Duration;

use peercade_rules::GAMES;
use peercade_session::{Control, PlayView, SeatView};
use peercade_sim::{Game, Level, Match, Seat, Settings, Setup, SyncMode};
use peercade_ui::{Host, Ui, Vec2, Viewport, vec2};

use super::{FrameInput, ViewEntry};

/// A screen that fails on art that is missing.
pub fn screen() -> Ui {
    let svg = |name: &str| Some(crate::assets::svg(name).expect("the art exists"));
    Ui::new(Host { svg, ..crate::assets::HOST })
}

/// The match as a room would show it, with all of it confirmed.
pub fn play_view(game: &Match, players: &[Control]) -> PlayView {
    let state = Arc::new(game.clone());
    let seat = |(name, &control): (&str, _)| SeatView::new(name.to_owned(), control);
    PlayView {
        id: 0,
        drawn: state.clone(),
        previous: state.clone(),
        drawn_at: Duration::ZERO,
        confirmed: state,
        seats: ["Ada", "Bo", "Cy"].into_iter().zip(players).map(seat).collect(),
        mode: SyncMode::Lockstep,
        input_delay: 0,
        rollbacks: 0,
        hold: None,
        result: None,
    }
}

#[test]
fn a_picture_made_of_kept_drawings_is_the_one_that_is_drawn_afresh() {
    const SIZES: [Vec2; 2] = [vec2(1100.0, 640.0), vec2(390.0, 700.0)];
    const FRAMES: u32 = 240;
    let wild = ["bot_pace=fast", "terrain=on", "power_ups=on", "capture_the_flag=on", "fog=on"];
    for (id, seats, typed) in [
        ("duel", 2, &[][..]),
        ("maze", 2, &[]),
        ("conquest", 3, &wild[..4]),
        ("conquest", 3, &wild),
    ] {
        let (rules, mut settings) = (Game::newest(GAMES, id).unwrap(), Settings::default());
        for (key, value) in typed.iter().filter_map(|it| it.split_once('=')) {
            settings.set_typed(rules.info.settings, key, value).unwrap();
        }
        let mut game = rules.start(&Setup { seed: 5, seats, settings }).unwrap();
        let players = [Control::Local(0), Control::Remote, Control::Remote];
        let mut screens =
            [true, false].map(|keeps| (keeps, screen(), super::view_of(rules).unwrap().new_view()));
        for frame in 0..FRAMES {
            let mut events = Vec::new();
            for _ in 0..rules.info.ticks_per_second / 5 {
                let inputs = Vec::from_iter(Seat::all(seats).map(|it| game.bot(it, Level::Medium)));
                events.extend(game.step(&inputs));
            }
            let play = play_view(&game, &players[..seats.into()]);
            let viewport = Viewport { pixels: SIZES[(2 * frame / FRAMES) as usize], density: 1.0 };
            let time = f64::from(frame) / 5.0;
            let [kept, fresh] = screens.each_mut().map(|(keeps, ui, view)| {
                let output = ui.frame(viewport, time, |ui| {
                    view.show(ui, FrameInput::watching(ui.screen(), &play, 1.0, &events));
                });
                if !*keeps {
                    // A frame forgets all that it does not show.
                    ui.frame(viewport, time, |_| ());
                }
                let mesh = output.mesh;
                (output.texts, mesh.positions, mesh.uvs, mesh.colors, mesh.indices)
            });
            assert!(kept == fresh, "{id} {typed:?} differs in frame {frame}");
        }
    }
}

#[test]
fn one_view_draws_every_version_of_its_game_by_that_versions_rules() {
    let entry = ViewEntry::of::<super::sticks::SticksView>();
    assert!(!(entry.shows)(Game::newest(GAMES, "duel").unwrap()));
    let texts = peercade_rules::sticks::VERSIONS.each_ref().map(|game| {
        assert!((entry.shows)(game));
        let state =
            game.start(&Setup { seed: 0, seats: 2, settings: Settings::default() }).unwrap();
        let play = play_view(&state, &[Control::Local(0), Control::Remote]);
        let output =
            screen().frame(Viewport { pixels: vec2(640.0, 480.0), density: 1.0 }, 0.0, |ui| {
                entry.new_view().show(ui, FrameInput::watching(ui.screen(), &play, 1.0, &[]));
            });
        output.texts.join(" ")
    });
    assert_eq!(texts, ["Ada 1 2", "Ada 1 2 3"]);
}
