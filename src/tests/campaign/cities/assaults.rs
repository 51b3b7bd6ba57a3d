//! Storming a city (C1, C3).

use crate::model::{CityNews, Day, Encounter, Factor, ForceReport, Happening};
use crate::tests::campaign::cities::sieges::leaguer;
use crate::tests::kit::Table;

/// With no luck in it. The garrison's power is 4,000, doubled by the walls, at 90% for having no headquarters and
/// 105% for the town.
fn assault(men: u32, order: &str) -> Table {
    let mut table = leaguer(&format!("men:{men}"), "").rule("dice_step: 0").play();
    table.turn(&format!("HQ: march B, all, city {order}"));
    table
}

fn days_of_assaults(table: &Table) -> Vec<Day> {
    let events = table.game.history().iter().flat_map(|turn| &turn.events);
    let assaults = events
        .filter(|event| matches!(&event.what, Happening::Battle(report) if report.encounter == Encounter::Assault));
    assaults.map(|event| event.day).collect()
}

fn term(force: &ForceReport, factor: Factor) -> u32 {
    force.terms.iter().find(|term| term.factor == factor).unwrap().percent
}

#[test]
fn c3_an_assault_is_fought_on_the_day_of_arrival_and_the_garrison_falls_with_the_city() {
    let table = assault(8000, "assault with care");
    let [stormers, garrison] = table.battle().unwrap().forces;
    assert_eq!((stormers.power, garrison.power, term(&garrison, Factor::Walls)), (8000, 7344, 200));
    assert_eq!(days_of_assaults(&table), [Day(1)]);
    assert_eq!((table.owner("B"), table.standing("Red").men_lost), (Some("Blue"), 4000));
}

#[test]
fn c3_in_a_day_scenario_the_assault_comes_the_day_after() {
    let mut table = leaguer("men:20000", "").field("turn: Day").play();
    assert_eq!(days_of_assaults(table.turn("Foot: march B, city assault regardless").idle(2)), [Day(2)]);
}

#[test]
fn c1_care_holds_back_at_poor_odds_and_says_so_once_a_week() {
    let mut table = assault(7000, "assault with care");
    assert_eq!(table.city_news(), [CityNews::HeldBack { chance: 0 }]);
    assert_eq!(table.idle(1).city_news(), [CityNews::HeldBack { chance: 0 }]);
    assert_eq!((days_of_assaults(&table), table.men("Foot")), (vec![], 7000));
}

#[test]
fn c1_regardless_carries_a_city_that_care_cannot_at_a_higher_price() {
    assert_eq!(assault(7000, "assault regardless").owner("B"), Some("Blue"));
    let lost = |order| assault(9000, order).standing("Blue").men_lost;
    // 12% of the garrison's power is 881 men.
    assert_eq!([lost("assault with care"), lost("assault regardless")], [881 * 60 / 100, 881 * 130 / 100]);
}

#[test]
fn c3_a_failed_assault_is_tried_again_a_week_later() {
    let mut table = assault(5000, "assault regardless");
    assert_eq!(days_of_assaults(table.idle(1)), [Day(1), Day(8)]);
    assert_eq!(table.owner("B"), Some("Red"));
}

#[test]
fn c1_an_assault_with_a_raid_is_weaker_and_brings_in_talents() {
    let outcome = |order| {
        let table = assault(12000, order);
        (table.battle().unwrap().forces[0].power, table.standing("Blue").treasury)
    };
    assert_eq!(outcome("assault with care"), (12000, 0));
    assert_eq!(outcome("assault with care and raid"), (10800, 80));
}

#[test]
fn c1_siege_and_assault_breaches_the_walls_for_a_week_first() {
    let mut table = leaguer("", "").play();
    table.turn("HQ: march B, all, city siege and assault regardless").idle(1);
    assert_eq!(days_of_assaults(&table), [Day(8)]);
    let forces = table.battle().unwrap().forces;
    assert_eq!(term(forces.iter().find(|force| force.side == table.side("Red")).unwrap(), Factor::Walls), 185);
}

#[test]
fn c3_horse_is_worth_half_at_a_wall() {
    let mut table = leaguer("type:Dragoons men:30000", "").play();
    let battle = table.turn("HQ: march B, all, city assault regardless").battle().unwrap();
    assert_eq!(term(&battle.forces[0], Factor::Mounted), 50);
}
