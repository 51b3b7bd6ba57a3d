//! The world that a forecast runs on: a side's own commands, and stand-ins for what it has seen of others.

use std::collections::BTreeMap;

use super::View;
use crate::campaign::{Knowledge, Mailbag, Reputes, Snapshot, Standing};
use crate::model::{
    Arm, Choice, CityOrder, Command, CommandId, CommandKind, Day, FleetReport, Identity, OddsStep, Quality, Reaction,
    Regiment, RegimentTypeId, Report, Repute, ShipTypeId, Ships, Squadron, Stance, Task, Troops,
};
use crate::scenario::format::Morale;

/// The points of per cent within which a repute cannot tell two kinds of troops apart.
const NEAR_ENOUGH: u64 = 3;

pub fn supposed_state(view: &View) -> Snapshot {
    let sides = view.theatre.sides.len();
    let mut commands = view.commands.clone();
    let mut ids = (view.theatre.army_list.end().0..).map(CommandId);
    let reputes = Reputes::new(view);
    for report in view.reports().filter(|report| view.trusts(report) || is_at_peace_and_fresh(view, report)) {
        commands.extend(stand_ins(view, report, reputes.of(report), &mut ids));
    }
    let is_foreign = |side| !view.theatre.allied(view.side, side);
    let ships = view.fleet_reports().filter(|report| view.is_recent(report.day) && is_foreign(report.side));
    commands.extend(ships.zip(ids).map(|(report, id)| stand_in_fleet(view, report, id)));
    let ignorant = Knowledge { reports: BTreeMap::new(), fleets: BTreeMap::new(), ..view.knowledge.clone() };
    let mut state = Snapshot {
        day: view.today,
        commands,
        characters: view.characters.clone(),
        weather: view.weather,
        reinforcements: view.reinforcements.clone(),
        owners: view.knowledge.owners.clone(),
        cities: view.knowledge.cities.clone(),
        relations: view.knowledge.relations.clone(),
        contacts: view.contacts.clone(),
        post: vec![Mailbag::default(); sides],
        knowledge: vec![ignorant; sides],
        standings: vec![Standing { morale: Morale::default().0, ..Standing::default() }; sides],
        board: view.knowledge.board.clone(),
        closures: view.theatre.map.closures().clone(),
        ..Snapshot::default()
    };
    state.post[view.side.index()] = view.post.clone();
    state.knowledge[view.side.index()] = view.knowledge.clone();
    state.standings[view.side.index()] = view.standing.clone();
    state
}

/// Troops at peace are there too, so that the forecast can tell when an order would start a war.
fn is_at_peace_and_fresh(view: &View, report: &Report) -> bool {
    let at_peace = view.knowledge.relations.at_peace(view.side, report.side);
    at_peace && report.may_hold_divisions() && view.is_recent(report.day)
}

/// The usual infantry if that is about its repute, or else one kind of foot that is. Besiegers keep their guns.
fn supposed_troops(view: &View, repute: Repute, men: u32, besieging: bool) -> Troops {
    // No order can name such a regiment.
    let (rules, id) = (&view.theatre.rules, CommandId(u32::MAX));
    let kinds: Vec<_> = rules.usual_infantry.iter().filter_map(|name| rules.regiment_type_named(name)).collect();
    let usual_men: u64 = kinds.iter().map(|&kind| u64::from(rules.regiment_type(kind).men)).sum();
    let regiment = |&kind| {
        let men = u64::from(men) * u64::from(rules.regiment_type(kind).men) / usual_men;
        Regiment { id, name: String::new(), kind, men: men as u32, quality: Quality::Regular }
    };
    let mut usual = Troops::new(kinds.iter().map(regiment).collect());
    if let Some(first) = usual.regiments.first_mut() {
        first.men += men - usual.establishment;
    }
    let worth = usual.regiments.iter().map(|regiment| regiment.worth(rules)).sum::<u64>() / Regiment::PLAIN_MAN;
    if besieging || (100 * worth / u64::from(men.max(1))).abs_diff(repute.troops.into()) <= NEAR_ENOUGH {
        return usual;
    }
    let foot = rules.regiment_types.iter().enumerate().filter(|(_, kind)| kind.arm == Arm::Foot);
    let choices = foot.flat_map(|(index, kind)| {
        Quality::ALL.map(|quality| {
            let percent = u32::from(kind.power) * rules.quality_power.of(quality) / 100;
            // Of those that come near, the plainest.
            let (miss, oddity) = (percent.abs_diff(repute.troops.into()), u32::from(kind.power).abs_diff(100));
            (4 * miss + oddity, quality != Quality::Regular, RegimentTypeId::at(index), quality)
        })
    });
    let best = choices.min().map(|(.., kind, quality)| Regiment { id, name: String::new(), kind, men, quality });
    best.map_or(usual, |regiment| Troops::new(vec![regiment]))
}

/// A report as one body of infantry under a headquarters.
fn stand_ins(view: &View, report: &Report, repute: Repute, ids: &mut impl Iterator<Item = CommandId>) -> [Command; 2] {
    let city = view.theatre.map.town_at(report.cell).and_then(|town| view.city(town));
    let investment = city.and_then(|city| city.investment).filter(|investment| investment.by == report.side);
    let troops =
        supposed_troops(view, repute, report.likely_men(), investment.is_some_and(|investment| investment.siege));
    let mut identity = |kind| Identity { id: ids.next().unwrap_or(CommandId(u32::MAX)), side: report.side, kind };
    let mut body = Command::new(identity(CommandKind::Infantry), troops, report.cell);
    let mut headquarters = Command::new(identity(CommandKind::Headquarters), Troops::default(), report.cell);
    headquarters.chain.leader.command = repute.general;
    body.chain.superior = Some(headquarters.id());
    headquarters.chain.subordinates = vec![body.id()];
    body.orders.instructions.stance.value = Choice::Own(Stance::Defend);
    body.orders.instructions.odds.value = Choice::Own(OddsStep::Never);
    body.position.in_garrison = report.in_garrison;
    headquarters.orders.instructions.reaction.value = Choice::Own(Reaction::None);
    // An enemy who has shut one of our cities in is supposed to go on doing so.
    if let Some(investment) = investment {
        body.orders.instructions.city.value =
            Choice::Own(if investment.siege { CityOrder::Siege } else { CityOrder::Blockade });
    }
    // If our troops were here before the contact, it is the enemy who came.
    let met = view.contacts.get(&report.cell).copied();
    let we_were_first =
        |&met: &Day| view.divisions().any(|ours| ours.cell() == report.cell && ours.position.since < met);
    body.position.since = met.filter(we_were_first).unwrap_or_default();
    [body, headquarters]
}

/// A report as one fleet: of the ships that were seen, or else of those that best fit its size and strength.
fn stand_in_fleet(view: &View, report: &FleetReport, id: CommandId) -> Command {
    let (types, strength) = (&view.theatre.rules.ship_types, report.likely_strength());
    let squadrons = report.size.map_or(2, |size| size.0).max(1);
    let nearest = (0..types.len()).min_by_key(|&index| u32::from(types[index].power).abs_diff(strength / squadrons));
    let guessed = nearest.into_iter().flat_map(|index| vec![ShipTypeId::at(index); squadrons as usize]);
    let kinds = if report.kinds.is_empty() { guessed.collect() } else { report.kinds.clone() };
    let mut fleet =
        Command::new(Identity { id, side: report.side, kind: CommandKind::Fleet }, Troops::default(), report.cell);
    fleet.ships = Ships::new(kinds.into_iter().map(|kind| Squadron { id, kind, quality: Quality::Regular }).collect());
    fleet.position.in_garrison = report.in_port;
    fleet.orders.instructions.reaction.value = Choice::Own(Reaction::None);
    fleet.orders.task = Task::Hold;
    fleet.orders.instructions.odds.value = Choice::Own(OddsStep::Never);
    let city = view.theatre.map.town_at(report.cell).and_then(|town| view.city(town));
    if city.is_some_and(|city| city.blockade == Some(report.side)) {
        fleet.orders.instructions.city.value = Choice::Own(CityOrder::Blockade);
    }
    fleet
}
