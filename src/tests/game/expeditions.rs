//! The orders that the staff writes for a landing.

use crate::game::{NoExpedition, expedition};
use crate::model::Order;
use crate::model::sheet::line_of;
use crate::tests::campaign::sea::transport::transport;
use crate::tests::kit::{Sketch, Table};

fn plan(table: &Table, troops: &str, ships: &str, goal: &str) -> Result<Vec<Order>, NoExpedition> {
    let troops: Vec<_> = troops.split_whitespace().map(|name| table.id(name)).collect();
    expedition(&table.view("Blue"), &troops, table.id(ships), table.cell(goal))
}

/// Writes the plan's orders, and returns them as lines.
fn launch(table: &mut Table, troops: &str, ships: &str, goal: &str) -> Vec<String> {
    let orders = plan(table, troops, ships, goal).unwrap();
    let lines: Vec<String> = orders.iter().map(|order| line_of(table.game.theatre(), order)).collect();
    table.write(&lines.join(";"));
    lines
}

#[test]
fn an_expedition_marches_to_the_ships_crosses_and_marches_inland() {
    let mut table = transport(", Inland 2.0 men:9000").play();
    let expected =
        ["Foot: embark Fleet, onward 3.7", "Inland: go A, embark Fleet, onward 3.7", "Fleet: load, sail 3.6, land"];
    assert_eq!(launch(&mut table, "Foot Inland", "Fleet", "3.7"), expected);
    assert_eq!(table.idle(3).at("Foot Inland Fleet"), "3.7 3.7 3.6");
}

#[test]
fn an_expedition_fetches_troops_from_a_far_shore() {
    let mut table = transport(", Away 14.2").play();
    assert_eq!(
        launch(&mut table, "Away", "Fleet", "14.6"),
        ["Away: embark Fleet", "Fleet: sail 14.2, load, sail 14.6, land"]
    );
    assert_eq!((table.idle(2).at("Away"), table.carrier("Away")), ("14.6".into(), None));
}

#[test]
fn an_expedition_lands_only_those_chosen_of_the_troops_aboard() {
    let commands = "Foot 2.4 aboard:Fleet, Other 2.4 aboard:Fleet men:900, Fleet 2.4 ships:2*Transports";
    let mut table = Sketch::strait().blue(commands).funded().play();
    assert_eq!(launch(&mut table, "Foot", "Fleet", "K"), ["Foot: hold", "Fleet: sail K, land Foot"]);
    assert_eq!([table.idle(1).carrier("Foot").is_some(), table.carrier("Other").is_some()], [false, true]);
}

#[test]
fn an_expedition_counts_all_an_armadas_fleets_wherever_they_are() {
    let commands = "Foot A, Armada A, Fleet1 A under:Armada ships:Transports, Fleet2 B under:Armada ships:Transports";
    let mut table = Sketch::strait().blue(commands).funded().play();
    launch(&mut table, "Foot", "Armada", "K");
    assert_eq!((table.idle(2).at("Foot Fleet2"), table.carrier("Foot")), ("K K".into(), None));
}

#[test]
fn an_expedition_that_cannot_be_made_says_why() {
    let moat: Vec<_> = (0..42).map(|col| (col, 9)).collect();
    let table = transport(", Second A, Beyond 2.12 men:900").ground('~', &moat).play();
    let cases = [
        (("", "Fleet", "K"), NoExpedition::NobodyToSend),
        (("Foot", "Second", "K"), NoExpedition::NobodyToSend),
        (("Foot", "Fleet", "2.4"), NoExpedition::OpenSea),
        (("Foot Second", "Fleet", "K"), NoExpedition::NoRoom { needs: 10, room: 8 }),
        (("Foot", "Fleet", "2.12"), NoExpedition::NoBeach),
        (("Beyond", "Fleet", "K"), NoExpedition::NoMeeting),
    ];
    for ((troops, ships, goal), why) in cases {
        assert_eq!(plan(&table, troops, ships, goal), Err(why));
    }
}
