//! The supply overlay: forage by hex, lines of communications, bases and stores.

use std::collections::BTreeSet;

use egui::{Align2, Color32, Shape, Stroke};

use super::{Hits, MapTarget};
use crate::app::map_view::{Canvas, regions};
use crate::app::order_book::{OrderBook, Selection};
use crate::app::theme::{self, livery};
use crate::map::{Cell, TownId};
use crate::model::{ChainOfCommand, Command, Ration, wording};
use crate::text::count;

/// For a week that costs no supply, one point, and more.
pub const HUNGER: [Color32; 3] =
    [Color32::from_rgb(0x2f, 0x9a, 0x4c), Color32::from_rgb(0xff, 0xc4, 0x00), Color32::from_rgb(0xb0, 0x3a, 0x4c)];
pub const WASH: [f32; 3] = [0.38, 0.6, 0.36];
pub const LINE: Color32 = Color32::from_rgb(0x1f, 0x5e, 0x3a);
/// The on-screen radius of a hex with room for its figure.
const ROOM_FOR_FIGURES: f32 = 23.0;
/// Below this on-screen length of a leg, other sides' stores are left to the tooltips.
const ROOM_FOR_ALL_STORES: f32 = 50.0;

/// Whether forage is counted with a headquarters' help: as for the selected division, or else for most.
pub fn forages_under_headquarters(book: &OrderBook, selection: &Selection) -> bool {
    let is_under = |division: &Command| division.chain.superior.is_some();
    let most = || 2 * book.view.divisions().filter(|one| is_under(one)).count() >= book.view.divisions().count();
    selection.commands(book).find(|command| command.kind().is_division()).map_or_else(most, is_under)
}

/// How a division with an open line would be fed by ending the week in a hex.
pub fn ration_at(book: &OrderBook, cell: Cell, under_headquarters: bool) -> Ration {
    let (view, theatre) = (&book.view, &book.view.theatre);
    let on_the_edge = theatre.sides[view.side.index()].edge_bases.iter().any(|base| base.0 == cell);
    if on_the_edge || theatre.map.town_at(cell).is_some_and(|town| view.is_base(town)) {
        return Ration::Base;
    }
    Ration::Country { forage: theatre.forage(cell, under_headquarters), hindered: None, cut: false }
}

pub fn wash_forage(book: &OrderBook, selection: &Selection, canvas: &Canvas) {
    let (map, under) = (canvas.map(), forages_under_headquarters(book, selection));
    let grade = |ration: Ration| usize::from(ration.owed(&book.view.theatre.rules)).min(2);
    regions::wash(canvas, |cell| {
        let grade = map.is_land(cell).then(|| grade(ration_at(book, cell, under)))?;
        Some(HUNGER[grade].gamma_multiply(WASH[grade]))
    });
    if canvas.lens.scale < ROOM_FOR_FIGURES {
        return;
    }
    for cell in regions::cells_on_screen(canvas).filter(|&cell| map.is_land(cell) && map.town_at(cell).is_none()) {
        if let ration @ Ration::Country { forage, .. } = ration_at(book, cell, under) {
            let (ink, at) = (HUNGER[grade(ration)].lerp_to_gamma(theme::INK, 0.68), canvas.at(cell));
            canvas.painter.text(at, Align2::CENTER_CENTER, wording::halves(forage), theme::bold(12.0), ink);
        }
    }
}

/// The selected divisions' lines, or everyone's.
pub fn draw_supply_lines(book: &OrderBook, selection: &Selection, canvas: &Canvas) {
    let (view, mut steps) = (&book.view, BTreeSet::new());
    let is_shown = |id| selection.ids.is_empty() || view.upward(id).any(|id| selection.ids.contains(&id));
    for (id, line) in book.forecast.lines.iter().filter(|line| is_shown(line.0)) {
        let (Some(division), Some(&first), Some(&last)) = (view.command(*id), line.towns.first(), line.towns.last())
        else {
            continue;
        };
        let edges = view.theatre.sides[view.side.index()].edge_bases.iter();
        let edge = edges.filter(|edge| edge.1 == last && line.cut.is_none() && !view.is_base(last));
        let mut stops = way_to_the_road(book, canvas, division, first);
        stops.extend(line.towns.iter().map(|&town| canvas.map()[town].cell).chain(edge.map(|edge| edge.0).take(1)));
        stops.dedup();
        steps.extend(stops.windows(2).map(|step| (line.cut.is_none(), step[0].min(step[1]), step[0].max(step[1]))));
    }
    for (open, from, to) in steps.into_iter().filter(|step| canvas.shows(step.1) || canvas.shows(step.2)) {
        let points = canvas.trace(&canvas.art.step(from, to));
        let width = (canvas.leg_on_screen() / 14.0).clamp(6.0, 11.0);
        canvas.painter.line(points.clone(), Stroke::new(width, if open { LINE } else { theme::FIGHTING }));
        canvas.painter.extend(Shape::dotted_line(&points, theme::LABEL, 8.0, width / 5.0));
    }
}

/// The hexes from a division in open country to the first town of its line.
fn way_to_the_road(book: &OrderBook, canvas: &Canvas, division: &Command, town: TownId) -> Vec<Cell> {
    let (view, here, goal) = (&book.view, division.cell(), canvas.map()[town].cell);
    if here == goal || !canvas.shows(here) && !canvas.shows(goal) {
        return Vec::new();
    }
    let is_clear = |cell| !view.knowledge.enemy_at(&view.theatre, view.side, cell, view.today);
    let way = view.theatre.way_to_town(division.kind(), here, is_clear).filter(|way| way.last() == Some(&goal));
    way.map_or_else(|| here.line_to(goal), |way| [vec![here], way].concat())
}

pub fn tag_bases(book: &OrderBook, canvas: &Canvas, hits: &mut Hits) {
    let (view, colour) = (&book.view, livery(&canvas.art.theatre, book.view.side).colour);
    let cut = book.forecast.lines.iter().filter(|(_, line)| line.cut.is_some());
    let cut: BTreeSet<Cell> = cut.filter_map(|(id, _)| view.command(*id)).map(Command::cell).collect();
    for cell in cut.into_iter().filter(|&cell| canvas.shows(cell)) {
        regions::placard(canvas, cell, "cut off", theme::FIGHTING, theme::LABEL);
    }
    let centres: BTreeSet<TownId> = view.divisions().filter_map(|division| view.centre(division.id())).collect();
    for (id, town) in canvas.map().towns().filter(|(_, town)| canvas.shows(town.cell)) {
        let stores = view.city(id).map(|city| count(city.stores.into(), "store"));
        let roles = [view.is_base(id).then_some("base"), centres.contains(&id).then_some("centre")];
        if roles != [None; 2] {
            let words: Vec<&str> = roles.into_iter().chain([stores.as_deref()]).flatten().collect();
            let tag = regions::placard_if_room(canvas, town.cell, &words.join(" · "), colour, theme::LABEL);
            let tag = tag.unwrap_or_else(|| regions::placard(canvas, town.cell, words[0], colour, theme::LABEL));
            hits.push((tag, MapTarget::Name(id)));
        } else if let Some(stores) = stores.filter(|_| canvas.leg_on_screen() >= ROOM_FOR_ALL_STORES) {
            let tag = regions::placard_if_room(canvas, town.cell, &stores, theme::LABEL, theme::FADED_INK);
            hits.extend(tag.map(|tag| (tag, MapTarget::Name(id))));
        }
    }
    for &(cell, _) in view.theatre.sides[view.side.index()].edge_bases.iter().filter(|base| canvas.shows(base.0)) {
        regions::region(canvas, &[cell].into(), colour.gamma_multiply(0.4), Stroke::new(2.0, colour));
        regions::placard(canvas, cell, "base", colour, theme::LABEL);
    }
}
