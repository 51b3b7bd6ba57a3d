//! The names in a scenario's events and variants, and what they may be the names of.

use super::{Effect, Part, Subject, When};
use crate::model::{Calendar, Day, TurnLength, parse_date};
use crate::scenario::edit::same;
use crate::scenario::format::{Aim, Scenario, Side};

impl<'a> Part<'a> {
    /// Without those in the effects of its answers.
    pub fn names(self) -> Vec<(Subject, &'a mut String)> {
        match self {
            Self::Name(subject, name) => vec![(subject, name)],
            Self::Sides(sides) => sides.iter_mut().map(|side| (Subject::Side, side)).collect(),
            Self::Road((one, other), _) => vec![(Subject::Town, one), (Subject::Town, other)],
            Self::Aim(Aim::Break(army)) => vec![(Subject::Army, army)],
            Self::Aim(aim) => aim.town_mut().into_iter().map(|town| (Subject::Town, town)).collect(),
            Self::Doctrine(doctrine) => {
                let goals = doctrine.goals.iter_mut().map(|goal| (&mut goal.town, goal.until.as_mut()));
                goals
                    .flat_map(|(town, until)| {
                        until.map(|date| (Subject::Date, date)).into_iter().chain([(Subject::Town, town)])
                    })
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Effect {
    fn names(&mut self) -> Vec<(Subject, &mut String)> {
        let names = self.parts().into_iter().map(|part| match part {
            Part::Answers(answers) => {
                answers.iter_mut().flat_map(|answer| &mut answer.then).flat_map(Self::names).collect()
            }
            other => other.names(),
        });
        names.flatten().collect()
    }
}

impl When {
    fn rename_answer(&mut self, of: &str, old: &str, new: &str) {
        match self {
            Self::All(terms) | Self::Any(terms) => terms.iter_mut().for_each(|term| term.rename_answer(of, old, new)),
            Self::Not(term) => term.rename_answer(of, old, new),
            Self::Answered { event, answer } if same(event, of) && same(answer, old) => new.clone_into(answer),
            _ => {}
        }
    }
}

impl Scenario {
    /// Every name of one kind in its events and variants. A town's may stand where an area's could.
    pub fn story_mentions(&mut self, wanted: Subject) -> impl Iterator<Item = &mut String> {
        let of_events = self.events.iter_mut().flat_map(|event| {
            event
                .when
                .all_parts()
                .into_iter()
                .flat_map(Part::names)
                .chain(event.then.iter_mut().flat_map(Effect::names))
                .chain(event.by.as_mut().map(|date| (Subject::Date, date)))
        });
        let starts = self.variants.iter_mut().flat_map(|variant| &mut variant.starts);
        let all =
            of_events.chain(starts.flat_map(|(command, town)| [(Subject::Command, command), (Subject::Town, town)]));
        all.filter(move |name| name.0 == wanted || (name.0, wanted) == (Subject::Place, Subject::Town))
            .map(|name| name.1)
    }

    /// After something has been renamed. What mentions a name that another still has means that other.
    pub fn follow_in_events(&mut self, subject: Subject, old: &str, new: &str) {
        if same(old, new) || !self.names_of(subject).iter().any(|name| same(name, old)) {
            self.story_mentions(subject).filter(|name| same(name, old)).for_each(|name| new.clone_into(name));
        }
    }

    pub fn follow_answer(&mut self, event: usize, old: &str, new: &str) {
        let of = self.events[event].name.clone();
        self.events.iter_mut().for_each(|event| event.when.rename_answer(&of, old, new));
    }

    /// What an event may name. Of towns, only the halting places that have been given names.
    pub fn names_of(&self, subject: Subject) -> Vec<String> {
        let sides = self.sides.iter();
        let halts = self.map.roads.iter().flat_map(|road| &road.halts).filter(|halt| !halt.is_empty());
        let towns = self.map.towns.iter().map(|town| &town.name).chain(halts);
        let names: Vec<&String> = match subject {
            Subject::Side => sides.map(|side| &side.name).collect(),
            Subject::Town => towns.collect(),
            Subject::Place => self.map.areas.iter().map(|area| &area.name).chain(towns).collect(),
            Subject::Army => sides.flat_map(Side::army_names).collect(),
            Subject::Command => sides.flat_map(|side| &side.commands).map(|command| &command.name).collect(),
            Subject::Character => sides.flat_map(Side::character_names).collect(),
            Subject::Event => self.events.iter().map(|event| &event.name).collect(),
            Subject::Answer => {
                self.events.iter().flat_map(|event| event.answers()).map(|answer| &answer.text).collect()
            }
            Subject::Variant => self.variants.iter().map(|variant| &variant.name).collect(),
            Subject::Date => Vec::new(),
        };
        names.into_iter().cloned().collect()
    }

    pub fn event_in_words(&self, nth: usize) -> String {
        self.events[nth].in_words(&|subject, name| match subject {
            Subject::Side if self.sides.iter().any(|side| side.takes_the && same(&side.name, name)) => {
                format!("the {name}")
            }
            Subject::Date if let Ok(start) = parse_date(name) => {
                Calendar { start, turn: TurnLength::Day, last_turn: 0 }.short(Day(0))
            }
            Subject::Event | Subject::Answer | Subject::Variant => format!("“{name}”"),
            _ => name.into(),
        })
    }
}
