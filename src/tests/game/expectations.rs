//! What a forecast learns from a side's experience, and tells it in time.

use crate::game::{Concern, itinerary, itinerary_through_the_enemy};
use crate::model::Factor;
use crate::tests::kit::Sketch;

#[test]
fn a_forecast_supposes_the_enemy_as_good_as_he_was_in_the_last_fights() {
    let militia = "men:3000 type:Militia quality:Conscript stance:Defend odds:Never";
    let sketch =
        Sketch::roads("A-B-C-D B-L").weeks().city("Red", "L", "").blue("Foot B men:4000 stance:Attack odds:Never");
    let sketch = sketch.red(&format!("Red1 B {militia}, Red2 C {militia} orders:\"hold\""));
    let mut table = sketch.play();
    let supposed = |table: &mut crate::tests::kit::Table| {
        let forecast = table.write("Foot: march C").forecast();
        let terms = &forecast.outlook(table.id("Foot")).unwrap().1.forces[1].terms;
        [Factor::Arms, Factor::Quality].map(|factor| terms.iter().find(|term| term.factor == factor).unwrap().percent)
    };
    assert_eq!(supposed(&mut sketch.play()), [107, 100]);
    table.turn("Foot: hold");
    assert_eq!(supposed(&mut table), [75, 80]);
}

#[test]
fn a_regiment_on_its_way_to_a_fallen_city_is_warned_of() {
    let sketch = Sketch::roads("A-B J-T").weeks().scale(1).city("Blue", "A", "").city("Blue", "J", "");
    let mut table = sketch.blue("Foot A").red("RedFoot T").play();
    table.turn("Foot foot artillery: send J; RedFoot: march J").idle(2);
    assert!(table.concerns().contains(&Concern::Lost));
}

#[test]
fn troops_that_would_rather_fight_are_given_no_waypoints_round_the_enemy() {
    let table = Sketch::roads("A-B-C-D-E A-K-L-M-N-O-E").weeks().blue("Foot A").red("RedFoot B").play();
    let (view, foot, goal) = (table.view("Blue"), table.command("Foot"), table.town("E"));
    let via = [itinerary, itinerary_through_the_enemy].map(|plan| plan(&view, &foot, goal, &[]).via);
    assert_eq!(via, [[table.town("M")], [table.town("D")]]);
}
