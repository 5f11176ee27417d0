//! Asks the X server. Under Wayland that is Xwayland, which has the desktop's layout.

use x11rb::protocol::xkb::{self, ConnectionExt as _};
use x11rb::protocol::xproto::ConnectionExt as _;
use xkeysym::Keysym;

/// An X keycode is this much above the kernel's scancode.
const FIRST_KEYCODE: u8 = 8;
/// Enough for the keys that type.
const KEYCODES: u8 = 120;

pub fn characters(scancodes: &[u32]) -> Option<Vec<Option<char>>> {
    let (server, _) = x11rb::connect(None).ok()?;
    server.xkb_use_extension(1, 0).ok()?.reply().ok()?;
    let state = server.xkb_get_state(xkb::ID::USE_CORE_KBD.into()).ok()?.reply().ok()?;
    let map = server.get_keyboard_mapping(FIRST_KEYCODE, KEYCODES).ok()?.reply().ok()?;
    // This table begins with two columns for each of the first two layouts. Later ones have no fixed place.
    let column = Some(2 * usize::from(u8::from(state.group))).filter(|&column| column <= 2)?;
    let character = |&scancode: &u32| {
        let row = scancode as usize * usize::from(map.keysyms_per_keycode);
        Keysym::new(*map.keysyms.get(row + column)?).key_char()
    };
    Some(scancodes.iter().map(character).collect())
}
