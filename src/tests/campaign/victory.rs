//! Sides, towns and the end of the game (W7, W8).

use crate::model::{Leaving, News};
use crate::tests::kit::{Sketch, Table};

fn winner(table: &Table) -> Option<&str> {
    table.game.outcome().expect("the game is over").winner.map(|side| table.game.theatre().side_name(side))
}

/// Red's division at B has nowhere to go.
fn trap() -> Sketch {
    Sketch::roads("A-B").blue("Foot1 A, Foot2 B stance:Defend").red("RedFoot B men:5000 stance:Withdraw, RedHQ Far")
}

#[test]
fn w7_a_side_with_no_division_is_out_and_the_last_alliance_wins() {
    let mut table = trap().play();
    table.idle(1);
    assert!(table.game.is_out(table.side("Red")));
    assert_eq!((winner(&table), table.at("RedHQ").as_str()), (Some("Blue"), "lost"));
}

#[test]
fn w7_a_side_that_still_owns_a_city_is_not_out() {
    let mut table = trap().towns("T", "city: ()").owner("Red", "T").play();
    assert_eq!(table.idle(1).at("RedFoot"), "lost");
    assert_eq!(table.game.outcome(), None);
}

#[test]
fn v7_only_a_third_side_at_war_keeps_it_going() {
    let over = |relation| {
        let sketch = trap().towns("T", "port: false").side("Green", "GreenFoot T").treaty("Blue", "Green", relation);
        sketch.play().idle(1).game.outcome().is_some()
    };
    assert_eq!(["Allied", "Treaty", "Neutral", "War"].map(over), [true, true, true, false]);
}

#[test]
fn v6_enemy_losses_score_at_a_rate_the_scenario_can_set() {
    let losses = |sketch: Sketch| sketch.play().idle(1).score("Blue").losses;
    assert_eq!([trap(), trap().rule("men_per_point: 500")].map(losses), [2, 10]);
}

#[test]
fn w7_each_side_has_a_treasury_and_a_morale() {
    let ron = trap().ron().replace(r#"name: "Blue","#, r#"name: "Blue", treasury: 300, morale: 70,"#);
    let standings = Table::new(crate::tests::kit::setup(&ron), 1).game.snapshot().standings;
    assert_eq!(standings.iter().map(|side| (side.treasury, side.morale)).collect::<Vec<_>>(), [(300, 70), (0, 50)]);
}

#[test]
fn w7_only_sides_at_war_stop_each_other_or_take_each_others_towns() {
    for relation in ["Allied", "Treaty", "Neutral"] {
        let sketch = Sketch::roads("A-B-C").blue("Horse A").side("Green", "GreenFoot B").owner("Green", "B C");
        let mut table = sketch.treaty("Blue", "Green", relation).play();
        assert_eq!(table.turn("Horse: march C").at("Horse"), "C");
        assert_eq!(table.owner("C"), Some("Green"));
    }
}

#[test]
fn w8_a_town_passes_only_to_a_division_that_ends_the_day_there() {
    let mut table = Sketch::roads("A-B-C A-K").owner("Red", "B C K").blue("HQ A, Horse A").play();
    table.turn("Horse: march C; HQ: march K");
    assert_eq!(["B", "C", "K"].map(|town| table.owner(town)), [Some("Red"), Some("Blue"), Some("Red")]);
    assert_eq!(table.view("Red").owner(table.town("C")), Some(table.side("Blue")));
}

#[test]
fn w8_a_contested_town_stays_with_its_owner() {
    let mut table = Sketch::roads("A-B-C").owner("Red", "B").blue("Foot A").red("RedFoot B").play();
    assert_eq!(table.turn("Foot: march B").owner("B"), Some("Red"));
}

#[test]
fn w8_a_headquarters_blocks_nothing_and_is_driven_off() {
    let sketch = Sketch::roads("A-B-C").owner("Red", "B").blue("Horse A").red("RedHQ B, RedFoot Far");
    assert_eq!(sketch.play().turn("Horse: march C").at("Horse RedHQ"), "C B");
    let mut table = sketch.play();
    assert_eq!(table.turn("Horse: march B").at("Horse RedHQ"), "B C");
    assert!(matches!(table.news("RedHQ")[..], [News::Retreated { why: Leaving::DrivenOff, .. }]));
    assert_eq!(table.owner("B"), Some("Blue"));
}

#[test]
fn w7_a_game_has_two_to_eight_sides() {
    let loads = |sides: usize| {
        let add = |sketch: Sketch, nth| sketch.side(&format!("Side {nth}"), &format!("Foot{nth} {}.10", nth * 4));
        let sketch = (1..sides).fold(Sketch::roads("A-B").red("Foot A"), add);
        crate::scenario::read(&sketch.ron()).setup.is_some()
    };
    assert_eq!([1, 2, 8, 9].map(loads), [false, true, true, false]);
}
