//! The staff planner. While it is open the selection is its list of commands, and the forecast is that of its plan, so
//! that the map shows the orders before they are written.

use super::city_orders::prepare_for_the_city;
use super::{OrderBook, Selection};
use crate::ai::planner::{Brief, Plan, plan};
use crate::app::worker::{Fault, PATIENCE, Worker};
use crate::map::TownId;
use crate::model::{Day, Order};

/// What the player fills in.
#[derive(Clone, Default, PartialEq)]
pub struct PlannerForm {
    pub goal: Option<TownId>,
    pub together: bool,
    pub by: Option<Day>,
    pub forced: bool,
    pub avoid: Vec<TownId>,
    /// The usual march table is shown in place of the staff's.
    pub day_by_day: bool,
}

#[derive(Default)]
pub struct Planner {
    pub form: PlannerForm,
    /// Kept until the brief or the draft changes.
    pub proposal: Option<StaffProposal>,
    /// The brief that the staff is still working on. A large army takes longer than a frame.
    in_hand: Option<(Brief, Worker<Plan>)>,
}

pub struct StaffProposal {
    pub brief: Brief,
    pub plan: Plan,
    /// The draft as it would be.
    pub orders: Vec<Order>,
}

impl Planner {
    pub fn new(form: PlannerForm) -> Self {
        Self { form, ..Self::default() }
    }

    pub fn is_at_work(&self) -> bool {
        self.in_hand.is_some()
    }

    /// Whether its plan would change tonight's orders.
    pub fn has_a_plan_to_issue(&self, book: &OrderBook) -> bool {
        !self.is_at_work() && self.proposal.as_ref().is_some_and(|proposal| proposal.orders != book.draft.orders())
    }

    /// Plans afresh if the brief has changed. If that fails it says why, and has a plan with no orders in it.
    pub fn consult(&mut self, book: &mut OrderBook, selection: &Selection) -> Option<Fault> {
        let PlannerForm { goal, together, by, forced, avoid, .. } = self.form.clone();
        let goal = goal.filter(|_| !selection.ids.is_empty());
        let brief = goal.map(|goal| Brief { together, by, forced, avoid, ..Brief::new(selection.ids.clone(), goal) });
        if brief.as_ref() == self.proposal.as_ref().map(|proposal| &proposal.brief) {
            self.in_hand = None;
            return None;
        }
        let answer = match &brief {
            Some(brief) => self.answer(book, brief)?,
            None => Ok(Plan::default()),
        };
        let fault = answer.as_ref().err().cloned();
        self.in_hand = None;
        self.proposal = brief.map(|brief| propose(book, brief, answer.unwrap_or_default()));
        book.foresee(self.proposal.as_ref().map(|proposal| &proposal.orders[..]));
        fault
    }

    /// None while the staff is at work.
    fn answer(&mut self, book: &OrderBook, brief: &Brief) -> Option<Result<Plan, Fault>> {
        self.in_hand.take_if(|(begun, _)| begun != brief);
        let (_, worker) = self.in_hand.get_or_insert_with(|| {
            let (view, orders, asked) = (book.view.clone(), book.draft.orders().to_vec(), brief.clone());
            (brief.clone(), Worker::start("staff planner", move |outbox| _ = outbox.send(plan(&view, &orders, &asked))))
        });
        worker.next(PATIENCE)
    }
}

fn propose(book: &OrderBook, brief: Brief, plan: Plan) -> StaffProposal {
    let is_the_staffs =
        |order: &Order| order.march().is_some() && plan.rows.iter().any(|row| row.command == order.command);
    let (mut marches, others): (Vec<Order>, Vec<Order>) =
        plan.written_into(book.draft.orders()).into_iter().partition(is_the_staffs);
    prepare_for_the_city(book, book.view.theatre.map[brief.goal].cell, &mut marches);
    StaffProposal { brief, plan, orders: [others, marches].concat() }
}
