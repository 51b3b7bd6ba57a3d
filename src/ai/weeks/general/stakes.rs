//! What towns and men are worth, in thousandths of a victory point of lead.

use crate::ai::estimate::strength::men_raised;
use crate::ai::estimate::{aims, days_left};
use crate::game::View;
use crate::map::{Cell, TownId};
use crate::model::{Day, Doctrine, SideId, Theatre, Weight};

pub const POINT: i64 = 1000;
/// What losing the whole army would cost at the start, besides its score, in 100 of all the objectives' points.
const ARMY_WORTH: i64 = 120;
/// The weeks left within which an army's worth runs down to nothing.
const RUNDOWN: i64 = 12;
/// In 100: how much less a side's points matter for each point that it is behind the strongest rival, and the least.
const RIVALRY_STEP: i64 = 6;
const LEAST_RIVALRY: i64 = 40;
/// A city or base that scores nothing, for its food and for the line that runs to it.
const BASE_WORTH: i64 = 500;

pub struct Stakes<'a> {
    pub view: &'a View,
    doctrine: &'a Doctrine,
    /// With the one being planned.
    pub weeks_left: i64,
    /// An army can reach any objective from any other within a turn or two, so nothing is safe for long.
    pub is_cramped: bool,
    /// All that the side has had, the fallen included.
    pub men_raised: i64,
    /// The worth of 1,000 men lost: ours, and the enemy's.
    own_thousand: i64,
    enemy_thousand: i64,
    /// For each side, in 100, how much a point of its own decides the game.
    rivalry: Vec<i64>,
}

/// Whether the objectives lie within two weeks' march of each other.
fn is_cramped(theatre: &Theatre) -> bool {
    let cells = || theatre.objectives.iter().map(|objective| theatre.map[objective.town].cell);
    let farthest = |from: Cell| cells().max_by_key(|cell| cell.distance(from));
    let span = cells().next().and_then(farthest).and_then(|end| Some(end.distance(farthest(end)?)));
    span.unwrap_or(0) <= 2 * Day::WEEK * u32::from(theatre.rules.foot_pace.get()) * theatre.hexes_per_leg
}

impl<'a> Stakes<'a> {
    pub fn new(view: &'a View, doctrine: &'a Doctrine) -> Self {
        let theatre = &view.theatre;
        let weeks_left = i64::from(days_left(view).div_ceil(Day::WEEK)).max(1);
        let men_raised = men_raised(view).max(1) as i64;
        let points: i64 = theatre.objectives.iter().map(|objective| i64::from(objective.points)).sum();
        let score = 1000 * POINT / i64::from(theatre.rules.men_per_point.get());
        let use_in_war =
            points * POINT * ARMY_WORTH / 100 * 1000 / men_raised * (weeks_left - 1).min(RUNDOWN) / RUNDOWN;
        let scores: Vec<i64> = theatre.side_ids().map(|side| view.score(side).total() as i64).collect();
        let rivalry = |side: SideId| {
            let camp =
                theatre.side_ids().filter(|&other| theatre.allied(view.side, other) == theatre.allied(view.side, side));
            let behind = camp.map(|other| scores[other.index()]).max().unwrap_or(0) - scores[side.index()];
            if side == view.side { 100 } else { (100 - RIVALRY_STEP * behind).max(LEAST_RIVALRY) }
        };
        let weighed = |weight| (score + use_in_war) * i64::from(doctrine.weight(weight)) / 100;
        Self {
            view,
            doctrine,
            weeks_left,
            is_cramped: is_cramped(&view.theatre),
            men_raised,
            own_thousand: weighed(Weight::Thrift),
            enemy_thousand: weighed(Weight::Bloodshed),
            rivalry: theatre.side_ids().map(rivalry).collect(),
        }
    }

    pub fn weighed(&self, weight: Weight, amount: i64) -> i64 {
        amount * i64::from(self.doctrine.weight(weight)) / 100
    }

    pub fn is_last_week(&self) -> bool {
        self.weeks_left == 1
    }

    pub fn own(&self, men: i64) -> i64 {
        men * self.own_thousand / 1000
    }

    pub fn enemy(&self, men: i64) -> i64 {
        men * self.enemy_thousand / 1000
    }

    /// The power of so many of a side's men, by what they have been worth in its fights.
    pub fn power_of(&self, side: SideId, men: i64) -> i64 {
        self.weighed(Weight::Caution, men * self.view.knowledge.worth_of(side).unwrap_or(100) as i64 / 100)
    }

    /// Its own, and those that the doctrine adds.
    pub fn points(&self, town: TownId) -> i64 {
        i64::from(aims::town_worth(self.view, town)) + i64::from(self.doctrine.points_for(town, self.view.today))
    }

    /// Having a town against not having it. A point that changes hands counts for one side and against the other.
    pub fn town(&self, town: TownId) -> i64 {
        let view = self.view;
        let owner = view.owner(town).map_or(0, |owner| self.rivalry[owner.index()]);
        let points = self.points(town) * POINT * (100 + owner) / 100;
        let feeds = view.theatre.map[town].city.is_some() || view.is_base(town);
        let base = if feeds && !self.is_last_week() { self.weighed(Weight::Communications, BASE_WORTH) } else { 0 };
        base + self.weighed(if view.is_friendly(town) { Weight::Guarding } else { Weight::Conquest }, points)
    }

    /// A gain that takes so many weeks' work, against one that takes one.
    pub fn in_time(&self, gain: i64, weeks: i64) -> i64 {
        /// In 100, for each week after the first.
        const DELAY: i64 = 80;
        if weeks > self.weeks_left { 0 } else { gain * 100 / (100 + self.weighed(Weight::Haste, DELAY) * (weeks - 1)) }
    }
}
