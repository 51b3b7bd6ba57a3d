//! Saving, and everything that keeps work from being lost: the question before it is dropped, the recovery copy, and
//! the watch on the file.

use std::path::Path;
use std::time::SystemTime;

use egui::{Context, Ui};

use super::{Editor, EditorDialog, Focus, MapEditor};
use crate::app::screens::{SCENARIO, SaveDialog, Saved};
use crate::app::services::{Request, Services};
use crate::app::storage::Storage;
use crate::app::theme::widgets;
use crate::editor::Workbench;
use crate::editor::recovery::{Abandoned, Recovery};
use crate::files;

/// Seconds between looks at the file, and at least between recovery copies.
const PERIOD: f64 = 1.0;

/// What would drop the present work.
pub enum Next {
    Work(Box<Workbench>),
    Recover(Box<Abandoned>),
    Request(Request),
}

pub enum Question {
    Unsaved(Next),
    SaveAs(Box<SaveDialog>, Option<Next>),
    ChangedOnDisk(Vec<u8>),
    /// The file holds changes that the editor has not taken in.
    Overwrite(Option<Next>),
}

pub struct Keeper {
    recovery: Recovery,
    /// The work has changed since the recovery copy was written.
    stale: bool,
    /// A failed copy is reported once.
    warned: bool,
    looked_at: f64,
    /// Of the file, when it was last compared.
    modified: Option<SystemTime>,
    /// The designer has agreed to drop what is unsaved.
    released: bool,
}

impl Keeper {
    pub fn new(storage: &Storage) -> Self {
        let recovery = Recovery::new(&storage.recovery_folder());
        Self { recovery, stale: false, warned: false, looked_at: 0.0, modified: None, released: false }
    }

    pub fn note_change(&mut self) {
        self.stale = true;
    }
}

impl Editor {
    /// If not, it asks about the unsaved work first.
    pub fn may_quit(&mut self) -> bool {
        let free = self.keeper.released || !self.work.is_unsaved();
        if free {
            self.keeper.recovery.discard();
        } else {
            self.ask(Question::Unsaved(Next::Request(Request::Quit)));
        }
        free
    }

    fn ask(&mut self, question: Question) {
        self.dialog = Some(EditorDialog::File(question));
    }

    pub(super) fn guarded(&mut self, next: Next, services: &mut Services) {
        if self.work.is_unsaved() {
            self.ask(Question::Unsaved(next));
        } else {
            self.go_on(next, services);
        }
    }

    fn go_on(&mut self, next: Next, services: &mut Services) {
        self.keeper.recovery.discard();
        match next {
            Next::Work(work) => self.replace_work(*work, services.storage),
            Next::Recover(abandoned) => {
                self.replace_work(abandoned.recover(), services.storage);
                // The old copy goes only once there is a new one.
                if self.keeper.recovery.update(&self.work).is_ok() {
                    abandoned.discard();
                }
            }
            Next::Request(request) => {
                self.keeper.released = true;
                *services.request = Some(request);
            }
        }
    }

    fn replace_work(&mut self, work: Workbench, storage: &Storage) {
        work.path.iter().for_each(|path| storage.note_recent(path));
        self.focus = Focus::new(&work);
        self.map = MapEditor::new(&self.focus.art);
        self.followed = work.revision;
        self.work = work;
        self.keeper.modified = None;
        self.keeper.note_change();
    }

    pub(super) fn save(&mut self, services: &mut Services, next: Option<Next>) {
        if self.notice_the_disk() {
            return;
        }
        if self.work.would_overwrite() {
            self.ask(Question::Overwrite(next));
        } else {
            self.save_in_place(services, next);
        }
    }

    fn save_in_place(&mut self, services: &mut Services, next: Option<Next>) {
        let Some(path) = self.work.path.clone() else { return self.ask_where_to_save(services.storage, None, next) };
        match self.save_to(&path, services.storage) {
            Ok(()) => next.into_iter().for_each(|next| self.go_on(next, services)),
            Err(cause) => self.ask_where_to_save(services.storage, Some(cause), next),
        }
    }

    pub(super) fn ask_where_to_save(&mut self, storage: &Storage, failure: Option<String>, next: Option<Next>) {
        let dialog = SaveDialog::new(&SCENARIO, self.work.scenario.name.clone(), storage.scenarios_folder());
        self.ask(Question::SaveAs(Box::new(failure.into_iter().fold(dialog, SaveDialog::after_failure)), next));
    }

    fn save_to(&mut self, path: &Path, storage: &Storage) -> Result<(), String> {
        if path.starts_with(storage.scenarios_folder()) {
            files::make_folder_for(path).map_err(|error| error.to_string())?;
        }
        self.work.save_as(path)?;
        storage.note_recent(path);
        self.keeper.recovery.discard();
        Ok(())
    }

    pub(super) fn keep_safe(&mut self, ui: &Ui, services: &mut Services) {
        let (now, busy) = ui.input(|input| (input.time, input.pointer.any_down()));
        if busy || now - self.keeper.looked_at < PERIOD || self.keeper.released {
            return;
        }
        self.keeper.looked_at = now;
        self.write_recovery(services);
        if self.dialog.is_none() && self.notice_the_disk() {
            ui.ctx().request_repaint();
        }
    }

    pub(super) fn write_recovery(&mut self, services: &mut Services) {
        if std::mem::take(&mut self.keeper.stale)
            && let Err(error) = self.keeper.recovery.update(&self.work)
            && !std::mem::replace(&mut self.keeper.warned, true)
        {
            *services.trouble = Some(format!("No recovery copy can be kept, so save often. {error}"));
        }
    }

    pub fn write_recovery_now(&mut self) -> Result<(), files::FileError> {
        self.keeper.recovery.update(&self.work)
    }

    /// Returns whether it found the file changed, and has asked what to do.
    fn notice_the_disk(&mut self) -> bool {
        let modified = self.work.path.as_deref().and_then(files::modified);
        let is_touched = std::mem::replace(&mut self.keeper.modified, modified) != modified;
        let Some(bytes) = is_touched.then(|| self.work.changed_on_disk()).flatten() else { return false };
        self.ask(Question::ChangedOnDisk(bytes));
        true
    }

    /// A question that is not answered is asked again.
    pub(super) fn ask_about_the_file(&mut self, context: &Context, services: &mut Services, question: Question) {
        match question {
            Question::Unsaved(next) => self.ask_about_unsaved(context, services, next),
            Question::ChangedOnDisk(bytes) => self.offer_reload(context, services, bytes),
            Question::Overwrite(next) => self.ask_before_overwriting(context, services, next),
            Question::SaveAs(mut dialog, next) => {
                match dialog.show(context, |path| self.save_to(path, services.storage)) {
                    None => self.ask(Question::SaveAs(dialog, next)),
                    Some(Saved::Yes) => next.into_iter().for_each(|next| self.go_on(next, services)),
                    Some(_) => {}
                }
            }
        }
    }

    fn ask_about_unsaved(&mut self, context: &Context, services: &mut Services, next: Next) {
        let text = format!("\"{}\" has changes that are not saved.", self.work.scenario.name);
        match widgets::question(context, "Save your work?", &text, &["Save first", "Cancel", "Drop the changes"], 1) {
            None => self.ask(Question::Unsaved(next)),
            Some(0) => self.save(services, Some(next)),
            Some(2) => self.go_on(next, services),
            Some(_) => {}
        }
    }

    fn ask_before_overwriting(&mut self, context: &Context, services: &mut Services, next: Option<Next>) {
        let text = "The file has changes from another program that are not in the editor. Saving there would replace them, \
             and keep that version as a backup.";
        match widgets::question(context, "Replace the file?", text, &["Save as…", "Cancel", "Replace it"], 1) {
            None => self.ask(Question::Overwrite(next)),
            Some(0) => self.ask_where_to_save(services.storage, None, next),
            Some(2) => self.save_in_place(services, next),
            Some(_) => {}
        }
    }

    fn offer_reload(&mut self, context: &Context, services: &mut Services, bytes: Vec<u8>) {
        let mut text = "Another program has changed this scenario's file.".to_owned();
        if self.work.is_unsaved() {
            text += " Your unsaved changes here would give way, but Undo brings them back.";
        }
        let answer = widgets::question(context, "The file has changed", &text, &["Reload it", "Keep what is here"], 1);
        let Some(answer) = answer else { return self.ask(Question::ChangedOnDisk(bytes)) };
        match self.work.follow_disk(&bytes, answer == 0) {
            Err(errors) if answer == 0 => {
                *services.trouble =
                    Some(format!("The file cannot be read, so the editor keeps what it had.\n\n{errors}"))
            }
            _ => self.keeper.stale = true,
        }
    }
}
