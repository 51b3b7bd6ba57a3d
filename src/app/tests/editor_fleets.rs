//! The editor's controls for fleets, characters, navigable rivers and weather.

use egui::{Key, Modifiers, PointerButton};

use super::User;
use crate::app::editor::focus::Element;
use crate::model::{SeaStance, Weather};
use crate::scenario::format::{Character, Command, Place};

const ISLAND: &str = include_str!("../../../tests/data/island.ron");

impl User {
    /// With one line of the tree selected.
    fn at_the_island(selected: &str) -> Self {
        let mut user = Self::editing(ISLAND);
        user.click("Forces");
        user.click(selected);
        user
    }

    fn blue(&self, command: &str) -> &Command {
        let blue = &self.scenario().sides[0];
        &blue.commands[blue.command_named(command).expect(command)]
    }

    fn person(&self, name: &str) -> &Character {
        self.scenario().sides[0].characters.iter().find(|character| character.name == name).expect(name)
    }

    fn drag_line(&mut self, carried: &str, target: &str) {
        self.drag(self.find(carried).center(), self.find(target).center());
    }

    fn assert_sound(&self) {
        assert_eq!(self.editor().work.problems, []);
    }
}

#[test]
fn looking_at_ships_and_characters_changes_nothing() {
    let mut user = User::at_the_island("Staff");
    for line in ["Foot", "Flag", "Line", "Marines", "Boats", "Spy", "Monge", "Denon", "Pilot", "Scenario", "Rules"] {
        user.click(line);
    }
    user.assert_sound();
    assert!(!user.editor().work.can_undo());
}

#[test]
fn a_new_fleet_is_given_squadrons_and_shows_what_they_come_to() {
    let mut user = User::at_the_island("Blue");
    user.click("Fleet");
    user.reach(&["New squadron: Add a squadron…", "Transports"]);
    for total in ["Strength 102", "Carries 5 regiments, with 0 aboard", "Upkeep 8 talents", "Too deep for rivers."] {
        assert!(user.sees(total), "{total}");
    }
    user.click_at(user.hex((8, 3)), PointerButton::Secondary);
    assert_eq!(user.blue("1st Fleet").at, Place::Hex(8, 3));
    user.assert_sound();
}

#[test]
fn only_shallow_ships_are_put_up_a_river() {
    let mut user = User::at_the_island("Boats");
    user.click_at(user.hex((13, 6)), PointerButton::Secondary);
    user.click("Line");
    user.click_at(user.hex((13, 6)), PointerButton::Secondary);
    assert_eq!(user.blue("Boats").at, Place::Hex(13, 6));
    assert!(matches!(user.blue("Marines").at, Place::Hex(11, _)), "{:?}", user.blue("Marines"));
}

#[test]
fn troops_dropped_on_a_fleet_go_with_it_until_they_are_put_on_land() {
    let mut user = User::at_the_island("Boats");
    user.click_at(user.hex((8, 6)), PointerButton::Secondary);
    user.drag_line("Foot", "Boats");
    assert_eq!((user.blue("Foot").aboard.as_deref(), &user.blue("Foot").at), (Some("Boats"), &Place::Hex(8, 6)));
    user.click_at(user.hex((8, 1)), PointerButton::Secondary);
    assert_eq!(user.blue("Boats").at, Place::Hex(8, 1));
    user.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.blue("Foot").at, Place::Hex(8, 6));
    user.right_click("Inland");
    assert_eq!((&user.blue("Foot").aboard, &user.blue("Boats").at), (&None, &Place::Hex(8, 6)));
    user.drag(user.hex((8, 6)), user.hex((9, 4)));
    assert_eq!(user.blue("Boats").at, Place::Hex(9, 4));
    user.assert_sound();
}

#[test]
fn a_fleet_goes_only_under_a_lawful_superior() {
    let mut user = User::at_the_island("Blue");
    user.click("HQ");
    user.drag_line("Boats", "1st Corps HQ");
    assert_eq!(user.blue("Boats").under, None);
    user.click("Under: nobody");
    assert_eq!(user.find_last("1st Corps HQ"), user.find("1st Corps HQ"));
    user.click_last("Flag");
    assert_eq!(user.blue("Boats").under.as_deref(), Some("Flag"));
}

#[test]
fn a_fleet_that_is_made_an_armada_keeps_its_squadrons_in_a_fleet_under_it() {
    let mut user = User::at_the_island("Boats");
    user.click_all(&["Kind: fleet", "armada"]);
    assert_eq!((user.blue("Boats").squadrons.len(), user.blue("1st Fleet").squadrons.len()), (0, 3));
    user.assert_sound();
    user.press_with(Modifiers::COMMAND, Key::Z);
    assert!(!user.editor().work.is_unsaved());
}

#[test]
fn pickers_and_a_click_on_the_map_write_a_voyage_and_a_passage() {
    let mut user = User::at_the_island("Boats");
    user.reach(&["New call: Sail, load or land…", "Load the troops", "Sail to a hex on the map"]);
    user.click_at(user.hex((11, 4)), PointerButton::Primary);
    user.reach(&["New call: Sail, load or land…", "Land the troops"]);
    user.reach(&["Standing orders", "Stance at sea: as its headquarters", "Retire"]);
    assert_eq!(user.blue("Boats").orders, "load, sail 11.4, land, stance retire");
    user.click("Foot");
    user.reach(&["Embarks on: Boats", "Flag", "Onward to: Far", "Back"]);
    assert_eq!(user.blue("Foot").orders, "embark Flag, onward Back");
    user.assert_sound();
}

#[test]
fn an_agent_is_added_rated_placed_and_sent_to_scout() {
    let mut user = User::at_the_island("Blue");
    user.click("Character");
    user.fill_in("Scouting: 5", "9");
    user.click_at(user.hex((13, 4)), PointerButton::Secondary);
    user.reach(&["Journey: He stays", "Go to Back", "Scout the nearest force", "And follow it"]);
    let agent = user.person("Agent");
    assert_eq!((agent.scouting, &agent.at), (9, &Some(Place::Hex(13, 4))));
    assert_eq!(agent.orders, "move Back, scout, follow");
    user.assert_sound();
    user.click("Delete this character");
    assert!(!user.editor().work.is_unsaved());
}

#[test]
fn characters_are_dragged_into_companies_and_onto_commands_but_not_under_a_member() {
    let mut user = User::at_the_island("Blue");
    user.drag_line("Spy", "Denon");
    assert_eq!(user.person("Spy").with, None);
    user.drag_line("Spy", "Monge");
    assert_eq!(user.person("Spy").with.as_deref(), Some("Monge"));
    user.drag_line("Monge", "Foot");
    assert_eq!(["Monge", "Spy"].map(|name| user.person(name).with.as_deref()), [Some("Foot"); 2]);
    user.drag_line("Pilot", "Blue");
    assert!(matches!(user.person("Pilot").at, Some(Place::Hex(4, _))));
    user.assert_sound();
}

#[test]
fn a_name_typed_through_a_characters_does_not_take_his_company() {
    let mut user = User::at_the_island("Foot");
    user.click("Name field");
    user.type_over("Monge");
    assert!(user.sees("It is still Foot."));
    user.type_on("'s escort");
    assert_eq!(
        (user.blue("Monge's escort").under.is_some(), user.person("Denon").with.as_deref()),
        (true, Some("Monge"))
    );
    user.assert_sound();
}

#[test]
fn a_problem_leads_to_its_character_or_its_ship_type() {
    let hulks = "(name: \"Hulks\", men: 9, power: 0, carries: 1, supply: 1, cost: 1, scouting: Size)";
    let text = ISLAND.replace("with: \"Line\"", "with: \"Lime\"");
    let mut user =
        User::editing(&text.replace("last_turn: 12,", &format!("last_turn: 12, rules: (ship_types: [{hulks}]),")));
    let messages: Vec<String> = user.editor().work.problems.iter().map(|problem| problem.message.clone()).collect();
    user.click(&messages[1]);
    assert_eq!(user.editor().focus.selection, Some(Element::Character(0, 4)));
    user.click(&messages[0]);
    user.wait_a_while();
    user.fill_in("Power: 0", "4");
    assert_eq!((user.scenario().rules.ship_types[0].power, user.editor().work.problems.len()), (4, 1));
}

#[test]
fn a_river_is_made_navigable_by_figure_and_by_dragging_its_boat() {
    let mut user = User::editing(ISLAND);
    let boat = user.hex((13, 6)) + egui::vec2(12.0, -12.0);
    user.drag(boat, user.hex((15, 6)));
    assert_eq!(user.scenario().map.rivers[0].navigable, 5);
    user.fill_in("Navigable: 5", "2");
    assert_eq!(user.scenario().map.rivers[0].navigable, 2);
    user.click("Ships can use it");
    assert_eq!(user.scenario().map.rivers[0].navigable, 0);
}

#[test]
fn land_painted_under_a_fleet_moves_it_to_the_shore_in_the_same_step() {
    let mut user = User::editing(ISLAND);
    user.click("Terrain tool");
    user.click_at(user.hex((6, 5)), PointerButton::Primary);
    assert_ne!(user.blue("Line").at, Place::Hex(6, 5));
    user.assert_sound();
    user.press_with(Modifiers::COMMAND, Key::Z);
    assert!(!user.editor().work.is_unsaved());
}

#[test]
fn the_weather_and_single_lines_of_the_sea_tables_are_changed() {
    let mut user = User::editing(ISLAND);
    user.click_all(&["Scenario", "Weather: Fine", "Fine, calm"]);
    assert!(user.scenario().weather == Weather::FineCalm && user.sees("10 sailing points"));
    user.click("Rules");
    user.reach(&["Fine, calm", "Sailing: -2"]);
    user.type_over("-4");
    user.press(Key::Enter);
    user.reach(&["Probe", "Accepts: 40"]);
    user.type_over("55");
    user.press(Key::Enter);
    let rules = user.scenario().rules.clone();
    assert_eq!(rules.weathers.unwrap().into_values().map(|effect| effect.allowance).collect::<Vec<_>>(), [-4]);
    assert_eq!(rules.sea_losses, Some([(SeaStance::Probe, 55)].into()));
}

#[test]
fn an_armadas_counter_takes_all_its_fleets_and_their_passengers() {
    let mut user = User::at_the_island("Flag");
    user.click_all(&["Fleet", "Map"]);
    user.drag(user.hex((6, 5)), user.hex((8, 3)));
    assert_eq!(["Flag", "Line", "1st Fleet", "Marines"].map(|name| &user.blue(name).at), [&Place::Hex(8, 3); 4]);
}
