//! The player's folder: where saves and settings live.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::files::FileError;
use crate::game::{Game, save};

const AUTOSAVES: usize = 5;
/// Windows keeps these names for devices, whatever follows the dot.
const RESERVED: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
const LONGEST_NAME: usize = 60;

#[derive(Clone)]
pub struct Storage {
    home: PathBuf,
}

pub struct SaveFile {
    pub path: PathBuf,
    pub name: String,
    pub modified: SystemTime,
    /// What it holds, or why it cannot be loaded.
    pub summary: Result<String, String>,
}

impl Storage {
    pub fn at(home: impl Into<PathBuf>) -> Self {
        Self { home: home.into() }
    }

    /// `ESTAFETTE_HOME` if it is set, else the platform's usual folder.
    pub fn for_this_user() -> Self {
        let usual = || directories::ProjectDirs::from("", "", "estafette").map(|folders| folders.data_dir().to_owned());
        let chosen = std::env::var_os("ESTAFETTE_HOME").filter(|home| !home.is_empty());
        Self::at(chosen.map(PathBuf::from).or_else(usual).unwrap_or_else(|| "estafette".into()))
    }

    pub fn settings_file(&self) -> PathBuf {
        self.home.join("settings.ron")
    }

    pub fn saves_folder(&self) -> PathBuf {
        self.home.join("saves")
    }

    pub fn save_path(&self, name: &str) -> PathBuf {
        self.saves_folder().join(format!("{}.{}", file_name(name), save::EXTENSION))
    }

    pub fn save(&self, game: &Game, path: &Path) -> Result<(), FileError> {
        make_folder_for(path)?;
        game.save(path)
    }

    /// Takes the oldest of the autosave slots.
    pub fn autosave(&self, game: &Game) -> Result<(), FileError> {
        let slots = (1..=AUTOSAVES).map(|slot| self.save_path(&format!("Autosave {slot}")));
        self.save(game, &slots.min_by_key(|path| modified(path)).unwrap_or_default())
    }

    /// The saves' paths, newest first.
    pub fn save_paths(&self) -> Vec<PathBuf> {
        files_in(&self.saves_folder(), save::EXTENSION)
    }

    pub fn saves(&self) -> Vec<SaveFile> {
        self.save_paths().into_iter().map(SaveFile::read).collect()
    }
}

impl SaveFile {
    pub fn read(path: PathBuf) -> Self {
        Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            modified: modified(&path).unwrap_or(SystemTime::UNIX_EPOCH),
            summary: save::summary(&path).map_err(|error| error.to_string()),
            path,
        }
    }

    /// "5 minutes ago".
    pub fn age(&self) -> String {
        let minutes = self.modified.elapsed().unwrap_or_default().as_secs() as usize / 60;
        let units = [(24 * 60, "day"), (60, "hour"), (1, "minute")];
        let unit = units.into_iter().find(|unit| minutes >= unit.0);
        unit.map_or("just now".into(), |(length, name)| format!("{} ago", crate::text::count(minutes / length, name)))
    }
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|found| found.modified()).ok()
}

/// Newest first. A folder that cannot be read has none.
pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort_by_cached_key(|path| (std::cmp::Reverse(modified(path)), path.clone()));
    paths
}

pub fn make_folder_for(path: &Path) -> Result<(), FileError> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))
        .map_err(|cause| FileError::Write { path: path.into(), cause })
}

/// What a player typed, as a name that is one plain file on every platform.
pub fn file_name(typed: &str) -> String {
    let safe = |letter: char| if letter.is_control() || r#"/\:*?"<>|"#.contains(letter) { '-' } else { letter };
    let name: String = crate::text::tidy(typed).chars().map(safe).take(LONGEST_NAME).collect();
    let name = name.trim_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(|letter: char| letter.is_ascii_digit());
    match name {
        "" => "Unnamed".into(),
        _ if RESERVED.contains(&stem.to_lowercase().as_str()) => format!("_{name}"),
        _ => name.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_typed_names_one_file_in_the_saves_folder() {
        let typed = ["../../up", "Blücher: day 3?", "  ", "NUL", "com1.old", "a\\b"];
        assert_eq!(typed.map(file_name), ["-..-up", "Blücher- day 3-", "Unnamed", "_NUL", "_com1.old", "a-b"]);
    }
}
