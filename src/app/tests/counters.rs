//! The counters of whole seeded campaigns, laid out at three zooms: none may hide anything or stray from its place.

use std::sync::Arc;

use egui::{Pos2, Rect, Vec2};

use crate::app::map_scene::{Hits, MapScene, MapTarget};
use crate::app::map_view::placement::FARTHEST;
use crate::app::map_view::{Canvas, Lens, MapArt, cell_under};
use crate::app::order_book::{Moment, OrderBook};
use crate::app::theme;
use crate::game::{Game, Level, Player};
use crate::map::Cell;
use crate::model::Command;
use crate::scenario::stock;

/// The on-screen length of a leg: far, as a game usually opens, and with the corps open.
const ZOOMS: [f32; 3] = [56.0, 120.0, 260.0];
/// The map's part of the smallest window.
const SMALLEST_MAP: Vec2 = Vec2::new(984.0, 670.0);

/// A counter's hex, and whether it is one of ships.
fn place_of(scene: &MapScene, target: &MapTarget) -> Option<(Cell, bool)> {
    match *target {
        MapTarget::Commands(ref ids) => scene.book.view.command(ids[0]).map(|it| (it.cell(), it.kind().is_naval())),
        MapTarget::Sails(cell) => Some((cell, true)),
        MapTarget::Reports(cell) | MapTarget::People(cell, _) | MapTarget::Due(cell, ..) => Some((cell, false)),
        _ => None,
    }
}

fn faults_of(scene: &MapScene, canvas: &Canvas, hits: &Hits) -> Vec<String> {
    let (view, map, mut faults) = (&scene.book.view, canvas.map(), Vec::new());
    let counters: Vec<_> = hits.iter().filter_map(|hit| Some((hit.0, place_of(scene, &hit.1)?))).collect();
    let names: Vec<Rect> = hits.iter().filter(|hit| matches!(hit.1, MapTarget::Name(_))).map(|hit| hit.0).collect();
    let turn = scene.book.forecast.days.iter().take(view.theatre.calendar.turn.days() as usize);
    let marches = turn.flat_map(|day| &day.events).filter_map(|event| event.what.movement());
    let marches = marches.filter(|march| !view.theatre.army_list.is_naval(march.0));
    let traffic: Vec<Pos2> = marches.flat_map(|march| canvas.trace(&canvas.art.course_of(march.1))).collect();
    for (nth, &(rect, (cell, afloat))) in counters.iter().enumerate() {
        let is_sea = |at| cell_under(map, canvas.lens.to_map(at)).is_some_and(|cell| !map.is_land(cell));
        let by_river =
            |at| canvas.art.reaches.iter().any(|it| it.distance_to(canvas.lens.to_map(at)) * canvas.lens.scale < 6.0);
        // The line of a fleet in an open counter is no counter of its own.
        let (inner, is_a_line) = (rect.shrink(2.0), rect.height() < 19.0 && rect.width() > 100.0);
        let checks = [
            ("overlaps a counter", counters[..nth].iter().any(|other| other.0.intersects(inner))),
            ("hides a name", names.iter().any(|name| name.intersects(inner))),
            ("hides a town", map.towns().any(|(_, town)| !town.halt && inner.contains(canvas.at(town.cell)))),
            ("hides a road in use", traffic.iter().any(|&point| inner.contains(point))),
            ("strays", !is_a_line && rect.distance_to_pos(canvas.at(cell)) > FARTHEST + canvas.town_radius() + 14.0),
            ("is aground", afloat && !is_a_line && !is_sea(rect.center()) && !by_river(rect.center())),
        ];
        let failed = checks.into_iter().filter(|check| check.1);
        faults.extend(failed.map(|check| {
            format!("the counter of {:?} in hex {cell}, {:#}, {}", rect.size(), view.theatre.place(cell), check.0)
        }));
    }
    let is_named = |town| hits.iter().any(|hit| matches!(hit.1, MapTarget::Name(named) if named == town));
    let greatest = view.theatre.objectives.iter().filter(|it| it.points >= 10 && !is_named(it.town));
    faults.extend(greatest.map(|objective| format!("{} has no name", map[objective.town].name)));
    let is_drawn = |id| hits.iter().any(|hit| matches!(&hit.1, MapTarget::Commands(ids) if ids.contains(&id)));
    let lost = view.commands.iter().filter(|command| command.position.aboard.is_none() && !is_drawn(command.id()));
    faults.extend(lost.map(|command| format!("{} has no counter", view.theatre.command_name(command.id()))));
    faults
}

/// On a screen that holds the whole map.
fn lay_out(context: &egui::Context, scene: &MapScene, leg: f32) -> Vec<String> {
    let (art, mut faults) = (&scene.art, Vec::new());
    let scale = leg / art.usual_leg;
    let screen = Rect::from_min_size(Pos2::ZERO, art.bounds.size() * scale + Vec2::splat(40.0));
    let output = context.run_ui(egui::RawInput { screen_rect: Some(screen), ..Default::default() }, |ui| {
        let canvas = Canvas::new(ui, screen, art, Lens::new(art.bounds.center(), scale, screen));
        faults = faults_of(scene, &canvas, &scene.draw(&canvas));
    });
    output.drop_without_applying_deltas();
    faults
}

fn check(scenario: &str) {
    let (context, mut faults) = (egui::Context::default(), Vec::new());
    theme::install(&context);
    for seed in [1, 2] {
        let mut game = Game::new(crate::tests::kit::setup(stock::text(scenario).unwrap()), seed);
        let (theatre, art) = (game.theatre().clone(), Arc::new(MapArt::new(game.theatre().clone())));
        theatre.side_ids().for_each(|side| game.set_player(side, Player::Computer(Level::General)));
        while game.outcome().is_none() {
            let views: Vec<_> = theatre.side_ids().map(|side| game.view(side)).collect();
            crate::ai::play_turn(&mut game);
            for (view, orders) in views.into_iter().zip(&game.history().last().unwrap().orders) {
                let when =
                    format!("seed {seed}, {}, {}", theatre.side_name(view.side), theatre.calendar.short(view.today));
                let scene = MapScene::new(art.clone(), OrderBook::new(view, orders.clone(), Moment::Evening), None);
                // Far enough out, at the least, to see all of the side's troops.
                let opening = art.opening_area(scene.book.view.commands.iter().map(Command::cell));
                let far = (SMALLEST_MAP / opening.size()).min_elem() * art.usual_leg;
                for leg in [ZOOMS[0].min(far), ZOOMS[1], ZOOMS[2]] {
                    faults.extend(
                        lay_out(&context, &scene, leg).into_iter().map(|fault| format!("{when}, {leg}: {fault}")),
                    );
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(30)].join("\n"));
}

#[test]
fn no_counter_overlaps_or_strays_in_westburg() {
    check("westburg");
}

#[test]
fn no_counter_overlaps_or_strays_in_jena_1806() {
    check("jena-1806");
}

#[test]
fn no_counter_overlaps_or_strays_in_waterloo_1815() {
    check("waterloo-1815");
}

#[test]
fn no_counter_overlaps_or_strays_in_egypt_1798() {
    check("egypt-1798");
}

#[test]
fn no_counter_overlaps_or_strays_in_sicily_262bc() {
    check("sicily-262bc");
}

#[test]
fn no_counter_overlaps_or_strays_in_castiglione_1796() {
    check("castiglione-1796");
}

#[test]
fn no_counter_overlaps_or_strays_in_ulm_1805() {
    check("ulm-1805");
}
