//! The list of a screen's gestures and keys.

use egui::{Context, Grid, RichText, Ui};

use super::{Group, Scope, Shortcut, bound, for_this_system};
use crate::app::theme::{self, widgets};

const FIXED: [(&str, &str); 5] = [
    ("Tab, Shift+Tab", "Next control, the one before"),
    ("Arrows", "From one control to its neighbour"),
    ("Enter, Space", "Press the ringed control"),
    ("Page Down, Up", "Scroll a dialog"),
    ("Esc", "Let go, deselect, then the menu"),
];

/// Returns whether it was closed.
pub fn help(context: &Context, mouse: &[(&str, &'static str)], scope: Scope) -> bool {
    let keymap = bound(context);
    let fixed = |ui: &mut Ui, name: &str, lines: &[(&str, &'static str)]| {
        list(ui, name, lines.iter().map(|line| (for_this_system(context, line.0), line.1)).collect());
    };
    let group = |ui: &mut Ui, group: Group| {
        let line = |shortcut: Shortcut| {
            let keys: Vec<String> = keymap.keys(shortcut).iter().map(|chord| chord.label(context)).collect();
            (if keys.is_empty() { "No key".into() } else { keys.join(", ") }, shortcut.meaning())
        };
        list(ui, group.title(), group.shortcuts().filter(|shortcut| shortcut.works_in(scope)).map(line).collect());
    };
    let (done, closed) = widgets::dialog(context, "Mouse and keys", 800.0, |ui| {
        widgets::dialog_body(ui, |ui| {
            ui.columns_const(|[left, right]| {
                fixed(left, "Mouse", mouse);
                [Group::Cursor, Group::Everywhere].into_iter().for_each(|one| group(left, one));
                group(right, Group::Play);
                fixed(right, "Panels and dialogs", &FIXED);
                [Group::Campaign, Group::Battlefield].into_iter().for_each(|one| group(right, one));
            })
        });
        ui.label(widgets::muted("Keys are changed in Settings."));
        widgets::close_button(ui, "Close")
    });
    done || closed
}

fn list(ui: &mut Ui, name: &str, lines: Vec<(String, &str)>) {
    if lines.is_empty() {
        return;
    }
    ui.label(widgets::caption(name));
    Grid::new(name).spacing([10.0, 1.0]).min_row_height(17.0).min_col_width(134.0).show(ui, |ui| {
        for (keys, meaning) in lines {
            ui.label(RichText::new(keys).font(theme::bold(12.5)).color(theme::GOLD));
            ui.label(RichText::new(meaning).size(12.5));
            ui.end_row();
        }
    });
    ui.add_space(6.0);
}
