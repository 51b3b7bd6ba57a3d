//! Regiments that leave, join and move strategically (M5).

use crate::game::Refusal;
use crate::model::{CommandKind, Day, Fate, News, Obstacle, Undertaking};
use crate::tests::kit::{Sketch, Table};

const SCOUT: &str = "Mixed light horse";

/// J is 36 hexes from A.
fn army() -> Sketch {
    let sketch = Sketch::roads("A-B-C-D-E-F-G-H-I-J J-T").city("Blue", "A", "").city("Blue", "J", "garrison: 1");
    sketch.blue("HQ A, Mixed A under:HQ, Foot A under:HQ, Horse B, OtherHQ B")
}

fn serves_in(table: &Table, regiment: &str) -> Option<String> {
    let division = table.view("Blue").division_of(table.id(regiment))?.id();
    Some(table.game.theatre().command_name(division).into())
}

#[test]
fn m5_a_regiment_changes_command_only_at_a_weeks_start() {
    let mut table = army().play();
    table.idle(1).turn("Mixed light horse: join Foot").idle(5);
    assert_eq!(serves_in(&table, SCOUT).unwrap(), "Mixed");
    assert_eq!(serves_in(table.idle(1), SCOUT).unwrap(), "Foot");
    assert_eq!(table.men("Foot"), 5600 + 600);
}

#[test]
fn m5_a_regiment_can_also_change_command_the_morning_after_an_assault() {
    let sketch = Sketch::roads("A-B-C").city("Red", "B C", "walls: 9").blue("Mixed B, Foot B");
    let mut table = sketch.red("RedFoot B garrison:true").play();
    table.idle(1).turn("Mixed: city assault regardless; Mixed light horse: join Foot");
    assert_eq!(serves_in(&table, SCOUT).unwrap(), "Mixed");
    assert_eq!(serves_in(table.idle(1), SCOUT).unwrap(), "Foot");
}

#[test]
fn m5_a_regiment_goes_after_a_division_elsewhere_and_joins_it_the_next_week() {
    let mut table = army().weeks().play();
    assert_eq!(table.turn("Mixed light horse: join Horse").command(SCOUT).cell(), table.cell("B"));
    assert_eq!(serves_in(table.idle(1), SCOUT).unwrap(), "Horse");
}

#[test]
fn m5_a_lone_regiment_scouts_needs_no_supply_and_holds_nothing() {
    let mut table = army().weeks().owner("Red", "E").red("RedFoot F").play();
    table.turn("RedFoot: hold; Mixed light horse: go E, interaction none").idle(3);
    let scout = table.command(SCOUT);
    assert_eq!((scout.kind(), scout.troops.men(), scout.baggage.eaten), (CommandKind::Scout, 600, 0));
    assert_eq!(table.owner("E"), Some("Red"));
    assert!(table.report("Blue", "F").is_some());
}

#[test]
fn m5_a_courier_finds_a_regiment_in_its_division_and_then_by_itself() {
    let mut table = army().rule("couriers: true").play();
    table.turn("Horse light horse: march C").idle(6);
    assert!(table.find("Horse light horse").is_none(), "the courier came after the week's first dawn");
    assert_eq!(table.idle(1).command("Horse light horse").cell(), table.cell("C"));
    assert_eq!(table.turn("Horse light horse: march D").idle(1).command("Horse light horse").cell(), table.cell("D"));
}

#[test]
fn m5_a_regiment_takes_its_postdated_orders_with_it() {
    let mut table = army().weeks().play();
    table.turn("Mixed light horse: detach; Mixed light horse: march B, from 1809-06-15");
    assert_eq!(table.moves(SCOUT), "3:B");
}

#[test]
fn m5_a_strategic_move_leaves_the_map_and_arrives_after_the_travel_time() {
    let mut table = army().weeks().play();
    table.turn("Foot line infantry: send J");
    // 36 hexes of road are 18 points, and foot has 16 a week.
    assert!(table.news("Foot line infantry").contains(&News::SetOut { to: table.town("J"), arrives: Day(8) }));
    assert!(table.find("Foot line infantry").is_none());
    assert_eq!(table.game.history()[1].men, table.game.history()[0].men);
    let arrived = table.idle(1).command("Foot line infantry").position;
    assert_eq!((arrived.cell, arrived.since, arrived.in_garrison), (table.cell("J"), Day(8), true));
}

#[test]
fn m5_a_regiment_is_lost_if_the_city_it_was_sent_to_has_fallen() {
    let mut table = army().weeks().red("RedFoot T").play();
    table.turn("Foot line infantry: send J; RedFoot: march J").idle(1);
    assert_eq!(table.news("Foot line infantry"), [News::Lost { fate: Fate::TakenWithCity, men: 1300 }]);
    assert_eq!(table.standing("Blue").men_lost, 1300);
}

#[test]
fn m5_a_strategic_move_is_refused_if_the_garrison_limit_would_be_passed() {
    let mut table = army().weeks().play();
    let (what, why) = (Undertaking::StrategicMove, Obstacle::GarrisonFull(table.town("J")));
    table.turn("Foot line infantry: send J; Foot line infantry 2: send J");
    assert!(table.news("Foot line infantry 2").contains(&News::Undone { what, why }));
    assert_eq!(table.refusal("Foot line infantry 3: send J"), Some(Refusal::Hindered(what, why)));
}

#[test]
fn m5_a_regiment_that_finds_the_garrison_filled_meanwhile_stays_outside() {
    let sketch = Sketch::roads("A-B J-T").weeks().city("Blue", "A", "").city("Blue", "J", "garrison: 1");
    let mut table = sketch.blue("Foot A, Guard J men:1000").play();
    table.turn("Foot line infantry: send J; Guard: garrison").idle(1);
    assert_eq!(["Guard", "Foot line infantry"].map(|name| table.command(name).position.in_garrison), [true, false]);
}

#[test]
fn m5_a_division_keeps_its_last_regiment() {
    let mut table = Sketch::roads("A-B").blue("Foot A of:Militia+Grenadiers").play();
    table.turn("Foot militia: detach; Foot grenadiers: detach");
    assert_eq!(table.men("Foot"), 1300);
    let undone = News::Undone { what: Undertaking::Transfer, why: Obstacle::LastRegiment };
    assert!(table.news("Foot grenadiers").contains(&undone));
}

#[test]
fn w3_a_division_put_under_another_headquarters_inherits_from_it() {
    let mut table = army().play();
    table.turn("Foot: under OtherHQ").turn("OtherHQ: march C, all");
    assert_eq!(table.at("Foot Mixed"), "B A");
}
