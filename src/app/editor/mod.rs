//! The scenario editor. Each panel is a function of an [`EditForm`], and `acting.rs` carries out what they ask for.

mod acting;
mod dialogs;
mod events;
mod fields;
mod files;
pub(super) mod focus;
mod forces;
mod form;
mod inspector;
pub(super) mod map;
mod problems;
mod rules;
mod scenario;
mod top_bar;

use egui::{CentralPanel, Panel, ScrollArea, Ui};

use super::keys;
use super::services::Services;
use super::storage::Storage;
use super::theme::{self, widgets};
use crate::editor::{EditGesture, Workbench};
use crate::map::Terrain;
use crate::scenario::Document;
use crate::scenario::edit::WhichMap;
use crate::scenario::format::{Command, Scenario};
use dialogs::EditorDialog;
use dialogs::home::Home;
use files::Keeper;
use focus::{Element, Focus, Tab};
use form::{EditForm, EditIntent, Sought};
use map::MapEditor;

pub struct Editor {
    pub work: Workbench,
    pub focus: Focus,
    pub map: MapEditor,
    /// The revision of the work that those two have followed.
    followed: u64,
    sought: Sought,
    clipboard: Vec<Command>,
    keeper: Keeper,
    dialog: Option<EditorDialog>,
    /// The frame of the latest press, which names the gesture that it began.
    pressed: u64,
}

impl Editor {
    /// With no work it offers a choice of what to begin with.
    pub fn new(storage: &Storage, work: Option<Workbench>) -> Self {
        let (given, home) = (work.is_some(), Home::new(storage));
        let work =
            work.unwrap_or_else(|| Workbench::new(Document::fresh(Scenario::blank(26, 18, Terrain::Clear)), None));
        work.path.iter().for_each(|path| storage.note_recent(path));
        let focus = Focus::new(&work);
        Self {
            map: MapEditor::new(&focus.art),
            followed: work.revision,
            focus,
            work,
            sought: Sought::default(),
            clipboard: Vec::new(),
            keeper: Keeper::new(storage),
            dialog: (!given || home.has_work_to_recover()).then(|| EditorDialog::Home(Box::new(home))),
            pressed: 0,
        }
    }

    pub fn title(&self) -> String {
        top_bar::title(&self.work)
    }

    fn form(&mut self) -> EditForm<'_> {
        EditForm { work: &mut self.work, focus: &self.focus, sought: &mut self.sought, intents: Vec::new() }
    }

    /// Shows one panel, and does what it asks.
    fn run(
        &mut self,
        ui: &mut Ui,
        services: &mut Services,
        show: impl FnOnce(&mut EditForm, &mut MapEditor, &mut Ui, &mut Services),
    ) {
        let mut form =
            EditForm { work: &mut self.work, focus: &self.focus, sought: &mut self.sought, intents: Vec::new() };
        show(&mut form, &mut self.map, ui, services);
        let intents = form.intents;
        if !intents.is_empty() || self.followed != self.work.revision {
            ui.ctx().request_repaint();
        }
        self.act_on_all(intents, services);
    }

    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) {
        if self.dialog.is_none() && !self.map.is_browsing() && !keys::are_taken(ui.ctx()) {
            self.run(ui, services, |form, _, ui, services| top_bar::read_keys(form, ui, services));
        }
        let bar = Panel::top("editor bar").exact_size(50.0).frame(widgets::panel(theme::PANEL, 14, 8));
        bar.show_separator_line(false)
            .show(ui, |ui| self.run(ui, services, |form, _, ui, services| top_bar::top_bar(form, ui, services)));
        let side = |panel: Panel, width| {
            let frame = widgets::panel(theme::PANEL, 12, 6);
            panel.exact_size(width).resizable(false).show_separator_line(false).frame(frame)
        };
        let (on_the_map, can_paste) = (matches!(self.focus.tab, Tab::Map | Tab::Forces), !self.clipboard.is_empty());
        side(Panel::left("editor tools"), if on_the_map { 272.0 } else { 480.0 })
            .show(ui, |ui| self.run(ui, services, |form, map, ui, services| tab(form, map, ui, services, can_paste)));
        if on_the_map {
            side(Panel::right("inspector"), 320.0).show(ui, |ui| {
                let scroll = ScrollArea::vertical().auto_shrink(false);
                scroll.show(ui, |ui| self.run(ui, services, |form, _, ui, _| inspector::inspector(form, ui)))
            });
        }
        // What follows reads the built scenario beside the written one, so they must agree first.
        self.take_in_changes(ui);
        self.run(ui, services, |form, _, ui, _| problems::problem_list(form, ui));
        CentralPanel::no_frame().show(ui, |ui| {
            self.run(ui, services, |form, map, ui, services| *services.backdrop = Some(map.show(form, ui)))
        });
        self.dialogs(ui.ctx(), services);
        self.take_in_changes(ui);
        self.keep_safe(ui, services);
    }

    fn take_in_changes(&mut self, ui: &Ui) {
        let (pressed, held) =
            ui.input(|input| (input.pointer.any_pressed(), input.pointer.any_down() || input.pointer.any_released()));
        if pressed {
            self.pressed = ui.ctx().cumulative_frame_nr();
        }
        let typing = || ui.memory(|memory| memory.focused()).map(|field| field.value());
        if self.work.commit(held.then_some(self.pressed).or_else(typing).map(EditGesture)) {
            ui.ctx().request_repaint();
        }
        self.follow_the_work();
    }

    fn follow_the_work(&mut self) {
        if std::mem::replace(&mut self.followed, self.work.revision) == self.work.revision {
            return;
        }
        if matches!(self.focus.on, WhichMap::Battlefield(index) if index >= self.work.built.theatre.battlefields.len())
        {
            self.turn_to(WhichMap::Main);
        }
        self.focus.follow(&self.work);
        self.map.minimap.forget();
        self.map.tools.road_from.take_if(|town| *town >= self.work.scenario.map_of(self.focus.on).towns.len());
        self.keeper.note_change();
    }
}

/// The left panel.
fn tab(form: &mut EditForm, map: &mut MapEditor, ui: &mut Ui, services: &mut Services, can_paste: bool) {
    let scroll = ScrollArea::vertical().id_salt(form.focus.tab as u8).auto_shrink(false);
    match form.focus.tab {
        Tab::Map => _ = scroll.show(ui, |ui| map.map_tools(form, ui, services)),
        Tab::Forces => forces::forces(form, ui, can_paste),
        Tab::Events => _ = scroll.show(ui, |ui| events::events(form, &mut map.tools, ui)),
        Tab::Scenario => _ = scroll.show(ui, |ui| scenario::general(form, ui)),
        Tab::Rules => _ = scroll.show(ui, |ui| rules::figures(form, ui)),
    }
}
