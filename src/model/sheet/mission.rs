//! A character's orders, by their plain names or their numbers.

use super::object::Clause;
use super::words::quoted_if_needed;
use super::{Slip, Who};
use crate::map::Cell;
use crate::model::{CommandId, Duty, Mission, Order, Rendezvous, Scouting, Theatre, Travel, Verb};
use crate::text::{did_you_mean, likely_or_all};

pub const WORDS: [&str; 11] =
    ["move", "company", "attach", "scout", "follow", "enlist", "leave", "handover", "disband", "command", "stay"];
const NUMBERS: [(&str, &str); 4] = [("810", "move"), ("820", "company"), ("870", "attach"), ("905", "scout")];

/// The plain name of an order that is given by its number.
pub fn plain(word: &str) -> &str {
    NUMBERS.iter().find(|order| order.0 == word).map_or(word, |order| order.1)
}

pub(super) fn read(character: CommandId, clauses: &[Clause]) -> Result<Order, Slip> {
    let (mut mission, mut from) = (Mission::default(), None);
    for clause in clauses {
        match clause.word.as_str() {
            "from" => clause.day().map(|day| from = Some(day)),
            _ => clause.apply_to_mission(&mut mission),
        }
        .map_err(|cause| clause.slip(cause))?;
    }
    Ok(Order { from, ..Order::new(character, Verb::Mission(mission)) })
}

impl Clause<'_> {
    fn apply_to_mission(&self, mission: &mut Mission) -> Result<(), String> {
        let given = !self.object.is_empty();
        let mut travel = |travel| match mission.travel.replace(travel) {
            Some(_) => Err("A character makes one journey a turn. Keep one of move, company and attach.".to_owned()),
            None => Ok(()),
        };
        match self.word.as_str() {
            "move" => travel(Travel::Move(self.hex()?))?,
            "company" => travel(Travel::MoveCompany(self.hex()?))?,
            "attach" => travel(Travel::Join(self.rendezvous()?))?,
            "scout" => mission.scouting.get_or_insert_default().near = given.then(|| self.hex()).transpose()?,
            "follow" => mission.scouting.get_or_insert_default().follow = self.flag()?,
            "enlist" => mission.duties.push(Duty::Enlist(self.character()?)),
            "leave" => mission.duties.push(self.flag().map(|_| Duty::Leave)?),
            "handover" => mission.duties.push(Duty::HandOver(given.then(|| self.character()).transpose()?)),
            "disband" => mission.duties.push(self.flag().map(|_| Duty::Disband)?),
            "command" => mission.duties.push(Duty::TakeCommand(self.command("a command")?)),
            "stay" => drop(self.flag()?),
            word => return Err(format!("\"{word}\" is not an order for a character.{}", likely_or_all(word, WORDS))),
        }
        Ok(())
    }

    fn character(&self) -> Result<CommandId, String> {
        self.own(Who::Character, self.object("a character")?)
    }

    /// A command goes before a character of its name, and both before a town.
    fn rendezvous(&self) -> Result<Rendezvous, String> {
        let (list, name) = (&self.theatre.army_list, self.object("a command, a character or a place")?);
        let side = list.side_of(self.command);
        let kinds = [Who::Command, Who::Character].into_iter();
        let exactly = kinds.clone().find_map(|who| who.called(self.theatre, side, name)).map(Rendezvous::With);
        let place = || self.place().and_then(|_| self.hex().ok()).map(Rendezvous::At);
        let loosely = || kinds.clone().find_map(|who| who.meant_by(self.theatre, side, name)).map(Rendezvous::With);
        exactly.or_else(place).or_else(loosely).ok_or_else(|| {
            let names =
                list.names(Some(side)).chain(list.character_names(Some(side))).chain(self.theatre.map.town_names());
            format!("\"{name}\" is no command, character or place on the map.{}", did_you_mean(name, names))
        })
    }
}

pub(super) fn clauses(theatre: &Theatre, character: CommandId, mission: &Mission) -> Vec<String> {
    let (list, name) = (&theatre.army_list, |id| quoted_if_needed(theatre.command_name(id)));
    let place = |cell: Cell| super::write::place(theatre, cell);
    let is_ambiguous = |cell| {
        let (side, name) = (list.side_of(character), theatre.map.place_name(cell));
        list.find(side, &name).or(list.find_character(side, &name)).is_some()
    };
    let duties = mission.duties.iter().map(|duty| match *duty {
        Duty::Enlist(other) => format!("enlist {}", name(other)),
        Duty::Leave => "leave".into(),
        Duty::HandOver(None) => "handover".into(),
        Duty::HandOver(Some(other)) => format!("handover {}", name(other)),
        Duty::Disband => "disband".into(),
        Duty::TakeCommand(command) => format!("command {}", name(command)),
    });
    let travel = mission.travel.map(|travel| match travel {
        Travel::Move(cell) => format!("move {}", place(cell)),
        Travel::MoveCompany(cell) => format!("company {}", place(cell)),
        Travel::Join(Rendezvous::At(cell)) if is_ambiguous(cell) => format!("attach {cell}"),
        Travel::Join(Rendezvous::At(cell)) => format!("attach {}", place(cell)),
        Travel::Join(Rendezvous::With(other)) => format!("attach {}", name(other)),
    });
    let mut clauses: Vec<String> = duties.chain(travel).collect();
    if let Some(Scouting { near, follow }) = mission.scouting {
        clauses.push(near.map_or("scout".into(), |cell| format!("scout {}", place(cell))));
        clauses.extend(follow.then(|| "follow".into()));
    }
    if clauses.is_empty() { vec!["stay".into()] } else { clauses }
}
