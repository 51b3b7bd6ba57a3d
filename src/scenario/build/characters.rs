//! Checks and builds the characters: every named leader, and those that a side lists (section P).

use std::collections::HashSet;

use super::forces::listed;
use super::map::cell_on_land;
use super::opening::first_order;
use crate::map::Cell;
use crate::model::{Character, Command, Order, Posting, Ratings, SideId, Theatre};
use crate::scenario::format::{self, Scenario};
use crate::scenario::problem::{Problems, Spot};
use crate::text::{did_you_mean, fold};

pub fn check_ratings(ratings: Ratings, whose: &str, spot: &Spot, problems: &mut Problems) {
    let Ratings { command, siege, scouting } = ratings;
    let fields = [("command", "", command), ("siege", "siege ", siege), ("scouting", "scouting ", scouting)];
    for (field, kind, rating) in fields {
        problems.within(spot.field(field), &format!("{whose} {kind}rating"), rating, 1..=9);
    }
}

/// In order of id, with their first orders. Adds their names to the army list, and their ratings to their commands.
pub fn build(
    source: &Scenario,
    theatre: &mut Theatre,
    commands: &mut [Command],
    problems: &mut Problems,
) -> (Vec<Character>, Vec<Order>) {
    let (mut characters, mut names) = (Vec::new(), vec![HashSet::new(); theatre.sides.len()]);
    for (id, _, entry) in listed(source, theatre) {
        let command = &mut commands[id.index()];
        let side = command.identity.side;
        command.chain.leader.name.clear();
        if !entry.leader.name.trim().is_empty() {
            let leader = theatre.army_list.add_character(side, &entry.leader.name);
            command.chain.leader.name = theatre.command_name(leader).into();
            names[side.index()].insert(fold(&command.chain.leader.name));
            let character = Character::new(leader, side, entry.leader.ratings(), Posting::Leads(id), command.cell());
            characters.push(Character { temperament: entry.leader.temperament, ..character });
        }
    }
    let (leaders, mut entries) = (characters.len(), Vec::new());
    for (side, listed) in theatre.side_ids().zip(&source.sides) {
        for (index, entry) in listed.characters.iter().enumerate() {
            let spot = Spot::top("sides").item(side.index()).field("characters").item(index);
            let name =
                problems.new_name(&mut names[side.index()], spot.field("name"), "character on this side", &entry.name);
            let ratings = Ratings { command: entry.command, siege: entry.siege, scouting: entry.scouting };
            check_ratings(ratings, "The", &spot, problems);
            let cell = place(theatre, entry, &spot, problems).unwrap_or_default();
            let id = theatre.army_list.add_free_character(side, &name);
            characters.push(Character {
                temperament: entry.temperament,
                ..Character::new(id, side, ratings, Posting::Alone, cell)
            });
            entries.push((spot, entry));
        }
    }
    let mut orders = Vec::new();
    for (index, (spot, entry)) in entries.iter().enumerate() {
        let Character { id, side, .. } = characters[leaders + index];
        if let Some(name) = entry.with.as_ref().filter(|_| entry.at.is_none()) {
            let has_a_place = |other: &Character| {
                let nth = other.id.index() - characters[0].id.index();
                nth.checked_sub(leaders).is_some_and(|at| entries[at].1.at.is_some())
            };
            let found = companion(theatre, commands, &characters, (side, name), has_a_place);
            if let Some((post, cell)) = problems.read(found, spot.field("with")) {
                let character = &mut characters[leaders + index];
                character.post = post;
                character.cell = cell;
                character.began = cell;
                take_up(post, character.ratings, commands, &mut characters);
            }
        }
        orders.extend(first_order(theatre, id, &entry.orders, spot, problems));
    }
    (characters, orders)
}

fn place(theatre: &Theatre, entry: &format::Character, spot: &Spot, problems: &mut Problems) -> Option<Cell> {
    if entry.at.is_some() == entry.with.is_some() {
        let message = "A character is either \"at\" a place or \"with\" a command or another character. Give one.";
        problems.error(spot.field("at"), message);
    }
    cell_on_land(&theatre.map, entry.at.as_ref()?, &entry.name, spot.field("at"), problems)
}

/// The post and the hex of a character who is `with` something of this name.
fn companion(
    theatre: &Theatre,
    commands: &[Command],
    characters: &[Character],
    (side, name): (SideId, &str),
    has_a_place: impl Fn(&Character) -> bool,
) -> Result<(Posting, Cell), String> {
    let list = &theatre.army_list;
    if let Some(command) = list.find(side, name).and_then(|id| commands.get(id.index())) {
        return Ok((Posting::With(command.id()), command.cell()));
    }
    let found = list.find_character(side, name).and_then(|id| characters.iter().find(|other| other.id == id));
    let Some(other) = found else {
        let hint = did_you_mean(name, list.names(Some(side)).chain(list.character_names(Some(side))));
        return Err(format!("There is no command or character on this side called \"{name}\".{hint}"));
    };
    let members = characters.iter().filter(|member| member.post == Posting::Member(other.id)).count();
    let most = theatre.rules.company_members;
    match other.post {
        Posting::Leads(command) => Ok((Posting::With(command), other.cell)),
        _ if !has_a_place(other) => {
            Err(format!("{name} is with another, and so cannot command a company. Name one who is \"at\" a place."))
        }
        _ if members >= most.into() => {
            Err(format!("The company of {name} has {most} members already, which is the most. Form another."))
        }
        _ => Ok((Posting::Member(other.id), other.cell)),
    }
}

fn take_up(post: Posting, ratings: Ratings, commands: &mut [Command], characters: &mut [Character]) {
    match post {
        Posting::With(command) => {
            let staff = &mut commands[command.index()].chain.staff;
            *staff = Some(staff.map_or(ratings, |others| others.best_of(ratings)));
        }
        Posting::Member(head) => {
            characters.iter_mut().filter(|other| other.id == head).for_each(|head| head.post = Posting::Heads)
        }
        _ => {}
    }
}
