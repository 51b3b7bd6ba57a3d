//! The war at sea, for every level and for days and weeks alike. Each order is a whole voyage that ends in shelter, and ships
//! get no other until it is over.

mod army;
mod chart;
mod flotilla;
mod landing;
mod reckoning;
mod shores;
mod signals;
mod sorties;
mod transport;

use std::collections::BTreeSet;

use super::estimate::survey::Survey;
use super::estimate::ways::Ways;
use crate::game::View;
use crate::map::Cell;
use crate::model::{Call, CommandId, Draws, Order, Verb};
use chart::Chart;
use flotilla::{Commitments, ShipGroup, is_battle_fleet};
use landing::Hindrance;
use reckoning::Reckoning;
use shores::Shores;
use signals::NavalDuty;

pub struct NavalPlan {
    pub orders: Vec<Order>,
    /// For each land, a view of the troops that the navy leaves to the army.
    pub lands: Vec<View>,
}

/// Transports that would sail but for the enemy.
struct HeldBack {
    cell: Cell,
    strength: u32,
    danger: u32,
}

struct Admiralty<'a> {
    view: &'a View,
    survey: &'a Survey<'a>,
    ways: &'a Ways<'a>,
    chart: &'a Chart<'a>,
    shores: &'a Shores<'a>,
    /// What tonight's voyages leave of it.
    treasury: u32,
    embarking: BTreeSet<CommandId>,
    /// The places that some flotilla is bound for.
    spoken_for: BTreeSet<Cell>,
    held_back: Vec<HeldBack>,
    orders: Vec<Order>,
}

pub fn plan(view: &View, dice: &mut Draws) -> NavalPlan {
    let survey = &Survey::new(view, dice);
    let (ways, chart, shores) = (&Ways::new(survey), &Chart::new(survey), &Shores::new(view));
    let commitments = Commitments::new(chart);
    let booked = view.commands.iter().filter(|troops| commitments.is_booked(troops));
    let mut admiralty = Admiralty {
        view,
        survey,
        ways,
        chart,
        shores,
        treasury: view.standing.treasury,
        embarking: booked.map(|troops| troops.id()).collect(),
        spoken_for: commitments.calls().into_iter().collect(),
        held_back: Vec::new(),
        orders: Vec::new(),
    };
    let mut flotillas = commitments.free_flotillas();
    flotillas.retain(|flotilla| !admiralty.carry_troops(flotilla));
    // The weakest that can do a thing does it, which keeps the strongest out of the weather.
    flotillas.sort_by_key(ShipGroup::strength);
    flotillas.iter().for_each(|flotilla| admiralty.employ(flotilla));
    let lands = army::views_for_the_army(&admiralty);
    let Admiralty { embarking, mut orders, .. } = admiralty;
    // Troops whose ships are no longer coming would otherwise board the next that lie idle beside them.
    let let_down = view.commands.iter().filter(|troops| {
        troops.orders.passage.is_some()
            && !embarking.contains(&troops.id())
            && !commitments.on_the_way.contains_key(&troops.id())
    });
    orders.extend(let_down.map(|troops| Order::new(troops.id(), Verb::Hold)));
    NavalPlan { orders, lands }
}

impl<'a> Admiralty<'a> {
    /// Returns whether that takes up the flotilla.
    fn carry_troops(&mut self, flotilla: &ShipGroup<'a>) -> bool {
        let aboard = flotilla.passengers();
        let planned = if aboard.is_empty() {
            self.crossing(flotilla).map(|crossing| {
                let berths = crossing.berths.iter().map(|&(troops, ships)| (troops, Some((crossing.quay, ships))));
                (berths.collect(), crossing.landing)
            })
        } else {
            let landing = self.landing(flotilla, &Reckoning::new(self.chart, flotilla), &aboard, true);
            landing.map(|landing| (aboard.iter().map(|&troops| (troops, None)).collect::<Vec<_>>(), landing))
        };
        match planned {
            Ok((troops, landing)) => {
                troops.into_iter().for_each(|(troops, boarding)| self.brief(troops, boarding, landing.objective));
                self.signal(
                    flotilla,
                    landing.course,
                    if landing.objective.is_some() { NavalDuty::Siege } else { NavalDuty::Passage },
                );
                return true;
            }
            Err(Hindrance::Outmatched(danger)) => {
                self.held_back.push(HeldBack { cell: flotilla.cell(), strength: flotilla.strength(), danger });
            }
            Err(Hindrance::NowhereToGo) => {}
        }
        if !aboard.is_empty() {
            let mut course = self.homeward(flotilla);
            if self.view.theatre.map.is_land(course.here())
                && !self.held_back.iter().any(|held| held.cell == flotilla.cell())
            {
                aboard.iter().for_each(|troops| self.brief(troops, None, None));
                course.call(Call::Land(None));
            }
            self.signal(flotilla, course, NavalDuty::Passage);
        }
        !aboard.is_empty()
    }

    fn employ(&mut self, flotilla: &ShipGroup<'a>) {
        let view = self.view;
        let warships = flotilla.only(|fleet| is_battle_fleet(view, fleet));
        let work = warships.as_ref().and_then(|warships| self.work_for(warships));
        let resting = flotilla.only(|fleet| work.is_none() || !is_battle_fleet(view, fleet));
        if let Some((warships, (course, duty))) = warships.zip(work) {
            self.signal(&warships, course, duty);
        }
        if let Some(resting) = resting {
            self.signal(&resting, self.homeward(&resting), NavalDuty::Passage);
        }
    }

    fn work_for(&self, warships: &ShipGroup) -> Option<(Reckoning<'a>, NavalDuty)> {
        if warships.has_prizes() {
            return None;
        }
        let is_awaited = self.held_back.iter().any(|held| held.cell == warships.cell());
        let on = |duty| move |course| (course, duty);
        (sorties::chase(self, warships).map(on(NavalDuty::Chase)))
            .or_else(|| sorties::fetch_a_convoy(self, warships).map(on(NavalDuty::Passage)))
            .or_else(|| sorties::blockade(self, warships).map(on(NavalDuty::Siege)))
            .or_else(|| (!is_awaited).then(|| sorties::patrol(self, warships)).flatten().map(on(NavalDuty::Patrol)))
    }

    /// Ships leave a port that an army threatens only if the sea is safer.
    fn homeward(&self, flotilla: &ShipGroup) -> Reckoning<'a> {
        let stay = Reckoning::new(self.chart, flotilla);
        let mut course = stay.clone();
        let is_safe = course.go_home().is_some() && self.chart.danger(&course.stops) <= flotilla.strength();
        if is_safe || !flotilla.is_in_port() { course } else { stay }
    }

    /// Whether the treasury can keep the ships out so long, and the weather allows any week that they must end at sea.
    fn is_prudent(&self, flotilla: &ShipGroup, course: &Reckoning) -> bool {
        // Half as much again, for foul weather.
        course.weeks_out * flotilla.upkeep() * 3 / 2 <= self.treasury
            && (course.weeks_at_sea == 0 || !self.chart.is_stormy())
    }
}
