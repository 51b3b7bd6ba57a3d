//! From the player's gestures to orders in the draft.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::Desk;
use crate::game::{Forecast, View, check, recipients};
use crate::model::sheet::{self, Writer};
use crate::model::{ChainOfCommand, Column, Command, CommandId, March, Options, Order, Passage, Task, Trek, Verb};

/// How a headquarters goes to a town.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Alone,
    InColumn,
}

/// How far a command's latest movement order has got.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    None,
    Standing,
    /// With a courier, or waiting for its day.
    Sent,
    Unsent,
}

/// What a command has last been told to do, as if the order had been written to it alone.
pub struct Status {
    pub order: Order,
    pub stage: Stage,
    /// The headquarters whose order it shares.
    pub with: Option<CommandId>,
    pub in_column: bool,
    /// It has been sent against a known enemy (B1).
    pub attacking: bool,
}

impl Desk {
    /// Brings everything that follows from the draft up to date.
    pub(super) fn reconsider(&mut self) {
        if self.moment == super::Moment::Evening {
            self.forecast = Forecast::new(&self.view, self.draft.orders());
        }
        self.preview = self.preview.min(self.forecast.days.len().saturating_sub(1));
        self.take_stock();
        self.panel.refresh();
        self.planner.iter_mut().for_each(|planner| (planner.proposal, planner.in_hand) = (None, None));
    }

    pub(super) fn take_stock(&mut self) {
        let addressed =
            self.view.letters().map(|letter| &letter.order).chain(self.draft.orders()).map(|order| order.command);
        let ids: BTreeSet<CommandId> = addressed.chain(self.selection.iter().copied()).collect();
        let regiments = ids.into_iter().filter(|&id| self.view.command(id).is_none());
        self.prospects = regiments.filter_map(|id| self.view.subject(id)).map(Cow::into_owned).collect();
        self.statuses = statuses(&self.view, &self.prospects, self.draft.orders());
    }

    pub(super) fn status(&self, id: CommandId) -> Option<&Status> {
        self.statuses.binary_search_by_key(&id, |status| status.order.command).ok().map(|index| &self.statuses[index])
    }

    /// Puts orders in the draft as one step: all of them, or none if any is refused.
    pub(super) fn write(&mut self, orders: Vec<Order>) {
        let refused =
            |order: &Order| check(&self.view, order).err().map(|refusal| refusal.explain(&self.view.theatre, order));
        self.refusal = orders.iter().filter(|order| !order.is_blank()).find_map(refused);
        if self.refusal.is_none() && self.is_open() {
            self.draft.replace(merged(&self.view, self.draft.orders(), orders));
            self.reconsider();
        }
    }

    /// Adds to what has just been written, in the same step of undo.
    pub(super) fn rewrite(&mut self, orders: Vec<Order>) {
        if self.is_open() && orders.iter().all(|order| check(&self.view, order).is_ok()) {
            self.draft.correct(merged(&self.view, self.draft.orders(), orders));
            self.reconsider();
        }
    }

    /// Changes the movement order of each selected command, starting from what it was last told.
    pub(super) fn amend(&mut self, change: impl Fn(&View, &Command, &mut Order)) {
        let amended = |command: &Command| {
            let before = &self.status(command.id())?.order;
            let mut order = before.clone();
            change(&self.view, command, &mut order);
            (order != *before).then_some(order)
        };
        self.write(self.selected().filter_map(amended).collect());
    }

    /// Changes a standing instruction, and leaves any march as it is.
    pub(super) fn instruct(&mut self, change: impl Fn(&Command, &mut Order)) {
        let instructed = |command: &Command| {
            let mut order =
                self.draft.order_for(command.id()).cloned().unwrap_or(Order::new(command.id(), Verb::Instruct));
            change(command, &mut order);
            order
        };
        self.write(self.selected().map(instructed).collect());
    }

    pub(super) fn hold(&mut self) {
        (self.manner, self.way) = (None, None);
        if self.selected().next().is_none() {
            return self.amend_mission(|_, _, mission| mission.travel = None);
        }
        self.amend(|view, command, order| {
            let post = view.town_of(command);
            order
                .piquets
                .take_if(|toward| post.is_none_or(|post| view.theatre.map.leg_between(post, *toward).is_none()));
            (order.verb, order.inside) =
                (Verb::Hold, order.inside.filter(|_| view.theatre.map.city_at(command.cell()).is_some()));
            order.passage = None;
        });
    }

    /// Takes the selected commands' orders out of the draft.
    pub(super) fn tear_up(&mut self) {
        self.write(self.selection.iter().map(|&id| Order::new(id, Verb::Instruct)).collect());
    }

    pub(super) fn write_line(&mut self, line: &str) {
        let writer = Writer::Player(self.view.side);
        match sheet::read_gathering(&self.view.theatre, writer, line) {
            Some(Ok(gathering)) => return self.open_planner_for(&gathering),
            Some(Err(cause)) => return self.refusal = Some(cause),
            None => {}
        }
        match sheet::read_line(&self.view.theatre, writer, line) {
            Ok(order) => {
                let command = order.command;
                self.write(vec![order]);
                if self.refusal.is_none() {
                    self.select(vec![command]);
                }
            }
            Err(cause) => self.refusal = Some(cause),
        }
    }

    pub(super) fn undo(&mut self) {
        self.draft.undo();
        self.refusal = None;
        self.reconsider();
    }

    pub(super) fn redo(&mut self) {
        self.draft.redo();
        self.refusal = None;
        self.reconsider();
    }

    pub(super) fn without_orders(&self) -> impl Iterator<Item = CommandId> {
        let is_at_a_city = |command: &Command| command.condition.at_city.is_some();
        let idle = move |command: &&Command| {
            let busy = self.view.is_pinned(command)
                || command.position.in_garrison
                || command.position.aboard.is_some()
                || is_at_a_city(command)
                || self
                    .view
                    .everything_under(command.id())
                    .into_iter()
                    .filter_map(|id| self.view.command(id))
                    .any(|other| other.cell() == command.cell() && is_at_a_city(other));
            !busy
                && self
                    .status(command.id())
                    .is_some_and(|status| status.stage == Stage::None && status.order.is_blank())
        };
        self.view.commands.iter().filter(idle).map(Command::id)
    }

    pub(super) fn select_next_without_orders(&mut self) {
        let after = self.without_orders().find(|&id| Some(&id) > self.selection.first());
        let next = after.or(self.without_orders().next());
        match next.and_then(|id| self.view.command(id)).map(|command| (command.id(), command.cell())) {
            Some((id, cell)) => {
                self.select(vec![id]);
                self.point_at(cell);
            }
            None => self.announce("Every command has its orders."),
        }
    }
}

/// The same march as the other kind of order, without the options that kind does not take.
pub fn in_manner(march: March, manner: Manner) -> Verb {
    match manner {
        Manner::Alone => Verb::March(March { lead: None, ..march }),
        Manner::InColumn => Verb::Column(March { priority: None, speed: None, direct: false, all: false, ..march }),
    }
}

/// One order to a command. A later order wins, so a command's own goes after any that it shares.
pub fn merged(view: &View, draft: &[Order], orders: Vec<Order>) -> Vec<Order> {
    let mut draft = draft.to_vec();
    for order in orders {
        let from = view.command(order.command).map(Command::cell).unwrap_or_default();
        let destination = |order: &Order| (order.destination(&view.theatre.map, from), recipients(view, order));
        // The staff planner halts a command that is to wait for a later march. The halt stays while the march has a date.
        let own: Vec<&Order> = draft.iter().filter(|old| old.command == order.command).collect();
        let halt = own.iter().find(|old| old.verb == Verb::Hold && old.from.is_none());
        let halt = halt.filter(|_| own.len() > 1 && order.moves() && order.from.is_some()).map(|&old| old.clone());
        let replaced = draft.iter().rfind(|old| old.command == order.command);
        // Sending a corps somewhere new sends all of it; changing an option leaves its divisions' own orders alone.
        if replaced.map(destination) != Some(destination(&order)) {
            let members = recipients(view, &order);
            let stays_in_garrison = |old: &Order| old.inside == Some(true) && old.command != order.command;
            for old in
                draft.iter_mut().filter(|old| members.contains(&old.command) && old.moves() && !stays_in_garrison(old))
            {
                *old = Order { verb: Verb::Instruct, piquets: None, passage: None, from: None, ..old.clone() };
            }
        }
        draft.retain(|old| old.command != order.command);
        draft.extend(halt.into_iter().chain([order]));
        draft.retain(|order| !order.is_blank());
    }
    draft.sort_by_cached_key(|order| (view.upward(order.command).count(), order.command));
    draft
}

fn statuses(view: &View, prospects: &[Command], draft: &[Order]) -> Vec<Status> {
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
                (Stage::Unsent, order.clone(), matches!(order.verb, Verb::Column(_)).then_some(order.command))
            }
            (None, Some(letter)) => {
                (Stage::Sent, letter.order.clone(), letter.column.map(|column| column.headquarters))
            }
            (None, None) => standing(command),
        };
        if let Some(follow_on) = view.post.follow_ons.get(&column.unwrap_or(id)).filter(|_| stage != Stage::Unsent)
            && let Some((march, onward)) = order.march_mut().zip(follow_on.order.march())
        {
            march.then = [&[onward.to], &onward.then[..]].concat();
            order.piquets = follow_on.order.piquets;
        }
        let with = column.or(Some(order.command)).filter(|&headquarters| headquarters != id);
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
            Verb::Sail(_) | Verb::Escort(_)
                if let Some(armada) =
                    with.and(command.chain.superior).filter(|&above| view.theatre.army_list.is_naval(above)) =>
            {
                Verb::Escort(armada)
            }
            other => other,
        };
        let instructions = own.get(&id).map_or(Order::new(id, Verb::Instruct), |&own| own.clone());
        let passage = order.passage.map(|passage| Passage { all: passage.all && with.is_none(), ..passage });
        let from = order.from.filter(|&day| day > view.today);
        Status {
            order: Order { verb, piquets: order.piquets, passage, from, ..instructions },
            stage,
            with,
            in_column: column.is_some(),
            attacking: on_the_way.get(&id).map_or(command.orders.attacking, |letter| letter.attacking),
        }
    };
    let mut statuses: Vec<Status> = view.commands.iter().chain(prospects).map(status).collect();
    statuses.sort_by_key(|status| status.order.command);
    statuses
}

fn standing(command: &Command) -> (Stage, Order, Option<CommandId>) {
    let orders = &command.orders;
    let verb = match &orders.task {
        Task::None if orders.piquets.is_none() && orders.passage.is_none() => {
            return (Stage::None, Order::new(command.id(), Verb::Instruct), None);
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
    (
        Stage::Standing,
        Order {
            piquets: orders.piquets,
            passage: orders.passage.as_deref().cloned(),
            ..Order::new(command.id(), verb)
        },
        column,
    )
}

impl Status {
    /// Whether an order that does not hold yet will take it somewhere.
    pub fn travels_anew(&self) -> bool {
        matches!(self.stage, Stage::Sent | Stage::Unsent) && self.order.verb != Verb::Hold
    }

    /// A few words for the order of battle.
    pub fn brief(&self, view: &View) -> String {
        let town = |town| view.theatre.town_name(town);
        let command = view.command(self.order.command);
        let (inside, at_city) =
            command.map_or((false, None), |command| (command.position.in_garrison, command.condition.at_city));
        let (place, name) = (|cell| view.theatre.map.place_name(cell), |id| view.theatre.command_name(id));
        let from = view.subject(self.order.command).map(|command| command.cell()).unwrap_or_default();
        let text = match (&self.order.verb, self.order.piquets) {
            _ if self.order.passage.is_some() => "to embark".into(),
            _ if command.is_some_and(|command| command.position.aboard.is_some()) => "aboard".into(),
            (Verb::Hold | Verb::Instruct, _) if inside && view.theatre.army_list.is_naval(self.order.command) => {
                "in port".into()
            }
            (Verb::Sail(voyage), _) => format!("→ {}", place(voyage.goal(from))),
            (Verb::Escort(ships), _) => format!("with {}", name(*ships)),
            (Verb::Hold | Verb::Instruct, None) if inside && command.is_some_and(|command| view.is_pinned(command)) => {
                "shut in".into()
            }
            (Verb::Hold | Verb::Instruct, None) if self.order.inside.unwrap_or(inside) => "garrison".into(),
            (Verb::Hold | Verb::Instruct, None) if let Some(order) = at_city => match order {
                _ if order.besieges() => "besieges".into(),
                _ if order.invests() || order.plunders() => order.name().to_lowercase(),
                _ => "assaults".into(),
            },
            (Verb::Hold, None) if command.is_none() => "detaches".into(),
            (Verb::March(march) | Verb::Column(march), _) if self.in_column => {
                format!("column → {}", town(march.goal()))
            }
            (Verb::March(march) | Verb::Column(march), _) => format!("→ {}", town(march.goal())),
            (Verb::Hold, Some(toward)) => format!("piquets to {}", town(toward)),
            (Verb::Trek(trek), _) => format!("→ {}", place(trek.goal(from))),
            (Verb::Join(division), _) => format!("joins {}", view.theatre.command_name(*division)),
            (Verb::Send(city), _) => format!("sent to {}", town(*city)),
            (Verb::Hold, None) => "holds".into(),
            (Verb::Retreat, _) => "falls back".into(),
            (Verb::Instruct, _) if view.command(self.order.command).is_some_and(|command| view.is_pinned(command)) => {
                "in contact".into()
            }
            (Verb::Instruct, _) if let Some(order) = self.order.city.and_then(crate::model::Choice::own) => {
                order.name().to_lowercase()
            }
            (Verb::Instruct | Verb::Mission(_), _) => "no orders".into(),
        };
        self.order.from.map_or(text.clone(), |day| format!("{text}, {}", view.theatre.calendar.short(day)))
    }
}
