//! R15.

use crate::game::{Concern, Level, Player, Refusal, check};
use crate::model::{BridgeWork, Delay, Errand, Happening, Obstacle, Order, RoadNews, SideId, road_use, sheet};
use crate::scenario;
use crate::tests::kit::{Sketch, Table, setup};

/// The road from B to C has a bridge, with two places a day, that takes two days to mend.
fn river(other_roads: &str) -> Sketch {
    Sketch::roads(&format!("A-B C-D-E {other_roads}"))
        .road("B-C", "class: Major, river: true, capacity: 2")
        .rule("mending_days: 2")
        .river("through: [(8, 0), (8, 13)]")
}

fn road_news(table: &Table) -> Vec<RoadNews> {
    let news = |what: &Happening| if let Happening::Road { news, .. } = what { Some(*news) } else { None };
    table.events().iter().filter_map(|event| news(&event.what)).collect()
}

fn is_broken(table: &Table, side: &str) -> bool {
    table.view(side).theatre.map.is_broken(table.leg("B", "C"))
}

#[test]
fn r15_a_division_breaks_the_bridge_behind_it_on_the_evening_that_it_halts_and_all_hear_of_it() {
    let mut table = river("").blue("Foot A").red("Guard E").play();
    assert_eq!(road_news(table.turn("Foot: march C, break B")), []);
    assert_eq!(road_news(table.idle(1)), [RoadNews::Broken]);
    table.reload();
    assert!(table.at("Foot") == "C" && is_broken(&table, "Blue") && is_broken(&table, "Red"));
    assert_eq!(table.command("Foot").orders.bridge_jobs, []);
}

#[test]
fn r15_a_march_with_no_short_way_round_mends_the_bridge_as_the_forecast_says() {
    let mut table = river("").blue("Foot B").play();
    table.turn("Foot: break C").write("Foot: march D");
    assert!(table.concerns().contains(&Concern::BridgeDown));
    assert_eq!(table.forecast().arrivals[&table.id("Foot")].since(table.game.today()), 4);
    assert_eq!(table.idle(1).waited("Foot"), Some(Delay::BridgeDown(table.leg("B", "C"))));
    table.reload();
    assert_eq!(road_news(table.idle(1)), [RoadNews::Mended]);
    assert_eq!([table.idle(1).at("Foot"), table.idle(1).at("Foot")], ["C", "D"]);
}

#[test]
fn r15_a_march_goes_round_where_that_is_no_slower_and_an_order_mends_the_bridge_all_the_same() {
    let mut table = river("B-L-M-C").blue("Foot B, Sappers B").play();
    table.turn("Foot: break C");
    assert_eq!(table.turn("Foot: march C").at("Foot"), "L");
    assert_eq!(road_news(table.turn("Sappers: mend C")), [RoadNews::Mending(2)]);
    assert_eq!(road_news(table.idle(1)), [RoadNews::Mended]);
}

#[test]
fn r15_mending_takes_twice_as_long_with_the_enemy_at_the_far_end() {
    let mut table = river("").blue("Foot B").red("Guard C").play();
    table.turn("Guard: break B").write("Foot: mend C");
    assert_eq!((1..9).find(|_| road_news(table.idle(1)) == [RoadNews::Mended]), Some(4));
}

#[test]
fn r15_troops_that_march_off_break_the_bridge_unless_the_enemy_follows_that_day() {
    for (enemy, is_down) in [("hold", true), ("march B", false)] {
        let mut table = river("").blue("Foot B").red("Guard C").play();
        table.turn(&format!("Foot: march A, break C; Guard: {enemy}"));
        assert_eq!((table.at("Foot").as_str(), is_broken(&table, "Red")), ("A", is_down));
    }
}

#[test]
fn r15_a_scenario_can_open_with_a_bridge_down() {
    let mut table = Sketch::roads("A-B").road("B-C", "class: Major, river: true, broken: true").blue("Foot B").play();
    assert!(is_broken(&table, "Blue"));
    assert_eq!([table.turn("Foot: march C").at("Foot"), table.idle(1).at("Foot")], ["B", "C"]);
}

#[test]
fn r15_troops_with_the_enemy_upon_them_break_nothing() {
    let mut table = river("").blue("Foot B stance:Defend").red("Guard C stance:Defend odds:Never").play();
    assert_eq!(road_news(table.turn("Foot: march C; Guard: break B")), []);
}

#[test]
fn r15_nobody_falls_back_over_a_broken_bridge() {
    let retreats_to = |order: &str| {
        let sketch = river("").blue("Foot C men:3000 stance:Withdraw").red("Guard E men:9000 stance:Attack");
        let mut table = sketch.play();
        table.turn(&format!("Foot: {order}; Guard: march C")).idle(2);
        table.find("Foot").map(|_| table.at("Foot"))
    };
    assert_eq!(retreats_to("hold").as_deref(), Some("B"));
    assert_ne!(retreats_to("break B").as_deref(), Some("B"));
}

#[test]
fn r15_a_corps_breaks_a_bridge_once_all_its_divisions_are_over_and_mends_one_in_its_way() {
    let sketch = river("").blue("HQ B, One B under:HQ, Two B under:HQ, Three B under:HQ");
    let mut table = sketch.play();
    table.write("HQ: task hold C, break B");
    (0..4).for_each(|_| assert!(!is_broken(table.idle(1), "Blue") || table.at("One Two Three") == "C C C"));
    assert!(is_broken(&table, "Blue"));
    table.turn("HQ: task march A").idle(6);
    assert_eq!(table.at("HQ One Two Three"), "A A A A");
}

#[test]
fn r15_work_on_a_bridge_that_is_not_there_or_needs_none_is_refused() {
    let table = river("").blue("Foot B").play();
    let why = |line| if let Some(Refusal::Hindered(_, why)) = table.refusal(line) { Some(why) } else { None };
    assert_eq!(why("Foot: break A"), Some(Obstacle::NoBridge(Some(table.town("B")))));
    assert_eq!(why("Foot: march A, mend C"), Some(Obstacle::NoBridge(Some(table.town("A")))));
    assert_eq!(why("Foot: mend C"), Some(Obstacle::BridgeStands));
    let line = "Foot: march C, break B";
    assert_eq!(sheet::line_of(table.game.theatre(), &table.order(line)), line);
}

#[test]
fn r15_an_event_closes_a_road_that_no_order_can_open_and_another_opens_it() {
    let events = r#"events: [
        (name: "Flood", when: All([]), then: [CloseRoad(between: ("C", "B"))]),
        (name: "Ebb", when: All([From("1809-06-17"), RoadClosed(between: ("B", "C"))]), then: [OpenRoad(between: ("B", "C"))]),
    ]"#;
    let mut table = river("").field(events).blue("Foot A").play();
    assert_eq!(road_news(table.turn("Foot: march C")), [RoadNews::Closed]);
    assert!(table.refusal("Foot: mend C").is_some());
    assert_eq!(table.idle(3).waited("Foot"), Some(Delay::NoRoad));
    assert_eq!(road_news(table.idle(1)), [RoadNews::Opened]);
    assert_eq!(table.idle(1).at("Foot"), "C");
}

#[test]
fn r15_an_event_must_name_a_road_and_one_with_a_bridge_to_break() {
    let problems = |effect: &str| {
        let sketch = river("").field(&format!(r#"events: [(name: "It", when: All([]), then: [{effect}])]"#));
        format!("{:?}", scenario::read(&sketch.blue("Foot A").ron()).problems)
    };
    assert!(problems(r#"CloseRoad(between: ("A", "C"))"#).contains("No one road joins A and C"));
    assert!(problems(r#"BreakBridge(between: ("A", "B"))"#).contains("has no bridge"));
    assert!(!problems(r#"BreakBridge(between: ("B", "C"))"#).contains("bridge"));
}

#[test]
fn r15_the_general_breaks_the_bridge_before_a_much_stronger_enemy_and_not_before_a_weaker() {
    let breaks_it = |men: u32| {
        let sketch =
            river("").owner("Red", "C D E").owner("Blue", "A B").field(r#"objectives: [(town: "C", points: 30)]"#);
        let mut table = sketch.blue(&format!("Foot B men:{men}")).red("HQ C, Guard C men:9000 under:HQ").play();
        table.game.set_player(table.side("Red"), Player::Computer(Level::General));
        crate::ai::play_turn(&mut table.game);
        is_broken(&table, "Blue")
    };
    assert_eq!([30_000, 6000].map(breaks_it), [true, false]);
}

#[test]
fn r15_in_whole_games_of_breaking_and_mending_nobody_crosses_a_broken_bridge() {
    let mut mended = 0;
    for (seed, name) in (1..).zip(["castiglione-1796", "westburg"].repeat(3)) {
        let mut table = Table::new(setup(scenario::stock::text(name).unwrap()), seed);
        while table.game.outcome().is_none() {
            let map = table.game.view(SideId(0)).theatre.map.clone();
            for (side, level) in [(SideId(0), Level::Cadet), (SideId(1), Level::Random)] {
                let (view, mut dice) = (table.game.view(side), table.game.ai_dice(side));
                let mut orders = crate::ai::orders(level, &view, &mut dice);
                for order in &mut orders {
                    let post = view.command(order.command).and_then(|command| view.halts_at(command, order));
                    let Some((toward, leg)) = post.and_then(|post| dice.pick(&map.bridges_at(post))) else { continue };
                    let work = if map.is_broken(leg) { BridgeWork::Mend } else { BridgeWork::Break };
                    let with_work = Order { errands: vec![Errand::Bridge(work, toward)], ..order.clone() };
                    *order = if check(&view, &with_work).is_ok() { with_work } else { order.clone() };
                }
                table.game.set_draft(&view, orders).unwrap();
            }
            table.idle(1).reload();
            assert!(road_use(table.events()).into_keys().all(|leg| !map.is_closed(leg)), "{name}, seed {seed}");
            mended += road_news(&table).iter().filter(|&&news| news == RoadNews::Mended).count();
        }
    }
    assert!(mended > 5, "{mended}");
}
