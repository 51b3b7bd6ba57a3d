//! The manual against the game: every numbered rule is in both, and the examples play.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::model::sheet;
use crate::scenario::{self, stock};
use crate::tests::kit::{Table, setup};

/// Each section's letter, and how many rules it has.
const SECTIONS: &str = "W8 R15 M5 Z3 B8 V7 C3 S5 N7 P5 T9 H3 F6 K5 E5";

/// Every file with this extension under a folder of the repository, end to end.
fn text_under(folder: impl AsRef<Path>, extension: &str) -> String {
    let read = |entry: std::io::Result<fs::DirEntry>| match entry.unwrap().path() {
        path if path.is_dir() => text_under(path, extension),
        path if path.extension().is_some_and(|found| found == extension) => fs::read_to_string(path).unwrap(),
        _ => String::new(),
    };
    fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap().map(read).collect()
}

fn rule_number(word: &str) -> Option<String> {
    let (letter, number) = word.split_at_checked(1).filter(|_| word.starts_with(char::is_alphabetic))?;
    Some(format!("{}{}", letter.to_uppercase(), number.parse::<u8>().ok()?))
}

fn examples(language: &str) -> Vec<String> {
    let manual = text_under("docs", "md");
    manual.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)).map(str::to_owned).collect()
}

#[test]
fn every_numbered_rule_has_a_heading_in_the_manual_and_a_test() {
    let section = |last: &'static str| (1..=last[1..].parse().unwrap()).map(|nth: u8| format!("{}{nth}", &last[..1]));
    let rules: BTreeSet<String> = SECTIONS.split(' ').flat_map(section).collect();
    let (manual, tests) = (text_under("docs", "md"), text_under("src/tests", "rs"));
    let headings = manual.lines().filter_map(|line| line.strip_prefix('#')?.trim_start_matches('#').split_once(':'));
    let explained = headings.flat_map(|(numbers, _)| numbers.split(',').map(str::trim).map_while(rule_number));
    assert_eq!(explained.collect::<BTreeSet<_>>(), rules);
    let names = tests.lines().filter_map(|line| line.strip_prefix("fn "));
    assert_eq!(names.flat_map(|name| name.split('_').map_while(rule_number)).collect::<BTreeSet<_>>(), rules);
}

#[test]
fn the_manuals_scenario_has_no_problems_and_plays_to_its_end() {
    let text = examples("ron").into_iter().find(|text| text.trim_start().starts_with("Scenario(")).unwrap();
    assert_eq!(scenario::read(&text).problems, []);
    assert!(Table::new(setup(&text), 1).idle(6).game.outcome().is_some());
}

#[test]
fn each_of_the_manuals_sheets_is_accepted_in_a_stock_campaign() {
    let campaigns = ["westburg", "egypt-1798", "sicily-262bc"].map(|name| setup(stock::text(name).unwrap()));
    let sheets = examples("orders");
    assert!(!sheets.is_empty());
    for text in sheets {
        let mut games = campaigns.iter().map(|campaign| Table::new(campaign.clone(), 1));
        let readable = games.find_map(|table| Some((sheet::read(table.game.theatre(), &text).ok()?, table)));
        let (entries, mut table) = readable.unwrap_or_else(|| panic!("no campaign has these names:{text}"));
        table.game.submit_sheet(&entries, true).unwrap();
    }
}
