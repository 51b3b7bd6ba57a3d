//! Fleets at a city (C1, C3), and ships in a port that falls.

use crate::model::{CityNews, Factor, Happening, Need};
use crate::tests::kit::{Sketch, Table, setup};

/// Red holds the port of K with 4,000 men. Blue has 5,600 a leg off, and ships before it.
fn port(blue: &str, red: &str) -> Sketch {
    let sketch = Sketch::strait().city("Red", "K", "walls: 2, stores: 1, tax: 400").port("K").city("Blue", "L", "");
    let sketch =
        sketch.blue(&format!("TaskForce L, Foot L under:TaskForce, Fleet 2.5 ships:2*Ships_of_the_line {blue}"));
    sketch.funded().red(&format!("Guard K garrison:true men:4000, Absentee Far{red}")).funded()
}

fn played(sketch: &Sketch, orders: &str) -> Table {
    let mut table = sketch.play();
    table.turn(orders);
    table
}

const BY_LAND_AND_SEA: &str = "Foot: march K, city blockade; Fleet: blockade K";

#[test]
fn c3_a_port_starves_only_when_it_is_closed_by_land_and_by_sea() {
    assert!(played(&port("", ""), "Foot: march K, city blockade").city_news().contains(&CityNews::Unmet(Need::Ships)));
    assert_eq!(played(&port("", ""), "Fleet: blockade K").idle(1).city("K").stores, 1);
    let mut table = played(&port("", ""), BY_LAND_AND_SEA);
    assert_eq!((table.city_news()[0].clone(), table.city("K").stores), (CityNews::HarbourClosed, 0));
    table.idle(3);
    assert_eq!((table.owner("K"), table.at("Guard")), (Some("Blue"), "lost".into()));
    assert_eq!(table.city("K").blockade, None);
    assert!(table.idle(1).is_inside("Fleet") && table.command("Fleet").condition.at_city.is_none());
}

#[test]
fn c3_a_harbour_opens_when_the_ships_leave_are_lost_or_are_disputed() {
    assert!(played(&port("", ""), BY_LAND_AND_SEA).turn("Fleet: sail A").city_news().contains(&CityNews::HarbourOpen));
    assert_eq!(played(&port("", "").rule("fleet_attrition: 100"), BY_LAND_AND_SEA).city("K").blockade, None);
    let sketch = port("", ", RedFleet K ships:2*Ships_of_the_line");
    let mut table = played(&sketch, "Fleet: blockade K, stance retire");
    assert_eq!(table.city("K").blockade, Some(table.side("Blue")));
    assert_eq!(table.turn("RedFleet: offshore, stance retire").city("K").blockade, None);
}

#[test]
fn c3_ships_that_only_pass_a_night_close_no_harbour_and_those_that_leave_know_it_is_open() {
    let sketch = port(", FleetTwo 2.5 ships:Frigates", "").rule("sailing_allowance: 7").scale(1);
    let passing = played(&sketch, "Fleet: steps 4 1 1, city blockade; FleetTwo: escort Fleet, city blockade");
    assert_eq!((passing.moves("FleetTwo"), passing.city_news()), ("1:K 2:2.5 3:2.4".into(), Vec::new()));
    let mut table = played(&port("", ""), "Fleet: blockade K");
    table.turn("Fleet: sail 20.4");
    assert_eq!(table.view("Blue").city(table.town("K")).unwrap().blockade, None);
}

#[test]
fn c3_a_port_closed_by_sea_pays_half_its_tax() {
    let sketch = port("", "");
    assert_eq!(["", "Fleet: blockade K"].map(|order| played(&sketch, order).idle(12).talents("Red")), [1400, 1200]);
}

#[test]
fn c3_besieging_ships_lend_their_guns() {
    let walls = |fleet| {
        played(&port("", ""), &format!("Foot: march K, city siege; Fleet: sail K, city {fleet}")).city("K").walls
    };
    assert_eq!([walls("stay ready"), walls("blockade"), walls("siege")], [17, 17, 15]);
}

fn assault(sketch: &Sketch, ships: &str) -> Table {
    played(sketch, &format!("Fleet: sail K, city {ships}; TaskForce: march K, all, city assault regardless"))
}

#[test]
fn c3_squadrons_assault_with_the_regiments_and_best_under_a_task_force() {
    let help = |under, ships| {
        let table = assault(&port(under, ""), ships);
        let stormers = table.battle().unwrap().forces.into_iter().find(|force| force.side == table.side("Blue"));
        stormers.unwrap().terms.iter().find(|term| term.factor == Factor::Ships).map(|term| term.percent)
    };
    assert_eq!(
        [help("", "stay ready"), help("", "assault regardless"), help("under:TaskForce", "inherit")],
        [None, Some(112), Some(114)]
    );
}

#[test]
fn c3_a_failed_assault_puts_the_ships_that_went_in_at_risk() {
    let sketch = port("", "").rule("assault_sinking: 100").rule("wall_power: 200");
    assert_eq!(["stay ready", "assault regardless"].map(|ships| assault(&sketch, ships).squadrons("Fleet")), [2, 0]);
}

#[test]
fn c1_a_fleet_raids_by_itself_but_takes_no_city() {
    let table = played(&port("", ""), "Fleet: sail K, city raid");
    assert_eq!((table.talents("Blue"), table.city("K").blockade), (1000 + 40 - 12, None));
    let table = played(&port("", ""), "Fleet: sail K, city assault regardless");
    assert_eq!((table.battle(), table.owner("K")), (None, Some("Red")));
}

/// Blue marches into K, where only Red's ships lie.
fn open_port() -> Sketch {
    let sketch = Sketch::strait().owner("Red", "K").port("K").blue("Foot L, Fleet 2.5 ships:Frigates").funded();
    sketch.red("Absentee Far, RedFleet K ships:2*Frigates").funded()
}

#[test]
fn n7_ships_put_out_from_a_port_that_falls_even_if_the_harbour_is_watched() {
    let table = played(&open_port(), "Foot: march K; RedFleet: hold");
    assert_eq!((table.squadrons("RedFleet"), table.is_inside("RedFleet")), (2, false));
    let table = played(&open_port(), "Foot: march K; Fleet: sail K");
    assert_eq!((table.at("RedFleet"), table.talents("Blue")), ("K".into(), 1000));
    assert_eq!((table.squadrons("RedFleet"), table.is_inside("RedFleet")), (2, false));
}

#[test]
fn n7_one_transport_takes_no_ships_of_the_line_with_their_port() {
    let mut table = Table::new(setup(include_str!("../../../../tests/data/faults/fleet-in-port.ron")), 1);
    table.idle(1);
    assert_eq!((table.owner("Far"), table.squadrons("Line")), (Some("Blue"), 8));
}

#[test]
fn n7_ships_are_not_taken_in_harbour_by_a_side_at_peace_with_them() {
    let sketch = Sketch::strait().owner("Green", "K").port("K").blue("Foot L").side("Green", "GreenFoot Far");
    let sketch = sketch.side("Grey", "GreyFleet K ships:Frigates").red("RedFleet 2.5 ships:Frigates");
    let treaties = r#"(between: ("Green", "Grey"), relation: Allied), (between: ("Blue", "Grey"), relation: Neutral)"#;
    let orders = "Foot: march K; RedFleet: sail K, stance retire; GreyFleet: stance retire";
    let table = played(&sketch.field(&format!("treaties: [{treaties}]")), orders);
    assert_eq!((table.owner("K"), table.squadrons("GreyFleet")), (Some("Blue"), 1));
}

#[test]
fn w3_an_armada_whose_port_falls_puts_out_with_its_fleets() {
    let sketch = Sketch::strait().owner("Red", "K").port("K").blue("Foot L, Fleet 2.5 ships:Frigates").funded();
    let sketch = sketch.red("Armada K, InFleet K under:Armada ships:Frigates, OutFleet K under:Armada ships:Frigates");
    let orders = "Foot: march K; Fleet: sail K, stance retire; OutFleet: offshore, stance retire";
    let table = played(&sketch, orders);
    assert_eq!((table.at("Armada InFleet OutFleet"), table.is_inside("Armada")), ("K K K".into(), false));
}

#[test]
fn n7_ships_that_put_out_from_a_fallen_port_meet_a_fleet_that_lies_off_it_to_attack() {
    let table = played(&open_port(), "Foot: march K; Fleet: sail K, stance attack, odds never");
    assert!(table.saw(|what| matches!(what, Happening::SeaFight(_) | Happening::SlippedAway { .. })));
}
