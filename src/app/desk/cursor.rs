//! The map cursor, with which a command is selected and sent somewhere by keys.

use egui::{Align2, Area, Frame, Id, Order, Rect, Ui, vec2};

use super::Desk;
use super::map::Target;
use super::writing::Manner;
use crate::app::chart::{Canvas, Lens, centre_of};
use crate::app::keys::{Shortcut, cursor};
use crate::map::Cell;
use crate::model::{Command, CommandId};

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

    /// In the order of the army list, with the characters last.
    pub(super) fn select_neighbour(&mut self, forward: bool) {
        let commands = self.view.commands.iter().map(|command| (command.id(), command.cell()));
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
        let (at, radius) = (canvas.at(cell), lens.scale.max(14.0));
        cursor::draw(&canvas, at, radius);
        let go = if self.planner.is_some() { "gather here" } else { "go here" };
        cursor::prompt(&canvas, &[(Shortcut::Go, go), (Shortcut::Jump, "next town"), (Shortcut::Pick, "select")]);

        let target = match self.view.theatre.map.town_at(cell) {
            _ if self.view.reports().any(|report| report.cell == cell) => Target::Reports(cell),
            _ if self.view.fleet_reports().any(|report| report.cell == cell) => Target::Sails(cell),
            Some(town) => Target::Town(town),
            None => Target::Ground(cell),
        };
        // On the side away from the troops, so that it does not hide their way there.
        let leftward = at.x < canvas.at(self.cursor_home()).x;
        let room = if leftward { at.x - map.left() } else { map.right() - at.x };
        let (pivot, side) = match leftward == (room > CARD_WIDTH + radius + 30.0) {
            true => (Align2::RIGHT_TOP, -1.0),
            false => (Align2::LEFT_TOP, 1.0),
        };
        let card = Area::new(Id::new("cursor card")).order(Order::Middle).interactable(false).constrain_to(map);
        card.pivot(pivot).fixed_pos(at + vec2(side * (radius + 8.0), radius)).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width(CARD_WIDTH);
                self.describe(ui, &target);
            });
        });
    }
}
