//! What clicking and dragging on the editor's map does.

use egui::{PointerButton, Pos2, Rect, Response};

use super::dropping::Effect;
use super::tools::{Brush, Tool};
use super::{Editor, Selection, Tab};
use crate::app::map_view::{Canvas, cell_under};
use crate::map::Cell;
use crate::scenario::edit::{WhichMap, brush, make_navigable_to};
use crate::scenario::format::Place;

/// How far from a town, in points, a click still means it.
const NEAR: f32 = 10.0;

/// Something that can be dragged.
#[derive(Clone, Copy)]
pub enum Handle {
    Town(usize),
    RiverPoint(usize, usize),
    /// Of the navigable part of a river.
    Head(usize),
    /// A command or a character.
    Counter(Selection),
}

impl Editor {
    pub(super) fn use_pointer(&mut self, canvas: &Canvas, response: &Response, handles: &[(Rect, Handle)]) {
        let Some(pointer) = response.interact_pointer_pos() else {
            (self.tools.painted, self.tools.dragged) = (None, None);
            return;
        };
        let (cell, clicked) = (cell_under(canvas.map(), canvas.lens.to_map(pointer)), response.clicked());
        self.marked = None;
        if response.secondary_clicked() {
            let was_aiming = self.is_aiming();
            self.tools.finish();
            if let Some((selected, cell)) = self.selection.zip(cell).filter(|_| !was_aiming) {
                self.post(canvas, selected, pointer, cell);
            }
            return;
        }
        match (self.tool(), cell) {
            _ if self.is_moving_the_picture() && response.dragged_by(PointerButton::Primary) => {
                self.tracing.shift(response.drag_delta() / canvas.lens.scale)
            }
            _ if self.is_moving_the_picture() => {}
            (_, Some(cell)) if clicked && self.is_aiming() => self
                .send_to(canvas.town_near(pointer, canvas.town_radius()).map_or(cell, |town| canvas.map()[town].cell)),
            (Tool::Select, _) => self.select_or_drag(canvas, response, handles, pointer, cell),
            (Tool::Terrain, _) => self.paint(canvas, response, cell),
            (Tool::Town, Some(cell)) if clicked => self.found_town(cell),
            (Tool::Road, _) if clicked => self.extend_road(canvas, pointer),
            (Tool::River, Some(cell)) if clicked => self.extend_river(cell),
            _ if response.dragged_by(PointerButton::Primary) => self.camera.pan(-response.drag_delta()),
            _ => {}
        }
    }

    pub(super) fn is_moving_the_picture(&self) -> bool {
        self.tab == Tab::Map && self.tracing.in_hand
    }

    pub(super) fn is_aiming(&self) -> bool {
        self.tools.aiming.is_some() && self.tools.aiming == self.selection
    }

    /// Or selects the one that is there.
    fn found_town(&mut self, cell: Cell) {
        let (fought_on, tools) = (self.work.scenario.is_fought_on(self.on), &self.tools);
        let (map, signpost) = (self.work.scenario.map_of_mut(self.on), fought_on && tools.signpost);
        let town = map.towns.iter().position(|town| town.at == cell).unwrap_or_else(|| {
            let town = map.add_town(cell, signpost.then_some("Signpost"), tools.owner.clone().filter(|_| !fought_on));
            map.towns[town].signpost = signpost;
            town
        });
        self.selection = Some(Selection::Town(town));
    }

    fn paint(&mut self, canvas: &Canvas, response: &Response, cell: Option<Cell>) {
        let (painting, pressed_at) = response.ctx.input(|input| {
            (input.pointer.primary_down() || input.pointer.primary_released(), input.pointer.press_origin())
        });
        let start = pressed_at.and_then(|pointer| cell_under(canvas.map(), canvas.lens.to_map(pointer)));
        let (map, terrain) = (self.work.scenario.map_of_mut(self.on), self.tools.terrain);
        match (cell, self.tools.brush) {
            (Some(cell), Brush::Round(rings)) if painting => {
                map.paint(brush(self.tools.painted.or(start).unwrap_or(cell), cell, rings), terrain)
            }
            (Some(cell), Brush::Fill) if response.clicked() => map.fill(cell, terrain),
            _ => {}
        }
        if self.on == WhichMap::Main && (response.clicked() || response.drag_stopped_by(PointerButton::Primary)) {
            self.work.scenario.settle_after_painting();
        }
        self.tools.painted = cell.or(self.tools.painted).filter(|_| pressed_at.is_some());
    }

    /// Halting places come after the towns, and are edited through their road.
    fn town_at(&self, canvas: &Canvas, pointer: Pos2) -> Option<usize> {
        let town = canvas.town_near(pointer, canvas.town_radius() + NEAR)?;
        Some(town.index()).filter(|&index| index < self.work.scenario.map_of(self.on).towns.len())
    }

    fn extend_road(&mut self, canvas: &Canvas, pointer: Pos2) {
        let Some(town) = self.town_at(canvas, pointer) else { return };
        if let Some(from) = self.tools.road_from.replace(town).filter(|&from| from != town) {
            self.selection =
                Some(Selection::Road(self.work.scenario.add_road(self.on, [from, town], self.tools.class)));
        }
    }

    fn extend_river(&mut self, cell: Cell) {
        let map = self.work.scenario.map_of_mut(self.on);
        let river = match self.tools.river {
            Some((last, river)) if last == cell => river,
            Some((_, Some(river))) if river < map.rivers.len() => {
                map.keeping_crossings(|map| map.rivers[river].through.push(cell));
                Some(river)
            }
            Some((last, _)) => Some(map.add_river(vec![last, cell])),
            None => None,
        };
        (self.tools.river, self.selection) = (Some((cell, river)), river.map(Selection::River));
    }

    fn select_or_drag(
        &mut self,
        canvas: &Canvas,
        response: &Response,
        handles: &[(Rect, Handle)],
        pointer: Pos2,
        cell: Option<Cell>,
    ) {
        let handle_at = |pointer: Pos2| {
            let drawn = handles.iter().rfind(|handle| handle.0.contains(pointer)).map(|handle| handle.1);
            drawn.or_else(|| self.town_at(canvas, pointer).map(Handle::Town))
        };
        let grabbed = response
            .ctx
            .input(|input| input.pointer.press_origin())
            .filter(|_| response.drag_started_by(PointerButton::Primary));
        let handle = grabbed.or(response.clicked().then_some(pointer)).and_then(handle_at);
        let handle_at_the_end = response.drag_stopped().then(|| handle_at(pointer)).flatten();
        match handle {
            Some(Handle::Town(town)) => self.select(Selection::Town(town)),
            Some(Handle::Counter(counter)) => self.select(counter),
            Some(Handle::Head(river)) => self.select(Selection::River(river)),
            Some(Handle::RiverPoint(..)) => {}
            None if response.clicked() => {
                let road = canvas.road_near(pointer).map(|leg| Selection::Road(canvas.map()[leg].road));
                let river = || {
                    self.work
                        .scenario
                        .map_of(self.on)
                        .rivers
                        .iter()
                        .position(|river| river.cells().any(|wet| Some(wet) == cell))
                        .map(Selection::River)
                };
                self.selection = None;
                road.or_else(river).into_iter().for_each(|selection| self.select(selection));
            }
            None => {}
        }
        if grabbed.is_some() {
            self.tools.dragged = handle;
        }
        let map = self.work.scenario.map_of_mut(self.on);
        match (self.tools.dragged, cell) {
            (Some(Handle::Town(town)), Some(cell)) if map.towns.iter().all(|town| town.at != cell) => {
                map.keeping_crossings(|map| map.towns[town].at = cell);
            }
            (Some(Handle::RiverPoint(river, nth)), Some(cell)) => {
                map.keeping_crossings(|map| map.rivers[river].through[nth] = cell)
            }
            (Some(Handle::Head(river)), Some(cell)) => make_navigable_to(canvas.map(), &mut map.rivers[river], cell),
            (Some(Handle::Counter(carried)), Some(cell)) if response.drag_stopped() => match handle_at_the_end {
                Some(Handle::Counter(target)) if self.effect_of(carried, target).is_some_and(Effect::is_a_move) => {
                    self.drop_on(carried, target)
                }
                _ => self.post(canvas, carried, pointer, cell),
            },
            (None, _) if response.dragged_by(PointerButton::Primary) => self.camera.pan(-response.drag_delta()),
            _ => {}
        }
    }

    /// Moves a command or a character to the pointer.
    fn post(&mut self, canvas: &Canvas, moved: Selection, pointer: Pos2, cell: Cell) {
        let town = canvas.town_near(pointer, canvas.town_radius() + NEAR).or(canvas.map().town_at(cell));
        let place = town.map_or(Place::Hex(cell.col, cell.row), |town| Place::Town(canvas.map()[town].name.clone()));
        match moved {
            // Troops that are dragged over the sea take their ships.
            Selection::Command(side, index) if !canvas.map().is_land(cell) && self.is_afloat(side, index) => {
                let own = &mut self.work.scenario.sides[side];
                own.post(own.carrier_of(index).unwrap_or(index), &Place::Hex(cell.col, cell.row));
            }
            Selection::Command(side, index) => self.work.scenario.sides[side].post(index, &place),
            Selection::Character(side, index) => self.work.scenario.sides[side].post_character(index, place),
            _ => return,
        }
        self.work.scenario.settle();
    }

    fn is_afloat(&self, side: usize, index: usize) -> bool {
        self.built_command(side, index).is_some_and(|command| command.is_afloat())
    }
}
