//! A whole number that is dragged or typed. What is typed is taken as people write numbers, or refused aloud.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Area, Context, DragValue, Id, Order, Rect, Response, Ui, vec2};

use super::{AMBER, PANEL, widgets};
use crate::text;

/// Seconds for which a refusal stands.
const SHOWN_FOR: f64 = 6.0;

#[derive(Clone)]
struct Refusal {
    cause: String,
    under: Rect,
    until: f64,
}

pub fn whole_number<N: Numeric>(ui: &mut Ui, value: &mut N, range: RangeInclusive<N>) -> Response {
    let (least, most, was) = (range.start().to_f64(), range.end().to_f64(), value.to_f64());
    let refusal = Cell::new(None);
    let read = |typed: &str| {
        let number = text::whole_number(typed).map(|number| number as f64);
        let taken = number.filter(|&number| number == was || (least..=most).contains(&number));
        let typed = typed.trim();
        let cause = || format!("\"{typed}\" is not a whole number from {least} to {most}. It is still {was}.");
        refusal.set(taken.is_none().then(cause));
        taken
    };
    let field = DragValue::new(value).range(range).clamp_existing_to_range(false).speed((was.abs() / 60.0).max(0.08));
    let response = ui.add(field.update_while_editing(false).custom_parser(read));
    if let Some(cause) = refusal.take() {
        refuse(&response, cause);
    }
    response
}

/// Says under a field why it has not changed.
pub fn refuse(field: &Response, cause: String) {
    let refusal = Refusal { cause, under: field.rect, until: field.ctx.input(|input| input.time) + SHOWN_FOR };
    field.ctx.data_mut(|data| data.insert_temp(Id::NULL, refusal));
}

pub fn show_refusal(context: &Context) {
    let Some(refusal) = context.data(|data| data.get_temp::<Refusal>(Id::NULL)) else { return };
    if context.input(|input| input.time) > refusal.until {
        return context.data_mut(|data| data.remove::<Refusal>(Id::NULL));
    }
    let area = Area::new(Id::new("refusal")).order(Order::Tooltip).interactable(false);
    area.fixed_pos(refusal.under.left_bottom() + vec2(0.0, 4.0)).show(context, |ui| {
        ui.set_max_width(260.0);
        let frame = widgets::panel(PANEL, 8, 6).stroke((1.0, AMBER)).corner_radius(4);
        frame.show(ui, |ui| widgets::complaint(ui, &refusal.cause));
    });
}
