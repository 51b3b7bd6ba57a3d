//! Checks a scenario's changes to the rule figures, and its own regiment and ship types.

use std::collections::HashSet;

use crate::model::{BattleOverrides, BattleRules, CommandKind, RegimentTypeId, Rules};
use crate::scenario::format::Scenario;
use crate::scenario::problem::{Problems, Spot};

/// The staff planner tries the routes within reach, which grow too fast beyond this.
const LONGEST_REACH: u64 = 6;

pub fn build(source: &Scenario, problems: &mut Problems) -> Rules {
    let (rules, spot) = (Rules::new(&source.rules, source.turn), Spot::top("rules"));
    problems.within(spot.field("order_reach"), "The reach of an order", rules.order_reach.get(), 1..=LONGEST_REACH);
    problems.within(spot.field("dice_step"), "The dice step", rules.dice_step, 0..=15);
    problems.within(spot.field("rating_step"), "The rating step", rules.rating_step, 0..=20);
    problems.within(spot.field("greatest_loss"), "The greatest loss", rules.greatest_loss, 0..=100);
    problems.within(spot.field("overrun_odds"), "The figure for an overrun", rules.overrun_odds, 101..=u16::MAX.into());
    problems.within(spot.field("overrun_loss"), "The loss in an overrun", rules.overrun_loss, 0..=100);
    problems.within(spot.field("most_taken"), "The most taken in a pursuit", rules.most_taken, 0..=100);
    problems.within(spot.field("low_will"), "The figure for low will", rules.low_will, 0..=100);
    let mut taken = HashSet::new();
    for (index, kind) in source.rules.regiment_types.iter().enumerate() {
        let spot = spot.field("regiment_types").item(index);
        problems.new_name(&mut taken, spot.field("name"), "regiment type", &kind.name);
        problems.within(spot.field("men"), "Its strength", kind.men, 1..=u16::MAX.into());
        problems.within(spot.field("power"), "Its power", kind.power, 1..=1000);
        problems.within(spot.field("allowance"), "Its allowance", kind.allowance, 1..=255);
        kind.melee.into_iter().for_each(|melee| problems.within(spot.field("melee"), "Its melee", melee, 1..=1000));
        kind.drill.into_iter().for_each(|drill| problems.within(spot.field("drill"), "Its drill", drill, 0..=100));
        if kind.class().arm() != kind.arm {
            let message = format!("{:?} is not a class of {:?}. Change the class or the arm.", kind.class(), kind.arm);
            problems.error(spot.field("class"), message);
        }
    }
    check_ship_types(source, &rules, problems);
    check_battle_figures(&source.rules.battle, problems);
    let usual = [
        ("usual_infantry", CommandKind::Infantry),
        ("usual_mixed", CommandKind::Mixed),
        ("usual_cavalry", CommandKind::Cavalry),
    ];
    for (field, kind) in usual {
        let names = rules.usual_regiments(kind);
        problems.within(spot.field(field), "The number of usual regiments", names.len() as u64, 1..=100);
        for (index, name) in names.iter().enumerate() {
            regiment_type(&rules, name, spot.field(field).item(index), problems);
        }
    }
    rules
}

fn check_ship_types(source: &Scenario, rules: &Rules, problems: &mut Problems) {
    let (spot, mut taken) = (Spot::top("rules"), HashSet::new());
    problems.within(spot.field("sea_rating_step"), "The rating step at sea", rules.sea_rating_step, 0..=20);
    for (index, kind) in source.rules.ship_types.iter().enumerate() {
        let spot = spot.field("ship_types").item(index);
        problems.new_name(&mut taken, spot.field("name"), "ship type", &kind.name);
        problems.within(spot.field("power"), "Its power", kind.power, 1..=1000);
    }
}

pub fn regiment_type(rules: &Rules, name: &str, spot: Spot, problems: &mut Problems) -> Option<RegimentTypeId> {
    let known = rules.regiment_types.iter().map(|kind| kind.name.as_str());
    problems.known(rules.regiment_type_named(name), spot, ("regiment type", name), known)
}

fn check_battle_figures(overrides: &BattleOverrides, problems: &mut Problems) {
    let given = serde_json::json!(overrides);
    for (name, range) in BattleRules::RANGES {
        let figure = &given[name];
        let numbers = figure.as_object().into_iter().flat_map(|table| table.values()).chain([figure]);
        for number in numbers.filter_map(serde_json::Value::as_i64).filter(|number| !range.contains(number)) {
            let message = format!("\"{name}\" has {number}. Make it from {} to {}.", range.start(), range.end());
            problems.error(Spot::top("rules").field("battle").field(name), message);
        }
    }
}
