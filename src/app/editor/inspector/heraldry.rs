//! A side's colour, and its flag or an army's.

use egui::{Ui, WidgetInfo, WidgetType};

use crate::app::editor::fields;
use crate::app::theme::{flag, icon, usual_livery, widgets};
use crate::model::{Colour, Flag, FlagPattern, Options, SideId};

const WHITE: Colour = Colour([255; 3]);

fn usual(side: usize) -> Colour {
    let colour = usual_livery(SideId::at(side)).colour;
    Colour([colour.r(), colour.g(), colour.b()])
}

fn swatch(ui: &mut Ui, name: &str, Colour(colour): &mut Colour) {
    // The picker rounds what it is given, and merely showing a colour must not change the file.
    let mut picked = *colour;
    let button = ui.color_edit_button_srgb(&mut picked);
    button.widget_info(|| WidgetInfo::labeled(WidgetType::ColorButton, true, name));
    if button.changed() {
        *colour = picked;
    }
}

pub fn colour(ui: &mut Ui, side: usize, colour: &mut Option<Colour>) {
    ui.horizontal(|ui| {
        let hint = "Of its counters, towns and arrows. A pale one is darkened, so that names can be read on it.";
        fields::present(ui, "Its own colour", colour, usual(side)).on_hover_text(hint);
        colour.iter_mut().for_each(|colour| swatch(ui, "Colour", colour));
    });
}

pub fn flag(ui: &mut Ui, label: &str, side: usize, flag: &mut Option<Flag>) {
    ui.horizontal(|ui| {
        fields::present(ui, label, flag, Flag { pattern: FlagPattern::Vertical, colours: vec![usual(side), WHITE] });
        flag.iter().for_each(|flag| flag::show(ui, flag));
    });
    let Some(Flag { pattern, colours }) = flag else { return };
    let patterns: Vec<_> = FlagPattern::ALL.iter().map(|&pattern| (pattern, pattern.name())).collect();
    fields::one_of(ui, "Pattern", "", pattern, &patterns);
    widgets::row(ui, "Colours", "The field first, or the stripes from the left or the top.", |ui| {
        ui.spacing_mut().interact_size.x = 26.0;
        ui.spacing_mut().button_padding.x = 3.0;
        (1..).zip(colours.iter_mut()).for_each(|(nth, colour)| swatch(ui, &format!("Flag colour {nth}"), colour));
        if widgets::icon_button(ui, icon::PLUS, "One colour more", colours.len() < Flag::MOST_COLOURS).clicked() {
            colours.push(usual(side));
        }
        if widgets::icon_button(ui, icon::MINUS, "One colour less", colours.len() > 1).clicked() {
            colours.pop();
        }
    });
}
