//! Asks Text Input Sources.
#![expect(unsafe_code, reason = "calls macOS")]

use std::ffi::c_void;

/// `kUCKeyActionDisplay`, and `kUCKeyTranslateNoDeadKeysMask`.
const AS_DISPLAYED: u16 = 3;
const NO_DEAD_KEYS: u32 = 1;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    safe fn TISCopyCurrentKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    safe fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        key: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: &mut u32,
        room: usize,
        count: &mut usize,
        text: *mut u16,
    ) -> i32;
}

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
}

pub fn characters(scancodes: &[u32]) -> Option<Vec<Option<char>>> {
    let source = Some(TISCopyCurrentKeyboardLayoutInputSource()).filter(|it| !it.is_null())?;
    // SAFETY: `source` is ours until it is released below, and owns the data.
    let data = unsafe { TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData) };
    let character = |&scancode: &u32| {
        let (mut dead_key_state, mut count, mut text) = (0, 0, [0_u16; 4]);
        // SAFETY: `data` is a layout that is still alive, and the length of `text` is given.
        let status = unsafe {
            UCKeyTranslate(
                CFDataGetBytePtr(data),
                scancode as u16,
                AS_DISPLAYED,
                0,
                LMGetKbdType().into(),
                NO_DEAD_KEYS,
                &mut dead_key_state,
                text.len(),
                &mut count,
                text.as_mut_ptr(),
            )
        };
        char::from_u32(text[0].into()).filter(|_| status == 0 && count == 1)
    };
    let characters = (!data.is_null()).then(|| scancodes.iter().map(character).collect());
    // SAFETY: A function with `Copy` in its name gave it, and it is not used again.
    unsafe { CFRelease(source) };
    characters
}
