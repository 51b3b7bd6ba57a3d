//! A headquarters and the enemy's towns.

use super::{carried_out, everyone_to, planned};
use crate::ai::planner::{Brief, Omission};
use crate::model::{CommandId, Day, Dice, Draws, News};
use crate::tests::kit::{Sketch, Table};

/// The first command that the game so far has seen enter a town.
fn first_into(table: &Table, town: &str) -> Option<CommandId> {
    table.game.history().iter().flat_map(|turn| &turn.events).find_map(|event| match event.what.news()? {
        (id, News::Marched(marched)) if marched.path.stops[1..].contains(&table.cell(town)) => Some(id),
        _ => None,
    })
}

#[test]
fn a_headquarters_does_not_enter_the_enemys_town_first_though_nobody_is_reported_there() {
    let mut table = Sketch::roads("A-B-C-D").owner("Red", "D").blue("HQ C, Foot A under:HQ").play();
    let brief = everyone_to(&table, "D");
    assert_eq!(carried_out(&mut table, &brief).last_arrival(), Some(Day(3)));
    assert_eq!(first_into(&table, "D"), Some(table.id("Foot")));
}

#[test]
fn nor_does_it_lead_the_way_through_his_country() {
    let mut table = Sketch::roads("A-B-C-D-E").owner("Red", "C D").blue("HQ B, Foot A under:HQ").play();
    let brief = everyone_to(&table, "E");
    assert_eq!(carried_out(&mut table, &brief).last_arrival(), Some(Day(4)));
    assert_eq!(["C", "D"].map(|town| first_into(&table, town)), [Some(table.id("Foot")); 2]);
}

#[test]
fn with_no_division_to_go_first_it_is_left_out_with_the_reason() {
    let sketch = Sketch::roads("A-B-C-D-E K-L").owner("Red", "E");
    let cut_off = sketch.clone().blue("HQ D, Foot K under:HQ");
    let too_late = sketch.blue("HQ D, Foot A under:HQ").field("last_turn: 3");
    for table in [cut_off.play(), too_late.play()] {
        let brief = everyone_to(&table, "E");
        let plan = planned(&table, &brief);
        assert!(plan.left_out.contains(&(table.id("HQ"), Omission::Unescorted)), "{plan:?}");
        assert!(plan.orders.iter().all(|order| order.command != table.id("HQ")));
        assert!(plan.shortfalls(&table.view("Blue"), &brief).concat().contains("HQ is left out: no division"));
    }
}

#[test]
fn it_may_follow_a_division_that_has_orders_of_its_own() {
    let mut table = Sketch::roads("A-B-C").owner("Red", "C").blue("HQ A, Foot B under:HQ").play();
    table.write("Foot: march C");
    let brief = Brief::new(vec![table.id("HQ")], table.town("C"));
    assert_eq!(carried_out(&mut table, &brief).arrivals.len(), 1);
    assert_eq!(first_into(&table, "C"), Some(table.id("Foot")));
}

#[test]
fn wherever_they_start_a_division_enters_first_and_all_come() {
    for seed in 0..40 {
        let mut draws = Draws::new(Dice { seed, day: Day(0) }, "escorts");
        let mut place =
            |name: &str| format!("{name} {}", draws.pick(&["A", "B", "C", "D", "K", "L", "M", "O"]).unwrap());
        let commands = ["HQ", "HQ2", "Foot1", "Foot2", "Horse"].map(&mut place).join(",");
        let roads = Sketch::roads("A-B-C-D A-K-L-M-C M-N-O").narrow("D-E", 1).narrow("O-E", 2).owner("Red", "E");
        let mut table = roads.rule(&format!("couriers: {}", draws.chance(50))).blue(&commands).play();
        let brief = Brief { together: draws.chance(30), forced: draws.chance(30), ..everyone_to(&table, "E") };
        assert_eq!(carried_out(&mut table, &brief).arrivals.len(), 5, "{commands}");
        let first = first_into(&table, "E").unwrap();
        assert!(![table.id("HQ"), table.id("HQ2")].contains(&first), "{commands}");
    }
}
