//! Whole games that differ only in what a side cannot know look the same to it, turn after turn.

use std::collections::BTreeSet;

use crate::ai;
use crate::game::report::{self, Report};
use crate::game::{Forecast, Level, View};
use crate::model::TurnLength;
use crate::tests::kit::{Twins, with_names};

/// Everything that the side is given, each part under its name.
fn all_it_is_given(twins: &Twins, twin: usize) -> Vec<(&'static str, String)> {
    let (game, side) = (&twins.games[twin], twins.side);
    let (view, orders) = (game.view(side), twins.orders(twin));
    let forecast = Forecast::new(&view, &orders);
    let mut printed = Report::default();
    printed.add_last_turn(game, Some(side));
    // With no `..`, so that a new field of the view has to be listed here.
    let View {
        theatre,
        side: _,
        today,
        commands,
        characters,
        weather,
        reinforcements,
        knowledge,
        traces,
        post,
        standing,
        contacts,
    } = &view;
    let mut parts = vec![
        ("events", with_names(theatre, &game.events_for(side).last())),
        ("commands", with_names(theatre, &(commands, characters, reinforcements))),
        ("knowledge", with_names(theatre, &(today, weather, knowledge, traces, contacts))),
        ("post and standing", with_names(theatre, &(post, standing))),
        ("orders", with_names(theatre, &orders)),
        ("forecast", with_names(theatre, &forecast)),
        ("forecast's text", report::forecast(&view, &forecast)),
        ("report", printed.to_string()),
        // The hash is of the whole state, for checking replays, and tells nothing of it.
        ("JSON", printed.to_json().replace(&game.history().last().unwrap().hash, "")),
    ];
    if game.turns_played() == 1 && game.seed() <= 2 {
        let orders = ai::orders(Level::General, &view, &mut game.ai_dice(side));
        parts.push(("general's orders", with_names(theatre, &orders)));
    }
    parts
}

/// The text round the first difference.
fn where_they_part<'a>(one: &'a str, other: &'a str) -> [&'a str; 2] {
    let same = one.bytes().zip(other.bytes()).take_while(|(one, other)| one == other).count();
    [one, other]
        .map(|text| &text[text.floor_char_boundary(same.saturating_sub(400))..text.floor_char_boundary(same + 300)])
}

/// Fails too if the twins part so soon that these kinds of event were never compared.
fn assert_alike(turn: TurnLength, fleets: bool, seeds: u64, kinds: &str) {
    let seeds = std::env::var("ESTAFETTE_SEEDS").map_or(seeds, |seeds| seeds.parse().unwrap());
    let (mut compared, mut turns) = (BTreeSet::new(), 0);
    for seed in 1..=seeds {
        let mut twins = Twins::new(seed, turn, fleets);
        loop {
            let [one, other] = &twins.games;
            assert_ne!(one.snapshot(), other.snapshot());
            for ((part, first), (_, second)) in all_it_is_given(&twins, 0).into_iter().zip(all_it_is_given(&twins, 1)) {
                if first != second {
                    let [first, second] = where_they_part(&first, &second);
                    panic!("seed {seed}, turn {}, {part}:\n{first}\n\n{second}", one.turns_played());
                }
            }
            compared.extend(one.events_for(twins.side).last().unwrap().iter().map(|event| event.what.kind()));
            if !twins.play_turn() {
                break;
            }
            turns += 1;
        }
    }
    println!("{turns} turns of {seeds} pairs of games were compared, with {compared:?}");
    for kind in kinds.split(' ') {
        assert!(compared.contains(kind), "no {kind} in {turns} turns");
    }
}

#[test]
fn twins_look_alike_day_after_day() {
    assert_alike(TurnLength::Day, false, 4, "march courier sighting condition forage capture");
}

#[test]
fn twins_look_alike_week_after_week() {
    assert_alike(TurnLength::Week, false, 4, "march sighting condition forage attrition");
}

#[test]
fn twins_with_fleets_look_alike_day_after_day() {
    assert_alike(TurnLength::Day, true, 4, "march courier sighting character");
}

#[test]
fn twins_with_fleets_look_alike_week_after_week() {
    assert_alike(TurnLength::Week, true, 4, "march weather upkeep wreck character");
}
