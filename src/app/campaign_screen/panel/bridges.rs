//! Orders to break or mend the bridges of the town where a command halts.

use egui::Ui;

use super::OrderPanel;
use super::fold::{Fold, fold};
use super::movement::tick;
use crate::app::manual::Topic;
use crate::app::order_book::writing::take_back;
use crate::app::theme::widgets;
use crate::model::{BridgeWork, Command, Errand, wording};
use crate::text::capitalised;

pub fn bridge_controls(panel: &mut OrderPanel, ui: &mut Ui, command: &Command) {
    let (theatre, order) = (panel.view.theatre.clone(), panel.book.draft.order_or_blank(command.id()));
    let has_hands = command.kind().is_division() || command.kind().is_headquarters();
    let Some(post) = panel.view.halts_at(command, &order).filter(|_| has_hands) else { return };
    let bridges = theatre.map.bridges_at(post);
    let has_work = bridges.iter().any(|bridge| theatre.map.is_broken(bridge.1));
    if bridges.is_empty() || !fold(panel, ui, Fold::Bridges, has_work, &format!("at {}", theatre.town_name(post))) {
        return;
    }
    for (toward, leg) in bridges {
        let closure = theatre.map.closures().get(&leg);
        let work = if closure.is_some() { BridgeWork::Mend } else { BridgeWork::Break };
        let (errand, words) = (Errand::Bridge(work, toward), wording::bridge_work(&theatre, work, toward));
        if !order.moves() && command.orders.errands.contains(&errand) {
            ui.label(widgets::muted(format!("It is to {words}. A new march or task calls that off.")));
            continue;
        }
        let hint = match closure {
            Some(&closure) => wording::closure(&theatre, closure),
            None => "On the evening that it halts there, unless the enemy is upon it. Nobody can then cross, \
                     to advance or to fall back, until it is mended."
                .into(),
        };
        let is_ordered = order.errands.contains(&errand);
        if let Some(wanted) = tick(ui, is_ordered, &capitalised(&words), (hint.as_str(), Topic::Bridges)) {
            panel.instruct(|_, order| if wanted { order.errands.push(errand) } else { take_back(order, errand) });
        }
    }
}
