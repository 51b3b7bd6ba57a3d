//! Ports, navigable rivers, and the weather.

use egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use super::{Canvas, Worth, cell_under, features, scatter};
use crate::app::theme::{self, icon};
use crate::map::Cell;
use crate::model::{LandWeather, Weather};

/// The least distance on screen between two marks of the weather.
const SPACING: f32 = 62.0;
const SLATE: Color32 = Color32::from_rgb(0x2c, 0x45, 0x5a);

/// Where a port's anchor goes, on the side of the water.
pub fn harbour(canvas: &Canvas, port: Cell) -> Rect {
    let (way, town) = (canvas.art.seaward(port).unwrap_or(vec2(0.8, 0.6)), canvas.town_radius());
    // Clear of the owner's flag, which flies up and to the right.
    let way = match way.x {
        _ if way.y > -0.4 => way,
        ..0.3 => vec2(-0.75, -0.66),
        _ => Vec2::RIGHT,
    };
    let radius = if features::shows_town_signs(canvas) { (town * 0.5).clamp(6.5, 10.0) } else { 5.0 };
    Rect::from_center_size(canvas.at(port) + way * (town * 1.15 + radius * 0.6), Vec2::splat(2.0 * radius))
}

pub(super) fn anchor(canvas: &Canvas, port: Cell) {
    let place = harbour(canvas, port);
    canvas.take(place, Worth::Label);
    canvas.medallion(place.center(), place.width() / 2.0, icon::ANCHOR, theme::DEEP_WATER);
}

/// A pecked line up the channel, and a bar across its head.
pub(super) fn channels(canvas: &Canvas, width: f32) {
    for reach in canvas.art.reaches.iter().filter(|reach| canvas.shows_course(reach) && width >= 3.0) {
        let line = Stroke::new((width * 0.2).max(1.0), theme::LABEL);
        canvas.painter.extend(Shape::dashed_line(&canvas.trace(reach), line, width.max(5.0), (width * 0.7).max(4.0)));
        let (head, heading) = reach.at(1.0);
        let (head, across) = (canvas.lens.to_screen(head), heading.rot90() * (width * 0.5 + 4.0));
        canvas.painter.line_segment([head - across, head + across], (line.width + 1.2, theme::DEEP_WATER));
    }
}

/// Under everything else on the map.
pub fn draw_weather(canvas: &Canvas, weather: Weather) {
    let (wind, rain) = match weather {
        Weather::Fine => return,
        Weather::FineCalm => (0, 0),
        Weather::FineWind => (1, 0),
        Weather::FineStrongWind => (2, 0),
        Weather::Rain => (0, 1),
        Weather::RainWind => (1, 1),
        Weather::RainStrongWind => (2, 1),
        Weather::Storms => (3, 2),
    };
    if rain > 0 {
        let gloom = SLATE.gamma_multiply(0.05 + 0.03 * (wind + rain - 1) as f32);
        canvas.painter.rect_filled(canvas.sheet().intersect(canvas.painter.clip_rect()), 0, gloom);
    }
    for (at, key) in open_water(canvas) {
        match (scatter(key ^ 0x5a5a) < 0.5, wind, rain) {
            (true, 0, 0) => glassy_water(canvas, at),
            (true, _, 1..) => shower(canvas, at, key, 0.25 + 0.2 * wind as f32, 3 + 3 * rain),
            (true, 2.., _) => crests(canvas, at),
            (false, 3, _) if scatter(!key) < 0.6 => crests(canvas, at),
            (false, 1.., _) => gust(canvas, at, wind),
            _ => {}
        }
    }
}

/// Over the whole map, and under all that is on it.
pub fn draw_land_weather(canvas: &Canvas, weather: LandWeather) {
    let tint = match weather {
        LandWeather::Rain => SLATE.gamma_multiply(0.1),
        LandWeather::Mud => Color32::from_rgb(0x4a, 0x38, 0x24).gamma_multiply(0.18),
        LandWeather::Snow => Color32::WHITE.gamma_multiply(0.45),
    };
    canvas.painter.rect_filled(canvas.sheet(), 0, tint);
    for (at, key) in scattered(canvas).filter(|spot| scatter(spot.1 ^ 0x5a5a) < 0.6 && canvas.sheet().contains(spot.0))
    {
        match weather {
            LandWeather::Snow => _ = canvas.painter.circle(at, 2.2, Color32::WHITE, (0.6, SLATE.gamma_multiply(0.4))),
            _ => shower(canvas, at, key, 0.3, 4),
        }
    }
}

/// Spots, each with a key, that stay put as the map is panned.
fn scattered(canvas: &Canvas) -> impl Iterator<Item = (Pos2, u32)> {
    let pitch = (SPACING / canvas.lens.scale).log2().ceil().exp2();
    let screen = canvas.painter.clip_rect().expand(SPACING);
    let [first, last] = [screen.min, screen.max].map(|corner| (canvas.lens.to_map(corner) / pitch).max(Pos2::ZERO));
    let spot = move |col: u32, row: u32| {
        let key = col << 16 | row;
        let within = vec2(scatter(key), scatter(key ^ 0xffff)) * 0.6 + vec2(0.5 * (row % 2) as f32, 0.0);
        (canvas.lens.to_screen((pos2(col as f32, row as f32) + within) * pitch), key)
    };
    (first.x as u32..=last.x as u32)
        .flat_map(move |col| (first.y as u32..=last.y as u32).map(move |row| spot(col, row)))
}

/// Those that are clear of the land.
fn open_water(canvas: &Canvas) -> impl Iterator<Item = (Pos2, u32)> {
    let is_sea =
        move |at| cell_under(canvas.map(), canvas.lens.to_map(at)).is_some_and(|cell| !canvas.map().is_land(cell));
    let margins = [vec2(-28.0, 0.0), vec2(28.0, 0.0), vec2(0.0, -14.0), vec2(0.0, 14.0), Vec2::ZERO];
    scattered(canvas).filter(move |spot| margins.into_iter().all(|margin| is_sea(spot.0 + margin)))
}

fn glassy_water(canvas: &Canvas, at: Pos2) {
    for (level, half) in [(-4.0, 13.0), (0.0, 24.0), (4.0, 8.0)] {
        let middle = at + vec2(level, level);
        canvas.painter.hline(middle.x - half..=middle.x + half, middle.y, (1.2, theme::LABEL.gamma_multiply(0.75)));
    }
}

fn shower(canvas: &Canvas, at: Pos2, key: u32, slant: f32, strokes: u32) {
    for nth in 0..strokes {
        let top = at + vec2(5.0 * (nth as f32 - strokes as f32 / 2.0), -14.0 + 12.0 * scatter(key << 4 ^ nth));
        canvas.painter.line_segment([top, top + vec2(slant, 1.0) * 13.0], (1.0, SLATE.gamma_multiply(0.45)));
    }
}

/// Lines that end in a curl, one more for each degree of wind.
fn gust(canvas: &Canvas, at: Pos2, force: u32) {
    for nth in 0..=force.min(2) {
        let (tip, curl) =
            (at + vec2(18.0 - 11.0 * nth as f32, [0.0, 4.0, -4.0][nth as usize]), [-4.5, 3.5, -3.0][nth as usize]);
        let run = (0..8u8).map(f32::from).map(|step| tip + vec2(4.5 * (step - 8.0), 1.3 * (step * 0.785).sin()));
        let turn = (0..10u8).map(f32::from).map(|step| {
            let radius = curl * (1.0 - 0.035 * step);
            tip + vec2(f32::abs(radius) * (step * 0.52).sin(), curl - radius * (step * 0.52).cos())
        });
        canvas.painter.line(run.chain(turn).collect(), Stroke::new(1.1, theme::DEEP_WATER.gamma_multiply(0.6)));
    }
}

/// Breaking waves.
fn crests(canvas: &Canvas, at: Pos2) {
    let wave = |step: u8| {
        let phase = f32::from(step % 6) / 5.0;
        at + vec2(13.0 * (f32::from(step / 6) + (phase * 2.0).sin() * 1.1) - 20.0, 3.0 - 7.0 * phase * phase)
    };
    let points: Vec<Pos2> = (0..18).map(wave).collect();
    for (drop, stroke) in [(1.4, (1.2, SLATE.gamma_multiply(0.5))), (0.0, (1.4, theme::LABEL.gamma_multiply(0.85)))] {
        canvas.painter.line(points.iter().map(|&point| point + vec2(0.0, drop)).collect(), Stroke::from(stroke));
    }
}
