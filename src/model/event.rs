//! What happened, why, and who may know of it. Dispatches, playback, reports and JSON are all made from these.

use serde::{Deserialize, Serialize};

use super::{
    ArmyId, ArmyNews, BattleReport, CharacterNews, CityNews, CommandId, CommanderReport, Day, Delay, Errand,
    FleetReport, Leaving, Marched, Obstacle, Outcome, Outlook, Path, Quarter, Ration, Report, SeaFight, SeaNews,
    SeaOutlook, SideId, StoryNews, Train, Weather,
};
use crate::map::{Cell, LegId, TownId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub day: Day,
    pub audience: Audience,
    pub what: Happening,
}

/// A set of sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Audience(u8);

impl Audience {
    pub const EVERYONE: Self = Self(u8::MAX);

    pub fn includes(self, side: SideId) -> bool {
        self.0 & (1 << side.0) != 0
    }

    pub fn and(self, others: impl IntoIterator<Item = SideId>) -> Self {
        Self(self.0 | Self::from_iter(others).0)
    }
}

impl From<SideId> for Audience {
    fn from(side: SideId) -> Self {
        Self(1 << side.0)
    }
}

impl FromIterator<SideId> for Audience {
    fn from_iter<I: IntoIterator<Item = SideId>>(sides: I) -> Self {
        Self(sides.into_iter().fold(0, |set, side| set | Self::from(side).0))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Happening {
    /// Something that befell one command or character.
    Command {
        command: CommandId,
        at: Cell,
        news: News,
    },
    Sighting {
        by: SideId,
        report: Report,
    },
    /// Troops reported earlier are there no longer.
    Vanished {
        by: SideId,
        side: SideId,
        cell: Cell,
    },
    Contact {
        cell: Cell,
        sides: [SideId; 2],
        fought_on: Day,
    },
    Standoff {
        cell: Cell,
        sides: [SideId; 2],
    },
    SlippedAway {
        cell: Cell,
        side: SideId,
    },
    Battle(Box<BattleReport>),
    /// A moment of a battle on the field.
    Field(super::FieldEvent),
    /// Stands in for a fight in a forecast.
    Outlook(Box<Outlook>),
    FleetSighted {
        by: SideId,
        report: FleetReport,
    },
    SeaFight(Box<SeaFight>),
    /// Stands in for a sea fight in a forecast.
    SeaOutlook(Box<SeaOutlook>),
    /// That of the week just ended.
    Weather(Weather),
    Capture {
        town: TownId,
        by: SideId,
    },
    /// `by` is the side that acts.
    City {
        town: TownId,
        by: SideId,
        news: CityNews,
    },
    Quarter {
        side: SideId,
        accounts: Quarter,
    },
    WarDeclared {
        by: SideId,
        on: SideId,
    },
    Army {
        army: ArmyId,
        news: ArmyNews,
    },
    /// The theatre's condition with this place in its list is settled.
    Condition {
        nth: usize,
        met: bool,
    },
    Story(StoryNews),
    Road {
        leg: LegId,
        news: super::RoadNews,
    },
    /// A division is the first of its side on neutral ground: the map's area with this place in its list.
    Trespass {
        area: usize,
        side: SideId,
        cell: Cell,
    },
    Resigned(SideId),
    SideOut(SideId),
    GameOver(Outcome),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    Marched(Marched),
    Waited(Delay),
    Courier(CourierNews),
    /// It lost sight of the lead and marches on by itself.
    LeftColumn,
    ColumnDissolved,
    Retreated {
        path: Path,
        why: Leaving,
    },
    Rearguard,
    Fatigued(Exertion),
    Recovered,
    Rallied,
    /// Men lost to a week of forced marches.
    Stragglers(u32),
    Lost {
        fate: Fate,
        men: u32,
    },
    TookCommand,
    /// A reinforcement has come on the map.
    Arrived,
    /// The week's food, and the organic supply left after it.
    Fed {
        ration: Ration,
        left: u8,
    },
    /// Men lost to hunger.
    Starved(u32),
    /// It refilled from a train, or with none from its city's stores.
    Refilled(Option<Train>),
    Built(Train),
    Placed(TownId),
    TrainsLost {
        trains: u32,
        to: SideId,
    },
    Undone {
        what: Undertaking,
        why: Obstacle,
    },
    Detached {
        from: CommandId,
    },
    Joined(CommandId),
    PutUnder(CommandId),
    /// It has left the map on a strategic move.
    SetOut {
        to: TownId,
        arrives: Day,
    },
    EnteredGarrison,
    LeftGarrison,
    Sea(SeaNews),
    Character(CharacterNews),
    /// From the commander of a headquarters with a task.
    Commander(CommanderReport),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Undertaking {
    Errand(Errand),
    Transfer,
    StrategicMove,
    Garrison,
    Embark,
    Land,
    Load,
    Escort,
    FormFleet,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CourierNews {
    FollowOnSent(TownId),
    Riding(Path),
    Delivered {
        path: Path,
        holds_from: Day,
    },
    Blocked,
    /// A later order got there first.
    Overtaken,
    /// The order was to fall back, and there is no enemy to fall back from.
    Lapsed,
    RecipientLost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exertion {
    ForcedMarch,
    Battle,
    Retreat,
    Piquets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Destroyed,
    Surrendered,
    /// A headquarters whose side is out of the game.
    Disbanded,
    /// With the city that it garrisoned, or was sent to.
    TakenWithCity,
    /// With the last of its ships, or of those that carried it.
    AtSea,
    /// Ringed, or broken with no way home (V4).
    Capitulated,
    /// Of a broken army, on reaching its base. Its men are not counted as lost.
    WentHome,
    /// By the road that a condition names (V5). Nor are these.
    LeftTheMap,
    /// A reinforcement, whose army broke before it came. Nor are these.
    CalledOff,
    /// By an event of the scenario (E2). Nor are these.
    Recalled,
}

impl Fate {
    pub fn leaves_its_men_alive(self) -> bool {
        matches!(self, Self::WentHome | Self::LeftTheMap | Self::CalledOff | Self::Recalled)
    }
}

impl Happening {
    /// The command's news, if it is of that kind.
    pub fn news(&self) -> Option<(CommandId, &News)> {
        match self {
            Self::Command { command, news, .. } => Some((*command, news)),
            _ => None,
        }
    }

    /// The command that moved, and how.
    pub fn movement(&self) -> Option<(CommandId, &Path)> {
        match self.news()? {
            (command, News::Marched(Marched { path, .. }) | News::Retreated { path, .. }) => Some((command, path)),
            _ => None,
        }
    }

    /// Its name in the JSON report. Programs rely on these.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Command { news, .. } => match news {
                News::Marched(_) => "march",
                News::Waited(_) => "wait",
                News::Courier(_) => "courier",
                News::LeftColumn | News::ColumnDissolved => "column",
                News::Retreated { .. } | News::Rearguard => "retreat",
                News::Fatigued(_) | News::Recovered | News::Rallied => "condition",
                News::Stragglers(_) | News::Starved(_) => "attrition",
                News::Fed { .. } => "forage",
                News::Refilled(_) | News::Built(_) | News::Placed(_) | News::TrainsLost { .. } => "supply",
                News::Undone { .. } => "wait",
                News::Detached { .. } | News::Joined(_) | News::PutUnder(_) | News::SetOut { .. } => "transfer",
                News::EnteredGarrison | News::LeftGarrison => "garrison",
                News::Lost { .. } => "lost",
                News::TookCommand | News::Character(_) => "character",
                News::Sea(SeaNews::Embarked { .. }) => "embark",
                News::Sea(SeaNews::Landed { .. }) => "landing",
                News::Sea(SeaNews::EnteredPort | SeaNews::LeftPort) => "port",
                News::Sea(SeaNews::Upkeep { .. }) => "upkeep",
                News::Sea(SeaNews::Lost { .. } | SeaNews::Drowned(_)) => "wreck",
                News::Sea(SeaNews::PrizesSold { .. } | SeaNews::Captured { .. }) => "prize",
                News::Sea(SeaNews::Formed { .. }) => "transfer",
                News::Commander(_) => "letter",
                News::Arrived => "reinforcement",
            },
            Self::Sighting { .. } | Self::Vanished { .. } | Self::FleetSighted { .. } => "sighting",
            Self::SeaFight(_) => "sea_fight",
            Self::SeaOutlook(_) => "contact",
            Self::Weather(_) => "weather",
            Self::Contact { .. } | Self::Standoff { .. } | Self::SlippedAway { .. } | Self::Outlook(_) => "contact",
            Self::Battle(report) if report.encounter == super::Encounter::Skirmish => "skirmish",
            Self::Battle(report) if report.encounter == super::Encounter::Assault => "assault",
            Self::Battle(report) if report.encounter == super::Encounter::Overrun => "overrun",
            Self::Battle(_) => "battle",
            Self::Army { news: ArmyNews::Deserters(_), .. } => "attrition",
            Self::Army { news: ArmyNews::CommanderFell(_), .. } => "character",
            Self::Army { news: ArmyNews::Broken, .. } | Self::Condition { .. } => "result",
            Self::Army { .. } => "condition",
            Self::City { news: CityNews::Plundered { .. }, .. } => "plunder",
            Self::City { .. } => "siege",
            Self::Quarter { .. } => "treasury",
            Self::WarDeclared { .. } => "treaty",
            Self::Field(event) => ["fire", "charge", "melee", "rout", "character"][event.kind as usize],
            Self::Story(news) => match news {
                StoryNews::Fired(_) => "event",
                StoryNews::Message(_) => "story",
                StoryNews::Asked(_) | StoryNews::Answered(_) => "question",
                StoryNews::Coming(_) => "reinforcement",
                StoryNews::Points(..) | StoryNews::NewCondition(_) => "result",
                StoryNews::Talents(..) => "treasury",
                StoryNews::Treaty(..) => "treaty",
                StoryNews::Weather(_) => "weather",
            },
            Self::Road { .. } => "road",
            Self::Trespass { .. } => "treaty",
            Self::Capture { .. } => "capture",
            Self::Resigned(_) | Self::SideOut(_) | Self::GameOver(_) => "result",
        }
    }
}

/// How many places the events' marches and retreats took on each road.
pub fn road_use<'a>(events: impl IntoIterator<Item = &'a Event>) -> std::collections::BTreeMap<LegId, Vec<CommandId>> {
    let mut users = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (command, path) in events.into_iter().filter_map(|event| event.what.movement()) {
        for &leg in &path.legs {
            users.entry(leg).or_default().push(command);
        }
    }
    users
}
