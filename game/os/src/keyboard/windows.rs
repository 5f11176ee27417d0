//! Asks for the layout of the calling thread, which is the window's.
#![expect(unsafe_code, reason = "calls Windows")]

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetKeyboardLayout, MAPVK_VSC_TO_VK, MapVirtualKeyExW, ToUnicodeEx,
};

/// Has `ToUnicodeEx` leave alone a dead key that the player has pressed.
const KEEP_STATE: u32 = 1 << 2;

pub fn characters(scancodes: &[u32]) -> Option<Vec<Option<char>>> {
    // SAFETY: It takes no pointer.
    let layout = Some(unsafe { GetKeyboardLayout(0) }).filter(|layout| !layout.is_null())?;
    let character = |&scancode: &u32| {
        let (held, mut text) = ([0_u8; 256], [0_u16; 4]);
        // SAFETY: `held` has the 256 entries that are read, and the length of `text` is given.
        let count = unsafe {
            let key = MapVirtualKeyExW(scancode, MAPVK_VSC_TO_VK, layout);
            let room = text.len() as i32;
            ToUnicodeEx(key, scancode, held.as_ptr(), text.as_mut_ptr(), room, KEEP_STATE, layout)
        };
        // A dead key counts -1, and gives its accent.
        char::from_u32(text[0].into()).filter(|_| count.abs() == 1)
    };
    Some(scancodes.iter().map(character).collect())
}
