//! A scheme as a plan, with the rehearsal's dates.

use super::improve::first_scheme;
use super::rehearsal::{Rehearsal, Step};
use super::staff::{Part, Staff};
use super::table::{DayMarch, Plan, Row};
use crate::model::Path;

/// With no search and no forecast.
pub fn first_as_rehearsed(staff: &Staff) -> Plan {
    let (_, mut scheme) = first_scheme(staff);
    let rehearsal = staff.escorted(&mut scheme, |scheme| {
        let rehearsal = staff.rehearse(scheme);
        let entrances = staff.rehearsed_entrances(scheme, &rehearsal);
        (rehearsal, entrances)
    });
    as_rehearsed(staff, &scheme, &rehearsal)
}

pub fn as_rehearsed(staff: &Staff, scheme: &[Part], rehearsal: &Rehearsal) -> Plan {
    let view = staff.view;
    let mut steps: Vec<Vec<&Step>> = vec![Vec::new(); staff.movers()];
    rehearsal.steps.iter().for_each(|step| steps[step.mover].push(step));
    let parts = staff.members.iter().zip(scheme).zip(staff.arrivals(rehearsal));
    let rows = parts.filter(|&((_, &part), _)| part != Part::LeftOut).map(|((member, &part), arrival)| {
        let mut marches = Vec::<DayMarch>::new();
        let mut at = view.command(member.id).map(|command| command.cell()).unwrap_or_default();
        for step in &steps[member.mover] {
            let begun = marches.pop_if(|march| march.day == step.day);
            let mut path = begun.map_or_else(|| Path::starting_at(at), |march| march.path);
            at = view.theatre.map[step.exit.to].cell;
            path.stops.push(at);
            path.legs.push(step.exit.leg);
            marches.push(DayMarch { day: step.day, path, forced: step.forced });
        }
        let orders = staff.orders(member, part);
        let courier_days = if orders.is_empty() { 0 } else { member.ready.since(view.today.next()) };
        let arrival = arrival.filter(|&day| day <= view.theatre.calendar.last_day());
        Row { command: member.id, orders, courier_days, marches, arrival }
    });
    Plan::new(staff, scheme, rows.collect())
}
