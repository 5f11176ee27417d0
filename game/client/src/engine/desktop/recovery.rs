//! Goes on with a new GPU device when one is lost, as in a driver's reset.

use std::time::{Duration, Instant};

use bevy::ecs as bevy_ecs;
use bevy::prelude::*;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::view::{ExtractedWindows, WindowSurfaces};
use bevy::window::PrimaryWindow;

use super::Client;

/// More failures than this within [`FAILURE_WINDOW`] end the game.
const MOST_FAILURES: usize = 3;
const FAILURE_WINDOW: Duration = Duration::from_secs(60);

/// When the GPU has failed lately.
#[derive(Resource, Default)]
struct Failures(Vec<Instant>);

/// Without it Bevy would end the program.
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Failures>().insert_resource(RenderErrorHandler(recover));
}

fn recover(error: &RenderError, main: &mut World, render: &mut World) -> RenderErrorPolicy {
    let failures = &mut main.resource_mut::<Failures>().0;
    failures.retain(|at| at.elapsed() < FAILURE_WINDOW);
    failures.push(Instant::now());
    if failures.len() <= MOST_FAILURES {
        super::canvas::discard(render);
        replace_window(main, render);
        return RenderErrorPolicy::Recover(default());
    }
    main.resource_mut::<Client>().app.quit();
    crate::platform::fail(&format!(
        "the GPU keeps failing ({:?}); your match is saved, and goes on at the next start",
        error.ty
    ))
}

/// wgpu panics as it drops a surface whose last picture it could not present, so that is leaked.
/// A driver may allow a window only one surface, and so the next needs a new window.
fn replace_window(main: &mut World, render: &mut World) {
    std::mem::forget(std::mem::take(&mut *render.resource_mut::<WindowSurfaces>()));
    for (_, window) in render.resource_mut::<ExtractedWindows>().drain() {
        std::mem::forget(window.swap_chain_texture);
    }
    let open =
        main.query::<(Entity, &Window)>().single(main).map(|(it, window)| (it, window.clone()));
    if let Ok((old, window)) = open {
        main.despawn(old);
        main.spawn((window, PrimaryWindow));
    }
}
