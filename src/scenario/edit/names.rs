//! A side's commands and characters as its other commands and characters refer to them.

use super::{rename, same};
use crate::model::sheet::{self, Mention, Named};
use crate::scenario::format::Side;

impl Side {
    pub fn command_named(&self, name: &str) -> Option<usize> {
        self.commands.iter().position(|command| same(&command.name, name))
    }

    /// The leaders who have a name, and those who lead nothing.
    pub fn character_names(&self) -> impl Iterator<Item = &String> {
        let leaders = self.commands.iter().map(|command| &command.leader.name).filter(|name| !name.trim().is_empty());
        leaders.chain(self.characters.iter().map(|character| &character.name))
    }

    /// What a name is taken for where it could be anything.
    pub fn meaning_of(&self, name: &str) -> Named {
        match self.command_named(name) {
            Some(_) => Named::Command,
            None if self.character_names().any(|other| same(other, name)) => Named::Character,
            None => Named::Place,
        }
    }

    pub(super) fn mention<'a>(&self, named: Named, name: &'a str) -> Mention<'a> {
        Mention { named, name, overshadowed: self.meaning_of(name) < named }
    }

    /// Whether, with something renamed, a `with` or an `attach` would come to mean something else.
    pub fn would_confuse(&self, named: Named, old: &str, new: &str) -> bool {
        let is_used = |name: &str| {
            self.characters.iter().any(|character| {
                character.with.iter().cloned().chain(sheet::open_names_in(&character.orders)).any(|to| same(&to, name))
            })
        };
        let is_lost = || self.meaning_of(old) == named && self.meaning_of(new) < named && is_used(old);
        !same(old, new) && (is_used(new) && self.meaning_of(new) > named || is_lost())
    }

    pub fn refers_to_character(&self, name: &str) -> bool {
        let mention = self.mention(Named::Character, name);
        self.characters.iter().any(|other| mention.occurs_in(&other.orders)) || !self.companions_of(name).is_empty()
    }

    pub(super) fn reword_orders(&mut self, reword: impl Fn(&str) -> String) {
        let of_commands = self.commands.iter_mut().map(|command| &mut command.orders);
        let all = of_commands.chain(self.characters.iter_mut().map(|character| &mut character.orders));
        all.filter(|orders| !orders.is_empty()).for_each(|orders| *orders = reword(orders));
    }

    /// The superiors and ships of its commands, its commander, and the heads of its armies.
    pub fn command_mentions(&mut self) -> impl Iterator<Item = &mut String> {
        let links = self.commands.iter_mut().flat_map(|command| command.under.iter_mut().chain(&mut command.aboard));
        links.chain([&mut self.commander]).chain(self.armies.iter_mut().flat_map(|army| &mut army.commands))
    }

    pub fn rename_command(&mut self, index: usize, name: &str) {
        let old = std::mem::replace(&mut self.commands[index].name, name.into());
        if self.commands.iter().enumerate().all(|(other, command)| other == index || !same(&command.name, &old)) {
            rename(self.command_mentions(), &old, name);
            self.rename_mentions(self.mention(Named::Command, &old), name);
        }
    }

    pub fn rename_leader(&mut self, command: usize, name: &str) {
        let old = std::mem::replace(&mut self.commands[command].leader.name, name.into());
        self.follow_character(&old, name);
    }

    pub fn rename_character(&mut self, index: usize, name: &str) {
        let old = std::mem::replace(&mut self.characters[index].name, name.into());
        self.follow_character(&old, name);
    }

    /// What mentions a name that another character has too means the other.
    fn follow_character(&mut self, old: &str, new: &str) {
        if same(old, new) || self.character_names().all(|other| !same(other, old)) {
            self.rename_mentions(self.mention(Named::Character, old), new);
        }
    }

    fn rename_mentions(&mut self, mention: Mention, new: &str) {
        let companions = self.characters.iter_mut().filter_map(|character| character.with.as_mut());
        rename(companions.filter(|_| !mention.overshadowed), mention.name, new);
        self.reword_orders(|orders| mention.renamed_in(orders, new));
    }

    /// Before commands go: those aboard them or with them stay where they are, and orders lose what names them.
    pub(super) fn part_with(&mut self, leaving: &[usize]) {
        for &index in leaving {
            let command = self.commands[index].clone();
            let heirs = self.commands.iter().enumerate().filter(|(other, under)| {
                !leaving.contains(other) && under.under.as_ref().is_some_and(|name| same(name, &command.name))
            });
            let heirs: Vec<String> = heirs.map(|(_, heir)| heir.name.clone()).collect();
            for army in &mut self.armies {
                if army.commands.extract_if(.., |head| same(head, &command.name)).count() > 0 {
                    army.commands.extend(heirs.iter().cloned());
                }
            }
            let leader = Some(&command.leader.name).filter(|name| !name.trim().is_empty());
            let names =
                [(Named::Command, &command.name)].into_iter().chain(leader.map(|name| (Named::Character, name)));
            for (named, name) in names {
                let holders = match named {
                    Named::Command => self.commands.iter().filter(|other| same(&other.name, name)).count(),
                    _ => self.character_names().filter(|other| same(other, name)).count(),
                };
                let mention = self.mention(named, name);
                if holders > 1 {
                    continue;
                }
                for character in self.characters.iter_mut().filter(|_| !mention.overshadowed) {
                    if character.with.take_if(|with| same(with, name)).is_some() {
                        character.at = Some(command.at.clone());
                    }
                }
                self.reword_orders(|orders| mention.struck_from(orders));
            }
            self.passengers_of(index).into_iter().for_each(|passenger| self.commands[passenger].aboard = None);
        }
    }
}
