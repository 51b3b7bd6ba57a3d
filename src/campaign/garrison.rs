//! Going behind the walls, and what a garrison does about the enemy outside (B1, C2).

use bevy_ecs::prelude::*;

use super::casualties::Casualties;
use super::contact::witnesses;
use super::forces::{Forces, Losses, Movement, Status, Writer};
use super::state::{Cities, Contacts, Log, Owners};
use crate::map::{Cell, TownId};
use crate::model::{
    ChainOfCommand, CityNews, CityState, CommandId, Day, Disorder, Fate, GarrisonOrder, Happening, Identity, Leaving,
    News, Obstacle, SideId, Task, Today, TurnLength, Undertaking,
};

/// A garrisoned city and the enemy before it.
pub struct HeldCity {
    pub town: TownId,
    pub cell: Cell,
    /// That of the garrison's first division.
    pub side: SideId,
    pub garrison: Vec<CommandId>,
    /// May be empty.
    pub outside: Vec<CommandId>,
}

impl HeldCity {
    /// None with no garrison.
    pub fn at(forces: &Forces, town: TownId) -> Option<Self> {
        let cell = forces.theatre().map[town].cell;
        let inside: Vec<_> =
            forces.divisions_at(cell).filter(|unit| forces.get(unit.id).position.in_garrison).collect();
        let side = inside.first()?.side;
        let outside = forces.in_the_field_at(cell).filter(|unit| forces.at_war(side, unit.side));
        let (garrison, outside) = (inside.iter().map(|unit| unit.id).collect(), outside.map(|unit| unit.id).collect());
        Some(Self { town, cell, side, garrison, outside })
    }

    /// R10: in a day scenario nothing happens on the day that the enemy comes.
    pub fn has_been_reached_by(forces: &Forces, id: CommandId) -> bool {
        forces.theatre().calendar.turn == TurnLength::Week || forces.get(id).position.since < forces.today()
    }

    /// What the garrison does today, at the odds that it and any friends outside have.
    fn decision(&self, forces: &Forces, city: &CityState) -> GarrisonOrder {
        let interval = forces.theatre().rules.days_between_assaults.get().into();
        let friends = forces.divisions_at(self.cell).filter(|unit| forces.theatre().allied(self.side, unit.side));
        let ours = forces.men(&friends.map(|unit| unit.id).collect::<Vec<_>>());
        let order = forces.garrison_order(&self.garrison).shifted(ours, forces.men(&self.outside));
        let staying = |&id: &CommandId| forces.get(id).today.leaving.is_none();
        let beset = self.outside.iter().any(|id| staying(id) && Self::has_been_reached_by(forces, *id));
        let fit = self.garrison.iter().any(|&id| !forces.get(id).condition.routed())
            && city.last_sally.is_none_or(|last| forces.today().since(last) >= interval);
        if beset && (fit || order == GarrisonOrder::BreakOut) { order } else { GarrisonOrder::StayInside }
    }

    pub fn tell(&self, forces: &Forces, log: &mut Log, by: SideId, news: CityNews) {
        log.tell(witnesses(forces, self.cell), Happening::City { town: self.town, by, news });
    }

    /// The garrison lays down its arms, and the city changes hands that night.
    pub fn surrender(&self, casualties: &mut Casualties, city: &mut CityState) {
        for unit in casualties.forces.at(self.cell).to_vec() {
            if casualties.forces.get(unit.id).position.in_garrison && !unit.kind.is_headquarters() {
                casualties.lose_command(unit.id, Fate::TakenWithCity);
            }
        }
        city.investment = None;
        city.unmet = None;
        city.hunger = 0;
        city.last_sally = None;
        // Those who began the game before the walls have had no march to end as a hold.
        for &id in &self.outside {
            if casualties.forces.find(id).is_some_and(|unit| unit.orders.was_never_sent()) {
                casualties.forces.get_mut(id).orders.task = Task::Hold;
            }
        }
    }
}

/// Whether so many more regiments keep within a city's garrison limit.
pub fn has_room(forces: &Forces, city: TownId, regiments: usize) -> bool {
    let town = &forces.theatre().map[city];
    let present = forces.at(town.cell).iter().filter_map(|unit| forces.find(unit.id));
    let inside: usize = present.filter(|unit| unit.position.in_garrison).map(|unit| unit.troops.regiments.len()).sum();
    town.city.is_some_and(|city| inside + regiments <= city.garrison.into())
}

/// Whether an enemy in the field was at the city before this command, and so stands between it and the gates.
fn is_shut_out(forces: &Forces, id: CommandId) -> bool {
    let unit = forces.get(id);
    forces.in_the_field_at(unit.position.cell).any(|other| {
        forces.at_war(unit.identity.side, other.side) && forces.get(other.id).position.since < unit.position.since
    })
}

/// W8: a headquarters or lone regiment that was there before the enemy, and means to stay, is safe under the walls.
pub fn shelters_with_the_garrison(forces: &Forces, id: CommandId) -> bool {
    let unit = forces.get(id);
    let holds_the_walls = |other: Identity| {
        forces.theatre().allied(unit.identity.side, other.side) && forces.get(other.id).position.in_garrison
    };
    !matches!(unit.orders.task, Task::March(_) | Task::Trek(_) | Task::Retreat)
        && forces.theatre().map.city_at(unit.position.cell).is_some()
        && forces.divisions_at(unit.position.cell).any(holds_the_walls)
        && !is_shut_out(forces, id)
}

/// Commands ordered into garrison go in once they have halted in a city that is theirs.
pub fn take_quarters(mut forces: Writer<Movement>, owners: Res<Owners>, mut log: Log) {
    for id in forces.ids() {
        let (unit, theatre) = (forces.get(id), forces.theatre());
        let has_halted = matches!(unit.orders.task, Task::None | Task::Hold) && unit.orders.passage.is_none();
        if !unit.orders.inside.value || unit.position.in_garrison || !has_halted {
            continue;
        }
        let (identity, at) = (*unit.identity, unit.position.cell);
        let obstacle = match theatre.map.city_at(at) {
            // A relieving force must first beat those who were there before it.
            Some(_) if is_shut_out(&forces, id) => continue,
            // It may yet take the place.
            Some(city) if !theatre.is_friend(identity.side, owners.of(city)) => continue,
            Some(city) if has_room(&forces, city, unit.troops.regiments.len()) => None,
            Some(city) => Some(Obstacle::GarrisonFull(city)),
            None => Some(Obstacle::NotInACity),
        };
        forces.set_in_garrison(id, obstacle.is_none());
        forces.get_mut(id).orders.inside.value = obstacle.is_none();
        let undone = |why| News::Undone { what: Undertaking::Garrison, why };
        log.news(identity, at, obstacle.map_or(News::EnteredGarrison, undone));
    }
}

/// A full sally puts the garrison in the field for today's battle.
pub fn sally(mut forces: Writer<Status>, mut cities: ResMut<Cities>, mut contacts: ResMut<Contacts>, mut log: Log) {
    let today = log.today();
    for (&town, city) in &mut cities.by_town {
        let Some(held_city) = HeldCity::at(&forces, town) else { continue };
        if held_city.decision(&forces, city) != GarrisonOrder::SallyInFull {
            continue;
        }
        let ordered = forces.garrison_order(&held_city.garrison);
        for &id in &held_city.garrison {
            let unit = forces.get_mut(id);
            unit.today.sallied = Some(ordered).filter(|_| !unit.condition.routed());
        }
        city.last_sally = Some(today);
        // They have been facing each other since yesterday at least.
        contacts.met_on.entry(held_city.cell).or_insert(Day(today.0.saturating_sub(1)));
        held_city.tell(&forces, &mut log, held_city.side, CityNews::Sallied);
    }
}

/// Whether it won or lost, a sally ends behind the walls.
pub fn return_inside(mut days: Query<&mut Today>) {
    for mut today in &mut days {
        if today.sallied.take().is_some() {
            today.leaving = None;
        }
    }
}

/// The lesser ways out: a sortie against the siege works, or leaving for good.
pub fn sorties(mut casualties: Casualties<(Movement, Losses)>, mut cities: ResMut<Cities>) {
    let today = casualties.log.today();
    for (&town, city) in &mut cities.by_town {
        let Casualties { forces, log, .. } = &mut casualties;
        let Some(held_city) = HeldCity::at(forces, town) else { continue };
        let order = held_city.decision(forces, city);
        let (effect, garrison) = (forces.theatre().rules.garrison_effect(order), forces.men(&held_city.garrison));
        let share = |percent: u8, of: u64| (garrison * u64::from(percent) / 100).min(of) as u32;
        let garrison_lost = share(effect.own_loss, garrison);
        let besiegers_lost = share(effect.enemy_loss, forces.men(&held_city.outside));
        let news = match order {
            GarrisonOrder::SallyToDisorganise => {
                city.last_sally = Some(today);
                city.works_spoiled = true;
                held_city.outside.iter().for_each(|&id| forces.get_mut(id).condition.disorder(Disorder::Fought, today));
                CityNews::Sortie { garrison_lost, besiegers_lost }
            }
            GarrisonOrder::BreakOut => {
                for unit in forces.at(held_city.cell).to_vec() {
                    if forces.get(unit.id).position.in_garrison {
                        forces.set_in_garrison(unit.id, false);
                        let unit = forces.get_mut(unit.id);
                        unit.today.leaving = Some(Leaving::BreakOut);
                        unit.orders.inside.value = false;
                    }
                }
                CityNews::BrokeOut { garrison_lost }
            }
            GarrisonOrder::SallyInFull | GarrisonOrder::StayInside => continue,
        };
        held_city.tell(forces, log, held_city.side, news);
        casualties.share(&held_city.outside, besiegers_lost);
        casualties.share(&held_city.garrison, garrison_lost);
    }
}
