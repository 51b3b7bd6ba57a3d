//! Bases, stores, forage, want and trains (S1 to S5), and the quarter (W6).

use crate::model::{Errand, News, Obstacle, Ration, Train, Undertaking};
use crate::tests::kit::{Sketch, Table};

const ROUND_B: [(usize, usize); 6] = [(6, 1), (7, 1), (7, 2), (6, 3), (5, 2), (5, 1)];

/// A is Blue's city, and B lies in the desert.
fn desert(commands: &str) -> Sketch {
    let sketch = Sketch::roads("A-B-C").weeks().city("Blue", "A", "stores: 2, tax: 300");
    sketch.ground('d', &ROUND_B).ground('d', &[(6, 2)]).blue(commands).with("treasury: 400")
}

fn ration(table: &Table, name: &str) -> Ration {
    table
        .news(name)
        .iter()
        .find_map(|news| if let News::Fed { ration, .. } = *news { Some(ration) } else { None })
        .unwrap()
}

#[test]
fn w6_an_open_city_entered_on_the_weeks_last_day_feeds_its_captors() {
    let mut table = Sketch::roads("A-B").weeks().city("Red", "B", "").blue("Foot A").play();
    table.turn("Foot: march B, from 1809-06-19");
    assert_eq!((table.moves("Foot"), ration(&table, "Foot")), ("7:B".into(), Ration::Base));
}

#[test]
fn s1_bases_are_friendly_and_allied_cities_and_the_places_that_the_scenario_names() {
    let sketch = Sketch::roads("A-B-C-D-E").weeks().city("Blue", "A", "").city("Green", "B", "").city("Grey", "C", "");
    let sketch = sketch.owner("Blue", "D E").blue("Own A, Allied B, Neutral C, Named D, Edge 14.0, Town E");
    let sketch = sketch.with(r#"bases: ["D", "14.0"]"#).side("Green", "GreenFoot B").side("Grey", "GreyFoot C");
    let treaties =
        r#"treaties: [(between: ("Blue", "Green"), relation: Allied), (between: ("Blue", "Grey"), relation: Neutral)]"#;
    let mut table = sketch.field(treaties).play();
    table.idle(1);
    let in_base =
        ["Own", "Allied", "Neutral", "Named", "Edge", "Town"].map(|name| ration(&table, name) == Ration::Base);
    assert_eq!(in_base, [true, true, false, true, true, false]);
}

#[test]
fn s1_a_side_with_no_base_uses_its_commanders_starting_town() {
    let mut table = Sketch::roads("A-B").weeks().blue("HQ B, Foot A, Horse B").play();
    assert_eq!(["Foot", "Horse"].map(|name| ration(table.idle(1), name) == Ration::Base), [false, true]);
}

#[test]
fn s1_it_is_where_a_division_ends_the_week_that_counts() {
    let mut table = desert("Out A, Back B").play();
    table.turn("Out: march B, from 1809-06-19; Back: march A, from 1809-06-19");
    assert_eq!([table.supply("Out"), table.supply("Back")], [3, 5]);
}

#[test]
fn s2_one_point_refills_one_division_that_is_not_full() {
    let mut table = desert("Foot A supply:4, Other A supply:4").play();
    table.turn("Foot: draw");
    assert_eq!((table.supply("Foot"), table.supply("Other"), table.city("A").stores), (5, 4, 1));
}

#[test]
fn s2_divisions_two_short_draw_unasked_and_the_hungriest_first() {
    let mut table = desert("One A supply:3, Two A supply:0, Three A supply:2").play();
    table.idle(1);
    assert_eq!((["One", "Two", "Three"].map(|name| table.supply(name)), table.city("A").stores), ([3, 5, 5], 0));
}

#[test]
fn s2_a_captor_may_use_a_citys_stores() {
    let mut table = desert("Foot B supply:4").city("Red", "C", "stores: 3").play();
    table.turn("Foot: march C, draw");
    assert_eq!((table.supply("Foot"), table.city("C").stores), (5, 2));
}

#[test]
fn s2_an_errand_is_done_on_arrival_even_on_the_weeks_last_day() {
    let mut table = desert("Foot B").play();
    assert_eq!(table.turn("Foot: march A, build packs, from 1809-06-19").command("Foot").baggage.packs, 1);
}

#[test]
fn s2_spare_stores_are_placed_in_any_friendly_city() {
    let mut table = desert("HQ C, Foot C").play();
    let spare = table.standing("Blue").spare_stores;
    table.turn("HQ: place A");
    assert_eq!((table.city("A").stores, table.standing("Blue").spare_stores), (3, spare - 1));
}

#[test]
fn s2_unused_stores_lapse_and_winter_makes_one_fewer_and_none_to_place() {
    let after_a_quarter = |start: &str| {
        let mut table = desert("Foot A").field(&format!("start: {start:?}")).play();
        table.turn("Foot: place A").idle(12);
        (table.city("A").stores, table.standing("Blue").spare_stores > 0)
    };
    assert_eq!([after_a_quarter("1809-06-01"), after_a_quarter("1809-09-01")], [(2, true), (1, false)]);
}

#[test]
fn w6_taxes_come_in_every_thirteenth_week_in_either_kind_of_scenario() {
    for (turn, turns) in [("turn: Week", 13), ("turn: Day", 91)] {
        let mut table = desert("Foot A").field(turn).field("last_turn: 100").play();
        assert_eq!(table.idle(turns - 1).standing("Blue").treasury, 400);
        assert_eq!(table.idle(1).standing("Blue").treasury, 700);
    }
}

#[test]
fn w6_a_week_is_seven_days_run_without_new_orders() {
    let sketch = desert("HQ A, Foot A under:HQ, Horse C").rule("fatigue: true");
    let [weekly, daily] = [("turn: Week", 2), ("turn: Day", 14)].map(|(turn, turns)| {
        let mut table = sketch.clone().field(turn).play();
        table.turn("HQ: go 30.9, all, forced; Horse: march B, forced").idle(turns - 1);
        table.game.history()[1..].iter().flat_map(|turn| turn.events.clone()).collect::<Vec<_>>()
    });
    assert_eq!(weekly, daily);
}

#[test]
fn s3_forage_is_the_hex_and_half_the_six_around_it_rounded_down_with_a_river_and_an_army_command() {
    let forage = |own: char, around: char, sketch: Sketch| {
        let mut table = sketch.ground(own, &[(6, 2)]).ground(around, &ROUND_B[..5]).play();
        let Ration::Country { forage, .. } = ration(table.idle(1), "Foot") else { panic!() };
        (f64::from(forage) / 2.0, table.supply("Foot"))
    };
    let alone = || desert("HQ A, Foot B");
    // Five cultivated hexes are 7½, and half of that rounds down to 3.
    assert_eq!(forage('c', 'c', alone()), (4.5, 4));
    assert_eq!(forage('.', 'f', alone()), (3.0, 3));
    assert_eq!(forage('h', 'p', alone()), (1.5, 3));
    assert_eq!(forage('M', 'd', alone()), (0.0, 3));
    assert_eq!(forage('c', 'c', desert("HQ A, Foot B under:HQ")), (5.5, 5));
    assert_eq!(forage('f', '.', alone().river("through: [(6, 0), (6, 5)]")), (4.0, 4));
}

#[test]
fn s3_forage_never_refills_organic_supply() {
    let mut table = desert("HQ A, Foot C under:HQ supply:2").ground('c', &[(10, 2)]).play();
    assert_eq!(table.idle(2).supply("Foot"), 2);
}

#[test]
fn s4_no_line_of_communications_costs_one_more_point() {
    let mut table = desert("HQ A, Fed C under:HQ").red("RedFoot B").play();
    table.turn("RedFoot: hold; HQ: interaction none");
    assert_eq!(table.supply("Fed"), 4);
    let mut table = desert("Foot B").red("RedFoot 4.2").play();
    assert_eq!(table.turn("RedFoot: hold; Foot: hold").supply("Foot"), 2);
}

#[test]
fn s4_when_a_point_is_owed_and_none_is_left_each_regiment_is_lost_on_one_in_ten() {
    let regiments = ["Militia"; 100].join("+");
    let commands: Vec<_> = (0..10).map(|nth| format!("Foot{nth} B of:{regiments} supply:2")).collect();
    let mut table = desert(&commands.join(",")).play();
    assert_eq!(table.idle(1).standing("Blue").men_lost, 0, "the last two points pay for the week");
    let lost = table.idle(1).standing("Blue").men_lost / 1300;
    assert!((75..=125).contains(&lost), "{lost} of 1,000");
}

#[test]
fn s5_a_train_costs_talents_and_a_supply_point() {
    let mut table = desert("Foot A, Other A").play();
    table.turn("Foot: build wagons, build packs; Other: build wagons");
    let baggage = table.command("Foot").baggage;
    assert_eq!((baggage.wagons, baggage.packs, table.standing("Blue").treasury, table.city("A").stores), (1, 1, 50, 0));
    let undone =
        News::Undone { what: Undertaking::Errand(Errand::Build(Train::Wagons)), why: Obstacle::TooPoor { price: 100 } };
    assert!(table.news("Other").contains(&undone));
}

#[test]
fn s5_wagons_have_an_allowance_of_three_at_horse_costs_and_packs_five() {
    let forest: Vec<_> = (1..14).map(|row| (24, row)).collect();
    let sketch = desert("Foot 20.0 wagons:1, Horse 22.0 packs:1, Wooded 24.0 wagons:1").scale(1).ground('f', &forest);
    let mut table = sketch.play();
    table.turn("Foot: straight 20.13; Horse: straight 22.13; Wooded: straight 24.13");
    assert_eq!(table.at("Foot Horse Wooded"), "20.3 22.5 24.2");
}

#[test]
fn s5_a_train_is_spent_like_a_supply_point_when_ordered_or_rather_than_run_out() {
    let mut table = desert("Told B supply:4 packs:1, Foot B wagons:1").play();
    table.turn("Told: draw");
    assert_eq!((table.supply("Told"), table.command("Told").baggage.trains()), (3, 0));
    assert_eq!([0; 4].map(|_| table.idle(1).supply("Foot")), [1, 3, 1, 0]);
}

#[test]
fn r12_in_a_week_scenario_a_centre_moves_up_from_base_to_base_until_an_order_names_one() {
    let centre = |clause: &str| {
        let mut table = desert("HQ A, Foot A under:HQ").city("Blue", "C", "").play();
        table.turn(&format!("HQ: march C{clause}"));
        table.game.theatre().town_name(table.command("HQ").orders.centre.value.unwrap()).to_owned()
    };
    assert_eq!([centre(""), centre(", centre A")], ["C", "A"]);
}

#[test]
fn s2_a_city_makes_from_none_to_four_points_a_quarter() {
    let city = |stores| Sketch::roads("A-B").weeks().city("Blue", "A", &format!("stores: {stores}")).blue("Foot A");
    assert_eq!([0, 4].map(|stores| city(stores).play().idle(13).city("A").stores), [0, 4]);
    assert!(crate::scenario::read(&city(5).ron()).setup.is_none());
}
