//! The staff planner: its plans are played, and held against plain orders and against an exhaustive search.

mod briefs;
mod escorts;
mod networks;
mod optimum;
mod sheets;

use std::collections::BTreeMap;

use crate::ai::planner::{Brief, Plan, plan};
use crate::game::{check, itinerary};
use crate::model::{CommandId, Day, Order, Verb};
use crate::tests::kit::Table;

/// For all of Blue's commands.
fn everyone_to(table: &Table, goal: &str) -> Brief {
    Brief::new(table.view("Blue").commands.iter().map(|command| command.id()).collect(), table.town(goal))
}

fn planned(table: &Table, brief: &Brief) -> Plan {
    let view = table.view("Blue");
    let plan = plan(&view, table.game.draft(view.side), brief);
    plan.orders.iter().for_each(|order| assert_eq!(check(&view, order), Ok(()), "{order:?}"));
    plan
}

fn plain_orders(table: &Table, brief: &Brief) -> Vec<Order> {
    let view = table.view("Blue");
    let march = |&id| Order::new(id, Verb::March(itinerary(&view, view.command(id).unwrap(), brief.goal, &[])));
    brief.commands.iter().map(march).collect()
}

/// Plays Blue's orders in the real game up to a day, and gives the day on which each command came to the goal.
fn played(table: &mut Table, brief: &Brief, orders: Vec<Order>, until: Day) -> BTreeMap<CommandId, Day> {
    let view = table.view("Blue");
    table.game.set_draft(&view, orders).unwrap();
    while table.game.today() < until && table.game.outcome().is_none() {
        table.game.resolve_turn();
    }
    let (goal, now) = (view.theatre.map[brief.goal].cell, table.view("Blue"));
    let there = brief.commands.iter().filter_map(|&id| now.command(id)).filter(|command| command.cell() == goal);
    there.map(|command| (command.id(), command.position.since.max(view.today))).collect()
}

/// Plans, issues the plan and plays it, and holds the game to the plan's dates.
fn carried_out(table: &mut Table, brief: &Brief) -> Plan {
    let plan = planned(table, brief);
    let orders = plan.written_into(table.game.draft(table.side("Blue")));
    assert_eq!(played(table, brief, orders, plan.last_arrival().unwrap()), plan.arrivals, "{:#?}", plan.orders);
    plan
}
