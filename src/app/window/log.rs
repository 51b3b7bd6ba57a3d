//! The window's log: what this run met, beside the log of the run before.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use bevy::log::tracing_subscriber::prelude::*;
use bevy::log::tracing_subscriber::{EnvFilter, fmt, registry};
use bevy::log::{error, info};

use crate::files::make_folder_for;

/// `RUST_LOG` takes its place.
const USUAL_FILTER: &str = "warn,estafette=info,bevy_render::renderer=info,wgpu=error";
/// In bytes. A driver can complain in every frame.
const LONGEST: usize = 4 << 20;

/// A game is worth more than its log, so a log that cannot be written is only remarked on.
pub fn start(path: &Path) {
    let log = match begin(path) {
        Ok(file) => Bounded { to: file, room: LONGEST },
        Err(cause) => return drop(writeln!(io::stderr(), "No log is kept. {cause}")),
    };
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| USUAL_FILTER.into());
    // A program that embeds the game may have a logger of its own, which then stays.
    _ = registry().with(filter).with(fmt::layer().with_ansi(false).with_writer(Mutex::new(log))).try_init();
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        error!("{panic}");
        usual(panic);
    }));
    info!("Estafette {} on {} {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH);
}

fn begin(path: &Path) -> Result<File, String> {
    make_folder_for(path).map_err(|error| error.to_string())?;
    // On the first run there is none to keep.
    _ = std::fs::rename(path, path.with_extension("previous.log"));
    File::create(path).map_err(|cause| format!("Cannot write {}: {cause}.", path.display()))
}

/// Drops what comes after its room is used, since the first complaint is the one that explains the rest.
struct Bounded<W> {
    to: W,
    room: usize,
}

impl<W: Write> Write for Bounded<W> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.room > 0 {
            self.room = self.room.saturating_sub(line.len());
            self.to.write_all(line)?;
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.to.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_log_ends_on_a_whole_line() {
        let mut log = Bounded { to: Vec::new(), room: 8 };
        ["first\n", "second\n", "third\n"].iter().for_each(|line| log.write_all(line.as_bytes()).unwrap());
        assert_eq!(log.to, b"first\nsecond\n");
    }

    #[test]
    fn the_last_runs_log_is_kept_beside_the_new_one() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("state").join("estafette.log");
        for run in ["one", "two", "three"] {
            begin(&path).unwrap().write_all(run.as_bytes()).unwrap();
        }
        let read = |name| std::fs::read_to_string(path.with_file_name(name)).unwrap();
        assert_eq!([read("estafette.previous.log"), read("estafette.log")], ["two", "three"]);
    }
}
