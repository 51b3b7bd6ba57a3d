//! The scenario editor. Its panels change `work.scenario` directly; at the end of each frame the workbench notices,
//! records a step of undo and checks the result. So a new field needs only a control.

mod balance;
mod canvas;
mod fields;
mod figures;
mod files;
mod forces;
mod general;
mod home;
mod import;
mod inspector;
mod pointer;
mod problems;
mod resize;
mod tools;
mod top_bar;
pub(super) mod tracing;

use std::sync::Arc;

use egui::{CentralPanel, Panel, ScrollArea, Ui};

use super::chart::{Atlas, Camera, Minimap};
use super::shell::Services;
use super::storage::Storage;
use super::theme::{self, widgets};
use crate::editor::{Gesture, Workbench};
use crate::map::{Cell, Terrain};
use crate::scenario::Document;
use crate::scenario::format::{Command, Scenario};
use files::{Dialog, Keeper};

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Map,
    Forces,
    Scenario,
    Rules,
}

/// By place in the scenario's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Town(usize),
    Road(usize),
    River(usize),
    Side(usize),
    Command(usize, usize),
}

pub struct Editor {
    pub work: Workbench,
    atlas: Arc<Atlas>,
    camera: Camera,
    minimap: Minimap,
    tab: Tab,
    pub selection: Option<Selection>,
    tools: tools::Tools,
    tracing: tracing::Tracing,
    /// A hex that a problem pointed at.
    marked: Option<Cell>,
    /// A field that a problem pointed at, until it has been scrolled to.
    sought: Option<&'static str>,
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
        let (atlas, home) = (Arc::new(Atlas::new(work.built.theatre.clone())), home::Home::new(storage));
        Self {
            camera: Camera::framing(atlas.bounds.expand(1.0)),
            atlas,
            work,
            minimap: Minimap::default(),
            tab: Tab::Map,
            selection: None,
            tools: tools::Tools::default(),
            tracing: tracing::Tracing::default(),
            marked: None,
            sought: None,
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
        self.redraw();
        self.camera = Camera::framing(self.atlas.bounds.expand(1.0));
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
        let (scenario, theatre) = (&self.work.scenario, self.work.built.theatre.clone());
        // Painting moves no road, so the curves can be kept.
        if self.atlas.theatre.map.has_the_ways_of(&theatre.map)
            && self.atlas.theatre.hexes_per_leg == theatre.hexes_per_leg
        {
            Arc::make_mut(&mut self.atlas).theatre = theatre;
        } else {
            self.atlas = Arc::new(Atlas::new(theatre));
        }
        self.minimap.forget();
        self.keeper.note_change();
        self.selection.take_if(|selection| !selection.exists_in(scenario));
        self.tools.road_from.take_if(|town| *town >= scenario.map.towns.len());
    }

    fn select(&mut self, selection: Selection) {
        self.selection = Some(selection);
        self.tab =
            if matches!(selection, Selection::Side(_) | Selection::Command(..)) { Tab::Forces } else { Tab::Map };
    }

    fn delete_selection(&mut self) {
        let scenario = &mut self.work.scenario;
        match self.selection.take().filter(|selection| selection.exists_in(scenario)) {
            Some(Selection::Town(town)) => scenario.remove_town(town),
            Some(Selection::Road(road)) => drop(scenario.map.roads.remove(road)),
            Some(Selection::River(river)) => {
                scenario.keeping_crossings(|scenario| drop(scenario.map.rivers.remove(river)))
            }
            Some(Selection::Side(side)) => scenario.remove_side(side),
            Some(Selection::Command(side, command)) => scenario.sides[side].remove_branch(command),
            None => {}
        }
        self.tools.finish();
    }
}

impl Selection {
    fn exists_in(self, scenario: &Scenario) -> bool {
        match self {
            Self::Town(town) => town < scenario.map.towns.len(),
            Self::Road(road) => road < scenario.map.roads.len(),
            Self::River(river) => river < scenario.map.rivers.len(),
            Self::Side(side) => side < scenario.sides.len(),
            Self::Command(side, command) => scenario.sides.get(side).is_some_and(|side| command < side.commands.len()),
        }
    }
}
