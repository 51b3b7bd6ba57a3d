//! B4: whom a command may attack, and the wars that follow.

use bevy_ecs::prelude::*;

use super::forces::Forces;
use super::line_up::stances;
use super::sea::muster::bearing;
use super::state::{Intelligence, Log, Owners};
use crate::map::Cell;
use crate::model::{
    Audience, ChainOfCommand, CityOrder, CommandId, CommandKind, Happening, Identity, Relation, SeaStance, SideId,
    Stance,
};

/// The divisions in the field that stand with one side in a hex, other than the attacker's own allies.
fn force_of(forces: &Forces, cell: Cell, side: SideId, attacker: SideId) -> Vec<Identity> {
    let allied = |one, other| forces.theatre().allied(one, other);
    forces.in_the_field_at(cell).filter(|unit| allied(side, unit.side) && !allied(attacker, unit.side)).collect()
}

/// Whether a division's alliance instruction lets it attack the force in its hex that `side` is part of.
pub fn may_attack(forces: &Forces, id: CommandId, side: SideId) -> bool {
    let attacker = forces.get(id).identity.side;
    let force = force_of(forces, forces.cell_of(id), side, attacker);
    let relations: Vec<Relation> = force.iter().map(|unit| forces.relations().between(attacker, unit.side)).collect();
    forces.alliance(id).allows(&relations)
}

pub fn declare_wars(mut forces: Forces, owners: Res<Owners>, mut intelligence: ResMut<Intelligence>, mut log: Log) {
    let sides = || forces.theatre().side_ids();
    if !sides().any(|one| sides().any(|other| forces.relations().at_peace(one, other))) {
        return;
    }
    for unit in forces.identities().filter(|unit| unit.kind.is_division()).chain(forces.navy()).collect::<Vec<_>>() {
        while let Some(victim) = victim(&forces, &owners, unit, &log) {
            forces.declare_war(unit.side, victim);
            intelligence.0.iter_mut().for_each(|knowledge| knowledge.relations.clone_from(forces.relations()));
            log.tell(Audience::EVERYONE, Happening::WarDeclared { by: unit.side, on: victim });
        }
    }
}

/// A side at peace whose troops, ships or city the division or fleet attacks today.
fn victim(forces: &Forces, owners: &Owners, unit: Identity, log: &Log) -> Option<SideId> {
    let (id, cell) = (unit.id, forces.cell_of(unit.id));
    if forces.get(id).position.in_garrison || forces.get(id).condition.routed() {
        return None;
    }
    let strength = |force: Vec<Identity>| forces.men(&force.iter().map(|unit| unit.id).collect::<Vec<_>>());
    let attacks = |&side: &SideId| {
        let (ours, theirs) = (force_of(forces, cell, unit.side, side), force_of(forces, cell, side, unit.side));
        stances(forces, id, side, [strength(ours), strength(theirs)], log.today()).1 == Stance::Attack
    };
    let mut others = forces
        .in_the_field_at(cell)
        .map(|other| other.side)
        .filter(|&side| forces.relations().at_peace(unit.side, side));
    let city_owner = forces.theatre().map.city_at(cell).and_then(|city| owners.0[city.index()]);
    let falls_on_the_city = |&owner: &SideId| {
        forces.relations().at_peace(unit.side, owner)
            && forces.city_order(id) != CityOrder::StayReady
            && forces.alliance(id).allows(&[forces.relations().between(unit.side, owner)])
    };
    let attacks_at_sea = |&side: &SideId| {
        forces.relations().at_peace(unit.side, side) && bearing(forces, unit, side) == (SeaStance::Attack, true)
    };
    let victim = match unit.kind {
        CommandKind::Fleet => forces.at_sea(cell).map(|other| other.side).find(attacks_at_sea),
        CommandKind::Armada => return None,
        _ => others.find(attacks),
    };
    victim.or(city_owner.filter(falls_on_the_city))
}
