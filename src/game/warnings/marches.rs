//! Warnings about where the marches lead, and what they leave behind.

use std::collections::{BTreeMap, BTreeSet};

use super::{Concern, Notes, POOR_CHANCE, gravity_of};
use crate::game::{Forecast, ForecastDay, View, recipients};
use crate::map::Cell;
use crate::model::{
    ChainOfCommand, CommandId, CourierNews, Day, Delay, Fate, Happening, Leaving, Marched, News, Order, OutlookKind,
    Resolve, Stance, wording,
};
use crate::text::{count, thousands};

/// From this chance in 100, a battle is worth staking the army on.
const SAFE_CHANCE: u32 = 90;

pub fn from_event(view: &View, day: Day, what: &Happening, notes: &mut Notes) {
    let (theatre, date) = (&view.theatre, view.theatre.calendar.short(day));
    if let Happening::Battle(report) = what
        && !theatre.allied(view.side, report.forces[0].side)
    {
        let [theirs, ours] = report.forces.each_ref().map(|force| thousands(force.men()));
        let text = format!("swept aside {:#} on {date}, {ours} men against some {theirs}.", theatre.place(report.cell));
        report.forces[1]
            .divisions
            .iter()
            .for_each(|lost| notes.add(Concern::Overrun, lost.command, report.cell, text.clone()));
    }
    if let Happening::Outlook(outlook) = what {
        for stake in
            view.will_at_stake(outlook).into_iter().filter(|stake| stake.would_break() && outlook.chance < SAFE_CHANCE)
        {
            let (army, place) = (wording::army(theatre, stake.army), theatre.place(outlook.cell));
            let text =
                format!("a defeat {place:#} on {date} would cost {army} all of the {} will that it has.", stake.will);
            outlook.commands.iter().for_each(|&command| {
                notes.add_graded((Concern::Breaking, gravity_of(outlook.chance)), command, outlook.cell, text.clone())
            });
        }
        let ordered_back = outlook.ordered == Stance::Withdraw;
        let concern = match outlook.stance {
            _ if outlook.kind == OutlookKind::AssaultHeldBack => Concern::CityHoldsOut,
            Stance::Attack | Stance::Defend if outlook.chance < POOR_CHANCE => Concern::PoorOdds,
            Stance::Skirmish | Stance::Withdraw if !ordered_back => Concern::GivesWay,
            _ => return,
        };
        let text = format!("{:#} on {date}, {}", theatre.place(outlook.cell), wording::outlook(outlook));
        let gravity = if concern == Concern::PoorOdds { gravity_of(outlook.chance) } else { 0 };
        return outlook
            .commands
            .iter()
            .for_each(|&command| notes.add_graded((concern, gravity), command, outlook.cell, text.clone()));
    }
    let Happening::Command { command, at, news } = what else { return };
    let place = theatre.place(*at);
    let (concern, text) = match news {
        News::LeftColumn | News::ColumnDissolved | News::Undone { .. } if view.in_the_hands_of(*command).is_some() => {
            return;
        }
        News::Commander(report) if matches!(report.resolve, Resolve::Waits | Resolve::KeepsAway) => {
            (Concern::HoldsBack, format!("on {date} he will write: “{}”", wording::commanders_words(theatre, report)))
        }
        News::LeftColumn => {
            let text = format!("two or more legs from the lead on {date}, and out of the column for good.");
            (Concern::ColumnBreaks, text)
        }
        News::ColumnDissolved => {
            (Concern::ColumnBreaks, format!("the column dissolves on {date}, and each takes the best road it finds."))
        }
        News::Courier(CourierNews::Blocked) => (
            Concern::CourierBlocked,
            format!("every road from {place} is held by the enemy, so he loses a day and then goes across country."),
        ),
        News::Retreated { path, why: Leaving::DrivenOff } if !theatre.army_list.is_naval(*command) => {
            let is_regiment = theatre.army_list.is_regiment(*command);
            let concern = if is_regiment { Concern::RegimentExposed } else { Concern::HeadquartersExposed };
            let place = theatre.place(path.stops[0]);
            (concern, format!("alone with the enemy {place:#} on {date}, and driven off."))
        }
        News::Retreated { why: Leaving::DrivenOff, .. } => {
            (Concern::GivesWay, format!("driven down the river to {place} by the enemy's troops on {date}."))
        }
        News::Lost { fate: Fate::TakenWithCity, .. } => (Concern::Lost, format!("taken with {place} on {date}.")),
        News::Undone { what, why } => {
            (Concern::CannotBeDone, wording::undone(theatre, &format!("on {date} it"), *what, *why))
        }
        News::Waited(Delay::Impassable) | News::Marched(Marched { halted: Some(Delay::Impassable), .. }) => {
            (Concern::CannotBeDone, format!("stopped by impassable ground {place:#} on {date}."))
        }
        News::Waited(Delay::Contact) if day == view.today.next() => (
            Concern::Pinned,
            format!(
                "in contact {place:#}, so the march must wait. Fall back, or have enough troops hold there for the rest to march on."
            ),
        ),
        News::Waited(Delay::BridgeDown(leg)) => {
            let road = theatre.map.leg_name(*leg);
            (
                Concern::BridgeDown,
                format!("held up {place:#} from {date}, until a division has mended the {road} bridge."),
            )
        }
        News::Waited(Delay::NoRoad) if view.in_the_hands_of(*command).is_none() => {
            (Concern::CannotBeDone, format!("no open road leads on from {place} on {date}."))
        }
        News::Waited(Delay::Routed) => {
            (Concern::CannotBeDone, "routed, and will only go back toward a base until rallied.".into())
        }
        News::Marched(marched) if let Some(full) = marched.detour => {
            let towns = marched.path.stops[1..].iter().filter_map(|&cell| theatre.map.town_at(cell));
            let destination = theatre.map.town_at(*at).filter(|_| marched.arrived);
            let Some(town) = towns.filter(|&town| Some(town) != destination).find(|&town| view.is_hostile(town)) else {
                return;
            };
            let (town, road) = (theatre.town_name(town), theatre.map.leg_name(full));
            let text = format!(
                "by {town} on {date}, because the {road} road is full. \"Wait rather than go round\" prevents it."
            );
            (Concern::Detour, text)
        }
        _ => return,
    };
    notes.add_graded(
        (concern, u32::from(concern == Concern::CannotBeDone && view.is_this_turn(day))),
        *command,
        *at,
        text,
    );
}

pub fn trespasses(view: &View, day: &ForecastDay, notes: &mut Notes) {
    for event in &day.events {
        let Happening::Trespass { area, side, cell } = event.what else { continue };
        let (area, date) = (&view.theatre.map.areas[area], view.theatre.calendar.short(day.day));
        let text =
            format!("in {} on {date}, which gives the enemy {}.", area.name, count(area.neutral.into(), "point"));
        let marches = day.events.iter().filter_map(|event| event.what.movement());
        let ours =
            marches.filter(|(id, path)| side == view.side && view.command(*id).is_some() && path.stops.contains(&cell));
        ours.for_each(|(id, _)| notes.add(Concern::Trespass, id, cell, text.clone()));
    }
}

/// A headquarters that tonight's orders leave with none of its divisions, or far behind its foremost.
pub fn left_behind(view: &View, orders: &[Order], forecast: &Forecast, notes: &mut Notes) {
    let Some(last) = forecast.days.last() else { return };
    let marches = orders.iter().filter(|order| order.march().is_some() || order.trek().is_some());
    let marching = marches.flat_map(|order| recipients(view, order));
    let concerned: BTreeSet<CommandId> = marching.flat_map(|id| view.upward(id)).collect();
    let commands = concerned.into_iter().filter_map(|id| view.command(id));
    for headquarters in commands.filter(|command| command.kind().is_headquarters()) {
        let (id, end) = (headquarters.id(), last.positions[&headquarters.id()]);
        let mut divisions: Vec<_> = view.everything_under(id).into_iter().filter_map(|id| view.command(id)).collect();
        divisions.retain(|command| command.kind().is_division() && !command.position.in_garrison);
        let men = |near: bool| -> u64 {
            let with = divisions.iter().filter(|division| (last.positions[&division.id()] == end) == near);
            with.map(|division| u64::from(division.troops.men())).sum()
        };
        let moved_off = divisions.iter().any(|division| division.cell() != last.positions[&division.id()]);
        // Left with under a quarter of its men, it is not with its army in any useful sense.
        if moved_off && men(true) * 3 < men(false) && (men(true) == 0 || end == headquarters.cell()) {
            let cost = if view.standing.commander == Some(id) && view.theatre.rules.couriers {
                "Orders will need a courier, and it will not count in their battles."
            } else {
                "It will not count in their battles."
            };
            let text = format!("{:#} while its divisions march elsewhere. {cost}", view.theatre.place(end));
            notes.add(Concern::HeadquartersLeftBehind, id, end, text);
        }
    }
}

/// An objective whose last division marches off tomorrow, with the enemy a leg away and nobody going to meet him.
pub fn open_objectives(view: &View, forecast: &Forecast, notes: &mut Notes) {
    let (Some(tomorrow), map) = (forecast.days.first(), &view.theatre.map) else { return };
    let manned: BTreeSet<Cell> = view.divisions().map(|division| tomorrow.positions[&division.id()]).collect();
    for objective in view.theatre.objectives.iter().filter(|objective| !manned.contains(&map[objective.town].cell)) {
        let (town, mut neighbours) = (&map[objective.town], map.exits(objective.town).iter().map(|exit| exit.to));
        let Some(enemy) = neighbours.find(|&next| view.enemy_in(next) && !manned.contains(&map[next].cell)) else {
            continue;
        };
        let text = format!("leaving {} empty, with the enemy a leg away at {}.", town.name, map[enemy].name);
        for division in view.divisions().filter(|division| division.cell() == town.cell && !view.is_pinned(division)) {
            notes.add(Concern::ObjectiveOpen, division.id(), town.cell, text.clone());
        }
    }
}

/// Tonight's marches on a town that a condition of victory names, when nobody gets there in time.
pub fn too_late(view: &View, orders: &[Order], forecast: &Forecast, notes: &mut Notes) {
    let at_stake: BTreeSet<_> =
        view.knowledge.board.open_conditions(&view.theatre).filter_map(|condition| condition.aim.town()).collect();
    let mut first = BTreeMap::new();
    let arrivals = view.divisions().filter_map(|division| forecast.first_arrival(view, division.id()));
    for (town, day) in arrivals.filter(|(town, _)| at_stake.contains(town)) {
        first.entry(town).and_modify(|first: &mut Day| *first = day.min(*first)).or_insert(day);
    }
    for order in orders.iter().filter(|order| order.moves()) {
        let Some((town, _)) = forecast.first_arrival(view, order.command) else { continue };
        let stakes = first.get(&town).map(|&day| (day, view.stakes_of_a_march(town, day)));
        for (day, stake) in stakes.into_iter().flat_map(|(day, all)| all.into_iter().map(move |stake| (day, stake))) {
            if stake.is_grave {
                let text =
                    format!("the first troops are there on {}. {}", view.theatre.calendar.short(day), stake.text);
                notes.add(Concern::TooLate, order.command, view.theatre.map[town].cell, text);
            }
        }
    }
}

/// V4.
pub fn ringed(view: &View, notes: &mut Notes) {
    for division in view.divisions().filter(|division| division.condition.ringed_days > 0) {
        let left = view.theatre.days_in_a_ring().saturating_sub(division.condition.ringed_days);
        let (place, date) =
            (view.theatre.place(division.cell()), view.theatre.calendar.short(view.today.plus(left.into())));
        let text = format!("ringed {place:#}, and will capitulate on {date} unless a road is opened or help comes.");
        notes.add_graded((Concern::Ringed, u32::from(left <= 1)), division.id(), division.cell(), text);
    }
}
