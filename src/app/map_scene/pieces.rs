//! Lays out and draws the counters: the side's corps, and its reports of others.

use std::collections::BTreeMap;

use egui::{Align2, Pos2, Rect, Vec2, vec2};

use super::cities::{draw_damage, tag_sieges};
use super::corps::{self, Corps, Site};
use super::ghosts::{draw_ghosts, draw_reinforcements};
use super::people::{draw_people, draw_seat};
use super::plans::keep_room_for_nights;
use super::playback::Playback;
use super::{Hits, MapScene, MapTarget, action, divisions, fights, marks, reported};
use crate::app::map_view::placement::{Berth, FARTHEST, GAP};
use crate::app::map_view::{Canvas, Worth};
use crate::app::order_book::OrderBook;
use crate::app::theme::plate::{Form, Plate};
use crate::app::theme::{self, icon, livery};
use crate::model::Command;

/// The on-screen length of a leg from which a counter has all its lines, and from which it stands open.
const ROOM_FOR_LINES: f32 = 84.0;
const ROOM_FOR_DIVISIONS: f32 = 250.0;
/// From afar, a hex has no more counters than this.
const MOST_FROM_AFAR: usize = 3;
/// A counter stays small sooner than stand farther out than this.
const NEAR: f32 = 23.0;
/// A selection that is spread over more counters than this opens none.
const MOST_OPENED: usize = 2;

struct Counter<'a> {
    site: Site,
    plate: Plate,
    /// None for a report.
    corps: Option<Corps<'a>>,
    form: Form,
    place: Rect,
    /// Where its divisions are listed, if it is open.
    list: Option<Rect>,
}

impl<'a> Counter<'a> {
    fn new(site: Site, plate: Plate, corps: Option<Corps<'a>>) -> Self {
        Self { site, plate, corps, form: Form::Block, place: Rect::NOTHING, list: None }
    }

    fn present(&self) -> &[&'a Command] {
        self.corps.as_ref().map_or(&[], |corps| &corps.present)
    }

    /// In a playback, it may only keep the place of troops who are on the road.
    fn is_vacant(&self) -> bool {
        self.corps.as_ref().is_some_and(|corps| corps.present.is_empty())
    }

    fn is_selected(&self, scene: &MapScene) -> bool {
        let members = divisions::members(scene.shown(), self.present());
        self.present().iter().chain(&members).any(|command| scene.selection.ids.contains(&command.id()))
    }

    fn is_a_garrison(&self) -> bool {
        self.site.inside && !self.site.afloat && !self.present().iter().any(|one| one.kind().is_headquarters())
    }

    fn home(&self, canvas: &Canvas) -> Pos2 {
        canvas.mooring(self.site.cell, self.site.afloat && !self.site.inside)
    }

    fn is_a_block(&self, canvas: &Canvas) -> bool {
        self.is_a_garrison() && canvas.leg_on_screen() < 1.8 * ROOM_FOR_LINES
    }

    fn berth(&self, size: Vec2, reach: f32) -> Berth {
        Berth { cell: self.site.cell, size, afloat: self.site.afloat, reach }
    }

    /// Out at sea, it stands on its own hex if it can.
    fn on_its_hex(&self, canvas: &Canvas, size: Vec2) -> Option<Rect> {
        (!canvas.map().is_land(self.site.cell)).then(|| Rect::from_center_size(self.home(canvas), size))
    }

    /// In its smallest form with a name, in a column with its `neighbour` of the same hex if there is one.
    fn put_down(&mut self, canvas: &Canvas, neighbour: Option<Rect>) {
        let block = canvas.counter_size(self.site.afloat);
        let forms = [Form::Tag, Form::Block].into_iter().skip(self.is_a_block(canvas).into());
        let mut free = forms.filter_map(|form| {
            let size = self.plate.size(&canvas.painter, form, block);
            let in_a_column = neighbour.into_iter().flat_map(|other| next_to(other, size).into_iter().take(4));
            let in_a_column = in_a_column.filter(|place| place.distance_to_pos(self.home(canvas)) <= 3.0 * NEAR);
            let wished = self.on_its_hex(canvas, size).into_iter().chain(in_a_column);
            Some((form, canvas.free_place(self.berth(size, FARTHEST), wished)?))
        });
        (self.form, self.place) =
            free.next().unwrap_or_else(|| (Form::Block, canvas.least_crowded_place(self.berth(block, FARTHEST))));
        canvas.take(self.place, Worth::Counter);
    }

    /// Takes a larger form, with a `list` of this size, if there is room for it where it is or close to its hex.
    fn grow(&mut self, canvas: &Canvas, form: Form, list: Option<Vec2>) {
        let (plate, home) = (self.plate.size(&canvas.painter, form, Vec2::ZERO), self.home(canvas));
        let size = list.map_or(plate, |list| vec2(plate.x.max(list.x), plate.y + list.y));
        let corners = [Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM];
        let in_place = corners.map(|corner| corner.align_size_within_rect(size, self.place));
        let screen = canvas.painter.clip_rect();
        let wished = in_place.into_iter().filter(|&place| screen.contains_rect(place) || !screen.contains(home));
        canvas.give_up(self.place);
        let free = canvas.free_place(self.berth(size, NEAR), self.on_its_hex(canvas, size).into_iter().chain(wished));
        canvas.take(free.unwrap_or(self.place), Worth::Counter);
        let Some(whole) = free else { return };
        // The name goes at the end that is nearer its hex.
        let is_above = list.is_some() && whole.center().y < home.y;
        let (upper, lower) =
            whole.split_top_bottom_at_y(if is_above { whole.bottom() - plate.y } else { whole.top() + plate.y });
        self.form = form;
        self.place = if list.is_none() {
            whole
        } else if is_above {
            lower
        } else {
            upper
        };
        self.list = list.map(|_| if is_above { upper } else { lower });
    }
}

pub fn draw_pieces(scene: &MapScene, canvas: &Canvas, hits: &mut Hits) {
    draw_damage(scene, canvas);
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
    counters.sort_by_key(|it| (comes_later(it), !it.site.afloat, !it.is_a_garrison(), is_quiet(it), !it.plate.is_led));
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
    let leg = canvas.leg_on_screen();
    counters.iter_mut().filter(|it| !it.is_a_block(canvas)).for_each(|counter| counter.grow(canvas, Form::Slim, None));
    let is_roomy = |counter: &&mut Counter| leg >= ROOM_FOR_LINES * if counter.plate.is_led { 1.0 } else { 1.6 };
    for counter in counters.iter_mut().filter(is_roomy).filter(|counter| !counter.is_a_block(canvas)) {
        counter.grow(canvas, Form::Full, None);
    }
    for counter in
        counters.iter_mut().filter(|it| leg >= ROOM_FOR_DIVISIONS && scene.playback.is_none() && !it.site.afloat)
    {
        let members = divisions::members(scene.shown(), counter.present());
        if !members.is_empty() {
            counter.grow(canvas, Form::Full, Some(divisions::size(&members)));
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

/// Under another, over it and beside it, with an edge in line.
fn next_to(other: Rect, size: Vec2) -> [Rect; 8] {
    let (column, row) = (other.expand2(vec2(0.0, GAP)), other.expand2(vec2(GAP, 0.0)));
    [
        Align2::LEFT_TOP.anchor_size(column.left_bottom(), size),
        Align2::RIGHT_TOP.anchor_size(column.right_bottom(), size),
        Align2::LEFT_BOTTOM.anchor_size(column.left_top(), size),
        Align2::RIGHT_BOTTOM.anchor_size(column.right_top(), size),
        Align2::LEFT_TOP.anchor_size(row.right_top(), size),
        Align2::RIGHT_TOP.anchor_size(row.left_top(), size),
        Align2::LEFT_BOTTOM.anchor_size(row.right_bottom(), size),
        Align2::RIGHT_BOTTOM.anchor_size(row.left_bottom(), size),
    ]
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
