//! The orders for ships, landings and characters, given with the mouse.

use egui::{Key, PointerButton};

use super::User;
use super::week::draw_route;
use crate::game::{Level, Player};
use crate::model::SideId;

fn strait() -> User {
    let players = [Player::Human, Player::Computer(Level::Idle)];
    let mut user = User::opening(Some(super::game(include_str!("../../../tests/data/strait.ron"), &players)));
    user.click("To the map");
    user.press(Key::Home);
    user
}

fn end_week(user: &mut User) {
    user.click("End week");
    for label in ["End the week anyway", "Skip", "Close"] {
        if user.has(label) {
            user.click(label);
        }
    }
}

#[test]
fn one_right_click_over_the_water_writes_a_whole_landing_and_forecasts_it() {
    let mut user = strait();
    user.click("Staff");
    user.right_click("Back");
    let [troops, ships] = ["Staff: go Home, all, embark Boats, onward Back", "Boats: load, sail 11.2, land"];
    assert_eq!(user.lines(), [troops, ships]);
    for text in ["Embarks", "Sails", "Lands", "Marches to", "5 of 8 places taken", "Week 1 ends on the open sea"] {
        assert!(user.sees(text), "{text}");
    }
    user.choose("Send Line too");
    user.choose("Apply");
    assert_eq!(user.lines()[1..], ["Boats: load, steps 0 0, sail 11.2, land", "Line: escort Boats"]);
    assert!(!user.sees("Week 1 ends") && user.sees("Yonder is not scouted.") && user.sees("Escorted by Line."));
}

#[test]
fn an_army_is_shipped_over_and_takes_the_port() {
    let mut user = strait();
    user.click("Staff");
    user.right_click("Yonder");
    user.choose("Apply");
    assert_eq!(user.game().snapshot().owners[2], Some(SideId(1)));
    (0..3).for_each(|_| end_week(&mut user));
    assert_eq!(user.game().snapshot().owners[2], Some(SideId(0)));
}

#[test]
fn chosen_ships_that_are_too_small_say_so_and_a_passage_can_be_taken_back() {
    let mut user = strait();
    user.click("Foot");
    ["By sea", "Carried by: choose ships", "Line (room for 2)"].into_iter().for_each(|label| user.choose(label));
    user.click_at(user.hex((11, 4)), PointerButton::Primary);
    assert!(user.sees("The troops have 5 regiments, and the ships have room for 2.") && user.lines().is_empty());
    ["Carried by: Line", "Boats (room for 8)"].into_iter().for_each(|label| user.choose(label));
    user.click_at(user.hex((11, 4)), PointerButton::Primary);
    assert_eq!(user.lines(), ["Boats: load, sail 11.4, land", "Foot: go Home, embark Boats"]);
    user.choose("Apply");
    assert!(user.sees("No week ends at sea."));
    user.choose("Do not embark");
    assert!(user.lines().is_empty());
}

#[test]
fn warships_sent_to_an_enemy_port_blockade_it_and_their_calls_can_be_edited() {
    let mut user = strait();
    user.click("Line");
    user.right_click("Yonder");
    assert_eq!(user.lines(), ["Line: sail Yonder, city blockade"]);
    assert!(
        user.sees("Yonder is not scouted. While a garrison holds it")
            && user.sees("If it has a garrison, the week ends at sea")
    );
    ["Wait", "Then to: Ctrl+right-click", "Home", "Lie outside Home"].into_iter().for_each(|label| user.choose(label));
    assert_eq!(user.lines(), ["Line: sail Yonder, steps 0, sail Home, offshore, city blockade"]);
    ["Strike out call 2", "On meeting the enemy", "Stance at sea: Probe", "Attack"]
        .into_iter()
        .for_each(|label| user.choose(label));
    assert_eq!(user.lines(), ["Line: sail Yonder, sail Home, offshore, stance attack, city blockade"]);
    draw_route(&mut user, &[(5, 4), (6, 4), (7, 4)]);
    assert!(user.lines()[0].starts_with("Line: steps "), "{:?}", user.lines());
}

#[test]
fn a_formation_that_morale_does_not_allow_is_refused_with_its_figure() {
    let mut user = strait();
    user.click("Line");
    ["On meeting the enemy", "Line of battle: General", "Single line abreast"]
        .into_iter()
        .for_each(|label| user.choose(label));
    assert!(user.sees("takes a morale of 80, and this side's is 50") && user.lines().is_empty());
}

#[test]
fn a_fleet_is_split_by_forming_one_and_transferring_to_it() {
    let mut user = strait();
    user.click("Line");
    user.choose("Squadrons");
    user.turn_the_wheel_over("Squadrons");
    let clicks = ["Eyes", "Form a fleet", "Back to Line", "Rear", "Transfer to: choose a fleet", "Eyes (here)"];
    clicks.into_iter().for_each(|label| user.click_last(label));
    assert_eq!(user.lines(), ["Rear: join Eyes", "Eyes: hold"]);
    end_week(&mut user);
    let view = &user.screen().book().view;
    let sizes: Vec<usize> = view.commands.iter().map(|command| command.ships.squadrons.len()).collect();
    assert_eq!((sizes, view.standing.treasury), (vec![0, 0, 2, 1, 2], 200));
}

#[test]
fn a_character_moves_joins_and_scouts_and_is_told_his_range() {
    let mut user = strait();
    user.click("Agent");
    assert!(
        ["Move company", "Move and join", "Scout an army", "Range left: 12 of 12 hexes."]
            .iter()
            .all(|text| user.sees(text))
    );
    user.right_click("Back");
    user.choose("Scout an army");
    assert_eq!(user.lines(), ["Agent: move Back, scout"]);
    assert!(user.sees("Range left: 1 of 12 hexes."));
    user.click_at(user.hex((16, 2)), PointerButton::Secondary);
    assert!(user.sees("Out of range: 13 hexes") && user.sees("the order will fail"));
    user.right_click("Inland");
    assert_eq!(user.lines(), ["Agent: attach Staff, scout"]);
}

#[test]
fn p5_the_panel_warns_of_the_two_orders_that_timing_defeats() {
    let mut user = strait();
    user.click("Pupil");
    user.click_at(user.hex((1, 5)), PointerButton::Secondary);
    user.click("Savant");
    user.click_at(user.hex((2, 0)), PointerButton::Secondary);
    assert_eq!(user.lines(), ["Savant: company 2.0", "Pupil: move 1.5"]);
    assert!(user.sees("so it cannot be moved"));
    user.choose("Move");
    assert!(user.sees("set out in a drawn order"));
    user.choose("Move and join");
    assert!(user.screen().book().forecast.warnings.is_empty());
}

#[test]
fn a_company_is_formed_and_a_command_handed_over() {
    let mut user = strait();
    user.click("Agent");
    ["Form with: choose", "Pupil"].into_iter().for_each(|label| user.choose(label));
    user.right_click("Back");
    user.click("Staff");
    user.choose("Leader and staff");
    user.choose("Marshal");
    user.right_click("Home");
    assert!(user.sees("Marshal goes where Staff goes."));
    ["Hand over to: choose", "Aide"].into_iter().for_each(|label| user.choose(label));
    assert_eq!(user.lines(), ["Marshal: handover Aide", "Agent: enlist Pupil, company Back"]);
    end_week(&mut user);
    assert_eq!(user.screen().book().view.commands[0].chain.leader.name, "Aide");
}
