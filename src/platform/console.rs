//! Where messages go on Windows, whose programs with a window start with no console.

use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};

/// Joins the console of the shell that started the program, if one did.
#[cfg(windows)]
#[allow(unsafe_code, reason = "the standard library does not wrap consoles")]
pub fn attach_console() {
    use windows_sys::Win32::System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE,
        SetStdHandle,
    };

    // SAFETY: the calls take only numbers, and handles that Windows has just given.
    unsafe {
        let streams = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];
        let inherited = streams.map(|stream| (stream, GetStdHandle(stream)));
        AttachConsole(ATTACH_PARENT_PROCESS);
        // Attaching can replace a redirection to a file or a pipe.
        for (stream, handle) in inherited {
            if !handle.is_null() {
                SetStdHandle(stream, handle);
            }
        }
    }
}

#[cfg(not(windows))]
pub fn attach_console() {}

/// If standard error leads nowhere, as after a double click, shows `text` in a box and waits.
pub fn show_if_unseen(text: &str) {
    if !has_standard_error() {
        // There is no other way left to tell the user.
        let _ = show_simple_message_box(MessageBoxFlag::ERROR, "deadleaf", text, None);
    }
}

#[cfg(windows)]
fn has_standard_error() -> bool {
    use std::os::windows::io::AsRawHandle;
    !std::io::stderr().as_raw_handle().is_null()
}

#[cfg(not(windows))]
fn has_standard_error() -> bool {
    true
}
