//! Orders drawn for ships, their squadrons and the troops that go with them.

use super::{NOW_AND_THEN, Targets, choice, legal, sometimes, step};
use crate::game::{View, expedition};
use crate::map::Cell;
use crate::model::{
    Call, Choice, Command, CommandId, Course, Draws, Errand, March, OddsStep, Options, Order, Passage, Trek, Verb,
    Voyage,
};

/// The chance in 100, for each fleet or armada, that it is given troops to carry, and that it loses a squadron.
const CARRIES: usize = 30;
const SPLITS: usize = 8;

/// For ships, or for troops aboard them.
pub(super) fn draw(view: &View, targets: &Targets, command: &Command, whims: &mut Draws) -> Option<Order> {
    if !command.kind().is_naval() {
        return from_the_beach(view, targets, command, whims);
    }
    let verb = match whims.below(20) {
        0 | 1 => Verb::Hold,
        // So that a voyage of several turns is sometimes finished.
        2..9 => Verb::Instruct,
        9..17 => Verb::Sail(voyage(view, targets, whims)?),
        17 | 18 => Verb::Escort(whims.pick(&targets.ships)?),
        _ => Verb::Join(whims.pick(&targets.fleets)?),
    };
    let mut order = Order::new(command.id(), verb);
    order.sea_stance = whims.pick(Options::ALL).filter(|_| whims.chance(30)).map(Choice::Own);
    order.sea_formation = choice(whims);
    order.odds = sometimes(&OddsStep::ALL, whims).map(Choice::Own);
    order.alliance = choice(whims);
    order.reaction = choice(whims);
    order.city = whims.pick(Options::ALL).filter(|_| whims.chance(30)).map(Choice::Own);
    if whims.chance(NOW_AND_THEN) {
        order.under = whims.pick(&targets.flagships);
    }
    Some(order)
}

fn from_the_beach(view: &View, targets: &Targets, troops: &Command, whims: &mut Draws) -> Option<Order> {
    let (town, place) = whims.pick(&view.theatre.map.towns().collect::<Vec<_>>())?;
    let verb = match whims.below(4) {
        0 => Verb::Hold,
        1 => Verb::March(March::to(town)),
        2 => Verb::Trek(Trek::new(Course::Best(place.cell))),
        _ => Verb::Instruct,
    };
    let mut order = Order { city: choice(whims), ..Order::new(troops.id(), verb) };
    if view.standing.spare_stores > 0 && whims.chance(NOW_AND_THEN) {
        order.errands.extend(whims.pick(&targets.cities).map(Errand::Place));
    }
    Some(order)
}

fn voyage(view: &View, targets: &Targets, whims: &mut Draws) -> Option<Voyage> {
    let call = |whims: &mut Draws| {
        let troops = whims.pick(&targets.troops).filter(|_| whims.chance(30));
        Some(match whims.below(10) {
            0 => Call::Load(troops),
            1 | 2 => Call::Land(troops),
            3 => Call::Sail(Course::Steps((0..=whims.below(6)).map(|_| step(whims)).collect())),
            4 => Call::Sail(Course::Straight(anchorage(view, whims)?)),
            _ => Call::Sail(Course::Best(anchorage(view, whims)?)),
        })
    };
    let calls = (0..=whims.below(3)).map(|_| call(whims)).collect::<Option<_>>()?;
    Some(Voyage { calls, offshore: whims.chance(20) })
}

/// A town on the water or a hex beside it, or where other ships were seen.
fn anchorage(view: &View, whims: &mut Draws) -> Option<Cell> {
    let map = &view.theatre.map;
    let towns = map.towns().map(|(_, town)| town.cell).filter(|&cell| map.floats(cell));
    let cell = whims.pick(&towns.chain(view.fleet_reports().map(|report| report.cell)).collect::<Vec<_>>())?;
    if whims.chance(80) { Some(cell) } else { cell.around()[whims.below(6)] }
}

/// Expeditions, passages that no fleet has been told of, squadrons that part company, and task forces' voyages.
pub(super) fn ventures(view: &View, targets: &Targets, whims: &mut Draws) -> Vec<Order> {
    let mut orders = Vec::new();
    for ships in view.commands.iter().filter(|command| command.kind().is_naval()) {
        if whims.chance(CARRIES) {
            orders.extend(crossing(view, ships, whims).unwrap_or_default());
        }
        if whims.chance(NOW_AND_THEN) {
            orders.extend(passage(view, ships, whims));
        }
        let squadrons: Vec<CommandId> = ships.ships.squadrons.iter().map(|squadron| squadron.id).collect();
        let leaver = whims.pick(&squadrons).filter(|_| whims.chance(SPLITS)).and_then(|id| view.subject(id));
        orders.extend(leaver.map(|leaver| legal(view, targets, &leaver, whims)));
    }
    let task_force = whims.pick(&targets.task_forces).filter(|_| whims.chance(NOW_AND_THEN));
    orders.extend(task_force.and_then(|id| Some(Order::new(id, Verb::Sail(voyage(view, targets, whims)?)))));
    orders
}

/// Some of the three nearest land commands.
fn passengers<'a>(view: &'a View, ships: &Command, whims: &mut Draws) -> Vec<&'a Command> {
    let mut troops: Vec<_> = view.commands.iter().filter(|command| !command.kind().is_naval()).collect();
    troops.sort_by_key(|command| command.cell().distance(ships.cell()));
    troops.into_iter().take(3).filter(|_| whims.chance(60)).collect()
}

fn crossing(view: &View, ships: &Command, whims: &mut Draws) -> Option<Vec<Order>> {
    let troops: Vec<CommandId> = passengers(view, ships, whims).into_iter().map(Command::id).collect();
    expedition(view, &troops, ships.id(), anchorage(view, whims)?).ok()
}

fn passage(view: &View, ships: &Command, whims: &mut Draws) -> Option<Order> {
    let troops = *passengers(view, ships, whims).first()?;
    let onward = anchorage(view, whims).filter(|_| whims.chance(50)).map(Course::Best);
    let (all, is_there) = (troops.kind().is_headquarters() && whims.chance(50), troops.cell() == ships.cell());
    let passage = Passage { ships: ships.id(), onward, all: all && is_there };
    let verb = if is_there { Verb::Hold } else { Verb::Trek(Trek { all, ..Trek::new(Course::Best(ships.cell())) }) };
    Some(Order { passage: Some(passage), ..Order::new(troops.id(), verb) })
}
