//! Sending the selection somewhere, by road or across country.

use super::Desk;
use super::writing::{Manner, Stage, Status, in_manner, without_the_shared};
use crate::game::{itinerary, itinerary_through_the_enemy};
use crate::map::{Cell, TownId};
use crate::model::{ChainOfCommand, Command, Course, March, Order, Step, Trek, TurnLength, Verb};

/// How a command gets there: by R5, or in one of the three ways of M3.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Roads,
    Best,
    Straight,
    Steps,
}

impl Way {
    pub fn of(verb: &Verb) -> Option<Self> {
        match verb {
            Verb::March(_) | Verb::Column(_) => Some(Self::Roads),
            Verb::Trek(Trek { course: Course::Best(_), .. }) => Some(Self::Best),
            Verb::Trek(Trek { course: Course::Straight(_), .. }) => Some(Self::Straight),
            Verb::Trek(Trek { course: Course::Steps(_), .. }) => Some(Self::Steps),
            _ => None,
        }
    }
}

impl Desk {
    /// The way that has been chosen, or failing that the way across country of tonight's order.
    pub(super) fn chosen_way(&self) -> Option<Way> {
        let status =
            self.selection.first().and_then(|&id| self.status(id)).filter(|status| status.stage == Stage::Unsent);
        self.way.or(status
            .and_then(|status| Way::of(&status.order.verb))
            .filter(|&way| way == Way::Straight || way == Way::Steps))
    }

    /// A kind of order has been chosen, so that a plain click on the map completes it.
    pub(super) fn awaits_a_destination(&self) -> bool {
        self.manner.is_some() || self.way.is_some() || self.panel.carrier.is_some() || self.panel.journey.is_some()
    }

    fn has_selection(&mut self) -> bool {
        if self.selection.is_empty() {
            self.refusal = Some("Select a command first: click its block, or its line in the order of battle.".into());
        }
        !self.selection.is_empty()
    }

    pub(super) fn march_to(&mut self, town: TownId, manner: Option<Manner>) {
        self.send_to(self.view.theatre.map[town].cell, manner, self.way);
    }

    /// What a right-click on a hex orders. `adding` carries tonight's steps or voyage on to there.
    pub(super) fn order_to(&mut self, cell: Cell, adding: bool, manner: Option<Manner>) {
        if adding && self.selected().next().is_some_and(|first| first.kind().is_naval()) {
            self.sail_to(cell, self.way, true);
        } else if self.selected().next().is_some() && (adding || self.chosen_way() == Some(Way::Steps)) {
            self.add_steps(&[cell], true);
        } else {
            self.send_to(cell, manner, self.chosen_way());
        }
    }

    /// With no `way`, by road where one serves and otherwise by the best route.
    pub(super) fn send_to(&mut self, goal: Cell, manner: Option<Manner>, way: Option<Way>) {
        if !self.has_selection() {
            return;
        }
        if self.selected().next().is_none() {
            return self.send_characters(goal);
        }
        if self.send_by_sea(goal, manner == Some(Manner::Alone), way.filter(|&way| way != Way::Best)) {
            (self.manner, self.way) = (None, None);
            return;
        }
        let order = |command: &Command| {
            let status = self.status(command.id())?;
            let with_its_corps = self.takes_its_corps(command, status, manner);
            let town = self.view.theatre.map.town_at(goal);
            let verb = match town.filter(|&town| way.map_or(self.roads_serve(command, town), |way| way == Way::Roads)) {
                Some(town) => self.by_road(command, status, town, with_its_corps),
                None if goal == command.cell() && !with_its_corps && !command.is_afloat() => Verb::Hold,
                None => self.across_country(
                    command,
                    status,
                    self.course(command, goal, way, with_its_corps),
                    with_its_corps,
                ),
            };
            let neighbours =
                |&toward: &TownId| town.is_some_and(|town| self.view.theatre.map.leg_between(town, toward).is_some());
            let inside = status
                .order
                .inside
                .filter(|_| status.order.destination(&self.view.theatre.map, command.cell()) == Some(goal));
            Some(Order {
                verb,
                piquets: status.order.piquets.filter(neighbours),
                inside,
                passage: None,
                ..status.order.clone()
            })
        };
        let mut orders = without_the_shared(&self.view, self.selected().filter_map(order).collect());
        self.prepare_for_the_city(goal, &mut orders);
        self.write(orders);
        (self.manner, self.way) = (None, None);
    }

    /// A headquarters takes its corps, unless some of that corps are selected with it and not in its column, or `manner` says not.
    fn takes_its_corps(&self, command: &Command, status: &Status, manner: Option<Manner>) -> bool {
        let divisions = self.view.divisions_directly_under(command.id());
        let chosen_alone = status.stage == Stage::Unsent
            && status.with.is_none()
            && matches!(status.order.verb, Verb::March(_) | Verb::Trek(Trek { all: false, .. }));
        let by_default = status.in_column || !chosen_alone && !divisions.iter().any(|id| self.selection.contains(id));
        !divisions.is_empty() && manner.or(self.manner).map_or(by_default, |manner| manner == Manner::InColumn)
    }

    /// In a week scenario a command in open country does not first go back to a town.
    fn roads_serve(&self, command: &Command, town: TownId) -> bool {
        let by_day = self.view.theatre.calendar.turn == TurnLength::Day;
        let from = if by_day { self.view.setting_out_from(command) } else { self.view.town_of(command) };
        !command.is_afloat() && from.is_some_and(|from| self.view.theatre.map.legs_apart(from, town).is_some())
    }

    fn by_road(&self, command: &Command, status: &Status, town: TownId, in_column: bool) -> Verb {
        // Options chosen tonight carry over to the new destination; those of an old march do not.
        let options =
            status.order.march().filter(|_| status.stage == Stage::Unsent).cloned().unwrap_or(March::to(town));
        let bold = self.view.theatre.calendar.turn == TurnLength::Week
            && self.stance_of(command) == crate::model::Stance::Attack;
        let route =
            if bold { itinerary_through_the_enemy } else { itinerary }(&self.view, command, town, &options.avoid);
        let march = March { to: route.to, via: route.via, then: route.then, ..options };
        match in_column {
            false if self.view.town_of(command) == Some(town) && !march.all => Verb::Hold,
            false => in_manner(march, Manner::Alone),
            true => in_manner(march, Manner::InColumn),
        }
    }

    fn across_country(&self, command: &Command, status: &Status, course: Course, with_its_corps: bool) -> Verb {
        let tonight = Some(&status.order).filter(|_| status.stage == Stage::Unsent);
        let options = tonight.and_then(Order::trek).cloned().unwrap_or(Trek::new(course.clone()));
        let took_all = tonight.and_then(Order::march).is_some_and(|march| march.all);
        let all =
            command.kind().is_headquarters() && (with_its_corps || took_all || options.all && self.manner.is_none());
        Verb::Trek(Trek { course, all, ..options })
    }

    fn course(&self, command: &Command, goal: Cell, way: Option<Way>, all: bool) -> Course {
        let steps =
            || steps_along(command.cell(), &self.view.best_way(self.view.going(command, all), command.cell(), goal)?);
        match way {
            Some(Way::Straight) => Course::Straight(goal),
            Some(Way::Steps) => steps().filter(|steps| !steps.is_empty()).map_or(Course::Best(goal), Course::Steps),
            _ => Course::Best(goal),
        }
    }

    /// Tonight's steps of the first selected command, and the hex where they end.
    pub(super) fn steps_so_far(&self) -> Option<(Vec<Step>, Cell)> {
        let command = self.selected().next()?;
        let status = self.status(command.id()).filter(|status| status.stage == Stage::Unsent);
        if command.kind().is_naval() {
            return Some((Vec::new(), self.voyage_of(command.id()).goal(command.cell())));
        }
        Some(match status.and_then(|status| status.order.trek()) {
            Some(trek @ Trek { course: Course::Steps(steps), .. }) => (steps.clone(), trek.goal(command.cell())),
            _ => (Vec::new(), command.cell()),
        })
    }

    /// Steps through these hexes, with any gap joined by a straight line; after tonight's steps if it `carries_on`.
    pub(super) fn add_steps(&mut self, through: &[Cell], carries_on: bool) {
        if self.selected().next().is_some_and(|first| first.kind().is_naval()) {
            return self.steer_through(through, carries_on);
        }
        let afresh = self.selected().next().map(|command| (Vec::new(), command.cell()));
        let so_far = if carries_on { self.steps_so_far() } else { afresh };
        let Some((mut steps, end)) = self.has_selection().then_some(so_far).flatten() else { return };
        steps.extend(steps_through(end, through));
        self.set_steps(steps);
    }

    /// The same steps for each selected command. With none, the order is torn up and the panel waits for more.
    pub(super) fn set_steps(&mut self, steps: Vec<Step>) {
        let order = |command: &Command| {
            let status = self.status(command.id())?;
            let all = self.takes_its_corps(command, status, None);
            let verb = self.across_country(command, status, Course::Steps(steps.clone()), all);
            Some(Order {
                verb: if steps.is_empty() { Verb::Instruct } else { verb },
                piquets: None,
                inside: None,
                passage: None,
                ..status.order.clone()
            })
        };
        let mut orders = without_the_shared(&self.view, self.selected().filter_map(order).collect());
        let start = self.selected().next().map(Command::cell);
        if let Some(&goal) = start.map(|start| Step::hexes(&steps, start)).unwrap_or_default().last() {
            self.prepare_for_the_city(goal, &mut orders);
        }
        self.write(orders);
        (self.manner, self.way) = (None, steps.is_empty().then_some(Way::Steps));
    }
}

/// With any gap joined by a straight line.
pub fn steps_through(from: Cell, corners: &[Cell]) -> Vec<Step> {
    let corners = [&[from], corners].concat();
    let hexes: Vec<Cell> = corners.windows(2).flat_map(|pair| pair[0].line_to(pair[1]).split_off(1)).collect();
    steps_along(from, &hexes).unwrap_or_default()
}

/// None if the hexes do not follow one another.
pub fn steps_along(from: Cell, hexes: &[Cell]) -> Option<Vec<Step>> {
    [&[from], hexes].concat().windows(2).map(|pair| Step::between(pair[0], pair[1])).collect()
}
