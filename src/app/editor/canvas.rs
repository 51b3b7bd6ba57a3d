//! The map as the editor draws it: with every side's commands, and what is selected or about to be drawn.

use egui::{Align2, Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::pointer::Handle;
use super::tools::{Brush, Tool};
use super::{Editor, Selection, Tab};
use crate::app::map_view::{Backdrop, Canvas, cell_under};
use crate::app::theme::{self, livery};
use crate::map::{Cell, TownId};
use crate::model::SideId;
use crate::scenario::edit::{WhichMap, brush};

impl Editor {
    pub(super) fn map(&mut self, ui: &mut Ui) -> Backdrop {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "The map"));
        self.camera.follow_pointer(&response, &[egui::PointerButton::Secondary, egui::PointerButton::Middle]);
        let atlas = self.atlas.clone();
        let canvas = Canvas::new(ui, rect, &atlas, self.camera.lens(rect, atlas.bounds));
        self.tracing.draw(&canvas);
        self.draw_selection(&canvas);
        self.draw_navigable_reach(&canvas);
        canvas.draw_ways();
        self.draw_objective_and_entries(&canvas);
        self.draw_edge_bases(&canvas);
        canvas.draw_sites(|town| self.owner(town));
        let mut handles = if self.on == WhichMap::Main { self.draw_forces(&canvas) } else { Vec::new() };
        canvas.draw_names();
        handles.extend(self.draw_river_points(&canvas));
        handles.extend(self.draw_heads_of_navigation(&canvas));
        if let Some(cell) = self.marked {
            canvas
                .painter
                .add(Shape::closed_line(canvas.hexagon(canvas.at(cell), 1.0), Stroke::new(3.5, theme::FIGHTING)));
        }
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        if let Some((pointer, cell)) =
            pointer.and_then(|pointer| Some((pointer, cell_under(canvas.map(), canvas.lens.to_map(pointer))?)))
        {
            self.draw_tool(&canvas, pointer, cell);
            let text = format!("Hex {cell}: {}", canvas.map().terrain(cell).name());
            // In the corner of the list below, where it covers nothing.
            let (painter, corner) = (ui.ctx().layer_painter(ui.layer_id()), rect.right_bottom() + vec2(-12.0, 6.0));
            painter.text(corner, Align2::RIGHT_TOP, text, theme::bold(11.5), theme::TEXT);
        }
        if !rect.contains_rect(canvas.lens.rect_to_screen(atlas.bounds)) {
            let towns = canvas
                .map()
                .towns()
                .map(|(id, town)| (town.cell, self.owner(id).map_or(theme::INK, |side| livery(side).colour)));
            let towns: Vec<_> = towns.collect();
            self.minimap.show(ui, &canvas, &mut self.camera, towns);
        }
        self.use_pointer(&canvas, &response, &handles);
        canvas.backdrop()
    }

    fn owner(&self, town: TownId) -> Option<SideId> {
        self.work.built.owners.get(town.index()).copied().flatten().filter(|_| self.on == WhichMap::Main)
    }

    /// The tool in hand. Away from the Map tab the pointer only selects.
    pub(super) fn tool(&self) -> Tool {
        if self.tab == Tab::Map { self.tools.tool } else { Tool::Select }
    }

    fn draw_selection(&self, canvas: &Canvas) {
        let (map, glow) = (self.work.scenario.map_of(self.on), |width: f32| Stroke::new(width, theme::SELECTED));
        match self.selection {
            Some(Selection::Town(town)) => {
                canvas.painter.circle_filled(
                    canvas.at(map.towns[town].at),
                    canvas.town_radius() + 7.0,
                    theme::SELECTED,
                );
            }
            Some(Selection::Road(road)) => {
                for (art, _) in
                    canvas.atlas.roads.iter().zip(canvas.map().legs()).filter(|(_, (_, leg))| leg.road == road)
                {
                    canvas.painter.line(canvas.trace(&art.course), glow(15.0));
                }
            }
            _ => {}
        }
    }

    fn draw_river_points(&self, canvas: &Canvas) -> Vec<(Rect, Handle)> {
        let Some(Selection::River(river)) = self.selection else { return Vec::new() };
        let point = |(nth, &cell): (usize, &Cell)| {
            canvas.painter.circle(canvas.at(cell), 6.0, theme::SELECTED, (1.5, theme::INK));
            (Rect::from_center_size(canvas.at(cell), Vec2::splat(18.0)), Handle::RiverPoint(river, nth))
        };
        self.work.scenario.map_of(self.on).rivers[river].through.iter().enumerate().map(point).collect()
    }

    fn draw_edge_bases(&self, canvas: &Canvas) {
        let theatre = &self.atlas.theatre;
        for (side, listed) in theatre.side_ids().zip(&theatre.sides).filter(|_| self.on == WhichMap::Main) {
            for &(cell, _) in &listed.edge_bases {
                let mark = canvas.medallion(canvas.at(cell), 9.0, theme::icon::WAREHOUSE, livery(side).colour);
                canvas.claim([mark], |_| 0.0);
            }
        }
    }

    fn draw_tool(&self, canvas: &Canvas, pointer: Pos2, cell: Cell) {
        let outline = |cell, fill: Color32| {
            canvas.painter.add(Shape::convex_polygon(
                canvas.hexagon(canvas.at(cell), 1.0),
                fill,
                Stroke::new(1.2, theme::INK),
            ));
        };
        let band = |from: Cell, colour| {
            canvas.painter.extend(Shape::dashed_line(&[canvas.at(from), pointer], Stroke::new(3.0, colour), 8.0, 6.0))
        };
        match (self.tool(), self.tools.brush) {
            _ if self.is_moving_the_picture() => {}
            _ if self.is_aiming() => {
                outline(cell, theme::SELECTED.gamma_multiply(0.4));
                self.selection
                    .and_then(|aimed| self.place_of(aimed))
                    .into_iter()
                    .for_each(|from| band(from, theme::INK));
            }
            (Tool::Terrain, Brush::Round(rings)) => {
                let under = brush(cell, cell, rings).filter(|&cell| canvas.map().contains(cell));
                under.for_each(|cell| outline(cell, theme::wash(self.tools.terrain).gamma_multiply(0.5)));
            }
            (Tool::Road, _) => self
                .tools
                .road_from
                .into_iter()
                .for_each(|town| band(self.work.scenario.map_of(self.on).towns[town].at, theme::INK)),
            (Tool::Select, _) if self.tools.dragged.is_none() => {}
            _ => {
                outline(cell, Color32::TRANSPARENT);
                self.tools.river.into_iter().for_each(|(last, _)| band(last, theme::DEEP_WATER));
            }
        }
    }
}
