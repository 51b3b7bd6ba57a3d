//! The divisions sent to one town, day by day as the roads can bring them.

use super::approaches::Danger;
use super::fronts::Front;
use super::worth::DayAssessor;
use crate::ai::estimate::odds;
use crate::map::LegId;

/// Later arrivals are counted as coming on this day.
pub const LATEST: usize = 15;
/// The most roads into one town that are told apart.
const ROADS: usize = 6;
/// The same for the towns that divisions set out from.
const STACKS: usize = 24;

/// Those who have come by each day.
pub struct Gathering {
    pub power: [f64; LATEST + 2],
    pub men: [f64; LATEST + 2],
    /// Power that a river takes from an attack.
    pub wading: [f64; LATEST + 2],
    pub roads: [u8; LATEST + 2],
    pub first: usize,
    pub last: usize,
    /// The chance that any get through, and what fights on the way are worth.
    pub arrives: f64,
    pub waylaid: f64,
    /// The most power that stands in one town tonight.
    pub stack: f64,
}

/// Those who come by one road.
#[derive(Clone, Copy)]
struct Road {
    leg: LegId,
    taken: [u8; LATEST + 1],
    power: f64,
    men: f64,
    peril: Danger,
}

impl Gathering {
    pub fn new(assessor: &DayAssessor, front: &Front, members: &[usize], forced: bool) -> Self {
        let (survey, none, roads) = (assessor.survey, [0.0; LATEST + 2], [0; LATEST + 2]);
        let mut muster = Self {
            power: none,
            men: none,
            wading: none,
            roads,
            first: LATEST,
            last: 0,
            arrives: 0.0,
            waylaid: 0.0,
            stack: 0.0,
        };
        let unused = Road { leg: LegId(0), taken: [0; LATEST + 1], power: 0.0, men: 0.0, peril: Danger::default() };
        let (mut roads, mut known, mut stacks) = ([unused; ROADS], 0, [0.0; STACKS]);
        for &member in members {
            let (unit, Some(approach)) = (&survey.units[member], &front.approaches[member]) else { continue };
            let mut day = approach.days[usize::from(forced)].min(LATEST);
            let hurries = forced && approach.days[1] < approach.days[0];
            if let Some((leg, _)) = approach.entry {
                let nth = roads[..known].iter().position(|road| road.leg == leg).unwrap_or(known.min(ROADS - 1));
                let road = &mut roads[nth];
                while day < LATEST && u16::from(road.taken[day]) >= approach.places {
                    day += 1;
                }
                road.taken[day] = road.taken[day].saturating_add(1);
                road.leg = leg;
                road.power += unit.power;
                road.men += unit.men;
                road.peril.chance += approach.peril.chance * unit.men;
                road.peril.men = road.peril.men.max(approach.peril.men);
                muster.roads[day] += u8::from(nth == known);
                known = known.max(nth + 1);
            } else {
                muster.arrives = 1.0;
            }
            let stack = &mut stacks[unit.stack % STACKS];
            *stack += unit.power;
            muster.stack = muster.stack.max(*stack);
            let power = unit.power * if hurries { 1.0 - survey.judgement.forcing.min(1.0) } else { 1.0 };
            muster.power[day] += power;
            muster.men[day] += unit.men;
            muster.wading[day] += power * (1.0 - approach.crossing);
            muster.first = muster.first.min(day);
            muster.last = muster.last.max(day);
        }
        for road in &roads[..known] {
            let (met, power) =
                (road.peril.chance / road.men.max(1.0), [road.power, road.peril.men * survey.enemy_worth()]);
            let chance = odds::chance(power[0], power[1]);
            muster.arrives = muster.arrives.max(1.0 - met * (1.0 - chance));
            muster.waylaid +=
                met * survey.judgement.exposure * assessor.battle(power, [road.men, road.peril.men], chance).min(0.0);
        }
        for day in muster.first + 1..LATEST + 2 {
            muster.power[day] += muster.power[day - 1];
            muster.men[day] += muster.men[day - 1];
            muster.wading[day] += muster.wading[day - 1];
            muster.roads[day] += muster.roads[day - 1];
        }
        muster
    }
}
