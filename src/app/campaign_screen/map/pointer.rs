//! What the pointer finds on the map, and what its clicks mean.

use egui::{PointerButton, Pos2, Rect, Response, StrokeKind, Ui};

use super::drawing::{Sketch, draw_by_hand};
use crate::app::campaign_screen::cursor::commands_at;
use crate::app::campaign_screen::dialogs::Dialog;
use crate::app::campaign_screen::intent::{Intent, PanelContext};
use crate::app::map_scene::corps::head_of;
use crate::app::map_scene::tooltip::describe;
use crate::app::map_scene::{Hits, MapScene, MapTarget, target_at};
use crate::app::map_view::{Canvas, arrows, cell_under};
use crate::app::order_book::sending::{Routing, awaits_a_destination, chosen_way};
use crate::app::order_book::writing::Manner;
use crate::app::theme;
use crate::game::View;
use crate::map::{Cell, TownId};
use crate::model::{ChainOfCommand, CommandId, TurnLength};

/// How far from a town, in points, a right-click still means that town.
const FORGIVENESS: f32 = 48.0;

pub fn point(panel: &mut PanelContext<Sketch>, ui: &Ui, canvas: &Canvas, hits: &Hits, response: &Response) {
    if ui.input(|input| input.modifiers.shift) {
        select_in_box(panel, ui, canvas, hits, response);
    }
    let gives_orders = panel.scene.is_open() && panel.scene.planner.is_none();
    if gives_orders && draw_by_hand(panel, ui, canvas, response) {
        return;
    }
    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()).filter(|_| !response.dragged()) else {
        return;
    };
    let (target, modifiers) = (target_at(canvas, hits, pointer), ui.input(|input| input.modifiers));
    let meant = hex_meant(panel.scene, canvas, target.as_ref(), pointer);
    let (destination, is_a_block) = (meant.filter(|_| gives_orders), matches!(target, Some(MapTarget::Commands(_))));
    if let Some(cell) = destination.filter(|_| !panel.selection.ids.is_empty() && !is_a_block) {
        arrows::mark_destination(canvas, cell, (2.5, theme::STAR).into());
    }
    if panel.scene.planning().is_some() {
        let town = meant.and_then(|cell| canvas.map().town_at(cell)).or_else(|| town_about(canvas, pointer));
        point_for_the_staff(panel, canvas, response, target.as_ref(), town);
    } else if let Some(cell) = destination.filter(|_| response.secondary_clicked()) {
        let manner = modifiers.shift.then_some(Manner::Alone);
        panel.ask(Intent::OrderTo { cell, adding: modifiers.command, manner });
    } else if response.clicked() {
        let chosen = match &target {
            Some(MapTarget::Commands(ids)) if response.double_clicked() => {
                let all = ids.iter().flat_map(|&id| [vec![id], panel.view.everything_under(id)].concat());
                let mut seen = std::collections::BTreeSet::new();
                all.filter(|&id| seen.insert(id)).collect()
            }
            Some(MapTarget::Commands(ids)) => commander_among(panel.view, ids).map_or(ids.clone(), |head| vec![head]),
            Some(MapTarget::People(_, ids) | MapTarget::Ghosts(_, ids)) => ids.clone(),
            _ if let Some(cell) = destination.filter(|_| awaits_a_destination(panel.selection)) => {
                return panel.ask(Intent::SendTo(cell, panel.selection.way));
            }
            Some(MapTarget::Fight(_, event)) => return panel.ask(Intent::Open(Dialog::Report(event.clone()))),
            Some(MapTarget::Town(town)) => commands_at(panel.view, canvas.map()[*town].cell),
            Some(MapTarget::Contact(cell)) => commands_at(panel.view, *cell),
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
    if let Some(target) = target.filter(|target| rested || !matches!(target, MapTarget::Ground(_) | MapTarget::Road(_)))
    {
        response.clone().on_hover_ui_at_pointer(|ui| describe(panel.scene, ui, &target));
    }
}

/// A click on a corps' counter means its commander, who has his divisions in hand.
fn commander_among(view: &View, ids: &[CommandId]) -> Option<CommandId> {
    let head = head_of(view.command(*ids.first()?)?);
    let is_his = |&id: &CommandId| view.command(id).is_some_and(|command| head_of(command) == head);
    (ids.contains(&head) && ids.iter().all(is_his)).then_some(head)
}

fn select_in_box(panel: &mut PanelContext<Sketch>, ui: &Ui, canvas: &Canvas, hits: &Hits, response: &Response) {
    let id = response.id.with("box");
    let corners = ui.input(|input| input.pointer.press_origin()).zip(response.interact_pointer_pos());
    if let Some((start, end)) = corners.filter(|_| response.dragged_by(PointerButton::Primary)) {
        let area = Rect::from_two_pos(start, end);
        canvas.painter.rect(area, 2, theme::GOLD.gamma_multiply(0.2), (1.5, theme::STAR), StrokeKind::Middle);
        ui.data_mut(|data| data.insert_temp(id, area));
    } else if let Some(area) =
        ui.data(|data| data.get_temp::<Rect>(id)).filter(|_| response.drag_stopped_by(PointerButton::Primary))
    {
        let within = hits.iter().filter(|(place, _)| place.intersects(area));
        let caught =
            within.filter_map(|(_, target)| if let MapTarget::Commands(ids) = target { Some(ids) } else { None });
        let caught: std::collections::BTreeSet<CommandId> = caught.flatten().copied().collect();
        panel.ask(Intent::Select(caught.into_iter().collect()));
    }
}

fn town_about(canvas: &Canvas, pointer: Pos2) -> Option<TownId> {
    canvas.town_near(pointer, canvas.town_radius() + FORGIVENESS)
}

/// Counters stand beside their hex, so pointing at them is pointing at it.
fn hex_meant(scene: &MapScene, canvas: &Canvas, target: Option<&MapTarget>, pointer: Pos2) -> Option<Cell> {
    let (book, selection, map) = (&scene.book, &scene.selection, canvas.map());
    // A day's marches nearly all go to towns, so there a near miss is forgiven.
    let forgives = book.view.theatre.calendar.turn == TurnLength::Day
        && selection.commands(book).all(|command| !command.is_afloat())
        && selection.carrier.is_none()
        && matches!(chosen_way(book, selection), None | Some(Routing::Roads));
    match target? {
        MapTarget::Town(town) => Some(map[*town].cell),
        // An open counter may lie over a town.
        MapTarget::Commands(_) if let Some(town) = canvas.town_near(pointer, 6.0) => Some(map[town].cell),
        // A route by the hex may pass under a counter.
        MapTarget::Commands(_) if chosen_way(book, selection) == Some(Routing::Steps) => {
            cell_under(map, canvas.lens.to_map(pointer))
        }
        MapTarget::Commands(ids) => Some(book.command(*ids.first()?)?.cell()),
        MapTarget::Due(cell, ..)
        | MapTarget::Ghosts(cell, _)
        | MapTarget::People(cell, _)
        | MapTarget::Reports(cell)
        | MapTarget::Sails(cell)
        | MapTarget::Note(cell, _)
        | MapTarget::Fight(cell, _)
        | MapTarget::Contact(cell)
        | MapTarget::Couriers(cell) => Some(*cell),
        MapTarget::Name(town) if forgives => Some(map[*town].cell),
        MapTarget::Name(_) | MapTarget::Road(_) | MapTarget::Ground(_) => {
            let town = town_about(canvas, pointer).filter(|_| forgives);
            town.map(|town| map[town].cell).or(cell_under(map, canvas.lens.to_map(pointer)))
        }
    }
}

/// A click on a block ticks it, and any other click near a town makes that the goal.
fn point_for_the_staff(
    panel: &mut PanelContext<Sketch>,
    canvas: &Canvas,
    response: &Response,
    target: Option<&MapTarget>,
    town: Option<TownId>,
) {
    if let Some(town) = town.filter(|_| !matches!(target, Some(MapTarget::Commands(_)))) {
        arrows::mark_destination(canvas, canvas.map()[town].cell, (2.5, theme::STAR).into());
    }
    if let Some(MapTarget::Commands(ids)) = target.filter(|_| response.clicked()) {
        panel.ask(Intent::ClickOn(ids.clone(), response.ctx.input(|input| input.modifiers)));
    } else if let Some(town) = town.filter(|_| response.clicked() || response.secondary_clicked()) {
        panel.ask(Intent::GatherAt(town));
    }
}
