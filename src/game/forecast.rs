//! The coming days, by the real rules run on a scratch world that holds only what the side knows.
//!
//! The enemy is supposed to stay where he was last reported and to stand his ground. No die is rolled, so a command's
//! forecast ends at its first fight.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::View;
use super::timetable::{self, Entry};
use super::warnings::{self, Warning};
use crate::campaign::{Campaign, Knowledge, Line, Mailbag, Snapshot, Standing};
use crate::map::{Cell, LegId};
use crate::model::{
    Choice, Command, CommandId, CommandKind, Day, Event, Happening, Identity, OddsStep, Order, Quality, Regiment,
    Report, Stance, Troops, road_use,
};

/// How many days a forecast looks ahead, at most.
const HORIZON: u32 = 10;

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
    pub timetable: BTreeMap<CommandId, Vec<Entry>>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ForecastDay {
    pub day: Day,
    pub events: Vec<Event>,
    /// That evening.
    pub positions: BTreeMap<CommandId, Cell>,
    pub lines: Vec<(CommandId, Line)>,
    pub roads: BTreeMap<LegId, Vec<CommandId>>,
}

impl Forecast {
    pub fn new(view: &View, orders: &[Order]) -> Self {
        let mut forecast = SCRATCH.with_borrow_mut(|world| {
            world.restore(&view.theatre, supposed_state(view), None);
            let lines = world.lines(view.side);
            world.send(view.side, orders);
            Self { days: run(world, view, orders), lines, ..Self::default() }
        });
        forecast.timetable = timetable::draw_up(view, &forecast.days);
        forecast.warnings = warnings::find(view, orders, &forecast);
        forecast
    }

    pub fn entries(&self, command: CommandId) -> &[Entry] {
        self.timetable.get(&command).map_or(&[], Vec::as_slice)
    }
}

fn run(world: &mut Campaign, view: &View, orders: &[Order]) -> Vec<ForecastDay> {
    let mut positions: BTreeMap<_, _> = view.commands.iter().map(|command| (command.id(), command.cell())).collect();
    let postdated = orders
        .iter()
        .chain(view.orders_on_the_way().values().map(|letter| &letter.order))
        .filter_map(|order| order.from)
        .max();
    let postdated = postdated
        .max(view.reinforcements.first().map(|coming| coming.day).filter(|&day| day <= view.today.plus(HORIZON)));
    let (mut days, mut fought_over) = (Vec::new(), BTreeSet::new());
    while world.today() < view.today.plus(HORIZON).min(view.theatre.calendar.last_day()) {
        world.run_day();
        let mut events = world.take_events();
        events.retain(|event| {
            event.audience.includes(view.side)
                && match &event.what {
                    Happening::Command { at, .. } => !fought_over.contains(at) || event.what.movement().is_some(),
                    Happening::Outlook(outlook) => !fought_over.contains(&outlook.cell),
                    other => matches!(other, Happening::Contact { .. }),
                }
        });
        for event in &events {
            if let Happening::Outlook(outlook) = &event.what
                && outlook.stance != Stance::Withdraw
            {
                fought_over.insert(outlook.cell);
            }
            positions.extend(event.what.movement().and_then(|(command, path)| Some((command, *path.stops.last()?))));
        }
        if events.is_empty() && !days.is_empty() && postdated < Some(world.today()) {
            break;
        }
        let roads = road_use(&events);
        days.push(ForecastDay {
            day: world.today(),
            events,
            positions: positions.clone(),
            lines: world.lines(view.side),
            roads,
        });
    }
    days
}

fn supposed_state(view: &View) -> Snapshot {
    let sides = view.theatre.sides.len();
    let mut commands = view.commands.clone();
    let mut ids = (view.theatre.army_list.end().0..).map(CommandId);
    for report in view.reports().filter(|report| view.trusts(report)) {
        commands.extend(stand_ins(view, report, &mut ids));
    }
    let ignorant = Knowledge { reports: BTreeMap::new(), ..view.knowledge.clone() };
    let mut state = Snapshot {
        day: view.today,
        commands,
        reinforcements: view.reinforcements.clone(),
        owners: view.knowledge.owners.clone(),
        contacts: view.contacts.clone(),
        battles: VecDeque::new(),
        traffic: Vec::new(),
        post: vec![Mailbag::default(); sides],
        knowledge: vec![ignorant; sides],
        standings: vec![Standing::default(); sides],
        outcome: None,
    };
    state.post[view.side.index()] = view.post.clone();
    state.knowledge[view.side.index()] = view.knowledge.clone();
    state.standings[view.side.index()] = view.standing.clone();
    state
}

/// A report as one body of ordinary infantry under a headquarters.
fn stand_ins(view: &View, report: &Report, ids: &mut impl Iterator<Item = CommandId>) -> [Command; 2] {
    let rules = &view.theatre.rules;
    let kinds: Vec<_> = rules.usual_infantry.iter().filter_map(|name| rules.regiment_type_named(name)).collect();
    let usual_men: u64 = kinds.iter().map(|&kind| u64::from(rules.regiment_type(kind).men)).sum();
    let regiment = |&kind| {
        let men = u64::from(report.likely_men()) * u64::from(rules.regiment_type(kind).men) / usual_men;
        Regiment { name: String::new(), kind, men: men as u32, quality: Quality::Regular }
    };
    let mut troops = Troops::new(kinds.iter().map(regiment).collect());
    if let Some(first) = troops.regiments.first_mut() {
        first.men += report.likely_men() - troops.establishment;
    }
    let [mut body, headquarters] = [(CommandKind::Infantry, troops), (CommandKind::Headquarters, Troops::default())]
        .map(|(kind, troops)| {
            Command::new(
                Identity { id: ids.next().unwrap_or(CommandId(u32::MAX)), side: report.side, kind },
                troops,
                report.cell,
            )
        });
    body.chain.superior = Some(headquarters.id());
    (body.orders.stance.value, body.orders.odds.value) = (Choice::Own(Stance::Defend), Choice::Own(OddsStep::Never));
    // If our troops were here before the contact, it is the enemy who came.
    let met = view.contacts.get(&report.cell).copied();
    let we_were_first =
        |&met: &Day| view.divisions().any(|ours| ours.cell() == report.cell && ours.position.since < met);
    body.position.since = met.filter(we_were_first).unwrap_or_default();
    [body, headquarters]
}
