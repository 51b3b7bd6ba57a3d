//! The week's food (S1, S3, S4).

use bevy_ecs::prelude::*;

use super::communications::{self, is_base};
use super::forces::{Forces, Supplies, Writer};
use super::state::{Cities, Log, Owners, TheatreRes};
use crate::model::{CommandId, Disorder, ForageHindrance, Identity, News, Ration};

/// How a division would be fed if the week ended now.
pub fn ration(forces: &Forces, owners: &Owners, cities: &Cities, id: CommandId) -> Ration {
    let (theatre, unit) = (forces.theatre(), forces.get(id));
    let (side, cell, town) = (unit.identity.side, unit.position.cell, forces.town_of(id));
    let sealed = town.and_then(|town| cities.by_town.get(&town).filter(|city| city.is_sealed(&theatre.map[town])));
    if let Some(city) = sealed.filter(|_| unit.position.in_garrison) {
        return if city.hunger == 0 { Ration::Stores(city.stores) } else { Ration::SHUT_IN };
    }
    let on_the_edge = theatre.sides[side.index()].edge_bases.iter().any(|base| base.0 == cell);
    if on_the_edge || town.is_some_and(|town| is_base(theatre, &owners.by_town, side, town)) {
        return Ration::Base;
    }
    let cut = communications::trace(forces, owners, id).cut.is_some();
    if unit.condition.forcing {
        return Ration::Country { forage: 0, hindered: Some(ForageHindrance::Forcing), cut };
    }
    let pillaged = unit.condition.at_city.map_or(0, |order| 2 * u32::from(theatre.rules.city_effect(order).forage));
    Ration::Country { forage: theatre.forage(cell, unit.chain.superior.is_some()) + pillaged, hindered: None, cut }
}

pub fn feed(
    theatre: Res<TheatreRes>,
    mut forces: Writer<Supplies>,
    owners: Res<Owners>,
    mut cities: ResMut<Cities>,
    mut log: Log,
) {
    let (rules, today) = (&theatre.rules, log.today());
    // A forecast's stand-ins for the enemy do not eat.
    let eats = |unit: &Identity| unit.kind.is_division() && unit.id < theatre.army_list.end();
    let mut divisions: Vec<_> = forces.identities().filter(eats).collect();
    // The hungriest have first call on a city's stores.
    divisions.sort_by_key(|unit| std::cmp::Reverse(forces.get(unit.id).baggage.eaten));
    for identity in divisions {
        let (ration, town) = (ration(&forces, &owners, &cities, identity.id), forces.town_of(identity.id));
        let at = forces.cell_of(identity.id);
        let baggage = forces.baggage_mut(identity.id);
        let city = town.and_then(|town| cities.by_town.get_mut(&town)).filter(|city| city.stores > 0);
        if let Some(city) = city.filter(|_| ration == Ration::Base && baggage.eaten >= rules.draws_when_short.get()) {
            city.stores -= 1;
            baggage.eaten = 0;
            log.news(identity, at, News::Refilled(None));
        }
        let meal = baggage.pay(ration.owed(rules), rules);
        if meal.train.is_some() {
            log.news(identity, at, News::Refilled(meal.train));
        }
        let left = baggage.points(rules);
        let unit = forces.get_mut(identity.id);
        unit.today.starving = meal.starving;
        if left == 0 {
            unit.condition.disorder(Disorder::Hungry, today);
        }
        log.news(identity, at, News::Fed { ration, left });
    }
}
