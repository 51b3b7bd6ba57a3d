//! What a command does with the letters that have reached it (W4, R8).

use super::forces::{Hierarchy, Movement, Writer};
use super::state::Log;
use crate::map::Cell;
use crate::model::{
    BridgeJob, ChainOfCommand, CommandId, CorpsTask, CourierNews, Day, Errand, LastFight, Letter, News, Obstacle,
    Serial, Shipping, Task, TaskInHand, TaskTarget, Undertaking, Verb,
};

/// At dawn each command takes up the orders whose day has come.
pub fn open_letters(mut forces: Writer<(Movement, Hierarchy)>, mut log: Log) {
    let today = log.today();
    for id in forces.everyone().into_iter().map(|unit| unit.id) {
        let tray = &mut forces.get_mut(id).orders.in_tray;
        let is_due = |letter: &mut Letter| letter.order.command == id && letter.order.is_due(today);
        let mut due: Vec<Letter> = tray.extract_if(.., is_due).collect();
        due.sort_by_key(|letter| letter.serial);
        for letter in due {
            let was_inside = forces.get(id).position.in_garrison && !forces.get(id).identity.kind.is_naval();
            let news = obey(&mut forces, id, letter, today);
            let came_out = (was_inside && !forces.get(id).position.in_garrison).then_some(News::LeftGarrison);
            for news in came_out.into_iter().chain(news) {
                log.news(*forces.get(id).identity, forces.cell_of(id), news);
            }
        }
    }
}

/// Returns what there is to tell: a new superior, or why the order comes to nothing.
fn obey(forces: &mut Writer<(Movement, Hierarchy)>, id: CommandId, letter: Letter, today: Day) -> Option<News> {
    let Letter { order, serial, column, attacking, going } = letter;
    let task = order.task();
    if forces.get(id).condition.broken {
        return Some(News::Courier(CourierNews::RecipientLost));
    }
    let (pinned, map, here) = (forces.pinned(id), &forces.theatre().map, forces.cell_of(id));
    let job = |errand: &Errand| {
        let Errand::Bridge(work, toward) = *errand else { return None };
        let job = forces.get(id).orders.bridge_job(map, here, &order, work, toward)?;
        Some(BridgeJob { begun: (map[job.at].cell == here && !pinned).then_some(today), ..job })
    };
    let bridge_jobs: Vec<BridgeJob> = order.errands.iter().filter_map(job).collect();
    if order.inside == Some(false) && serial > forces.get(id).orders.inside.serial {
        forces.set_in_garrison(id, false);
    }
    let unit = forces.get_mut(id);
    let (orders, position) = (unit.orders, unit.position);
    let new_stance = order.instructions.stance.is_some() && serial > orders.instructions.stance.serial;
    // A task force's order to sail is for its ships.
    let passed_on = matches!(order.verb, Verb::Sail(_) | Verb::Escort(_)) && !unit.identity.kind.is_naval();
    let moves = order.moves() && !passed_on && serial > orders.serial;
    // Marching or sailing off ends a stay in garrison, though only once the command can get out.
    let leaves = (moves && (order.verb != Verb::Hold || order.passage.is_some())).then_some(false);
    let new_quarters = orders.inside.update(order.inside.or(leaves), serial);
    let new_superior = order.under.filter(|_| serial > orders.under);
    let instructed = orders.instructions.update(order.instructions, serial)
        | passed_on
        | new_quarters
        | new_superior.is_some()
        | !order.errands.is_empty()
        | orders.centre.update(order.centre.map(Some), serial);
    if moves {
        orders.serial = serial;
        orders.column = column;
        orders.piquets = order.piquets;
        orders.attacking = attacking;
        orders.since = today;
        orders.going = going;
        orders.way = Vec::new();
        orders.errands = Vec::new();
        orders.bridge_jobs = Vec::new();
        unit.condition.reacting = false;
        orders.passage = order.passage.map(Box::new);
        orders.given_back = order.verb == Verb::Rejoin;
        let old = orders.corps_task.take();
        orders.corps_task = task.map(|task| Box::new(take_in_hand(task, serial, position.cell, old)));
        orders.task = match order.verb {
            Verb::March(march) | Verb::Column(march) => Task::March(march),
            Verb::Trek(trek) => Task::Trek(trek),
            Verb::Join(division) => Task::Join(division),
            Verb::Send(city) => Task::Send(city),
            Verb::Retreat if pinned && !position.in_garrison => Task::Retreat,
            Verb::Retreat => {
                orders.task = Task::None;
                return Some(News::Courier(CourierNews::Lapsed));
            }
            Verb::Sail(voyage) => Task::Sail(voyage),
            Verb::Escort(ships) => Task::Escort(ships),
            Verb::Hold | Verb::Instruct | Verb::Mission(_) | Verb::Resign | Verb::Task(_) | Verb::Rejoin => Task::Hold,
        };
    }
    orders.errands.extend(order.errands.into_iter().filter(|errand| !matches!(errand, Errand::Bridge(..))));
    orders.bridge_jobs.extend(bridge_jobs);
    if new_stance {
        // A stance given since overrides the attack that an earlier march implied, for all who inherit it too.
        for heir in [vec![id], forces.everything_under(id)].concat() {
            let orders = forces.get_mut(heir).orders;
            orders.attacking &=
                orders.serial >= serial || (heir != id && orders.instructions.stance.value.own().is_some());
        }
    }
    if let Some(superior) = new_superior.filter(|&superior| forces.find(superior).is_some()) {
        if forces.flag_over(id) != Some(superior) && forces.is_needed_by_its_armada(id) {
            return Some(News::Undone { what: Undertaking::Transfer, why: Obstacle::ArmadaNeedsIt });
        }
        let orders = forces.get_mut(id).orders;
        orders.under = serial;
        orders.given_back |= !moves;
        forces.reassign(id, Some(superior));
        return Some(News::PutUnder(superior));
    }
    (!moves && !instructed).then_some(News::Courier(CourierNews::Overtaken))
}

fn take_in_hand(mut task: CorpsTask, serial: Serial, here: Cell, old: Option<Box<TaskInHand>>) -> TaskInHand {
    if task.target == TaskTarget::Here {
        task.target = TaskTarget::Place(here);
    }
    let (since, last_fight) = old.map_or((serial, None), |old| (old.since, old.last_fight));
    let last_fight = last_fight.map(|fight| LastFight { called_off: true, ..fight });
    TaskInHand { task, since, reached: false, last_fight, reported: None }
}
