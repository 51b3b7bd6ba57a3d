//! The forecast of voyages, landings and sea fights, and its warnings.

use crate::game::Concern;
use crate::tests::campaign::sea::fights::{clash, rivals};
use crate::tests::campaign::sea::transport::{CROSSING, transport};
use crate::tests::kit::{Sketch, Table};

fn briefs(table: &Table, name: &str) -> Vec<String> {
    table.forecast().entries(table.id(name)).iter().map(|entry| format!("{}:{}", entry.day.0, entry.brief)).collect()
}

#[test]
fn the_forecast_of_a_crossing_comes_true_day_by_day() {
    let mut table = transport("").field("turn: Day").play();
    let forecast = table.write(CROSSING).forecast();
    assert!(forecast.days.len() >= 7);
    for day in &forecast.days {
        table.idle(1);
        assert!(["Foot", "Fleet"].iter().all(|name| day.positions[&table.id(name)] == table.command(name).cell()));
    }
}

#[test]
fn the_march_table_gives_the_days_of_embarking_and_landing_and_the_room_taken() {
    let mut table = transport("").play();
    assert_eq!(briefs(table.write(CROSSING), "Foot")[..2], ["1:embarks", "5:lands"]);
    assert_eq!(table.forecast().entries(table.id("Foot"))[0].detail, "5 of the 8 places aboard Fleet are then taken.");
}

#[test]
fn n5_the_staff_warns_of_a_week_that_ends_at_sea_or_unpaid() {
    for turn in ["turn: Week", "turn: Day"] {
        let concerns = |sketch: Sketch, order| sketch.field(turn).play().write(order).concerns();
        assert_eq!(concerns(transport(""), "Fleet: sail 2.4"), [Concern::AtSea], "{turn}");
        assert_eq!(
            concerns(transport(", SeaFleet 2.4 ships:Frigates"), "SeaFleet: sail A; Fleet: sail K"),
            [],
            "{turn}"
        );
        assert_eq!(
            concerns(Sketch::strait().blue("Fleet A ships:Frigates"), "Fleet: sail K"),
            [Concern::Unpaid],
            "{turn}"
        );
    }
    let mut table = transport("").field("turn: Day").play();
    assert_eq!(table.turn("Fleet: steps 0 4").concerns(), [Concern::AtSea]);
}

#[test]
fn n5_the_staff_warns_of_a_hostile_coast_only_if_it_knows_of_the_enemy() {
    let concerns = |others| transport(others).red("RedFoot 2.8").play().write("Fleet: sail K; Foot: hold").concerns();
    assert!(!concerns("").contains(&Concern::AtSea));
    assert!(concerns(", HQ 2.10").contains(&Concern::AtSea));
}

#[test]
fn n6_the_chance_given_for_a_sea_fight_is_the_chance_of_winning_it() {
    let sketch = rivals("6*Frigates", "7*Frigates");
    let mut table = sketch.play();
    let forecast = table.write("Fleet: sail 22.4").forecast();
    let (day, outlook) = forecast.sea_outlook(table.id("Fleet")).unwrap();
    let wins = |seed| clash(&sketch, seed, "", "").sea_fight().unwrap().forces[0].side == table.side("Blue");
    let won = crate::tests::kit::how_often(50, wins) as u32;
    assert!(day.0 == 2 && outlook.chance.abs_diff(2 * won) <= 12, "{} against {won} of 50", outlook.chance);
    assert!(table.concerns().contains(&Concern::PoorOdds));
}

#[test]
fn the_forecast_leaves_an_enemy_outside_his_port_if_he_was_seen_there() {
    let sketch = Sketch::strait().owner("Red", "K").port("K").blue("Fleet 2.4 ships:Frigates").funded();
    let mut table = sketch.red("RedFleet K ships:Frigates").funded().play();
    table.turn("RedFleet: offshore; Fleet: hold").write("Fleet: steps 0 0 4 4");
    assert!(table.forecast().sea_outlook(table.id("Fleet")).is_some());
}

#[test]
fn the_staff_warns_of_troops_left_behind_and_of_a_character_out_of_range() {
    let mut table = transport(", Second A").characters("Spy A").play();
    let forecast = table.write("Foot: embark Fleet; Second: embark Fleet; Spy: move 15.2").forecast();
    let expected = [
        "Second: on 13 June it cannot embark: it has 5 regiments, and the ships have room for 3.",
        "Spy: the order will fail: it would end 13 hexes from where the turn began, and the range is 12.",
    ];
    assert_eq!(forecast.warnings.iter().map(|warning| &warning.text).collect::<Vec<_>>(), expected);
}
