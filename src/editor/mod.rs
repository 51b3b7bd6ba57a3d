//! The scenario editor without its window: the work in hand, its history, its file and its recovery.

pub mod balance;
#[cfg(feature = "bench")]
pub mod bench;
mod history;
pub mod recovery;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::battle::landscape;
use crate::files;
use crate::game::{self, Source, save};
use crate::scenario::format::Scenario;
use crate::scenario::{self, Document, Move, Problem, Setup, Severity};
pub use history::Gesture;
use history::History;

/// A scenario's document, and the file it may be saved back to: none for a stock scenario or a save.
pub fn open_document(name: &Path) -> Result<(Document, Option<PathBuf>), String> {
    let bytes = Source::bytes(name)?;
    if save::looks_like_one(&files::decode(&bytes)) {
        let setup = Source::open(name)?.setup().clone();
        let rules = setup.theatre.rules.differences(setup.source.turn);
        return Ok((Document::fresh(Scenario { rules, ..(*setup.source).clone() }), None));
    }
    let document = Document::from_bytes(bytes).map_err(|problems| listed(&problems, name))?;
    Ok((document, name.is_file().then(|| std::path::absolute(name).unwrap_or_else(|_| name.into()))))
}

fn listed(problems: &[Problem], file: &Path) -> String {
    problems.iter().map(|problem| problem.in_file(&file.display().to_string())).collect::<Vec<_>>().join("\n")
}

pub struct Workbench {
    /// Change this freely, then call [`Workbench::commit`]. That is all it takes for an edit to be undoable and checked.
    pub scenario: Scenario,
    history: History,
    /// What was last read or written.
    document: Arc<Document>,
    pub path: Option<PathBuf>,
    /// It exists nowhere else, so it counts as unsaved even before an edit.
    only_copy: bool,
    /// As far as it can be built.
    pub built: Setup,
    /// Errors first.
    pub problems: Vec<Problem>,
}

impl Workbench {
    pub fn open(name: &Path) -> Result<Self, String> {
        open_document(name).map(|(document, path)| Self::new(document, path))
    }

    pub fn new(document: Document, path: Option<PathBuf>) -> Self {
        let (scenario, document) = (document.scenario().clone(), Arc::new(document));
        let history = History::new(document.clone());
        let (built, problems) = build(history.now());
        Self { scenario, history, document, path, only_copy: false, built, problems }
    }

    /// For something imported, which would be work to make again.
    pub fn unsaved(scenario: Scenario) -> Self {
        Self { only_copy: true, ..Self::new(Document::fresh(scenario), None) }
    }

    /// Takes in any change to the scenario, and returns whether there was one. Changes made in one `gesture`, such as
    /// a brush stroke or the typing of a name, are undone together.
    pub fn commit(&mut self, gesture: Option<Gesture>) -> bool {
        let changed = self.history.record(&self.scenario, gesture);
        if changed {
            (self.built, self.problems) = build(self.history.now());
        }
        changed
    }

    /// Makes, as one step, an edit that deletes things or moves them; it returns the moves. The file's text follows at
    /// once, since after more edits no comparison could tell which comment belongs to what.
    pub fn rearrange(&mut self, edit: impl FnOnce(&mut Scenario) -> Vec<Move>) {
        self.commit(None);
        let (text, before) = (self.history.text().clone(), self.history.now().clone());
        let moves = edit(&mut self.scenario);
        // If this fails, saving tries again from the older text and reports it.
        if self.commit(None)
            && !text.is_fresh()
            && let Ok(text) = text.edited(&before).and_then(|text| text.rearranged(&self.scenario, &moves))
        {
            self.history.set_text(Arc::new(text));
        }
    }

    /// The index of a town's battlefield. If it has none, it gets a copy of the generated one.
    pub fn battlefield_for(&mut self, town: &str) -> Option<usize> {
        self.commit(None);
        let index = self.scenario.battlefield_of(town).or_else(|| {
            let campaign = &self.built.theatre.map;
            let site = campaign.town_named(town)?;
            Some(self.scenario.add_battlefield(town, &landscape::make(campaign, campaign[site].cell)))
        });
        self.commit(None);
        index
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    fn travel(&mut self, step: fn(&mut History)) {
        self.commit(None);
        step(&mut self.history);
        self.scenario = (**self.history.now()).clone();
        (self.built, self.problems) = build(self.history.now());
    }

    pub fn is_unsaved(&self) -> bool {
        self.only_copy || self.scenario != *self.document.scenario()
    }

    /// None while it has errors.
    pub fn playable(&self) -> Option<&Setup> {
        self.problems.iter().all(|problem| problem.severity != Severity::Error).then_some(&self.built)
    }

    /// If this fails, the file and the edits are as they were.
    pub fn save_as(&mut self, path: &Path) -> Result<(), String> {
        self.commit(None);
        let document = Arc::new(self.history.text().edited(&self.scenario).map_err(|error| error.to_string())?);
        document.write(path).map_err(|error| error.to_string())?;
        self.history.set_text(document.clone());
        (self.document, self.path, self.only_copy) = (document, Some(path.into()), false);
        Ok(())
    }

    /// What the file holds now, if another program has changed it.
    pub fn changed_on_disk(&self) -> Option<Vec<u8>> {
        files::read(self.path.as_ref()?).ok().filter(|bytes| bytes != self.document.bytes())
    }

    /// Takes the file's new text as the one to save into. With `reload` its scenario replaces this one, as a step that
    /// can be undone.
    pub fn follow_disk(&mut self, bytes: Vec<u8>, reload: bool) -> Result<(), String> {
        let document = Document::from_bytes(bytes)
            .map_err(|problems| listed(&problems, self.path.as_deref().unwrap_or(Path::new(""))))?;
        (self.document, self.only_copy) = (Arc::new(document), false);
        self.history.set_every_text(&self.document);
        if reload {
            self.scenario = self.document.scenario().clone();
            self.commit(None);
        }
        Ok(())
    }
}

fn build(scenario: &Arc<Scenario>) -> (Setup, Vec<Problem>) {
    let (setup, mut problems) = scenario::draft(scenario.clone(), game::audit);
    problems.sort_by_key(|problem| problem.severity);
    (setup, problems)
}
