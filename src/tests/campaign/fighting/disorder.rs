//! What a fight leaves behind it: disorder (B6), and a rout in a week scenario (B7).

use crate::model::{Disorder, Factor};
use crate::tests::kit::{Sketch, Table};

fn battle(blue: &str, red: &str) -> Sketch {
    let sketch = Sketch::roads("A-B-C-D-E-F-G-H-I-J").weeks().city("Blue", "A", "").city("Red", "E", "");
    let sketch = sketch.blue(&format!("Foot B stance:Attack odds:Never {blue}"));
    sketch.red(&format!("RedFoot B stance:Defend odds:Never {red}"))
}

fn rout() -> Table {
    let mut table = battle("men:12000", "men:4000 wagons:1 packs:2").play();
    assert!(table.turn("Foot: interaction none").battle().unwrap().routed);
    table
}

#[test]
fn b6_fighting_and_withdrawing_count_one_each_until_the_end_of_the_following_week() {
    let mut table = battle("men:7000", "men:5000").rule("dice_step: 0").play();
    table.idle(1);
    assert_eq!(table.disorder("Foot"), [Disorder::Fought]);
    assert_eq!(table.disorder("RedFoot"), [Disorder::Fought, Disorder::Withdrew]);
    assert_eq!(table.idle(1).disorder("RedFoot"), []);
}

#[test]
fn b6_each_count_takes_one_from_the_leaders_rating_in_the_next_battle() {
    let mut table = battle("men:7000", "men:5000").rule("dice_step: 0").play();
    let report = table.idle(1).turn("Foot: march C").battle().unwrap();
    let term = |side| {
        let force = report.forces.iter().find(|force| force.side == table.side(side)).unwrap();
        force.terms.iter().find(|term| term.factor == Factor::Disorder).unwrap().percent
    };
    assert_eq!([term("Blue"), term("Red")], [92, 84]);
}

#[test]
fn b6_each_week_of_forcing_counts() {
    let sketch = Sketch::roads("A-B").rule("forcing_loss: 0").rule("forcing_again_loss: 0").blue("Foot A");
    let mut table = sketch.play();
    table.turn("Foot: steps F4 F1").idle(6).turn("Foot: steps F4 F1").idle(1);
    assert_eq!(table.disorder("Foot"), [Disorder::Forced; 2]);
    assert_eq!(table.idle(5).disorder("Foot"), [Disorder::Forced]);
}

#[test]
fn b6_supply_at_nothing_counts() {
    let mut table = Sketch::roads("A-B").weeks().blue("HQ A, Foot B supply:2").play();
    assert_eq!(table.idle(1).disorder("Foot"), []);
    assert_eq!((table.idle(1).supply("Foot"), table.disorder("Foot")), (0, vec![Disorder::Hungry]));
}

#[test]
fn b6_a_repulse_counts_only_if_it_is_bloody() {
    let repulsed = |bloody: &str| {
        let sketch = Sketch::roads("A-B").weeks().rule("dice_step: 0").rule(bloody).city("Red", "B", "walls: 2");
        let mut table = sketch.blue("Foot B men:10000").red("Guard B garrison:true men:7000").play();
        let [_, stormers] = table.turn("Foot: city assault regardless").battle().unwrap().forces;
        assert_eq!((stormers.side, stormers.lost() / 100), (table.side("Blue"), 20));
        table.disorder("Foot")
    };
    assert_eq!([repulsed("bloody_repulse: 20"), repulsed("bloody_repulse: 21")], [vec![Disorder::Repulsed], vec![]]);
}

#[test]
fn b7_the_routed_lose_their_trains_to_the_victor() {
    let table = rout();
    let trains = |name| (table.command(name).baggage.wagons, table.command(name).baggage.packs);
    assert_eq!([trains("Foot"), trains("RedFoot")], [(1, 2), (0, 0)]);
}

#[test]
fn b7_the_victor_of_a_rout_has_half_its_allowance_rounded_down_for_a_week() {
    let sketch = Sketch::roads("A-B").weeks().scale(1).blue("Horse 20.0 type:Dragoons men:12000 stance:Attack");
    let mut table = sketch.red("RedFoot 20.0 men:3000 stance:Defend odds:Never").ground('~', &[(21, 0)]).play();
    table.turn("Horse: hold; Horse: straight 20.13, from 1809-06-14");
    // Three a week, not seven, for the six days after the battle.
    assert_eq!(table.moves("Horse"), "4:20.1 6:20.2");
    assert_eq!(table.idle(1).at("Horse"), "20.8", "a day at three sevenths, and six at one");
}

#[test]
fn b7_the_victor_of_a_rout_marches_the_roads_every_other_day() {
    let sketch = Sketch::roads("A-B-C-D-E-F B-L").weeks().city("Red", "L", "");
    let sketch = sketch.blue("Foot B men:12000 stance:Attack").red("RedFoot B men:3000 stance:Defend odds:Never");
    let mut table = sketch.play();
    assert_eq!(table.turn("Foot: march F, via C").moves("Foot"), "3:C 5:D 7:E");
}

#[test]
fn b7_cavalry_that_outnumbers_the_routed_pursues_alone() {
    let slowed = |horse: u32| {
        let blue = format!("Foot B men:12000 stance:Attack, Horse B type:Dragoons men:{horse}");
        let sketch = Sketch::roads("A-B B-L").weeks().city("Red", "L", "").blue(&blue);
        let mut table = sketch.red("RedFoot B men:3000 stance:Defend odds:Never").play();
        table.idle(1);
        ["Foot", "Horse"].map(|name| table.command(name).condition.slowed_until.is_some())
    };
    assert_eq!([slowed(3000), slowed(3001)], [[true, true], [false, true]]);
}

#[test]
fn b7_off_the_roads_a_rout_runs_two_hexes_times_the_scale_toward_the_nearest_base() {
    let sketch = Sketch::roads("A-B J-T").weeks().scale(2).city("Red", "A J", "");
    let sketch = sketch.blue("Foot 12.2 men:12000 stance:Attack").red("RedFoot 12.2 men:3000 stance:Defend odds:Never");
    let mut table = sketch.play();
    table.turn("Foot: hold");
    let end = table.command("RedFoot").cell();
    assert_eq!([end.distance(table.cell("12.2")), end.distance(table.cell("A"))], [4, 6]);
}

#[test]
fn b7_a_routed_force_rallies_a_week_after_the_battle() {
    let mut table = rout();
    assert!(table.command("RedFoot").condition.routed());
    assert!(!table.idle(1).command("RedFoot").condition.routed());
}
