//! Importing Tiled maps.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use tempfile::TempDir;

use crate::map::Terrain;
use crate::scenario::Checked;
use crate::scenario::tiled::TiledMap;

const TILESET: &str = r#"<tileset firstgid="1" name="t">
    <tile id="0" type="Grassy plain"/> <tile id="1"><image source="art/hex_DeepWater02.png"/></tile>
    <tile id="2"><properties><property name="biome" value="moutain"/></properties></tile> <tile id="3" class="banner"/>
    <wangsets><wangset><wangcolor name="Woods"/><wangtile tileid="4" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>
</tileset>"#;

fn open(attributes: &str, body: &str) -> Result<TiledMap, String> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("map.tmx");
    std::fs::write(
        &path,
        format!(r#"<map tilewidth="32" tileheight="32" hexsidelength="16" {attributes}>{TILESET}{body}</map>"#),
    )
    .unwrap();
    TiledMap::open(&path)
}

fn small(body: &str) -> Result<TiledMap, String> {
    open(r#"orientation="hexagonal" staggeraxis="x" staggerindex="odd" width="3" height="2""#, body)
}

fn csv(ids: &str) -> String {
    format!(r#"<layer name="ground" width="3" height="2"><data encoding="csv">{ids}</data></layer>"#)
}

fn rows(map: Result<TiledMap, String>) -> Vec<String> {
    map.unwrap().to_scenario().map.terrain
}

#[test]
fn every_layout_keeps_its_neighbours_and_is_not_mirrored() {
    for (flat, odd) in [(true, true), (true, false), (false, true), (false, false)] {
        // The middle of each tile in Tiled's pixels, where a town is put.
        let middle = |(x, y): (i32, i32)| {
            let (line, place) = if flat { (x, y) } else { (y, x) };
            let (across, along) = (line * 24 + 16, place * 32 + 16 + if (line % 2 == 1) == odd { 16 } else { 0 });
            if flat { (across, along) } else { (along, across) }
        };
        let points: Vec<_> = (0..5).flat_map(|x| (0..4).map(move |y| (x, y))).map(middle).collect();
        let objects: String =
            points.iter().map(|(x, y)| format!(r#"<object name="{x} {y}" x="{x}" y="{y}"/>"#)).collect();
        let (axis, index) = (if flat { "x" } else { "y" }, if odd { "odd" } else { "even" });
        let attributes =
            format!(r#"orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}" width="5" height="4""#);
        let scenario = open(&attributes, &format!("<objectgroup>{objects}</objectgroup>")).unwrap().to_scenario();
        let cells: Vec<_> = scenario.map.towns.iter().map(|town| town.at).collect();
        assert_eq!(cells.len(), 20);
        for (one, other) in (0..20).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let apart = (points[one].0 - points[other].0).pow(2) + (points[one].1 - points[other].1).pow(2);
            assert_eq!(cells[one].distance(cells[other]) == 1, apart <= 32 * 32, "{axis} {index}");
        }
        let turn = |[a, b, c]: [(i32, i32); 3]| ((b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)).signum();
        let corners = [0, 3, 16];
        assert_eq!(
            turn(corners.map(|nth| points[nth])),
            turn(corners.map(|nth| (cells[nth].hex().x, cells[nth].hex().y)))
        );
        assert!(Checked::of(scenario).setup.is_some());
    }
}

#[test]
fn every_encoding_gives_the_same_map_and_flips_are_ignored() {
    let ids = [1u32, 2 | 0x8000_0000, 3 | 0x1000_0000, 5 | 0xe000_0000, 0, 1];
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let (mut zlib, mut gzip) = (
        flate2::write::ZlibEncoder::new(Vec::new(), Compression::fast()),
        flate2::write::GzEncoder::new(Vec::new(), Compression::fast()),
    );
    zlib.write_all(&bytes).and_then(|()| gzip.write_all(&bytes)).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [("", bytes), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)].map(
        |(compression, bytes)| {
            format!(
                r#"<data encoding="base64" compression="{compression}"> {} </data>"#,
                base64::engine::general_purpose::STANDARD.encode(bytes)
            )
        },
    );
    let plain = format!("<data>{}</data>", ids.map(|id| format!(r#"<tile gid="{id}"/>"#)).concat());
    let layers = packed.into_iter().chain([plain]).map(|data| format!(r#"<layer width="3" height="2">{data}</layer>"#));
    for layer in layers.chain([csv(&ids.map(|id| id.to_string()).join(",\n"))]) {
        assert_eq!(rows(small(&layer)), [".~M", "f~."], "{layer}");
    }
}

#[test]
fn the_topmost_known_tile_wins_and_a_hidden_layer_counts_for_nothing() {
    let hidden = format!(r#"<group visible="0">{}</group>"#, csv("2,2,2,2,2,2"));
    assert_eq!(rows(small(&[csv("5,5,5,5,5,5"), csv("3,4,0,0,0,1"), hidden].concat())), ["Mff", "ff."]);
}

#[test]
fn a_place_with_no_tile_is_sea_unless_it_is_given_a_terrain_and_an_unknown_tile_is_land() {
    let mut map = small(&csv("1,4,0,1,1,0")).unwrap();
    assert!(map.notes[0].contains("no tile there will be sea"));
    assert_eq!(rows(Ok(map.clone())), ["..~", "..~"]);
    map.tiles.get_mut(&0).unwrap().terrain = Some(Terrain::Desert);
    assert_eq!(rows(Ok(map)), ["..d", "..d"]);
}

#[test]
fn an_infinite_map_is_cropped_to_its_tiles() {
    let chunk = |x, ids| format!(r#"<chunk x="{x}" y="-2" width="2" height="2">{ids}</chunk>"#);
    let layer =
        format!(r#"<layer><data encoding="csv">{}{}</data></layer>"#, chunk(-2, "0,0,3,5"), chunk(0, "0,0,5,0"));
    assert_eq!(rows(open(r#"orientation="hexagonal" staggeraxis="x" infinite="1""#, &layer)), ["Mff"]);
}

#[test]
fn a_missing_tileset_is_noted_and_its_tiles_can_be_given_a_terrain() {
    let mut map = small(&format!(r#"<tileset firstgid="20" source="gone.tsx"/>{}"#, csv("21,21,1,1,1,1"))).unwrap();
    assert!(map.notes[0].contains("gone.tsx") && map.tiles[&21].terrain.is_none());
    map.tiles.get_mut(&21).unwrap().terrain = Some(Terrain::Desert);
    assert_eq!(rows(Ok(map)), ["dd.", "..."]);
}

#[test]
fn what_cannot_be_imported_is_refused_by_name() {
    for orientation in ["orthogonal", "isometric", "staggered"] {
        assert!(
            open(&format!(r#"orientation="{orientation}""#), "").unwrap_err().contains(&format!("is {orientation}"))
        );
    }
    assert!(small(&csv("1,2,3")).unwrap_err().contains("\"ground\" cannot be read: it has 3 tiles where 3 × 2 belong"));
    assert!(small("<layer").unwrap_err().contains("not a TMX file"));
}
