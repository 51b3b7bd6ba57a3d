use egui::{Rect, Ui};

use crate::app::map_view::{Atlas, Backdrop, Canvas, Lens, features};
use crate::map::TownId;
use crate::model::SideId;
use crate::scenario::Setup;

/// A scenario's map with no armies on it.
pub struct ScenarioMap {
    pub setup: Setup,
    atlas: Atlas,
}

impl ScenarioMap {
    pub fn new(setup: Setup) -> Self {
        Self { atlas: Atlas::new(setup.theatre.clone()), setup }
    }

    /// `lens` is given the map's bounds.
    pub fn show(&self, ui: &Ui, lens: impl FnOnce(Rect) -> Lens) -> Backdrop {
        draw(ui, &self.atlas, lens(self.atlas.bounds), |town| self.setup.owners[town.index()])
    }
}

/// Roads and towns, over the whole of `ui`.
pub fn draw(ui: &Ui, atlas: &Atlas, lens: Lens, owner: impl Fn(TownId) -> Option<SideId>) -> Backdrop {
    let canvas = Canvas::new(ui, ui.max_rect(), atlas, lens);
    features::draw_ways(&canvas);
    features::draw_towns(&canvas, owner);
    canvas.backdrop()
}
