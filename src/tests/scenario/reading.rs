//! Reading, checking and writing scenario files.

use std::collections::HashSet;

use crate::files::decode;
use crate::map::{Cell, Map};
use crate::model::Relation;
use crate::scenario::format::{Scenario, Treaty};
use crate::scenario::{self, Severity, generate, stock, to_ron};
use crate::tests::kit::{Table, WESTBURG, setup};

/// Changes the first `old` to `new`, in which `^` marks where the one problem must be placed.
fn assert_found(severity: Severity, old: &str, new: &str, words: &str) {
    let marked = WESTBURG.replacen(old, new, 1);
    let before = marked.split_once('^').expect(old).0;
    let position = (before.lines().count(), before.lines().last().unwrap().chars().count() + 1);
    let checked = scenario::read(&marked.replace('^', ""));
    let problem = checked.problems.iter().find(|problem| problem.message.contains(words));
    let problem = problem.unwrap_or_else(|| panic!("{new}: {:?}", checked.problems));
    assert_eq!((problem.severity, problem.position), (severity, Some(position)), "{new}: {}", problem.message);
    assert_eq!(checked.setup.is_some(), severity == Severity::Warning);
}

#[test]
fn the_stock_scenarios_and_the_fixed_westburg_have_no_problems() {
    for text in stock::ALL.iter().map(|stock| stock.1).chain([WESTBURG]) {
        assert_eq!(scenario::read(text).problems, []);
    }
}

#[test]
fn each_error_is_placed_by_line_and_column_and_names_the_mend() {
    let errors = [
        ("format: 1", "format: ^3", "reads formats 1 to 2"),
        ("last_turn: 12", "^last_trun: 12", "Did you mean \"last_turn\"?"),
        ("last_turn: 12", "last_turn: ^0", "from 1 to"),
        ("\"1809-06-12\"", "^\"12/06/1809\"", "year-month-day"),
        ("kind: Mixed", "kind: ^Mixt", "Did you mean \"Mixed\"?"),
        (".f......hhhh", ".f..^x...hhhh", "not a terrain letter"),
        ("\"ffff...hhhh", "^\"fff...hhhh", "Add 1"),
        ("at: (4, 12)", "at: ^(40, 12)", "off the map"),
        ("at: (11, 12)", "at: ^(4, 12)", "same hex as Westburg"),
        ("owner: \"Blue\"", "owner: ^\"Bleu\"", "Did you mean \"Blue\"?"),
        ("(\"Westburg\", \"Sideton\")", "(\"Westburg\", ^\"Sidetown\")", "Did you mean \"Sideton\"?"),
        ("(\"Westburg\", \"Sideton\")", "^(\"Westburg\", \"Westburg\")", "ends where it begins"),
        ("name: \"2nd Mixed\"", "name: ^\"1ST mixed\"", "already a command"),
        ("under: \"I Corps HQ\"", "under: ^\"2nd Mixed\"", "only a headquarters"),
        ("at: Town(\"Westburg\")),", "at: Town(\"Westburg\"), under: ^\"I Corps HQ\"),", "circle"),
        ("at: Town(\"Westburg\")", "at: ^Hex(99, 1)", "off the map"),
        ("commander: \"Wing HQ\"", "commander: ^\"Wing\"", "Did you mean \"Wing HQ\"?"),
    ];
    errors.into_iter().for_each(|(old, new, words)| assert_found(Severity::Error, old, new, words));
}

#[test]
fn an_odd_road_draws_only_a_warning() {
    let road = "(between: (\"Midville\", \"Eastville\"), class: Major),";
    let added = |ends: &str| format!("{road} ^(between: ({ends}), class: Minor),");
    assert_found(Severity::Warning, road, &added("\"Bridgeton\", \"Eastville\""), "hexes long");
    assert_found(Severity::Warning, road, &added("\"Westburg\", \"Farmarkt\""), "crosses the hex of Centerburg");
    assert_found(Severity::Warning, "class: Major, river: true", "class: Major, river: ^false", "crosses a river");
    assert_found(Severity::Warning, "class: Minor)", "class: Minor, river: ^true)", "meets no river");
}

#[test]
fn every_error_is_reported_at_once_in_the_files_order() {
    let text = WESTBURG.replace("commander: \"Red HQ\"", "commander: \"X\"").replace("1809-06-12", "soon");
    let lines: Vec<_> = scenario::read(&text).problems.iter().map(|problem| problem.position.unwrap().0).collect();
    assert_eq!(lines, [5, 80]);
}

#[test]
fn the_optional_fields_may_be_left_out() {
    let bare = r#"Scenario(format: 1, name: "Bare", start: "1809-06-12", turn: Day, last_turn: 1,
        map: (terrain: ["..."], towns: [(name: "A", at: (0, 0)), (name: "B", at: (2, 0))],
              roads: [(between: ("A", "B"), class: Minor)]),
        sides: [(name: "Blue", commander: "X", commands: [(name: "X", kind: Infantry, at: Town("A"))]),
                (name: "Red", commander: "Y", commands: [(name: "Y", kind: Cavalry, at: Hex(2, 0))])])"#;
    assert_eq!(setup(bare).commands.iter().map(|command| command.troops.men()).collect::<Vec<_>>(), [5600, 2400]);
}

#[test]
fn a_scenario_written_as_ron_reads_back_the_same_and_stops_changing() {
    let mut accented =
        (*setup(&WESTBURG.replace("Sideton", "Małujowice").replace("Landwehr", "Blücher \\\"Liège\\\"")).source)
            .clone();
    accented.rules = setup(WESTBURG).theatre.rules.as_overrides();
    let stock = (*setup(stock::text("westburg").unwrap()).source).clone();
    for source in [accented, stock, generate::campaign(3, 12, 14).unwrap()] {
        let text = to_ron(&source);
        let again = setup(&text).source;
        assert_eq!(*again, source);
        assert_eq!(to_ron(&again), text);
    }
}

#[test]
fn a_file_from_notepad_loads() {
    let text = WESTBURG.replace("Sideton", "Liège").replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16, encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()]
    {
        assert_eq!(
            setup(&decode(&bytes, Some(encoding_rs::WINDOWS_1252)).unwrap()).source,
            setup(&WESTBURG.replace("Sideton", "Liège")).source
        );
    }
}

#[test]
fn a_file_cut_short_anywhere_is_an_error_with_a_position() {
    for length in (0..WESTBURG.trim_end().len()).step_by(23) {
        let checked = scenario::read(&WESTBURG[..length]);
        assert!(checked.setup.is_none() && checked.problems[0].position.is_some(), "{length}");
    }
}

#[test]
fn lines_may_end_in_a_bare_carriage_return() {
    assert_eq!(setup(&WESTBURG.replace('\n', "\r")).source, setup(WESTBURG).source);
}

#[test]
fn every_regiment_in_egypt_can_be_written_to_by_the_name_in_the_file() {
    let egypt = setup(stock::text("egypt-1798").unwrap());
    for regiment in egypt.commands.iter().flat_map(|command| &command.troops.regiments) {
        assert_eq!(egypt.theatre.command_name(regiment.id), regiment.name);
    }
}

#[test]
fn a_town_with_no_road_to_the_rest_draws_a_warning_unless_both_have_a_way_to_a_port() {
    let warnings = |mainland: bool, island: bool| {
        let text = format!(
            r#"Scenario(format: 1, name: "Isle", start: "1809-06-12", turn: Week, last_turn: 1,
            map: (terrain: ["...~..."],
                  towns: [(name: "A", at: (0, 0)), (name: "B", at: (2, 0), port: {mainland}),
                          (name: "C", at: (4, 0), port: {island}), (name: "D", at: (6, 0))],
                  roads: [(between: ("A", "B"), class: Minor), (between: ("C", "D"), class: Minor)]),
            objectives: [(town: "D", points: 1)],
            sides: [(name: "Blue", commander: "X", commands: [(name: "X", kind: Infantry, at: Town("A"))]),
                    (name: "Red", commander: "Y", commands: [(name: "Y", kind: Infantry, at: Town("D"))])])"#
        );
        scenario::read(&text).problems.into_iter().map(|problem| problem.message).collect::<Vec<_>>()
    };
    assert_eq!(warnings(true, true), [""; 0]);
    for (mainland, island) in [(true, false), (false, true), (false, false)] {
        assert_eq!(warnings(mainland, island), ["No road leads from A to C. Add one, or give both a way to a port."]);
    }
}

fn stock_game(name: &str) -> Table {
    Table::new(setup(stock::text(name).unwrap()), 1)
}

/// The kinds of regiment and of ship that a side has, in any command.
fn kinds<'a>(source: &'a Scenario, side: &str) -> HashSet<&'a str> {
    let commands = &source.sides.iter().find(|listed| listed.name == side).unwrap().commands;
    let regiments = commands.iter().flat_map(|command| &command.regiments).map(|regiment| regiment.kind.as_str());
    let squadrons = commands.iter().flat_map(|command| &command.squadrons).map(|squadron| squadron.kind.as_str());
    regiments.chain(squadrons).collect()
}

fn reached_from(start: Cell, map: &Map, can_step: impl Fn(Cell, Cell) -> bool) -> HashSet<Cell> {
    let (mut reached, mut edge) = (HashSet::from([start]), vec![start]);
    while let Some(from) = edge.pop() {
        edge.extend(map.neighbours(from).filter(|&to| can_step(from, to) && reached.insert(to)));
    }
    reached
}

#[test]
fn sicily_has_galleys_and_siege_trains_for_three_sides_elephants_and_a_treaty() {
    let source = setup(stock::text("sicily-262bc").unwrap()).source;
    for side in ["Rome", "Carthage", "Syracuse"] {
        let wanted = HashSet::from(["Quinqueremes", "Triremes", "Transports", "Siege train"]);
        assert!(kinds(&source, side).is_superset(&wanted), "{side}");
    }
    assert!(kinds(&source, "Carthage").contains("Elephants"));
    assert_eq!(source.treaties, [Treaty { between: ("Rome".into(), "Syracuse".into()), relation: Relation::Treaty }]);
}

#[test]
fn sicily_is_an_island_and_ships_can_reach_every_port_without_crossing_an_isthmus() {
    let (table, theatre) = (stock_game("sicily-262bc"), setup(stock::text("sicily-262bc").unwrap()).theatre);
    let map = &theatre.map;
    let island = reached_from(table.cell("Messana"), map, |_, to| map.is_land(to));
    assert!(["Lilybaeum", "Agrigentum", "Syracuse"].iter().all(|town| island.contains(&table.cell(town))));
    for town in ["Rhegium", "Carthage", "Lipara", "Aegusa", "Cossyra", "Melita"] {
        assert!(!island.contains(&table.cell(town)), "{town}");
    }
    let sea = reached_from(table.cell("Messana"), map, |_, to| !map.is_land(to));
    for (_, town) in map.towns().filter(|(_, town)| town.port) {
        assert!(map.neighbours(town.cell).any(|cell| sea.contains(&cell)), "{}", town.name);
    }
    for &cell in &island {
        let waters: Vec<Cell> = map.neighbours(cell).filter(|&next| !map.is_land(next)).collect();
        let Some(&first) = waters.first() else { continue };
        assert_eq!(reached_from(first, map, |_, to| waters.contains(&to)).len(), waters.len(), "{cell:?}");
    }
}

#[test]
fn in_sicily_mamilius_and_hanno_can_each_be_shipped_over_in_one_voyage() {
    let mut table = stock_game("sicily-262bc");
    table.turn(
        "Mamilius: embark Strait Ferries, all\nStrait Ferries: load Mamilius, sail Messana, land\n\
         Hanno: embark Convoy, all\nConvoy: load Hanno, sail Lilybaeum, land",
    );
    table.idle(1);
    for (name, port) in [("Second Legion", "Messana"), ("Etruscan Wing", "Messana"), ("Elephant Corps", "Lilybaeum")] {
        let position = table.command(name).position;
        assert_eq!((position.cell, position.aboard), (table.cell(port), None), "{name}");
    }
}

#[test]
fn egypt_has_the_british_a_navigable_nile_and_an_army_at_sea() {
    let (table, egypt) = (stock_game("egypt-1798"), setup(stock::text("egypt-1798").unwrap()));
    let map = &egypt.theatre.map;
    assert!(egypt.theatre.allied(table.side("British"), table.side("Ottomans")));
    for side in ["French", "British", "Ottomans"] {
        assert!(kinds(&egypt.source, side).contains("Ships of the line"), "{side}");
    }
    assert!(["French", "Mamluks"].iter().all(|side| kinds(&egypt.source, side).contains("Gunboats")));
    let waters = reached_from(table.cell("Alexandria"), map, |from, to| map.water_between(from, to).is_some());
    assert!(["Cairo", "Mansura", "Damietta", "Acre"].iter().all(|town| waters.contains(&table.cell(town))));
    assert!(!waters.contains(&table.cell("Suez")));
    let aboard = egypt.commands.iter().filter(|command| command.position.aboard == Some(table.id("Rhodes Fleet")));
    assert_eq!(aboard.count(), 3);
}
