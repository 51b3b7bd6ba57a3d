//! The week's end at sea: weather and sinkings (N1), then upkeep and attrition (N5).

use bevy_ecs::prelude::*;

use crate::campaign::casualties::Casualties;
use crate::campaign::forces::Forces;
use crate::campaign::state::{Owners, Seed};
use crate::model::{Audience, Berth, CommandKind, Happening, Identity, News, SeaNews, Shipping, Ships, Weather, Wreck};

fn berth(forces: &Forces, owners: &Owners, fleet: Identity) -> Berth {
    let position = forces.get(fleet.id).position;
    if position.in_garrison && owners.has_friendly_port(forces, fleet.side, position.cell) {
        return Berth::Port;
    }
    Berth::outside(forces.theatre(), position.cell, |cell| forces.held_against(fleet.side, cell))
}

/// Those of the side, and not a forecast's stand-ins.
fn fleets(forces: &Forces) -> Vec<Identity> {
    let is_real = |unit: &Identity| unit.kind == CommandKind::Fleet && unit.id < forces.theatre().army_list.end();
    forces.afloat().filter(is_real).collect()
}

/// Weather touches only fleets, so a campaign with none has no weather. A forecast supposes it fine.
pub fn draw_the_weather(mut sea: Casualties, mut weather: ResMut<Weather>, owners: Res<Owners>, seed: Res<Seed>) {
    let Some(dice) = seed.dice(sea.log.today()).filter(|_| sea.forces.theatre().army_list.has_fleets()) else {
        return *weather = Weather::Fine;
    };
    *weather = weather.followed_by(sea.forces.theatre(), dice);
    sea.log.tell(Audience::EVERYONE, Happening::Weather(*weather));
    let sinking = weather.effect(sea.forces.rules()).sinking;
    let mut exposed = fleets(&sea.forces);
    exposed.retain(|&fleet| berth(&sea.forces, &owners, fleet).is_at_sea());
    let cells: Vec<_> = exposed.iter().map(|fleet| sea.forces.cell_of(fleet.id)).collect();
    exposed.iter().for_each(|fleet| sea.risk(fleet.id, dice, sinking, Wreck::Storm));
    cells.into_iter().for_each(|cell| sea.founder(cell, dice));
}

pub fn pay_upkeep(mut sea: Casualties, weather: Res<Weather>, owners: Res<Owners>, seed: Res<Seed>) {
    let (dice, mut cells, mut hungry) = (seed.dice(sea.log.today()), Vec::new(), Vec::new());
    for fleet in fleets(&sea.forces) {
        let (berth, at, rules) = (berth(&sea.forces, &owners, fleet), sea.forces.cell_of(fleet.id), sea.forces.rules());
        if berth == Berth::Port {
            continue;
        }
        let (talents, chance) =
            (weather.upkeep(rules, sea.forces.total(fleet.id, Ships::upkeep)), rules.fleet_attrition);
        let paid = sea.spend(fleet.side, talents);
        sea.log.news(fleet, at, News::Sea(SeaNews::Upkeep { berth, talents, paid }));
        let carriers = [fleet.id].into_iter().chain(sea.forces.flag_over(fleet.id)).filter(|_| !paid);
        hungry.extend(carriers.flat_map(|carrier| sea.forces.passengers(carrier)).map(|passenger| passenger.0));
        let trials = [(!paid, Wreck::Unpaid), (berth.is_at_sea(), Wreck::Exposure)].into_iter().filter(|trial| trial.0);
        trials.for_each(|(_, how)| dice.into_iter().for_each(|dice| sea.risk(fleet.id, dice, chance, how)));
        cells.push(at);
    }
    let Some(dice) = dice else { return };
    hungry.sort();
    hungry.dedup();
    for id in hungry {
        sea.thin_out(id, dice, "hunger", sea.forces.rules().starvation_loss, News::Starved);
    }
    cells.into_iter().for_each(|cell| sea.founder(cell, dice));
}
