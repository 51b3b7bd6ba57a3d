use egui::{Key, Modifiers, PointerButton};

use super::{User, WESTBURG};
use crate::tests::kit::Sketch;

#[test]
fn a_corps_is_ticked_sent_to_a_town_and_its_orders_issued_and_undone_in_one_step() {
    let mut user = User::playing(WESTBURG);
    user.click("Staff planner");
    user.click("I Corps HQ");
    user.click("2nd Infantry");
    user.click_at(user.town("Farmarkt"), PointerButton::Primary);
    assert!(user.sees("All are at Farmarkt by") && user.sees("1st Mixed; Centerburg › Farmarkt;"));
    assert!(user.lines().is_empty());
    user.click("End day");
    assert_eq!(user.game().turns_played(), 0);
    user.click("Issue the orders");
    let lines = user.lines();
    assert!(lines.iter().any(|line| line.starts_with("1st Mixed: march Farmarkt")), "{lines:?}");
    assert!(!lines.iter().any(|line| line.starts_with("2nd Infantry")) && !user.has("Together"));
    user.press_with(Modifiers::COMMAND, Key::Z);
    assert!(user.lines().is_empty());
}

#[test]
fn the_planner_says_that_a_date_cannot_be_met_and_which_road_is_to_blame() {
    let mut user = User::playing(&Sketch::roads("B-C").narrow("A-B", 1).blue("Foot1 A, Foot2 A, Foot3 A").ron());
    user.press_with(Modifiers::COMMAND, Key::A);
    user.press(Key::S);
    for control in ["Be at: choose a town", "C", "By date", "By: 16 June", "15 June"] {
        user.click_last(control);
    }
    assert!(user.sees("15 June cannot be met: the last arrives on 16 June, 1 day late. Last in: "));
    assert!(user.sees("The bottleneck is A–B (1 place a day). With room on it, they could be there by 14 June."));
    user.click("Allow forced marches");
    assert!(user.has("All are at C by 15 June.") && user.sees("forced 1 d; 15 June"));
    user.press(Key::Escape);
    assert!(user.lines().is_empty() && user.screen().book().forecast.arrivals.is_empty());
}

#[test]
fn a_typed_line_opens_the_planner_and_a_halt_outlasts_a_change_to_the_march_after_it() {
    let mut user = User::playing(&Sketch::roads("A-B-C-D-E-F-G").blue("Foot1 A, Foot2 G").ron());
    user.type_order("Foot2: march D");
    user.end_day();
    user.type_order("staff: gather D, with Foot1, with Foot2, together");
    assert!(user.has("All enter D together on 16 June."));
    user.press(Key::Enter);
    user.click("Foot2");
    user.reach(&["On meeting the enemy", "Defend"]);
    assert_eq!(user.lines(), ["Foot1: march D", "Foot2: hold", "Foot2: march D, stance defend, from 1809-06-15"]);
}
