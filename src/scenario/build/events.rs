//! Checks a scenario's events, variants and areas, and builds the conditions and doctrines that events may bring.

use std::collections::HashSet;

use super::{conditions, doctrine};
use crate::model::{Relation, Theatre, VictoryCondition, parse_date};
use crate::scenario::edit::same;
use crate::scenario::events::prospects::never_firing;
use crate::scenario::events::{Effect, Event, Part, Subject, When, road_between};
use crate::scenario::format::{self, Scenario};
use crate::scenario::problem::{Problems, Spot};
use crate::text::fold;

/// Conditions inside conditions.
const DEEPEST: usize = 12;
const MOST_ANSWERS: u64 = 6;

pub fn build(source: &Scenario, theatre: &mut Theatre, problems: &mut Problems) {
    if source.battle.is_some() && !(source.events.is_empty() && source.variants.is_empty()) {
        let field = if source.events.is_empty() { "variants" } else { "events" };
        return problems.error(Spot::top(field), "A single battle has no events or variants. Take them out.");
    }
    let mut checker = Checker { source, theatre, problems };
    checker.areas();
    checker.variants();
    let mut names = HashSet::new();
    for (nth, event) in source.events.iter().enumerate() {
        let spot = Spot::top("events").item(nth);
        checker.problems.new_name(&mut names, spot.field("name"), "event", &event.name);
        checker.event(event, &spot);
    }
    let (calendar, is_sound) = (theatre.calendar, crate::scenario::Problem::are_all_warnings(&problems.found));
    for nth in if is_sound { never_firing(source, calendar) } else { Vec::new() } {
        let end = calendar.iso(calendar.last_day());
        let mend = format!(
            "Look at its chance, at its dates (the campaign ends on {end}), and at the variants and events that it waits for."
        );
        problems.warn(Spot::top("events").item(nth).field("when"), format!("It can never fire. {mend}"));
    }
}

struct Checker<'a> {
    source: &'a Scenario,
    theatre: &'a mut Theatre,
    problems: &'a mut Problems,
}

impl Checker<'_> {
    fn areas(&mut self) {
        let (map, areas) = (&mut self.theatre.map, &self.source.map.areas);
        let mut names: HashSet<String> = map.town_names().filter(|_| !areas.is_empty()).map(fold).collect();
        for (nth, area) in areas.iter().enumerate() {
            let spot = Spot::top("map").field("areas").item(nth);
            let name = self.problems.new_name(&mut names, spot.field("name"), "town or area", &area.name);
            self.problems.within(spot.field("neutral"), "The price of neutral ground", area.neutral, 0..=1000);
            if let Some(cell) = area.hexes.iter().find(|&&cell| !map.contains(cell)) {
                self.problems.error(spot.field("hexes"), format!("Hex {cell} of {name} is off the map. Take it out."));
            } else if area.hexes.is_empty() {
                self.problems
                    .warn(spot.field("hexes"), format!("{name} has no hexes, so nobody can be in it. Paint some."));
            } else if area.shown || area.neutral > 0 {
                map.areas.push(crate::map::Area { name, ..area.clone() });
            }
        }
    }

    fn variants(&mut self) {
        let (mut names, spot) = (HashSet::new(), Spot::top("variants"));
        let chances: u64 = self.source.variants.iter().map(|variant| u64::from(variant.chance)).sum();
        self.problems.within(spot.clone(), "The sum of the variants' chances", chances, 0..=100);
        for (nth, variant) in self.source.variants.iter().enumerate() {
            self.problems.new_name(&mut names, spot.item(nth).field("name"), "variant", &variant.name);
            for (index, (command, town)) in variant.starts.iter().enumerate() {
                let spot = spot.item(nth).field("starts").item(index);
                self.name(Subject::Command, command, &spot);
                self.name(Subject::Town, town, &spot);
            }
        }
    }

    fn event(&mut self, event: &Event, spot: &Spot) {
        self.problems.within(spot.field("chance"), "The chance", event.chance.unwrap_or(100), 0..=100);
        self.problems.within(
            spot.field("again_after"),
            "The number of days",
            event.again_after.unwrap_or(1),
            1..=10_000,
        );
        if let Some(last) = &event.by {
            self.name(Subject::Date, last, &spot.field("by"));
            if event.chance.is_some() {
                self.problems.error(spot.field("by"), "An event has a chance or a window, and not both. Take one out.");
            }
        }
        self.when(&event.when, &spot.field("when"), 0);
        let asks = |effect: &&Effect| matches!(effect, Effect::Ask { .. });
        if event.effects().filter(asks).count() > 1 {
            let mend = "Ask the other in an event of its own, which may wait for the first to be answered.";
            self.problems.error(spot.field("then"), format!("An event asks one question at the most. {mend}"));
        }
        let own = event.then.iter().enumerate().map(|(nth, effect)| (effect, spot.field("then").item(nth)));
        let question = own.clone().find(|effect| asks(&effect.0)).map_or(spot.clone(), |effect| effect.1);
        let consequences =
            event.answers().iter().flat_map(|answer| &answer.then).map(|effect| (effect, question.clone()));
        own.chain(consequences).for_each(|(effect, spot)| self.effect(effect, &spot));
    }

    fn when(&mut self, when: &When, spot: &Spot, depth: usize) {
        if depth > DEEPEST {
            return self
                .problems
                .error(spot.clone(), format!("Conditions go {DEEPEST} deep at the most. Split the event."));
        }
        when.terms().iter().for_each(|term| self.when(term, spot, depth + 1));
        if let When::Answered { event, answer } = when
            && let Some(event) = self.source.event_named(event).map(|nth| &self.source.events[nth])
        {
            let answers = event.answers().iter().map(|answer| answer.text.as_str());
            let found = answers.clone().find(|text| same(text, answer));
            self.problems.known(found, spot.clone(), (&format!("answer to {}", event.name), answer), answers);
        } else if when.terms().is_empty() {
            when.clone().parts().into_iter().for_each(|part| self.part(part, spot));
        }
    }

    fn part(&mut self, part: Part, spot: &Spot) {
        match part {
            Part::Number(what, number, range) if !range.contains(number) => self
                .problems
                .error(spot.clone(), format!("{what} is {number}. Make it from {} to {}.", range.start(), range.end())),
            Part::Text(text) if text.trim().is_empty() => {
                self.problems.warn(spot.clone(), "It has nothing to say. Write its text.")
            }
            Part::Sides(sides) if sides.is_empty() => {
                self.problems.warn(spot.clone(), "Its message goes to nobody. Name a side.")
            }
            Part::Answers(answers) => {
                self.problems.within(spot.clone(), "The number of answers", answers.len() as u64, 2..=MOST_ANSWERS);
                let mut texts = HashSet::new();
                answers
                    .iter()
                    .for_each(|answer| _ = self.problems.new_name(&mut texts, spot.clone(), "answer", &answer.text));
            }
            Part::Road(between, needs_a_bridge) => self.road(between, needs_a_bridge, spot),
            // These are checked as they are built.
            Part::Aim(_) | Part::Doctrine(_) => {}
            other => other.names().into_iter().for_each(|(subject, name)| self.name(subject, name, spot)),
        }
    }

    fn road(&mut self, between: &(String, String), needs_a_bridge: bool, spot: &Spot) {
        let (one, other) = between;
        [one, other].into_iter().for_each(|end| self.name(Subject::Town, end, spot));
        let map = &self.theatre.map;
        let fault = match road_between(map, between) {
            None if [one, other].iter().all(|end| map.town_named(end).is_some()) => {
                format!("No one road joins {one} and {other}. Name the ends of a road, or halting places on it.")
            }
            Some(leg) if needs_a_bridge && !map[leg].bridge => {
                format!(
                    "The road from {one} to {other} has no bridge. Close the road instead, or make it cross a river."
                )
            }
            _ => return,
        };
        self.problems.error(spot.clone(), fault);
    }

    fn name(&mut self, subject: Subject, name: &str, spot: &Spot) {
        let (theatre, list) = (&*self.theatre, &self.theatre.army_list);
        let bearers = match subject {
            Subject::Date => {
                self.problems.read(parse_date(name), spot.clone());
                return;
            }
            Subject::Town | Subject::Place if theatre.map.town_named(name).is_some() => 1,
            Subject::Command => {
                theatre.side_ids().filter_map(|side| list.find(side, name)).filter(|&id| !list.is_regiment(id)).count()
            }
            Subject::Character => theatre.side_ids().filter_map(|side| list.find_character(side, name)).count(),
            _ => self.source.names_of(subject).iter().any(|known| same(known, name)).into(),
        };
        if bearers == 0 {
            let known = self.source.names_of(subject);
            self.problems.known(None::<()>, spot.clone(), (subject.noun(), name), known.iter().map(String::as_str));
        } else if bearers > 1 {
            let message =
                format!("Two sides have a {} called \"{name}\". Give one of them another name.", subject.noun());
            self.problems.error(spot.clone(), message);
        }
    }

    fn effect(&mut self, effect: &Effect, spot: &Spot) {
        effect.clone().parts().into_iter().for_each(|part| self.part(part, spot));
        let (theatre, problems) = (&mut *self.theatre, &mut *self.problems);
        match effect {
            Effect::Arrive(name) if self.source.sides.iter().any(|side| same(&side.commander, name)) => {
                problems.error(spot.clone(), format!("{name} is a side's commander, and must be there from the start."))
            }
            Effect::Treaty { between: (one, other), relation } => {
                let sides = theatre.side_named(one).ok().zip(theatre.side_named(other).ok());
                if *relation == Relation::Allied || sides.is_some_and(|(one, other)| theatre.allied(one, other)) {
                    let mend = "Name two sides that are not allied, and put them at war, in treaty or neutral.";
                    problems.error(spot.clone(), format!("No event makes or ends an alliance. {mend}"));
                }
            }
            Effect::Condition { side, aim, points, wins } if let Ok(side) = theatre.side_named(side) => {
                let entry = format::Condition { aim: aim.clone(), points: 0, by: None, wins: *wins };
                let condition =
                    |aim| VictoryCondition { side, aim, points: points.unsigned_abs(), wins: *wins, waits: true };
                let built = conditions::aim(theatre, side, &entry, spot, problems).map(condition);
                theatre.conditions.extend(built);
            }
            Effect::Doctrine { side, doctrine } if let Ok(side) = theatre.side_named(side) => {
                let built = doctrine::build(doctrine, &theatre.map, theatre.calendar, spot.field("doctrine"), problems);
                theatre.sides[side.index()].later_doctrines.push(built);
            }
            _ => {}
        }
    }
}
