//! Going behind the walls (B1), and the garrison's orders (C2).

use crate::model::{CityNews, Delay, Disorder, Encounter, News, Obstacle, Undertaking};
use crate::tests::campaign::cities::sieges::leaguer;
use crate::tests::kit::{Sketch, Table};

/// Against the garrison's 4,000.
fn week(besiegers: &str, garrison: &str) -> Table {
    let mut table = leaguer(&format!("stance:Defend odds:Never {besiegers}"), "").rule("dice_step: 0").play();
    table.turn(&format!("HQ: march B, all, city siege; Guard: garrison {garrison}"));
    table
}

fn does(table: &Table) -> &'static str {
    let deed = |news: &CityNews| match news {
        CityNews::Sallied => Some("sally"),
        CityNews::Sortie { .. } => Some("sortie"),
        CityNews::BrokeOut { .. } => Some("break out"),
        _ => None,
    };
    table.city_news().iter().find_map(deed).unwrap_or("stay")
}

#[test]
fn b1_a_command_in_a_city_is_in_the_field_until_ordered_into_garrison() {
    let sketch = Sketch::roads("A-B-C").weeks().city("Blue", "B", "").blue("Foot B").red("RedFoot C men:20000");
    let end = |orders| sketch.play().turn(&format!("RedFoot: march B, stance attack; {orders}")).at("Foot");
    assert_eq!([end(""), end("Foot: garrison, stance withdraw")], ["A", "B"]);
}

#[test]
fn b1_a_garrison_comes_out_when_told_to_or_when_it_marches() {
    let sketch = Sketch::roads("A-B").city("Blue", "A B", "").blue("Foot A garrison:true");
    let inside = |orders| sketch.play().turn(orders).idle(1).command("Foot").position.in_garrison;
    let orders = ["Foot: hold", "Foot: field", "Foot: march B", "Foot: march B, garrison"];
    assert_eq!(orders.map(inside), [true, false, false, true]);
}

#[test]
fn b1_a_garrison_is_held_to_the_citys_limit_and_cannot_march_past_its_besiegers() {
    let mut table = Sketch::roads("A-B").city("Blue", "A", "garrison: 9").blue("First A, Second A").play();
    table.turn("First: garrison; Second: garrison");
    let full = News::Undone { what: Undertaking::Garrison, why: Obstacle::GarrisonFull(table.town("A")) };
    assert_eq!([table.news("First"), table.news("Second")], [[News::EnteredGarrison], [full]]);
    assert_eq!(week("", "stay inside").turn("Guard: march C").waited("Guard"), Some(Delay::ShutIn));
}

#[test]
fn c2_garrison_orders_shift_a_level_for_each_half_of_the_odds_and_breaking_out_never_shifts() {
    let deeds = |order| [2000, 3000, 4000, 6000, 8000].map(|men| does(&week(&format!("men:{men}"), order)));
    assert_eq!(deeds("stay inside"), ["sally", "sortie", "stay", "stay", "stay"]);
    assert_eq!(deeds("sally to disorganise"), ["sally", "sally", "sortie", "stay", "stay"]);
    assert_eq!(deeds("sally in full"), ["sally", "sally", "sally", "sortie", "stay"]);
    assert_eq!(deeds("break out"), ["break out"; 5]);
}

#[test]
fn c2_a_full_sally_is_a_battle_that_drives_the_enemy_off_or_ends_behind_the_walls() {
    let won = week("men:3300", "sally in full");
    assert_eq!((won.battle().unwrap().encounter, won.at("Foot Guard").as_str()), (Encounter::Battle, "A B"));
    let lost = week("men:5000", "sally in full");
    assert_eq!(lost.battle().unwrap().forces[0].side, lost.side("Blue"));
    assert_eq!(lost.at("Foot Guard"), "B B");
    assert!(won.command("Guard").position.in_garrison && lost.command("Guard").position.in_garrison);
}

#[test]
fn c2_a_sortie_disorders_the_besiegers_and_spoils_the_weeks_work_on_the_walls() {
    let table = week("of:Militia+Militia+Militia+Foot_artillery", "sally to disorganise");
    assert!(table.city_news().contains(&CityNews::Sortie { garrison_lost: 120, besiegers_lost: 160 }));
    assert_eq!((table.city("B").walls, table.disorder("Foot")), (20, vec![Disorder::Fought]));
}

#[test]
fn c2_a_break_out_gives_up_the_city_and_makes_for_the_nearest_friendly_one() {
    let table = week("", "break out");
    assert_eq!((table.owner("B"), table.at("Guard").as_str(), table.men("Guard")), (Some("Blue"), "D", 3200));
}

#[test]
fn c2_the_latest_order_binds_every_command_in_the_garrison() {
    let mut table = leaguer("men:9000", ", Other B garrison:true men:1000").play();
    table.turn("Foot: march B; Other: garrison stay inside; Guard: garrison break out");
    assert_eq!(table.at("Guard Other"), "D D");
}
