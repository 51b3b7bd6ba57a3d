//! Yesterday's picture and today's events give today's view.

use std::collections::BTreeSet;

use crate::ai::{self, duel};
use crate::game::{Level, Picture, View};
use crate::model::{CityNews, Command, Happening, News};
use crate::scenario::{Checked, Setup, stock};
use crate::tests::kit::{Recipe, flooded, setup};

fn assert_alike(picture: &View, view: &View, with_men: bool, case: &str) {
    let told = |one: &Command| {
        let strength = (with_men.then(|| one.troops.men()), one.ships.squadrons.len());
        (
            one.id(),
            one.cell(),
            one.position.aboard,
            one.kind().is_naval() && one.position.in_garrison,
            strength,
            one.condition.fatigued,
        )
    };
    assert_eq!(picture.commands.len(), view.commands.len(), "{case}");
    for (drawn, real) in picture.commands.iter().zip(&view.commands) {
        assert_eq!(told(drawn), told(real), "{case}");
    }
    let reports = |view: &View| view.reports().map(|report| (report.cell, report.side)).collect::<BTreeSet<_>>();
    assert_eq!(reports(picture), reports(view), "{case}");
    let own_towns =
        |view: &View| view.knowledge.owners.iter().map(|&owner| owner == Some(view.side)).collect::<Vec<_>>();
    assert_eq!(own_towns(picture), own_towns(view), "{case}");
    let free = |view: &View| {
        let free = view.characters.iter().filter(|one| one.is_active() && one.command().is_none());
        free.map(|one| (one.id, one.cell)).collect::<Vec<_>>()
    };
    assert_eq!(free(picture), free(view), "{case}");
    assert_eq!((picture.weather, &picture.knowledge.relations), (view.weather, &view.knowledge.relations), "{case}");
}

fn follow(setup: &Setup, seed: u64, level: Level) {
    let mut game = duel::between_computers(setup, seed, |_| level);
    while game.outcome().is_none() && game.turns_played() < 10 {
        let pictures: Vec<Picture> = game.theatre().side_ids().map(|side| Picture::new(game.view(side))).collect();
        ai::play_turn(&mut game);
        for mut picture in pictures {
            let events = game.events_for(picture.side).pop().unwrap();
            events.iter().for_each(|event| picture.apply(event));
            let has_totals = events.iter().any(|event| {
                matches!(
                    event.what,
                    Happening::City { news: CityNews::Endured { .. } | CityNews::Plundered { .. }, .. }
                )
            });
            let case = format!("{}, seed {seed}, turn {}", game.theatre().name, game.turns_played());
            let told = events.iter().filter(|event| matches!(event.what.news(), Some((_, News::Character(_)))));
            let case = format!("{case}, after {:?}", told.map(|event| &event.what).collect::<Vec<_>>());
            assert_alike(&picture, &game.view(picture.side), !has_totals, &case);
        }
    }
}

#[test]
fn in_the_stock_campaigns() {
    for name in ["westburg", "waterloo-1815", "egypt-1798"] {
        follow(&setup(stock::text(name).unwrap()), 1, Level::Cadet);
    }
}

#[test]
fn in_generated_campaigns_with_fleets() {
    for seed in 1..=6 {
        let scenario = flooded(Recipe::awkward(seed, seed % 2 == 0).scenario(), seed);
        follow(&Checked::of(scenario).into_result("test").unwrap(), seed, Level::Random);
    }
}
