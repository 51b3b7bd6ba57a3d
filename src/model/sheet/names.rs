//! The command or character that a typed name stands for.

use super::Writer;
use crate::model::{CommandId, SideId, Theatre};
use crate::text::{Spellings, did_you_mean};

#[derive(Clone, Copy)]
pub enum Who {
    /// Or a regiment or a squadron.
    Command,
    Character,
}

impl Who {
    fn noun(self) -> &'static str {
        match self {
            Self::Command => "command",
            Self::Character => "character",
        }
    }

    fn spellings(self, theatre: &Theatre, side: SideId) -> Option<&Spellings> {
        let spellings = theatre.army_list.spellings(side)?;
        Some(match self {
            Self::Command => &spellings.commands,
            Self::Character => &spellings.characters,
        })
    }

    pub fn called(self, theatre: &Theatre, side: SideId, name: &str) -> Option<CommandId> {
        match self {
            Self::Command => theatre.army_list.find(side, name),
            Self::Character => theatre.army_list.find_character(side, name),
        }
    }

    /// By a name that lacks its accents or marks.
    pub fn meant_by(self, theatre: &Theatre, side: SideId, name: &str) -> Option<CommandId> {
        self.called(theatre, side, self.spellings(theatre, side)?.meant_by(name)?)
    }
}

/// One of the `kinds`, the first that has the name. Any exact name goes before any that only fits.
pub fn named(theatre: &Theatre, writer: Writer, kinds: &[Who], name: &str) -> Result<CommandId, String> {
    let (preferred, only) = match writer {
        Writer::Sheet(side) => (side, None),
        Writer::Player(side) => (Some(side), Some(side)),
    };
    let mut shared = None;
    for find in [Who::called, Who::meant_by] {
        for &who in kinds {
            let on = |side| find(who, theatre, side, name);
            let on_any_side = || theatre.side_ids().filter(|_| only.is_none()).filter_map(on).collect();
            match preferred.and_then(on).map_or_else(on_any_side, |command| vec![command])[..] {
                [] => {}
                [command] => return Ok(command),
                [first, ..] => shared = shared.or(Some((who, first))),
            }
        }
        if let Some((who, first)) = shared {
            return Err(format!(
                "More than one side has a {} called \"{name}\". Put a line such as \"side {}\" above it.",
                who.noun(),
                theatre.side_name(theatre.army_list.side_of(first))
            ));
        }
    }
    Err(format!("There is no {} called \"{name}\".{}", kinds[0].noun(), hint(theatre, only, kinds[0], name)))
}

fn hint(theatre: &Theatre, only: Option<SideId>, who: Who, name: &str) -> String {
    let sides = theatre.side_ids().filter(|&side| only.is_none_or(|only| only == side));
    let tie = sides.filter_map(|side| who.spellings(theatre, side)).find_map(|spellings| spellings.tie(name));
    tie.unwrap_or_else(|| match who {
        Who::Command => did_you_mean(name, theatre.army_list.names(only)),
        Who::Character => did_you_mean(name, theatre.army_list.character_names(only)),
    })
}
