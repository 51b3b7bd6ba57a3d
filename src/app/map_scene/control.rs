//! The overlays of who commands what ground: zones of control, and the owners and garrisons of towns.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use egui::Stroke;

use super::{Hits, MapScene, MapTarget};
use crate::app::map_view::{Canvas, regions};
use crate::app::order_book::{OrderBook, Selection};
use crate::app::theme::{self, livery};
use crate::map::Cell;
use crate::model::{Command, FleetReport, Report, SideId};
use crate::text::thousands;

pub const WASH: f32 = 0.42;
/// On screen, in points: the farthest that a town's colour is worth spreading, and the least.
const SPREAD: std::ops::RangeInclusive<f32> = 7.0..=200.0;

/// Troops of another side that the staff still reckons with.
pub fn casts_a_zone(book: &OrderBook, report: &Report) -> bool {
    !book.view.theatre.allied(book.view.side, report.side) && (book.view.is_recent(report.day) || report.in_garrison)
}

pub fn commands_the_water(book: &OrderBook, report: &FleetReport) -> bool {
    !book.view.theatre.allied(book.view.side, report.side) && !report.in_port && book.view.is_recent(report.day)
}

/// That of the selected ships is drawn whatever the overlay, since nothing else on the sea shows how far they see.
pub fn outline_zone_at_sea(book: &OrderBook, selection: &Selection, canvas: &Canvas) {
    let zone = zone_at_sea(canvas, selection.commands(book).filter(|ships| is_under_way(ships)).map(Command::cell));
    regions::region(canvas, &zone, theme::LABEL.gamma_multiply(0.16), Stroke::new(1.5, theme::SELECTED));
}

pub fn wash_zones(book: &OrderBook, selection: &Selection, canvas: &Canvas) {
    let (view, map) = (&book.view, canvas.map());
    let in_sight = |cell: &Cell| canvas.painter.clip_rect().expand(5.0 * canvas.lens.scale).contains(canvas.at(*cell));
    let zone = |centres: BTreeSet<Cell>, barred: &dyn Fn(Cell) -> bool| -> BTreeSet<Cell> {
        let around = |cell| map.zone_of_control(cell, barred).into_iter().chain([cell]);
        centres.into_iter().filter(in_sight).flat_map(around).collect()
    };
    let held: BTreeSet<Cell> = cells_ashore(view.divisions());
    let hostile = |cell| view.knowledge.enemy_at(&view.theatre, view.side, cell, view.today);
    for side in view.theatre.side_ids() {
        let reports = view.reports().filter(|report| report.side == side && casts_a_zone(book, report));
        let mut cells = match side == view.side {
            true => zone(cells_ashore(view.commands.iter()), &hostile),
            false => zone(reports.map(|report| report.cell).collect(), &|cell| held.contains(&cell)),
        };
        let ours = view.commands.iter().filter(|ships| side == view.side && is_under_way(ships));
        let theirs = view.fleet_reports().filter(|report| report.side == side && commands_the_water(book, report));
        cells.extend(zone_at_sea(canvas, ours.map(Command::cell).chain(theirs.map(|report| report.cell))));
        shade(canvas, &cells, side);
    }
    let chosen = zone(cells_ashore(selection.commands(book)), &hostile);
    regions::region(canvas, &chosen, theme::SELECTED.gamma_multiply(0.12), Stroke::new(2.5, theme::SELECTED));
}

/// Each town colours the country half way to the next. Only the town itself is owned.
pub fn wash_owners(scene: &MapScene, canvas: &Canvas) {
    let (map, hex) = (canvas.map(), 1.7 * canvas.lens.scale);
    let reach = (scene.book.view.theatre.hexes_per_leg / 2).min((SPREAD.end() / hex) as u32).clamp(1, 4);
    let mut nearest = HashMap::<Cell, (u32, Option<SideId>)>::new();
    for (id, town) in map.towns().filter(|(_, town)| canvas.shows(town.cell)) {
        let owner = scene.shown().owner(id);
        if hex < *SPREAD.start() {
            let colour = owner.map(|side| livery(&canvas.art.theatre, side).colour.gamma_multiply(1.5 * WASH));
            canvas.painter.circle_filled(canvas.at(town.cell), *SPREAD.start(), colour.unwrap_or_default());
            continue;
        }
        for cell in town.cell.within(reach).filter(|&cell| map.is_land(cell)) {
            let claim = (cell.distance(town.cell), owner);
            nearest.entry(cell).and_modify(|best| *best = claim.min(*best)).or_insert(claim);
        }
    }
    let mut lands = BTreeMap::<SideId, BTreeSet<Cell>>::new();
    for (cell, side) in nearest.into_iter().filter_map(|(cell, claim)| Some((cell, claim.1?))) {
        lands.entry(side).or_default().insert(cell);
    }
    lands.into_iter().for_each(|(side, cells)| shade(canvas, &cells, side));
}

pub fn tag_garrisons(book: &OrderBook, canvas: &Canvas, hits: &mut Hits) {
    let (view, map) = (&book.view, canvas.map());
    for (town, city) in map.cities().filter(|&(town, _)| canvas.shows(map[town].cell)) {
        let cell = map[town].cell;
        let reported = view.knowledge.reports.get(&cell).into_iter().flatten().find(|report| report.in_garrison);
        let of = |men: u32| format!("garrison {}", thousands(men));
        let (text, fill, ink) = if let Some(report) = reported {
            (
                report.estimate.map_or("garrison".into(), |seen| of(seen.men)),
                livery(&canvas.art.theatre, report.side).colour,
                theme::LABEL,
            )
        } else if view.owner(town) == Some(view.side) && city.garrison > 0 {
            match garrison_of(book, cell).map(|command| command.troops.men()).sum::<u32>() {
                0 => ("no garrison".into(), theme::LABEL, theme::JAM),
                men => (of(men), livery(&canvas.art.theatre, view.side).colour, theme::LABEL),
            }
        } else {
            continue;
        };
        hits.extend(regions::placard_if_room(canvas, cell, &text, fill, ink).map(|tag| (tag, MapTarget::Name(town))));
    }
}

pub fn garrison_of(book: &OrderBook, cell: Cell) -> impl Iterator<Item = &Command> {
    let inside = book.view.commands.iter().filter(|command| command.position.in_garrison && !command.is_afloat());
    inside.filter(move |command| command.cell() == cell)
}

fn is_under_way(command: &Command) -> bool {
    command.kind().is_naval() && !command.position.in_garrison
}

fn cells_ashore<'a>(commands: impl Iterator<Item = &'a Command>) -> BTreeSet<Cell> {
    commands.filter(|command| !command.is_afloat()).map(Command::cell).collect()
}

fn zone_at_sea(canvas: &Canvas, centres: impl Iterator<Item = Cell>) -> BTreeSet<Cell> {
    centres.flat_map(|cell| canvas.map().zone_at_sea(cell).into_iter().chain([cell])).collect()
}

fn shade(canvas: &Canvas, cells: &BTreeSet<Cell>, side: SideId) {
    let colour = livery(&canvas.art.theatre, side).colour;
    regions::region(canvas, cells, colour.gamma_multiply(WASH), Stroke::new(2.0, colour));
}
