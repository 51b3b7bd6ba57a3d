//! The bodies of troops that a plan gives tasks to: corps, and divisions that are or might be on their own.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::wargame::Errand;
use crate::ai::estimate::roads::Roads;
use crate::ai::estimate::walls::is_standing_garrison;
use crate::game::View;
use crate::map::TownId;
use crate::model::{ChainOfCommand, Choice, Command, CommandId, CommandKind, Letter, Stance, Task, TaskKind, Verb};

pub struct Group<'a> {
    /// None for troops that take their orders from the commander-in-chief himself.
    pub headquarters: Option<&'a Command>,
    pub divisions: Vec<&'a Command>,
    /// For a division that could be detached, its corps' headquarters.
    pub corps: Option<CommandId>,
    /// Where the most of its men are.
    pub town: TownId,
    /// Its task once the orders that are on their way have come. None while it is left with its corps.
    pub task: Option<Errand<TownId>>,
    /// Whether that is an order of the computer's, or only what it would do if left alone.
    pub has_its_task: bool,
    /// The days before the orders on their way hold, and before tonight's would.
    pub delays: [usize; 2],
}

impl Group<'_> {
    pub fn is_horse(&self) -> bool {
        self.divisions.iter().all(|division| division.kind() == CommandKind::Cavalry)
    }

    pub fn men(&self) -> u32 {
        self.divisions.iter().map(|division| division.troops.men()).sum()
    }
}

/// Up to `spare` divisions are groups of their own, so that they can be sent to scout, or to take or guard a town.
/// The fortresses keep their own, so long as the side `has_an_army` in the field.
pub fn muster<'a>(roads: &Roads<'a>, spare: usize, has_an_army: bool) -> Vec<Group<'a>> {
    let view = roads.view;
    let is_kept = |it: &Command| stays_inside(view, it) && (has_an_army || is_shut_in(view, it));
    let can_march = |it: &&Command| !it.is_afloat() && !is_kept(it);
    let (mut corps, mut stacks, mut apart) =
        (BTreeMap::<CommandId, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for division in view.divisions().filter(can_march) {
        let above = division.chain.superior.and_then(|id| view.command(id)).filter(|above| !above.is_afloat());
        match above {
            Some(above) if is_detached(roads, division, above) => apart.push((above.id(), division)),
            Some(above) => corps.entry(above.id()).or_default().push(division),
            None => stacks
                .entry((division.cell(), bound_for(roads, division), division.position.in_garrison))
                .or_default()
                .push(division),
        }
    }
    let mut stacks: Vec<Vec<&Command>> = stacks.into_values().collect();
    let inside = view.divisions().filter(|it| can_march(it) && it.position.in_garrison).count();
    let wanted = corps.len().max(1) + spare + inside;
    // Horse first, and then the smallest division of the largest body.
    while corps.len() + stacks.len() + apart.len() < wanted {
        let bodies =
            corps.iter_mut().map(|(&id, body)| (Some(id), body)).chain(stacks.iter_mut().map(|body| (None, body)));
        let has_horse = |body: &[&Command]| body.iter().any(|it| it.kind() == CommandKind::Cavalry);
        let largest = bodies.filter(|(_, body)| body.len() > 1).max_by_key(|(_, body)| (has_horse(body), body.len()));
        let Some((above, body)) = largest else { break };
        body.sort_by_key(|it| (it.kind() == CommandKind::Cavalry, Reverse(it.troops.men())));
        let division = body.remove(body.len() - 1);
        match above {
            Some(above) => apart.push((above, division)),
            None => stacks.push(vec![division]),
        }
    }
    let led = corps.iter().filter_map(|(&id, divisions)| group(roads, view.command(id), divisions.clone(), None));
    let mut groups: Vec<Group> = led.collect();
    groups.extend(stacks.into_iter().filter_map(|divisions| group(roads, None, divisions, None)));
    for (above, division) in apart {
        groups.extend(group(roads, None, vec![division], corps.contains_key(&above).then_some(above)));
    }
    groups
}

pub fn stays_inside(view: &View, division: &Command) -> bool {
    is_standing_garrison(division) || is_shut_in(view, division)
}

fn is_shut_in(view: &View, division: &Command) -> bool {
    division.position.in_garrison && view.is_pinned(division)
}

/// Once the orders on their way have come.
fn is_detached(roads: &Roads, division: &Command, above: &Command) -> bool {
    let task_from = match (&above.orders.corps_task, roads.letter_for(above)) {
        (Some(in_hand), _) => in_hand.since,
        (None, Some(letter)) if letter.order.task().is_some() => letter.serial,
        _ => return division.position.in_garrison,
    };
    match roads.letter_for(division) {
        Some(letter) => letter.order.verb != Verb::Rejoin && letter.serial > task_from,
        None => division.position.in_garrison || !division.orders.given_back && division.orders.serial > task_from,
    }
}

/// Where a command's own orders take it.
pub fn bound_for(roads: &Roads, command: &Command) -> Option<TownId> {
    let (view, map) = (roads.view, &roads.view.theatre.map);
    let later = view.post.follow_ons.get(&command.id()).map(|later| &later.order);
    let (march, trek) = match (later.or(roads.letter_for(command).map(|letter| &letter.order)), &command.orders.task) {
        (Some(order), _) => (order.march(), order.trek()),
        (None, Task::Trek(trek)) => (None, Some(trek)),
        (None, _) => (command.orders.march(), None),
    };
    let goal = march.map(|march| march.goal()).or_else(|| map.town_at(trek?.goal(command.cell())));
    goal.or_else(|| view.setting_out_from(command))
}

fn group<'a>(
    roads: &Roads<'a>,
    headquarters: Option<&'a Command>,
    divisions: Vec<&'a Command>,
    corps: Option<CommandId>,
) -> Option<Group<'a>> {
    let (view, mut stacks) = (roads.view, BTreeMap::<TownId, (u32, &Command)>::new());
    for &division in &divisions {
        stacks.entry(view.setting_out_from(division)?).or_insert((0, division)).0 += division.troops.men();
    }
    let (town, (_, main)) = stacks.into_iter().max_by_key(|(_, (men, _))| *men)?;
    let addressee = headquarters.unwrap_or(main);
    let (letter, address) = (roads.letter_for(addressee), view.setting_out_from(addressee).unwrap_or(town));
    let told = headquarters.and_then(|headquarters| task_of(view, headquarters, letter));
    let is_with_its_corps = corps.and_then(|id| view.command(id)).is_some_and(|above| !is_detached(roads, main, above));
    let kind = match view.instruction::<Stance>(main.id()) {
        _ if main.position.in_garrison => TaskKind::Hold,
        Stance::Attack => TaskKind::Attack,
        _ => TaskKind::March,
    };
    let task = told.or(bound_for(roads, main).map(|goal| Errand::new(goal, kind))).filter(|_| !is_with_its_corps);
    let delays = [roads.letter_days(addressee, address), roads.courier_days(address)];
    Some(Group {
        headquarters,
        divisions,
        corps,
        town,
        task,
        has_its_task: told.is_some() || headquarters.is_none(),
        delays,
    })
}

fn task_of(view: &View, headquarters: &Command, letter: Option<&Letter>) -> Option<Errand<TownId>> {
    let task =
        letter.map_or(headquarters.orders.corps_task.as_ref().map(|it| it.task), |letter| letter.order.task())?;
    let in_hand = headquarters.orders.corps_task.as_ref().filter(|_| letter.is_none());
    let place = view.theatre.map.town_at(task.place()?)?;
    // Such a task is over, and a commander who has since been drawn away will not go back.
    let is_over = in_hand.is_some_and(|it| it.reached) && matches!(task.kind, TaskKind::March | TaskKind::Attack);
    Some(Errand {
        goal: if is_over { view.setting_out_from(headquarters)? } else { place },
        kind: task.kind,
        forced: task.forced,
        pressed: letter.map_or(headquarters.orders.binding_stance(), |letter| {
            letter.order.instructions.stance.and_then(Choice::own)
        }) == Some(Stance::Attack),
        then: None,
    })
}
