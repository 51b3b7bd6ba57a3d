//! All that the general has before it when it plans a day.

use super::super::{Intelligence, Judgement};
use super::units::Unit;
use crate::game::View;
use crate::map::TownId;
use crate::model::Doctrine;

pub struct Survey<'a> {
    pub view: &'a View,
    pub doctrine: &'a Doctrine,
    pub judgement: &'a Judgement,
    pub intelligence: &'a Intelligence,
    pub units: &'a [Unit<'a>],
}

impl Survey<'_> {
    pub fn days_left(&self) -> usize {
        self.view.theatre.calendar.last_day().since(self.view.today) as usize
    }

    /// With the doctrine's goals. An ally's or a neutral's town is worth nothing.
    pub fn points(&self, town: TownId) -> f64 {
        let view = self.view;
        let can_be_had = view.owner(town).is_none_or(|owner| owner == view.side) || view.is_hostile(town);
        f64::from(can_be_had) * f64::from(view.theatre.points_for(town) + self.doctrine.points_for(town, view.today))
    }

    pub fn is_ahead(&self) -> bool {
        let (view, theatre) = (self.view, &self.view.theatre);
        let rivals = theatre.side_ids().filter(|&side| !theatre.allied(view.side, side));
        Some(view.score(view.side).total()) > rivals.map(|side| view.score(side).total()).max()
    }

    /// No enemy is known to be there.
    pub fn is_open(&self, town: TownId) -> bool {
        !self.intelligence.certain[town.index()]
    }

    /// His power for each man.
    pub fn enemy_worth(&self) -> f64 {
        self.intelligence.worth * self.judgement.caution
    }

    pub fn men_per_point(&self) -> f64 {
        self.view.theatre.rules.men_per_point.get().into()
    }
}
