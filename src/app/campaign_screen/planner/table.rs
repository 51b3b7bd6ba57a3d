//! The staff's march table: a line for each command, with its route and its dates.

use egui::{Align2, Color32, Panel, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};

use crate::ai::planner::Row;
use crate::app::campaign_screen::intent::PanelContext;
use crate::app::order_book::planner::StaffProposal;
use crate::app::theme::fitting::short_date;
use crate::app::theme::{self, widgets};
use crate::game::View;
use crate::model::{Day, sheet};
use crate::text::count;

const ROW: f32 = 22.0;
/// The route takes the width that is left.
const COLUMNS: [(&str, Option<f32>); 7] = [
    ("Command", Some(122.0)),
    ("Route", None),
    ("Courier", Some(62.0)),
    ("Sets out", Some(70.0)),
    ("Priority", Some(66.0)),
    ("Pace", Some(72.0)),
    ("Arrives", Some(64.0)),
];

type Cells = [(String, Color32); 7];

/// Returns false if the usual march table is wanted.
pub fn planner_table(panel: &mut PanelContext<()>, ui: &mut Ui) -> bool {
    let Some(planner) = panel.scene.planning().filter(|planner| !planner.form.day_by_day) else {
        return false;
    };
    // A fixed height, so that the map does not jump as commands are ticked.
    let height = ROW * if ui.available_height() > 760.0 { 10.0 } else { 7.5 } + 8.0;
    let strip = widgets::fixed(Panel::bottom("staff table"), widgets::panel(theme::CARD, 12, 4));
    strip.exact_size(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let width = ui.available_width() - 10.0;
        let (heading, _) = ui.allocate_exact_size(vec2(width, ROW), Sense::hover());
        paint(ui, heading, COLUMNS.map(|column| (column.0.to_uppercase(), theme::MUTED)), theme::bold(10.5));
        let Some(proposal) = &planner.proposal else {
            ui.label(widgets::muted("Choose commands and a town, and their marches appear here."));
            return;
        };
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            for (index, row) in proposal.plan.rows.iter().enumerate() {
                let cells = cells(panel.view, proposal, row);
                let (rect, response) = ui.allocate_exact_size(vec2(width, ROW), Sense::hover());
                let spoken = || cells.iter().map(|cell| cell.0.as_str()).collect::<Vec<_>>().join("; ");
                response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, spoken()));
                if index % 2 == 0 || response.hovered() {
                    let fill = if response.hovered() { theme::CONTROL } else { theme::PANEL };
                    ui.painter().rect_filled(rect.expand2(vec2(4.0, 0.0)), 3, fill);
                }
                paint(ui, rect, cells, theme::plain(12.5));
                response.on_hover_ui_at_pointer(|ui| particulars(ui, panel.view, proposal, row));
            }
        });
    });
    true
}

fn paint(ui: &Ui, mut rect: Rect, cells: Cells, font: egui::FontId) {
    let spare = rect.width() - COLUMNS.iter().filter_map(|column| column.1).sum::<f32>();
    // Where there is room, long names get some of it.
    let for_names = ((spare - 380.0) / 2.0).clamp(0.0, 60.0);
    for (index, ((text, colour), (_, width))) in cells.into_iter().zip(COLUMNS).enumerate() {
        let width = width.unwrap_or(spare - for_names) + if index == 0 { for_names } else { 0.0 };
        let mut job = egui::text::LayoutJob::simple_singleline(text, font.clone(), colour);
        job.wrap = egui::text::TextWrapping::truncate_at_width(width - 6.0);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(Align2::LEFT_CENTER.align_size_within_rect(galley.size(), rect).min, galley, colour);
        rect.min.x += width;
    }
}

fn cells(view: &View, proposal: &StaffProposal, row: &Row) -> Cells {
    let (theatre, order) = (&view.theatre, row.orders.last());
    let (march, date) = (order.and_then(|order| order.march()), |day: Day| short_date(&theatre.calendar.short(day)));
    let (plain, faint) = (|text: String| (text, theme::TEXT), |text: &str| (text.to_owned(), theme::MUTED));
    // Gold marks what the staff has chosen, where a plain order would leave it to the rules.
    let chosen = |text: String| (text, theme::GOLD);
    let usual = view.command(row.command).map_or(0, |command| command.kind().default_priority());
    [
        plain(theatre.command_name(row.command).into()),
        match route(view, row) {
            route if route.is_empty() => faint("stays where it is"),
            route if order.is_none() => faint(&format!("as ordered: {route}")),
            route => plain(route),
        },
        if row.courier_days == 0 { faint("–") } else { plain(count(row.courier_days as usize, "day")) },
        match row.marches.iter().find(|march| march.day > view.today.plus(row.courier_days)) {
            Some(first) if order.is_some_and(|order| order.from.is_some()) => chosen(date(first.day)),
            Some(first) => plain(date(first.day)),
            None => faint("–"),
        },
        match march.map(|march| march.priority) {
            Some(Some(priority)) => chosen(priority.to_string()),
            Some(None) => plain(usual.to_string()),
            None => faint("–"),
        },
        match march.and_then(|march| march.speed) {
            _ if row.forced_days() > 0 => (format!("forced {} d", row.forced_days()), theme::AMBER),
            Some(speed) => chosen(format!("speed {speed}")),
            None => faint(if row.marches.is_empty() { "–" } else { "usual" }),
        },
        match row.arrival {
            Some(day) if day == view.today => faint("is there"),
            Some(day) if proposal.brief.by.is_some_and(|by| day > by) => (date(day), theme::AMBER),
            Some(day) => plain(date(day)),
            None => ("never".into(), theme::AMBER),
        },
    ]
}

/// The towns that it passes, and the goal. Halting places are named only as waypoints.
fn route(view: &View, row: &Row) -> String {
    let map = &view.theatre.map;
    let marches = || row.orders.iter().filter_map(|order| order.march());
    let is_a_stop =
        |town| marches().any(|march| march.to == town || march.via.contains(&town) || march.then.contains(&town));
    let towns = row.marches.iter().flat_map(|march| &march.path.stops[1..]).filter_map(|&cell| map.town_at(cell));
    let names: Vec<&str> =
        towns.filter(|&town| !map[town].halt || is_a_stop(town)).map(|town| map[town].name.as_str()).collect();
    names.join(" › ")
}

fn particulars(ui: &mut Ui, view: &View, proposal: &StaffProposal, row: &Row) {
    let theatre = &view.theatre;
    ui.set_max_width(420.0);
    ui.label(widgets::strong(theatre.command_name(row.command)));
    for march in &row.marches {
        let towns = march.path.stops[1..].iter().filter(|&&cell| theatre.map.town_at(cell).is_some());
        let mut places: Vec<String> = towns.map(|&cell| theatre.place_in_brief(cell)).collect();
        if places.is_empty() {
            places.push("across country".into());
        }
        let forced = if march.forced { " (forced)" } else { "" };
        ui.label(widgets::muted(format!("{}: {}{forced}", theatre.calendar.short(march.day), places.join(", "))));
    }
    for order in proposal.orders.iter().filter(|order| order.command == row.command) {
        ui.monospace(sheet::clauses_of(theatre, order));
    }
}
