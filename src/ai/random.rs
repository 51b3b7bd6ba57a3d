//! A legal order drawn for each command each turn.

use crate::game::{View, check};
use crate::model::{Choice, Command, CommandKind, Draws, March, Order, Stance, Verb};

/// Draws before it settles for holding.
const TRIES: usize = 6;

pub fn orders(view: &View, whims: &mut Draws) -> Vec<Order> {
    let legal = |command: &Command| {
        let mut drawn = (0..TRIES).filter_map(|_| draw(view, command, whims));
        drawn.find(|order| check(view, order).is_ok()).unwrap_or_else(|| Order::new(command.id(), Verb::Hold))
    };
    view.commands.iter().map(legal).collect()
}

fn draw(view: &View, command: &Command, whims: &mut Draws) -> Option<Order> {
    let (map, here) = (&view.theatre.map, view.setting_out_from(command)?);
    let within_reach: Vec<_> = map.towns_within(here, view.theatre.rules.reach()).map(|(town, _)| town).collect();
    let march = March { forced: whims.chance(15), ..March::to(whims.pick(&within_reach)?) };
    let verb = match whims.below(10) {
        0 | 1 => Verb::Hold,
        2 => Verb::Retreat,
        3 => Verb::Column(march),
        _ => Verb::March(March {
            priority: whims.pick(&[None, None, None, None, Some(1), Some(2), Some(3), Some(4)])?,
            speed: whims.pick(&[1, 2, 3]).filter(|_| !command.kind().is_division()),
            direct: whims.chance(15),
            ..march
        }),
    };
    let mut order = Order::new(command.id(), verb);
    if command.kind() == CommandKind::Cavalry && whims.chance(30) {
        order.piquets = whims.pick(map.exits(order.march().map_or(here, March::goal))).map(|exit| exit.to);
    }
    if whims.chance(30) {
        order.stance = whims.pick(&Stance::ALL).map(Choice::Own);
    }
    Some(order)
}
