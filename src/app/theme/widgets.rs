//! The few controls that every screen shares.

use egui::{
    Align, Button, Color32, Frame, Key, Layout, Margin, Response, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2,
};

use super::{AMBER, CARD, CONTROL, GOLD, HOVER, Hint, INK, MUTED, PANEL, bold, icons, livery, plain, serif};
use crate::model::{CommandKind, SideId, Theatre};

const LABEL_WIDTH: f32 = 96.0;

pub fn panel(fill: Color32, horizontal: i8, vertical: i8) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(horizontal, vertical))
}

/// A part of the screen with no line or handle at its edge.
pub fn fixed(part: egui::Panel, frame: Frame) -> egui::Panel {
    part.frame(frame).resizable(false).show_separator_line(false)
}

pub fn title(ui: &mut Ui, text: impl Into<String>, size: f32) -> Response {
    ui.label(RichText::new(text).font(serif(size)))
}

/// A heading that may have figures in it: in the serif, "1st" reads as "Ist".
pub fn name(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text).font(bold(20.0)))
}

/// A paragraph of a briefing.
pub fn prose(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(serif(18.0)).line_height(Some(23.0)));
}

pub fn section(ui: &mut Ui, text: &str) -> Response {
    ui.add_space(6.0);
    ui.label(caption(text))
}

pub fn caption(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).font(bold(11.0)).extra_letter_spacing(1.1).color(MUTED)
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).font(plain(12.5)).color(MUTED)
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(13.5))
}

pub fn complaint(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(plain(12.5)).color(AMBER));
}

pub fn note(ui: &mut Ui, text: impl Into<String>, size: f32, colour: Color32) -> Response {
    ui.label(RichText::new(text).size(size).color(colour))
}

pub fn bold_note(ui: &mut Ui, text: impl Into<String>, size: f32, colour: Color32) -> Response {
    ui.label(RichText::new(text).font(bold(size)).color(colour))
}

pub fn fine_print(ui: &mut Ui, text: impl Into<String>) -> Response {
    note(ui, text, 11.5, MUTED)
}

pub fn from_the_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

pub fn from_the_left<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::left_to_right(Align::Center), contents).inner
}

/// A caption, with controls at the right of its line.
pub fn captioned(ui: &mut Ui, indent: f32, text: &str, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.add_space(indent);
        ui.label(caption(text));
        from_the_right(ui, controls);
    });
}

pub fn primary(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).font(bold(14.0)).color(INK)).fill(GOLD).min_size(vec2(120.0, 32.0))
}

pub fn secondary(text: &str) -> Button<'static> {
    Button::new(text.to_owned()).min_size(vec2(90.0, 32.0))
}

/// `name` is its tooltip, and what a screen reader calls it.
pub fn icon_button(ui: &mut Ui, glyph: &str, name: &str, enabled: bool) -> Response {
    let response =
        ui.add_enabled(enabled, Button::new(RichText::new(glyph).font(icons(17.0))).frame_when_inactive(false));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, enabled, name));
    response.on_hover_text(name).on_disabled_hover_text(name)
}

pub struct Segment<T> {
    pub value: T,
    pub text: String,
    pub hint: Hint,
    pub enabled: bool,
    /// For a screen reader, where its text would be mistaken for another button's.
    pub name: Option<String>,
}

impl<T> Segment<T> {
    pub fn only_if(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn called(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }
}

pub fn segment<T>(value: T, text: impl Into<String>, hint: impl Into<Hint>) -> Segment<T> {
    Segment { value, text: text.into(), hint: hint.into(), enabled: true, name: None }
}

/// A row of buttons of one width, of which one is lit. Returns another that was clicked.
pub fn segmented<T: PartialEq>(
    ui: &mut Ui,
    width: f32,
    current: Option<T>,
    segments: impl IntoIterator<Item = Segment<T>>,
) -> Option<T> {
    row_of_segments(ui, width, current.as_ref(), segments).filter(|clicked| Some(clicked) != current.as_ref())
}

/// The same across the whole width, where the lit one can be chosen again.
pub fn segmented_or_again<T: PartialEq>(
    ui: &mut Ui,
    current: Option<T>,
    segments: impl IntoIterator<Item = Segment<T>>,
) -> Option<T> {
    row_of_segments(ui, ui.available_width(), current.as_ref(), segments)
}

fn row_of_segments<T: PartialEq>(
    ui: &mut Ui,
    width: f32,
    current: Option<&T>,
    segments: impl IntoIterator<Item = Segment<T>>,
) -> Option<T> {
    let segments: Vec<_> = segments.into_iter().collect();
    let each = ((width - 4.0 * (segments.len() as f32 - 1.0)) / segments.len() as f32).floor();
    let mut clicked = None;
    ui.allocate_ui_with_layout(vec2(width, 26.0), Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 2.0;
        for Segment { value, text, hint, enabled, name } in segments {
            let lit = current == Some(&value);
            let button = if lit {
                Button::new(RichText::new(text).font(bold(12.5)).color(INK)).fill(GOLD)
            } else {
                Button::new(RichText::new(text).size(12.5))
            };
            let response = ui.add_enabled_ui(enabled, |ui| ui.add_sized([each, 26.0], button)).inner;
            if let Some(name) = name {
                response.widget_info(|| WidgetInfo::selected(WidgetType::Button, enabled, lit, &name));
            }
            if hint.attach(ui, response).clicked() {
                clicked = Some(value);
            }
        }
    });
    clicked
}

/// A labelled control, with its explanation on hover.
pub fn row<R>(ui: &mut Ui, label: &str, hint: impl Into<Hint>, control: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, 26.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            let response = ui.label(RichText::new(label).size(13.0).color(MUTED));
            hint.into().attach(ui, response);
        });
        control(ui)
    })
    .inner
}

pub fn segmented_row<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    hint: impl Into<Hint>,
    current: Option<T>,
    segments: impl IntoIterator<Item = Segment<T>>,
) -> Option<T> {
    row(ui, label, hint, |ui| segmented(ui, ui.available_width(), current, segments))
}

pub fn choice_row<T>(
    ui: &mut Ui,
    label: &str,
    hint: impl Into<Hint>,
    shown: &str,
    choices: impl FnOnce() -> Vec<(T, String)>,
) -> Option<T> {
    row(ui, label, hint, |ui| choose(ui, label, shown, choices))
}

/// The same choices, after one for none of them.
pub fn or_none<T>(none: &str, choices: impl IntoIterator<Item = (T, String)>) -> Vec<(Option<T>, String)> {
    [(None, none.to_owned())].into_iter().chain(choices.into_iter().map(|(value, text)| (Some(value), text))).collect()
}

/// A drop-down list, whose choices are made only while it is open. Returns the one clicked.
pub fn choose<T>(ui: &mut Ui, name: &str, shown: &str, choices: impl FnOnce() -> Vec<(T, String)>) -> Option<T> {
    let list = egui::ComboBox::from_id_salt(name).width(ui.available_width()).truncate().selected_text(shown);
    let opened = list.show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (values, texts): (Vec<T>, Vec<String>) = choices().into_iter().unzip();
        let typed = typed_for(ui, &texts);
        let entries: Vec<Response> = texts.iter().map(|text| ui.selectable_label(text == shown, text)).collect();
        walk(ui, &entries, texts.iter().position(|text| text == shown).unwrap_or(0));
        if let Some(nth) = typed {
            entries[nth].request_focus();
            entries[nth].scroll_to_me(Some(egui::Align::Center));
        }
        let clicked = entries.iter().position(Response::clicked)?;
        ui.close();
        values.into_iter().nth(clicked)
    });
    let is_done = || ui.input(|input| [Key::Enter, Key::Space, Key::Escape].iter().any(|&key| input.key_pressed(key)));
    if opened.inner.is_some() && is_done() {
        opened.response.request_focus();
    }
    opened.response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, format!("{name}: {shown}")));
    opened.inner.flatten()
}

/// The first entry of an open list that begins with the letters just typed.
fn typed_for(ui: &Ui, texts: &[String]) -> Option<usize> {
    /// Seconds after which a letter begins a new word.
    const PAUSE: f64 = 1.5;
    let (now, letters) = ui.input(|input| {
        let typed = input
            .events
            .iter()
            .filter_map(|event| if let egui::Event::Text(text) = event { Some(&text[..]) } else { None });
        (input.time, typed.collect::<String>())
    });
    let id = ui.id().with("typed");
    let so_far = ui.data(|data| data.get_temp::<(f64, String)>(id)).filter(|(last, _)| now - last < PAUSE);
    let word = so_far.map(|typed| typed.1).unwrap_or_default() + &letters;
    if letters.is_empty() || word.trim().is_empty() {
        return None;
    }
    // Inside a name, a space must not choose the entry.
    ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Space));
    ui.data_mut(|data| data.insert_temp(id, (now, word.clone())));
    let plain = |text: &str| deunicode::deunicode(text).to_lowercase();
    texts.iter().position(|text| plain(text).starts_with(&plain(&word)))
}

/// Keeps the keyboard, if it is in use, among an open list's entries. The arrows go up and down them.
fn walk(ui: &Ui, entries: &[Response], first: usize) {
    let step = isize::from(pressed(ui, Key::ArrowDown)) - isize::from(pressed(ui, Key::ArrowUp));
    let next = match entries.iter().position(Response::has_focus) {
        Some(place) if step != 0 => place.saturating_add_signed(step),
        None if step != 0 || control_has_focus(ui) => first,
        _ => return,
    };
    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    entries.get(next).into_iter().for_each(Response::request_focus);
}

pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    filled_card(ui, CARD, contents)
}

pub fn filled_card<R>(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = panel(fill, 10, 8).corner_radius(5).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        contents(ui)
    });
    shown.inner
}

/// A card that is one big button, called `name`.
pub fn card_button(ui: &mut Ui, name: &str, lit: bool, contents: impl FnOnce(&mut Ui)) -> Response {
    let scope = ui.scope_builder(egui::UiBuilder::new().sense(Sense::click()), |ui| {
        let fill = if lit {
            HOVER
        } else if ui.response().hovered() {
            CONTROL
        } else {
            CARD
        };
        filled_card(ui, fill, contents);
    });
    scope.response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, lit, name));
    scope.response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

pub fn block(ui: &mut Ui, theatre: &Theatre, side: SideId, kind: CommandKind) {
    let (rect, _) = ui.allocate_exact_size(vec2(32.0, 22.0), Sense::hover());
    livery(theatre, side).block(ui.painter(), rect, Some(kind), 1.0);
}

/// A dialog's frame and backdrop, with these margins.
pub fn modal(id: egui::Id, horizontal: i8, vertical: i8) -> egui::Modal {
    let frame = panel(PANEL, horizontal, vertical).corner_radius(8).stroke((1.0, HOVER));
    egui::Modal::new(id).frame(frame).backdrop_color(Color32::from_black_alpha(190))
}

/// A box over everything else. Returns what its contents return, and whether the player asked to close it.
pub fn dialog<R>(context: &egui::Context, heading: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> (R, bool) {
    let shown = modal(egui::Id::new(("dialog", heading)), 24, 20).show(context, |ui| {
        ui.set_width(width.min(context.content_rect().width() - 80.0));
        title(ui, heading, 28.0);
        ui.add_space(4.0);
        contents(ui)
    });
    let closed = shown.should_close();
    (shown.inner, closed)
}

/// A question with its answers from the right, the first of them lit. Esc gives the answer `closing`, which
/// must be a safe one, and so does Enter until the keyboard is moved to another.
pub fn question(context: &egui::Context, heading: &str, text: &str, answers: &[&str], closing: usize) -> Option<usize> {
    let (answer, closed) = dialog(context, heading, 500.0, |ui| {
        dialog_body(ui, |ui| ui.label(text));
        let button = |nth: usize| if nth == 0 { primary(answers[nth]) } else { secondary(answers[nth]) };
        let shown: Vec<Response> = buttons(ui, |ui| (0..answers.len()).map(|nth| ui.add(button(nth))).collect());
        let is_on_top = ui.memory(|memory| memory.top_modal_layer()) == Some(ui.layer_id());
        // Tab leaves nothing with the keyboard for a frame as it goes round.
        if is_on_top && !ui.egui_wants_keyboard_input() && !ui.input(|input| input.key_pressed(Key::Tab)) {
            shown.get(closing).into_iter().for_each(Response::request_focus);
        }
        shown.iter().position(Response::clicked)
    });
    answer.or(closed.then_some(closing))
}

/// The body of a dialog, which scrolls rather than push the buttons off a small screen.
pub fn dialog_body<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let height = (ui.ctx().content_rect().height() - 220.0).max(120.0);
    let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
    let shown = area.show(ui, |ui| {
        let page = |key| if pressed(ui, key) { height * 0.8 } else { 0.0 };
        ui.scroll_with_delta(vec2(0.0, page(Key::PageUp) - page(Key::PageDown)));
        contents(ui)
    });
    shown.inner
}

/// A dialog's buttons, from the right.
pub fn buttons<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(10.0);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 32.0), Layout::right_to_left(Align::Center), contents).inner
}

/// A plot to be read and not handled.
pub fn quiet_plot(plot: egui_plot::Plot<'_>) -> egui_plot::Plot<'_> {
    let fixed = plot.allow_zoom(false).allow_drag(false).allow_scroll(false).allow_boxed_zoom(false);
    fixed.show_x(false).show_y(false).grid_color(CONTROL).grid_spacing(20.0..=80.0)
}

/// Whether the keyboard is with a button or the like, and not with the map or a field.
pub fn control_has_focus(context: &egui::Context) -> bool {
    context.egui_wants_keyboard_input() && !context.text_edit_focused()
}

/// Takes a key press, so that nothing else in this frame acts on it. Enter is left to a control reached with Tab.
pub fn pressed(ui: &Ui, key: Key) -> bool {
    !(key == Key::Enter && control_has_focus(ui))
        && ui.ctx().input_mut(|input| input.consume_key(egui::Modifiers::NONE, key))
}

/// A dialog's only button, which Enter presses too.
pub fn close_button(ui: &mut Ui, text: &str) -> bool {
    buttons(ui, |ui| ui.add(primary(text)).clicked() || pressed(ui, Key::Enter))
}
