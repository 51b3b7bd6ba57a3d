//! How the war stands, as far as the side knows: in the top bar, and in full behind a click.

use egui::{Button, RichText, Ui};

use super::dialogs::Dialog;
use super::intent::{Intent, PanelContext};
use crate::app::manual::{Explain, Topic};
use crate::app::screens::scoreboard::{army_line, conditions, scores, will_colour, will_in_words};
use crate::app::theme::{self, icon, widgets};
use crate::game::View;
use crate::model::{ArmyId, Day, wording};
use crate::text::capitalised;

pub const TITLE: &str = "The state of the war";
/// In points, what each army's will takes of the top bar, and the most armies that it shows.
const ROOM_FOR_AN_ARMY: f32 = 26.0;
const MOST_IN_THE_BAR: usize = 3;

pub fn room_in_the_bar(view: &View) -> f32 {
    ROOM_FOR_AN_ARMY * (1 + view.standing.armies.len().min(MOST_IN_THE_BAR)) as f32
}

/// The side's will, and its score against its best rival's.
pub fn gauges(panel: &mut PanelContext<()>, ui: &mut Ui) {
    let (view, theatre) = (panel.view, panel.theatre);
    let glyph = |glyph, colour| RichText::new(glyph).font(theme::icons(15.0)).color(colour);
    let wills = || view.standing.armies.iter().map(|army| army.will);
    let colour = will_colour(theatre, wills().filter(|&will| will > 0).min().unwrap_or(0));
    let text: Vec<String> = wills().take(MOST_IN_THE_BAR).map(|will| will.to_string()).collect();
    let will = ui.add(
        Button::new((glyph(icon::FLAG_BANNER, colour), widgets::strong(text.join(" · ")))).frame_when_inactive(false),
    );
    will.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, "The will to fight"));
    let will = will.explain_ui(ui, Topic::Will, |ui| {
        ui.label(widgets::strong("The will to fight"));
        for (army, known) in theatre.army_ids().zip(&view.knowledge.board.wills) {
            let will = will_in_words(theatre, known.will, is_estimate(view, army));
            ui.label(format!("{}: {will}", wording::army(theatre, army)));
        }
        ui.label(widgets::muted("Click for its causes, and for the conditions of victory."));
    });
    panel.on_click(will, Intent::Open(Dialog::War));
    let rivals = theatre.side_ids().filter(|&side| !theatre.allied(view.side, side));
    let best_rival = rivals.map(|side| view.score(side).total()).max().unwrap_or(0);
    let text = widgets::strong(format!("{} : {best_rival}", view.score(view.side).total()));
    let score = ui.add(Button::new((glyph(icon::STAR, theme::GOLD), text)).frame_when_inactive(false));
    let score = score.explain_ui(ui, Topic::Score, |ui| {
        ui.label(widgets::strong("The score if nothing changes, as far as you know"));
        for side in theatre.coalitions() {
            ui.label(format!("{}: {}", wording::coalition(theatre, side), view.score(side).total()));
        }
        ui.label(widgets::muted("It decides only if both sides still have an army at the end. Click for its parts."));
    });
    panel.on_click(score, Intent::Open(Dialog::War));
}

fn is_estimate(view: &View, army: ArmyId) -> bool {
    !view.theatre.allied(view.side, view.theatre.army(army).side)
}

pub fn state_of_the_war(view: &View, ui: &mut Ui) {
    let (theatre, known) = (&*view.theatre, &view.knowledge);
    widgets::section(ui, "The will to fight");
    let mut armies: Vec<ArmyId> = theatre.army_ids().collect();
    armies.sort_by_key(|&army| (theatre.army(army).side != view.side, is_estimate(view, army)));
    for army in armies {
        let heard = known.board.wills[army.index()];
        let own = view.standing.armies.iter().find(|own| own.army == army);
        let note = match own.map(|own| wording::will_changes(&own.causes)) {
            _ if heard.broken => "It is leaving the war.".to_owned(),
            Some(causes) if causes.is_empty() => "Nothing has moved it yet.".to_owned(),
            Some(causes) => format!("It began at {}. {}.", theatre.army(army).starting_will, capitalised(&causes)),
            None if !is_estimate(view, army) => "An ally's, as of tonight.".to_owned(),
            None if heard.as_of == Day(0) => "By repute. Prisoners will tell more after a fight.".to_owned(),
            None => format!("From prisoners taken on {}.", theatre.calendar.short(heard.as_of)),
        };
        widgets::card(ui, |ui| {
            army_line(ui, theatre, army, heard.will, is_estimate(view, army));
            widgets::note(ui, note, 12.5, theme::MUTED);
        });
    }
    all_conditions(view, ui);
    widgets::section(ui, "The score if nothing changes, as far as you know");
    scores(ui, theatre, |side| view.score(side));
}

/// The side's own first.
pub fn all_conditions(view: &View, ui: &mut Ui) {
    let (theatre, known) = (&*view.theatre, &view.knowledge);
    let others = theatre.coalitions().filter(|&side| !theatre.allied(view.side, side));
    for side in [view.side]
        .into_iter()
        .chain(others)
        .filter(|&side| theatre.conditions_of(&known.relations, side).next().is_some())
    {
        widgets::section(ui, &format!("Conditions of victory: {}", wording::coalition(theatre, side)));
        conditions(ui, theatre, &known.board, &known.relations, side, false);
    }
}
