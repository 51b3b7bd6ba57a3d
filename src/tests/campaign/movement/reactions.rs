//! Interaction orders (Z3), and the zone that sets them off (Z1).

use crate::model::{News, Reaction};
use crate::tests::kit::{Sketch, Table};

/// Blue's horse at 20.6 sees 3,000 men two hexes north and 6,000 two hexes south. They stand still, and so does a fight.
fn between_two(blue: &str) -> Sketch {
    let sketch = Sketch::roads("A-B").weeks().scale(1).blue(blue);
    sketch.red("RedHQ Far stance:Defend odds:Never, Small 20.4 under:RedHQ men:3000, Large 20.8 under:RedHQ men:6000")
}

const HORSE: &str = "Horse 20.6 type:Light_horse stance:Defend odds:Never";

fn week(sketch: &Sketch, orders: &str) -> Table {
    let mut table = sketch.play();
    table.turn(&format!("RedHQ: interaction none; {orders}"));
    table
}

fn reaction(table: &Table, name: &str) -> Option<Reaction> {
    table.news(name).iter().find_map(|news| if let News::Marched(marched) = news { marched.reaction } else { None })
}

#[test]
fn z3_orders_one_and_two_advance_on_the_largest_and_the_smallest_enemy() {
    let end = |number| week(&between_two(HORSE), &format!("Horse: interaction {number}")).moves("Horse");
    assert_eq!([end(1), end(2)], ["1:20.7 2:20.8", "1:20.5 2:20.4"]);
}

#[test]
fn z3_order_four_keeps_next_to_the_first_enemy_who_is_the_nearest_and_then_the_largest() {
    assert_eq!(week(&between_two(HORSE), "Horse: interaction 4").moves("Horse"), "1:20.7");
    let sketch = Sketch::roads("A-B").weeks().scale(1).blue(HORSE);
    let nearer = sketch.red("RedHQ Far, Small 20.5 under:RedHQ men:3000, Large 20.8 under:RedHQ men:6000");
    assert_eq!(week(&nearer, "Horse: interaction 4").at("Horse"), "20.6");
}

#[test]
fn z3_a_follower_keeps_up_with_an_enemy_on_the_move() {
    let sketch = Sketch::roads("A-B").weeks().scale(1).blue(HORSE).red("RedHQ Far, RedFoot 20.7");
    assert_eq!(week(&sketch, "RedFoot: straight 20.13").at("Horse RedFoot"), "20.10 20.11");
}

#[test]
fn z3_orders_three_and_five_join_and_follow_the_first_ally() {
    let sketch =
        Sketch::roads("A-B").weeks().scale(1).blue(HORSE).side("Green", "Ally 20.8").red("RedHQ Far, RedFoot Far");
    let sketch = sketch.treaty("Blue", "Green", "Allied");
    let end = |number| week(&sketch, &format!("Horse: interaction {number}")).at("Horse");
    assert_eq!([end(3), end(5)], ["20.8", "20.7"]);
}

#[test]
fn z3_order_six_retreats_until_no_enemy_is_in_the_zone() {
    let sketch = Sketch::roads("A-B").weeks().scale(1).blue(HORSE).red("RedHQ Far, RedFoot 20.7 under:RedHQ");
    let table = week(&sketch, "Horse: interaction retreat");
    assert_eq!(table.command("Horse").cell().distance(table.cell("20.7")), 3);
}

#[test]
fn z3_the_default_is_to_follow_in_a_week_scenario_for_those_with_no_movement_order() {
    let sketch = between_two(HORSE);
    assert_eq!(reaction(&week(&sketch, ""), "Horse"), Some(Reaction::FollowEnemy));
    assert_eq!(week(&sketch, "Horse: hold").at("Horse"), "20.6");
    assert_eq!(week(&sketch.field("turn: Day"), "").idle(3).at("Horse"), "20.6");
}

#[test]
fn z3_reactions_spend_ordinary_movement() {
    let sketch = between_two("Foot 20.6 of:Light_horse+Line_infantry stance:Defend odds:Never");
    assert_eq!(week(&sketch, "Foot: interaction 1").moves("Foot"), "2:20.7 4:20.8");
}

#[test]
fn z3_a_reaction_interrupts_a_march_which_goes_on_once_the_zone_is_clear() {
    let sketch = Sketch::roads("A-B").weeks().scale(1).rule("starvation_loss: 0").blue("Horse 20.3 type:Light_horse");
    let mut table = week(&sketch.red("RedHQ Far, RedFoot 20.7 under:RedHQ"), "Horse: straight 20.13, interaction 6");
    assert!(table.moves("Horse").starts_with("1:20.4 2:20.5 3:"));
    assert_eq!(reaction(&table, "Horse"), Some(Reaction::Retreat));
    assert_eq!(table.turn("RedFoot: straight 30.7").idle(2).at("Horse"), "20.13");
}

#[test]
fn z3_reactions_never_move_garrisons_or_besiegers() {
    let sketch = Sketch::roads("A-B").weeks().city("Red", "B", "stores: 4").blue("Foot B, Horse 6.4");
    let mut table = sketch.red("Guard B garrison:true men:4000, Relief 6.0 men:1000").play();
    table.turn("Foot: city blockade, interaction 1; Guard: interaction 1; Horse: hold; Relief: hold");
    assert_eq!(table.at("Foot Guard"), "B B");
    assert!(table.city("B").investment.is_some());
}

#[test]
fn z3_under_withdraw_an_advance_becomes_a_retreat() {
    for number in [1, 2] {
        let table = week(&between_two(HORSE), &format!("Horse: stance withdraw, interaction {number}"));
        assert_eq!(reaction(&table, "Horse"), Some(Reaction::Retreat));
    }
}

#[test]
fn b2_twenty_regiments_that_meet_fifty_go_from_skirmish_to_withdraw_and_from_order_two_to_six() {
    let horse = |regiments| ["Light_horse"; 50][..regiments].join("+");
    let sketch = Sketch::roads("A-B").weeks().blue(&format!("Horse 20.6 of:{}", horse(20)));
    let sketch = sketch.red(&format!("RedHQ Far, RedHorse 20.8 under:RedHQ of:{}", horse(50)));
    let does = |odds| reaction(&week(&sketch, &format!("Horse: stance skirmish, odds {odds}, interaction 2")), "Horse");
    assert_eq!([does("0.5"), does("never")], [Some(Reaction::Retreat), Some(Reaction::AdvanceOnSmallest)]);
}

#[test]
fn z3_a_rout_sets_order_six() {
    let sketch = Sketch::roads("A-B").weeks().scale(1).blue("Foot 20.2 men:3000 stance:Defend odds:Never");
    let sketch = sketch.red("RedHQ Far, RedFoot 20.2 under:RedHQ men:9000 stance:Attack");
    let table = week(&sketch, "Foot: interaction 1");
    assert!(table.battle().unwrap().routed);
    assert_eq!(reaction(&table, "Foot"), Some(Reaction::Retreat));
}

#[test]
fn z3_a_headquarters_rides_with_its_troops_and_takes_its_place_on_the_road() {
    let sketch = Sketch::roads("A-K").weeks().blue("HQ A, Foot A under:HQ").red("RedHQ Far, RedFoot 2.4 under:RedHQ");
    let table = week(&sketch, "");
    assert_eq!((table.at("HQ Foot").as_str(), table.used("A", "K")), ("2.3 2.3", 2));
}

#[test]
fn z3_a_headquarters_aboard_ship_stays_there_when_its_troops_react() {
    for (aboard, carrier) in [("", None), (" aboard:Fleet", Some("Fleet"))] {
        let blue = format!("HQ A{aboard}, Foot A under:HQ stance:Defend odds:Never, Fleet A ships:2*Transports");
        let red = "RedHQ K stance:Defend odds:Never, RedFoot 4.2 under:RedHQ";
        let table = week(&Sketch::strait().blue(&blue).funded().red(red), "Foot: interaction 1");
        assert_ne!(table.at("Foot"), "A");
        assert_eq!((table.carrier("HQ"), table.at("HQ") == "A"), (carrier, carrier.is_some()));
    }
}

#[test]
fn z1_an_enemy_beyond_the_zone_or_hidden_in_its_second_ring_sets_off_no_reaction() {
    let stays = |sketch: Sketch, at: &str| {
        let sketch = sketch.weeks().blue(HORSE).red(&format!("RedHQ Far, RedFoot {at} under:RedHQ"));
        week(&sketch, "Horse: interaction 1").at("Horse") == "20.6"
    };
    let plain = Sketch::roads("A-B");
    assert!(!stays(plain.clone(), "20.8"));
    assert!(stays(plain.clone(), "20.9"));
    assert!(stays(plain.clone().ground('f', &[(20, 8)]), "20.8"));
    assert!(stays(plain.ground('h', &[(20, 7)]), "20.8"));
}
