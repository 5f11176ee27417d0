//! Where the game's messages go. On Windows it has no console of its own.

/// Lets the game print to the terminal that started it, if there is one.
pub fn attach() {
    #[cfg(windows)]
    windows::attach();
}

/// Says why the game cannot start: on standard error, or in a box where that leads nowhere.
pub fn report(message: &str) {
    eprintln!("error: {message}");
    #[cfg(windows)]
    windows::show_unless_printed(message);
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "calls Windows")]
mod windows {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
    use windows_sys::w;

    pub fn attach() {
        // SAFETY: It takes no pointer. Without a parent's console it fails, and changes nothing.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    }

    pub fn show_unless_printed(message: &str) {
        if std::io::stderr().as_raw_handle().is_null() {
            let text = Vec::from_iter(message.encode_utf16().chain([0]));
            // SAFETY: Both texts end in a zero and outlive the call, and a box needs no owner.
            unsafe {
                MessageBoxW(std::ptr::null_mut(), text.as_ptr(), w!("Peercade"), MB_ICONERROR)
            };
        }
    }
}
