//! Every side's commands and characters on the editor's map, and where their first orders send them.

use std::collections::BTreeMap;

use egui::{Rect, Shape, Stroke};

use super::pointer::Handle;
use super::posts::roll_call;
use crate::app::editor::{EditForm, Element, Tab};
use crate::app::map_view::Canvas;
use crate::app::theme::{self, Face, Flotilla, livery};
use crate::map::Cell;
use crate::model::{Command, CommandId, CommandKind, Order, Posting, Rendezvous, Shipping, SideId, Travel};

pub fn draw_forces(form: &EditForm, canvas: &Canvas) -> Vec<(Rect, Handle)> {
    if form.focus.tab == Tab::Forces {
        form.work.built.starting_orders.iter().for_each(|order| draw_first_order(form, canvas, order));
    }
    let mut handles = draw_commands(form, canvas);
    form.work.built.theatre.side_ids().for_each(|side| handles.extend(draw_characters(form, canvas, side)));
    handles
}

/// Where an order begins, and each place that it leads to.
fn stops_of(form: &EditForm, order: &Order) -> Option<Vec<Cell>> {
    let built = &form.work.built;
    let cell_of = |id: CommandId| {
        let character = || built.characters.iter().find(|character| character.id == id).map(|found| found.cell);
        built.commands.get(id.index()).map(Command::cell).or_else(character)
    };
    let from = cell_of(order.command)?;
    let stops = match (order.voyage(), order.mission().and_then(|mission| mission.travel)) {
        (Some(voyage), _) => voyage.stops(from).map(|stop| stop.1).collect(),
        (_, Some(Travel::Join(Rendezvous::With(other)))) => vec![cell_of(other)?],
        (_, Some(Travel::Move(to) | Travel::MoveCompany(to) | Travel::Join(Rendezvous::At(to)))) => vec![to],
        _ => vec![order.destination(&built.theatre.map, from)?],
    };
    Some([vec![from], stops].concat())
}

fn draw_first_order(form: &EditForm, canvas: &Canvas, order: &Order) {
    let colour = livery(&form.work.built.theatre, form.work.built.theatre.army_list.side_of(order.command)).colour;
    for step in stops_of(form, order).unwrap_or_default().windows(2).filter(|step| step[0] != step[1]) {
        let line = [canvas.at(step[0]), canvas.at(step[1])];
        canvas.painter.extend(Shape::dashed_line(&line, Stroke::new(2.5, colour), 9.0, 7.0));
        canvas.painter.circle_stroke(line[1], canvas.town_radius() + 3.0, (2.0, colour));
    }
}

fn face_of(form: &EditForm, command: &Command) -> Face {
    let (forces, id) = (form.forces(), command.id());
    if !command.kind().is_naval() {
        return Face::Troops(Some(command.kind()));
    }
    Face::Ships(Flotilla {
        rig: forces.rules.catalogue,
        armada: command.kind() == CommandKind::Armada,
        squadrons: Some(forces.squadron_count(id)),
        troops: !forces.passengers(id).is_empty(),
        prizes: false,
    })
}

fn draw_commands(form: &EditForm, canvas: &Canvas) -> Vec<(Rect, Handle)> {
    let (built, mut handles) = (&form.work.built, Vec::new());
    let mut stacks = BTreeMap::<(Cell, SideId, bool), Vec<(usize, &Command)>>::new();
    // Passengers are a mark on their ships' counter.
    let is_drawn = |command: &Command| canvas.shows(command.cell()) && command.position.aboard.is_none();
    for side in built.commands.chunk_by(|one, next| one.identity.side == next.identity.side) {
        for (index, command) in side.iter().enumerate().filter(|(_, command)| is_drawn(command)) {
            let key = (command.cell(), command.identity.side, command.kind().is_naval());
            stacks.entry(key).or_default().push((index, command));
        }
    }
    let chosen = match form.focus.selection {
        Some(Element::Command(side, index)) => form.built_command(side, index),
        _ => None,
    };
    let chosen = chosen.map(|command| command.position.aboard.unwrap_or(command.id()));
    for ((cell, side, is_naval), commands) in stacks {
        let (names, livery) = (roll_call(form, side, &commands), livery(&form.work.built.theatre, side));
        let names = names.iter().filter(|_| canvas.has_room_for_stacks());
        let lines: Vec<_> = names.map(|name| (name.as_str(), theme::bold(11.0))).collect();
        let stack = canvas.stack(cell, commands.len(), canvas.caption_size(&lines), is_naval);
        canvas.tether(&stack, livery.colour);
        canvas.caption(&stack, &lines, livery.colour);
        for (rect, group) in stack.groups(&commands) {
            let selected = group.iter().find(|(_, command)| Some(command.id()) == chosen);
            if selected.is_some() {
                canvas.painter.add(livery.shape(rect.expand(3.5), theme::SELECTED, Stroke::new(1.0, theme::STAR)));
            }
            let face = Face::of_all(group.iter().map(|(_, command)| face_of(form, command)));
            let opacity = if group.iter().all(|(_, command)| comes_later(form, command)) { 0.45 } else { 1.0 };
            let sheltered = group.iter().all(|(_, command)| command.position.in_garrison);
            livery.counter(&canvas.painter, rect, face, sheltered, opacity);
            // A counter that stands for a whole armada is dragged as one.
            let armada = group.iter().find(|(_, command)| command.kind() == CommandKind::Armada);
            let (index, _) = *selected.or(armada).unwrap_or(&group[0]);
            handles.push((rect, Handle::Counter(Element::Command(side.index(), index))));
        }
    }
    handles
}

fn comes_later(form: &EditForm, command: &Command) -> bool {
    let built = &form.work.built;
    built.arrivals.iter().any(|arrival| arrival.0 == command.id())
        || built.theatre.single_battle.iter().any(|battle| battle.posts[command.id().index()].1.is_some())
}

/// A company is one counter. Those in one, or with a command, have their own only while they are selected.
fn draw_characters(form: &EditForm, canvas: &Canvas, side: SideId) -> Vec<(Rect, Handle)> {
    let (mut huddles, mut handles) = (BTreeMap::<Cell, Vec<(Element, usize)>>::new(), Vec::new());
    for (index, character) in form.built_characters(side.index()).enumerate() {
        let counter = Element::Character(side.index(), index);
        if form.focus.selection == Some(counter) || matches!(character.post, Posting::Alone | Posting::Heads) {
            let people = if character.post == Posting::Heads { 2 } else { 1 };
            huddles.entry(character.cell).or_default().push((counter, people));
        }
    }
    for (cell, parties) in huddles.into_iter().filter(|huddle| canvas.shows(huddle.0)) {
        let (stack, livery) = (canvas.huddle(cell, parties.len()), livery(&form.work.built.theatre, side));
        canvas.painter.line_segment([canvas.at(cell), stack.bounds.center()], (1.2, livery.colour));
        for (rect, group) in stack.groups(&parties) {
            let selected = group.iter().find(|party| form.focus.selection == Some(party.0));
            if selected.is_some() {
                canvas.painter.circle(rect.center(), rect.height() / 2.0 + 3.0, theme::SELECTED, (1.0, theme::STAR));
            }
            livery.people(&canvas.painter, rect, group.iter().map(|party| party.1).sum(), 1.0);
            handles.push((rect, Handle::Counter(selected.unwrap_or(&group[0]).0)));
        }
    }
    handles
}
