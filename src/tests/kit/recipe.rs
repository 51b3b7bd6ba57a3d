//! Generated campaigns with the awkward things stirred in, for random players to play.

use super::Table;
use crate::ai;
use crate::game::{Level, Player};
use crate::map::City;
use crate::model::{CommandKind, Day, Dice, Draws, Relation, TurnLength};
use crate::scenario::format::{AtLeastOne, Command, Place, Scenario, Treaty};
use crate::scenario::{Checked, Setup, generate};

#[derive(Clone, Debug)]
pub struct Recipe {
    pub seed: u64,
    pub towns: u32,
    pub divisions: u32,
    pub weeks: bool,
    pub turns: u32,
    pub open_country: bool,
    pub long_roads: bool,
    pub narrow_roads: bool,
    /// With garrisons, treasuries, trains and hungry divisions.
    pub cities: bool,
    /// How each side after the second stands to the first.
    pub more_sides: Vec<Relation>,
}

impl Recipe {
    /// A small campaign with cities and long roads, and by its seed narrow roads, open country or a neutral.
    pub fn awkward(seed: u64, weeks: bool) -> Self {
        Self {
            seed,
            towns: 14,
            divisions: 8,
            weeks,
            turns: 10,
            open_country: seed.is_multiple_of(2),
            long_roads: true,
            narrow_roads: seed % 4 == 1,
            cities: true,
            more_sides: vec![Relation::Neutral; usize::from(seed % 4 == 3)],
        }
    }

    pub fn scenario(&self) -> Scenario {
        let mut scenario = generate::campaign(self.seed, self.towns, self.divisions).unwrap();
        let mut draws = Draws::new(Dice { seed: self.seed, day: Day(0) }, "recipe");
        scenario.turn = if self.weeks { TurnLength::Week } else { TurnLength::Day };
        scenario.last_turn = self.turns;
        for road in &mut scenario.map.roads {
            road.legs = AtLeastOne(if self.long_roads && draws.chance(40) { 2 } else { 1 });
            road.capacity = self.narrow_roads.then(|| 1 + draws.below(2) as u16);
        }
        for &relation in &self.more_sides {
            add_side(&mut scenario, relation, &mut draws);
        }
        let rows = &scenario.map.terrain;
        for command in scenario.sides.iter_mut().flat_map(|side| &mut side.commands) {
            let (col, row) = (draws.below(rows[0].len()), draws.below(rows.len()));
            if self.open_country && draws.chance(40) && rows[row].as_bytes()[col] != b'~' {
                command.at = Place::Hex(col as u16, row as u16);
            }
        }
        if self.cities {
            add_cities(&mut scenario, &mut draws);
        }
        scenario
    }

    pub fn setup(&self) -> Setup {
        Checked::of(self.scenario()).into_result("recipe").unwrap()
    }

    pub fn table(&self) -> Table {
        Table::at_random(self.scenario(), self.seed)
    }

    pub fn played_out(&self) -> Table {
        let mut table = self.table();
        while table.game.outcome().is_none() {
            ai::play_turn(&mut table.game);
        }
        table
    }
}

impl Table {
    /// With the random player on every side.
    pub fn at_random(scenario: Scenario, seed: u64) -> Self {
        let mut table = Self::new(Checked::of(scenario).into_result("recipe").unwrap(), seed);
        for side in table.game.theatre().side_ids() {
            table.game.set_player(side, Player::Computer(Level::Random));
        }
        table
    }
}

/// A copy of the second side's army, names and all, in a town drawn at random.
fn add_side(scenario: &mut Scenario, relation: Relation, draws: &mut Draws) {
    let mut side = scenario.sides[1].clone();
    side.name = format!("Green {}", scenario.sides.len());
    let town = &scenario.map.towns[draws.below(scenario.map.towns.len())].name;
    side.commands.iter_mut().for_each(|command| command.at = Place::Town(town.clone()));
    scenario.treaties.push(Treaty { between: (scenario.sides[0].name.clone(), side.name.clone()), relation });
    scenario.sides.push(side);
}

fn add_cities(scenario: &mut Scenario, draws: &mut Draws) {
    for town in &mut scenario.map.towns {
        let [walls, stores, room] = [4, 5, 10].map(|limit| draws.below(limit) as u8);
        town.city = draws.chance(70).then(|| City { walls, stores, tax: draws.below(600) as u16, garrison: 5 + room });
        let owner = scenario.sides.iter_mut().find(|side| town.owner.as_ref() == Some(&side.name));
        if let Some(side) = owner.filter(|_| town.city.is_some() && draws.chance(80)) {
            let (name, at) = (format!("{} Garrison", town.name), Place::Town(town.name.clone()));
            side.commands.push(Command { garrison: true, ..Command::new(name, CommandKind::Infantry, at, None) });
        }
    }
    for side in &mut scenario.sides {
        side.treasury = draws.below(1500) as u32;
        for division in side.commands.iter_mut().filter(|command| command.kind.is_division()) {
            division.supply = Some(draws.below(6) as u8);
            [division.wagons, division.packs] = [15, 15].map(|chance| draws.chance(chance).into());
        }
    }
}
