//! A comment stays with what it is about, through moves, deletions, saves and undo.

use tempfile::TempDir;

use crate::editor::Workbench;
use crate::editor::recovery::{Recovery, abandoned};
use crate::map::{Cell, Terrain};
use crate::model::Cost;
use crate::scenario::edit::WhichMap::Main;
use crate::scenario::edit::{Destination, Margins};
use crate::scenario::format::Scenario;
use crate::scenario::{Document, edit};
use crate::tests::kit::WESTBURG;

/// A file in format 1 would have its format changed too.
fn westburg() -> String {
    WESTBURG.replace("format: 1", "format: 2")
}

struct Designer {
    work: Workbench,
    original: String,
    folder: TempDir,
}

impl Designer {
    /// Westburg, with a numbered comment above and after each line that has one of these texts.
    fn remarking_on(marks: &[&str]) -> Self {
        let remark = |line: &str| match marks.iter().position(|mark| line.contains(mark)) {
            Some(nth) => {
                format!("{}// above {nth}\n{line} // after {nth}\n", &line[..line.len() - line.trim_start().len()])
            }
            None => format!("{line}\n"),
        };
        let (folder, original) = (TempDir::new().unwrap(), westburg().lines().map(remark).collect::<String>());
        std::fs::write(folder.path().join("mine.ron"), &original).unwrap();
        Self { work: Workbench::open(&folder.path().join("mine.ron"), None).unwrap(), original, folder }
    }

    fn saved(&mut self) -> String {
        let path = self.folder.path().join("mine.ron");
        self.work.save_as(&path).unwrap();
        std::fs::read_to_string(path).unwrap()
    }

    /// The saved line that stands between the nth pair of comments, and its number.
    fn line_with(&mut self, nth: usize) -> (usize, String) {
        let (text, above, after) = (self.saved(), format!("// above {nth}"), format!(" // after {nth}"));
        assert_eq!([text.matches(&above).count(), text.matches(&after).count()], [1, 1], "{text}");
        let number = text.lines().position(|line| line.trim() == above).unwrap() + 1;
        (number, text.lines().nth(number).unwrap().strip_suffix(&after).expect(&text).trim().into())
    }

    fn delete_town(&mut self, town: usize) {
        self.work.rearrange(|scenario| {
            edit::remove_town(scenario, Main, town);
            Vec::new()
        });
    }

    fn drag(&mut self, command: (usize, usize), side: usize) {
        let to = Destination { side, command: None };
        self.work.rearrange(|scenario| {
            let moves = edit::changes_of_side(scenario, command, to);
            edit::move_branch(scenario, command, to);
            moves
        });
    }
}

const SIDETON: &str = "(name: \"Sideton\"";

#[test]
fn undoing_everything_and_saving_gives_back_the_bytes_whatever_was_saved_between() {
    let mut designer = Designer::remarking_on(&[SIDETON, "(\"Westburg\", \"Sideton\")", "name: \"1st Mixed\""]);
    designer.delete_town(2);
    let without_the_town = designer.saved();
    designer.drag((0, 8), 1);
    designer.work.scenario.map.rivers.clear();
    let last = designer.saved();
    (0..2).for_each(|_| designer.work.undo());
    assert_eq!(designer.saved(), without_the_town);
    designer.work.undo();
    assert_eq!(designer.saved(), designer.original);
    (0..3).for_each(|_| designer.work.redo());
    assert_eq!(designer.saved(), last);
}

#[test]
fn a_town_brought_back_by_undo_has_its_comments_after_further_edits_and_a_crash() {
    let mut designer = Designer::remarking_on(&[SIDETON]);
    designer.delete_town(2);
    designer.saved();
    designer.work.undo();
    designer.work.scenario.last_turn = 9;
    Recovery::new(designer.folder.path()).update(&designer.work).unwrap();
    designer.work = abandoned(designer.folder.path())[0].recover();
    assert_eq!(designer.saved(), designer.original.replace("last_turn: 12", "last_turn: 9"));
}

#[test]
fn a_deleted_towns_comment_does_not_pass_to_a_renamed_neighbour() {
    let mut designer = Designer::remarking_on(&[SIDETON, "(name: \"Farmarkt\""]);
    designer.delete_town(2);
    edit::rename_town(&mut designer.work.scenario, Main, 2, "Market");
    assert!(designer.line_with(1).1.starts_with("(name: \"Market\"") && !designer.saved().contains("// after 0"));
}

#[test]
fn commands_that_change_sides_take_their_comments_even_under_new_names() {
    let mut designer = Designer::remarking_on(&["name: \"1st Mixed\"", "name: \"I Corps HQ\"", "name: \"Red HQ\""]);
    designer.work.scenario.sides[1].rename_command(0, "1st Mixed");
    designer.drag((0, 8), 1);
    let renamed = designer.work.scenario.sides[1].commands[8].name.clone();
    let [division, corps, red] = [0, 1, 2].map(|nth| designer.line_with(nth));
    assert!(renamed != "1st Mixed" && division.1.starts_with(&format!("(name: \"{renamed}\"")), "{division:?}");
    assert!(corps.1.starts_with("(name: \"I Corps HQ\"") && red.0 < corps.0 && corps.0 < division.0);
}

#[test]
fn a_command_dragged_to_a_new_side_takes_its_comments() {
    let mut designer = Designer::remarking_on(&["name: \"Landwehr\""]);
    let green = edit::add_side(&mut designer.work.scenario);
    designer.drag((1, 4), green);
    let (number, line) = designer.line_with(0);
    assert!(line.starts_with("(name: \"Landwehr\""));
    let text = designer.saved();
    assert!(text.lines().take(number).any(|line| line.contains("\"Green\"")));
    assert_eq!(text.lines().nth(number + 1).map(str::trim), Some("],"), "{text}");
}

#[test]
fn a_terrain_rows_comments_follow_it_through_any_resizing() {
    let rows = crate::tests::kit::setup(WESTBURG).source.map.terrain.clone();
    let margins = [(1, 2, 0), (0, 2, -2), (0, -1, 1), (-1, -2, 0), (2, 0, 2)];
    for (left_pairs, top, bottom) in margins {
        let mut designer = Designer::remarking_on(&[&rows[3]]);
        let before = designer.line_with(0).0;
        designer.work.scenario.map.paint([Cell::new(9, 3)], Terrain::Desert);
        designer.work.rearrange(|scenario| {
            edit::resize(scenario, Main, Margins { left_pairs, top, right: 0, bottom }, Terrain::Clear)
        });
        let (number, line) = designer.line_with(0);
        assert_eq!((number as i32 - before as i32, line.find('d')), (top, Some((10 + 2 * left_pairs) as usize)));
    }
}

#[test]
fn undo_after_a_reload_keeps_the_comments_written_by_hand() {
    let mut designer = Designer::remarking_on(&[]);
    let by_hand = westburg().replace("last_turn: 12,", "last_turn: 20, // longer");
    designer.work.follow_disk(by_hand.as_bytes(), true).unwrap();
    designer.work.undo();
    assert_eq!(designer.saved(), by_hand.replace("last_turn: 20", "last_turn: 12"));
}

#[test]
fn recovered_work_that_gives_way_to_the_file_is_not_unsaved() {
    let mut designer = Designer::remarking_on(&[]);
    designer.work.scenario.last_turn = 9;
    Recovery::new(designer.folder.path()).update(&designer.work).unwrap();
    let mut undone = abandoned(designer.folder.path())[0].recover();
    undone.undo();
    std::fs::write(designer.folder.path().join("mine.ron"), WESTBURG.replace("last_turn: 12", "last_turn: 20"))
        .unwrap();
    let mut reloaded = abandoned(designer.folder.path())[0].recover();
    assert!(reloaded.is_unsaved());
    reloaded.follow_disk(&reloaded.changed_on_disk().unwrap(), true).unwrap();
    assert_eq!((undone.is_unsaved(), reloaded.is_unsaved(), reloaded.scenario.last_turn), (false, false, 20));
}

const IN_A_TABLE: &str = include_str!("../../../tests/data/faults/comments-in-a-table.ron");
const BEFORE_A_COMMA: &str = include_str!("../../../tests/data/faults/comment-before-comma.ron");

fn edited(text: &str, edit: impl FnOnce(&mut Scenario)) -> String {
    let document = Document::from_text(text).unwrap();
    let mut scenario = document.scenario().clone();
    edit(&mut scenario);
    document.edited(&scenario).unwrap().text().replace("format: 2", "format: 1")
}

#[test]
fn comments_in_a_table_stay_when_a_line_is_changed_added_or_taken_out() {
    let with = |terrain, cost: Option<Cost>| {
        edited(IN_A_TABLE, |scenario| {
            let table = scenario.rules.foot_costs.as_mut().unwrap();
            table.remove(&terrain);
            table.extend(cost.map(|cost| (terrain, cost)));
        })
    };
    assert_eq!(with(Terrain::Clear, Some(Cost::Impassable)), IN_A_TABLE.replace("Clear: 2", "Clear: Impassable"));
    assert_eq!(with(Terrain::Clear, None), IN_A_TABLE.replace("Clear: 2, ", ""));
    let added = IN_A_TABLE.replace("Desert: 4,", "Desert: 4,\n            Sea: Impassable,");
    assert_eq!(with(Terrain::Sea, Some(Cost::Impassable)), added);
    let reset = edited(IN_A_TABLE, |scenario| scenario.rules.foot_costs = None);
    assert!(reset.contains("    // from Clausewitz, book 5\n    // dry summer\n    map: ("), "{reset}");
}

#[test]
fn comments_stay_in_a_list_whose_commas_begin_its_lines() {
    let painted = edited(BEFORE_A_COMMA, |scenario| scenario.map.paint([Cell::new(0, 0)], Terrain::Desert));
    assert_eq!(painted, BEFORE_A_COMMA.replace("\"..ff", "\"d.ff"));
    let grown = edited(BEFORE_A_COMMA, |scenario| scenario.map.terrain.push("ccccccccc".into()));
    for line in ["\"..ff.....\", // the north bank\n", "\"......hh.\", // the south bank\n", "// Sources: three weeks"]
    {
        assert!(grown.contains(line), "{grown}");
    }
}

#[test]
fn a_comment_inside_a_value_stays_there_or_else_goes_to_the_end_of_the_file() {
    let text = BEFORE_A_COMMA.replace("at: (8, 1)", "at: (8, /* by the church */ 1)");
    let moved = edited(&text, |scenario| scenario.map.towns[1].at = Cell::new(7, 0));
    assert_eq!(moved, text.replace("(8, /* by the church */ 1)", "(7, /* by the church */ 0)"));
    let text = BEFORE_A_COMMA.replace("Town(\"Aue\")", "Town(/* for now */ \"Aue\")");
    let posted = edited(&text, |scenario| scenario.sides[0].commands[0].at = crate::scenario::format::Place::Hex(1, 1));
    assert!(posted.contains("at: Hex(1, 1)") && posted.ends_with("/* for now */\n"), "{posted}");
}

#[test]
fn a_field_that_goes_back_to_its_default_leaves_its_comment() {
    let text = BEFORE_A_COMMA.replace("hexes_per_leg: 4,", "hexes_per_leg: 4, // by the survey of 1805");
    let scaled = edited(&text, |scenario| scenario.hexes_per_leg.0 = 1);
    assert_eq!(scaled, text.replace("hexes_per_leg: 4, ", ""));
}
