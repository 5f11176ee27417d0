//! Files that are dropped on a window under Wayland, which winit 0.30 does not report.

use std::error::Error;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use url::Url;
use wayland_backend::client::Backend;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_data_device::{self, WlDataDevice};
use wayland_client::protocol::wl_data_device_manager::{DndAction, WlDataDeviceManager};
use wayland_client::protocol::wl_data_offer::{self, WlDataOffer};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle};
use wayland_client::{delegate_noop, event_created_child};

/// How file managers offer files.
const URI_LIST: &str = "text/uri-list";
/// The most of such a list that is read.
const LIST_BYTES: u64 = 64 << 10;

/// Calls `on_drop`, from another thread, with the first file of each drop on any window of
/// `display`. It does nothing under X11.
pub fn listen(
    display: impl HasDisplayHandle + Send + 'static,
    on_drop: impl FnMut(PathBuf) + Send + 'static,
) {
    thread::spawn(move || {
        if let Err(error) = run(&display, Box::new(on_drop)) {
            tracing::warn!("files cannot be dropped on the window: {error}");
        }
    });
}

fn run(
    display: &impl HasDisplayHandle,
    on_drop: Box<dyn FnMut(PathBuf)>,
) -> Result<(), Box<dyn Error>> {
    let handle = display.display_handle().map_err(|error| error.to_string())?;
    let RawDisplayHandle::Wayland(wayland) = handle.as_raw() else { return Ok(()) };
    // SAFETY: `handle` vouches for the pointer while `display` is borrowed, and nothing that is
    // made from it outlives this call.
    #[expect(unsafe_code, reason = "a drop is told only to the connection that owns the window")]
    let backend = unsafe { Backend::from_foreign_display(wayland.display.as_ptr().cast()) };
    let (globals, mut queue) = registry_queue_init(&Connection::from_backend(backend))?;
    let manager: WlDataDeviceManager = globals.bind(&queue.handle(), 3..=3, ())?;
    let seat: WlSeat = globals.bind(&queue.handle(), 1..=1, ())?;
    manager.get_data_device(&seat, &queue.handle(), ());
    let mut drops = Drops { on_drop, hovering: None };
    loop {
        queue.blocking_dispatch(&mut drops)?;
    }
}

struct Drops {
    on_drop: Box<dyn FnMut(PathBuf)>,
    /// What is being dragged over the window.
    hovering: Option<WlDataOffer>,
}

/// Whether an offer holds files.
#[derive(Default)]
struct HasFiles(AtomicBool);

fn has_files(offer: &WlDataOffer) -> bool {
    offer.data::<HasFiles>().is_some_and(|it| it.0.load(Ordering::Relaxed))
}

fn fetch(offer: &WlDataOffer, connection: &Connection) -> Result<String, Box<dyn Error>> {
    let (reader, writer) = io::pipe()?;
    offer.receive(URI_LIST.into(), writer.as_fd());
    connection.flush()?;
    drop(writer);
    Ok(io::read_to_string(reader.take(LIST_BYTES))?)
}

fn first_file(list: &str) -> Option<PathBuf> {
    let urls = list.lines().filter_map(|line| Url::parse(line).ok());
    urls.filter(|url| url.scheme() == "file").find_map(|url| url.to_file_path().ok())
}

impl Dispatch<WlDataDevice, ()> for Drops {
    fn event(
        drops: &mut Drops,
        _: &WlDataDevice,
        event: wl_data_device::Event,
        _: &(),
        connection: &Connection,
        _: &QueueHandle<Drops>,
    ) {
        match event {
            wl_data_device::Event::Enter { serial, id: Some(offer), .. } => {
                offer.accept(serial, has_files(&offer).then(|| URI_LIST.into()));
                offer.set_actions(DndAction::Copy, DndAction::Copy);
                drops.hovering = Some(offer);
            }
            wl_data_device::Event::Drop => {
                let Some(offer) = drops.hovering.take_if(|it| has_files(it)) else { return };
                match fetch(&offer, connection) {
                    Ok(list) => first_file(&list).into_iter().for_each(&mut drops.on_drop),
                    Err(error) => tracing::warn!("what was dropped cannot be read: {error}"),
                }
                offer.finish();
                offer.destroy();
            }
            wl_data_device::Event::Leave => {
                drops.hovering.take().iter().for_each(|it| it.destroy())
            }
            wl_data_device::Event::Selection { id: Some(clipboard) } => clipboard.destroy(),
            _ => {}
        }
    }

    event_created_child!(Drops, WlDataDevice, [
        wl_data_device::EVT_DATA_OFFER_OPCODE => (WlDataOffer, HasFiles::default()),
    ]);
}

impl Dispatch<WlDataOffer, HasFiles> for Drops {
    fn event(
        _: &mut Drops,
        _: &WlDataOffer,
        event: wl_data_offer::Event,
        has_files: &HasFiles,
        _: &Connection,
        _: &QueueHandle<Drops>,
    ) {
        if matches!(event, wl_data_offer::Event::Offer { mime_type } if mime_type == URI_LIST) {
            has_files.0.store(true, Ordering::Relaxed);
        }
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for Drops {
    fn event(
        _: &mut Drops,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Drops>,
    ) {
    }
}

delegate_noop!(Drops: WlDataDeviceManager);
delegate_noop!(Drops: ignore WlSeat);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_local_file_of_a_list_is_taken() {
        let list =
            "# two files\r\nhttps://a.test/x\r\nfile:///my%20match.pcreplay\r\nfile:///b\r\n";
        assert_eq!(first_file(list), Some("/my match.pcreplay".into()));
        assert_eq!(first_file("some words"), None);
    }
}
