//! A fight on land: its name, who won, why, and at what cost.

use std::fmt;

use super::places;
use crate::map::Cell;
use crate::model::{
    BattleReport, Catalogue, DivisionLoss, Encounter, Factor, ForceReport, LeaderFate, Stance, Theatre,
};
use crate::text::{capitalised, count, list, thousands};

/// The least lead in a term, per cent, that is given as a reason, and the most reasons given.
const TELLING: u64 = 106;
const MOST_REASONS: usize = 3;

pub fn battle_title(theatre: &Theatre, report: &BattleReport) -> String {
    let (name, link) = match report.encounter {
        Encounter::Delaying => ("Delaying action", "at"),
        Encounter::Pursuit => ("Rearguard action", "at"),
        Encounter::Skirmish => ("Skirmish", "at"),
        Encounter::Assault => ("Assault", "on"),
        Encounter::Overrun => ("Overrun", "at"),
        Encounter::Battle | Encounter::Parting | Encounter::Standoff => ("Battle", "of"),
    };
    fight_title(theatre, (name, link), report.cell)
}

/// "Battle of Gaza", or in open country "Battle near Gaza".
pub fn fight_title(theatre: &Theatre, (name, link): (&str, &str), cell: Cell) -> String {
    match places::nearest_town(&theatre.map, cell).filter(|_| theatre.map.town_at(cell).is_none()) {
        Some(town) => format!("{name} near {}", town.name),
        None => format!("{name} {link} {}", theatre.map.place_name(cell)),
    }
}

/// "the French", or "the Allies and the Prussians". As for a side, `{:#}` begins a sentence.
pub fn force_in_words(theatre: &Theatre, force: &ForceReport) -> impl fmt::Display {
    let words = list(force.sides(theatre).into_iter().map(|side| theatre.side_in_words(side).to_string()));
    fmt::from_fn(move |out| out.write_str(&if out.alternate() { capitalised(&words) } else { words.clone() }))
}

/// For a table or a card: "Allies, Prussians".
pub fn force_name(theatre: &Theatre, force: &ForceReport) -> String {
    force.sides(theatre).into_iter().map(|side| theatre.side_name(side)).collect::<Vec<_>>().join(", ")
}

/// A commander's own account of what a fight cost his `divisions`, of which there is at least one.
pub fn account_of_a_fight(theatre: &Theatre, report: &BattleReport, divisions: &[DivisionLoss]) -> String {
    let (place, has_won) = (theatre.place(report.cell), report.forces[0].divisions.contains(&divisions[0]));
    let result = match (has_won, report.routed, report.encounter) {
        (_, _, Encounter::Assault) if report.forces[0].stance == Stance::Attack => {
            format!("{place} {}.", if has_won { "is ours" } else { "has been stormed" })
        }
        (true, _, Encounter::Assault) => format!("We have thrown them off the walls of {place}."),
        (false, _, Encounter::Assault) => format!("We could not carry the walls of {place}."),
        (true, true, _) => format!("The enemy is in flight from {place}."),
        (true, false, _) => format!("We have the field {place:#}, but the enemy has drawn off in order."),
        (false, true, _) => format!("We were broken {place:#}, and I am gathering what is left."),
        (false, false, _) => format!("We could not keep the field {place:#}, but my men are still in hand."),
    };
    let total = |of: fn(&DivisionLoss) -> u32| divisions.iter().map(|it| u64::from(of(it))).sum::<u64>();
    let [lost, men] = [total(|it| it.lost), total(|it| it.men)].map(in_round_figures);
    let cost = match divisions.iter().max_by_key(|division| division.lost).filter(|worst| worst.lost > 0) {
        None => "It has not cost me a man.".into(),
        Some(_) if divisions.len() == 1 => format!("It has cost me some {lost} men of {men}."),
        Some(worst) => {
            format!("It has cost me some {lost} men of {men}; {} suffered most.", theatre.command_name(worst.command))
        }
    };
    format!("{result} {cost}")
}

fn in_round_figures(men: u64) -> String {
    let step = if men < 1000 { 10 } else { 100 };
    thousands(((men + step / 2) / step).max(1) * step)
}

pub fn battle_result(theatre: &Theatre, report: &BattleReport) -> String {
    let [victor, loser] = report.forces.each_ref().map(|force| force_in_words(theatre, force));
    let cost = match report.forces.each_ref().map(|force| force.lost()) {
        [0, 0] => "Not a man was lost".into(),
        [0, lost] => format!("{loser:#} lost {} men", thousands(lost)),
        [lost, 0] => format!("{victor:#} lost {} men", thousands(lost)),
        [won, lost] => format!("{victor:#} lost {} men, {loser} {}", thousands(won), thousands(lost)),
    };
    format!("{}. {cost}.", battle_verdict(theatre, report))
}

/// "The French routed the Prussians".
pub fn battle_verdict(theatre: &Theatre, report: &BattleReport) -> String {
    let [victor, loser] = report.forces.each_ref().map(|force| force_in_words(theatre, force));
    match report.encounter {
        Encounter::Overrun => format!("{victor:#} swept {loser} aside"),
        _ if report.routed => format!("{victor:#} routed {loser}"),
        Encounter::Assault if report.bloody_repulse => format!("{victor:#} bloodily repulsed {loser}"),
        Encounter::Assault if report.forces[0].stance == Stance::Defend => {
            format!("{victor:#} held the walls against {loser}")
        }
        Encounter::Assault => format!("{victor:#} stormed the walls"),
        Encounter::Battle => format!("{victor:#} defeated {loser}"),
        Encounter::Pursuit => format!("{victor:#} caught {loser} withdrawing"),
        _ => format!("{victor:#} pushed {loser} back"),
    }
}

/// What a defeat does to the beaten armies' will, if anything. After a single battle there is no war to go on with.
pub fn battle_shock(theatre: &Theatre, report: &BattleReport) -> Option<String> {
    let each = report.will_lost.iter().map(|&(army, cost)| format!("{} about {cost}", super::army(theatre, army)));
    (!report.will_lost.is_empty() && theatre.single_battle.is_none())
        .then(|| format!("In will to fight, it costs {}.", list(each)))
}

/// What else a fight left behind it, a sentence to each.
pub fn battle_aftermath(theatre: &Theatre, report: &BattleReport) -> Vec<String> {
    let fallen = report.fallen.iter().map(|leader| {
        let sequel =
            if leader.fate == LeaderFate::Wounded { "and will lead less well" } else { "and another takes over" };
        let side = theatre.side_name(theatre.army_list.side_of(leader.command));
        format!("{} ({side}) is {}, {sequel}.", leader.name, leader.fate.name())
    });
    let spent = list(report.spent.iter().map(|&id| theatre.command_name(id)));
    let ambushed = report.ambushed.map(|side| format!("{:#} walked into an ambush.", theatre.side_in_words(side)));
    let spent = (!report.spent.is_empty()).then(|| format!("{spent} left the field fatigued and in disorder."));
    spoils(theatre, report).into_iter().chain(ambushed).chain(fallen).chain(spent).collect()
}

/// The victor's figure for a term, per cent of the loser's.
fn lead_in(report: &BattleReport, factor: Factor) -> u64 {
    let percent = |force: &ForceReport| {
        force.terms.iter().find(|term| term.factor == factor).map_or(100, |term| u64::from(term.percent.max(1)))
    };
    percent(&report.forces[0]) * 100 / percent(&report.forces[1])
}

/// The terms in which the two sides differed by much, the greatest difference first.
pub fn telling_terms(report: &BattleReport) -> Vec<Factor> {
    let mut factors: Vec<Factor> = Vec::new();
    for term in report.forces.iter().flat_map(|force| &force.terms) {
        factors.extend(Some(term.factor).filter(|factor| !factors.contains(factor)));
    }
    let gap = |&factor: &Factor| lead_in(report, factor).max(10_000 / lead_in(report, factor).max(1));
    factors.retain(|factor| gap(factor) >= TELLING);
    factors.sort_by_key(|factor| std::cmp::Reverse(gap(factor)));
    factors
}

/// Why it went as it did, in a sentence.
pub fn battle_reasons(theatre: &Theatre, report: &BattleReport) -> String {
    let [victor, loser] = &report.forces;
    let [winners, losers] = [victor, loser].map(|force| force_in_words(theatre, force));
    let numbers = format!("{} men against {}", thousands(victor.men()), thousands(loser.men()));
    let mut reasons: Vec<(u64, &str)> =
        telling_terms(report).into_iter().map(|its| (lead_in(report, its), advantage(its))).collect();
    // Numbers count as far as they came in time.
    let in_numbers = victor.men() * lead_in(report, Factor::Lateness).min(100) / loser.men().max(1);
    reasons.push((in_numbers, "numbers"));
    reasons.retain(|&(lead, _)| lead >= TELLING);
    reasons.sort_by_key(|&(lead, _)| std::cmp::Reverse(lead));
    match report.encounter {
        Encounter::Overrun if loser.stance == Stance::Withdraw && report.routed => {
            format!("Routed troops stop nobody: {numbers}.")
        }
        Encounter::Overrun => format!("With {numbers}, {winners} hardly had to halt."),
        Encounter::Pursuit => format!("{losers:#} tried to get away, and had to fight {winners}, who had {numbers}."),
        Encounter::Delaying | Encounter::Skirmish => {
            format!("{losers:#} meant only to delay the enemy, who had {numbers}.")
        }
        _ if report.measure.is_some() && report.routed => {
            format!("With {numbers}, {winners} broke the enemy on the field and had troops in hand to follow.")
        }
        _ if report.ending == Some(crate::model::FieldEnding::StandOff) => {
            format!("With {numbers}, neither army had given way by night, and {losers} drew off in the dark.")
        }
        _ if report.measure.is_some() => {
            format!("With {numbers}, {winners} kept the field, and {losers} made a fighting retreat.")
        }
        _ if victor.terms.is_empty() => {
            format!("It was fought on a table, with {numbers}, and its result entered by hand.")
        }
        _ if reasons.is_empty() => format!("With {numbers}, there was little in it."),
        _ => format!(
            "With {numbers}, {winners} won by {}.",
            list(reasons.iter().take(MOST_REASONS).map(|reason| reason.1))
        ),
    }
}

fn advantage(factor: Factor) -> &'static str {
    match factor {
        Factor::Arms => "weight of horse and arms",
        Factor::Quality => "better troops",
        Factor::Fatigue => "fresher men",
        Factor::Lateness => "the enemy's late arrivals",
        Factor::Bridge => "the river",
        Factor::Communications => "the enemy's cut line",
        Factor::Leader => "the better general",
        Factor::Headquarters => "having a headquarters on the spot",
        Factor::Ground => "the ground",
        Factor::Stance => "a firmer stance",
        Factor::Formation => "the better plan",
        Factor::Disorder => "the enemy's disorder",
        Factor::SiegeLines => "catching the enemy spread out",
        Factor::Assault => "the fury of the assault",
        Factor::Mounted => "having more foot",
        Factor::Walls => "the walls",
        Factor::Garrison => "the garrison's readiness",
        Factor::Siegecraft => "siegecraft",
        Factor::Ships => "the ships",
        Factor::Will => "the enemy's failing will",
        Factor::Dice => "luck",
    }
}

/// "The pursuit took 4,100 prisoners and 36 guns."
fn spoils(theatre: &Theatre, report: &BattleReport) -> Option<String> {
    let gun = if theatre.rules.catalogue == Catalogue::Musket { "gun" } else { "engine" };
    let taken = [
        (report.forces[1].prisoners(), "prisoner"),
        (report.guns_taken.into(), gun),
        (report.trains_taken.into(), "supply train"),
    ];
    let taken = list(taken.into_iter().filter(|&(many, _)| many > 0).map(|(many, noun)| count(many as usize, noun)));
    (!taken.is_empty()).then(|| format!("The pursuit took {taken}."))
}

/// A term's name, and what it stands for.
pub fn factor(factor: Factor) -> (&'static str, &'static str) {
    match factor {
        Factor::Arms => {
            ("Arms", "Each kind of troops has its own worth, man for man; horse counts for more than foot.")
        }
        Factor::Quality => ("Quality", "Veterans and elite troops fight better than regulars, conscripts worse."),
        Factor::Fatigue => ("Fatigue", "Fatigued divisions fight at part of their strength."),
        Factor::Lateness => {
            ("Late arrivals", "Divisions that march in on the day, and fatigued ones, miss some of it.")
        }
        Factor::Bridge => ("Bridge", "Divisions that have just crossed a river into contact fight at a disadvantage."),
        Factor::Communications => ("Communications", "Divisions whose line is cut are short of ammunition."),
        Factor::Leader => ("Leader", "The senior headquarters' rating, or without one the divisions' average."),
        Factor::Headquarters => ("Headquarters", "Divisions with no headquarters of theirs present fight less well."),
        Factor::Ground => ("Ground", "The force that was there first has the town and the terrain, unless it attacks."),
        Factor::Stance => ("Stance", "Defending is strongest; being caught while withdrawing is weakest."),
        Factor::Formation => ("Formation", "How the formation suits the troops, the ground and the enemy's own."),
        Factor::Disorder => ("Disorder", "Each count of disorder takes 1 from the leader's rating."),
        Factor::SiegeLines => ("Spread out", "Troops busy with a city are caught scattered round it."),
        Factor::Assault => ("Manner", "An assault regardless of loss hits harder than one made with care."),
        Factor::Mounted => ("Dismounted", "Horse is of little use on a ladder or a rampart."),
        Factor::Walls => ("Walls", "Each level of wall still standing adds to the garrison's power."),
        Factor::Garrison => {
            ("Garrison order", "Men kept ready to sally hit harder outside and are missed on the walls.")
        }
        Factor::Siegecraft => ("Siegecraft", "The best siege rating among the leaders and their staff."),
        Factor::Ships => {
            ("Ships", "The crews of fleets that attack with the troops; a task force over both does it best.")
        }
        Factor::Will => ("Low will", "An army whose will is low fights less well, and is sooner routed."),
        Factor::Dice => ("Fortune", "Two dice for each side: seven changes nothing."),
    }
}
