//! Files as people really type and save them: the harmless differences, and the real mistakes.

use crate::files::decode;
use crate::game::{Game, read_scenario};
use crate::model::{CommandKind, sheet};
use crate::scenario::format::{Command, Place};
use crate::scenario::{Checked, Severity};
use crate::tests::kit::WESTBURG;

const SHEET: &str =
    "# The first day\nturn 1\nI Corps HQ: column Liège, lead 2nd Mixed\n2nd Cavalry: hold, piquets Bridgeton\n";

/// Where everyone stands after two turns.
fn outcome(scenario: &[u8], orders: &[u8]) -> String {
    let mut game = Game::new(read_scenario(&decode(scenario, None).unwrap()).into_result("test").unwrap(), 1);
    let entries = sheet::read(game.theatre(), &decode(orders, None).unwrap()).unwrap();
    game.submit_sheet(&entries, true).unwrap();
    game.resolve_turn();
    game.resolve_turn();
    game.history()[2].hash.clone()
}

#[test]
fn scenarios_and_sheets_give_the_same_game_however_they_were_saved_or_typed() {
    let scenario = WESTBURG.replace("Sideton", "Liège");
    let expected = outcome(scenario.as_bytes(), SHEET.as_bytes());
    let manners: [fn(&str) -> Vec<u8>; 13] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace('\n', "\u{2028}").into(),
        |text| text.replace('\n', "\u{85}").into(),
        |text| text.replace('\n', "\n\u{feff}").into(),
        |text| text.replace("Liège\"", "Li\\xC3\\xA8ge\"").replace("Liège,", "LIEGE,").into(),
        |text| text.replace("(\"Liège", "(\"Liege").replace("\"I Corps HQ\")", "\"I-Corps HQ\")").into(),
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
    let theatre = crate::tests::kit::setup(WESTBURG).theatre;
    let text = "turn 1\n1st Mixd: hold\n2nd Mixed: march Farmarkt, forsed\n  1st Cavalry: march Farmakt\nWing HQ: hold, from 06/07/1809";
    let errors = sheet::read(&theatre, text).unwrap_err().0;
    assert_eq!(
        errors.iter().map(|error| (error.line, error.column)).collect::<Vec<_>>(),
        [(2, 1), (3, 28), (4, 22), (5, 21)]
    );
}

/// Every problem of Westburg after these changes.
fn messages(changes: &[(&str, &str)]) -> Vec<String> {
    let text = changes.iter().fold(WESTBURG.to_owned(), |text, (old, new)| text.replacen(old, new, 1));
    read_scenario(&text).problems.into_iter().map(|problem| problem.message).collect()
}

#[test]
fn a_broken_quotation_or_bracket_is_shown_where_it_is_and_not_where_the_parser_gives_up() {
    let slips = [
        ("(name: \"Sideton\",", "(name: ^\"Sideton,", "never closed. Put a quotation mark at its end"),
        ("(name: \"Sideton\",", "(name: Sideton^\",", "never begun. Put one at its start"),
        ("\"..........................\",", "^\"..........................,", "Put a quotation mark at its end"),
        ("\"The Road to", "^\"The \"Road\" to", "Write \\\" for a quotation mark inside"),
        ("\"Sideton\",", "^'Sideton',", "double quotation marks"),
        (
            "(between: (\"Midville\", \"Eastville\"), class: Major)",
            "^(between: (\"Midville\", \"Eastville\"), class: Major",
            "Add its \")\"",
        ),
        ("class: Minor)", "class: Minor)^)", "closes nothing. Remove it"),
        ("at: (7, 16)", "at: ^(7, 16]", "Add its \")\""),
        ("last_turn: 12", "last_turn: 12^)", "closes nothing"),
        ("last_turn: 12", "last_turn: 12 ^/* days", "Put */ at its end"),
        ("last_turn: 12,", "last_turn: 12^;", "Write , for this ;"),
    ];
    let unclosed = [
        ("towns: [", "towns: ^[", "        ],\n        roads", "        roads"),
        ("map: (", "map: ^(", "    ),\n    objectives", "    objectives"),
    ];
    let slips = slips.map(|(old, new, words)| (WESTBURG.replacen(old, new, 1), words));
    let unclosed =
        unclosed.map(|(old, new, end, rest)| (WESTBURG.replacen(old, new, 1).replacen(end, rest, 1), "never closed"));
    for (marked, words) in slips.into_iter().chain(unclosed) {
        let before = marked.split_once('^').expect(words).0;
        let position = (before.lines().count(), before.lines().last().unwrap().chars().count() + 1);
        let problems = read_scenario(&marked.replace('^', "")).problems;
        assert_eq!(
            problems.iter().map(|problem| problem.position).collect::<Vec<_>>(),
            [Some(position)],
            "{words}: {problems:?}"
        );
        assert!(problems[0].message.contains(words), "{words}: {problems:?}");
    }
}

#[test]
fn a_date_that_cannot_be_read_is_the_only_thing_blamed() {
    let late = ("\"Landwehr\",", "\"Landwehr\", arrives: \"1809-06-15\", orders: \"hold, from 1809-06-16\",");
    let corps = ("name: \"I Corps HQ\",", "name: \"I Corps HQ\", arrives: \"1809-06-15\",");
    assert_eq!(messages(&[late]), [""; 0]);
    assert_eq!(messages(&[late, ("1809-06-12", "June")]).len(), 1);
    assert_eq!(messages(&[late, ("last_turn: 12", "last_turn: 0")]).len(), 1);
    let undated = messages(&[corps, ("\"1st Mixed\",", "\"1st Mixed\", arrives: \"soon\",")]);
    assert_eq!(undated.iter().filter(|message| message.starts_with("1st Mixed")).count(), 1, "{undated:?}");
}

#[test]
fn a_problem_names_what_it_is_about_and_offers_no_unlike_name() {
    let found = messages(&[
        ("(\"Midville\", \"Eastville\")", "(\"Midville\", \"Paris\")"),
        (
            "fatigue:",
            "regiment_types: [(name: \"Jäger\", arm: Foot, men: 1, power: 1, scouting: Size, allowance: 1, drill: 101)], fatigue:",
        ),
        ("commander: \"Red HQ\"", "morale: 101, commander: \"Red HQ\""),
        ("\"Landwehr\",", "\"Landwehr\", leader: (command: 12),"),
    ]);
    let wanted = [
        "Jäger: Its drill is 101. Make it from 0 to 100.",
        "The Midville–Paris road: There is no town called \"Paris\". Name one that there is, or add it.",
        "Red: The morale is 101. Make it from 0 to 100.",
        "Landwehr (Red): The leader's rating is 12. Make it from 1 to 9.",
    ];
    assert_eq!(found, wanted);
}

#[test]
fn no_objectives_and_enemies_in_one_town_each_draw_a_warning() {
    let mut scenario = (*crate::tests::kit::setup(WESTBURG).source).clone();
    scenario.objectives.clear();
    scenario.sides[1].commands[3..5].iter_mut().for_each(|command| command.at = Place::Town("Westburg".into()));
    let problems = Checked::of(scenario.clone()).problems;
    assert_eq!(problems.iter().map(|problem| problem.severity).collect::<Vec<_>>(), [Severity::Warning; 2]);
    assert!(
        problems[0].message.contains("No town is an objective")
            && problems[1].message.contains("at Westburg with the enemy's")
    );
    scenario.sides[1].commands[3..5].iter_mut().for_each(|command| command.arrives = Some("1809-06-15".into()));
    assert_eq!(Checked::of(scenario).problems.len(), 1);
}

#[test]
fn each_limit_is_named_when_it_is_passed() {
    let nested =
        |depth| messages(&[("last_turn: 12", &format!("last_turn: {}{}", "[".repeat(depth), "]".repeat(depth)))]);
    assert!(nested(63)[0].contains("whole number") && nested(64)[0].contains("more than 64 deep"));
    let westburg = (*crate::tests::kit::setup(WESTBURG).source).clone();
    let with_headquarters = |count: usize, superior: &dyn Fn(usize) -> Option<usize>| {
        let mut scenario = westburg.clone();
        scenario.sides[0].commands.extend((0..count).map(|nth| {
            let under = superior(nth).filter(|&above| above < count).map(|above| above.to_string());
            Command::new(nth.to_string(), CommandKind::Headquarters, Place::Town("Westburg".into()), under)
        }));
        Checked::of(scenario).problems.into_iter().map(|problem| problem.message).collect::<String>()
    };
    assert_eq!(
        with_headquarters(99_984, &|_| None),
        "There are 100,001 commands, and the most is 100,000. Remove some."
    );
    for superior in [&(|nth: usize| nth.checked_sub(1)) as &dyn Fn(_) -> _, &|nth| Some(nth + 1)] {
        assert_eq!(with_headquarters(33, superior), "");
        assert!(with_headquarters(34, superior).contains("more than 32 headquarters above"));
    }
}

#[test]
fn an_order_may_be_written_as_a_sentence_but_a_name_keeps_its_own_marks() {
    let renamed = WESTBURG.replace("Sideton", "Gießen").replace("Midville", "To Let; Apply Jr.");
    let theatre = crate::tests::kit::setup(&renamed).theatre;
    let read = |line: &str| sheet::read(&theatre, &format!("Wing HQ: {line}")).map(|sheet| sheet[0].order.clone());
    let alike = [
        ("march to Farmarkt.", "march Farmarkt"),
        ("march Farmarkt; speed 2.", "march Farmarkt, speed 2"),
        ("column TO GIESSEN; via Centerburg", "column Gießen, via Centerburg"),
        ("go to 3.4.", "go 3.4"),
        ("march To Let; Apply Jr.", "march 13.4"),
        ("march to \"To Let; Apply Jr.\"; forced", "march 13.4, forced"),
    ];
    alike.into_iter().for_each(|(typed, plain)| assert_eq!(read(typed), Ok(read(plain).unwrap()), "{typed}"));
    let error = &read("march to Farmakt; speed 2.").unwrap_err().0[0];
    assert_eq!((error.column, &*error.cause), (16, "There is no town called \"Farmakt\". Did you mean \"Farmarkt\"?"));
}

#[test]
fn a_name_without_its_accents_matches_only_if_one_fits() {
    let renamed = WESTBURG.replace("Landwehr", "Jäger").replace("Fusiliers", "Jagér").replace("Grenadiers", "Blücher");
    let theatre = crate::tests::kit::setup(&renamed).theatre;
    let whom = |name: &str| sheet::read(&theatre, &format!("{name}: hold")).map(|sheet| sheet[0].order.command);
    assert_eq!(theatre.command_name(whom("blucher").unwrap()), "Blücher");
    assert!(whom("Jager").unwrap_err().to_string().contains("It fits \"Jagér\" and \"Jäger\""));
    let by_a_commander =
        messages(&[("Landwehr", "Jäger"), ("Fusiliers", "Jagér"), ("commander: \"Red HQ", "commander: \"Jager")]);
    assert!(by_a_commander[0].contains("It fits"), "{by_a_commander:?}");
}

#[test]
fn a_sheet_is_read_no_further_than_fifty_mistakes() {
    let errors =
        sheet::read(&crate::tests::kit::setup(WESTBURG).theatre, &"1st Mixd: hold\n".repeat(80)).unwrap_err().0;
    assert_eq!((errors.len(), errors[50].line), (51, 51));
    assert!(errors[49].cause.contains("Did you mean") && errors[50].cause.contains("after 50 mistakes"));
}

#[test]
fn a_mistaken_figure_or_date_is_explained_in_plain_words() {
    let regiment = |men| format!("\"Landwehr\", regiments: [(kind: \"Line infantry\", men: {men})],");
    let mistakes = [
        ("\"Landwehr\",", regiment("1,200"), "Write 1200 for 1,200"),
        ("\"Landwehr\",", regiment("1 200"), "Write 1200 for 1 200"),
        ("\"Landwehr\",", regiment("1.200"), "no quotes or separators"),
        ("last_turn: 12", "last_turn: 1,200".into(), "Write 1200 for 1,200"),
        ("fatigue: true", "hunger_weeks: 0".into(), "cannot be 0; the least is 1"),
        ("fatigue: true", "foot_costs: {Forest: 0}".into(), "from 1 to 255, or Impassable"),
        ("fatigue: true", "foot_costs: {Forest: Impassible}".into(), "from 1 to 255, or Impassable"),
        ("1809-06-12", "-44-03-15".into(), "as in -0044-03-15"),
        ("1809-06-12", "10000-01-01".into(), "to 9999"),
    ];
    for (old, new, words) in mistakes {
        let found = messages(&[(old, &new)]);
        assert!(found.len() == 1 && found[0].contains(words), "{new}: {found:?}");
    }
}
