//! The map cursor, with which a command is selected and sent somewhere by keys.

use egui::{Align2, Area, Frame, Id, Order, Rect, Ui, vec2};

use super::intent::Intent;
use crate::app::keys::{Shortcut, cursor};
use crate::app::map_scene::tooltip::describe;
use crate::app::map_scene::{MapScene, MapTarget};
use crate::app::map_view::{Canvas, Lens};
use crate::app::order_book::writing::Manner;
use crate::app::order_book::{OrderBook, Selection};
use crate::game::View;
use crate::map::Cell;
use crate::model::{ChainOfCommand, Command, CommandId};

const CARD_WIDTH: f32 = 250.0;

pub fn draw_the_cursor(scene: &MapScene, ui: &Ui, map: Rect, lens: Lens) {
    let Some(cell) = scene.cursor.filter(|_| scene.playback.is_none()) else { return };
    let canvas = Canvas::new(ui, map, &scene.art, lens);
    let at = canvas.at(cell);
    cursor::draw(&canvas, at, lens.scale.max(14.0));
    let go = if scene.planner.is_some() { "gather here" } else { "go here" };
    cursor::prompt(&canvas, &[(Shortcut::Go, go), (Shortcut::Jump, "next town"), (Shortcut::Pick, "select")]);

    if !ui.egui_wants_keyboard_input() {
        describe_the_hex(scene, ui, map, cell, at.x < map.center().x);
    }
}

/// In an upper corner of the map, where it hides neither the cursor nor the marches that end there.
fn describe_the_hex(scene: &MapScene, ui: &Ui, map: Rect, cell: Cell, on_the_right: bool) {
    let target = match scene.book.view.theatre.map.town_at(cell) {
        _ if scene.book.view.reports().any(|report| report.cell == cell) => MapTarget::Reports(cell),
        _ if scene.book.view.fleet_reports().any(|report| report.cell == cell) => MapTarget::Sails(cell),
        Some(town) => MapTarget::Town(town),
        None => MapTarget::Ground(cell),
    };
    let corner = if on_the_right { Align2::RIGHT_TOP } else { Align2::LEFT_TOP };
    let card = Area::new(Id::new("cursor card")).order(Order::Middle).interactable(false).constrain_to(map);
    card.pivot(corner).fixed_pos(corner.pos_in_rect(&map.shrink2(vec2(8.0, 44.0)))).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width(CARD_WIDTH);
            describe(scene, ui, &target);
        });
    });
}

/// Where the cursor first appears, and what the towns are counted outward from.
fn home(book: &OrderBook, selection: &Selection) -> Cell {
    let selected = selection.commands(book).next().map(Command::cell);
    let person = || selection.characters(book).next().map(|character| character.cell);
    selected.or_else(person).or(book.view.commands.first().map(Command::cell)).unwrap_or_default()
}

pub fn commands_at(view: &View, cell: Cell) -> Vec<CommandId> {
    view.commands.iter().filter(|command| command.cell() == cell).map(Command::id).collect()
}

/// Where a key leaves the cursor, and what it asks for there. One that needs the cursor first brings it out.
pub fn use_the_cursor(scene: &MapScene, shortcut: Shortcut) -> (Cell, Option<Intent>) {
    let (view, home) = (&scene.book.view, home(&scene.book, &scene.selection));
    let (map, cell) = (&view.theatre.map, scene.cursor.unwrap_or(home));
    let intent = match shortcut {
        _ if let Some(direction) = cursor::direction(shortcut) => return (cursor::step(map, cell, direction), None),
        Shortcut::Jump | Shortcut::JumpBack => {
            let mut towns: Vec<Cell> = map.towns().map(|(_, town)| town.cell).collect();
            towns.sort_by_key(|town| town.distance(home));
            return (cursor::cycle(&towns, Some(cell), shortcut == Shortcut::Jump).unwrap_or(cell), None);
        }
        _ if scene.cursor.is_none() => None,
        Shortcut::Pick => Some(Intent::ClickOn(commands_at(view, cell), egui::Modifiers::NONE)),
        Shortcut::PickMore => Some(Intent::ClickOn(commands_at(view, cell), egui::Modifiers::SHIFT)),
        _ if !scene.is_open() => None,
        _ if scene.planner.is_some() => map.town_at(cell).map(Intent::GatherAt),
        _ => {
            let manner = (shortcut == Shortcut::GoAlone).then_some(Manner::Alone);
            Some(Intent::OrderTo { cell, adding: shortcut == Shortcut::AddSteps, manner })
        }
    };
    (cell, intent)
}

/// The next down the order of battle, or the one before, with the characters last.
pub fn neighbour(view: &View, selection: &Selection, forward: bool) -> Option<(CommandId, Cell)> {
    let tops = view.commands.iter().filter(|command| command.chain.superior.is_none()).map(Command::id);
    let ids = tops.flat_map(|top| [vec![top], view.everything_under(top)].concat());
    let commands = ids.filter_map(|id| Some((id, view.command(id)?.cell())));
    let people = view.characters.iter().filter(|one| one.is_active()).map(|one| (one.id, one.cell));
    let all: Vec<(CommandId, Cell)> = commands.chain(people).collect();
    let current = all.iter().copied().find(|(id, _)| selection.ids.first() == Some(id));
    cursor::cycle(&all, current, forward)
}
