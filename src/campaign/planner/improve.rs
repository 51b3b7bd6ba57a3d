//! From first schemes to better ones, by changing one member's orders at a time and rehearsing the result.

use super::allot;
use super::score::Score;
use super::staff::{Member, Part, Scheme, Staff};
use super::traffic::Errand;
use crate::model::Day;

/// A search's work, in commands rehearsed for a day.
const BUDGET: usize = 500_000;

/// Everyone marches at once, as if ordered without the staff.
pub fn plain_scheme(staff: &Staff) -> Scheme {
    staff.members.iter().map(|member| Part::March(member.plain, None)).collect()
}

/// The best of the plain scheme and the allotted ones, with no new orders where the present ones serve.
pub fn first_scheme(staff: &Staff) -> (Score, Scheme) {
    let plain = plain_scheme(staff);
    let mut best = (staff.score(&plain), plain);
    for scheme in allot::schemes(staff) {
        offer(staff, &mut best, scheme);
    }
    if staff.brief.together && best.0.apart {
        let aligned = aligned(staff, &best.1);
        offer(staff, &mut best, aligned);
    }
    let spared = |(member, &part): (&Member, &Part)| if member.bound_there { Part::CarryOn } else { part };
    let spared = staff.members.iter().zip(&best.1).map(spared).collect();
    offer(staff, &mut best, spared);
    best
}

/// True if the scheme is the better, and has taken the other's place.
fn offer(staff: &Staff, best: &mut (Score, Scheme), scheme: Scheme) -> bool {
    let score = (scheme != best.1).then(|| staff.score(&scheme)).filter(|score| *score < best.0);
    score.map(|score| *best = (score, scheme)).is_some()
}

/// Those that would come early start later by as much.
fn aligned(staff: &Staff, scheme: &[Part]) -> Scheme {
    let arrivals = staff.arrivals(&staff.rehearse(scheme));
    let last = arrivals.iter().flatten().copied().max().unwrap_or_default();
    let delayed = |((member, &part), arrival): ((&Member, &Part), Option<Day>)| match (part, arrival) {
        (Part::March(errand, from), Some(day)) if day > staff.view.today => {
            starting(staff, member, errand, from.unwrap_or(member.ready).plus(last.since(day)))
        }
        _ => part,
    };
    staff.members.iter().zip(scheme).zip(arrivals).map(delayed).collect()
}

fn starting(staff: &Staff, member: &Member, errand: Errand, day: Day) -> Part {
    Part::March(errand, Some(day.min(staff.view.theatre.calendar.last_day())).filter(|&day| day > member.ready))
}

/// The first scheme, bettered until no single change helps or the budget is spent.
pub fn best_scheme(staff: &Staff) -> Scheme {
    let mut best = first_scheme(staff);
    let days = best.0.last.since(staff.view.today) as usize;
    let mut trials = (BUDGET / (staff.movers() * days).max(1)).min(4000);
    // Small changes come first, so that a large army's orders are tidied even if the budget then runs out.
    let mut wide = false;
    while trials > 0 {
        let mut gained = false;
        for (index, member) in staff.members.iter().enumerate() {
            let changes = if wide { other_ways } else { small_changes };
            for part in changes(staff, member, best.1[index], best.0.last).into_iter().take(trials) {
                trials -= 1;
                let mut scheme = best.1.clone();
                scheme[index] = part;
                gained |= offer(staff, &mut best, scheme);
            }
        }
        if !gained && (wide || is_unhindered(staff, best.0)) {
            break;
        }
        wide = !gained;
    }
    best.1
}

/// Whether the last arrives as soon as it could with the roads to itself, so that other routes have nothing to offer.
fn is_unhindered(staff: &Staff, score: Score) -> bool {
    let (missing, _, apart, last) = score.outcome();
    missing == 0 && !apart && staff.soonest(staff.brief.forced) >= Some(last)
}

fn small_changes(staff: &Staff, member: &Member, part: Part, _last: Day) -> Vec<Part> {
    let Part::March(errand, from) = part else { return Vec::new() };
    let start = from.unwrap_or(member.ready);
    let mut parts = vec![
        Part::March(member.plain, None),
        Part::March(Errand { course: member.plain.course, direct: false, ..errand }, from),
        Part::March(Errand { direct: !errand.direct, ..errand }, from),
        Part::March(Errand { forced: false, speed: None, ..errand }, from),
        starting(staff, member, errand, Day(start.0 - 1)),
        starting(staff, member, errand, start.next()),
    ];
    for priority in [None, Some(1), Some(2), Some(3), Some(4)] {
        parts.push(Part::March(Errand { priority, ..errand }, from));
        parts.extend(from.map(|_| Part::March(Errand { priority, ..errand }, None)));
    }
    parts.extend(member.bound_there.then_some(Part::CarryOn));
    parts.retain(|&other| other != part);
    parts
}

fn other_ways(staff: &Staff, member: &Member, _part: Part, last: Day) -> Vec<Part> {
    let mut parts = Vec::new();
    for way in member.ways.iter().filter(|way| member.ready.plus(way.last_day) <= last) {
        let start = if staff.brief.together { Day(last.0 - way.last_day) } else { member.ready };
        let priorities = [None, Some(1), Some(4)].into_iter();
        parts.extend(priorities.map(|priority| starting(staff, member, Errand { priority, ..way.errand }, start)));
    }
    parts
}
