//! Making a command into one of another kind.

use super::Destination;
use crate::model::CommandKind;
use crate::model::sheet::Named;
use crate::scenario::edit;
use crate::scenario::format::{Command, Scenario};

/// What [`set_kind`] would take away, in words.
pub fn lost_with_kind(scenario: &Scenario, side: usize, index: usize, kind: CommandKind) -> Vec<&'static str> {
    let mut changed = scenario.clone();
    set_kind(&mut changed, side, index, kind);
    let (before, after) = (&scenario.sides[side].commands, &changed.sides[side].commands);
    let (was, is) = (&before[index], &after[index]);
    let in_others = |differ: fn(&Command, &Command) -> bool| {
        before.iter().zip(after).enumerate().any(|(other, (was, is))| other != index && differ(was, is))
    };
    let moves_to_a_new_fleet = after.len() > before.len();
    let losses = [
        (was.regiments != is.regiments, "its regiments"),
        (!was.squadrons.is_empty() && is.squadrons.is_empty() && !moves_to_a_new_fleet, "its squadrons"),
        (was.quality != is.quality && !moves_to_a_new_fleet, "its quality"),
        ((was.supply, was.wagons, was.packs) != (is.supply, is.wagons, is.packs), "its supplies"),
        (was.joins != is.joins, "its hour of joining"),
        (was.centre != is.centre, "its centre"),
        (was.stance != is.stance, "its stance"),
        (was.garrison != is.garrison, "its place in the garrison"),
        (was.aboard != is.aboard, "its place aboard"),
        (was.under != is.under, "its place in the chain of command"),
        (was.orders != is.orders, "its first order"),
        (in_others(|was, is| was.under != is.under), "the commands under it"),
        (in_others(|was, is| was.aboard != is.aboard), "the troops aboard it"),
        (in_others(|was, is| was.orders != is.orders), "its part in other commands' orders"),
    ];
    losses.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect()
}

/// It loses whatever the new kind cannot have, and the chain of command closes up lawfully round it.
pub fn set_kind(scenario: &mut Scenario, side: usize, index: usize, kind: CommandKind) {
    let (first_squadron, own) = (edit::first_squadron(scenario), &mut scenario.sides[side]);
    let (was, superiors) = (own.commands[index].clone(), own.superiors());
    let under_it = (0..superiors.len()).filter(|&other| superiors[other] == Some(index));
    for other in under_it.filter(|&other| !kind.can_command(own.commands[other].kind)).collect::<Vec<_>>() {
        own.commands[other].under = own.superior_at(superiors[index], own.commands[other].kind);
    }
    if superiors[index].is_some() {
        own.commands[index].under = own.superior_at(superiors[index], kind);
    }
    if (was.kind.is_naval(), was.kind.is_division()) != (kind.is_naval(), kind.is_division()) {
        own.passengers_of(index).into_iter().for_each(|passenger| own.commands[passenger].aboard = None);
        let mention = own.mention(Named::Command, &was.name);
        own.commands.iter_mut().for_each(|other| other.orders = mention.struck_from(&other.orders));
        own.commands[index].orders.clear();
    }
    let command = &mut own.commands[index];
    command.kind = kind;
    command.centre.take_if(|_| !kind.is_headquarters());
    if !kind.is_division() {
        command.regiments.clear();
        command.supply = None;
        command.wagons = 0;
        command.packs = 0;
        command.joins = None;
    }
    if command.is_staff() {
        command.quality = Default::default();
    }
    if kind.is_naval() {
        command.stance = None;
        command.garrison = false;
        command.aboard = None;
    }
    match kind {
        CommandKind::Fleet if command.squadrons.is_empty() => command.squadrons.extend(first_squadron),
        CommandKind::Fleet => {}
        _ => command.squadrons.clear(),
    }
    if kind == CommandKind::Armada {
        give_ships_to(scenario, side, index, was);
    }
    edit::settle(scenario);
}

/// A new armada goes to its first fleet. With none it gets one, which has any squadrons that it had.
fn give_ships_to(scenario: &mut Scenario, side: usize, armada: usize, was: Command) {
    let fleet = scenario.sides[side].branch(armada).get(1).copied().unwrap_or_else(|| {
        let fleet = edit::add_command(scenario, Destination { side, command: Some(armada) }, CommandKind::Fleet);
        if !was.squadrons.is_empty() {
            let fleet = &mut scenario.sides[side].commands[fleet];
            fleet.squadrons = was.squadrons;
            fleet.quality = was.quality;
        }
        fleet
    });
    let commands = &mut scenario.sides[side].commands;
    commands[armada].at = commands[fleet].at.clone();
}
