//! The coming days, by the real rules run on a scratch world that holds only what the side knows.
//!
//! The enemy is supposed to stay where he was last reported and to stand his ground. No die is rolled, so a command's
//! forecast ends at its first fight.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::supply_forecast::{Ledger, SupplyForecast};
use super::suppositions::supposed_state;
use super::timetable::{self, Entry};
use super::warnings::{self, Warning};
use super::{Picture, View};
use crate::campaign::{Campaign, Line};
use crate::map::{Cell, LegId, Map, TownId};
use crate::model::{
    ChainOfCommand, CharacterNews, CityNews, Command, CommandId, Day, Delay, Event, Failure, Fate, Happening, Marched,
    News, Order, Outlook, OutlookKind, SeaNews, SeaOutlook, Stance, Task, TurnLength, road_use,
};

/// The most days that a forecast shows, and the most that it plays to learn where each division will have to live.
fn horizon(turn: TurnLength) -> (u32, u32) {
    match turn {
        TurnLength::Day => (10, 28),
        TurnLength::Week => (14, 42),
    }
}

thread_local! {
    // A schedule is bound to the first world it runs on, and is slow to build.
    static SCRATCH: RefCell<Campaign> = RefCell::default();
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// From tomorrow until nothing more would happen.
    pub days: Vec<ForecastDay>,
    /// Each division's line of communications tonight.
    pub lines: Vec<(CommandId, Line)>,
    /// For each division.
    pub supplies: BTreeMap<CommandId, SupplyForecast>,
    /// The day each command reaches its destination or the enemy, which may lie beyond `days`.
    pub arrivals: BTreeMap<CommandId, Day>,
    /// The garrison that halts a command short of its destination, and the day, which may likewise.
    pub barred: BTreeMap<CommandId, (Day, Cell)>,
    /// What ships and their passengers do, which may also run on beyond `days`.
    pub at_sea: Vec<Event>,
    pub timetable: BTreeMap<CommandId, Vec<Entry>>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ForecastDay {
    pub day: Day,
    pub events: Vec<Event>,
    /// That evening.
    pub positions: BTreeMap<CommandId, Cell>,
    /// In a week scenario, only on a week's last day.
    pub lines: Vec<(CommandId, Line)>,
    pub roads: BTreeMap<LegId, Vec<CommandId>>,
}

impl Forecast {
    pub fn new(view: &View, orders: &[Order]) -> Self {
        let mut forecast = SCRATCH.with_borrow_mut(|world| {
            world.restore(&view.theatre, supposed_state(view), None);
            let lines = world.lines(view.side);
            world.send(view.side, orders);
            Self { lines, ..run(world, view, orders, horizon(view.theatre.calendar.turn), true) }
        });
        forecast.timetable = timetable::draw_up(view, &forecast.days);
        forecast.warnings = warnings::find(view, orders, &forecast);
        forecast
    }

    /// Only the days, as many as are asked for and without their lines of communications.
    pub fn days_ahead(view: &View, orders: &[Order], days: u32) -> Vec<ForecastDay> {
        SCRATCH.with_borrow_mut(|world| {
            world.restore(&view.theatre, supposed_state(view), None);
            world.send(view.side, orders);
            run(world, view, orders, (days, days), false).days
        })
    }

    /// The first fight that a command is expected to be in, and its day.
    pub fn outlook(&self, command: CommandId) -> Option<(Day, &Outlook)> {
        self.days.iter().flat_map(|day| &day.events).find_map(|event| match &event.what {
            Happening::Outlook(outlook) if outlook.commands.contains(&command) => Some((event.day, &**outlook)),
            _ => None,
        })
    }

    /// The same at sea.
    pub fn sea_outlook(&self, fleet: CommandId) -> Option<(Day, &SeaOutlook)> {
        self.days.iter().flat_map(|day| &day.events).find_map(|event| match &event.what {
            Happening::SeaOutlook(outlook) if outlook.forces[0].fleets.contains(&fleet) => {
                Some((event.day, &**outlook))
            }
            _ => None,
        })
    }

    /// The town where a command's march ends, and the day on which it or any division under it is first there.
    pub fn first_arrival(&self, view: &View, command: CommandId) -> Option<(TownId, Day)> {
        let ends = &self.days.last()?.positions;
        let end = ends.get(&command)?;
        let is_with_it =
            |id: &CommandId| ends.get(id) == Some(end) && view.command(*id).is_some_and(|it| it.kind().is_division());
        let mut troops: Vec<CommandId> =
            view.field_force_under(command).into_iter().chain([command]).filter(is_with_it).collect();
        // The corps under it may have tasks of their own.
        let is_his = |id: &CommandId| view.command(*id).is_some_and(|it| it.chain.superior == Some(command));
        if troops.iter().any(is_his) {
            troops.retain(is_his);
        }
        view.theatre.map.town_at(*end).zip(troops.iter().filter_map(|id| self.arrivals.get(id).copied()).min())
    }

    pub fn entries(&self, command: CommandId) -> &[Entry] {
        self.timetable.get(&command).map_or(&[], Vec::as_slice)
    }
}

fn run(world: &mut Campaign, view: &View, orders: &[Order], (shown, played): (u32, u32), with_lines: bool) -> Forecast {
    let mut arrivals = BTreeMap::new();
    let mut barred = BTreeMap::new();
    let with_ships = view.commands.iter().any(|command| command.kind().is_naval());
    let calendar = view.theatre.calendar;
    let mut at_sea = Vec::new();
    let mut positions: BTreeMap<_, _> = view.commands.iter().map(|command| (command.id(), command.cell())).collect();
    let mut picture = Picture::new(view.clone());
    let waits_until = last_awaited_day(view, orders, shown);
    let (mut days, mut sieve, mut ledger) = (Vec::new(), Sieve::default(), Ledger::new(view));
    while world.today() < view.today.plus(played).min(calendar.last_day()) {
        world.run_day();
        let (today, mut events) = (world.today(), world.take_events());
        events.retain(|event| event.audience.includes(view.side));
        events.iter().for_each(|event| ledger.note(event));
        events.retain(|event| sieve.keeps(&view.theatre.map, event));
        for event in &events {
            sieve.note(event);
            picture.apply(event);
            let Happening::Command { command, at, ref news } = event.what else { continue };
            if matches!(news, News::Sea(_)) || view.theatre.army_list.is_naval(command) {
                at_sea.push(event.clone());
            }
            // Its commander, or a later order, has taken it on past the garrison.
            if matches!(news, News::Marched(_)) && barred.get(&command).is_some_and(|&(day, _)| today.since(day) <= 1) {
                barred.remove(&command);
            }
            match news {
                News::Marched(marched) if marched.halted == Some(Delay::Garrison) => {
                    arrivals.insert(command, today);
                    barred.insert(command, (today, at));
                }
                News::Marched(Marched { arrived: true, .. } | Marched { halted: Some(Delay::Contact), .. })
                | News::Sea(SeaNews::Landed { .. }) => _ = arrivals.insert(command, today),
                // These may leave the picture on the day that they come.
                News::Detached { .. } | News::Lost { fate: Fate::LeftTheMap, .. } => _ = positions.insert(command, at),
                _ => {}
            }
        }
        positions.extend(picture.commands.iter().map(|command| (command.id(), command.cell())));
        let is_quiet = !events.iter().any(stirs) && waits_until < Some(today);
        if is_quiet && calendar.turn == TurnLength::Day && !days.is_empty() && events.is_empty() {
            break;
        }
        if today <= view.today.plus(shown) {
            let traced = with_lines && calendar.ends_a_turn(today);
            let (roads, lines) = (road_use(&events), if traced { world.lines(view.side) } else { Vec::new() });
            days.push(ForecastDay { day: today, events, positions: positions.clone(), lines, roads });
        }
        if is_quiet && calendar.turn == TurnLength::Week && today.ends_a_week() {
            break;
        }
        // Past the days shown, an army is followed only to learn whether it gets out of hungry country.
        let is_last_shown = today == view.today.plus(shown) && shown < played;
        if is_last_shown && calendar.turn == TurnLength::Day && !with_ships {
            let mut rations = world.rations(view.side).into_iter();
            if !rations.any(|(id, ration, _)| ledger.is_on_the_march(id) && ration.owed(&view.theatre.rules) > 0) {
                break;
            }
        }
    }
    let rations = world.rations(view.side).into_iter();
    let halted = rations.filter_map(|(id, ration, baggage)| Some((id, *positions.get(&id)?, ration, baggage)));
    Forecast { days, arrivals, barred, at_sea, supplies: ledger.close(world.today(), halted), ..Forecast::default() }
}

/// The last day on which an order falls due, a regiment may leave its division or a reinforcement comes.
fn last_awaited_day(view: &View, orders: &[Order], horizon: u32) -> Option<Day> {
    let due = |order: &Order| {
        let transfers = view.theatre.army_list.is_regiment(order.command);
        order.from.max(transfers.then(|| view.today.end_of_week().next()))
    };
    let all_orders = || orders.iter().chain(view.letters().map(|letter| &letter.order));
    // Ships out of port are followed to the week's end, which is when they pay and are at risk.
    let is_out = |ships: &Command| !ships.position.in_garrison || matches!(ships.orders.task, Task::Sail(_));
    let puts_out = |order: &Order| order.voyage().is_some() || view.theatre.army_list.is_naval(order.command);
    let sails =
        view.commands.iter().any(|command| command.kind().is_naval() && is_out(command)) || all_orders().any(puts_out);
    let weeks_end = sails.then(|| Day(view.today.next().end_of_week().0 - 1));
    let arrival = view.reinforcements.first().map(|coming| coming.day).filter(|&day| day <= view.today.plus(horizon));
    all_orders().filter_map(due).chain(weeks_end).chain(arrival).max()
}

/// Whether an event shows that tomorrow may differ from today.
fn stirs(event: &Event) -> bool {
    match &event.what {
        Happening::Command { news, .. } => !matches!(
            news,
            News::Fed { .. }
                | News::Refilled(_)
                | News::Sea(SeaNews::Upkeep { .. })
                | News::Character(_)
                | News::Waited(Delay::Garrison | Delay::ShutIn)
        ),
        Happening::City { news, .. } => !matches!(news, CityNews::Plundered { haul, .. } if haul.stores == 0),
        _ => true,
    }
}

/// Lets through what the player can rely on: nothing that follows a fight in the same hex.
#[derive(Default)]
struct Sieve {
    fought_over: BTreeSet<Cell>,
    held_back: BTreeSet<Cell>,
    /// Fleets whose first fight has been told. Their voyage is shown beyond it, as if they won.
    engaged: BTreeSet<CommandId>,
    /// Told already that a garrison or its besiegers bar the way.
    barred: BTreeSet<CommandId>,
}

impl Sieve {
    fn keeps(&self, map: &Map, event: &Event) -> bool {
        match &event.what {
            Happening::Command { command, at, news } => match news {
                News::Waited(Delay::Garrison | Delay::ShutIn) if self.barred.contains(command) => false,
                // What an agent would find is only what is known already.
                News::Character(CharacterNews::Scouted { .. } | CharacterNews::Failed(Failure::NobodyNear)) => false,
                News::Character(_) => true,
                _ => !self.fought_over.contains(at) || event.what.movement().is_some(),
            },
            Happening::SeaOutlook(outlook) => {
                !outlook.forces[0].fleets.iter().all(|fleet| self.engaged.contains(fleet))
            }
            Happening::Outlook(outlook) => {
                let repeats = outlook.kind == OutlookKind::AssaultHeldBack && self.held_back.contains(&outlook.cell);
                !repeats && !self.fought_over.contains(&outlook.cell)
            }
            // The only fight that needs no dice is an overrun.
            Happening::Battle(report) => !self.fought_over.contains(&report.cell),
            Happening::City { town, .. } => !self.fought_over.contains(&map[*town].cell),
            Happening::Road { .. } | Happening::Trespass { .. } => true,
            other => matches!(other, Happening::Contact { .. } | Happening::WarDeclared { .. }),
        }
    }

    fn note(&mut self, event: &Event) {
        match &event.what {
            Happening::Outlook(outlook) if outlook.kind == OutlookKind::AssaultHeldBack => {
                self.held_back.insert(outlook.cell);
            }
            Happening::SeaOutlook(outlook) => self.engaged.extend(&outlook.forces[0].fleets),
            Happening::Outlook(outlook) if outlook.stance != Stance::Withdraw => {
                self.fought_over.insert(outlook.cell);
            }
            Happening::Command { command, news: News::Waited(Delay::Garrison | Delay::ShutIn), .. } => {
                self.barred.insert(*command);
            }
            _ => {}
        }
    }
}
