//! The verb and clauses after the colon.

use super::object::Clause;
use super::{Slip, mission, voyage};
use crate::map::TownId;
use crate::model::{
    BridgeWork, CommandId, Course, Errand, INSTRUCTIONS, InstructionRow, March, Order, Step, Theatre, Trek, Verb,
    Voyage,
};
use crate::text::likely_or_all;

const VERBS: [&str; 15] = [
    "march", "column", "go", "straight", "steps", "hold", "retreat", "detach", "join", "send", "sail", "escort",
    "resign", "task", "rejoin",
];
const MARCH_CLAUSES: [&str; 9] = ["via", "then", "avoid", "priority", "speed", "forced", "direct", "all", "lead"];
const OTHER_CLAUSES: [&str; 11] =
    ["answer", "piquets", "embark", "centre", "field", "under", "draw", "build", "place", "break", "mend"];
const REPEATABLE: [&str; 8] = ["answer", "via", "then", "avoid", "build", "place", "break", "mend"];

/// Each can also begin a line.
fn instruction_words() -> impl Iterator<Item = &'static str> + Clone {
    INSTRUCTIONS.iter().map(|row| row.keyword).chain(OTHER_CLAUSES)
}

pub(super) fn is_known(word: &str) -> bool {
    let lists: [&[&str]; 6] =
        [&VERBS, &MARCH_CLAUSES, &voyage::CALLS, &voyage::ENDINGS, &mission::WORDS, &["from", "onward"]];
    lists.into_iter().any(|words| words.contains(&word)) || instruction_words().any(|known| known == word)
}

pub(super) fn read_clauses(theatre: &Theatre, command: CommandId, text: &str) -> Result<Order, Slip> {
    let mut clauses = Clause::all_in(theatre, command, text);
    let missing = || "The order is missing after the colon. Write, say, \"march TOWN\" or \"hold\".".to_owned();
    let first = clauses.first().ok_or_else(missing)?;
    if theatre.army_list.is_character(command) {
        return mission::read(command, &clauses);
    }
    let mut order = Order::new(command, first.verb().map_err(|cause| first.slip(cause))?);
    if let Some(more) = clauses.get(1).filter(|_| order.verb == Verb::Resign) {
        return Err(
            more.slip("Nothing can follow \"resign\". To resign later, put it under a \"turn\" heading.".into())
        );
    }
    if first.word == "steps" && order.voyage().is_none() {
        first.steps_on_land(&mut order).map_err(|cause| first.slip(cause))?;
    }
    // A task force's "steps" are on land, so a bare "sail" says that the calls after it are for its ships.
    let only_opens =
        first.object.is_empty() && first.word == "sail" && clauses.get(1).is_some_and(Clause::is_part_of_a_voyage);
    if VERBS.contains(&first.word.as_str()) && order.voyage().is_none() || only_opens {
        clauses.remove(0);
    }
    for (index, clause) in clauses.iter().enumerate() {
        if order.voyage().is_some() && clause.is_part_of_a_voyage() {
            clause.apply_to_voyage(&mut order).map_err(|cause| clause.slip(cause))?;
            continue;
        }
        // "garrison" alone and with an order after it are two clauses.
        let repeats = |other: &Clause| other.word == clause.word && other.object.is_empty() == clause.object.is_empty();
        if !REPEATABLE.contains(&clause.word.as_str()) && clauses[..index].iter().any(repeats) {
            return Err(clause.slip(format!("\"{}\" is given twice. Keep one.", clause.word)));
        }
        clause.apply(&mut order).map_err(|cause| clause.slip(cause))?;
    }
    Ok(order)
}

impl Clause<'_> {
    fn verb(&self) -> Result<Verb, String> {
        let trek = |course| Verb::Trek(Trek::new(course));
        match self.word.as_str() {
            "sail" => Ok(Verb::Sail(Voyage::default())),
            _ if self.is_for_ships() && self.is_part_of_a_voyage() => Ok(Verb::Sail(Voyage::default())),
            "escort" => Ok(Verb::Escort(self.command("a fleet")?)),
            "march" => {
                let cell = self.hex()?;
                Ok(self.theatre.map.town_at(cell).map_or(trek(Course::Best(cell)), |town| Verb::March(March::to(town))))
            }
            "column" => Ok(Verb::Column(March::to(self.town()?))),
            "go" => Ok(trek(Course::Best(self.hex()?))),
            "straight" => Ok(trek(Course::Straight(self.hex()?))),
            "steps" | "embark" => Ok(Verb::Hold),
            "join" => Ok(Verb::Join(self.command(if self.is_for_ships() { "a fleet" } else { "a division" })?)),
            "send" => Ok(Verb::Send(self.town()?)),
            "detach" if self.theatre.army_list.first_division(self.command).is_none() => {
                Err("Write to the regiment or squadron that is to leave, as in \"REGIMENT: detach\".".into())
            }
            "hold" | "detach" => self.flag().map(|_| Verb::Hold),
            "retreat" => self.flag().map(|_| Verb::Retreat),
            "task" => self.task().map(Verb::Task),
            "rejoin" => self.flag().map(|_| Verb::Rejoin),
            "resign" => self.flag().map(|_| Verb::Resign),
            "piquets" => Ok(Verb::Hold),
            "garrison" if self.object.is_empty() => Ok(Verb::Hold),
            word if instruction_words().any(|known| known == word) => Ok(Verb::Instruct),
            word if self.is_part_of_a_voyage() => {
                Err(format!("\"{word}\" is an order for ships. A task force puts \"sail,\" before it."))
            }
            word if mission::WORDS.contains(&word) => {
                let verbs = if self.is_for_ships() { "sail, escort or hold" } else { "march, go or hold" };
                Err(format!("\"{word}\" is an order for a character. Begin with {verbs}."))
            }
            word if is_known(word) => {
                let verbs =
                    if self.is_for_ships() { "sail, escort or hold" } else { "march, column, go, hold or retreat" };
                Err(format!("\"{word}\" cannot come first. Begin with {verbs}."))
            }
            word @ ("attack" | "screen" | "pursue" | "support") if !self.is_for_ships() => {
                Err(format!("\"{word}\" is a task for a headquarters. Write \"task {word}\"."))
            }
            word if self.is_for_ships() => {
                Err(format!("\"{word}\" is not an order for ships.{}", likely_or_all(word, voyage::words())))
            }
            word => Err(format!(
                "\"{word}\" is not an order.{}",
                likely_or_all(word, VERBS.into_iter().chain(instruction_words()))
            )),
        }
    }

    /// Ships have no other stance or formation, so they need not say "fleet-".
    fn instruction(&self) -> Option<&'static InstructionRow> {
        let is_meant = |row: &&InstructionRow| {
            row.keyword == self.word || self.is_for_ships() && row.keyword.strip_prefix("fleet-") == Some(&self.word)
        };
        INSTRUCTIONS.iter().find(is_meant)
    }

    fn apply(&self, order: &mut Order) -> Result<(), String> {
        match self.word.as_str() {
            "answer" => order.answers.push(self.object("one of the question's answers")?.into()),
            "piquets" => order.piquets = Some(self.town()?),
            "embark" => self.embark(order)?,
            "onward" => self.onward(order)?,
            "centre" => order.centre = Some(self.town()?),
            // "garrison" by itself says where to stand.
            word if let Some(row) = self.instruction().filter(|_| word != "garrison" || !self.object.is_empty()) => {
                (row.give)(&mut order.instructions, Some(self.choice(row)?))
            }
            "garrison" | "field" if order.inside.is_some() => {
                return Err("A command is in garrison or in the field. Keep one.".into());
            }
            "garrison" | "field" => order.inside = Some(self.flag()? && self.word == "garrison"),
            "under" => order.under = Some(self.command("a headquarters")?),
            "draw" => order.errands.push(self.flag().map(|_| Errand::Draw)?),
            "build" => order.errands.push(Errand::Build(self.option()?)),
            "place" => order.errands.push(Errand::Place(self.town()?)),
            "break" => order.errands.push(Errand::Bridge(BridgeWork::Break, self.far_bank()?)),
            "mend" => order.errands.push(Errand::Bridge(BridgeWork::Mend, self.far_bank()?)),
            "from" => order.from = Some(self.day()?),
            "all" if let (Verb::Hold, Some(passage)) = (&order.verb, &mut order.passage) => {
                passage.all = self.flag()?
            }
            "then" if order.passage.is_some() => self.onward(order)?,
            word if MARCH_CLAUSES.contains(&word) => match &mut order.verb {
                Verb::March(march) | Verb::Column(march) => self.apply_to_march(march)?,
                Verb::Trek(trek) => self.apply_to_trek(trek)?,
                Verb::Task(task) => self.apply_to_task(task)?,
                _ => return Err(format!("\"{word}\" goes only with march or column.")),
            },
            word if VERBS.contains(&word) => {
                return Err(format!("\"{word}\" is a second order. Give it a line of its own."));
            }
            _ if self.is_part_of_a_voyage() => self.apply_to_voyage(order)?,
            word if (order.trek().is_some() || order.voyage().is_some()) && Step::read_all(word).is_ok() => {
                return Err("Separate steps with spaces, as in \"steps 6 5 5 1\". A comma begins a clause.".into());
            }
            word => {
                let for_troops = MARCH_CLAUSES.into_iter().chain(instruction_words()).chain(["from", "onward"]);
                let hint = match self.is_for_ships() {
                    true => likely_or_all(word, voyage::words().chain(["from"])),
                    false => likely_or_all(word, for_troops),
                };
                return Err(format!("\"{word}\" is not a clause.{hint}"));
            }
        }
        Ok(())
    }

    fn far_bank(&self) -> Result<TownId, String> {
        self.object("the town at the far end of the bridge")?;
        self.town().map_err(|cause| {
            format!("{cause} Write \"{} TOWN\", with the town at the far end of the bridge.", self.word)
        })
    }

    fn apply_to_march(&self, march: &mut March) -> Result<(), String> {
        match self.word.as_str() {
            "via" => march.via.push(self.town()?),
            "then" => march.then.push(self.town()?),
            "avoid" => march.avoid.push(self.town()?),
            "priority" => march.priority = Some(self.number()?),
            "speed" => march.speed = Some(self.number()?),
            "forced" => march.forced = self.flag()?,
            "direct" => march.direct = self.flag()?,
            "all" => march.all = self.flag()?,
            _ => march.lead = Some(self.command("a division")?),
        }
        Ok(())
    }

    fn apply_to_trek(&self, trek: &mut Trek) -> Result<(), String> {
        match self.word.as_str() {
            "priority" => trek.priority = Some(self.number()?),
            "forced" => trek.forced = self.flag()?,
            "all" => trek.all = self.flag()?,
            word => {
                return Err(format!(
                    "\"{word}\" goes only with a march by road to a town. Across country, use \"steps\"."
                ));
            }
        }
        Ok(())
    }
}
