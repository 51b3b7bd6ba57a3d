//! Why a window cannot be opened, in words that tell a player what to do.

use crate::app::worker;

pub fn check_display() -> Result<(), String> {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos"))) && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].iter().any(is_set)
    {
        return Err("There is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set. \
                    Start the game from a desktop, or play with no window by \"estafette run\"."
            .into());
    }
    Ok(())
}

/// Bevy panics when it cannot reach the display or a system library is missing. This turns that into a message.
pub fn without_panicking<T>(start: impl FnOnce() -> T) -> Result<T, String> {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let started = worker::attempt(start);
    std::panic::set_hook(usual);
    started.map_err(|text| {
        let cause = match text.rsplit_once("error: ") {
            _ if text.contains("XOpenDisplayFailed") || text.contains("NoCompositor") => "the display does not answer",
            Some((_, cause)) => cause,
            None => &text,
        };
        format!(
            "The window cannot be opened: {cause}. Check that DISPLAY or WAYLAND_DISPLAY names a running desktop. \
             On Debian and Ubuntu the game also needs libxkbcommon-x11-0, libxcursor1, libxi6 and libxrandr2."
        )
    })
}
