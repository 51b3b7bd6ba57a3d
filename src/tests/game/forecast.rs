//! The forecast against what then happens.

use crate::game::Activity;
use crate::model::{Happening, road_use};
use crate::tests::kit::{Sketch, Table, westburg};

fn assert_comes_true(table: &mut Table) {
    let forecast = table.forecast();
    assert!(forecast.days.len() > 1);
    for day in &forecast.days {
        let view = table.idle(1).view("Blue");
        assert_eq!(day.day, view.today);
        assert_eq!(day.positions, view.commands.iter().map(|command| (command.id(), command.cell())).collect());
        assert_eq!(day.roads, road_use(table.events()));
    }
}

#[test]
fn it_comes_true_when_no_enemy_or_die_interferes() {
    let sheets = [
        "I Corps HQ: column Farmarkt",
        "Wing HQ: march Eastville, all",
        "I Corps HQ: column Farmarkt, lead 1st Cavalry; Wing HQ: march Sideton",
        "I Corps HQ: column Farmarkt, then Midville",
        "1st Mixed: march Farmarkt, from 1809-06-16",
    ];
    for sheet in sheets {
        assert_comes_true(westburg(1).write(sheet));
    }
}

#[test]
fn it_takes_in_standing_orders_and_couriers_already_riding() {
    let mut table = Sketch::roads("A-B-C-D-E-F-G-H").rule("couriers: true").blue("HQ A, Foot1 A, Foot2 H").play();
    assert_comes_true(table.turn("Foot1: march D, then G; Foot2: march F"));
    assert_eq!(table.at("Foot1 Foot2"), "G F");
}

#[test]
fn another_seed_changes_nothing() {
    let forecast =
        |seed| westburg(seed).write("I Corps HQ: march Bridgeton, all; 1st Mixed: march Eastville, forced").forecast();
    assert!((2..=5).all(|seed| forecast(seed) == forecast(1)));
}

#[test]
fn it_changes_nothing_in_the_game_or_in_the_next_forecast() {
    let mut table = westburg(1);
    let (state, first) = (table.write("Wing HQ: march Bridgeton, all").game.snapshot(), table.forecast());
    Sketch::roads("A-B").blue("Foot A").play().write("Foot: march B").forecast();
    assert_eq!((table.game.snapshot(), table.forecast()), (state, first));
}

#[test]
fn the_march_table_says_who_waits_and_why_and_when_the_courier_arrives() {
    let sketch = Sketch::roads("B-C").narrow("A-B", 1).rule("couriers: true");
    let mut table = sketch.blue("HQ A, Mixed A, Foot A, Outpost C").play();
    let forecast = table.write("Mixed: march B; Foot: march C; Outpost: march B").forecast();
    let activities = |name| forecast.entries(table.id(name)).iter().map(|entry| entry.activity).collect::<Vec<_>>();
    assert_eq!(activities("Foot"), [Activity::Waits, Activity::Marches, Activity::Arrives]);
    assert_eq!(activities("Outpost"), [Activity::Courier, Activity::Arrives]);
    let wait = &forecast.entries(table.id("Foot"))[0];
    assert_eq!(wait.detail, "The A–B road is full (1 of 1). The last place goes to Mixed.");
}

#[test]
fn a_fight_is_stated_as_a_chance_and_ends_the_commands_forecast() {
    let mut table = Sketch::roads("A-B-C").blue("Foot A").red("RedFoot B").play();
    let forecast = table.write("Foot: march C, via B").forecast();
    let outlooks = forecast.days.iter().flat_map(|day| &day.events).filter_map(|event| match &event.what {
        Happening::Outlook(outlook) => Some(outlook.chance),
        _ => None,
    });
    assert!(matches!(outlooks.collect::<Vec<_>>()[..], [1..=99]));
    assert_eq!(forecast.entries(table.id("Foot")).last().unwrap().activity, Activity::Fights);
}
