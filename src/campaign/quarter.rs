//! Every thirteenth week: taxes, and the next quarter's stores (W6, S2).

use bevy_ecs::prelude::*;

use super::state::{Cities, Log, Owners, Seed, Standings, TheatreRes};
use crate::model::{CityState, Happening, Quarter};

pub fn collect(
    theatre: Res<TheatreRes>,
    (owners, seed): (Res<Owners>, Res<Seed>),
    mut cities: ResMut<Cities>,
    mut standings: ResMut<Standings>,
    mut log: Log,
) {
    let (today, rules) = (log.today(), &theatre.rules);
    if today != today.end_of_quarter() {
        return;
    }
    let (winter, mut books) = (theatre.calendar.winter_follows(today), vec![Quarter::default(); theatre.sides.len()]);
    for (town, full) in theatre.map.cities() {
        let Some(city) = cities.by_town.get_mut(&town) else { continue };
        let mut unowned = Quarter::default();
        let accounts = owners.of(town).map_or(&mut unowned, |owner| &mut books[owner.index()]);
        accounts.talents += city.tax_due(rules);
        // A city that is shut in keeps what it has, and makes nothing.
        if !city.is_sealed(&theatre.map[town]) {
            accounts.lapsed += u32::from(std::mem::replace(&mut city.stores, CityState::stores_made(full, winter)));
            accounts.stores += u32::from(city.stores);
        }
        let regained = (u32::from(full.tax) * u32::from(rules.tax_recovery)).div_ceil(100);
        city.tax = (u32::from(city.tax) + regained).min(full.tax.into()) as u16;
        city.seized = 0;
    }
    for ((side, standing), mut accounts) in theatre.side_ids().zip(&mut standings.sides).zip(books) {
        let has_a_city = theatre.map.cities().any(|(town, _)| owners.of(town) == Some(side));
        let dice = seed.dice(today).filter(|_| !winter && has_a_city && rules.most_spare_stores > 0);
        accounts.spare =
            dice.map_or(0, |dice| 1 + dice.roll("spare stores", side.0.into(), rules.most_spare_stores.into()) as u8);
        accounts.lapsed += u32::from(std::mem::replace(&mut standing.spare_stores, accounts.spare));
        standing.treasury = standing.treasury.saturating_add(accounts.talents);
        if accounts != Quarter::default() {
            log.tell(side, Happening::Quarter { side, accounts });
        }
    }
}
