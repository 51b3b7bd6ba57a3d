//! Turns the week's moves into orders.

use std::collections::{BTreeMap, BTreeSet};

use super::headquarters::{better_centre, escort, moves_by_superior};
use super::moves::{Aim, Move};
use super::stores::Commissary;
use super::{OrderWriter, marches};
use crate::ai::estimate::siege::{garrison_order, is_worth_a_throw, prospect};
use crate::ai::estimate::strength::Force;
use crate::ai::estimate::survey::Survey;
use crate::ai::estimate::ways::{Way, Ways};
use crate::campaign::provisions;
use crate::map::Cell;
use crate::model::{
    Alliance, Choice, CityOrder, Command, CommandId, Day, Letter, OddsStep, Order, Reaction, Stance, Task, Train, Verb,
};

/// Power for each 100 men at which an army attacks an enemy of its own numbers wherever it meets him.
const GOOD_TROOPS: u64 = 110;
/// The treasury is filled by raiding while it would buy fewer wagon trains than this.
const TRAINS_IN_HAND: u32 = 4;

struct WeekWriter<'a> {
    survey: &'a Survey<'a>,
    ways: &'a Ways<'a>,
    /// Where attacks halt this week, which would relieve a garrison there.
    attacks: BTreeSet<Cell>,
    /// The first in each hex.
    headquarters: BTreeMap<Cell, CommandId>,
    on_the_way: BTreeMap<CommandId, &'a Letter>,
    commissary: Commissary<'a>,
    /// The regiments that each city's walls have room for, after tonight's orders so far.
    room: BTreeMap<Cell, usize>,
    orders: Vec<Order>,
}

pub fn orders<'a>(survey: &'a Survey<'a>, ways: &'a Ways<'a>, moves: &'a [Move<'a>]) -> Vec<Order> {
    let view = survey.view;
    let (on_the_way, mut commissary) = (view.orders_on_the_way(), Commissary::new(survey));
    let placed = commissary.place_stores(moves);
    let staffs = || view.commands.iter().filter(|command| command.kind().is_headquarters());
    let mut writer = WeekWriter {
        survey,
        ways,
        attacks: moves.iter().filter(|step| step.party.aim == Aim::Attack).map(Move::halt).collect(),
        headquarters: staffs().rev().map(|staff| (staff.cell(), staff.id())).collect(),
        on_the_way,
        commissary,
        room: BTreeMap::new(),
        orders: Vec::new(),
    };
    // The largest have first call on stores and walls.
    let mut largest_first: Vec<_> = moves.iter().collect();
    largest_first.sort_by_key(|step| (step.party.aim != Aim::Garrison, std::cmp::Reverse(step.division.troops.men())));
    largest_first.into_iter().for_each(|step| writer.division(step));
    let by_superior = moves_by_superior(survey, moves);
    for staff in staffs() {
        if let Some(escort) = by_superior.get(&staff.id()).and_then(|its_moves| escort(its_moves, staff)) {
            writer.headquarters(staff, escort);
        }
    }
    let clerk = view.commander().into_iter().chain(&view.commands).find(|command| !command.condition.routed());
    writer.orders.extend(clerk.map(|clerk| Order { errands: placed, ..Order::new(clerk.id(), Verb::Instruct) }));
    writer.orders.retain(|order| !order.is_blank());
    writer.orders
}

impl WeekWriter<'_> {
    fn division(&mut self, step: &Move) {
        let (view, division) = (self.survey.view, step.division);
        let mut now = OrderWriter::new(view, division, None);
        let mut march = Order::new(division.id(), marches::along(&self.survey.view.theatre, &step.way, None, None));
        if !division.condition.routed() {
            self.instruct(step, &mut now);
            // A march that names no stance is an attack on whoever is known to be at its end.
            march.instructions.stance = step.conduct.map(|conduct| Choice::Own(conduct.stance));
            let last = if step.stays() { &mut now.order } else { &mut march };
            last.errands = self.commissary.errands(self.ways, step);
            last.inside = self.quarters(step);
        }
        if step.party.aim == Aim::Withdraw
            || division.condition.routed() && view.is_pinned(division) && !division.position.in_garrison
        {
            self.orders.push(Order { verb: Verb::Retreat, errands: Vec::new(), ..now.order });
        } else {
            self.send(division, now.order, march, &step.way, step.delay);
        }
    }

    /// Adds the instructions that hold at once, and the march unless the command is on it already.
    fn send(&mut self, command: &Command, mut now: Order, mut march: Order, way: &Way, delay: u32) {
        let (view, map) = (self.survey.view, &self.survey.view.theatre.map);
        let pending = self.on_the_way.get(&command.id());
        let bound_for = match (view.post.follow_ons.get(&command.id()), pending, &command.orders.task) {
            (Some(later), ..) => later.order.destination(map, command.cell()),
            (_, Some(letter), _) => letter.order.destination(map, command.cell()),
            (_, _, Task::March(march)) => Some(map[march.goal()].cell),
            (_, _, Task::Trek(trek)) => Some(trek.goal(command.cell())),
            _ => None,
        };
        let (stays, turn) = (way.end() == command.cell(), view.theatre.calendar.turn.days());
        if (stays || delay > 0) && (bound_for.is_some() || pending.is_none() && command.orders.task == Task::None) {
            now.verb = Verb::Hold;
        }
        self.orders.push(now);
        // A week's orders are written afresh. A day's would only crowd the couriers.
        let will_do = turn == 1 && bound_for == Some(way.end()) && march.errands.is_empty();
        if !stays && delay < turn && !will_do {
            march.from = Some(view.today.plus(delay + 1)).filter(|_| delay > 0);
            self.orders.push(march);
        }
    }

    fn instruct(&self, step: &Move, writer: &mut OrderWriter) {
        let (survey, view, division) = (self.survey, self.survey.view, step.division);
        let (end, aim) = (step.way.end(), step.party.aim);
        let good = step.force.power * 100 >= step.force.men * GOOD_TROOPS && 3 * step.force.men > survey.army.men;
        let seeks_battle = aim == Aim::Attack && survey.field_at(end) > 0;
        let (stance, odds) = match aim {
            Aim::Attack if good => (Stance::Attack, OddsStep::Whole),
            Aim::Attack if seeks_battle => (Stance::Attack, OddsStep::Half),
            Aim::Garrison | Aim::Station if survey.points(division.cell()) > 0 && step.stays() => {
                (Stance::Defend, OddsStep::Whole)
            }
            Aim::Attack | Aim::Garrison | Aim::Station => (Stance::Defend, OddsStep::Half),
            Aim::Refit | Aim::Withdraw => (Stance::Skirmish, OddsStep::Half),
        };
        let (stance, odds) = step.conduct.map_or((stance, odds), |conduct| (conduct.stance, conduct.odds));
        writer.give(stance);
        writer.give(odds);
        let enemy = survey.field_at(end).max(survey.threat_to(end) / 2);
        let expected = stance.shifted(odds, step.force.men, if enemy > 0 { enemy } else { step.force.men });
        writer.draw_up(expected, end, [step.force.men, enemy]);
        // An army in the open will have moved by the time it is reached.
        let hunts = seeks_battle && survey.points(end) == 0 && view.theatre.map.city_at(end).is_none();
        writer.give(if hunts { Reaction::AdvanceOnLargest } else { Reaction::None });
        writer.give(Alliance::OnlyEnemy);
        writer.give(self.city_order(step));
        if division.position.in_garrison {
            let garrison = survey.divisions_within(division.cell(), 0).filter(|other| other.position.in_garrison);
            let relieved = self.attacks.contains(&division.cell());
            let wanted = garrison_order(survey, division.cell(), Force::of(view, garrison), relieved);
            writer.give(wanted);
        }
        // A headquarters brings forage and a general.
        if division.chain.superior.is_none() && aim == Aim::Attack && !step.stays() {
            writer.order.under = self.headquarters.get(&division.cell()).copied();
        }
    }

    fn city_order(&self, step: &Move) -> CityOrder {
        let (survey, view, end) = (self.survey, self.survey.view, step.way.end());
        if let Some(order) = step.conduct.and_then(|conduct| conduct.city) {
            return order;
        }
        if step.party.aim != Aim::Attack {
            return self.plunder(step).unwrap_or_default();
        }
        let out_of_food = step.party.starving_in.contains(&end);
        match prospect(survey, end, step.force) {
            Some(prospect) if prospect.weeks == 0 && !survey.is_desperate() && !out_of_food => prospect.order,
            Some(prospect) if prospect.weeks * Day::WEEK < survey.days_left && prospect.weeks > 0 && !out_of_food => {
                prospect.order
            }
            _ if (survey.is_desperate() || out_of_food) && is_worth_a_throw(survey, end, step.force) => {
                CityOrder::AssaultRegardless
            }
            Some(_) => CityOrder::AssaultWithCare,
            None if provisions::owed(view, step.division, end) > 0 => CityOrder::Pillage,
            None => CityOrder::Raid,
        }
    }

    /// Troops that wait in a conquered city take its tax early if money is short, and loot it if it cannot be kept.
    fn plunder(&self, step: &Move) -> Option<CityOrder> {
        let (survey, view, here) = (self.survey, self.survey.view, step.division.cell());
        let theatre = &view.theatre;
        let city = survey.city(here).filter(|city| step.stays() && !theatre.is_friend(view.side, city.home))?;
        let is_poor = view.standing.treasury < TRAINS_IN_HAND * theatre.rules.train_price(Train::Wagons);
        let order = if survey.threat_to(here) > 2 * step.force.power { CityOrder::Loot } else { CityOrder::Raid };
        (is_poor && city.tax > city.seized && theatre.map.city_at(here).is_some_and(|town| view.is_friendly(town)))
            .then_some(order)
    }

    /// Garrisons go behind the walls, and so does an army that is too weak for the field.
    fn quarters(&mut self, step: &Move) -> Option<bool> {
        let (survey, view, division, end) = (self.survey, self.survey.view, step.division, step.way.end());
        let told = step.conduct.map(|conduct| conduct.inside);
        let city = view.theatre.map.city_at(end).filter(|&city| told.is_some() || view.is_friendly(city))?;
        let shelters = match (told, step.party.aim) {
            (Some(inside), _) => inside,
            (None, Aim::Garrison) => survey.threat_to(end) > 0 || self.plunder(step).is_none(),
            (None, Aim::Station) => {
                survey.threat_to(end) > step.force.power && survey.city(end).is_some_and(|city| city.walls > 0)
            }
            _ => false,
        };
        if step.stays() && division.position.in_garrison {
            return (!shelters && !view.is_pinned(division)).then_some(false);
        }
        let room = shelters.then(|| self.room.entry(end).or_insert_with(|| view.garrison_room(city)))?;
        *room = room.checked_sub(division.troops.regiments.len())?;
        Some(true)
    }

    /// It keeps pace with its escort, or rides to meet it where the week ends.
    fn headquarters(&mut self, command: &Command, escort: &Move) {
        let (survey, rules) = (self.survey, &self.survey.view.theatre.rules);
        let (together, top) = (escort.division.cell() == command.cell(), rules.headquarters_top_speed.get());
        let pace = (rules.pace(escort.division.kind(), &escort.division.troops, None) as u8).min(top);
        let (speed, to) = if together { (pace, escort.way.end()) } else { (top, escort.halt()) };
        let shared = (together && escort.way.has_calls()).then(|| escort.way.clone());
        let Some(way) = shared.or_else(|| self.ways.at_speed(command, Some(speed), to)) else { return };
        let due = (escort.delay + escort.way.days()).min(Day::WEEK);
        let delay = if together && way.is_by_road() { escort.delay } else { due.saturating_sub(way.days()) };
        let mut now = Order::new(command.id(), Verb::Instruct);
        now.centre = better_centre(survey, command, escort.halt()).filter(|_| !command.condition.routed());
        // A general is worth more to the first day's fight than the division whose place on the road he takes.
        let priority = (together && command.chain.superior.is_none()).then_some(1);
        let march = Order::new(command.id(), marches::along(&self.survey.view.theatre, &way, Some(speed), priority));
        self.send(command, now, march, &way, delay);
    }
}
