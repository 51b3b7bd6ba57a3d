//! Will, conditions and scores, as the briefing, the state of the war and the result all show them.

use egui::{Color32, Grid, Painter, Rect, Response, RichText, Sense, Ui, vec2};

use crate::app::manual::{Explain, Topic};
use crate::app::theme::{self, icon, livery, widgets};
use crate::model::{Aim, ArmyId, Relations, Score, Scoreboard, SideId, Theatre, wording};
use crate::text::{count, thousands};

pub fn will_colour(theatre: &Theatre, will: u8) -> Color32 {
    match theatre.rules.low_will {
        low if will < low / 2 => theme::FIGHTING.lerp_to_gamma(Color32::RED, 0.5),
        low if will < low => theme::AMBER,
        _ => theme::favourable(),
    }
}

/// A bar with a notch where will becomes low.
pub fn paint_gauge(painter: &Painter, rect: Rect, theatre: &Theatre, will: u8, colour: Color32) {
    let along = |will: u8| rect.left() + rect.width() * f32::from(will) / 100.0;
    painter.rect_filled(rect, 3, theme::WELL);
    painter.rect_filled(rect.with_max_x(along(will)), 3, colour);
    painter.vline(along(theatre.rules.low_will), rect.y_range().expand(rect.height() / 6.0), (1.0, theme::MUTED));
}

/// An estimate is drawn faint.
fn gauge(ui: &mut Ui, theatre: &Theatre, will: u8, is_estimate: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(150.0, 12.0), Sense::hover());
    let colour = will_colour(theatre, will).gamma_multiply(if is_estimate { 0.55 } else { 1.0 });
    paint_gauge(ui.painter(), rect, theatre, will, colour);
    response
}

/// "about 40, shaken".
pub fn will_in_words(theatre: &Theatre, will: u8, is_estimate: bool) -> String {
    match will {
        0 => "broken".to_owned(),
        _ => format!("{}{will}, {}", if is_estimate { "about " } else { "" }, wording::spirit(theatre, will)),
    }
}

/// Its name, its gauge and its will in words.
pub fn army_line(ui: &mut Ui, theatre: &Theatre, army: ArmyId, will: u8, is_estimate: bool) {
    let name = widgets::strong(wording::army(theatre, army)).color(livery(theatre, theatre.army(army).side).light);
    let hint = "An army fights worse under the notch, and at 0 it breaks and leaves the war.";
    let right = |ui: &mut Ui| {
        gauge(ui, theatre, will, is_estimate).explain(ui, hint, Topic::Will);
        ui.label(will_in_words(theatre, will, is_estimate));
    };
    egui::Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(name), right);
}

/// Those of a side and its allies, each with what it scores as things stand.
pub fn conditions(
    ui: &mut Ui,
    theatre: &Theatre,
    board: &Scoreboard,
    relations: &Relations,
    side: SideId,
    is_over: bool,
) {
    for (nth, condition) in theatre.conditions_of(relations, side).filter(|(nth, _)| !board.waiting.contains(nth)) {
        let stands = board.stands(theatre, nth);
        let (glyph, colour, state) = match board.met[nth].or(is_over.then_some(stands)) {
            Some(true) => (icon::CHECK_CIRCLE, theme::favourable(), "Met."),
            Some(false) => (icon::X_CIRCLE, theme::AMBER, "Not met."),
            None if stands => (icon::CIRCLE_DASHED, theme::favourable(), "So far, so good."),
            None if condition.aim.is_kept() => {
                (icon::CIRCLE_DASHED, theme::AMBER, "Lost tomorrow, unless it is retaken.")
            }
            None => (icon::CIRCLE_DASHED, theme::MUTED, "Not yet."),
        };
        let how = match condition.aim {
            Aim::Take { .. } => "It must be held, with a line of communications, on two evenings running.",
            Aim::Hold { .. } => "It is lost once the enemy has held it, with a line, on two evenings running.",
            Aim::Break(_) => "It scores in part for the will that the army has lost.",
            Aim::LossesUnder(_) => "Men lost from any cause count.",
            Aim::Leave { .. } => "A division leaves the map when its march ends in that town.",
        };
        let aim = wording::aim(theatre, condition.aim);
        let left = |ui: &mut Ui| {
            ui.label(RichText::new(glyph).font(theme::icons(15.0)).color(colour));
            ui.label(aim).explain(ui, format!("{state} {how}"), Topic::Conditions);
        };
        let points = match condition.wins {
            true => "wins the war".to_owned(),
            false => format!("{} of {}", board.earned(theatre, nth), count(condition.points as usize, "point")),
        };
        egui::Sides::new().shrink_left().truncate().show(ui, left, |ui| ui.label(widgets::muted(points)));
    }
    if let awarded @ 1.. = board.awarded_to(theatre, side) {
        let left = |ui: &mut Ui| ui.label("From events and neutral ground");
        egui::Sides::new().show(ui, left, |ui| ui.label(widgets::muted(count(awarded as usize, "point"))));
    }
}

/// One row for each side with its allies, the winner first and then the best.
pub fn scores(ui: &mut Ui, theatre: &Theatre, winner: Option<SideId>, score: impl Fn(SideId) -> Score) {
    let rate = format!("A point for each {} enemy men lost.", thousands(theatre.rules.men_per_point.get()));
    let headings = [
        ("Side", "Allies win or lose together."),
        (
            "Towns",
            "Each objective's points, for the share of the campaign in which it is held with a line of communications.",
        ),
        ("Conditions", "The points of the conditions of victory, as they stand."),
        ("Enemy losses", &rate),
        ("Score", "The three added."),
    ];
    Grid::new("scores").spacing([24.0, 6.0]).max_col_width(260.0).show(ui, |ui| {
        for (heading, hint) in headings {
            ui.add(egui::Label::new(widgets::caption(heading)).extend()).explain(ui, hint, Topic::Score);
        }
        ui.end_row();
        let mut sides: Vec<SideId> = theatre.coalitions().collect();
        sides.sort_by_key(|&side| std::cmp::Reverse((theatre.is_friend(side, winner), score(side).total())));
        for (side, score) in sides.into_iter().map(|side| (side, score(side))) {
            ui.add(
                egui::Label::new(widgets::strong(wording::coalition(theatre, side)).color(livery(theatre, side).light))
                    .extend(),
            );
            [score.objectives, score.conditions, score.losses]
                .into_iter()
                .for_each(|points| _ = ui.label(points.to_string()));
            ui.label(RichText::new(score.total().to_string()).font(theme::bold(18.0)).color(theme::GOLD));
            ui.end_row();
        }
    });
}
