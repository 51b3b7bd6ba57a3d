//! Every size of window and of interface, and sides that a colour-blind player can tell apart.

use egui::accesskit::Role;
use egui::{Color32, PointerButton, Rect, Stroke, Vec2, vec2};

use super::controls::Control;
use super::controls::controls_of;
use super::editor::{editing, scenario_of};
use super::places::{PLACES, tutorial};
use super::{User, WESTBURG};
use crate::app::map_view::centre_of;
use crate::app::theme::usual_livery;
use crate::map::Cell;
use crate::model::SideId;
use crate::scenario::MOST_SIDES;

/// Pixels, and the scale asked for. They include the least room that there can be, and the most.
const SCREENS: [(Vec2, u16); 8] = [
    (crate::app::settings::LEAST_WINDOW, 125),
    (vec2(720.0, 480.0), 100),
    (vec2(1280.0, 720.0), 100),
    (vec2(1280.0, 720.0), 200),
    (vec2(1280.0, 1024.0), 150),
    (vec2(2560.0, 1440.0), 125),
    (vec2(3840.0, 2160.0), 100),
    (vec2(3840.0, 2160.0), 200),
];
/// Points by which a control may overhang, as text has a margin of its own.
const SLACK: f32 = 2.5;

/// As the host does, it gives egui the window's size at whatever zoom is in force.
fn sit_at(user: &mut User, (pixels, scale): (Vec2, u16)) {
    user.window.state_mut().settings.interface_scale = scale;
    for _ in 0..8 {
        user.window.set_size(pixels / user.window.ctx.zoom_factor());
        user.window.step();
    }
}

/// Whether part of it is out of sight, and no scroll bar would bring it in.
fn is_clipped(control: &Control, bars: &[&Control]) -> bool {
    (0..2).any(|axis| {
        let scrolls = |edge: fn(Rect) -> egui::Pos2| {
            let mut bars = bars.iter().filter(|bar| bar.layer == control.layer);
            bars.any(|bar| {
                bar.rect.size()[axis] > bar.rect.size()[1 - axis]
                    && bar.rect.max[1 - axis] >= control.rect.min[1 - axis]
                    && (edge(bar.visible)[axis] - edge(control.visible)[axis]).abs() < 16.0
            })
        };
        let edges: [fn(Rect) -> egui::Pos2; 2] = [|rect| rect.min, |rect| rect.max];
        edges
            .into_iter()
            .any(|edge| (edge(control.rect)[axis] - edge(control.visible)[axis]).abs() > SLACK && !scrolls(edge))
    })
}

/// A label on a card, or a link in a paragraph, is inside it, which is no collision.
fn collide(one: &Control, other: &Control) -> bool {
    let holds = |outer: &Control, inner: &Control| {
        (outer.role != Role::Label || inner.role == Role::Link) && outer.rect.expand(SLACK).contains_rect(inner.rect)
    };
    one.layer == other.layer
        && one.visible.intersect(other.visible).size().min_elem() > SLACK
        && !holds(one, other)
        && !holds(other, one)
}

fn faults(user: &User) -> Vec<String> {
    let controls = controls_of(user);
    let bars: Vec<&Control> = controls.iter().filter(|control| control.role == Role::ScrollBar).collect();
    let named: Vec<&Control> = controls.iter().filter(|it| !it.name.trim().is_empty() && !it.is_a_map()).collect();
    let clipped = named.iter().filter(|control| is_clipped(control, &bars));
    let mut faults: Vec<String> =
        clipped.map(|it| format!("{:?} is cut from {:?} to {:?}", it.name, it.rect, it.visible)).collect();
    for (nth, one) in named.iter().enumerate() {
        let hit = named[..nth].iter().filter(|other| collide(one, other));
        faults.extend(
            hit.map(|other| format!("{:?} at {:?} covers {:?} at {:?}", one.name, one.rect, other.name, other.rect)),
        );
    }
    faults
}

#[test]
fn no_control_or_label_is_clipped_or_covered_at_any_size_or_scale() {
    let mut found = Vec::new();
    for (place, arrive) in PLACES {
        let mut user = arrive();
        user.window.remove_cursor();
        for screen in SCREENS {
            sit_at(&mut user, screen);
            found.extend(faults(&user).into_iter().map(|fault| format!("{place}, {screen:?}: {fault}")));
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn clipping_and_covering_are_noticed() {
    let label = |left: f32, right: f32| {
        let rect = Rect::from_x_y_ranges(left..=left + 100.0, 0.0..=20.0);
        let (name, layer) = (String::new(), egui::LayerId::background());
        Control { name, role: Role::Label, rect, visible: rect.with_max_x(right), layer, usable: false }
    };
    let [whole, cut, beside] = [label(0.0, 100.0), label(90.0, 150.0), label(100.0, 200.0)];
    assert!(is_clipped(&cut, &[]) && !is_clipped(&whole, &[]));
    assert!(collide(&whole, &cut) && !collide(&whole, &beside));
}

#[test]
fn the_scale_asked_for_is_used_where_it_fits_and_else_the_largest_that_does() {
    let mut user = tutorial();
    let zooms = SCREENS.map(|screen| {
        sit_at(&mut user, screen);
        (user.window.ctx.zoom_factor() * 100.0).round() as u16
    });
    assert_eq!(zooms, [85, 70, 100, 120, 125, 125, 100, 200]);
}

#[test]
fn a_click_hits_the_hex_drawn_under_the_pointer_at_any_size_or_scale() {
    let mut user = editing(WESTBURG);
    user.click("Town tool");
    for (nth, screen) in SCREENS.into_iter().enumerate() {
        sit_at(&mut user, screen);
        for (corner, cell) in [(nth, Cell::new(1 + nth as u16, 1)), (nth + 3, Cell::new(24 - nth as u16, 16))] {
            // The terrain is drawn in pixels, from the backdrop alone, and the pointer comes in pixels too.
            let spot = centre_of(cell) + Vec2::angled(corner as f32 * std::f32::consts::FRAC_PI_3) * 0.85;
            let pixel = (user.backdrop().lens.to_screen(spot) * user.backdrop().pixels_per_point).round();
            user.click_at(pixel / user.window.ctx.pixels_per_point(), PointerButton::Primary);
            assert_eq!(scenario_of(&user).map.towns.last().unwrap().at, cell, "{screen:?}");
        }
    }
}

/// In CIELAB, by the matrix of Machado, Oliveira and Fernandes (2009) for full deuteranopia.
fn as_a_deuteranope_sees(colour: Color32) -> [f32; 3] {
    const SIMULATION: [[f32; 3]; 3] = [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]];
    const TO_XYZ_OVER_WHITE: [[f32; 3]; 3] =
        [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]];
    let times =
        |matrix: [[f32; 3]; 3], [r, g, b]: [f32; 3]| matrix.map(|row| (row[0] * r + row[1] * g + row[2] * b).max(0.0));
    let linear = egui::Rgba::from(colour);
    let [x, y, z] = times(TO_XYZ_OVER_WHITE, times(SIMULATION, [linear.r(), linear.g(), linear.b()]))
        .map(|share| if share > 0.008_856 { share.cbrt() } else { 7.787 * share + 16.0 / 116.0 });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

fn difference(one: Color32, other: Color32) -> f32 {
    let [one, other] = [one, other].map(as_a_deuteranope_sees);
    (0..3).map(|axis| (one[axis] - other[axis]).powi(2)).sum::<f32>().sqrt()
}

#[test]
fn any_two_sides_differ_in_shape_and_in_colour_to_a_deuteranope() {
    let (red, green) = (Color32::from_rgb(0xb8, 0x43, 0x2f), Color32::from_rgb(0x5a, 0x7d, 0x28));
    assert!(difference(red, green) < 10.0, "the simulation must confuse red with green");
    let block = Rect::from_min_size(egui::Pos2::ZERO, vec2(32.0, 22.0));
    for pair in (0..MOST_SIDES).flat_map(|one| (0..one).map(move |other| [one, other])) {
        let [one, other] = pair.map(|side| usual_livery(SideId::at(side)));
        assert!(difference(one.colour, other.colour) >= 20.0, "on the map, sides {pair:?}");
        assert!(difference(one.light, other.light) >= 15.0, "on the panels, sides {pair:?}");
        let [one, other] = [one, other].map(|livery| livery.shape(block, Color32::BLACK, Stroke::NONE));
        assert_ne!(one, other, "sides {pair:?}");
    }
}

#[test]
fn the_sides_of_each_stock_scenario_differ_in_colour_to_a_deuteranope() {
    for (name, text) in crate::scenario::stock::ALL {
        let theatre = crate::tests::kit::setup(text).theatre;
        let liveries: Vec<_> = theatre.side_ids().map(|side| crate::app::theme::livery(&theatre, side)).collect();
        for (one, other) in
            liveries.iter().enumerate().flat_map(|(nth, one)| liveries[..nth].iter().map(move |other| (one, other)))
        {
            assert!(difference(one.colour, other.colour) >= 20.0, "on the map of {name}: {one:?}, {other:?}");
            assert!(difference(one.light, other.light) >= 15.0, "on the panels of {name}: {one:?}, {other:?}");
        }
    }
}
