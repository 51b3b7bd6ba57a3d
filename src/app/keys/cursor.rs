//! What the map cursors of the campaign and the battlefield share. A cursor does by keys what the pointer does.

use egui::{Context, Event, Pos2, Vec2, vec2};

use super::Shortcut;
use crate::app::map_view::Canvas;
use crate::app::theme;
use crate::map::{Cell, Map};

/// Across and down.
pub fn direction(shortcut: Shortcut) -> Option<[i16; 2]> {
    match shortcut {
        Shortcut::CursorLeft => Some([-1, 0]),
        Shortcut::CursorRight => Some([1, 0]),
        Shortcut::CursorUp => Some([0, -1]),
        Shortcut::CursorDown => Some([0, 1]),
        _ => None,
    }
}

/// It stops at the map's edge.
pub fn step(map: &Map, from: Cell, [across, down]: [i16; 2]) -> Cell {
    let to = Cell::new(from.col.saturating_add_signed(across), from.row.saturating_add_signed(down));
    if map.contains(to) { to } else { from }
}

/// The item after `current`, or before it, going round. With no current one, the first or the last.
pub fn cycle<T: Copy + PartialEq>(items: &[T], current: Option<T>, forward: bool) -> Option<T> {
    let place = items.iter().position(|&item| Some(item) == current);
    let next = match forward {
        true => place.and_then(|place| items.get(place + 1)).or(items.first()),
        false => place.and_then(|place| items[..place].last()).or(items.last()),
    };
    next.copied()
}

/// Whether the player has gone back to the mouse.
pub fn is_dismissed(context: &Context) -> bool {
    context.input(|input| {
        input.pointer.delta().length() > 3.0
            || input.events.iter().any(|event| matches!(event, Event::PointerButton { .. }))
    })
}

/// Four corners, which hide nothing of what is inside them.
pub fn draw(canvas: &Canvas, at: Pos2, radius: f32) {
    for stroke in [(6.0, theme::INK), (3.0, theme::SELECTED)] {
        for out in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
            let (corner, arm) = (at + out * radius, out * radius * 0.55);
            canvas.painter.line(vec![corner - arm * Vec2::X, corner, corner - arm * Vec2::Y], stroke);
        }
    }
}

/// At the head of the map: what the keys would do just now.
pub fn prompt(canvas: &Canvas, offers: &[(Shortcut, &str)]) {
    let offer = |(shortcut, text): &(Shortcut, &str)| Some(format!("{}: {text}", shortcut.key(canvas.painter.ctx())?));
    let offers: Vec<String> = offers.iter().filter_map(offer).chain(["Esc: put away".into()]).collect();
    let at = canvas.painter.clip_rect().center_top() + vec2(0.0, 18.0);
    canvas.badge(at, &offers.join("  ·  "), theme::PANEL, theme::TEXT);
}
