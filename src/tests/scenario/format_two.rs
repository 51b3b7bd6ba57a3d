//! What format 2 of a scenario changes, and what becomes of a file in format 1.

use crate::editor::Workbench;
use crate::game::{Game, read_scenario};
use crate::map::Terrain;
use crate::model::Cost;
use crate::scenario::{Document, Severity};
use crate::tests::kit::{WESTBURG, setup};

const ONE_COST: &str = include_str!("../../../tests/data/faults/one-cost.ron");

fn in_format_2(text: &str) -> String {
    text.replace("format: 1", "format: 2")
}

/// Of forest, clear ground and desert.
fn foot_costs(text: &str) -> [Option<u8>; 3] {
    let costs = &setup(text).theatre.rules.foot_costs;
    [Terrain::Forest, Terrain::Clear, Terrain::Desert].map(|terrain| costs[&terrain].half_points().map(u8::from))
}

#[test]
fn a_table_changes_only_the_lines_that_it_names_and_can_bar_a_terrain() {
    let text = in_format_2(ONE_COST);
    assert_eq!((foot_costs(&text), read_scenario(&text).problems), ([Some(4), Some(2), Some(4)], Vec::new()));
    assert_eq!(foot_costs(&text.replace("Forest: 4", "Desert: impassable")), [Some(2), Some(2), None]);
    let rules = &setup(&text.replace("foot_costs", "terrain_forage: {Clear: 1}, ground_power")).theatre.rules;
    assert_eq!([rules.ground_power[&Terrain::Pass], rules.terrain_forage[&Terrain::Cultivated]], [125, 3]);
}

#[test]
fn a_table_in_format_1_keeps_its_meaning_with_a_warning_in_a_file_a_save_and_the_editor() {
    assert_eq!(foot_costs(ONE_COST), [Some(4), None, None]);
    let warnings = read_scenario(ONE_COST).problems;
    assert_eq!((warnings.len(), warnings[0].position), (1, Some((8, 25))));
    assert!(warnings[0].message.contains("is impassable: here clear, cultivated, hills"));
    let rules = &setup(&ONE_COST.replace("foot_costs", "terrain_forage: {Clear: 1}, ground_power")).theatre.rules;
    assert_eq!([rules.ground_power[&Terrain::Pass], rules.terrain_forage[&Terrain::Cultivated]], [100, 0]);

    let mut save: serde_json::Value = serde_json::from_str(&Game::new(setup(ONE_COST), 1).to_save()).unwrap();
    save["format"] = 1.into();
    save["game"]["scenario"]["format"] = 1.into();
    save["game"]["scenario"]["rules"]["foot_costs"] = serde_json::json!({"Forest": 4});
    save["checksum"] = crate::game::save::digest(&save["game"]).into();
    let loaded = Game::from_save(&Game::from_save(&save.to_string()).unwrap().to_save()).unwrap();
    assert_eq!(loaded.theatre().rules.foot_costs[&Terrain::Clear], Cost::Impassable);

    let folder = tempfile::tempdir().unwrap();
    let mut work = Workbench::new(Document::from_text(ONE_COST).unwrap(), None);
    assert_eq!(work.problems.len(), 1);
    work.scenario.last_turn += 1;
    work.save_as(&folder.path().join("mine.ron")).unwrap();
    let saved = std::fs::read_to_string(folder.path().join("mine.ron")).unwrap();
    assert!(saved.contains("format: 2,") && saved.contains("{Forest: 4, Clear: Impassable, "), "{saved}");
    assert_eq!((foot_costs(&saved), work.problems), ([Some(4), None, None], Vec::new()));
}

#[test]
fn what_format_2_refuses_is_a_warning_in_format_1_and_its_saves_load() {
    let lapses = [
        ("fatigue: true", "field_costs: {Forest: 2, FOREST: 3}", "\"FOREST\" is in this table twice"),
        ("The Road", "The \\u{1b}[2J Road", "control character U+001B"),
        ("\"Landwehr\",", "\"Landwehr\", leader: (name: \"\u{9b}0m\"),", "control character U+009B"),
        ("The Road", "Li\\xE8ge", "escapes in this text are not UTF-8"),
        ("1809-06-12", "9999-12-25", "after the year 9999"),
    ];
    for (old, new, words) in lapses {
        let text = WESTBURG.replacen(old, new, 1);
        for (text, severity) in [(text.clone(), Severity::Warning), (in_format_2(&text), Severity::Error)] {
            let checked = read_scenario(&text);
            let [problem] = &checked.problems[..] else { panic!("{new}: {:?}", checked.problems) };
            assert!(problem.severity == severity && problem.message.contains(words), "{problem:?}");
            assert_eq!(checked.setup.is_some(), severity == Severity::Warning);
        }
        Game::from_save(&Game::new(setup(&text), 1).to_save()).unwrap();
    }
}

#[test]
fn the_editor_writes_what_only_format_1_allowed_as_format_2_has_it() {
    let text =
        WESTBURG.replace("fatigue: true", "field_costs: {Forest: 2, Forest: 3}").replace("The Road", "Li\\xE8ge");
    let document = Document::from_text(&text).unwrap();
    let mut scenario = document.scenario().clone();
    scenario.last_turn = 9;
    let wanted =
        in_format_2(WESTBURG).replace("fatigue: true", "field_costs: {Forest: 3}").replace("The Road", "Liège");
    assert_eq!(document.edited(&scenario).unwrap().text(), wanted.replace("last_turn: 12", "last_turn: 9"));
}

#[test]
fn an_unusual_line_end_closes_a_comment_only_in_format_2() {
    let text = WESTBURG.replace("    hexes_per_leg", "    // The scale:\u{2028}hexes_per_leg");
    assert_eq!([&text, &in_format_2(&text)].map(|text| setup(text).source.hexes_per_leg.0), [1, 6]);
    assert!(read_scenario(&text).problems.iter().any(|problem| problem.message.contains("unusual line end")));
}

#[test]
fn a_colour_is_read_as_people_type_it_and_a_bad_colour_or_flag_is_named() {
    let with = |field: &str| {
        let text = include_str!("../../../tests/data/westburg.ron")
            .replace("name: \"Blue\",", &format!("name: \"Blue\", {field},"));
        crate::scenario::read(&text).into_result("test").map(|setup| setup.theatre.heraldry[0].colour.map(|it| it.0))
    };
    for colour in ["#24508f", "24508F", " #24508F "] {
        assert_eq!(with(&format!("colour: \"{colour}\"")), Ok(Some([0x24, 0x50, 0x8f])));
    }
    for colour in ["blue", "#245", "#+4508f", "#24508f00", "#é4508", ""] {
        assert!(
            with(&format!("colour: \"{colour}\"")).is_err_and(|cause| cause.contains("is not a colour")),
            "{colour}"
        );
    }
    assert!(with("flag: (colours: [])").is_err_and(|cause| cause.contains("The number of a flag's colours")));
}
