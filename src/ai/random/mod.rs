//! A legal order drawn for each command each turn.

mod characters;
mod sea;

use crate::game::{View, check};
use crate::map::{Cell, TownId};
use crate::model::{
    Choice, Command, CommandId, CommandKind, CorpsTask, Course, Draws, Errand, March, OddsStep, Options, Order, Stance,
    Step, TaskKind, TaskTarget, Trek, Verb,
};

/// Draws before it settles for holding.
const TRIES: usize = 6;
/// The chance in 100 of each standing instruction or errand.
const NOW_AND_THEN: usize = 8;
const DETACHES: usize = 3;

/// The side's own, for orders to name.
struct Targets {
    commands: Vec<CommandId>,
    troops: Vec<CommandId>,
    divisions: Vec<CommandId>,
    headquarters: Vec<CommandId>,
    ships: Vec<CommandId>,
    fleets: Vec<CommandId>,
    /// Those that a fleet can be put under.
    flagships: Vec<CommandId>,
    task_forces: Vec<CommandId>,
    cities: Vec<TownId>,
}

impl Targets {
    fn new(view: &View) -> Self {
        let of_kind = |wanted: fn(CommandKind) -> bool| {
            view.commands.iter().filter(|command| wanted(command.kind())).map(Command::id).collect()
        };
        Self {
            commands: of_kind(|_| true),
            troops: of_kind(|kind| !kind.is_naval()),
            divisions: of_kind(CommandKind::is_division),
            headquarters: of_kind(CommandKind::is_headquarters),
            ships: of_kind(CommandKind::is_naval),
            fleets: of_kind(|kind| kind == CommandKind::Fleet),
            flagships: of_kind(|kind| kind.can_command(CommandKind::Fleet)),
            task_forces: of_kind(|kind| kind == CommandKind::TaskForce),
            cities: view.theatre.map.cities().map(|(town, _)| town).filter(|&town| view.is_our_city(town)).collect(),
        }
    }
}

/// One for each command, and then a few for regiments, squadrons, passages and characters.
pub fn orders(view: &View, dice: &mut Draws) -> Vec<Order> {
    let targets = Targets::new(view);
    let mut orders: Vec<_> = view.commands.iter().map(|command| legal(view, &targets, command, dice)).collect();
    for division in view.divisions() {
        let regiments: Vec<_> = division.troops.regiments.iter().map(|regiment| regiment.id).collect();
        let leaver = dice.pick(&regiments).filter(|_| dice.chance(DETACHES)).and_then(|id| view.subject(id));
        orders.extend(leaver.map(|leaver| legal(view, &targets, &leaver, dice)));
    }
    // Later orders override earlier ones, and a scenario without fleets or agents draws nothing more.
    if view.theatre.army_list.has_fleets() {
        orders.extend(sea::ventures(view, &targets, dice));
    }
    if view.theatre.army_list.has_free_characters() {
        orders.extend(characters::orders(view, &targets, dice));
    }
    orders.retain(|order| !order.is_blank() && check(view, order).is_ok());
    orders
}

fn legal(view: &View, targets: &Targets, command: &Command, dice: &mut Draws) -> Order {
    let mut drawn = (0..TRIES).filter_map(|_| draw(view, targets, command, dice));
    drawn.find(|order| check(view, order).is_ok()).unwrap_or_else(|| Order::new(command.id(), Verb::Hold))
}

fn draw(view: &View, targets: &Targets, command: &Command, dice: &mut Draws) -> Option<Order> {
    if command.is_afloat() {
        return sea::draw(view, targets, command, dice);
    }
    let (map, here) = (&view.theatre.map, view.setting_out_from(command)?);
    let within_reach: Vec<_> = map.towns_within(here, view.theatre.rules.reach()).map(|(town, _)| town).collect();
    let march = March { forced: dice.chance(15), ..March::to(dice.pick(&within_reach)?) };
    let alone = command.kind() == CommandKind::Scout;
    let verb = match dice.below(if alone { 16 } else { 12 }) {
        0 | 1 => Verb::Hold,
        2 => Verb::Retreat,
        3 if command.kind().is_headquarters() && dice.chance(60) => {
            let kind = dice.pick(TaskKind::ALL)?;
            let target = match kind {
                TaskKind::Support => TaskTarget::Friend(dice.pick(&targets.divisions)?),
                _ => TaskTarget::Place(map[march.to].cell),
            };
            Verb::Task(CorpsTask { forced: march.forced, all: dice.chance(20), ..CorpsTask::new(kind, target) })
        }
        3 if command.kind().is_division() && dice.chance(60) => Verb::Rejoin,
        3 => Verb::Column(march),
        4..10 => Verb::March(March {
            priority: dice.pick(&[None, None, None, None, Some(1), Some(2), Some(3), Some(4)])?,
            speed: dice.pick(&[1, 2, 3]).filter(|_| command.kind().is_headquarters()),
            direct: dice.chance(15),
            ..march
        }),
        10 | 11 => Verb::Trek(trek(command, map[march.to].cell, dice)?),
        12..15 => Verb::Join(dice.pick(&targets.divisions)?),
        _ => Verb::Send(dice.pick(&targets.cities)?),
    };
    let mut order = Order::new(command.id(), verb);
    if command.kind() == CommandKind::Cavalry && dice.chance(30) {
        order.piquets = dice.pick(map.exits(order.march().map_or(here, March::goal))).map(|exit| exit.to);
    }
    if dice.chance(30) {
        order.instructions.stance = dice.pick(Stance::ALL).map(Choice::Own);
    }
    instruct(view, targets, command, &mut order, dice);
    Some(order)
}

fn trek(command: &Command, town: Cell, dice: &mut Draws) -> Option<Trek> {
    let goal = if dice.chance(50) { town } else { town.around()[dice.below(6)]? };
    let course = match dice.below(3) {
        0 => Course::Steps((0..=dice.below(6)).map(|_| step(dice)).collect()),
        1 => Course::Straight(goal),
        _ => Course::Best(goal),
    };
    let all = command.kind().is_headquarters() && dice.chance(15);
    Some(Trek { forced: dice.chance(15), all, ..Trek::new(course) })
}

fn step(dice: &mut Draws) -> Step {
    match dice.below(7) as u8 {
        0 => Step::Wait,
        direction => Step::Go { direction, forced: dice.chance(15) },
    }
}

fn instruct(view: &View, targets: &Targets, command: &Command, order: &mut Order, dice: &mut Draws) {
    order.instructions.odds = sometimes(OddsStep::ALL, dice).map(Choice::Own);
    order.instructions.formation = choice(dice);
    order.instructions.alliance = choice(dice);
    order.instructions.reaction = choice(dice);
    order.instructions.garrison = choice(dice);
    if !command.kind().is_headquarters() && dice.chance(NOW_AND_THEN) {
        order.under = dice.pick(&targets.headquarters);
    }
    let map = &view.theatre.map;
    // These mean something only at a city, so they are drawn there, and more often.
    if map.city_at(order.destination(map, command.cell()).unwrap_or(command.cell())).is_some() {
        order.instructions.city = dice.pick(Options::ALL).filter(|_| dice.chance(50)).map(Choice::Own);
        order.inside = dice.pick(&[Some(true), Some(false), None, None]).flatten();
        order.errands.extend(sometimes(&[Errand::Draw], dice));
        order.errands.extend(sometimes(Options::ALL, dice).map(Errand::Build));
    }
    if view.standing.spare_stores > 0 && dice.chance(NOW_AND_THEN) {
        order.errands.extend(dice.pick(&targets.cities).map(Errand::Place));
    }
}

fn sometimes<T: Copy>(choices: &[T], dice: &mut Draws) -> Option<T> {
    dice.pick(choices).filter(|_| dice.chance(NOW_AND_THEN))
}

fn choice<T: Options>(dice: &mut Draws) -> Option<Choice<T>> {
    sometimes(T::ALL, dice).map(|own| if dice.chance(20) { Choice::Inherit } else { Choice::Own(own) })
}
