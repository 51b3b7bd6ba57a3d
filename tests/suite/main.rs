//! Tests of the built program. They share one binary, because each binary links the whole game.

mod api;
mod cli;
#[cfg(unix)]
mod scripts;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
