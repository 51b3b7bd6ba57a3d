//! Standing before a city, blockading it and besieging it (C1, C3).

use crate::model::{CityNews, Delay, Fate, Need, News, Ration};
use crate::tests::kit::{Sketch, Table};

/// Blue's 5,600, with guns, a leg from a city of 2 walls and 1 store that Red holds with 4,000.
pub fn leaguer(blue: &str, red: &str) -> Sketch {
    let sketch = Sketch::roads("A-B-C-D").weeks().city("Blue", "A", "").city("Red", "D", "");
    let sketch = sketch.city("Red", "B", "walls: 2, stores: 1, tax: 400");
    sketch.blue(&format!("HQ A, Foot A under:HQ {blue}")).red(&format!("Guard B garrison:true men:4000 {red}"))
}

fn under(order: &str, sketch: &Sketch) -> Table {
    let mut table = sketch.play();
    table.turn(&format!("HQ: march B, all, city {order}"));
    table
}

#[test]
fn c1_by_default_a_division_stays_ready_and_the_city_neither_fights_nor_falls() {
    let mut table = leaguer("", "").play();
    table.turn("HQ: march B, all");
    assert_eq!((table.battle(), table.city_news()), (None, vec![]));
    table.idle(5);
    assert_eq!((table.owner("B"), table.city("B").stores, table.supply("Guard")), (Some("Red"), 1, 5));
}

#[test]
fn c1_a_siege_or_blockade_whose_needs_are_not_met_stays_ready_and_says_why() {
    let port = leaguer("", "").ground('~', &[(6, 1)]).towns("B", "port: true");
    let cases = [
        ("blockade", leaguer("men:3999", ""), Need::Men),
        ("siege", leaguer("of:Militia+Militia+Foot_artillery+Foot_artillery", ""), Need::Men),
        ("siege", leaguer("men:9000", ""), Need::Guns),
        ("siege and assault regardless", leaguer("men:9000", ""), Need::Guns),
        ("blockade", port, Need::Ships),
    ];
    for (order, sketch, need) in cases {
        let mut table = under(order, &sketch);
        assert_eq!(table.city_news(), [CityNews::Unmet(need)], "{order}");
        assert_eq!((table.idle(1).battle(), table.command("Foot").condition.at_city), (None, None));
    }
}

#[test]
fn c3_a_blockade_eats_the_stores_then_the_garrison_which_at_last_surrenders() {
    // Or its one regiment might starve by chance before the city falls.
    let mut table = under("blockade", &leaguer("", "").rule("starvation_loss: 0"));
    assert_eq!((table.city("B").stores, table.supply("Guard")), (0, 5));
    assert_eq!(table.idle(1).supply("Guard"), 2);
    assert_eq!((table.idle(1).supply("Guard"), table.owner("B")), (0, Some("Red")));
    assert!(table.idle(1).city_news().contains(&CityNews::StarvedOut));
    assert_eq!(table.news("Guard"), [News::Lost { fate: Fate::TakenWithCity, men: 4000 }]);
    assert_eq!((table.owner("B"), table.city("B").walls, table.men("Foot")), (Some("Blue"), 20, 5600));
}

#[test]
fn c3_a_siege_also_wears_the_walls_the_faster_for_more_guns() {
    let walls = |blue| under("siege", &leaguer(blue, "")).idle(1).city("B").walls;
    let battery = "of:Militia+Militia+Militia+Foot_artillery+Foot_artillery+Foot_artillery";
    // Two tenths a week for the spade, and one for each regiment of guns.
    assert_eq!([walls(""), walls(battery)], [14, 10]);
    let table = under("siege", &leaguer("", ""));
    assert_eq!((table.city("B").stores, table.men("Foot")), (0, 5600 - 56));
}

#[test]
fn c3_a_city_shut_in_late_in_the_week_keeps_that_weeks_stores() {
    let stores =
        |day| leaguer("", "").play().turn(&format!("Foot: march B, city blockade, from {day}")).city("B").stores;
    assert_eq!([stores("1809-06-16"), stores("1809-06-17")], [0, 1]);
}

#[test]
fn c3_a_port_under_siege_loses_its_walls_but_is_fed_by_sea() {
    let mut table = under("siege", &leaguer("", "").ground('~', &[(6, 1)]).towns("B", "port: true"));
    table.idle(4);
    assert_eq!((table.owner("B"), table.city("B").stores, table.city("B").walls), (Some("Red"), 1, 5));
    assert!(table.news("Guard").contains(&News::Fed { ration: Ration::Base, left: 5 }));
}

#[test]
fn c3_when_the_besiegers_go_hunger_ends_and_the_garrison_mends_its_walls() {
    let mut table = under("siege", &leaguer("", ""));
    assert_eq!(table.idle(1).city("B").hunger, 1);
    assert_eq!(table.turn("HQ: march A, all").city_news(), [CityNews::Raised]);
    assert_eq!((table.city("B").hunger, table.city("B").walls), (0, 16));
    assert_eq!(table.idle(3).city("B").walls, 20);
}

#[test]
fn c3_a_relieving_army_fights_the_besiegers_and_raises_the_siege() {
    let mut table = under("siege", &leaguer("stance:Defend odds:Never", ", Relief D men:9000"));
    let battle = table.turn("Relief: march B, stance attack").battle().unwrap();
    let fought = battle.forces.map(|force| force.divisions.iter().map(|division| division.command).collect::<Vec<_>>());
    assert_eq!(fought, [vec![table.id("Guard"), table.id("Relief")], vec![table.id("Foot")]], "the garrison joins in");
    assert_eq!((table.at("Foot").as_str(), table.city("B").investment), ("A", None));
}

#[test]
fn c3_a_relieving_army_enters_the_city_only_once_the_besiegers_are_gone() {
    let gets_in = |men, stance| {
        let mut table = under("siege", &leaguer("stance:Defend odds:Never", &format!(", Relief D men:{men}")));
        table.turn(&format!("Relief: march B, garrison, odds never, stance {stance}"));
        table.command("Relief").position.in_garrison
    };
    assert_eq!([gets_in(1500, "skirmish"), gets_in(12000, "attack")], [false, true]);
}

#[test]
fn c3_a_regiment_detached_in_a_besieged_city_shares_the_garrisons_fate() {
    let sketch = Sketch::roads("A-B-C").weeks().city("Red", "B C", "").blue("Foot B");
    let mut table = sketch.red("Guard B garrison:true of:Militia+Grenadiers").play();
    table.turn("Foot: city blockade; Guard militia: march C");
    assert_eq!(table.waited("Guard militia"), Some(Delay::ShutIn));
    assert_eq!(table.idle(2).standing("Red").men_lost, 2600);
}

#[test]
fn r10_a_garrison_halts_a_march_until_the_city_falls_but_a_new_order_goes_on() {
    let mut table = leaguer("", "").play();
    assert_eq!(table.turn("Foot: march C").idle(1).at("Foot"), "B");
    assert_eq!(table.waited("Foot"), Some(Delay::Garrison));
    assert_eq!(table.turn("Foot: march C").at("Foot"), "C");
    let mut table = leaguer("men:20000", "").play();
    assert_eq!(table.turn("Foot: march C, city assault regardless").moves("Foot"), "1:B 2:C");
}

#[test]
fn r12_a_garrison_cuts_a_line_unless_friends_stand_before_it() {
    let is_cut = |masking: &str| {
        let sketch =
            Sketch::roads("A-B-C").weeks().city("Red", "B", "").blue(&format!("HQ A, Foot C under:HQ, Mask {masking}"));
        let mut table = sketch.red("Guard B garrison:true").play();
        let cut = |news: &News| matches!(news, News::Fed { ration: Ration::Country { cut: true, .. }, .. });
        table.idle(1).news("Foot").iter().any(cut)
    };
    assert_eq!([is_cut("A"), is_cut("B")], [true, false]);
}

#[test]
fn w6_in_a_day_scenario_a_siege_is_reckoned_every_seventh_day() {
    let mut table = under("siege", &leaguer("", "").field("turn: Day"));
    assert_eq!(table.idle(5).city("B").walls, 20);
    assert_eq!((table.idle(1).city("B").walls, table.city("B").stores), (17, 0));
}

#[test]
fn w6_sieges_are_reckoned_before_supply() {
    let mut table = under("blockade", &leaguer("", ""));
    let fed = |table: &Table, name| table.news(name).into_iter().any(|news| matches!(news, News::Fed { .. }));
    assert!(fed(table.idle(2), "Guard"));
    assert!(!fed(table.idle(1), "Guard"));
    assert!(table.idle(1).news("Foot").contains(&News::Fed { ration: Ration::Base, left: 5 }));
}
