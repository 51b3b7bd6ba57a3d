//! The name of every command and character, living or lost, so that old events and orders can still be read.

use std::collections::HashMap;
use std::sync::OnceLock;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{CommandId, CommandKind, SideId};
use crate::text::{Spellings, fold, tidy};

/// The scenario's commands come first. After them each regiment has the id and name that it goes by when alone (M5),
/// and so has each squadron. Characters come last, and may share their names with commands.
#[derive(Clone, Debug, Default)]
pub struct ArmyList {
    commands: Names,
    kinds: Vec<CommandKind>,
    /// Asked many times a day, of lists that may be long.
    has_fleets: bool,
    characters: Names,
    free_characters: bool,
    /// With squadrons. Each with its first division or fleet, and its own name or else its type's.
    regiments: Vec<(CommandId, Label)>,
    /// Made when first wanted, since the editor builds a list at every stroke.
    regiment_names: OnceLock<Names>,
    /// For each side, made when a name is first not found.
    spellings: OnceLock<HashMap<SideId, SideSpellings>>,
}

#[derive(Clone, Debug, Default)]
pub struct SideSpellings {
    /// With regiments and squadrons.
    pub commands: Spellings,
    pub characters: Spellings,
}

#[derive(Clone, Debug)]
pub enum Label {
    Name(String),
    Type(String),
}

impl Label {
    pub fn of(name: &str, kind: &str) -> Self {
        if name.trim().is_empty() { Self::Type(kind.into()) } else { Self::Name(name.trim().into()) }
    }
}

#[derive(Clone, Debug, Default)]
struct Names {
    entries: Vec<(SideId, String)>,
    by_name: HashMap<(SideId, String), usize>,
    /// The last number given to each name that has come more than once.
    numbers: HashMap<(SideId, String), usize>,
}

impl Names {
    fn add(&mut self, side: SideId, name: &str) {
        self.by_name.entry((side, fold(name))).or_insert(self.entries.len());
        self.entries.push((side, name.to_owned()));
    }

    /// Under the first of "Name", "Name 2" and so on that is free, here and `elsewhere`.
    fn add_numbered(&mut self, side: SideId, plain: String, elsewhere: impl Fn(&str) -> bool) {
        let mut name = plain.clone();
        while self.find(side, &name).is_some() || elsewhere(&name) {
            let number = self.numbers.entry((side, fold(&plain))).or_insert(1);
            *number += 1;
            name = format!("{plain} {number}");
        }
        self.add(side, &name);
    }

    fn find(&self, side: SideId, name: &str) -> Option<usize> {
        self.by_name.get(&(side, fold(name))).copied()
    }

    fn of(&self, side: Option<SideId>) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(move |entry| side.is_none_or(|side| side == entry.0)).map(|entry| entry.1.as_str())
    }
}

impl ArmyList {
    /// Every command must be added before the first regiment, and every regiment before the first character.
    pub fn add(&mut self, side: SideId, name: &str, kind: CommandKind) -> CommandId {
        self.commands.add(side, name);
        self.spellings.take();
        self.kinds.push(kind);
        self.has_fleets |= kind.is_naval();
        CommandId::at(self.commands.entries.len() - 1)
    }

    /// Or a squadron of a fleet. They must come in the order of their commands.
    pub fn add_regiment(&mut self, division: CommandId, label: Label) -> CommandId {
        let id = self.end();
        self.regiments.push((division, label));
        self.regiment_names.take();
        self.spellings.take();
        id
    }

    /// A second of the same name gets a number.
    pub fn add_character(&mut self, side: SideId, name: &str) -> CommandId {
        let id = self.end();
        self.characters.add_numbered(side, tidy(name), |_| false);
        self.spellings.take();
        id
    }

    /// One who begins as no command's leader.
    pub fn add_free_character(&mut self, side: SideId, name: &str) -> CommandId {
        self.free_characters = true;
        self.add_character(side, name)
    }

    pub fn has_free_characters(&self) -> bool {
        self.free_characters
    }

    fn first_character(&self) -> usize {
        self.commands.entries.len() + self.regiments.len()
    }

    pub fn has_fleets(&self) -> bool {
        self.has_fleets
    }

    /// A fleet, an armada or a squadron.
    pub fn is_naval(&self, id: CommandId) -> bool {
        self.kinds.get(self.first_division(id).unwrap_or(id).index()).is_some_and(|kind| kind.is_naval())
    }

    pub fn is_headquarters(&self, id: CommandId) -> bool {
        self.kinds.get(id.index()).is_some_and(|kind| kind.is_headquarters())
    }

    pub fn is_squadron(&self, id: CommandId) -> bool {
        self.first_division(id).is_some() && self.is_naval(id)
    }

    pub fn is_character(&self, id: CommandId) -> bool {
        (self.first_character()..self.end().index()).contains(&id.index())
    }

    pub fn find_character(&self, side: SideId, name: &str) -> Option<CommandId> {
        Some(CommandId::at(self.first_character() + self.characters.find(side, name)?))
    }

    /// Of one side, or of all.
    pub fn character_names(&self, side: Option<SideId>) -> impl Iterator<Item = &str> {
        self.characters.of(side)
    }

    fn regiment_names(&self) -> &Names {
        self.regiment_names.get_or_init(|| {
            let mut names = Names::default();
            for (division, label) in &self.regiments {
                let (side, division) = &self.commands.entries[division.index()];
                let plain = match label {
                    Label::Name(name) => tidy(name),
                    Label::Type(kind) => format!("{division} {}", kind.to_lowercase()),
                };
                names.add_numbered(*side, plain, |name| self.commands.find(*side, name).is_some());
            }
            names
        })
    }

    pub fn is_regiment(&self, id: CommandId) -> bool {
        self.first_division(id).is_some() && !self.is_naval(id)
    }

    /// The division that a regiment began in, and most likely still serves in; for a squadron, the fleet.
    pub fn first_division(&self, regiment: CommandId) -> Option<CommandId> {
        Some(self.regiments.get(regiment.index().checked_sub(self.commands.entries.len())?)?.0)
    }

    /// A command, or failing that a regiment.
    pub fn find(&self, side: SideId, name: &str) -> Option<CommandId> {
        let regiment = || Some(self.commands.entries.len() + self.regiment_names().find(side, name)?);
        self.commands.find(side, name).or_else(regiment).map(CommandId::at)
    }

    /// For a name that is none exactly.
    pub fn spellings(&self, side: SideId) -> Option<&SideSpellings> {
        let of_all_sides = || {
            let mut sides = HashMap::new();
            for &(side, _) in self.commands.entries.iter().chain(&self.characters.entries) {
                sides.entry(side).or_insert_with(|| SideSpellings {
                    commands: Spellings::of(self.names(Some(side))),
                    characters: Spellings::of(self.character_names(Some(side))),
                });
            }
            sides
        };
        self.spellings.get_or_init(of_all_sides).get(&side)
    }

    pub fn name(&self, id: CommandId) -> Option<&str> {
        let entry = match id.index().checked_sub(self.commands.entries.len()) {
            None => self.commands.entries.get(id.index()),
            Some(regiment) if regiment < self.regiments.len() => self.regiment_names().entries.get(regiment),
            Some(later) => self.characters.entries.get(later - self.regiments.len()),
        };
        entry.map(|entry| entry.1.as_str())
    }

    pub fn side_of(&self, id: CommandId) -> SideId {
        match id.index().checked_sub(self.first_character()) {
            Some(character) => self.characters.entries[character].0,
            None => self.commands.entries[self.first_division(id).unwrap_or(id).index()].0,
        }
    }

    /// The names of one side, or of all.
    pub fn names(&self, side: Option<SideId>) -> impl Iterator<Item = &str> {
        self.commands.of(side).chain(self.regiment_names().of(side))
    }

    /// What a die is rolled for, in place of the id: an id shifts with the number of commands on the other sides, so a
    /// side could count unseen enemies by its own luck. A regiment or squadron goes by its place in its first command.
    pub fn dice_subject(&self, id: CommandId) -> u64 {
        let named = |(side, name): &(SideId, String), salt: u64| {
            xxh3_64_with_seed(fold(name).as_bytes(), salt << 8 | u64::from(side.0))
        };
        if let Some(command) = self.commands.entries.get(id.index()) {
            named(command, 0)
        } else if let Some(division) = self.first_division(id) {
            let first = self.regiments.partition_point(|(other, _)| *other < division);
            let place = id.index() - self.commands.entries.len() - first;
            named(&self.commands.entries[division.index()], 2 + place as u64)
        } else if let Some(character) = self.characters.entries.get(id.index() - self.first_character()) {
            named(character, 1)
        } else {
            // A trial's stand-in for an enemy.
            u64::from(id.0 - self.end().0)
        }
    }

    /// The first id that nothing real has.
    pub fn end(&self) -> CommandId {
        CommandId::at(self.first_character() + self.characters.entries.len())
    }
}
