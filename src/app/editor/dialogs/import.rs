//! The table of a Tiled map's tiles, where the guesses at their terrain are corrected.

use std::path::Path;

use egui::{Align2, Context, Grid, TextureHandle, TextureOptions, Ui, Vec2};

use super::accept_or_cancel;
use crate::app::editor::files::Next;
use crate::app::editor::{EditForm, EditIntent, fields};
use crate::app::map_view::{Lens, bounds, centre_of, terrain_picture};
use crate::app::theme::{self, widgets};
use crate::editor::Workbench;
use crate::map::Terrain;
use crate::scenario::tiled::TiledMap;
use crate::scenario::{Checked, Setup};
use crate::text::count;

const PREVIEW: f32 = 250.0;
const GUESSES: &str =
    "Terrain is guessed from the tiles' names. An unknown tile lets the layer below show through, or is clear.";

pub struct TiledImport {
    map: TiledMap,
    /// Made again after each correction.
    preview: Option<(TextureHandle, Setup)>,
}

impl TiledImport {
    pub fn open(path: &Path) -> Result<Self, String> {
        TiledMap::open(path).map(|map| Self { map, preview: None })
    }

    fn table(&mut self, ui: &mut Ui) {
        let choices = fields::or_none("unknown", Terrain::ALL.map(|terrain| (terrain, terrain.name())));
        Grid::new("tiles").spacing([14.0, 4.0]).show(ui, |ui| {
            for heading in ["Id", "Tile", "Hexes", "Terrain"] {
                ui.label(widgets::caption(heading));
            }
            ui.end_row();
            for (id, tile) in &mut self.map.tiles {
                let before = tile.terrain;
                ui.label(id.to_string());
                fields::narrow(ui, 170.0, |ui| ui.add(egui::Label::new(&tile.name).truncate()));
                ui.label(tile.uses.to_string());
                fields::narrow(ui, 120.0, |ui| fields::among(ui, &format!("Tile {id}"), &mut tile.terrain, &choices));
                self.preview.take_if(|_| tile.terrain != before);
                ui.end_row();
            }
        });
    }

    fn preview(&mut self, ui: &mut Ui) {
        if self.preview.is_none() {
            self.preview = Checked::of(self.map.to_scenario()).setup.map(|setup| {
                (ui.ctx().load_texture("import", terrain_picture(&setup.theatre.map), TextureOptions::NEAREST), setup)
            });
        }
        let Some((picture, setup)) = &self.preview else { return };
        let (map, shape) = (&setup.theatre.map, bounds(&setup.theatre.map).size());
        let rect = ui.image((picture.id(), shape * PREVIEW / shape.max_elem())).rect;
        let on_the_picture = |cell| Lens::fitting(bounds(map), rect).to_screen(centre_of(cell));
        for river in map.rivers() {
            ui.painter().line(river.cells().map(on_the_picture).collect(), (2.0, theme::DEEP_WATER));
        }
        for (_, leg) in map.legs() {
            ui.painter().line(leg.cells.iter().copied().map(on_the_picture).collect(), (1.5, theme::FADED_INK));
        }
        let mut named: Vec<egui::Rect> = Vec::new();
        for (_, town) in map.towns() {
            let at = on_the_picture(town.cell);
            ui.painter().circle(at, 3.5, theme::ROOF, (1.0, theme::INK));
            // Each name leans toward the middle, to stay on the picture.
            let (anchor, aside) = if at.x < rect.center().x {
                (Align2::LEFT_CENTER, Vec2::RIGHT)
            } else {
                (Align2::RIGHT_CENTER, Vec2::LEFT)
            };
            let name = ui.painter().layout_no_wrap(town.name.clone(), theme::bold(10.5), theme::INK);
            let place = anchor.anchor_size(at + aside * 6.0, name.size());
            if rect.contains_rect(place) && !named.iter().any(|other| other.intersects(place)) {
                ui.painter().galley(place.min, name, theme::INK);
                named.push(place);
            }
        }
        ui.label(widgets::muted(format!("{} × {} hexes, {}", map.width, map.height, count(map.towns().len(), "town"))));
    }

    pub fn show(&mut self, form: &mut EditForm, context: &Context) -> bool {
        let ((accepted, cancelled), closed) = widgets::dialog(context, "Import a Tiled map", 740.0, |ui| {
            widgets::dialog_body(ui, |ui| {
                ui.label(widgets::muted(GUESSES));
                self.map.notes.iter().for_each(|note| widgets::complaint(ui, note));
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| self.table(ui));
                    ui.add_space(12.0);
                    ui.vertical(|ui| self.preview(ui));
                });
            });
            accept_or_cancel(ui, "Import", true)
        });
        if accepted {
            form.ask(EditIntent::Leave(Next::Work(Box::new(Workbench::unsaved(self.map.to_scenario())))));
        }
        !(accepted || cancelled || closed)
    }
}
