//! The panel with nothing selected: a short report, the most important first, over the commanders' letters.

use egui::text::LayoutJob;
use egui::{RichText, TextFormat, Ui};

use super::OrderPanel;
use super::fold::{Fold, fold};
use super::letters::{letters, sheets};
use crate::app::campaign_screen::dialogs::{Dialog, warning_cards};
use crate::app::campaign_screen::dispatches::{Dispatch, Subject};
use crate::app::campaign_screen::intent::Intent;
use crate::app::keys::Shortcut;
use crate::app::manual::Explain;
use crate::app::map_scene::sieges;
use crate::app::theme::{self, icon, widgets};
use crate::model::{Command, Day, TurnLength, wording};

/// The report's items, of which no more than two are of one subject or one place.
const MOST_ITEMS: usize = 5;
const MOST_ALIKE: usize = 2;
/// Routine is left out of a report that has this many items without it.
const ENOUGH: usize = 3;
const MOST_LINES: usize = 4;

/// Those of the last turn that the report has room for.
fn report(dispatches: &[Dispatch]) -> Vec<&Dispatch> {
    let mut items = Vec::<&Dispatch>::new();
    for dispatch in dispatches.iter().filter(|dispatch| dispatch.latest && dispatch.subject != Subject::Letters) {
        let most = if dispatch.subject >= Subject::Fleets { ENOUGH } else { MOST_ITEMS };
        let alike = items.iter().filter(|item| item.subject == dispatch.subject).count();
        let there = items.iter().filter(|item| item.cell.is_some() && item.cell == dispatch.cell).count();
        let is_a_repeat = dispatch.subject == Subject::Towns && there > 0;
        if items.len() < most && !is_a_repeat && (alike.max(there) < MOST_ALIKE || dispatch.subject <= Subject::Battle)
        {
            items.push(dispatch);
        }
    }
    items
}

pub fn evening(panel: &mut OrderPanel, ui: &mut Ui) {
    let (dispatches, is_the_first) = (panel.state.dispatches.clone(), panel.view.today == Day(0));
    ui.horizontal(|ui| {
        let weekly = panel.theatre.calendar.turn == TurnLength::Week;
        widgets::title(ui, if weekly && !is_the_first { "The week's report" } else { "Evening report" }, 27.0);
        widgets::from_the_right(ui, |ui| {
            let name = Shortcut::PlayAgain.hint(ui, "Play the last turn again");
            let can_play = !is_the_first && panel.scene.before.is_some();
            panel.on_click(widgets::icon_button(ui, icon::PLAY, &name, can_play), Intent::PlayAgain);
        });
    });
    if panel.scene.is_open() && !panel.view.knowledge.told.questions.is_empty() {
        widgets::section(ui, "A decision");
        crate::app::campaign_screen::questions::questions(panel, ui);
        ui.add_space(6.0);
    }
    if let Some(spell) = panel.view.knowledge.told.weather {
        let note = widgets::note(ui, format!("{}.", wording::spell(panel.theatre, spell)), 12.5, theme::GOLD);
        note.explain(ui, spell.kind.effects(), crate::app::manual::Topic::LandWeather);
    }
    let items = report(&dispatches);
    items.iter().for_each(|dispatch| item(panel, ui, dispatch, MOST_LINES));
    if items.is_empty() {
        ui.label(widgets::muted("There is nothing to report."));
    }
    let cities = panel.view.knowledge.cities.iter().filter(|city| city.1.investment.is_some());
    let is_ours = |town, by| by == panel.view.side || panel.view.owner(town) == Some(panel.view.side);
    for (&town, _) in cities.filter(|(town, city)| city.investment.is_some_and(|it| is_ours(**town, it.by))) {
        sieges::prospect(panel.book, town).into_iter().for_each(|text| _ = widgets::note(ui, text, 12.5, theme::GOLD));
    }
    sieges::stalled(panel.book).for_each(|text| _ = widgets::note(ui, text, 12.5, theme::AMBER));
    let is_shown = |dispatch: &Dispatch| {
        dispatch.latest && dispatch.letter.is_some() || items.iter().any(|&item| std::ptr::eq(item, dispatch))
    };
    let rest: Vec<&Dispatch> = dispatches.iter().filter(|dispatch| !is_shown(dispatch)).collect();
    let tonight = rest.iter().filter(|dispatch| dispatch.latest).count();
    let more = if tonight > 0 { format!("{tonight} more") } else { String::new() };
    if !rest.is_empty() && fold(panel, ui, Fold::Dispatches, false, &more) {
        rest.into_iter().for_each(|dispatch| item(panel, ui, dispatch, usize::MAX));
    }
    let sheets = sheets(panel.scene, &dispatches);
    if panel.scene.is_open() {
        if is_the_first && panel.book.draft.orders().is_empty() {
            first_steps(panel, ui);
        }
        tonights_orders(panel, ui, !sheets.is_empty());
    }
    letters(panel, ui, sheets);
}

fn item(panel: &mut OrderPanel, ui: &mut Ui, dispatch: &Dispatch, most_lines: usize) {
    let (accent, ink) =
        if dispatch.latest { (dispatch.subject.accent(), theme::TEXT) } else { (theme::MUTED, theme::MUTED) };
    let card = widgets::card_button(ui, &dispatch.text, false, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        widgets::bold_note(ui, dispatch.heading(panel.theatre), 11.0, accent);
        let mut text = LayoutJob::single_section(dispatch.text.clone(), TextFormat::simple(theme::plain(12.5), ink));
        text.wrap =
            egui::text::TextWrapping { max_rows: most_lines, max_width: ui.available_width(), ..Default::default() };
        ui.label(ui.painter().layout_job(text));
    });
    if dispatch.latest && dispatch.subject <= Subject::Quarter {
        ui.painter().rect_filled(card.rect.with_max_x(card.rect.left() + 3.0), 2, theme::AMBER);
    }
    if card.explain(ui, dispatch.what_a_click_does(), dispatch.rule).clicked() {
        let dialog = match dispatch.subject {
            Subject::Quarter | Subject::Treaties => Some(Dialog::Treasury),
            Subject::GreatEvent | Subject::Will | Subject::Aims => Some(Dialog::War),
            _ => dispatch.report.clone().map(Box::new).map(Dialog::Report),
        };
        [dialog.map(Intent::Open), dispatch.cell.map(Intent::PointAt)]
            .into_iter()
            .flatten()
            .for_each(|it| panel.ask(it));
    }
}

fn first_steps(panel: &OrderPanel, ui: &mut Ui) {
    widgets::section(ui, "To begin");
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.label("Click a counter to select a corps, and to see its divisions.");
        ui.label("Right-click a town or a hex to march there. For a corps, that gives its commander the task.");
        ui.label(
            Shortcut::Planner.hint(ui, "To bring many commands to one town without a jam, open the staff planner."),
        );
        if panel.view.commands.iter().any(|command| command.kind().is_naval()) {
            ui.label("Right-click a place over the water, and the staff finds ships and writes the landing.");
        }
        ui.label(format!("End the {} when the arrows show what you want.", panel.theatre.calendar.turn.name()));
    });
}

/// And the warnings that are new.
fn tonights_orders(panel: &mut OrderPanel, ui: &mut Ui, has_letters: bool) {
    let (book, warned) = (panel.book, &panel.scene.warned);
    let (orders, news) = (book.draft.orders(), book.forecast.warnings.iter().filter(|it| warned.is_news(it)).count());
    if !orders.is_empty() && fold(panel, ui, Fold::Tonight, true, &orders.len().to_string()) {
        for order in orders {
            let from = book
                .command(order.command)
                .map(Command::cell)
                .or(book.view.character(order.command).map(|one| one.cell));
            let line = format!(
                "{}: {}",
                panel.theatre.command_name(order.command),
                wording::order(panel.theatre, order, from)
            );
            let card = widgets::card_button(ui, &line, false, |ui| _ = ui.label(RichText::new(&line).size(12.5)));
            panel.on_click(card, Intent::Select(vec![order.command]));
        }
    }
    if book.outlay.left().is_some() {
        ui.label(widgets::muted(book.outlay.in_words()));
    }
    // Open, they would push the letters out of sight.
    let has_room = news <= 2 && !has_letters;
    if news > 0 && super::fold::coloured_fold(panel, ui, Fold::Warnings, has_room, &format!("{news} new"), theme::AMBER)
    {
        warning_cards(panel, ui, |warning| warned.is_news(warning));
    }
}
