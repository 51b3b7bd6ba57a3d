//! The Scenario tab: what belongs to no one place or side.

use egui::Ui;

use super::{Editor, fields};
use crate::app::theme::widgets;
use crate::model::{Relation, TurnLength};
use crate::scenario::format::{Objective, Treaty};

const RELATIONS: [(Relation, &str); 4] = [
    (Relation::Allied, "allied"),
    (Relation::Treaty, "in treaty"),
    (Relation::Neutral, "neutral"),
    (Relation::War, "at war"),
];

impl Editor {
    pub(super) fn general(&mut self, ui: &mut Ui) {
        let (scenario, theatre, sought) = (&mut self.work.scenario, &self.work.built.theatre, &mut self.sought);
        widgets::section(ui, "The campaign");
        fields::text(ui, "Title", "", &mut scenario.name);
        fields::text(
            ui,
            "First evening",
            "Year-month-day, such as 1809-06-12. Orders are first written on this evening.",
            &mut scenario.start,
        );
        fields::one_of(
            ui,
            "A turn is",
            "",
            &mut scenario.turn,
            &[(TurnLength::Day, "a day"), (TurnLength::Week, "a week")],
        );
        fields::number(ui, "Turns", "The game ends after this many.", &mut scenario.last_turn, 1..=10_000);
        fields::number(
            ui,
            "Hexes a leg",
            "The map's scale: how many hexes make a day's march.",
            &mut scenario.hexes_per_leg.0,
            1..=255,
        );
        if scenario.format != crate::scenario::format::FORMAT {
            fields::number(ui, "Format", "", &mut scenario.format, 1..=1);
        }
        fields::paragraph(ui, "Briefing for every side", &mut scenario.briefing);

        let towns = || theatre.map.town_names().map(str::to_owned).collect::<Vec<_>>();
        fields::seek(ui, sought, "objectives");
        widgets::section(ui, "Objectives");
        fields::list(ui, "objective", &mut scenario.objectives, |ui, objective| {
            ui.horizontal(|ui| {
                fields::narrow(ui, 240.0, |ui| fields::pick(ui, "Objective", &mut objective.town, towns));
                fields::spinner(ui, "Points", &mut objective.points, 0..=u16::MAX);
                ui.label(widgets::muted("points"));
            });
        });
        let others = || {
            towns().into_iter().filter(|town| scenario.points_for(town) == 0).map(|town| (town.clone(), town)).collect()
        };
        if let Some(town) = fields::narrow(ui, 240.0, |ui| widgets::choose(ui, "New objective", "Add a town…", others))
        {
            scenario.objectives.push(Objective { town, points: 5 });
        }

        let sides: Vec<String> = scenario.sides.iter().map(|side| side.name.clone()).collect();
        fields::seek(ui, sought, "treaties");
        widgets::section(ui, "Treaties");
        ui.label(widgets::muted("Two sides with no treaty are at war."));
        fields::list(ui, "treaty", &mut scenario.treaties, |ui, treaty| {
            ui.horizontal(|ui| {
                fields::narrow(ui, 125.0, |ui| fields::pick(ui, "One side", &mut treaty.between.0, || sides.clone()));
                fields::narrow(ui, 125.0, |ui| fields::pick(ui, "The other", &mut treaty.between.1, || sides.clone()));
                fields::narrow(ui, 115.0, |ui| fields::among(ui, "Relation", &mut treaty.relation, &RELATIONS));
            });
        });
        if let [first, .., last] = &sides[..]
            && ui.button("Add a treaty").clicked()
        {
            scenario.treaties.push(Treaty { between: (first.clone(), last.clone()), relation: Relation::Allied });
        }
    }
}
