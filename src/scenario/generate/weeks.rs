//! A generated campaign at the scale of weeks.

use crate::map::City;
use crate::model::{CommandKind, TurnLength};
use crate::scenario::format::{Command, Place, Regiment, Scenario};

const TREASURY: u32 = 300;
/// Objectives worth this much are capitals.
const CAPITAL: u16 = 10;

/// Each objective becomes a city with a garrison, and each side gets a treasury.
pub fn in_weeks(mut scenario: Scenario) -> Scenario {
    scenario.turn = TurnLength::Week;
    scenario.briefing += " They are walled and garrisoned, and must be stormed or starved.";
    let points: std::collections::HashMap<_, _> =
        scenario.objectives.iter().map(|objective| (objective.town.clone(), objective.points)).collect();
    for town in &mut scenario.map.towns {
        let Some(&points) = points.get(&town.name) else { continue };
        let capital = City { walls: 3, stores: 4, tax: 250, garrison: 12 };
        town.city = Some(if points >= CAPITAL { capital } else { City::USUAL });
        if let Some(side) = scenario.sides.iter_mut().find(|side| Some(&side.name) == town.owner.as_ref()) {
            let (name, at) = (format!("{} Garrison", town.name), Place::Town(town.name.clone()));
            let regiments = vec![Regiment { kind: "Militia".into(), ..Regiment::default() }];
            let division = Command::new(name, CommandKind::Infantry, at, None);
            side.commands.push(Command { garrison: true, regiments, ..division });
        }
    }
    scenario.sides.iter_mut().for_each(|side| side.treasury = TREASURY);
    scenario
}
