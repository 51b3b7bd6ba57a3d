//! The manual, and the tooltips that lead into it.

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::{User, WESTBURG};

const PRIORITY: &str = "R1, R2, R3: pace, places and priority";

fn has_the_manual_open(user: &User) -> bool {
    user.has("Close the manual")
}

/// Whether this heading stands at the top of the manual's page.
fn is_reading(user: &User, heading: &str) -> bool {
    let mut found = user.window.query_all_by_role_and_label(Role::Label, heading).map(|node| node.rect());
    has_the_manual_open(user) && found.any(|rect| (60.0..110.0).contains(&rect.top()))
}

fn follow_link(user: &mut User, link: &str) {
    let place = user.window.query_all_by_role_and_label(Role::Link, link).next().expect(link).rect().center();
    user.click_at(place, PointerButton::Primary);
}

/// By an unsteady hand.
fn reach_and_click(user: &mut User, from: Pos2, label: &str) {
    let to = user.find(label).center();
    for step in 1..=12 {
        user.window.hover_at(from.lerp(to, step as f32 / 12.0) + vec2(0.0, [3.0, -3.0][step % 2]));
        user.window.step();
        assert!(user.has(label), "the tooltip closed at step {step}");
    }
    user.click_at(to, PointerButton::Primary);
}

fn with_a_march_ordered() -> User {
    let mut user = User::playing(WESTBURG);
    user.click("1st Cavalry");
    user.right_click("Farmarkt");
    user.choose("Route and timing");
    user
}

#[test]
fn it_opens_by_its_key_the_top_bar_and_the_menu() {
    let mut user = User::opening(None);
    user.press(Key::F2);
    assert!(is_reading(&user, "The manual"));
    user.press(Key::F2);
    assert!(!has_the_manual_open(&user));
    let mut user = User::playing(WESTBURG);
    user.click("Manual (F2)");
    user.click("Close the manual");
    assert!(!has_the_manual_open(&user));
    user.press(Key::Escape);
    user.click("Manual");
    assert!(is_reading(&user, "The manual"));
}

#[test]
fn the_screen_beneath_gets_no_keys_or_clicks() {
    let mut user = with_a_march_ordered();
    let (orders, end_day) = (user.lines(), user.find("End day").right_center() - vec2(2.0, 0.0));
    user.click("Manual (F2)");
    [Key::H, Key::Delete, Key::Enter, Key::Escape].into_iter().for_each(|key| user.press(key));
    assert!(!has_the_manual_open(&user) && user.has("Road priority"), "the command is still selected");
    user.click("Manual (F2)");
    user.click_at(end_day, PointerButton::Primary);
    assert!(!has_the_manual_open(&user));
    assert_eq!((user.lines(), user.screen().book().view.today.0), (orders, 0));
    user.press(Key::B);
    user.press(Key::F2);
    [Key::Enter, Key::Escape].into_iter().for_each(|key| user.press(key));
    assert!(!has_the_manual_open(&user) && user.has("To the map"), "the briefing is still open");
}

#[test]
fn links_lead_to_pages_sections_and_sources_and_back_retraces_them() {
    let mut user = User::opening(None);
    user.press(Key::F2);
    user.click_last("Campaign rules");
    follow_link(&mut user, "assets/rules/campaign.ron");
    assert!(is_reading(&user, "assets/rules/campaign.ron") && user.sees("major_road_places"));
    user.click("Back");
    user.click_last("W6: the week's end");
    follow_link(&mut user, "weather");
    assert!(is_reading(&user, "N1: weather"));
    user.press_with(Modifiers::ALT, Key::ArrowLeft);
    assert!(is_reading(&user, "W6: the week's end"));
    user.press(Key::Escape);
    user.press(Key::F2);
    assert!(is_reading(&user, "W6: the week's end"));
}

#[test]
fn typing_searches() {
    let mut user = User::opening(None);
    user.press(Key::F2);
    user.window.event(Event::Text("piquets".into()));
    user.wait();
    user.click("Campaign rules: R9: piquets");
    assert!(is_reading(&user, "R9: piquets"));
    user.type_over("priority");
    user.press(Key::Enter);
    assert!(is_reading(&user, PRIORITY));
    user.type_over("zeppelin");
    assert!(user.has("No section has these words."));
    user.click("Clear");
    assert!(user.has("Fleets and weather"));
}

#[test]
fn wide_tables_stay_within_the_page() {
    let mut user = User::opening(None);
    user.press(Key::F2);
    user.click_last("Formations");
    user.click_last("The twenty");
    let (left, right) = (user.find("Back").left(), user.find("Close the manual").right());
    // The title screen's cards lie under the foot of the page.
    let is_on_the_page = |rect: &egui::Rect| rect.left() >= left && rect.top() < user.find("Play Jena").top();
    let cells = user.window.query_all_by_role(Role::Label).map(|node| node.rect()).filter(is_on_the_page);
    let rights: Vec<f32> = cells.map(|rect| rect.right()).collect();
    assert!(rights.len() > 30 && rights.iter().all(|&edge| edge <= right), "{rights:?}");
}

#[test]
fn a_tooltips_link_can_be_reached_and_covers_no_control() {
    let mut user = with_a_march_ordered();
    let label = user.find("Road priority");
    let far_button = label.center() + vec2(205.0, 0.0);
    user.rest_on(far_button);
    assert!(user.find("Rule R3: priority").right() < label.left());
    reach_and_click(&mut user, far_button, "Rule R3: priority");
    assert!(is_reading(&user, PRIORITY));
}

#[test]
fn so_can_the_march_tables() {
    let mut user = with_a_march_ordered();
    let cell = user.find("March of 1st Cavalry").left_center() + vec2(220.0, 0.0);
    user.rest_on(cell);
    reach_and_click(&mut user, cell, "Rule R1: pace");
    assert!(is_reading(&user, PRIORITY));
}

#[test]
fn a_tooltip_does_not_stay_over_the_manual() {
    let mut user = with_a_march_ordered();
    for (control, rule, heading) in
        [("Road priority", "Rule R3: priority", PRIORITY), ("I Corps HQ", "Rule W3: commands", "W3: commands")]
    {
        user.rest_on(user.find(control).center());
        assert!(user.sees(rule));
        user.press(Key::F2);
        assert!(is_reading(&user, heading) && !user.sees(rule));
        user.press(Key::Escape);
    }
}

#[test]
fn over_the_map_the_key_opens_the_tooltips_rule() {
    let mut user = User::playing(WESTBURG);
    user.rest_on(user.town("Farmarkt"));
    assert!(user.has("Rule W8: towns (press F2)"));
    user.press(Key::F2);
    assert!(is_reading(&user, "W8: towns"));
}
