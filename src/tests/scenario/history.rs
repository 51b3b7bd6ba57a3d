//! The stock campaigns against real distances, and against the marches of October 1806. See docs/measurements.md.

use crate::game::Game;
use crate::model::sheet;
use crate::scenario::{Document, Setup, stock};
use crate::tests::kit::setup;

const PLACES: &str = include_str!("../../../tests/data/places.csv");
const ORDERS: &str = include_str!("../../../tests/data/jena-1806.orders");
const PAGE: &str = include_str!("../../../docs/measurements.md");

/// A road's length over the straight line between its towns.
const WINDING: f64 = 1.2;
const KM_PER_LEG: f64 = 22.0;

/// Latitude and longitude, in radians.
fn position(scenario: &str, town: &str) -> [f64; 2] {
    let start = format!("{scenario},{town},");
    let (latitude, longitude) = PLACES.lines().find_map(|line| line.strip_prefix(&start)?.split_once(',')).expect(town);
    [latitude, longitude].map(|degrees| degrees.parse::<f64>().unwrap().to_radians())
}

fn great_circle_km(from: [f64; 2], to: [f64; 2]) -> f64 {
    6371.0 * (from[0].sin() * to[0].sin() + from[0].cos() * to[0].cos() * (to[1] - from[1]).cos()).acos()
}

#[test]
fn every_road_of_1806_and_1815_has_the_legs_of_its_real_length() {
    for name in ["jena-1806", "waterloo-1815"] {
        let text = stock::text(name).unwrap();
        let document = Document::from_text(text).unwrap();
        let roads = &document.scenario().map.roads;
        let mut total_km = 0.0;
        for road in roads {
            let (from, to) = &road.between;
            let km = WINDING * great_circle_km(position(name, from), position(name, to));
            assert_eq!(f64::from(road.legs.0), (km / KM_PER_LEG).round(), "{from}–{to} is {km:.1} km");
            let line = text.lines().find(|line| line.contains(&format!("(\"{from}\", \"{to}\")"))).unwrap();
            assert!(line.contains(&format!("// {km:.0} km")), "{km:.0} km: {line}");
            total_km += km;
        }
        let mean = total_km / roads.iter().map(|road| f64::from(road.legs.0)).sum::<f64>();
        assert!((mean - KM_PER_LEG).abs() < 1.0, "a leg of {name} averages {mean:.1} km");
    }
}

struct Corps {
    marshal: &'static str,
    divisions: &'static [&'static str],
    /// Towns, and the days of October on which it reached them.
    record: &'static [(&'static str, u32)],
}

const CORPS: [Corps; 3] = [
    Corps {
        marshal: "Soult",
        divisions: &["Legrand", "Saint-Hilaire", "Leval"],
        record: &[("Münchberg", 8), ("Hof", 9), ("Plauen", 10), ("Gera", 12)],
    },
    Corps {
        marshal: "Lannes",
        divisions: &["Suchet", "Gazan"],
        record: &[("Coburg", 8), ("Gräfenthal", 9), ("Saalfeld", 10), ("Neustadt", 11), ("Jena", 12)],
    },
    Corps {
        marshal: "Davout",
        divisions: &["Morand", "Friant", "Gudin"],
        record: &[("Kronach", 8), ("Lobenstein", 9), ("Schleiz", 10), ("Auma", 11), ("Naumburg", 12)],
    },
];

/// The campaign begins on the evening of 7 October.
const EVE: u32 = 7;
const TURNS: u32 = 9;
const SEEDS: u64 = 20;

fn march(setup: &Setup, orders: &str, seed: u64) -> Game {
    let mut game = Game::new(setup.clone(), seed);
    let entries = sheet::read(game.theatre(), orders).unwrap();
    for turn in 0..TURNS {
        game.submit_sheet(&entries, turn == 0).unwrap();
        game.resolve_turn();
    }
    game
}

/// The days of October on which a corps' first and last divisions entered a town, to halt or to march through.
fn arrivals(game: &Game, corps: &Corps, town: &str) -> [u32; 2] {
    let theatre = game.theatre();
    let cell = theatre.map[theatre.map.town_named(town).unwrap()].cell;
    let arrival = |name: &&str| {
        let division = theatre.army_list.find(theatre.side_named("French").unwrap(), name).unwrap();
        let mut events = game.history().iter().flat_map(|turn| &turn.events);
        let entry = events.find(|event| {
            event.what.movement().is_some_and(|(who, path)| who == division && path.stops.contains(&cell))
        });
        EVE + entry.unwrap_or_else(|| panic!("{name} never reached {town}")).day.0
    };
    let days: Vec<u32> = corps.divisions.iter().map(arrival).collect();
    [*days.iter().min().unwrap(), *days.iter().max().unwrap()]
}

/// "13", or "13 to 15".
fn span(days: impl Iterator<Item = u32> + Clone) -> String {
    let (earliest, latest) = (days.clone().min().unwrap(), days.max().unwrap());
    if earliest == latest { earliest.to_string() } else { format!("{earliest} to {latest}") }
}

#[test]
fn the_marches_of_1806_keep_within_a_day_of_the_record_except_where_the_docs_say_why_not() {
    let explained = [("Lannes", "Neustadt"), ("Lannes", "Jena"), ("Davout", "Naumburg")];
    let jena = setup(stock::text("jena-1806").unwrap());
    let games: Vec<Game> = (1..=SEEDS).map(|seed| march(&jena, ORDERS, seed)).collect();
    let mut table = String::new();
    for corps in &CORPS {
        for &(town, recorded) in corps.record {
            let days: Vec<[u32; 2]> = games.iter().map(|game| arrivals(game, corps, town)).collect();
            let close = |which: usize| days.iter().filter(|day| day[which].abs_diff(recorded) <= 1).count();
            let least = if explained.contains(&(corps.marshal, town)) { 1 } else { games.len() };
            assert!(close(1) >= least, "{} reached {town} on {days:?}", corps.marshal);
            let [first, last] =
                [0, 1].map(|which| format!("{} | {}", span(days.iter().map(|day| day[which])), close(which)));
            table += &format!("| {} | {town} | {recorded} | {first} | {last} |\n", corps.marshal);
        }
    }
    assert!(PAGE.replace('†', "").contains(&table), "docs/measurements.md should have:\n{table}");
}

#[test]
fn with_no_fatigue_and_no_fight_at_saalfeld_every_march_of_1806_is_within_a_day() {
    let tireless = setup(&stock::text("jena-1806").unwrap().replacen("rules: (", "rules: (fatigue: false,", 1));
    let game = march(&tireless, &format!("Prince Louis: march Weimar\n{ORDERS}"), 1);
    for corps in &CORPS {
        for &(town, recorded) in corps.record {
            let days = arrivals(&game, corps, town);
            assert!(days.iter().all(|day| day.abs_diff(recorded) <= 1), "{} reached {town} on {days:?}", corps.marshal);
        }
    }
}
