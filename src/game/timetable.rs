//! The march table: a forecast read command by command and day by day.

use std::collections::BTreeMap;

use super::View;
use super::forecast::ForecastDay;
use crate::map::Cell;
use crate::model::{
    CharacterNews, CityNews, Command, CommandId, CourierNews, Day, Delay, Failure, Fate, Happening, News, OutlookKind,
    Path, Resolve, SeaNews, Stance, Theatre, TurnLength, wording,
};
use crate::text::{capitalised, thousands};

/// When a day has several, the last in this order names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Supply,
    Courier,
    Waits,
    Marches,
    Arrives,
    Contact,
    Besieges,
    Fights,
    FallsBack,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub day: Day,
    pub activity: Activity,
    /// A few words, for a cell of the table.
    pub brief: String,
    pub headline: String,
    /// The reasons, in sentences. May be empty.
    pub detail: String,
}

pub fn draw_up(view: &View, days: &[ForecastDay]) -> BTreeMap<CommandId, Vec<Entry>> {
    let mut table = BTreeMap::<CommandId, Vec<Entry>>::new();
    for day in days {
        for event in &day.events {
            let Some((commands, entry)) = entry(view, day, &event.what) else { continue };
            for command in commands {
                let entries = table.entry(command).or_default();
                match entries.last_mut().filter(|last| last.day == entry.day) {
                    Some(same_day) => same_day.merge(entry.clone()),
                    None => entries.push(entry.clone()),
                }
            }
        }
    }
    table
}

impl Entry {
    fn merge(&mut self, mut other: Self) {
        if other.activity > self.activity || other.activity == Activity::Arrives && self.activity == other.activity {
            std::mem::swap(self, &mut other);
        }
        let lead_in = if other.activity == Activity::Waits { String::new() } else { format!("{}.", other.headline) };
        let pinned_anyway = other.activity == Activity::Waits && self.activity >= Activity::Fights;
        if !pinned_anyway {
            let parts = [self.detail.as_str(), &lead_in, &other.detail];
            self.detail = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
        }
    }
}

fn entry(view: &View, day: &ForecastDay, what: &Happening) -> Option<(Vec<CommandId>, Entry)> {
    let theatre = &view.theatre;
    let entry = |activity, brief: &str, headline: String, detail: String| Entry {
        day: day.day,
        activity,
        brief: brief.into(),
        headline,
        detail: detail.trim().into(),
    };
    if let Happening::Outlook(outlook) = what {
        let (brief, does) = match outlook.stance {
            _ if outlook.kind == OutlookKind::Assault => (format!("{}% assault", outlook.chance), "Assaults the walls"),
            _ if outlook.kind == OutlookKind::AssaultHeldBack => {
                (format!("{}% held back", outlook.chance), "Puts off the assault")
            }
            Stance::Attack => (format!("{}% attack", outlook.chance), "Attacks"),
            Stance::Defend => ("defends".into(), "Defends"),
            Stance::Skirmish => ("skirmishes".into(), "Skirmishes"),
            Stance::Withdraw => ("withdraws".into(), "Withdraws"),
        };
        let headline = format!("{does} {:#}", theatre.place(outlook.cell));
        return Some((outlook.commands.clone(), entry(Activity::Fights, &brief, headline, wording::outlook(outlook))));
    }
    if let Happening::Battle(report) = what {
        let wins = theatre.allied(view.side, report.forces[0].side);
        let (brief, does) =
            if wins { ("overruns", "Sweeps the enemy aside") } else { ("is overrun", "Is swept aside") };
        let ours = report.forces[usize::from(!wins)].divisions.iter().map(|division| division.command);
        let headline = format!("{does} {:#}", theatre.place(report.cell));
        let detail =
            format!("Some {} men against {}.", thousands(report.forces[0].men()), thousands(report.forces[1].men()));
        return Some((ours.collect(), entry(Activity::Fights, brief, headline, detail)));
    }
    if let Happening::SeaOutlook(outlook) = what {
        let headline = format!("Meets the enemy's ships {:#}", theatre.place(outlook.cell));
        let brief = format!("sea fight: {}%", outlook.chance);
        let fight = entry(Activity::Fights, &brief, headline, wording::sea_outlook(outlook));
        return Some((outlook.forces[0].fleets.clone(), fight));
    }
    if let Happening::City { town, news, .. } = what {
        let (cell, name) = (theatre.map[*town].cell, theatre.town_name(*town));
        let (brief, headline) = match news {
            CityNews::Invested { siege: true } => ("siege begins", format!("The siege of {name} begins")),
            CityNews::Invested { siege: false } => ("blockade begins", format!("The blockade of {name} begins")),
            CityNews::Endured { .. } => ("city shut in", format!("{name} holds out")),
            CityNews::Unmet(_) => ("stays ready", format!("Stays ready before {name}")),
            CityNews::Plundered { .. } => ("plunder", format!("Plunder at {name}")),
            CityNews::StarvedOut => ("surrender", format!("{name} surrenders")),
            CityNews::Sallied | CityNews::Sortie { .. } | CityNews::BrokeOut { .. } => {
                ("sally", format!("A sally from {name}"))
            }
            CityNews::HarbourClosed => ("blockades", format!("The harbour of {name} is closed")),
            CityNews::Raised | CityNews::HarbourOpen | CityNews::HeldBack { .. } => return None,
        };
        let concerns = |command: &&Command| {
            if *news == CityNews::HarbourClosed { command.kind().is_naval() } else { command.kind().is_division() }
        };
        let there =
            view.commands.iter().filter(concerns).map(Command::id).filter(|id| day.positions.get(id) == Some(&cell));
        let is_all_said = matches!(news, CityNews::Invested { .. } | CityNews::HarbourClosed);
        let detail = if is_all_said { String::new() } else { wording::event(theatre, what) };
        return Some((there.collect(), entry(Activity::Besieges, brief, headline, detail)));
    }
    let Happening::Command { command, at, news } = what else { return None };
    let (place, name) = (theatre.place(*at), |id: &CommandId| theatre.command_name(*id));
    let sentence = |words: String| format!("{}.", capitalised(&words));
    let said = |activity, brief: &str, headline| entry(activity, brief, headline, String::new());
    let entry = match news {
        News::Marched(marched) => {
            let (way, mut remarks) = (wording::way(theatre, &marched.path), wording::march_remarks(theatre, marched));
            if marched.forced && theatre.rules.fatigue && by_the_leg(theatre, &marched.path) {
                let chance = theatre.rules.forced_fatigue.of(view.subject(*command)?.troops.quality());
                remarks += &format!(" {chance} in 100 that it tires, and cannot force the next.");
            }
            let in_days = theatre.calendar.turn == TurnLength::Day;
            let is_named = |cell: Cell| cell == *at || in_days && theatre.map.town_at(cell).is_some();
            let towns = marched.path.stops[1..].iter().filter(|&&cell| is_named(cell));
            let brief = towns.map(|&cell| theatre.place_in_brief(cell)).collect::<Vec<_>>().join(", ");
            let meets =
                !theatre.army_list.is_naval(*command) && view.knowledge.enemy_at(theatre, view.side, *at, view.today);
            match (meets, marched.arrived) {
                (true, _) => entry(Activity::Contact, &brief, format!("Meets the enemy at {way}"), remarks),
                (false, true) => entry(Activity::Arrives, &brief, format!("Reaches {way}"), remarks),
                (false, false) => entry(Activity::Marches, &brief, way, remarks),
            }
        }
        News::Waited(Delay::RoughGoing) => {
            said(Activity::Marches, wait_in_brief(Delay::RoughGoing), format!("On the way from {place}"))
        }
        News::Waited(why) => {
            let detail = sentence(wording::delay(theatre, *why)) + &who_fills(theatre, day, *why);
            entry(Activity::Waits, wait_in_brief(*why), format!("Waits {place:#}"), detail)
        }
        News::Retreated { path, .. } => {
            let headline = format!("Falls back to {}", wording::way(theatre, path));
            said(Activity::FallsBack, &format!("back to {place}"), headline)
        }
        News::Rearguard => {
            entry(Activity::FallsBack, "rearguard", "Stays as rearguard".into(), "No road has room.".into())
        }
        News::Lost { fate: Fate::Surrendered, .. } => {
            entry(Activity::FallsBack, "surrenders", "Surrenders".into(), "The enemy holds every road.".into())
        }
        News::Lost { fate: Fate::LeftTheMap | Fate::WentHome, .. } => {
            said(Activity::FallsBack, "leaves the map", format!("Leaves the map {place:#}"))
        }
        News::Fed { ration, left } if ration.owed(&theatre.rules) > 0 => {
            let detail = sentence(wording::ration(&theatre.rules, *ration));
            entry(Activity::Supply, &format!("supply {left}"), format!("Supply falls to {left}"), detail)
        }
        News::Refilled(_) => said(Activity::Supply, "refills", "Refills its supply".into()),
        News::Built(train) => said(Activity::Supply, "builds a train", format!("Builds {}", wording::train(*train))),
        News::Placed(town) => {
            said(Activity::Supply, "places a store", format!("Places a store in {}", theatre.town_name(*town)))
        }
        News::EnteredGarrison => said(Activity::Supply, "garrison", format!("Goes into garrison {place:#}")),
        News::Detached { from } => said(Activity::Supply, "detaches", format!("Leaves {}", name(from))),
        News::Joined(division) => said(Activity::Arrives, "joins", format!("Joins {}", name(division))),
        News::PutUnder(superior) => said(Activity::Supply, "new superior", format!("Comes under {}", name(superior))),
        News::SetOut { to, arrives } => {
            let (to, date) = (theatre.town_name(*to), theatre.calendar.short(*arrives));
            said(Activity::Marches, "sets out", format!("Sets out for {to}, to arrive on {date}"))
        }
        News::Arrived => said(Activity::Arrives, &theatre.place_in_brief(*at), format!("Arrives {place:#}")),
        News::Undone { why, .. } => {
            let detail = sentence(wording::obstacle(theatre, *why));
            entry(Activity::Waits, "cannot", "Part of the order cannot be done".into(), detail)
        }
        News::Sea(SeaNews::Embarked { ships, laden, capacity }) => {
            let detail = format!("{laden} of the {capacity} places aboard {} are then taken.", name(ships));
            entry(Activity::Arrives, "embarks", format!("Embarks {place:#}"), detail)
        }
        News::Sea(SeaNews::Landed { .. }) => said(Activity::Arrives, "lands", format!("Lands {place:#}")),
        News::Sea(SeaNews::EnteredPort) => said(Activity::Arrives, "in port", format!("Goes into port {place:#}")),
        News::Sea(SeaNews::LeftPort) => said(Activity::Supply, "puts out", format!("Puts out from {place}")),
        News::Sea(SeaNews::Upkeep { berth, talents, .. }) => {
            let brief = if berth.is_at_sea() { "at sea" } else { "upkeep" };
            let berth = wording::berth(*berth);
            said(Activity::Supply, brief, format!("Ends the week {berth}, for {talents} talents in fine weather"))
        }
        News::Sea(SeaNews::Formed { talents, .. }) => {
            said(Activity::Supply, "new fleet", format!("Becomes a fleet, for {talents} talents"))
        }
        News::Sea(SeaNews::PrizesSold { talents, .. }) => {
            said(Activity::Supply, "prizes", format!("Sells its prizes for {talents} talents"))
        }
        News::Character(CharacterNews::Travelled { .. }) => {
            said(Activity::Arrives, &theatre.place_in_brief(*at), format!("Goes to {place}"))
        }
        News::Character(CharacterNews::Failed(why)) => {
            let is_unsure = *why == Failure::Commands(None);
            let headline = if is_unsure { "Fails unless the company has ended" } else { "The order fails" };
            entry(Activity::Waits, "fails", headline.into(), sentence(wording::failure(theatre, *why)))
        }
        News::Character(news) => {
            let brief = match news {
                CharacterNews::Healed => "recovers",
                CharacterNews::Fell(fate) => fate.name(),
                CharacterNews::Escaped => "escapes",
                CharacterNews::Deputy => "new leader",
                CharacterNews::CompanyDisbanded => "company ends",
                CharacterNews::Scouted { .. } => "scouts",
                CharacterNews::Travelled { .. } => "travels",
                CharacterNews::Failed(_) => "fails",
                CharacterNews::Joined(_)
                | CharacterNews::Left(_)
                | CharacterNews::TookOver(_)
                | CharacterNews::HeadsCompany => "changes post",
            };
            said(Activity::Supply, brief, wording::event(theatre, what).trim_end_matches('.').into())
        }
        News::Commander(report) => {
            let (brief, headline) = match report.resolve {
                Resolve::Waits | Resolve::KeepsAway => ("holds back", "Holds back"),
                Resolve::Gathers => ("closes up", "Waits for his divisions"),
                Resolve::Rests => ("rests", "Rests"),
                _ => return None,
            };
            entry(Activity::Waits, brief, headline.into(), format!("“{}”", wording::commanders_words(theatre, report)))
        }
        News::LeftColumn => said(Activity::Courier, "leaves column", "Loses the column".into()),
        News::ColumnDissolved => said(Activity::Courier, "column ends", "The column dissolves".into()),
        News::Courier(news) => {
            let (brief, headline) = match news {
                CourierNews::Riding(_) => ("courier riding", format!("The courier gets to {place}")),
                CourierNews::Delivered { .. } => ("courier arrives", "The courier arrives".into()),
                CourierNews::Blocked => ("courier held up", format!("The courier is held up {place:#}")),
                CourierNews::FollowOnSent(town) => {
                    ("follow-on sent", format!("The follow-on order for {} goes out", theatre.town_name(*town)))
                }
                _ => return None,
            };
            let detail = match news {
                CourierNews::Delivered { holds_from, .. } => {
                    format!("The order holds from {}.", theatre.calendar.short(*holds_from))
                }
                CourierNews::Blocked => "No way is clear of the enemy.".into(),
                _ => String::new(),
            };
            entry(Activity::Courier, brief, headline, detail)
        }
        _ => return None,
    };
    Some((vec![*command], entry))
}

/// A march by road, as opposed to steps from hex to hex.
pub fn by_the_leg(theatre: &Theatre, path: &Path) -> bool {
    let towns = &path.stops[..path.stops.len() - 1];
    path.legs.len() == towns.len() && towns.iter().all(|&cell| theatre.map.town_at(cell).is_some())
}

fn wait_in_brief(why: Delay) -> &'static str {
    match why {
        Delay::RoadFull(_) => "waits: road full",
        Delay::BridgeDown(_) => "at broken bridge",
        Delay::Contact => "pinned",
        Delay::Resting => "rests",
        Delay::Routed => "will not advance",
        Delay::NoRoad => "no road",
        Delay::Impassable => "impassable",
        Delay::AsOrdered => "waits",
        Delay::Garrison => "halted by garrison",
        Delay::ShutIn => "shut in",
        Delay::RoughGoing => "en route",
        Delay::ToLoad(_) => "waits to load",
        Delay::Laden | Delay::NoShips => "cannot sail",
        Delay::RiverBarred => "river closed",
        Delay::ForHeadquarters(_) => "waits for HQ",
        Delay::WithLead(_) => "waits with lead",
        Delay::ForOrderToReach(_) => "column forming",
    }
}

fn who_fills(theatre: &Theatre, day: &ForecastDay, why: Delay) -> String {
    let Delay::RoadFull(leg) = why else { return String::new() };
    match day.roads.get(&leg).map(Vec::as_slice) {
        Some([.., last]) => format!(" The last place goes to {}.", theatre.command_name(*last)),
        _ => String::new(),
    }
}
