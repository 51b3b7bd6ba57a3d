//! What the side has been told, newest first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use egui::Color32;

use super::digest;
use crate::app::manual::Topic;
use crate::app::map_scene::describe::who;
use crate::app::theme;
use crate::game::View;
use crate::map::{Cell, TownId};
use crate::model::{
    ArmyNews, BattleReport, CharacterNews, CityNews, CommandId, CommanderReport, CourierNews, Day, Delay, Encounter,
    Event, Fate, Happening, LeaderFate, Leaving, News, Report, Resolve, SeaNews, StoryNews, Theatre, TurnLength,
    wording,
};

/// Men lost that make an overrun, or any fight of a week, a headline.
const BLOODY: u64 = 1000;
/// Older ones than these are not listed.
const MOST: usize = 150;

/// In the order they are listed within a turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Story,
    GreatEvent,
    Treaties,
    Trespass,
    Battle,
    Aims,
    SeaFight,
    Fallen,
    Gale,
    Wreck,
    Landing,
    Siege,
    Quarter,
    Roads,
    War,
    Will,
    Letters,
    Scouts,
    Lookouts,
    Towns,
    Supply,
    Clash,
    Works,
    Weather,
    Troops,
    Fleets,
    Characters,
    Marches,
    Routine,
    Couriers,
}

impl Subject {
    pub fn name(self) -> &'static str {
        match self {
            Self::Story => "News",
            Self::GreatEvent => "A great event",
            Self::Will => "The will to fight",
            Self::Aims => "Conditions of victory",
            Self::Treaties => "War and peace",
            Self::Trespass => "Neutral ground",
            Self::Roads => "Roads and bridges",
            Self::Battle => "Battle report",
            Self::SeaFight => "Sea fight",
            Self::Gale => "A gale",
            Self::Wreck => "Lost at sea",
            Self::Landing => "A landing",
            Self::Fallen => "Killed or taken",
            Self::Works => "Before the walls",
            Self::Weather => "Weather",
            Self::Lookouts => "Lookouts",
            Self::Fleets => "The fleets",
            Self::Characters => "Characters",
            Self::Siege => "Cities",
            Self::Quarter => "The quarter",
            Self::War => "The war",
            Self::Letters => "From a corps commander",
            Self::Scouts => "Scouts",
            Self::Towns => "Towns taken",
            Self::Supply => "Supply",
            Self::Routine => "Pay and rations",
            Self::Clash => "A small action",
            Self::Troops => "The troops",
            Self::Marches => "Marches",
            Self::Couriers => "Couriers",
        }
    }

    pub fn accent(self) -> Color32 {
        if self <= Self::Will { theme::AMBER } else { theme::GOLD }
    }

    fn rule(self) -> Topic {
        match self {
            Self::GreatEvent | Self::Will => Topic::Will,
            Self::Story => Topic::Events,
            Self::Trespass => Topic::NeutralGround,
            Self::Roads => Topic::Bridges,
            Self::Aims => Topic::Conditions,
            Self::Treaties => Topic::Alliances,
            Self::Battle | Self::Clash => Topic::QuickBattle,
            Self::SeaFight => Topic::SeaFights,
            Self::Gale | Self::Weather => Topic::Weather,
            Self::Wreck => Topic::Upkeep,
            Self::Landing => Topic::Landings,
            Self::Fallen => Topic::Wounds,
            Self::Lookouts => Topic::SeaScouting,
            Self::Fleets => Topic::Sailing,
            Self::Characters => Topic::Errands,
            Self::Siege | Self::Works => Topic::Sieges,
            Self::Quarter => Topic::Treasury,
            Self::War => Topic::Contact,
            Self::Letters => Topic::CommandersDay,
            Self::Scouts => Topic::Reports,
            Self::Towns => Topic::Towns,
            Self::Supply | Self::Routine => Topic::Supply,
            Self::Troops => Topic::Commands,
            Self::Marches => Topic::Places,
            Self::Couriers => Topic::Couriers,
        }
    }

    fn of(news: &News, naval: bool) -> Self {
        match news {
            News::Sea(SeaNews::Lost { .. } | SeaNews::Drowned(_)) | News::Lost { fate: Fate::AtSea, .. } => Self::Wreck,
            News::Sea(SeaNews::Landed { .. }) => Self::Landing,
            News::Sea(SeaNews::Upkeep { .. }) => Self::Supply,
            News::Sea(SeaNews::Captured { .. }) => Self::War,
            News::Character(CharacterNews::Fell(LeaderFate::Killed | LeaderFate::Captured)) => Self::Fallen,
            News::Character(CharacterNews::Scouted { .. }) => Self::Scouts,
            News::Character(_) => Self::Characters,
            News::Commander(_) => Self::Letters,
            News::Courier(_) => Self::Couriers,
            News::Retreated { why: Leaving::DrivenOff, .. } => Self::Troops,
            News::Lost { .. } | News::Retreated { .. } | News::Rearguard | News::Starved(_) => Self::War,
            _ if naval => Self::Fleets,
            News::Marched(_) | News::Waited(_) | News::LeftColumn | News::ColumnDissolved => Self::Marches,
            News::Fed { .. } | News::Refilled(_) | News::Built(_) | News::Placed(_) => Self::Supply,
            _ => Self::Troops,
        }
    }
}

pub struct Dispatch {
    pub day: Day,
    pub subject: Subject,
    pub text: String,
    pub cell: Option<Cell>,
    /// A click on it selects these.
    pub commands: Vec<CommandId>,
    /// The fight whose report a click opens.
    pub report: Option<Event>,
    /// A corps commander's last word of the turn.
    pub letter: Option<CommanderReport>,
    /// From the turn just played.
    pub latest: bool,
    pub rule: Topic,
}

/// The rule behind a piece of news, where its subject is too wide to say.
fn rule_behind(news: &News) -> Option<Topic> {
    Some(match news {
        News::Retreated { .. } | News::Rearguard => Topic::Retreats,
        News::Starved(_) => Topic::Want,
        News::Waited(Delay::BridgeDown(_)) => Topic::Bridges,
        News::Waited(_) => Topic::Priority,
        News::LeftColumn | News::ColumnDissolved => Topic::Columns,
        News::Sea(SeaNews::Upkeep { .. }) => Topic::Upkeep,
        News::Character(CharacterNews::Scouted { .. }) => Topic::Agents,
        _ => return None,
    })
}

impl Dispatch {
    pub fn new(day: Day, subject: Subject, text: String, cell: Option<Cell>) -> Self {
        Self {
            day,
            subject,
            text,
            cell,
            commands: Vec::new(),
            report: None,
            letter: None,
            latest: false,
            rule: subject.rule(),
        }
    }

    pub fn heading(&self, theatre: &Theatre) -> String {
        format!("{} · {}", theatre.calendar.short(self.day), self.subject.name())
    }

    pub fn what_a_click_does(&self) -> &'static str {
        match self.subject {
            Subject::Quarter | Subject::Treaties => "Click for the treasury and treaties.",
            Subject::GreatEvent | Subject::Will | Subject::Aims => "Click for the state of the war.",
            _ if self.report.is_some() => "Click for the report.",
            _ if self.cell.is_some() => "Click to see the place.",
            subject => subject.name(),
        }
    }
}

pub fn write_up(view: &View, told: &[Vec<Event>]) -> Vec<Dispatch> {
    let earlier = last_letters(&view.theatre, told.iter().rev().skip(1).rev().flatten());
    let turn = |(age, events): (usize, &Vec<Event>)| {
        write_up_turn(view, events).into_iter().map(move |dispatch| Dispatch { latest: age == 0, ..dispatch })
    };
    let mut dispatches: Vec<Dispatch> = told.iter().rev().enumerate().flat_map(turn).take(MOST).collect();
    // Routine that he has already written of gets no second letter.
    for Dispatch { letter, commands, .. } in &mut dispatches {
        letter.take_if(|letter| {
            is_routine(letter) && earlier.get(&commands[0]).is_some_and(|old| says_the_same(old, letter))
        });
    }
    dispatches
}

pub fn is_routine(letter: &CommanderReport) -> bool {
    letter.men[1] == 0 && letter.resolve != Resolve::ToTheGuns
}

fn says_the_same(one: &CommanderReport, other: &CommanderReport) -> bool {
    (one.resolve, one.place) == (other.resolve, other.place)
}

/// Each commander's last word, if it still holds.
fn last_letters<'a>(
    theatre: &Theatre,
    events: impl IntoIterator<Item = &'a Event>,
) -> BTreeMap<CommandId, &'a CommanderReport> {
    let mut letters = BTreeMap::new();
    for event in events {
        match &event.what {
            Happening::Command { command, news: News::Commander(letter), .. } => _ = letters.insert(*command, letter),
            // What he meant to do about the enemy there is old news.
            Happening::Battle(battle) => letters.retain(|_, letter| letter.place != battle.cell),
            Happening::Capture { town, .. } => {
                letters.retain(|_, letter| is_routine(letter) || letter.place != theatre.map[*town].cell)
            }
            _ => {}
        }
    }
    letters
}

/// Whether it has a report that opens once the turn has been played back.
pub fn opens_by_itself(view: &View, event: &Event) -> bool {
    match &event.what {
        Happening::Battle(report) => is_headline(view, report) && report.encounter != Encounter::Delaying,
        Happening::SeaFight(fight) => fight.forces.iter().any(|force| force.side == view.side),
        Happening::Story(StoryNews::Message(_)) => true,
        Happening::Army { army, news } => wording::great_event(&view.theatre, *army, news).is_some(),
        _ => false,
    }
}

/// A week has too many small actions for each to be one.
pub fn is_headline(view: &View, report: &BattleReport) -> bool {
    match view.theatre.calendar.turn {
        TurnLength::Day if report.encounter == Encounter::Overrun => report.forces[1].lost() >= BLOODY,
        TurnLength::Day => report.encounter != Encounter::Skirmish,
        TurnLength::Week => {
            let lost: u64 = report.forces.iter().map(|force| force.lost()).sum();
            matches!(report.encounter, Encounter::Battle | Encounter::Assault) || lost >= BLOODY
        }
    }
}

pub fn write_up_turn(view: &View, events: &[Event]) -> Vec<Dispatch> {
    let (theatre, weekly) = (&view.theatre, view.theatre.calendar.turn == TurnLength::Week);
    let (mut dispatches, rest) = digest::sum_up(view, events);
    // Commands with the same news share a dispatch; in a week, even if it came on different days.
    let mut shared = BTreeMap::<(Option<CommandId>, Option<Cell>, String), (Day, Cell, &News, Vec<CommandId>)>::new();
    let is_told_of = |city: TownId| {
        events.iter().any(|event| match &event.what {
            Happening::Battle(report) => {
                report.encounter == Encounter::Assault && report.cell == theatre.map[city].cell
            }
            Happening::City { town, news, .. } => *town == city && matches!(news, CityNews::StarvedOut),
            _ => false,
        })
    };
    for event @ Event { day, what, .. } in rest {
        let (subject, cell) = match what {
            Happening::Command { news: News::Courier(CourierNews::Riding(_)), .. } => continue,
            Happening::Command { command, at, news } => {
                let told = wording::news_of(theatre, "", theatre.army_list.is_naval(*command), *at, news);
                let own = matches!(news, News::Commander(_)).then_some(*command);
                let key = (own, (!weekly).then_some(*at), told);
                let (.., commands) = shared.entry(key).or_insert((*day, *at, news, Vec::new()));
                if !commands.contains(command) {
                    commands.push(*command);
                }
                continue;
            }
            Happening::Field(_) | Happening::Story(StoryNews::Asked(_) | StoryNews::Coming(_)) => continue,
            Happening::Story(StoryNews::Treaty(..)) => (Subject::Treaties, None),
            Happening::Story(StoryNews::Points(..) | StoryNews::NewCondition(_)) => (Subject::Aims, None),
            Happening::Story(StoryNews::Answered(_)) => (Subject::War, None),
            Happening::Story(_) => (Subject::Story, None),
            Happening::Road { leg, .. } => (Subject::Roads, Some(theatre.map[*leg].middle())),
            Happening::Trespass { cell, .. } => (Subject::Trespass, Some(*cell)),
            Happening::Battle(report)
                if (weekly || report.encounter == Encounter::Overrun) && !is_headline(view, report) =>
            {
                (Subject::Clash, Some(report.cell))
            }
            Happening::Battle(report) => (Subject::Battle, Some(report.cell)),
            Happening::Sighting { report, .. } => (Subject::Scouts, Some(report.cell)),
            Happening::Vanished { cell, .. } => (Subject::Scouts, Some(*cell)),
            Happening::Contact { cell, .. }
            | Happening::Standoff { cell, .. }
            | Happening::SlippedAway { cell, .. } => (Subject::War, Some(*cell)),
            Happening::Capture { town, by } if *by == view.side && digest::is_minor(theatre, *town) => {
                (Subject::Marches, Some(theatre.map[*town].cell))
            }
            Happening::Capture { town, .. } if digest::is_minor(theatre, *town) || is_told_of(*town) => {
                (Subject::Towns, Some(theatre.map[*town].cell))
            }
            Happening::Capture { town, .. } if theatre.map[*town].city.is_none() => {
                (Subject::War, Some(theatre.map[*town].cell))
            }
            Happening::City {
                town,
                news: CityNews::Endured { .. } | CityNews::HeldBack { .. } | CityNews::Plundered { .. },
                ..
            } => (Subject::Works, Some(theatre.map[*town].cell)),
            Happening::Capture { town, .. } | Happening::City { town, .. } => {
                (Subject::Siege, Some(theatre.map[*town].cell))
            }
            Happening::FleetSighted { report, .. } => (Subject::Lookouts, Some(report.cell)),
            Happening::SeaFight(fight) => (Subject::SeaFight, Some(fight.cell)),
            Happening::Weather(weather) if weather.effect(&theatre.rules).sinking > 0 => (Subject::Gale, None),
            Happening::Weather(_) => (Subject::Weather, None),
            Happening::Quarter { .. } => (Subject::Quarter, None),
            Happening::WarDeclared { .. } => (Subject::Treaties, None),
            Happening::Army { news: ArmyNews::Ringed { cell, .. }, .. } => (Subject::War, Some(*cell)),
            Happening::Army { news: ArmyNews::Broken | ArmyNews::CommanderFell(_), .. } | Happening::Resigned(_) => {
                (Subject::GreatEvent, None)
            }
            Happening::Army { .. } => (Subject::Will, None),
            Happening::Condition { .. } => (Subject::Aims, None),
            Happening::SideOut(_) | Happening::GameOver(_) | Happening::Outlook(_) | Happening::SeaOutlook(_) => {
                (Subject::War, None)
            }
        };
        let report =
            matches!(what, Happening::Battle(_) | Happening::SeaFight(_) | Happening::Story(StoryNews::Message(_)))
                .then(|| event.clone());
        let text = wording::event(theatre, what);
        // Only the day's last word on a place is still true, and nothing is worth saying twice.
        dispatches.retain(|earlier| {
            let outdated =
                subject == Subject::Scouts && (earlier.day, earlier.subject, earlier.cell) == (*day, subject, cell);
            !outdated && (report.is_some() || earlier.text != text)
        });
        let rule = if matches!(what, Happening::Capture { .. }) { Topic::Towns } else { subject.rule() };
        dispatches.push(Dispatch { report, rule, ..Dispatch::new(*day, subject, text, cell) });
    }
    let mut last_letters = last_letters(theatre, events);
    for (day, at, news, commands) in shared.into_values() {
        let naval = theatre.army_list.is_naval(commands[0]);
        let text = wording::news_of(theatre, &who(view, &commands), naval, at, news);
        let dispatch = Dispatch::new(day, Subject::of(news, naval), text, Some(at));
        let is_his_last = |last: &&CommanderReport| matches!(news, News::Commander(it) if says_the_same(it, last));
        let letter = last_letters.get(&commands[0]).copied().filter(is_his_last).cloned();
        if letter.is_some() {
            last_letters.remove(&commands[0]);
        }
        dispatches.push(Dispatch { commands, letter, rule: rule_behind(news).unwrap_or(dispatch.rule), ..dispatch });
    }
    let enemy = |dispatch: &Dispatch| {
        let reports = dispatch
            .cell
            .filter(|_| dispatch.subject == Subject::Scouts)
            .and_then(|cell| view.knowledge.reports.get(&cell));
        reports.into_iter().flatten().filter(|report| !report.in_garrison).map(Report::likely_men).max()
    };
    let is_ours = |cell| theatre.map.city_at(cell).is_some_and(|city| view.is_friendly(city));
    let is_remote = |dispatch: &Dispatch| dispatch.subject == Subject::Siege && !dispatch.cell.is_some_and(is_ours);
    dispatches.sort_by_key(|it| {
        (it.subject, is_remote(it), it.letter.as_ref().is_some_and(is_routine), Reverse(enemy(it)), it.day)
    });
    dispatches
}
