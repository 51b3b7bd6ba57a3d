//! What each command has last been told to do, whether the order holds, is on its way or is still in the draft.

use std::collections::BTreeMap;

use super::writing::{Manner, in_manner};
use crate::game::{View, recipients};
use crate::model::{
    ChainOfCommand, Choice, Column, Command, CommandId, CorpsTask, Errand, March, Options, Order, Passage, Task, Trek,
    TurnLength, Verb, wording,
};

/// How far a command's latest movement order has got.
#[derive(Clone, Copy, PartialEq)]
pub enum OrderStage {
    None,
    Standing,
    /// With a courier, or waiting for its day.
    Sent,
    Unsent,
}

/// What a command has last been told to do, as if the order had been written to it alone.
pub struct OrderStatus {
    pub order: Order,
    pub stage: OrderStage,
    /// The headquarters whose order it shares.
    pub with: Option<CommandId>,
    pub in_column: bool,
    /// The commander of `with` writes its orders, or will once his task has reached him (K2).
    pub in_hand: bool,
    /// It has been sent against a known enemy (B1).
    pub attacking: bool,
}

pub fn statuses(view: &View, prospects: &[Command], draft: &[Order]) -> Vec<OrderStatus> {
    let mut on_the_way = view.orders_on_the_way();
    let to_regiments =
        view.letters().filter(|letter| prospects.iter().any(|regiment| regiment.id() == letter.order.command));
    on_the_way.extend(to_regiments.map(|letter| (letter.order.command, letter)));
    let own: BTreeMap<CommandId, &Order> = draft.iter().map(|order| (order.command, order)).collect();
    let moving = draft.iter().filter(|order| order.moves());
    let unsent: BTreeMap<CommandId, &Order> =
        moving.flat_map(|order| recipients(view, order).into_iter().map(move |id| (id, order))).collect();
    let status = |command: &Command| {
        let id = command.id();
        let (stage, mut order, column) = match (unsent.get(&id), on_the_way.get(&id)) {
            (Some(&order), _) => {
                (OrderStage::Unsent, order.clone(), matches!(order.verb, Verb::Column(_)).then_some(order.command))
            }
            (None, Some(letter)) => {
                (OrderStage::Sent, letter.order.clone(), letter.column.map(|column| column.headquarters))
            }
            (None, None) => standing(command),
        };
        if let Some(follow_on) = view.post.follow_ons.get(&column.unwrap_or(id)).filter(|_| stage != OrderStage::Unsent)
            && let Some((march, onward)) = order.march_mut().zip(follow_on.order.march())
        {
            march.then = [&[onward.to], &onward.then[..]].concat();
            order.piquets = follow_on.order.piquets;
        }
        let with = column.or(Some(order.command)).filter(|&headquarters| headquarters != id);
        let armada = with.and(command.chain.superior).filter(|&above| view.theatre.army_list.is_naval(above));
        let verb = match order.verb {
            Verb::March(march) | Verb::Column(march) if column == Some(id) => Verb::Column(march),
            Verb::March(march) | Verb::Column(march) if !command.kind().is_headquarters() => {
                in_manner(March { all: false, speed: None, ..march }, Manner::Alone)
            }
            Verb::March(march) | Verb::Column(march) => {
                in_manner(March { all: march.all && with.is_none(), ..march }, Manner::Alone)
            }
            Verb::Trek(trek) => {
                Verb::Trek(Trek { all: trek.all && with.is_none() && command.kind().is_headquarters(), ..trek })
            }
            Verb::Task(task) => Verb::Task(CorpsTask { all: task.all && with.is_none(), ..task }),
            Verb::Sail(_) | Verb::Escort(_) if let Some(armada) = armada => Verb::Escort(armada),
            other => other,
        };
        let instructions = own.get(&id).map_or(Order::new(id, Verb::Instruct), |&own| own.clone());
        let passage = order.passage.map(|passage| Passage { all: passage.all && with.is_none(), ..passage });
        let from = order.from.filter(|&day| day > view.today);
        OrderStatus {
            order: Order { verb, piquets: order.piquets, passage, from, ..instructions },
            stage,
            with,
            in_column: column.is_some(),
            in_hand: false,
            attacking: on_the_way.get(&id).map_or(command.orders.attacking, |letter| letter.attacking),
        }
    };
    let mut statuses: Vec<OrderStatus> = view.commands.iter().chain(prospects).map(status).collect();
    statuses.sort_by_key(|status| status.order.command);
    for division in view.divisions() {
        let place = |id| statuses.binary_search_by_key(&id, |status| status.order.command).ok();
        let Some((own, above)) = place(division.id()).zip(division.chain.superior.and_then(place)) else { continue };
        if will_be_in_hand(view, division, &statuses[own], &statuses[above]) {
            let (stage, with) = (statuses[above].stage, division.chain.superior);
            let order = Order { verb: Verb::Instruct, piquets: None, ..statuses[own].order.clone() };
            statuses[own] = OrderStatus { order, stage, with, in_column: false, in_hand: true, attacking: false };
        }
    }
    statuses
}

/// Once every order has arrived.
fn will_be_in_hand(view: &View, division: &Command, own: &OrderStatus, above: &OrderStatus) -> bool {
    let is_first_task = view.command(above.order.command).is_some_and(|above| above.orders.corps_task.is_none());
    let is_his = match (own.stage, above.stage) {
        _ if own.order.verb == Verb::Rejoin => true,
        (OrderStage::Unsent, _) => false,
        (OrderStage::Sent, stage) => is_first_task && stage == OrderStage::Unsent,
        _ => is_first_task || view.in_the_hands_of(division.id()).is_some(),
    };
    is_his && above.order.task().is_some() && view.keeps_the_field(division.id()) && !division.is_afloat()
}

fn standing(command: &Command) -> (OrderStage, Order, Option<CommandId>) {
    let orders = &command.orders;
    if let Some(in_hand) = &orders.corps_task {
        return (OrderStage::Standing, Order::new(command.id(), Verb::Task(in_hand.task)), None);
    }
    let verb = match &orders.task {
        Task::None if orders.piquets.is_none() && orders.passage.is_none() => {
            return (OrderStage::None, Order::new(command.id(), Verb::Instruct), None);
        }
        Task::None | Task::Hold => Verb::Hold,
        Task::March(march) => Verb::March(march.clone()),
        Task::Trek(trek) => Verb::Trek(trek.clone()),
        Task::Join(division) => Verb::Join(*division),
        Task::Send(city) => Verb::Send(*city),
        Task::Sail(voyage) => Verb::Sail(voyage.clone()),
        Task::Escort(ships) => Verb::Escort(*ships),
        Task::Retreat => Verb::Retreat,
    };
    let column = orders.column.filter(|_| orders.march().is_some()).map(|Column { headquarters, .. }| headquarters);
    let passage = orders.passage.as_deref().cloned();
    (OrderStage::Standing, Order { piquets: orders.piquets, passage, ..Order::new(command.id(), verb) }, column)
}

impl OrderStatus {
    /// Whether an order that does not hold yet will take it somewhere.
    pub fn travels_anew(&self) -> bool {
        matches!(self.stage, OrderStage::Sent | OrderStage::Unsent) && self.order.verb != Verb::Hold
    }

    /// A few words for the order of battle.
    pub fn brief(&self, view: &View) -> String {
        let town = |town| view.theatre.town_name(town);
        let command = view.command(self.order.command);
        let (inside, at_city) =
            command.map_or((false, None), |command| (command.position.in_garrison, command.condition.at_city));
        let (place, name) = (|cell| view.theatre.place_in_brief(cell), |id| view.theatre.command_name(id));
        let from = view.subject(self.order.command).map(|command| command.cell()).unwrap_or_default();
        let is_held_back =
            view.theatre.map.city_at(from).and_then(|town| view.city(town)).is_some_and(|city| city.held_back);
        // Only in a week scenario would it otherwise move by itself.
        let holds = view.theatre.calendar.turn == TurnLength::Week
            && command.is_some_and(|command| !command.orders.was_never_sent());
        let is_naval = view.theatre.army_list.is_naval(self.order.command);
        let is_pinned = || command.is_some_and(|command| view.is_pinned(command));
        let text = match (&self.order.verb, self.order.piquets) {
            _ if command.is_some_and(|command| command.condition.broken) => "going home".into(),
            _ if self.in_hand && is_pinned() => "in contact".into(),
            _ if self.in_hand => "with its corps".into(),
            (Verb::Task(task), _) => wording::task(&view.theatre, *task),
            (Verb::Rejoin, _) => "rejoins".into(),
            _ if self.order.passage.is_some() => "to embark".into(),
            _ if command.is_some_and(|command| command.position.aboard.is_some()) => "aboard".into(),
            (Verb::Hold | Verb::Instruct, _) if inside && is_naval => "in port".into(),
            (Verb::Sail(voyage), _) => format!("→ {}", place(voyage.goal(from))),
            (Verb::Escort(ships), _) => format!("with {}", name(*ships)),
            (Verb::Hold | Verb::Instruct, None) if inside && is_pinned() => "shut in".into(),
            (Verb::Hold | Verb::Instruct, None) if self.order.inside.unwrap_or(inside) => "garrison".into(),
            (Verb::Hold | Verb::Instruct, None) if let Some(order) = at_city => match order {
                _ if order.plunders() => order.name().to_lowercase(),
                // Ships only close a harbour, and go in with the troops if there are any.
                _ if is_naval => if order.invests() { "blockade" } else { "off the walls" }.into(),
                _ if order.besieges() => "besieges".into(),
                _ if order.invests() => order.name().to_lowercase(),
                _ if is_held_back => "assault put off".into(),
                _ => "assaults".into(),
            },
            (Verb::Hold, None) if command.is_none() => "detaches".into(),
            (Verb::March(march) | Verb::Column(march), _) if self.in_column => {
                format!("column → {}", town(march.goal()))
            }
            (Verb::March(march) | Verb::Column(march), _) => format!("→ {}", town(march.goal())),
            (Verb::Hold, Some(toward)) => format!("piquets to {}", town(toward)),
            (Verb::Trek(trek), _) => format!("→ {}", place(trek.goal(from))),
            (Verb::Join(division), _) => format!("joins {}", name(*division)),
            (Verb::Send(city), _) => format!("sent to {}", town(*city)),
            (Verb::Hold, None) => "holds".into(),
            (Verb::Resign, _) => "resigns".into(),
            (Verb::Retreat, _) => "falls back".into(),
            (Verb::Instruct, _) if is_pinned() => "in contact".into(),
            (Verb::Instruct, _) if let Some(Choice::Own(order)) = self.order.instructions.city => {
                order.name().to_lowercase()
            }
            (Verb::Instruct, _) if let Some(Errand::Build(train)) = self.order.errands.first() => {
                format!("builds {}", train.name().to_lowercase())
            }
            (Verb::Instruct, _) if holds => "idle, holds".into(),
            (Verb::Instruct | Verb::Mission(_), _) => "no orders".into(),
        };
        self.order.from.map_or(text.clone(), |day| format!("{text}, {}", view.theatre.calendar.short(day)))
    }
}
