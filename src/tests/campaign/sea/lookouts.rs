//! What ships see and do about it (Z1 to Z3), and what stays hidden.

use crate::ai;
use crate::game::Level;
use crate::model::Depth;
use crate::tests::kit::{Sketch, Table};

fn watching(ships: &str, red: &str) -> Sketch {
    Sketch::strait()
        .blue(&format!("Foot B, Fleet 20.4 ships:{ships}"))
        .funded()
        .red(&format!("Absentee Far, {red}"))
        .funded()
}

#[test]
fn z1_ships_see_two_hexes_of_water_and_shore_but_not_into_hills_or_past_an_enemy() {
    let sees = |sketch: Sketch, place| sketch.play().fleet_report("Blue", place).is_some();
    let lying_at = |place| watching("Frigates", &format!("RedFleet {place} ships:Frigates"));
    assert_eq!(["22.4", "23.4", "20.6"].map(|place| sees(lying_at(place), place)), [true, false, true]);
    assert!(!sees(lying_at("20.6").ground('h', &[(20, 6)]), "20.6"));
    assert!(!sees(watching("Frigates", "NearFleet 20.5 ships:Frigates, RedFleet 20.6 ships:Frigates"), "20.6"));
    let troops = watching("Frigates", "OnTheShore 20.6, Inland 20.7").play();
    assert_eq!(["20.6", "20.7"].map(|place| troops.report("Blue", place).is_some()), [true, false]);
}

#[test]
fn z2_the_lightest_ships_learn_the_most() {
    let red = "RedFleet 22.4 ships:3*Frigates+Transports, Troops 22.4 aboard:RedFleet";
    let tables =
        ["Transports", "Ships_of_the_line", "Gunboats", "Transports+Frigates"].map(|ships| watching(ships, red).play());
    let told = tables.each_ref().map(|table| {
        crate::model::wording::fleet_sighting(table.game.theatre(), &table.fleet_report("Blue", "22.4").unwrap())
    });
    let expected = [
        "sails, number unknown",
        "4 squadrons, of a strength of some 100",
        "4 squadrons (frigates ×3 and transports), of a strength of some 107, with troops aboard",
        "4 squadrons (frigates ×3 and transports), of a strength of some 107, with troops aboard: RedFleet",
    ];
    assert_eq!(told, expected);
    assert_eq!(tables[3].report("Blue", "22.4"), None);
}

#[test]
fn z2_ships_report_on_the_towns_that_they_pass() {
    let sketch = Sketch::strait().scale(7).blue("Fleet A ships:Frigates").funded().red("RedFoot B");
    let mut table = sketch.play();
    assert_eq!(table.turn("Fleet: sail 12.2").moves("Fleet"), "1:12.2");
    assert_eq!(table.report("Blue", "B").map(|report| report.depth), Some(Depth::Names));
}

#[test]
fn z2_a_report_of_ships_at_sea_is_dropped_after_four_weeks() {
    let mut table = watching("Frigates", "RedFleet 22.4 ships:Frigates").play();
    table.turn("Fleet: sail A");
    assert!(table.idle(3).fleet_report("Blue", "22.4").is_some());
    assert_eq!(table.idle(1).fleet_report("Blue", "22.4"), None);
}

#[test]
fn z3_ships_follow_their_interaction_orders() {
    let red = "BigFleet 22.4 ships:3*Frigates, SmallFleet 20.6 ships:Frigates";
    let after = |interaction: u8| {
        let sketch = watching("3*Frigates, OurFleet 18.4 ships:Frigates", red).field("turn: Day").scale(2);
        let mut table = sketch.play();
        table.turn(&format!("Fleet: interaction {interaction}, stance retire, odds never; BigFleet: stance retire; SmallFleet: stance retire"));
        ["22.4", "20.6", "18.4"].map(|place| table.command("Fleet").cell().distance(table.cell(place)))
    };
    assert_eq!([after(1)[0], after(2)[1], after(3)[2], after(4)[0], after(5)[2]], [0, 0, 0, 1, 1]);
    assert!(after(6)[..2].iter().all(|&hexes| hexes > 2));
    assert_eq!(after(7), [2; 3]);
}

#[test]
fn z3_an_advance_becomes_a_retreat_under_withdraw() {
    let mut table = watching("Frigates", "RedFleet 22.4 ships:5*Frigates").play();
    table.turn("Fleet: interaction advance on largest; RedFleet: hold");
    assert!(table.command("Fleet").cell().distance(table.cell("22.4")) > 2 && table.sea_fight().is_none());
}

#[test]
fn z3_unbidden_only_empty_warships_follow_and_only_along_the_coast() {
    let moved = |ships: &str, enemy: &str| {
        let sketch = Sketch::strait().blue(&format!("Fleet 20.2 ships:{ships}")).funded();
        !sketch.red(&format!("RedFleet {enemy} ships:Frigates")).play().turn("RedFleet: hold").moves("Fleet").is_empty()
    };
    assert!(moved("Frigates", "22.2"));
    assert!(!moved("Transports", "22.2") && !moved("Frigates", "20.4"));
    assert!(!moved("Frigates, Foot 20.2 aboard:Fleet men:900", "22.2"));
}

#[test]
fn z3_a_reaction_saves_up_for_a_hex_upriver() {
    let sketch =
        Sketch::strait().river("through: [(6, 6), (6, 13)], navigable: 6").blue("Fleet L ships:Gunboats").funded();
    let mut table = sketch.red("RedFleet 6.7 ships:Gunboats, Absentee Far").play();
    assert_eq!(table.turn("Fleet: interaction 1; RedFleet: hold").sea_fight().unwrap().cell, table.cell("6.7"));
}

#[test]
fn what_unseen_ships_and_characters_do_changes_nothing_that_a_side_is_shown() {
    let sketch =
        Sketch::strait().owner("Red", "T").port("T").blue("Foot A, Fleet A ships:Frigates+2*Transports").funded();
    let sketch = sketch.characters("Spy A").red("RedFoot T, RedFleet T ships:Frigates+2*Transports").funded();
    let sketch = sketch.characters("Agent T");
    let hidden = "RedFoot: embark RedFleet; RedFleet: load, sail 32.4; RedFleet frigates: sail 30.4; Agent: move 30.2";
    let [mut one, mut other] = ["", hidden].map(|orders| {
        let mut table = sketch.play();
        table.turn(orders);
        table
    });
    let shown = |table: &mut Table| {
        let (view, blue) = (table.view("Blue"), table.side("Blue"));
        let computer = Level::ALL.map(|level| ai::orders(level, &view, &mut table.game.ai_dice(blue)));
        let forecast =
            table.write("Foot: embark Fleet; Fleet: load, sail 30.4, sail T, land; Spy: move 12.2, scout").forecast();
        (view.commands, view.characters, view.knowledge, table.game.events_for(blue), computer, forecast)
    };
    assert_ne!(one.at("RedFoot"), other.at("RedFoot"));
    assert_eq!(shown(&mut one), shown(&mut other));
}
