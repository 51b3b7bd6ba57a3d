//! What a designer needs to see of a battlefield that its picture does not show: signposts, levels and bends.

use egui::{Align2, Rect, Vec2};

use super::pointer::Handle;
use crate::app::editor::{EditForm, Element};
use crate::app::map_view::Canvas;
use crate::app::theme;

/// The on-screen radius of a hex that has room for a digit.
const ROOM_FOR_LEVELS: f32 = 6.0;

pub fn draw_signposts(canvas: &Canvas) {
    for (_, town) in canvas.map().towns().filter(|(_, town)| town.halt && canvas.art.look.is_a_battlefield()) {
        canvas.painter.circle(canvas.at(town.cell), 4.0, theme::LABEL, (1.0, theme::INK));
    }
}

pub fn draw_levels(canvas: &Canvas) {
    let (map, font) = (canvas.map(), theme::plain(canvas.lens.scale.clamp(9.0, 15.0).round()));
    for cell in map.cells().filter(|&cell| canvas.lens.scale >= ROOM_FOR_LEVELS && canvas.shows(cell)) {
        canvas.painter.text(canvas.at(cell), Align2::CENTER_CENTER, map.level(cell), font.clone(), theme::INK);
    }
}

/// The selected road's bends, and between each two a smaller handle that makes a new one.
pub fn draw_bends(form: &EditForm, canvas: &Canvas) -> Vec<(Rect, Handle)> {
    let Some(Element::Road(road)) = form.focus.selection else {
        return Vec::new();
    };
    let (map, listed) = (canvas.map(), &form.map().roads[road]);
    let end = |name: &String| map.town_named(name).map(|town| map[town].cell);
    let Some((from, to)) = end(&listed.between.0).zip(end(&listed.between.1)) else { return Vec::new() };
    let stops: Vec<_> = [&[from], &listed.via[..], &[to]].concat().into_iter().map(|cell| canvas.at(cell)).collect();
    let between = stops.windows(2).enumerate().map(|(nth, pair)| (pair[0].lerp(pair[1], 0.5), nth, true));
    let bends = stops[1..stops.len() - 1].iter().enumerate().map(|(nth, &at)| (at, nth, false));
    let handle = |(at, nth, is_new)| {
        let (radius, fill) = if is_new { (4.0, theme::LABEL) } else { (6.0, theme::SELECTED) };
        canvas.painter.circle(at, radius, fill, (1.5, theme::INK));
        (Rect::from_center_size(at, Vec2::splat(3.0 * radius)), Handle::Bend { road, nth, is_new })
    };
    between.chain(bends).map(handle).collect()
}
