//! A fight at a glance: on a card as it is played back, and on a tag in the evening.

use egui::{Align2, vec2};

use super::{Hits, MapScene, MapTarget};
use crate::app::map_view::placement::{Berth, FARTHEST};
use crate::app::map_view::{Canvas, Worth};
use crate::app::theme::fitting::fitted;
use crate::app::theme::{self, flag, icon, livery};
use crate::map::Cell;
use crate::model::{Event, Happening, SideId, Theatre, wording};
use crate::text::{count, thousands};

const CARD: egui::Vec2 = vec2(350.0, 80.0);

pub struct FightSummary {
    pub event: Event,
    pub cell: Cell,
    title: String,
    verdict: String,
    /// The victor first, with his name, what he brought and what he lost.
    pub forces: [(SideId, String, String, String); 2],
}

impl FightSummary {
    pub fn of(theatre: &Theatre, event: &Event) -> Option<Self> {
        let (cell, title, verdict, forces) = match &event.what {
            Happening::Battle(report) => {
                let forces = report.forces.each_ref().map(|its| {
                    (its.side, wording::force_name(theatre, its), thousands(its.men()), thousands(its.lost()))
                });
                (report.cell, wording::battle_title(theatre, report), wording::battle_verdict(theatre, report), forces)
            }
            Happening::SeaFight(fight) => {
                let forces = fight.forces.each_ref().map(|its| {
                    (
                        its.side,
                        theatre.side_name(its.side).into(),
                        count(its.squadrons as usize, "squadron"),
                        (its.sunk + its.taken).to_string(),
                    )
                });
                let [victor, loser] = fight.forces.each_ref().map(|force| theatre.side_in_words(force.side));
                let verdict = format!("{victor:#} defeated {loser}");
                (fight.cell, wording::sea_fight_title(theatre, fight), verdict, forces)
            }
            _ => return None,
        };
        Some(Self { event: event.clone(), cell, title, verdict, forces })
    }

    /// Under the caption, or at the foot of the map if the fight is up there.
    pub fn draw_card(&self, canvas: &Canvas) {
        let (painter, theatre, screen) = (&canvas.painter, &canvas.art.theatre, canvas.painter.clip_rect());
        let high = Align2::CENTER_TOP.anchor_size(screen.center_top() + vec2(0.0, 92.0), CARD);
        let low = Align2::CENTER_BOTTOM.anchor_size(screen.center_bottom() - vec2(0.0, 58.0), CARD);
        let card = if high.expand(90.0).contains(canvas.at(self.cell)) { low } else { high };
        painter.rect(card, 6, theme::PANEL, (1.5, livery(theatre, self.forces[0].0).light), egui::StrokeKind::Inside);
        let inside = card.shrink2(vec2(12.0, 7.0));
        let verdict = fitted(painter, self.verdict.clone(), theme::serif(19.0), theme::GOLD, inside.width());
        painter.galley(inside.min, verdict, theme::GOLD);
        for ((side, name, brought, lost), level) in self.forces.iter().zip([36.0, 55.0]) {
            let (start, end) = (inside.left_top() + vec2(0.0, level), inside.right_top() + vec2(0.0, level));
            flag::paint(
                painter,
                Align2::LEFT_CENTER.anchor_size(start, vec2(18.0, 12.0)),
                &flag::flag_of(theatre, *side, None),
                1.0,
            );
            let colour = livery(theatre, *side).light;
            let name = fitted(painter, name.clone(), theme::bold(12.5), colour, CARD.x - 210.0);
            painter.galley(start + vec2(25.0, -name.size().y / 2.0), name, colour);
            painter.text(end - vec2(76.0, 0.0), Align2::RIGHT_CENTER, brought, theme::plain(12.5), theme::TEXT);
            painter.text(end, Align2::RIGHT_CENTER, format!("lost {lost}"), theme::plain(12.5), theme::AMBER);
        }
    }
}

/// "Battle of Ligny: won", where there is room.
pub fn tag_last_turns(scene: &MapScene, canvas: &Canvas, hits: &mut Hits) {
    let (view, theatre) = (&scene.book.view, &scene.book.view.theatre);
    for fight in scene.fights.iter().filter(|fight| canvas.shows(fight.cell)) {
        let (result, fill) = match fight.forces.each_ref().map(|force| theatre.allied(view.side, force.0)) {
            [true, _] => ("won", theme::GREEN.lerp_to_gamma(theme::INK, 0.45)),
            [_, true] => ("lost", theme::FIGHTING),
            _ => ("fought", theme::FADED_INK),
        };
        // The spaces are for its sword.
        let texts = [(format!("     {}: {result}", fight.title), 0.1), (format!("     {result}"), 0.5)];
        let afloat = matches!(fight.event.what, Happening::SeaFight(_));
        let mut places = texts.into_iter().filter_map(|(text, reach)| {
            let berth = Berth {
                cell: fight.cell,
                size: canvas.badge_size(&text),
                afloat,
                reach: if afloat { 0.5 } else { reach } * FARTHEST,
            };
            Some((text, canvas.free_place(berth, None)?))
        });
        let Some((text, place)) = places.next() else { continue };
        canvas.take(place, Worth::Counter);
        canvas.painter.extend(egui::Shape::dotted_line(
            &[canvas.at(fight.cell), place.clamp(canvas.at(fight.cell))],
            fill,
            4.5,
            1.2,
        ));
        canvas.badge(place.center(), &text, fill, theme::LABEL);
        canvas.painter.text(
            place.left_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            icon::SWORD,
            theme::icons(12.0),
            theme::LABEL,
        );
        hits.push((place, MapTarget::Fight(fight.cell, Box::new(fight.event.clone()))));
    }
}
