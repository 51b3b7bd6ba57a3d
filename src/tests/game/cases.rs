//! The worked examples in tests/data/cases: order sheets, and where Blue stands after each turn.

use std::collections::{BTreeMap, BTreeSet};

use crate::scenario::stock;
use crate::tests::kit::{Table, WESTBURG, setup};

type Positions = BTreeMap<String, BTreeSet<String>>;

fn expected_turns(text: &str) -> Vec<Positions> {
    let town = |line: &str| {
        let (town, names) = line.split_once(": ").unwrap();
        (town.to_owned(), names.split(", ").map(str::to_owned).collect())
    };
    text.split("turn ").skip(1).map(|turn| turn.lines().skip(1).map(town).collect()).collect()
}

fn blue_positions(table: &Table) -> Positions {
    let (theatre, mut positions) = (table.game.theatre(), Positions::new());
    for command in table.view("Blue").commands {
        let name = theatre.command_name(command.id()).to_owned();
        positions.entry(theatre.map.place_name(command.cell())).or_default().insert(name);
    }
    positions
}

fn play(orders: &str, expected: &str) {
    let turns = expected_turns(expected);
    assert!(!turns.is_empty());
    for (name, ron) in [("fixed", WESTBURG), ("stock", stock::text("westburg").unwrap())] {
        for seed in 1..=8 {
            let mut table = Table::new(setup(ron), seed);
            for (turn, positions) in (1..).zip(&turns) {
                assert_eq!(&blue_positions(table.turn(orders)), positions, "{name} westburg, seed {seed}, turn {turn}");
            }
        }
    }
}

macro_rules! case {
    ($test:ident, $file:literal) => {
        #[test]
        fn $test() {
            play(
                include_str!(concat!("../../../tests/data/cases/", $file, ".orders")),
                include_str!(concat!("../../../tests/data/cases/", $file, ".expected")),
            );
        }
    };
}

case!(r1_a_headquarters_speed_decides_where_its_detour_ends, "headquarters-speeds");
case!(r2_five_divisions_cross_to_bridgeton, "five-cross-to-bridgeton");
case!(r5_cavalry_goes_round_the_jam_on_the_farmarkt_road, "jam-on-the-farmarkt-road");
case!(r7_a_column_too_long_for_its_road_moves_like_an_accordion, "accordion-column");
case!(r8_the_flank_march_reaches_eastville_in_four_days, "flank-march-to-eastville");
