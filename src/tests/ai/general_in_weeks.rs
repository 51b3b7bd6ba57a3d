//! The general in week turns. It plays Blue, and Red does as it is told.

use crate::ai::{self, duel};
use crate::game::{Game, Level, Player};
use crate::model::{CityNews, Command, CommandKind, Encounter, Happening, Order, SideId};
use crate::scenario::{Checked, Setup, generate, stock};
use crate::tests::kit::{Recipe, Sketch, Table, setup};

const BLUE: SideId = SideId(0);

fn objectives(sketch: Sketch, towns: &str) -> Sketch {
    let each: Vec<_> = towns.split(' ').map(|town| format!("(town: {town:?}, points: 10)")).collect();
    sketch.weeks().field(&format!("objectives: [{}]", each.join(", ")))
}

/// Plays the first `turns` of a campaign of `last_turn`.
fn play_part(sketch: Sketch, [turns, last_turn]: [u32; 2], red: &str) -> Table {
    let mut table = sketch.field(&format!("last_turn: {last_turn}")).play();
    table.game.set_player(BLUE, Player::Computer(Level::General));
    table.write(red);
    for _ in 0..turns {
        if table.game.outcome().is_none() {
            ai::play_turn(&mut table.game);
        }
    }
    table
}

fn play(sketch: Sketch, turns: u32, red: &str) -> Table {
    play_part(sketch, [turns; 2], red)
}

fn happenings(table: &Table) -> impl Iterator<Item = &Happening> {
    table.game.history().iter().flat_map(|turn| &turn.events).map(|event| &event.what)
}

/// The men on each side of every pitched battle, the winner first.
fn battles(table: &Table) -> Vec<[u64; 2]> {
    let men = |what: &Happening| match what {
        Happening::Battle(report) if report.encounter == Encounter::Battle => {
            Some(report.forces.each_ref().map(|force| force.men()))
        }
        _ => None,
    };
    happenings(table).filter_map(men).collect()
}

fn orders(table: &Table) -> Vec<Order> {
    ai::orders(Level::General, &table.view("Blue"), &mut table.game.ai_dice(BLUE))
}

fn generated(seed: u64, towns: u32, divisions: u32) -> Setup {
    let scenario = generate::in_weeks(generate::campaign(seed, towns, divisions).unwrap());
    Checked::of(scenario).into_result("a generated map").unwrap()
}

#[test]
fn the_attacker_beats_an_idle_side_in_every_week_scenario() {
    let stock = ["egypt-1798", "sicily-262bc"].map(|name| setup(stock::text(name).unwrap()));
    for setup in stock.into_iter().chain([generated(1, 12, 12), generated(2, 20, 20)]) {
        let game = duel::play_out(&setup, 1, |side| if side == BLUE { Level::General } else { Level::Idle });
        assert_eq!(game.outcome().unwrap().winner, Some(BLUE), "{}", setup.source.name);
    }
}

#[test]
fn it_beats_the_cadet_on_generated_maps_of_the_usual_size() {
    let wins = |seed| duel::duel(&generated(seed, 20, 20), [Level::General, Level::Cadet], 6, 1, || {}).wins;
    let wins: u32 = (101..=105).map(wins).sum();
    assert!(wins >= 21, "{wins} of 30");
}

#[test]
fn a_defender_that_is_ahead_leaves_its_objective_for_no_bait() {
    let sketch = Sketch::roads("A-B-C A-L-M-N").city("Blue", "A", "").owner("Red", "C L M N");
    let sketch = objectives(sketch, "A").blue("HQ A, Foot A under:HQ men:9000").red("Bait B men:1500, Army L men:9000");
    for turns in [1, 4] {
        let table = play(sketch.clone(), turns, "Bait: hold; Army: hold");
        assert_eq!(table.at("Foot"), "A");
        assert_eq!(table.game.outcome().unwrap().winner, Some(BLUE));
    }
}

#[test]
fn moving_an_unseen_enemy_changes_no_order() {
    let sketch = Sketch::roads("A-B-C-D-E-F B-L-M-N-D N-O").city("Red", "E", "walls: 2").owner("Red", "D F N O");
    let sketch = objectives(sketch, "E O").blue("HQ A, Foot A under:HQ, Horse A under:HQ");
    let [one, other] = ["RedFoot E garrison:true, RedHorse F", "RedFoot O men:20000, RedHorse N"].map(|red| {
        let mut table = sketch.clone().red(red).play();
        table.turn("Foot: hold; Horse: hold");
        table
    });
    assert_ne!(one.hashes(), other.hashes());
    assert!(orders(&one).iter().any(|order| order.task().is_some()));
    assert_eq!(orders(&one), orders(&other));
}

#[test]
fn it_takes_two_towns_in_one_week() {
    let sketch = objectives(Sketch::roads("B-A-C").owner("Red", "B C").owner("Blue", "A"), "B C");
    let table = play(sketch.blue("Foot A"), 1, "");
    assert_eq!([table.owner("B"), table.owner("C")], [Some("Blue"); 2]);
}

#[test]
fn a_second_goal_for_the_week_does_not_call_it_away_from_a_siege() {
    let sketch = Sketch::roads("A-B-C").city("Blue", "A", "stores: 2").city("Red", "B", "walls: 5, stores: 0");
    let sketch = objectives(sketch.owner("Red", "C"), "B C").blue("HQ A, Foot A under:HQ men:6000");
    let mut table = sketch.red("Guard B men:4000 garrison:true").field("last_turn: 12").play();
    table.turn("HQ: task attack B");
    let orders = orders(&table);
    assert!(!orders.is_empty() && orders.iter().all(|order| order.from.is_none()), "{orders:?}");
}

#[test]
fn the_garrisons_of_a_capital_and_of_islands_stay_behind_their_walls_while_the_army_is_overseas() {
    let sicily = setup(stock::text("sicily-262bc").unwrap());
    let mut game = duel::between_computers(&sicily, 1, |side| if side == BLUE { Level::Idle } else { Level::General });
    let garrisons = |game: &Game| {
        let is_a_garrison = |it: &Command| it.kind().is_division() && it.position.in_garrison;
        game.view(SideId(1)).commands.iter().filter(|it| is_a_garrison(it)).map(Command::id).collect::<Vec<_>>()
    };
    let at_the_start = garrisons(&game);
    (0..3).for_each(|_| ai::play_turn(&mut game));
    assert!(at_the_start.len() > 3 && at_the_start.iter().all(|id| garrisons(&game).contains(id)));
}

#[test]
fn in_a_duel_a_player_leads_his_sides_allies_and_nobody_leads_a_neutral() {
    let egypt = setup(stock::text("egypt-1798").unwrap());
    let led = |side| duel::leader_of(&egypt, egypt.theatre.side_named(side).unwrap());
    let (french, mamluks) = (Some(BLUE), Some(SideId(1)));
    assert_eq!(
        ["French", "Mamluks", "Ottomans", "British", "Druze"].map(led),
        [french, mamluks, mamluks, mamluks, None]
    );
}

#[test]
fn it_declines_a_bad_battle_and_takes_what_is_unguarded() {
    let sketch = objectives(Sketch::roads("B-A-L-M-N").owner("Red", "B M").city("Blue", "N", ""), "B M");
    let table = play(sketch.blue("Foot A men:5000").red("Army B men:20000 stance:Defend"), 3, "Army: hold");
    assert_eq!((battles(&table), table.owner("M")), (vec![], Some("Blue")));
}

#[test]
fn divisions_from_different_towns_come_to_one_battle() {
    let sketch = objectives(Sketch::roads("A-B-C-D-E-F").owner("Red", "E").owner("Blue", "A F"), "E")
        .blue("HQ A, Foot A under:HQ men:7000, Foot2 F under:HQ men:7000")
        .red("Enemy E men:8000 stance:Defend odds:Never");
    let table = play(sketch, 3, "Enemy: hold");
    assert_eq!((battles(&table)[0], table.owner("E")), ([14000, 8000], Some("Blue")));
}

#[test]
fn an_army_on_a_narrow_road_gathers_before_it_attacks() {
    let sketch = objectives(Sketch::roads("").narrow("A-B", 2).owner("Red", "B").owner("Blue", "A"), "B")
        .blue("Foot A men:5000, Foot2 A men:5000, Foot3 A men:5000, Foot4 A men:5000, Foot5 A men:5000")
        .red("Enemy B men:14000 stance:Defend odds:Never");
    assert_eq!(battles(&play(sketch, 4, "Enemy: hold"))[0], [25000, 14000]);
}

#[test]
fn it_starves_out_a_city_that_it_cannot_storm() {
    let sketch = Sketch::roads("A-B-C").city("Blue", "A", "stores: 2").city("Red", "C", "walls: 5, stores: 1");
    let sketch = objectives(sketch, "C").blue("HQ A, Foot A under:HQ men:6000").red("Guard C men:4000 garrison:true");
    // Or the garrison's one regiment might die of hunger before it gives in.
    let table = play(sketch.rule("starvation_loss: 0"), 12, "");
    assert!(happenings(&table).any(|what| matches!(what, Happening::City { news: CityNews::StarvedOut, .. })));
    assert_eq!(table.owner("C"), Some("Blue"));
}

#[test]
fn it_relieves_a_besieged_city() {
    let sketch = Sketch::roads("A-B-C-D-E").city("Blue", "A D", "walls: 3, stores: 2").owner("Red", "E");
    let sketch = objectives(sketch, "D")
        .blue("HQ A, Foot A under:HQ men:9000, Foot2 A under:HQ men:9000, Guard D men:1000 garrison:true")
        .red("Besieger D men:6000 stance:Defend odds:Never");
    let table = play(sketch, 8, "Besieger: hold, city blockade");
    assert_eq!(table.owner("D"), Some("Blue"));
    assert_ne!(table.at("Besieger"), "D");
}

#[test]
fn it_leaves_a_detachment_behind_the_walls_of_a_city_that_it_has_taken() {
    let egypt = setup(stock::text("egypt-1798").unwrap());
    let mut game = duel::between_computers(&egypt, 1, |side| if side == BLUE { Level::General } else { Level::Idle });
    let inside = |game: &Game| game.view(BLUE).divisions().filter(|division| division.position.in_garrison).count();
    let at_first = inside(&game);
    while inside(&game) <= at_first && game.outcome().is_none() {
        ai::play_turn(&mut game);
    }
    assert!(inside(&game) > at_first);
}

#[test]
fn a_goal_turns_the_army_and_so_does_a_weight() {
    let taken = |doctrine: &str| {
        let sketch = Sketch::roads("A-B-C-D-E-F-G-H-I-J").owner("Red", "A J").city("Blue", "E", "");
        let sketch = objectives(sketch, "A").blue("Foot E").with(&format!("doctrine: ({doctrine})"));
        let table = play_part(sketch, [1, 10], "");
        ["A", "J"].map(|town| table.owner(town) == Some("Blue"))
    };
    assert_eq!(taken(""), [true, false]);
    assert_eq!(taken(r#"goals: [(town: "J", points: 30)]"#), [false, true]);
    assert!(!taken("weights: {Conquest: 0}")[0]);
}

#[test]
fn scouts_ride_out_unless_the_doctrine_forbids_it() {
    let scouts = |weight: u32| {
        let sketch = Sketch::roads("A-B-C-D-E-F-G-H-I").city("Blue", "E", "").owner("Red", "A I");
        let sketch = objectives(sketch, "A I").rule("longest_line: 12");
        let sketch = sketch.blue("Mixed E of:12*Line_infantry+Light_horse");
        let sketch = sketch.with(&format!("doctrine: (weights: {{Scouting: {weight}}})"));
        let table = play_part(sketch.red("Absentee Far").with(r#"bases: ["A", "I"]"#), [1, 10], "");
        table.view("Blue").commands.iter().filter(|command| command.kind() == CommandKind::Scout).count()
    };
    assert_eq!([0, 100].map(scouts), [0, 1]);
}

#[test]
fn it_plays_awkward_campaigns_to_the_end_and_outscores_random() {
    let wins = (1..=12).filter(|&seed| {
        let recipe = Recipe::awkward(seed, true);
        let level = |side| if side == BLUE { Level::General } else { Level::Random };
        duel::play_out(&recipe.setup(), seed, level).outcome().unwrap().winner == Some(BLUE)
    });
    let wins = wins.count();
    assert!(wins >= 9, "{wins} of 12");
}

#[test]
fn every_corps_of_a_great_army_gets_a_task() {
    let table = Table::new(generated(1, 300, 900), 1);
    let (view, orders) = (table.view("Blue"), orders(&table));
    let has_a_task = |id| orders.iter().any(|order| order.command == id && order.task().is_some());
    let corps: Vec<_> = view.divisions().filter_map(|division| division.chain.superior).collect();
    assert!(corps.len() > 400 && corps.into_iter().all(has_a_task));
}

#[test]
fn a_great_army_goes_far_by_road_even_from_open_country() {
    let divisions: Vec<String> = (1..=61).map(|number| format!("Foot{number} 3.5")).collect();
    let roads = Sketch::roads("A-B-C-D-E-F-G-H-I-J").weeks().owner("Blue", "A").owner("Red", "J");
    let sketch = roads.field(r#"objectives: [(town: "J", points: 100)]"#).blue(&divisions.join(","));
    let mut table = sketch.with("doctrine: (weights: {Wariness: 10})").play();
    let (blue, stray) = (table.side("Blue"), table.id("Foot1"));
    ai::write_orders(&mut table.game, blue, Level::General);
    let mut orders = table.game.draft(blue).iter().filter(|order| order.command == stray);
    let march = orders.find_map(|order| order.march()).expect("it is sent by road");
    assert_eq!(march.via.first(), Some(&table.town("A")));
}
