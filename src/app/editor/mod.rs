//! The scenario editor. Its panels change `work.scenario` directly; at the end of each frame the workbench notices,
//! records a step of undo and checks the result. So a new field needs only a control.

mod balance;
mod battle;
mod battlefields;
mod canvas;
mod counters;
mod deleting;
mod dialog;
mod dropping;
mod fields;
mod figures;
mod files;
mod force_rows;
mod forces;
mod formations;
mod general;
mod home;
mod import;
mod inspector;
mod kinds;
mod order_tables;
mod palette;
mod pointer;
mod posts;
mod problems;
mod regiment_types;
mod resize;
mod ship_types;
mod tools;
mod top_bar;
pub(super) mod tracing;
mod waterways;

use std::sync::Arc;

use egui::{CentralPanel, Panel, ScrollArea, Ui};

use super::map_view::{Atlas, Camera, Minimap};
use super::services::Services;
use super::storage::Storage;
use super::theme::{self, widgets};
use crate::editor::{Gesture, Workbench};
use crate::map::{Cell, Terrain};
use crate::scenario::edit::WhichMap;
use crate::scenario::format::{Command, Scenario};
use crate::scenario::{Document, Move};
use dialog::Dialog;
use files::Keeper;

/// In hex radii. A battlefield has no day's march to set its level of detail by, so it is drawn as if this were one.
const BATTLEFIELD_LEG: f32 = 9.6;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Map,
    Forces,
    Scenario,
    Rules,
}

/// By place in the scenario's lists; a town, road or river in those of the map in hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Town(usize),
    Road(usize),
    River(usize),
    Side(usize),
    Command(usize, usize),
    Character(usize, usize),
}

pub struct Editor {
    pub work: Workbench,
    /// The map in hand. Away from the Map tab it is always the main one.
    on: WhichMap,
    atlas: Arc<Atlas>,
    camera: Camera,
    minimap: Minimap,
    tab: Tab,
    pub selection: Option<Selection>,
    tools: tools::Tools,
    pub tracing: tracing::Tracing,
    /// A hex that a problem pointed at.
    marked: Option<Cell>,
    /// A field that a problem pointed at, until it has been scrolled to.
    sought: Option<&'static str>,
    /// Which item of it, if it is a list.
    sought_item: usize,
    clipboard: Vec<Command>,
    keeper: Keeper,
    dialog: Option<Dialog>,
    presses: u64,
}

impl Editor {
    /// With no work it offers a choice of what to begin with.
    pub fn new(storage: &Storage, work: Option<Workbench>) -> Self {
        let (given, keeper) = (work.is_some(), Keeper::new(storage));
        let work =
            work.unwrap_or_else(|| Workbench::new(Document::fresh(Scenario::blank(26, 18, Terrain::Clear)), None));
        work.path.iter().for_each(|path| storage.note_recent(path));
        let (atlas, home) = (Arc::new(atlas_of(&work, WhichMap::Main, None)), home::Home::new(storage));
        Self {
            camera: Camera::framing(atlas.bounds.expand(1.0)),
            atlas,
            work,
            on: WhichMap::Main,
            minimap: Minimap::default(),
            tab: Tab::Map,
            selection: None,
            tools: tools::Tools::default(),
            tracing: tracing::Tracing::default(),
            marked: None,
            sought: None,
            sought_item: 0,
            clipboard: Vec::new(),
            keeper,
            dialog: (!given || home.has_work_to_recover()).then(|| Dialog::Home(Box::new(home))),
            presses: 0,
        }
    }

    pub fn title(&self) -> String {
        format!("{}{}", self.work.scenario.name, if self.work.is_unsaved() { " (unsaved)" } else { "" })
    }

    fn replace_work(&mut self, work: Workbench, storage: &Storage) {
        work.path.iter().for_each(|path| storage.note_recent(path));
        (self.work, self.selection, self.tab, self.marked) = (work, None, Tab::Map, None);
        (self.tools, self.tracing) = Default::default();
        self.on = WhichMap::Main;
        self.keeper.forget_the_file();
        self.redraw();
        self.frame_the_map();
    }

    fn frame_the_map(&mut self) {
        self.camera = Camera::framing(self.atlas.bounds.expand(1.0));
    }

    /// Takes another of the scenario's maps in hand.
    fn turn_to(&mut self, map: WhichMap) {
        if std::mem::replace(&mut self.on, map) != map {
            (self.selection, self.marked) = (None, None);
            self.tools.finish();
            self.redraw();
            self.frame_the_map();
        }
    }

    fn rearrange(&mut self, edit: impl FnOnce(&mut Scenario) -> Vec<Move>) {
        self.work.rearrange(edit);
        self.redraw();
    }

    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) {
        self.read_keys(ui, services);
        let bar = Panel::top("editor bar").exact_size(50.0).frame(widgets::panel(theme::PANEL, 14, 8));
        bar.show_separator_line(false).show(ui, |ui| self.top_bar(ui, services));
        let side = |panel: Panel, width| {
            panel.exact_size(width).resizable(false).show_separator_line(false).frame(widgets::panel(
                theme::PANEL,
                12,
                6,
            ))
        };
        let on_the_map = matches!(self.tab, Tab::Map | Tab::Forces);
        side(Panel::left("editor tools"), if on_the_map { 272.0 } else { 480.0 }).show(ui, |ui| match self.tab {
            Tab::Forces => self.forces(ui),
            tab => drop(ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, |ui| match tab {
                Tab::Scenario => self.general(ui),
                Tab::Rules => self.figures(ui),
                _ => self.map_tools(ui, services),
            })),
        });
        if on_the_map {
            side(Panel::right("inspector"), 320.0)
                .show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.inspector(ui)));
        }
        // What follows reads the built scenario beside the written one, so they must agree first.
        self.take_in_changes(ui);
        self.problem_list(ui);
        CentralPanel::no_frame().show(ui, |ui| *services.backdrop = Some(self.map(ui)));
        self.dialogs(ui.ctx(), services);
        self.take_in_changes(ui);
        self.keep_safe(ui, services);
    }

    fn take_in_changes(&mut self, ui: &Ui) {
        let (pressed, held) =
            ui.input(|input| (input.pointer.any_pressed(), input.pointer.any_down() || input.pointer.any_released()));
        if pressed {
            self.presses = ui.ctx().cumulative_frame_nr();
        }
        let typing = || ui.memory(|memory| memory.focused()).map(|field| field.value());
        if self.work.commit(held.then_some(self.presses).or_else(typing).map(Gesture)) {
            self.redraw();
            ui.ctx().request_repaint();
        }
    }

    /// After any change to the work.
    fn redraw(&mut self) {
        if matches!(self.on, WhichMap::Battlefield(index) if index >= self.work.built.theatre.battlefields.len()) {
            return self.turn_to(WhichMap::Main);
        }
        self.atlas = Arc::new(atlas_of(&self.work, self.on, Some(&self.atlas)));
        self.minimap.forget();
        self.keeper.note_change();
        let (scenario, on) = (&self.work.scenario, self.on);
        self.selection.take_if(|selection| !selection.exists_in(scenario, on));
        self.tools.road_from.take_if(|town| *town >= scenario.map_of(on).towns.len());
    }

    fn select(&mut self, selection: Selection) {
        self.selection = Some(selection);
        self.tab = if selection.side().is_some() { Tab::Forces } else { Tab::Map };
    }
}

fn atlas_of(work: &Workbench, on: WhichMap, last: Option<&Atlas>) -> Atlas {
    let whole = &work.built.theatre;
    let theatre = match on {
        WhichMap::Main => whole.clone(),
        WhichMap::Battlefield(index) => Arc::new(whole.on_other_ground(whole.battlefields[index].map.clone())),
    };
    let fought_on = work.scenario.is_fought_on(on);
    // Painting moves no road, so the curves can be kept.
    let still_fits = |last: &&Atlas| {
        last.theatre.map.has_the_ways_of(&theatre.map)
            && last.theatre.hexes_per_leg == theatre.hexes_per_leg
            && (last.usual_leg == BATTLEFIELD_LEG) == fought_on
    };
    match last.filter(still_fits) {
        Some(last) => Atlas { theatre, ..last.clone() },
        None if fought_on => Atlas { usual_leg: BATTLEFIELD_LEG, ..Atlas::new(theatre) },
        None => Atlas::new(theatre),
    }
}

impl Selection {
    /// None for a part of the map.
    fn side(self) -> Option<usize> {
        match self {
            Self::Side(side) | Self::Command(side, _) | Self::Character(side, _) => Some(side),
            Self::Town(_) | Self::Road(_) | Self::River(_) => None,
        }
    }

    fn exists_in(self, scenario: &Scenario, on: WhichMap) -> bool {
        match self {
            Self::Town(town) => town < scenario.map_of(on).towns.len(),
            Self::Road(road) => road < scenario.map_of(on).roads.len(),
            Self::River(river) => river < scenario.map_of(on).rivers.len(),
            Self::Side(side) => side < scenario.sides.len(),
            Self::Command(side, command) => scenario.sides.get(side).is_some_and(|side| command < side.commands.len()),
            Self::Character(side, index) => scenario.sides.get(side).is_some_and(|side| index < side.characters.len()),
        }
    }
}
