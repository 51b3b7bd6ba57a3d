//! Turns a flotilla's work into orders, for its ships and for the troops that go with them.

use super::Admiralty;
use super::flotilla::{ShipGroup, is_battle_fleet};
use super::reckoning::Reckoning;
use crate::ai::orders::OrderWriter;
use crate::game::View;
use crate::map::Cell;
use crate::model::{
    Alliance, Choice, CityOrder, Command, CommandId, Course, Options, Order, Passage, Reaction, SeaFormation,
    SeaStance, Stance, Trek, Verb,
};

#[derive(Clone, Copy, PartialEq)]
pub enum NavalDuty {
    /// Gets where it is going, and fights only if it must.
    Passage,
    /// Lends its crews and engines to the troops before a city.
    Siege,
    /// Fights what comes its way, but is not drawn off its course.
    Patrol,
    /// Goes for any weaker fleet in sight.
    Chase,
}

fn best_formation(view: &View) -> SeaFormation {
    let (rules, morale) = (&view.theatre.rules, view.standing.morale);
    let allowed = SeaFormation::ALL.iter().map(|formation| formation.with_morale(rules, morale));
    allowed.max_by_key(|formation| formation.power(rules, morale)).unwrap_or_default()
}

/// The standing instructions for a duty, as far as they are new.
fn instructions(view: &View, fleet: &Command, duty: NavalDuty) -> Order {
    let stance = match duty {
        _ if !is_battle_fleet(view, fleet) => SeaStance::Withdraw,
        NavalDuty::Patrol | NavalDuty::Chase => SeaStance::Skirmish,
        NavalDuty::Passage | NavalDuty::Siege => SeaStance::Probe,
    };
    let reaction = if duty == NavalDuty::Chase { Reaction::AdvanceOnLargest } else { Reaction::None };
    let city = if duty == NavalDuty::Siege { CityOrder::SiegeAndAssaultWithCare } else { CityOrder::StayReady };
    let mut writer = OrderWriter::new(view, fleet, None);
    writer.ensure(stance);
    writer.ensure(best_formation(view));
    writer.give(reaction);
    writer.ensure(Alliance::OnlyEnemy);
    writer.ensure(city);
    writer.order
}

impl Admiralty<'_> {
    /// The first fleet makes the voyage and the others escort it. One that goes nowhere only ends any that they are on.
    pub fn signal(&mut self, flotilla: &ShipGroup, course: Reckoning, duty: NavalDuty) {
        let (view, leader) = (self.view, flotilla.fleets[0].id());
        let enters_port = view.is_friendly_port(flotilla.cell()) && !flotilla.is_in_port();
        let sails = !course.voyage.calls.is_empty() || course.voyage.offshore || enters_port;
        for fleet in &flotilla.fleets {
            let verb = match (sails, fleet.id() == leader) {
                (true, true) => Verb::Sail(course.voyage.clone()),
                (true, false) => Verb::Escort(leader),
                (false, _) if fleet.orders.travels() => Verb::Sail(Default::default()),
                (false, _) => Verb::Instruct,
            };
            // The day is named so that a quick courier does not upset the reckoning.
            let is_timed = |&day: &_| sails && day > view.today.next() && day <= view.theatre.calendar.last_day();
            let order = Order { verb, from: Some(course.from).filter(is_timed), ..instructions(view, fleet, duty) };
            self.orders.extend(Some(order).filter(|order| !order.is_blank()));
        }
        self.treasury = self.treasury.saturating_sub(course.weeks_out * flotilla.upkeep());
        if duty != NavalDuty::Passage {
            self.spoken_for.extend(course.stops);
        }
    }

    /// `boarding` is the quay and the ships, for troops that are not aboard yet.
    pub fn brief(&mut self, troops: &Command, boarding: Option<(Cell, CommandId)>, objective: Option<Cell>) {
        let onward = objective.map(Course::Best);
        let trek = |course| Verb::Trek(Trek::new(course));
        let mut order = match boarding {
            None => Order::new(troops.id(), onward.map_or(Verb::Hold, trek)),
            Some((quay, ships)) => Order {
                passage: Some(Passage { ships, onward, all: false }),
                ..Order::new(troops.id(), if troops.cell() == quay { Verb::Hold } else { trek(Course::Best(quay)) })
            },
        };
        if !troops.condition.routed() {
            order.instructions.reaction = Some(Choice::Own(Reaction::None));
            order.instructions.stance =
                Some(Choice::Own(if objective.is_some() { Stance::Attack } else { Stance::Defend }));
            order.instructions.city = objective.map(|_| Choice::Own(CityOrder::AssaultWithCare));
        }
        self.embarking.insert(troops.id());
        self.spoken_for.extend(objective);
        self.orders.push(order);
    }
}
