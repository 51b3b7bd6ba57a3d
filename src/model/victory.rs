//! What a side fights for, how the war stands, and how it ends (V5 to V7).

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{ArmyId, Day, Relations, SideId, Theatre, options};
use crate::files::is_default;
use crate::map::TownId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VictoryCondition {
    pub side: SideId,
    pub aim: Aim,
    pub points: u32,
    /// Meeting it ends the war.
    pub wins: bool,
    /// It counts only once an event has brought it in (E2).
    pub waits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Take {
        town: TownId,
        by: Option<Day>,
    },
    Hold {
        town: TownId,
        until: Option<Day>,
    },
    Break(ArmyId),
    /// Per cent of the side's men.
    LossesUnder(u8),
    /// So many per cent of the side's men are to leave the map at this town.
    Leave {
        town: TownId,
        share: u8,
        by: Option<Day>,
    },
}

impl Aim {
    pub fn town(self) -> Option<TownId> {
        match self {
            Self::Take { town, .. } | Self::Hold { town, .. } | Self::Leave { town, .. } => Some(town),
            Self::Break(_) | Self::LossesUnder(_) => None,
        }
    }

    /// Whether it is met by nothing going wrong.
    pub fn is_kept(self) -> bool {
        matches!(self, Self::Hold { .. } | Self::LossesUnder(_))
    }
}

/// How the war stands: the truth, or what one side knows of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scoreboard {
    /// The evening that it is of.
    pub day: Day,
    /// Of the towns at stake, those held with a line of communications.
    pub holders: BTreeMap<TownId, SideId>,
    /// For each side, the points of the objectives that it held at each dawn, added over `days_counted`.
    pub point_days: Vec<u64>,
    pub days_counted: u32,
    /// For each of the theatre's conditions, whether it was met. None while it is open.
    pub met: Vec<Option<bool>>,
    /// For each army.
    pub wills: Vec<KnownWill>,
    /// The conditions that no event has brought in yet. They stand as failed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waiting: BTreeSet<usize>,
    /// The points that events have given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub awarded: Vec<(SideId, u16)>,
    /// The neutral areas that have been entered, and by whom.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trespasses: BTreeSet<(usize, SideId)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownWill {
    pub will: u8,
    pub as_of: Day,
    pub broken: bool,
}

/// Of a side and its allies together, if nothing more changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub objectives: u64,
    #[serde(default)]
    pub conditions: u64,
    /// For the enemy's losses.
    pub losses: u64,
}

impl Score {
    pub fn total(self) -> u64 {
        self.objectives + self.conditions + self.losses
    }
}

impl Scoreboard {
    /// With its allies'.
    pub fn awarded_to(&self, theatre: &Theatre, side: SideId) -> u64 {
        self.awarded.iter().filter(|award| theatre.allied(side, award.0)).map(|award| u64::from(award.1)).sum()
    }

    /// Nothing is counted yet, and every owner is supposed to have his line.
    pub fn new(theatre: &Theatre, day: Day, owners: &[Option<SideId>]) -> Self {
        let will = |army| KnownWill { will: theatre.army(army).starting_will, as_of: Day(0), broken: false };
        let holder = |town: TownId| Some((town, owners[town.index()]?));
        Self {
            day,
            holders: theatre.towns_at_stake().filter_map(holder).collect(),
            point_days: vec![0; theatre.sides.len()],
            days_counted: 0,
            met: theatre.conditions.iter().map(|condition| condition.waits.then_some(false)).collect(),
            waiting: (0..theatre.conditions.len()).filter(|&nth| theatre.conditions[nth].waits).collect(),
            awarded: Vec::new(),
            trespasses: BTreeSet::new(),
            wills: theatre.army_ids().map(will).collect(),
        }
    }

    /// Of the objectives that a side holds with a line.
    pub fn points_held(&self, theatre: &Theatre, side: SideId) -> u64 {
        let held = self.holders.iter().filter(|&(_, &holder)| holder == side);
        held.map(|(&town, _)| u64::from(theatre.points_for(town))).sum()
    }

    /// Those that have been met and end the war.
    pub fn winning_conditions<'a>(&'a self, theatre: &'a Theatre) -> impl Iterator<Item = &'a VictoryCondition> {
        let all = theatre.conditions.iter().zip(&self.met);
        all.filter(|(condition, met)| condition.wins && **met == Some(true)).map(|(condition, _)| condition)
    }

    /// Those of every side that are neither met nor failed.
    pub fn open_conditions<'a>(&'a self, theatre: &'a Theatre) -> impl Iterator<Item = &'a VictoryCondition> {
        theatre.conditions.iter().zip(&self.met).filter(|(_, met)| met.is_none()).map(|(condition, _)| condition)
    }

    /// Whether the theatre's `nth` condition is met, or will be if nothing more changes.
    pub fn stands(&self, theatre: &Theatre, nth: usize) -> bool {
        let VictoryCondition { side, aim, .. } = theatre.conditions[nth];
        // V5: a town has to be held for a second evening.
        let keeper = |town| self.holders.get(&town).copied().filter(|_| self.day < theatre.calendar.last_day());
        self.met[nth].unwrap_or(match aim {
            Aim::Take { town, .. } => theatre.is_friend(side, keeper(town)),
            Aim::Hold { town, .. } => keeper(town).is_none_or(|keeper| theatre.allied(side, keeper)),
            _ => aim.is_kept(),
        })
    }

    /// What it scores if nothing more changes.
    pub fn earned(&self, theatre: &Theatre, nth: usize) -> u64 {
        let VictoryCondition { aim, points, .. } = theatre.conditions[nth];
        match (self.met[nth], aim) {
            (None, Aim::Break(army)) => {
                let start = theatre.army(army).starting_will;
                let worn = start.saturating_sub(self.wills[army.index()].will);
                u64::from(points) * u64::from(worn) / u64::from(start.max(1))
            }
            _ if self.stands(theatre, nth) => points.into(),
            _ => 0,
        }
    }

    /// V6.
    pub fn score(
        &self,
        theatre: &Theatre,
        relations: &Relations,
        side: SideId,
        men_lost: impl Fn(SideId) -> u64,
    ) -> Score {
        let allies = || theatre.allies(side);
        let days_left = u64::from(theatre.calendar.last_day().since(self.day));
        let point_days = |ally: SideId| self.point_days[ally.index()] + days_left * self.points_held(theatre, ally);
        let days = (u64::from(self.days_counted) + days_left).max(1);
        let enemies = theatre.side_ids().filter(|&other| allies().any(|ally| relations.at_war(ally, other)));
        let earned = theatre.conditions_of(relations, side).map(|(nth, _)| self.earned(theatre, nth));
        Score {
            objectives: (allies().map(point_days).sum::<u64>() + days / 2) / days,
            conditions: earned.sum::<u64>() + self.awarded_to(theatre, side),
            losses: enemies.map(men_lost).sum::<u64>() / u64::from(theatre.rules.men_per_point.get()),
        }
    }
}

impl Theatre {
    /// Those of a side and its allies, with their places in the list. To break an army counts only in a war with it.
    pub fn conditions_of<'a>(
        &'a self,
        relations: &'a Relations,
        side: SideId,
    ) -> impl Iterator<Item = (usize, &'a VictoryCondition)> {
        self.conditions.iter().enumerate().filter(move |(_, condition)| {
            let is_an_enemy = |army| relations.at_war(condition.side, self.army(army).side);
            self.allied(side, condition.side) && !matches!(condition.aim, Aim::Break(army) if !is_an_enemy(army))
        })
    }

    /// Those whose holder matters to the score. One may come twice.
    pub fn towns_at_stake(&self) -> impl Iterator<Item = TownId> {
        let of_conditions = self.conditions.iter().filter_map(|condition| condition.aim.town());
        self.objectives.iter().map(|objective| objective.town).chain(of_conditions)
    }

    /// The first side of each alliance, which stands for it in a list.
    pub fn coalitions(&self) -> impl Iterator<Item = SideId> {
        self.side_ids().filter(|&side| self.allies(side).next() == Some(side))
    }
}

options! {
    /// How hard a side is to win with, as its designer rates it.
    Difficulty {
        Easy "easy",
        Even "even",
        Hard "hard",
    }
}

options! {
    #[derive(Default)]
    Grade {
        Draw "draw",
        #[default]
        Marginal "marginal",
        Clear "clear",
        Decisive "decisive",
    }
}

options! {
    /// Why the war ended.
    #[derive(Default)]
    Ending {
        #[default]
        Time "time",
        Broken "broken",
        Condition "condition",
        Resigned "resigned",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// It wins with its allies. None for a draw.
    pub winner: Option<SideId>,
    /// The grade, if there is a winner.
    #[serde(default)]
    pub margin: Grade,
    #[serde(default)]
    pub reason: Ending,
}

impl Outcome {
    pub fn grade(self) -> Grade {
        if self.winner.is_some() { self.margin } else { Grade::Draw }
    }
}
