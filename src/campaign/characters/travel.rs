//! P2 to P5: characters and companies move before the armies do (orders 810 and 820), and join others after (870).

use super::Postings;
use crate::map::Cell;
use crate::model::{ChainOfCommand, Character, CharacterNews, CommandId, Duty, Failure, Posting, Rendezvous, Travel};

/// On a turn's first day.
pub fn move_early(mut postings: Postings) {
    let today = postings.log.today();
    if !postings.forces.theatre().calendar.begins_a_turn(today) {
        return;
    }
    for id in postings.people.ids() {
        let character = postings.people.get_mut(id);
        // One that is written later replaces those still waiting for their day.
        let latest = character.next.iter().rposition(|next| next.0 <= today);
        if let Some((_, mission)) = latest.and_then(|latest| character.next.drain(..=latest).next_back()) {
            let keeps_following = mission.travel.is_none() && mission.scouting == character.mission.scouting;
            character.mission = mission;
            character.quarry = character.quarry.filter(|_| keeps_following);
        }
    }
    postings.do_duties(false);
    postings.travel_in_turn(|travel| matches!(travel, Travel::Move(_)));
    postings.travel_in_turn(|travel| matches!(travel, Travel::MoveCompany(_)));
}

/// On a turn's last day.
pub fn move_late(mut postings: Postings) {
    if postings.forces.theatre().calendar.ends_a_turn(postings.log.today()) {
        postings.travel_in_turn(|travel| matches!(travel, Travel::Join(_)));
        postings.do_duties(true);
    }
}

/// P3: where a turn leaves a character is where his next range is counted from.
pub fn mark_the_start(mut postings: Postings) {
    if postings.forces.theatre().calendar.ends_a_turn(postings.log.today()) {
        for id in postings.people.ids() {
            postings.people.get_mut(id).began = postings.cell_of(id);
        }
    }
}

impl Postings<'_, '_> {
    /// P2: orders of one number run in a drawn order. A forecast draws none, and supposes the worst: commanders first.
    pub(super) fn in_drawn_order(&self) -> Vec<CommandId> {
        let (army_list, dice) = (&self.forces.theatre().army_list, self.seed.dice(self.log.today()));
        let draw = |id: CommandId| dice.map(|dice| dice.roll("characters", army_list.dice_subject(id), u32::MAX));
        let mut ids = self.people.ids();
        ids.sort_by_cached_key(|&id| (draw(id), self.people.get(id).post != Posting::Heads));
        ids
    }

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
        for id in self.in_drawn_order() {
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
            && (post, goal) == (Some(Posting::Alone), self.cell_of(id))
        {
            self.tell(id, CharacterNews::Left(body));
        }
        for one in party {
            let from = self.cell_of(one);
            self.people.get_mut(one).cell = goal;
            if from != goal {
                self.tell_at(one, goal, CharacterNews::Travelled { from });
            }
        }
        if let Some(post) = post.filter(|&post| post != self.people.get(id).post) {
            if let Posting::With(body) | Posting::Member(body) = post {
                self.tell_at(id, goal, CharacterNews::Joined(body));
            }
            self.post_at(id, goal, post);
        }
        Ok(())
    }

    /// P4: with nobody to join, he goes there and stays alone.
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
                Ok((self.cell_of(other.id), post))
            }
            Rendezvous::With(other) => {
                let holder = forces.holder_of(other).ok_or(Failure::NotHere(other))?;
                Ok((forces.cell_of(holder), Posting::With(holder)))
            }
            Rendezvous::At(cell) => {
                let is_there = |head: &Character| head.side == side && head.cell == cell;
                let is_anothers = |head| self.people.get(id).post != Posting::Member(head);
                let heads = self.people.stationed(Posting::Heads).into_iter();
                let mut heads = heads.filter(|&head| is_there(self.people.get(head)) && is_anothers(head));
                let commands = forces.at(cell).iter().chain(forces.ships_at(cell)).filter(|unit| unit.side == side);
                let senior =
                    commands.min_by_key(|unit| forces.upward(unit.id).count()).map(|unit| Posting::With(unit.id));
                Ok((cell, heads.find_map(|head| company(head).ok()).or(senior).unwrap_or(Posting::Alone)))
            }
        }
    }
}
