//! What troops do where their orders say nothing, and what the staff makes of it.

use crate::game::{Concern, Level, Player, itinerary, itinerary_through_the_enemy};
use crate::model::{Day, Delay, Leaving, News, Ration, wording};
use crate::tests::kit::{Sketch, Table, setup};

fn moved_unasked(table: &Table, name: &str) -> bool {
    table.news(name).iter().any(|news| matches!(news, News::Marched(marched) if marched.reaction.is_some()))
}

#[test]
fn z3_the_army_that_takes_cairo_stays_there() {
    let egypt = setup(include_str!("../../../scenarios/egypt-1798.ron"));
    for seed in 1..=3 {
        let mut table = Table::new(egypt.clone(), seed);
        table.game.set_player(table.side("Mamluks"), Player::Computer(Level::Cadet));
        table.write(include_str!("../../../tests/data/faults/cairo.orders"));
        for _ in 0..7 {
            crate::ai::play_turn(&mut table.game);
            for name in ["Bonaparte", "Desaix", "Reynier", "Bon"] {
                assert!(!moved_unasked(&table, name), "{name}, seed {seed}");
            }
        }
        assert_eq!((table.owner("Cairo"), table.at("Bonaparte").as_str()), (Some("French"), "Cairo"), "seed {seed}");
    }
}

#[test]
fn z3_a_finished_march_holds_unless_told_to_follow() {
    let follows = |orders: &str| {
        let mut table = Sketch::roads("A-B").weeks().blue("Foot A").red("RedFoot 8.2").play();
        moved_unasked(table.turn(&format!("RedFoot: hold; {orders}")), "Foot")
    };
    assert_eq!(["Foot: march B", "Foot: go B", "Foot: steps 3 2 3 2"].map(follows), [false; 3]);
    assert!(follows("Foot: march B, interaction follow enemy"));
}

#[test]
fn z3_a_finished_siege_holds_even_with_no_march_before_it() {
    let sketch = Sketch::roads("A-B").weeks().city("Red", "B", "walls: 1").blue("Foot B men:30000");
    let mut table = sketch.red("Guard B garrison:true men:500, RedFoot 8.2").play();
    table.turn("RedFoot: hold; Foot: city assault regardless").idle(1);
    assert_eq!((table.owner("B"), table.at("Foot").as_str()), (Some("Blue"), "B"));
}

#[test]
fn z3_troops_that_have_fallen_back_do_not_follow_the_victor() {
    let sketch = Sketch::roads("A-B").weeks().scale(2).blue("Foot 6.8 stance:Withdraw odds:Never");
    let mut table = sketch.red("RedFoot 6.8 stance:Defend odds:Never").play();
    table.turn("Foot: hold; RedFoot: hold");
    assert!(table.at("Foot") != "6.8" && !moved_unasked(&table, "Foot"));
}

fn driven_off(table: &Table, name: &str) -> bool {
    table.news(name).iter().any(|news| matches!(news, News::Retreated { why: Leaving::DrivenOff, .. }))
}

#[test]
fn w8_a_lone_regiment_that_rides_into_the_besiegers_is_driven_off() {
    let mut table = Table::new(setup(include_str!("../../../tests/data/faults/besieged-city.ron")), 1);
    table.write(include_str!("../../../tests/data/faults/besieged-city.orders"));
    assert!(table.concerns().contains(&Concern::RegimentExposed));
    assert!(driven_off(table.idle(1), "Scouts") && table.at("Scouts") != "City");
}

#[test]
fn w8_a_garrison_shelters_only_a_headquarters_that_was_there_first_and_stays() {
    let city = |place: &str| {
        let sketch = Sketch::roads("A-B-C").city("Blue", "B", "walls: 5, stores: 4");
        let mut table = sketch.blue(&format!("HQ {place}, Guard B garrison:true")).red("RedFoot C").play();
        table.turn("RedFoot: march B");
        table
    };
    assert_eq!(city("B").idle(2).at("HQ"), "B");
    assert!(driven_off(city("B").turn("HQ: march A"), "HQ"));
    assert!(driven_off(city("A").turn("HQ: march B"), "HQ"));
}

/// A corps that routs the enemy at B on the first day.
fn victors(turn: &str) -> Table {
    let sketch = Sketch::roads("A-B-C-D-E-F B-L").field(turn).city("Red", "L", "");
    let sketch = sketch.blue("HQ B, Foot B under:HQ men:15000 stance:Attack");
    sketch.red("RedFoot B men:3000 stance:Defend odds:Never").play()
}

#[test]
fn b7_a_headquarters_rests_with_the_corps_that_it_leads() {
    for order in ["march E, all", "march E, all, forced", "go E, all", "column E"] {
        let mut table = victors("turn: Day");
        table.idle(1).turn(&format!("HQ: {order}"));
        assert_eq!((table.at("HQ Foot").as_str(), table.waited("Foot")), ("B B", Some(Delay::Resting)), "{order}");
        for _ in 0..4 {
            assert_eq!(table.idle(1).at("HQ"), table.at("Foot"), "{order}");
        }
        assert_ne!(table.at("HQ"), "B");
    }
}

#[test]
fn b7_a_headquarters_keeps_the_half_pace_of_its_corps() {
    for order in ["march F, via C, all", "go F, all"] {
        let mut table = victors("turn: Week");
        table.turn(&format!("HQ: {order}"));
        assert!(!table.moves("HQ").is_empty());
        assert_eq!(table.moves("HQ"), table.moves("Foot"), "{order}");
    }
}

#[test]
fn b7_a_headquarters_sent_alone_or_given_a_speed_rides_on() {
    for (order, reached) in [("march E", "C B"), ("march E, all, speed 2", "D B")] {
        assert_eq!(victors("turn: Day").idle(1).turn(&format!("HQ: {order}")).at("HQ Foot"), reached);
    }
}

/// Red's garrison at B lies between Blue and C.
fn barred(roads: &str) -> Sketch {
    let sketch = Sketch::roads(roads).weeks().city("Red", "B", "walls: 3, stores: 4");
    sketch.blue("Foot A").red("Guard B garrison:true")
}

#[test]
fn a_march_to_a_town_beyond_a_garrison_goes_round_it() {
    for plan in [itinerary, itinerary_through_the_enemy] {
        let mut table = barred("A-B-C A-K-L-M-C").play();
        let march = plan(&table.view("Blue"), &table.command("Foot"), table.town("C"), &[]);
        assert_eq!(march.via, [table.town("M")]);
        assert_eq!(table.turn("Foot: march C, via M").at("Foot"), "C");
    }
}

#[test]
fn a_march_that_a_garrison_halts_is_warned_of_whatever_its_city_order() {
    for order in ["march C", "march C, city siege", "straight C"] {
        let mut table = barred("A-B-C A-K-L-M-N-O-E-D-C").play();
        let march = itinerary(&table.view("Blue"), &table.command("Foot"), table.town("C"), &[]);
        assert_eq!(march.via, [], "the way round is four times as long");
        assert!(table.write(&format!("Foot: {order}")).concerns().contains(&Concern::Barred), "{order}");
    }
    assert!(!barred("A-B-C").play().write("Foot: march B, city siege").concerns().contains(&Concern::Barred));
}

#[test]
fn troops_whom_their_commander_takes_on_past_a_garrison_are_not_said_to_be_barred() {
    let sketch = Sketch::roads("A-B-C").weeks().city("Red", "B", "walls: 3, stores: 4");
    let mut table = sketch.blue("HQ A, Foot A under:HQ").red("Guard B garrison:true").play();
    assert!(!table.write("HQ: task march C").concerns().contains(&Concern::Barred));
    assert_eq!(table.idle(1).at("Foot"), "C");
}

fn desert(columns: std::ops::Range<usize>) -> Vec<(usize, usize)> {
    columns.flat_map(|col| (0..14).map(move |row| (col, row))).collect()
}

#[test]
fn no_hunger_is_foretold_for_troops_that_only_pass_through_the_desert() {
    let sketch = Sketch::roads("A-B-C-D-E-F-G-H-I-J J-T-S-R").ground('d', &desert(4..42)).rule("longest_line: 20");
    let mut table = sketch.city("Blue", "A R", "").blue("Foot A").play();
    table.write("Foot: march G, via D, then J, then R");
    let forecast = table.forecast();
    assert_eq!((forecast.days.len(), forecast.supplies[&table.id("Foot")].starves), (10, None));
    assert_eq!((table.idle(28).at("Foot").as_str(), table.disorder("Foot")), ("R", vec![]));
}

#[test]
fn hunger_is_foretold_where_the_troops_will_be_and_not_where_they_passed() {
    let sketch = Sketch::roads("A-B-C-D-E-F-G-H-I-J").ground('d', &desert(36..42)).rule("longest_line: 20");
    let mut table = sketch.blue("HQ A, Foot A under:HQ").play();
    let forecast = table.write("HQ: march G, via D, then J, all").forecast();
    let want = forecast.supplies[&table.id("Foot")].want;
    assert_eq!(want, Some((table.cell("J"), Ration::Country { forage: 2, hindered: None, cut: false })));
    assert!(forecast.warnings.iter().any(|warning| warning.text.contains("out of supply by 10 July at J")));
}

#[test]
fn no_hunger_is_foretold_for_a_reinforcement_until_it_has_come() {
    let sketch = Sketch::roads("A-B-C").ground('d', &desert(8..14));
    let mut table = sketch.blue("Foot A, Late C arrives:\"1809-06-14\"").play();
    assert_eq!(table.concerns(), []);
    assert_eq!(table.idle(2).concerns(), [Concern::Starving]);
}

#[test]
fn recovery_from_a_wound_is_not_a_change_of_post() {
    let table = Sketch::roads("A-B").blue("Foot A").characters("Aide A").play();
    let mut view = table.view("Blue");
    view.characters[0].wounded_until = Some(Day(1));
    let forecast = crate::game::Forecast::new(&view, &[]);
    assert_eq!(forecast.entries(table.id("Aide"))[0].brief, "recovers");
}

#[test]
fn the_text_report_gives_a_year_before_christ_as_one_and_json_keeps_its_form() {
    let mut table = Sketch::roads("A-B").field("start: \"-0261-06-23\"").blue("Foot A").red("RedFoot B").play();
    let mut report = crate::game::report::Report::default();
    report.add_last_turn(&table.idle(1).game, Some(crate::model::SideId(0)));
    let text = report.to_string();
    assert!(text.contains("Turn 1, 24 June 262 BC") && text.contains("on 24 June 262 BC") && !text.contains("-0261"));
    assert!(report.to_json().contains("\"date\":\"-0261-06-24\"") && !report.to_json().contains("BC"));
}

#[test]
fn no_sentence_needs_a_sides_name_to_be_singular_or_to_have_no_article() {
    for (_, scenario) in crate::scenario::stock::ALL {
        let mut game = crate::game::Game::new(setup(scenario), 1);
        let theatre = game.theatre().clone();
        theatre.side_ids().for_each(|side| game.set_player(side, Player::Computer(Level::Random)));
        (0..14).for_each(|_| crate::ai::play_turn(&mut game));
        let events = game.history().iter().flat_map(|turn| &turn.events);
        let told: String = events.map(|event| wording::event(&theatre, &event.what) + "\n").collect();
        for side in theatre.side_ids().map(|side| theatre.side_name(side)) {
            let wrong = [" is ", " has ", " was ", " wins", " learns"].map(|verb| format!("\n{side}{verb}"));
            for words in wrong.into_iter().chain([format!(" of {side} are"), format!(" of {side} paid")]) {
                assert!(!told.contains(&words), "{words}");
            }
        }
    }
}
