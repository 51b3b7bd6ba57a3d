//! The forecast for ships and characters: their ways, and what is to happen along them.

use std::collections::BTreeMap;

use egui::{Color32, Shape, Stroke};

use super::describe::who;
use super::people::counter_of;
use super::plans::is_on_show;
use super::{Hits, MapScene, MapTarget};
use crate::app::map_view::{Arrow, Canvas, Curve, arrows, centre_of, regions};
use crate::app::order_book::{OrderBook, Selection};
use crate::app::theme::fitting::short_date;
use crate::app::theme::{self, livery};
use crate::map::Cell;
use crate::model::{CharacterNews, CommandId, Day, Happening, News, SeaNews, wording};

/// Something expected at a hex, in the order in which they claim room on the map.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    /// With the chance in 100 of winning.
    Fight(u32),
    AtSea,
    Landing,
    Embarkation,
}

impl Prospect {
    fn look(self, date: &str) -> (String, Color32, Color32) {
        match self {
            Self::Fight(chance) => (format!("sea fight {date}: {chance}%"), theme::FIGHTING, theme::LABEL),
            Self::AtSea => (format!("at sea {date}"), theme::JAM, theme::LABEL),
            Self::Landing => (format!("lands {date}"), theme::SELECTED, theme::INK),
            Self::Embarkation => (format!("embarks {date}"), theme::LABEL, theme::INK),
        }
    }
}

/// One curve for the days on show, and others for those before and after.
pub fn draw_voyages(scene: &MapScene, canvas: &Canvas) {
    let mut voyages = BTreeMap::<CommandId, Vec<(bool, Vec<Cell>)>>::new();
    for (index, day) in scene.book.forecast.days.iter().enumerate() {
        let moves = day.events.iter().filter_map(|event| event.what.movement());
        for (ships, path) in moves.filter(|moved| scene.book.view.theatre.army_list.is_naval(moved.0)) {
            let (stretches, shown) = (voyages.entry(ships).or_default(), is_on_show(scene, index));
            match stretches.last_mut().filter(|last| last.0 == shown) {
                Some(last) => last.1.extend(&path.stops[1..]),
                None => stretches.push((shown, path.stops.clone())),
            }
        }
    }
    // Ships in company share a line, which is lit for their passengers too.
    let mut lines = BTreeMap::<(bool, Vec<Cell>), bool>::new();
    for (ships, stretches) in voyages {
        let selected = scene.selection.ids.iter().any(|&id| id == ships || is_to_sail_in(&scene.book, id, ships));
        stretches.into_iter().for_each(|stretch| *lines.entry(stretch).or_default() |= selected);
    }
    for ((on_the_day, stops), selected) in lines {
        let (wake, arrow) = (canvas.art.wake(&stops), Arrow { on_the_day, selected, head: true });
        if canvas.shows_course(&wake) {
            arrows::route(
                canvas,
                &canvas.trace(&wake),
                &arrow,
                livery(&canvas.art.theatre, scene.book.view.side).colour,
            );
        }
    }
}

fn is_to_sail_in(book: &OrderBook, troops: CommandId, ships: CommandId) -> bool {
    let news = book.expected().filter_map(|event| event.what.news());
    let boards = |news: &News| matches!(news, News::Sea(SeaNews::Embarked { ships: taken, .. }) if *taken == ships);
    counter_of(book, troops) == ships || news.filter(|news| news.0 == troops).any(|news| boards(news.1))
}

pub fn draw_journeys(book: &OrderBook, selection: &Selection, canvas: &Canvas) {
    let mut journeys = BTreeMap::<(Cell, Cell), bool>::new();
    for event in book.expected() {
        if let Happening::Command { command, at, news: News::Character(CharacterNews::Travelled { from }) } = event.what
        {
            *journeys.entry((from, at)).or_default() |= selection.ids.contains(&command);
        }
    }
    for ((from, to), selected) in journeys {
        let points = canvas.trace(&Curve::arc(centre_of(from), centre_of(to)));
        let halo = if selected { theme::SELECTED } else { theme::LABEL.gamma_multiply(0.8) };
        canvas.painter.line(points.clone(), Stroke::new(6.0, halo));
        canvas.painter.extend(Shape::dotted_line(
            &points,
            livery(&canvas.art.theatre, book.view.side).colour,
            6.5,
            1.9,
        ));
    }
}

/// Each is labelled once in a hex, with the first day on which it happens there.
pub fn draw_prospects(book: &OrderBook, canvas: &Canvas, hits: &mut Hits) {
    let theatre = &book.view.theatre;
    let mut prospects = BTreeMap::<(Prospect, Cell), (Day, Vec<CommandId>, String)>::new();
    for event in book.expected() {
        let Some((prospect, cell, commands, story)) = prospect(book, &event.what) else { continue };
        let known = prospects.entry((prospect, cell)).or_insert((event.day, Vec::new(), story));
        known.1.extend(commands.into_iter().filter(|_| known.0 == event.day));
    }
    for ((prospect, cell), (day, commands, story)) in prospects.into_iter().filter(|one| canvas.shows(one.0.1)) {
        let date = theatre.calendar.short(day);
        let (text, fill, ink) = prospect.look(&short_date(&date));
        let note = (format!("{date}: {}", who(&book.view, &commands)), vec![story]);
        hits.push((regions::placard(canvas, cell, &text, fill, ink), MapTarget::Note(cell, note)));
    }
}

fn prospect(book: &OrderBook, what: &Happening) -> Option<(Prospect, Cell, Vec<CommandId>, String)> {
    let theatre = &book.view.theatre;
    match *what {
        Happening::SeaOutlook(ref outlook) => {
            let fleets = outlook.forces[0].fleets.clone();
            Some((Prospect::Fight(outlook.chance), outlook.cell, fleets, wording::sea_outlook(outlook)))
        }
        Happening::Command { command, at, news: News::Sea(ref news) } => {
            let (name, place) = (|id| theatre.command_name(id), theatre.place(at));
            let (prospect, story) = match *news {
                SeaNews::Embarked { ships, .. } => {
                    (Prospect::Embarkation, format!("To board {} {place:#}.", name(ships)))
                }
                SeaNews::Landed { ships } => (Prospect::Landing, format!("To land from {} {place:#}.", name(ships))),
                SeaNews::Upkeep { berth, .. } if berth.is_at_sea() => {
                    let risk = wording::risk_at_sea(&theatre.rules, book.view.chance_of_a_gale());
                    (Prospect::AtSea, format!("The week would end {}. {risk}", wording::berth(berth)))
                }
                _ => return None,
            };
            Some((prospect, at, vec![command], story))
        }
        _ => None,
    }
}
