//! What each part of a brief does, on small maps.

use super::{carried_out, everyone_to, planned};
use crate::campaign::planner::{Bottleneck, Brief, Omission, Plan};
use crate::model::{Day, Stance, Verb};
use crate::tests::kit::Sketch;

fn days(plan: &Plan) -> Vec<u32> {
    plan.arrivals.values().map(|day| day.0).collect()
}

fn forced(plan: &Plan) -> Vec<bool> {
    plan.rows.iter().map(|row| row.orders.iter().filter_map(|order| order.march()).any(|march| march.forced)).collect()
}

#[test]
fn on_open_roads_the_orders_are_the_plain_ones() {
    let mut table = Sketch::roads("A-B-C").blue("Foot1 A, Foot2 B, Foot3 C").play();
    let brief = everyone_to(&table, "C");
    let plan = carried_out(&mut table, &brief);
    assert_eq!(plan.orders, [table.order("Foot1: march C"), table.order("Foot2: march C")]);
    assert_eq!((days(&plan), plan.bottleneck), (vec![2, 1, 0], None));
}

#[test]
fn a_long_way_round_is_taken_when_it_beats_the_queue() {
    let roads = Sketch::roads("A-K-L-M-C-B").narrow("A-B", 1);
    let commands: Vec<String> = (1..=9).map(|number| format!("Foot{number} A")).collect();
    let mut table = roads.blue(&commands.join(",")).play();
    let brief = everyone_to(&table, "B");
    let plan = carried_out(&mut table, &brief);
    assert_eq!(plan.last_arrival(), Some(Day(5)));
    assert_eq!(plan.bottleneck, Some(Bottleneck { legs: vec![table.leg("A", "B")], otherwise: Day(1) }));
}

#[test]
fn a_full_road_that_delays_only_the_early_is_no_bottleneck() {
    let table = Sketch::roads("B-C-D-E-F").narrow("A-B", 1).blue("Foot1 A, Foot2 A, Foot3 F").play();
    let plan = planned(&table, &Brief { by: Some(Day(3)), ..everyone_to(&table, "B") });
    assert_eq!((days(&plan), plan.days_late, plan.bottleneck), (vec![1, 2, 4], 1, None));
}

#[test]
fn narrow_legs_in_a_row_are_named_together() {
    let table = Sketch::roads("C-D").narrow("A-B", 1).narrow("B-C", 1).blue("Foot1 A, Foot2 A").play();
    let legs = planned(&table, &everyone_to(&table, "D")).bottleneck.unwrap().legs;
    assert_eq!(legs, [table.leg("A", "B"), table.leg("B", "C")]);
}

#[test]
fn together_holds_back_the_near_and_goes_round_to_another_road_in() {
    let roads = Sketch::roads("A-B B-L-M").narrow("B-C", 1).narrow("M-C", 2);
    let mut table = roads.rule("couriers: true").blue("Foot1 A, Foot2 B, Horse B").play();
    let brief = Brief { together: true, ..everyone_to(&table, "C") };
    let plan = carried_out(&mut table, &brief);
    assert_eq!((days(&plan), plan.apart), (vec![4, 4, 4], false));
}

#[test]
fn together_says_when_the_roads_in_cannot_take_them_all() {
    let table = Sketch::roads("A-B").narrow("B-C", 2).blue("Foot1 A, Foot2 A, Horse B").play();
    let plan = planned(&table, &Brief { together: true, ..everyone_to(&table, "C") });
    assert!(plan.apart);
    assert_eq!((plan.last_arrival(), plan.bottleneck.unwrap().legs), (Some(Day(2)), vec![table.leg("B", "C")]));
}

#[test]
fn a_command_on_the_march_is_halted_to_wait_for_the_others() {
    let mut table = Sketch::roads("A-B-C-D-E-F-G-H").blue("Foot1 A, Foot2 H").play();
    table.turn("Foot2: march F");
    let brief = Brief { together: true, ..everyone_to(&table, "F") };
    let plan = carried_out(&mut table, &brief);
    assert_eq!((days(&plan), &plan.rows[1].orders[0].verb), (vec![6, 6], &Verb::Hold));
}

#[test]
fn marches_are_forced_only_if_allowed_and_only_where_that_gains() {
    let table = Sketch::roads("A-B-C-D-E").blue("Foot1 A, Foot2 D").play();
    let ask = |forced, by: Option<u32>| planned(&table, &Brief { forced, by: by.map(Day), ..everyone_to(&table, "E") });
    let cases = [
        (ask(false, Some(2)), [false, false], [4, 1], 2),
        (ask(true, None), [true, false], [2, 1], 0),
        (ask(true, Some(4)), [false, false], [4, 1], 0),
        (ask(true, Some(3)), [true, false], [2, 1], 0),
        (ask(true, Some(1)), [true, false], [2, 1], 1),
    ];
    for (plan, forcing, arrivals, late) in cases {
        assert_eq!((forced(&plan), days(&plan), plan.days_late), (forcing.to_vec(), arrivals.to_vec(), late));
    }
}

#[test]
fn a_long_march_goes_by_follow_on_orders_beyond_the_usual_forecast() {
    let roads = Sketch::roads("A-B-C-D-E-F-G-H-I-J-T-S-R-Q-P").rule("couriers: true");
    let mut table = roads.blue("HQ A, Foot A, Horse C").play();
    let brief = Brief { together: true, ..everyone_to(&table, "P") };
    let plan = carried_out(&mut table, &brief);
    assert_eq!((days(&plan), plan.rows[2].courier_days), (vec![14, 14, 14], 1));
}

#[test]
fn known_enemies_and_towns_to_avoid_are_gone_round() {
    let roads = Sketch::roads("A-B-C A-K-L-M-C");
    let mut table = roads.clone().blue("Foot A").red("Enemy B").play();
    let brief = everyone_to(&table, "C");
    assert_eq!(days(&carried_out(&mut table, &brief)), [4]);
    let mut table = roads.blue("Foot A").play();
    let barred = Brief { avoid: vec![table.town("B"), table.town("L")], ..brief.clone() };
    assert_eq!(planned(&table, &barred).left_out, [(table.id("Foot"), Omission::Barred)]);
    let brief = Brief { avoid: vec![table.town("B")], ..brief };
    assert_eq!(days(&carried_out(&mut table, &brief)), [4]);
}

#[test]
fn a_headquarters_does_not_meet_the_enemy_at_the_goal_before_its_troops() {
    let table = Sketch::roads("A-B-C-D").blue("HQ C, Foot A under:HQ, Horse C").red("Enemy D").play();
    let brief = Brief::new(vec![table.id("HQ"), table.id("Foot")], table.town("D"));
    assert_eq!(days(&planned(&table, &brief)), [3, 3]);
}

#[test]
fn commands_in_open_country_and_in_garrison_come_in_with_the_rest() {
    let roads = Sketch::roads("A-B-C-D").city("Blue", "B", "walls: 2").rule("couriers: true");
    let roads = roads.ground('h', &[(2, 3), (2, 4), (2, 5), (1, 3), (1, 4), (3, 3), (3, 4)]);
    let mut table = roads.blue("Foot1 C, Foot2 2.6, Foot3 B").play();
    table.turn("Foot3: hold, garrison").idle(1);
    assert!(table.command("Foot3").position.in_garrison);
    let brief = Brief { together: true, ..everyone_to(&table, "D") };
    let plan = carried_out(&mut table, &brief);
    assert_eq!((plan.arrivals.len(), plan.apart), (3, false));
}

#[test]
fn those_that_cannot_march_are_left_out_with_the_reason() {
    let table = Sketch::roads("A-B-C E-F").blue("Foot1 A, Foot2 B, Foot3 E").red("Enemy A").play();
    let plan = planned(&table, &everyone_to(&table, "C"));
    assert_eq!(plan.left_out, [(table.id("Foot1"), Omission::InContact), (table.id("Foot3"), Omission::NoRoad)]);
    let table = Sketch::strait().blue("Foot1 A aboard:Fleet, Fleet A ships:4*Transports").play();
    let plan = planned(&table, &everyone_to(&table, "B"));
    assert_eq!(plan.left_out, [(table.id("Foot1"), Omission::Aboard), (table.id("Fleet"), Omission::Ships)]);
}

#[test]
fn the_plan_replaces_its_commands_marches_and_keeps_their_instructions_and_all_other_orders() {
    let mut table = Sketch::roads("K-A").narrow("A-B", 1).blue("Foot1 A, Foot2 A").play();
    table.write("Foot1: march B; Foot2: march K, stance defend");
    let brief = Brief::new(vec![table.id("Foot2")], table.town("B"));
    let orders = planned(&table, &brief).written_into(table.game.draft(table.side("Blue")));
    assert_eq!((orders.len(), &orders[0]), (2, &table.order("Foot1: march B")));
    assert_eq!(orders[1].instructions.stance.and_then(|stance| stance.own()), Some(Stance::Defend));
    assert_eq!(days(&carried_out(&mut table, &brief)), [1]);
}

#[test]
fn nobody_goes_round_through_the_enemys_country() {
    let roads = Sketch::roads("A-K-L-B").narrow("A-B", 1).owner("Red", "K L");
    let commands: Vec<String> = (1..=5).map(|number| format!("Foot{number} A")).collect();
    let table = roads.blue(&commands.join(",")).play();
    assert_eq!(days(&planned(&table, &everyone_to(&table, "B"))).into_iter().max(), Some(5));
}

#[test]
fn an_attack_that_no_courier_can_stop_is_left_as_it_is_and_named() {
    let sketch = Sketch::roads("A-B-C-D-E").rule("couriers: true").blue("HQ A, Foot D under:HQ");
    let mut table = sketch.red("RedFoot E stance:Defend").play();
    table.turn("Foot: march E");
    let brief = Brief::new(vec![table.id("Foot")], table.town("A"));
    let plan = planned(&table, &brief);
    assert_eq!(plan.orders, []);
    assert!(plan.shortfalls(&table.view("Blue"), &brief).concat().contains("the enemy at E"));
}

#[test]
fn a_great_army_keeps_every_road_in_full_and_comes_on_the_days_planned() {
    let roads = Sketch::roads("").narrow("A-B", 9).narrow("B-C", 6).narrow("A-K", 9).narrow("K-C", 4).owner("Red", "C");
    let divisions = (1..200).map(|number| format!("Foot{number} A"));
    let commands: Vec<String> = ["HQ B".into()].into_iter().chain(divisions).collect();
    let mut table = roads.blue(&commands.join(",")).play();
    let brief = everyone_to(&table, "C");
    let plan = carried_out(&mut table, &brief);
    // Ten a day, from the second day on.
    assert_eq!((plan.arrivals.len(), plan.last_arrival()), (200, Some(Day(21))));
    assert!(plan.arrivals[&table.id("HQ")] >= Day(2));
}
