//! Labelled controls for one field each. None changes its value until the designer does.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{DragValue, Response, TextEdit, Ui, WidgetInfo, WidgetType};

use crate::app::theme::{icon, widgets};
use crate::scenario::edit::same;

pub fn spinner<N: Numeric>(ui: &mut Ui, name: &str, value: &mut N, range: RangeInclusive<N>) -> Response {
    let speed = (value.to_f64().abs() / 60.0).max(0.08);
    let response = ui.add(
        DragValue::new(value).range(range).clamp_existing_to_range(false).speed(speed).update_while_editing(false),
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::DragValue, true, format!("{name}: {}", value.to_f64())));
    response
}

pub fn number<N: Numeric>(ui: &mut Ui, label: &str, hint: &str, value: &mut N, range: RangeInclusive<N>) -> Response {
    widgets::row(ui, label, hint, |ui| spinner(ui, label, value, range))
}

pub fn line(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
    let response =
        ui.add(TextEdit::singleline(text).id_salt(name).hint_text(hint).desired_width(ui.available_width()).margin(5));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, format!("{name} field")));
    response
}

pub fn text(ui: &mut Ui, label: &str, hint: &str, text: &mut String) -> Response {
    widgets::row(ui, label, hint, |ui| line(ui, label, text, ""))
}

pub fn paragraph(ui: &mut Ui, label: &str, text: &mut String) {
    widgets::section(ui, label);
    let response =
        ui.add(TextEdit::multiline(text).id_salt(label).desired_rows(4).desired_width(f32::INFINITY).margin(6));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, format!("{label} field")));
}

/// A name that other things refer to. Returns it each time it is typed as something free; a blank or taken one would
/// tangle the references, so that stays in the field with a complaint.
pub fn name<'a>(
    ui: &mut Ui,
    label: &str,
    current: &str,
    others: impl IntoIterator<Item = &'a String>,
) -> Option<String> {
    let id = ui.id().with(("typed", label));
    let mut typed = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| current.to_owned());
    let response = text(ui, label, "", &mut typed);
    if !response.has_focus() {
        ui.data_mut(|data| data.remove::<String>(id));
        return None;
    }
    ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    let tidied = crate::text::tidy(&typed);
    let complaint = match others.into_iter().any(|other| same(other, &tidied)) {
        _ if tidied.is_empty() => "It needs a name.",
        true => "That name is taken.",
        false => return response.changed().then_some(tidied),
    };
    widgets::complaint(ui, complaint);
    None
}

/// One of a list of names. The current one is shown even if it is not among them.
pub fn pick(ui: &mut Ui, name: &str, value: &mut String, choices: impl FnOnce() -> Vec<String>) {
    if let Some(picked) =
        widgets::choose(ui, name, value, || choices().into_iter().map(|choice| (choice.clone(), choice)).collect())
    {
        *value = picked;
    }
}

/// The same, or nothing, which is shown as `none`.
pub fn optional(
    ui: &mut Ui,
    label: &str,
    hint: &str,
    value: &mut Option<String>,
    none: &str,
    choices: impl FnOnce() -> Vec<String>,
) {
    let all = || {
        [(None, none.to_owned())]
            .into_iter()
            .chain(choices().into_iter().map(|choice| (Some(choice.clone()), choice)))
            .collect()
    };
    if let Some(picked) =
        widgets::row(ui, label, hint, |ui| widgets::choose(ui, label, value.as_deref().unwrap_or(none), all))
    {
        *value = picked;
    }
}

/// One of a few values, each with its word.
pub fn among<T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, choices: &[(T, &str)]) {
    let shown = choices.iter().find(|choice| choice.0 == *value).map_or("", |choice| choice.1);
    if let Some(picked) =
        widgets::choose(ui, name, shown, || choices.iter().map(|&(value, word)| (value, word.to_owned())).collect())
    {
        *value = picked;
    }
}

pub fn one_of<T: Copy + PartialEq>(ui: &mut Ui, label: &str, hint: &str, value: &mut T, choices: &[(T, &str)]) {
    widgets::row(ui, label, hint, |ui| among(ui, label, value, choices));
}

/// Leaves a control only some of its line.
pub fn narrow<R>(ui: &mut Ui, width: f32, control: impl FnOnce(&mut Ui) -> R) -> R {
    ui.allocate_ui(egui::vec2(width, 26.0), |ui| {
        ui.set_width(width);
        control(ui)
    })
    .inner
}

/// A line for each item, with a button to remove it.
pub fn list<T>(ui: &mut Ui, noun: &str, items: &mut Vec<T>, mut controls: impl FnMut(&mut Ui, &mut T)) {
    let mut removed = None;
    for (index, item) in items.iter_mut().enumerate() {
        ui.push_id((noun, index), |ui| {
            ui.horizontal_top(|ui| {
                narrow(ui, ui.available_width() - 44.0, |ui| ui.vertical(|ui| controls(ui, item)));
                if widgets::icon_button(ui, icon::X, &format!("Remove this {noun}"), true).clicked() {
                    removed = Some(index);
                }
            });
        });
    }
    removed.map(|index| items.remove(index));
}

/// Scrolls here if a problem has just pointed at this field.
pub fn seek(ui: &Ui, sought: &mut Option<&str>, field: &str) {
    if sought.take_if(|sought| *sought == field).is_some() {
        ui.scroll_to_cursor(Some(egui::Align::TOP));
    }
}
