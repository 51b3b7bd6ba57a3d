//! The picture of the ground, of a battlefield and of a campaign's map.

use crate::map::{Cell, Feature, Map, Scenery, Terrain};
use crate::painter::{GroundLook, Painter, Patch, Vec2, centre_of};
use crate::scenario::{self, stock};

const BATTLEFIELD: GroundLook = GroundLook::Battlefield(Scenery::Northern);
const CAMPAIGN: GroundLook = GroundLook::Campaign(Scenery::Northern);

fn map_of(name: &str) -> Map {
    scenario::read(stock::text(name).unwrap()).into_result(name).unwrap().theatre.map.clone()
}

fn patch(corner: (f32, f32), pixels: u32) -> Patch {
    Patch { corner: Vec2::from(corner), scale: 16.0, pixels: [pixels; 2] }
}

#[test]
fn patches_that_are_painted_apart_fit_together() {
    for (name, look) in [("quatre-bras-1815", BATTLEFIELD), ("jena-1806", CAMPAIGN)] {
        let painter = Painter::new(&map_of(name), look);
        let (whole, part) = (painter.paint(patch((16.0, 16.0), 256)), painter.paint(patch((24.0, 24.0), 128)));
        let unlike = |&(x, y): &(u32, u32)| {
            whole.pixel(x + 128, y + 128).unwrap().green().abs_diff(part.pixel(x, y).unwrap().green()) > 40
        };
        assert!((0..128).flat_map(|x| (0..128).map(move |y| (x, y))).filter(unlike).count() < 16, "{name}");
    }
}

#[test]
fn an_edit_changes_the_picture_and_the_fingerprint_only_near_it() {
    let painter = |feature| {
        let features = (0..40 * 40).map(|place| feature_at(place, feature)).collect();
        Painter::new(&Map::new(40, 40, vec![Terrain::Clear; 40 * 40]).with_detail(Vec::new(), features), BATTLEFIELD)
    };
    fn feature_at(place: usize, feature: Option<Feature>) -> Option<Feature> {
        feature.filter(|_| place == 2 * 40 + 2)
    }
    let (bare, near, far) = (painter(None), patch((0.0, 0.0), 96), patch((30.0, 30.0), 96));
    // A ford is nothing without its river.
    for edited in Feature::ALL.into_iter().filter(|&feature| feature != Feature::Ford).map(Some).map(painter) {
        assert!(edited.fingerprint(near) != bare.fingerprint(near) && edited.paint(near) != bare.paint(near));
        assert!(edited.fingerprint(far) == bare.fingerprint(far) && edited.paint(far) == bare.paint(far));
    }
}

#[test]
fn the_middle_of_every_hex_of_a_campaign_is_painted_as_sea_or_land_as_it_is() {
    for map in ["sicily-262bc", "egypt-1798"].map(map_of) {
        let whole = Patch::whole(&map, 800);
        let picture = Painter::new(&map, CAMPAIGN).paint(whole);
        for cell in map.cells() {
            let at = (centre_of(cell) - whole.corner) * whole.scale;
            let pixel = picture.pixel(at.x as u32, at.y as u32).unwrap();
            assert_eq!(pixel.blue() > pixel.red(), !map.is_land(cell), "{cell}");
        }
    }
}

#[test]
fn a_campaigns_heights_are_lit_from_the_north_west_and_with_none_its_hills_are() {
    let (summit, plain) = (Cell::new(8, 8), Map::new(17, 17, vec![Terrain::Clear; 17 * 17]));
    let is_high = |cell: Cell| cell.distance(summit) <= 3;
    let heights = plain.cells().map(|cell| 3 * u8::from(is_high(cell))).collect();
    let hills = plain.cells().map(|cell| if is_high(cell) { Terrain::Hills } else { Terrain::Clear }).collect();
    let contrast = |map: &Map| {
        let light = |way: f32| {
            let corner = centre_of(summit) + Vec2::splat(4.0 * way) - 1.0;
            let picture = Painter::new(map, CAMPAIGN).paint(patch(corner.into(), 32));
            picture.pixels().iter().map(|pixel| i32::from(pixel.red())).sum::<i32>() / (32 * 32)
        };
        light(-1.0) - light(1.0)
    };
    assert!(contrast(&plain).abs() < 8);
    assert!(contrast(&plain.clone().with_detail(heights, Vec::new())) > 30);
    assert!(contrast(&Map::new(17, 17, hills)) > 15);
}
