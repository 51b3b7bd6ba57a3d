//! P2 to P5: orders 810 and 820 before the armies move, and 870 after.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::People;
use crate::campaign::forces::Forces;
use crate::campaign::state::{Fortune, Log};
use crate::map::Cell;
use crate::model::{ChainOfCommand, CharacterNews, CommandId, Duty, Failure, Posting, Rendezvous, Theatre, Travel};

#[derive(SystemParam)]
pub struct Household<'w, 's> {
    pub(super) forces: Forces<'w, 's>,
    pub(super) people: People<'w, 's>,
    pub(super) log: Log<'w>,
    fortune: Res<'w, Fortune>,
}

/// On a turn's first day.
pub fn move_early(mut house: Household) {
    let today = house.log.today();
    if !house.forces.theatre().calendar.begins_a_turn(today) {
        return;
    }
    for id in house.people.ids() {
        let character = house.people.get_mut(id);
        // One that is written later replaces those still waiting for their day.
        let latest = character.next.iter().rposition(|next| next.0 <= today);
        if let Some((_, mission)) = latest.and_then(|latest| character.next.drain(..=latest).next_back()) {
            let keeps_following = mission.travel.is_none() && mission.scouting == character.mission.scouting;
            (character.mission, character.quarry) = (mission, character.quarry.filter(|_| keeps_following));
        }
    }
    house.do_duties(false);
    house.travel_in_turn(|travel| matches!(travel, Travel::Move(_)));
    house.travel_in_turn(|travel| matches!(travel, Travel::MoveCompany(_)));
}

/// On a turn's last day.
pub fn move_late(mut house: Household) {
    if house.forces.theatre().calendar.ends_a_turn(house.log.today()) {
        house.travel_in_turn(|travel| matches!(travel, Travel::Join(_)));
        house.do_duties(true);
    }
}

/// P3: where a turn leaves a character is where his next range is counted from.
pub fn mark_the_start(mut house: Household) {
    if house.forces.theatre().calendar.ends_a_turn(house.log.today()) {
        for id in house.people.ids() {
            let character = house.people.get_mut(id);
            character.began = character.cell;
        }
    }
}

/// P2: orders of one number run in a drawn order. A forecast draws none, and supposes the worst: commanders first.
pub(super) fn in_drawn_order(theatre: &Theatre, people: &People, fortune: &Fortune, log: &Log) -> Vec<CommandId> {
    let (mut ids, dice) = (people.ids(), fortune.dice(log.today()));
    let draw = |id: CommandId| dice.map(|dice| dice.roll("characters", theatre.army_list.dice_subject(id), u32::MAX));
    ids.sort_by_cached_key(|&id| (draw(id), people.get(id).post != Posting::Heads));
    ids
}

impl Household<'_, '_> {
    /// One who is to take a command that he is on his way to does so `late`, once he has joined it.
    fn do_duties(&mut self, late: bool) {
        for id in self.people.ids() {
            let mission = &mut self.people.get_mut(id).mission;
            let waits = !late && mission.travel.is_some();
            let is_due = |duty: &mut Duty| !(waits && matches!(duty, Duty::TakeCommand(_)));
            for duty in mission.duties.extract_if(.., is_due).collect::<Vec<_>>() {
                if let Err(why) = self.do_duty(id, duty) {
                    self.tell(id, CharacterNews::Failed(why));
                }
            }
        }
    }

    fn travel_in_turn(&mut self, is_due: impl Fn(&Travel) -> bool) {
        for id in in_drawn_order(self.forces.theatre(), &self.people, &self.fortune, &self.log) {
            let Some(travel) = self.people.get_mut(id).mission.travel.take_if(|travel| is_due(travel)) else {
                continue;
            };
            if let Err(why) = self.travel(id, travel) {
                self.tell(id, CharacterNews::Failed(why));
            }
        }
    }

    fn travel(&mut self, id: CommandId, travel: Travel) -> Result<(), Failure> {
        let (party, goal, post) = match travel {
            Travel::Move(goal) => (self.is_free(id).map(|()| vec![id])?, goal, Some(Posting::Alone)),
            Travel::MoveCompany(goal) if self.people.get(id).post == Posting::Heads => {
                ([vec![id], self.people.stationed(Posting::Member(id))].concat(), goal, None)
            }
            Travel::MoveCompany(_) => return Err(Failure::NoCompany),
            Travel::Join(rendezvous) => {
                self.is_free(id)?;
                let (goal, post) = self.whom_to_join(id, rendezvous)?;
                (vec![id], goal, Some(post))
            }
        };
        let theatre = self.forces.theatre();
        let farthest = party.iter().map(|&one| self.people.get(one).began.distance(goal)).max().unwrap_or(0);
        if farthest > theatre.character_range() {
            return Err(Failure::OutOfRange(farthest));
        }
        if !theatre.map.is_land(goal) && !matches!(post, Some(Posting::With(_))) {
            return Err(Failure::AtSea);
        }
        // With no journey to tell of, nothing else would say that he has left.
        if let Posting::With(body) | Posting::Member(body) = self.people.get(id).post
            && (post, goal) == (Some(Posting::Alone), self.people.get(id).cell)
        {
            self.tell(id, CharacterNews::Left(body));
        }
        for one in party {
            let from = std::mem::replace(&mut self.people.get_mut(one).cell, goal);
            if from != goal {
                self.tell(one, CharacterNews::Travelled { from });
            }
        }
        if let Some(post) = post.filter(|&post| post != self.people.get(id).post) {
            if let Posting::With(body) | Posting::Member(body) = post {
                self.tell(id, CharacterNews::Joined(body));
            }
            self.post(id, post);
        }
        Ok(())
    }

    /// P4: with nobody to join, an 870 is a late 810.
    fn whom_to_join(&self, id: CommandId, rendezvous: Rendezvous) -> Result<(Cell, Posting), Failure> {
        let (side, forces) = (self.people.get(id).side, &self.forces);
        let company = |head: CommandId| match self.people.get(id).post {
            Posting::Member(own) if own == head => Ok(Posting::Member(head)),
            _ => self.has_room_for_one(head).map(|()| Posting::Member(head)),
        };
        match rendezvous {
            Rendezvous::With(other) if let Some(other) = self.on_the_map(other) => {
                let post = match other.post {
                    Posting::Leads(command) | Posting::With(command) => Posting::With(command),
                    Posting::Heads => company(other.id)?,
                    Posting::Member(head) => company(head)?,
                    Posting::Alone | Posting::Gone(_) => Posting::Alone,
                };
                Ok((other.cell, post))
            }
            Rendezvous::With(other) => {
                let holder = forces.holder_of(other).ok_or(Failure::NotHere(other))?;
                Ok((forces.cell_of(holder), Posting::With(holder)))
            }
            Rendezvous::At(cell) => {
                let is_there =
                    |head: &CommandId| (self.people.get(*head).side, self.people.get(*head).cell) == (side, cell);
                let is_own = |head: &CommandId| self.people.get(id).post == Posting::Member(*head);
                let mut heads =
                    self.people.stationed(Posting::Heads).into_iter().filter(|head| is_there(head) && !is_own(head));
                let commands = forces.at(cell).iter().chain(forces.ships_at(cell)).filter(|unit| unit.side == side);
                let senior =
                    commands.min_by_key(|unit| forces.upward(unit.id).count()).map(|unit| Posting::With(unit.id));
                Ok((cell, heads.find_map(|head| company(head).ok()).or(senior).unwrap_or(Posting::Alone)))
            }
        }
    }
}
