//! Orders as sentences, for a reader who has never seen an order sheet.

use crate::map::{Cell, TownId};
use crate::model::{
    Call, Choice, CommandId, Duty, Errand, INSTRUCTIONS, InstructionRow, March, Mission, OddsStep, Options, Order,
    Rendezvous, Theatre, Travel, Verb, Voyage, wording,
};
use crate::text::{capitalised, count, list};

/// For a command that stands at `from`, if that is known.
pub fn order(theatre: &Theatre, order: &Order, from: Option<Cell>) -> String {
    let clerk = Clerk { theatre, from };
    let answers = order.answers.iter().map(|answer| format!("our answer is \"{answer}\"")).collect();
    let sentences = [clerk.movement(order), clerk.passage(order), clerk.tasks(order), instructions(order), answers];
    sentences.concat().iter().map(|sentence| format!("{}.", capitalised(sentence))).collect::<Vec<_>>().join(" ")
}

struct Clerk<'a> {
    theatre: &'a Theatre,
    from: Option<Cell>,
}

impl Clerk<'_> {
    fn name(&self, id: CommandId) -> &str {
        self.theatre.command_name(id)
    }

    fn towns(&self, towns: &[TownId]) -> String {
        list(towns.iter().map(|&town| self.theatre.town_name(town)))
    }

    fn origin(&self) -> String {
        self.from.map_or(String::new(), |cell| format!(" from {}", self.theatre.locality(cell)))
    }

    fn movement(&self, order: &Order) -> Vec<String> {
        let theatre = self.theatre;
        match &order.verb {
            Verb::March(march) => self.march("march", march),
            Verb::Column(march) => self.march("march in column", march),
            Verb::Trek(trek) => {
                let way = match self.from.map(|from| (from, trek.goal(from))) {
                    Some((from, goal)) if goal != from => format!("go{} to {}", self.origin(), theatre.locality(goal)),
                    _ => "follow the route drawn".into(),
                };
                [vec![way], manner(trek.forced, trek.all, trek.priority)].concat()
            }
            Verb::Join(other) => vec![format!("join {}", self.name(*other))],
            Verb::Send(city) => vec![format!("transfer to {}", theatre.town_name(*city))],
            Verb::Sail(voyage) => vec![self.voyage(voyage)],
            Verb::Escort(ships) => vec![format!("escort {}", self.name(*ships))],
            Verb::Mission(mission) => self.mission(mission),
            Verb::Hold if order.passage.is_none() => vec!["hold".into()],
            Verb::Task(task) => {
                [vec![format!("task: {}", wording::task(theatre, *task))], manner(task.forced, task.all, None)].concat()
            }
            Verb::Rejoin => vec!["go back to its corps".into()],
            Verb::Resign => vec!["resign".into()],
            Verb::Retreat => vec!["fall back".into()],
            Verb::Hold | Verb::Instruct => Vec::new(),
        }
    }

    fn march(&self, verb: &str, march: &March) -> Vec<String> {
        let mut way = format!("{verb}{} to {}", self.origin(), self.theatre.town_name(march.to));
        for (words, towns) in [("by way of", &march.via), ("then to", &march.then), ("avoiding", &march.avoid)] {
            if !towns.is_empty() {
                way += &format!(", {words} {}", self.towns(towns));
            }
        }
        let rest = [
            march.lead.map(|lead| format!("{} leads", self.name(lead))),
            march.speed.map(|legs| format!("no more than {} a day", count(legs.into(), "leg"))),
            march.direct.then(|| "wait rather than go round".into()),
        ];
        [vec![way], manner(march.forced, march.all, march.priority), rest.into_iter().flatten().collect()].concat()
    }

    fn voyage(&self, voyage: &Voyage) -> String {
        let troops = |id: &Option<CommandId>| id.map_or("the troops", |id| self.name(id));
        let told = |(call, end): (&Call, Cell)| match call {
            Call::Sail(_) if self.from.is_none() => "sail".into(),
            Call::Sail(_) => format!("sail to {}", self.theatre.locality(end)),
            Call::Load(id) => format!("take {} aboard", troops(id)),
            Call::Land(id) => format!("land {}", troops(id)),
        };
        let mut calls: Vec<String> = voyage.stops(self.from.unwrap_or_default()).map(told).collect();
        calls.dedup();
        calls.extend(voyage.offshore.then(|| "lie outside the port".into()));
        if calls.is_empty() { "go into port".into() } else { list(calls) }
    }

    fn mission(&self, mission: &Mission) -> Vec<String> {
        let place = |cell| self.theatre.place(cell);
        let duties = mission.duties.iter().map(|duty| match *duty {
            Duty::Enlist(other) => format!("take {} into the company", self.name(other)),
            Duty::Leave => "leave the present post".into(),
            Duty::HandOver(heir) => format!("hand over to {}", heir.map_or("the next in line", |id| self.name(id))),
            Duty::Disband => "disband the company".into(),
            Duty::TakeCommand(command) => format!("take command of {}", self.name(command)),
        });
        let travel = mission.travel.map(|travel| match travel {
            Travel::Move(goal) => format!("travel to {}", place(goal)),
            Travel::MoveCompany(goal) => format!("take the company to {}", place(goal)),
            Travel::Join(Rendezvous::At(cell)) => format!("join those {:#}", place(cell)),
            Travel::Join(Rendezvous::With(other)) => format!("join {}", self.name(other)),
        });
        let scouting = mission.scouting.map(|scouting| {
            let force =
                scouting.near.map_or("the nearest force".into(), |cell| format!("the force near {}", place(cell)));
            format!("{} {force}", if scouting.follow { "scout and follow" } else { "scout" })
        });
        let sentences: Vec<String> = duties.chain(travel).chain(scouting).collect();
        if sentences.is_empty() { vec!["stay".into()] } else { sentences }
    }

    fn passage(&self, order: &Order) -> Vec<String> {
        let Some(passage) = &order.passage else { return Vec::new() };
        let onward = if passage.onward.is_some() { ", and march on from the beach" } else { "" };
        [vec![format!("embark in {}{onward}", self.name(passage.ships))], manner(false, passage.all, None)].concat()
    }

    /// What is done once.
    fn tasks(&self, order: &Order) -> Vec<String> {
        let town = |town| self.theatre.town_name(town);
        let errands = order.errands.iter().map(|errand| match *errand {
            Errand::Draw => "draw supplies".into(),
            Errand::Build(train) => format!("build a train of {}", train.name().to_lowercase()),
            Errand::Bridge(work, toward) => super::bridge_work(self.theatre, work, toward),
            Errand::Place(city) => format!("place a spare store in {}", town(city)),
        });
        let rest = [
            order.piquets.map(|toward| format!("post piquets toward {}", town(toward))),
            order.inside.map(|inside| if inside { "go into garrison" } else { "take the field" }.into()),
            order.under.map(|superior| format!("come under {}", self.name(superior))),
            order.centre.map(|centre| format!("trace communications to {}", town(centre))),
            order.from.map(|day| format!("begin on {}", self.theatre.calendar.short(day))),
        ];
        errands.chain(rest.into_iter().flatten()).collect()
    }
}

fn manner(forced: bool, all: bool, priority: Option<u8>) -> Vec<String> {
    let sentences = [
        forced.then(|| "force the march".into()),
        all.then(|| "the whole command goes".into()),
        priority.map(|priority| format!("road priority {priority}")),
    ];
    sentences.into_iter().flatten().collect()
}

fn instructions(order: &Order) -> Vec<String> {
    let told = |row: &InstructionRow| {
        let name = match row.name_given(&order.instructions)? {
            Choice::Inherit => "as its headquarters does",
            Choice::Own(_) if row.is::<OddsStep>() => order.instructions.odds?.own()?.in_a_word(),
            Choice::Own(name) => name,
        };
        Some(format!("{}: {name}", row.label).to_lowercase())
    };
    INSTRUCTIONS.iter().filter_map(told).collect()
}

#[cfg(test)]
mod tests {
    use crate::model::sheet;
    use crate::tests::kit::Sketch;

    #[test]
    fn an_order_is_told_without_the_words_of_a_sheet() {
        let table = Sketch::roads("A-B-C").blue("Foot A").red("Guard C").play();
        let (theatre, from) = (table.game.theatre(), table.view("Blue").commands[0].cell());
        for (line, words) in [
            ("march B", "March from A to B."),
            ("march C, via B, direct", "March from A to C, by way of B. Wait rather than go round."),
            ("go B, forced", "Go from A to B. Force the march."),
            ("hold, odds inherit", "Hold. Shift with odds: as its headquarters does."),
            ("hold, stance defend, odds 0.5", "Hold. Stance: defend. Shift with odds: readily."),
        ] {
            let order = &sheet::read(theatre, &format!("Foot: {line}")).unwrap()[0].order;
            assert_eq!(super::order(theatre, order, Some(from)), words);
        }
    }
}
