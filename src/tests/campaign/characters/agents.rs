//! Order 905: scouting a force, and following it (P3).

use crate::model::{Depth, Failure};
use crate::tests::kit::{Sketch, how_often};

fn spying(spy: &str, red: &str) -> Sketch {
    Sketch::strait().blue("Foot 40.0").characters(&format!("Spy A {spy}")).red(red).funded()
}

#[test]
fn p3_a_905_reports_on_a_force_within_reach_of_where_the_turn_leaves_him() {
    let sketch = |spy| spying(spy, "RedFoot 17.2");
    let depth = |spy| sketch(spy).play().turn("Spy: 810 14.2, 905").report("Blue", "17.2").unwrap().depth;
    assert_eq!(["scouting:2", "", "scouting:7"].map(depth), [Depth::Size, Depth::Composition, Depth::Names]);
    let mut table = sketch("").play();
    table.turn("Spy: 810 13.2, 905");
    assert_eq!((table.failure("Spy"), table.report("Blue", "17.2")), (Some(Failure::NobodyNear), None));
}

#[test]
fn p3_a_905_takes_the_force_nearest_the_place_named_and_sees_ships_too() {
    let sketch = spying("", "RedFoot 2.1, RedFleet 2.5 ships:Frigates");
    let seen = |order| {
        let mut table = sketch.play();
        (table.turn(order).report("Blue", "2.1").is_some(), table.fleet_report("Blue", "2.5").is_some())
    };
    assert_eq!(
        [seen("Spy: stay"), seen("Spy: scout"), seen("Spy: scout K")],
        [(false, false), (true, false), (false, true)]
    );
}

#[test]
fn p3_only_a_905_that_follows_goes_beyond_the_range() {
    for again in ["", "Spy: scout, follow"] {
        let mut table = spying("", "RedHorse 17.2").road("E-F", "class: Minor").road("F-J", "class: Minor").play();
        assert_eq!(table.turn("Spy: move 14.2, scout, follow").whereabouts("Spy"), "17.2");
        assert_eq!(table.turn(&format!("RedHorse: march J; {again}")).whereabouts("Spy"), "J");
        assert!(table.report("Blue", "J").is_some() && table.view("Blue").characters[0].quarry.is_none());
        assert_eq!(table.turn("RedHorse: march F; Spy: stay").whereabouts("Spy"), "J");
    }
}

#[test]
fn p1_a_poor_scout_is_caught_more_often_and_only_by_an_enemy() {
    let caught = |spy, relation| {
        let sketch = spying(spy, "RedFoot 2.1").rule("spying_risk: 10").treaty("Blue", "Red", relation);
        how_often(20, |seed| {
            let mut table = sketch.seeded(seed);
            let is_caught = !table.turn("Spy: scout").character("Spy").is_active();
            assert_eq!(table.report("Blue", "2.1").is_none(), is_caught);
            is_caught
        })
    };
    assert!(matches!(
        [caught("scouting:1", "War"), caught("scouting:9", "War"), caught("scouting:1", "Neutral")],
        [15..=20, 0..=5, 0]
    ));
}
