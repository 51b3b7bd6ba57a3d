//! The orders of a week scenario, given with the mouse.

use egui::{Event, Modifiers, PointerButton};

use super::User;
use crate::game::{Level, Player};
use crate::tests::kit::Sketch;

const CITY: &str = "city: (walls: 2, stores: 3, tax: 100, garrison: 8)";

/// Blue's cities are A and K, and Red holds C with a garrison.
fn theatre(blue: &str) -> User {
    let sketch =
        Sketch::roads("A-B-C A-K").field("turn: Week").towns("A C K", CITY).owner("Blue", "A K").owner("Red", "C");
    let sketch = sketch.blue(blue).red("RedFoot C garrison:true men:3000").side("Green", "GreenFoot Far");
    let ron = sketch.treaty("Blue", "Green", "Neutral").ron();
    let ron = ron.replace("name: \"Blue\",", "name: \"Blue\", treasury: 300,");
    let idle = Player::Computer(Level::Idle);
    let mut user = User::opening(Some(super::game(&ron, &[Player::Human, idle, idle])));
    user.click("To the map");
    user.press(egui::Key::Home);
    user
}

pub(super) fn draw_route(user: &mut User, hexes: &[(u16, u16)]) {
    let press = |user: &mut User, cell, pressed| {
        let (pos, button) = (user.hex(cell), PointerButton::Secondary);
        user.window.hover_at(pos);
        user.window.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        user.wait();
    };
    press(user, hexes[0], true);
    for &cell in &hexes[1..] {
        user.window.hover_at(user.hex(cell));
        user.wait();
    }
    press(user, hexes[hexes.len() - 1], false);
}

#[test]
fn a_right_click_on_open_country_goes_by_the_best_route_and_can_be_made_straight_or_forced() {
    let mut user = theatre("Foot A");
    user.click("Foot");
    user.click_at(user.hex((8, 9)), PointerButton::Secondary);
    assert_eq!(user.lines(), ["Foot: go 8.9"]);
    user.choose("Route and timing");
    user.choose("Straight");
    user.choose("Force the march (risks regiments)");
    assert_eq!(user.lines(), ["Foot: straight 8.9, forced"]);
}

#[test]
fn a_headquarters_takes_its_corps_across_country_but_not_its_garrisons() {
    let mut user = theatre("HQ A, Foot A under:HQ, Guard A under:HQ garrison:true");
    user.click("HQ");
    user.click_at(user.hex((8, 9)), PointerButton::Secondary);
    assert_eq!(user.lines(), ["HQ: task march 8.9"]);
    let moved: Vec<bool> = user
        .screen()
        .book()
        .view
        .commands
        .iter()
        .map(|command| user.screen().book().forecast.days[6].positions[&command.id()] != command.cell())
        .collect();
    assert_eq!(moved, [true, true, false]);
}

#[test]
fn a_division_put_in_garrison_tonight_stays_when_its_headquarters_is_sent_off() {
    let mut user = theatre("HQ A, Foot A under:HQ, Guard A under:HQ");
    user.click("Guard");
    ["Garrison", "Garrison A"].into_iter().for_each(|label| user.choose(label));
    user.click("HQ");
    user.right_click("K");
    assert_eq!(user.lines(), ["HQ: task march K", "Guard: hold, garrison"]);
}

#[test]
fn a_route_is_drawn_with_the_right_button_rubbed_out_by_going_back_and_edited_step_by_step() {
    let mut user = theatre("Foot 20.8");
    user.click("Foot");
    draw_route(&mut user, &[(20, 8), (20, 9), (20, 10), (20, 9), (21, 9)]);
    assert_eq!(user.lines(), ["Foot: steps 4 3"]);
    user.choose("Step 2");
    user.choose("Wait a day (0)");
    user.choose("Step north (1)");
    assert_eq!(user.lines(), ["Foot: steps 4 F3 0 1"]);
    user.click_at(user.hex((21, 6)), PointerButton::Secondary);
    user.choose("Take back the last step");
    assert_eq!(user.lines(), ["Foot: steps 4 F3 0 1 1"]);
}

#[test]
fn sending_troops_to_a_hostile_city_writes_the_order_most_likely_to_take_it() {
    let order_of = |blue| {
        let mut user = theatre(blue);
        user.click("Foot");
        user.right_click("C");
        (user.lines().concat(), user.sees("times in 100"))
    };
    assert_eq!(order_of("Foot B men:30000"), ("Foot: march C, city assault with care".into(), true));
    assert_eq!(order_of("Foot B").0, "Foot: march C, city siege and assault with care");
    assert_eq!(order_of("Foot B men:4000").0, "Foot: march C, city blockade");
}

#[test]
fn a_route_drawn_to_a_hostile_city_gets_a_city_order_too() {
    let mut user = theatre("Foot 10.4 men:30000");
    user.click("Foot");
    draw_route(&mut user, &[(10, 4), (10, 3), (10, 2)]);
    assert_eq!(user.lines(), ["Foot: steps 1 1, city assault with care"]);
}

#[test]
fn the_likely_result_of_an_assault_is_given_term_by_term() {
    let mut user = theatre("Foot B men:30000");
    user.click("Foot");
    user.right_click("C");
    user.choose("Term by term");
    assert!(["Walls", "× 200%", "Power", "Likely losses"].iter().all(|label| user.has(label)));
}

#[test]
fn a_formation_is_picked_from_its_diagram_and_one_that_the_stance_forbids_is_pointed_out() {
    let mut user = theatre("Foot A");
    user.click("Foot");
    user.click_each(&["On meeting the enemy", "Attack"]);
    user.click("Formation: Battle Line");
    user.click_last("Double Envelopment");
    assert_eq!(user.lines(), ["Foot: stance attack, formation bull's horns"]);
    user.click("Defend");
    assert!(user.sees("Not allowed on Defend"));
}

#[test]
fn every_standing_instruction_has_its_control() {
    let mut user = theatre("HQ A, Foot A");
    user.click("Foot");
    for label in [
        "At a city",
        "City order: Stay ready",
        "Raid",
        "At a city",
        "Garrison",
        "Garrison A",
        "If beset: Stay inside",
        "Break out",
        "Garrison",
    ] {
        user.choose(label);
    }
    for label in [
        "Other instructions",
        "Interaction: None",
        "Retreat",
        "May attack: Some enemy",
        "Only enemy",
        "Answers to: nobody",
        "HQ",
    ] {
        user.choose(label);
    }
    assert_eq!(
        user.lines(),
        ["Foot: hold, alliance only enemy, interaction retreat, city raid, garrison break out, under HQ, garrison"]
    );
}

#[test]
fn trains_are_ordered_until_the_treasury_cannot_pay() {
    let mut user = theatre("Foot A supply:4");
    user.click("Foot");
    for label in ["Supply", "Draw stores", "+ Packs", "+ Wagons"] {
        user.choose(label);
    }
    assert_eq!(user.lines(), ["Foot: draw, build packs"]);
    assert!(user.sees("the treasury does not hold the 100 talents"));
}

#[test]
fn a_march_into_want_shows_the_week_in_which_the_troops_will_starve() {
    let mut user = theatre("Foot A supply:1");
    user.click("Foot");
    user.click_at(user.hex((8, 9)), PointerButton::Secondary);
    user.choose("Supply");
    assert!(user.sees("It begins to starve in week 2"));
}

#[test]
fn a_regiment_is_sent_scouting_transferred_or_moved_strategically_from_its_divisions_list() {
    let mut user = theatre("Mixed A, Foot A");
    let mut pick = |regiment| {
        user.click("Mixed");
        if !user.has(regiment) {
            user.choose("Regiments");
        }
        user.turn_the_wheel_over("Regiments");
        user.click(regiment);
        match regiment {
            "Mixed light horse" => user.click_at(user.hex((8, 9)), PointerButton::Secondary),
            "Mixed foot artillery" => {
                ["Transfer to: choose a division", "Foot (here)"].into_iter().for_each(|label| user.choose(label))
            }
            _ => ["Send to: choose a city", "K (1 day)"].into_iter().for_each(|label| user.choose(label)),
        }
    };
    ["Mixed light infantry", "Mixed light horse", "Mixed foot artillery"].into_iter().for_each(&mut pick);
    assert_eq!(
        user.lines(),
        ["Mixed light infantry: send K", "Mixed light horse: go 8.9", "Mixed foot artillery: join Foot"]
    );
}

#[test]
fn enter_does_not_end_a_week_in_which_most_of_the_army_has_no_orders() {
    let mut user = theatre("Foot A");
    user.press(egui::Key::Enter);
    assert_eq!(user.game().turns_played(), 0);
    user.click("Foot");
    user.press(egui::Key::H);
    user.press(egui::Key::Enter);
    assert_eq!(user.game().turns_played(), 1);
}
