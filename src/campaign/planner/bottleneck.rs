//! Which roads hold a plan back, found by planning again with them made wide.

use std::collections::{BTreeMap, BTreeSet};

use super::improve::first_scheme;
use super::score::Score;
use super::staff::Staff;
use crate::map::LegId;
use crate::model::Day;

/// Roads that bind: with all of them wider the plan would be better, and it needs every one.
#[derive(Clone, Debug, PartialEq)]
pub struct Bottleneck {
    pub legs: Vec<LegId>,
    /// The last arrival with room for everyone on them.
    pub otherwise: Day,
}

/// More legs than this are no bottleneck that a player could act on.
const MOST_LEGS: usize = 16;

pub fn find(staff: &mut Staff, achieved: Score) -> Option<Bottleneck> {
    let places = staff.roads.places.clone();
    staff.roads.places.fill(u16::MAX);
    let (unhindered, scheme) = first_scheme(staff);
    let mut used = BTreeMap::<_, u16>::new();
    for step in staff.rehearse(&scheme).steps {
        *used.entry((step.exit.leg, step.day)).or_default() += 1;
    }
    let overfull = used.into_iter().filter(|&((leg, _), used)| used > places[leg.index()]).map(|((leg, _), _)| leg);
    let mut legs: Vec<LegId> = overfull.collect::<BTreeSet<_>>().into_iter().collect();
    let mut with_wide = |legs: &[LegId]| {
        staff.roads.places.clone_from(&places);
        legs.iter().for_each(|leg| staff.roads.places[leg.index()] = u16::MAX);
        Some(first_scheme(staff).0).filter(|score| score.outcome() < achieved.outcome()).map(|score| score.last)
    };
    // If the model does better than the forecast on the roads as they are, the cause is not the roads.
    if unhindered.outcome() >= achieved.outcome() || legs.len() > MOST_LEGS || with_wide(&[]).is_some() {
        return None;
    }
    let mut otherwise = with_wide(&legs)?;
    // The widest are acquitted first.
    legs.sort_by_key(|leg| std::cmp::Reverse(places[leg.index()]));
    for leg in legs.clone() {
        let rest: Vec<LegId> = legs.iter().copied().filter(|&other| other != leg).collect();
        if let Some(day) = with_wide(&rest) {
            legs = rest;
            otherwise = day;
        }
    }
    legs.sort();
    Some(Bottleneck { legs, otherwise })
}
