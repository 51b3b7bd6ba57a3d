//! What a forecast learns from a side's experience, and tells it in time.

use crate::game::{Concern, itinerary, itinerary_through_the_enemy};
use crate::model::Factor;
use crate::tests::kit::Sketch;

/// The enemy's arms, quality and leader in the forecast of a march on C, where he has militia under a general rated 8.
fn supposed(red: &str, blue: &str) -> [u32; 3] {
    let militia = "men:3000 type:Militia quality:Conscript stance:Defend odds:Never";
    let red =
        format!("RedHQ L rating:6, CorpsHQ C rating:8, Red2 C under:CorpsHQ {militia}{}", red.replace("%", militia));
    let sketch = Sketch::roads("A-B-C-D A-L").blue(&format!("Foot B men:4000 stance:Attack odds:Never{blue}"));
    let mut table = sketch.red(&red).play();
    let forecast = table.write("Foot: march C").forecast();
    let terms = &forecast.outlook(table.id("Foot")).unwrap().1.forces[1].terms;
    [Factor::Arms, Factor::Quality, Factor::Leader]
        .map(|it| terms.iter().find(|term| term.factor == it).unwrap().percent)
}

#[test]
fn z2_a_forecast_goes_by_a_close_look_at_the_enemy_or_else_by_his_repute() {
    // Like our own men, under his army's commander.
    assert_eq!(supposed("", ""), [100, 100, 108]);
    // Like those of his that we have met elsewhere.
    assert_eq!(supposed(", Red1 D %", ", Other D men:4000"), [80, 80, 108]);
    assert_eq!(supposed("", ", Other C men:4000"), [75, 80, 124]);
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
