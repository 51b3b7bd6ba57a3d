//! Men and commands lost, and sides that have none left (W7).

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::contact::witnesses;
use super::forces::{Forces, Losses, TakesLosses, Writer};
use super::reinforcements::Expected;
use super::state::{Intelligence, Log, Owners, Seed, Standings, TheatreRes};
use crate::model::{
    Audience, Baggage, BattleReport, CommandId, Fate, Happening, Identity, News, Regiment, SideId, share_out,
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
        for (witness, knowledge) in self.intelligence.by_side.iter_mut().enumerate() {
            if seen_by.includes(SideId::at(witness)) {
                knowledge.losses[side.index()] += u64::from(men);
            }
        }
    }

    /// Those who see a fight learn what each side's troops are worth. It must be called before the losses are taken.
    pub fn take_measure(&mut self, forces: &Forces, report: &BattleReport) {
        let (rules, seen_by) = (&forces.theatre().rules, witnesses(forces, report.cell));
        for unit in report.forces.iter().flat_map(|force| &force.divisions).map(|division| forces.get(division.command))
        {
            let worth = |regiment: &Regiment| regiment.worth(rules) / Regiment::PLAIN_MAN;
            let (men, worth) = (u64::from(unit.troops.men()), unit.troops.regiments.iter().map(worth).sum::<u64>());
            for side in forces.theatre().side_ids().filter(|&side| seen_by.includes(side) && side != unit.identity.side)
            {
                let met = self.intelligence.by_side[side.index()].met.entry(unit.identity.side).or_default();
                *met = (met.0 + men, met.1 + worth);
            }
        }
    }

    pub fn enrich(&mut self, side: SideId, talents: u32) {
        let treasury = &mut self.standings.sides[side.index()].treasury;
        *treasury = treasury.saturating_add(talents);
    }

    pub fn spend(&mut self, side: SideId, talents: u32) -> bool {
        self.standings.sides[side.index()].spend(talents)
    }

    /// Divides a loss among divisions in one hex, in sight of all there.
    pub fn share(&mut self, forces: &mut Writer<impl TakesLosses>, log: &mut Log, divisions: &[CommandId], men: u32) {
        let sizes: Vec<u32> = divisions.iter().map(|&id| forces.get(id).troops.men()).collect();
        for (&id, lost) in divisions.iter().zip(share_out(men, &sizes)).filter(|share| share.1 > 0) {
            forces.troops_mut(id).lose(lost);
            self.record(forces.get(id).identity.side, lost, witnesses(forces, forces.cell_of(id)));
            self.strike_off_if_spent(forces, log, id);
        }
    }

    pub fn strike_off_if_spent(&mut self, forces: &mut Writer<impl TakesLosses>, log: &mut Log, id: CommandId) {
        let (troops, smallest) = (forces.get(id).troops, u32::from(forces.theatre().rules.smallest_division));
        if troops.men() < smallest.min(troops.establishment / 2).max(1) {
            self.lose_command(forces, log, id, Fate::Destroyed);
        }
    }

    /// B7: a command's trains pass to the largest enemy division in its hex, if there is one.
    pub fn capture_trains(forces: &mut Writer<impl TakesLosses>, log: &mut Log, id: CommandId) {
        let unit = forces.get(id);
        let (side, at, lost) = (unit.identity.side, unit.position.cell, *unit.baggage);
        let enemies = forces.divisions_of(at, |other| lost.trains() > 0 && forces.at_war(side, other));
        let Some(captor) = enemies.max_by_key(|other| (forces.get(other.id).troops.men(), other.id)) else { return };
        let taken = forces.baggage_mut(captor.id);
        taken.wagons = taken.wagons.saturating_add(lost.wagons);
        taken.packs = taken.packs.saturating_add(lost.packs);
        *forces.baggage_mut(id) = Baggage { wagons: 0, packs: 0, ..lost };
        let news = News::TrainsLost { trains: lost.trains(), to: captor.side };
        log.tell(witnesses(forces, at), Happening::Command { command: id, at, news });
    }

    pub fn lose_command(&mut self, forces: &mut Writer<impl TakesLosses>, log: &mut Log, id: CommandId, fate: Fate) {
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

pub fn strike_out_the_beaten(
    theatre: Res<TheatreRes>,
    mut forces: Writer<Losses>,
    (owners, seed, expected): (Res<Owners>, Res<Seed>, Res<Expected>),
    mut casualties: Casualties,
    mut log: Log,
) {
    // A forecast cannot tell an enemy who is beaten from one who is out of sight.
    for side in theatre.side_ids().filter(|_| seed.value.is_some()) {
        let last_day = theatre.calendar.last_day();
        let coming =
            expected.coming.iter().filter(|coming| coming.day <= last_day).map(|coming| coming.command.identity);
        let counts = |unit: Identity| unit.side == side && unit.kind.is_a_force();
        let fights_on = forces.identities().chain(forces.afloat()).chain(coming).any(counts)
            || theatre.map.towns().any(|(id, town)| town.city.is_some() && owners.by_town[id.index()] == Some(side));
        if !fights_on && !std::mem::replace(&mut casualties.standings.sides[side.index()].out, true) {
            for unit in forces.identities().filter(|unit| unit.side == side).collect::<Vec<_>>() {
                casualties.lose_command(&mut forces, &mut log, unit.id, Fate::Disbanded);
            }
            for knowledge in &mut casualties.intelligence.by_side {
                knowledge.reports.values_mut().for_each(|reports| reports.retain(|report| report.side != side));
                knowledge.reports.retain(|_, reports| !reports.is_empty());
                knowledge.forget_ships(|report| report.side == side);
            }
            log.tell(Audience::EVERYONE, Happening::SideOut(side));
        }
    }
}
