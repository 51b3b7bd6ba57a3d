//! What a fleet pays and risks at the week's end (N5), and LOC duty (N6).

use crate::model::{Berth, News, Ration};
use crate::tests::kit::Sketch;

fn lying_at(place: &str) -> Sketch {
    let sketch = Sketch::strait().river("through: [(6, 6), (6, 13)], navigable: 4");
    sketch.blue(&format!("Foot B, Fleet {place} ships:10*Gunboats"))
}

#[test]
fn n5_a_fleet_pays_outside_a_friendly_port_and_is_at_risk_only_at_sea() {
    let cases = [
        ("A", "Far", None, 10),
        ("20.6", "20.9", Some(Berth::Beach), 10),
        ("20.6", "20.8", Some(Berth::HostileCoast), 0),
        ("6.7", "7.7", Some(Berth::River), 10),
        ("20.4", "Far", Some(Berth::OpenSea), 0),
    ];
    for (place, enemy, berth, left) in cases {
        let mut table = lying_at(place).funded().red(&format!("RedFoot {enemy}")).rule("fleet_attrition: 100").play();
        table.idle(1);
        assert_eq!((table.upkeep("Fleet"), table.squadrons("Fleet")), (berth.map(|berth| (berth, 10, true)), left));
        assert_eq!(table.talents("Blue"), if berth.is_some() { 990 } else { 1000 });
    }
}

#[test]
fn n5_an_allys_port_is_friendly_and_a_neutrals_is_not() {
    let berth = |relation| {
        let sketch = lying_at("K").funded().side("Green", "GreenFoot L").owner("Green", "K").port("K");
        sketch.treaty("Blue", "Green", relation).play().idle(1).upkeep("Fleet").map(|upkeep| upkeep.0)
    };
    assert_eq!([berth("Allied"), berth("Neutral")], [None, Some(Berth::Beach)]);
}

#[test]
fn n5_one_squadron_in_twenty_is_lost_at_sea_or_unpaid() {
    for (place, talents) in [("20.4", 10), ("20.6", 9)] {
        let sketch = lying_at(place).with(&format!("treasury: {talents}")).rule("fleet_attrition: 5");
        let lost: usize = (1..=40).map(|seed| 10 - sketch.seeded(seed).idle(1).squadrons("Fleet")).sum();
        assert!((10..=32).contains(&lost), "{lost} of 400");
        assert_eq!(sketch.play().idle(1).talents("Blue"), talents % 10);
    }
}

#[test]
fn n5_upkeep_falls_due_every_seventh_day_of_a_day_scenario() {
    let mut table = lying_at("20.6").funded().field("turn: Day").play();
    assert_eq!(
        [table.idle(6).talents("Blue"), table.idle(1).talents("Blue"), table.idle(6).talents("Blue")],
        [1000, 990, 990]
    );
}

#[test]
fn n6_a_fleet_on_loc_duty_carries_a_line_of_communications_over_the_water() {
    let is_cut = |owner: &str, order| {
        let fleet = |side| if side == owner { ", Fleet K ships:Gunboats" } else { "" };
        let sketch = Sketch::strait().city("Blue", "A", "").blue(&format!("Foot L{}", fleet("Blue"))).funded();
        let sketch = sketch.side("Green", &format!("GreenFoot B{}", fleet("Green"))).treaty("Blue", "Green", "Allied");
        let news = sketch.play().turn(order).news("Foot");
        news.iter().any(|news| matches!(news, News::Fed { ration: Ration::Country { cut: true, .. }, .. }))
    };
    for owner in ["Blue", "Green"] {
        let orders = ["Fleet: stance probe", "Fleet: stance LOC duty", "Fleet: sail 2.5, stance LOC duty"];
        assert_eq!(orders.map(|order| is_cut(owner, order)), [true, false, true]);
    }
}

#[test]
fn n5_a_fleet_needs_no_line_of_communications() {
    let mut table = lying_at("38.6").funded().rule("longest_line: 1").rule("starvation_loss: 100").play();
    assert_eq!((table.idle(8).squadrons("Fleet"), table.talents("Blue")), (10, 920));
    assert_eq!(table.disorder("Fleet"), []);
}
