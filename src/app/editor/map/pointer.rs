//! What clicking and dragging on the editor's map does.

use egui::{PointerButton, Pos2, Rect, Response};

use super::MapEditor;
use super::tools::{Brush, Tool};
use crate::app::editor::forces::dropping::{Effect, drop_on, effect_of};
use crate::app::editor::inspector::orders::send_to;
use crate::app::editor::{EditForm, EditIntent, Element};
use crate::app::map_view::{Canvas, cell_under};
use crate::map::{Cell, River};
use crate::scenario::edit::{self, Paint, WhichMap, brush, make_navigable_to};
use crate::scenario::format::Place;

/// How far from a town, in points, a click still means it.
const NEAR: f32 = 10.0;

/// Something that can be dragged.
#[derive(Clone, Copy)]
pub enum Handle {
    Town(usize),
    RiverPoint(usize, usize),
    /// A road's bend. It is new if the drag began between two.
    Bend {
        road: usize,
        nth: usize,
        is_new: bool,
    },
    /// Of the navigable part of a river.
    Head(usize),
    /// A command or a character.
    Counter(Element),
}

impl MapEditor {
    pub fn use_pointer(
        &mut self,
        form: &mut EditForm,
        canvas: &Canvas,
        response: &Response,
        handles: &[(Rect, Handle)],
    ) {
        let Some(pointer) = response.interact_pointer_pos() else {
            self.tools.painted = None;
            self.tools.stroke.clear();
            self.tools.dragged = None;
            return;
        };
        let (cell, clicked) = (cell_under(canvas.map(), canvas.lens.to_map(pointer)), response.clicked());
        form.intents.extend(form.focus.marked.map(|_| EditIntent::Unmark));
        if response.secondary_clicked() {
            let was_aiming = form.focus.is_aiming();
            self.tools.finish();
            form.ask(EditIntent::Aim(None));
            if let Some((selected, cell)) = form.focus.selection.zip(cell).filter(|_| !was_aiming) {
                for moved in [selected].into_iter().chain(form.focus.others.clone()) {
                    post(form, canvas, moved, pointer, cell);
                }
            }
            return;
        }
        match (self.tool(form.focus), cell) {
            _ if self.is_moving_the_picture(form.focus) && response.dragged_by(PointerButton::Primary) => {
                super::tracing::shift(form.work, response.drag_delta() / canvas.lens.scale)
            }
            _ if self.is_moving_the_picture(form.focus) => {}
            (_, Some(cell)) if self.tools.area.is_some() => self.paint_the_area(form, canvas, response, cell),
            (_, Some(cell)) if clicked && form.focus.is_aiming() => {
                let town = canvas.town_near(pointer, canvas.town_radius());
                send_to(form, town.map_or(cell, |town| canvas.map()[town].cell))
            }
            (Tool::Select, _) => self.select_or_drag(form, canvas, response, handles),
            (Tool::Terrain, _) => self.paint(form, canvas, response, cell),
            (Tool::Town, Some(cell)) if clicked => self.found_town(form, cell),
            (Tool::Road, _) if clicked => self.extend_road(form, canvas, pointer),
            (Tool::River, Some(cell)) if clicked => self.extend_river(form, cell),
            _ if response.dragged_by(PointerButton::Primary) => self.camera.pan(-response.drag_delta()),
            _ => {}
        }
    }

    /// Or selects the one that is there.
    fn found_town(&mut self, form: &mut EditForm, cell: Cell) {
        let (fought_on, tools) = (form.work.scenario.is_fought_on(form.focus.on), &self.tools);
        let (map, signpost) = (form.work.scenario.map_of_mut(form.focus.on), fought_on && tools.signpost);
        let town = map.towns.iter().position(|town| town.at == cell).unwrap_or_else(|| {
            let town = map.add_town(cell, signpost.then_some("Signpost"), tools.owner.clone().filter(|_| !fought_on));
            if !fought_on {
                map.join_to_its_roads(town);
            }
            map.towns[town].signpost = signpost;
            town
        });
        form.select(Element::Town(town));
    }

    fn paint(&mut self, form: &mut EditForm, canvas: &Canvas, response: &Response, cell: Option<Cell>) {
        let (painting, pressed_at) = response.ctx.input(|input| {
            (input.pointer.primary_down() || input.pointer.primary_released(), input.pointer.press_origin())
        });
        let start = pressed_at.and_then(|pointer| cell_under(canvas.map(), canvas.lens.to_map(pointer)));
        let is_fought_on = form.work.scenario.is_fought_on(form.focus.on);
        let (map, paint) = (form.work.scenario.map_of_mut(form.focus.on), self.tools.paint);
        if !is_fought_on && matches!(paint, Paint::Feature(_)) {
            return;
        }
        match (cell, self.tools.brush) {
            (Some(cell), Brush::Round(rings)) if painting => {
                let under = brush(self.tools.painted.or(start).unwrap_or(cell), cell, rings);
                map.paint(under.filter(|&cell| self.tools.stroke.insert(cell)), paint)
            }
            (Some(cell), Brush::Fill) if response.clicked() => map.fill(cell, paint),
            _ => {}
        }
        if form.focus.on == WhichMap::Main && (response.clicked() || response.drag_stopped_by(PointerButton::Primary)) {
            edit::settle_after_painting(&mut form.work.scenario);
        }
        self.tools.painted = cell.or(self.tools.painted).filter(|_| pressed_at.is_some());
        self.tools.stroke.retain(|_| pressed_at.is_some());
    }

    fn paint_the_area(&mut self, form: &mut EditForm, canvas: &Canvas, response: &Response, cell: Cell) {
        let (is_down, rubs_out) = response
            .ctx
            .input(|input| (input.pointer.primary_down() || input.pointer.primary_released(), input.modifiers.shift));
        let Some(area) = self.tools.area.and_then(|nth| form.work.scenario.map.areas.get_mut(nth)).filter(|_| is_down)
        else {
            return;
        };
        for cell in brush(self.tools.painted.replace(cell).unwrap_or(cell), cell, self.tools.area_rings)
            .filter(|&cell| canvas.map().contains(cell))
        {
            if rubs_out {
                area.hexes.remove(&cell)
            } else {
                area.hexes.insert(cell)
            };
        }
    }

    fn extend_road(&mut self, form: &mut EditForm, canvas: &Canvas, pointer: Pos2) {
        let Some(town) = town_at(form, canvas, pointer) else { return };
        if let Some(from) = self.tools.road_from.replace(town).filter(|&from| from != town) {
            let added = Element::Road(form.work.scenario.add_road(form.focus.on, [from, town], self.tools.class));
            form.select(added);
        }
    }

    fn extend_river(&mut self, form: &mut EditForm, cell: Cell) {
        let map = form.work.scenario.map_of_mut(form.focus.on);
        let river = match self.tools.river {
            Some((last, river)) if last == cell => river,
            Some((_, Some(river))) if river < map.rivers.len() => {
                map.keeping_crossings(|map| map.rivers[river].through.push(cell));
                Some(river)
            }
            Some((last, _)) => Some(map.add_river(vec![last, cell])),
            None => None,
        };
        self.tools.river = Some((cell, river));
        form.ask(EditIntent::Select(river.map(Element::River)));
    }

    fn select_or_drag(
        &mut self,
        form: &mut EditForm,
        canvas: &Canvas,
        response: &Response,
        handles: &[(Rect, Handle)],
    ) {
        let Some(pointer) = response.interact_pointer_pos() else { return };
        let cell = cell_under(canvas.map(), canvas.lens.to_map(pointer));
        let handle_at = |pointer: Pos2| {
            let drawn = handles.iter().rfind(|handle| handle.0.contains(pointer)).map(|handle| handle.1);
            drawn.or_else(|| town_at(form, canvas, pointer).map(Handle::Town))
        };
        let pressed_at = response.ctx.input(|input| input.pointer.press_origin());
        let grabbed = pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary));
        let handle = grabbed.or(response.clicked().then_some(pointer)).and_then(handle_at);
        let handle_at_the_end = response.drag_stopped().then(|| handle_at(pointer)).flatten();
        match handle {
            Some(Handle::Town(town)) => form.ask(EditIntent::Show(Element::Town(town))),
            Some(Handle::Counter(counter)) => form.ask(EditIntent::Show(counter)),
            Some(Handle::Head(river)) => form.ask(EditIntent::Show(Element::River(river))),
            Some(Handle::RiverPoint(..) | Handle::Bend { .. }) => {}
            None if response.clicked() => {
                let road = canvas.road_near(pointer).map(|leg| Element::Road(canvas.map()[leg].road));
                let is_here = |river: &River| river.cells().any(|wet| Some(wet) == cell);
                let river = || form.map().rivers.iter().position(is_here).map(Element::River);
                form.ask(road.or_else(river).map_or(EditIntent::Select(None), EditIntent::Show));
            }
            None => {}
        }
        if grabbed.is_some() {
            self.tools.dragged = handle;
        }
        let map = form.work.scenario.map_of_mut(form.focus.on);
        match (self.tools.dragged, cell) {
            (Some(Handle::Town(town)), Some(cell)) if map.towns.iter().all(|town| town.at != cell) => {
                map.keeping_crossings(|map| map.towns[town].at = cell);
            }
            (Some(Handle::RiverPoint(river, nth)), Some(cell)) => {
                map.keeping_crossings(|map| map.rivers[river].through[nth] = cell)
            }
            (Some(Handle::Bend { road, nth, is_new }), Some(cell)) => {
                map.keeping_crossings(|map| drop(map.roads[road].via.splice(nth..nth + usize::from(!is_new), [cell])));
                self.tools.dragged = Some(Handle::Bend { road, nth, is_new: false });
            }
            (Some(Handle::Head(river)), Some(cell)) => make_navigable_to(canvas.map(), &mut map.rivers[river], cell),
            (Some(Handle::Counter(carried)), Some(cell)) if response.drag_stopped() => match handle_at_the_end {
                Some(Handle::Counter(target)) if effect_of(form, carried, target).is_some_and(Effect::is_a_move) => {
                    drop_on(form, carried, target)
                }
                _ => post(form, canvas, carried, pointer, cell),
            },
            (None, _) if response.dragged_by(PointerButton::Primary) => self.camera.pan(-response.drag_delta()),
            _ => {}
        }
    }
}

/// Halting places come after the towns, and are edited through their road.
fn town_at(form: &EditForm, canvas: &Canvas, pointer: Pos2) -> Option<usize> {
    let town = canvas.town_near(pointer, canvas.town_radius() + NEAR)?;
    Some(town.index()).filter(|&index| index < form.map().towns.len())
}

/// Moves a command or a character to the pointer.
fn post(form: &mut EditForm, canvas: &Canvas, moved: Element, pointer: Pos2, cell: Cell) {
    let town = canvas.town_near(pointer, canvas.town_radius() + NEAR).or(canvas.map().town_at(cell));
    let place = town.map_or(cell.into(), |town| Place::Town(canvas.map()[town].name.clone()));
    let is_afloat = |side, index| form.built_command(side, index).is_some_and(|command| command.is_afloat());
    match moved {
        // Troops that are dragged over the sea take their ships.
        Element::Command(side, index) if !canvas.map().is_land(cell) && is_afloat(side, index) => {
            let own = &mut form.work.scenario.sides[side];
            own.post(own.carrier_of(index).unwrap_or(index), &cell.into());
        }
        Element::Command(side, index) => form.work.scenario.sides[side].post(index, &place),
        Element::Character(side, index) => form.work.scenario.sides[side].post_character(index, place),
        _ => return,
    }
    edit::settle(&mut form.work.scenario);
}
