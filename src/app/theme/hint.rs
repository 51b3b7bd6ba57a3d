//! Tooltips with something in them to click, which must be easy to reach and never in the way.

use std::rc::Rc;

use egui::{LayerId, Rect, RectAlign, Response, Tooltip, Ui};

/// Seconds for which the pointer may rest on its way to a tooltip.
const PATIENCE: f32 = 0.35;
const NARROWEST: f32 = 200.0;
const GAP: f32 = 6.0;

type Footer = Rc<dyn Fn(&mut Ui)>;

/// A control's explanation. With no text there is no tooltip.
#[derive(Clone)]
pub struct Hint {
    pub text: String,
    /// A last line that can be clicked.
    pub footer: Option<Footer>,
}

impl From<String> for Hint {
    fn from(text: String) -> Self {
        Self { text, footer: None }
    }
}

impl<S: AsRef<str> + ?Sized> From<&S> for Hint {
    fn from(text: &S) -> Self {
        text.as_ref().to_owned().into()
    }
}

impl Hint {
    /// Whether the control is enabled or not.
    pub fn attach(&self, ui: &Ui, response: Response) -> Response {
        match &self.footer {
            _ if self.text.is_empty() => {}
            None => return response.on_hover_text(&self.text).on_disabled_hover_text(&self.text),
            Some(footer) => reachable_tooltip(ui, &response, |ui| {
                ui.label(&self.text);
                footer(ui);
            }),
        }
        response
    }
}

/// Such a tooltip holds the pointer, so it stands outside the panel or dialog, where it covers no other control.
pub fn reachable_tooltip(ui: &Ui, response: &Response, contents: impl FnOnce(&mut Ui)) {
    if !Tooltip::should_show_tooltip(response, true) && !is_being_approached(response) {
        return;
    }
    let area =
        ui.memory(|memory| memory.area_rect(ui.layer_id().id)).filter(|_| ui.layer_id() != LayerId::background());
    let (anchor, align, room) = stand(response.rect, area.unwrap_or(ui.clip_rect()), ui.ctx().content_rect());
    let width = room.min(ui.spacing().tooltip_width);
    let mut tooltip = Tooltip::for_widget(response).gap(GAP).width(width);
    tooltip.popup = tooltip.popup.anchor(anchor).align(align).align_alternatives(&[]);
    tooltip.show(|ui| {
        ui.set_max_width(width - ui.spacing().menu_margin.sum().x);
        contents(ui);
    });
}

/// What it stands against, on which side, and the width that there is for it.
fn stand(control: Rect, host: Rect, screen: Rect) -> (Rect, RectAlign, f32) {
    let (left, right) = (host.left() - screen.left() - 2.0 * GAP, screen.right() - host.right() - 2.0 * GAP);
    let across = Rect::from_x_y_ranges(host.x_range(), control.y_range());
    let is_a_bar = host.width() > 3.0 * host.height() && host.width() > screen.width() / 3.0;
    if is_a_bar || left.max(right) < NARROWEST {
        let anchor = if is_a_bar { Rect::from_x_y_ranges(control.x_range(), host.y_range()) } else { control };
        let align = if anchor.center().y < screen.center().y { RectAlign::BOTTOM } else { RectAlign::TOP };
        (anchor, align, screen.width())
    } else if right < NARROWEST || left >= NARROWEST && control.center().x < host.center().x {
        (across, RectAlign::LEFT, left)
    } else {
        (across, RectAlign::RIGHT, right)
    }
}

/// egui keeps a tooltip open only while the pointer heads straight for it, which a hand does not do for long.
fn is_being_approached(response: &Response) -> bool {
    let context = &response.ctx;
    let area = || context.memory(|memory| memory.area_rect(Tooltip::tooltip_id(response.id, 0)));
    let Some(tooltip) = response.is_tooltip_open().then(area).flatten() else { return false };
    let approached = context.input(|input| {
        let pointer = &input.pointer;
        pointer.hover_pos().is_some_and(|at| tooltip.union(response.rect).contains(at))
            && pointer.time_since_last_movement() < PATIENCE
            && pointer.time_since_last_click() > PATIENCE
            && !pointer.any_down()
    });
    if approached {
        context.request_repaint_after_secs(PATIENCE);
    }
    approached
}
