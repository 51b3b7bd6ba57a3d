//! How the war stands, as far as the side knows: in the top bar, and in full behind a click.

use egui::{Align2, Button, Rect, RichText, Sense, Ui, pos2, vec2};

use super::dialogs::Dialog;
use super::intent::{Intent, PanelContext};
use crate::app::manual::{Explain, Topic};
use crate::app::order_book::Moment;
use crate::app::screens::scoreboard::{army_line, conditions, paint_gauge, scores, will_colour, will_in_words};
use crate::app::theme::{self, icon, livery, widgets};
use crate::game::View;
use crate::model::{ArmyId, Day, wording};
use crate::text::capitalised;

pub const TITLE: &str = "The state of the war";
/// In points: the bars of will in the top bar, and their captions where there is room.
const BARS: f32 = 56.0;
const CAPTIONS: f32 = 88.0;
pub const ROOM_IN_THE_BAR: f32 = BARS + 8.0;
const MOST_IN_A_ROW: usize = 3;

/// Our armies over the enemy's, each with a bar of its own.
fn will_bars(view: &View, ui: &mut Ui, spare: f32) -> egui::Response {
    let (has_room, bars) = (spare >= CAPTIONS, BARS + (spare - CAPTIONS - super::weather::ROOM).clamp(0.0, BARS * 1.4));
    let (theatre, lead) = (&view.theatre, if has_room { CAPTIONS } else { 0.0 });
    let (rect, response) = ui.allocate_exact_size(vec2(lead + bars + 8.0, 32.0), Sense::click());
    let (painter, rect) = (ui.painter(), rect.shrink2(vec2(4.0, 0.0)));
    if response.hovered() || response.has_focus() {
        painter.rect_filled(response.rect, 4, ui.visuals().widgets.hovered.weak_bg_fill);
    }
    for (caption, is_enemy, y) in [("Our will", false, rect.top() + 9.0), ("Theirs, we think", true, rect.top() + 23.0)]
    {
        let is_in_the_row = |&army: &ArmyId| match theatre.army(army) {
            its if is_enemy => view.at_war(view.side, its.side) && !its.auxiliary,
            its => its.side == view.side,
        };
        let armies: Vec<ArmyId> = theatre.army_ids().filter(is_in_the_row).take(MOST_IN_A_ROW).collect();
        if has_room && !armies.is_empty() {
            let font = egui::FontId::proportional(11.0);
            painter.text(pos2(rect.left() + lead - 6.0, y), Align2::RIGHT_CENTER, caption, font, theme::MUTED);
        }
        let each = (bars + 3.0) / armies.len().max(1) as f32;
        for (nth, army) in armies.into_iter().enumerate() {
            let bar = Rect::from_min_size(pos2(rect.left() + lead + each * nth as f32, y - 3.5), vec2(each - 3.0, 7.0));
            let (will, colour) =
                (view.knowledge.board.wills[army.index()].will, livery(theatre, theatre.army(army).side).light);
            paint_gauge(
                painter,
                bar,
                theatre,
                will,
                if will < theatre.rules.low_will { will_colour(theatre, will) } else { colour },
            );
        }
    }
    response
}

/// The armies' will, and the side's score against its best rival's. `spare` is the room that the bar has to spare.
pub fn gauges(panel: &mut PanelContext<()>, ui: &mut Ui, spare: f32) {
    let (view, theatre) = (panel.view, panel.theatre);
    let glyph = |glyph, colour| RichText::new(glyph).font(theme::icons(15.0)).color(colour);
    let will = will_bars(view, ui, spare);
    will.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, "The will to fight"));
    let will = will.explain_ui(ui, Topic::Will, |ui| {
        ui.label(widgets::strong("The will to fight"));
        for army in ours_first(view) {
            let will = will_in_words(theatre, view.knowledge.board.wills[army.index()].will, is_estimate(view, army));
            let standing = match theatre.army(army) {
                its if is_estimate(view, army) && !view.at_war(view.side, its.side) => " (at peace with you)",
                its if its.auxiliary => " (an auxiliary, which keeps no war going)",
                _ => "",
            };
            ui.label(format!("{}: {will}{standing}", wording::army(theatre, army)));
        }
        ui.label(widgets::muted("Click for its causes, and for the conditions of victory."));
    });
    panel.on_click(will, Intent::Open(Dialog::War));
    // The result has the true score, which an estimate would only contradict.
    if matches!(panel.book.moment, Moment::GameOver) {
        return;
    }
    let best_rival = theatre.rivals(view.side).map(|side| view.score(side).total()).max().unwrap_or(0);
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

fn ours_first(view: &View) -> Vec<ArmyId> {
    let mut armies: Vec<ArmyId> = view.theatre.army_ids().collect();
    armies.sort_by_key(|&army| (view.theatre.army(army).side != view.side, is_estimate(view, army)));
    armies
}

fn is_estimate(view: &View, army: ArmyId) -> bool {
    !view.theatre.allied(view.side, view.theatre.army(army).side)
}

pub fn state_of_the_war(view: &View, ui: &mut Ui) {
    let (theatre, known) = (&*view.theatre, &view.knowledge);
    widgets::section(ui, "The will to fight");
    for army in ours_first(view) {
        let heard = known.board.wills[army.index()];
        let own = view.standing.armies.iter().find(|own| own.army == army);
        let note = match own.map(|own| wording::will_changes(&own.causes)) {
            _ if heard.broken => "It is leaving the war.".to_owned(),
            Some(causes) if causes.is_empty() => "Nothing has moved it yet.".to_owned(),
            Some(causes) => format!("It began at {}. {}.", theatre.army(army).starting_will, capitalised(&causes)),
            None if !is_estimate(view, army) => "An ally's, as of tonight.".to_owned(),
            None if heard.as_of == Day(0) => {
                "By repute and the news. Prisoners will tell more after a fight.".to_owned()
            }
            None => format!("From prisoners taken on {}, and the news since.", theatre.calendar.short(heard.as_of)),
        };
        widgets::card(ui, |ui| {
            army_line(ui, theatre, army, heard.will, is_estimate(view, army));
            widgets::note(ui, note, 12.5, theme::MUTED);
        });
    }
    all_conditions(view, ui);
    widgets::section(ui, "The score if nothing changes, as far as you know");
    scores(ui, theatre, None, |side| view.score(side));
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
