//! The characters who lead no command, and their companies.

use super::{Destination, numbered, same, unused};
use crate::model::Leader;
use crate::model::sheet::Named;
use crate::scenario::edit;
use crate::scenario::format::{Character, Place, Scenario, Side};

impl Side {
    /// Those who are with the character of this name.
    pub fn companions_of(&self, name: &str) -> Vec<usize> {
        let is_with = |index: &usize| self.characters[*index].with.as_ref().is_some_and(|with| same(with, name));
        let companions: Vec<usize> = (0..self.characters.len()).filter(is_with).collect();
        if companions.is_empty() || self.command_named(name).is_none() { companions } else { Vec::new() }
    }

    /// Whether one character, and any company of his, can be put in another's company of at most `most` members.
    pub fn may_enlist(&self, head: usize, recruit: usize, most: u8) -> bool {
        let [members, brought] = [head, recruit].map(|index| self.companions_of(&self.characters[index].name));
        let Character { name, at, .. } = &self.characters[head];
        let has_room = members.contains(&recruit) || members.len() + brought.len() < most.into();
        head != recruit && at.is_some() && has_room && self.command_named(name).is_none()
    }

    /// Puts a character with a command, or in a company. Any company of his own goes with him.
    pub fn attach_character(&mut self, index: usize, with: &str) {
        for member in self.companions_of(&self.characters[index].name).into_iter().chain([index]) {
            self.characters[member].at = None;
            self.characters[member].with = Some(with.into());
        }
    }

    /// He leaves whomever he was with, and takes any company of his own.
    pub fn post_character(&mut self, index: usize, place: Place) {
        self.characters[index].at = Some(place);
        self.characters[index].with = None;
    }

    /// His company passes to its first member.
    pub fn remove_character(&mut self, index: usize) {
        let gone = self.characters[index].clone();
        if self.character_names().filter(|name| same(name, &gone.name)).count() <= 1 {
            let (mention, members) = (self.mention(Named::Character, &gone.name), self.companions_of(&gone.name));
            let can_head = |member: &usize| self.command_named(&self.characters[*member].name).is_none();
            let heir = members.iter().copied().find(can_head).filter(|_| gone.at.is_some());
            for member in members {
                let head = heir.filter(|&heir| heir != member).map(|heir| self.characters[heir].name.clone());
                let character = &mut self.characters[member];
                character.at = gone.at.clone().filter(|_| head.is_none());
                character.with = head.or(gone.with.clone());
            }
            self.reword_orders(|orders| mention.struck_from(orders));
        }
        self.characters.remove(index);
    }
}

/// With a command, or else in the side's first town. Returns his index.
pub fn add_character(scenario: &mut Scenario, to: Destination) -> usize {
    let (home, side) = (edit::home_of(scenario, to.side), &scenario.sides[to.side]);
    let towns = scenario.map.towns.iter().map(|town| &town.name);
    let taken = side.character_names().chain(side.commands.iter().map(|command| &command.name)).chain(towns);
    let with = to.command.and_then(|index| side.commands.get(index)).map(|command| command.name.clone());
    let character = Character {
        temperament: Default::default(),
        name: unused(numbered(if with.is_some() { "Aide" } else { "Agent" }), taken),
        command: Leader::AVERAGE,
        siege: Leader::AVERAGE,
        scouting: Leader::AVERAGE,
        at: with.is_none().then_some(home),
        with,
        orders: String::new(),
    };
    scenario.sides[to.side].characters.push(character);
    scenario.sides[to.side].characters.len() - 1
}
