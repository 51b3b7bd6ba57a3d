//! Files as people really type and save them: the harmless differences, and the real mistakes.

use super::kit::WESTBURG;
use crate::game::{Game, read_scenario};
use crate::model::sheet;
use crate::scenario::Severity;

const SHEET: &str = "turn 1\nI Corps HQ: column Liège, lead 2nd Mixed\n2nd Cavalry: hold, piquets Bridgeton\n";

/// Where everyone stands after two turns.
fn outcome(scenario: &[u8], orders: &[u8]) -> String {
    let mut game = Game::new(read_scenario(&crate::files::decode(scenario)).into_result("test").unwrap(), 1);
    let entries = sheet::read(game.theatre(), &crate::files::decode(orders)).unwrap();
    game.submit_sheet(&entries, true).unwrap();
    game.resolve_turn();
    game.resolve_turn();
    game.history()[2].hash.clone()
}

#[test]
fn scenarios_and_sheets_give_the_same_game_however_they_were_saved_or_typed() {
    let scenario = WESTBURG.replace("Sideton", "Liège");
    let expected = outcome(scenario.as_bytes(), SHEET.as_bytes());
    let manners: [fn(&str) -> Vec<u8>; 9] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
        |text| text.replace(' ', "\t").into(),
        |text| text.replace(' ', "\u{a0}").into(),
        |text| text.replace('\n', " \t\n").replace("burg\"", "burg \"").into(),
        |text| text.replacen('è', "e\u{300}", 1).into(),
        |text| text.to_uppercase().into(),
    ];
    for (nth, manner) in manners.into_iter().enumerate() {
        assert_eq!(outcome(&manner(&scenario), SHEET.as_bytes()), expected, "scenario {nth}");
        assert_eq!(outcome(scenario.as_bytes(), &manner(SHEET)), expected, "sheet {nth}");
    }
}

#[test]
fn check_finds_every_mistake_in_one_file_with_its_line_and_column() {
    let mistakes = [
        ("name: \"The Road to Farmarkt\"", "name: ^“The Road to Farmarkt”", "curly"),
        ("\"1809-06-12\"", "^\"06/12/1809\"", "year-month-day"),
        ("hexes_per_leg", "^hexes_per_lge", "Did you mean \"hexes_per_leg\"?"),
        ("fatigue: true", "fatigue: ^yes", "true or false"),
        ("\"fff.....h.h.", "^\"fff....h.h.", "Add 1"),
        ("\"ff.........cccf", "\"ff.........cccf", ""),
        ("at: (7, 16)", "at: ^(0, 9)", "in the sea"),
        ("\"..........................\"", "\"~.........................\"", ""),
        (
            "(between: (\"Centerburg\", \"Farmarkt\"), class: Minor)",
            "^(between: (\"Centerburg\", \"Farmarkt\"))",
            "\"class\" is missing",
        ),
        ("(\"Midville\", \"Eastville\")", "(\"Midville\", ^\"Eastvile\")", "Did you mean \"Eastville\"?"),
        ("points: 5", "points: ^-5", "whole number"),
        ("\"2nd Infantry\", kind", "^\"1st infantry\", kind", "already a command"),
        ("\"1st Cavalry\", kind: Cavalry", "\"1st Cavalry\", kind: ^Cavalery", "Did you mean \"Cavalry\"?"),
        ("\"2nd Cavalry\", kind", "\"2nd Cavalry\" ^kind", "comma is missing"),
        ("at: Town(\"Westburg\")),", "at: Town(\"Westburg\"), under: ^\"I Corps HQ\"),", "circle"),
        ("Infantry, at: Town(\"Bridgeton\")", "Infantry, at: ^\"Bridgeton\"", "Write Town("),
        ("\"Landwehr\", kind", "\"Landwehr\", ^colour: 3, kind", "The fields are"),
    ];
    let marked = mistakes.iter().fold(WESTBURG.to_owned(), |text, (old, new, _)| text.replacen(old, new, 1));
    let places = marked
        .lines()
        .enumerate()
        .filter_map(|(line, text)| Some((line + 1, text.chars().position(|c| c == '^')? + 1)));
    let mut problems = read_scenario(&marked.replace('^', "")).problems;
    problems.retain(|problem| problem.severity == Severity::Error);
    assert_eq!(
        problems.iter().map(|problem| problem.position.unwrap()).collect::<Vec<_>>(),
        places.collect::<Vec<_>>(),
        "{problems:#?}"
    );
    for (problem, words) in
        problems.iter().zip(mistakes.iter().map(|mistake| mistake.2).filter(|words| !words.is_empty()))
    {
        assert!(problem.message.contains(words), "{}", problem.message);
    }
}

#[test]
fn curly_quotes_inside_a_text_are_no_mistake() {
    assert_eq!(read_scenario(&WESTBURG.replace("The Road", "The “Road”")).problems, []);
}

#[test]
fn a_mistake_in_a_sheet_has_its_line_and_column_and_all_are_listed() {
    let theatre = super::kit::setup(WESTBURG).theatre;
    let text = "turn 1\n1st Mixd: hold\n2nd Mixed: march Farmarkt, forsed\n  1st Cavalry: march Farmakt\nWing HQ: hold, from 06/07/1809";
    let errors = sheet::read(&theatre, text).unwrap_err().0;
    assert_eq!(
        errors.iter().map(|error| (error.line, error.column)).collect::<Vec<_>>(),
        [(2, 1), (3, 28), (4, 22), (5, 21)]
    );
}
