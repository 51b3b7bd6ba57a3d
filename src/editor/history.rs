//! Undo and redo.

use std::sync::Arc;

use crate::scenario::Document;
use crate::scenario::format::Scenario;

/// Tells one drag, or one spell of typing in a field, from another.
#[derive(Clone, Copy, PartialEq)]
pub struct EditGesture(pub u64);

struct State {
    scenario: Arc<Scenario>,
    /// The latest text that it descends from. Saving merges into this, so an undo brings back comments too.
    text: Arc<Document>,
}

/// Every state of the scenario since it was opened.
pub struct UndoHistory {
    states: Vec<State>,
    now: usize,
    /// The gesture that made the present state, while it goes on.
    open: Option<EditGesture>,
}

impl UndoHistory {
    pub fn new(text: Arc<Document>) -> Self {
        Self { states: vec![State { scenario: Arc::new(text.scenario().clone()), text }], now: 0, open: None }
    }

    pub fn now(&self) -> &Arc<Scenario> {
        &self.states[self.now].scenario
    }

    /// As it was when the gesture began.
    pub fn before(&self, gesture: Option<EditGesture>) -> &Arc<Scenario> {
        &self.states[self.now - usize::from(self.open.is_some() && self.open == gesture)].scenario
    }

    pub fn text(&self) -> &Arc<Document> {
        &self.states[self.now].text
    }

    /// For the present state, and those that will be made from it.
    pub fn set_text(&mut self, text: Arc<Document>) {
        self.states[self.now].text = text;
    }

    /// Someone has written in the file, and no undo should take that out.
    pub fn set_every_text(&mut self, text: &Arc<Document>) {
        self.states.iter_mut().for_each(|state| state.text = text.clone());
    }

    /// Returns whether the scenario had changed.
    pub fn record(&mut self, scenario: &Scenario, gesture: Option<EditGesture>) -> bool {
        self.open.take_if(|open| Some(*open) != gesture);
        if *scenario == **self.now() {
            return false;
        }
        let text = self.text().clone();
        self.now -= usize::from(self.open.is_some());
        self.states.truncate(self.now + 1);
        // A gesture that comes back to where it began leaves no step.
        if self.open.take().is_none() || *scenario != **self.now() {
            self.states.push(State { scenario: Arc::new(scenario.clone()), text });
            self.now += 1;
            self.open = gesture;
        }
        true
    }

    pub fn can_undo(&self) -> bool {
        self.now > 0
    }

    pub fn can_redo(&self) -> bool {
        self.now + 1 < self.states.len()
    }

    pub fn undo(&mut self) {
        self.now -= usize::from(self.can_undo());
    }

    pub fn redo(&mut self) {
        self.now += usize::from(self.can_redo());
    }
}
