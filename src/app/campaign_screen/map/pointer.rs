//! What the pointer finds on the map, and what its clicks mean.

use egui::{PointerButton, Pos2, Rect, Response, StrokeKind, Ui};

use super::drawing::{Sketch, draw_by_hand};
use crate::app::campaign_screen::intent::{Intent, PanelContext};
use crate::app::map_scene::tooltip::describe;
use crate::app::map_scene::{Hits, Target, target_at};
use crate::app::map_view::{Canvas, arrows, cell_under};
use crate::app::order_book::sending::{Way, awaits_a_destination, chosen_way};
use crate::app::order_book::writing::Manner;
use crate::app::order_book::{OrderBook, Selection};
use crate::app::theme;
use crate::map::Cell;
use crate::model::{ChainOfCommand, CommandId, TurnLength};

/// How far from a town, in points, a right-click still means that town.
const FORGIVENESS: f32 = 48.0;

pub fn point(
    panel: &mut PanelContext<Sketch>,
    ui: &Ui,
    canvas: &Canvas,
    hits: &Hits,
    response: &Response,
    boxing: bool,
) {
    if boxing {
        select_in_box(panel, ui, canvas, hits, response);
    }
    if panel.scene.is_open() && panel.scene.planner.is_none() && draw_by_hand(panel, ui, canvas, response) {
        return;
    }
    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()).filter(|_| !response.dragged()) else {
        return;
    };
    let (target, modifiers) = (target_at(canvas, hits, pointer), ui.input(|input| input.modifiers));
    let destination = hex_meant(panel.book, panel.selection, canvas, target.as_ref(), pointer)
        .filter(|_| panel.scene.is_open() && panel.scene.planner.is_none());
    if let Some(cell) =
        destination.filter(|_| !panel.selection.ids.is_empty() && !matches!(target, Some(Target::Commands(_))))
    {
        arrows::mark_destination(canvas, cell, (2.5, theme::STAR).into());
    }
    if panel.scene.planning().is_some() {
        point_for_the_staff(panel, ui, canvas, response, target.as_ref(), pointer);
    } else if let Some(cell) = destination.filter(|_| response.secondary_clicked()) {
        panel.ask(Intent::OrderTo {
            cell,
            adding: modifiers.command,
            manner: modifiers.shift.then_some(Manner::Alone),
        });
    } else if response.clicked() {
        let chosen = match &target {
            Some(Target::Commands(ids)) if response.double_clicked() => {
                ids.iter().flat_map(|&id| [vec![id], panel.book.view.everything_under(id)].concat()).collect()
            }
            Some(Target::Commands(ids) | Target::People(_, ids) | Target::Ghosts(_, ids)) => ids.clone(),
            _ if let Some(cell) = destination.filter(|_| awaits_a_destination(panel.selection)) => {
                return panel.ask(Intent::SendTo(cell, panel.selection.way));
            }
            Some(Target::Town(town)) => commands_at(panel.book, canvas.map()[*town].cell),
            Some(Target::Contact(cell)) => commands_at(panel.book, *cell),
            _ => Vec::new(),
        };
        panel.ask(Intent::ClickOn(chosen, modifiers));
    }
    if response.clicked() || response.secondary_clicked() {
        ui.ctx().request_repaint();
    }
    // Bare ground says its piece only when the pointer has come to rest on it.
    let rested = ui.input(|input| input.pointer.time_since_last_movement() > 0.45);
    // The keyboard's cursor has a card of its own.
    let target = target.filter(|_| panel.scene.cursor.is_none());
    if let Some(target) = target.filter(|target| rested || !matches!(target, Target::Ground(_) | Target::Road(_))) {
        response.clone().on_hover_ui_at_pointer(|ui| describe(panel.scene, ui, &target));
    }
}

fn select_in_box(panel: &mut PanelContext<Sketch>, ui: &Ui, canvas: &Canvas, hits: &Hits, response: &Response) {
    let id = response.id.with("box");
    if let Some(corners) = ui
        .input(|input| input.pointer.press_origin())
        .zip(response.interact_pointer_pos())
        .filter(|_| response.dragged_by(PointerButton::Primary))
    {
        let area = Rect::from_two_pos(corners.0, corners.1);
        canvas.painter.rect(area, 2, theme::GOLD.gamma_multiply(0.2), (1.5, theme::STAR), StrokeKind::Middle);
        ui.data_mut(|data| data.insert_temp(id, area));
    } else if let Some(area) =
        ui.data(|data| data.get_temp::<Rect>(id)).filter(|_| response.drag_stopped_by(PointerButton::Primary))
    {
        let caught = hits
            .iter()
            .filter(|hit| hit.0.intersects(area))
            .filter_map(|hit| if let Target::Commands(ids) = &hit.1 { Some(ids) } else { None });
        panel.ask(Intent::Select(caught.flatten().copied().collect()));
    }
}

fn commands_at(book: &OrderBook, cell: Cell) -> Vec<CommandId> {
    book.view.commands.iter().filter(|command| command.cell() == cell).map(|command| command.id()).collect()
}

/// Blocks stand beside their hex, so pointing at them is pointing at it.
fn hex_meant(
    book: &OrderBook,
    selection: &Selection,
    canvas: &Canvas,
    target: Option<&Target>,
    pointer: Pos2,
) -> Option<Cell> {
    let map = canvas.map();
    // A day's marches nearly all go to towns, so there a near miss is forgiven.
    let forgives = book.view.theatre.calendar.turn == TurnLength::Day
        && selection.commands(book).all(|command| !command.is_afloat())
        && selection.carrier.is_none()
        && matches!(chosen_way(book, selection), None | Some(Way::Roads));
    match target? {
        Target::Town(town) => Some(map[*town].cell),
        Target::Commands(ids) => Some(book.command(*ids.first()?)?.cell()),
        Target::Due(cell, ..)
        | Target::Ghosts(cell, _)
        | Target::People(cell, _)
        | Target::Reports(cell)
        | Target::Sails(cell)
        | Target::Note(cell, _)
        | Target::Contact(cell)
        | Target::Couriers(cell) => Some(*cell),
        Target::Name(town) if forgives => Some(map[*town].cell),
        Target::Name(_) | Target::Road(_) | Target::Ground(_) => {
            let town = canvas.town_near(pointer, canvas.town_radius() + FORGIVENESS).filter(|_| forgives);
            town.map(|town| map[town].cell).or(cell_under(map, canvas.lens.to_map(pointer)))
        }
    }
}

/// A click on a block ticks it, and any other click near a town makes that the goal.
fn point_for_the_staff(
    panel: &mut PanelContext<Sketch>,
    ui: &Ui,
    canvas: &Canvas,
    response: &Response,
    target: Option<&Target>,
    pointer: Pos2,
) {
    let is_a_block = matches!(target, Some(Target::Commands(_)));
    let meant =
        hex_meant(panel.book, panel.selection, canvas, target, pointer).and_then(|cell| canvas.map().town_at(cell));
    let town = meant.or_else(|| canvas.town_near(pointer, canvas.town_radius() + FORGIVENESS));
    if let Some(town) = town.filter(|_| !is_a_block) {
        arrows::mark_destination(canvas, canvas.map()[town].cell, (2.5, theme::STAR).into());
    }
    if let Some(Target::Commands(ids)) = target.filter(|_| response.clicked()) {
        panel.ask(Intent::ClickOn(ids.clone(), ui.input(|input| input.modifiers)));
    } else if let Some(town) = town.filter(|_| response.clicked() || response.secondary_clicked()) {
        panel.ask(Intent::GatherAt(town));
    }
}
