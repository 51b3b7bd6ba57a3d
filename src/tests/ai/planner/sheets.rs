//! Lines for the staff in an order sheet.

use crate::ai::planner::submit_sheet;
use crate::model::sheet;
use crate::tests::kit::{Sketch, Table};

fn corps() -> Sketch {
    Sketch::roads("A-B E-F").narrow("B-C", 2).blue("HQ A, Foot1 A under:HQ, Foot2 B under:HQ, Foot3 B under:HQ")
}

fn submit(table: &mut Table, text: &str) -> Result<Vec<(usize, String)>, String> {
    let sheet = sheet::read(table.game.theatre(), text).map_err(|error| error.to_string())?;
    submit_sheet(&mut table.game, &sheet, true).map_err(|error| error.to_string())
}

#[test]
fn a_line_for_the_staff_becomes_orders_in_its_turn_and_a_later_line_wins() {
    let mut table = corps().play();
    let text = "turn 2\nSTAFF: Gather C, with HQ, without HQ, together\nFoot3: march A";
    for places in ["A A B B", "A B B A", "A C C A"] {
        assert_eq!(submit(&mut table, text), Ok(Vec::new()));
        assert_eq!(table.idle(1).at("HQ Foot1 Foot2 Foot3"), places);
    }
}

#[test]
fn a_corps_that_is_left_out_keeps_its_divisions() {
    let mut table = Sketch::roads("A-B").blue("HQ A, Foot1 A under:HQ, HQ2 A under:HQ, Foot2 A under:HQ2").play();
    assert_eq!(submit(&mut table, "staff: gather B, with HQ, without HQ2"), Ok(Vec::new()));
    assert_eq!(table.idle(1).at("HQ Foot1 HQ2 Foot2"), "B B A A");
}

#[test]
fn what_the_staff_cannot_do_is_remarked_on_and_the_orders_still_go() {
    let mut table = corps().play();
    let remarks = submit(&mut table, "\nstaff: gather C, with HQ, together, by 1809-06-14").unwrap();
    assert_eq!(remarks.iter().map(|remark| remark.0).collect::<Vec<_>>(), [2, 2]);
    assert!(remarks[0].1.contains("the roads into C take 2 a day") && remarks[1].1.contains("bottleneck is B–C"));
    assert_eq!(table.idle(2).at("HQ Foot1 Foot2 Foot3"), "C C C C");
}

#[test]
fn mistakes_in_a_line_for_the_staff_are_named_and_nothing_is_added() {
    let mut table = corps().play();
    for (line, cause) in [
        ("staff:", "begins with \"gather\""),
        ("staff: march C, with HQ", "begins with \"gather\""),
        ("staff: gather", "needs a town"),
        ("staff: gather C", "Name the commands"),
        ("staff: gather C, with Fot1", "Did you mean \"Foot1\""),
        ("staff: gather C, with HQ, with Absentee", "no command called \"Absentee\""),
        ("staff: gather C, with HQ, togther", "Did you mean \"together\""),
        ("staff: gather C, with HQ, by soon", "is not a date"),
        ("staff: gather C, with \"HQ", "never closed"),
        ("staff: gather F, with HQ", "No road leads"),
    ] {
        let error = submit(&mut table, &format!("Foot1: hold\n{line}")).unwrap_err();
        assert!(error.starts_with("line 2") && error.contains(cause), "{line}: {error}");
    }
    assert!(table.game.draft(table.side("Blue")).is_empty());
}

#[test]
fn a_turn_with_more_lines_for_the_staff_than_the_limit_is_refused() {
    let error = submit(&mut corps().play(), &"staff: gather C, with Foot1\n".repeat(101)).unwrap_err();
    assert!(error.starts_with("line 101") && error.contains("at most 100 lines"), "{error}");
}
