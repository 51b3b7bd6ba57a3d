//! The map cursor, with which a command is selected and sent somewhere by keys.

use egui::{Align2, Area, Frame, Id, Order, Rect, Ui, vec2};

use super::Desk;
use super::map::Target;
use super::writing::Manner;
use crate::app::chart::{Canvas, Lens, centre_of};
use crate::app::keys::{Shortcut, cursor};
use crate::map::Cell;
use crate::model::{ChainOfCommand, Command, CommandId};

const CARD_WIDTH: f32 = 250.0;

impl Desk {
    /// Where the cursor first appears, and what the towns are counted outward from.
    fn cursor_home(&self) -> Cell {
        let selected = self.selected().next().map(Command::cell);
        let person = || self.selected_characters().next().map(|character| character.cell);
        selected.or_else(person).or(self.view.commands.first().map(Command::cell)).unwrap_or_default()
    }

    fn own_at(&self, cell: Cell) -> Vec<CommandId> {
        self.view.commands.iter().filter(|command| command.cell() == cell).map(Command::id).collect()
    }

    /// A key that needs the cursor first brings it out.
    pub(super) fn use_the_cursor(&mut self, shortcut: Shortcut) {
        let (theatre, home) = (self.view.theatre.clone(), self.cursor_home());
        let mut cell = self.cursor.unwrap_or(home);
        match shortcut {
            _ if let Some(direction) = cursor::direction(shortcut) => {
                cell = cursor::step(&theatre.map, cell, direction)
            }
            Shortcut::Jump | Shortcut::JumpBack => {
                let mut towns: Vec<Cell> = theatre.map.towns().map(|(_, town)| town.cell).collect();
                towns.sort_by_key(|town| town.distance(home));
                cell = cursor::cycle(&towns, Some(cell), shortcut == Shortcut::Jump).unwrap_or(cell);
            }
            _ if self.cursor.is_none() => {}
            Shortcut::Pick => self.click_on(self.own_at(cell), egui::Modifiers::NONE),
            Shortcut::PickMore => self.click_on(self.own_at(cell), egui::Modifiers::SHIFT),
            _ if !self.is_open() => {}
            _ if let Some(planner) = &mut self.planner => planner.goal = theatre.map.town_at(cell).or(planner.goal),
            _ => self.order_to(
                cell,
                shortcut == Shortcut::AddSteps,
                (shortcut == Shortcut::GoAlone).then_some(Manner::Alone),
            ),
        }
        self.cursor = Some(cell);
        self.camera.reveal(centre_of(cell));
    }

    /// Down the order of battle, with the characters last.
    pub(super) fn select_neighbour(&mut self, forward: bool) {
        let tops = self.view.commands.iter().filter(|command| command.chain.superior.is_none()).map(Command::id);
        let ids = tops.flat_map(|top| [vec![top], self.view.everything_under(top)].concat());
        let commands = ids.filter_map(|id| Some((id, self.view.command(id)?.cell())));
        let people = self.view.characters.iter().filter(|one| one.is_active()).map(|one| (one.id, one.cell));
        let all: Vec<(CommandId, Cell)> = commands.chain(people).collect();
        let current = all.iter().copied().find(|one| self.selection.first() == Some(&one.0));
        if let Some((id, cell)) = cursor::cycle(&all, current, forward) {
            self.select(vec![id]);
            self.point_at(cell);
        }
    }

    pub(super) fn draw_the_cursor(&self, ui: &Ui, map: Rect, lens: Lens) {
        let Some(cell) = self.cursor.filter(|_| self.playback.is_none() && self.dialog.is_none()) else { return };
        let canvas = Canvas::new(ui, map, &self.atlas, lens);
        let at = canvas.at(cell);
        cursor::draw(&canvas, at, lens.scale.max(14.0));
        let go = if self.planner.is_some() { "gather here" } else { "go here" };
        cursor::prompt(&canvas, &[(Shortcut::Go, go), (Shortcut::Jump, "next town"), (Shortcut::Pick, "select")]);

        if !ui.egui_wants_keyboard_input() {
            self.describe_the_hex(ui, map, cell, at.x < map.center().x);
        }
    }

    /// In an upper corner of the map, where it hides neither the cursor nor the marches that end there.
    fn describe_the_hex(&self, ui: &Ui, map: Rect, cell: Cell, on_the_right: bool) {
        let target = match self.view.theatre.map.town_at(cell) {
            _ if self.view.reports().any(|report| report.cell == cell) => Target::Reports(cell),
            _ if self.view.fleet_reports().any(|report| report.cell == cell) => Target::Sails(cell),
            Some(town) => Target::Town(town),
            None => Target::Ground(cell),
        };
        let corner = if on_the_right { Align2::RIGHT_TOP } else { Align2::LEFT_TOP };
        let card = Area::new(Id::new("cursor card")).order(Order::Middle).interactable(false).constrain_to(map);
        card.pivot(corner).fixed_pos(corner.pos_in_rect(&map.shrink2(vec2(8.0, 36.0)))).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width(CARD_WIDTH);
                self.describe(ui, &target);
            });
        });
    }
}
