//! All that the general has before it when it plans a day.

use crate::ai::estimate::unit::Unit;
use crate::ai::estimate::{self, aims, roads::Roads};
use crate::ai::general::{Intelligence, Judgement};
use crate::game::View;
use crate::map::TownId;
use crate::model::Doctrine;

pub struct DaySurvey<'a> {
    pub view: &'a View,
    pub doctrine: &'a Doctrine,
    pub judgement: &'a Judgement,
    pub intelligence: &'a Intelligence,
    pub roads: &'a Roads<'a>,
    pub units: &'a [Unit<'a>],
    pub men_per_point: f64,
}

impl DaySurvey<'_> {
    pub fn days_left(&self) -> usize {
        estimate::days_left(self.view) as usize
    }

    /// With the doctrine's goals. An ally's or a neutral's town is worth nothing.
    pub fn points(&self, town: TownId) -> f64 {
        let view = self.view;
        let can_be_had = view.owner(town).is_none_or(|owner| owner == view.side) || view.is_hostile(town);
        f64::from(can_be_had) * f64::from(aims::town_worth(view, town) + self.doctrine.points_for(town, view.today))
    }

    /// No enemy is known to be there.
    pub fn is_open(&self, town: TownId) -> bool {
        !self.intelligence.certain[town.index()]
    }

    /// His power for each man.
    pub fn enemy_worth(&self) -> f64 {
        self.intelligence.worth * self.judgement.caution
    }
}
