//! Drawing a replay's picture, and what the pointer finds in it.

use std::collections::BTreeSet;

use egui::{Align2, Color32, PointerButton, Rect, Response, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::fights::MarkedFight;
use super::journal::JournalPage;
use super::{Eyes, ReplayScreen};
use crate::app::map_scene::cities::draw_siege_lines;
use crate::app::map_scene::control::wash_owners;
use crate::app::map_scene::pieces::{draw_names, draw_pieces};
use crate::app::map_scene::tooltip::describe;
use crate::app::map_scene::{Hits, MapScene, MapTarget, draw_caption, target_at};
use crate::app::map_view::{
    Arrow, Backdrop, Canvas, Curve, Minimap, arrows, centre_of, closures, features, regions, waters,
};
use crate::app::order_book::sightings;
use crate::app::theme::{self, icon, livery, widgets};
use crate::game::Game;
use crate::model::SideId;
use crate::text::list;

const FAINT: f32 = 0.5;

impl ReplayScreen {
    pub(super) fn map(&mut self, ui: &mut Ui, game: &Game) -> Backdrop {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Map"));
        self.camera.follow_pointer(&response, &[PointerButton::Primary, PointerButton::Middle]);
        let art = self.art.clone();
        let mut canvas = Canvas::new(ui, rect, &art, self.camera.lens(rect, art.bounds));
        Minimap::make_room(&canvas);
        self.draw_country(&canvas);
        let mut hits = self.draw_forces(&mut canvas);
        match self.picture.scenes.first().zip(hits.first_mut()) {
            Some((scene, hits)) => draw_names(scene, &canvas, hits),
            None => _ = canvas.draw_names(),
        }
        let placards = self.draw_fights(&canvas);
        if let Some(cell) = self.marked {
            arrows::mark_destination(&canvas, cell, (3.0, theme::SELECTED).into());
        }
        match self.picture.scenes.first() {
            Some(scene) => scene.playback.iter().for_each(|playback| draw_caption(&canvas, playback.caption())),
            None => self.say_why_it_is_empty(ui, rect),
        }
        let views = self.picture.scenes.iter().map(|scene| scene.before.as_ref().unwrap_or(&scene.book.view));
        let dots =
            views.flat_map(|view| sightings(view).chain(view.commands.iter().map(|own| (own.cell(), view.side))));
        self.minimap.show(
            ui,
            &canvas,
            &mut self.camera,
            dots.map(|(cell, side)| (cell, livery(&canvas.art.theatre, side).colour)),
        );

        let pointer = response.interact_pointer_pos().or(response.hover_pos()).filter(|_| !response.dragged());
        match pointer.and_then(|pointer| placards.iter().rfind(|placard| placard.0.contains(pointer))) {
            Some(&(_, nth)) => {
                let fight = &self.fights[nth];
                if response.clicked() {
                    self.report = Some(fight.event.clone());
                }
                let hint = format!("{}: {} Click for the report.", fight.title, fight.result);
                response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text_at_pointer(hint);
            }
            None => pointer.into_iter().for_each(|pointer| self.explain(game, &canvas, &hits, &response, pointer)),
        }
        canvas.backdrop()
    }

    fn draw_country(&self, canvas: &Canvas) {
        let ground = self.picture.scenes.first();
        if let Some(scene) = ground {
            waters::draw_weather(canvas, scene.book.view.weather);
            if self.shows_territory {
                wash_owners(scene, canvas);
            }
        }
        features::draw_ways(canvas);
        ground.iter().for_each(|scene| _ = closures::draw(canvas, scene.shown().theatre.map.closures()));
        match self.page {
            JournalPage::Orders => {
                for &(side, from, to) in &self.journal.errands {
                    arrow(canvas, side, &Curve::arc(centre_of(from), centre_of(to)), false);
                }
            }
            JournalPage::Events if self.picture.sitting.in_motion => {}
            JournalPage::Events => {
                self.picture.trails.iter().for_each(|(side, course)| arrow(canvas, *side, course, true))
            }
        }
        ground.iter().for_each(|scene| draw_siege_lines(scene, canvas));
        features::draw_sites(canvas, |town| ground.and_then(|scene| scene.shown().owner(town)));
    }

    /// Returns what each scene drew, and then each of the unseen.
    fn draw_forces(&self, canvas: &mut Canvas) -> Vec<Hits> {
        let draw = |scene: &MapScene, canvas: &Canvas| {
            let mut hits = Hits::new();
            draw_pieces(scene, canvas, &mut hits);
            hits
        };
        let mut drawn: Vec<Hits> = self.picture.scenes.iter().map(|scene| draw(scene, canvas)).collect();
        for scene in &self.picture.unseen {
            canvas.painter.set_opacity(FAINT);
            let hits = draw(scene, canvas);
            canvas.painter.set_opacity(1.0);
            // An old report is pale too, so these bear a sign.
            for (block, _) in hits.iter().filter(|hit| matches!(hit.1, MapTarget::Commands(_))) {
                canvas.medallion(block.right_bottom() - vec2(2.0, 2.0), 7.0, icon::EYE_SLASH, theme::FADED_INK);
            }
            drawn.push(hits);
        }
        drawn
    }

    /// Returns where each was put, and its place among the fights.
    fn draw_fights(&self, canvas: &Canvas) -> Vec<(Rect, usize)> {
        let sitting = self.picture.sitting;
        let is_shown = |fight: &MarkedFight| {
            fight.turn == sitting.turn
                && !sitting.in_motion
                && sitting.eyes.know_of(&fight.event)
                && canvas.shows(fight.cell)
        };
        // Of several at one place, the bloodiest. The journal has them all.
        let mut places = BTreeSet::new();
        let shown = self.fights.iter().enumerate().filter(|(_, fight)| is_shown(fight) && places.insert(fight.cell));
        let placard = |fight: &MarkedFight| {
            let brief = if fight.afloat { "Sea fight" } else { "Battle" };
            let text = if canvas.has_room_for_stacks() { &fight.title } else { brief };
            regions::placard(canvas, fight.cell, text, theme::FIGHTING, theme::LABEL)
        };
        shown.map(|(nth, fight)| (placard(fight), nth)).collect()
    }

    fn say_why_it_is_empty(&self, ui: &mut Ui, map: Rect) {
        let text = match self.evenings.are_coming() {
            true => "The game is being played again up to here…",
            false => "The armies cannot be shown for this evening",
        };
        let place = Align2::CENTER_TOP.anchor_size(map.center_top() + vec2(0.0, 14.0), vec2(420.0, 40.0));
        ui.painter().rect_filled(place, 6, theme::PANEL);
        ui.place(place, egui::Label::new(egui::RichText::new(text).font(theme::serif(22.0))));
    }

    fn explain(&mut self, game: &Game, canvas: &Canvas, hits: &[Hits], response: &Response, pointer: egui::Pos2) {
        let (picture, theatre) = (&mut self.picture, game.theatre());
        let nth = hits.iter().rposition(|hits| hits.iter().any(|hit| hit.0.contains(pointer))).unwrap_or(0);
        let Some(target) = hits.get(nth).and_then(|hits| target_at(canvas, hits, pointer)) else { return };
        let (sitting, is_unseen) = (picture.sitting, nth >= picture.scenes.len());
        let Some(scene) = picture.scenes.iter_mut().chain(&mut picture.unseen).nth(nth) else { return };
        match target {
            // A scene tells of tomorrow's traffic, and in motion of the evening that is still to come.
            MapTarget::Road(_) | MapTarget::Ground(_) => return,
            MapTarget::Commands(_) => {}
            _ if sitting.in_motion => return,
            // In the truth, a town is described as its owner knew it.
            MapTarget::Town(town) | MapTarget::Name(town) if sitting.eyes == Eyes::Truth => {
                scene.book.view.side = scene.book.view.owner(town).unwrap_or(scene.book.view.side);
            }
            _ => {}
        }
        response.clone().on_hover_ui_at_pointer(|ui| {
            let side = scene.book.view.side;
            if nth > 0 {
                let is_hidden = sitting.eyes != Eyes::Truth && is_unseen && !sitting.in_motion;
                let caption = format!("{}{}", theatre.side_name(side), if is_hidden { " · unseen" } else { "" });
                ui.add(
                    egui::Label::new(widgets::caption(&caption).color(livery(&canvas.art.theatre, side).light))
                        .extend(),
                );
            }
            match &target {
                MapTarget::Commands(ids) if sitting.in_motion => {
                    ui.set_max_width(320.0);
                    ui.label(widgets::strong(list(ids.iter().map(|&id| theatre.command_name(id)))));
                }
                _ => describe(scene, ui, &target),
            }
        });
    }
}

/// Solid for ground that was `covered`, and dashed for an order. It stops short of the town, to show its head.
fn arrow(canvas: &Canvas, side: SideId, course: &Curve, covered: bool) {
    let short = (canvas.town_radius() + 3.0) / (course.length() * canvas.lens.scale);
    if canvas.shows_course(course) && short < 0.8 {
        // A dashed route is drawn paler, which over woods is too pale.
        let (toward, share) = if covered { (theme::PAPER, 0.2) } else { (Color32::BLACK, 0.3) };
        let colour = livery(&canvas.art.theatre, side).colour.lerp_to_gamma(toward, share);
        let style = Arrow { on_the_day: covered, head: true, ..Arrow::default() };
        arrows::route(canvas, &canvas.trace(&course.stretch(0.0, 1.0 - short, 0.0)), &style, colour);
    }
}
