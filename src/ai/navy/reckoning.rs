//! Lays out a voyage day by day, with the halts that keep each week from ending at sea (N1, N5).

use super::chart::Chart;
use super::flotilla::ShipGroup;
use crate::ai::estimate::roads::obeyed_from;
use crate::map::Cell;
use crate::model::{Call, Course, Day, Step, Voyage};

/// No one leg of a voyage is planned over more weeks than this.
const MOST_WEEKS: usize = 6;

#[derive(Clone)]
pub struct Reckoning<'a> {
    chart: &'a Chart<'a>,
    deep: bool,
    in_port: bool,
    /// What is left of the day's sailing, in sevenths of a point, and whether any has been done.
    sevenths: u32,
    stirred: bool,
    pub from: Day,
    pub day: Day,
    pub voyage: Voyage,
    /// The start, and each hex that it makes for.
    pub stops: Vec<Cell>,
    /// The weeks that it ends outside a port, and those of them with no shelter.
    pub weeks_out: u32,
    pub weeks_at_sea: u32,
}

impl<'a> Reckoning<'a> {
    pub fn new(chart: &'a Chart<'a>, flotilla: &ShipGroup) -> Self {
        let from = obeyed_from(chart.view, flotilla.cell());
        let mut reckoning = Self {
            chart,
            deep: flotilla.deep,
            in_port: flotilla.is_in_port(),
            sevenths: 0,
            stirred: false,
            from,
            day: from,
            voyage: Voyage::default(),
            stops: vec![flotilla.cell()],
            weeks_out: 0,
            weeks_at_sea: 0,
        };
        reckoning.sevenths = reckoning.allowance();
        reckoning
    }

    pub fn here(&self) -> Cell {
        self.stops[self.stops.len() - 1]
    }

    /// From tonight.
    pub fn days(&self) -> u32 {
        self.day.since(self.chart.view.today)
    }

    /// Only this week's is known.
    fn allowance(&self) -> u32 {
        let view = self.chart.view;
        let is_this_week = self.day.end_of_week() == view.today.next().end_of_week();
        if is_this_week { view.weather.allowance(&view.theatre) } else { self.chart.week }
    }

    /// The points that it has until so many days before the week's end.
    fn points_left(&self, spare_days: u32) -> u32 {
        let sevenths = self.sevenths + self.allowance() * self.day.end_of_week().since(self.day);
        sevenths.saturating_sub(spare_days * self.allowance()) / Day::WEEK
    }

    fn next_day(&mut self, is_sheltered: bool) {
        if self.day == self.day.end_of_week() && !self.in_port {
            self.weeks_out += 1;
            self.weeks_at_sea += u32::from(!is_sheltered);
        }
        self.day = self.day.next();
        self.sevenths += self.allowance();
    }

    fn spend(&mut self, points: u32, is_sheltered: bool) {
        while self.sevenths < points * Day::WEEK {
            self.next_day(is_sheltered);
        }
        self.sevenths -= points * Day::WEEK;
        self.stirred = true;
    }

    /// Lies where it is until the dawn of a day. Ships that have stirred cannot wait for less than the whole of tomorrow.
    pub fn wait_until(&mut self, dawn: Day) {
        if dawn > self.day {
            let waits = (dawn.since(self.day) - u32::from(self.stirred)).max(1);
            self.voyage.calls.push(Call::Sail(Course::Steps(vec![Step::Wait; waits as usize])));
            (0..waits + u32::from(self.stirred)).for_each(|_| self.next_day(self.chart.is_shelter(self.here())));
            self.sevenths = self.allowance();
            self.stirred = false;
        }
    }

    /// Waits for as long as leaves it `reserve` points of the week, and a day in hand.
    pub fn linger(&mut self, reserve: u32) {
        let days = self.points_left(1).saturating_sub(reserve) * Day::WEEK / self.allowance();
        if days >= 2 {
            self.wait_until(self.day.plus(days));
        }
    }

    /// Loads or lands.
    pub fn call(&mut self, call: Call) {
        let (view, here) = (self.chart.view, self.here());
        let hostile = view.theatre.map.town_at(here).is_some_and(|town| !view.is_friendly(town));
        self.spend(view.theatre.loading_cost(here, hostile), self.chart.is_shelter(here));
        self.voyage.calls.push(call);
    }

    fn cost_to(&self, goal: Cell) -> Option<u32> {
        let bar = if self.in_port && goal != self.here() { self.chart.view.theatre.rules.port_cost } else { 0 };
        Some(self.chart.points(self.deep, self.here(), goal)? + u32::from(bar))
    }

    fn run_for(&mut self, goal: Cell) -> Option<()> {
        if goal != self.here() {
            let (cost, map) = (self.cost_to(goal)?, &self.chart.view.theatre.map);
            self.in_port = false;
            self.spend(cost, map.is_navigable_river(goal) && map.is_navigable_river(self.here()));
            self.voyage.calls.push(Call::Sail(Course::Best(goal)));
            self.stops.push(goal);
        }
        Some(())
    }

    /// Sails so as to arrive with `reserve` points of a week in hand. None if no water leads there.
    pub fn sail(&mut self, goal: Cell, reserve: u32) -> Option<()> {
        for week in 0..MOST_WEEKS {
            let fits = goal == self.here() || self.cost_to(goal)? + reserve <= self.points_left(0);
            let halt = (!fits).then(|| self.halt(goal, reserve)).flatten();
            // With a whole week and no nearer shelter, the crossing has to be risked.
            let Some(halt) = halt.filter(|&halt| week == 0 || halt != self.here()) else { break };
            self.run_for(halt)?;
            self.wait_until(self.day.end_of_week().next());
        }
        self.run_for(goal)
    }

    /// Where to end this week: a friendly port from which one more will do, or else the shelter nearest the goal.
    fn halt(&self, goal: Cell, reserve: u32) -> Option<Cell> {
        let (chart, here) = (self.chart, self.here());
        let (near, onward) = (chart.distances(self.deep, here), chart.distances(self.deep, goal));
        let reach = self.points_left(1).saturating_sub(self.in_port.into());
        let is_safe = |cell| chart.is_shelter(cell) || self.in_port && cell == here;
        let rank = |cell: Cell| {
            let rest = *onward.get(&cell)?;
            Some((!(rest + reserve < chart.week && chart.view.is_friendly_port(cell)), rest, cell != here, cell))
        };
        let halts = near.iter().filter(|&(&cell, &points)| points <= reach && is_safe(cell));
        halts.filter_map(|halt| rank(*halt.0)).min().map(|best| best.3)
    }

    /// Ends the voyage in the nearest haven.
    pub fn go_home(&mut self) -> Option<()> {
        self.sail(self.chart.haven(self.deep, self.here())?, self.chart.view.theatre.rules.port_cost.into())
    }
}
