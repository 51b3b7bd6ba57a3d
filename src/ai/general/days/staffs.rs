//! Where the headquarters ride. The commander goes with the strongest force, whose orders then need no courier, and
//! each other force gets the nearest headquarters.

use std::collections::BTreeMap;

use super::survey::DaySurvey;
use super::write::Sending;
use crate::ai::estimate::unit::Unit;
use crate::ai::orders::marches;
use crate::campaign::provisions::centre_by_road;
use crate::map::TownId;
use crate::model::{ChainOfCommand, March, Order, Verb};

/// How much stronger a force must be to draw the commander away from the one that he is with.
const LOYALTY: f64 = 1.3;

/// Divisions that stand together and have one errand.
struct MarchingForce {
    errand: Sending,
    power: f64,
    members: Vec<usize>,
}

/// Adds the headquarters' orders to the divisions', which are in the order of the survey's units.
pub fn add_orders(survey: &DaySurvey, staffs: &[Unit], errands: &[Sending], orders: &mut Vec<Order>) {
    let (view, mut free) = (survey.view, staffs.iter().collect::<Vec<_>>());
    let columns = columns(survey, errands);
    for column in &columns {
        let escort = &survey.units[column.members[0]];
        let distance = |staff: &&Unit| {
            let is_its_own = view.upward(escort.id()).any(|above| above == staff.id());
            let riding = staff.command.cell().distance(escort.command.cell());
            (Some(staff.id()) != view.standing.commander, riding, !is_its_own)
        };
        let Some(nearest) = (0..free.len()).min_by_key(|&index| distance(&free[index])) else { break };
        let staff = free.remove(nearest);
        for &member in column.members.iter().filter(|_| staff.now == escort.now) {
            let division = survey.units[member].command;
            let is_led = view.upward(division.id()).any(|above| above == staff.id());
            orders[member].under = (!is_led && !division.condition.routed()).then_some(staff.id());
        }
        orders.push(follow(survey, staff, column, usual_order(survey, column, orders), true));
    }
    if let Some(main) = columns.first() {
        let escorts = usual_order(survey, main, orders).clone();
        orders.extend(free.into_iter().map(|staff| follow(survey, staff, main, &escorts, false)));
    }
}

/// The strongest first, each with its slowest division first.
fn columns(survey: &DaySurvey, errands: &[Sending]) -> Vec<MarchingForce> {
    let mut columns = BTreeMap::<(TownId, TownId), MarchingForce>::new();
    for (index, (unit, &errand)) in survey.units.iter().zip(errands).enumerate() {
        let column =
            columns.entry((errand.town, unit.now)).or_insert(MarchingForce { errand, power: 0.0, members: Vec::new() });
        column.power += unit.power;
        column.errand.forced |= errand.forced;
        column.members.push(index);
    }
    let mut columns: Vec<MarchingForce> = columns.into_values().collect();
    columns.iter_mut().for_each(|column| column.members.sort_by_key(|&member| survey.units[member].pace));
    let seat = survey.view.commander().and_then(|commander| survey.view.town_of(commander));
    let claim = |column: &MarchingForce| {
        let same_errand = survey.units.iter().zip(errands).filter(|(_, errand)| errand.town == column.errand.town);
        let has_the_commander = Some(survey.units[column.members[0]].now) == seat;
        (column.power + same_errand.map(|(unit, _)| unit.power).sum::<f64>() / 2.0)
            * if has_the_commander { LOYALTY } else { 1.0 }
    };
    let mut ranked: Vec<(f64, MarchingForce)> = columns.into_iter().map(|column| (claim(&column), column)).collect();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    ranked.into_iter().map(|ranked| ranked.1).collect()
}

/// That of the most of a column, which the staff may have shared among several roads and days.
fn usual_order<'a>(survey: &DaySurvey, column: &MarchingForce, orders: &'a [Order]) -> &'a Order {
    let way =
        |member: usize| (orders[member].from, orders[member].march().map(|march| (&march.via, &march.avoid, march.to)));
    let men_with = |&member: &usize| -> u32 {
        let with_it = column.members.iter().filter(|&&other| way(other) == way(member));
        with_it.map(|&other| survey.units[other].command.troops.men()).sum()
    };
    &orders[column.members.iter().copied().rev().max_by_key(men_with).unwrap_or_default()]
}

/// It keeps pace with a column that it is with, and otherwise rides to where that will be.
fn follow(survey: &DaySurvey, staff: &Unit, column: &MarchingForce, escorts: &Order, leads: bool) -> Order {
    let (view, escort) = (survey.view, &survey.units[column.members[0]]);
    let (map, top) = (&view.theatre.map, view.theatre.rules.headquarters_top_speed.get());
    let pace = escort.pace + usize::from(column.errand.forced);
    let (town, speed) = if staff.now == escort.now {
        (column.errand.town, (pace as u8).clamp(1, top))
    } else {
        let riding = map.legs_apart(staff.here, escort.here).unwrap_or(0).div_ceil(top.into());
        let days = (staff.courier_days + riding.max(1)).saturating_sub(escort.courier_days);
        let route = survey.roads.route(escort.here, column.errand.town);
        (route.iter().flatten().take(days * pace).last().map_or(escort.here, |exit| exit.to), top)
    };
    let verb = marches::movement(survey.roads, staff, March { speed: Some(speed), ..March::to(town) });
    let mut order = Order::new(staff.id(), verb.unwrap_or(Verb::Instruct));
    if let Some(march) =
        escorts.march().filter(|_| staff.here == escort.here && staff.now == escort.now && !staff.pinned)
    {
        order.verb = Verb::March(March { speed: Some(speed), forced: false, priority: None, ..march.clone() });
        order.from = escorts.from;
    }
    // A general is worth more to a fight than the division whose place on the road he takes.
    order.march_mut().into_iter().for_each(|march| march.priority = leads.then_some(1));
    order.centre = centre_by_road(view, staff.command).filter(|_| !staff.command.condition.routed());
    order
}
