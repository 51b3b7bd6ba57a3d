//! The planner's promises, on random networks. Its figures in docs/measurements.md are printed here.

use std::time::Instant;

use rayon::prelude::*;

use super::optimum::can_gather;
use super::{carried_out, everyone_to, plain_orders, planned, played};
use crate::ai::planner::{Brief, plan};
use crate::campaign::planner::on_the_spot;
use crate::game::{Game, check};
use crate::model::{Day, Dice, Draws, Order, SideId};
use crate::scenario::{Checked, generate};
use crate::tests::kit::{Recipe, Sketch};

fn networks() -> u64 {
    std::env::var("ESTAFETTE_SEEDS").map_or(20, |seeds| seeds.parse().unwrap())
}

fn draws(seed: u64) -> Draws {
    Draws::new(Dice { seed, day: Day(0) }, "network")
}

/// Two rows of `columns` towns on roads of 1 to 3 places, and a goal. A headquarters, 5 to 10 infantry divisions and
/// up to 3 of cavalry start from up to 4 towns. Every other seed has couriers.
fn network(seed: u64, columns: usize) -> (Sketch, String) {
    let mut draws = draws(seed);
    let name = |town: usize| char::from(b'A' + (town / 2 + town % 2 * 10) as u8).to_string();
    let mut sketch = Sketch::roads("").rule(&format!("couriers: {}", seed.is_multiple_of(2))).field("last_turn: 60");
    for town in 1..2 * columns {
        let earlier: Vec<usize> = ((town / 2).saturating_sub(1) * 2..town).collect();
        let joined = draws.pick(&earlier).unwrap();
        for other in earlier {
            if other == joined || draws.chance(35) {
                sketch = sketch.narrow(&format!("{}-{}", name(other), name(town)), [1, 1, 2, 2, 3][draws.below(5)]);
            }
        }
    }
    let goal = draws.below(2 * columns);
    let elsewhere: Vec<usize> = (0..2 * columns).filter(|&town| town != goal).collect();
    let starts: Vec<usize> = (0..2 + draws.below(3)).filter_map(|_| draws.pick(&elsewhere)).collect();
    let mut kinds = [vec!["Foot"; 5 + draws.below(6)], vec!["Horse"; draws.below(4)]].concat();
    let mut commands = vec![format!("HQ {}", name(starts[0]))];
    while !kinds.is_empty() {
        let kind = kinds.swap_remove(draws.below(kinds.len()));
        commands.push(format!("{kind}{} {} under:HQ", commands.len(), name(draws.pick(&starts).unwrap())));
    }
    (sketch.blue(&commands.join(",")), name(goal))
}

struct Contest {
    planned: u32,
    sketched: u32,
    plain: u32,
    /// Plain orders, with the headquarters at its top speed.
    brisk: u32,
    /// Whether the search finds a sooner timetable. None if it gives up.
    beaten: Option<bool>,
}

fn contest(seed: u64) -> Contest {
    let (network, goal) = network(seed, 4 + seed as usize % 3);
    let mut table = network.play();
    let (view, brief, plain) =
        (table.view("Blue"), everyone_to(&table, &goal), plain_orders(&table, &everyone_to(&table, &goal)));
    let plan = carried_out(&mut table, &brief);
    assert_eq!(plan.arrivals.len(), brief.commands.len(), "seed {seed}");
    let last_with = |orders: Vec<Order>| {
        let (mut table, mut orders) = (network.play(), Some(orders));
        let is_over = |day: &u32| {
            played(&mut table, &brief, orders.take().unwrap_or_default(), Day(*day)).len() == brief.commands.len()
        };
        (1..60).find(is_over).unwrap()
    };
    let mut brisk = plain.clone();
    brisk[0].march_mut().unwrap().speed = Some(view.theatre.rules.headquarters_top_speed.get());
    let planned = plan.last_arrival().unwrap().0;
    // If the search denied what has just been played, it would be no bound.
    assert!(seed > 20 || can_gather(&view, brief.goal, planned as usize) != Some(false), "seed {seed}");
    Contest {
        planned,
        sketched: on_the_spot(&view, &[], &brief).last_arrival().unwrap().0,
        plain: last_with(plain),
        brisk: last_with(brisk),
        beaten: can_gather(&view, brief.goal, planned as usize - 1),
    }
}

#[test]
fn on_random_networks_plans_come_true_never_lose_to_plain_orders_and_are_nearly_always_the_soonest() {
    let networks = networks();
    let contests: Vec<Contest> = (1..=networks).into_par_iter().map(contest).collect();
    let count = |holds: fn(&Contest) -> bool| contests.iter().filter(|contest| holds(contest)).count();
    let days = |of: fn(&Contest) -> u32| contests.iter().map(of).sum::<u32>();
    println!("soonest possible: {} of {networks}", count(|one| one.beaten == Some(false)));
    for (seed, contest) in (1..).zip(&contests).filter(|contest| contest.1.beaten != Some(false)) {
        println!("  network {seed}: day {}, and sooner is possible: {:?}", contest.planned, contest.beaten);
    }
    println!("sooner than plain orders: {}", count(|one| one.planned < one.plain));
    println!("  and than those with a fast headquarters: {}", count(|one| one.planned < one.plain.min(one.brisk)));
    println!("days in all: planned {}, plain {}", days(|one| one.planned), days(|one| one.plain));
    assert_eq!(count(|one| one.planned > one.plain || one.sketched > one.plain), 0);
    assert!(100 * count(|one| one.beaten == Some(false)) >= 95 * contests.len());
    assert!(
        5 * count(|one| one.planned < one.plain.min(one.brisk)) >= contests.len(),
        "the networks must be congested"
    );
}

/// Long marches, with follow-on orders, other traffic, and old orders that run until the courier comes.
#[test]
fn plans_and_sketches_made_on_the_march_come_true() {
    (1..=networks()).into_par_iter().for_each(|seed| {
        let ((network, goal), mut draws) = (network(seed, 10), draws(seed + 1000));
        let network = if seed % 5 == 0 { network.weeks().field("last_turn: 9") } else { network };
        let under_way = || {
            let mut table = network.play();
            let away = everyone_to(&table, if seed % 4 < 2 { "A" } else { "T" });
            let orders = plain_orders(&table, &away);
            played(&mut table, &away, orders, Day(1 + seed as u32 % 3));
            table
        };
        let mut table = under_way();
        let mut brief = Brief { together: draws.chance(50), forced: draws.chance(30), ..everyone_to(&table, &goal) };
        brief.commands.retain(|_| draws.chance(75));
        let view = table.view("Blue");
        let quick = on_the_spot(&view, &[], &brief);
        assert_eq!(quick.arrivals.len(), brief.commands.len(), "seed {seed}");
        // It counts on no courier.
        if !view.theatre.rules.couriers {
            let came = played(&mut under_way(), &brief, quick.orders.clone(), quick.last_arrival().unwrap());
            assert_eq!(came, quick.arrivals, "seed {seed}");
        }
        assert_eq!(carried_out(&mut table, &brief).arrivals.len(), brief.commands.len(), "seed {seed}");
    });
}

#[test]
fn in_the_thick_of_random_wars_every_command_is_planned_for_or_left_out_and_every_order_passes_the_check() {
    (1..=6u64).into_par_iter().for_each(|seed| {
        let recipe = Recipe {
            seed,
            towns: 16,
            divisions: 6,
            weeks: seed % 3 == 0,
            turns: 12,
            open_country: true,
            long_roads: seed % 2 == 0,
            narrow_roads: true,
            cities: true,
            more_sides: Vec::new(),
        };
        let (mut table, mut draws) = (recipe.table(), draws(seed));
        while table.game.outcome().is_none() {
            let view = table.game.view(SideId(0));
            let commands: Vec<_> = view.commands.iter().map(|command| command.id()).collect();
            let towns: Vec<_> = view.theatre.map.towns().map(|town| town.0).collect();
            let brief = Brief {
                together: draws.chance(50),
                forced: draws.chance(50),
                by: draws.chance(50).then(|| Day(draws.below(20) as u32)),
                avoid: draws.pick(&towns).into_iter().collect(),
                ..Brief::new(commands, draws.pick(&towns).unwrap())
            };
            let plan = if draws.chance(30) { plan } else { on_the_spot }(&view, &[], &brief);
            assert_eq!(plan.rows.len() + plan.left_out.len(), brief.commands.len());
            plan.orders.iter().for_each(|order| assert_eq!(check(&view, order), Ok(()), "seed {seed}: {order:?}"));
            crate::ai::play_turn(&mut table.game);
        }
    });
}

#[test]
fn a_large_army_on_narrow_roads_gathers_sooner_than_on_plain_orders() {
    let mut scenario = generate::campaign(1, 60, 25).unwrap();
    scenario.map.roads.iter_mut().enumerate().for_each(|(index, road)| road.capacity = Some(2 + index as u16 % 3));
    scenario.last_turn = 60;
    let view = Game::new(Checked::of(scenario).into_result("large").unwrap(), 1).view(SideId(0));
    let seat = view.town_of(view.commander().unwrap()).unwrap();
    let goal = view.theatre.map.towns_within(seat, 5).last().unwrap().0;
    let brief = Brief::new(view.commands.iter().map(|command| command.id()).collect(), goal);
    let march = |command| crate::model::Verb::March(crate::game::itinerary(&view, command, goal, &[]));
    let plain: Vec<_> = view.commands.iter().map(|command| Order::new(command.id(), march(command))).collect();
    let plain = crate::game::Forecast::days_ahead(&view, &plain, 60).last().unwrap().day;
    println!(
        "{} commands, {} towns; plain orders: day {}",
        brief.commands.len(),
        view.theatre.map.towns().len(),
        plain.0
    );
    for (name, planner) in [("on the spot", on_the_spot as fn(&_, &_, &_) -> _), ("plan", plan)] {
        for together in [false, true] {
            let (brief, began) = (Brief { together, ..brief.clone() }, Instant::now());
            let found = planner(&view, &[], &brief);
            let last = found.last_arrival().unwrap();
            println!("{name}, together {together}: day {} in {:.1?}", last.0, began.elapsed());
            assert!(found.arrivals.len() == brief.commands.len() && (together || last < plain));
            assert_eq!(found, planner(&view, &[], &brief));
        }
    }
}

#[test]
fn a_plan_asked_for_again_on_the_way_is_no_later() {
    for seed in 1..=8 {
        let (network, goal) = network(seed, 6);
        let mut table = network.play();
        let brief = everyone_to(&table, &goal);
        let first = planned(&table, &brief);
        played(&mut table, &brief, first.orders.clone(), Day(1));
        assert!(carried_out(&mut table, &brief).last_arrival() <= first.last_arrival(), "seed {seed}");
    }
}
