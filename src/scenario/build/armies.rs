//! Checks and builds the armies, and puts every command in one (V1).

use std::collections::{BTreeMap, HashSet};

use super::forces::find;
use super::town;
use crate::model::{Armies, Army, ArmyId, Character, Command, CommandId, Leader, Posting, Theatre};
use crate::scenario::format::{self, Scenario};
use crate::scenario::limits::MOST_SUPERIORS;
use crate::scenario::problem::{Problems, Spot};
use crate::text::fold;

/// On one side.
pub const MOST_ARMIES: usize = 16;

pub fn build(
    source: &Scenario,
    theatre: &Theatre,
    commands: &[Command],
    characters: &[Character],
    problems: &mut Problems,
) -> Armies {
    let (mut list, mut firsts, mut named) = (Vec::new(), Vec::new(), BTreeMap::new());
    // A side with no armies of its own is one, under its name.
    let whole_sides = source.sides.iter().filter(|side| side.armies.is_empty());
    let mut taken: HashSet<String> = whole_sides.map(|side| fold(&side.name)).collect();
    for (side, listed) in theatre.side_ids().zip(&source.sides) {
        let spot = Spot::top("sides").item(side.index()).field("armies");
        problems.within(spot.clone(), "The number of armies", listed.armies.len() as u64, 0..=MOST_ARMIES as u64);
        firsts.push(ArmyId::at(list.len()));
        let whole = [format::Army::default()];
        let entries = if listed.armies.is_empty() { &whole[..] } else { &listed.armies[..] };
        for (nth, entry) in entries.iter().take(MOST_ARMIES).enumerate() {
            let (spot, id) = (spot.item(nth), ArmyId::at(list.len()));
            let name = match listed.armies.is_empty() {
                true => theatre.side_name(side).to_owned(),
                false => problems.new_name(&mut taken, spot.field("name"), "army", &entry.name),
            };
            let mut heads = Vec::new();
            for (place, command) in entry.commands.iter().enumerate() {
                let spot = spot.field("commands").item(place);
                let Some(head) = find(theatre, side, command, spot.clone(), problems) else { continue };
                if head.index() >= commands.len() {
                    problems.error(spot, format!("{command} is part of a command. Name its division or headquarters."));
                } else if named.insert(head, id).is_some_and(|other| other != id) {
                    problems.error(spot, format!("{command} is in two armies. Keep it in one."));
                }
                heads.push(head);
            }
            if nth > 0 && entry.commands.is_empty() {
                problems.warn(spot.field("commands"), format!("{name} has no commands. Name its headquarters."));
            }
            let senior = || theatre.army_list.find(side, &listed.commander).filter(|_| nth == 0);
            let head = heads.first().copied().or_else(senior);
            let leads = |character: &&Character| head.is_some_and(|head| character.post == Posting::Leads(head));
            let starting_will = entry.will.unwrap_or(listed.morale.usual_will());
            problems.within(spot.field("will"), "The will", starting_will, 1..=100);
            let capital =
                entry.capital.as_ref().and_then(|name| town(&theatre.map, name, spot.field("capital"), problems));
            let base =
                |(nth, name): (usize, &String)| town(&theatre.map, name, spot.field("bases").item(nth), problems);
            list.push(Army {
                name,
                side,
                bases: entry.bases.iter().enumerate().filter_map(base).collect(),
                capital,
                commander: characters.iter().find(leads).map(|character| character.id),
                reputation: head.map_or(Leader::AVERAGE, |head| commands[head.index()].chain.leader.command),
                starting_will,
                auxiliary: entry.auxiliary,
                flag: super::sides::flag(entry.flag.as_ref(), &spot, problems),
            });
        }
    }
    let army_of = |command: &Command| {
        let upward = std::iter::successors(Some(command.id()), |id: &CommandId| commands[id.index()].chain.superior);
        let nearest = upward.take(MOST_SUPERIORS + 1).find_map(|id| named.get(&id));
        *nearest.unwrap_or(&firsts[command.identity.side.index()])
    };
    Armies { by_command: commands.iter().map(army_of).collect(), list }
}
