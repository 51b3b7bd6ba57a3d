//! Tasks for corps commanders, from the panel and in the editor.

use super::editor::{editing, editor_of};
use super::{User, WESTBURG};
use crate::model::Temperament;

#[test]
fn each_task_is_given_with_its_button_and_at_most_one_click_on_the_map() {
    let mut user = User::playing(WESTBURG);
    user.click_all(&["I Corps HQ", "Task: Screen"]);
    assert_eq!(user.lines(), ["I Corps HQ: task screen"]);
    user.right_click("Centerburg");
    assert_eq!(user.lines(), ["I Corps HQ: task screen Centerburg"]);
    user.click_all(&["Task: Attack", "Place and pace", "By forced marches"]);
    assert_eq!(user.lines(), ["I Corps HQ: task attack Centerburg, forced"]);
    user.click("Task: Support");
    assert_eq!(user.lines(), ["I Corps HQ: task support Wing HQ, forced"]);
}

#[test]
fn the_commander_writes_and_a_division_is_taken_from_him_and_given_back() {
    let mut user = User::playing(WESTBURG);
    user.click("I Corps HQ");
    user.right_click("Farmarkt");
    assert!(user.sees("Farmarkt by "));
    user.end_day();
    assert!(user.sees("I am marching on Farmarkt."));
    user.click("2nd Cavalry");
    assert!(user.sees("The commander of I Corps HQ writes its orders."));
    user.right_click("Sideton");
    user.end_day();
    user.click_all(&["2nd Cavalry", "Give it back to I Corps HQ"]);
    assert_eq!(user.lines(), ["2nd Cavalry: rejoin"]);
}

#[test]
fn a_task_for_every_corps_stays_so_when_it_is_changed_on_a_later_day() {
    let mut user = User::playing(WESTBURG);
    user.type_order("Wing HQ: task march Farmarkt, all");
    user.end_day();
    user.click("Wing HQ");
    user.right_click("Sideton");
    assert_eq!(user.lines(), ["Wing HQ: task march Sideton, all"]);
}

#[test]
fn the_editor_sets_a_commanders_temperament() {
    let mut user = editing(WESTBURG);
    user.click_all(&["Forces", "I Corps HQ"]);
    user.reach(&["Temperament: steady", "headstrong"]);
    let commands = &editor_of(&user).work.scenario.sides[0].commands;
    let corps = commands.iter().find(|command| command.name == "I Corps HQ").unwrap();
    assert_eq!(corps.leader.temperament, Temperament::Headstrong);
}
