//! The desktop: flags, the clipboard, and rooms on this network.

use std::error::Error;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use bevy::clipboard::Clipboard;
use clap::Parser;
use peercade_session::limits::NAME_CHARS;
use peercade_session::text;
pub use peercade_signaling::is_web_building;
use peercade_signaling::{LanBrowser, Listing};
pub use peercade_transport::PublicAddress;
use peercade_transport::{Exposure, Invite, OwnServer, Page, RoomCode, Server};
use peercade_ui::{SystemText, TextEngine, isolate};
use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;

use super::flags::Flags;
pub use super::phone_port::take_phones;
use super::{Activity, Launch, NearbyRoom, Wake};
use crate::controls::KeyboardLayout;

/// Whether this is a browser.
pub const IS_WEB: bool = false;
const PROBE_VARIABLE: &str = "PEERCADE_PROBE";

/// Reads the command line, or exits saying what is wrong with it.
pub fn launch() -> Launch {
    peercade_os::console::attach();
    let flags = Flags::try_parse().unwrap_or_else(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        let usage = error.to_string();
        fail(usage.trim_start_matches("error:").split("\n\n").next().unwrap_or_default())
    });
    let launch = flags.launch().unwrap_or_else(|error| fail(&error.to_string()));
    explain_missing_graphics();
    Launch { probe: std::env::var_os(PROBE_VARIABLE).is_some(), ..launch }
}

/// Bevy can only panic when there is no display or no GPU.
fn explain_missing_graphics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match panic.payload_as_str().unwrap_or_default() {
        text if text.starts_with("Failed to build event loop") => {
            fail("there is no display to open a window on; peercade-cli needs none")
        }
        text if text.starts_with("Unable to find a GPU") => {
            fail("no GPU was found; install a Vulkan, Metal or DirectX 12 driver")
        }
        _ => usual(panic),
    }));
}

/// Ends the program, saying why.
pub fn fail(cause: &str) -> ! {
    peercade_os::console::report(&Vec::from_iter(cause.split_whitespace()).join(" "));
    std::process::exit(2)
}

/// The server for a player who names none.
pub fn default_server() -> Option<Server> {
    option_env!("PEERCADE_SERVER")?.parse().ok()
}

/// Hands tests what is on the screen.
pub fn publish(report: &str) {
    let Some(file) = std::env::var_os(PROBE_VARIABLE) else { return };
    let draft = Path::new(&file).with_extension("draft");
    if let Err(error) = std::fs::write(&draft, report).and_then(|()| std::fs::rename(&draft, &file))
    {
        bevy::log::warn_once!("{PROBE_VARIABLE}: {error}");
    }
}

/// The clipboard's text, on one line.
pub fn paste() -> String {
    let pasted = clipboard().fetch_text().poll_result().and_then(Result::ok).unwrap_or_default();
    pasted.replace(['\r', '\n'], " ")
}

/// Puts text on the clipboard, and says whether that worked.
pub fn copy(text: &str) -> bool {
    let written = clipboard().set_text(text);
    written.inspect_err(|error| tracing::warn!("the clipboard cannot be written: {error}")).is_ok()
}

/// It lives as long as the program, because under X11 what was copied goes with it.
fn clipboard() -> MutexGuard<'static, Clipboard> {
    static CLIPBOARD: LazyLock<Mutex<Clipboard>> = LazyLock::new(Mutex::default);
    CLIPBOARD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shapes text with the system's fonts.
pub fn text_engine() -> Box<dyn TextEngine> {
    Box::new(SystemText::default())
}

/// Asks the system what is printed on the keys. Call it on the main thread.
pub fn read_layout(layout: &mut KeyboardLayout) {
    // winit has no list of its keys, and these scancodes hold all that type on every system.
    let scancodes = Vec::from_iter(0..=86);
    for (&scancode, typed) in scancodes.iter().zip(peercade_os::keyboard::characters(&scancodes)) {
        if let (PhysicalKey::Code(key), Some(typed)) = (PhysicalKey::from_scancode(scancode), typed)
        {
            layout.note(&format!("{key:?}"), typed);
        }
    }
}

static REDUCES_MOTION: AtomicBool = AtomicBool::new(false);

/// Whether the system asks for less motion.
pub fn reduces_motion() -> bool {
    REDUCES_MOTION.load(Ordering::Relaxed)
}

/// Has a change of the system's preferences ask for a frame. Call it on the main thread.
pub fn wake_with(wake: Wake) {
    let subscription =
        mundy::Preferences::subscribe(mundy::Interest::ReducedMotion, move |system| {
            REDUCES_MOTION.store(system.reduced_motion.is_reduce(), Ordering::Relaxed);
            wake();
        });
    // It lasts as long as the program.
    std::mem::forget(subscription);
}

/// Only a page is zoomed.
pub fn zoom() -> f32 {
    1.0
}

/// Only a browser clears what is saved.
pub fn may_clear_storage() -> bool {
    false
}

/// Only a page has an address.
pub fn show_room(_: Option<&Invite>) {}

/// Only a page is one.
pub fn own_page() -> Option<Page> {
    None
}

/// Only a page has to know.
pub fn show_activity(_: Activity) {}

/// Only a page can fetch a newer release of itself.
pub fn reload() {}

/// Whether the system has a sheet to send a link from.
pub fn can_share() -> bool {
    false
}

/// Never asked for.
pub fn share(_link: &str) {}

/// A window's title follows its frames.
pub fn show_title(_: &str) {}

/// A window runs its screens also while it is covered.
pub fn is_hidden() -> bool {
    false
}

/// Only a tab falls silent.
pub fn sound_while_hidden() {}

/// Whether the system has ended full screen by itself. Only a browser does.
pub fn take_left_full_screen() -> bool {
    false
}

/// Opens the room `code` on the server inside this program, which starts on `port` if that is free.
/// For the internet, `outside` has the port to ask the router for, and the setting `forwarded`.
pub fn open_room(
    server: &OwnServer,
    code: RoomCode,
    port: Option<u16>,
    outside: Option<(Option<u16>, &str)>,
) -> Result<Invite, Box<dyn Error>> {
    let exposure = match outside {
        None => Exposure::Lan,
        Some((port, "")) => Exposure::Router(port),
        Some((_, typed)) => {
            Exposure::Forwarded(typed.parse().map_err(|it| format!("the forwarded address: {it}"))?)
        }
    };
    Ok(server.open(code, port, exposure)?)
}

/// Finds rooms on this network. No socket is open until they are asked for.
#[derive(Default)]
pub struct Lan {
    /// `Some(None)` where the network has no multicast.
    browser: Option<Option<LanBrowser>>,
}

impl Lan {
    /// The rooms on this network.
    pub fn rooms(&mut self) -> Vec<NearbyRoom> {
        let browser = self.browser.get_or_insert_with(|| LanBrowser::start().ok());
        let rooms = browser.iter().flat_map(LanBrowser::rooms).filter_map(|room| {
            let Listing { host, game, players, seats, .. } = room.listing;
            let [host, game] = [host, game].map(|name| text::clean(&name, NAME_CHARS));
            let label = format!("{} · {game} · {players}/{seats}", isolate(&host));
            Some(NearbyRoom { invite: Invite::parse(&room.link, None).ok()?, label })
        });
        rooms.collect()
    }

    /// Closes the socket that [`Lan::rooms`] opened.
    pub fn stop_looking(&mut self) {
        self.browser = None;
    }
}
