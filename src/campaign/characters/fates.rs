//! P1: characters go where their commands go, and share their dangers.

use bevy_ecs::prelude::*;

use super::{People, Postings};
use crate::campaign::contact::witnesses;
use crate::campaign::reinforcements::Expected;
use crate::campaign::state::Standings;
use crate::model::{
    Audience, BattlePeril, CharacterNews, CommandId, CommandKind, Dice, FallenLeader, Fate, Happening, LeaderFate,
    News, Posting, Theatre,
};

/// Runs after every stage that can lose a command, or put its leaders in peril.
pub fn sync_characters(mut postings: Postings, expected: Res<Expected>) {
    let (dice, mut imperilled) = (postings.seed.dice(postings.log.today()), Vec::new());
    for id in postings.people.ids() {
        let Some(command) = postings.people.get(id).command() else { continue };
        if let Some(unit) = postings.forces.find(command) {
            imperilled.extend(unit.today.peril.map(|peril| (id, command, peril)));
            continue;
        }
        match expected.coming.iter().find(|coming| coming.command.id() == command) {
            None => postings.outlive(id, command, dice),
            // Until a regiment on a strategic move comes back on the map, he is where he left it.
            Some(coming) if coming.command.kind() == CommandKind::Scout => {
                let ending = postings.log.ending_of(command);
                ending.into_iter().for_each(|(at, _)| postings.people.get_mut(id).cell = at);
            }
            Some(_) => {}
        }
    }
    // Whoever led it in the fight, though another may have succeeded him by the time his own turn comes.
    let hit = |&(id, command, peril): &(CommandId, CommandId, BattlePeril)| match peril {
        BattlePeril::Fell(fate) => (postings.people.get(id).post == Posting::Leads(command)).then_some((id, fate)),
        _ => Some((id, chance_of_battle(postings.forces.theatre(), dice?, id, peril)?)),
    };
    for (id, fate) in imperilled.iter().filter_map(hit).collect::<Vec<_>>() {
        let (cell, name) = (postings.cell_of(id), postings.forces.theatre().command_name(id).to_owned());
        if let Posting::Leads(command) = postings.people.get(id).post {
            postings.log.add_to_the_fallen(cell, FallenLeader { command, name, fate });
        }
        postings.strike_down(id, fate, witnesses(&postings.forces, cell));
    }
    // Or it would fall on somebody who joined a command that evening.
    postings.forces.end_all_peril();
}

/// Most who are hit are wounded, and only the beaten are taken.
fn chance_of_battle(theatre: &Theatre, dice: Dice, id: CommandId, peril: BattlePeril) -> Option<LeaderFate> {
    let rules = &theatre.rules;
    let risk = match peril {
        BattlePeril::Won => rules.victors_risk.into(),
        BattlePeril::Routed => 3 * u32::from(rules.losers_risk) / 2,
        _ => rules.losers_risk.into(),
    };
    let subject = theatre.army_list.dice_subject(id);
    let fate = match dice.roll("fate", subject, 4) {
        0 => LeaderFate::Killed,
        1 if peril != BattlePeril::Won => LeaderFate::Captured,
        _ => LeaderFate::Wounded,
    };
    dice.chance("hit", subject, risk).then_some(fate)
}

pub fn heal(mut postings: Postings) {
    let today = postings.log.today();
    for id in postings.people.ids() {
        if postings.people.get_mut(id).wounded_until.take_if(|day| *day <= today).is_some() {
            postings.tell(id, CharacterNews::Healed);
            postings.people.get(id).command().into_iter().for_each(|command| postings.brief(command));
        }
    }
}

/// Couriers start from the side's chief. When there is none, whoever leads its senior command becomes chief.
pub fn appoint_chiefs(people: People, mut standings: ResMut<Standings>) {
    for standing in &mut standings.sides {
        if standing.chief.is_none_or(|chief| people.find(chief).is_none()) {
            standing.chief =
                standing.commander.and_then(|command| people.stationed(Posting::Leads(command)).first().copied());
        }
    }
}

impl Postings<'_, '_> {
    pub(super) fn strike_down(&mut self, id: CommandId, fate: LeaderFate, audience: Audience) {
        let (post, at) = (self.people.get(id).post, self.cell_of(id));
        self.log
            .tell(audience, Happening::Command { command: id, at, news: News::Character(CharacterNews::Fell(fate)) });
        if fate == LeaderFate::Wounded {
            self.people.get_mut(id).wounded_until =
                Some(self.log.today().plus(self.forces.theatre().rules.wound_days.into()));
            return self.post(id, post);
        }
        self.post(id, Posting::Gone(fate));
        match post {
            Posting::Leads(command) if self.forces.find(command).is_some() => {
                self.succeed(command, self.people.next_in_line(Posting::With(command)));
            }
            Posting::Heads => {
                self.people.next_in_line(Posting::Member(id)).into_iter().for_each(|heir| self.pass_company(id, heir))
            }
            _ => {}
        }
    }

    /// What becomes of a character whose command is no more.
    fn outlive(&mut self, id: CommandId, command: CommandId, dice: Option<Dice>) {
        let (side, ending) = (self.people.get(id).side, self.log.ending_of(command));
        let at = ending.as_ref().map_or(self.people.get(id).cell, |ending| ending.0);
        self.people.get_mut(id).cell = at;
        let luck = dice.map_or(3, |dice| dice.roll("fate", self.forces.dice_subject(id), 4));
        let rescuer = self.forces.ships_at(at).iter().find(|unit| unit.side == side).map(|unit| unit.id);
        let is_among_enemies = self.forces.hostile_ships_at(side, at).next().is_some();
        let outcome = match ending.map(|ending| ending.1) {
            Some(News::Joined(host)) => return self.post(id, Posting::With(host)),
            Some(News::Lost { fate, .. }) if fate.leaves_its_men_alive() => {
                self.post(id, Posting::Alone);
                return self.tell(id, CharacterNews::Left(command));
            }
            Some(News::Lost { fate: Fate::Surrendered | Fate::TakenWithCity | Fate::Capitulated, .. }) => {
                Err(LeaderFate::Captured)
            }
            Some(News::Lost { fate: Fate::AtSea, .. }) if luck == 1 && is_among_enemies => Err(LeaderFate::Captured),
            Some(News::Lost { fate: Fate::AtSea, .. }) if luck < 2 => Err(LeaderFate::Killed),
            Some(News::Lost { fate: Fate::Destroyed, .. }) if luck == 0 => Err(LeaderFate::Killed),
            Some(News::Lost { fate: Fate::Destroyed, .. }) if luck == 1 && self.forces.is_barred(side, at) => {
                Err(LeaderFate::Captured)
            }
            Some(News::Lost { fate: Fate::AtSea, .. }) if let Some(ships) = rescuer => Ok(Posting::With(ships)),
            _ if self.forces.theatre().map.is_land(at) => Ok(Posting::Alone),
            _ if is_among_enemies => Err(LeaderFate::Captured),
            _ => Err(LeaderFate::Killed),
        };
        match outcome {
            Ok(post) => {
                self.post(id, post);
                self.tell(id, CharacterNews::Escaped);
            }
            Err(fate) => {
                self.strike_down(id, fate, witnesses(&self.forces, at).and([side]));
            }
        }
    }
}
