//! Orders drawn for ships, their squadrons and the troops that go with them.

use super::{NOW_AND_THEN, Targets, choice, legal, sometimes, step};
use crate::game::{View, expedition};
use crate::map::Cell;
use crate::model::{
    Call, Choice, CityOrder, Command, CommandId, Course, Draws, Errand, March, OddsStep, Options, Order, Passage, Trek,
    Verb, Voyage,
};

/// The chance in 100, for each fleet or armada, that it is given troops to carry, and that it loses a squadron.
const CARRIES: usize = 30;
const SPLITS: usize = 8;

/// For ships, or for troops aboard them.
pub(super) fn draw(view: &View, targets: &Targets, command: &Command, dice: &mut Draws) -> Option<Order> {
    if !command.kind().is_naval() {
        return from_the_beach(view, targets, command, dice);
    }
    let verb = match dice.below(20) {
        0 | 1 => Verb::Hold,
        // So that a voyage of several turns is sometimes finished.
        2..9 => Verb::Instruct,
        9..17 => Verb::Sail(voyage(view, targets, dice)?),
        17 | 18 => Verb::Escort(dice.pick(&targets.ships)?),
        _ => Verb::Join(dice.pick(&targets.fleets)?),
    };
    let mut order = Order::new(command.id(), verb);
    order.instructions.sea_stance = dice.pick(Options::ALL).filter(|_| dice.chance(30)).map(Choice::Own);
    order.instructions.sea_formation = choice(dice);
    order.instructions.odds = sometimes(OddsStep::ALL, dice).map(Choice::Own);
    order.instructions.alliance = choice(dice);
    order.instructions.reaction = choice(dice);
    order.instructions.city = dice.pick(Options::ALL).filter(|_| dice.chance(30)).map(Choice::Own);
    if dice.chance(NOW_AND_THEN) {
        order.under = dice.pick(&targets.flagships);
    }
    Some(order)
}

fn from_the_beach(view: &View, targets: &Targets, troops: &Command, dice: &mut Draws) -> Option<Order> {
    let (town, place) = dice.pick(&view.theatre.map.towns().collect::<Vec<_>>())?;
    let verb = match dice.below(4) {
        0 => Verb::Hold,
        1 => Verb::March(March::to(town)),
        2 => Verb::Trek(Trek::new(Course::Best(place.cell))),
        _ => Verb::Instruct,
    };
    let mut order = Order::new(troops.id(), verb).with::<CityOrder>(choice(dice));
    if view.standing.spare_stores > 0 && dice.chance(NOW_AND_THEN) {
        order.errands.extend(dice.pick(&targets.cities).map(Errand::Place));
    }
    Some(order)
}

fn voyage(view: &View, targets: &Targets, dice: &mut Draws) -> Option<Voyage> {
    let call = |dice: &mut Draws| {
        let troops = dice.pick(&targets.troops).filter(|_| dice.chance(30));
        Some(match dice.below(10) {
            0 => Call::Load(troops),
            1 | 2 => Call::Land(troops),
            3 => Call::Sail(Course::Steps((0..=dice.below(6)).map(|_| step(dice)).collect())),
            4 => Call::Sail(Course::Straight(anchorage(view, dice)?)),
            _ => Call::Sail(Course::Best(anchorage(view, dice)?)),
        })
    };
    let calls = (0..=dice.below(3)).map(|_| call(dice)).collect::<Option<_>>()?;
    Some(Voyage { calls, offshore: dice.chance(20) })
}

/// A town on the water or a hex beside it, or where other ships were seen.
fn anchorage(view: &View, dice: &mut Draws) -> Option<Cell> {
    let map = &view.theatre.map;
    let towns = map.towns().map(|(_, town)| town.cell).filter(|&cell| map.floats(cell));
    let cell = dice.pick(&towns.chain(view.fleet_reports().map(|report| report.cell)).collect::<Vec<_>>())?;
    if dice.chance(80) { Some(cell) } else { cell.around()[dice.below(6)] }
}

/// Expeditions, passages that no fleet has been told of, squadrons that part company, and task forces' voyages.
pub(super) fn ventures(view: &View, targets: &Targets, dice: &mut Draws) -> Vec<Order> {
    let mut orders = Vec::new();
    for ships in view.commands.iter().filter(|command| command.kind().is_naval()) {
        if dice.chance(CARRIES) {
            orders.extend(crossing(view, ships, dice).unwrap_or_default());
        }
        if dice.chance(NOW_AND_THEN) {
            orders.extend(passage(view, ships, dice));
        }
        let squadrons: Vec<CommandId> = ships.ships.squadrons.iter().map(|squadron| squadron.id).collect();
        let leaver = dice.pick(&squadrons).filter(|_| dice.chance(SPLITS)).and_then(|id| view.subject(id));
        orders.extend(leaver.map(|leaver| legal(view, targets, &leaver, dice)));
    }
    let task_force = dice.pick(&targets.task_forces).filter(|_| dice.chance(NOW_AND_THEN));
    orders.extend(task_force.and_then(|id| Some(Order::new(id, Verb::Sail(voyage(view, targets, dice)?)))));
    orders
}

/// Some of the three nearest land commands.
fn passengers<'a>(view: &'a View, ships: &Command, dice: &mut Draws) -> Vec<&'a Command> {
    let mut troops: Vec<_> = view.commands.iter().filter(|command| !command.kind().is_naval()).collect();
    troops.sort_by_key(|command| command.cell().distance(ships.cell()));
    troops.into_iter().take(3).filter(|_| dice.chance(60)).collect()
}

fn crossing(view: &View, ships: &Command, dice: &mut Draws) -> Option<Vec<Order>> {
    let troops: Vec<CommandId> = passengers(view, ships, dice).into_iter().map(Command::id).collect();
    expedition(view, &troops, ships.id(), anchorage(view, dice)?).ok()
}

fn passage(view: &View, ships: &Command, dice: &mut Draws) -> Option<Order> {
    let troops = *passengers(view, ships, dice).first()?;
    let onward = anchorage(view, dice).filter(|_| dice.chance(50)).map(Course::Best);
    let (all, is_there) = (troops.kind().is_headquarters() && dice.chance(50), troops.cell() == ships.cell());
    let passage = Passage { ships: ships.id(), onward, all: all && is_there };
    let verb = if is_there { Verb::Hold } else { Verb::Trek(Trek { all, ..Trek::new(Course::Best(ships.cell())) }) };
    Some(Order { passage: Some(passage), ..Order::new(troops.id(), verb) })
}
