//! The editor's operations on fleets and characters, and on whatever mentions them.

use crate::editor::Workbench;
use crate::map::{Cell, Terrain};
use crate::model::CommandKind;
use crate::model::sheet::{Mention, Named};
use crate::scenario::edit::WhichMap::Main;
use crate::scenario::edit::{Destination, Margins, brush};
use crate::scenario::format::{Place, Scenario, Side};
use crate::scenario::{Document, edit};

const ISLAND: &str = include_str!("../../../tests/data/island.ron");
const STAFF: usize = 0;
const FOOT: usize = 1;
const FLAG: usize = 2;
const LINE: usize = 3;
const MARINES: usize = 4;
const BOATS: usize = 5;
const SPY: usize = 0;
const MONGE: usize = 1;
const DENON: usize = 2;
const PILOT: usize = 4;
const SECRETARY: usize = 5;

fn island() -> Workbench {
    Workbench::new(Document::from_text(ISLAND).unwrap(), None)
}

/// After an edit that must leave nothing wrong.
fn after(edit: impl FnOnce(&mut Scenario)) -> Scenario {
    let mut work = island();
    edit(&mut work.scenario);
    assert!(work.commit(None));
    assert_eq!(work.problems, []);
    work.scenario
}

fn blue_after(edit: impl FnOnce(&mut Side)) -> Side {
    let edit_and_settle = |scenario: &mut Scenario| {
        edit(&mut scenario.sides[0]);
        edit::settle(scenario);
    };
    after(edit_and_settle).sides.remove(0)
}

fn at(command: usize) -> Destination {
    Destination { side: 0, command: Some(command) }
}

#[test]
fn renaming_ships_troops_and_characters_follows_every_mention() {
    let blue = blue_after(|blue| {
        [(LINE, "Van"), (BOATS, "Craft, small"), (MARINES, "Jollies")]
            .into_iter()
            .for_each(|(command, name)| blue.rename_command(command, name));
        blue.rename_leader(STAFF, "Soult");
        blue.rename_character(MONGE, "Fourier");
    });
    assert_eq!(blue.commands[FOOT].orders, "embark \"Craft, small\", onward Far");
    assert_eq!(blue.commands[LINE].orders, "sail 9.2, sail Far, land Jollies");
    assert_eq!(blue.commands[MARINES].aboard.as_deref(), Some("Van"));
    let companions: Vec<_> = blue.characters.iter().filter_map(|character| character.with.as_deref()).collect();
    assert_eq!(companions, ["Fourier", "Fourier", "Van", "Soult"]);
    assert_eq!(blue.characters[SECRETARY].orders, "attach Fourier");
}

#[test]
fn a_shared_name_is_renamed_only_where_it_means_the_thing_renamed() {
    let scenario = after(|scenario| {
        let blue = &mut scenario.sides[0];
        blue.rename_character(SPY, "Line");
        blue.rename_character(MONGE, "Far");
        blue.characters[DENON].orders = "enlist Line, attach Line".into();
        blue.rename_character(SPY, "Mole");
        edit::rename_town(scenario, Main, 2, "Distant");
        scenario.sides[0].rename_command(LINE, "Van");
    });
    let orders = [SPY, DENON, SECRETARY].map(|character| scenario.sides[0].characters[character].orders.as_str());
    assert_eq!(orders, ["810 3.6, scout Distant, from 1800-06-08", "enlist Mole, attach Van", "attach Far"]);
    assert_eq!(scenario.sides[0].characters[PILOT].with.as_deref(), Some("Van"));
}

#[test]
fn a_name_confuses_only_if_it_would_take_or_lose_a_mention() {
    let blue = &island().scenario.sides[0];
    assert!(
        blue.would_confuse(Named::Command, "Foot", "monge") && blue.would_confuse(Named::Character, "Monge", "Foot")
    );
    assert!(!blue.would_confuse(Named::Command, "Foot", "Spy") && !blue.would_confuse(Named::Character, "Spy", "Line"));
}

#[test]
fn ships_are_renamed_inside_steps_however_they_are_spelt() {
    let boats = Mention { named: Named::Command, name: "Boats", overshadowed: false };
    assert_eq!(boats.renamed_in("steps 1 e( boats ) 2, forced", "Craft"), "steps 1 e(Craft) 2, forced");
}

#[test]
fn a_fleet_takes_its_passengers_and_an_armada_that_has_no_other() {
    let blue = blue_after(|blue| blue.post(LINE, &Place::Hex(8, 4)));
    assert_eq!([FLAG, MARINES].map(|command| blue.commands[command].at.clone()), [Place::Hex(8, 4), Place::Hex(8, 4)]);
    let blue = after(|scenario| {
        edit::add_command(scenario, at(FLAG), CommandKind::Fleet);
        scenario.sides[0].post(LINE, &Place::Hex(8, 4));
    });
    assert_eq!(blue.sides[0].commands[FLAG].at, Place::Hex(6, 5));
}

#[test]
fn a_task_force_that_moves_inland_leaves_its_ships_in_port() {
    let home = Place::Town("Home".into());
    let blue = blue_after(|blue| {
        [STAFF, FLAG].into_iter().for_each(|command| blue.post(command, &home));
        blue.commands[FOOT].orders.clear();
        blue.post(STAFF, &Place::Town("Inland".into()));
    });
    assert_eq!((&blue.commands[FOOT].at, &blue.commands[LINE].at), (&Place::Town("Inland".into()), &home));
}

#[test]
fn troops_take_the_place_and_date_of_their_ships_and_come_ashore_on_land() {
    let blue = blue_after(|blue| {
        blue.set_arrival(BOATS, Some("1800-06-05".into()));
        blue.embark(FOOT, BOATS);
        blue.set_arrival(LINE, Some("1800-06-09".into()));
    });
    let dates = [FOOT, FLAG, MARINES].map(|command| blue.commands[command].arrives.as_deref().unwrap());
    assert_eq!((dates, blue.commands[FOOT].orders.as_str()), (["1800-06-05", "1800-06-09", "1800-06-09"], ""));
    let marines = &after(|scenario| edit::put_ashore(scenario, 0, MARINES)).sides[0].commands[MARINES];
    assert!(marines.aboard.is_none() && matches!(marines.at, Place::Hex(4, _)), "{marines:?}");
}

#[test]
fn deleting_ships_lands_those_aboard_and_strikes_them_from_orders() {
    let blue = blue_after(|blue| [BOATS, FLAG].into_iter().for_each(|ships| blue.remove_branch(ships)));
    assert_eq!((blue.commands[FOOT].orders.as_str(), &blue.commands[2].aboard), ("", &None));
    assert_eq!(blue.characters[PILOT].at.as_ref(), Some(&blue.commands[2].at));
}

#[test]
fn deleting_a_leaders_command_frees_those_with_him() {
    let blue = blue_after(|blue| blue.remove_alone(STAFF));
    assert_eq!(blue.characters[SECRETARY].at, Some(Place::Town("Inland".into())));
}

#[test]
fn a_deleted_town_leaves_its_hex_to_characters_and_orders() {
    let mut scenario = island().scenario;
    [2, 1].into_iter().for_each(|town| edit::remove_town(&mut scenario, Main, town));
    let blue = &scenario.sides[0];
    assert_eq!(blue.commands[LINE].orders, "sail 9.2, sail 11.1, land Marines");
    assert_eq!(blue.characters[MONGE].at, Some(Place::Hex(1, 2)));
}

#[test]
fn a_deleted_commanders_company_passes_on_and_the_comments_stay() {
    let (mut work, folder) = (island(), tempfile::TempDir::new().unwrap());
    work.rearrange(|scenario| {
        scenario.sides[0].remove_character(MONGE);
        Vec::new()
    });
    assert_eq!(work.problems, []);
    work.save_as(&folder.path().join("mine.ron")).unwrap();
    let text = std::fs::read_to_string(folder.path().join("mine.ron")).unwrap();
    for line in ["(name: \"Denon\", at: Town(\"Inland\")), // An artist", "(name: \"Conté\", with: \"Denon\"),\n"] {
        assert!(text.contains(line), "{text}");
    }
    assert!(text.contains("// In disguise") && !text.contains("savant") && !text.contains("Monge"), "{text}");
    work.undo();
    assert_eq!(work.scenario, island().scenario);
}

#[test]
fn any_command_can_become_any_kind_and_leave_nothing_wrong() {
    for (command, kind) in (STAFF..=BOATS).flat_map(|command| CommandKind::ALL.map(|kind| (command, kind))) {
        let mut work = island();
        // An armada that loses its last fleet is the designer's to mend.
        edit::add_command(&mut work.scenario, at(FLAG), CommandKind::Fleet);
        edit::set_kind(&mut work.scenario, 0, command, kind);
        work.commit(None);
        assert_eq!(work.problems, [], "{command} as {kind:?}");
    }
}

#[test]
fn new_ships_lie_in_port_under_a_lawful_superior() {
    let scenario = after(|scenario| {
        let corps = edit::add_command(scenario, at(STAFF), CommandKind::Headquarters);
        edit::add_command(scenario, at(corps), CommandKind::Armada);
    });
    let [armada, fleet] = [7, 8].map(|command| &scenario.sides[0].commands[command]);
    assert_eq!((armada.under.as_deref(), fleet.under.as_deref()), (Some("Staff"), Some("1st Armada")));
    assert_eq!((&fleet.at, fleet.squadrons.len()), (&Place::Town("Home".into()), 1));
}

#[test]
fn passengers_that_change_sides_or_are_copied_without_their_ships_are_ashore() {
    let scenario = after(|scenario| {
        let marines = scenario.sides[0].copy_branch(MARINES);
        edit::paste(scenario, at(FOOT), &marines);
        edit::move_branch(scenario, (0, MARINES), Destination { side: 1, command: None });
    });
    assert!(scenario.sides.iter().flat_map(|side| &side.commands).all(|command| command.aboard.is_none()));
    assert_eq!(scenario.sides[0].commands[LINE].orders, "sail 9.2, sail Far");
}

#[test]
fn painting_refloats_ships_and_lands_characters() {
    let scenario = after(|scenario| {
        scenario.map.paint(brush(Cell::new(6, 5), Cell::new(6, 5), 1), Terrain::Clear);
        scenario.map.paint([Cell::new(2, 6)], Terrain::Sea);
        edit::settle_after_painting(scenario);
    });
    let blue = &scenario.sides[0];
    let cell = |place| scenario.map.cell_of(place).unwrap();
    assert_eq!(cell(&blue.commands[MARINES].at).distance(Cell::new(6, 5)), 1);
    assert_eq!(cell(blue.characters[SPY].at.as_ref().unwrap()).distance(Cell::new(2, 6)), 1);
}

#[test]
fn characters_and_their_orders_move_with_the_map_and_the_calendar() {
    let scenario = after(|scenario| {
        edit::resize(scenario, Main, Margins { left_pairs: 1, top: 1, ..Margins::default() }, Terrain::Clear);
        edit::set_start(scenario, "1801-01-01");
    });
    let spy = &scenario.sides[0].characters[SPY];
    assert_eq!((&spy.at, spy.orders.as_str()), (&Some(Place::Hex(4, 7)), "810 5.7, scout Far, from 1801-01-08"));
    assert_eq!(Margins { bottom: -2, ..Margins::default() }.casualties(&island().scenario, Main), ["Spy"]);
}

#[test]
fn a_river_that_is_lengthened_at_its_mouth_is_navigable_as_far_up_as_before() {
    let mut scenario = Scenario::blank(8, 6, Terrain::Clear);
    let river = scenario.map.add_river(vec![Cell::new(3, 0), Cell::new(3, 5)]);
    scenario.map.rivers[river].navigable = 2;
    edit::resize(&mut scenario, Main, Margins { bottom: 3, ..Margins::default() }, Terrain::Clear);
    assert_eq!(scenario.map.rivers[river].navigable, 5);
}

#[test]
fn squadrons_follow_a_ship_type_that_is_only_the_scenarios_own() {
    let mut scenario = island().scenario;
    let transports = crate::model::Catalogue::Musket.ship_types().iter().find(|kind| kind.name == "Transports");
    edit::add_ship_type(&mut scenario, transports.unwrap().clone());
    let kind = |scenario: &Scenario| scenario.sides[0].commands[LINE].squadrons[1].kind.clone();
    edit::rename_ship_type(&mut scenario, 0, "Hulks");
    assert_eq!(kind(&scenario), "Transports");
    scenario.sides[0].commands[LINE].squadrons[1].kind = "hulks".into();
    edit::rename_ship_type(&mut scenario, 0, "Flutes");
    assert_eq!(kind(&scenario), "Flutes");
    edit::remove_ship_type(&mut scenario, 0);
    assert_eq!(kind(&scenario), "Transports");
}

#[test]
fn the_stock_campaigns_with_fleets_survive_having_everything_renamed_and_moved() {
    for name in ["egypt-1798", "sicily-262bc"] {
        let mut work = Workbench::open(name.as_ref(), None).unwrap();
        let scenario = &mut work.scenario;
        (0..scenario.map.towns.len())
            .for_each(|town| edit::rename_town(scenario, Main, town, &format!("Town, {town}")));
        for side in &mut scenario.sides {
            for command in 0..side.commands.len() {
                side.rename_command(command, &format!("Command {command}"));
                side.rename_leader(command, &format!("Leader {command}"));
            }
            (0..side.characters.len()).for_each(|index| side.rename_character(index, &format!("Person {index}")));
        }
        edit::resize(scenario, Main, Margins { left_pairs: 1, top: 1, ..Margins::default() }, Terrain::Clear);
        let resized = scenario.clone();
        edit::settle(scenario);
        assert!(*scenario == resized, "{name} has something out of its element");
        work.commit(None);
        assert!(work.playable().is_some(), "{name}: {:?}", work.problems);
    }
}
