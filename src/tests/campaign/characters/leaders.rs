//! Characters with commands: their ratings, dangers and succession (P1), and their range and timing (P2 to P5).

use std::collections::BTreeSet;

use crate::model::{Depth, Factor, Failure, LeaderFate, Posting};
use crate::tests::campaign::cities::sieges::leaguer;
use crate::tests::campaign::sea::fights::{clash, rivals};
use crate::tests::kit::{Sketch, Table};

/// A is at 2.2, so `col.2` is `col` − 2 hexes from it.
fn army() -> Sketch {
    let sketch = Sketch::strait().road("B-C", "class: Minor");
    let sketch = sketch.blue("Foot A leader:Ney rating:8, Other B, Fleet A ships:Frigates leader:Brueys").funded();
    sketch.characters("Aide with:Foot command:3, Chief with:Foot command:7, Mate with:Fleet, Spy A")
}

fn after(orders: &str) -> Table {
    let mut table = army().play();
    table.turn(orders);
    table
}

#[test]
fn p1_characters_lead_travel_with_a_command_or_go_alone() {
    let table = after("Foot: march B; Fleet: sail K");
    assert_eq!(table.whereabouts("Ney Aide Brueys Mate Spy"), "B B K K A");
    assert_eq!(["Ney", "Aide", "Spy"].map(|name| table.post(name)), ["leads Foot", "with Foot", "alone at A"]);
}

#[test]
fn p1_a_command_is_handed_over_to_the_one_named_or_the_ablest_or_a_deputy() {
    let leader = |orders, command| {
        let leader = after(orders).command(command).chain.leader;
        (leader.name, leader.command)
    };
    assert_eq!(leader("Ney: handover", "Foot"), ("Chief".into(), 7));
    assert_eq!(leader("Ney: handover Aide", "Foot"), ("Aide".into(), 3));
    assert_eq!(leader("Spy: command Foot", "Foot"), ("Spy".into(), 5));
    assert_eq!(leader("Chief: attach Other, command Other", "Other"), ("Chief".into(), 7));
    let mut table = after("Mate: leave");
    assert_eq!(
        (table.turn("Brueys: handover, move B").command("Fleet").chain.leader.command, table.post("Brueys")),
        (4, "alone at B".into())
    );
    assert_eq!(after("Spy: command Other").failure("Spy"), Some(Failure::NotHere(table.id("Other"))));
}

#[test]
fn p1_the_best_siege_rating_on_each_side_tells_at_the_walls() {
    let besieged = |sketch: Sketch, order: &str| {
        let mut table = sketch.play();
        table.turn(&format!("HQ: march B, all, city {order}"));
        table
    };
    let walls = |blue, red| {
        besieged(leaguer(&format!("of:4*Line_infantry+6*Foot_artillery {blue}"), red), "siege").city("B").walls
    };
    assert_eq!(
        [walls("", ""), walls("siege:9", ""), walls("siege:9", "siege:9"), walls("", "siege:9")],
        [12, 10, 12, 14]
    );
    let table = besieged(leaguer("siege:7", "").characters("Vauban with:Guard siege:9"), "assault regardless");
    let skill = |force: &crate::model::ForceReport| {
        (force.side, force.terms.iter().find(|term| term.factor == Factor::Siegecraft).unwrap().percent)
    };
    let skills: BTreeSet<_> = table.battle().unwrap().forces.iter().map(skill).collect();
    assert_eq!(skills, [(table.side("Blue"), 112), (table.side("Red"), 124)].into());
}

#[test]
fn p1_a_keen_scout_learns_a_degree_more_and_a_poor_one_a_degree_less() {
    let depth = |sketch: Sketch| sketch.red("RedFoot 20.1").play().report("Blue", "20.1").unwrap().depth;
    let led_by = |rating: u8| Sketch::strait().blue(&format!("Foot 20.0 type:Light_infantry scouting:{rating}"));
    assert_eq!(
        [2, 3, 6, 7].map(|rating| depth(led_by(rating))),
        [Depth::Presence, Depth::Size, Depth::Size, Depth::Composition]
    );
    assert_eq!(depth(led_by(2).characters("Guide with:Foot scouting:7")), Depth::Composition);
}

/// Ney is beaten, and sure to be hit.
fn beaten(seed: u64) -> Table {
    let sketch = Sketch::roads("A-B-C-D").weeks().rule("losers_risk: 100").rule("victors_risk: 0");
    let sketch =
        sketch.blue("Foot B leader:Ney rating:8 stance:Defend odds:Never").characters("Aide with:Foot command:7");
    let mut table = sketch.red("RedFoot C men:12000 leader:Mack").seeded(seed);
    table.turn("RedFoot: march B, stance attack; Foot: hold");
    table
}

#[test]
fn p1_a_leader_is_wounded_killed_or_captured_and_the_next_takes_over() {
    let outcome = |seed| {
        let table = beaten(seed);
        let leader = table.command("Foot").chain.leader;
        let lives = ["Ney", "Aide"].map(|name| table.character(name).is_active());
        let expected = if lives[0] {
            ("Ney", 7)
        } else if lives[1] {
            ("Aide", 6)
        } else {
            ("", leader.command.min(4))
        };
        assert_eq!((leader.name.as_str(), leader.command), expected);
        assert_eq!(table.post("Mack"), "leads RedFoot");
        (table.post("Ney"), leader.name)
    };
    let (fates, leaders): (BTreeSet<_>, BTreeSet<_>) = (1..=24).map(outcome).unzip();
    assert_eq!(fates, ["captured at B", "killed at B", "leads Foot"].map(String::from).into());
    assert_eq!(leaders.len(), 3);
}

#[test]
fn p1_a_wound_heals_in_four_weeks() {
    let mut table = (1..).map(beaten).find(|table| table.character("Ney").is_active()).unwrap();
    table.turn("RedFoot: march D; Foot: hold");
    let rating = |table: &Table| table.command("Foot").chain.leader.command;
    assert_eq!([rating(table.idle(2)), rating(table.idle(1))], [7, 8]);
}

#[test]
fn p1_characters_are_taken_with_a_city() {
    let mut table = leaguer("men:30000", "leader:Mack").play();
    table.turn("HQ: march B, all, city assault regardless");
    assert_eq!((table.at("Guard"), table.character("Mack").is_active()), ("lost".into(), false));
    assert_eq!(table.objection("Mack: move D").unwrap(), "Mack has been lost.");
}

#[test]
fn p1_an_admiral_whose_fleet_is_lost_dies_is_taken_or_is_picked_up_by_friends() {
    let red = "Frigates leader:Villeneuve, BoatFleet 22.4 ships:10*Transports";
    let sketch = rivals("Ships_of_the_line", red).rule("sea_round_loss: 20").rule("sea_losses: {Skirmish: 65}");
    let fate = |seed| {
        let table = clash(&sketch, seed, "stance attack", "stance skirmish, odds never");
        Some(table.character("Villeneuve").post).filter(|_| table.find("RedFleet").is_none())
    };
    let fates: Vec<Posting> = (1..=16).filter_map(fate).collect();
    let boats = sketch.play().id("BoatFleet");
    for post in [Posting::Gone(LeaderFate::Killed), Posting::Gone(LeaderFate::Captured), Posting::With(boats)] {
        assert!(fates.contains(&post), "{post:?} in {fates:?}");
    }
}

#[test]
fn r8_couriers_start_from_the_commander_in_person() {
    let sketch = Sketch::roads("A-B-C-D").rule("couriers: true").blue("HQ A leader:Ney, Foot C");
    assert_eq!(sketch.play().write("Foot: march D").track("Foot", 2), "C D");
    let mut table = sketch.play();
    table.turn("Ney: handover, move C");
    assert_eq!(
        (table.view("Blue").seat(), table.turn("Foot: march D").at("Foot")),
        (Some(table.cell("C")), "D".into())
    );
}

#[test]
fn r8_when_the_senior_command_is_lost_couriers_start_from_the_next() {
    let sketch = Sketch::strait().rule("fleet_attrition: 100").blue("Fleet 20.6 ships:Frigates leader:Brueys, Foot A");
    let survivor = (1..)
        .map(|seed| sketch.seeded(seed))
        .find_map(|mut table| table.idle(1).character("Brueys").is_active().then_some(table));
    let table = survivor.unwrap();
    assert_eq!((table.post("Brueys"), table.view("Blue").seat()), ("alone east of B".into(), Some(table.cell("A"))));
}

#[test]
fn p2_810_and_820_come_before_the_armies_and_870_and_905_after() {
    let sketch = army().red("RedFoot 6.0").field("turn: Day").scale(4).rule("spying_reach: 3");
    let mut table = sketch.play();
    table
        .turn("Spy: enlist Mate")
        .turn("Ney: scout; Chief: attach K; Foot: march B; Spy: company L; Aide: move K; RedFoot: hold");
    let mut actors: Vec<_> = table.events().iter().filter_map(|event| Some(event.what.news()?.0)).collect();
    actors.dedup();
    assert_eq!(actors, ["Aide", "Spy", "Mate", "Foot", "Chief", "Ney"].map(|name| table.id(name)));
}

/// Where an order to hexes 11, 12 and 13 from A leaves its character. `#` stands for the hex.
fn at_the_limit(who: &str, orders: &str) -> [String; 3] {
    ["13.2", "14.2", "15.2"].map(|goal| {
        let table = after(&orders.replace('#', goal));
        assert_eq!(table.failure(who), (goal == "15.2").then_some(Failure::OutOfRange(13)));
        table.whereabouts(who)
    })
}

#[test]
fn p3_a_character_goes_eleven_or_twelve_hexes_and_not_thirteen() {
    for orders in ["Spy: 810 #", "Spy: 870 #", "Spy: enlist Aide, 820 #"] {
        assert_eq!(at_the_limit("Spy", orders), ["13.2", "14.2", "A"], "{orders}");
    }
}

#[test]
fn p3_travel_with_an_army_or_a_fleet_counts_toward_the_limit() {
    assert_eq!(at_the_limit("Aide", "Foot: march C; Aide: 870 #"), ["13.2", "14.2", "C"]);
    assert_eq!(at_the_limit("Mate", "Fleet: sail 11.4; Mate: 870 #"), ["13.2", "14.2", "11.4"]);
    assert_eq!(at_the_limit("Aide", "Foot: march C; Aide: 810 #"), ["13.2", "14.2", "C"]);
}

#[test]
fn p3_a_command_may_carry_a_character_past_the_limit_and_he_cannot_then_step_off() {
    let mut table = army().field("weather: FineStrongWind").play();
    table.turn("Fleet: sail 15.2; Mate: attach 15.1");
    assert_eq!((table.whereabouts("Mate"), table.failure("Mate")), ("15.2".into(), Some(Failure::OutOfRange(13))));
    assert_eq!(table.character("Mate").range_left(table.game.theatre(), table.cell("27.2")), Some(0));
    assert_eq!(table.turn("Mate: move 27.2").whereabouts("Mate"), "27.2");
}

#[test]
fn p3_the_range_is_three_hexes_in_a_day_grows_with_the_scale_and_ignores_the_ground() {
    let reaches =
        |sketch: Sketch, goal: &str| sketch.play().turn(&format!("Spy: move {goal}")).failure("Spy").is_none();
    assert_eq!(["5.2", "6.2"].map(|goal| reaches(army().field("turn: Day"), goal)), [true, false]);
    assert_eq!(["26.2", "27.2"].map(|goal| reaches(army().scale(2), goal)), [true, false]);
    assert!(reaches(army().ground('M', &[(2, 12), (2, 13)]), "2.13"));
}

#[test]
fn p4_an_810_leaves_before_the_army_moves_and_an_870_after() {
    let table = after("Foot: march C; Aide: 810 K; Chief: 870 L");
    let told = table.dispatches();
    assert!(told.contains(&"Aide went from A to K.".into()) && told.contains(&"Chief went from C to L.".into()));
    assert_eq!((table.post("Chief"), table.command("Foot").chain.staff), ("alone at L".into(), None));
}

#[test]
fn p4_an_870_joins_whoever_is_there_at_the_turns_end_on_land_or_at_sea() {
    let posts = ["Spy: attach C", "Spy: attach Ney", "Spy: attach Fleet", "Spy: attach 6.4", "Spy: attach 7.4"]
        .map(|order| after(&format!("Foot: march C; Fleet: sail 6.4; {order}")).post("Spy"));
    assert_eq!(posts, ["with Foot", "with Foot", "with Fleet", "with Fleet", "alone at A"]);
}

#[test]
fn p4_nobody_joins_or_enlists_one_who_has_not_arrived() {
    let sketch = Sketch::strait().blue(r#"Foot B, Late A leader:Ney arrives:"1809-07-20""#);
    let mut table = sketch.characters("Aide with:Late, Spy A, Monge A").play();
    table.turn("Spy: attach Ney; Monge: enlist Aide");
    assert_eq!(
        [table.failure("Spy"), table.failure("Monge")],
        ["Ney", "Aide"].map(|name| Some(Failure::NotHere(table.id(name))))
    );
}

#[test]
fn p5_the_leader_of_an_army_or_a_fleet_cannot_use_810_or_870_nor_anyone_820_without_a_company() {
    let table = after("Ney: 810 B; Brueys: 870 B; Spy: 820 B");
    let commands = |name| Some(Failure::Commands(Some(table.id(name))));
    assert_eq!(
        ["Ney", "Brueys", "Spy"].map(|name| table.failure(name)),
        [commands("Foot"), commands("Fleet"), Some(Failure::NoCompany)]
    );
    assert_eq!(table.whereabouts("Ney Brueys Spy"), "A A A");
}

#[test]
fn w4_a_characters_postdated_order_waits_for_its_turn_unless_a_later_one_replaces_it() {
    let mut table = after("Spy: move K, from 1809-06-15");
    assert_eq!([table.whereabouts("Spy"), table.idle(1).whereabouts("Spy")], ["A", "K"]);
    assert_eq!(after("Spy: move K, from 1809-06-25").turn("Spy: move B").idle(1).whereabouts("Spy"), "B");
}

#[test]
fn p4_an_870_with_nobody_to_join_is_a_late_810() {
    let [early, late] = ["move", "attach"].map(|verb| after(&format!("Foot: march B; Aide: {verb} 9.1")));
    assert_eq!((late.whereabouts("Aide").as_str(), late.post("Aide")), ("9.1", early.post("Aide")));
    let leaves_on = |table: &Table| table.day_of("Aide", "character");
    assert_eq!([leaves_on(&early), leaves_on(&late)], [Some(1), Some(7)]);
}
