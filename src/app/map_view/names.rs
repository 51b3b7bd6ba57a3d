//! The names of towns and rivers.
//!
//! A town's name is first only pencilled in, so that counters keep off it if they can. It is lettered after them,
//! somewhere else if they could not, and is left to its tooltip if there is no room at all.

use egui::epaint::TextShape;
use egui::{Align2, FontId, Pos2, Rect, Vec2, pos2, vec2};

use super::room::{Room, Worth, kept_within};
use super::stack::{beside, compass};
use super::{Canvas, cell_under, features};
use crate::app::theme;
use crate::map::{Feature, Town, TownId};

/// The on-screen length of a leg at which every town and city is named.
pub const ROOM_FOR_NAMES: f32 = 50.0;
/// The on-screen radius of a hex at which rivers are.
const ROOM_FOR_RIVERS: f32 = 9.0;
/// How much farther out a name may stand, at the end of a line.
const LEADER: f32 = 30.0;

/// The names that are still to be lettered, the most important first.
#[derive(Default)]
pub struct Names {
    pencilled: Vec<(TownId, Rect)>,
    pub room: Room,
}

impl Canvas<'_> {
    pub(super) fn pencil_names(&self) {
        let mut names = self.names.borrow_mut();
        let named = self.art.by_rank.iter().filter(|&&id| self.shows(self.map()[id].cell) && self.is_named(id));
        let homes: Vec<(TownId, Pos2)> = named.map(|&id| (id, self.at(self.map()[id].cell))).collect();
        for &(id, home) in &homes {
            let (size, taken) = (self.size_of_name(id), self.taken.borrow());
            let is_free = |&place: &Rect| taken.is_free(place) && names.room.is_free(place);
            // A name is read as that of the town nearest its middle. From afar it matters more that all fit.
            let is_plain = |place: &Rect| {
                let own = place.center().distance(home) - 0.5;
                self.leg_on_screen() < ROOM_FOR_NAMES
                    || homes.iter().all(|other| place.center().distance(other.1) > own)
            };
            let free = || self.places_for_name(id, size, 0.0).filter(is_free);
            let is_an_objective = self.art.prizes[id.index()] > 0;
            let far = || self.places_for_name(id, size, LEADER).filter(|_| is_an_objective).find(is_free);
            if let Some(place) = free().find(is_plain).or_else(|| free().next()).or_else(far) {
                names.room.take(place.expand(3.0), Worth::Label);
                names.pencilled.push((id, place));
            }
        }
    }

    /// Letters the names of the towns drawn by [`Self::draw_sites`], and of the rivers. Returns where the towns' went.
    pub fn draw_names(&self) -> Vec<(Rect, TownId)> {
        let Names { pencilled, room } = self.names.take();
        let (screen, mut lettered) = (self.painter.clip_rect(), Vec::new());
        for (id, wish) in pencilled {
            let Some(place) = self.settle_name(id, wish, &room) else { continue };
            self.take(place, Worth::Place);
            // The stump of a name tells nothing.
            if screen.expand(2.0).contains_rect(place) {
                let home = self.at(self.map()[id].cell);
                if place.distance_to_pos(home) > self.town_radius() + 0.7 * LEADER {
                    self.leader(home, place);
                }
                self.letter_name(id, place);
                lettered.push((place, id));
            }
        }
        self.name_rivers();
        lettered
    }

    /// Where a name goes once the counters are down.
    fn settle_name(&self, id: TownId, wish: Rect, wishes: &Room) -> Option<Rect> {
        let (town, screen, taken) = (&self.map()[id], self.painter.clip_rect(), self.taken.borrow());
        let is_free =
            |&place: &Rect| taken.is_free(place) && wishes.in_the_way_of(place).all(|other| other == wish.expand(3.0));
        let near = || [wish].into_iter().chain(self.places_for_name(id, wish.size(), 0.0));
        let brought_in = || near().map(|place| kept_within(place, screen)).find(is_free);
        let whole = || near().find(|place| screen.contains_rect(*place) && is_free(place)).or_else(brought_in);
        let close = screen.contains(self.at(town.cell)).then(whole).flatten().or_else(|| near().find(is_free));
        let mut far = self.places_for_name(id, wish.size(), LEADER).filter(|_| !town.halt);
        // An objective's name has kept the counters off its place, and shares it with a sign sooner than be left out.
        close.or_else(|| far.find(is_free)).or((self.art.prizes[id.index()] > 0).then_some(wish))
    }

    pub(super) fn is_named(&self, id: TownId) -> bool {
        let share = match &self.map()[id] {
            _ if self.art.prizes[id.index()] > 0 => 0.3,
            town if town.city.is_some() => 0.68,
            town if town.name.is_empty() => return false,
            town if town.halt => 1.74,
            _ => 1.0,
        };
        self.leg_on_screen() >= share * ROOM_FOR_NAMES
    }

    fn name_height(&self) -> f32 {
        (11.0 + self.leg_on_screen() / 22.0).clamp(14.0, 28.0).round()
    }

    fn name_font(&self, town: &Town) -> FontId {
        let is_slight = town.halt || self.map().feature(town.cell) == Some(Feature::Farm);
        if is_slight { theme::italic((self.name_height() * 0.78).round()) } else { theme::serif(self.name_height()) }
    }

    /// With an objective's star and points.
    fn size_of_name(&self, id: TownId) -> Vec2 {
        let (town, height) = (&self.map()[id], self.name_height());
        let width = self.painter.layout_no_wrap(town.name.clone(), self.name_font(town), theme::INK).size().x;
        let digits = self.art.prizes[id.index()].checked_ilog10().map(|log| log + 1);
        vec2(width + 4.0 + digits.map_or(0.0, |digits| height * 0.9 + 7.0 * digits as f32), height * 1.15)
    }

    fn places_for_name(&self, id: TownId, size: Vec2, farther: f32) -> impl Iterator<Item = Rect> {
        let (town, sheet) = (&self.map()[id], self.sheet().shrink(8.0));
        let (home, gap) = (self.at(town.cell), if town.halt { 7.0 } else { self.town_radius() * 1.15 + 2.0 });
        let square = [self.art.name_sides[id.index()], Vec2::UP, Vec2::DOWN, Vec2::RIGHT, Vec2::LEFT];
        let slanting = compass().into_iter().filter(|side| side.abs().min_elem() > 0.3);
        square.into_iter().chain(slanting).map(move |side| kept_within(beside(home, side, gap + farther, size), sheet))
    }

    /// A line from a town to a label that could not stand beside it.
    pub(super) fn leader(&self, home: Pos2, label: Rect) {
        let end = label.shrink(2.0).clamp(home);
        let start = home + (end - home).normalized() * self.town_radius() * 0.6;
        self.painter.line_segment([start, end], (1.0, theme::FADED_INK));
    }

    fn letter_name(&self, id: TownId, place: Rect) {
        let (town, size, points) = (&self.map()[id], self.name_height(), self.art.prizes[id.index()]);
        let name =
            self.lettering(place.left_center(), Align2::LEFT_CENTER, &town.name, self.name_font(town), theme::INK);
        if points > 0 {
            let (at, ink) = (pos2(name.right() + size * 0.5, name.center().y), theme::STAR);
            features::fill_star(self, at, size * 0.4, theme::LABEL);
            features::fill_star(self, at, size * 0.31, ink);
            let (at, ink) = (at + vec2(size * 0.36, 0.0), ink.lerp_to_gamma(theme::INK, 0.3));
            self.lettering(at, Align2::LEFT_CENTER, &points.to_string(), theme::bold(11.0), ink);
        }
    }

    fn name_rivers(&self) {
        if self.lens.scale <= ROOM_FOR_RIVERS {
            return;
        }
        let (screen, sheet, map) = (self.painter.clip_rect(), self.sheet(), self.map());
        let font = theme::italic((13.0 + 5.0 * features::weight(self)).round());
        let is_near = |spot: &(Pos2, Vec2)| screen.expand(120.0).contains(self.lens.to_screen(spot.0));
        for label in self.art.river_labels.iter().filter(|label| label.spots.iter().any(is_near)) {
            let name = &map.rivers()[label.river].name;
            let banks = label.spots.iter().flat_map(|&(point, heading)| {
                let upper = if heading.x >= 0.0 { heading.rot90() } else { -heading.rot90() };
                let gap = features::river_width(self) * 0.7 + font.size * 0.6;
                [upper, -upper].map(|side| (self.lens.to_screen(point) + side * gap, heading))
            });
            let banks = banks.map(|line| self.slanted(name, font.clone(), 1.5, line, theme::DEEP_WATER));
            let banks: Vec<_> = banks.map(|text| (text.visual_bounding_rect(), text)).collect();
            let is_on_a_road = |place: &Rect| {
                let along = [0.1, 0.5, 0.9].map(|share| place.left_center().lerp(place.right_center(), share));
                along.into_iter().filter_map(|at| cell_under(map, self.lens.to_map(at))).any(|cell| map.has_road(cell))
            };
            let places = banks.iter().map(|bank| bank.0).filter(|&place| sheet.contains_rect(place));
            let place = self.take_if_free(places.clone().filter(|place| !is_on_a_road(place)).chain(places));
            if let Some((_, text)) =
                banks.into_iter().find(|bank| Some(bank.0) == place && screen.contains_rect(bank.0))
            {
                let halo = text.clone().with_override_text_color(theme::LABEL.gamma_multiply(0.6));
                let round_it = compass().map(|way| TextShape { pos: halo.pos + way * 1.4, ..halo.clone() });
                // Struck twice, to give the thin strokes some weight.
                self.painter.extend(round_it.into_iter().chain([text.clone(), text]).map(Into::into));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Lens, MapArt};
    use super::*;

    const SCREEN: Rect = Rect::from_min_max(Pos2::ZERO, pos2(750.0, 540.0));

    /// The names and the stacks of a crowded map, with a stack at every third town.
    fn laid_out(art: &MapArt, scale: f32, panned: Vec2) -> (Vec<(Rect, TownId)>, Vec<Rect>) {
        let (context, mut found) = (egui::Context::default(), (Vec::new(), Vec::new()));
        theme::install(&context);
        let output = context.run_ui(egui::RawInput::default(), |ui| {
            ui.set_clip_rect(SCREEN);
            let lens = Lens::new(art.bounds.center() + panned / scale, scale, SCREEN);
            let canvas = Canvas::new(ui, SCREEN, art, lens);
            features::draw_sites(&canvas, |_| None);
            let cells = canvas.map().towns().step_by(3).map(|town| town.1.cell).filter(|&cell| canvas.shows(cell));
            let stacks = cells.map(|cell| canvas.stack(cell, 9, Vec2::ZERO, false).bounds).collect();
            found = (canvas.draw_names(), stacks);
        });
        output.drop_without_applying_deltas();
        found
    }

    fn waterloo() -> MapArt {
        let setup = crate::scenario::read(include_str!("../../../scenarios/waterloo-1815.ron")).into_result("test");
        MapArt::new(setup.unwrap().theatre)
    }

    #[test]
    fn no_name_lies_under_a_block_or_another_name() {
        for scale in [5.0, 9.0, 14.0] {
            let (names, stacks) = laid_out(&waterloo(), scale, Vec2::ZERO);
            assert!(names.len() >= 8, "{} names at {scale}", names.len());
            for (nth, name) in names.iter().enumerate() {
                let mut others = names[..nth].iter().map(|name| &name.0).chain(&stacks);
                assert!(others.all(|other| !other.intersects(name.0.shrink(3.0))), "{name:?} at {scale}");
            }
        }
    }

    #[test]
    fn names_away_from_the_edge_keep_their_places_while_the_map_is_panned() {
        let art = waterloo();
        let (mut inner, _) = laid_out(&art, 14.0, Vec2::ZERO);
        inner.retain(|name| SCREEN.shrink(130.0).contains_rect(name.0));
        assert!(inner.len() >= 4);
        for panned in (1..12).map(|step| vec2(7.3, -4.1) * step as f32) {
            let (names, _) = laid_out(&art, 14.0, panned);
            for (place, town) in &inner {
                let is_there = |name: &(Rect, TownId)| name.1 == *town && name.0.min.distance(place.min - panned) < 0.1;
                assert!(names.iter().any(is_there), "{town:?} moved at {panned}");
            }
        }
    }
}
