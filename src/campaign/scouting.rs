//! Zones of control, piquets and reports (Z1, Z2, R9).

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::forces::Forces;
use super::sea::lookout;
use super::state::{AllIntelligence, Cities, Log, Owners};
use crate::map::{Cell, LegId, TownId};
use crate::model::{
    ChainOfCommand, CommandId, CommandKind, Depth, Estimate, Happening, Identity, Regiment, Report, Repute, SideId,
};

/// How finely a strength is told at each depth, in men.
const ROUGH: u32 = 2500;
const CLOSE: u32 = 1000;
const EXACT: u32 = 100;
/// How finely their worth is told, in per cent.
const WORTH: u64 = 5;

#[derive(SystemParam)]
pub struct Scouts<'w, 's> {
    forces: Forces<'w, 's>,
    owners: Res<'w, Owners>,
    cities: Res<'w, Cities>,
    intelligence: ResMut<'w, AllIntelligence>,
    log: Log<'w>,
}

pub fn report_all(mut scouts: Scouts) {
    scouts.report(|_, _| true);
}

/// Reactions move commands after the day's reports are in, so those are made again.
pub fn report_after_reactions(mut scouts: Scouts) {
    if scouts.forces.identities().chain(scouts.forces.afloat()).any(|unit| scouts.forces.get(unit.id).today.reacted) {
        scouts.report(|_, _| true);
    }
}

/// Those who fought or fell back look about them again, or the evening's map would show the morning's enemy.
pub fn report_after_fighting(mut scouts: Scouts) {
    scouts.report(|forces, id| forces.get(id).today.engaged || forces.get(id).today.retreated);
}

/// For each hex looked into, the best look had of it and who had it first.
type Looks = BTreeMap<Cell, (Depth, CommandId)>;

fn keep_the_best(looks: &mut Looks, cell: Cell, depth: Depth, by: CommandId) {
    let best = looks.entry(cell).or_insert((depth, by));
    if depth > best.0 {
        *best = (depth, by);
    }
}

/// For each hex with piquets out, the roads that they hold.
type Screens = BTreeMap<Cell, BTreeSet<LegId>>;

impl Scouts<'_, '_> {
    fn report(&mut self, reports: impl Fn(&Forces, CommandId) -> bool) {
        for side in self.forces.theatre().side_ids() {
            let (mut looks, screens) = (Looks::new(), self.screens_against(side));
            let scouts = self.forces.identities().filter(|unit| unit.side == side && reports(&self.forces, unit.id));
            for scout in scouts {
                self.look_about(scout, &screens, &mut looks);
            }
            let fleets = self.forces.afloat().filter(|unit| unit.side == side && unit.kind == CommandKind::Fleet);
            for fleet in fleets.filter(|fleet| reports(&self.forces, fleet.id)) {
                self.look_from_the_masthead(fleet, &mut looks);
            }
            let (today, kept) = (self.log.today(), self.forces.theatre().rules.fleet_reports_kept.into());
            self.intelligence.by_side[side.index()]
                .forget_ships(|report| !report.in_port && today.since(report.day) > kept);
            for (cell, (depth, by)) in looks {
                self.file_reports(side, cell, depth, by);
            }
        }
    }

    /// Empty open country and open sea matter only where an old report needs striking out.
    fn is_worth_a_look(&self, side: SideId, cell: Cell) -> bool {
        let knowledge = &self.intelligence.by_side[side.index()];
        self.forces.theatre().map.town_at(cell).is_some()
            || !self.forces.at(cell).is_empty()
            || !self.forces.ships_at(cell).is_empty()
            || knowledge.reports.contains_key(&cell)
            || knowledge.fleets.contains_key(&cell)
    }

    fn look_from_the_masthead(&self, fleet: Identity, looks: &mut Looks) {
        let (unit, theatre) = (self.forces.get(fleet.id), self.forces.theatre());
        let skill = self.forces.ships(fleet.id).map_or(Depth::Presence, |ships| ships.scouting(&theatre.rules));
        let (here, skill) = (unit.position.cell, skill.with_scouting(unit.chain.scouting(), &theatre.rules));
        let passed = unit.today.passed.iter().map(|&town| theatre.map[town].cell);
        let zone = self.forces.zone_of_ships(fleet.side, here).into_iter().chain(passed).map(|cell| (cell, skill));
        let seen = zone.chain([(here, skill.max(Depth::Composition))]);
        for (cell, depth) in seen.filter(|&(cell, _)| self.is_worth_a_look(fleet.side, cell)) {
            keep_the_best(looks, cell, depth, fleet.id);
        }
    }

    fn look_about(&self, scout: Identity, screens: &Screens, looks: &mut Looks) {
        let (unit, theatre) = (self.forces.get(scout.id), self.forces.theatre());
        let (map, here, skill) = (&theatre.map, unit.position.cell, unit.troops.scouting(&theatre.rules));
        let skill = skill.with_scouting(unit.chain.scouting(), &theatre.rules);
        let mut look = |from: Cell, cell: Cell, depth: Depth| {
            if self.is_worth_a_look(scout.side, cell) {
                let depth = if self.is_screened(screens, from, cell) { Depth::Piquets } else { depth };
                keep_the_best(looks, cell, depth, scout.id);
            }
        };
        look(here, here, skill.max(Depth::Composition));
        for cell in map.zone_of_control(here, |cell| self.forces.held_against(scout.side, cell)) {
            look(here, cell, skill);
        }
        for town in unit.today.passed.iter().copied().chain(map.town_at(here)) {
            look(map[town].cell, map[town].cell, skill);
            for exit in map.exits(town).iter().filter(|_| !scout.kind.is_headquarters()) {
                // Troops that have just fought know what it was that marched away.
                let watched = map[town].cell == here && (unit.today.engaged || self.screens(scout.id) == Some(exit.to));
                let depth = if watched { skill.max(Depth::Composition) } else { Depth::Size };
                look(map[town].cell, map[exit.to].cell, depth);
            }
        }
    }

    /// The town toward which a command has its piquets out, if it is free to keep them there.
    fn screens(&self, id: CommandId) -> Option<TownId> {
        let unit = self.forces.get(id);
        unit.orders.screening().filter(|_| !unit.condition.routed() && !self.forces.pinned(id))
    }

    fn screens_against(&self, side: SideId) -> Screens {
        let (theatre, mut screens) = (self.forces.theatre(), Screens::new());
        for other in self.forces.identities().filter(|other| !theatre.allied(side, other.side)) {
            let road = |toward| theatre.map.leg_between(self.forces.town_of(other.id)?, toward);
            if let Some(leg) = self.screens(other.id).and_then(road) {
                screens.entry(self.forces.cell_of(other.id)).or_default().insert(leg);
            }
        }
        screens
    }

    /// Whether piquets in `cell` hold the road on which the looker stands.
    fn is_screened(&self, screens: &Screens, from: Cell, cell: Cell) -> bool {
        let mut roads = screens.get(&cell).into_iter().flatten();
        from != cell && roads.any(|&leg| self.forces.theatre().map[leg].cells.contains(&from))
    }

    fn file_fleet_reports(&mut self, side: SideId, cell: Cell, depth: Depth, by: CommandId) {
        let (knowledge, today) = (&mut self.intelligence.by_side[side.index()], self.log.today());
        let old = knowledge.fleets.remove(&cell).unwrap_or_default();
        let others =
            self.forces.theatre().side_ids().filter(|&other| other != side && !self.forces.ships_at(cell).is_empty());
        for mut report in others.filter_map(|other| lookout::observe(&self.forces, other, cell, depth)) {
            let earlier = old.iter().find(|earlier| earlier.side == report.side && today.since(earlier.day) <= 1);
            let same_again = earlier.filter(|earlier| earlier.day == today && earlier.in_port == report.in_port);
            if let Some(better) = same_again.filter(|earlier| earlier.depth > depth) {
                report = lookout::observe(&self.forces, report.side, cell, better.depth).unwrap_or(report);
            }
            report.seen_by = Some(by);
            if earlier.is_none_or(|earlier| (earlier.in_port, earlier.size) != (report.in_port, report.size)) {
                self.log.tell(side, Happening::FleetSighted { by: side, report: report.clone() });
            }
            knowledge.fleets.entry(cell).or_default().push(report);
        }
    }

    pub(super) fn file_reports(&mut self, side: SideId, cell: Cell, depth: Depth, by: CommandId) {
        self.file_fleet_reports(side, cell, depth, by);
        let (theatre, today) = (self.forces.theatre(), self.log.today());
        let knowledge = &mut self.intelligence.by_side[side.index()];
        if let Some(town) = theatre.map.town_at(cell) {
            knowledge.owners[town.index()] = self.owners.of(town);
            knowledge.looked[town.index()] = Some(today);
            let city = self.cities.by_town.get(&town).filter(|_| depth > Depth::Piquets);
            knowledge.cities.extend(city.map(|city| (town, city.as_seen())));
        }
        let old = knowledge.reports.remove(&cell).unwrap_or_default();
        for other in theatre.side_ids().filter(|&other| other != side) {
            let earlier = old.iter().find(|report| report.side == other);
            let Some(report) = observe(&self.forces, other, cell, depth, earlier) else {
                if earlier.is_some() {
                    self.log.tell(side, Happening::Vanished { by: side, side: other, cell });
                }
                continue;
            };
            let report = Report { seen_by: Some(by), ..report };
            let gist = |seen: &Report| (seen.depth, seen.in_garrison, seen.estimate.map(|estimate| estimate.divisions));
            if earlier.is_none_or(|old| gist(old) != gist(&report) || today.since(old.day) > 1) {
                self.log.tell(side, Happening::Sighting { by: side, report: report.clone() });
                knowledge.meet(&report);
            }
            knowledge.reports.entry(cell).or_default().push(report);
        }
    }
}

/// What a look of this depth makes of one side's commands in a hex; None if it has none there.
fn observe(forces: &Forces, side: SideId, cell: Cell, depth: Depth, earlier: Option<&Report>) -> Option<Report> {
    let present: Vec<Identity> = forces.at(cell).iter().copied().filter(|unit| unit.side == side).collect();
    if present.is_empty() {
        return None;
    }
    let men = present.iter().fold(0u32, |men, unit| men.saturating_add(forces.get(unit.id).troops.men()));
    let rounded =
        |unit: u32| if men == 0 { 0 } else { (men.saturating_add(unit / 2) / unit).max(1).saturating_mul(unit) };
    let divisions = present.iter().filter(|unit| unit.kind.is_division()).count() as u32;
    let (day, repute) = (forces.today(), || take_measure(forces, &present));
    let estimate = match depth {
        Depth::Piquets | Depth::Presence => earlier.and_then(|report| report.estimate),
        Depth::Size if divisions > 0 => {
            let divisions = rounded(Estimate::DIVISION) / Estimate::DIVISION;
            Some(Estimate { day, men: rounded(ROUGH), divisions, repute: None })
        }
        Depth::Size | Depth::Composition => Some(Estimate { day, men: rounded(CLOSE), divisions, repute: repute() }),
        Depth::Names => Some(Estimate { day, men: rounded(EXACT), divisions, repute: repute() }),
    };
    let mut kinds: Vec<_> = present.iter().map(|unit| unit.kind).filter(|_| depth >= Depth::Composition).collect();
    kinds.sort();
    let names = present.iter().map(|unit| unit.id).filter(|_| depth >= Depth::Names).collect();
    let in_garrison = divisions > 0 && forces.in_the_field_at(cell).all(|unit| unit.side != side);
    Some(Report { cell, side, day, depth, estimate, kinds, names, in_garrison, seen_by: None })
}

/// Of one side's commands in a hex. None if there is no division among them.
fn take_measure(forces: &Forces, present: &[Identity]) -> Option<Repute> {
    let staffs = present.iter().filter(|unit| unit.kind.is_headquarters());
    let general = staffs.map(|unit| unit.id).min_by_key(|&id| (forces.upward(id).count(), id));
    let (mut men, mut worth, mut rating) = (0, 0, 0);
    for unit in present.iter().filter(|unit| unit.kind.is_division()).map(|unit| forces.get(unit.id)) {
        let leader = general.map_or(unit.chain, |id| forces.get(id).chain).leader.command;
        men += u64::from(unit.troops.men());
        worth += unit.troops.regiments.iter().map(|regiment| regiment.worth(&forces.theatre().rules)).sum::<u64>();
        rating += u64::from(unit.troops.men()) * u64::from(unit.condition.rating(leader));
    }
    let troops = (100 * worth / Regiment::PLAIN_MAN).checked_div(men)?;
    Some(Repute { troops: ((troops + WORTH / 2) / WORTH * WORTH) as u16, general: ((rating + men / 2) / men) as u8 })
}
