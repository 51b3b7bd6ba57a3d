//! Troops go aboard, are carried and land (N2, N4, M3).

use crate::model::{Delay, Fate, News, Obstacle, SeaNews};
use crate::tests::kit::{Sketch, Table, how_often};

/// Foot has 5 regiments, and the fleet room for 8.
pub fn transport(others: &str) -> Sketch {
    Sketch::strait().blue(&format!("Foot A, Fleet A ships:2*Transports{others}")).funded()
}

pub const CROSSING: &str = "Foot: embark Fleet, onward 2.8; Fleet: load, sail K, land";

#[test]
fn n4_troops_lose_the_days_aboard_and_march_on_once_landed() {
    let mut table = transport("").play();
    table.turn(CROSSING);
    assert_eq!([table.day_of("Foot", "embark"), table.day_of("Foot", "landing")], [Some(1), Some(5)]);
    assert_eq!((table.moves("Foot"), table.carrier("Foot")), ("7:2.7".into(), None));
    assert_eq!(table.idle(1).at("Foot Fleet"), "2.8 K");
}

#[test]
fn n4_a_crossing_takes_the_same_days_in_a_day_scenario() {
    let mut table = transport("").field("turn: Day").play();
    assert_eq!(table.write(CROSSING).track("Foot", 4), "A 2.3 2.5 K");
    assert_eq!(table.carrier("Foot"), Some("Fleet"));
    assert_eq!(table.track("Foot", 3), "K K 2.7");
}

#[test]
fn n2_landing_costs_one_at_a_port_two_on_clear_ground_or_at_a_city_and_three_elsewhere() {
    let cost = |change: fn(Sketch) -> Sketch| {
        let sketch =
            Sketch::strait().rule("sailing_allowance: 7").blue("Foot 2.5 aboard:Fleet, Fleet 2.5 ships:2*Transports");
        change(sketch.funded()).play().turn("Fleet: sail K, land").day_of("Foot", "landing").unwrap() - 1
    };
    let beaches: [fn(Sketch) -> Sketch; 5] = [
        |sketch| sketch.owner("Blue", "K").port("K"),
        |sketch| sketch,
        |sketch| sketch.ground('h', &[(2, 6)]).city("Blue", "K", ""),
        |sketch| sketch.owner("Red", "K").port("K"),
        |sketch| sketch.ground('h', &[(2, 6)]),
    ];
    assert_eq!(beaches.map(cost), [1, 2, 2, 2, 3]);
}

#[test]
fn n4_commands_share_a_fleet_and_each_boards_whole_or_not_at_all() {
    let mut table = transport(", Second A, Small A of:3*Militia, HQ A").play();
    table.turn("Foot: embark Fleet; Second: embark Fleet; Small: embark Fleet; HQ: embark Fleet");
    assert_eq!(["Foot", "Second", "Small", "HQ"].map(|name| table.carrier(name).is_some()), [true, false, true, true]);
    assert_eq!(table.obstacle("Second"), Some(Obstacle::NoRoom { needs: 5, room: 3 }));
}

#[test]
fn n4_ships_wait_for_troops_on_the_march_and_troops_for_their_ships() {
    let mut table = transport(", Late 2.0 men:900").play();
    table.turn("Late: go A, embark Fleet; Fleet: load, sail 2.4");
    assert_eq!(
        (table.waited("Fleet"), table.day_of("Late", "embark")),
        (Some(Delay::ToLoad(table.id("Late"))), Some(4))
    );
    table.turn("Foot: embark Fleet; Fleet: sail A, load");
    assert_eq!(table.day_of("Foot", "embark"), Some(9));
}

#[test]
fn n4_ships_with_nobody_to_load_or_land_say_so_and_sail_on() {
    for (call, why) in [("load", Obstacle::NobodyToLoad), ("land", Obstacle::NobodyAboard)] {
        let mut table = transport("").play();
        table.turn(&format!("Fleet: {call}, sail K"));
        assert_eq!((table.obstacle("Fleet"), table.at("Fleet Foot")), (Some(why), "K A".into()));
    }
}

#[test]
fn m3_e_embarks_on_a_named_fleet_and_d_lands_a_named_command() {
    let mut table = transport(", Small 2.1 men:900").play();
    table.turn("Foot: steps E(Fleet); Small: steps 4 E(Fleet) 4; Fleet: steps E 4 4 4 4 D(Small) 1").idle(1);
    assert_eq!((table.at("Small Foot"), table.carrier("Foot")), ("2.7 2.5".into(), Some("Fleet")));
}

#[test]
fn n4_all_takes_a_whole_corps_aboard_and_an_order_given_at_sea_holds_from_the_beach() {
    let sketch = Sketch::strait().blue("HQ A, Foot A under:HQ, Fleet A ships:2*Transports").funded();
    let mut table = sketch.play();
    assert_eq!(table.turn("HQ: embark Fleet, all; Fleet: load, sail 2.4").at("HQ Foot"), "2.4 2.4");
    assert_eq!(table.turn("HQ: march L, all").at("HQ Foot"), "2.4 2.4");
    assert_eq!(table.turn("Fleet: sail K, land HQ").at("HQ Foot"), "L L");
}

#[test]
fn r7_a_column_leaves_out_a_division_that_is_aboard() {
    let commands = "HQ A, Mixed 2.4 under:HQ aboard:Fleet, Foot A under:HQ, Fleet 2.4 ships:2*Transports";
    let mut table = Sketch::strait().blue(commands).funded().play();
    assert_eq!(table.turn("HQ: column B").at("HQ Foot Mixed"), "B B 2.4");
    assert_eq!((table.news("Foot").len(), table.command("Mixed").orders.travels()), (2, false));
}

#[test]
fn n4_a_lone_regiment_passes_only_to_and_from_a_city_or_a_division() {
    let lands = |sketch: Sketch, others: &str| {
        let mut table = sketch.city("Blue", "A", "").play();
        table.turn(&format!("Foot foot artillery: embark Fleet; {others}; Fleet: load, sail K, land"));
        (table.at("Fleet"), table.carrier("Foot foot artillery").is_none(), table.obstacle("Foot foot artillery"))
    };
    assert_eq!(lands(transport(""), ""), ("K".into(), false, Some(Obstacle::LooseRegiment)));
    for (sketch, others) in
        [(transport("").city("Blue", "K", ""), ""), (transport(", Other K"), ""), (transport(""), "Foot: embark Fleet")]
    {
        assert_eq!(lands(sketch, others), ("K".into(), true, None));
    }
}

#[test]
fn n4_a_garrison_that_embarks_is_a_garrison_no_longer() {
    let sketch = Sketch::strait().city("Blue", "A K", "").blue("Foot A garrison:true, Fleet A ships:2*Transports");
    let mut table = sketch.funded().play();
    assert_eq!(table.turn("Foot: embark Fleet; Fleet: load, sail K, land").at("Foot"), "K");
    assert!(!table.is_inside("Foot"));
}

#[test]
fn n4_troops_for_a_besieged_port_land_straight_into_its_garrison() {
    let sketch = transport(", Guard K garrison:true").city("Blue", "K", "").port("K").red("RedFoot K men:6000");
    let mut table = sketch.play();
    table.turn("RedFoot: hold; Foot: embark Fleet, garrison; Fleet: load, sail K, land");
    assert_eq!(table.day_of("Foot", "garrison"), table.day_of("Foot", "landing"));
    assert!(table.is_inside("Foot") && table.at("Foot") == "K");
}

#[test]
fn n4_troops_landed_on_an_enemy_fight_him_and_those_aboard_hold_nothing() {
    let sketch = transport("").owner("Red", "K").red("RedFoot K men:1000 stance:Defend odds:Never, Absentee Far");
    let mut table = sketch.play();
    table.turn("Foot: embark Fleet; Fleet: load, sail K; RedFoot: hold");
    assert_eq!((table.battle(), table.owner("K")), (None, Some("Red")));
    assert!(table.turn("Fleet: land").battle().is_some());
    assert_eq!(table.owner("K"), Some("Blue"));
}

#[test]
fn n4_troops_aboard_eat_nothing_and_starve_only_if_the_fleet_is_unpaid() {
    let sketch =
        Sketch::strait().rule("starvation_loss: 100").blue("Foot 2.4 aboard:Fleet, Fleet 2.4 ships:2*Transports");
    let mut table = sketch.with("treasury: 8").play();
    assert_eq!((table.idle(2).regiments("Foot"), table.supply("Foot")), (5, 5));
    assert_eq!(table.idle(1).at("Foot Fleet"), "lost 2.4");
}

/// A week at sea that each squadron has this chance of not surviving.
fn wrecked(commands: &str, chance: u8, seed: u64) -> Table {
    let sketch = Sketch::strait().rule(&format!("fleet_attrition: {chance}")).blue(&format!("Home B, {commands}"));
    let mut table = sketch.funded().seeded(seed);
    table.idle(1);
    table
}

const IN_A_FLEET: &str = "Foot 9.4 aboard:Fleet of:6*Militia, Other 9.4 aboard:Fleet of:4*Militia, HQ 9.4 aboard:Fleet,
    Fleet 9.4 ships:3*Transports";
const IN_AN_ARMADA: &str =
    "Foot 9.4 aboard:Armada of:6*Militia, Other 9.4 aboard:Fleet2 of:4*Militia, HQ 9.4 aboard:Armada,
    Armada 9.4, Fleet 9.4 under:Armada ships:Transports, Fleet2 9.4 under:Armada ships:2*Transports";

#[test]
fn n4_just_those_regiments_drown_that_the_ships_left_cannot_hold() {
    for (commands, fleets) in [(IN_A_FLEET, &["Fleet"][..]), (IN_AN_ARMADA, &["Fleet", "Fleet2"])] {
        let partly_drowned = how_often(16, |seed| {
            let table = wrecked(commands, 35, seed);
            let (room, left) = (
                4 * fleets.iter().map(|fleet| table.squadrons(fleet)).sum::<usize>(),
                ["Foot", "Other"].map(|name| table.regiments(name)),
            );
            // Those aboard one fleet of an armada go down with it.
            let can_live = if fleets.len() == 2 && table.squadrons("Fleet2") == 0 { 6 } else { 10 };
            assert_eq!((left[0] + left[1], table.find("HQ").is_some()), (room.min(can_live), room > 0));
            table.news("Foot").iter().any(|news| matches!(news, News::Sea(SeaNews::Drowned(_))))
        });
        assert!(partly_drowned > 3);
    }
}

#[test]
fn n4_everyone_aboard_is_lost_with_the_last_squadron_and_counts_for_the_enemy() {
    for commands in [IN_A_FLEET, IN_AN_ARMADA] {
        let (table, safe) = (wrecked(commands, 100, 1), wrecked(commands, 0, 1));
        assert_eq!(table.view("Blue").commands.len(), 1);
        assert_eq!(table.news("Foot"), [News::Lost { fate: Fate::AtSea, men: safe.men("Foot") }]);
        assert_eq!(table.standing("Blue").men_lost, u64::from(safe.men("Foot") + safe.men("Other") + 900));
    }
}

#[test]
fn n4_troops_stop_waiting_for_ships_that_are_lost() {
    let sketch = Sketch::strait().rule("fleet_attrition: 100").blue("Foot A, Fleet 9.4 ships:2*Transports").funded();
    let mut table = sketch.play();
    assert_eq!(table.turn("Foot: embark Fleet").obstacle("Foot"), Some(Obstacle::ShipsLost));
    assert_eq!(table.command("Foot").orders.passage, None);
}

#[test]
fn a_crossing_is_told_in_plain_words() {
    let told =
        transport("").ground('h', &[(2, 6)]).play().turn("Foot: embark Fleet; Fleet: load, sail K, land").dispatches();
    let expected = [
        "Foot went aboard Fleet at A, making 5 regiments in room for 8.",
        "Fleet put out from A.",
        "Fleet lay at K: what comes next costs more than a day's sailing points.",
        "Foot landed from Fleet at K.",
    ];
    assert!(expected.iter().all(|&sentence| told.contains(&sentence.into())), "{told:#?}");
}
