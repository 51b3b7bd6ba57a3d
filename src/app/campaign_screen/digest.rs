//! Boils a week's events down to a few dispatches.

use std::collections::BTreeMap;

use super::dispatches::{Dispatch, Subject};
use super::sea_digest;
use crate::app::map_scene::describe::who;
use crate::game::View;
use crate::map::{Cell, TownId};
use crate::model::{
    CommandId, CourierNews, Day, Delay, Depth, Event, Happening, Marched, News, Reaction, Report, SeaNews, SideId,
    Theatre, TurnLength, wording,
};
use crate::text::{count, list_at_most, thousands};

/// In one dispatch; the rest are counted.
pub const MOST_PLACES: usize = 5;

/// The dispatches that each stand for many events, and the events that are still to be told one by one.
pub fn sum_up<'a>(view: &View, events: &'a [Event]) -> (Vec<Dispatch>, Vec<&'a Event>) {
    let (theatre, weekly) = (&view.theatre, view.theatre.calendar.turn == TurnLength::Week);
    let is_settled = |cell: Cell| {
        events.iter().any(|event| match event.what {
            Happening::Battle(ref report) => report.cell == cell,
            Happening::Standoff { cell: at, .. } | Happening::SlippedAway { cell: at, .. } => at == cell,
            _ => false,
        })
    };
    let is_told_singly = |event: &&Event| match event.what {
        Happening::Command { news: News::Fed { ration, .. }, .. } => ration.owed(&theatre.rules) > 0,
        _ if sea_digest::is_summed_up(event) => false,
        _ if !weekly => true,
        Happening::Command { ref news, .. } => !matches!(
            news,
            News::Marched(_)
                | News::Waited(_)
                | News::Recovered
                | News::Sea(SeaNews::EnteredPort)
                | News::Courier(CourierNews::Delivered { .. } | CourierNews::FollowOnSent(_))
        ),
        Happening::Sighting { .. } | Happening::Vanished { .. } => false,
        Happening::Capture { town, .. } => !is_minor(theatre, town),
        Happening::Contact { cell, .. } => !is_settled(cell),
        _ => true,
    };
    let mut summaries = Vec::from_iter(forage(view, events));
    summaries.extend(sea_digest::sum_up(view, events));
    if weekly {
        summaries.extend(marches(view, events));
        for side in theatre.side_ids() {
            summaries.extend(scouting(view, events, side));
            summaries.extend(captures(view, events, side));
        }
    }
    (summaries, events.iter().filter(is_told_singly).collect())
}

pub fn is_minor(theatre: &Theatre, town: TownId) -> bool {
    theatre.map[town].city.is_none() && theatre.points_for(town) == 0
}

fn forage(view: &View, events: &[Event]) -> Option<Dispatch> {
    let owed = |event: &Event| match event.what.news()? {
        (_, News::Fed { ration, .. }) => Some((event.day, ration.owed(&view.theatre.rules))),
        _ => None,
    };
    let meals: Vec<(Day, u8)> = events.iter().filter_map(owed).collect();
    let (subject, text) = match meals.iter().filter(|meal| meal.1 > 0).count() {
        0 => (Subject::Routine, "Every division was fed this week.".into()),
        short => (Subject::Supply, format!("{short} of {} went short this week.", count(meals.len(), "division"))),
    };
    Some(Dispatch::new(meals.first()?.0, subject, text, None))
}

/// One command's week on the road.
#[derive(Default)]
struct Journey<'a> {
    from: Option<Cell>,
    last: Option<&'a Marched>,
    forced: bool,
    /// Ships that ended it by going into port.
    in_port: bool,
    /// What has held it since it last moved.
    held: Option<Delay>,
    day: Day,
    at: Cell,
}

fn marches(view: &View, events: &[Event]) -> Vec<Dispatch> {
    let mut journeys = BTreeMap::<CommandId, Journey>::new();
    let matters = |why: &Delay| !matches!(why, Delay::RoughGoing | Delay::AsOrdered | Delay::ForHeadquarters(_));
    for event in events {
        match event.what {
            Happening::Command { command, at, news: News::Marched(ref marched) } => {
                let journey = journeys.entry(command).or_default();
                journey.from = journey.from.or(marched.path.stops.first().copied());
                journey.last = Some(marched);
                journey.held = marched.halted.filter(matters);
                journey.day = event.day;
                journey.at = at;
                journey.forced = journey.forced || marched.forced;
                journey.in_port = false;
            }
            Happening::Command { command, at, news: News::Sea(SeaNews::EnteredPort) } => {
                let journey = journeys.entry(command).or_default();
                journey.day = event.day;
                journey.at = at;
                journey.in_port = true;
                journey.held = None;
            }
            Happening::Command { command, at, news: News::Waited(why) } if matters(&why) => {
                let journey = journeys.entry(command).or_default();
                if journey.last.is_none() {
                    journey.day = event.day;
                    journey.at = at;
                    journey.held = Some(why);
                } else if !matches!(why, Delay::WithLead(_)) {
                    journey.held = Some(why);
                }
            }
            _ => {}
        }
    }
    // Those of whom the same is told share a dispatch.
    let mut parties = BTreeMap::<(bool, String), Dispatch>::new();
    for (command, journey) in journeys {
        let afloat = view.theatre.army_list.is_naval(command);
        let subject = if afloat { Subject::Fleets } else { Subject::Marches };
        let first = Dispatch::new(journey.day, subject, journey.told(view, afloat), Some(journey.at));
        let party = parties.entry((afloat, first.text.clone())).or_insert(first);
        party.day = party.day.max(journey.day);
        party.commands.push(command);
    }
    let named = |party: Dispatch| Dispatch { text: format!("{} {}", who(view, &party.commands), party.text), ..party };
    parties.into_values().map(named).collect()
}

impl Journey<'_> {
    /// The sentence without its subject.
    fn told(&self, view: &View, afloat: bool) -> String {
        let (theatre, why) = (&view.theatre, self.held.map(|why| wording::delay(&view.theatre, why)));
        let Some((from, last)) = self.from.zip(self.last) else {
            if self.in_port {
                return format!("went into port {:#}.", theatre.place(self.at));
            }
            return format!("waited {:#}: {}.", theatre.place(self.at), why.unwrap_or_default());
        };
        let (from, to) = (theatre.locality(from), theatre.locality(self.at));
        let went = match last.reaction {
            Some(Reaction::Retreat) => format!("drew away from the enemy, from {from} to {to}"),
            Some(Reaction::JoinAlly | Reaction::FollowAlly) => format!("went after friends from {from} to {to}"),
            Some(_) => format!("went after the enemy from {from} to {to}"),
            None if self.in_port => format!("sailed from {from} into port at {to}"),
            None if afloat => format!("sailed from {from} to {to}"),
            None if last.arrived => format!("reached {to} from {from}"),
            None => format!("marched from {from} to {to}"),
        };
        let forced = if self.forced { " by forced marches" } else { "" };
        format!("{went}{forced}.{}", why.map(|why| format!(" No farther: {why}.")).unwrap_or_default())
    }
}

/// The week's last word on one side's troops. A force on the move is told of only where it was last seen.
fn scouting(view: &View, events: &[Event], side: SideId) -> Option<Dispatch> {
    let (theatre, place) = (&view.theatre, |cell: Cell| view.theatre.place(cell));
    let (mut standing, mut left) = (Vec::<&Report>::new(), Vec::<Cell>::new());
    let mut latest = None;
    for event in events {
        match event.what {
            Happening::Sighting { ref report, .. } if report.side == side => {
                let is_the_same =
                    |old: &Report| old.cell == report.cell || old.names.iter().any(|id| report.names.contains(id));
                standing.retain(|old| !is_the_same(old));
                standing.push(report);
                left.retain(|&cell| cell != report.cell);
                latest = Some((event.day, report.cell));
            }
            Happening::Vanished { side: gone, cell, .. } if gone == side => {
                standing.retain(|old| old.cell != cell);
                left.push(cell);
                latest = latest.or(Some((event.day, cell)));
            }
            _ => {}
        }
    }
    let (day, cell) = latest?;
    standing.sort_by_key(|report| (report.in_garrison, std::cmp::Reverse(report.likely_men())));
    let seen = standing.iter().map(|report| {
        let counted = report.estimate.filter(|estimate| report.depth >= Depth::Size && estimate.divisions > 0);
        let men = counted.map(|estimate| format!(", some {} men", thousands(estimate.men))).unwrap_or_default();
        format!("{}: {}{men}.", theatre.place(report.cell).heading(), wording::sighting_in_brief(report))
    });
    let rest = standing.len().saturating_sub(MOST_PLACES);
    let more = (rest > 0).then(|| format!("Seen at {} besides.", count(rest, "place")));
    let gone = left.last().filter(|_| standing.iter().all(|report| report.in_garrison));
    let sentences: Vec<String> =
        seen.take(MOST_PLACES).chain(more).chain(gone.map(|&cell| format!("Gone from {}.", place(cell)))).collect();
    let text = format!("{}: the latest reports.\n{}", theatre.side_name(side), sentences.join("\n"));
    Some(Dispatch::new(day, Subject::Scouts, text, Some(standing.first().map_or(cell, |report| report.cell))))
}

fn captures(view: &View, events: &[Event], side: SideId) -> Option<Dispatch> {
    let taken = |event: &Event| match event.what {
        Happening::Capture { town, by } if by == side && is_minor(&view.theatre, town) => {
            Some((event.day, &view.theatre.map[town]))
        }
        _ => None,
    };
    let mut towns: Vec<_> = events.iter().filter_map(taken).collect();
    let &(day, last) = towns.last()?;
    towns.sort_by_key(|(_, town)| town.halt);
    let names = list_at_most(MOST_PLACES, towns.iter().map(|(_, town)| town.name.clone()));
    Some(Dispatch::new(
        day,
        Subject::Towns,
        format!("{:#} took {names}.", view.theatre.side_in_words(side)),
        Some(last.cell),
    ))
}
