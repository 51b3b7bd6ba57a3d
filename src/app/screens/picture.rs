use std::sync::Arc;

use egui::{Rect, Ui};

use crate::app::map_scene::pieces::draw_pieces;
use crate::app::map_scene::{Hits, MapScene};
use crate::app::map_view::{Backdrop, Canvas, Lens, MapArt, Worth, features};
use crate::app::order_book::{Moment, OrderBook};
use crate::game::Game;
use crate::model::{Command, SideId};
use crate::scenario::Setup;

/// A scenario's map, with one side's opening position.
pub struct ScenarioMap {
    pub setup: Setup,
    art: Arc<MapArt>,
    scene: Option<MapScene>,
    /// That the scene is of.
    variant: Option<usize>,
}

impl ScenarioMap {
    pub fn new(setup: Setup) -> Self {
        Self { art: Arc::new(MapArt::new(setup.theatre.clone())), setup, scene: None, variant: None }
    }

    /// A single battle's troops are left to its own screen.
    pub fn show_the_troops_of(&mut self, side: Option<SideId>, variant: Option<usize>) {
        let side = side.filter(|_| self.setup.theatre.single_battle.is_none());
        if self.scene.as_ref().map(|scene| scene.book.view.side) != side || self.variant != variant {
            self.variant = variant;
            let setup = variant.map_or_else(|| self.setup.clone(), |nth| self.setup.in_variant(nth));
            let book = |side| OrderBook::new(Game::new(setup.clone(), 0).view(side), Vec::new(), Moment::GameOver);
            self.scene = side.map(|side| MapScene::new(self.art.clone(), book(side), None));
        }
    }

    /// Where those troops are, or the whole map.
    pub fn seat_of_war(&self) -> Rect {
        self.art.opening_area(self.scene.iter().flat_map(|scene| &scene.book.view.commands).map(Command::cell))
    }

    /// `lens` is given the map's bounds. Counters keep out of the part of the screen that is `covered`.
    pub fn show(&self, ui: &Ui, covered: Option<Rect>, lens: impl FnOnce(Rect) -> Lens) -> Backdrop {
        let canvas = Canvas::new(ui, ui.max_rect(), &self.art, lens(self.art.bounds));
        covered.into_iter().for_each(|part| canvas.take(part, Worth::Place));
        features::draw_ways(&canvas);
        features::draw_sites(&canvas, |town| self.setup.owners[town.index()]);
        self.scene.iter().for_each(|scene| draw_pieces(scene, &canvas, &mut Hits::new()));
        canvas.draw_names();
        canvas.backdrop()
    }
}
