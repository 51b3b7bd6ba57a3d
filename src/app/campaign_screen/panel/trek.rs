//! The controls for a move across country (M3, M4).

use egui::{RichText, Ui, WidgetInfo, WidgetType};

use super::OrderPanel;
use super::movement::{priority_row, tick};
use crate::app::campaign_screen::intent::Intent;
use crate::app::manual::{Explain, Topic};
use crate::app::order_book::sending::Routing;
use crate::app::theme::widgets::{self, segment, segmented};
use crate::app::theme::{self, icon};
use crate::model::{Command, Course, Order, Step, Trek, Verb, wording};

const ARROWS: [&str; 6] = [
    icon::ARROW_UP,
    icon::ARROW_UP_RIGHT,
    icon::ARROW_DOWN_RIGHT,
    icon::ARROW_DOWN,
    icon::ARROW_DOWN_LEFT,
    icon::ARROW_UP_LEFT,
];
const COMPASS: [&str; 6] = ["north", "north-east", "south-east", "south", "south-west", "north-west"];

pub fn way_control(panel: &mut OrderPanel, ui: &mut Ui, first: &Command, order: &Order) {
    let goal = order.destination(&panel.theatre.map, first.cell()).filter(|_| Routing::of(&order.verb).is_some());
    let to_a_town = goal.is_none_or(|goal| panel.theatre.map.town_at(goal).is_some());
    let straight = "In a straight line, whatever the ground. It stops at the impassable.";
    let steps = "Hex by hex, as you draw it: drag with the right button, or right-click each turning.";
    let ways = [
        segment(Routing::Roads, "Roads", ("From town to town, by the leg.", Topic::Pace)).only_if(to_a_town),
        segment(
            Routing::Best,
            "Best",
            ("The cheapest known route to any hex, by road or across country.", Topic::Treks),
        ),
        segment(Routing::Straight, "Straight", (straight, Topic::Treks)),
        segment(Routing::Steps, "Steps", (steps, Topic::Treks)),
    ];
    if let Some(way) = segmented(ui, ui.available_width(), panel.selection.way.or(Routing::of(&order.verb)), ways) {
        panel.ask(goal.map_or(Intent::ChooseWay(way), |goal| Intent::SendTo(goal, Some(way))));
    }
}

fn amend_trek(panel: &mut OrderPanel, change: impl Fn(&Command, &mut Trek)) {
    panel.amend(|_, command, order| {
        if let Verb::Trek(trek) = &mut order.verb {
            change(command, trek);
        }
    });
}

pub fn step_controls(panel: &mut OrderPanel, ui: &mut Ui, order: &Order) {
    let mut steps = match order.trek() {
        Some(Trek { course: Course::Steps(steps), .. }) => steps.clone(),
        _ => Vec::new(),
    };
    let before = steps.clone();
    if steps.is_empty() {
        ui.label(widgets::muted("Drag on the map with the right button to draw the route, or add steps here."));
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
        ui.spacing_mut().button_padding.x = 5.0;
        for (number, step) in steps.iter_mut().enumerate() {
            let colour = if step.is_forced() { theme::AMBER } else { theme::TEXT };
            let chip = ui.add(egui::Button::new(RichText::new(step.to_string()).monospace().color(colour)).small());
            chip.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Step {}", number + 1)));
            if let Step::Go { forced, .. } = step {
                *forced ^= chip.explain(ui, "Click to force this step, or not", Topic::Forcing).clicked();
            }
        }
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 7.0;
        for (direction, (arrow, name)) in (1..).zip(ARROWS.into_iter().zip(COMPASS)) {
            if widgets::icon_button(ui, arrow, &format!("Step {name} ({direction})"), true).clicked() {
                steps.push(Step::Go { direction, forced: false });
            }
        }
        if widgets::icon_button(ui, icon::HOURGLASS, "Wait a day (0)", true).clicked() {
            steps.push(Step::Wait);
        }
        if widgets::icon_button(ui, icon::BACKSPACE, "Take back the last step", !steps.is_empty()).clicked() {
            steps.pop();
        }
    });
    if steps != before {
        panel.ask(Intent::SetSteps(steps));
    }
}

pub fn trek_flags(panel: &mut OrderPanel, ui: &mut Ui, first: &Command, trek: &Trek) {
    let theatre = panel.theatre;
    let (rules, allowance) = (&theatre.rules, panel.view.going(first, trek.all).allowance * theatre.hexes_per_leg);
    let road = wording::halves(rules.road_cost.get().into());
    let points = ui.label(widgets::muted(format!("{allowance} points a week; a hex of road costs {road}.")));
    let hint = "The allowance of its slowest regiment or train. Rest the pointer on a hex to see what that costs.";
    points.explain(ui, hint, Topic::Allowance);
    let hint = format!(
        "Up to {} more points this week. One forced step means no forage that week, disorder, and {} chances in 100 of losing each regiment; {} in a second week running.",
        allowance.div_ceil(2),
        rules.forcing_loss,
        rules.forcing_again_loss
    );
    if let Some(forced) = tick(ui, trek.forced, "Force the march (risks regiments)", (hint, Topic::Forcing)) {
        amend_trek(panel, |_, trek| trek.forced = forced);
    }
    let together = ("They keep to the pace of the slowest. Garrisons stay behind.", Topic::Allowance);
    if !first.chain.subordinates.is_empty()
        && let Some(all) = tick(ui, trek.all, "Take everything under it", together)
    {
        amend_trek(panel, |command, trek| trek.all = all && command.kind().is_headquarters());
    }
}

pub fn trek_priority(panel: &mut OrderPanel, ui: &mut Ui, first: &Command, trek: &Trek) {
    let shown = trek.priority.or((!trek.all).then(|| first.kind().default_priority()));
    if let Some(priority) = priority_row(ui, shown) {
        amend_trek(panel, |_, trek| trek.priority = Some(priority));
    }
}
