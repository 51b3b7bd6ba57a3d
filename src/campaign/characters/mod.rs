//! Section P: characters and companies.

pub mod agents;
mod duties;
pub mod fates;
pub mod travel;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::forces::{Forces, Hierarchy, Writer};
use super::state::{Log, Seed};
use crate::map::Cell;
use crate::model::{Character, CharacterNews, CommandId, Happening, News, Posting, Ratings};

#[derive(Resource, Default)]
pub struct CharacterIndex {
    pub entities: BTreeMap<CommandId, Entity>,
}

/// The systems' way to the character entities, always in listing order. The dead and the captured stay listed.
#[derive(SystemParam)]
pub struct People<'w, 's> {
    index: Res<'w, CharacterIndex>,
    characters: Query<'w, 's, &'static mut Character>,
}

impl People<'_, '_> {
    pub fn find(&self, id: CommandId) -> Option<&Character> {
        self.ever(id).filter(|character| character.is_active())
    }

    /// The dead and the captured too. A forecast or a trial has only one side's.
    pub fn ever(&self, id: CommandId) -> Option<&Character> {
        self.characters.get(*self.index.entities.get(&id)?).ok()
    }

    fn get(&self, id: CommandId) -> &Character {
        self.characters.get(self.index.entities[&id]).expect("the character is in the index")
    }

    pub fn get_mut(&mut self, id: CommandId) -> &mut Character {
        self.characters.get_mut(self.index.entities[&id]).expect("the character is in the index").into_inner()
    }

    pub fn cell_of(&self, forces: &Forces, id: CommandId) -> Cell {
        let character = self.get(id);
        character.command().and_then(|command| forces.find(command)).map_or(character.cell, |unit| unit.position.cell)
    }

    fn active(&self) -> impl Iterator<Item = &Character> {
        self.index.entities.keys().filter_map(|&id| self.find(id))
    }

    fn ids(&self) -> Vec<CommandId> {
        self.active().map(|character| character.id).collect()
    }

    fn stationed(&self, post: Posting) -> Vec<CommandId> {
        self.active().filter(|character| character.post == post).map(|character| character.id).collect()
    }

    /// The ablest of those at a post, and of equals the first listed.
    fn next_in_line(&self, post: Posting) -> Option<CommandId> {
        self.stationed(post).into_iter().rev().max_by_key(|&id| self.get(id).ratings.command)
    }
}

/// Changes characters' posts, and with them the leaders of commands.
#[derive(SystemParam)]
pub struct Postings<'w, 's> {
    forces: Writer<'w, 's, Hierarchy>,
    people: People<'w, 's>,
    log: Log<'w>,
    seed: Res<'w, Seed>,
}

impl Postings<'_, '_> {
    fn cell_of(&self, id: CommandId) -> Cell {
        self.people.cell_of(&self.forces, id)
    }

    fn tell(&mut self, id: CommandId, news: CharacterNews) {
        self.tell_at(id, self.cell_of(id), news);
    }

    fn tell_at(&mut self, id: CommandId, at: Cell, news: CharacterNews) {
        self.log.tell(self.people.get(id).side, Happening::Command { command: id, at, news: News::Character(news) });
    }

    fn post(&mut self, id: CommandId, post: Posting) {
        self.post_at(id, self.cell_of(id), post);
    }

    /// The one way that a character changes his post. P5: a company disbands the moment its last member leaves.
    fn post_at(&mut self, id: CommandId, cell: Cell, post: Posting) {
        self.people.get_mut(id).cell = cell;
        let old = std::mem::replace(&mut self.people.get_mut(id).post, post);
        if let Posting::Member(head) = old
            && self.people.get(head).post == Posting::Heads
            && self.people.stationed(old).is_empty()
        {
            self.people.get_mut(head).post = Posting::Alone;
            self.tell(head, CharacterNews::CompanyDisbanded);
        }
        for post in [old, post] {
            if let Posting::Leads(command) | Posting::With(command) = post {
                self.brief(command);
            }
        }
    }

    /// Gives a command the ratings of the characters who are with it.
    fn brief(&mut self, command: CommandId) {
        let (theatre, people) = (self.forces.theatre(), &self.people);
        let leader = people.stationed(Posting::Leads(command)).first().map(|&id| people.get(id).as_leader(theatre));
        let staff =
            people.stationed(Posting::With(command)).into_iter().map(|id| people.get(id).ratings_today(theatre));
        let staff = staff.reduce(Ratings::best_of);
        if self.forces.find(command).is_some() {
            self.forces.set_staff(command, staff);
            leader.into_iter().for_each(|leader| *self.forces.leader_mut(command) = leader);
        }
    }

    /// P1: the ablest character with a command takes it over, or else a nameless deputy.
    fn succeed(&mut self, command: CommandId, heir: Option<CommandId>) {
        match heir {
            Some(heir) => {
                self.post(heir, Posting::Leads(command));
                self.tell(heir, CharacterNews::TookOver(command));
            }
            None => {
                self.forces.leader_mut(command).give_way_to_a_deputy();
                let unit = self.forces.get(command);
                self.log.news(*unit.identity, unit.position.cell, News::Character(CharacterNews::Deputy));
            }
        }
    }

    /// The members of a company pass to one of their number, who is no longer a member.
    fn pass_company(&mut self, from: CommandId, to: CommandId) {
        let people = &mut self.people;
        let members = people.stationed(Posting::Member(from));
        members.iter().for_each(|&member| people.get_mut(member).post = Posting::Member(to));
        let has_any = !people.stationed(Posting::Member(to)).iter().all(|&member| member == to);
        people.get_mut(to).post = if has_any { Posting::Heads } else { Posting::Alone };
        match has_any {
            true => self.tell(to, CharacterNews::HeadsCompany),
            false => self.tell(from, CharacterNews::CompanyDisbanded),
        }
    }
}
