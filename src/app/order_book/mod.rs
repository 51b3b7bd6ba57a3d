//! Tonight's orders and all that follows from them, with no widgets. It is given one side's view and no more.

pub mod city_orders;
pub mod draft;
pub mod instructions;
pub mod missions;
pub mod outlay;
pub mod planner;
pub mod sailing;
mod selection;
pub mod sending;
pub mod status;
pub mod tasks;
pub mod writing;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeSet;

pub use selection::Selection;

use crate::game::{Forecast, Picture, View, check};
use crate::map::Cell;
use crate::model::{ChainOfCommand, Command, CommandId, Event, Order, Resolve, SideId};
use draft::Draft;
use outlay::Outlay;
use status::{OrderStage, OrderStatus};
use writing::merged;

/// Orders can be written only in the evening.
#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    Evening,
    /// The day has stopped before a battle.
    BeforeBattle,
    GameOver,
}

pub struct OrderBook {
    pub view: View,
    pub moment: Moment,
    pub draft: Draft,
    pub forecast: Forecast,
    pub outlay: Outlay,
    /// Why the last thing the player tried was not written.
    pub refusal: Option<String>,
    /// Counts the changes to the draft, for whoever keeps something that was worked out from it.
    pub revision: u32,
    /// Selected, and so to be reckoned with even if they are regiments that have no orders.
    considered: Vec<CommandId>,
    /// Regiments that are considered or have orders, as they would be on leaving their divisions.
    pub prospects: Vec<Command>,
    /// For each of those and of the view's commands, in order of id.
    statuses: Vec<OrderStatus>,
    /// For each day of the forecast.
    pictures: Vec<OnceCell<Picture>>,
}

impl OrderBook {
    pub fn new(view: View, orders: Vec<Order>, moment: Moment) -> Self {
        let mut book = Self {
            view,
            moment,
            draft: Draft::new(orders),
            forecast: Forecast::default(),
            outlay: Outlay::default(),
            refusal: None,
            revision: 0,
            considered: Vec::new(),
            prospects: Vec::new(),
            statuses: Vec::new(),
            pictures: Vec::new(),
        };
        book.reconsider();
        book
    }

    pub fn command(&self, id: CommandId) -> Option<&Command> {
        self.view.command(id).or_else(|| self.prospects.iter().find(|regiment| regiment.id() == id))
    }

    pub fn status(&self, id: CommandId) -> Option<&OrderStatus> {
        self.statuses.binary_search_by_key(&id, |status| status.order.command).ok().map(|index| &self.statuses[index])
    }

    /// Every event of the forecast.
    pub fn expected(&self) -> impl Iterator<Item = &Event> {
        self.forecast.days.iter().flat_map(|day| &day.events)
    }

    /// The forecast as it would be if these orders were written.
    pub fn forecast_with(&self, orders: Vec<Order>) -> Forecast {
        Forecast::new(&self.view, &merged(&self.view, self.draft.orders(), orders))
    }

    /// On the evening of one of the forecast's days.
    pub fn picture_on(&self, day: usize) -> &View {
        self.pictures[day].get_or_init(|| {
            let mut picture = Picture::new(self.view.clone());
            self.forecast.days[..=day].iter().flat_map(|day| &day.events).for_each(|event| picture.apply(event));
            picture
        })
    }

    pub fn without_orders(&self) -> impl Iterator<Item = CommandId> {
        let view = &self.view;
        let is_at_a_city = |command: &Command| command.condition.at_city.is_some();
        let is_idle = move |command: &&Command| {
            let under = || view.everything_under(command.id()).into_iter().filter_map(|id| view.command(id));
            let busy = view.is_pinned(command)
                || command.position.in_garrison
                || command.position.aboard.is_some()
                || is_at_a_city(command)
                || under().any(|other| other.cell() == command.cell() && is_at_a_city(other));
            let is_untold = |status: &OrderStatus| status.stage == OrderStage::None && status.order.is_blank();
            let reported = command.orders.corps_task.as_ref().and_then(|task| task.reported);
            let is_done = |status: &OrderStatus| {
                status.stage == OrderStage::Standing
                    && matches!(reported, Some((Resolve::Arrived | Resolve::LostTheTrail, _)))
            };
            !busy && self.status(command.id()).is_some_and(|status| is_untold(status) || is_done(status))
        };
        view.commands.iter().filter(is_idle).map(Command::id)
    }

    /// Puts orders in the draft as one step: all of them, or none if any is refused.
    pub fn write(&mut self, mut orders: Vec<Order>) {
        orders
            .iter_mut()
            .for_each(|order| writing::leave_bridges_behind(&self.view, self.draft.order_for(order.command), order));
        let refused =
            |order: &Order| check(&self.view, order).err().map(|refusal| refusal.explain(&self.view.theatre, order));
        self.refusal = orders.iter().filter(|order| !order.is_blank()).find_map(refused);
        if self.refusal.is_none() {
            let draft = merged(&self.view, self.draft.orders(), orders);
            self.change_draft(|old| old.replace(draft));
        }
    }

    /// Adds to what has just been written, in the same step of undo.
    pub fn rewrite(&mut self, orders: Vec<Order>) {
        if orders.iter().all(|order| check(&self.view, order).is_ok()) {
            let draft = merged(&self.view, self.draft.orders(), orders);
            self.change_draft(|old| old.correct(draft));
        }
    }

    pub fn change_draft(&mut self, change: impl FnOnce(&mut Draft)) {
        if self.moment == Moment::Evening {
            change(&mut self.draft);
            self.refusal = None;
            self.reconsider();
        }
    }

    /// Brings everything that follows from the draft up to date.
    pub fn reconsider(&mut self) {
        if self.moment == Moment::Evening {
            self.foresee(None);
        }
        self.outlay = Outlay::new(&self.view, self.draft.orders(), &self.forecast);
        self.take_stock();
        self.revision += 1;
    }

    /// Makes the forecast that of a `proposal`, or with none that of the draft.
    pub fn foresee(&mut self, proposal: Option<&[Order]>) {
        self.forecast = Forecast::new(&self.view, proposal.unwrap_or(self.draft.orders()));
        self.pictures = self.forecast.days.iter().map(|_| OnceCell::new()).collect();
    }

    fn take_stock(&mut self) {
        let addressed =
            self.view.letters().map(|letter| &letter.order).chain(self.draft.orders()).map(|order| order.command);
        let ids: BTreeSet<CommandId> = addressed.chain(self.considered.iter().copied()).collect();
        let regiments = ids.into_iter().filter(|&id| self.view.command(id).is_none());
        self.prospects = regiments.filter_map(|id| self.view.subject(id)).map(Cow::into_owned).collect();
        self.statuses = status::statuses(&self.view, &self.prospects, self.draft.orders());
    }
}

/// Where other sides' troops and ships are reported.
pub fn sightings(view: &View) -> impl Iterator<Item = (Cell, SideId)> {
    let troops = view.reports().map(|report| (report.cell, report.side));
    troops.chain(view.fleet_reports().map(|report| (report.cell, report.side)))
}
