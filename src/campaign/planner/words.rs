//! What the staff has to say of a plan.

use super::{Brief, Omission, Plan, Row};
use crate::campaign::View;
use crate::map::LegId;
use crate::text::{count, list};

/// The most latecomers that are named.
const NAMED: usize = 4;

impl Plan {
    /// When the commands will be there, in a sentence. None if none will.
    pub fn verdict(&self, view: &View, brief: &Brief) -> Option<String> {
        let (last, town) = (self.last_arrival()?, view.theatre.town_name(brief.goal));
        let date = view.theatre.calendar.short(last);
        let entering = self.arrivals.values().filter(|&&day| day > view.today).count();
        let all = match self.arrivals.len() {
            number if number == self.rows.len() + self.left_out.len() => "All".into(),
            number => format!("{number} of {}", self.rows.len() + self.left_out.len()),
        };
        Some(match Vec::from_iter(self.arrivals.keys())[..] {
            [&only] if entering == 0 => format!("{} is at {town} already.", view.theatre.command_name(only)),
            [&only] => format!("{} reaches {town} on {date}.", view.theatre.command_name(only)),
            _ if entering == 0 => format!("{all} are at {town} already."),
            _ if brief.together && !self.apart && entering == self.arrivals.len() => {
                format!("{all} enter {town} together on {date}.")
            }
            _ => format!("{all} are at {town} by {date}."),
        })
    }

    /// Each way in which it falls short of the brief.
    pub fn shortfalls(&self, view: &View, brief: &Brief) -> Vec<String> {
        let (theatre, mut said) = (&view.theatre, Vec::new());
        let (town, date) = (theatre.town_name(brief.goal), |day| theatre.calendar.short(day));
        if let Some((by, last)) = brief.by.zip(self.last_arrival()).filter(|_| self.days_late > 0) {
            let even = if self.forces() { ", even with forced marches" } else { "" };
            let late = count(self.days_late as usize, "day");
            let slowest: Vec<_> = self
                .arrivals
                .iter()
                .filter(|arrival| *arrival.1 == last)
                .map(|arrival| theatre.command_name(*arrival.0))
                .collect();
            let who = match slowest.len() {
                ..=NAMED => list(slowest),
                number => format!("{} and {} more", slowest[..NAMED - 1].join(", "), number + 1 - NAMED),
            };
            said.push(format!(
                "{} cannot be met{even}: the last arrives on {}, {late} late. Last in: {who}.",
                date(by),
                date(last)
            ));
        }
        if self.apart {
            let entering: Vec<_> = self.arrivals.values().filter(|&&day| day > view.today).collect();
            let places = theatre.map.exits(brief.goal).iter().map(|exit| usize::from(theatre.map[exit.leg].capacity));
            let why = match places.sum::<usize>() {
                places if places < entering.len() => format!("the roads into {town} take {places} a day, and so "),
                _ => String::new(),
            };
            let (first, last) =
                (entering.iter().min().zip(entering.iter().max())).map_or_else(Default::default, |(a, b)| (**a, **b));
            said.push(format!(
                "They cannot all enter on one day: {why}they come in from {} to {}.",
                date(first),
                date(last)
            ));
        }
        let short: Vec<&Row> = self.rows.iter().filter(|row| row.arrival.is_none()).collect();
        if !short.is_empty() {
            let names = list(short.iter().map(|row| theatre.command_name(row.command)));
            let marches_on =
                |row: &&Row| row.marches.last().is_some_and(|march| march.day >= theatre.calendar.last_day());
            let when = if short.iter().all(marches_on) { " before the campaign ends" } else { "" };
            let why = short.iter().find_map(|row| row.meets_the_enemy(view)).map_or(String::new(), |there| {
                format!(
                    " Orders already given lead to the enemy at {}, and a courier would come too late.",
                    theatre.town_name(there)
                )
            });
            said.push(format!("{names} will not reach {town}{when}.{why}"));
        }
        for why in Omission::ALL {
            let names: Vec<_> =
                self.left_out.iter().filter(|left| left.1 == why).map(|left| theatre.command_name(left.0)).collect();
            let verb = if names.len() == 1 { "is" } else { "are" };
            said.extend((!names.is_empty()).then(|| format!("{} {verb} left out: {}.", list(names), why.reason())));
        }
        said
    }

    /// The bottleneck, and what it costs.
    pub fn hindrance(&self, view: &View) -> Option<String> {
        let (bottleneck, map) = (self.bottleneck.as_ref()?, &view.theatre.map);
        let road = |&leg: &LegId| format!("{} ({} a day)", map.leg_name(leg), count(map[leg].capacity.into(), "place"));
        let (noun, it) = if bottleneck.legs.len() == 1 { ("bottleneck is", "it") } else { ("bottlenecks are", "them") };
        let (roads, date) = (list(bottleneck.legs.iter().map(road)), view.theatre.calendar.short(bottleneck.otherwise));
        let gain = if Some(bottleneck.otherwise) < self.last_arrival() { "be there by" } else { "enter together on" };
        Some(format!("The {noun} {roads}. With room on {it}, they could {gain} {date}."))
    }

    pub fn forces(&self) -> bool {
        self.rows.iter().any(|row| row.forced_days() > 0)
    }
}

impl Omission {
    const ALL: [Self; 8] = [
        Self::NotOnTheMap,
        Self::Ships,
        Self::Aboard,
        Self::InContact,
        Self::ShutIn,
        Self::NoRoad,
        Self::Barred,
        Self::Unescorted,
    ];

    pub fn reason(self) -> &'static str {
        match self {
            Self::NotOnTheMap => "not a command on the map",
            Self::Ships => "ships do not march",
            Self::Aboard => "aboard ship",
            Self::InContact => "in contact with the enemy",
            Self::ShutIn => "shut in by the enemy",
            Self::NoRoad => "no road leads there",
            Self::Barred => "every road passes the enemy or a town to avoid",
            Self::Unescorted => "no division would enter the enemy's town first",
        }
    }
}
