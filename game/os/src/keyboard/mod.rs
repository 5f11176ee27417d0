//! What is printed on the keys. winit says that only of a key that is being pressed.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg(any(windows, target_os = "macos", target_os = "linux"))]
mod system;

/// What each key types by itself in the active layout, given the keys' scancodes on this system.
/// A key that types nothing gives `None`. The list is empty if the system does not say.
///
/// macOS takes this call only on the main thread.
pub fn characters(scancodes: &[u32]) -> Vec<Option<char>> {
    cfg_select! {
        any(windows, target_os = "macos", target_os = "linux") => {
            system::characters(scancodes).unwrap_or_default()
        }
        _ => scancodes.iter().map(|_| None).collect(),
    }
}
