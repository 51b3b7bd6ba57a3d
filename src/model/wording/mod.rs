//! Every sentence that tells of an event, for the window and the command line alike.
//!
//! A side or a command may be called "Rome", "French" or "Mamluks". So a verb after its name is in the past tense, and
//! never "was"; and a side's name does not follow "of", where some would need an article.

mod battles;
mod characters;
mod cities;
mod commanders;
mod orders;
mod places;
mod roads;
mod sea;
mod sides;
mod story;
mod supply;
mod war;

pub use battles::*;
pub use characters::*;
pub use cities::*;
pub use commanders::*;
pub use orders::order;
pub use places::{Place, ground};
pub use roads::*;
pub use sea::*;
pub use story::*;
pub use supply::*;
pub use war::*;

use super::{
    Calendar, CourierNews, Day, Delay, Depth, Exertion, Fate, Happening, Leaving, Marched, News, Options, Outlook,
    OutlookKind, Path, Reaction, Report, Repute, Stance, Theatre,
};
use crate::map::Cell;
use crate::text::{capitalised, count, list, thousands, times_in_100};

pub fn event(theatre: &Theatre, what: &Happening) -> String {
    let place = |cell: &Cell| theatre.place(*cell);
    let side = |side: &_| theatre.side_in_words(*side);
    match what {
        Happening::Command { command, at, news } => {
            news_of(theatre, theatre.command_name(*command), theatre.army_list.is_naval(*command), *at, news)
        }
        Happening::Sighting { report, .. } => {
            format!("{} {:#}: {}.", theatre.side_name(report.side), place(&report.cell), sighting(theatre, report))
        }
        Happening::Vanished { side: gone, cell, .. } => {
            format!("{:#} left no troops {:#}.", side(gone), place(cell))
        }
        Happening::Contact { cell, sides, fought_on } => {
            let ([one, other], date) = (sides.each_ref().map(side), theatre.calendar.short(*fought_on));
            format!("{one:#} and {other} are in contact {:#}. Any battle is fought on {date}.", place(cell))
        }
        Happening::Standoff { cell, sides: [one, other] } => {
            format!("{:#} and {} face each other {:#}; neither attacks.", side(one), side(other), place(cell))
        }
        Happening::SlippedAway { cell, side: gone } => format!("{:#} declined battle {:#}.", side(gone), place(cell)),
        Happening::Battle(report) => {
            let headline = format!("{}: {}", battle_title(theatre, report), battle_result(theatre, report));
            [vec![headline], battle_aftermath(theatre, report)].concat().join(" ")
        }
        Happening::Outlook(outlook) => {
            format!("{}: {}", place(&outlook.cell).heading(), self::outlook(outlook))
        }
        Happening::FleetSighted { report, .. } => {
            format!(
                "{} {:#}: {}.",
                theatre.side_name(report.side),
                place(&report.cell),
                fleet_sighting(theatre, report)
            )
        }
        Happening::SeaFight(fight) => {
            format!("{}: {}", sea_fight_title(theatre, fight), sea_fight_result(theatre, fight))
        }
        Happening::SeaOutlook(outlook) => {
            format!("{}: {}", place(&outlook.cell).heading(), sea_outlook(outlook))
        }
        Happening::Weather(weather) => {
            format!("The week's weather: {}. {}", weather.name().to_lowercase(), weather_effects(theatre, *weather))
        }
        Happening::Road { leg, news } => road_news(theatre, *leg, *news),
        Happening::Trespass { area, side: whose, cell } => format!(
            "Troops of {} have entered {} {:#}, which is neutral ground.",
            side(whose),
            theatre.map.areas[*area].name,
            place(cell)
        ),
        Happening::Field(event) => event.text.clone(),
        Happening::Capture { town, by } => format!("{:#} took {}.", side(by), theatre.town_name(*town)),
        Happening::City { town, by, news } => city_news(theatre, *town, *by, news),
        Happening::Quarter { side: of, accounts } => quarter(&format!("{:#}", side(of)), *accounts),
        Happening::WarDeclared { by, on } => {
            format!("{:#} attacked {}, and the two are now at war.", side(by), side(on))
        }
        Happening::SideOut(beaten) => {
            format!("{:#} dropped out of the war, with no army, fleet or city left.", side(beaten))
        }
        Happening::Army { army, news } => army_news(theatre, *army, news),
        Happening::Condition { nth, met } => condition_settled(theatre, &theatre.conditions[*nth], *met),
        Happening::Story(news) => story_news(theatre, news),
        Happening::Resigned(gone) => format!("{:#} gave up the war.", side(gone)),
        Happening::GameOver(outcome) => format!("The campaign is over: {}.", result(theatre, *outcome)),
    }
}

/// `who` is a command's name, or several that are all `naval` or all not.
pub fn news_of(theatre: &Theatre, who: &str, naval: bool, at: Cell, news: &News) -> String {
    let place = theatre.place(at);
    match news {
        News::Marched(marched) => {
            let verb = match marched.reaction {
                Some(Reaction::AdvanceOnLargest | Reaction::AdvanceOnSmallest) => "advanced on the enemy, to",
                Some(Reaction::JoinAlly) => "went to join friends, to",
                Some(Reaction::FollowEnemy) => "followed the enemy to",
                Some(Reaction::FollowAlly) => "followed friends to",
                Some(Reaction::Retreat) => "drew away from the enemy to",
                _ if marched.arrived => "reached",
                _ if naval => "sailed to",
                _ => "marched to",
            };
            format!("{who} {verb} {}.{}", way(theatre, &marched.path), march_remarks(theatre, marched))
        }
        News::Waited(Delay::RoughGoing) if naval => {
            format!("{who} lay {place:#}: what comes next costs more than a day's sailing points.")
        }
        News::Waited(why) => format!("{who} waited {place:#}: {}.", delay(theatre, *why)),
        News::Courier(news) => courier(theatre, who, &place, news),
        News::LeftColumn => format!("{who} lost touch with the head of the column and marched on alone."),
        News::ColumnDissolved => format!("The column broke up, leaving {who} to take the best road."),
        News::Retreated { path, why } => {
            let verb = match why {
                Leaving::Retreat => "fell back to",
                Leaving::Rout => "fled to",
                Leaving::BreakOut => "got away to",
                Leaving::DrivenOff if naval => "dropped down the river, away from the enemy, to",
                Leaving::DrivenOff => "could not face the enemy alone, and made for",
            };
            format!("{who} {verb} {}.", way(theatre, path))
        }
        News::Rearguard => format!("{who} found no room on the road and stayed {place:#} as rearguard."),
        News::Fatigued(exertion) => {
            let cause = match exertion {
                Exertion::ForcedMarch => "The forced march",
                Exertion::Battle => "The fighting",
                Exertion::Retreat => "The retreat",
                Exertion::Piquets => "Piquet duty",
            };
            format!("{cause} left {who} fatigued.")
        }
        News::Recovered => format!("{who} rested and recovered from fatigue."),
        News::Rallied => format!("{who} rallied {place:#} and can fight again."),
        News::Stragglers(men) => format!("{who} lost {} men to a week of forced marches.", thousands(*men)),
        News::Lost { fate: Fate::Destroyed, .. } => format!("Nothing is left of {who} {place:#}."),
        News::Lost { fate: Fate::AtSea, .. } if naval => format!("{who} had no ships left."),
        News::Lost { fate: Fate::AtSea, men: 0 } => format!("{who} went down with the ships {place:#}."),
        News::Lost { fate: Fate::AtSea, men } => {
            format!("{who} went down with the ships {place:#}: {} men.", thousands(*men))
        }
        News::Sea(news) => sea_news(theatre, who, &place, news),
        News::Character(news) => character_news(theatre, who, &place, news),
        News::Lost { fate: Fate::Disbanded, .. } => format!("{who} disbanded."),
        News::Lost { fate: Fate::WentHome, .. } => format!("{who} reached {place} and left the war."),
        News::Lost { fate: Fate::CalledOff, .. } => format!("{who} will not come now."),
        News::Lost { fate: Fate::Recalled, .. } => format!("{who} was called away from {place}, and has left the war."),
        News::Lost { fate: Fate::LeftTheMap, .. } => format!("{who} left the map {place:#}."),
        News::Lost { fate: Fate::Capitulated, men: men @ 1.. } => {
            format!("{who} capitulated {place:#} with {} men: no way was left open.", thousands(*men))
        }
        News::Lost { fate: Fate::Capitulated, .. } | News::Lost { fate: Fate::Surrendered, men: 0 } => {
            format!("{who} fell into enemy hands {place:#}.")
        }
        News::Lost { fate: Fate::Surrendered, men } => {
            format!("{who} surrendered {place:#} with {} men: the enemy held every road.", thousands(*men))
        }
        News::Lost { fate: Fate::TakenWithCity, men } => {
            format!("{who} surrendered with {place}: {} men.", thousands(*men))
        }
        News::Fed { ration, left } => fed(&theatre.rules, who, *ration, *left),
        News::Starved(men) => format!("{who} lost {} men to hunger {place:#}.", thousands(*men)),
        News::Refilled(None) => format!("{who} drew stores {place:#}."),
        News::Refilled(Some(kind)) => format!("{who} refilled from {}.", train(*kind)),
        News::Built(kind) => format!("{who} built {} {place:#}.", train(*kind)),
        News::Placed(town) => format!("A spare store was placed in {}.", theatre.town_name(*town)),
        News::TrainsLost { trains, to } => {
            format!("{who} lost {} to {}.", count(*trains as usize, "supply train"), theatre.side_in_words(*to))
        }
        News::Undone { what, why } => undone(theatre, who, *what, *why),
        News::Detached { from } => format!("{who} left {} {place:#}.", theatre.command_name(*from)),
        News::Joined(division) => format!("{who} joined {} {place:#}.", theatre.command_name(*division)),
        News::PutUnder(superior) => format!("{who} came under {}.", theatre.command_name(*superior)),
        News::SetOut { to, arrives } => {
            format!("{who} set out for {}, to arrive on {}.", theatre.town_name(*to), theatre.calendar.short(*arrives))
        }
        News::LeftGarrison => format!("{who} came out of garrison {place:#}."),
        News::EnteredGarrison => format!("{who} went into garrison {place:#}."),
        News::Commander(report) => commander_report(theatre, who, report),
        News::Arrived => format!("{who} joined the campaign {place:#}."),
        News::TookCommand => format!("{who} took over the command. Couriers now start from {place}."),
    }
}

fn courier(theatre: &Theatre, who: &str, place: &Place, news: &CourierNews) -> String {
    match news {
        CourierNews::FollowOnSent(town) => {
            format!("The staff sent {who} the follow-on order for {}.", theatre.town_name(*town))
        }
        CourierNews::Riding(_) => format!("The courier for {who} got as far as {place}."),
        CourierNews::Delivered { holds_from, .. } => {
            format!("A courier reached {who} {place:#}. The order holds from {}.", theatre.calendar.short(*holds_from))
        }
        CourierNews::Blocked => format!("The courier for {who} is held up {place:#}: no way is clear of the enemy."),
        CourierNews::Overtaken => format!("{who} set aside an order that a later one had replaced."),
        CourierNews::Lapsed => format!("{who} had no enemy to fall back from and stayed {place:#}."),
        CourierNews::RecipientLost => format!("The order for {who} found nobody left to take it."),
    }
}

/// "1809-06-13", or "24 June 262 BC", where that form would read as another year.
pub fn date(calendar: Calendar, day: Day) -> String {
    Some(calendar.long(day)).filter(|long| long.ends_with("BC")).unwrap_or_else(|| calendar.iso(day))
}

/// "Centerburg, by Sideton".
pub fn way(theatre: &Theatre, path: &Path) -> String {
    let [_, between @ .., end] = &path.stops[..] else { return String::new() };
    let towns: Vec<&str> =
        between.iter().filter_map(|&cell| theatre.map.town_at(cell)).map(|town| theatre.town_name(town)).collect();
    let end = theatre.locality(*end);
    if towns.is_empty() { end } else { format!("{end}, by {}", list(towns)) }
}

/// Whatever was unusual about a march, as sentences that each begin with a space.
pub fn march_remarks(theatre: &Theatre, marched: &Marched) -> String {
    let remarks = [
        marched.forced.then(|| "a forced march".to_owned()),
        marched.detour.map(|leg| format!("a detour: {}", delay(theatre, Delay::RoadFull(leg)))),
        marched.halted.map(|why| format!("no farther: {}", delay(theatre, why))),
    ];
    remarks.into_iter().flatten().map(|remark| format!(" {}.", capitalised(&remark))).collect()
}

pub fn delay(theatre: &Theatre, why: Delay) -> String {
    match why {
        Delay::RoadFull(leg) => {
            format!("the {} road is full ({1} of {1})", theatre.map.leg_name(leg), theatre.map[leg].capacity)
        }
        Delay::BridgeDown(leg) => format!("the {} bridge must be mended first", theatre.map.leg_name(leg)),
        Delay::Contact => "pinned by the enemy".into(),
        Delay::Resting => "a day's rest follows a battle".into(),
        Delay::Routed => "routed troops will only go back toward their base".into(),
        Delay::Impassable => "the ground ahead is impassable, so the order ends".into(),
        Delay::AsOrdered => "the order is to wait a day".into(),
        Delay::Garrison => "a garrison bars the way until the city falls or a new order comes".into(),
        Delay::ShutIn => "the enemy stands before the gates".into(),
        Delay::NoRoad => "no way leads to the destination".into(),
        Delay::RoughGoing => "the next hex takes more than a day to enter".into(),
        Delay::ToLoad(id) => format!("still no sign of {}", theatre.command_name(id)),
        Delay::Laden => "the troops aboard the armada need all its fleets together".into(),
        Delay::NoShips => "none of its fleets is there to sail with it".into(),
        Delay::RiverBarred => "the river is closed by an unfriendly city or enemy troops, so the order ends".into(),
        Delay::ForHeadquarters(id) => format!("the column's lead lets {} catch up", theatre.command_name(id)),
        Delay::WithLead(id) => format!("the column's lead, {}, has not moved", theatre.command_name(id)),
        Delay::ForOrderToReach(id) => format!("the column order has not yet reached {}", theatre.command_name(id)),
    }
}

/// The few words under a report on the map: "about 6 divisions".
pub fn sighting_in_brief(report: &Report) -> String {
    let text = match report.estimate.filter(|_| report.depth >= Depth::Size) {
        None if report.depth == Depth::Piquets => "piquets hold the road".into(),
        None => "troops, number unknown".into(),
        Some(estimate) if estimate.divisions == 0 && estimate.men > 0 => "scouts".into(),
        Some(estimate) if estimate.divisions == 0 => "a headquarters".into(),
        Some(estimate) if report.depth == Depth::Size => {
            format!("about {}", count(estimate.divisions as usize, "division"))
        }
        Some(estimate) => count(estimate.divisions as usize, "division"),
    };
    match report.estimate.filter(|_| report.depth >= Depth::Size) {
        _ if !report.in_garrison => text,
        Some(_) => format!("{text} in garrison"),
        None => "a garrison, number unknown".into(),
    }
}

pub fn sighting(theatre: &Theatre, report: &Report) -> String {
    let mut text = sighting_in_brief(report);
    let Some(estimate) = report.estimate.filter(|estimate| estimate.men > 0) else { return text };
    let men = thousands(estimate.men);
    if report.depth < Depth::Size {
        return format!("{text}; some {men} men were there on {}", theatre.calendar.short(estimate.day));
    }
    text += &format!(", some {men} men");
    if !report.names.is_empty() {
        text += &format!(" ({})", list(report.names.iter().map(|&id| theatre.command_name(id))));
    } else if !report.kinds.is_empty() {
        let parts = report.kinds.chunk_by(PartialEq::eq).map(|same| format!("{} {}", same.len(), same[0].name()));
        text += &format!(" ({})", list(parts));
    }
    estimate.repute.into_iter().for_each(|it| text += &format!("; {}", repute(it)));
    text
}

/// "good troops, ably led".
fn repute(Repute { troops, general }: Repute) -> String {
    let troops = match troops {
        ..95 => "poor",
        95..115 => "ordinary",
        115..135 => "good",
        _ => "formidable",
    };
    let led = match general {
        ..=2 => "in disorder",
        3..=4 => "poorly led",
        5..=6 => "soundly led",
        7..=8 => "ably led",
        _ => "under a great captain",
    };
    format!("{troops} troops, {led}")
}

/// A sentence that begins with a space, or nothing if the stance is as ordered.
fn shift_with_the_odds<T: Options>(ordered: T, stance: T) -> String {
    let shift = (stance != ordered).then(|| format!(" At these odds {} becomes {}.", ordered.name(), stance.name()));
    shift.unwrap_or_default()
}

pub fn outlook(outlook: &Outlook) -> String {
    const UNSEEN: &str = ", if he is as good as he is thought to be.";
    let odds = format!("{} of ours against some {}.", thousands(outlook.ours), thousands(outlook.theirs));
    let shift = shift_with_the_odds(outlook.ordered, outlook.stance);
    let prospect = match outlook.stance {
        _ if outlook.kind == OutlookKind::Assault => {
            format!("The assault succeeds {}{UNSEEN}", times_in_100(outlook.chance))
        }
        _ if outlook.kind == OutlookKind::AssaultHeldBack => {
            format!("An assault {}, so it is put off.", cities::poor_chance(outlook.chance))
        }
        Stance::Attack => format!("If the enemy stands, we win {}{UNSEEN}", times_in_100(outlook.chance)),
        Stance::Defend => format!("We stand, and if attacked we win {}{UNSEEN}", times_in_100(outlook.chance)),
        Stance::Skirmish => "On Skirmish we give way to an enemy who attacks or stands.".into(),
        Stance::Withdraw => "We try to slip away.".into(),
    };
    format!("{odds}{shift} {prospect}")
}

pub fn stance(stance: Stance) -> &'static str {
    match stance {
        Stance::Attack => "Engages any enemy it meets. A battle needs one side on Attack.",
        Stance::Defend => "Holds its ground, and fights if attacked.",
        Stance::Skirmish => "Delays the enemy at a small cost, then falls back.",
        Stance::Withdraw => "Slips away without fighting, unless the enemy attacks and catches it.",
    }
}
