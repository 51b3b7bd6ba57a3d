//! The formation for the fight that a division expects.

use crate::game::View;
use crate::map::Cell;
use crate::model::{ChainOfCommand, Choice, Combatant, Command, Formation, Situation, Stance};

/// None if the one it has is the best already.
pub fn better(view: &View, division: &Command, stance: Stance, at: Cell, men: [u64; 2]) -> Option<Choice<Formation>> {
    let (rules, [ours, theirs]) = (&view.theatre.rules, men);
    let present = view.upward(division.id()).filter_map(|id| view.command(id));
    let general = present.filter(|above| above.cell() == division.cell()).last().unwrap_or(division);
    let rating = division.condition.rating(general.chain.leader.command);
    let own = Combatant::of(rules, &division.troops.regiments, rating, stance, Formation::default());
    // The enemy is scaled to the division, which stands for the whole force.
    let facing = if stance == Stance::Attack { Stance::Defend } else { Stance::Attack };
    let theirs = Combatant::plain(theirs * own.men / ours.max(1), facing);
    let best =
        Formation::best(rules, &Situation { ours: own, theirs, terrain: view.theatre.map.terrain(at), waited: 0 });
    (best != view.instruction::<Formation>(division.id())).then_some(Choice::Own(best))
}
