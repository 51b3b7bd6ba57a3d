//! The map as the editor draws it: with every side's commands, and what is selected or about to be drawn.

mod counters;
mod field;
mod palette;
mod pointer;
mod posts;
mod real_ground;
pub mod tools;
pub mod tracing;
pub mod waterways;

use egui::{Align2, Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::{EditForm, Element, Focus, Tab};
use crate::app::map_view::{Backdrop, Camera, Canvas, MapArt, Minimap, cell_under, closures, features};
use crate::app::theme::{self, livery};
use crate::battle::FieldGoing;
use crate::map::{Cell, TownId};
use crate::model::SideId;
use crate::scenario::edit::{Paint, WhichMap, brush};
use counters::draw_forces;
use pointer::Handle;
use posts::draw_objective_and_entries;
use tools::{Brush, Tool, Tools};
use tracing::LightTable;
use waterways::{draw_heads_of_navigation, draw_navigable_reach};

/// The map, and the tools that work on it.
pub struct MapEditor {
    pub camera: Camera,
    pub minimap: Minimap,
    pub tools: Tools,
    pub tracing: LightTable,
    pub real_ground: real_ground::RealGround,
}

impl MapEditor {
    pub fn new(art: &MapArt) -> Self {
        let camera = framing(art);
        Self {
            camera,
            minimap: Minimap::default(),
            tools: Tools::default(),
            tracing: LightTable::default(),
            real_ground: Default::default(),
        }
    }

    /// The tool in hand. Away from the Map tab the pointer only selects.
    pub fn tool(&self, focus: &Focus) -> Tool {
        if focus.tab == Tab::Map { self.tools.tool } else { Tool::Select }
    }

    pub fn is_browsing(&self) -> bool {
        self.tracing.is_browsing() || self.real_ground.is_browsing()
    }

    pub fn is_moving_the_picture(&self, focus: &Focus) -> bool {
        focus.tab == Tab::Map && self.tracing.in_hand
    }

    pub fn show(&mut self, form: &mut EditForm, ui: &mut Ui) -> Backdrop {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "The map"));
        self.camera.follow_pointer(&response, &[egui::PointerButton::Secondary, egui::PointerButton::Middle]);
        let art = form.focus.art.clone();
        let canvas = Canvas::new(ui, rect, &art, self.camera.lens(rect, art.bounds));
        self.tracing.draw(form.work, &canvas);
        for (nth, area) in form.map().areas.iter().enumerate().filter(|_| form.focus.tab == Tab::Events) {
            crate::app::map_view::areas::draw(&canvas, area, if self.tools.area == Some(nth) { 0.4 } else { 0.2 });
        }
        draw_selection(form, &canvas);
        draw_navigable_reach(form, &canvas);
        features::draw_ways(&canvas);
        closures::draw(&canvas, &form.map().broken_bridges(canvas.map()));
        draw_objective_and_entries(form, &canvas);
        draw_edge_bases(form, &canvas);
        features::draw_sites(&canvas, |town| owner(form, town));
        field::draw_signposts(&canvas);
        if self.tool(form.focus) == Tool::Terrain && matches!(self.tools.paint, Paint::Level(_) | Paint::Raise(_)) {
            field::draw_levels(&canvas);
        }
        let mut handles = if form.focus.on == WhichMap::Main { draw_forces(form, &canvas) } else { Vec::new() };
        canvas.draw_names();
        handles.extend(draw_river_points(form, &canvas));
        handles.extend(field::draw_bends(form, &canvas));
        handles.extend(draw_heads_of_navigation(form, &canvas));
        if let Some(cell) = form.focus.marked {
            let outline = canvas.hexagon(canvas.at(cell), 1.0);
            canvas.painter.add(Shape::closed_line(outline, Stroke::new(3.5, theme::FIGHTING)));
        }
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        if let Some(pointer) = pointer
            && let Some(cell) = cell_under(canvas.map(), canvas.lens.to_map(pointer))
        {
            self.draw_tool(form, &canvas, pointer, cell);
            let text = match canvas.map() {
                map if !art.look.is_a_battlefield() => {
                    let position = form.map().grid().map(|grid| format!(" · {}", grid.position_of(cell)));
                    format!("Hex {cell}: {}{}", map.terrain(cell).name(), position.unwrap_or_default())
                }
                map => format!(
                    "Hex {cell}: {}, level {}",
                    FieldGoing::of(map, cell).name().to_lowercase(),
                    map.level(cell)
                ),
            };
            // In the corner of the list below, where it covers nothing.
            let (painter, corner) = (ui.ctx().layer_painter(ui.layer_id()), rect.right_bottom() + vec2(-12.0, 6.0));
            painter.text(corner, Align2::RIGHT_TOP, text, theme::bold(11.5), theme::TEXT);
        }
        if !rect.contains_rect(canvas.lens.rect_to_screen(art.bounds)) {
            let colour =
                |town| owner(form, town).map_or(theme::INK, |side| livery(&form.work.built.theatre, side).colour);
            let towns: Vec<_> = canvas.map().towns().map(|(id, town)| (town.cell, colour(id))).collect();
            self.minimap.show(ui, &canvas, &mut self.camera, towns);
        }
        self.use_pointer(form, &canvas, &response, &handles);
        canvas.backdrop()
    }

    fn draw_tool(&self, form: &EditForm, canvas: &Canvas, pointer: Pos2, cell: Cell) {
        let outline = |cell, fill: Color32| {
            let corners = canvas.hexagon(canvas.at(cell), 1.0);
            canvas.painter.add(Shape::convex_polygon(corners, fill, Stroke::new(1.2, theme::INK)));
        };
        let band = |from: Option<Cell>, colour| {
            let Some(from) = from else { return };
            canvas.painter.extend(Shape::dashed_line(&[canvas.at(from), pointer], Stroke::new(3.0, colour), 8.0, 6.0))
        };
        match (self.tool(form.focus), self.tools.brush) {
            _ if self.is_moving_the_picture(form.focus) => {}
            _ if form.focus.is_aiming() => {
                outline(cell, theme::SELECTED.gamma_multiply(0.4));
                band(form.focus.selection.and_then(|aimed| form.place_of(aimed)), theme::INK);
            }
            (Tool::Terrain, Brush::Round(rings)) => {
                let under = brush(cell, cell, rings).filter(|&cell| canvas.map().contains(cell));
                under.for_each(|cell| outline(cell, palette::tint(self.tools.paint).gamma_multiply(0.5)));
            }
            (Tool::Road, _) => band(self.tools.road_from.map(|town| form.map().towns[town].at), theme::INK),
            (Tool::Select, _) if self.tools.dragged.is_none() => {}
            _ => {
                outline(cell, Color32::TRANSPARENT);
                band(self.tools.river.map(|(last, _)| last), theme::DEEP_WATER);
            }
        }
    }
}

fn owner(form: &EditForm, town: TownId) -> Option<SideId> {
    form.work.built.owners.get(town.index()).copied().flatten().filter(|_| form.focus.on == WhichMap::Main)
}

fn draw_selection(form: &EditForm, canvas: &Canvas) {
    // Painted roads and houses lie under it, and must show through.
    let glow = theme::SELECTED.gamma_multiply(if canvas.art.look.is_a_battlefield() { 0.45 } else { 1.0 });
    match form.focus.selection {
        Some(Element::Town(town)) => {
            let centre = canvas.at(form.map().towns[town].at);
            canvas.painter.circle_filled(centre, canvas.town_radius() + 7.0, glow);
        }
        Some(Element::Road(road)) => {
            let legs = canvas.art.roads.iter().zip(canvas.map().legs());
            for (art, _) in legs.filter(|(_, (_, leg))| leg.road == road) {
                canvas.painter.line(canvas.trace(&art.course), Stroke::new(15.0, glow));
            }
        }
        _ => {}
    }
}

fn draw_river_points(form: &EditForm, canvas: &Canvas) -> Vec<(Rect, Handle)> {
    let Some(Element::River(river)) = form.focus.selection else { return Vec::new() };
    let point = |(nth, &cell): (usize, &Cell)| {
        canvas.painter.circle(canvas.at(cell), 6.0, theme::SELECTED, (1.5, theme::INK));
        (Rect::from_center_size(canvas.at(cell), Vec2::splat(18.0)), Handle::RiverPoint(river, nth))
    };
    form.map().rivers[river].through.iter().enumerate().map(point).collect()
}

fn draw_edge_bases(form: &EditForm, canvas: &Canvas) {
    let theatre = &form.focus.art.theatre;
    for (side, listed) in theatre.side_ids().zip(&theatre.sides).filter(|_| form.focus.on == WhichMap::Main) {
        for &(cell, _) in &listed.edge_bases {
            let mark = canvas.medallion(
                canvas.at(cell),
                9.0,
                theme::icon::WAREHOUSE,
                livery(&form.work.built.theatre, side).colour,
            );
            canvas.claim([mark], |_| 0.0);
        }
    }
}

pub fn framing(art: &MapArt) -> Camera {
    Camera::framing(art.bounds.expand(1.0))
}
