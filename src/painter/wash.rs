//! A battlefield's colour at each pixel: fields, cover, light from the north-west, and contours.

use std::array::from_fn;

use hexx::Vec3;

use super::land::{COVERS, Cover};
use super::pixels::{EDGE, Lattice, floor, ink, inside, off_whole, rgb};
use super::plots::{FIELD, Strip, on_the_grid, shift_of};
use super::{Painter, Patch, Pixmap, Vec2, draw_at};

/// Pixels between the points at which the land is sampled.
const STEP: u32 = 4;
const FURROW: f32 = 0.2;
const CONTOURS_TO_A_LEVEL: f32 = 2.0;

struct Palette {
    fields: [Vec3; 6],
    /// In the order of `Cover`.
    covers: [Vec3; COVERS],
    shadow: Vec3,
    contour: Vec3,
}

const GREEN: Palette = Palette {
    fields: [rgb(0xd3d9a2), rgb(0xdddcae), rgb(0xe6dca2), rgb(0xc8d39a), rgb(0xe0d0a8), rgb(0xe2e0b8)],
    covers: [
        rgb(0x5f7e44),
        rgb(0x8fbcd4),
        rgb(0xa3bf9f),
        rgb(0xe4c75c),
        rgb(0xdccba2),
        rgb(0xbfd093),
        rgb(0xeddcab),
        rgb(0xbcb094),
    ],
    shadow: rgb(0x6a6038),
    contour: rgb(0x96703e),
};

const OCHRE: Palette = Palette {
    fields: [rgb(0xd9d4a0), rgb(0xe4d6a4), rgb(0xe8d49a), rgb(0xcdcc9a), rgb(0xdfc49c), rgb(0xe6dab2)],
    covers: [
        rgb(0x77825a),
        rgb(0x84b9d2),
        rgb(0xaabb98),
        rgb(0xe4c25c),
        rgb(0xe2cba2),
        rgb(0xccce96),
        rgb(0xeddcab),
        rgb(0xc4b294),
    ],
    shadow: rgb(0x7a5c3a),
    contour: rgb(0x9a6838),
};

const SAND: Palette = Palette {
    fields: [rgb(0xe9d8a6), rgb(0xe5d2a0), rgb(0xecdcac), rgb(0xd3d39a), rgb(0xe0c898), rgb(0xc9cf92)],
    covers: [
        rgb(0xb9bb7e),
        rgb(0x8cbcc4),
        rgb(0xa9bf98),
        rgb(0xc9c463),
        rgb(0xe3c99c),
        rgb(0xc3cd8c),
        rgb(0xf0dca8),
        rgb(0xd0b48c),
    ],
    shadow: rgb(0x8c6238),
    contour: rgb(0xa8743c),
};

const WHITE: Palette = Palette {
    fields: [rgb(0xeceff1), rgb(0xf1f2f1), rgb(0xe8ebee), rgb(0xe4e9ec), rgb(0xedebe7), rgb(0xf3f4f4)],
    covers: [
        rgb(0x93a09a),
        rgb(0xa5c4d6),
        rgb(0xc3d2d0),
        rgb(0xe3d9b4),
        rgb(0xdcd8d0),
        rgb(0xe9eeef),
        rgb(0xeee9dc),
        rgb(0xc6c5c2),
    ],
    shadow: rgb(0x9aa6b4),
    contour: rgb(0x7d8592),
};

const SHORE: Vec3 = rgb(0x3d6f8e);
const SUNLIGHT: Vec3 = rgb(0xfffbe2);

/// The land at one point, as numbers that can be blended: its covers, and then these.
type Sample = [f32; COVERS + 6];
const HEIGHT: usize = COVERS;
const SLOPE: usize = COVERS + 1;
const LIGHT: usize = COVERS + 2;
const ALONG: usize = COVERS + 3;
const ACROSS: usize = COVERS + 4;
const MOTTLE: usize = COVERS + 5;

pub(super) fn paint(painter: &Painter, patch: Patch) -> Pixmap {
    let (land, map, lattice) = (&painter.land, &painter.map, Lattice { patch, step: STEP });
    let sample = |point, (height, ()), rise: Vec2| -> Sample {
        let (plot, cover) = (on_the_grid(land, point), land.cover(map, point));
        let rest = [height, rise.length(), rise.x + rise.y, plot.x, plot.y, land.noise(8, point, 2.3)];
        from_fn(|nth| if nth < COVERS { cover[nth] } else { rest[nth - COVERS] })
    };
    let palette = [&GREEN, &OCHRE, &SAND, &WHITE][painter.scenery as usize];
    let mut tints = Tints { painter, palette, scale: patch.scale, plot: None, strip: None };
    lattice.paint(&lattice.sample(|point| (land.height(map, point), ()), sample), |land| tints.of(land))
}

/// One square of the grid of fields.
#[derive(Clone, Copy)]
struct Plot {
    place: [i32; 2],
    /// How far its row is shifted.
    shift: f32,
    /// Where it is divided in two.
    split: f32,
    tints: [Vec3; 2],
    is_ploughed_across: bool,
}

struct Tints<'a> {
    painter: &'a Painter,
    palette: &'static Palette,
    scale: f32,
    /// The last pixel's, which is most often the next one's too.
    plot: Option<Plot>,
    strip: Option<(Strip, bool)>,
}

impl Tints<'_> {
    fn has_crops(&mut self, strip: Strip) -> bool {
        let known = self.strip.filter(|last| last.0 == strip);
        self.strip.insert(known.unwrap_or_else(|| (strip, strip.has_crops(self.painter)))).1
    }

    fn plot(&mut self, along: f32, across: f32) -> Plot {
        let row = floor(across);
        let is_here = |plot: &Plot| plot.place == [floor(along + plot.shift), row];
        let plot = self.plot.filter(is_here).unwrap_or_else(|| {
            let shift = shift_of(row);
            let place = [floor(along + shift), row];
            let tints = [1, 2].map(|draw| self.palette.fields[(6.0 * draw_at(place, draw)) as usize]);
            let split = if draw_at(place, 3) < 0.6 { 0.3 + 0.4 * draw_at(place, 4) } else { 1.0 };
            Plot { place, shift, split, tints, is_ploughed_across: draw_at(place, 5) < 0.4 }
        });
        *self.plot.insert(plot)
    }

    /// A field's colour, and its furrows from −1 to 1.
    fn field(&mut self, along: f32, across: f32) -> (Vec3, f32) {
        let plot = self.plot(along, across);
        let within = along + plot.shift - plot.place[0] as f32;
        let to_the_edge =
            (off_whole(within).min((within - plot.split).abs()) * FIELD.x).min(off_whole(across) * FIELD.y);
        let furrow = if plot.is_ploughed_across { across * FIELD.y } else { along * FIELD.x } / FURROW;
        let clearness = (FURROW * self.scale / 3.0 - 0.8).clamp(0.0, 1.0);
        let tint = plot.tints[usize::from(within > plot.split)] * (1.0 - 0.06 * ink(to_the_edge * self.scale, 0.5));
        (tint, (4.0 * off_whole(furrow) - 1.0) * clearness)
    }

    fn of(&mut self, land: &Sample) -> Vec3 {
        let (palette, (field, furrows)) = (self.palette, self.field(land[ALONG], land[ACROSS]));
        let mut colour = field * (1.0 + 0.016 * furrows);
        // A share changes by about this much from one pixel to the next, at a cover's edge.
        let pixel = 0.8 / self.scale;
        let inside = |cover: Cover, softness: f32| inside(land[cover as usize], softness);
        for (cover, softness) in
            [(Cover::Grass, 0.6), (Cover::Sand, 0.5), (Cover::Rock, 0.5), (Cover::Yards, 0.35), (Cover::Marsh, 0.25)]
        {
            if land[cover as usize] > 0.1 {
                colour = colour.lerp(palette.covers[cover as usize], inside(cover, softness));
            }
        }
        if land[Cover::Crops as usize] > 0.01 && self.has_crops(Strip::at(Vec2::new(land[ALONG], land[ACROSS]))) {
            colour = palette.covers[Cover::Crops as usize].lerp(field, 0.45) * (1.0 + 0.05 * furrows);
        }
        colour = colour.lerp(palette.covers[Cover::Wood as usize], inside(Cover::Wood, 0.2));
        colour = self.in_relief(colour * (1.0 + 0.014 * land[MOTTLE]), land);
        let depth = land[Cover::Water as usize];
        if depth > 0.3 {
            let water = palette.covers[Cover::Water as usize] * (1.2 - 0.22 * depth + 0.01 * land[MOTTLE]);
            colour = colour
                .lerp(water, inside(Cover::Water, pixel))
                .lerp(SHORE, 0.8 * ink((depth - EDGE).abs() / pixel, 0.6));
        }
        colour
    }

    fn in_relief(&self, colour: Vec3, land: &Sample) -> Vec3 {
        let light = land[LIGHT] / (0.25 + land[LIGHT].abs());
        let shade = (-0.5 * light).max(0.0) + 0.18 * land[SLOPE].min(0.6);
        let lit = colour.lerp(SUNLIGHT, (0.85 * light).max(0.0)).lerp(self.palette.shadow, shade);
        // Between whole levels, where wide flat ground lies.
        let to_a_contour = off_whole(land[HEIGHT] * CONTOURS_TO_A_LEVEL + 0.5) / CONTOURS_TO_A_LEVEL;
        let pixels = to_a_contour * self.scale / land[SLOPE].max(0.004);
        lit.lerp(self.palette.contour, 0.55 * ink(pixels, (self.scale / 40.0).clamp(0.4, 0.9)))
    }
}
