//! What the editor draws on a battlefield: the objective, who stands where, and the ways in.

use egui::{Color32, Pos2, Shape, Stroke};

use crate::app::editor::EditForm;
use crate::app::map_view::Canvas;
use crate::app::theme::{self, livery};
use crate::map::Cell;
use crate::model::{Command, SideId};
use crate::scenario::edit::WhichMap;

/// Of a caption under a stack.
const MOST_LINES: usize = 5;

fn objective(form: &EditForm) -> Option<Cell> {
    let (scenario, map) = (&form.work.scenario, &form.focus.art.theatre.map);
    let town: &str = match form.focus.on {
        WhichMap::Main => &scenario.battle.as_ref().and(scenario.objectives.first())?.town,
        WhichMap::Battlefield(index) => scenario.battlefields[index].fought_for(),
    };
    map.town_named(town).map(|town| map[town].cell)
}

/// A ring round the objective, and an arrow toward it from each place where latecomers enter.
pub fn draw_objective_and_entries(form: &EditForm, canvas: &Canvas) {
    let Some(objective) = objective(form).map(|cell| canvas.at(cell)) else { return };
    let radius = canvas.lens.scale * 1.7;
    canvas.painter.circle(objective, radius, theme::SELECTED.gamma_multiply(0.22), (2.5, theme::STAR));
    let (built, main) = (&form.work.built, form.focus.on == WhichMap::Main);
    let posts = built.theatre.single_battle.iter().filter(|_| main).flat_map(|battle| &battle.posts);
    for (&(cell, _), command) in posts.zip(&built.commands).filter(|(post, _)| post.1.is_some()) {
        arrow(canvas, canvas.at(cell), objective, livery(&canvas.art.theatre, command.identity.side).colour);
    }
    let leads_to_a_town = |name: &str| name.strip_prefix("to ").and_then(|town| built.theatre.map.town_named(town));
    for (_, place) in canvas.map().towns().filter(|(_, place)| !main && leads_to_a_town(&place.name).is_some()) {
        arrow(canvas, canvas.at(place.cell), objective, theme::FIGHTING);
    }
}

/// In a single battle, the names of the commands in a hex, each with its hour if it comes late.
pub fn roll_call(form: &EditForm, side: SideId, commands: &[(usize, &Command)]) -> Vec<String> {
    let listed = &form.work.scenario.sides[side.index()].commands;
    let line = |&(index, _): &(usize, &Command)| {
        let entry = listed.get(index)?;
        Some(entry.joins.as_ref().map_or(entry.name.clone(), |hour| format!("{hour} {}", entry.name)))
    };
    let named = if commands.len() > MOST_LINES { MOST_LINES - 1 } else { commands.len() };
    let rest = (named < commands.len()).then(|| format!("and {} more", commands.len() - named));
    commands[..named].iter().filter_map(line).chain(rest).filter(|_| form.work.scenario.battle.is_some()).collect()
}

fn arrow(canvas: &Canvas, from: Pos2, toward: Pos2, colour: Color32) {
    let (along, size) = ((toward - from).normalized(), canvas.lens.scale);
    let (neck, wing) = (from + along * size * 2.6, along.rot90() * size * 0.5);
    canvas.painter.line_segment([from, neck], Stroke::new(size * 0.3, colour));
    let head = vec![neck - wing, neck + along * size, neck + wing];
    canvas.painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
}
