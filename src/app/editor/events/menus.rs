//! The conditions and effects that can be added, each with its blanks filled from the scenario.

use super::blanks::Names;
use crate::model::{LandWeather, Relation};
use crate::scenario::events::Subject::{Army, Character, Command, Date, Event, Place, Side, Town, Variant};
use crate::scenario::events::{Answer, Effect, Part, When};
use crate::scenario::format::Aim;

/// Whether the scenario has something to put in each blank.
fn is_filled(parts: Vec<Part>) -> bool {
    parts.into_iter().flat_map(Part::names).all(|name| !name.1.is_empty())
}

fn first_road(names: &Names, with_a_bridge: bool) -> (String, String) {
    names.roads(with_a_bridge).into_iter().next().unwrap_or_default()
}

pub fn conditions(names: &Names) -> Vec<(When, String)> {
    let first = |subject| names.first(subject);
    let asked = names
        .scenario
        .events
        .iter()
        .find_map(|event| Some((event.name.clone(), event.answers().first()?.text.clone())));
    let (event, answer) = asked.unwrap_or_default();
    let all = [
        (When::From(first(Date)), "From a date"),
        (When::Until(first(Date)), "Until a date"),
        (When::Holds { side: first(Side), town: first(Town) }, "A side holds a town"),
        (When::Enters { side: first(Side), place: first(Place) }, "Troops are in a town or an area"),
        (When::At { command: first(Command), place: first(Place) }, "A command is in a town or an area"),
        (When::Losses { side: first(Side), percent: 20 }, "A side has lost men"),
        (When::WillBelow { army: first(Army), will: 30 }, "An army's will is low"),
        (When::Won { side: first(Side) }, "A side has won a battle"),
        (When::WonAt { side: first(Side), place: first(Place) }, "A side has won a battle at a place"),
        (When::Fallen(first(Character)), "A leader is killed or taken"),
        (When::RoadClosed { between: first_road(names, false) }, "A road is closed or its bridge broken"),
        (When::Fired(first(Event)), "An event has fired"),
        (When::After { event: first(Event), days: 2 }, "Some days after an event"),
        (When::Answered { event, answer }, "A question was answered"),
        (When::Variant(first(Variant)), "A variant is being played"),
        (When::Any(Vec::new()), "A group of conditions"),
    ];
    all.into_iter().filter(|entry| is_filled(entry.0.clone().parts())).map(|(when, name)| (when, name.into())).collect()
}

pub fn effects(names: &Names, may_ask: bool) -> Vec<(Effect, String)> {
    let (first, sides) = (|subject| names.first(subject), names.all(Side));
    // The first is most often a commander, who cannot arrive.
    let command = || names.all(Command).pop().unwrap_or_default();
    let between = (first(Side), sides.last().cloned().unwrap_or_default());
    let all = [
        (Effect::Message { to: vec![first(Side)], text: String::new() }, "A message"),
        (
            Effect::Ask { side: first(Side), text: String::new(), answers: ["Yes", "No"].map(Answer::new).into() },
            "A question",
        ),
        (Effect::Arrive(command()), "A command arrives"),
        (Effect::Withdraw(command()), "A command is called away"),
        (Effect::Surrender(command()), "A command surrenders"),
        (Effect::Points { side: first(Side), points: 5 }, "Points"),
        (Effect::Will { army: first(Army), change: -10 }, "An army's will changes"),
        (Effect::Money { side: first(Side), talents: 100 }, "Money"),
        (Effect::Treaty { between, relation: Relation::War }, "War or peace"),
        (
            Effect::Condition { side: first(Side), aim: Aim::Take(first(Town)), points: 10, wins: false },
            "A new condition of victory",
        ),
        (Effect::Weather { kind: LandWeather::Rain, days: 2 }, "Weather"),
        (Effect::CloseRoad { between: first_road(names, false) }, "A road is closed"),
        (Effect::BreakBridge { between: first_road(names, true) }, "A bridge is broken"),
        (Effect::OpenRoad { between: first_road(names, false) }, "A road is opened or a bridge mended"),
        (Effect::Doctrine { side: first(Side), doctrine: Default::default() }, "A new doctrine for the computer"),
        (Effect::End { winner: first(Side) }, "A side wins the war"),
        (Effect::Draw, "The war ends in a draw"),
    ];
    let is_offered = |effect: &Effect| (may_ask || effect.answers().is_empty()) && is_filled(effect.clone().parts());
    all.into_iter().filter(|entry| is_offered(&entry.0)).map(|(effect, name)| (effect, name.into())).collect()
}

pub fn aims(names: &Names) -> [Aim; 5] {
    let town = || names.first(Town);
    [Aim::Take(town()), Aim::Hold(town()), Aim::Break(names.first(Army)), Aim::LossesUnder(30), Aim::Leave(town(), 30)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{Document, events, stock};

    #[test]
    fn all_that_the_menus_offer_is_saved_and_read_back() {
        let text = stock::text("castiglione-1796").unwrap();
        let (document, setup) = (Document::from_text(text).unwrap(), crate::tests::kit::setup(text));
        let names = Names { scenario: document.scenario(), theatre: &setup.theatre };
        let when = When::All(conditions(&names).into_iter().map(|entry| entry.0).collect());
        let then = effects(&names, true).into_iter().map(|entry| entry.0).collect();
        let mut scenario = document.scenario().clone();
        scenario.events.push(events::Event {
            name: "All".into(),
            when,
            chance: None,
            by: None,
            again_after: None,
            then,
        });
        for document in [document.clone(), Document::fresh(scenario.clone())] {
            assert_eq!(Document::from_text(document.edited(&scenario).unwrap().text()).unwrap().scenario(), &scenario);
        }
    }
}
