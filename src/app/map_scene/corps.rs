//! The side's commands gathered into counters, one for each corps in a place, and what each says.

use std::collections::BTreeMap;

use egui::Color32;

use super::faces::face;
use super::marks::{self, Mark};
use super::playback::Whereabouts;
use super::{MapScene, divisions};
use crate::app::theme::flag::flag_of;
use crate::app::theme::plate::Plate;
use crate::app::theme::{self, Face, icon, livery};
use crate::game::View;
use crate::map::Cell;
use crate::model::{Command, CommandId, wording};
use crate::text::{count, in_thousands, thousands};

/// In one hex. The last counter of a fuller one stands for all the rest.
const MOST_CORPS: usize = 8;

/// A hex's troops or its ships, either outside or behind the walls or in port.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub cell: Cell,
    pub afloat: bool,
    pub inside: bool,
}

/// The commands of one counter.
#[derive(Default)]
pub struct Corps<'a> {
    pub present: Vec<&'a Command>,
    /// With those who are there as a playback starts or ends. Room is kept for them, so that the counter stays put.
    pub reckoned: Vec<&'a Command>,
}

/// The headquarters or armada whose counter a command is part of. One that has none is its own.
pub fn head_of(command: &Command) -> CommandId {
    let leads = command.kind().is_headquarters() || !command.chain.subordinates.is_empty();
    command.chain.superior.filter(|_| !leads).unwrap_or(command.id())
}

/// Troops aboard ship have no counter of their own.
pub fn gather(scene: &MapScene, shows: impl Fn(Cell) -> bool) -> BTreeMap<Site, Vec<Corps<'_>>> {
    let mut sites = BTreeMap::<Site, BTreeMap<Option<CommandId>, Corps>>::new();
    for (command, (cell, inside), is_present) in stations(scene).into_iter().filter(|station| shows(station.1.0)) {
        let site = Site { cell, afloat: command.kind().is_naval(), inside };
        let head = (site.afloat || !inside).then(|| head_of(command));
        let corps = sites.entry(site).or_default().entry(head).or_default();
        corps.present.extend(is_present.then_some(command));
        if corps.reckoned.last().is_none_or(|last| last.id() != command.id()) {
            corps.reckoned.push(command);
        }
    }
    sites.into_iter().map(|(site, corps)| (site, at_most(MOST_CORPS, corps.into_values().collect()))).collect()
}

/// The last takes in all that are beyond that number.
pub fn at_most(most: usize, mut corps: Vec<Corps>) -> Vec<Corps> {
    for Corps { present, reckoned } in corps.split_off(most.min(corps.len())) {
        corps[most - 1].present.extend(present);
        corps[most - 1].reckoned.extend(reckoned);
    }
    corps
}

/// Each command's hex, whether it is inside there, and whether it is there at this moment.
fn stations(scene: &MapScene) -> Vec<(&Command, (Cell, bool), bool)> {
    let Some(playback) = &scene.playback else {
        let ashore = scene.book.view.commands.iter().filter(|command| command.position.aboard.is_none());
        return ashore.map(|command| (command, (command.cell(), command.position.in_garrison), true)).collect();
    };
    let mut stations = Vec::new();
    for (actor, command) in playback.actors().filter_map(|actor| Some((actor, scene.command_shown(actor.id)?))) {
        let can_stand = |end: &(Cell, bool)| actor.kind.is_naval() || scene.art.theatre.map.is_land(end.0);
        // As it is in the evening, so that its room does not change with its strength.
        let settled = scene.book.view.command(actor.id).unwrap_or(command);
        stations.extend(actor.ends.into_iter().filter(can_stand).map(|end| (settled, end, false)));
        if let Some(Whereabouts::At(cell, inside)) = playback.whereabouts(actor) {
            stations.push((command, (cell, inside), true));
        }
    }
    stations
}

/// The name that a command goes by on the map: for a headquarters, its commander's.
pub fn known_as(view: &View, id: CommandId) -> &str {
    let (name, command) = (view.theatre.command_name(id), view.command(id));
    match command.filter(|command| command.kind().is_headquarters()).map(|command| &command.chain.leader.name) {
        Some(leader) if !leader.is_empty() && !leader.contains(name) => wording::without_rank(leader),
        _ => name,
    }
}

/// The counter of some commands, of which there is at least one.
pub fn plate(view: &View, commands: &[&Command], is_sheltered: bool) -> Plate {
    let (theatre, first) = (&*view.theatre, commands[0]);
    let leader = commands.iter().find(|command| command.kind().is_headquarters());
    let head = leader.map_or(head_of(first), |leader| leader.id());
    let others: std::collections::BTreeSet<_> =
        commands.iter().map(|one| head_of(one)).filter(|&it| it != head).collect();
    let is_led = commands.iter().any(|command| command.id() == head);
    let is_a_garrison = is_sheltered && leader.is_none() && !first.kind().is_naval();
    let name = match others.len() {
        _ if is_a_garrison => "Garrison".into(),
        // Only the counter that he is with goes by the commander's name.
        0 if !is_led && commands.len() > 1 => format!("{} +{}", theatre.command_name(first.id()), commands.len() - 1),
        0 if !is_led => theatre.command_name(first.id()).to_owned(),
        0 => known_as(view, head).to_owned(),
        more => format!("{} +{more}", known_as(view, head)),
    };
    let troops = if first.kind().is_naval() { divisions::aboard(view, commands) } else { commands.to_vec() };
    let men: u64 = troops.iter().map(|command| u64::from(command.troops.men())).sum();
    let squadrons: usize = commands.iter().map(|command| command.ships.squadrons.len()).sum();
    let part = if is_led { theatre.command_name(head).to_owned() } else { format!("under {}", known_as(view, head)) };
    let (strength, line) = match men {
        1.. if first.kind().is_naval() => {
            (format!("{squadrons} sq."), format!("{squadrons} sq. · {} men", thousands(men)))
        }
        _ if first.kind().is_naval() => (format!("{squadrons} sq."), count(squadrons, "squadron")),
        0 => ("HQ".into(), "headquarters".into()),
        _ if is_a_garrison || !others.is_empty() || part.starts_with(&name) => {
            (thousands(men), format!("{} men", thousands(men)))
        }
        _ => (thousands(men), format!("{part} · {}", thousands(men))),
    };
    let shelter = if first.kind().is_naval() { icon::ANCHOR } else { icon::CASTLE_TURRET };
    let prizes = commands.iter().any(|fleet| !fleet.ships.prizes.is_empty()).then_some((icon::COINS, theme::STAR));
    let marks = Mark::ALL.into_iter().filter(|mark| troops.iter().any(|one| mark.is_on(one, &theatre.rules)));
    let marks = marks.map(|mark| (mark.look().0, mark.look().1)).chain(prizes);
    Plate {
        livery: livery(theatre, view.side),
        flag: flag_of(theatre, view.side, Some(head)),
        name,
        is_led: is_led || is_a_garrison,
        line,
        round_strength: match men {
            _ if first.kind().is_naval() => strength.clone(),
            0 => String::new(),
            _ => in_thousands(men),
        },
        strength,
        pips: troops
            .iter()
            .filter(|one| !one.kind().is_headquarters())
            .map(|one| marks::pip(one, &theatre.rules))
            .collect(),
        marks: marks.chain(is_sheltered.then_some((shelter, Color32::from_black_alpha(90)))).collect(),
        face: match leader.unwrap_or(&first) {
            troops if !troops.kind().is_naval() => Face::Troops(Some(troops.kind())),
            _ => Face::of_all(commands.iter().map(|ships| face(view, ships.id(), ships.kind()))),
        },
        is_sheltered,
        source: None,
        opacity: 1.0,
    }
}
