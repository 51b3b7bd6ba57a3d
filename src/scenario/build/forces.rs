//! Checks and builds each side's order of battle.

use std::collections::HashSet;

use super::map::cell_on_land;
use super::rules::regiment_type;
use super::town;
use crate::map::Cell;
use crate::model::{
    Baggage, Choice, Command, CommandId, CommandKind, Identity, Label, Regiment, Rules, SideId, Theatre, Troops,
};
use crate::scenario::format::{self, Place, Scenario};
use crate::scenario::limits::MOST_SUPERIORS;
use crate::scenario::problem::{Problems, Spot};

const MOST_REGIMENTS: u64 = Troops::MOST_REGIMENTS as u64;

/// Every command, and each side's commander. Fills in the theatre's army list, and the bases of sides that name none.
pub fn build(
    source: &Scenario,
    theatre: &mut Theatre,
    owners: &[Option<SideId>],
    problems: &mut Problems,
) -> (Vec<Command>, Vec<CommandId>) {
    let (mut commands, mut commanders) = (Vec::new(), Vec::new());
    for (side, listed) in theatre.side_ids().zip(&source.sides) {
        let spot = Spot::top("sides").item(side.index());
        let (first, mut names) = (commands.len(), HashSet::new());
        for (index, entry) in listed.commands.iter().enumerate() {
            let spot = spot.field("commands").item(index);
            let name = problems.new_name(&mut names, spot.field("name"), "command on this side", &entry.name);
            let identity = Identity { id: theatre.army_list.add(side, &name, entry.kind), side, kind: entry.kind };
            commands.push(command(theatre, identity, entry, &spot, source.battle.is_some(), problems));
        }
        for (index, entry) in listed.commands.iter().enumerate() {
            let spot = spot.field("commands").item(index).field("under");
            if let Some(superior) =
                entry.under.as_ref().and_then(|name| find(theatre, side, name, spot.clone(), problems))
                && let Err(cause) = attach(theatre, &mut commands, CommandId::at(first + index), superior)
            {
                problems.error(spot, cause);
            }
        }
        // A chain that is listed from the bottom up shows its length only now.
        let too_deep = |&index: &usize| above(&commands, CommandId::at(first + index)).count() > MOST_SUPERIORS;
        if let Some(index) = (0..listed.commands.len()).find(too_deep) {
            problems.error(spot.field("commands").item(index).field("under"), too_long_a_chain());
        }
        if !listed.commands.iter().any(|entry| entry.kind.is_a_force()) {
            let message = format!("{} has no division or fleet, and would be out at once. Add one.", listed.name);
            problems.error(spot.field("commands"), message);
        }
        // With no commands at all, that is the thing to mend.
        let named = Some(&listed.commander).filter(|_| !listed.commands.is_empty());
        let commander = named.and_then(|name| find(theatre, side, name, spot.field("commander"), problems));
        commanders.extend(commander);
        let has_city = theatre.map.towns().any(|(id, town)| town.city.is_some() && owners[id.index()] == Some(side));
        if let Some(commander) = commander.map(|id| &commands[id.index()])
            && listed.bases.is_empty()
            && listed.armies.iter().all(|army| army.bases.is_empty())
            && !has_city
        {
            theatre.sides[side.index()].bases =
                theatre.setting_out_from(commander.kind(), commander.cell()).into_iter().collect();
        }
    }
    for (command, (.., entry)) in commands.iter_mut().zip(listed(source, theatre)) {
        let known = entry.squadrons.iter().filter(|listed| theatre.rules.ship_type_named(&listed.kind).is_some());
        for (squadron, listed) in command.ships.squadrons.iter_mut().zip(known) {
            let label = Label::of(&listed.name, &theatre.rules.ship_type(squadron.kind).name);
            squadron.id = theatre.army_list.add_regiment(command.identity.id, label);
        }
        for regiment in &mut command.troops.regiments {
            let label = Label::of(&regiment.name, &theatre.rules.regiment_type(regiment.kind).name);
            regiment.id = theatre.army_list.add_regiment(command.identity.id, label);
        }
    }
    (commands, commanders)
}

pub fn find(theatre: &Theatre, side: SideId, name: &str, spot: Spot, problems: &mut Problems) -> Option<CommandId> {
    let list = &theatre.army_list;
    problems.known(list.find(side, name), spot, ("command on this side", name), list.names(Some(side)))
}

/// A command's superiors, upward, to one more than there may be.
fn above(commands: &[Command], id: CommandId) -> impl Iterator<Item = CommandId> {
    std::iter::successors(Some(id), |id| commands[id.index()].chain.superior).skip(1).take(MOST_SUPERIORS + 1)
}

fn too_long_a_chain() -> String {
    format!("There are more than {MOST_SUPERIORS} headquarters above it, which is the most. Put it under a higher one.")
}

fn attach(theatre: &Theatre, commands: &mut [Command], id: CommandId, superior: CommandId) -> Result<(), String> {
    let (name, over) = (theatre.command_name(id), theatre.command_name(superior));
    if commands[superior.index()].kind().is_division() {
        return Err(format!("{over} is a division, and only a headquarters can have commands under it. Name one."));
    }
    let kinds = [superior, id].map(|id| commands[id.index()].kind());
    if !kinds[0].can_command(kinds[1]) && kinds[0] != CommandKind::Scout {
        let mend = match kinds[1] {
            CommandKind::Fleet => "an armada or a task force",
            CommandKind::Armada => "a task force",
            _ => "a headquarters or a task force",
        };
        return Err(format!("{name} cannot be under {over}. Put it under {mend}."));
    }
    if superior == id || above(commands, superior).any(|above| above == id) {
        return Err(format!(
            "The chain of command runs in a circle from {name} through {over}. Leave out \"under\" for the top one."
        ));
    }
    if above(commands, superior).count() >= MOST_SUPERIORS {
        return Err(too_long_a_chain());
    }
    commands[id.index()].chain.superior = Some(superior);
    commands[superior.index()].chain.subordinates.push(id);
    Ok(())
}

fn command(
    theatre: &Theatre,
    identity: Identity,
    entry: &format::Command,
    spot: &Spot,
    on_a_battlefield: bool,
    problems: &mut Problems,
) -> Command {
    let cell = place(theatre, entry, &spot.field("at"), on_a_battlefield, problems);
    let mut command = Command::new(identity, troops(&theatre.rules, entry, spot, problems), cell.unwrap_or_default());
    super::characters::check_ratings(entry.leader.ratings(), "The leader's", &spot.field("leader"), problems);
    command.ships = super::fleets::ships(&theatre.rules, entry, spot, problems);
    command.chain.leader = entry.leader.clone();
    if entry.kind == CommandKind::Scout {
        problems.error(spot.field("kind"), "A lone regiment is detached in play. List it in a division.");
    }
    command.baggage = baggage(&theatre.rules, entry, spot, problems);
    command.position.in_garrison = entry.garrison && entry.arrives.is_none();
    command.orders.inside.value = entry.garrison;
    command.orders.instructions.stance.value = entry.stance.map_or(Choice::Inherit, Choice::Own);
    command.orders.instructions.odds.value = entry.odds.map_or(Choice::Inherit, Choice::Own);
    command.orders.centre.value = match &entry.centre {
        Some(_) if !entry.kind.is_headquarters() => {
            problems.error(spot.field("centre"), "Only a headquarters has a centre of communications. Move it to one.");
            None
        }
        Some(name) => town(&theatre.map, name, spot.field("centre"), problems),
        None if !entry.kind.is_headquarters() || entry.aboard.is_some() => None,
        None => cell.and_then(|cell| theatre.setting_out_from(entry.kind, cell)),
    };
    command
}

fn baggage(rules: &Rules, entry: &format::Command, spot: &Spot, problems: &mut Problems) -> Baggage {
    let full = rules.organic_supply.get();
    let given = [("supply", entry.supply.is_some()), ("wagons", entry.wagons > 0), ("packs", entry.packs > 0)];
    for (field, _) in given.into_iter().filter(|field| field.1 && !entry.kind.is_division()) {
        problems.error(spot.field(field), "Only a division carries supplies. Give them to one.");
    }
    problems.within(spot.field("supply"), "The supply", entry.supply.unwrap_or(full), 0..=full.into());
    Baggage { eaten: full.saturating_sub(entry.supply.unwrap_or(full)), wagons: entry.wagons, packs: entry.packs }
}

fn place(
    theatre: &Theatre,
    entry: &format::Command,
    spot: &Spot,
    on_a_battlefield: bool,
    problems: &mut Problems,
) -> Option<Cell> {
    let hex = if let Place::Hex(col, row) = entry.at { Some(Cell::new(col, row)) } else { None };
    if (entry.kind.is_naval() || entry.aboard.is_some()) && hex.is_some_and(|cell| theatre.map.contains(cell)) {
        return hex;
    }
    let cell = cell_on_land(&theatre.map, &entry.at, &entry.name, spot.clone(), problems)?;
    if hex.is_some() && !on_a_battlefield && theatre.setting_out_from(entry.kind, cell).is_none() {
        let message = format!("{} can reach no town from there, so it cannot march. Move it.", entry.name);
        problems.warn(spot.clone(), message);
    }
    Some(cell)
}

fn troops(rules: &Rules, entry: &format::Command, spot: &Spot, problems: &mut Problems) -> Troops {
    let spot = spot.field("regiments");
    let at_full_strength = |kind| Regiment {
        // Regiments are numbered once every command has been.
        id: CommandId(0),
        name: String::new(),
        kind,
        men: rules.regiment_type(kind).men.into(),
        quality: entry.quality,
    };
    if entry.regiments.is_empty() {
        let usual = rules.usual_regiments(entry.kind).iter().take(MOST_REGIMENTS as usize);
        return Troops::new(usual.filter_map(|name| rules.regiment_type_named(name)).map(at_full_strength).collect());
    }
    if !entry.kind.is_division() {
        let message = match entry.kind.is_naval() {
            true => "Ships have no regiments of their own. Put them in a division aboard.",
            false => "A headquarters has no regiments. Put them in a division under it.",
        };
        problems.error(spot.clone(), message);
    }
    problems.within(spot.clone(), "The number of regiments", entry.regiments.len() as u64, 1..=MOST_REGIMENTS);
    let regiment = |(index, listed): (usize, &format::Regiment)| {
        let usual = at_full_strength(regiment_type(rules, &listed.kind, spot.item(index).field("kind"), problems)?);
        let men = listed.men.map_or(usual.men, u32::from);
        problems.within(spot.item(index).field("men"), "The regiment's strength", men, 1..=u16::MAX.into());
        Some(Regiment { name: listed.name.clone(), men, quality: listed.quality.unwrap_or(entry.quality), ..usual })
    };
    Troops::new(entry.regiments.iter().take(MOST_REGIMENTS as usize).enumerate().filter_map(regiment).collect())
}

/// Each listed command with its id and its spot.
pub fn listed<'a>(
    source: &'a Scenario,
    theatre: &Theatre,
) -> impl Iterator<Item = (CommandId, Spot, &'a format::Command)> + use<'a> {
    let sides = source.sides.iter().take(theatre.sides.len()).enumerate();
    let entries = sides
        .flat_map(|(side, listed)| listed.commands.iter().enumerate().map(move |(index, entry)| (side, index, entry)));
    entries.enumerate().map(|(id, (side, index, entry))| (CommandId::at(id), Spot::command(side, index), entry))
}
