//! The cadet among cities and deserts. It plays Blue, and Red does as it is told.

use crate::ai::{self, duel};
use crate::game::{Level, Player};
use crate::model::{CityNews, CommandKind, Encounter, Factor, Formation, Happening, News, SideId, TurnLength};
use crate::scenario::stock;
use crate::tests::kit::{Recipe, Sketch, Table, setup};

const BLUE: SideId = SideId(0);
const WITH_GUNS: &str = "of:Line_infantry+Line_infantry+Line_infantry+Line_infantry+Siege_train";

fn objectives(sketch: Sketch, towns: &str) -> Sketch {
    let each: Vec<_> = towns.split(' ').map(|town| format!("(town: {town:?}, points: 10)")).collect();
    sketch.field(&format!("objectives: [{}]", each.join(", ")))
}

fn play(sketch: Sketch, turns: u32, red: &str) -> Table {
    let mut table = sketch.field(&format!("last_turn: {turns}")).play();
    table.game.set_player(BLUE, Player::Computer(Level::Cadet));
    table.write(red);
    while table.game.outcome().is_none() {
        ai::play_turn(&mut table.game);
    }
    table
}

fn happenings(table: &Table) -> impl Iterator<Item = &Happening> {
    table.game.history().iter().flat_map(|turn| &turn.events).map(|event| &event.what)
}

fn heard(table: &Table, name: &str, wanted: impl Fn(&News) -> bool) -> bool {
    happenings(table).filter_map(Happening::news).any(|(id, news)| id == table.id(name) && wanted(news))
}

fn at_a_city(table: &Table, wanted: impl Fn(&CityNews) -> bool) -> bool {
    happenings(table).any(|what| matches!(what, Happening::City { news, .. } if wanted(news)))
}

fn won(table: &Table, kind: Encounter) -> bool {
    happenings(table).any(
        |what| matches!(what, Happening::Battle(report) if report.encounter == kind && report.forces[0].side == BLUE),
    )
}

/// Everything east of A is desert.
fn desert(sketch: Sketch) -> Sketch {
    let sand: Vec<_> = (4..42).flat_map(|col| (0..14).map(move |row| (col, row))).collect();
    sketch.ground('d', &sand).rule("starvation_loss: 100")
}

fn walled(walls: u8, garrison: u32, troops: &str) -> Sketch {
    let sketch = Sketch::roads("A-B-C").weeks().city("Blue", "A", "stores: 2");
    objectives(sketch.city("Red", "C", &format!("walls: {walls}, stores: 1")), "C")
        .blue(&format!("HQ A, {troops}"))
        .red(&format!("Guard C men:{garrison} garrison:true"))
}

#[test]
fn it_storms_a_weak_garrison_at_once() {
    let table = play(walled(1, 1000, "Foot A under:HQ"), 1, "");
    assert!(won(&table, Encounter::Assault));
    assert_eq!(table.owner("C"), Some("Blue"));
}

#[test]
fn it_besieges_a_port_until_the_walls_can_be_stormed() {
    let table = play(walled(4, 2500, &format!("Foot A under:HQ {WITH_GUNS}")).towns("C", "port: true"), 12, "");
    assert!(at_a_city(&table, |news| matches!(news, CityNews::Endured { walls_lost: 1.., .. })));
    assert!(won(&table, Encounter::Assault));
    assert_eq!(table.owner("C"), Some("Blue"));
}

#[test]
fn with_no_guns_it_starves_a_city_out() {
    // Or the garrison's one regiment might die of hunger before it gives in.
    let table = play(walled(5, 4000, "Foot A under:HQ men:6000").rule("starvation_loss: 0"), 12, "");
    assert!(at_a_city(&table, |news| *news == CityNews::StarvedOut));
    assert_eq!(table.owner("C"), Some("Blue"));
}

#[test]
fn it_throws_no_men_at_walls_that_it_cannot_take() {
    let table = play(walled(5, 9000, "Foot A under:HQ men:4000"), 8, "");
    assert_eq!((table.command("Foot").troops.men(), table.owner("C")), (4000, Some("Red")));
}

#[test]
fn it_storms_a_city_in_a_campaign_of_days() {
    let table = play(walled(1, 1000, "Foot A under:HQ men:9000").field("turn: Day"), 10, "");
    assert!(won(&table, Encounter::Assault));
    assert_eq!(table.owner("C"), Some("Blue"));
}

#[test]
fn it_relieves_a_besieged_city() {
    let sketch = Sketch::roads("A-B-C-D-E").weeks().city("Blue", "A D", "walls: 3, stores: 2").owner("Red", "E");
    let sketch = objectives(sketch, "D")
        .blue("HQ A, Foot A under:HQ men:9000, Foot2 A under:HQ men:9000, Guard D men:1000 garrison:true")
        .red("Besieger D men:6000 stance:Defend odds:Never");
    let table = play(sketch, 8, "Besieger: hold, city blockade");
    assert!(won(&table, Encounter::Battle));
    assert_eq!((table.at("Guard").as_str(), table.owner("D")), ("D", Some("Blue")));
    assert_ne!(table.at("Besieger"), "D");
}

#[test]
fn it_builds_a_train_before_a_desert() {
    let sketch = Sketch::roads("A-B").road("B-J", "class: Minor, legs: 16").weeks().rule("longest_line: 30");
    let sketch = objectives(desert(sketch).city("Blue", "A", "stores: 3").city("Red", "J", "walls: 1"), "J");
    let table = play(sketch.blue("HQ A, Foot A under:HQ men:8000").with("treasury: 100"), 6, "");
    assert!(heard(&table, "Foot", |news| matches!(news, News::Built(_))));
    assert_eq!((table.command("Foot").troops.men(), table.owner("J")), (8000, Some("Blue")));
}

#[test]
fn it_goes_back_to_a_base_rather_than_starve() {
    for turn in [TurnLength::Week, TurnLength::Day] {
        let sketch = desert(Sketch::roads("A-B-C")).field(&format!("turn: {turn:?}")).city("Blue", "A", "stores: 2");
        let sketch = objectives(sketch.owner("Blue", "C"), "C").blue("Foot C men:5000 supply:1");
        let table = play(sketch, 14 / turn.days(), "");
        assert!(heard(&table, "Foot", |news| matches!(news, News::Refilled(None))), "{turn:?}");
        assert_eq!(table.command("Foot").troops.men(), 5000, "{turn:?}");
    }
}

#[test]
fn it_crosses_country_to_an_objective_that_has_no_road() {
    for (turn, goals) in [(TurnLength::Week, "L"), (TurnLength::Day, "L"), (TurnLength::Day, "L C")] {
        let sketch = Sketch::roads("A-B-C").field(&format!("turn: {turn:?}")).owner("Red", "L C").owner("Blue", "A");
        let table = play(objectives(sketch, goals).blue("Foot A, Foot2 A"), 14 / turn.days(), "");
        assert!(goals.split(' ').all(|goal| table.owner(goal) == Some("Blue")), "{turn:?}, {goals}");
    }
}

#[test]
fn horse_and_foot_from_different_towns_come_to_one_battle_in_a_chosen_formation() {
    let sketch = objectives(Sketch::roads("A-B-C-D-E-F").weeks().owner("Red", "F").owner("Blue", "A"), "F")
        .blue("HQ A, Foot A under:HQ men:7000, Horse E under:HQ men:3000 type:Dragoons")
        .red("Enemy F men:7000 stance:Defend odds:Never");
    let table = play(sketch, 3, "Enemy: hold");
    let first =
        happenings(&table).find_map(|what| if let Happening::Battle(report) = what { Some(report) } else { None });
    let ours = first.unwrap().forces.iter().find(|force| force.side == BLUE).unwrap();
    assert_eq!(ours.men(), 10000);
    assert_ne!(ours.formation, Formation::default());
    assert!(ours.terms.iter().any(|term| term.factor == Factor::Formation && term.percent > 100));
}

#[test]
fn an_army_on_a_narrow_road_gathers_before_it_attacks() {
    let sketch = objectives(Sketch::roads("").narrow("A-B", 2).weeks().owner("Red", "B").owner("Blue", "A"), "B")
        .blue("Foot A men:5000, Foot2 A men:5000, Foot3 A men:5000, Foot4 A men:5000, Foot5 A men:5000")
        .red("Enemy B men:14000 stance:Defend odds:Never");
    let table = play(sketch, 4, "Enemy: hold");
    let first =
        happenings(&table).find_map(|what| if let Happening::Battle(report) = what { Some(report) } else { None });
    // The road passes two divisions a day, and the cadet may forget one.
    let [winner, loser] = first.unwrap().forces.each_ref().map(|force| force.men());
    assert!(winner >= 20000 && loser == 14000, "{winner} beat {loser}");
}

#[test]
fn a_scout_rides_ahead_of_a_long_march_and_rejoins() {
    let sketch = Sketch::roads("A-B-C-D-E-F-G-H-I-J").weeks().city("Blue", "A", "").owner("Red", "J");
    let sketch = objectives(sketch, "J").blue("Mixed A of:Line_infantry+Line_infantry+Light_horse");
    let table = play(sketch.rule("longest_line: 12"), 5, "");
    let detached = |what: &Happening| matches!(what.news(), Some((_, News::Detached { .. })));
    assert!(happenings(&table).any(detached));
    assert!(table.view("Blue").commands.iter().all(|command| command.kind() != CommandKind::Scout));
    assert_eq!(table.command("Mixed").troops.regiments.len(), 3);
}

#[test]
fn it_raids_a_conquered_city_only_when_money_is_short() {
    let raids = |treasury: u32| {
        let sketch = Sketch::roads("A-B").weeks().city("Blue", "A", "").city("Red", "B", "tax: 200");
        let table = play(objectives(sketch, "B").blue("Foot A").with(&format!("treasury: {treasury}")), 4, "");
        at_a_city(&table, |news| matches!(news, CityNews::Plundered { .. }))
    };
    assert_eq!([0, 1000].map(raids), [true, false]);
}

#[test]
fn it_marches_through_a_neutral_city_without_starting_a_war() {
    let sketch = Sketch::roads("A-B-C").weeks().city("Green", "B", "tax: 100").owner("Red", "C").owner("Blue", "A");
    let sketch = objectives(sketch, "B C").blue("Foot A men:9000").red("Enemy Far").side("Green", "Few B men:1000");
    let table = play(sketch.treaty("Blue", "Green", "Neutral"), 4, "");
    assert!(!happenings(&table).any(|what| matches!(what, Happening::WarDeclared { .. })));
    assert_eq!((table.owner("B"), table.owner("C")), (Some("Green"), Some("Blue")));
}

#[test]
fn it_plays_awkward_campaigns_to_the_end_and_outscores_random() {
    let mut wins = 0;
    for seed in 1..=12 {
        let recipe = Recipe::awkward(seed, seed % 3 != 0);
        let game =
            duel::play_out(&recipe.setup(), seed, |side| if side == BLUE { Level::Cadet } else { Level::Random });
        wins += u32::from(game.outcome().unwrap().winner == Some(BLUE));
    }
    assert!(wins >= 8, "{wins} of 12");
}

fn assert_it_wins_egypt_against(rival: Level) {
    let tally = duel::duel(&setup(stock::text("egypt-1798").unwrap()), [Level::Cadet, rival], 20, 1, || {});
    assert!(tally.wins >= 17, "{tally:?}");
}

#[test]
fn it_wins_egypt_against_idle() {
    assert_it_wins_egypt_against(Level::Idle);
}

#[test]
fn it_wins_egypt_against_random() {
    assert_it_wins_egypt_against(Level::Random);
}
