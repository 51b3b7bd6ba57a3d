//! Armadas, task forces and escorts (W3).

use crate::model::{ChainOfCommand, Delay, Factor, Obstacle, SeaStance, Stance};
use crate::tests::campaign::sea::fights::{force, term};
use crate::tests::kit::Sketch;

const EXPEDITION: &str = "TaskForce A, Foot A under:TaskForce, Armada A under:TaskForce,
    Fleet1 A under:Armada ships:Transports, Fleet2 A under:Armada ships:Transports";

fn expedition() -> Sketch {
    Sketch::strait().blue(EXPEDITION).funded()
}

#[test]
fn w3_an_armada_sails_with_its_fleets_and_pools_their_holds() {
    let mut table = expedition().play();
    assert_eq!(table.turn("Foot: embark Fleet1").obstacle("Foot"), Some(Obstacle::NoRoom { needs: 5, room: 4 }));
    table.turn("Foot: embark Armada; Armada: load, sail K, land");
    assert_eq!((table.at("Foot Armada Fleet1 Fleet2 TaskForce"), table.carrier("Foot")), ("K K K K A".into(), None));
}

#[test]
fn w3_an_armada_gathers_its_fleets_before_it_loads() {
    let sketch = Sketch::strait().blue(&EXPEDITION.replace("Fleet2 A", "Fleet2 6.4")).funded();
    let mut table = sketch.play();
    table.turn("Foot: embark Armada; Armada: load");
    assert_eq!(
        (table.waited("Armada"), table.carrier("Foot")),
        (Some(Delay::ToLoad(table.id("Fleet2"))), Some("Armada"))
    );
}

#[test]
fn w3_a_fleet_can_leave_its_armada_and_the_last_takes_the_flag_along() {
    let mut table = expedition().play();
    assert_eq!(table.turn("Armada: sail B; Fleet2: sail K").at("Armada Fleet1 Fleet2"), "B B K");
    assert_eq!(table.turn("Fleet1: sail L").at("Armada Fleet1 Fleet2"), "L L K");
}

#[test]
fn w3_an_armada_does_not_go_into_port_without_its_ships() {
    let mut table = expedition().play();
    table.turn("Fleet1: offshore; Fleet2: offshore");
    assert_eq!(table.turn("Fleet2: sail B").turn("Fleet1: sail 2.3, sail A, offshore").at("Armada"), "A");
    assert!(!table.is_inside("Fleet1") && !table.is_inside("Armada"));
}

#[test]
fn w3_a_fleet_stays_while_the_armadas_passengers_need_it() {
    let mut table = expedition().play();
    table.turn("Foot: embark Armada").turn("Fleet2: sail K");
    assert_eq!((table.at("Fleet2"), table.waited("Fleet2")), ("A".into(), Some(Delay::Laden)));
    table.assert_objections(&[("Fleet2: under TaskForce", "its armada cannot do without it")]);
}

#[test]
fn w3_an_armada_keeps_its_last_fleet_though_both_are_ordered_away_at_once() {
    let mut table = expedition().play();
    table.turn("Fleet1: under TaskForce; Fleet2: under TaskForce");
    assert_eq!([table.obstacle("Fleet1"), table.obstacle("Fleet2")], [None, Some(Obstacle::ArmadaNeedsIt)]);
}

#[test]
fn w3_a_task_force_passes_instructions_to_both_arms_and_marches_or_sails_each_apart() {
    let mut table = expedition().play();
    table.turn("TaskForce: march B, all, stance defend, fleet-stance retire");
    assert_eq!(table.at("TaskForce Foot Armada Fleet1"), "B B A A");
    assert_eq!(table.turn("TaskForce: sail K").at("TaskForce Foot Armada Fleet1"), "B B K K");
    let view = table.view("Blue");
    assert_eq!(
        (view.instruction::<Stance>(table.id("Foot")), view.instruction::<SeaStance>(table.id("Fleet2"))),
        (Stance::Defend, SeaStance::Retire)
    );
}

#[test]
fn w3_an_admiral_counts_only_if_present_and_fleets_without_one_fight_less_well() {
    let terms = |superior: &str| {
        let fleets =
            format!("Fleet1 20.4 ships:Frigates rating:3 {superior}, Fleet2 20.4 ships:Frigates rating:5 {superior}");
        let flag = if superior.contains("Armada") { "Armada 20.4 rating:9" } else { "TaskForce A rating:9" };
        let mut table =
            Sketch::strait().blue(&format!("{flag}, {fleets}")).red("RedFleet 21.4 ships:2*Frigates").play();
        let blue = force(table.turn("RedFleet: sail 20.4"), "Blue");
        (term(&blue, Factor::Leader), term(&blue, Factor::Headquarters))
    };
    assert_eq!([terms("under:Armada"), terms("under:TaskForce")], [(132, 100), (92, 90)]);
}

#[test]
fn w3_an_escort_goes_to_its_charge_keeps_with_it_and_says_when_it_is_gone() {
    let sketch = Sketch::strait().blue("Foot B, Fleet A ships:Transports, GuardFleet 6.4 ships:Frigates").funded();
    let mut table = sketch.play();
    assert!(table.turn("GuardFleet: escort Fleet").is_inside("GuardFleet"));
    table.turn("Fleet: sail 9.4");
    assert_eq!((table.moves("GuardFleet"), table.at("Fleet")), (table.moves("Fleet"), "9.4".into()));
    let sketch =
        Sketch::strait().rule("fleet_attrition: 100").blue("GuardFleet A ships:Frigates, Fleet 40.4 ships:Transports");
    let mut table = sketch.funded().play();
    assert_eq!(table.turn("GuardFleet: escort Fleet").idle(1).obstacle("GuardFleet"), Some(Obstacle::ShipsLost));
}
