use super::duel::{duel, play_out};
use super::{campaign_orders, play_turn, random};
use crate::game::{Game, Level, Player, View, check};
use crate::model::{Command, CommandKind, Draws, Encounter, Happening, SideId};
use crate::scenario::{self, Checked, Setup, generate, stock};

const BLUE: SideId = SideId(0);
const RED: SideId = SideId(1);
const GAMES: u32 = 40;
/// 85 in 100 of them.
const WINS_NEEDED: u32 = 34;

fn read(text: &str) -> Setup {
    scenario::read(text).into_result("the test's scenario").unwrap()
}

fn westburg() -> Setup {
    read(stock::text("westburg").unwrap())
}

fn generated() -> [Setup; 3] {
    [(1, 12, 12), (2, 20, 20), (9, 40, 8)].map(|(seed, towns, divisions)| {
        Checked::of(generate::campaign(seed, towns, divisions).unwrap()).into_result("a generated map").unwrap()
    })
}

/// Towns A to E along one road. Blue owns A and B, and Red the rest.
fn highway(objectives: &str, blue: &str, red: &str) -> Game {
    let row = format!("\"{}\",", ".".repeat(25)).repeat(5);
    let text = format!(
        r#"Scenario(
            format: 1, name: "Highway", start: "1809-06-12", turn: Day, last_turn: 12, hexes_per_leg: 5,
            map: (
                terrain: [{row}],
                towns: [
                    (name: "A", at: (2, 2), owner: "Blue"), (name: "B", at: (7, 2), owner: "Blue"),
                    (name: "C", at: (12, 2), owner: "Red"), (name: "D", at: (17, 2), owner: "Red"),
                    (name: "E", at: (22, 2), owner: "Red"),
                ],
                roads: [
                    (between: ("A", "B"), class: Major), (between: ("B", "C"), class: Major),
                    (between: ("C", "D"), class: Major), (between: ("D", "E"), class: Major),
                ],
            ),
            objectives: [{objectives}],
            sides: [
                (name: "Blue", commander: "Blue HQ", commands: [{}]),
                (name: "Red", commander: "Red HQ", commands: [{}]),
            ],
        )"#,
        army("Blue", blue),
        army("Red", red),
    );
    let mut game = Game::new(read(&text), 1);
    game.set_player(BLUE, Player::Computer(Level::Cadet));
    game.set_player(RED, Player::Computer(Level::Idle));
    game
}

/// From a list such as "Infantry B, Cavalry A". The headquarters stands with the first.
fn army(side: &str, divisions: &str) -> String {
    let divisions: Vec<_> = divisions.split(", ").map(|division| division.split_once(' ').unwrap()).collect();
    let mut text = format!(r#"(name: "{side} HQ", kind: Headquarters, at: Town("{}")),"#, divisions[0].1);
    for (nth, (kind, town)) in divisions.iter().enumerate() {
        text += &format!(r#"(name: "{side} {nth}", kind: {kind}, at: Town("{town}"), under: "{side} HQ"),"#);
    }
    text
}

/// Plays cadet against random on every map, and shows one side's view each evening.
fn each_evening(side: SideId, look: impl Fn(&View, &mut Draws)) {
    for setup in generated().into_iter().chain([westburg()]) {
        for seed in 1..=3 {
            let mut game = Game::new(setup.clone(), seed);
            game.set_player(BLUE, Player::Computer(Level::Cadet));
            game.set_player(RED, Player::Computer(Level::Random));
            while game.outcome().is_none() {
                look(&game.view(side), &mut game.ai_dice(side));
                play_turn(&mut game);
            }
        }
    }
}

fn assert_cadet_beats(rival: Level, setup: &Setup) {
    let tally = duel(setup, [Level::Cadet, rival], GAMES, 1, || {});
    assert!(tally.wins >= WINS_NEEDED, "{}: {tally:?}", setup.source.name);
}

#[test]
fn cadet_beats_idle_on_westburg() {
    assert_cadet_beats(Level::Idle, &westburg());
}

#[test]
fn cadet_beats_random_on_westburg() {
    assert_cadet_beats(Level::Random, &westburg());
}

#[test]
fn cadet_beats_idle_on_generated_maps() {
    generated().iter().for_each(|setup| assert_cadet_beats(Level::Idle, setup));
}

#[test]
fn cadet_beats_random_on_generated_maps() {
    generated().iter().for_each(|setup| assert_cadet_beats(Level::Random, setup));
}

#[test]
fn the_attacker_beats_an_idle_side_in_every_stock_scenario() {
    for (name, text) in stock::ALL {
        let game = play_out(&read(text), 1, |side| if side == BLUE { Level::Cadet } else { Level::Idle });
        assert_eq!(game.outcome().unwrap().winner, Some(BLUE), "{name}");
    }
}

#[test]
fn westburg_is_a_fair_fight() {
    let (setup, games) = (westburg(), 200);
    let (mut wins, mut with_a_battle) = ([0; 2], 0);
    for seed in 1..=games {
        let game = play_out(&setup, seed, |_| Level::Cadet);
        if let Some(winner) = game.outcome().unwrap().winner {
            wins[winner.index()] += 1;
        }
        let mut events = game.history().iter().flat_map(|turn| &turn.events);
        let is_battle =
            |what: &Happening| matches!(what, Happening::Battle(report) if report.encounter == Encounter::Battle);
        with_a_battle += u64::from(events.any(|event| is_battle(&event.what)));
    }
    let decided = wins[0] + wins[1];
    assert!((42..=58).contains(&(wins[0] * 100 / decided)), "{wins:?}");
    assert!(decided * 100 >= games * 85, "{wins:?}");
    assert!(with_a_battle * 100 >= games * 75, "{with_a_battle} games had a battle");
}

#[test]
fn random_writes_one_legal_order_for_each_command() {
    each_evening(RED, |view, dice| {
        let orders = random::orders(view, dice);
        let to_commands = orders.iter().map(|order| order.command).filter(|&id| view.division_of(id).is_none());
        assert!(to_commands.eq(view.commands.iter().map(Command::id)));
        orders.iter().for_each(|order| assert_eq!(check(view, order), Ok(()), "{order:?}"));
    });
}

#[test]
fn every_order_of_the_cadet_passes_the_check() {
    each_evening(BLUE, |view, dice| {
        campaign_orders(Level::Cadet, view, dice)
            .iter()
            .for_each(|order| assert_eq!(check(view, order), Ok(()), "{order:?}"));
    });
}

#[test]
fn cadet_scouts_with_its_spare_cavalry() {
    let mut game = highway(r#"(town: "A", points: 10)"#, "Infantry A, Cavalry A", "Infantry E");
    let lair = game.theatre().map.town_named("E").unwrap();
    assert!(!game.view(BLUE).enemy_in(lair));
    let found = (0..6).any(|_| {
        play_turn(&mut game);
        game.view(BLUE).enemy_in(lair)
    });
    assert!(found);
    let view = game.view(BLUE);
    let infantry = view.divisions().find(|division| division.kind() == CommandKind::Infantry).unwrap();
    assert_eq!(view.town_of(infantry), view.theatre.map.town_named("A"));
}

#[test]
fn a_cadet_with_a_lead_does_not_leave_its_objective_for_bait() {
    let mut game = highway(
        r#"(town: "B", points: 10)"#,
        "Infantry B, Infantry B",
        "Infantry C, Infantry C, Infantry C, Cavalry A",
    );
    let objective = game.theatre().map.town_named("B");
    while game.outcome().is_none() {
        play_turn(&mut game);
        let view = game.view(BLUE);
        assert!(view.divisions().all(|division| view.town_of(division) == objective), "{:?}", view.today);
    }
    assert_eq!(game.outcome().unwrap().winner, Some(BLUE));
}
