//! From an order back to its line.

use super::words::quoted_if_needed;
use crate::map::{Cell, TownId};
use crate::model::{Call, Course, Errand, INSTRUCTIONS, Options, Order, Step, Theatre, Verb};

/// The line that reads back as the same order.
pub fn line_of(theatre: &Theatre, order: &Order) -> String {
    format!("{}: {}", quoted_if_needed(theatre.command_name(order.command)), clauses_of(theatre, order))
}

/// What follows the colon.
pub fn clauses_of(theatre: &Theatre, order: &Order) -> String {
    let town = |word: &str, town: &TownId| format!("{word} {}", quoted_if_needed(theatre.town_name(*town)));
    let name = |command| quoted_if_needed(theatre.command_name(command));
    let mut clauses = match &order.verb {
        Verb::March(march) => vec![town("march", &march.to)],
        Verb::Column(march) => vec![town("column", &march.to)],
        Verb::Trek(trek) => vec![course(theatre, "go", &trek.course)],
        Verb::Join(division) => vec![format!("join {}", name(*division))],
        Verb::Send(city) => vec![town("send", city)],
        Verb::Sail(voyage) => {
            let troops = |word: &str, id: Option<_>| id.map_or(word.into(), |id| format!("{word} {}", name(id)));
            let calls = voyage.calls.iter().map(|call| match call {
                Call::Sail(way) => course(theatre, "sail", way),
                Call::Load(id) => troops("load", *id),
                Call::Land(id) => troops("land", *id),
            });
            let ending = if voyage.offshore { Some("offshore") } else { voyage.calls.is_empty().then_some("port") };
            let is_plain = theatre.army_list.is_naval(order.command)
                || matches!(voyage.calls.first(), Some(Call::Sail(Course::Best(_))));
            (!is_plain).then(|| "sail".to_owned()).into_iter().chain(calls).chain(ending.map(str::to_owned)).collect()
        }
        Verb::Escort(ships) => vec![format!("escort {}", name(*ships))],
        Verb::Mission(mission) => super::mission::clauses(theatre, order.command, mission),
        Verb::Hold if order.passage.is_some() => Vec::new(),
        Verb::Hold => vec!["hold".into()],
        Verb::Task(task) => {
            let own = flags([("forced", task.forced), ("all", task.all)]);
            [super::task::clause(theatre, *task)].into_iter().chain(own).collect()
        }
        Verb::Rejoin => vec!["rejoin".into()],
        Verb::Retreat => vec!["retreat".into()],
        Verb::Resign => vec!["resign".into()],
        Verb::Instruct => Vec::new(),
    };
    if let Some(march) = order.march() {
        for (word, towns) in [("via", &march.via), ("then", &march.then), ("avoid", &march.avoid)] {
            clauses.extend(towns.iter().map(|id| town(word, id)));
        }
        clauses.extend(march.lead.map(|lead| format!("lead {}", name(lead))));
        clauses.extend(march.priority.map(|priority| format!("priority {priority}")));
        clauses.extend(march.speed.map(|speed| format!("speed {speed}")));
        clauses.extend(flags([("forced", march.forced), ("direct", march.direct), ("all", march.all)]));
    }
    if let Some(trek) = order.trek() {
        clauses.extend(trek.priority.map(|priority| format!("priority {priority}")));
        clauses.extend(flags([("forced", trek.forced), ("all", trek.all)]));
    }
    if let Some(passage) = &order.passage {
        clauses.push(format!("embark {}", name(passage.ships)));
        clauses.extend(passage.all.then(|| "all".to_owned()));
        clauses.extend(passage.onward.as_ref().map(|onward| match onward {
            Course::Steps(steps) => self::steps("onward", steps),
            Course::Straight(goal) | Course::Best(goal) => format!("onward {}", place(theatre, *goal)),
        }));
    }
    clauses.extend(order.piquets.map(|id| town("piquets", &id)));
    clauses.extend(INSTRUCTIONS.iter().filter_map(|row| {
        let name = row.name_given(&order.instructions)?.own().unwrap_or("inherit");
        let is_naval = theatre.army_list.is_naval(order.command);
        let word = if is_naval { row.keyword.trim_start_matches("fleet-") } else { row.keyword };
        Some(format!("{word} {}", name.to_lowercase()))
    }));
    clauses.extend(order.centre.map(|id| town("centre", &id)));
    clauses.extend(order.under.map(|superior| format!("under {}", name(superior))));
    clauses.extend(order.errands.iter().map(|errand| match errand {
        Errand::Draw => "draw".to_owned(),
        Errand::Build(train) => format!("build {}", train.name().to_lowercase()),
        Errand::Bridge(work, toward) => town(work.verb(), toward),
        Errand::Place(city) => town("place", city),
    }));
    clauses.extend(order.inside.map(|inside| if inside { "garrison" } else { "field" }.to_owned()));
    clauses.extend(order.answers.iter().map(|answer| format!("answer {}", quoted_if_needed(answer))));
    clauses.extend(order.from.map(|day| format!("from {}", theatre.calendar.iso(day))));
    clauses.join(", ")
}

/// A town by its name, or a hex by its number.
pub(super) fn place(theatre: &Theatre, cell: Cell) -> String {
    theatre.map.town_at(cell).map_or(cell.to_string(), |town| quoted_if_needed(theatre.town_name(town)))
}

fn flags<const N: usize>(flags: [(&str, bool); N]) -> impl Iterator<Item = String> {
    flags.into_iter().filter(|&(_, is_set)| is_set).map(|(word, _)| word.to_owned())
}

fn steps(word: &str, steps: &[Step]) -> String {
    steps.iter().fold(word.to_owned(), |text, step| format!("{text} {step}"))
}

/// `best` is the verb for the best route.
fn course(theatre: &Theatre, best: &str, course: &Course) -> String {
    match course {
        Course::Steps(list) => steps("steps", list),
        Course::Straight(goal) => format!("straight {}", place(theatre, *goal)),
        Course::Best(goal) => format!("{best} {}", place(theatre, *goal)),
    }
}
