//! K5: the roads by which a commander's divisions do what he has decided.

use rustc_hash::FxHashMap;

use super::Directive;
use super::corps::Corps;
use super::decision::Decision;
use super::surroundings::{NEAR, Surroundings};
use crate::campaign::communications::refuges;
use crate::campaign::planner::{self, Brief};
use crate::map::{Cell, Exit, LegId};
use crate::model::{
    ChainOfCommand, Column, Command, CommandId, CommandKind, Course, March, Order, Resolve, Task, TaskKind, Trek, Verb,
};

/// The most march tables that one side's commanders draw up in a day. Each is planned round the whole army's traffic.
const MOST_TABLES: usize = 12;

/// One side's marches of the day, as far as they are settled.
pub struct Roads<'a> {
    around: &'a Surroundings<'a>,
    /// The places that they will take. Only ever looked up.
    booked: FxHashMap<LegId, usize>,
    /// As the planner is to be told of them.
    orders: Vec<Order>,
    tables: usize,
}

impl<'a> Roads<'a> {
    pub fn new(around: &'a Surroundings<'a>) -> Self {
        let (view, mut roads) =
            (around.view, Self { around, booked: FxHashMap::default(), orders: Vec::new(), tables: 0 });
        let is_his =
            |command: &Command| command.orders.corps_task.is_some() || view.in_the_hands_of(command.id()).is_some();
        for command in view.commands.iter().filter(|command| !command.is_afloat()) {
            match command.orders.march() {
                Some(_) if is_his(command) => roads.orders.push(Order::new(command.id(), Verb::Hold)),
                Some(march) => roads.book(command, march),
                None => {}
            }
        }
        roads
    }

    fn book(&mut self, command: &Command, march: &March) {
        let (view, map) = (self.around.view, &self.around.view.theatre.map);
        let first = view
            .town_of(command)
            .and_then(|here| map.route_to_nearest(here, NEAR, |town| town == march.next_stop(), |_| true));
        first.iter().flatten().take(1).for_each(|exit| *self.booked.entry(exit.leg).or_default() += 1);
    }

    pub fn direct(&mut self, corps: &Corps, decision: &Decision) -> Vec<Directive> {
        let (around, view) = (self.around, self.around.view);
        let mut tasks: Vec<(&Command, Task)> =
            corps.divisions.iter().map(|&it| (it, self.for_a_division(corps, decision, it))).collect();
        let mut headquarters = self.for_the_headquarters(corps, decision);
        let is_on_the_road =
            |(division, task): &&(&Command, Task)| division.cell() == corps.body && matches!(task, Task::March(_));
        let (marchers, mut column) = (tasks.iter().filter(is_on_the_road).count(), None);
        if let Some(first) =
            decision.route.first().filter(|_| marchers > 0 && view.theatre.map.town_at(corps.body).is_some())
        {
            let places = usize::from(view.theatre.map[first.leg].capacity);
            if self.booked.get(&first.leg).unwrap_or(&0) + marchers < places {
                column = self.column(corps, decision);
            } else if self.tables < MOST_TABLES {
                self.draw_up_a_table(corps, decision, &mut tasks, &mut headquarters);
            }
        }
        tasks.extend(corps.routed.iter().map(|&division| (division, self.out_of_harms_way(division))));
        tasks.push((corps.headquarters, headquarters));
        let going = corps.going(&view.theatre.rules);
        let direct = |(command, task): (&Command, Task)| {
            if let Task::March(march) = &task {
                self.book(command, march);
                self.orders.push(Order::new(command.id(), Verb::March(march.clone())));
            }
            let is_with_him = command.cell() == corps.body && !command.condition.routed();
            Directive::Move {
                id: command.id(),
                column: column.filter(|_| is_with_him),
                going: (is_with_him && matches!(task, Task::Trek(_))).then_some(going),
                piquets: (task == Task::Hold).then(|| road_to_watch(around, corps, command)).flatten(),
                task,
            }
        };
        tasks.into_iter().map(direct).collect()
    }

    /// R7, for foot that sets out with its headquarters.
    fn column(&self, corps: &Corps, decision: &Decision) -> Option<Column> {
        let together: Vec<CommandId> =
            corps.divisions.iter().filter(|it| it.cell() == corps.body).map(|it| it.id()).collect();
        let lead = self.around.view.command(self.around.view.default_lead(&together)?)?;
        let is_fit =
            |division: &&Command| division.condition.rests_on.is_none() && division.condition.slowed_until.is_none();
        let keeps_step = corps.pace == 1 && lead.kind() != CommandKind::Cavalry && corps.divisions.iter().all(is_fit);
        let (headquarters, formed_by) = (corps.id(), corps.headquarters.orders.serial);
        (keeps_step && !decision.forced && corps.headquarters.cell() == corps.body).then_some(Column {
            headquarters,
            lead: lead.id(),
            formed_by,
        })
    }

    /// The road is too narrow for the column, so the planner shares the corps among the roads and the days.
    fn draw_up_a_table(
        &mut self,
        corps: &Corps,
        decision: &Decision,
        tasks: &mut [(&Command, Task)],
        headquarters: &mut Task,
    ) {
        let view = self.around.view;
        let Some(goal) = decision.route.iter().take(view.theatre.rules.reach()).next_back() else { return };
        // A day's march is all that there is to plan against the enemy.
        if self.around.is_held(goal.to) {
            return;
        }
        self.tables += 1;
        let is_planned =
            |(division, task): &&(&Command, Task)| division.cell() == corps.body && matches!(task, Task::March(_));
        let commands = tasks.iter().filter(is_planned).map(|(division, _)| division.id()).collect();
        let own = if let Task::March(march) = headquarters {
            Some(Order::new(corps.id(), Verb::March(march.clone())))
        } else {
            None
        };
        let others: Vec<Order> = self.orders.iter().cloned().chain(own).collect();
        let plan = planner::on_the_spot(
            view,
            &others,
            &Brief { forced: decision.forced, avoid: decision.shunned.clone(), ..Brief::new(commands, goal.to) },
        );
        for row in plan.rows.iter().filter(|row| row.arrival.is_some()) {
            let today = row.marches.first().filter(|march| march.day == view.today.next());
            let stops = today
                .iter()
                .flat_map(|march| &march.path.stops[1..])
                .filter_map(|&cell| view.theatre.map.town_at(cell));
            let mut via: Vec<_> = stops.collect();
            // Horse does not leave the foot behind.
            let goes_on = via.len() <= corps.pace + usize::from(decision.forced);
            via.truncate(corps.pace + usize::from(decision.forced));
            let priority = row.orders.last().and_then(|order| order.march()?.priority);
            let task = via.last().copied().map_or(Task::Hold, |halt| {
                let is_horse = view.command(row.command).is_some_and(|it| it.kind() == CommandKind::Cavalry);
                let to = if goes_on && !is_horse { goal.to } else { halt };
                Task::March(March {
                    via,
                    priority,
                    direct: true,
                    forced: today.is_some_and(|it| it.forced),
                    ..March::to(to)
                })
            });
            tasks.iter_mut().filter(|(division, _)| division.id() == row.command).for_each(|own| own.1 = task.clone());
        }
        let goes_his_way = |(division, task): &(&Command, Task)| {
            division.cell() == corps.body
                && matches!(task, Task::March(march) if march.next_stop() == decision.route[0].to)
        };
        if corps.headquarters.cell() == corps.body && !tasks.iter().any(goes_his_way) {
            let escort = tasks.iter().find(|(division, task)| division.cell() == corps.body && *task != Task::Hold);
            *headquarters = escort.map_or(Task::Hold, |(_, task)| riding(task.clone(), corps.pace, Some(1)));
        }
    }

    fn for_a_division(&self, corps: &Corps, decision: &Decision, division: &Command) -> Task {
        let (around, here) = (self.around, division.cell());
        if around.is_in_contact(here) && !decision.spared.contains(&division.id()) {
            return Task::Hold;
        }
        let pace = around.view.theatre.rules.pace(division.kind(), &division.troops, None);
        // Horse keeps with the foot, unless there is an enemy to catch.
        let keeps_back = pace > corps.pace && decision.resolve != Resolve::Pursues;
        let goal = if keeps_back { decision.halt(around, corps) } else { decision.goal };
        if here == corps.body && !decision.route.is_empty() {
            let legs = if keeps_back { corps.pace + usize::from(decision.forced) } else { usize::MAX };
            return along(&decision.route[..legs.min(decision.route.len())], decision.forced && !keeps_back);
        }
        let halt = decision.halt(around, corps);
        let is_far_ahead = here.distance(goal) < halt.distance(goal) && !around.enemies_within(here, 2).is_empty();
        if is_far_ahead {
            return Task::Hold;
        }
        match self.way_to(here, goal, decision.forced) {
            Task::March(march) if !decision.shunned.is_empty() => Task::March(March { direct: true, ..march }),
            task => task,
        }
    }

    /// He keeps with the main body, or rides to where it will be tonight.
    fn for_the_headquarters(&self, corps: &Corps, decision: &Decision) -> Task {
        let (around, here) = (self.around, corps.headquarters.cell());
        let top = usize::from(around.view.theatre.rules.headquarters_top_speed.get());
        match here == corps.body {
            _ if around.is_in_contact(here) => Task::Hold,
            _ if let Some(field) = around.wants_its_chief(corps, decision.halt(around, corps)) => {
                riding(self.way_to(here, field, false), top, Some(1))
            }
            true if corps.divisions.is_empty() && !corps.routed.is_empty() => {
                riding(self.out_of_harms_way(corps.routed[0]), 1, None)
            }
            true if decision.route.is_empty() => self.way_to(here, decision.goal, decision.forced),
            // A general is worth more to a fight than the division whose place on the road he takes, unless a senior will lead it.
            true => riding(
                along(&decision.route, decision.forced),
                corps.pace.min(top),
                (!corps.divisions.is_empty() && !around.is_outranked(corps, decision.halt(around, corps))).then_some(1),
            ),
            false if decision.resolve == Resolve::Masks => riding(self.way_to(here, corps.body, false), top, None),
            false => riding(self.way_to(here, decision.halt(around, corps), false), top, None),
        }
    }

    /// It stops short of any enemy in the field but one at the goal.
    fn way_to(&self, from: Cell, goal: Cell, forced: bool) -> Task {
        let (around, map) = (self.around, &self.around.view.theatre.map);
        let ends = around.road_from(from).zip(map.town_at(goal));
        match ends.and_then(|(start, end)| Some((start, end, around.clear_route(start, end, NEAR)?))) {
            _ if from == goal => Task::Hold,
            Some((start, _, route)) if route.is_empty() => Task::March(March::to(start)),
            Some((_, end, route)) => {
                let is_clear = |exit: &&Exit| exit.to == end || around.enemy_at(map[exit.to].cell).men == 0;
                match along(&route[..route.iter().take_while(is_clear).count()], forced) {
                    // With no table of his own, he goes round a full road as R5 has it.
                    Task::March(march) if march.via.len() < NEAR => {
                        Task::March(March { via: Vec::new(), direct: false, ..march })
                    }
                    task => task,
                }
            }
            None => Task::Trek(Trek { forced, ..Trek::new(Course::Best(goal)) }),
        }
    }

    /// Routed troops go toward a base until no enemy is near.
    fn out_of_harms_way(&self, division: &Command) -> Task {
        let (around, view, here) = (self.around, self.around.view, division.cell());
        let bases = || refuges(&view.theatre, &view.knowledge.owners, view.theatre.army_of(division.id(), view.side));
        let nearest =
            || bases().into_iter().map(|base| view.theatre.map[base].cell).min_by_key(|base| base.distance(here));
        let base = (!around.enemies_within(here, NEAR).is_empty()).then(nearest).flatten();
        base.map_or(Task::Hold, |base| self.way_to(here, base, false))
    }
}

/// A march that keeps to a route.
fn along(route: &[Exit], forced: bool) -> Task {
    let Some((last, rest)) = route.split_last() else { return Task::Hold };
    let via = rest.iter().take(NEAR).map(|exit| exit.to).collect();
    Task::March(March { via, forced, direct: true, ..March::to(last.to) })
}

/// The same movement for a headquarters, which does not go round a full road with no troops to guard it.
fn riding(task: Task, speed: usize, priority: Option<u8>) -> Task {
    match task {
        Task::March(march) => Task::March(March { speed: Some(speed as u8), priority, direct: true, ..march }),
        other => other,
    }
}

/// R9: fresh horse at a halt watches the road to the most of the enemy, or on a screen any road into his country.
fn road_to_watch(around: &Surroundings, corps: &Corps, division: &Command) -> Option<crate::map::TownId> {
    let (view, map) = (around.view, &around.view.theatre.map);
    let can_screen =
        division.kind() == CommandKind::Cavalry && !division.condition.fatigued && !division.condition.routed();
    let roads = map.exits(view.town_of(division).filter(|_| can_screen)?).iter().map(|exit| exit.to);
    let mut watched: Vec<_> = roads
        .filter(|&town| around.is_held(town) || corps.kind() == TaskKind::Screen && view.is_hostile(town))
        .collect();
    watched.sort_by_key(|&town| std::cmp::Reverse(around.enemy_at(map[town].cell).men));
    // Each takes a road of its own.
    let horse =
        corps.divisions.iter().filter(|other| other.kind() == CommandKind::Cavalry && other.cell() == division.cell());
    watched.get(horse.take_while(|other| other.id() != division.id()).count()).copied()
}
