//! C1: raiding, pillage, loot and devastation.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::casualties::Casualties;
use super::contact::witnesses;
use super::siege::days_of_the_week_since;
use super::state::{Cities, Owners};
use crate::map::TownId;
use crate::model::{CityNews, CityOrder, CityState, CommandId, Day, Happening, Haul, News, SideId};

/// Divisions and fleets of one side at one city, under one order. More of them take no more.
pub struct Plunderers {
    pub town: TownId,
    pub side: SideId,
    pub order: CityOrder,
    pub divisions: Vec<CommandId>,
    pub days: u32,
    /// They have the city, and not only the country round it.
    pub inside: bool,
}

pub fn plunder_for_the_week(mut casualties: Casualties, owners: Res<Owners>, mut cities: ResMut<Cities>) {
    for (&town, city) in &mut cities.by_town {
        let mut parties = BTreeMap::<(SideId, CityOrder), Vec<CommandId>>::new();
        let (forces, cell) = (&casualties.forces, casualties.forces.theatre().map[town].cell);
        for unit in forces.divisions_at(cell).chain(forces.at_sea(cell)) {
            if let Some(order) = forces.get(unit.id).condition.at_city.filter(|order| order.plunders()) {
                parties.entry((unit.side, order)).or_default().push(unit.id);
            }
        }
        for ((side, order), divisions) in parties {
            let forces = &casualties.forces;
            let came = divisions.iter().map(|&id| forces.get(id).position.since).min().unwrap_or_default();
            let days = days_of_the_week_since(came, forces.today());
            let inside = forces.theatre().is_friend(side, owners.of(town));
            Plunderers { town, side, order, divisions, days, inside }.take(&mut casualties, city);
        }
    }
}

impl Plunderers {
    pub fn take(&self, casualties: &mut Casualties, city: &mut CityState) {
        let Casualties { forces, log, .. } = casualties;
        let (rules, cell) = (&forces.theatre().rules, forces.theatre().map[self.town].cell);
        let effect = rules.city_effect(self.order);
        let scale = u64::from(self.days) * if self.inside { rules.conquered_plunder.into() } else { 100 };
        let scaled = |hundredths: u64| (hundredths * scale / u64::from(100 * Day::WEEK) + 50) / 100;
        let of_the_tax =
            |percent: u8, most: u16| scaled(u64::from(city.tax) * u64::from(percent)).min(most.into()) as u16;
        let digs = !self.order.invests() && !self.inside;
        let toll = if digs { effect.toll.min(100) } else { 0 };
        let mut haul = Haul {
            talents: of_the_tax(effect.talents, city.tax.saturating_sub(city.seized)).into(),
            tax_ruined: of_the_tax(effect.ruin, city.tax),
            walls_lost: scaled(100 * u64::from(effect.walls)).min(city.walls.into()) as u16,
            men_lost: scaled(forces.men(&self.divisions) * u64::from(toll)) as u32,
            stores: 0,
        };
        while haul.stores < effect.stores.min(city.stores)
            && let Some(&hungriest) = self.divisions.iter().max_by_key(|&&id| forces.get(id).baggage.eaten)
            && std::mem::take(&mut forces.baggage_mut(hungriest).eaten) > 0
        {
            haul.stores += 1;
            log.news(*forces.get(hungriest).identity, cell, News::Refilled(None));
        }
        city.seized += haul.talents as u16;
        city.tax -= haul.tax_ruined;
        city.walls -= haul.walls_lost;
        city.stores -= haul.stores;
        if haul != Haul::default() {
            let news = CityNews::Plundered { order: self.order, haul };
            log.tell(witnesses(forces, cell), Happening::City { town: self.town, by: self.side, news });
        }
        casualties.enrich(self.side, haul.talents);
        casualties.share(&self.divisions, haul.men_lost);
    }
}
