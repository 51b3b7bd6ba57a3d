//! N6: who fights at sea, on what stance and with what power.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::campaign::casualties::Casualties;
use crate::campaign::forces::Forces;
use crate::campaign::quick_battle::power;
use crate::campaign::strengths::Strengths;
use crate::map::Cell;
use crate::model::{
    Alliance, ChainOfCommand, CommandId, Factor, Identity, Leader, OddsStep, Relation, SeaForce, SeaFormation,
    SeaStance, Shipping, Ships, SideId, Squadron, Term, about_average,
};

fn strength(forces: &Forces, fleets: &[Identity]) -> u32 {
    fleets.iter().map(|fleet| forces.total(fleet.id, Ships::strength)).sum()
}

/// B2, B4: a fleet's stance toward a side in its hex once the odds are seen, and whether it may attack it.
pub fn bearing(forces: &Forces, at_sea: &Strengths, fleet: Identity, other: SideId) -> (SeaStance, bool) {
    let cell = forces.cell_of(fleet.id);
    let theirs = at_sea.sides_at(cell).filter(|&one| forces.stands_with(one, other, fleet.side));
    let relations: Vec<Relation> = theirs.map(|one| forces.relations().between(fleet.side, one)).collect();
    let [ours, theirs] = at_sea.odds(forces, cell, fleet.side, other);
    let stance =
        forces.instruction::<SeaStance>(fleet.id).shifted(forces.instruction::<OddsStep>(fleet.id), ours, theirs);
    (stance, forces.instruction::<Alliance>(fleet.id).allows(&relations))
}

/// The force with every term but the dice, and whether it seeks a fight.
fn muster(sea: &Casualties, at_sea: &Strengths, cell: Cell, [side, enemy]: [SideId; 2]) -> Option<(SeaForce, bool)> {
    let (forces, rules, morale) = (&sea.forces, sea.forces.rules(), sea.morale(side));
    let fights = |fleet: &Identity| forces.stands_with(fleet.side, side, enemy) && forces.at_war(fleet.side, enemy);
    let present: Vec<Identity> = forces.at_sea(cell).filter(fights).collect();
    let ids: Vec<CommandId> = present.iter().map(|fleet| fleet.id).collect();
    let boldness = |stance: SeaStance| (stance.engages(), stance.accepts(rules));
    let rank = |fleet: &&Identity| {
        (boldness(bearing(forces, at_sea, **fleet, enemy).0), strength(forces, &[**fleet]), Reverse(fleet.id))
    };
    let van = *present.iter().max_by_key(rank)?;
    let strength = strength(forces, &present);
    let by_squadron = |percent: &dyn Fn(CommandId, &Squadron) -> u32| {
        let squadrons = ids.iter().flat_map(|&id| forces.squadrons(id).iter().map(move |one| (id, one)));
        let total: u64 =
            squadrons.map(|(id, one)| u64::from(rules.ship_type(one.kind).power) * u64::from(percent(id, one))).sum();
        ((total + u64::from(strength / 2)) / u64::from(strength.max(1))) as u32
    };
    let admiral = forces.flags_present(&ids).first().map(|flag| flag.1);
    let skill = |id, _: &Squadron| {
        about_average(forces.get(admiral.unwrap_or(id)).chain.leader.command, Leader::AVERAGE, rules.sea_rating_step)
    };
    // One fleet by itself has all the command that it needs.
    let is_led = |id| ids.len() == 1 || !forces.flags_present(&[id]).is_empty();
    let formation = forces.instruction::<SeaFormation>(van.id).with_morale(rules, morale);
    let terms = [
        (Factor::Quality, by_squadron(&|_, squadron| rules.quality_power.of(squadron.quality))),
        (Factor::Leader, by_squadron(&skill)),
        (Factor::Headquarters, by_squadron(&|id, _| if is_led(id) { 100 } else { rules.no_headquarters_power.into() })),
        (Factor::Formation, formation.power(rules, morale)),
    ];
    let terms = terms.map(|(factor, percent)| Term { factor, percent }).to_vec();
    let engages =
        present.iter().map(|&fleet| bearing(forces, at_sea, fleet, enemy)).any(|(stance, may)| may && stance.engages());
    let force = SeaForce {
        side,
        ordered: forces.instruction::<SeaStance>(van.id),
        stance: bearing(forces, at_sea, van, enemy).0,
        formation,
        squadrons: ids.iter().map(|&id| forces.squadron_count(id)).sum(),
        strength,
        power: power(strength.into(), &terms),
        terms,
        fleets: ids,
        disabled: 0,
        sunk: 0,
        taken: 0,
    };
    Some((force, engages))
}

/// R10: of those that would fight, the two largest.
pub fn opponents(sea: &Casualties, at_sea: &Strengths, cell: Cell) -> Option<[SeaForce; 2]> {
    let present: BTreeSet<SideId> = at_sea.sides_at(cell).collect();
    let pairs = present.iter().flat_map(|&one| present.iter().map(move |&other| [one, other]));
    let fights =
        pairs.filter(|&[one, other]| one < other && sea.forces.at_war(one, other)).filter_map(|[one, other]| {
            let (first, first_engages) = muster(sea, at_sea, cell, [one, other])?;
            let (second, second_engages) = muster(sea, at_sea, cell, [other, one])?;
            (first_engages || second_engages).then_some([first, second])
        });
    fights.min_by_key(|[one, other]| Reverse(one.strength + other.strength))
}
