//! Blocks: the side's own, and its reports of others.

use std::collections::BTreeMap;

use egui::{Stroke, Vec2};

use super::cities::{draw_damage, tag_sieges};
use super::faces::face;
use super::ghosts::{draw_ghosts, draw_reinforcements};
use super::people::{draw_people, draw_seat};
use super::plans::keep_room_for_nights;
use super::playback::{Playback, Whereabouts};
use super::{Hits, MapScene, MapTarget, action, marks};
use crate::app::map_view::{Canvas, Worth};
use crate::app::order_book::OrderBook;
use crate::app::theme::{self, Face, Flotilla, icon, livery};
use crate::map::Cell;
use crate::model::{Catalogue, CommandId, Day, Depth, FleetReport, Report, Shipping, SideId, wording};

/// A report fades by this much a day, down to the faintest. In a week scenario a week counts as three days.
const FADE: f32 = 0.14;
const FAINTEST: f32 = 0.3;
/// A garrison is supposed to stay, so its report fades less.
const FAINTEST_GARRISON: f32 = 0.7;

/// What one stack holds: the side's troops or its ships in a hex, either outside or behind the walls or in port.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct StackSite {
    pub cell: Cell,
    pub afloat: bool,
    pub inside: bool,
}

/// Another side's counters at a station, as they were seen.
struct Sighted {
    station: StackSite,
    side: SideId,
    day: Day,
    faces: Vec<Face>,
    caption: String,
}

impl Sighted {
    fn troops(report: &Report) -> Self {
        let kinds: Vec<_> = match report.estimate.filter(|_| report.depth == Depth::Size) {
            Some(estimate) => vec![None; estimate.divisions.clamp(1, 99) as usize],
            None if report.kinds.is_empty() => vec![None],
            None => report.kinds.iter().copied().map(Some).collect(),
        };
        Self {
            station: StackSite { cell: report.cell, afloat: false, inside: report.in_garrison },
            side: report.side,
            day: report.day,
            faces: kinds.into_iter().map(Face::Troops).collect(),
            caption: wording::sighting_in_brief(report),
        }
    }

    fn ships(report: &FleetReport, rig: Catalogue) -> Self {
        let (squadrons, troops) = (report.size.map(|size| size.0), report.carries_troops);
        Self {
            station: StackSite { cell: report.cell, afloat: true, inside: report.in_port },
            side: report.side,
            day: report.day,
            faces: vec![Face::Ships(Flotilla { rig, squadrons, troops, ..Flotilla::default() })],
            caption: wording::fleet_sighting_in_brief(report),
        }
    }
}

/// A command and its counter.
pub type Piece = (CommandId, Face);

#[derive(Default)]
struct Gathering {
    present: Vec<Piece>,
    /// How many there are as a playback starts and ends. Room is kept for them, so that a stack stays put.
    room: [usize; 2],
}

pub fn draw_pieces(scene: &MapScene, canvas: &Canvas, hits: &mut Hits) {
    draw_damage(scene, canvas);
    for (&station, gathering) in gatherings(scene).iter().filter(|(station, _)| canvas.shows(station.cell)) {
        draw_own(scene, canvas, hits, station, gathering);
    }
    let rig = scene.book.view.theatre.rules.catalogue;
    let troops = scene.shown().reports().filter(|report| canvas.shows(report.cell)).map(Sighted::troops);
    let ships =
        scene.shown().fleet_reports().filter(|report| canvas.shows(report.cell)).map(|seen| Sighted::ships(seen, rig));
    troops.chain(ships).for_each(|sighted| draw_report(scene, canvas, hits, &sighted));
    draw_people(scene, canvas, hits);
    match &scene.playback {
        Some(playback) => action::draw(canvas, playback, scene.book.view.side),
        None => {
            draw_seat(&scene.book, canvas, hits);
            // Ghosts come last, so that writing an order moves no real block aside.
            keep_room_for_nights(scene, canvas);
            draw_reinforcements(&scene.book, canvas, hits);
            draw_ghosts(scene, canvas, hits);
            draw_markers(&scene.book, canvas, hits);
        }
    }
}

/// After every counter, since these give way.
pub fn draw_names(scene: &MapScene, canvas: &Canvas, hits: &mut Hits) {
    let names = canvas.draw_names().into_iter().map(|(place, town)| (place, MapTarget::Name(town)));
    hits.splice(..0, names);
    tag_sieges(scene, canvas, hits);
}

/// Troops aboard ship have no block of their own.
fn gatherings(scene: &MapScene) -> BTreeMap<StackSite, Gathering> {
    let mut gatherings = BTreeMap::<_, Gathering>::new();
    let Some(playback) = &scene.playback else {
        for command in scene.book.view.commands.iter().filter(|command| command.position.aboard.is_none()) {
            let (id, kind) = (command.id(), command.kind());
            let station =
                StackSite { cell: command.cell(), afloat: kind.is_naval(), inside: command.position.in_garrison };
            gatherings.entry(station).or_default().present.push((id, face(&scene.book.view, id, kind)));
        }
        return gatherings;
    };
    for actor in playback.actors() {
        let station = |(cell, inside)| StackSite { cell, afloat: actor.kind.is_naval(), inside };
        for end in (0..2).filter(|&end| actor.kind.is_naval() || scene.book.view.theatre.map.is_land(actor.ends[end].0))
        {
            gatherings.entry(station(actor.ends[end])).or_default().room[end] += 1;
        }
        if let Some(Whereabouts::At(cell, inside)) = playback.whereabouts(actor) {
            let face = face(&playback.picture, actor.id, actor.kind);
            gatherings.entry(station((cell, inside))).or_default().present.push((actor.id, face));
        }
    }
    gatherings
}

fn draw_own(scene: &MapScene, canvas: &Canvas, hits: &mut Hits, station: StackSite, gathering: &Gathering) {
    let (livery, painter) = (livery(scene.book.view.side), &canvas.painter);
    let (cell, count) = (station.cell, gathering.room.into_iter().fold(gathering.present.len(), usize::max));
    let stack = canvas.stack(cell, count, Vec2::ZERO, station.afloat);
    if !gathering.present.is_empty() {
        canvas.tether(&stack, livery.colour);
    }
    for (rect, group) in stack.groups(&gathering.present) {
        let ids: Vec<CommandId> = group.iter().map(|piece| piece.0).collect();
        let aboard: Vec<CommandId> = match station.afloat {
            true => ids.iter().flat_map(|&id| scene.shown().passengers(id)).map(|passenger| passenger.0).collect(),
            false => Vec::new(),
        };
        if ids.iter().any(|id| scene.selection.ids.contains(id)) {
            painter.add(livery.shape(rect.expand(3.5), theme::SELECTED, Stroke::new(1.0, theme::STAR)));
        }
        if aboard.iter().any(|id| scene.selection.ids.contains(id)) && scene.playback.is_none() {
            painter.rect_filled(theme::deck(rect).expand(3.5), 3, theme::SELECTED);
        }
        livery.counter(painter, rect, Face::of_all(group.iter().map(|piece| piece.1)), station.inside, 1.0);
        hits.push((rect.expand(1.5), MapTarget::Commands(ids)));
        if !aboard.is_empty() {
            hits.push((theme::deck(rect).expand(1.5), MapTarget::Commands(aboard)));
        }
    }
    // After all the blocks, since a mark overhangs its neighbours.
    for (rect, group) in stack.groups(&gathering.present).filter(|_| scene.playback.is_none() && !station.afloat) {
        let commands: Vec<_> = group.iter().filter_map(|&(id, _)| scene.book.view.command(id)).collect();
        marks::draw(canvas, rect, &commands);
    }
}

fn draw_report(scene: &MapScene, canvas: &Canvas, hits: &mut Hits, sighted: &Sighted) {
    let (station, today) = (sighted.station, scene.playback.as_ref().map_or(scene.book.view.today, Playback::today));
    let fade = FADE * (3.0 / scene.book.view.theatre.calendar.turn.days() as f32).min(1.0);
    let faintest = if station.inside { FAINTEST_GARRISON } else { FAINTEST };
    let (livery, opacity) = (livery(sighted.side), (1.0 - fade * today.since(sighted.day) as f32).max(faintest));
    let date = scene.book.view.theatre.calendar.short(sighted.day);
    let seen = format!("seen {date}");
    let lines = match canvas.has_room_for_stacks() {
        true => vec![(sighted.caption.as_str(), theme::bold(11.5)), (&seen, theme::plain(11.5))],
        // Ships go far in a day, and the sea has room for the date.
        false if station.afloat && !station.inside => vec![(date.as_str(), theme::plain(11.0))],
        false => Vec::new(),
    };
    let caption = if canvas.has_room_for_stacks() { canvas.caption_size(&lines) } else { Vec2::ZERO };
    let stack = canvas.yielding_stack(station.cell, sighted.faces.len(), caption, station.afloat);
    canvas.tether(&stack, theme::PAPER.lerp_to_gamma(livery.colour, opacity));
    for (rect, group) in stack.groups(&sighted.faces) {
        livery.counter(&canvas.painter, rect, Face::of_all(group.iter().copied()), station.inside, opacity);
    }
    let ink = livery.colour.lerp_to_gamma(theme::INK, 0.3).gamma_multiply(opacity.sqrt());
    let caption = canvas.caption(&stack, &lines, ink);
    let area = caption.map_or(stack.bounds, |caption| caption | stack.bounds);
    hits.push((area, if station.afloat { MapTarget::Sails(station.cell) } else { MapTarget::Reports(station.cell) }));
}

/// Contacts, and couriers on their way.
fn draw_markers(book: &OrderBook, canvas: &Canvas, hits: &mut Hits) {
    for &cell in book.view.contacts.keys().filter(|&&cell| canvas.shows(cell)) {
        let mark = canvas.medallion(canvas.at(cell), 13.0, icon::SWORD, theme::FIGHTING);
        canvas.take(mark, Worth::Place);
        hits.push((mark, MapTarget::Contact(cell)));
    }
    for cell in book.view.post.couriers.iter().map(|courier| courier.at).collect::<std::collections::BTreeSet<_>>() {
        let at = canvas.at(cell) + Vec2::new(-0.9, 0.7) * canvas.town_radius();
        let mark = canvas.medallion(at, 9.0, icon::ENVELOPE_SIMPLE, livery(book.view.side).colour);
        hits.push((mark, MapTarget::Couriers(cell)));
    }
}
