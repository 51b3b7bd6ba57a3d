//! B3: a commander draws up against an enemy in no formation at all. The marshal reckons with the one that the enemy would choose.

use super::Situation;
use crate::ai::estimate::odds;
use crate::ai::estimate::strength::power;
use crate::game::View;
use crate::map::Cell;
use crate::model::{self, Combatant, CommandKind, Formation, Options, Report, Repute, Stance};

/// The worth, in per cent of regular foot, from which half of a force may be veterans, and under which it may be conscripts.
const SEASONED: u16 = 115;
const RAW: u16 = 100;
/// The odds at which either side is as likely to attack as to stand.
const ATTACKING: f64 = 1.15;
/// What a formation must gain for it to overrule the commander.
const CLEARLY: f64 = 1.02;

/// For tomorrow's battle in a hex. None if the commander's own choice will do.
pub fn for_the_battle(situation: &Situation, cell: Cell) -> Option<Formation> {
    let (view, rules) = (situation.view, &situation.view.theatre.rules);
    let report = view.knowledge.reports.get(&cell)?.iter().find(|it| view.trusts(it) && !it.in_garrison)?;
    let (repute, there) = (situation.intelligence.reputes.of(report), || situation.survey.divisions_within(cell, 0));
    let first = there().next()?;
    let rating = first.condition.rating(view.general_with(first).unwrap_or(first).chain.leader.command);
    let regiments = there().flat_map(|division| &division.troops.regiments);
    let ours = Combatant::of(rules, regiments, rating, Stance::Attack, Formation::default());
    let powers = [there().map(|it| power(view, it)).sum(), repute.power(rules, report.likely_men().into())];
    let attacks = odds::chance(powers[0] as f64, powers[1] as f64 * ATTACKING);
    let attacked = (1.0 - attacks) * odds::chance(powers[1] as f64, powers[0] as f64 * ATTACKING);
    let gain = |ordered: Option<Formation>| -> f64 {
        let against = |his: Combatant| {
            let fight = |ours_is, his_is| {
                edge(view, cell, Combatant { stance: ours_is, ..ours }, Combatant { stance: his_is, ..his }, ordered)
            };
            attacks * fight(Stance::Attack, Stance::Defend) + attacked * fight(Stance::Defend, Stance::Attack)
        };
        supposed(report, repute).map(against).sum()
    };
    let best = Formation::ALL.iter().map(|&it| (gain(Some(it)), it)).max_by(|one, other| one.0.total_cmp(&other.0))?;
    (best.0 > CLEARLY * gain(None)).then_some(best.1)
}

/// A report does not tell how many guns he has, nor quite how good his men are.
fn supposed(report: &Report, repute: Repute) -> impl Iterator<Item = Combatant> {
    let men = u64::from(report.likely_men());
    let divisions = || report.kinds.iter().filter(|kind| kind.is_division());
    let mounted = divisions().filter(|&&kind| kind == CommandKind::Cavalry).count() as u64;
    // Divisions of horse are the smaller.
    let horse = men * mounted * 2 / 3 / divisions().count().max(1) as u64;
    [(0, 0), (0, 10), (men / 8, 0)].into_iter().map(move |(gunners, doubt)| Combatant {
        rating: repute.general,
        horse,
        gunners,
        veterans: men * u64::from(repute.troops >= SEASONED + doubt),
        conscripts: men * u64::from(repute.troops + doubt < RAW),
        ..Combatant::plain(men, Stance::Defend)
    })
}

/// What the formations multiply the odds by, if each commander picks his own unless ours is `ordered`.
fn edge(view: &View, cell: Cell, ours: Combatant, his: Combatant, ordered: Option<Formation>) -> f64 {
    let (rules, terrain) = (&view.theatre.rules, view.theatre.map.terrain(cell));
    let facing = |ours, theirs| model::Situation { ours, theirs, terrain, waited: 0 };
    let picks = |own, other: Combatant| Formation::best(rules, &facing(own, Combatant::plain(other.men, other.stance)));
    let formation = ordered.map_or_else(|| picks(ours, his), |it| it.under(ours.stance));
    let (ours, his) = (Combatant { formation, ..ours }, Combatant { formation: picks(his, ours), ..his });
    f64::from(ours.formation.power(rules, &facing(ours, his)))
        / f64::from(his.formation.power(rules, &facing(his, ours)))
}
