//! Reading and writing order sheets.

use crate::model::sheet::{self, Writer, line_of};
use crate::tests::kit::{Sketch, Table, WESTBURG, setup, westburg};

const LINES: [&str; 10] = [
    "1st Mixed: march Eastville, via Centerburg, priority 2, forced, direct",
    "1st Cavalry: march Eastville, piquets Midville",
    "2nd Cavalry: hold, piquets Bridgeton",
    "Wing HQ: march Farmarkt, avoid Sideton, avoid Midville, speed 3, all, from 1809-06-14",
    "I Corps HQ: column Farmarkt, then Midville, then Bridgeton, lead 2nd Mixed",
    "1st Mixed: retreat",
    "1st Mixed: stance withdraw, odds 1.0",
    "1st Mixed: hold, stance inherit, odds inherit",
    "I Corps HQ: odds never, centre Sideton",
    "I Corps HQ: odds 0.5",
];

fn error(table: &Table, text: &str) -> String {
    sheet::read(table.game.theatre(), text).unwrap_err().to_string()
}

#[test]
fn every_verb_and_clause_is_written_as_it_was_read() {
    let table = westburg(1);
    for line in LINES {
        assert_eq!(line_of(table.game.theatre(), &table.order(line)), line);
    }
}

#[test]
fn names_with_commas_colons_hashes_and_quotes_survive_the_round_trip() {
    let plain = westburg(1);
    for name in ["Ney, Prince", "No: 2", "#9", r#"The "Old" Guard"#, r#""""#, "“Bravest”", "Blücher's", "turn 2", "3.4"]
    {
        let ron = WESTBURG.replace("\"2nd Mixed\"", &format!("{name:?}")).replace("\"Farmarkt\"", &format!("{name:?}"));
        let theatre = setup(&ron).theatre;
        for line in ["2nd Mixed: march Farmarkt, via Farmarkt, forced", "I Corps HQ: column Farmarkt, lead 2nd Mixed"] {
            let order = plain.order(line);
            let written = line_of(&theatre, &order) + " # a remark";
            assert_eq!(sheet::read(&theatre, &written).unwrap()[0].order, order, "{written}");
        }
    }
}

#[test]
fn letter_case_spaces_and_a_towns_hex_make_no_difference() {
    let table = westburg(1);
    let order = table.order("1st Mixed: march Centerburg, forced");
    for line in ["  1ST   mixed :MARCH\tcenterburg ,Forced, ", "\"1st Mixed\": march 11.12, forced # quickly"] {
        assert_eq!(table.order(line), order);
    }
}

#[test]
fn turn_headings_say_when_each_order_is_written() {
    let table = westburg(1);
    let text = "1st Mixed: hold\r\n\r\n# later\r\nTURN 3\r\n1st Mixed: hold\rturn 2:\n1st Mixed: hold";
    let entries = sheet::read(table.game.theatre(), text).unwrap();
    let found: Vec<_> = entries.iter().map(|entry| (entry.line, entry.turn)).collect();
    assert_eq!(found, [(1, None), (5, Some(3)), (7, Some(2))]);
}

#[test]
fn a_side_heading_is_needed_only_for_a_name_that_two_sides_share() {
    let mut table = Sketch::roads("A-B I-J").blue("Guard A").red("Guard J, Other J").play();
    assert!(error(&table, "Other: hold\nGuard: hold").starts_with("line 2, column 1: More than one side"));
    table.turn("side Red; Guard: march I; side blue; Guard: march B; Other: march I");
    assert_eq!(table.game.snapshot().commands.iter().filter(|command| command.position.came_by.is_some()).count(), 3);
}

#[test]
fn a_line_that_cannot_be_read_is_named_with_its_cause_and_the_nearest_spelling() {
    let table = westburg(1);
    let faults = [
        ("1st Mixd: hold", "Did you mean \"1st Mixed\"?"),
        ("1st Mixed: mrach Sideton", "Did you mean \"march\"?"),
        ("1st Mixed: march Farmakt", "Did you mean \"Farmarkt\"?"),
        ("1st Mixed: march Sideton, forsed", "Did you mean \"forced\"?"),
        ("1st Mixed: stance atack", "Did you mean \"Attack\"?"),
        ("trun 2", "Did you mean \"turn\"?"),
        ("side Bleu", "Did you mean \"Blue\"?"),
        ("turn 13", "from 1 to 12"),
        ("turn 0", "from 1 to 12"),
        ("1st Mixed march Sideton", "has no colon"),
        ("1st Mixed:", "missing after the colon"),
        ("\"1st Mixed: hold", "never closed"),
        ("1st Mixed: march", "needs a town"),
        ("I Corps HQ: column 4.13", "The nearest is \"Westburg\""),
        ("1st Mixed: march Sideton, priority 300", "small whole number"),
        ("1st Mixed: march Sideton, forced direct", "Is a comma missing"),
        ("1st Mixed: march Sideton, priority 1, priority 2", "given twice"),
        ("1st Mixed: march Sideton, hold", "a second order"),
        ("1st Mixed: hold, forced", "only with march or column"),
        ("1st Mixed: via Sideton", "cannot come first"),
        ("1st Mixed: hold, from 14/06/1809", "year-month-day"),
        ("1st Mixed: hold, from 1809-06-31", "The calendar has no"),
        ("1st Mixed: hold, from 1809-06-01", "before the campaign"),
    ];
    for (line, cause) in faults {
        let message = error(&table, &format!("# heading\n{line}"));
        assert!(message.starts_with("line 2, column ") && message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn a_players_typing_never_names_an_enemy_command() {
    let table = westburg(1);
    for line in ["Grenadier: hold", "Grenadiers: hold", "I Corps HQ: column Sideton, lead Grenadier"] {
        let message = sheet::read_line(table.game.theatre(), Writer::Player(table.side("Blue")), line).unwrap_err();
        assert!(message.starts_with("There is no command") && !message.contains("mean \"Grenadiers"), "{message}");
    }
}
