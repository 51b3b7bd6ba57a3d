//! Turns as the command line prints them, for people and as JSON. Programs rely on every field here.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use serde::Serialize;

use super::{Forecast, Game, View};
use crate::map::{Cell, Leg, TownId};
use crate::model::{
    Army, ArmyState, Audience, Character, CityState, Command, Event, ForceReport, Happening, KnownWill, Options,
    Ratings, SideId, Theatre, road_use, wording,
};
use crate::text::list;

#[derive(Default, Serialize)]
pub struct Report {
    turns: Vec<Turn>,
    result: Option<Verdict>,
}

#[derive(Serialize)]
struct Verdict {
    winner: Option<String>,
    /// It and its allies.
    winners: Vec<String>,
    grade: &'static str,
    reason: &'static str,
    story: Vec<String>,
    armies: Vec<TollLine>,
}

#[derive(Serialize)]
struct TollLine {
    name: String,
    side: String,
    /// All that it had, as V1 counts them.
    men: u64,
    lost: u64,
}

#[derive(Serialize)]
struct Turn {
    turn: u32,
    date: String,
    #[serde(skip)]
    date_in_text: String,
    hash: String,
    commands: Vec<CommandLine>,
    roads: Vec<RoadLine>,
    events: Vec<EventLine>,
    /// What the viewer has heard of other sides. Empty in the umpire's report.
    reports: Vec<ReportLine>,
    scores: Vec<ScoreLine>,
    /// With a viewer, the enemy's will is an estimate.
    armies: Vec<ArmyLine>,
    cities: Vec<CityLine>,
    /// With a viewer, only that side's.
    treasuries: Vec<TreasuryLine>,
    /// With a viewer, only that side's.
    characters: Vec<CharacterLine>,
    /// That of the last week to have ended. Null in a campaign with no fleets.
    weather: Option<&'static str>,
}

#[derive(Serialize)]
struct CharacterLine {
    name: String,
    side: String,
    town: Option<String>,
    hex: Cell,
    /// In words: "leads 1st Mixed", "captured at Acre".
    post: String,
    /// False once killed or captured.
    active: bool,
    wounded: bool,
    /// As a wound leaves them.
    ratings: Ratings,
}

#[derive(Serialize)]
struct CommandLine {
    name: String,
    side: String,
    kind: &'static str,
    town: Option<String>,
    hex: Cell,
    strength: u32,
    fatigued: bool,
    routed: bool,
    garrison: bool,
    /// Counts of it (B6).
    disorder: usize,
    /// Organic supply. Null for a command that needs none.
    supply: Option<u8>,
    trains: u32,
    /// The names that orders call them by.
    regiments: Vec<String>,
    squadrons: Vec<String>,
    /// The fleet or armada that carries it.
    aboard: Option<String>,
}

#[derive(Serialize)]
struct CityLine {
    name: String,
    owner: Option<String>,
    /// In levels.
    walls: f64,
    stores: u8,
    tax: u16,
    invested: bool,
    /// Its harbour is closed.
    blockaded: bool,
}

#[derive(Serialize)]
struct TreasuryLine {
    side: String,
    talents: u32,
    spare_stores: u8,
}

#[derive(Serialize)]
struct RoadLine {
    between: [String; 2],
    used: usize,
    capacity: u16,
}

#[derive(Serialize)]
struct EventLine {
    kind: &'static str,
    text: String,
    date: String,
    known_to: Vec<String>,
    #[serde(flatten)]
    fight: Option<FightLine>,
}

#[derive(Serialize)]
struct FightLine {
    winner: String,
    /// The winner's first.
    forces: [ForceLine; 2],
}

#[derive(Serialize)]
struct ForceLine {
    side: String,
    men: u64,
    /// With the prisoners.
    lost: u64,
    prisoners: u64,
}

#[derive(Serialize)]
struct ArmyLine {
    name: String,
    side: String,
    will: u8,
    broken: bool,
}

#[derive(Serialize)]
struct ReportLine {
    side: String,
    town: Option<String>,
    hex: Cell,
    date: String,
    #[serde(skip)]
    date_in_text: String,
    text: String,
}

#[derive(Serialize)]
struct ScoreLine {
    side: String,
    points: u64,
}

impl Report {
    /// Adds the turn just played, as the umpire or one side knows it.
    pub fn add_last_turn(&mut self, game: &Game, viewer: Option<SideId>) {
        self.note_result(game);
        let Some(record) = game.history().last() else { return };
        let (theatre, view) = (&**game.theatre(), viewer.map(|side| game.view(side)));
        let events: Vec<&Event> =
            record.events.iter().filter(|event| viewer.is_none_or(|side| event.audience.includes(side))).collect();
        let truth = game.snapshot();
        let (commands, characters, owners, cities) = match &view {
            Some(view) => (&view.commands, &view.characters, &view.knowledge.owners, &view.knowledge.cities),
            None => (&truth.commands, &truth.characters, &truth.owners, &truth.cities),
        };
        let city = |(&town, city): (&TownId, &CityState)| CityLine {
            name: theatre.town_name(town).into(),
            owner: owners[town.index()].map(|side| theatre.side_name(side).into()),
            walls: f64::from(city.walls) / f64::from(CityState::TENTHS),
            stores: city.stores,
            tax: city.tax,
            invested: city.investment.is_some(),
            blockaded: city.blockade.is_some(),
        };
        let is_shown = |side| viewer.is_none_or(|viewer| viewer == side);
        let treasury = |side: SideId| TreasuryLine {
            side: theatre.side_name(side).into(),
            talents: truth.standings[side.index()].treasury,
            spare_stores: truth.standings[side.index()].spare_stores,
        };
        // The true score is told once the game is over.
        let scorer = view.as_ref().filter(|_| self.result.is_none());
        let score = |side: SideId| ScoreLine {
            side: theatre.side_name(side).into(),
            points: scorer.map_or(record.scores[side.index()], |view| view.score(side)).total(),
        };
        let army = |(army, known): (&Army, &KnownWill)| ArmyLine {
            name: army.name.clone(),
            side: theatre.side_name(army.side).into(),
            will: known.will,
            broken: known.broken,
        };
        let wills = &scorer.map_or(&truth.board, |view| &view.knowledge.board).wills;
        // A week's turn has seven days of traffic; the last is the one that `date` names.
        let used = road_use(events.iter().copied().filter(|event| event.day == game.today()));
        let road = |(id, leg): (_, &Leg)| RoadLine {
            between: leg.ends.map(|town| theatre.town_name(town).into()),
            used: used.get(&id).map_or(0, Vec::len),
            capacity: leg.capacity,
        };
        let turn = Turn {
            turn: game.turns_played(),
            date: theatre.calendar.iso(game.today()),
            date_in_text: wording::date(theatre.calendar, game.today()),
            hash: record.hash.clone(),
            commands: commands.iter().map(|command| command_line(theatre, command)).collect(),
            roads: theatre.map.legs().map(road).collect(),
            events: events.iter().map(|event| event_line(theatre, event, viewer)).collect(),
            reports: view.as_ref().map(report_lines).unwrap_or_default(),
            characters: characters.iter().map(|one| character_line(theatre, one)).collect(),
            weather: theatre.army_list.has_fleets().then(|| truth.weather.name()),
            scores: theatre.side_ids().map(score).collect(),
            armies: theatre.armies.list.iter().zip(wills).map(army).collect(),
            cities: cities.iter().map(city).collect(),
            treasuries: theatre.side_ids().filter(|&side| is_shown(side)).map(treasury).collect(),
        };
        self.turns.push(turn);
    }

    pub fn note_result(&mut self, game: &Game) {
        let theatre = game.theatre();
        let name = |side| theatre.side_name(side).into();
        let toll = |state: &ArmyState| {
            let army = theatre.army(state.army);
            TollLine { name: army.name.clone(), side: name(army.side), men: state.men, lost: state.lost }
        };
        self.result = game.outcome().map(|outcome| Verdict {
            winner: outcome.winner.map(name),
            winners: theatre.side_ids().filter(|&side| theatre.is_friend(side, outcome.winner)).map(name).collect(),
            grade: outcome.grade().name(),
            reason: outcome.reason.name(),
            story: game.story(),
            armies: game.snapshot().standings.iter().flat_map(|standing| &standing.armies).map(toll).collect(),
        });
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report holds only what JSON can write")
    }
}

fn town_name(theatre: &Theatre, cell: Cell) -> Option<String> {
    theatre.map.town_at(cell).map(|town| theatre.town_name(town).into())
}

fn command_line(theatre: &Theatre, command: &Command) -> CommandLine {
    CommandLine {
        name: theatre.command_name(command.id()).into(),
        side: theatre.side_name(command.identity.side).into(),
        kind: command.kind().name(),
        town: town_name(theatre, command.cell()),
        hex: command.cell(),
        strength: command.troops.men() + command.ships.crews(&theatre.rules),
        fatigued: command.condition.fatigued,
        routed: command.condition.routed(),
        garrison: command.position.in_garrison,
        disorder: command.condition.disorder.len(),
        supply: command.kind().is_division().then(|| command.baggage.points(&theatre.rules)),
        trains: command.baggage.trains(),
        squadrons: command.ships.squadrons.iter().map(|squadron| theatre.command_name(squadron.id).into()).collect(),
        aboard: command.position.aboard.map(|ships| theatre.command_name(ships).into()),
        regiments: command.troops.regiments.iter().map(|regiment| theatre.command_name(regiment.id).into()).collect(),
    }
}

fn character_line(theatre: &Theatre, character: &Character) -> CharacterLine {
    CharacterLine {
        name: theatre.command_name(character.id).into(),
        side: theatre.side_name(character.side).into(),
        town: town_name(theatre, character.cell),
        hex: character.cell,
        post: wording::posting(theatre, character),
        active: character.is_active(),
        wounded: character.wounded_until.is_some(),
        ratings: character.ratings_today(theatre),
    }
}

fn event_line(theatre: &Theatre, event: &Event, viewer: Option<SideId>) -> EventLine {
    let scouts = match event.what {
        Happening::Sighting { by, .. } | Happening::Vanished { by, .. } | Happening::FleetSighted { by, .. }
            if viewer.is_none() =>
        {
            format!("{} learned: ", theatre.side_name(by))
        }
        _ => String::new(),
    };
    let audience = viewer.map_or(event.audience, Audience::from);
    let told = theatre.side_ids().filter(|&side| audience.includes(side));
    let force = |force: &ForceReport| ForceLine {
        side: theatre.side_name(force.side).into(),
        men: force.men(),
        lost: force.lost(),
        prisoners: force.prisoners(),
    };
    let fight = match &event.what {
        Happening::Battle(report) => Some(FightLine {
            winner: theatre.side_name(report.forces[0].side).into(),
            forces: report.forces.each_ref().map(force),
        }),
        _ => None,
    };
    EventLine {
        fight,
        kind: event.what.kind(),
        text: scouts + &wording::event(theatre, &event.what),
        date: theatre.calendar.iso(event.day),
        known_to: told.map(|side| theatre.side_name(side).into()).collect(),
    }
}

/// Of troops, and then of ships.
fn report_lines(view: &View) -> Vec<ReportLine> {
    let theatre = &view.theatre;
    let line = |side, hex, day, text| ReportLine {
        side: theatre.side_name(side).into(),
        town: town_name(theatre, hex),
        hex,
        date: theatre.calendar.iso(day),
        date_in_text: wording::date(theatre.calendar, day),
        text,
    };
    let troops = view.reports().map(|seen| line(seen.side, seen.cell, seen.day, wording::sighting(theatre, seen)));
    let ships =
        view.fleet_reports().map(|seen| line(seen.side, seen.cell, seen.day, wording::fleet_sighting(theatre, seen)));
    troops.chain(ships).collect()
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let place = |town: &Option<String>, hex: Cell| town.clone().unwrap_or_else(|| format!("hex {hex}"));
        for turn in &self.turns {
            writeln!(f, "Turn {}, {}", turn.turn, turn.date_in_text)?;
            turn.events.iter().try_for_each(|event| writeln!(f, "  {}", event.text))?;
            for road in turn.roads.iter().filter(|road| road.used > 0) {
                writeln!(f, "  Road {}–{}: {} of {}", road.between[0], road.between[1], road.used, road.capacity)?;
            }
            let mut stacks = BTreeMap::<_, Vec<&str>>::new();
            for command in &turn.commands {
                stacks.entry((&command.side, place(&command.town, command.hex))).or_default().push(&command.name);
            }
            for ((side, place), names) in stacks {
                writeln!(f, "  {side} at {place}: {}", names.join(", "))?;
            }
            for ReportLine { side, town, hex, date_in_text, text, .. } in &turn.reports {
                writeln!(f, "  {side} reported at {} on {date_in_text}: {text}", place(town, *hex))?;
            }
            let scores: Vec<String> =
                turn.scores.iter().map(|score| format!("{} {}", score.side, score.points)).collect();
            let wills: Vec<String> = turn.armies.iter().map(|army| format!("{} {}", army.name, army.will)).collect();
            writeln!(f, "  Will: {}", wills.join(", "))?;
            writeln!(f, "  Score: {}\n", scores.join(", "))?;
        }
        match &self.result {
            Some(Verdict { winner: Some(_), winners, grade, story, .. }) => {
                write!(f, "{}\nThe victory is {grade}.\nResult: victory to {}.", story.join(" "), list(winners))
            }
            Some(Verdict { story, .. }) => write!(f, "{}\nResult: a draw.", story.join(" ")),
            None => write!(f, "The game goes on."),
        }
    }
}

/// The march table and the warnings, as text.
pub fn forecast(view: &View, forecast: &Forecast) -> String {
    let mut text = String::new();
    for (&command, entries) in &forecast.timetable {
        let _ = writeln!(text, "{}", view.theatre.command_name(command));
        for entry in entries {
            let line = format!("  {}: {}. {}", view.theatre.calendar.short(entry.day), entry.headline, entry.detail);
            let _ = writeln!(text, "{}", line.trim_end());
        }
    }
    for warning in &forecast.warnings {
        let _ = writeln!(text, "{}. {}", warning.concern.title(), warning.text);
    }
    text
}
