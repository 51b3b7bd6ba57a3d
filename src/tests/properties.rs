//! What holds in every game, tried on generated campaigns with random players.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::kit::Table;
use crate::ai;
use crate::game::{Forecast, Game, Level, Player};
use crate::model::sheet::{self, Writer, line_of};
use crate::model::{Day, Dice, Draws, Relation, TurnLength, wording};
use crate::scenario::format::{AtLeastOne, Place, Scenario, Treaty};
use crate::scenario::{Checked, Setup, generate};

#[derive(Clone, Debug)]
struct Recipe {
    seed: u64,
    towns: u32,
    divisions: u32,
    weeks: bool,
    open_country: bool,
    long_roads: bool,
    narrow_roads: bool,
    /// How a third side stands to the first.
    third_side: Option<Relation>,
}

fn recipes() -> impl Strategy<Value = Recipe> {
    let relations = prop::sample::select(&[Relation::War, Relation::Allied, Relation::Neutral][..]);
    (any::<u64>(), 2..10u32, 6..20u32, any::<[bool; 4]>(), prop::option::of(relations)).prop_map(
        |(seed, towns, divisions, [weeks, open_country, long_roads, narrow_roads], third_side)| Recipe {
            seed,
            towns,
            divisions,
            weeks,
            open_country,
            long_roads,
            narrow_roads,
            third_side,
        },
    )
}

impl Recipe {
    fn setup(&self) -> Setup {
        let mut scenario = generate::campaign(self.seed, self.towns, self.divisions).unwrap();
        let mut draws = Draws::new(Dice { seed: self.seed, day: Day(0) }, "recipe");
        (scenario.turn, scenario.last_turn) = if self.weeks { (TurnLength::Week, 3) } else { (TurnLength::Day, 10) };
        for road in &mut scenario.map.roads {
            road.legs = AtLeastOne(if self.long_roads && draws.chance(40) { 2 } else { 1 });
            road.capacity = self.narrow_roads.then(|| 1 + draws.below(2) as u16);
        }
        if let Some(relation) = self.third_side {
            add_third_side(&mut scenario, relation, &mut draws);
        }
        let rows = &scenario.map.terrain;
        for command in scenario.sides.iter_mut().flat_map(|side| &mut side.commands) {
            let (col, row) = (draws.below(rows[0].len()), draws.below(rows.len()));
            if self.open_country && draws.chance(40) && rows[row].as_bytes()[col] != b'~' {
                command.at = Place::Hex(col as u16, row as u16);
            }
        }
        Checked::of(scenario).into_result("recipe").unwrap()
    }

    fn table(&self) -> Table {
        let mut table = Table::new(self.setup(), self.seed);
        for side in table.game.theatre().side_ids() {
            table.game.set_player(side, Player::Computer(Level::Random));
        }
        table
    }

    fn played_out(&self) -> Table {
        let mut table = self.table();
        while table.game.outcome().is_none() {
            ai::play_turn(&mut table.game);
        }
        table
    }
}

/// A copy of the second side's army, names and all, in a town drawn at random.
fn add_third_side(scenario: &mut Scenario, relation: Relation, draws: &mut Draws) {
    let mut side = scenario.sides[1].clone();
    side.name = "Green".into();
    let town = &scenario.map.towns[draws.below(scenario.map.towns.len())].name;
    side.commands.iter_mut().for_each(|command| command.at = Place::Town(town.clone()));
    scenario.treaties.push(Treaty { between: (scenario.sides[0].name.clone(), side.name.clone()), relation });
    scenario.sides.push(side);
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::with_cases(20) })]

    #[test]
    fn r2_no_road_is_ever_over_its_capacity(recipe in recipes()) {
        let table = recipe.played_out();
        let mut used = BTreeMap::new();
        for event in table.game.history().iter().flat_map(|turn| &turn.events) {
            for &leg in event.what.movement().iter().flat_map(|movement| &movement.1.legs) {
                let places = used.entry((event.day, leg)).or_insert(0);
                *places += 1;
                prop_assert!(*places <= table.game.theatre().map[leg].capacity, "{event:?}");
            }
        }
    }

    #[test]
    fn every_man_is_either_in_the_ranks_or_counted_lost(recipe in recipes()) {
        let mut table = recipe.table();
        let at_first = table.game.history()[0].men.clone();
        while table.game.outcome().is_none() {
            ai::play_turn(&mut table.game);
            let (standings, men) = (table.game.snapshot().standings, &table.game.history().last().unwrap().men);
            let all: Vec<u64> = standings.iter().zip(men).map(|(side, men)| side.men_lost + men).collect();
            prop_assert_eq!(&all, &at_first);
        }
    }

    #[test]
    fn saving_and_loading_at_any_turn_changes_nothing(recipe in recipes(), turn in 0..10u32) {
        let mut table = recipe.table();
        while table.game.outcome().is_none() {
            if table.game.turns_played() == turn % table.game.theatre().calendar.last_turn {
                table.game = Game::from_save(&table.game.to_save()).unwrap();
            }
            ai::play_turn(&mut table.game);
        }
        let unbroken = recipe.played_out();
        prop_assert_eq!(table.game.history(), unbroken.game.history());
    }

    #[test]
    fn the_same_seed_gives_the_same_hashes(recipe in recipes()) {
        prop_assert_eq!(recipe.played_out().hashes(), recipe.played_out().hashes());
    }

    #[test]
    fn any_orders_can_be_written_down_and_forecast_and_any_event_told(recipe in recipes()) {
        let mut table = recipe.table();
        let theatre = table.game.theatre().clone();
        while table.game.outcome().is_none() {
            let side = crate::model::SideId::at(table.game.turns_played() as usize % theatre.sides.len());
            let view = table.game.view(side);
            let orders = ai::orders(Level::Random, &view, &mut table.game.whims(side));
            for order in &orders {
                let read = sheet::read_line(&theatre, Writer::Player(side), &line_of(&theatre, order));
                prop_assert_eq!(read.as_ref(), Ok(order));
            }
            prop_assert_eq!(Forecast::new(&view, &orders).days[0].day, view.today.next());
            ai::play_turn(&mut table.game);
            for event in table.events() {
                prop_assert!(wording::event(&theatre, &event.what).ends_with('.'));
            }
        }
    }
}
