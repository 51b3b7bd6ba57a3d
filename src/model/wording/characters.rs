//! The words for characters and companies (section P).

use super::Place;
use crate::model::{Character, CharacterNews, Failure, LeaderFate, Posting, Theatre};
use crate::text::count;

pub(super) fn character_news(theatre: &Theatre, who: &str, place: &Place, news: &CharacterNews) -> String {
    let body = |id| match theatre.army_list.is_character(id) {
        true => format!("the company of {}", theatre.command_name(id)),
        false => theatre.command_name(id).to_owned(),
    };
    match *news {
        CharacterNews::Travelled { from } => format!("{who} went from {} to {place}.", theatre.locality(from)),
        CharacterNews::Joined(other) => format!("{who} joined {} {place:#}.", body(other)),
        CharacterNews::Left(other) => format!("{who} left {} {place:#}.", body(other)),
        CharacterNews::TookOver(command) => format!("{who} took command of {}.", body(command)),
        CharacterNews::HeadsCompany => format!("{who} now commands a company."),
        CharacterNews::CompanyDisbanded => format!("The company of {who} disbanded."),
        CharacterNews::Scouted { cell, followed } => {
            let verb = if followed.is_some() { "followed and scouted" } else { "scouted" };
            format!("{who} {verb} the force {:#}.", theatre.place(cell))
        }
        CharacterNews::Failed(why) => format!("The order to {who} failed: {}.", failure(theatre, why)),
        CharacterNews::Fell(LeaderFate::Wounded) => {
            format!("Wounded {place:#}, and away for {}: {who}.", count(theatre.rules.wound_days.into(), "day"))
        }
        // With no verb, since `who` may be several.
        CharacterNews::Fell(fate) => format!("{} {place:#}: {who}.", crate::text::capitalised(fate.name())),
        CharacterNews::Escaped => format!("{who} survived the loss of the command {place:#}."),
        CharacterNews::Healed => format!("{who} recovered, and can serve fully again."),
        CharacterNews::Deputy => format!("A deputy took over {who}."),
    }
}

pub fn failure(theatre: &Theatre, why: Failure) -> String {
    let name = |id| theatre.command_name(id);
    match why {
        Failure::OutOfRange(hexes) => {
            let range = theatre.character_range();
            format!("it would end {hexes} hexes from where the turn began, and the range is {range}")
        }
        Failure::Commands(Some(command)) => {
            format!("the leader of {} cannot leave it before handing it over", name(command))
        }
        Failure::Commands(None) => "a company's commander cannot leave it while it has a member".into(),
        Failure::NoCompany => "only the commander of a company can do that".into(),
        Failure::NothingToHandOver => "there is no command or company to hand over".into(),
        Failure::NothingToLeave => "there is no command or company to leave".into(),
        Failure::CompanyFull => {
            format!("a company has at most {}", count(theatre.rules.company_members.into(), "member"))
        }
        Failure::NotHere(other) => format!("{} is not there", name(other)),
        Failure::NotFree(other) => format!("{} has a command or a company already", name(other)),
        Failure::NotAMember(other) => format!("{} is not a member of the company", name(other)),
        Failure::AtSea => "nobody can be left alone at sea".into(),
        Failure::NobodyNear => format!("no foreign force is within {} hexes", theatre.spying_reach()),
    }
}

/// "leads 1st Mixed".
pub fn posting(theatre: &Theatre, character: &Character) -> String {
    match character.post {
        Posting::Leads(command) => format!("leads {}", theatre.command_name(command)),
        Posting::With(command) => format!("with {}", theatre.command_name(command)),
        Posting::Alone => format!("alone {:#}", theatre.place(character.cell)),
        Posting::Heads => format!("commands a company {:#}", theatre.place(character.cell)),
        Posting::Member(head) => format!("in the company of {}", theatre.command_name(head)),
        Posting::Gone(fate) => format!("{} {:#}", fate.name(), theatre.place(character.cell)),
    }
}
