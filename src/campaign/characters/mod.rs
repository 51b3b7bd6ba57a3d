//! Section P: characters and companies.

pub mod agents;
mod duties;
pub mod fates;
pub mod travel;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::forces::Forces;
use super::state::Log;
use crate::model::{Character, CharacterNews, CommandId, Happening, News, Posting, Ratings};

#[derive(Resource, Default)]
pub struct Cast(pub BTreeMap<CommandId, Entity>);

/// The systems' way to the character entities, always in listing order. The dead and the captured stay listed.
#[derive(SystemParam)]
pub struct People<'w, 's> {
    cast: Res<'w, Cast>,
    characters: Query<'w, 's, &'static mut Character>,
}

impl People<'_, '_> {
    pub fn find(&self, id: CommandId) -> Option<&Character> {
        self.characters.get(*self.cast.0.get(&id)?).ok().filter(|character| character.is_active())
    }

    fn get(&self, id: CommandId) -> &Character {
        self.characters.get(self.cast.0[&id]).expect("the character is in the cast")
    }

    pub fn get_mut(&mut self, id: CommandId) -> &mut Character {
        self.characters.get_mut(self.cast.0[&id]).expect("the character is in the cast").into_inner()
    }

    pub fn active(&self) -> impl Iterator<Item = &Character> {
        self.cast.0.keys().filter_map(|&id| self.find(id))
    }

    fn ids(&self) -> Vec<CommandId> {
        self.active().map(|character| character.id).collect()
    }

    pub fn stationed(&self, post: Posting) -> Vec<CommandId> {
        self.active().filter(|character| character.post == post).map(|character| character.id).collect()
    }

    /// The ablest of those at a post, and of equals the first listed.
    fn next_in_line(&self, post: Posting) -> Option<CommandId> {
        self.stationed(post).into_iter().rev().max_by_key(|&id| self.get(id).ratings.command)
    }

    fn tell(&self, log: &mut Log, id: CommandId, news: CharacterNews) {
        let Character { side, cell: at, .. } = *self.get(id);
        log.tell(side, Happening::Command { command: id, at, news: News::Character(news) });
    }

    /// The one way that a character changes his post. P5: a company disbands the moment its last member leaves.
    fn post(&mut self, forces: &mut Forces, log: &mut Log, id: CommandId, post: Posting) {
        let old = std::mem::replace(&mut self.get_mut(id).post, post);
        if let Posting::Member(head) = old
            && self.get(head).post == Posting::Heads
            && self.stationed(old).is_empty()
        {
            self.get_mut(head).post = Posting::Alone;
            self.tell(log, head, CharacterNews::CompanyDisbanded);
        }
        for post in [old, post] {
            if let Posting::Leads(command) | Posting::With(command) = post {
                self.brief(forces, command);
            }
        }
    }

    /// Gives a command the ratings of the characters who are with it.
    fn brief(&self, forces: &mut Forces, command: CommandId) {
        let theatre = forces.theatre();
        let leader = self.stationed(Posting::Leads(command)).first().map(|&id| self.get(id).as_leader(theatre));
        let staff = self.stationed(Posting::With(command)).into_iter().map(|id| self.get(id).ratings_today(theatre));
        let staff = staff.reduce(Ratings::best_of);
        if forces.find(command).is_some() {
            let chain = forces.get_mut(command).chain.into_inner();
            chain.staff = staff;
            leader.into_iter().for_each(|leader| chain.leader = leader);
        }
    }

    /// P1: the ablest character with a command takes it over, or else a nameless deputy.
    fn succeed(&mut self, forces: &mut Forces, log: &mut Log, command: CommandId, heir: Option<CommandId>) {
        match heir {
            Some(heir) => {
                self.post(forces, log, heir, Posting::Leads(command));
                self.tell(log, heir, CharacterNews::TookOver(command));
            }
            None => {
                let mut unit = forces.get_mut(command);
                unit.chain.leader.give_way_to_a_deputy();
                log.news(*unit.identity, unit.position.cell, News::Character(CharacterNews::Deputy));
            }
        }
    }

    /// The members of a company pass to one of their number, who is no longer a member.
    fn pass_company(&mut self, log: &mut Log, from: CommandId, to: CommandId) {
        let members = self.stationed(Posting::Member(from));
        members.iter().for_each(|&member| self.get_mut(member).post = Posting::Member(to));
        let has_any = !self.stationed(Posting::Member(to)).iter().all(|&member| member == to);
        self.get_mut(to).post = if has_any { Posting::Heads } else { Posting::Alone };
        let (who, news) =
            if has_any { (to, CharacterNews::HeadsCompany) } else { (from, CharacterNews::CompanyDisbanded) };
        self.tell(log, who, news);
    }
}
