//! A scenario's events and variants, as its file has them. See docs/events.md.

mod mentions;
mod parts;
pub mod prospects;

use serde::{Deserialize, Serialize};

pub use parts::{Part, Subject};

use super::format::{Aim, Doctrine, Scenario};
use crate::files::is_default;
use crate::map::{LegId, Map};
use crate::model::{LandWeather, Relation};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub briefing: String,
    /// In 100, that it is drawn in secret when none is chosen. With any, New game does not offer it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chance: u8,
    /// Commands, each with the town that it starts in instead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub starts: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub name: String,
    pub when: When,
    /// In 100, on each evening on which `when` holds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chance: Option<u8>,
    /// The end of a window. It fires on one of the evenings from that on which `when` holds to this, each as likely.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<String>,
    /// Days after which it may fire again. With none it fires once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub again_after: Option<u16>,
    pub then: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum When {
    All(Vec<When>),
    Any(Vec<When>),
    Not(Box<When>),
    From(String),
    Until(String),
    Holds {
        side: String,
        town: String,
    },
    /// `place` is a town or an area.
    Enters {
        side: String,
        place: String,
    },
    At {
        command: String,
        place: String,
    },
    Losses {
        side: String,
        percent: i32,
    },
    WillBelow {
        army: String,
        will: i32,
    },
    Won {
        side: String,
    },
    WonAt {
        side: String,
        place: String,
    },
    /// A character has been killed or taken.
    Fallen(String),
    Fired(String),
    After {
        event: String,
        days: i32,
    },
    Answered {
        event: String,
        answer: String,
    },
    Variant(String),
    /// Or its bridge is broken.
    RoadClosed {
        between: (String, String),
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    Message {
        to: Vec<String>,
        text: String,
    },
    Ask {
        side: String,
        text: String,
        answers: Vec<Answer>,
    },
    /// These three take in all that is under the command.
    Arrive(String),
    Withdraw(String),
    Surrender(String),
    Points {
        side: String,
        points: i32,
    },
    Will {
        army: String,
        change: i32,
    },
    Money {
        side: String,
        talents: i32,
    },
    Treaty {
        between: (String, String),
        relation: Relation,
    },
    Condition {
        side: String,
        aim: Aim,
        #[serde(default, skip_serializing_if = "is_default")]
        points: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        wins: bool,
    },
    Weather {
        kind: LandWeather,
        days: i32,
    },
    Doctrine {
        side: String,
        doctrine: Doctrine,
    },
    CloseRoad {
        between: (String, String),
    },
    BreakBridge {
        between: (String, String),
    },
    /// It mends a bridge too.
    OpenRoad {
        between: (String, String),
    },
    End {
        winner: String,
    },
    Draw,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    pub text: String,
    /// Beside the other answers', how often the computer gives it.
    #[serde(default = "usual_weight", skip_serializing_if = "is_the_usual_weight")]
    pub weight: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub then: Vec<Effect>,
}

/// The leg that an event means by the road between two places.
pub fn road_between(map: &Map, (one, other): &(String, String)) -> Option<LegId> {
    map.leg_to_close(map.town_named(one)?, map.town_named(other)?)
}

fn usual_weight() -> u8 {
    1
}

fn is_the_usual_weight(weight: &u8) -> bool {
    *weight == usual_weight()
}

impl Answer {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), weight: usual_weight(), then: Vec::new() }
    }
}

impl When {
    /// Those that it is made of.
    pub fn terms(&self) -> &[Self] {
        match self {
            Self::All(terms) | Self::Any(terms) => terms,
            Self::Not(term) => std::slice::from_ref(term),
            _ => &[],
        }
    }
}

impl Effect {
    pub fn answers(&self) -> &[Answer] {
        if let Self::Ask { answers, .. } = self { answers } else { &[] }
    }
}

impl Event {
    /// Those of its question. It asks one at the most.
    pub fn answers(&self) -> &[Answer] {
        self.then.iter().map(Effect::answers).find(|answers| !answers.is_empty()).unwrap_or_default()
    }

    /// With those of its answers.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.then.iter().chain(self.answers().iter().flat_map(|answer| &answer.then))
    }
}

impl Scenario {
    /// Conditions and doctrines that events bring are built in this order.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.events.iter().flat_map(Event::effects)
    }

    pub fn event_named(&self, name: &str) -> Option<usize> {
        self.events.iter().position(|event| super::edit::same(&event.name, name))
    }

    pub fn variant_named(&self, name: &str) -> Option<usize> {
        self.variants.iter().position(|variant| super::edit::same(&variant.name, name))
    }
}
