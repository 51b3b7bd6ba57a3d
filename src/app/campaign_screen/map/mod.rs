//! The map between the panels: its camera, and what the pointer does on it.

mod drawing;
mod pointer;

use egui::{PointerButton, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::cursor::draw_the_cursor;
use super::intent::{Intent, PanelContext};
use super::notices::Notices;
use crate::app::map_scene::MapScene;
use crate::app::map_scene::legend::legend;
use crate::app::map_scene::playback::Playback;
use crate::app::map_view::scale_bar::draw_scale_bar;
use crate::app::map_view::{Backdrop, Camera, Canvas, Minimap, Worth};
use crate::app::theme::livery;
use drawing::Sketch;

pub struct CampaignMap {
    pub camera: Camera,
    minimap: Minimap,
    sketch: Sketch,
}

impl CampaignMap {
    pub fn new(camera: Camera) -> Self {
        Self { camera, minimap: Minimap::default(), sketch: Sketch::default() }
    }

    /// While it is `covered` by a dialog the pointer does nothing on it.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        scene: &MapScene,
        notices: &Notices,
        covered: bool,
    ) -> (Backdrop, Vec<Intent>) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Map"));
        let boxing = ui.input(|input| input.modifiers.shift);
        let pans: &[_] =
            if boxing { &[PointerButton::Middle] } else { &[PointerButton::Primary, PointerButton::Middle] };
        self.camera.follow_pointer(&response, pans);
        let canvas = Canvas::new(ui, rect, &scene.art, self.camera.lens(rect, scene.art.bounds));
        Minimap::make_room(&canvas);
        canvas.take(super::tool_bar::place(rect), Worth::Place);
        let hits = scene.draw(&canvas);
        draw_scale_bar(&canvas, Minimap::place(&canvas).left_bottom() - vec2(22.0, 2.0));
        notices.draw(&canvas, scene.playback.as_ref().map(Playback::caption));
        let dots = scene.dots().into_iter().map(|(cell, side)| (cell, livery(&canvas.art.theatre, side).colour));
        self.minimap.show(ui, &canvas, &mut self.camera, dots);
        let mut intents = Vec::new();
        if scene.playback.is_none() && !covered {
            intents = PanelContext::run(scene, &mut self.sketch, |panel| {
                pointer::point(panel, ui, &canvas, &hits, &response)
            });
        }
        if scene.playback.is_none() {
            legend(scene, ui, rect);
        }
        if !covered {
            draw_the_cursor(scene, ui, rect, canvas.lens);
        }
        (canvas.backdrop(), intents)
    }
}
