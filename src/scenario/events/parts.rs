//! Each condition and effect as a row of words and blanks. Its sentence, its controls in the editor, its checks and its
//! renaming all read that row.

use std::ops::RangeInclusive;

use Part::{Name, Number, Words};

use super::{Answer, Effect, Event, When};
use crate::model::{LandWeather, Options, Relation, wording};
use crate::scenario::format::{Aim, Doctrine};
use crate::text::{count, list};

/// What a name must be the name of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Side,
    Town,
    /// A town or an area.
    Place,
    Army,
    Command,
    Character,
    Event,
    Answer,
    Variant,
    Date,
}

impl Subject {
    pub fn noun(self) -> &'static str {
        ["side", "town", "town or area", "army", "command", "character", "event", "answer", "variant", "date"]
            [self as usize]
    }
}

pub enum Part<'a> {
    Words(&'static str),
    Name(Subject, &'a mut String),
    /// With what it is, for a complaint.
    Number(&'static str, &'a mut i32, RangeInclusive<i32>),
    Text(&'a mut String),
    /// By its two ends, and whether it must have a bridge.
    Road(&'a mut (String, String), bool),
    Sides(&'a mut Vec<String>),
    Relation(&'a mut Relation),
    Weather(&'a mut LandWeather),
    Aim(&'a mut Aim),
    Wins(&'a mut bool),
    Doctrine(&'a mut Doctrine),
    Answers(&'a mut Vec<Answer>),
}

impl When {
    /// One that is made of others has none.
    pub fn parts(&mut self) -> Vec<Part<'_>> {
        match self {
            Self::All(_) | Self::Any(_) | Self::Not(_) => Vec::new(),
            Self::From(date) => vec![Words("it is"), Name(Subject::Date, date), Words("or later")],
            Self::Until(date) => vec![Words("it is"), Name(Subject::Date, date), Words("or earlier")],
            Self::Holds { side, town } => {
                vec![Name(Subject::Town, town), Words("is held by"), Name(Subject::Side, side)]
            }
            Self::Enters { side, place } => {
                vec![Words("troops of"), Name(Subject::Side, side), Words("are in"), Name(Subject::Place, place)]
            }
            Self::At { command, place } => {
                vec![Name(Subject::Command, command), Words("is in"), Name(Subject::Place, place)]
            }
            Self::Losses { side, percent } => vec![
                Words("the losses of"),
                Name(Subject::Side, side),
                Words("reach"),
                Number("The share", percent, 1..=100),
                Words("per cent"),
            ],
            Self::WillBelow { army, will } => {
                vec![
                    Words("the will of"),
                    Name(Subject::Army, army),
                    Words("is under"),
                    Number("The will", will, 1..=100),
                ]
            }
            Self::Won { side } => vec![Words("a battle has been won by"), Name(Subject::Side, side)],
            Self::WonAt { side, place } => {
                vec![
                    Words("a battle at"),
                    Name(Subject::Place, place),
                    Words("has been won by"),
                    Name(Subject::Side, side),
                ]
            }
            Self::Fallen(who) => vec![Name(Subject::Character, who), Words("is killed or taken")],
            Self::Fired(event) => vec![Name(Subject::Event, event), Words("has fired")],
            Self::After { event, days } => vec![
                Name(Subject::Event, event),
                Words("fired at least"),
                Number("The number of days", days, 1..=10_000),
                Words("days ago"),
            ],
            Self::Answered { event, answer } => {
                vec![Name(Subject::Event, event), Words("was answered"), Name(Subject::Answer, answer)]
            }
            Self::Variant(name) => vec![Words("the variant is"), Name(Subject::Variant, name)],
            Self::RoadClosed { between } => {
                vec![Words("the road"), Part::Road(between, false), Words("is closed or its bridge broken")]
            }
        }
    }

    /// With those of all that it is made of.
    pub fn all_parts(&mut self) -> Vec<Part<'_>> {
        match self {
            Self::All(terms) | Self::Any(terms) => terms.iter_mut().flat_map(Self::all_parts).collect(),
            Self::Not(term) => term.all_parts(),
            plain => plain.parts(),
        }
    }

    fn in_words(&self, spelling: Spelling) -> String {
        let term = |term: &Self| match term {
            Self::All(terms) | Self::Any(terms) if terms.len() > 1 => format!("({})", term.in_words(spelling)),
            _ => term.in_words(spelling),
        };
        // A denial would seem to take in all that follows it.
        let among = |one: &Self| if matches!(one, Self::Not(_)) { format!("({})", term(one)) } else { term(one) };
        let joined = |terms: &[Self], word| match terms {
            [lone] => term(lone),
            _ => terms.iter().map(among).collect::<Vec<_>>().join(word),
        };
        match self {
            Self::All(terms) if terms.is_empty() => "the first day is over".into(),
            Self::Any(terms) if terms.is_empty() => "never".into(),
            Self::All(terms) => joined(terms, " and "),
            Self::Any(terms) => joined(terms, " or "),
            Self::Not(inner) => format!("it is not so that {}", term(inner)),
            plain => in_words(plain.clone().parts(), spelling),
        }
    }
}

impl Effect {
    pub fn parts(&mut self) -> Vec<Part<'_>> {
        let side = |side| Name(Subject::Side, side);
        let points = |points| Number("The number of points", points, 0..=1000);
        match self {
            Self::Message { to, text } => vec![Words("tell"), Part::Sides(to), Part::Text(text)],
            Self::Ask { side: whom, text, answers } => {
                vec![Words("ask"), side(whom), Part::Text(text), Part::Answers(answers)]
            }
            Self::Arrive(command) => vec![Name(Subject::Command, command), Words("arrives")],
            Self::Withdraw(command) => vec![Name(Subject::Command, command), Words("is called away")],
            Self::Surrender(command) => vec![Name(Subject::Command, command), Words("surrenders")],
            Self::Points { side: whom, points: many } => vec![Words("give"), side(whom), points(many), Words("points")],
            Self::Will { army, change } => {
                vec![
                    Words("the will of"),
                    Name(Subject::Army, army),
                    Words("changes by"),
                    Number("The change", change, -100..=100),
                ]
            }
            Self::Money { side: whose, talents } => {
                let talents = Number("The number of talents", talents, -1_000_000..=1_000_000);
                vec![Words("the treasury of"), side(whose), Words("changes by"), talents]
            }
            Self::Treaty { between: (one, other), relation } => {
                vec![side(one), Words("and"), side(other), Words("are now"), Part::Relation(relation)]
            }
            Self::Condition { side: whose, aim, points: many, wins } => {
                let words = [Words("a new aim for"), side(whose), Words("is to"), Part::Aim(aim)];
                words.into_iter().chain([Words("for"), points(many), Words("points"), Part::Wins(wins)]).collect()
            }
            Self::Weather { kind, days } => {
                vec![
                    Words("there is"),
                    Part::Weather(kind),
                    Words("for"),
                    Number("The number of days", days, 1..=365),
                    Words("days"),
                ]
            }
            Self::Doctrine { side: whose, doctrine } => {
                vec![Words("the computer plays"), side(whose), Words("by a new doctrine"), Part::Doctrine(doctrine)]
            }
            Self::CloseRoad { between } => vec![Words("the road"), Part::Road(between, false), Words("is closed")],
            Self::BreakBridge { between } => vec![Words("the bridge"), Part::Road(between, true), Words("is broken")],
            Self::OpenRoad { between } => {
                vec![Words("the road"), Part::Road(between, false), Words("is opened or mended")]
            }
            Self::End { winner } => vec![Words("the war is won by"), side(winner)],
            Self::Draw => vec![Words("the war ends in a draw")],
        }
    }
}

/// How a name is put in a sentence.
pub type Spelling<'a> = &'a dyn Fn(Subject, &str) -> String;

fn in_words(parts: Vec<Part>, spelling: Spelling) -> String {
    let mut words = Vec::<String>::new();
    for part in parts {
        let is_after_one = words.last().is_some_and(|last| last == "1");
        words.push(match part {
            Words(text) if is_after_one => text.replace("days", "day").replace("points", "point"),
            Words(text) => text.into(),
            Name(subject, name) => spelling(subject, name),
            Number(_, number, range) if *range.start() < 0 => wording::signed(*number),
            Number(_, number, _) => number.to_string(),
            Part::Text(text) => format!("“{text}”"),
            Part::Road((one, other), _) => format!("{one}–{other}"),
            Part::Sides(sides) if sides.is_empty() => "nobody".into(),
            Part::Sides(sides) => list(sides.iter().map(|side| spelling(Subject::Side, side))),
            Part::Relation(relation) => wording::relation(*relation).into(),
            Part::Weather(weather) => weather.name().into(),
            Part::Aim(Aim::Take(town)) => format!("take {town}"),
            Part::Aim(Aim::Hold(town)) => format!("hold {town}"),
            Part::Aim(Aim::Break(army)) => format!("break {army}"),
            Part::Aim(Aim::LossesUnder(share)) => format!("keep losses under {share}%"),
            Part::Aim(Aim::Leave(town, share)) => format!("march {share}% of the men off the map at {town}"),
            Part::Wins(true) => "and the war".into(),
            Part::Wins(false) | Part::Doctrine(_) => continue,
            Part::Answers(answers) => {
                let answer =
                    |answer: &Answer| format!("“{}”: {}", answer.text, effects_in_words(&answer.then, spelling));
                format!("({})", answers.iter().map(answer).collect::<Vec<_>>().join(". "))
            }
        });
    }
    words.join(" ")
}

fn effects_in_words(effects: &[Effect], spelling: Spelling) -> String {
    let each: Vec<String> = effects.iter().map(|effect| in_words(effect.clone().parts(), spelling)).collect();
    if each.is_empty() { "nothing happens".into() } else { each.join("; ") }
}

impl Event {
    pub fn in_words(&self, spelling: Spelling) -> String {
        let chance = match (&self.by, self.chance) {
            (Some(last), _) => format!(", on some evening up to {}", spelling(Subject::Date, last)),
            (None, Some(chance)) => format!(", with {chance} chances in 100 each evening"),
            (None, None) => String::new(),
        };
        let again = self.again_after.map(|days| format!(" It may fire again after {}.", count(days.into(), "day")));
        let (when, then) = (self.when.in_words(spelling), effects_in_words(&self.then, spelling));
        let stop = if then.ends_with(".”") { "" } else { "." };
        format!("When {when}{chance}: {then}{stop}{}", again.unwrap_or_default())
    }
}
