//! Pale blocks for where the side's troops are going to be.

use std::collections::BTreeMap;

use egui::{Color32, Shape, Stroke};

use super::corps::Site;
use super::faces::face;
use super::people::{PeopleCounter, company_of, counter_of, draw_parties};
use super::{Hits, MapScene, MapTarget};
use crate::app::map_view::Canvas;
use crate::app::order_book::OrderBook;
use crate::app::theme::{self, Face, livery};
use crate::map::Cell;
use crate::model::{ChainOfCommand, CharacterNews, Command, CommandId, CommandKind, Day, Happening, News};

const GHOST: f32 = 0.5;

/// A command and its symbol.
type Piece = (CommandId, Face);

pub fn draw_ghosts(scene: &MapScene, canvas: &Canvas, hits: &mut Hits) {
    let Some(day) = scene.book.forecast.days.get(scene.preview).filter(|_| scene.is_open()) else { return };
    let (view, picture) = (&scene.book.view, scene.book.picture_on(scene.preview));
    let mut sent = BTreeMap::<(Cell, Day), Vec<CommandId>>::new();
    let mut travellers = BTreeMap::<CommandId, Cell>::new();
    for event in scene.book.forecast.days[..=scene.preview].iter().flat_map(|day| &day.events) {
        match event.what {
            Happening::Command { command, at, news: News::SetOut { to, arrives } } => {
                let goal = canvas.map()[to].cell;
                sent.entry((goal, arrives)).or_default().push(command);
                let flight = [canvas.at(at), canvas.at(goal)];
                canvas.painter.extend(Shape::dotted_line(
                    &flight,
                    livery(&canvas.art.theatre, view.side).colour,
                    9.0,
                    1.6,
                ));
            }
            Happening::Command { command, at, news: News::Character(CharacterNews::Travelled { .. }) } => {
                travellers.insert(command, at);
            }
            _ => {}
        }
    }
    let mut ghosts = BTreeMap::<Site, Vec<Piece>>::new();
    let is_selected = |id| view.upward(id).any(|id| scene.selection.ids.contains(&id));
    for command in picture.commands.iter().filter(|one| canvas.shows(one.cell()) && one.position.aboard.is_none()) {
        let (id, kind, cell) = (command.id(), command.kind(), command.cell());
        // A regiment about to leave its division has a ghost even if it stays in the hex, and so have troops that land.
        let is_moved = |now: &Command| now.cell() != cell || now.position.aboard.is_some();
        if view.command(id).map_or_else(|| view.subject(id).is_some(), is_moved) {
            let station =
                Site { cell, afloat: kind.is_naval(), inside: kind.is_naval() && command.position.in_garrison };
            ghosts.entry(station).or_default().push((id, face(picture, id, kind)));
        }
    }
    for (station, pieces) in ghosts {
        let is_selected = pieces.iter().any(|piece| is_selected(piece.0));
        if is_selected || scene.shows_all_marches {
            draw_ghost(scene, canvas, hits, station, &pieces, is_selected.then_some(day.day));
        }
    }
    let mut parties = BTreeMap::<Cell, Vec<PeopleCounter>>::new();
    for (&id, &cell) in travellers.iter().filter(|traveller| canvas.shows(*traveller.1)) {
        let goes_too = |other: &CommandId| *other != id && travellers.get(other) == Some(&cell);
        if !goes_too(&counter_of(&scene.book, id)) {
            let members = company_of(view, id).filter(|member| goes_too(&member.id));
            parties.entry(cell).or_default().push((id, 1 + members.count()));
        }
    }
    for (cell, parties) in parties {
        draw_parties(scene, canvas, hits, cell, &parties, GHOST);
    }
    for ((cell, day), regiments) in sent {
        draw_due(&scene.book, canvas, hits, cell, day, regiments, true);
    }
}

/// One for all at a place. The selection's has the `day` under it.
fn draw_ghost(scene: &MapScene, canvas: &Canvas, hits: &mut Hits, station: Site, pieces: &[Piece], day: Option<Day>) {
    let view = &scene.book.view;
    let (livery, text) =
        (livery(&view.theatre, view.side), day.map(|day| format!("by {}", view.theatre.calendar.short(day))));
    let lines = Vec::from_iter(text.as_deref().map(|text| (text, theme::plain(11.5))));
    let stack = canvas.stack(station.cell, 1, canvas.caption_size(&lines), station.afloat);
    canvas.tether(&stack, theme::PAPER.lerp_to_gamma(livery.colour, GHOST));
    if day.is_some() {
        canvas.painter.add(livery.shape(stack.bounds, Color32::TRANSPARENT, Stroke::new(2.0, theme::STAR)));
    }
    livery.counter(
        &canvas.painter,
        stack.blocks[0],
        if station.afloat { Face::of_all(pieces.iter().map(|piece| piece.1)) } else { pieces[0].1 },
        station.inside,
        GHOST,
    );
    canvas.caption(&stack, &lines, theme::INK);
    hits.push((stack.bounds, MapTarget::Ghosts(station.cell, pieces.iter().map(|piece| piece.0).collect())));
}

pub fn draw_reinforcements(book: &OrderBook, canvas: &Canvas, hits: &mut Hits) {
    // Only the next to come at each place, or a long campaign's would bury it.
    let mut next = BTreeMap::<(Cell, bool), (Day, Vec<CommandId>)>::new();
    for coming in &book.view.reinforcements {
        let cell = coming.command.cell();
        let (day, ids) = next.entry((cell, coming.is_sent_to(cell))).or_insert((coming.day, Vec::new()));
        ids.extend((*day == coming.day).then(|| coming.command.id()));
    }
    for ((cell, sent), (day, ids)) in next {
        draw_due(book, canvas, hits, cell, day, ids, sent);
    }
}

/// Those that are `sent` are regiments on a strategic move, which ends behind the walls.
fn draw_due(book: &OrderBook, canvas: &Canvas, hits: &mut Hits, cell: Cell, day: Day, ids: Vec<CommandId>, sent: bool) {
    if !canvas.shows(cell) {
        return;
    }
    let (livery, text) =
        (livery(&canvas.art.theatre, book.view.side), format!("due {}", book.view.theatre.calendar.short(day)));
    let lines = [(text.as_str(), theme::plain(11.5))];
    let stack = canvas.stack(cell, 1, canvas.caption_size(&lines), false);
    canvas.tether(&stack, theme::PAPER.lerp_to_gamma(livery.colour, GHOST));
    if sent {
        let regiments = Face::of_all(ids.iter().map(|_| Face::Troops(Some(CommandKind::Scout))));
        livery.counter(&canvas.painter, stack.blocks[0], regiments, true, GHOST);
    } else {
        livery.tally(&canvas.painter, stack.blocks[0], &format!("+{}", ids.len()), GHOST);
    }
    canvas.caption(&stack, &lines, theme::INK);
    hits.push((stack.bounds, MapTarget::Due(cell, day, ids)));
}
