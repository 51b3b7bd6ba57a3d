//! One counter, and how it finds its place and its size.

use egui::{Align2, Pos2, Rect, Vec2, vec2};

use super::corps::{Corps, Site};
use super::{MapScene, divisions};
use crate::app::map_view::placement::{Berth, FARTHEST, GAP};
use crate::app::map_view::{Canvas, Worth};
use crate::app::theme::plate::{Form, Plate};
use crate::model::Command;

/// The on-screen length of a leg from which a counter has all its lines, and from which it stands open.
pub const ROOM_FOR_LINES: f32 = 84.0;
pub const ROOM_FOR_DIVISIONS: f32 = 250.0;
/// A counter does without its third line sooner than stand farther out than the first, and without its exact strength
/// sooner than the second.
pub const NEAR: f32 = 23.0;
pub const AT_A_PINCH: f32 = 53.0;

pub struct Counter<'a> {
    pub site: Site,
    pub plate: Plate,
    /// None for a report.
    pub corps: Option<Corps<'a>>,
    pub form: Form,
    pub place: Rect,
    /// Where its divisions are listed, if it is open.
    pub list: Option<Rect>,
}

impl<'a> Counter<'a> {
    pub fn new(site: Site, plate: Plate, corps: Option<Corps<'a>>) -> Self {
        Self { site, plate, corps, form: Form::Block, place: Rect::NOTHING, list: None }
    }

    pub fn present(&self) -> &[&'a Command] {
        self.corps.as_ref().map_or(&[], |corps| &corps.present)
    }

    /// In a playback, it may only keep the place of troops who are on the road.
    pub fn is_vacant(&self) -> bool {
        self.corps.as_ref().is_some_and(|corps| corps.present.is_empty())
    }

    pub fn is_selected(&self, scene: &MapScene) -> bool {
        let members = divisions::members(scene.shown(), self.present());
        self.present().iter().chain(&members).any(|command| scene.selection.ids.contains(&command.id()))
    }

    /// 0 for a report.
    pub fn men(&self) -> u64 {
        self.corps.iter().flat_map(|corps| &corps.reckoned).map(|command| u64::from(command.troops.men())).sum()
    }

    pub fn is_a_garrison(&self) -> bool {
        self.site.inside && !self.site.afloat && !self.present().iter().any(|one| one.kind().is_headquarters())
    }

    pub fn home(&self, canvas: &Canvas) -> Pos2 {
        canvas.mooring(self.site.cell, self.site.afloat && !self.site.inside)
    }

    pub fn is_a_block(&self, canvas: &Canvas) -> bool {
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
    pub fn put_down(&mut self, canvas: &Canvas, neighbour: Option<Rect>) {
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

    /// Takes a larger form, with a `list` of this size, if there is room for it where it is or within `reach`.
    pub fn grow(&mut self, canvas: &Canvas, form: Form, list: Option<Vec2>, reach: f32) {
        let (plate, home) = (self.plate.size(&canvas.painter, form, Vec2::ZERO), self.home(canvas));
        let size = list.map_or(plate, |list| vec2(plate.x.max(list.x), plate.y + list.y));
        let corners = [Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM];
        let in_place = corners.map(|corner| corner.align_size_within_rect(size, self.place));
        let in_place =
            in_place.into_iter().filter(|it| it.distance_to_pos(home) < self.place.distance_to_pos(home) + 1.0);
        let screen = canvas.painter.clip_rect();
        // Only its strength is worth standing nearer to another town for.
        let leeway = canvas.astray(self.site.cell, self.place) + if reach > NEAR { NEAR } else { GAP };
        let is_plain = |&place: &Rect| self.site.afloat || canvas.astray(self.site.cell, place) <= leeway;
        let wished = in_place.filter(|&place| screen.contains_rect(place) || !screen.contains(home)).filter(is_plain);
        canvas.give_up(self.place);
        let free = canvas.free_place(self.berth(size, reach), self.on_its_hex(canvas, size).into_iter().chain(wished));
        let free = free.filter(is_plain);
        canvas.take(free.unwrap_or(self.place), Worth::Counter);
        let Some(whole) = free else { return };
        self.form = form;
        self.place = whole;
        if list.is_some() {
            // The name goes at the end that is nearer its hex.
            let is_above = whole.center().y < home.y;
            let (upper, lower) =
                whole.split_top_bottom_at_y(if is_above { whole.bottom() - plate.y } else { whole.top() + plate.y });
            self.place = if is_above { lower } else { upper };
            self.list = Some(if is_above { upper } else { lower });
        }
    }
}

/// Under another, over it and beside it, with an edge in line.
pub fn next_to(other: Rect, size: Vec2) -> [Rect; 8] {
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
