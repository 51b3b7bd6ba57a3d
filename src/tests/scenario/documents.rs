//! Saving changes only what was edited, and never loses a file.

use proptest::prelude::*;
use tempfile::TempDir;

use crate::editor::Workbench;
use crate::map::{Cell, RoadClass, Terrain};
use crate::model::{CommandKind, Quality};
use crate::scenario::edit::WhichMap::Main;
use crate::scenario::edit::{Destination, Margins};
use crate::scenario::events::{Subject, When};
use crate::scenario::format::{Regiment, Scenario};
use crate::scenario::{Document, edit, generate, respell, to_ron};
use crate::tests::kit::WESTBURG;

const BLUE: Destination = Destination { side: 0, command: Some(8) };

fn commented() -> String {
    WESTBURG
        .replace("format: 1", "format: 2")
        .replace("owner: \"Red\"),\n", "owner: \"Red\"), // beyond the river\n")
        .replace("            (name: \"Sideton\"", "            // A back way.\n            (name: \"Sideton\"")
        .replace("last_turn: 12", "last_turn:   12 /* days */")
}

fn edited(text: &str, edit: impl FnOnce(&mut Scenario)) -> String {
    let document = Document::from_text(text).unwrap();
    let mut scenario = document.scenario().clone();
    edit(&mut scenario);
    document.edited(&scenario).unwrap().text().into()
}

/// The lines that an edit takes out and puts in, marked - and +, without their indentation.
fn diff(edit: impl FnOnce(&mut Scenario)) -> Vec<String> {
    let (before, after) = (commented(), edited(&commented(), edit));
    let (before, after): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
    let steps = similar::capture_diff_slices(similar::Algorithm::Myers, &before, &after);
    let changed = steps.iter().map(|step| step.as_tag_tuple()).filter(|step| step.0 != similar::DiffTag::Equal);
    let marked =
        |sign: char, lines: &[&str]| lines.iter().map(|line| format!("{sign}{}", line.trim())).collect::<Vec<_>>();
    changed.flat_map(|(_, old, new)| [marked('-', &before[old]), marked('+', &after[new])].concat()).collect()
}

#[test]
fn changing_one_hex_changes_one_line() {
    let lines = diff(|scenario| scenario.map.paint([Cell::new(0, 9)], Terrain::Sea));
    assert_eq!(lines, ["-\"..........................\",", "+\"~.........................\","]);
}

#[test]
fn a_changed_value_keeps_the_spacing_and_comments_round_it() {
    assert_eq!(
        diff(|scenario| scenario.last_turn = 9),
        ["-last_turn:   12 /* days */,", "+last_turn:   9 /* days */,"]
    );
    let lines = diff(|scenario| scenario.map.towns[5].at = Cell::new(13, 3));
    assert_eq!(lines[1..], ["+(name: \"Midville\", at: (13, 3), owner: \"Red\"), // beyond the river"]);
}

#[test]
fn what_is_added_takes_its_own_line_and_spells_out_no_default() {
    let lines = diff(|scenario| assert_eq!(edit::add_command(scenario, BLUE, CommandKind::Cavalry), 10));
    assert_eq!(lines, ["+(name: \"3rd Cavalry\", kind: Cavalry, at: Town(\"Westburg\"), under: \"I Corps HQ\"),"]);
    assert_eq!(diff(|scenario| scenario.briefing = "It's \"on\".".into()), ["+briefing: \"It's \\\"on\\\".\","]);
    let lines = diff(|scenario| scenario.sides[1].commands[6].leader.command = 7);
    assert_eq!(lines[1..], ["+(name: \"Red HQ\", kind: Headquarters, at: Town(\"Bridgeton\"), leader: (command: 7)),"]);
}

#[test]
fn a_value_back_at_its_default_is_taken_out() {
    let lines = diff(|scenario| scenario.map.roads[4].river = false);
    assert_eq!(lines[1..], ["+(between: (\"Farmarkt\", \"Eastville\"), class: Minor),"]);
}

#[test]
fn a_removed_town_takes_only_its_own_lines_and_leaves_the_comment_above() {
    let lines = diff(|scenario| edit::remove_town(scenario, Main, 2));
    assert_eq!(lines.len(), 3, "{lines:?}");
    assert!(lines.iter().all(|line| line.starts_with('-') && line.contains("Sideton")));
}

#[test]
fn a_command_moved_in_the_order_of_march_moves_its_line() {
    let before_the_first = Destination { side: 0, command: Some(0) };
    let lines = diff(|scenario| assert_eq!(edit::move_branch(scenario, (0, 5), before_the_first), Some(0)));
    assert_eq!((lines.len(), &lines[0][1..]), (2, &lines[1][1..]));
}

#[test]
fn regiments_that_no_longer_fit_on_a_commands_line_get_lines_of_their_own() {
    let regiments = |count| vec![Regiment { kind: "Line infantry".into(), ..Regiment::default() }; count];
    let lines = diff(|scenario| scenario.sides[1].commands[4].regiments = regiments(3));
    assert_eq!(lines[1..3], ["+(", "+name: \"Landwehr\","]);
    assert_eq!(lines.iter().filter(|line| *line == "+(kind: \"Line infantry\"),").count(), 3);
    let mollwitz = crate::scenario::stock::text("mollwitz-1741").unwrap();
    let grown = edited(mollwitz, |scenario| scenario.sides[0].commands[1].regiments.extend(regiments(2)));
    assert_eq!(grown.lines().count(), mollwitz.lines().count() + 2);
}

fn forms(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let wide = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{windows}").encode_utf16().flat_map(order).collect();
    let tabs = text.replace("    ", "\t").replace(", at", ",\u{a0}at");
    vec![
        text.into(),
        format!("\u{feff}{windows}").into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
        windows.clone().into(),
        tabs.into(),
    ]
}

#[test]
fn an_edit_keeps_the_files_encoding_line_ends_and_indentation() {
    let add = |scenario: &mut Scenario| assert_eq!(scenario.add_road(Main, [2, 3], RoadClass::Major), 8);
    let text = commented().replace("Sideton", "Liège");
    for (before, after) in forms(&text).into_iter().zip(forms(&edited(&text, add))) {
        let document = Document::read(&before, None, "mine.ron".as_ref()).unwrap();
        let mut scenario = document.scenario().clone();
        add(&mut scenario);
        assert!(document.edited(&scenario).unwrap().bytes() == after);
    }
}

#[test]
fn a_hundred_cycles_of_opening_and_saving_leave_the_bytes_unchanged() {
    let folder = TempDir::new().unwrap();
    let paths = ["one.ron", "two.ron"].map(|name| folder.path().join(name));
    for bytes in forms(&commented().replace("Sideton", "Liège")).into_iter().skip(2).step_by(2) {
        std::fs::write(&paths[0], &bytes).unwrap();
        for cycle in 0..100 {
            Workbench::open(&paths[cycle % 2], None).unwrap().save_as(&paths[1 - cycle % 2]).unwrap();
        }
        assert!(paths.iter().all(|path| std::fs::read(path).unwrap() == bytes));
    }
}

#[test]
fn a_file_in_a_code_page_is_saved_as_utf_8_and_its_names_survive_ten_edits() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("ansi.ron");
    let text = WESTBURG.replace("Sideton", "Liège").replace("Landwehr", "Blücher");
    std::fs::write(&path, encoding_rs::WINDOWS_1252.encode(&text).0).unwrap();
    for cycle in 0..10 {
        let mut work = Workbench::open(&path, (cycle == 0).then_some(encoding_rs::WINDOWS_1252)).unwrap();
        assert!(work.changed_on_disk().is_none());
        work.scenario.last_turn += 1;
        if cycle == 4 {
            edit::rename_town(&mut work.scenario, Main, 5, "Małujowice");
        }
        work.save_as(&path).unwrap();
    }
    let work = Workbench::open(&path, None).unwrap();
    let (towns, red) = (&work.scenario.map.towns, &work.scenario.sides[1]);
    assert_eq!([&towns[2].name, &towns[5].name, &red.commands[4].name], ["Liège", "Małujowice", "Blücher"]);
    assert_eq!(work.problems, []);
}

#[test]
fn a_save_keeps_a_backup_and_a_failed_one_keeps_the_file_and_the_edits() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.ron");
    std::fs::write(&path, commented()).unwrap();
    let mut work = Workbench::open(&path, None).unwrap();
    work.scenario.name = "Second".into();
    work.save_as(&path).unwrap();
    assert_eq!(std::fs::read_to_string(crate::files::backup_of(&path)).unwrap(), commented());

    let second = std::fs::read(&path).unwrap();
    work.scenario.name = "Third".into();
    std::fs::remove_file(crate::files::backup_of(&path)).unwrap();
    std::fs::create_dir(crate::files::backup_of(&path)).unwrap();
    for bad in [path.clone(), folder.path().join("no folder/mine.ron")] {
        assert!(work.save_as(&bad).unwrap_err().contains("Cannot write"));
    }
    assert_eq!((std::fs::read(&path).unwrap(), work.is_unsaved(), work.path), (second, true, Some(path)));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_the_edits_are_kept() {
    let mut work = Workbench::open("westburg".as_ref(), None).unwrap();
    work.scenario.name = "Mine".into();
    assert!(work.save_as("/dev/full".as_ref()).unwrap_err().contains("No space left"));
    assert_eq!((work.is_unsaved(), work.path), (true, None));
}

#[test]
fn what_would_not_read_back_is_never_written() {
    let mut work = Workbench::open("westburg".as_ref(), None).unwrap();
    work.scenario.format = 99;
    let folder = TempDir::new().unwrap();
    assert!(work.save_as(&folder.path().join("x.ron")).unwrap_err().contains("does not read back"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

fn make_edit(scenario: &mut Scenario, (kind, pick, text): &(u8, usize, String)) {
    let (town, command) = (pick % scenario.map.towns.len(), pick % scenario.sides[0].commands.len());
    let at = |command| Destination { side: 0, command: Some(command) };
    match kind {
        0 => edit::rename_town(scenario, Main, town, text),
        1 if scenario.map.towns.len() > 2 => edit::remove_town(scenario, Main, town),
        2 => _ = scenario.map.add_town(Cell::new(*pick as u16 % 20, 1), None, None),
        3 => scenario.sides[0].rename_command(command, text),
        4 => _ = edit::move_branch(scenario, (0, command), at(pick / 7 % scenario.sides[0].commands.len())),
        5 => scenario.sides[0].commands[command].regiments.push(Regiment {
            name: text.clone(),
            quality: Some(Quality::Elite),
            ..Regiment::default()
        }),
        6 => _ = edit::resize(scenario, Main, Margins { top: 1, right: 1, ..Margins::default() }, Terrain::Sea),
        7 => edit::set_points(scenario, &scenario.map.towns[town].name.clone(), *pick as u16 % 3),
        8 => scenario.rules.couriers = None,
        9 => scenario.map.rivers.clear(),
        _ => scenario.sides[1].briefing.clone_from(text),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_edits_load_back_equal_afresh_or_merged_and_keep_the_comments(
        edits in prop::collection::vec((0..11u8, 0..1000usize, "(?s).{1,8}"), 1..8),
        squeezed in any::<bool>(),
    ) {
        let text = if squeezed { commented().replace(",\n                (name", ",(name") } else { commented() };
        let mut wanted = None;
        let merged = edited(&text, |scenario| {
            edits.iter().for_each(|edit| make_edit(scenario, edit));
            wanted = Some(scenario.clone());
        });
        let mut wanted = wanted.unwrap();
        respell::respell_references(&mut wanted);
        for text in [&merged, &to_ron(&wanted)] {
            prop_assert_eq!(Document::from_text(text).unwrap().scenario().clone(), wanted.clone());
        }
        for comment in ["// A wing at", "// A back way.", "/* days */", "// . clear"] {
            prop_assert!(merged.contains(comment), "{}", merged);
        }
    }
}

#[test]
fn a_fresh_file_has_one_row_town_or_command_to_a_line() {
    let scenario = generate::campaign(2, 9, 8).unwrap();
    let text = to_ron(&scenario);
    assert_eq!(text.lines().filter(|line| line.trim().starts_with("(name") && line.contains("at: (")).count(), 9);
    assert!(scenario.map.terrain.iter().all(|row| text.contains(&format!("\n            \"{row}\",\n"))));
    assert!(["Some(", "None", "false", "[]", "legs: 1"].iter().all(|default| !text.contains(default)), "{text}");
}

#[test]
fn every_stock_scenario_is_written_afresh_as_it_reads() {
    for (name, text) in crate::scenario::stock::ALL {
        let scenario = Document::from_text(text).unwrap().scenario().clone();
        assert_eq!(
            Document::from_text(Document::fresh(scenario.clone()).text()).unwrap().scenario(),
            &scenario,
            "{name}"
        );
    }
}

#[test]
fn events_are_saved_when_they_are_renamed_reordered_or_given_other_parts() {
    let text = crate::scenario::stock::text("castiglione-1796").unwrap();
    let changes: [fn(&mut Scenario); 4] = [
        |scenario| scenario.story_mentions(Subject::Town).for_each(|town| *town = "Goito".into()),
        |scenario| scenario.events.reverse(),
        |scenario| scenario.events.iter_mut().for_each(|event| event.then.reverse()),
        |scenario| scenario.events[0].when = When::Holds { side: "French".into(), town: "Mantua".into() },
    ];
    let before_the_story = |text: &str| text.split_once("    variants: [").unwrap().0.to_owned();
    for change in changes {
        assert_eq!(before_the_story(&edited(text, change)), before_the_story(text));
    }
}
