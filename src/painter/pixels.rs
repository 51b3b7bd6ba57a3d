//! Colours a patch pixel by pixel, from samples of the land that are taken less often and blended.

use std::array::from_fn;

use hexx::Vec3;
use tiny_skia::IntSize;

use super::{Patch, Pixmap, Vec2};

/// The share of the ground at which a cover begins.
pub const EDGE: f32 = 0.47;

pub const fn rgb(hex: u32) -> Vec3 {
    Vec3::new((hex >> 16) as f32, (hex >> 8 & 255) as f32, (hex & 255) as f32)
}

/// The points at which the land is sampled.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub patch: Patch,
    /// Pixels between them.
    pub step: u32,
}

impl Lattice {
    /// Hex radii between them.
    pub fn stride(self) -> f32 {
        self.step as f32 / self.patch.scale
    }

    /// Row by row. `survey` gives a height, with anything else that was found on the way to it. `sample` is given those,
    /// and the rise to the east and south.
    pub fn sample<Found: Copy, const N: usize>(
        self,
        survey: impl Fn(Vec2) -> (f32, Found),
        sample: impl Fn(Vec2, (f32, Found), Vec2) -> [f32; N],
    ) -> Vec<Vec<[f32; N]>> {
        let ([wide, high], stride) = (self.patch.pixels.map(|it| it.div_ceil(self.step) as usize + 1), self.stride());
        let at = |x: usize, y: usize| self.patch.corner + Vec2::new(x as f32, y as f32) * stride;
        let row = |y| (0..wide + 2).map(|x| survey(at(x, y) - stride)).collect();
        let found: Vec<Vec<(f32, Found)>> = (0..high + 2).map(row).collect();
        let one = |x: usize, y: usize| {
            let rise = Vec2::new(found[y + 1][x + 2].0 - found[y + 1][x].0, found[y + 2][x + 1].0 - found[y][x + 1].0);
            sample(at(x, y), found[y + 1][x + 1], rise / (2.0 * stride))
        };
        (0..high).map(|y| (0..wide).map(|x| one(x, y)).collect()).collect()
    }

    pub fn paint<const N: usize>(self, samples: &[Vec<[f32; N]>], mut colour: impl FnMut(&[f32; N]) -> Vec3) -> Pixmap {
        let (step, [wide, high]) = (self.step, self.patch.pixels);
        let mut bytes = Vec::with_capacity(4 * (wide * high) as usize);
        let split = |pixel: u32| ((pixel / step) as usize, ((pixel % step) as f32 + 0.5) / step as f32);
        for (row, down) in (0..high).map(split) {
            let line: Vec<[f32; N]> =
                samples[row].iter().zip(&samples[row + 1]).map(|(one, other)| blend(one, other, down)).collect();
            for (col, along) in (0..wide).map(split) {
                let colour = colour(&blend(&line[col], &line[col + 1], along));
                bytes.extend([colour.x as u8, colour.y as u8, colour.z as u8, 255]);
            }
        }
        IntSize::from_wh(wide, high).and_then(|size| Pixmap::from_vec(bytes, size)).expect("a patch is never empty")
    }
}

fn blend<const N: usize>(one: &[f32; N], other: &[f32; N], part: f32) -> [f32; N] {
    from_fn(|nth| one[nth] + (other[nth] - one[nth]) * part)
}

/// How far a point is inside a cover that has this share of the ground round it, from 0 to 1 across an edge of this softness.
pub fn inside(share: f32, softness: f32) -> f32 {
    ((share - EDGE) / softness + 0.5).clamp(0.0, 1.0)
}

/// How much of a pixel a line covers, at this many pixels from its middle.
pub fn ink(pixels: f32, half_width: f32) -> f32 {
    (half_width + 0.5 - pixels).clamp(0.0, 1.0)
}

/// From 0 at whole numbers to 0.5 between them.
pub fn off_whole(number: f32) -> f32 {
    let part = number - floor(number) as f32;
    part.min(1.0 - part)
}

/// Much quicker than the library's, on processors with no instruction for it.
pub fn floor(number: f32) -> i32 {
    number as i32 - i32::from(number < 0.0)
}
