//! Every command's coming days. Commands that do the same share a row.

use egui::{Align2, Color32, Panel, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::intent::{Intent, PanelContext};
use crate::app::manual::{Explain, Topic};
use crate::app::map_scene::MapScene;
use crate::app::order_book::OrderBook;
use crate::app::theme::fitting::{fitted, short_date};
use crate::app::theme::{self, widgets};
use crate::game::{Activity, Entry};
use crate::model::{CommandId, CommandKind, Day, News, SeaNews, TurnLength, Verb, wording};
use crate::text::{capitalised, count, list};
use std::collections::BTreeSet;

const ROW: f32 = 28.0;
const HEADER: f32 = 30.0;
const NAMES: f32 = 170.0;
const NARROWEST_DAY: f32 = 104.0;
/// The widths below which the heading is shortened, and a day of a week goes without its month.
const FULL_TITLE: f32 = 104.0;
const FULL_DATE: f32 = 54.0;
/// What a week's last column has over the days'.
const WIDER_SUPPLY: f32 = 14.0;
const FEWEST_DAYS: usize = 4;
const SAILING: Color32 = Color32::from_rgb(0x1f, 0x5f, 0x70);

fn colour_of(activity: Activity) -> Color32 {
    match activity {
        Activity::Courier | Activity::Supply => theme::HOVER,
        Activity::Waits | Activity::Besieges => theme::WAITING,
        Activity::Marches | Activity::Arrives => theme::MARCHING,
        Activity::Contact | Activity::Fights | Activity::FallsBack => {
            theme::FIGHTING.lerp_to_gamma(Color32::BLACK, 0.25)
        }
    }
}

fn rule_of(activity: Activity) -> Topic {
    match activity {
        Activity::Supply => Topic::Supply,
        Activity::Courier => Topic::Couriers,
        Activity::Waits => Topic::Priority,
        Activity::Marches | Activity::Arrives => Topic::Pace,
        Activity::Contact => Topic::Contact,
        Activity::Besieges => Topic::Sieges,
        Activity::Fights => Topic::Stances,
        Activity::FallsBack => Topic::Retreats,
    }
}

pub fn march_table(panel: &mut PanelContext<()>, ui: &mut Ui) {
    // A fixed height, so that the map does not jump as orders are written.
    let rows_shown = if ui.available_height() > 760.0 { 4.0 } else { 3.0 };
    let height = HEADER + rows_shown * ROW + 14.0;
    let strip = widgets::fixed(Panel::bottom("march table"), widgets::panel(theme::CARD, 12, 2));
    strip.exact_size(height).show(ui, |ui| {
        let rows = if panel.scene.is_open() { table_rows(panel.book) } else { Vec::new() };
        let columns = columns(panel.scene, ui.available_width() - 12.0);
        table_header(panel, ui, &columns);
        if rows.is_empty() && panel.scene.is_open() {
            let advice =
                "Nobody is marching. Select a command and right-click the map, and its coming days appear here.";
            ui.label(widgets::muted(advice));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
            ui,
            ROW,
            rows.len(),
            |ui, range| {
                rows[range].iter().for_each(|commands| table_row(panel, ui, commands, &columns));
            },
        );
    });
}

fn columns(scene: &MapScene, width: f32) -> Columns {
    if scene.book.view.theatre.calendar.turn == TurnLength::Week {
        let (days, names) = (Day::WEEK as usize, (width / 6.0).min(NAMES));
        let width = (width - names - WIDER_SUPPLY) / (days + 1) as f32;
        return Columns { first: scene.preview / days * days, days, names, width, supply: true };
    }
    let days = (((width - NAMES) / NARROWEST_DAY) as usize).clamp(1, scene.book.forecast.days.len().max(FEWEST_DAYS));
    // The table slides along to keep the day on the map in view.
    let first = (scene.preview + 2).min(scene.book.forecast.days.len()).saturating_sub(days);
    Columns { first, days, names: NAMES, width: (width - NAMES) / days as f32, supply: false }
}

/// The last heading of a week, which turns to the other week of the forecast.
fn week_heading(panel: &mut PanelContext<()>, ui: &mut Ui, cell: Rect, columns: &Columns) {
    let known = panel.book.forecast.days.len().max(1);
    let other = if columns.first > 0 { columns.days - 1 } else { (2 * columns.days).min(known) - 1 };
    let turns = panel.scene.is_open() && (columns.first > 0 || other >= columns.days);
    let response = ui.interact(cell, ui.id().with("week"), if turns { Sense::click() } else { Sense::hover() });
    let (text, name) = match columns.first {
        0 if turns => ("Supply  ›", "Show the week after"),
        0 => ("Supply", "Organic supply at the week's end"),
        _ => ("‹  Supply", "Show this week"),
    };
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, turns, name));
    if turns && response.hovered() {
        ui.painter().rect_filled(cell, 4, theme::CONTROL);
    }
    ui.painter().text(cell.center(), Align2::CENTER_CENTER, text, theme::plain(12.0), theme::MUTED);
    panel.on_click(response.on_hover_text(name), Intent::Preview(other));
}

/// For the worst off of a row, at the end of the week shown: a few words, their colour and the whole story.
fn supply_cell(book: &OrderBook, commands: &[CommandId], columns: &Columns) -> Option<(String, Color32, String)> {
    let (theatre, ends) = (&book.view.theatre, book.view.today.plus((columns.first + columns.days) as u32));
    let weeks = commands.iter().filter_map(|id| {
        let supply_forecast = book.forecast.supplies.get(id)?;
        Some((supply_forecast.weeks.iter().find(|week| week.ends == ends)?, supply_forecast.starves))
    });
    let (week, starves) = weeks.min_by_key(|&(week, starves)| (starves.is_none(), starves, week.left))?;
    let story = format!("{}. Supply left: {}.", capitalised(&wording::ration(&theatre.rules, week.ration)), week.left);
    Some(match starves.map(|day| day.week()) {
        Some(week) => {
            (format!("starves wk {week}"), theme::WAITING, format!("{story} It begins to starve in week {week}."))
        }
        None => (format!("{} of {}", week.left, theatre.rules.organic_supply), theme::CONTROL, story),
    })
}

/// The same for ships: where they end the week, and what it costs.
fn upkeep_cell(book: &OrderBook, commands: &[CommandId], columns: &Columns) -> Option<(String, Color32, String)> {
    let week = book.forecast.days.iter().skip(columns.first).take(columns.days).flat_map(|day| &day.events);
    let bills = week.filter_map(|event| match event.what.news()? {
        (fleet, &News::Sea(SeaNews::Upkeep { berth, talents, .. })) if commands.contains(&fleet) => {
            Some((berth, talents))
        }
        _ => None,
    });
    let (berth, talents) = bills.reduce(|sum, bill| (sum.0, sum.1 + bill.1))?;
    let cost = count(talents as usize, "talent");
    let story = format!("Ends the week {}, for {cost} in fine weather.", wording::berth(berth));
    Some(match berth.is_at_sea() {
        true => ("at sea".into(), theme::WAITING, story),
        false => (cost, theme::CONTROL, story),
    })
}

/// For each day of the forecast, whether a command spends the night aboard ship.
fn nights_aboard(book: &OrderBook, id: CommandId) -> Vec<bool> {
    let is_aboard = |day| book.picture_on(day).command(id).is_some_and(|command| command.position.aboard.is_some());
    (0..book.forecast.days.len()).map(|day| book.view.theatre.army_list.has_fleets() && is_aboard(day)).collect()
}

fn table_rows(book: &OrderBook) -> Vec<Vec<CommandId>> {
    let (mut rows, mut places) = (Vec::<Vec<CommandId>>::new(), std::collections::HashMap::new());
    let is_ours = |id| book.command(id).is_some() || book.view.character(id).is_some();
    for (&id, entries) in book.forecast.timetable.iter().filter(|(id, _)| is_ours(**id)) {
        let likeness: Vec<_> = entries.iter().map(|entry| (entry.day.0, entry.brief.as_str())).collect();
        let row = *places.entry((book.view.character(id).is_some(), likeness)).or_insert(rows.len());
        rows.resize(rows.len().max(row + 1), Vec::new());
        rows[row].push(id);
    }
    rows
}

fn table_header(panel: &mut PanelContext<()>, ui: &mut Ui, columns: &Columns) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEADER - 6.0), Sense::hover());
    let title = if columns.names < FULL_TITLE { "MARCHES" } else { "MARCH TABLE" };
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, title, theme::bold(11.0), theme::MUTED);
    if let Some(cell) = columns.supply_cell(rect) {
        week_heading(panel, ui, cell, columns);
    }
    for (index, cell) in columns.cells(rect) {
        let day = panel.view.today.plus(index as u32 + 1);
        let known = index < panel.book.forecast.days.len() && panel.scene.is_open();
        if day > panel.theatre.calendar.last_day() {
            break;
        }
        let mut text = panel.theatre.calendar.short(day);
        let response = ui.interact(cell, ui.id().with(index), if known { Sense::click() } else { Sense::hover() });
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, known, format!("Show {text}")));
        let lit = known && index == panel.scene.preview;
        if lit || known && response.hovered() {
            ui.painter().rect_filled(cell, 4, theme::CONTROL);
        }
        if columns.supply && columns.width < FULL_DATE && !lit {
            text.truncate(text.find(' ').unwrap_or(text.len()));
        } else if columns.supply {
            text = short_date(&text);
        } else if index == columns.first && index > 0 {
            text = format!("‹ {text}");
        } else if index + 1 == columns.first + columns.days && index + 1 < panel.book.forecast.days.len() {
            text += " ›";
        }
        let ink = if lit { theme::GOLD } else { theme::MUTED };
        ui.painter().text(cell.center(), Align2::CENTER_CENTER, text, theme::plain(12.0), ink);
        if known && response.on_hover_text("Show this day's marches and road loads on the map").clicked() {
            panel.ask(Intent::Preview(index));
        }
    }
}

fn table_row(panel: &mut PanelContext<()>, ui: &mut Ui, commands: &[CommandId], columns: &Columns) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let names = list(commands.iter().map(|&id| panel.theatre.command_name(id)));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("March of {names}")));
    let text = |area: Rect, anchor: Align2, text: String, colour: Color32| {
        let galley = fitted(ui.painter(), text, theme::plain(12.5), colour, area.width() - 4.0);
        ui.painter().galley(anchor.align_size_within_rect(galley.size(), area).min, galley, colour);
    };
    let selected = commands.iter().any(|id| panel.selection.ids.contains(id));
    let heading = rect.with_max_x(rect.left() + columns.names);
    let ink = if selected { theme::GOLD } else { theme::TEXT };
    text(heading, Align2::LEFT_CENTER, row_name(panel.book, commands), ink);
    let cell_at = |cell: Rect| ui.interact(cell, response.id.with(cell.left() as i32), Sense::hover());
    cell_at(heading).on_hover_text_at_pointer(&names);
    let in_column = panel.book.status(commands[0]).is_some_and(|status| matches!(status.order.verb, Verb::Column(_)));
    let (afloat, aboard) = (panel.theatre.army_list.is_naval(commands[0]), nights_aboard(panel.book, commands[0]));
    for (index, cell) in columns.cells(rect) {
        let day = panel.view.today.plus(index as u32 + 1);
        let Some(entry) = panel.book.forecast.entries(commands[0]).iter().find(|entry| entry.day == day) else {
            if aboard.get(index) == Some(&true) {
                ui.painter().rect_filled(cell, 4, SAILING.lerp_to_gamma(theme::CARD, 0.55));
                text(cell, Align2::CENTER_CENTER, "aboard".into(), theme::MUTED);
            }
            continue;
        };
        let sails = afloat && matches!(entry.activity, Activity::Marches | Activity::Arrives);
        ui.painter().rect_filled(cell, 4, if sails { SAILING } else { colour_of(entry.activity) });
        text(cell, Align2::CENTER_CENTER, cell_text(panel.book, commands[0], index, entry), theme::TEXT);
        let rule = match entry.activity {
            _ if sails => Topic::Sailing,
            Activity::Waits if in_column => Topic::Columns,
            activity => rule_of(activity),
        };
        cell_at(cell).explain_ui(ui, rule, |ui| {
            ui.label(widgets::muted(&names));
            let date = panel.theatre.calendar.short(entry.day);
            ui.label(widgets::strong(format!("{date}: {}", entry.headline)));
            if !entry.detail.is_empty() {
                ui.label(&entry.detail);
            }
        });
    }
    let week_end =
        if afloat { upkeep_cell(panel.book, commands, columns) } else { supply_cell(panel.book, commands, columns) };
    if let Some((cell, (brief, fill, story))) = columns.supply_cell(rect).zip(week_end) {
        ui.painter().rect_filled(cell, 4, fill);
        text(cell, Align2::CENTER_CENTER, brief, theme::TEXT);
        cell_at(cell).explain_ui(ui, if afloat { Topic::Upkeep } else { Topic::Supply }, |ui| {
            ui.label(widgets::muted(&names));
            ui.label(story);
        });
    }
    if response.clicked() {
        panel.ask(Intent::ClickOn(commands.to_vec(), ui.input(|input| input.modifiers)));
    }
}

/// For a night on the way, the kind of ground is shorter than its place, which is left to the tooltip.
fn cell_text(book: &OrderBook, id: CommandId, day: usize, entry: &Entry) -> String {
    let brief = entry.brief.as_str();
    let (theatre, map) = (&book.view.theatre, &book.view.theatre.map);
    let night = book.forecast.days.get(day).and_then(|day| day.positions.get(&id)).copied();
    match night.filter(|&cell| map.town_at(cell).is_none() && brief == theatre.place_in_brief(cell)) {
        Some(_) if theatre.army_list.is_naval(id) => "sails".into(),
        Some(cell) if entry.activity == Activity::Marches => wording::ground(map.terrain(cell)).into(),
        _ => brief.into(),
    }
}

/// "1st Cavalry", "I Corps HQ and 4 more", or "Mixed (2), Infantry (4)".
fn row_name(book: &OrderBook, commands: &[CommandId]) -> String {
    if commands.len() <= 2 {
        return commands.iter().map(|&id| book.view.theatre.command_name(id)).collect::<Vec<_>>().join(", ");
    }
    // An armada's fleets and a company's members go by the name of the first.
    let leads = |&&id: &&CommandId| {
        book.command(id).is_none_or(|command| command.kind().is_headquarters() || command.kind() == CommandKind::Armada)
    };
    if let Some(&senior) = commands.iter().find(leads) {
        return format!("{} and {} more", book.view.theatre.command_name(senior), commands.len() - 1);
    }
    let corps_of =
        |id: &CommandId| book.command(*id)?.chain.superior.filter(|_| book.status(*id).is_some_and(|it| it.in_hand));
    if let Some(corps) = commands.iter().map(corps_of).collect::<Option<BTreeSet<CommandId>>>() {
        // A corps on several roads has several rows, which its name alone would not tell apart.
        let (first, others) = (book.view.theatre.command_name(commands[0]), commands.len() - 1);
        let names: Vec<&str> = corps.iter().map(|&id| book.view.theatre.command_name(id)).collect();
        return format!("{first} +{others}, {}", names.join(", "));
    }
    let of_kind = |kind: CommandKind| {
        let number =
            commands.iter().filter(|&&id| book.command(id).is_some_and(|command| command.kind() == kind)).count();
        (number > 0).then(|| format!("{} ({number})", capitalised(kind.name())))
    };
    CommandKind::ALL.into_iter().chain([CommandKind::Scout]).filter_map(of_kind).collect::<Vec<_>>().join(", ")
}

struct Columns {
    first: usize,
    days: usize,
    names: f32,
    width: f32,
    /// There is one more, for the supply at the end of a week.
    supply: bool,
}

impl Columns {
    /// Each day's place in the forecast, and its cell in a row.
    fn cells(&self, row: Rect) -> impl Iterator<Item = (usize, Rect)> {
        (0..self.days).map(move |column| (self.first + column, self.cell(row, column)))
    }

    fn supply_cell(&self, row: Rect) -> Option<Rect> {
        let cell = self.cell(row, self.days);
        self.supply.then(|| cell.with_max_x(cell.right() + WIDER_SUPPLY))
    }

    fn cell(&self, row: Rect, column: usize) -> Rect {
        let corner = pos2(row.left() + self.names + column as f32 * self.width, row.top());
        Rect::from_min_size(corner, vec2(self.width, row.height())).shrink(2.0)
    }
}
