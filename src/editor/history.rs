use std::sync::Arc;

use crate::scenario::format::Scenario;

/// Tells one drag, or one spell of typing in a field, from another.
#[derive(Clone, Copy, PartialEq)]
pub struct Gesture(pub u64);

/// Every state of the scenario since it was opened.
pub struct History {
    states: Vec<Arc<Scenario>>,
    now: usize,
    /// The gesture that made the present state, while it goes on.
    open: Option<Gesture>,
}

impl History {
    pub fn new(first: Arc<Scenario>) -> Self {
        Self { states: vec![first], now: 0, open: None }
    }

    pub fn now(&self) -> &Arc<Scenario> {
        &self.states[self.now]
    }

    /// Returns whether the scenario had changed.
    pub fn record(&mut self, scenario: &Scenario, gesture: Option<Gesture>) -> bool {
        self.open.take_if(|open| Some(*open) != gesture);
        if *scenario == **self.now() {
            return false;
        }
        self.now += usize::from(self.open.is_none());
        self.states.truncate(self.now);
        self.states.push(Arc::new(scenario.clone()));
        self.open = gesture;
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
