//! P1: characters go where their commands go, and share their dangers.

use bevy_ecs::prelude::*;

use super::People;
use crate::campaign::contact::witnesses;
use crate::campaign::forces::Forces;
use crate::campaign::reinforcements::Expected;
use crate::campaign::state::{Fortune, Log, Standings};
use crate::model::{
    Audience, CharacterNews, CommandId, Dice, Fate, Happening, LeaderFate, News, Peril, Posting, Theatre,
};

/// Runs after every stage that can move or lose a command.
pub fn share_fortunes(
    mut forces: Forces,
    mut people: People,
    expected: Res<Expected>,
    fortune: Res<Fortune>,
    mut log: Log,
) {
    let (dice, mut imperilled) = (fortune.dice(log.today()), Vec::new());
    for id in people.ids() {
        let Some(command) = people.get(id).command() else { continue };
        match forces.find(command) {
            Some(unit) => {
                people.get_mut(id).cell = unit.position.cell;
                imperilled.extend(unit.today.peril.map(|peril| (id, command, peril)));
            }
            None if expected.0.iter().any(|coming| coming.command.id() == command) => {}
            None => people.outlive(&mut forces, &mut log, id, command, dice),
        }
    }
    // Whoever led it in the fight, though another may have succeeded him by the time his own turn comes.
    let hit = |&(id, command, peril): &(CommandId, CommandId, Peril)| match peril {
        Peril::Fell(fate) => (people.get(id).post == Posting::Leads(command)).then_some((id, fate)),
        _ => Some((id, chance_of_battle(forces.theatre(), dice?, id, peril)?)),
    };
    for (id, fate) in imperilled.iter().filter_map(hit).collect::<Vec<_>>() {
        let audience = witnesses(&forces, people.get(id).cell);
        people.strike_down(&mut forces, &mut log, id, fate, audience);
    }
    imperilled.into_iter().for_each(|(_, command, _)| forces.get_mut(command).today.peril = None);
}

/// Most who are hit are wounded, and only the beaten are taken.
fn chance_of_battle(theatre: &Theatre, dice: Dice, id: CommandId, peril: Peril) -> Option<LeaderFate> {
    let rules = &theatre.rules;
    let risk = match peril {
        Peril::Won => rules.victors_risk.into(),
        Peril::Routed => 2 * u32::from(rules.losers_risk),
        _ => rules.losers_risk.into(),
    };
    let subject = theatre.army_list.dice_subject(id);
    let fate = match dice.roll("fate", subject, 4) {
        0 => LeaderFate::Killed,
        1 if peril != Peril::Won => LeaderFate::Captured,
        _ => LeaderFate::Wounded,
    };
    dice.chance("hit", subject, risk).then_some(fate)
}

pub fn heal(mut forces: Forces, mut people: People, mut log: Log) {
    for id in people.ids() {
        if people.get_mut(id).wounded_until.take_if(|day| *day <= log.today()).is_some() {
            people.tell(&mut log, id, CharacterNews::Healed);
            people.get(id).command().into_iter().for_each(|command| people.brief(&mut forces, command));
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

impl People<'_, '_> {
    pub(super) fn strike_down(
        &mut self,
        forces: &mut Forces,
        log: &mut Log,
        id: CommandId,
        fate: LeaderFate,
        audience: Audience,
    ) {
        let (post, at) = (self.get(id).post, self.get(id).cell);
        log.tell(audience, Happening::Command { command: id, at, news: News::Character(CharacterNews::Fell(fate)) });
        if fate == LeaderFate::Wounded {
            self.get_mut(id).wounded_until = Some(log.today().plus(forces.theatre().rules.wound_days.into()));
            return self.post(forces, log, id, post);
        }
        self.post(forces, log, id, Posting::Gone(fate));
        match post {
            Posting::Leads(command) if forces.find(command).is_some() => {
                self.succeed(forces, log, command, self.next_in_line(Posting::With(command)));
            }
            Posting::Heads => {
                self.next_in_line(Posting::Member(id)).into_iter().for_each(|heir| self.pass_company(log, id, heir))
            }
            _ => {}
        }
    }

    /// What becomes of a character whose command is no more.
    fn outlive(&mut self, forces: &mut Forces, log: &mut Log, id: CommandId, command: CommandId, dice: Option<Dice>) {
        let (side, ending) = (self.get(id).side, log.ending_of(command));
        let at = ending.as_ref().map_or(self.get(id).cell, |ending| ending.0);
        self.get_mut(id).cell = at;
        let luck = dice.map_or(3, |dice| dice.roll("fate", forces.theatre().army_list.dice_subject(id), 4));
        let rescuer = forces.ships_at(at).iter().find(|unit| unit.side == side).map(|unit| unit.id);
        let is_among_enemies = forces.hostile_ships_at(side, at).next().is_some();
        let outcome = match ending.map(|ending| ending.1) {
            Some(News::Joined(host)) => return self.post(forces, log, id, Posting::With(host)),
            Some(News::Lost { fate: Fate::Surrendered | Fate::TakenWithCity, .. }) => Err(LeaderFate::Captured),
            Some(News::Lost { fate: Fate::AtSea, .. }) if luck == 1 && is_among_enemies => Err(LeaderFate::Captured),
            Some(News::Lost { fate: Fate::AtSea, .. }) if luck < 2 => Err(LeaderFate::Killed),
            Some(News::Lost { fate: Fate::Destroyed, .. }) if luck == 0 => Err(LeaderFate::Killed),
            Some(News::Lost { fate: Fate::Destroyed, .. }) if luck == 1 && forces.held_against(side, at) => {
                Err(LeaderFate::Captured)
            }
            Some(News::Lost { fate: Fate::AtSea, .. }) if let Some(ships) = rescuer => Ok(Posting::With(ships)),
            _ if forces.theatre().map.is_land(at) => Ok(Posting::Alone),
            _ if is_among_enemies => Err(LeaderFate::Captured),
            _ => Err(LeaderFate::Killed),
        };
        match outcome {
            Ok(post) => {
                self.post(forces, log, id, post);
                self.tell(log, id, CharacterNews::Escaped);
            }
            Err(fate) => {
                let present = witnesses(forces, at);
                let audience =
                    forces.theatre().side_ids().filter(|&other| other == side || present.includes(other)).collect();
                self.strike_down(forces, log, id, fate, audience);
            }
        }
    }
}
