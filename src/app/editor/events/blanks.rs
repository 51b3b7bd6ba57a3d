//! The controls of a condition or an effect: its words, with a list or a field in each blank.

use egui::Ui;

use super::menus;
use crate::app::editor::fields;
use crate::app::editor::inspector::conditions::kind_of;
use crate::app::editor::inspector::dates;
use crate::app::editor::inspector::doctrine::doctrine_fields;
use crate::app::theme::widgets;
use crate::model::{LandWeather, Options, Relation, Theatre, wording};
use crate::scenario::edit::{same, unused_name};
use crate::scenario::events::{Answer, Effect, Part, Subject, When};
use crate::scenario::format::{Aim, Scenario};
use crate::text::capitalised;

const BLANK: f32 = 150.0;

/// What may go in the blanks.
pub struct Names<'a> {
    pub scenario: &'a Scenario,
    pub theatre: &'a Theatre,
}

impl Names<'_> {
    pub fn all(&self, subject: Subject) -> Vec<String> {
        let mut names =
            if subject == Subject::Date { dates(self.theatre.calendar) } else { self.scenario.names_of(subject) };
        if matches!(subject, Subject::Town | Subject::Place) {
            let areas = if subject == Subject::Place { self.scenario.map.areas.len() } else { 0 };
            names[areas..].sort_by_cached_key(|name| deunicode::deunicode(name));
        }
        names
    }

    pub fn first(&self, subject: Subject) -> String {
        self.all(subject).into_iter().next().unwrap_or_default()
    }

    /// By their ends.
    pub fn roads(&self, with_a_bridge: bool) -> Vec<(String, String)> {
        let roads = self.scenario.map.roads.iter().filter(|road| road.river || !with_a_bridge);
        let mut roads: Vec<_> = roads.map(|road| road.between.clone()).collect();
        roads.sort_by_cached_key(|ends| deunicode::deunicode(&ends.0));
        roads
    }

    pub fn pick(&self, ui: &mut Ui, subject: Subject, name: &mut String) {
        fields::narrow(ui, BLANK, |ui| fields::pick(ui, &capitalised(subject.noun()), name, || self.all(subject)));
    }
}

/// A lone condition is shown as a list of one, so that more can be added.
pub fn when(ui: &mut Ui, names: &Names, when: &mut When) {
    let mut group = match when.clone() {
        group @ (When::All(_) | When::Any(_)) => group,
        lone => When::All(vec![lone]),
    };
    let before = group.clone();
    term(ui, names, &mut group);
    if group != before {
        *when = match group {
            When::All(mut terms) if terms.len() == 1 && terms[0].terms().is_empty() => terms.remove(0),
            group => group,
        };
    }
}

fn term(ui: &mut Ui, names: &Names, when: &mut When) {
    let is_any = matches!(when, When::Any(_));
    let (When::All(terms) | When::Any(terms)) = when else { return blanks(ui, names, when.parts()) };
    let mut wants_any = is_any;
    if terms.len() > 1 || is_any {
        fields::narrow(ui, BLANK, |ui| {
            fields::among(ui, "All or any", &mut wants_any, &[(false, "all of these"), (true, "any of these")])
        });
    }
    fields::list(ui, "condition", terms, |ui, listed| {
        let (mut inner, mut is_denied) =
            if let When::Not(inner) = listed { ((**inner).clone(), true) } else { (listed.clone(), false) };
        widgets::card(ui, |ui| {
            term(ui, names, &mut inner);
            ui.checkbox(&mut is_denied, "Only if this is not so");
        });
        *listed = if is_denied { When::Not(Box::new(inner)) } else { inner };
    });
    terms.extend(widgets::choose(ui, "New condition", "Add a condition…", || menus::conditions(names)));
    if wants_any != is_any {
        *when = if wants_any { When::Any(terms.clone()) } else { When::All(terms.clone()) };
    }
}

pub fn effects(ui: &mut Ui, names: &Names, effects: &mut Vec<Effect>, may_ask: bool) {
    fields::list(ui, "effect", effects, |ui, effect| widgets::card(ui, |ui| blanks(ui, names, effect.parts())));
    effects.extend(widgets::choose(ui, "New effect", "Add an effect…", || menus::effects(names, may_ask)));
}

/// The short ones run on in a line, and the long ones follow it.
fn blanks(ui: &mut Ui, names: &Names, parts: Vec<Part>) {
    let is_long = |part: &Part| matches!(part, Part::Text(_) | Part::Answers(_) | Part::Doctrine(_));
    let (long, short): (Vec<Part>, Vec<Part>) = parts.into_iter().partition(is_long);
    ui.horizontal_wrapped(|ui| {
        for (nth, part) in short.into_iter().enumerate() {
            blank(ui, names, nth, part);
        }
    });
    long.into_iter().enumerate().for_each(|(nth, part)| blank(ui, names, nth, part));
}

fn blank(ui: &mut Ui, names: &Names, nth: usize, part: Part) {
    // An id of its own, in room that is taken first so that the line can wrap before it.
    let list =
        |ui: &mut Ui, control: &mut dyn FnMut(&mut Ui)| _ = fields::narrow(ui, BLANK, |ui| ui.push_id(nth, control));
    match part {
        Part::Words(words) => _ = ui.label(words),
        Part::Name(subject, name) => list(ui, &mut |ui| names.pick(ui, subject, name)),
        Part::Number(what, number, range) => _ = fields::spinner(ui, what, number, range),
        Part::Text(text) => fields::paragraph(ui, "Text", text),
        Part::Road(between, with_a_bridge) => {
            let title = |(one, other): &(String, String)| format!("{one}–{other}");
            let roads = || names.roads(with_a_bridge).into_iter().map(|ends| (ends.clone(), title(&ends))).collect();
            let choose = |ui: &mut Ui| ui.push_id(nth, |ui| widgets::choose(ui, "Road", &title(between), roads)).inner;
            fields::narrow(ui, 1.5 * BLANK, choose).into_iter().for_each(|ends| *between = ends);
        }
        Part::Sides(sides) => {
            for side in names.all(Subject::Side) {
                let mut is_told = sides.iter().any(|told| same(told, &side));
                if ui.checkbox(&mut is_told, &side).changed() {
                    sides.retain(|told| !same(told, &side));
                    sides.extend(is_told.then_some(side));
                }
            }
            sides.retain(|told| names.scenario.sides.iter().any(|side| same(&side.name, told)));
        }
        Part::Relation(relation) => {
            let all = [Relation::War, Relation::Treaty, Relation::Neutral].map(|it| (it, wording::relation(it)));
            list(ui, &mut |ui| fields::among(ui, "Relation", relation, &all));
        }
        Part::Weather(weather) => {
            let all: Vec<_> = LandWeather::ALL.iter().map(|&kind| (kind, kind.name())).collect();
            list(ui, &mut |ui| fields::among(ui, "Weather", weather, &all));
        }
        Part::Aim(aim) => {
            let kinds = || menus::aims(names).map(|aim| (aim.clone(), kind_of(&aim).to_owned())).into();
            list(ui, &mut |ui| widgets::choose(ui, "Aim", kind_of(aim), kinds).into_iter().for_each(|new| *aim = new));
            if let Aim::LossesUnder(share) | Aim::Leave(_, share) = aim {
                fields::spinner(ui, "Per cent", share, 1..=100);
            }
            Part::Aim(aim).names().into_iter().for_each(|(subject, name)| names.pick(ui, subject, name));
        }
        Part::Wins(wins) => _ = ui.checkbox(wins, "and the war"),
        Part::Doctrine(doctrine) => doctrine_fields(ui, doctrine, || names.all(Subject::Town), names.theatre.calendar),
        Part::Answers(answers) => {
            fields::list(ui, "answer", answers, |ui, answer| {
                fields::text(ui, "Answer", "The first is given if a script gives none.", &mut answer.text);
                fields::number(
                    ui,
                    "Weight",
                    "Beside the other answers', how often the computer gives it.",
                    &mut answer.weight,
                    0..=100,
                );
                effects(ui, names, &mut answer.then, false);
                ui.add_space(6.0);
            });
            if ui.button("Add an answer").clicked() {
                let taken: Vec<String> = answers.iter().map(|answer| answer.text.clone()).collect();
                answers.push(Answer::new(&unused_name("Perhaps", &taken)));
            }
        }
    }
}
