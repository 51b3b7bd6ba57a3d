//! A line for the staff planner: `staff: gather TOWN, with NAME, together, by DATE`.

use super::object::Clause;
use super::words::{check_quotes, first_word, split_outside_quotes};
use super::{Slip, Who, Writer, named};
use crate::map::TownId;
use crate::model::{CommandId, Day, SideId, Theatre};
use crate::text::{fold, likely_or_all};

const CLAUSES: [&str; 6] = ["with", "without", "together", "by", "forced", "avoid"];

/// It becomes orders only in its turn, when it is known where the commands stand.
#[derive(Clone, Debug, PartialEq)]
pub struct Gathering {
    pub side: SideId,
    pub goal: TownId,
    /// Each with everything under it.
    pub with: Vec<CommandId>,
    /// Each by itself.
    pub without: Vec<CommandId>,
    pub together: bool,
    pub by: Option<Day>,
    pub forced: bool,
    pub avoid: Vec<TownId>,
}

/// None if the line is not for the staff. A command that is called "Staff" keeps every verb but "gather".
pub(super) fn gathering_in(theatre: &Theatre, writer: Writer, line: &str) -> Option<Result<Gathering, Slip>> {
    let (name, text) = split_outside_quotes(line, ':').filter(|(name, _)| fold(name) == "staff")?;
    let is_a_command = || named(theatre, writer, &[Who::Command], name.trim()).is_ok();
    (fold(first_word(text).0) == "gather" || !is_a_command()).then(|| read(theatre, writer, text))
}

fn read(theatre: &Theatre, mut writer: Writer, text: &str) -> Result<Gathering, Slip> {
    check_quotes(text)?;
    // The line is no one command's, and nothing below asks a clause whose it is.
    let clauses = Clause::all_in(theatre, CommandId(0), text);
    let example = "as in \"staff: gather TOWN, with NAME\".";
    let first = clauses.first().filter(|first| first.word == "gather");
    let first = first.ok_or_else(|| format!("A line for the staff begins with \"gather\", {example}"))?;
    let goal = first.town().map_err(|cause| first.slip(cause))?;
    let (mut with, mut without, mut avoid, mut together, mut forced, mut by) = Default::default();
    for clause in &clauses[1..] {
        let mut name = |list: &mut Vec<CommandId>| {
            let command = named(theatre, writer, &[Who::Command], clause.object("a command")?)?;
            if theatre.army_list.is_naval(command) {
                return Err(format!("The staff plans marches by road, and {} sails.", theatre.command_name(command)));
            }
            // The first name settles whose staff it is.
            writer = Writer::Player(theatre.army_list.side_of(command));
            list.push(command);
            Ok(())
        };
        match clause.word.as_str() {
            "with" => name(&mut with),
            "without" => name(&mut without),
            "together" => clause.flag().map(|flag| together = flag),
            "forced" => clause.flag().map(|flag| forced = flag),
            "by" if Option::is_some(&by) => Err("\"by\" is given twice. Keep one.".into()),
            "by" => clause.day().map(|day| by = Some(day)),
            "avoid" => clause.town().map(|town| Vec::push(&mut avoid, town)),
            word => Err(format!("\"{word}\" is not a clause for the staff.{}", likely_or_all(word, CLAUSES))),
        }
        .map_err(|cause| clause.slip(cause))?;
    }
    let &first = with.first().ok_or_else(|| format!("Name the commands that are to gather, {example}"))?;
    Ok(Gathering { side: theatre.army_list.side_of(first), goal, with, without, together, by, forced, avoid })
}
