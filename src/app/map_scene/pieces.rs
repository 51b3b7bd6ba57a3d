//! Lays out and draws the counters: the side's corps, and its reports of others.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use egui::{Pos2, Rect, Vec2, vec2};

use super::cities::{draw_damage, tag_sieges};
use super::corps::{self, Corps};
use super::counter::{AT_A_PINCH, Counter, NEAR, ROOM_FOR_DIVISIONS, ROOM_FOR_LINES, next_to};
use super::ghosts::{draw_ghosts, draw_reinforcements};
use super::people::{draw_people, draw_seat};
use super::plans::keep_room_for_nights;
use super::playback::Playback;
use super::{Hits, MapScene, MapTarget, action, divisions, fights, marks, reported};
use crate::app::map_view::{Canvas, Worth};
use crate::app::order_book::OrderBook;
use crate::app::theme::plate::Form;
use crate::app::theme::{self, icon, livery};

/// From afar, a hex has no more counters than this.
const MOST_FROM_AFAR: usize = 3;
/// A selection that is spread over more counters than this opens none.
const MOST_OPENED: usize = 2;

pub fn draw_pieces(scene: &MapScene, canvas: &Canvas, hits: &mut Hits) {
    draw_damage(scene, canvas);
    scene.playback.iter().for_each(|playback| action::draw_columns(scene, canvas, playback));
    canvas.with_ties_beneath(|| draw_counters(scene, canvas, hits));
}

fn draw_counters(scene: &MapScene, canvas: &Canvas, hits: &mut Hits) {
    let signs = if scene.playback.is_none() { signs(&scene.book, canvas) } else { Vec::new() };
    let mut counters = muster(scene, canvas);
    for counter in counters.iter().filter(|counter| canvas.map().is_land(counter.site.cell)) {
        canvas.take(Rect::from_center_size(counter.home(canvas), Vec2::splat(6.0)), Worth::Place);
    }
    // Reports come and go in a playback, and must not shift the side's own.
    let settled = counters.iter().filter(|counter| scene.playback.is_none() || counter.corps.is_some()).count();
    let (first, later) = counters.split_at_mut(settled);
    put_down(canvas, first);
    tag_sieges(scene, canvas, hits);
    if scene.playback.is_none() {
        fights::tag_last_turns(scene, canvas, hits);
    }
    grow(scene, canvas, first);
    put_down(canvas, later);
    grow(scene, canvas, later);
    open_the_selection(scene, canvas, &mut counters);
    counters.retain(|counter| !counter.is_vacant());
    for counter in &counters {
        let colour = theme::PAPER.lerp_to_gamma(counter.plate.livery.colour, counter.plate.opacity);
        canvas.tie(counter.plate.body(counter.place, counter.form), counter.home(canvas), colour);
        if let Some(list) = counter.list.filter(|list| !list.intersects(counter.place)) {
            let end = list.shrink(8.0).clamp(counter.place.center());
            canvas.painter.line_segment([counter.place.center(), end], (5.0, theme::SELECTED));
        }
    }
    counters.iter().for_each(|counter| draw_counter(scene, canvas, hits, counter));
    for (counter, list) in counters.iter().filter_map(|counter| Some((counter, counter.list?))) {
        divisions::draw(scene, canvas, hits, list, &divisions::members(scene.shown(), counter.present()));
    }
    draw_people(scene, canvas, hits);
    match &scene.playback {
        Some(playback) => action::draw(scene, canvas, playback),
        None => {
            draw_seat(&scene.book, canvas, hits);
            // Ghosts come last, so that they move no real counter aside.
            keep_room_for_nights(scene, canvas);
            draw_reinforcements(&scene.book, canvas, hits);
            draw_ghosts(scene, canvas, hits);
            for (place, glyph, fill, target) in signs {
                hits.push((canvas.medallion(place.center(), place.width() / 2.0, glyph, fill), target));
            }
        }
    }
}

/// After every counter, since these give way.
pub fn draw_names(scene: &MapScene, canvas: &Canvas, hits: &mut Hits) {
    let names = canvas.draw_names().into_iter().map(|(place, town)| (place, MapTarget::Name(town)));
    hits.splice(..0, names);
    scene.playback.iter().filter_map(Playback::fight).for_each(|fight| fight.draw_card(canvas));
}

/// Those in view, in the order of their call on room.
fn muster<'a>(scene: &'a MapScene, canvas: &Canvas) -> Vec<Counter<'a>> {
    let (view, mut counters) = (scene.shown(), Vec::new());
    for (site, mut corps) in corps::gather(scene, |cell| canvas.shows(cell)) {
        if canvas.leg_on_screen() < ROOM_FOR_LINES {
            corps = corps::at_most(MOST_FROM_AFAR, corps);
        }
        let counter =
            |corps: Corps<'a>| Counter::new(site, corps::plate(view, &corps.reckoned, site.inside), Some(corps));
        counters.extend(corps.into_iter().map(counter));
    }
    let today = scene.playback.as_ref().map_or(scene.book.view.today, Playback::today);
    let troops =
        view.reports().filter(|seen| canvas.shows(seen.cell)).map(|seen| reported::troops(&view.theatre, seen, today));
    let ships = view
        .fleet_reports()
        .filter(|seen| canvas.shows(seen.cell))
        .map(|seen| reported::ships(&view.theatre, seen, today));
    counters.extend(troops.chain(ships).map(|(site, plate)| Counter::new(site, plate, None)));
    // Ships have the least choice, a bare block is lost if it stands far out, and the eye goes first to a contact.
    let is_quiet = |counter: &Counter| scene.playback.is_none() && !view.contacts.contains_key(&counter.site.cell);
    let comes_later = |counter: &Counter| scene.playback.is_some() && counter.corps.is_none();
    counters.sort_by_key(|it| {
        let is_slight = !it.plate.is_led || it.corps.is_some() && it.men() == 0;
        (comes_later(it), !it.site.afloat, !it.is_a_garrison(), is_quiet(it), is_slight, Reverse(it.men()))
    });
    counters
}

/// All are given a place close by before any is made larger, so that in a crowd they are small and not astray.
fn put_down(canvas: &Canvas, counters: &mut [Counter]) {
    let mut last = BTreeMap::new();
    for counter in counters {
        let key = (counter.site, counter.corps.is_some());
        counter.put_down(canvas, last.get(&key).copied());
        last.insert(key, counter.place);
    }
}

fn grow(scene: &MapScene, canvas: &Canvas, counters: &mut [Counter]) {
    // A playback needs the room for its columns.
    let leg = if scene.playback.is_none() { canvas.leg_on_screen() } else { 0.0 };
    for (form, reach) in [(Form::Slim, NEAR), (Form::Narrow, NEAR), (Form::Narrow, AT_A_PINCH)] {
        let lacks_a_line = |it: &&mut Counter| matches!(it.form, Form::Tag | Form::Block) && !it.is_a_block(canvas);
        counters.iter_mut().filter(lacks_a_line).for_each(|counter| counter.grow(canvas, form, None, reach));
    }
    let has_more_to_say = |it: &Counter| it.plate.is_led && (it.corps.is_none() || it.site.afloat || it.men() > 0);
    let is_roomy = |counter: &&mut Counter| leg >= ROOM_FOR_LINES * if has_more_to_say(counter) { 1.0 } else { 1.6 };
    for counter in counters.iter_mut().filter(is_roomy).filter(|counter| !counter.is_a_block(canvas)) {
        counter.grow(canvas, Form::Full, None, NEAR);
    }
    for counter in counters.iter_mut().filter(|it| leg >= ROOM_FOR_DIVISIONS && !it.site.afloat) {
        let members = divisions::members(scene.shown(), counter.present());
        if !members.is_empty() {
            counter.grow(canvas, Form::Full, Some(divisions::size(&members)), NEAR);
        }
    }
}

/// After all the rest, so that a click moves no counter.
fn open_the_selection(scene: &MapScene, canvas: &Canvas, counters: &mut [Counter]) {
    let mut selected: Vec<_> = counters.iter_mut().filter(|counter| counter.is_selected(scene)).collect();
    selected.truncate(if selected.len() <= MOST_OPENED && scene.playback.is_none() { MOST_OPENED } else { 0 });
    for counter in selected.into_iter().filter(|counter| counter.list.is_none()) {
        let members = divisions::members(scene.shown(), counter.present());
        if !members.is_empty() {
            let size = divisions::size(&members);
            let near = || [0.0, 14.0, 30.0].into_iter().flat_map(|out| next_to(counter.place.expand(out), size));
            let in_view = || near().filter(|&place| canvas.painter.clip_rect().contains_rect(place));
            // It was asked for, so in a crowd it covers what it must.
            let list = in_view().find(|&place| canvas.is_clear(place)).or_else(|| canvas.least_covered(in_view()));
            counter.list = list.or(near().next());
            counter.list.iter().for_each(|&list| canvas.take(list, Worth::Counter));
        }
    }
}

fn draw_counter(scene: &MapScene, canvas: &Canvas, hits: &mut Hits, counter: &Counter) {
    let Counter { site, form, place, .. } = *counter;
    if counter.corps.is_none() {
        counter.plate.paint(&canvas.painter, place, form, false);
        return hits
            .push((place, if site.afloat { MapTarget::Sails(site.cell) } else { MapTarget::Reports(site.cell) }));
    }
    let in_playback = scene.playback.is_some().then(|| corps::plate(scene.shown(), counter.present(), site.inside));
    in_playback.as_ref().unwrap_or(&counter.plate).paint(&canvas.painter, place, form, counter.is_selected(scene));
    if form == Form::Block && !site.afloat {
        marks::draw(canvas, place, counter.present());
    }
    hits.push((place, MapTarget::Commands(counter.present().iter().map(|command| command.id()).collect())));
}

/// Contacts, and couriers on their way. Each has its room before the counters do.
fn signs(book: &OrderBook, canvas: &Canvas) -> Vec<(Rect, &'static str, egui::Color32, MapTarget)> {
    let disc = |at: Pos2, radius: f32| Rect::from_center_size(at, Vec2::splat(2.0 * radius));
    let contacts = book.view.contacts.keys().filter(|&&cell| canvas.shows(cell)).map(|&cell| {
        (
            disc(canvas.at(cell), canvas.town_radius().clamp(8.0, 13.0)),
            icon::SWORD,
            theme::FIGHTING,
            MapTarget::Contact(cell),
        )
    });
    let posts: std::collections::BTreeSet<_> = book.view.post.couriers.iter().map(|courier| courier.at).collect();
    let couriers = posts.into_iter().filter(|&cell| canvas.shows(cell)).map(|cell| {
        let (at, colour) = (
            canvas.at(cell) + vec2(-0.9, 0.7) * canvas.town_radius(),
            livery(&book.view.theatre, book.view.side).colour,
        );
        (disc(at, 8.0), icon::ENVELOPE_SIMPLE, colour, MapTarget::Couriers(cell))
    });
    contacts.chain(couriers).inspect(|sign| canvas.take(sign.0.shrink(3.0), Worth::Place)).collect()
}
