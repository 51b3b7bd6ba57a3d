//! E1 to E4: a scenario's events. Only a real game has the script, so no forecast and no computer player knows of them.

mod conditions;
mod effects;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};

use super::casualties::Casualties;
use super::forces::{Diplomacy, Status, Writer};
use super::reinforcements::Expected;
use super::state::{AllIntelligence, Log, Owners, Seed};
use crate::files::is_default;
use crate::map::{Cell, LegId};
use crate::model::{
    Audience, CommandId, Day, Encounter, Happening, Order, Posting, Relation, RoadNews, SideId, StoryNews,
};
use crate::scenario::events::prospects::day_of;
use crate::scenario::format::Scenario;
use crate::text::{fold, tidy};

#[derive(Resource, Default)]
pub struct Script {
    pub scenario: Option<Arc<Scenario>>,
    pub variant: Option<usize>,
}

/// How far the script has got. Events go by their places in its list. No side knows any of this.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Story {
    /// When each last did.
    pub fired: BTreeMap<usize, Day>,
    pub answered: BTreeMap<usize, usize>,
    /// Those that have been answered since last evening.
    pub due: Vec<usize>,
    /// Those that a designer has told to fire this evening.
    pub by_hand: Vec<usize>,
    pub victories: BTreeSet<(SideId, Cell)>,
    /// The characters who have been killed or taken.
    pub fallen: BTreeSet<CommandId>,
    #[serde(skip_serializing_if = "is_default")]
    pub treaties: Vec<([SideId; 2], Relation)>,
    #[serde(skip_serializing_if = "is_default")]
    pub roads: Vec<(LegId, RoadNews)>,
    pub ending: Option<Finale>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finale {
    pub winner: Option<SideId>,
}

pub fn has_events(script: Res<Script>) -> bool {
    script.scenario.as_ref().is_some_and(|scenario| !scenario.events.is_empty())
}

/// E3: a question that the orders pass over gets its first answer.
pub fn take_answers(
    In((side, orders)): In<(SideId, Vec<Order>)>,
    mut story: ResMut<Story>,
    mut intelligence: ResMut<AllIntelligence>,
    mut log: Log,
) {
    let told = &mut intelligence.by_side[side.index()].told;
    let answers = told.answers_in(&orders);
    for (question, answer) in std::mem::take(&mut told.questions).into_iter().zip(answers) {
        story.answered.insert(question.event, answer.unwrap_or(0));
        story.due.push(question.event);
        log.tell(side, Happening::Story(StoryNews::Answered(question.answers[answer.unwrap_or(0)].text.clone())));
    }
}

pub fn note_the_battle(mut story: ResMut<Story>, log: Log) {
    let battle = log.last_battle().filter(|report| report.encounter == Encounter::Battle);
    story.victories.extend(battle.map(|report| (report.forces[0].side, report.cell)));
}

pub fn note_the_fallen(mut story: ResMut<Story>, characters: Query<&crate::model::Character>) {
    story.fallen.extend(characters.iter().filter(|one| matches!(one.post, Posting::Gone(_))).map(|one| one.id));
}

#[derive(SystemParam)]
pub struct Teller<'w, 's> {
    casualties: Casualties<'w, 's>,
    story: ResMut<'w, Story>,
    script: Res<'w, Script>,
    owners: Res<'w, Owners>,
    expected: ResMut<'w, Expected>,
}

/// E1: first what follows from the answers, and then each event in its order.
pub fn fire(mut teller: Teller, seed: Res<Seed>) {
    let (today, calendar) = (teller.casualties.log.today(), teller.casualties.forces.theatre().calendar);
    let Some((scenario, dice)) = teller.script.scenario.clone().zip(seed.dice(today)) else { return };
    for nth in std::mem::take(&mut teller.story.due) {
        let answer = &scenario.events[nth].answers()[teller.story.answered[&nth]];
        answer.then.iter().for_each(|effect| teller.bring_about(&scenario, nth, effect));
    }
    let by_hand = std::mem::take(&mut teller.story.by_hand);
    for (nth, event) in scenario.events.iter().enumerate() {
        let has_rested = |&last: &Day| event.again_after.is_some_and(|days| today.since(last) >= days.into());
        // By its name, so that adding an event changes no other's luck.
        let purpose = || format!("event {}", fold(&event.name));
        let is_lucky = || match (&event.by, event.chance) {
            (Some(last), _) => dice.roll(&purpose(), 0, day_of(calendar, last).since(today) + 1) == 0,
            (None, chance) => chance.is_none_or(|chance| dice.chance(&purpose(), 0, chance.into())),
        };
        let is_ready = teller.story.fired.get(&nth).is_none_or(has_rested) && teller.story.ending.is_none();
        if by_hand.contains(&nth) || is_ready && teller.holds(&scenario, &event.when) && is_lucky() {
            teller.story.fired.insert(nth, today);
            teller.tell(Audience::default(), StoryNews::Fired(tidy(&event.name)));
            event.then.iter().for_each(|effect| teller.bring_about(&scenario, nth, effect));
        }
    }
}

pub fn keep_treaties(
    mut forces: Writer<Diplomacy>,
    mut story: ResMut<Story>,
    mut intelligence: ResMut<AllIntelligence>,
) {
    for ([one, other], relation) in std::mem::take(&mut story.treaties) {
        forces.set_relation(one, other, relation);
        intelligence.by_side.iter_mut().for_each(|knowledge| knowledge.relations.set(one, other, relation));
    }
}

/// E4: each command carries tomorrow's weather with it, on the march and onto the field.
pub fn spread_the_weather(mut forces: Writer<Status>, mut intelligence: ResMut<AllIntelligence>) {
    let tomorrow = forces.today().next();
    intelligence
        .by_side
        .iter_mut()
        .for_each(|knowledge| _ = knowledge.told.weather.take_if(|spell| spell.until < tomorrow));
    for unit in forces.everyone().into_iter().filter(|unit| !unit.kind.is_naval()) {
        forces.get_mut(unit.id).condition.weather = intelligence.by_side[unit.side.index()].told.weather;
    }
}

pub fn has_newcomers(expected: Res<Expected>, clock: Res<super::state::Clock>) -> bool {
    expected.coming.first().is_some_and(|coming| coming.day <= clock.today)
}
