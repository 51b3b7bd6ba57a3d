//! The player's folders: where saves, settings and the log live.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::files::{self, FileError, Kind, files_in, make_folder_for, modified};
use crate::game::{Game, save};

/// Windows keeps these names for devices, whatever follows the dot.
const RESERVED: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
const RECENT: usize = 12;
const LONGEST_NAME: usize = 60;

#[derive(Clone)]
pub struct Storage {
    home: PathBuf,
    settings: PathBuf,
    logs: PathBuf,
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
        let home = home.into();
        let home = std::path::absolute(&home).unwrap_or(home);
        Self { settings: home.clone(), logs: home.clone(), home }
    }

    /// Everything in `ESTAFETTE_HOME` if that is set, else in the platform's usual folders.
    pub fn for_this_user() -> Self {
        let chosen = std::env::var_os("ESTAFETTE_HOME").filter(|home| !home.is_empty());
        match (chosen, directories::ProjectDirs::from("", "", "estafette")) {
            (Some(home), _) => Self::at(home),
            (None, Some(usual)) => Self {
                home: usual.data_dir().into(),
                settings: usual.config_dir().into(),
                logs: usual.state_dir().unwrap_or(usual.data_local_dir()).into(),
            },
            (None, None) => Self::at("estafette"),
        }
    }

    pub fn settings_file(&self) -> PathBuf {
        self.settings.join("settings.ron")
    }

    pub fn log_file(&self) -> PathBuf {
        self.logs.join("estafette.log")
    }

    pub fn saves_folder(&self) -> PathBuf {
        self.home.join("saves")
    }

    pub fn scenarios_folder(&self) -> PathBuf {
        self.home.join("scenarios")
    }

    pub fn briefings_folder(&self) -> PathBuf {
        self.home.join("briefings")
    }

    pub fn recovery_folder(&self) -> PathBuf {
        self.home.join("recovery")
    }

    fn recent_list(&self) -> PathBuf {
        self.home.join("recent.txt")
    }

    /// The scenario files last opened or saved in the editor that are still there, the latest first.
    pub fn recent(&self) -> Vec<PathBuf> {
        let text = std::fs::read_to_string(self.recent_list()).unwrap_or_default();
        text.lines().map(PathBuf::from).filter(|path| path.is_file()).collect()
    }

    pub fn note_recent(&self, path: &Path) {
        let others = self.recent().into_iter().filter(|other| other != path);
        let lines: Vec<String> =
            [path.to_owned()].into_iter().chain(others).take(RECENT).map(|path| path.display().to_string()).collect();
        // The list is a convenience, and not worth an alarm after a save that worked.
        let _ = make_folder_for(&self.recent_list())
            .and_then(|()| files::write_scratch(&self.recent_list(), lines.join("\n")));
    }

    /// The player's own scenarios: the recent ones wherever they are, and the rest of their folder.
    pub fn scenarios(&self) -> Vec<PathBuf> {
        let recent = self.recent();
        let rest: Vec<_> =
            files_in(&self.scenarios_folder(), "ron").into_iter().filter(|path| !recent.contains(path)).collect();
        [recent, rest].concat()
    }

    pub fn save_path(&self, name: &str) -> PathBuf {
        file_called(&self.saves_folder(), name, Kind::Save.extension())
    }

    pub fn save(&self, game: &Game, path: &Path) -> Result<(), FileError> {
        make_folder_for(path)?;
        game.save(path)
    }

    /// The saves' paths, newest first.
    pub fn save_paths(&self) -> Vec<PathBuf> {
        files_in(&self.saves_folder(), Kind::Save.extension())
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

pub fn file_called(folder: &Path, typed: &str, extension: &str) -> PathBuf {
    let name = file_name(typed);
    folder.join(format!("{}.{extension}", name.strip_suffix(&format!(".{extension}")).unwrap_or(&name)))
}

/// `wanted`, or if a file in the folder has that name, the same with a number.
pub fn free_name(folder: &Path, wanted: &str, extension: &str) -> String {
    let stem: String = wanted.chars().take(LONGEST_NAME - " (9999)".len()).collect();
    let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} ({number})")));
    names.find(|name| !file_called(folder, name, extension).exists()).unwrap_or_default()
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
