//! The result, the score, and how the armies wasted away. The game is over, so this may show the truth.

use egui::{CentralPanel, Grid, RichText, ScrollArea, Ui};

use super::plots::Figure;
use crate::app::theme::{self, livery, widgets};
use crate::game::{Game, Player};
use crate::model::{BattleReport, CommandKind, Day, Happening, Outcome, SideId};
use crate::text::{list, thousands};

const WIDTH: f32 = 960.0;
/// In a taller window the whole stands in the middle.
const HEIGHT: f32 = 960.0;

pub enum AfterVictory {
    LookAtTheMap,
    Replay,
    Leave,
}

pub fn victory(ui: &mut Ui, game: &Game, outcome: Outcome, testing: bool) -> Option<AfterVictory> {
    let theatre = game.theatre();
    let margin = ((ui.available_width() - WIDTH) / 2.0).max(30.0);
    let shown = CentralPanel::no_frame().frame(widgets::panel(theme::PANEL, 0, 24)).show(ui, |ui| {
        let column = ui.max_rect().shrink2(egui::vec2(margin, ((ui.available_height() - HEIGHT) / 2.0).max(0.0)));
        ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
            ui.vertical_centered(|ui| {
                ui.label(widgets::caption(&format!("{} · {}", theatre.name, theatre.calendar.long(game.today()))));
                let (heading, verdict) = verdict(game, outcome);
                ui.label(RichText::new(heading).font(theme::serif(60.0)).color(theme::GOLD));
                ui.label(RichText::new(verdict).font(theme::italic(22.0)));
            });
            ui.add_space(12.0);
            let battle = single_battle(game);
            if let Some((day, report)) = battle {
                let area = ScrollArea::vertical().max_height(ui.available_height() - 60.0);
                area.show(ui, |ui| super::battle_report::show(ui, theatre, day, report));
            } else {
                let area = ScrollArea::vertical().max_height((column.height() - 420.0).max(120.0));
                area.show(ui, |ui| widgets::card(ui, |ui| scores(ui, game)));
                widgets::section(ui, Figure::Men.title(theatre));
                Figure::Men.plot(ui, game, (ui.available_height() - 60.0).clamp(100.0, 460.0), None);
            }
            widgets::buttons(ui, |ui| {
                let way_out = if testing { "Back to the editor" } else { "Main menu" };
                let leave = ui.add(widgets::primary(way_out)).clicked().then_some(AfterVictory::Leave);
                let look = battle.is_none() && ui.add(widgets::secondary("Look at the map")).clicked();
                let hint = "The whole campaign again, as it was or as each side knew it";
                let replay =
                    battle.is_none() && ui.add(widgets::secondary("Watch the replay")).on_hover_text(hint).clicked();
                leave.or(look.then_some(AfterVictory::LookAtTheMap)).or(replay.then_some(AfterVictory::Replay))
            })
        })
    });
    shown.inner.inner
}

/// The report of a scenario that is one battle.
fn single_battle(game: &Game) -> Option<(Day, &BattleReport)> {
    game.theatre().single_battle.as_ref()?;
    game.history().last()?.events.iter().find_map(|event| match &event.what {
        Happening::Battle(report) => Some((event.day, &**report)),
        _ => None,
    })
}

fn verdict(game: &Game, outcome: Outcome) -> (String, String) {
    let theatre = game.theatre();
    let Some(winner) = outcome.winner else { return ("A draw".into(), "Neither side has the better of it.".into()) };
    let name = theatre.side_name(winner);
    let heading = match game.people().collect::<Vec<_>>()[..] {
        [alone] if theatre.allied(alone, winner) => "Victory".into(),
        [_] => "Defeat".into(),
        _ => format!("Victory to {name}"),
    };
    let unopposed = theatre.side_ids().all(|side| theatre.allied(side, winner) || game.is_out(side));
    let feat = match theatre.single_battle {
        Some(_) => "kept the field",
        None if unopposed => "drove every enemy from the field",
        None => "ended the campaign with the best score",
    };
    (heading, format!("{name} {feat}."))
}

fn scores(ui: &mut Ui, game: &Game) {
    let (theatre, state) = (game.theatre(), game.snapshot());
    let Some(last) = game.history().last() else { return };
    Grid::new("scores").spacing([28.0, 8.0]).max_col_width(300.0).show(ui, |ui| {
        let rate = format!("A point for each {} enemy men lost.", thousands(theatre.rules.men_per_point.get()));
        let headings = [
            ("Side", ""),
            ("Objectives held", ""),
            ("For towns", "The points of the objectives it owns."),
            ("For enemy losses", &rate),
            ("Score", "The two added."),
            ("Men lost", ""),
        ];
        for (heading, hint) in headings {
            let label = ui.add(egui::Label::new(widgets::caption(heading)).extend());
            if !hint.is_empty() {
                label.on_hover_text(hint);
            }
        }
        ui.end_row();
        let mut sides: Vec<SideId> = theatre.side_ids().collect();
        sides.sort_by_key(|side| std::cmp::Reverse(last.scores[side.index()].total()));
        for side in sides {
            let score = last.scores[side.index()];
            let held = theatre.objectives.iter().filter(|objective| state.owners[objective.town.index()] == Some(side));
            ui.horizontal(|ui| {
                widgets::block(ui, side, CommandKind::Infantry);
                ui.add(egui::Label::new(widgets::strong(seat_name(game, side)).color(livery(side).light)).extend());
            });
            let towns = list(held.map(|objective| theatre.town_name(objective.town)));
            ui.label(if towns.is_empty() { "none".into() } else { towns });
            ui.label(score.objectives.to_string());
            ui.label(score.losses.to_string());
            ui.label(RichText::new(score.total().to_string()).font(theme::bold(20.0)).color(theme::GOLD));
            ui.label(thousands(state.standings[side.index()].men_lost));
            ui.end_row();
        }
    });
}

fn seat_name(game: &Game, side: SideId) -> String {
    match game.player(side) {
        Player::Human => game.theatre().side_name(side).into(),
        Player::Computer(level) => format!("{} ({})", game.theatre().side_name(side), level.name()),
    }
}
