//! Checks a scenario and turns its names into ids. It goes on after an error, so as to find all that it can.

use std::collections::HashSet;
use std::sync::Arc;

use super::format::{self, FORMAT, Scenario};
use super::problem::{Problems, Spot};
use super::{
    Audit, Checked, Problem, Setup, Severity, build_characters, build_doctrine, build_fields, build_fleets,
    build_forces, build_map, limits,
};
use crate::map::{Cell, Map, TownId};
use crate::model::{ArmyList, Calendar, CommandKind, Objective, Relations, Rules, Side, SideId, Theatre, parse_date};
use crate::text::{fold, tidy};

pub const MOST_SIDES: usize = 8;
const MOST_TURNS: u64 = 10_000;
/// R5 lists every route within reach, which grows too fast beyond this.
const LONGEST_REACH: u64 = 6;

pub fn wrong_format(format: u32) -> String {
    format!(
        "This is format {format}, and this version of Estafette reads format {FORMAT}. Update the game, or correct the number."
    )
}

impl Checked {
    pub fn of(source: Scenario) -> Self {
        Self::audited(source, |_| Vec::new())
    }

    pub fn audited(source: Scenario, audit: Audit) -> Self {
        let mut excess = Problems::default();
        limits::check(&source, &mut excess);
        if !excess.0.is_empty() {
            return Self { setup: None, problems: excess.0 };
        }
        let (setup, problems) = draft(Arc::new(source), audit);
        Self { setup: is_sound(&problems).then_some(setup), problems }
    }
}

fn is_sound(problems: &[Problem]) -> bool {
    problems.iter().all(|problem| problem.severity != Severity::Error)
}

/// Builds whatever can be built. If a problem is an error, the result is fit only to be drawn.
pub fn draft(source: Arc<Scenario>, audit: Audit) -> (Setup, Vec<Problem>) {
    let mut problems = Problems::default();
    if source.format != FORMAT {
        problems.error(Spot::top("format"), wrong_format(source.format));
    }
    limits::check(&source, &mut problems);
    let name = problems.new_name(&mut HashSet::new(), Spot::top("name"), "scenario", &source.name);
    problems.within(Spot::top("hexes_per_leg"), "The scale", source.hexes_per_leg.0, 1..=255);
    let calendar = calendar(&source, &mut problems);
    let rules = rules(&source, &mut problems);
    let (map, owners) = build_map::main(&source, &rules, &mut problems);
    let battlefields = build_fields::build(&source, &map, &rules, &mut problems);
    let mut theatre = Theatre {
        name,
        briefing: source.briefing.clone(),
        calendar,
        hexes_per_leg: source.hexes_per_leg.0.into(),
        rules,
        objectives: objectives(&source, &map, &mut problems),
        sides: sides(&source, &map, calendar, &mut problems),
        relations: relations(&source, &mut problems),
        map,
        army_list: ArmyList::default(),
        set_piece: None,
        battlefields,
    };
    let (mut commands, commanders) = build_forces::build(&source, &mut theatre, &owners, &mut problems);
    build_fleets::put_to_sea(&source, &theatre, &mut commands, &owners, &mut problems);
    let (characters, missions) = build_characters::build(&source, &mut theatre, &mut commands, &mut problems);
    theatre.set_piece = super::build_battle::set_piece(&source, &theatre, &commands, &mut problems);
    let arrivals = build_forces::arrivals(&source, &theatre, &commands, &commanders, &mut problems);
    build_forces::check_garrisons(&source, &theatre, &commands, &owners, &mut problems);
    build_forces::check_enemies_apart(&source, &theatre, &commands, &mut problems);
    let starting_orders = [build_forces::starting_orders(&source, &theatre, &mut problems), missions].concat();
    let setup = Setup {
        source,
        theatre: Arc::new(theatre),
        commands,
        characters,
        commanders,
        owners,
        arrivals,
        starting_orders,
    };
    if is_sound(&problems.0) {
        problems.0.extend(audit(&setup));
    }
    problems.0.iter_mut().for_each(|problem| problem.name_its_subject(&setup.source));
    (setup, problems.0)
}

pub fn town(map: &Map, name: &str, spot: Spot, problems: &mut Problems) -> Option<TownId> {
    problems.known(map.town_named(name), spot, ("town", name), map.town_names())
}

pub fn side(sides: &[format::Side], name: &str, spot: Spot, problems: &mut Problems) -> Option<SideId> {
    let found = sides.iter().take(MOST_SIDES).position(|side| fold(&side.name) == fold(name)).map(SideId::at);
    problems.known(found, spot, ("side", name), sides.iter().map(|side| side.name.as_str()))
}

fn calendar(source: &Scenario, problems: &mut Problems) -> Calendar {
    problems.within(Spot::top("last_turn"), "The last turn", source.last_turn, 1..=MOST_TURNS);
    let start = parse_date(&source.start).map_err(|cause| problems.error(Spot::top("start"), cause));
    // No other date is blamed for coming before this stand-in.
    let start = start.unwrap_or(jiff::civil::Date::MIN);
    Calendar { start, turn: source.turn, last_turn: source.last_turn.min(MOST_TURNS as u32) }
}

fn rules(source: &Scenario, problems: &mut Problems) -> Rules {
    let (rules, spot) = (Rules::new(&source.rules, source.turn), Spot::top("rules"));
    problems.within(spot.field("order_reach"), "The reach of an order", rules.order_reach.get(), 1..=LONGEST_REACH);
    problems.within(spot.field("dice_step"), "The dice step", rules.dice_step, 0..=15);
    problems.within(spot.field("rating_step"), "The rating step", rules.rating_step, 0..=20);
    problems.within(spot.field("greatest_loss"), "The greatest loss", rules.greatest_loss, 0..=100);
    let mut taken = HashSet::new();
    for (index, kind) in source.rules.regiment_types.iter().enumerate() {
        let spot = spot.field("regiment_types").item(index);
        problems.new_name(&mut taken, spot.field("name"), "regiment type", &kind.name);
        problems.within(spot.field("men"), "Its strength", kind.men, 1..=u16::MAX.into());
        problems.within(spot.field("power"), "Its power", kind.power, 1..=1000);
        problems.within(spot.field("allowance"), "Its allowance", kind.allowance, 1..=255);
        kind.melee.into_iter().for_each(|melee| problems.within(spot.field("melee"), "Its melee", melee, 1..=1000));
        kind.drill.into_iter().for_each(|drill| problems.within(spot.field("drill"), "Its drill", drill, 0..=100));
        if kind.class().arm() != kind.arm {
            let message = format!("{:?} is not a class of {:?}. Change the class or the arm.", kind.class(), kind.arm);
            problems.error(spot.field("class"), message);
        }
    }
    build_fleets::check_ship_types(source, &rules, problems);
    let usual = [
        ("usual_infantry", CommandKind::Infantry),
        ("usual_mixed", CommandKind::Mixed),
        ("usual_cavalry", CommandKind::Cavalry),
    ];
    for (field, kind) in usual {
        let names = rules.usual_regiments(kind);
        problems.within(spot.field(field), "The number of usual regiments", names.len() as u64, 1..=100);
        for (index, name) in names.iter().enumerate() {
            build_forces::regiment_type(&rules, name, spot.field(field).item(index), problems);
        }
    }
    rules
}

fn objectives(source: &Scenario, map: &Map, problems: &mut Problems) -> Vec<Objective> {
    if source.objectives.is_empty() && source.battle.is_none() {
        let message = "No town is an objective, so only losses will score. Give some towns points.";
        problems.warn(Spot::top("objectives"), message);
    }
    let mut listed = HashSet::new();
    let objective = |(index, objective): (usize, &format::Objective)| {
        let spot = Spot::top("objectives").item(index).field("town");
        let town = town(map, &objective.town, spot.clone(), problems)?;
        if !listed.insert(town) {
            problems.warn(spot, format!("{} is an objective twice, and counts twice. Keep one entry.", map[town].name));
        }
        Some(Objective { town, points: objective.points.into() })
    };
    source.objectives.iter().enumerate().filter_map(objective).collect()
}

fn sides(source: &Scenario, map: &Map, calendar: Calendar, problems: &mut Problems) -> Vec<Side> {
    problems.within(Spot::top("sides"), "The number of sides", source.sides.len() as u64, 2..=MOST_SIDES as u64);
    let count = source.sides.len().min(MOST_SIDES);
    let mut taken = HashSet::new();
    let mut sides = Vec::new();
    for (index, side) in source.sides[..count].iter().enumerate() {
        let spot = Spot::top("sides").item(index);
        problems.new_name(&mut taken, spot.field("name"), "side", &side.name);
        if fold(&side.name) == "all" {
            problems.error(spot.field("name"), "\"all\" means every side on the command line. Choose another name.");
        }
        problems.within(spot.field("morale"), "The morale", side.morale.0, 0..=100);
        let (mut bases, mut edge_bases) = (Vec::new(), Vec::new());
        for (at, name) in side.bases.iter().enumerate() {
            let spot = spot.field("bases").item(at);
            match name.parse::<Cell>().ok().filter(|_| map.town_named(name).is_none()) {
                Some(cell) => edge_bases.extend(edge_base(map, cell, spot, problems)),
                None => bases.extend(town(map, name, spot, problems)),
            }
        }
        let doctrine = build_doctrine::build(&side.doctrine, map, calendar, spot.field("doctrine"), problems);
        sides.push(Side { name: tidy(&side.name), briefing: side.briefing.clone(), bases, edge_bases, doctrine });
    }
    sides
}

/// A base on the map's edge, with the town nearest to it.
fn edge_base(map: &Map, cell: Cell, spot: Spot, problems: &mut Problems) -> Option<(Cell, TownId)> {
    if !map.is_edge(cell) || !map.is_land(cell) {
        problems.error(spot, format!("Hex {cell} is not land on the edge of the map. Name such a hex, or a town."));
        return None;
    }
    map.towns().min_by_key(|(_, town)| town.cell.distance(cell)).map(|(town, _)| (cell, town))
}

fn relations(source: &Scenario, problems: &mut Problems) -> Relations {
    let count = source.sides.len().min(MOST_SIDES);
    let mut relations = Relations::all_at_war(count);
    for (index, treaty) in source.treaties.iter().enumerate() {
        let spot = Spot::top("treaties").item(index).field("between");
        let one = side(&source.sides, &treaty.between.0, spot.item(0), problems);
        match one.zip(side(&source.sides, &treaty.between.1, spot.item(1), problems)) {
            Some((one, other)) if one == other => problems.error(spot, "A treaty needs two different sides."),
            Some((one, other)) => relations.set(one, other, treaty.relation),
            None => {}
        }
    }
    if count > 1 && !relations.any_war() {
        problems.warn(Spot::top("treaties"), "No two sides are at war, so nothing will be fought over.");
    }
    relations
}
