//! What an overlay's colours and the marks for ships mean, in a corner of the map.

use egui::{Align, Color32, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use super::control::{self, casts_a_zone, commands_the_water};
use super::supply::{self, forages_under_headquarters};
use super::{MapLayer, MapScene};
use crate::app::theme::{self, Face, Flotilla, icon, livery, widgets};
use crate::map::Terrain;
use crate::model::{Command, SideId, Theatre};

const WIDTH: f32 = 196.0;
const ROW: f32 = 17.0;

/// What a row of the legend explains.
#[derive(Clone, Copy)]
enum Sample {
    Colour(Color32),
    Anchor(Color32),
    Channel,
    /// And whether they are in port.
    Ships(Flotilla, bool),
}

impl Sample {
    fn draw(self, painter: &egui::Painter, rect: Rect, theatre: &Theatre, side: SideId) {
        match self {
            Self::Colour(colour) => _ = painter.rect(rect, 2, colour, (1.0, theme::MUTED), egui::StrokeKind::Outside),
            Self::Anchor(fill) => {
                let at = rect.center();
                painter.circle(at, 8.0, fill, (1.0, theme::LABEL));
                painter.text(at, egui::Align2::CENTER_CENTER, icon::ANCHOR, theme::icons(11.0), theme::LABEL);
            }
            Self::Channel => {
                painter.rect_filled(rect.shrink2(vec2(0.0, 3.0)), 0, theme::WATER);
                let ends = [rect.left_center(), rect.right_center()];
                painter.extend(egui::Shape::dashed_line(&ends, (1.5, theme::LABEL), 6.0, 4.0));
            }
            Self::Ships(ships, in_port) => {
                livery(theatre, side).counter(painter, rect, Face::Ships(ships), in_port, 1.0)
            }
        }
    }
}

type Row = (Option<Sample>, String);

pub fn legend(scene: &MapScene, ui: &mut Ui, map: Rect) {
    let (title, rows) = legend_rows(scene);
    if rows.is_empty() {
        return;
    }
    // Counters need more room than colours.
    let (height, sample) =
        if scene.layer == MapLayer::Roads { (27.0, vec2(24.0, 15.0)) } else { (ROW, vec2(16.0, 11.0)) };
    let size = vec2(WIDTH, height * (rows.len() + 1) as f32 + 14.0);
    let rect = Rect::from_min_size(map.left_bottom() + vec2(9.0, -9.0 - size.y), size);
    ui.painter().rect_filled(rect, 5, theme::PANEL);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(9.0, 7.0))));
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = height;
    let (row, across) = (vec2(WIDTH - 18.0, height), Layout::left_to_right(Align::Center));
    ui.allocate_ui_with_layout(row, across, |ui| ui.label(widgets::caption(title)));
    for (shown, text) in rows {
        ui.allocate_ui_with_layout(row, across, |ui| {
            if let Some(shown) = shown {
                let rect = ui.allocate_exact_size(sample, Sense::hover()).0;
                shown.draw(ui.painter(), rect, &scene.art.theatre, scene.book.view.side);
            }
            let ink = if shown.is_some() { theme::TEXT } else { theme::MUTED };
            ui.add(egui::Label::new(RichText::new(text).size(11.5).color(ink)).truncate());
        });
    }
}

fn rows_for_ships(scene: &MapScene) -> Vec<Row> {
    let (view, plain) =
        (&scene.book.view, Flotilla { rig: scene.book.view.theatre.rules.catalogue, ..Flotilla::default() });
    let any = |has: fn(&Command) -> bool| view.commands.iter().any(has);
    let has_a_blockade = view.knowledge.cities.values().any(|city| city.blockade.is_some());
    let has_passengers = any(|troops| troops.position.aboard.is_some());
    let has_prizes = any(|fleet| !fleet.ships.prizes.is_empty());
    let rows = [
        (true, Sample::Anchor(theme::DEEP_WATER), "A port"),
        (has_a_blockade, Sample::Anchor(theme::FIGHTING), "A closed harbour"),
        (!scene.art.reaches.is_empty(), Sample::Channel, "A navigable river"),
        (true, Sample::Ships(plain, true), "Ships in port"),
        (has_passengers, Sample::Ships(Flotilla { troops: true, ..plain }, false), "With troops aboard"),
        (has_prizes, Sample::Ships(Flotilla { prizes: true, ..plain }, false), "With prizes"),
    ];
    rows.into_iter().filter(|row| row.0).map(|(_, sample, text)| (Some(sample), text.into())).collect()
}

fn legend_rows(scene: &MapScene) -> (&'static str, Vec<Row>) {
    let (view, theatre) = (&scene.book.view, &scene.book.view.theatre);
    let row = |colour: Color32, text: &str| (Some(Sample::Colour(colour)), text.to_owned());
    let note = |text: &str| (None, text.to_owned());
    let side = |side: SideId| {
        row(theme::PAPER.lerp_to_gamma(livery(theatre, side).colour, control::WASH + 0.1), theatre.side_name(side))
    };
    match scene.layer {
        MapLayer::Roads if scene.selection.commands(&scene.book).any(|command| command.kind().is_naval()) => {
            ("At sea", rows_for_ships(scene))
        }
        MapLayer::Roads => ("", Vec::new()),
        MapLayer::Supply => {
            // Each on the ground where it is most often seen.
            let ground = [Terrain::Cultivated, Terrain::Clear, Terrain::Desert].map(theme::wash);
            let hunger = |grade: usize, text: &str| {
                row(ground[grade].lerp_to_gamma(supply::HUNGER[grade], 0.8 * supply::WASH[grade]), text)
            };
            let whose = if forages_under_headquarters(&scene.book, &scene.selection) { "under a" } else { "with no" };
            let rows = vec![
                hunger(0, &format!("Fed: forage {} or a base", theatre.rules.forage_needed)),
                hunger(1, "Loses 1 supply"),
                hunger(2, &format!("Loses {}", theatre.rules.most_eaten.max(2))),
                row(supply::LINE, "Line of communications"),
                row(theme::FIGHTING, &format!("Cut: loses {} more", theatre.rules.cut_line_cost)),
                note(&format!("For troops {whose} headquarters")),
            ];
            ("A week's forage", rows)
        }
        MapLayer::Scouting => {
            let rows = vec![
                row(super::layers::in_view(), "In view today"),
                row(theme::LABEL, "Seen some days ago"),
                row(theme::CONTROL, "Never seen"),
            ];
            ("Last looked into", rows)
        }
        MapLayer::Zones => {
            let has_one = |&id: &SideId| {
                id == view.side
                    || view.reports().any(|report| report.side == id && casts_a_zone(&scene.book, report))
                    || view.fleet_reports().any(|report| report.side == id && commands_the_water(&scene.book, report))
            };
            let rest = [row(theme::SELECTED, "The selection's"), note("Troops see and react within it")];
            ("Zones of control", theatre.side_ids().filter(has_one).map(side).chain(rest).collect())
        }
        MapLayer::Control => {
            ("Owners of towns", theatre.side_ids().map(side).chain([note("As last heard of")]).collect())
        }
    }
}
