//! Forming, splitting and merging fleets (N7).

use crate::model::{ChainOfCommand, Obstacle, SeaStance};
use crate::tests::kit::Sketch;

fn two_fleets(talents: u32) -> Sketch {
    let commands =
        "Foot A, Armada A, Fleet A under:Armada ships:Frigates+Corvettes+Gunboats, OtherFleet A ships:2*Transports";
    Sketch::strait().blue(commands).with(&format!("treasury: {talents}"))
}

#[test]
fn n7_an_order_to_a_squadron_makes_it_a_fleet_for_a_hundred_talents() {
    let mut table = two_fleets(150).play();
    table.turn("Armada: stance attack").turn("Fleet frigates: sail B; Fleet corvettes: join Fleet frigates");
    assert_eq!((table.at("Fleet"), table.squadrons("Fleet"), table.squadrons("Fleet frigates")), ("A".into(), 1, 2));
    assert_eq!((table.command("Fleet frigates").cell(), table.talents("Blue")), (table.cell("B"), 150 - 100 - 5));
    assert_eq!(table.view("Blue").instruction::<SeaStance>(table.id("Fleet frigates")), SeaStance::Attack);
}

#[test]
fn n7_the_second_fleet_is_not_formed_if_the_first_took_the_money() {
    let mut table = two_fleets(150).play();
    table.turn("Fleet frigates: detach; Fleet corvettes: detach");
    assert_eq!(
        (table.obstacle("Fleet corvettes"), table.talents("Blue")),
        (Some(Obstacle::TooPoor { price: 100 }), 50)
    );
}

#[test]
fn n7_a_squadron_changes_fleets_for_nothing_and_its_later_orders_go_with_it() {
    let mut table = two_fleets(100).play();
    table.turn("Fleet gunboats: join OtherFleet; Fleet gunboats: sail B, from 1809-06-20");
    assert_eq!((table.squadrons("Fleet"), table.squadrons("OtherFleet"), table.talents("Blue")), (2, 3, 100));
    assert_eq!((table.idle(1).command("Fleet gunboats").cell(), table.squadrons("OtherFleet")), (table.cell("B"), 2));
}

#[test]
fn n7_a_fleet_sails_to_another_and_becomes_part_of_it_with_all_that_it_carries() {
    let commands = "Foot 6.4 aboard:Fleet, Fleet 6.4 ships:2*Transports leader:Foy, HostFleet A ships:Frigates";
    let mut table = Sketch::strait().blue(commands).funded().play();
    table.turn("Fleet: join HostFleet");
    assert_eq!((table.at("Fleet Foot"), table.squadrons("HostFleet")), ("lost A".into(), 3));
    assert_eq!((table.carrier("Foot"), table.post("Foy")), (Some("HostFleet"), "with HostFleet".into()));
}

#[test]
fn n7_those_who_were_to_board_or_escort_a_fleet_go_with_the_one_that_it_joins() {
    let commands = "Foot 2.1, Fleet A ships:2*Transports, HostFleet A ships:Frigates, GuardFleet 6.4 ships:Frigates";
    let mut table = Sketch::strait().blue(commands).funded().play();
    table.turn("Foot: go A, embark Fleet; GuardFleet: escort Fleet; Fleet: join HostFleet");
    assert_eq!((table.carrier("Foot"), table.at("GuardFleet")), (Some("HostFleet"), "A".into()));
}

#[test]
fn n4_troops_wait_for_a_squadron_that_has_yet_to_become_a_fleet() {
    let mut table = Sketch::strait().blue("Foot A men:900, Fleet A ships:2*Transports").funded().play();
    table.turn("Foot: embark Fleet transports; Fleet transports: load, from 1809-06-15");
    assert_eq!((table.carrier("Foot"), table.day_of("Foot", "embark")), (Some("Fleet transports"), Some(3)));
}

#[test]
fn w3_a_fleet_has_from_one_to_ten_squadrons_and_keeps_the_holds_that_it_needs() {
    let commands =
        "Foot A aboard:Fleet, Fleet A ships:2*Transports, FullFleet A ships:10*Xebecs, LoneFleet B ships:Frigates";
    Sketch::strait().blue(commands).funded().play().assert_objections(&[
        ("LoneFleet: join FullFleet", "at most 10 squadrons"),
        ("LoneFleet frigates: detach", "last squadron"),
        ("Fleet transports: detach", "the troops aboard need its room"),
        ("FullFleet xebecs: join LoneFleet", "not in one hex"),
    ]);
}
