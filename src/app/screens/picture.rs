use egui::{Rect, Ui};

use crate::app::map_view::{Atlas, Backdrop, Canvas, Lens, features};
use crate::scenario::Setup;

/// A scenario's map with no armies on it.
pub struct Picture {
    pub setup: Setup,
    pub atlas: Atlas,
}

impl Picture {
    pub fn new(setup: Setup) -> Self {
        Self { atlas: Atlas::new(setup.theatre.clone()), setup }
    }

    pub fn show(&self, ui: &Ui, rect: Rect, lens: Lens) -> Backdrop {
        let canvas = Canvas::new(ui, rect, &self.atlas, lens);
        features::draw_ways(&canvas);
        features::draw_towns(&canvas, |town| self.setup.owners[town.index()]);
        canvas.backdrop()
    }
}
