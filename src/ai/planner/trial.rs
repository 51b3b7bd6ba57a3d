//! A scheme played out into a plan, by the real forecast.

use std::collections::{BTreeMap, BTreeSet};

use crate::campaign::planner::improve::{best_scheme, plain_scheme};
use crate::campaign::planner::rehearsed::as_rehearsed;
use crate::campaign::planner::score::Score;
use crate::campaign::planner::staff::{Scheme, Staff};
use crate::campaign::planner::{DayMarch, Plan, Row};
use crate::game::{Forecast, ForecastDay};
use crate::model::{CommandId, CourierNews, News};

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

fn as_forecast(staff: &Staff, mut scheme: Scheme) -> Trial {
    let (view, goal) = (staff.view, staff.roads.map[staff.brief.goal].cell);
    let (rehearsal, rows) = staff.escorted(&mut scheme, |scheme| {
        let rehearsal = staff.rehearse(scheme);
        let expected = as_rehearsed(staff, scheme, &rehearsal);
        let last = staff.arrivals(&rehearsal).into_iter().flatten().max().unwrap_or(view.today);
        let orders = expected.written_into(staff.other_orders);
        let days = Forecast::days_ahead(view, &orders, last.since(view.today) + MARGIN);
        let entering = days.iter().flat_map(|day| &day.events).filter_map(|event| match event.what.news()? {
            (id, News::Marched(marched)) if marched.path.stops[1..].contains(&goal) => Some((id, event.day)),
            _ => None,
        });
        ((rehearsal, with_the_dates_of(staff, &days, expected.rows)), staff.entrances(scheme, entering))
    });
    let plan = Plan::new(staff, &scheme, rows);
    let arrivals: Vec<_> = staff.members.iter().map(|member| plan.arrivals.get(&member.id).copied()).collect();
    Trial { score: staff.score_with(&scheme, &rehearsal, &arrivals), plan, scheme }
}

fn with_the_dates_of(staff: &Staff, days: &[ForecastDay], rows: Vec<Row>) -> Vec<Row> {
    let (view, goal) = (staff.view, staff.roads.map[staff.brief.goal].cell);
    let mut rows: BTreeMap<CommandId, Row> = rows.into_iter().map(|row| (row.command, row)).collect();
    for row in rows.values_mut() {
        row.marches.clear();
        row.arrival = view.command(row.command).filter(|command| command.cell() == goal).map(|_| view.today);
    }
    // Where earlier couriers are still out, the events do not say which of them has come.
    let mut not_awaited: BTreeSet<CommandId> =
        view.post.couriers.iter().map(|courier| courier.letter.order.command).collect();
    for event in days.iter().flat_map(|day| &day.events) {
        let Some((row, news)) = event.what.news().and_then(|(id, news)| Some((rows.get_mut(&id)?, news))) else {
            continue;
        };
        match news {
            News::Marched(marched) if marched.reaction.is_none() || row.arrival.is_none() => {
                row.arrival = (marched.path.stops.last() == Some(&goal)).then_some(event.day);
                row.marches.push(DayMarch { day: event.day, path: marched.path.clone(), forced: marched.forced });
            }
            News::Courier(CourierNews::Delivered { .. }) if row.courier_days > 0 && not_awaited.insert(row.command) => {
                row.courier_days = event.day.since(view.today);
            }
            _ => {}
        }
    }
    rows.into_values().collect()
}
