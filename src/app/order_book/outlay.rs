//! What the trains and new fleets on order will cost, and what that leaves in the treasury.

use std::collections::BTreeSet;

use crate::game::{Forecast, View, recipients};
use crate::model::{Errand, News, Order, Undertaking, Verb};
use crate::text::thousands;

/// In talents.
#[derive(Clone, Copy, Default)]
pub struct Outlay {
    held: u32,
    /// For tonight's orders, and earlier ones that are not done yet.
    ordered: u64,
    /// The part of that which the forecast finds cannot be spent.
    refused: u64,
}

impl Outlay {
    pub fn new(view: &View, draft: &[Order], forecast: &Forecast) -> Self {
        let rules = &view.theatre.rules;
        let price = |what| match what {
            Undertaking::Errand(Errand::Build(train)) => u64::from(rules.train_price(train)),
            Undertaking::FormFleet => rules.fleet_price.into(),
            _ => 0,
        };
        let orders = || draft.iter().chain(view.letters().map(|letter| &letter.order));
        // A new movement order cancels the errands of the last.
        let moved: BTreeSet<_> =
            draft.iter().filter(|order| order.moves()).flat_map(|order| recipients(view, order)).collect();
        let standing = view.commands.iter().filter(|command| !moved.contains(&command.id()));
        let errands =
            orders().flat_map(|order| &order.errands).chain(standing.flat_map(|command| &command.orders.errands));
        let forms_a_fleet = |order: &&Order| {
            view.command(order.command).is_none()
                && view.theatre.army_list.is_squadron(order.command)
                && !matches!(order.verb, Verb::Join(_))
        };
        let fleets = orders().filter(forms_a_fleet).map(|_| Undertaking::FormFleet);
        let news = forecast.days.iter().flat_map(|day| &day.events).filter_map(|event| event.what.news());
        let undone = news.filter_map(|(_, news)| if let News::Undone { what, .. } = news { Some(*what) } else { None });
        Self {
            held: view.standing.treasury,
            ordered: errands.copied().map(Undertaking::Errand).chain(fleets).map(price).sum(),
            refused: undone.map(price).sum(),
        }
    }

    /// None with nothing on order.
    pub fn left(self) -> Option<u64> {
        (self.ordered > 0).then(|| u64::from(self.held).saturating_sub(self.ordered.saturating_sub(self.refused)))
    }

    pub fn in_words(self) -> String {
        let holds = format!("The treasury holds {} talents", thousands(self.held));
        let Some(left) = self.left() else { return format!("{holds}.") };
        let shortfall = match u64::from(self.held) - left {
            0 if self.ordered > 0 => return format!("{holds}. None of what you have ordered can be had."),
            spent if spent < self.ordered => format!(", of which only {} can be spent", thousands(spent)),
            _ => String::new(),
        };
        format!("{holds}. Your orders cost {}{shortfall}, and will leave {}.", thousands(self.ordered), thousands(left))
    }
}
