//! The forecast's routes, as arrows beside the roads.

use std::collections::BTreeMap;

use egui::{Align2, Pos2, Rect, Stroke, Vec2};

use super::voyages::{draw_journeys, draw_voyages};
use super::{Hits, MapScene, MapTarget};
use crate::app::map_view::{Arrow, Canvas, Worth, arrows, regions};
use crate::app::order_book::OrderBook;
use crate::app::theme::{self, livery};
use crate::game::ForecastDay;
use crate::map::Cell;
use crate::model::{Command, Day, Options, TaskKind, TurnLength};

/// The on-screen radius of a hex with room for the mark of a night, and that of the mark.
const ROOM_FOR_NIGHTS: f32 = 14.0;
const NIGHT: f32 = 8.5;

/// Whether a day of the forecast is one that the map shows. A week is shown whole, up to the day chosen.
pub fn is_on_show(scene: &MapScene, day: usize) -> bool {
    let turn = scene.book.view.theatre.calendar.turn.days() as usize;
    (scene.preview - scene.preview % turn..=scene.preview).contains(&day)
}

pub fn draw_routes(scene: &MapScene, canvas: &Canvas) {
    let (book, colour) = (&scene.book, livery(&canvas.art.theatre, scene.book.view.side).colour);
    let mut arrows = BTreeMap::<(Cell, Cell), Arrow>::new();
    let forecast = scene.book.forecast.days.iter().enumerate().flat_map(|(index, day)| {
        let moves = day.events.iter().filter_map(|event| event.what.movement());
        moves.map(move |(command, path)| (command, path, is_on_show(scene, index)))
    });
    // The staff's plan is shown whole, however far beyond the forecast it runs.
    let rows = scene.proposal().into_iter().flat_map(|proposal| &proposal.plan.rows);
    let planned = rows.flat_map(|row| row.marches.iter().map(|march| (row.command, &march.path, true)));
    for (command, path, on_show) in
        forecast.chain(planned).filter(|moved| !book.view.theatre.army_list.is_naval(moved.0))
    {
        for step in path.stops.windows(2).filter(|step| canvas.shows(step[0]) || canvas.shows(step[1])) {
            let arrow = arrows.entry((step[0], step[1])).or_default();
            arrow.on_the_day |= on_show;
            arrow.selected |= scene.selection.ids.contains(&command);
            arrow.head |= path.stops.last() == Some(&step[1]) || canvas.map().town_at(step[1]).is_some();
        }
    }
    for ((from, to), arrow) in arrows {
        let (course, scale) = (canvas.art.step(from, to), canvas.lens.scale);
        let round_a_town = ((canvas.town_radius() + 9.0) / scale / course.length()).min(0.3);
        let clearance = |cell| if canvas.map().town_at(cell).is_some() { round_a_town } else { 0.0 };
        let width = arrows::route_width(canvas);
        let points = canvas.trace(&course.stretch(clearance(from), 1.0 - clearance(to), (width * 1.4 + 3.0) / scale));
        if arrow.on_the_day {
            canvas.keep_in_view(&canvas.trace(&course));
        }
        arrows::route(canvas, &points, &arrow, colour);
    }
    draw_voyages(scene, canvas);
    draw_journeys(&scene.book, &scene.selection, canvas);
    draw_piquets(&scene.book, canvas);
    for command in scene.selection.commands(&scene.book) {
        if let Some(trek) = book.status(command.id()).and_then(|status| status.order.trek()) {
            arrows::mark_destination(canvas, trek.goal(command.cell()), Stroke::new(2.0, colour));
        }
    }
}

/// Where on screen the first selected command spends each night of a week, and whether that is out at sea.
fn nights(scene: &MapScene, canvas: &Canvas) -> Vec<(Day, Pos2, bool)> {
    let is_shown = scene.book.view.theatre.calendar.turn == TurnLength::Week && canvas.lens.scale >= ROOM_FOR_NIGHTS;
    let Some(command) = scene.selection.commands(&scene.book).next().filter(|_| is_shown && scene.is_open()) else {
        return Vec::new();
    };
    let mut last = command.cell();
    let night = |(nth, day): (usize, &ForecastDay)| {
        let &cell = day.positions.get(&command.id()).filter(|&&cell| cell != last && canvas.shows(cell))?;
        let afloat = scene.book.picture_on(nth).command(command.id()).is_some_and(Command::is_afloat);
        last = cell;
        Some((day.day, canvas.mooring(cell, afloat), !canvas.map().is_land(cell)))
    };
    scene.book.forecast.days.iter().enumerate().filter_map(night).collect()
}

/// Keeps names and captions off the nights on land and on the coast.
pub fn keep_room_for_nights(scene: &MapScene, canvas: &Canvas) {
    for (_, at, _) in nights(scene, canvas).into_iter().filter(|night| !night.2) {
        canvas.take(Rect::from_center_size(at, Vec2::splat(2.0 * NIGHT)), Worth::Label);
    }
}

/// Each by its day of the month.
pub fn draw_nights(scene: &MapScene, canvas: &Canvas, hits: &Hits) {
    // A ship's counter has a number of its own to show.
    let is_under_a_counter = |at| hits.iter().any(|hit| hit.0.contains(at) && !matches!(hit.1, MapTarget::Name(_)));
    for (day, at, _) in nights(scene, canvas).into_iter().filter(|night| !(night.2 && is_under_a_counter(night.1))) {
        let date = scene.book.view.theatre.calendar.short(day);
        let number = date.split(' ').next().unwrap_or_default();
        canvas.painter.circle(at, NIGHT, theme::SELECTED, (1.0, theme::INK));
        canvas.painter.text(at, Align2::CENTER_CENTER, number, theme::bold(10.5), theme::INK);
    }
}

/// A chain of vedettes across the road, faint if they are only ordered.
fn draw_piquets(book: &OrderBook, canvas: &Canvas) {
    let (map, colour) = (canvas.map(), livery(&canvas.art.theatre, book.view.side).colour);
    for command in &book.view.commands {
        let Some(status) = book.status(command.id()) else { continue };
        let post = status.order.destination(map, command.cell()).unwrap_or(command.cell());
        let screens = [(command.cell(), command.orders.screening(), 1.0), (post, status.order.piquets, 0.5)];
        for (post, toward, opacity) in screens {
            let adjoins = |&toward: &_| map.town_at(post).is_some_and(|town| map.leg_between(town, toward).is_some());
            let Some(toward) = toward.filter(adjoins) else { continue };
            let (point, heading) = canvas.art.step(post, map[toward].cell).at(0.3);
            for place in -2..=2i8 {
                let at = canvas.lens.to_screen(point) + heading.rot90() * 10.0 * f32::from(place)
                    - heading * 1.8 * f32::from(place * place);
                canvas.painter.circle(at, 3.6, colour.gamma_multiply(opacity), (1.0, theme::LABEL));
            }
        }
    }
}

/// Each place that a corps is to attack, hold or screen, where there is room; and the place of any task that is selected.
pub fn tag_tasks(scene: &MapScene, canvas: &Canvas) {
    let (book, livery) = (&scene.book, livery(&canvas.art.theatre, scene.book.view.side));
    let mut tags = BTreeMap::<(Cell, TaskKind), Vec<&str>>::new();
    for command in book.view.commands.iter().filter(|command| command.kind().is_headquarters()) {
        let Some(task) = book.status(command.id()).and_then(|status| status.order.task()) else { continue };
        let (place, is_selected) =
            (task.place().unwrap_or(command.cell()), scene.selection.ids.contains(&command.id()));
        let is_done = command
            .orders
            .corps_task
            .as_ref()
            .is_some_and(|it| it.task == task && it.reached && task.kind == TaskKind::Attack);
        let stands_out = matches!(task.kind, TaskKind::Attack | TaskKind::Hold | TaskKind::Screen) && !is_done;
        if canvas.shows(place) && task.friend().is_none() && (is_selected || stands_out) {
            tags.entry((place, task.kind)).or_default().push(super::corps::known_as(&book.view, command.id()));
        }
    }
    for ((place, kind), corps) in tags {
        let who = if let [only] = corps[..] { only.to_owned() } else { format!("{} corps", corps.len()) };
        regions::placard_if_room(
            canvas,
            place,
            &format!("{who}: {}", kind.name().to_lowercase()),
            livery.colour,
            theme::LABEL,
        );
    }
}
