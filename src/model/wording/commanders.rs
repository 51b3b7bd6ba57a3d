//! Tasks in a few words, and what corps commanders write.

use crate::model::{CommanderReport, CorpsTask, Options, Resolve, TaskKind, TaskTarget, Theatre};
use crate::text::thousands;

/// "attack Naumburg", "support IV Corps".
pub fn task(theatre: &Theatre, task: CorpsTask) -> String {
    let verb = task.kind.name().to_lowercase();
    match (task.target, task.kind) {
        (TaskTarget::Here, _) => verb,
        (TaskTarget::Place(cell), TaskKind::March) => format!("march to {}", theatre.locality(cell)),
        (TaskTarget::Place(cell), TaskKind::Screen) => format!("screen {:#}", theatre.place(cell)),
        (TaskTarget::Place(cell), TaskKind::Pursue) => format!("pursue by {}", theatre.locality(cell)),
        (TaskTarget::Place(cell), _) => format!("{verb} {}", theatre.locality(cell)),
        (TaskTarget::Friend(id), _) => format!("{verb} {}", theatre.command_name(id)),
    }
}

/// "Davout" for "Marshal Davout", and "Wellington" for "Duke of Wellington".
pub fn without_rank(mut name: &str) -> &str {
    const RANKS: [&str; 17] = [
        "Admiral", "Archduke", "Baron", "Captain", "Colonel", "Count", "Duke", "Earl", "Emperor", "Field", "General",
        "King", "Lord", "Marshal", "Prince", "Sir", "of",
    ];
    while let Some((_, rest)) = name.split_once(' ').filter(|(first, _)| RANKS.contains(first)) {
        name = rest;
    }
    name
}

pub fn commander_report(theatre: &Theatre, corps: &str, report: &CommanderReport) -> String {
    let writer = match &report.from {
        name if name.is_empty() => corps.to_owned(),
        name if name.ends_with(corps) => name.clone(),
        name => format!("{name}, {corps}"),
    };
    format!("{writer}: {}", commanders_words(theatre, report))
}

pub fn commanders_words(theatre: &Theatre, report: &CommanderReport) -> String {
    // Nobody counts his men to the last one in a letter.
    let [ours, theirs] = report.men.map(|men| thousands(men.next_multiple_of(100)));
    let (place, name) = (theatre.place(report.place), |id| theatre.command_name(id));
    match report.resolve {
        Resolve::Marches if report.men[1] > 0 => {
            format!("I am marching on {place}, where the enemy has some {theirs}.")
        }
        Resolve::Marches => format!("I am marching on {place}."),
        Resolve::GoesRound => {
            format!("Some {theirs} bar my road {place:#}. I am going round them, though it is farther.")
        }
        Resolve::RespectsNeutrality => {
            format!(
                "My shortest road is over neutral ground, so I am going round. Send me to {place} if I am to cross it."
            )
        }
        Resolve::Arrived => format!("I am {place:#}, and await your orders."),
        Resolve::Holds if report.men[0] == 0 => format!("My headquarters is {place:#}."),
        Resolve::Holds => format!("I hold {place} with {ours} men."),
        Resolve::Screens => format!("I am watching the roads from {place}."),
        Resolve::Supports(friend) => format!("I am keeping with {}.", name(friend)),
        Resolve::Attacks => format!("The enemy has some {theirs} {place:#}, and I can count on {ours}. I attack."),
        Resolve::Besieges => format!("{place} has a garrison of some {theirs}. I mean to take it."),
        Resolve::Stands => {
            format!("Some {theirs} face our {ours} {place:#}. I shall stand my ground, and not attack.")
        }
        Resolve::GivesGround => {
            format!("We have {ours} {place:#} against some {theirs}. I shall delay him and fall back.")
        }
        Resolve::BreaksOff => {
            format!("I cannot force {place} against some {theirs}. Unless more troops come, I shall break off.")
        }
        Resolve::Masks => format!("I leave enough {place:#} to hold the enemy, and send the rest on."),
        Resolve::FightsBeside(friend) => format!("I shall fight beside {} {place:#}.", name(friend)),
        Resolve::Waits => {
            let why = if report.men[0] > report.men[1] { "too well placed or supported" } else { "too many" };
            format!(
                "The enemy has some {theirs} {place:#}, {why} for the {ours} that I can count on. I am halting short of him."
            )
        }
        Resolve::KeepsAway => {
            format!("Some {theirs} {place:#} would crush my {ours}. I am keeping out of their reach.")
        }
        Resolve::Gathers => format!("I shall attack {place} when my divisions have closed up."),
        Resolve::ToTheGuns => format!("There is fighting {place:#}. I am marching to the guns."),
        Resolve::Pursues => format!("The enemy has gone toward {place}. I am after him."),
        Resolve::LostTheTrail => format!("I can find no enemy near {place}, and have halted."),
        Resolve::Rests => format!("My men must have a day's rest {place:#}."),
        Resolve::SeeksFood => format!("My men must eat. I have turned them toward {place}, where there is food."),
    }
}
