//! Losses, towns, the score and the end of the game (W7, W8).

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};

use super::contact::witnesses;
use super::forces::Forces;
use super::reinforcements::Expected;
use super::state::{Cities, Fortune, Intelligence, Log, Owners, Setting, Standings, Treaties};
use crate::model::{
    Audience, ChainOfCommand, CommandId, CommandKind, Fate, Happening, Identity, News, Outcome, Relations, SideId,
    Theatre, share_out,
};

/// The one way that men leave the game, so that the score and every side's knowledge keep count.
#[derive(SystemParam)]
pub struct Casualties<'w> {
    standings: ResMut<'w, Standings>,
    intelligence: ResMut<'w, Intelligence>,
}

impl Casualties<'_> {
    pub fn morale(&self, side: SideId) -> u8 {
        self.standings.sides[side.index()].morale
    }

    pub fn is_out(&self, side: SideId) -> bool {
        self.standings.sides[side.index()].out
    }

    pub fn intelligence(&self) -> &Intelligence {
        &self.intelligence
    }

    pub fn record(&mut self, side: SideId, men: u32, seen_by: Audience) {
        self.standings.sides[side.index()].men_lost += u64::from(men);
        for (witness, knowledge) in self.intelligence.0.iter_mut().enumerate() {
            if seen_by.includes(SideId::at(witness)) {
                knowledge.losses[side.index()] += u64::from(men);
            }
        }
    }

    /// Those who see a fight learn what each side's troops are worth. It must be called before the losses are taken.
    pub fn take_measure(&mut self, forces: &Forces, report: &crate::model::BattleReport) {
        let (rules, seen_by) = (&forces.theatre().rules, witnesses(forces, report.cell));
        for unit in report.forces.iter().flat_map(|force| &force.divisions).map(|division| forces.get(division.command))
        {
            let worth = |regiment: &crate::model::Regiment| {
                let percent =
                    u32::from(rules.regiment_type(regiment.kind).power) * rules.quality_power.of(regiment.quality);
                u64::from(regiment.men) * u64::from(percent) / 10_000
            };
            let (men, worth) = (u64::from(unit.troops.men()), unit.troops.regiments.iter().map(worth).sum::<u64>());
            for side in forces.theatre().side_ids().filter(|&side| seen_by.includes(side) && side != unit.identity.side)
            {
                let met = self.intelligence.0[side.index()].met.entry(unit.identity.side).or_default();
                *met = (met.0 + men, met.1 + worth);
            }
        }
    }

    pub fn enrich(&mut self, side: SideId, talents: u32) {
        let treasury = &mut self.standings.sides[side.index()].treasury;
        *treasury = treasury.saturating_add(talents);
    }

    /// Returns false, and takes nothing, if the treasury does not hold so much.
    pub fn spend(&mut self, side: SideId, talents: u32) -> bool {
        let treasury = &mut self.standings.sides[side.index()].treasury;
        treasury.checked_sub(talents).map(|left| *treasury = left).is_some()
    }

    /// Divides a loss among divisions in one hex, in sight of all there.
    pub fn share(&mut self, forces: &mut Forces, log: &mut Log, divisions: &[CommandId], men: u32) {
        let sizes: Vec<u32> = divisions.iter().map(|&id| forces.get(id).troops.men()).collect();
        for (&id, lost) in divisions.iter().zip(share_out(men, &sizes)).filter(|share| share.1 > 0) {
            forces.get_mut(id).troops.lose(lost);
            self.record(forces.get(id).identity.side, lost, witnesses(forces, forces.cell_of(id)));
            self.strike_off_if_spent(forces, log, id);
        }
    }

    pub fn strike_off_if_spent(&mut self, forces: &mut Forces, log: &mut Log, id: CommandId) {
        let (troops, smallest) = (forces.get(id).troops, u32::from(forces.theatre().rules.smallest_division));
        if troops.men() < smallest.min(troops.establishment / 2).max(1) {
            self.lose_command(forces, log, id, Fate::Destroyed);
        }
    }

    /// B7: a command's trains pass to the largest enemy division in its hex, if there is one.
    pub fn capture_trains(forces: &mut Forces, log: &mut Log, id: CommandId) {
        let unit = forces.get(id);
        let (side, at, lost) = (unit.identity.side, unit.position.cell, *unit.baggage);
        let enemies = forces.divisions_at(at).filter(|other| lost.trains() > 0 && forces.at_war(side, other.side));
        let Some(captor) = enemies.max_by_key(|other| forces.get(other.id).troops.men()) else { return };
        let taken = forces.get_mut(captor.id).baggage.into_inner();
        (taken.wagons, taken.packs) =
            (taken.wagons.saturating_add(lost.wagons), taken.packs.saturating_add(lost.packs));
        *forces.get_mut(id).baggage = crate::model::Baggage { wagons: 0, packs: 0, ..lost };
        let news = News::TrainsLost { trains: lost.trains(), to: captor.side };
        log.tell(witnesses(forces, at), Happening::Command { command: id, at, news });
    }

    pub fn lose_command(&mut self, forces: &mut Forces, log: &mut Log, id: CommandId, fate: Fate) {
        if forces.get(id).position.aboard.is_none() {
            Self::capture_trains(forces, log, id);
        }
        let unit = forces.get(id);
        let (at, men) = (unit.position.cell, unit.troops.men());
        let audience = witnesses(forces, at);
        self.record(unit.identity.side, men, audience);
        log.tell(audience, Happening::Command { command: id, at, news: News::Lost { fate, men } });
        forces.remove(id);
    }
}

/// The loser of a town hears of it too, from the townsfolk.
pub fn take_towns(forces: Forces, mut owners: ResMut<Owners>, mut intelligence: ResMut<Intelligence>, mut log: Log) {
    let theatre = forces.theatre();
    for unit in forces.identities().filter(|unit| unit.kind.is_division()) {
        let unopposed = |&town: &crate::map::TownId| !forces.held_against(unit.side, theatre.map[town].cell);
        let Some(town) = forces.town_of(unit.id).filter(unopposed) else { continue };
        let owner = &mut owners.0[town.index()];
        if owner.is_some_and(|owner| !forces.at_war(unit.side, owner)) {
            continue;
        }
        let present = witnesses(&forces, theatre.map[town].cell);
        let audience: Audience =
            theatre.side_ids().filter(|&side| Some(side) == *owner || present.includes(side)).collect();
        *owner = Some(unit.side);
        for side in theatre.side_ids().filter(|&side| audience.includes(side)) {
            intelligence.0[side.index()].owners[town.index()] = *owner;
        }
        log.tell(audience, Happening::Capture { town, by: unit.side });
    }
}

/// A side always knows the state of its own and its allies' cities, and of those that its troops stand before.
pub fn hear_from_cities(
    forces: Forces,
    (owners, cities): (Res<Owners>, Res<Cities>),
    mut intelligence: ResMut<Intelligence>,
) {
    let theatre = forces.theatre();
    for (&town, &city) in &cities.0 {
        let present = witnesses(&forces, theatre.map[town].cell);
        for side in
            theatre.side_ids().filter(|&side| present.includes(side) || theatre.is_friend(side, owners.0[town.index()]))
        {
            let (owner, knowledge) = (owners.0[town.index()], &mut intelligence.0[side.index()]);
            knowledge.cities.insert(town, if theatre.is_friend(side, owner) { city.as_seen() } else { city });
            knowledge.owners[town.index()] = owner;
        }
    }
}

pub fn strike_out_the_beaten(
    theatre: Res<Setting>,
    mut forces: Forces,
    (owners, fortune, expected): (Res<Owners>, Res<Fortune>, Res<Expected>),
    mut casualties: Casualties,
    mut log: Log,
) {
    // A forecast cannot tell an enemy who is beaten from one who is out of sight.
    for side in theatre.side_ids().filter(|_| fortune.0.is_some()) {
        let last_day = theatre.calendar.last_day();
        let coming = expected.0.iter().filter(|coming| coming.day <= last_day).map(|coming| coming.command.identity);
        let counts = |unit: Identity| unit.side == side && (unit.kind.is_division() || unit.kind == CommandKind::Fleet);
        let fights_on = forces.identities().chain(forces.afloat()).chain(coming).any(counts)
            || theatre.map.towns().any(|(id, town)| town.city.is_some() && owners.0[id.index()] == Some(side));
        if !fights_on && !std::mem::replace(&mut casualties.standings.sides[side.index()].out, true) {
            for unit in forces.identities().filter(|unit| unit.side == side).collect::<Vec<_>>() {
                casualties.lose_command(&mut forces, &mut log, unit.id, Fate::Disbanded);
            }
            for knowledge in &mut casualties.intelligence.0 {
                knowledge.reports.values_mut().for_each(|reports| reports.retain(|report| report.side != side));
                knowledge.reports.retain(|_, reports| !reports.is_empty());
                knowledge.forget_ships(|report| report.side == side);
            }
            log.tell(Audience::EVERYONE, Happening::SideOut(side));
        }
    }
}

/// A lost commander is followed by the most senior headquarters, or with none the first division.
pub fn hand_on_command(forces: Forces, mut standings: ResMut<Standings>, mut log: Log) {
    for (side, standing) in forces.theatre().side_ids().zip(&mut standings.sides) {
        if standing.commander.is_none_or(|id| forces.find(id).is_none()) && !standing.out {
            let candidates =
                forces.everyone().into_iter().filter(|unit| unit.side == side && unit.kind != CommandKind::Scout);
            let successor = candidates.min_by_key(|unit| {
                (
                    unit.kind == CommandKind::Fleet,
                    unit.kind.is_division(),
                    unit.kind.is_naval(),
                    forces.upward(unit.id).count(),
                )
            });
            (standing.commander, standing.chief) = (successor.map(|unit| unit.id), None);
            if let Some(successor) = successor {
                log.news(successor, forces.cell_of(successor.id), News::TookCommand);
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub objectives: u64,
    /// For the enemy's losses.
    pub losses: u64,
}

impl Score {
    pub fn total(self) -> u64 {
        self.objectives + self.losses
    }
}

/// W7, from the true owners and losses or from what a side knows of them.
pub fn score(
    theatre: &Theatre,
    relations: &Relations,
    side: SideId,
    owners: &[Option<SideId>],
    men_lost: impl Fn(SideId) -> u64,
) -> Score {
    let owned = theatre.objectives.iter().filter(|objective| owners[objective.town.index()] == Some(side));
    let enemy_losses: u64 = theatre.side_ids().filter(|&other| relations.at_war(side, other)).map(men_lost).sum();
    Score {
        objectives: owned.map(|objective| u64::from(objective.points)).sum(),
        losses: enemy_losses / u64::from(theatre.rules.men_per_point.get()),
    }
}

pub fn judge(
    theatre: Res<Setting>,
    (owners, treaties): (Res<Owners>, Res<Treaties>),
    mut standings: ResMut<Standings>,
    mut log: Log,
) {
    let left: Vec<SideId> = theatre.side_ids().filter(|side| !standings.sides[side.index()].out).collect();
    let one_alliance = left.iter().all(|&one| left.iter().all(|&other| theatre.allied(one, other)));
    if !one_alliance && log.today() < theatre.calendar.last_day() {
        return;
    }
    let total =
        |side| score(&theatre, &treaties.0, side, &owners.0, |other| standings.sides[other.index()].men_lost).total();
    let best = left.iter().map(|&side| total(side)).max();
    let leaders: Vec<SideId> = left.into_iter().filter(|&side| Some(total(side)) == best).collect();
    // Allies who tie share the victory, in the name of the first.
    let winner = leaders.first().copied().filter(|&first| leaders.iter().all(|&other| theatre.allied(first, other)));
    // A single battle is won by keeping the field, whatever it cost.
    let winner = log.last_victor().filter(|_| theatre.set_piece.is_some()).or(winner);
    standings.outcome = Some(Outcome { winner });
    log.tell(Audience::EVERYONE, Happening::GameOver(Outcome { winner }));
}
