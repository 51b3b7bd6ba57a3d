//! The clauses for ships, and for troops that go with them.

use super::object::Clause;
use super::words::{split_outside_quotes, unquoted};
use crate::model::{
    Call, Choice, CityOrder, CommandId, CommandKind, Course, INSTRUCTIONS, Order, Passage, Step, Trek, Verb, Voyage,
};

/// Each is one call of a voyage, and can begin one. `go` and `march` are taken for `sail`.
pub const CALLS: [&str; 6] = ["sail", "straight", "steps", "load", "land", "blockade"];
pub const ENDINGS: [&str; 2] = ["offshore", "port"];

/// All that an order to ships can begin with.
pub fn words() -> impl Iterator<Item = &'static str> + Clone {
    let instructions = INSTRUCTIONS.iter().filter(|row| row.subjects.include(CommandKind::Fleet));
    let instructions = instructions.map(|row| row.keyword.trim_start_matches("fleet-"));
    CALLS.into_iter().chain(ENDINGS).chain(["escort", "join", "hold"]).chain(instructions).chain(["under"])
}

/// A part of a string of steps (M3).
enum Run {
    Steps(Vec<Step>),
    Embark(Option<CommandId>),
    Disembark(Option<CommandId>),
}

impl Clause<'_> {
    pub fn is_for_ships(&self) -> bool {
        self.theatre.army_list.is_naval(self.command)
    }

    pub fn is_part_of_a_voyage(&self) -> bool {
        CALLS.iter().chain(&ENDINGS).chain(&["go", "march"]).any(|word| *word == self.word)
    }

    pub fn apply_to_voyage(&self, order: &mut Order) -> Result<(), String> {
        let Verb::Sail(voyage) = &mut order.verb else {
            return Err(format!("\"{}\" goes only with a fleet's \"sail\".", self.word));
        };
        let named = || Some(()).filter(|()| !self.object.is_empty()).map(|()| self.command("")).transpose();
        match self.word.as_str() {
            "straight" => voyage.calls.push(Call::Sail(Course::Straight(self.hex()?))),
            "steps" => voyage.calls.extend(self.runs()?.into_iter().map(|run| match run {
                Run::Steps(steps) => Call::Sail(Course::Steps(steps)),
                Run::Embark(troops) => Call::Load(troops),
                Run::Disembark(troops) => Call::Land(troops),
            })),
            "load" => voyage.calls.push(Call::Load(named()?)),
            "land" => voyage.calls.push(Call::Land(named()?)),
            "offshore" | "port" => voyage.offshore = self.flag()? && self.word == "offshore",
            word => {
                voyage.calls.extend(Voyage::to(self.hex()?).calls);
                if word == "blockade" {
                    order.instructions.city = Some(Choice::Own(CityOrder::Blockade));
                }
            }
        }
        Ok(())
    }

    /// Steps on land, which may board ships once and go on from the beach.
    pub fn steps_on_land(&self, order: &mut Order) -> Result<(), String> {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for run in self.runs()? {
            match run {
                Run::Steps(steps) if order.passage.is_none() => before = steps,
                Run::Steps(steps) => after = steps,
                Run::Embark(Some(ships)) if order.passage.is_none() => {
                    order.passage = Some(Passage { ships, onward: None, all: false })
                }
                Run::Embark(_) => return Err("Troops board one fleet or armada, by name, as in \"E(FLEET)\".".into()),
                Run::Disembark(_) => return Err("\"D\" is a step for the fleet, which lands the troops.".into()),
            }
        }
        order.verb = if before.is_empty() { Verb::Hold } else { Verb::Trek(Trek::new(Course::Steps(before))) };
        if let Some(passage) = order.passage.as_mut().filter(|_| !after.is_empty()) {
            passage.onward = Some(Course::Steps(after));
        }
        Ok(())
    }

    pub fn embark(&self, order: &mut Order) -> Result<(), String> {
        if order.passage.is_some()
            || !matches!(order.verb, Verb::Hold | Verb::March(_) | Verb::Column(_) | Verb::Trek(_))
        {
            return Err("\"embark\" begins an order or follows a march, once.".into());
        }
        order.passage = Some(Passage { ships: self.command("a fleet")?, onward: None, all: false });
        Ok(())
    }

    /// A place, or steps from the beach.
    pub fn onward(&self, order: &mut Order) -> Result<(), String> {
        let passage =
            order.passage.as_mut().ok_or("\"onward\" is the march after a landing. Put \"embark FLEET\" before it.")?;
        if passage.onward.is_some() {
            return Err("The way from the beach is given twice. Keep one.".into());
        }
        let steps = |cause| Step::read_all(&self.object).ok().filter(|steps| !steps.is_empty()).ok_or(cause);
        passage.onward = Some(self.hex().map(Course::Best).or_else(|cause| steps(cause).map(Course::Steps))?);
        Ok(())
    }

    /// "6 5 E(Transports) 1 1 D".
    fn runs(&self) -> Result<Vec<Run>, String> {
        let (mut rest, mut runs) = (self.object("steps, such as 6 5 5 1,")?, Vec::new());
        while !rest.trim().is_empty() {
            let (steps, marked) = rest.split_at(rest.find(['E', 'e', 'D', 'd']).unwrap_or(rest.len()));
            runs.extend(Some(Step::read_all(steps)?).filter(|steps| !steps.is_empty()).map(Run::Steps));
            let Some((mark, after)) = marked.split_at_checked(1) else { break };
            let (name, after) = match after.trim_start().strip_prefix('(') {
                None => (None, after),
                Some(open) => {
                    let (name, after) = split_outside_quotes(open, ')').ok_or("A bracket is never closed.")?;
                    (Some(self.command_called(&unquoted(name))?), after)
                }
            };
            runs.push(if mark.eq_ignore_ascii_case("E") { Run::Embark(name) } else { Run::Disembark(name) });
            rest = after;
        }
        Ok(runs)
    }
}
