//! Labelled controls for one field each. None changes its value until the designer does.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Response, TextEdit, Ui, WidgetInfo, WidgetType};

use crate::app::keys::Shortcut;
use crate::app::theme::widgets::{self, Segment};
use crate::app::theme::{icon, number_field};
use crate::scenario::edit::same;

pub fn spinner<N: Numeric>(ui: &mut Ui, name: &str, value: &mut N, range: RangeInclusive<N>) -> Response {
    let response = number_field::whole_number(ui, value, range);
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

/// What a checked field held when the typing began, and what it should hold now.
pub struct Typed {
    pub was: String,
    pub is: String,
}

#[derive(Clone)]
struct Typing {
    was: String,
    text: String,
    complaint: Option<String>,
    /// The pass in which the field was last drawn, and whether it had the keyboard.
    last: (u64, bool),
}

/// A field whose value other things depend on. Each text that `judge` accepts is returned as it is typed. One that it
/// refuses stays in the field with the complaint, and the value goes back to what it was.
pub fn checked(
    ui: &mut Ui,
    (label, hint): (&str, &str),
    current: &str,
    judge: impl FnOnce(&str) -> Result<(), String>,
) -> Option<Typed> {
    let (id, pass) = (ui.id().with(("typed", label)), ui.ctx().cumulative_pass_nr());
    let earlier = ui.data(|data| data.get_temp::<Typing>(id)).filter(|typing| typing.last.0 + 1 >= pass);
    let complaint = earlier.as_ref().filter(|typing| typing.was == current).and_then(|typing| typing.complaint.clone());
    let afresh = || Typing { was: current.into(), text: current.into(), complaint, last: (pass, false) };
    let mut typing = earlier.filter(|typing| typing.last.1).unwrap_or_else(afresh);
    let response = text(ui, label, hint, &mut typing.text);
    let typed = response.changed().then(|| {
        let tidied = crate::text::tidy(&typing.text);
        typing.complaint = judge(&tidied).err().map(|cause| format!("{cause} It is still {}.", typing.was));
        Typed { was: typing.was.clone(), is: if typing.complaint.is_none() { tidied } else { typing.was.clone() } }
    });
    typing.complaint.iter().for_each(|complaint| widgets::complaint(ui, complaint));
    typing.last = (pass, response.has_focus());
    ui.data_mut(|data| data.insert_temp(id, typing));
    typed.filter(|typed| typed.is != current)
}

/// A name that other things refer to. A blank or taken one would tangle the references, and so would one that
/// `confuses`: it is free, but makes a reference mean something else.
pub fn name<'a>(
    ui: &mut Ui,
    label: &str,
    current: &str,
    others: impl IntoIterator<Item = &'a String>,
    confuses: impl FnOnce(&str) -> bool,
) -> Option<String> {
    let judge =
        |name: &str| if name.is_empty() { Err("It needs a name.".into()) } else { free(name, others, confuses) };
    checked(ui, (label, ""), current, judge).map(|typed| typed.is)
}

pub fn free<'a>(
    name: &str,
    others: impl IntoIterator<Item = &'a String>,
    confuses: impl FnOnce(&str) -> bool,
) -> Result<(), String> {
    match others.into_iter().any(|other| same(other, name)) {
        true => Err("That name is taken.".into()),
        false if confuses(name) => Err("A character would then be with, or go to, something else of that name.".into()),
        false => Ok(()),
    }
}

pub fn date(ui: &mut Ui, label: &str, hint: &str, current: &str) -> Option<Typed> {
    checked(ui, (label, hint), current, |date| crate::model::parse_date(date).map(drop))
}

/// A number, or with none the `usual` one.
pub fn number_or_usual<N: Numeric>(
    ui: &mut Ui,
    (label, hint): (&str, &str),
    value: &mut Option<N>,
    usual: N,
    range: RangeInclusive<N>,
) {
    let mut shown = value.unwrap_or(usual);
    if number(ui, label, hint, &mut shown, range).changed() {
        *value = Some(shown).filter(|&shown| shown != usual);
    }
}

/// Names as the choices of a drop-down list.
pub fn by_name(names: impl IntoIterator<Item = String>) -> Vec<(String, String)> {
    names.into_iter().map(|name| (name.clone(), name)).collect()
}

/// Choices, headed by that of nothing, which is shown as `none`.
pub fn or_none<T, Word>(none: Word, choices: impl IntoIterator<Item = (T, Word)>) -> Vec<(Option<T>, Word)> {
    [(None, none)].into_iter().chain(choices.into_iter().map(|(value, word)| (Some(value), word))).collect()
}

/// A labelled drop-down list. Returns the choice that was clicked.
pub fn choose<T>(
    ui: &mut Ui,
    label: &str,
    hint: &str,
    shown: &str,
    all: impl FnOnce() -> Vec<(T, String)>,
) -> Option<T> {
    widgets::row(ui, label, hint, |ui| widgets::choose(ui, label, shown, all))
}

/// One of a list of names. The current one is shown even if it is not among them.
pub fn pick(ui: &mut Ui, name: &str, value: &mut String, choices: impl FnOnce() -> Vec<String>) {
    if let Some(picked) = widgets::choose(ui, name, value, || by_name(choices())) {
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
    let all = || or_none(none.into(), by_name(choices()));
    if let Some(picked) = choose(ui, label, hint, value.as_deref().unwrap_or(none), all) {
        *value = picked;
    }
}

/// One of a few values, each with its word.
pub fn among<T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, choices: &[(T, &str)]) {
    let shown = choices.iter().find(|choice| choice.0 == *value).map_or("", |choice| choice.1);
    let all = || choices.iter().map(|&(value, word)| (value, word.to_owned())).collect();
    *value = widgets::choose(ui, name, shown, all).unwrap_or(*value);
}

pub fn one_of<T: Copy + PartialEq>(ui: &mut Ui, label: &str, hint: &str, value: &mut T, choices: &[(T, &str)]) {
    widgets::row(ui, label, hint, |ui| among(ui, label, value, choices));
}

/// One of a row of buttons.
pub fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    width: f32,
    value: &mut T,
    all: impl IntoIterator<Item = Segment<T>>,
) {
    *value = widgets::segmented(ui, width, Some(*value), all).unwrap_or(*value);
}

/// A tick for whether there is a value. A new one starts as `fresh`.
pub fn present<T>(ui: &mut Ui, text: &str, value: &mut Option<T>, fresh: T) -> Response {
    let mut ticked = value.is_some();
    let response = ui.checkbox(&mut ticked, text);
    if response.changed() {
        *value = ticked.then_some(fresh);
    }
    response
}

/// An icon whose tooltip names its key. Returns whether it was clicked.
pub fn key_button(ui: &mut Ui, glyph: &str, shortcut: Shortcut, name: &str, enabled: bool) -> bool {
    widgets::icon_button(ui, glyph, &shortcut.hint(ui, name), enabled).clicked()
}

/// Leaves a control only some of its line.
pub fn narrow<R>(ui: &mut Ui, width: f32, control: impl FnOnce(&mut Ui) -> R) -> R {
    let sized = ui.allocate_ui(egui::vec2(width, 26.0), |ui| {
        ui.set_width(width);
        control(ui)
    });
    sized.inner
}

/// A line for each item, with a button to remove it.
pub fn list<T>(ui: &mut Ui, noun: &str, items: &mut Vec<T>, mut controls: impl FnMut(&mut Ui, &mut T)) {
    let removed = lines(ui, noun, items.len(), |ui, index| controls(ui, &mut items[index]));
    removed.map(|index| items.remove(index));
}

/// The same, by their places. Returns the one to remove.
pub fn lines(ui: &mut Ui, noun: &str, count: usize, mut controls: impl FnMut(&mut Ui, usize)) -> Option<usize> {
    let mut removed = None;
    for index in 0..count {
        ui.push_id((noun, index), |ui| {
            ui.horizontal_top(|ui| {
                narrow(ui, ui.available_width() - 44.0, |ui| ui.vertical(|ui| controls(ui, index)));
                if widgets::icon_button(ui, icon::X, &format!("Remove this {noun}"), true).clicked() {
                    removed = Some(index);
                }
            });
        });
    }
    removed
}

/// Words that stand level with the controls beside them.
pub fn level(ui: &mut Ui, words: impl egui::Widget) -> Response {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 26.0), layout, |ui| ui.add(words)).inner
}

/// Scrolls here if a problem has just pointed at this field.
pub fn seek(ui: &Ui, sought: &mut Option<&str>, field: &str) {
    if sought.take_if(|sought| *sought == field).is_some() {
        ui.scroll_to_cursor(Some(egui::Align::TOP));
    }
}
