//! What holds in every game, tried on generated campaigns with random players.

use std::collections::BTreeMap;

use proptest::prelude::*;

use crate::ai;
use crate::game::{Forecast, Game, Level};
use crate::model::sheet::{self, Writer, line_of};
use crate::model::{Fate, Happening, News, Relation, wording};
use crate::tests::kit::{Recipe, Table, flooded};

fn recipes() -> impl Strategy<Value = Recipe> {
    let relations = prop::sample::select(&[Relation::War, Relation::Allied, Relation::Neutral, Relation::Treaty][..]);
    (any::<u64>(), 2..10u32, 6..20u32, any::<[bool; 5]>(), prop::option::of(relations)).prop_map(
        |(seed, towns, divisions, [weeks, open_country, long_roads, narrow_roads, cities], third_side)| Recipe {
            seed,
            towns,
            divisions,
            weeks,
            turns: if weeks { 3 } else { 10 },
            open_country,
            long_roads,
            narrow_roads,
            cities,
            more_sides: third_side.into_iter().collect(),
        },
    )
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
    fn every_man_is_either_in_the_ranks_or_counted_lost_or_gone_home(recipe in recipes()) {
        let mut table = recipe.table();
        let at_first = table.game.history()[0].men.clone();
        while table.game.outcome().is_none() {
            ai::play_turn(&mut table.game);
            let (standings, men) = (table.game.snapshot().standings, &table.game.history().last().unwrap().men);
            let mut all: Vec<u64> = standings.iter().zip(men).map(|(side, men)| side.men_lost + men).collect();
            for event in table.game.history().iter().flat_map(|turn| &turn.events) {
                if let Happening::Command { command, news: News::Lost { fate: Fate::WentHome, men }, .. } = event.what {
                    all[table.game.theatre().army_list.side_of(command).index()] += u64::from(men);
                }
            }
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
    fn any_orders_can_be_written_down_and_forecast_and_any_event_told(recipe in recipes(), at_sea in any::<bool>()) {
        let scenario = if at_sea { flooded(recipe.scenario(), recipe.seed) } else { recipe.scenario() };
        let mut table = Table::at_random(scenario, recipe.seed);
        let theatre = table.game.theatre().clone();
        while table.game.outcome().is_none() {
            let side = crate::model::SideId::at(table.game.turns_played() as usize % theatre.sides.len());
            let view = table.game.view(side);
            let orders = ai::orders(Level::Random, &view, &mut table.game.ai_dice(side));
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
