//! The staff planner at the desk. While it is open the selection is its list of commands, and the desk's forecast is
//! that of its plan, so that the map shows the orders before they are written.

mod panel;
mod table;

use egui::{Button, RichText, Ui};

use super::Desk;
use crate::ai::planner::{Brief, Plan, plan};
use crate::app::keys::Shortcut;
use crate::app::theme::{self, icon};
use crate::app::worker::{PATIENCE, Worker};
use crate::game::Forecast;
use crate::map::TownId;
use crate::model::sheet::Gathering;
use crate::model::{ChainOfCommand, CommandId, Day, Order};

#[derive(Default)]
pub struct Planner {
    pub goal: Option<TownId>,
    together: bool,
    by: Option<Day>,
    forced: bool,
    pub avoid: Vec<TownId>,
    /// The usual march table is shown in place of the staff's.
    day_by_day: bool,
    /// Kept until the brief or the draft changes.
    pub proposal: Option<Proposal>,
    /// The brief that the staff is still working on. A large army takes longer than a frame.
    pub in_hand: Option<(Brief, Worker<Plan>)>,
}

pub struct Proposal {
    brief: Brief,
    pub plan: Plan,
    /// The draft as it would be.
    orders: Vec<Order>,
}

impl Desk {
    /// The planner, if it is on screen.
    pub(super) fn planning(&self) -> Option<&Planner> {
        self.planner.as_ref().filter(|_| self.is_open())
    }

    pub(super) fn planner_button(&mut self, ui: &mut Ui) {
        let lit = self.planning().is_some();
        let ink = if lit { theme::INK } else { theme::GOLD };
        let glyph = RichText::new(icon::PATH).font(theme::icons(16.0)).color(ink);
        let text = RichText::new("Staff planner").font(theme::bold(13.0)).color(ink);
        let button = Button::new((egui::Atom::grow(), glyph, text, egui::Atom::grow()));
        let button = if lit { button.fill(theme::GOLD) } else { button };
        let response = ui.add_enabled(self.is_open(), button.min_size(egui::vec2(ui.available_width(), 28.0)));
        response
            .widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Button, self.is_open(), lit, "Staff planner"));
        if response
            .on_hover_text(
                Shortcut::Planner.hint(ui, "Name commands and a town, and the staff works out their marches"),
            )
            .clicked()
        {
            self.open_or_close_planner();
        }
    }

    pub(super) fn open_or_close_planner(&mut self) {
        if self.planner.is_some() {
            return self.close_planner();
        }
        // A headquarters by itself stands for its corps, as it does for a right-click.
        let chosen = match self.selection[..] {
            [only] => self.with_its_corps(only),
            _ => self.selection.clone(),
        };
        self.planner = Some(Planner::default());
        self.select(chosen);
    }

    /// From a typed line for the staff.
    pub(super) fn open_planner_for(&mut self, gathering: &Gathering) {
        let Brief { commands, goal, together, by, forced, avoid } = Brief::of(&self.view, gathering);
        self.planner = Some(Planner { goal: Some(goal), together, by, forced, avoid, ..Planner::default() });
        self.select(commands);
    }

    pub(super) fn close_planner(&mut self) {
        if self.planner.take().is_some() {
            self.reconsider();
        }
    }

    fn with_its_corps(&self, id: CommandId) -> Vec<CommandId> {
        [vec![id], self.view.field_force_under(id)].concat()
    }

    /// Ticks commands, or unticks them if they are all ticked. A headquarters takes its corps unless it goes `alone`.
    pub(super) fn tick(&mut self, commands: Vec<CommandId>, alone: bool) {
        let were_ticked = commands.iter().all(|id| self.selection.contains(id));
        let changed = match commands[..] {
            [only] if !alone => self.with_its_corps(only),
            _ => commands,
        };
        let kept = self.selection.iter().copied().filter(|id| !changed.contains(id));
        self.select(kept.chain(changed.iter().copied().filter(|_| !were_ticked)).collect());
        self.roster.follow_selection = false;
    }

    /// Plans afresh if the brief has changed.
    pub(super) fn consult_the_staff(&mut self, ui: &Ui) {
        let Some(planner) = self.planning() else { return };
        let brief = planner.goal.filter(|_| !self.selection.is_empty()).map(|goal| Brief {
            together: planner.together,
            by: planner.by,
            forced: planner.forced,
            avoid: planner.avoid.clone(),
            ..Brief::new(self.selection.clone(), goal)
        });
        if brief.as_ref() == planner.proposal.as_ref().map(|proposal| &proposal.brief) {
            return self.planner.iter_mut().for_each(|planner| planner.in_hand = None);
        }
        let proposal = match brief {
            Some(brief) => match self.plan_for(&brief) {
                Some(plan) => Some(self.propose(brief, plan)),
                None => return ui.ctx().request_repaint(),
            },
            None => None,
        };
        self.forecast = Forecast::new(&self.view, proposal.as_ref().map_or(self.draft.orders(), |new| &new.orders));
        self.preview = self.preview.min(self.forecast.days.len().saturating_sub(1));
        if let Some(planner) = &mut self.planner {
            (planner.proposal, planner.in_hand) = (proposal, None);
        }
    }

    /// None while the staff is at work. If it fails, there is a plan with no orders in it.
    fn plan_for(&mut self, brief: &Brief) -> Option<Plan> {
        let in_hand = &mut self.planner.as_mut()?.in_hand;
        in_hand.take_if(|(begun, _)| begun != brief);
        let (_, worker) = in_hand.get_or_insert_with(|| {
            let (view, orders, asked) = (self.view.clone(), self.draft.orders().to_vec(), brief.clone());
            (brief.clone(), Worker::start("staff planner", move |outbox| _ = outbox.send(plan(&view, &orders, &asked))))
        });
        let answer = worker.next(PATIENCE)?;
        Some(answer.unwrap_or_else(|cause| {
            self.announce(&format!("The staff could not make a plan: {cause}."));
            Plan::default()
        }))
    }

    fn propose(&self, brief: Brief, plan: Plan) -> Proposal {
        let is_the_staffs =
            |order: &Order| order.march().is_some() && plan.rows.iter().any(|row| row.command == order.command);
        let (mut marches, others): (Vec<Order>, Vec<Order>) =
            plan.written_into(self.draft.orders()).into_iter().partition(is_the_staffs);
        self.prepare_for_the_city(self.view.theatre.map[brief.goal].cell, &mut marches);
        Proposal { brief, plan, orders: [others, marches].concat() }
    }

    /// Whether there is a plan on screen that would change tonight's orders.
    pub(super) fn has_a_plan_to_issue(&self) -> bool {
        let ready = self.planning().filter(|planner| planner.in_hand.is_none());
        let proposal = ready.and_then(|planner| planner.proposal.as_ref());
        proposal.is_some_and(|proposal| proposal.orders != self.draft.orders())
    }

    /// As one step of undo.
    pub(super) fn issue_the_plan(&mut self) {
        if self.has_a_plan_to_issue()
            && let Some(proposal) = self.planner.take().and_then(|planner| planner.proposal)
        {
            self.draft.replace(proposal.orders);
            self.select(Vec::new());
            self.reconsider();
            self.announce("The staff's orders are written.");
        }
    }
}
