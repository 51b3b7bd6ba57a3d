//! E1 to E5. A sketch's first evening is 12 June 1809.

use crate::game::{Game, Level, Player};
use crate::model::{Happening, Relation, StoryNews};
use crate::tests::kit::{Sketch, Table, how_often, setup};

fn story(events: &str) -> Sketch {
    let sketch = Sketch::roads("A-B-C-D-E-F-G").owner("Red", "B C").field(&format!("events: [{events}]"));
    sketch.blue("HQ A, Foot A under:HQ, Horse A under:HQ").red("Guard Far, Reserve Far")
}

fn points_when(when: &str) -> Sketch {
    story(&format!(r#"(name: "It", when: {when}, then: [Points(side: "Blue", points: 3)])"#))
}

fn fired(table: &Table) -> bool {
    table.saw(|what| matches!(what, Happening::Story(StoryNews::Fired(_))))
}

/// The days, of the first five, on which anything fires.
fn firings(mut table: Table, orders: &str) -> Vec<u32> {
    (1..=5).filter(|&day| fired(table.turn(if day == 1 { orders } else { "" }))).collect()
}

#[test]
fn e1_an_event_fires_once_on_the_first_evening_that_its_condition_holds() {
    let cases: [(&str, &[u32]); 9] = [
        (r#"Any([At(command: "Foot", place: "C"), At(command: "Horse", place: "B")])"#, &[2]),
        ("All([])", &[1]),
        (r#"From("1809-06-15")"#, &[3]),
        (r#"Holds(side: "Blue", town: "C")"#, &[2]),
        (r#"Not(Holds(side: "Red", town: "B"))"#, &[1]),
        (r#"Enters(side: "Blue", place: "D")"#, &[3]),
        (r#"All([Until("1809-06-14"), Enters(side: "Blue", place: "D")])"#, &[]),
        (r#"Any([From("1809-06-16"), Enters(side: "Red", place: "A")])"#, &[4]),
        (r#"Any([Won(side: "Blue"), Losses(side: "Red", percent: 1), WillBelow(army: "Red", will: 5)])"#, &[]),
    ];
    for (when, days) in cases {
        assert_eq!(firings(points_when(when).play(), "Foot: march D"), days, "{when}");
    }
}

#[test]
fn e1_events_wait_for_each_other_and_may_fire_again() {
    let chain =
        r#"(name: "One", when: All([]), then: []), (name: "Two", when: After(event: "One", days: 3), then: [])"#;
    assert_eq!(firings(story(chain).play(), ""), [1, 4]);
    assert_eq!(firings(story(r#"(name: "One", when: All([]), again_after: 2, then: [])"#).play(), ""), [1, 3, 5]);
}

#[test]
fn e1_a_chance_is_drawn_each_evening() {
    let sketch = story(r#"(name: "Luck", when: All([]), chance: 30, then: [])"#);
    let at_once = how_often(200, |seed| fired(sketch.seeded(seed).idle(1)));
    let ever = how_often(200, |seed| !firings(sketch.seeded(seed), "").is_empty());
    assert!((40..80).contains(&at_once) && (145..185).contains(&ever), "{at_once}, {ever}");
}

#[test]
fn e1_a_battle_and_its_losses_can_be_waited_for() {
    for when in [r#"WonAt(side: "Blue", place: "B")"#, r#"Losses(side: "Red", percent: 2)"#] {
        let event = format!(r#"events: [(name: "It", when: {when}, then: [])]"#);
        let sketch = Sketch::roads("A-B-C-D").field(&event).blue("Foot A men:20000");
        let mut table = sketch.red("Guard B men:9000 stance:Defend odds:Never, Reserve Far").play();
        assert!(!fired(table.turn("Foot: march B, stance attack")) && fired(table.idle(1)), "{when}");
    }
}

#[test]
fn e1_neither_a_view_nor_a_forecast_nor_the_computer_knows_of_an_event_to_come() {
    let secret = r#"(name: "It", when: From("1809-06-15"), then: [Surrender("Foot"), Weather(kind: Snow, days: 9)])"#;
    let [with, without] = [secret, ""].map(|events| {
        let mut table = story(events).play();
        table.idle(1).write("Foot: march G, via D");
        let (forecast, blue) = (table.forecast(), table.side("Blue"));
        let view = table.game.view(blue);
        let mut game = Game::from_save(&table.game.to_save()).unwrap();
        game.set_player(blue, Player::Computer(Level::General));
        crate::ai::play_turn(&mut game);
        (forecast, view.knowledge, view.commands, game.history().last().unwrap().orders.clone())
    });
    assert!(with == without);
}

#[test]
fn e2_a_command_stays_off_the_map_until_its_event_and_only_its_side_reads_the_message() {
    let event =
        r#"(name: "Help", when: From("1809-06-14"), then: [Arrive("Horse"), Message(to: ["Blue"], text: "At last.")])"#;
    let mut table = story(event).play();
    assert!(table.idle(1).find("Horse").is_none() && table.view("Blue").reinforcements.is_empty());
    table.reload();
    assert_eq!(table.idle(1).at("Horse"), "A");
    let has_read = |side| {
        let told = table.game.events_for(table.side(side)).concat();
        told.iter().any(|event| event.what.kind() == "story")
    };
    assert_eq!(["Blue", "Red"].map(has_read), [true, false]);
    assert_eq!(table.turn("Horse: march B").at("Horse"), "B");
}

fn after(effects: &str) -> Table {
    let mut table = story(&format!(r#"(name: "It", when: All([]), then: [{effects}])"#)).play();
    table.idle(1);
    table
}

#[test]
fn e2_those_who_surrender_are_lost_and_those_who_are_called_away_are_not() {
    let [called, taken] = ["Withdraw", "Surrender"].map(|effect| after(&format!(r#"{effect}("Reserve")"#)));
    assert!(called.find("Reserve").is_none() && taken.find("Reserve").is_none());
    assert_eq!([called.army("Red").lost, taken.army("Red").lost], [0, taken.men("Guard").into()]);
}

#[test]
fn e2_events_change_points_will_money_and_treaties() {
    let plain = after("");
    let table = after(
        r#"Points(side: "Blue", points: 7), Will(army: "Red", change: -20), Money(side: "Blue", talents: 90),
        Treaty(between: ("Blue", "Red"), relation: Treaty)"#,
    );
    assert_eq!(table.score("Blue").total(), plain.score("Blue").total() + 7);
    // The day's rest gives one back.
    assert_eq!((table.army("Red").will + 19, table.talents("Blue")), (plain.army("Red").will, 90));
    assert_eq!(table.view("Red").knowledge.relations.between(table.side("Blue"), table.side("Red")), Relation::Treaty);
}

#[test]
fn e2_an_event_ends_the_war_or_brings_a_condition_that_does() {
    let table = after(r#"End(winner: "Red")"#);
    assert_eq!(table.game.outcome().unwrap().winner, Some(table.side("Red")));
    assert_eq!(after("Draw").game.outcome().unwrap().winner, None);
    let late = r#"(name: "It", when: From("1809-06-16"), then: [Condition(side: "Blue", aim: Take("B"), wins: true)])"#;
    let mut table = story(late).play();
    assert!(table.turn("Foot: march B").idle(2).game.outcome().is_none());
    assert_eq!(table.idle(1).game.outcome().unwrap().winner, Some(table.side("Blue")));
}

const QUESTION: &str = r#"(name: "Terms", when: All([]), then: [Ask(side: "Blue", text: "Well?", answers: [
    (text: "Refuse", then: [Money(side: "Blue", talents: 1)]),
    (text: "Accept", weight: 3, then: [Money(side: "Blue", talents: 20)]),
])]), (name: "Sequel", when: Answered(event: "Terms", answer: "Accept"), then: [Money(side: "Blue", talents: 300)])"#;

#[test]
fn e3_an_answer_has_its_effects_and_with_none_the_first_is_taken() {
    let talents = |orders| {
        let mut table = story(QUESTION).play();
        assert!(table.refusal("HQ: answer Accept").is_some());
        assert!(table.idle(1).refusal("HQ: answer Perhaps").is_some());
        table.reload();
        table.turn(orders).talents("Blue")
    };
    assert_eq!(["", "HQ: answer refuse", "Foot: march B, answer Accept"].map(talents), [1, 1, 320]);
}

#[test]
fn e3_the_computer_answers_by_the_weights() {
    let accepts = |seed| {
        let mut table = story(QUESTION).seeded(seed);
        table.game.set_player(table.side("Blue"), Player::Computer(Level::Cadet));
        (0..2).for_each(|_| crate::ai::play_turn(&mut table.game));
        table.talents("Blue") == 320
    };
    let times = how_often(80, accepts);
    assert!((50..70).contains(&times), "{times}");
}

#[test]
fn e4_rain_slows_horse_and_stops_forcing_and_mud_halves_every_pace() {
    let reached =
        |effects| after(effects).turn("Foot: march G, via D, forced; Horse: march G, via D").idle(1).at("Foot Horse");
    assert_eq!(["", "Weather(kind: Rain, days: 2)", "Weather(kind: Mud, days: 2)"].map(reached), ["E E", "C C", "B C"]);
    let mut table = after("Weather(kind: Rain, days: 1)");
    let foreseen = table.write("Horse: march G, via D").forecast().days[1].positions[&table.id("Horse")];
    assert_eq!((foreseen, table.turn("Horse: march G, via D").idle(1).at("Horse")), (table.cell("D"), "D".into()));
}

#[test]
fn a_variant_moves_commands_is_kept_by_a_save_and_may_be_drawn_in_secret() {
    let variants = r#"variants: [(name: "Forward", starts: [("Foot", "D")]), (name: "Secret", chance: 40)]"#;
    let sketch = points_when(r#"Variant("Secret")"#).field(variants);
    let mut table = Table::new(setup(&sketch.ron()).in_variant_named("forward").unwrap(), 1);
    table.reload();
    assert_eq!((table.at("Foot Horse"), table.game.setup().variant), ("D A".into(), Some(0)));
    assert!(!fired(table.idle(1)));
    assert!((25..55).contains(&how_often(100, |seed| fired(sketch.seeded(seed).idle(1)))));
}

#[test]
fn check_names_a_misspelling_in_an_event_and_one_that_can_never_fire() {
    let problems = |when| crate::scenario::read(&points_when(when).ron()).problems;
    let says = |when, words: &str| problems(when).iter().any(|problem| problem.message.contains(words));
    assert!(says(r#"Holds(side: "Bleu", town: "A")"#, "Did you mean \"Blue\""));
    for never in [r#"From("1909-01-01")"#, r#"All([From("1809-06-16"), Until("1809-06-14")])"#, r#"Fired("It")"#] {
        assert!(says(never, "never fire"), "{never}");
    }
    assert!(!says(r#"From("1809-06-16")"#, "never fire"));
}

#[test]
fn e1_an_event_with_a_window_fires_on_each_of_its_evenings_as_often() {
    let sketch = story(r#"(name: "Late", when: From("1809-06-14"), by: "1809-06-16", then: [])"#);
    let days: Vec<Vec<u32>> = (0..150).map(|seed| firings(sketch.seeded(seed), "")).collect();
    let counts = [2, 3, 4].map(|day| days.iter().filter(|days| **days == [day]).count());
    assert!(counts.iter().sum::<usize>() == 150 && counts.iter().all(|count| (35..65).contains(count)), "{counts:?}");
}

/// The short road from A to D runs through C, which is neutral.
fn borderland() -> Table {
    let sketch = Sketch::roads("A-B-C-D B-L-M-N-D").blue("HQ B, Foot B under:HQ, Horse B").red("Guard Far");
    let area = r#"areas: [(name: "Duchy", neutral: 7, hexes: [(10, 2)])], towns:"#;
    Table::new(setup(&sketch.ron().replacen("towns:", area, 1)), 1)
}

#[test]
fn e5_a_side_pays_once_for_entering_neutral_ground_and_is_warned_first() {
    let mut table = borderland();
    let before = table.score("Red").conditions;
    assert!(table.write("Horse: march D, via C").concerns().contains(&crate::game::Concern::Trespass));
    assert_eq!(table.idle(1).score("Red").conditions, before + 7);
    table.reload();
    assert_eq!(table.turn("Foot: march D").at("Foot"), "C");
    assert_eq!(table.score("Red").conditions, before + 7);
}

#[test]
fn e5_a_corps_commander_keeps_off_neutral_ground_unless_he_is_sent_there() {
    for (task, first_night) in [("march D", "L"), ("march C", "C")] {
        let mut table = borderland();
        assert_eq!(table.turn(&format!("HQ: task {task}")).at("Foot"), first_night);
        let says_so =
            |what: &Happening| crate::model::wording::event(table.game.theatre(), what).contains("Send me to C");
        assert_eq!(table.saw(says_so), first_night == "L");
    }
}
