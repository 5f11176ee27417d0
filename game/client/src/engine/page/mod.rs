//! The browser as the engine. Its other half is `assets/web/engine.js`.
//!
//! Bevy would be most of the download, and a browser has all that is needed.

mod events;
mod widgets;

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use peercade_ui::sound::SAMPLE_RATE;
use peercade_ui::{ATLAS_SIZE, Patch, theme, vec2};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::client::Client;
use crate::platform::{self, Launch};

/// In case something has changed without asking for a frame.
const LONGEST_SLEEP: Duration = Duration::from_secs(20);

#[wasm_bindgen(js_namespace = peercadeEngine)]
extern "C" {
    /// `frame` takes the events as JSON, the width, the height and the density, and gives the
    /// milliseconds until the next frame.
    fn run_frames(frame: JsValue);
    fn ask_for_frame();
    /// Says whether the texture is blank, as at first and after a lost context.
    fn take_new_texture(width: u32, height: u32) -> bool;
    fn write_texture(x: u32, y: u32, width: u32, height: u32, rgba: &[u8]);
    fn draw(ground: &[f32], positions: &[f32], uvs: &[f32], colors: &[f32], indices: &[u32]);
    /// `mix` fills a block of samples.
    fn play_sound(sample_rate: u32, mix: JsValue);
    fn set_full_screen(full: bool);
}

/// What the page has been told.
#[derive(Default)]
struct Shown {
    title: &'static str,
    full_screen: bool,
}

/// Hands the game to the page, which runs it from here on.
pub fn run(launch: Launch) -> ExitCode {
    console_error_panic_hook::set_once();
    // It fails only if there is a logger already.
    let _ = console_log::init_with_level(log::Level::Warn);

    let mut client = Client::new(launch, Arc::new(ask_for_frame));
    let mut stream = client.app.mixer.stream();
    let mix = move |count| {
        stream.has_music = !platform::is_hidden();
        Vec::from_iter((0..count).map(|_| stream.sample()))
    };
    play_sound(SAMPLE_RATE, Closure::<dyn FnMut(u32) -> Vec<f32>>::new(mix).into_js_value());

    let mut shown = Shown::default();
    let frame = move |events: String, width, height, density| {
        events::take(&mut client, &events);
        if take_new_texture(ATLAS_SIZE[0], ATLAS_SIZE[1]) {
            client.ui.forget_texture();
        }
        client.frame(vec2(width, height), density, |client| {
            widgets::show(&client.ui, &client.output, density);
            shown.follow(client);
        });
        upload(&mut client);
        client.sleep(LONGEST_SLEEP).as_secs_f32() * 1000.0
    };
    run_frames(Closure::<dyn FnMut(String, f32, f32, f32) -> f32>::new(frame).into_js_value());
    ExitCode::SUCCESS
}

impl Shown {
    fn follow(&mut self, Client { app, .. }: &Client) {
        if std::mem::replace(&mut self.title, app.title()) != self.title {
            platform::show_title(self.title);
        }
        let full = app.preferences.full_screen;
        if std::mem::replace(&mut self.full_screen, full) != full {
            set_full_screen(full);
        }
    }
}

/// Hands WebGL this frame's triangles, and the glyphs and art that are new in it.
fn upload(Client { ui, output, upload_time, .. }: &mut Client) {
    let began = Instant::now();
    for Patch { at: [x, y], bitmap } in output.patches.drain(..) {
        write_texture(x, y, bitmap.size[0], bitmap.size[1], &bitmap.rgba);
    }
    let mesh = std::mem::take(&mut output.mesh);
    let [positions, uvs] = [&mesh.positions, &mesh.uvs].map(|it| it.as_flattened());
    draw(&theme::GROUND.rgb, positions, uvs, mesh.colors.as_flattened(), &mesh.indices);
    ui.recycle(mesh);
    *upload_time = began.elapsed();
}
