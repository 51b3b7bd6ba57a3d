//! The Settings dialog: a list of pages, and the page chosen. A change takes effect at once.

mod bindings;

use egui::{Align, Button, Context, Id, Layout, RichText, ScrollArea, Ui, vec2};

use crate::app::keys::{Group, Keymap, Shortcut};
use crate::app::settings::{AnimationSpeed, Settings, WayToFight};
use crate::app::sound::{self, Cue};
use crate::app::storage::Storage;
use crate::app::theme;
use crate::app::theme::widgets::{self, Segment, segment, segmented};
use crate::model::Measure;
use bindings::Bindings;

const LIST_WIDTH: f32 = 140.0;
const CONTROL_WIDTH: f32 = 290.0;
const PAGE_HEIGHT: f32 = 550.0;
/// What the heading, the buttons and the margins take of the window's height.
const TRIMMINGS: f32 = 160.0;

/// Kept in egui's memory while the dialog is open.
#[derive(Clone, Default)]
struct State {
    /// With none, the general page.
    keys_of: Option<Group>,
    bindings: Bindings,
}

/// Returns whether it was closed.
pub fn settings(context: &Context, settings: &mut Settings, storage: &Storage) -> bool {
    let mut state: State = context.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    state.bindings.listen(context, &mut settings.keys);
    let height = PAGE_HEIGHT.min(context.content_rect().height() - TRIMMINGS).max(120.0);
    let (done, closed) = widgets::dialog(context, "Settings", 740.0, |ui| {
        ui.horizontal_top(|ui| {
            let column = Layout::top_down(Align::Min);
            ui.allocate_ui_with_layout(vec2(LIST_WIDTH, height), column, |ui| {
                ScrollArea::vertical().id_salt("pages").auto_shrink(false).show(ui, |ui| state.pages(ui));
            });
            ui.add_space(12.0);
            ui.allocate_ui_with_layout(vec2(ui.available_width(), height), column, |ui| {
                let page = ScrollArea::vertical().id_salt(state.keys_of.map(Group::title)).auto_shrink(false);
                page.show(ui, |ui| match state.keys_of {
                    Some(group) => state.bindings.page(ui, group, &mut settings.keys),
                    None => general(ui, settings, storage),
                });
            });
        });
        widgets::buttons(ui, |ui| {
            let done = ui.add(widgets::primary("Done")).clicked();
            if state.keys_of.is_some() {
                let is_changed = settings.keys != Keymap::default();
                if ui.add_enabled(is_changed, widgets::secondary("Reset all keys")).clicked() {
                    state.bindings.ask_to_reset();
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| state.bindings.instructions(ui));
            }
            done
        })
    });
    state.bindings.question(context, &mut settings.keys);
    if !done && !closed {
        context.data_mut(|data| data.insert_temp(Id::NULL, state));
    }
    done || closed
}

impl State {
    fn pages(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        self.page_button(ui, "General", None);
        ui.add_space(12.0);
        ui.horizontal(|ui| {
            ui.add_space(10.0);
            ui.label(widgets::caption("Keys"));
        });
        Group::ALL.iter().for_each(|&group| self.page_button(ui, group.title(), Some(group)));
    }

    fn page_button(&mut self, ui: &mut Ui, name: &str, page: Option<Group>) {
        let lit = self.keys_of == page;
        let text = if lit { widgets::strong(name).color(theme::GOLD) } else { RichText::new(name) };
        let button = Button::new((text, egui::Atom::grow())).frame_when_inactive(lit);
        if ui.add(button.min_size(vec2(ui.available_width(), 30.0))).clicked() {
            *self = Self { keys_of: page, ..Self::default() };
        }
    }
}

fn general(ui: &mut Ui, settings: &mut Settings, storage: &Storage) {
    let in_effect = (ui.zoom_factor() * 100.0).round() as u16;
    let note = match in_effect < settings.interface_scale {
        true => format!("Held to {in_effect}% to fit this window."),
        false => "The size of all text and controls.".into(),
    };
    let scales = Settings::SCALES.map(|scale| segment(scale, format!("{scale}%"), ""));
    choice(ui, "Interface scale", &note, &mut settings.interface_scale, scales);

    let note = Shortcut::FullScreen.hint(ui, "It can be switched on any screen.");
    let modes = [segment(false, "Window", ""), segment(true, "Full screen", "")];
    choice(ui, "Display", &note, &mut settings.full_screen, modes);

    let note = match settings.animation_speed {
        AnimationSpeed::Off => "Turns play back only when you ask.",
        _ => "Of turns, battles, replays and fades.",
    };
    let speeds = AnimationSpeed::ALL.map(|(speed, name)| segment(speed, name, ""));
    choice(ui, "Animation speed", note, &mut settings.animation_speed, speeds);

    let (before, steps) = (settings.volumes, |kind: &str| {
        let step = |(volume, name): (u8, &str)| segment(volume, name, "").called(format!("{kind}: {name}"));
        [(0, "Off"), (25, "Faint"), (50, "Low"), (75, "Usual"), (100, "Loud")].map(step)
    });
    choice(
        ui,
        "Sound effects",
        "Orders, couriers, marching and fire.",
        &mut settings.volumes.effects,
        steps("Effects"),
    );
    choice(ui, "Music", "Fife and drum, victory and defeat.", &mut settings.volumes.music, steps("Music"));
    sound::play(ui.ctx(), (settings.volumes.effects != before.effects).then_some(Cue::Volley));
    sound::play(ui.ctx(), (settings.volumes.music != before.music).then_some(Cue::Victory));

    let ways = [
        segment(None, "Ask", "Choose before each battle."),
        segment(Some(WayToFight::Quick), "Quick", "Settled at once."),
        segment(Some(WayToFight::Field(Measure::Hex)), "Hex", "On the field, by the hex."),
        segment(Some(WayToFight::Field(Measure::Ruler)), "Ruler", "On the field, with a ruler."),
        segment(Some(WayToFight::Table), "Table", "With your own miniatures."),
    ];
    choice(ui, "Battles", "How a campaign's battles are fought.", &mut settings.way_to_fight, ways);

    choice(ui, "Hotseat battles", "What each player sees.", &mut settings.open_table, super::battle_offer::tables());

    let answers = [segment(true, "List them first", ""), segment(false, "End at once", "")];
    choice(
        ui,
        "The staff's warnings",
        "When you end a turn that has new ones.",
        &mut settings.confirm_warnings,
        answers,
    );

    ui.add_space(4.0);
    ui.label(widgets::muted(format!("Games are saved in {}", storage.saves_folder().display())));
}

/// A card with a setting's name and note on the left, and its values on the right.
fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    note: &str,
    value: &mut T,
    values: impl IntoIterator<Item = Segment<T>>,
) {
    widgets::card(ui, |ui| {
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 42.0), Layout::right_to_left(Align::Center), |ui| {
            *value = segmented(ui, CONTROL_WIDTH, Some(*value), values).unwrap_or(*value);
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add_space(3.0);
                ui.label(widgets::strong(name));
                ui.label(widgets::muted(note));
            });
        });
    });
}
