//! Who fights whom in a contested hex, and in what stance (B1, B2).

use super::contact::hostile_pairs;
use super::diplomacy::may_attack;
use super::forces::Forces;
use crate::map::Cell;
use crate::model::{ChainOfCommand, CommandId, Day, Encounter, Formation, OddsStep, SideId, Stance};

/// One side's divisions in a hex, with those of allies who share the enemy.
pub struct FieldForce {
    pub side: SideId,
    /// Those that take part.
    pub divisions: Vec<CommandId>,
    /// Those on Withdraw, who leave under cover of the rest.
    pub slipping_away: Vec<CommandId>,
    pub ordered: Stance,
    pub stance: Stance,
    /// That of its largest division in the boldest stance, if the stance allows it (B2).
    pub formation: Formation,
    /// The day the first of them came.
    pub since: Day,
}

impl FieldForce {
    /// Stormers or a garrison, who have no choice of stance or formation.
    pub fn at_the_walls(side: SideId, divisions: Vec<CommandId>, stance: Stance, since: Day) -> Self {
        let formation = Formation::default();
        Self { side, divisions, slipping_away: Vec::new(), ordered: stance, stance, formation, since }
    }

    pub fn muster(forces: &Forces, cell: Cell, [side, enemy]: [SideId; 2]) -> Self {
        let ours = divisions(forces, cell, side, enemy);
        let (our_men, their_men) = (forces.men(&ours), forces.men(&divisions(forces, cell, enemy, side)));
        let stances: Vec<_> = ours.iter().map(|&id| stances(forces, id, enemy, [our_men, their_men])).collect();
        let stance = stances.iter().map(|&(_, shifted)| shifted).max().unwrap_or_default();
        let in_stance = |meant: &dyn Fn(Stance) -> bool| -> Vec<CommandId> {
            ours.iter().zip(&stances).filter(|(_, (_, shifted))| meant(*shifted)).map(|(&id, _)| id).collect()
        };
        let stays = |own: Stance| own > Stance::Withdraw || stance == Stance::Withdraw;
        let boldest = in_stance(&|own| own == stance).into_iter();
        let largest = boldest.rev().max_by_key(|&id| forces.men(&[id]));
        Self {
            side,
            formation: largest.map(|id| forces.instruction::<Formation>(id).under(stance)).unwrap_or_default(),
            divisions: in_stance(&stays),
            slipping_away: in_stance(&|own| !stays(own)),
            ordered: stances.iter().map(|&(ordered, _)| ordered).max().unwrap_or_default(),
            stance,
            since: ours.iter().map(|&id| forces.get(id).position.since).min().unwrap_or(forces.today()),
        }
    }
}

pub fn divisions(forces: &Forces, cell: Cell, side: SideId, enemy: SideId) -> Vec<CommandId> {
    // A side allied to both stands aside.
    let fights = |one: SideId| forces.stands_with(one, side, enemy) && forces.at_war(enemy, one);
    forces.in_the_field_at(cell).filter(|unit| fights(unit.side)).map(|unit| unit.id).collect()
}

/// A division's stance before and after the odds are seen.
pub fn stances(forces: &Forces, id: CommandId, enemy: SideId, [ours, theirs]: [u64; 2]) -> (Stance, Stance) {
    let unit = forces.get(id);
    if unit.today.sallied.is_some() {
        return (Stance::Attack, Stance::Attack);
    }
    let Some(ordered) = unit.orders.stance_today(unit.condition, forces.instruction(id)) else {
        return (Stance::Withdraw, Stance::Withdraw);
    };
    let holds_back = unit.condition.rests_on == Some(forces.today()) || !may_attack(forces, id, enemy);
    let boldest = if holds_back { Stance::Defend } else { Stance::Attack };
    (ordered, ordered.shifted(forces.instruction::<OddsStep>(id), ours, theirs).min(boldest))
}

/// R10: the two largest, unless they only face each other. Else a third side could neither fight nor ever leave.
pub fn draw_up(forces: &Forces, cell: Cell) -> Option<[FieldForce; 2]> {
    let muster =
        |[one, other]: [SideId; 2]| [[one, other], [other, one]].map(|sides| FieldForce::muster(forces, cell, sides));
    let stand_off = |[one, other]: &[FieldForce; 2]| {
        Encounter::between(one.stance, other.stance) == Encounter::Standoff
            && one.slipping_away.is_empty()
            && other.slipping_away.is_empty()
    };
    hostile_pairs(forces, cell).into_iter().map(muster).min_by_key(stand_off)
}
