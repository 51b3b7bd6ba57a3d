//! Starting orders, and commands that come later.

use crate::game::{Game, Refusal, read_scenario};
use crate::model::{Day, News};
use crate::tests::kit::{Table, WESTBURG};

/// Westburg with more fields for some commands.
fn with(fields: &[(&str, &str)]) -> String {
    fields.iter().fold(WESTBURG.to_owned(), |text, (name, more)| {
        text.replace(&format!("(name: \"{name}\","), &format!("(name: \"{name}\", {more},"))
    })
}

fn play(text: &str) -> Table {
    Table::new(read_scenario(text).into_result("test").unwrap(), 1)
}

fn error(text: &str) -> String {
    read_scenario(text).into_result("test").unwrap_err()
}

const LATE: (&str, &str) = ("2nd Cavalry", "arrives: \"1809-06-14\", orders: \"march Farmarkt\"");

#[test]
fn a_starting_order_holds_from_the_first_day_with_no_courier() {
    let text = with(&[("Landwehr", "orders: \"march Eastville\"")]).replacen(
        "Infantry, at: Town(\"Bridgeton\")",
        "Infantry, at: Town(\"Midville\")",
        4,
    );
    assert_eq!(play(&text).track("Landwehr", 1), "Eastville");
}

#[test]
fn a_starting_order_is_checked_like_any_other() {
    assert!(error(&with(&[("Landwehr", "orders: \"march Eastvil\"")])).contains("Did you mean \"Eastville\"?"));
    assert!(
        error(&with(&[("Landwehr", "orders: \"march Midville, priority 9\"")]))
            .starts_with("test:86:44: error: Landwehr (Red): Road priority")
    );
}

#[test]
fn a_reinforcement_comes_on_its_date_under_its_headquarters_and_then_marches() {
    let mut table = play(&with(&[LATE]));
    assert_eq!(table.refusal("2nd Cavalry: hold"), Some(Refusal::NotYetArrived(Day(2))));
    assert!(table.idle(1).find("2nd Cavalry").is_none());
    assert_eq!(table.idle(1).news("2nd Cavalry"), [News::Arrived]);
    assert!(table.command("I Corps HQ").chain.subordinates.contains(&table.id("2nd Cavalry")));
    assert_eq!(table.idle(1).command("2nd Cavalry").cell(), table.cell("Farmarkt"));
}

#[test]
fn only_its_own_side_knows_that_it_is_coming_and_a_save_remembers() {
    let table = play(&with(&[LATE]));
    assert_eq!((table.view("Blue").reinforcements.len(), table.view("Red").reinforcements.len()), (1, 0));
    let game = Game::new(read_scenario(&with(&[LATE])).setup.unwrap(), 1);
    assert_eq!(Game::from_save(&game.to_save()).unwrap().snapshot().reinforcements.len(), 1);
}

#[test]
fn a_side_whose_divisions_are_all_still_to_come_is_not_out() {
    let names = ["Advance Guard", "Grenadiers", "Fusiliers", "Musketeers", "Landwehr", "Cuirassiers"];
    let mut table = play(&with(&names.map(|name| (name, "arrives: \"1809-06-15\""))));
    assert_eq!(table.idle(3).at("Landwehr"), "Bridgeton");
}

#[test]
fn the_commander_and_a_headquarters_come_no_later_than_their_troops() {
    assert!(error(&with(&[("Red HQ", "arrives: \"1809-06-14\"")])).contains("commander must be there"));
    assert!(error(&with(&[("I Corps HQ", "arrives: \"1809-06-14\"")])).contains("before its headquarters"));
    assert!(error(&with(&[("Landwehr", "arrives: \"1809-06-01\"")])).contains("not after the start"));
}
