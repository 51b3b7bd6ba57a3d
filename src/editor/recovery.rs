//! A copy of unsaved work, kept up to date so that a crash loses none.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Workbench;
use crate::files::{self, FileError};
use crate::game::Game;
use crate::scenario::Document;
use crate::scenario::format::Scenario;

#[derive(Serialize, Deserialize)]
struct Kept {
    path: Option<String>,
    /// The file as it was opened, so that its comments survive too.
    original: String,
    /// The text that the work descends from, where an undo or a rearrangement has made that another.
    #[serde(default)]
    text: Option<String>,
    scenario: Scenario,
    #[serde(default)]
    overruled: bool,
}

/// One editor's copy. It holds a lock for as long as it lives, which is how others tell it from one left by a crash.
pub struct Recovery {
    file: PathBuf,
    lock: Option<File>,
}

pub struct Abandoned {
    file: PathBuf,
    kept: Kept,
}

fn lock(file: &Path) -> std::io::Result<File> {
    let lock = File::create(file.with_extension("lock"))?;
    lock.try_lock()?;
    Ok(lock)
}

fn remove(file: &Path) {
    // A copy that cannot be removed is only offered again.
    let _ = std::fs::remove_file(file);
    let _ = std::fs::remove_file(file.with_extension("lock"));
}

impl Recovery {
    pub fn new(folder: &Path) -> Self {
        Self { file: folder.join(format!("{}-{}.json", std::process::id(), Game::fresh_seed())), lock: None }
    }

    /// Writes the copy, or removes it if nothing is unsaved.
    pub fn update(&mut self, work: &Workbench) -> Result<(), FileError> {
        if !work.is_unsaved() {
            self.discard();
            return Ok(());
        }
        if self.lock.is_none() {
            files::make_folder_for(&self.file)?;
            self.lock = Some(lock(&self.file).map_err(|cause| FileError::Write { path: self.file.clone(), cause })?);
        }
        let path = work.path.as_ref().map(|path| path.to_string_lossy().into_owned());
        let text = Some(work.history.text()).filter(|text| !Arc::ptr_eq(text, &work.document));
        let (original, text) = (work.document.text().into(), text.map(|text| text.text().into()));
        let kept = Kept { path, original, text, scenario: work.scenario.clone(), overruled: work.overruled };
        files::write_scratch(&self.file, serde_json::to_vec(&kept).expect("a scenario holds only what JSON can write"))
    }

    pub fn discard(&mut self) {
        if self.lock.take().is_some() {
            remove(&self.file);
        }
    }
}

/// The copies whose editors are no longer running, newest first.
pub fn abandoned(folder: &Path) -> Vec<Abandoned> {
    let read = |file: PathBuf| {
        lock(&file).ok()?;
        Some(Abandoned { kept: serde_json::from_slice(&files::read_game(&file).ok()?).ok()?, file })
    };
    files::files_in(folder, "json").into_iter().filter_map(read).collect()
}

impl Abandoned {
    pub fn name(&self) -> &str {
        &self.kept.scenario.name
    }

    /// The work as it was. One undo goes back to what had been saved.
    pub fn recover(&self) -> Workbench {
        let Kept { path, original, text, overruled, .. } = &self.kept;
        let mut scenario = self.kept.scenario.clone();
        scenario.migrate();
        let is_the_original = |bytes: &Vec<u8>| files::decode(bytes, None).is_ok_and(|text| text == *original);
        let on_disk = path.as_ref().and_then(|path| files::read(Path::new(path)).ok()).filter(is_the_original);
        let document_of =
            |text: &str| Some(Document::from_text(text).ok()?.encoded_like(on_disk.as_deref().unwrap_or_default()));
        let document = document_of(original).unwrap_or_else(|| Document::fresh(scenario.clone()));
        let opened = Workbench::new(document, path.as_ref().map(PathBuf::from));
        let mut work = Workbench { scenario, only_copy: on_disk.is_none(), overruled: *overruled, ..opened };
        work.record(None);
        if let Some(text) = text.as_deref().and_then(document_of) {
            work.history.set_text(Arc::new(text));
        }
        work
    }

    pub fn discard(&self) {
        remove(&self.file);
    }
}
