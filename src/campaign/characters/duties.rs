//! P1: forming, leaving, handing over and disbanding a company, and changing a command's leader.

use super::Postings;
use crate::model::{Character, CharacterNews, CommandId, Duty, Failure, Posting};

impl Postings<'_, '_> {
    pub(super) fn do_duty(&mut self, id: CommandId, duty: Duty) -> Result<(), Failure> {
        match (duty, self.people.get(id).post) {
            (Duty::Enlist(other), _) => {
                self.is_free_beside(other, id)?;
                self.enlist(other, id)?;
            }
            (Duty::Leave, Posting::With(body) | Posting::Member(body)) => {
                self.is_ashore(id)?;
                self.tell(id, CharacterNews::Left(body));
                self.post(id, Posting::Alone);
            }
            (Duty::Leave, _) => return self.is_free(id).and(Err(Failure::NothingToLeave)),
            (Duty::HandOver(heir), Posting::Leads(command)) => {
                heir.map_or(Ok(()), |heir| self.is_free_beside(heir, id))?;
                let heir = heir.or(self.people.next_in_line(Posting::With(command)));
                self.post(id, Posting::With(command));
                self.succeed(command, heir);
            }
            (Duty::HandOver(heir), Posting::Heads) => {
                let heir = heir.or(self.people.next_in_line(Posting::Member(id))).ok_or(Failure::NoCompany)?;
                if self.people.get(heir).post != Posting::Member(id) {
                    return Err(Failure::NotAMember(heir));
                }
                self.people.get_mut(id).post = Posting::Member(heir);
                self.pass_company(id, heir);
            }
            (Duty::HandOver(_), _) => return Err(Failure::NothingToHandOver),
            (Duty::Disband, Posting::Heads) => {
                for member in self.people.stationed(Posting::Member(id)) {
                    self.post(member, Posting::Alone);
                }
            }
            (Duty::Disband, _) => return Err(Failure::NoCompany),
            (Duty::TakeCommand(command), _) => {
                self.is_free(id)?;
                if self.forces.find(command).is_none_or(|unit| unit.position.cell != self.cell_of(id)) {
                    return Err(Failure::NotHere(command));
                }
                for old in self.people.stationed(Posting::Leads(command)) {
                    self.post(old, Posting::With(command));
                }
                self.succeed(command, Some(id));
            }
        }
        Ok(())
    }

    /// P5: a commander cannot leave what he commands.
    pub(super) fn is_free(&self, id: CommandId) -> Result<(), Failure> {
        match self.people.get(id).post {
            Posting::Leads(command) => Err(Failure::Commands(Some(command))),
            Posting::Heads => Err(Failure::Commands(None)),
            _ => Ok(()),
        }
    }

    /// Not one who is still to come with a reinforcement.
    pub(super) fn on_the_map(&self, id: CommandId) -> Option<&Character> {
        self.people.find(id).filter(|found| found.command().is_none_or(|command| self.forces.find(command).is_some()))
    }

    fn is_free_beside(&self, other: CommandId, id: CommandId) -> Result<(), Failure> {
        let is_here = self.on_the_map(other).is_some_and(|_| other != id && self.cell_of(other) == self.cell_of(id));
        if is_here { self.is_free(other).or(Err(Failure::NotFree(other))) } else { Err(Failure::NotHere(other)) }
    }

    fn is_ashore(&self, id: CommandId) -> Result<(), Failure> {
        if self.forces.theatre().map.is_land(self.cell_of(id)) { Ok(()) } else { Err(Failure::AtSea) }
    }

    pub(super) fn has_room_for_one(&self, head: CommandId) -> Result<(), Failure> {
        let members = self.people.stationed(Posting::Member(head)).len();
        if members < self.forces.theatre().rules.company_members.into() { Ok(()) } else { Err(Failure::CompanyFull) }
    }

    fn enlist(&mut self, member: CommandId, head: CommandId) -> Result<(), Failure> {
        if self.people.get(member).post == Posting::Member(head) {
            return Ok(());
        }
        self.has_room_for_one(head)?;
        if self.people.get(head).post != Posting::Heads {
            self.is_free(head).and(self.is_ashore(head))?;
            self.post(head, Posting::Heads);
            self.tell(head, CharacterNews::HeadsCompany);
        }
        self.post(member, Posting::Member(head));
        self.tell(member, CharacterNews::Joined(head));
        Ok(())
    }
}
