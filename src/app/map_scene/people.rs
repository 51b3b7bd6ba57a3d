//! Counters for the characters who are with no command, and the mark of the commander.

use std::collections::BTreeMap;

use egui::{Align2, Rect, vec2};

use super::{Hits, MapScene, MapTarget};
use crate::app::map_view::Canvas;
use crate::app::order_book::OrderBook;
use crate::app::theme::{self, icon, livery};
use crate::game::View;
use crate::map::Cell;
use crate::model::{Character, CommandId, Posting};

/// A character who is alone or heads a company, and how many are in his party.
pub type PeopleCounter = (CommandId, usize);

pub fn draw_people(scene: &MapScene, canvas: &Canvas, hits: &mut Hits) {
    let mut parties = BTreeMap::<Cell, Vec<PeopleCounter>>::new();
    let stands = |one: &&Character| {
        matches!(one.post, Posting::Alone | Posting::Heads)
            && scene.playback.as_ref().is_none_or(|playback| !playback.is_travelling(one.id))
    };
    for one in scene.shown().characters.iter().filter(stands) {
        parties.entry(one.cell).or_default().push((one.id, 1 + company_of(scene.shown(), one.id).count()));
    }
    for (cell, parties) in parties.into_iter().filter(|place| canvas.shows(place.0)) {
        draw_parties(scene, canvas, hits, cell, &parties, 1.0);
    }
}

pub fn draw_parties(
    scene: &MapScene,
    canvas: &Canvas,
    hits: &mut Hits,
    cell: Cell,
    parties: &[PeopleCounter],
    opacity: f32,
) {
    let (livery, stack) = (livery(&canvas.art.theatre, scene.book.view.side), canvas.huddle(cell, parties.len()));
    canvas.painter.line_segment([canvas.at(cell), stack.bounds.center()], (1.2, livery.colour.gamma_multiply(opacity)));
    for (rect, group) in stack.groups(parties) {
        let heads: Vec<CommandId> = group.iter().map(|party| party.0).collect();
        if scene.selection.ids.iter().any(|&id| heads.contains(&counter_of(&scene.book, id))) {
            canvas.painter.circle(rect.center(), rect.height() / 2.0 + 3.0, theme::SELECTED, (1.0, theme::STAR));
        }
        livery.people(&canvas.painter, rect, group.iter().map(|party| party.1).sum(), opacity);
        let target = if opacity < 1.0 { MapTarget::Ghosts(cell, heads) } else { MapTarget::People(cell, heads) };
        hits.push((rect, target));
    }
}

/// The members, without their commander.
pub fn company_of(view: &View, head: CommandId) -> impl Iterator<Item = &Character> {
    view.characters.iter().filter(move |one| one.post == Posting::Member(head))
}

/// Whose counter stands for a character or command: his company's, his command's, or that of its ships.
pub fn counter_of(book: &OrderBook, id: CommandId) -> CommandId {
    let holder = match book.view.character(id).map(|character| character.post) {
        Some(Posting::Leads(other) | Posting::With(other) | Posting::Member(other)) => other,
        _ => id,
    };
    book.view.command(holder).and_then(|command| command.position.aboard).unwrap_or(holder)
}

/// A crown on the counter that the commander is with.
pub fn draw_seat(book: &OrderBook, canvas: &Canvas, hits: &mut Hits) {
    let standing = &book.view.standing;
    let Some((cell, chief)) = book.view.seat().zip(standing.chief.or(standing.commander)) else { return };
    let bearer = counter_of(book, chief);
    let is_his = |hit: &&(Rect, MapTarget)| matches!(&hit.1, MapTarget::Commands(ids) | MapTarget::People(_, ids) if ids.contains(&bearer));
    let Some(counter) = hits.iter().find(is_his).map(|hit| hit.0) else { return };
    let (at, radius) = (counter.left_top() + vec2(0.0, -1.0), 6.5_f32);
    canvas.painter.circle(at, radius, theme::SELECTED, (1.0, theme::INK));
    let font = theme::icons((radius * 1.5).round());
    canvas.painter.text(at, Align2::CENTER_CENTER, icon::CROWN_SIMPLE, font, theme::INK);
    // Under the counters, so that it takes no click from them.
    let crown = Rect::from_center_size(at, vec2(2.0, 2.0) * radius);
    hits.insert(0, (crown, MapTarget::Note(cell, seat_note(book, chief, cell))));
}

fn seat_note(book: &OrderBook, chief: CommandId, cell: Cell) -> super::Note {
    let theatre = &book.view.theatre;
    let couriers = theatre.rules.couriers.then(|| "Couriers start from here.".into());
    let place = format!("{}, {:#}.", theatre.command_name(chief), theatre.place(cell));
    ("The commander".into(), [place].into_iter().chain(couriers).collect())
}
