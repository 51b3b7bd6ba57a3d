//! A scheme played out into a plan, by the rehearsal or by the real forecast.

use super::improve::{best_scheme, plain_scheme};
use super::score::Score;
use super::staff::{Part, Scheme, Staff};
use super::table::{DayMarch, Plan, Row};
use crate::game::Forecast;
use crate::model::{CourierNews, News, Path};

/// Days for which the forecast runs on beyond the rehearsal's last arrival.
const MARGIN: u32 = 10;

pub struct Trial {
    pub scheme: Scheme,
    pub score: Score,
    pub plan: Plan,
}

/// The search's best, unless plain orders prove better.
pub fn best_on_the_forecast(staff: &Staff) -> Trial {
    let (found, plain) = (best_scheme(staff), plain_scheme(staff));
    let best = as_forecast(staff, found);
    let plain = (plain != best.scheme).then(|| as_forecast(staff, plain));
    plain.filter(|plain| plain.score < best.score).unwrap_or(best)
}

pub fn as_rehearsed(staff: &Staff, scheme: &[Part]) -> Plan {
    let (view, rehearsal) = (staff.view, staff.rehearse(scheme));
    let rows = staff.members.iter().zip(scheme).zip(staff.arrivals(&rehearsal)).map(|((member, &part), arrival)| {
        let mut marches = Vec::<DayMarch>::new();
        let mut at = view.command(member.id).map(|command| command.cell()).unwrap_or_default();
        for step in rehearsal.steps.iter().filter(|step| step.mover == member.mover) {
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
    Plan::new(staff, rows.collect())
}

fn as_forecast(staff: &Staff, scheme: Scheme) -> Trial {
    let (view, rehearsal) = (staff.view, staff.rehearse(&scheme));
    let expected = as_rehearsed(staff, &scheme);
    let last = staff.arrivals(&rehearsal).into_iter().flatten().max().unwrap_or(view.today);
    let days = Forecast::days_ahead(view, &expected.written_into(staff.other_orders), last.since(view.today) + MARGIN);
    let goal = view.theatre.map[staff.brief.goal].cell;
    let mut rows = expected.rows;
    for row in &mut rows {
        row.marches.clear();
        row.arrival = view.command(row.command).filter(|command| command.cell() == goal).map(|_| view.today);
        // Where earlier couriers are still out, the events do not say which of them has come.
        let mut awaited = view.post.couriers.iter().all(|courier| courier.letter.order.command != row.command);
        for event in days.iter().flat_map(|day| &day.events) {
            match event.what.news().filter(|news| news.0 == row.command).map(|news| news.1) {
                Some(News::Marched(marched)) if marched.reaction.is_none() || row.arrival.is_none() => {
                    row.arrival = (marched.path.stops.last() == Some(&goal)).then_some(event.day);
                    row.marches.push(DayMarch { day: event.day, path: marched.path.clone(), forced: marched.forced });
                }
                Some(News::Courier(CourierNews::Delivered { .. })) if awaited && row.courier_days > 0 => {
                    (row.courier_days, awaited) = (event.day.since(view.today), false);
                }
                _ => {}
            }
        }
    }
    let arrivals: Vec<_> = rows.iter().map(|row| row.arrival).collect();
    Trial { score: staff.score_with(&scheme, &rehearsal, &arrivals), plan: Plan::new(staff, rows), scheme }
}
