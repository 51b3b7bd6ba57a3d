//! Gives a generated campaign a sea along its northern edge, with ports, fleets and characters.

use crate::map::{Cell, Terrain};
use crate::model::{CommandKind, Day, Dice, Draws, Leader};
use crate::scenario::format::{Character, Command, Place, Scenario, Side, Squadron};

/// Towns down to this row get an inlet, and become ports.
const LAST_PORTS: u16 = 4;

pub fn flooded(mut scenario: Scenario, seed: u64) -> Scenario {
    let mut draws = Draws::new(Dice { seed, day: Day(0) }, "flood");
    let width = scenario.map.terrain[0].len() as u16;
    let mut sea: Vec<Cell> = (0..width).flat_map(|col| [0, 1].map(|row| Cell::new(col, row))).collect();
    let mut berths: Vec<Place> = (0..width).step_by(4).map(|col| Place::Hex(col, 1)).collect();
    for town in scenario.map.towns.iter_mut().filter(|town| town.at.row <= LAST_PORTS) {
        town.port = true;
        sea.extend((0..town.at.row).map(|row| Cell::new(town.at.col, row)));
        berths.extend(vec![Place::Town(town.name.clone()); 3]);
    }
    scenario.map.paint(sea.iter().copied(), Terrain::Sea);
    scenario.map.rivers.iter_mut().for_each(|river| river.navigable = 6);
    let dry = Place::Town(scenario.map.towns[0].name.clone());
    for side in &mut scenario.sides {
        for (index, command) in side.commands.iter_mut().enumerate() {
            if matches!(command.at, Place::Hex(col, row) if sea.contains(&Cell::new(col, row))) {
                command.at = dry.clone();
            }
            if draws.chance(60) {
                command.leader.name = format!("General {index}");
            }
        }
        side.commands[0].kind = CommandKind::TaskForce;
        add_ships(side, &berths, &mut draws);
        add_characters(side, &dry);
    }
    scenario
}

/// An armada of two fleets with a division aboard, and two fleets by themselves.
fn add_ships(side: &mut Side, berths: &[Place], draws: &mut Draws) {
    let mut berth = || berths[draws.below(berths.len())].clone();
    let (together, commander) = (berth(), Some(side.commander.clone()));
    let ships = |name: &str, at, under, kinds: &[&str]| Command {
        squadrons: kinds.iter().map(|&kind| Squadron { kind: kind.into(), ..Squadron::default() }).collect(),
        leader: Leader { name: format!("Admiral of the {name}"), ..Leader::default() },
        ..Command::new(name.into(), if kinds.is_empty() { CommandKind::Armada } else { CommandKind::Fleet }, at, under)
    };
    let marines = Command::new("Marines".into(), CommandKind::Infantry, together.clone(), commander.clone());
    side.commands.extend([
        ships("Armada", together.clone(), commander.clone(), &[]),
        ships(
            "Line",
            together.clone(),
            Some("Armada".into()),
            &["Ships of the line", "Frigates", "Frigates", "Corvettes"],
        ),
        ships("Convoy", together, Some("Armada".into()), &["Transports"; 3]),
        ships("Flotilla", berth(), commander, &["Gunboats", "Xebecs", "River boats", "River boats"]),
        ships("Cruisers", berth(), None, &["Frigates"; 3]),
        Command { aboard: Some("Armada".into()), ..marines },
    ]);
}

fn add_characters(side: &mut Side, town: &Place) {
    let companions =
        [("Spy", None), ("Savant", None), ("Pupil", Some("Savant")), ("Mate", Some("Line")), ("Aide", Some("Marines"))];
    side.characters.extend(companions.map(|(name, with)| Character {
        temperament: Default::default(),
        name: name.into(),
        command: 6,
        siege: 8,
        scouting: 3,
        at: with.is_none().then(|| town.clone()),
        with: with.map(String::from),
        orders: String::new(),
    }));
}
