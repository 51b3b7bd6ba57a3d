//! Importing Tiled maps.

use std::io::Write;
use std::path::Path;

use base64::Engine;
use flate2::Compression;
use tempfile::TempDir;

use crate::map::{Cell, RoadClass, Terrain};
use crate::scenario::Checked;
use crate::scenario::format::Scenario;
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
    let zstd = zstd::encode_all(&bytes[..], 1).unwrap();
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

fn sample(name: &str) -> TiledMap {
    TiledMap::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/faults/tiled").join(name)).unwrap()
}

/// As "Aue 0.0, Oberau 4.3", without the camps.
fn towns(scenario: &Scenario) -> String {
    let named = scenario.map.towns.iter().filter(|town| town.owner.is_none());
    named.map(|town| format!("{} {}.{}", town.name, town.at.col, town.at.row)).collect::<Vec<_>>().join(", ")
}

/// On 20 × 10 hexes, where the middle of the one at `col`, `row` is at 16 + 24 `col`, and in an even column 16 + 32 `row`.
fn wide(body: &str) -> TiledMap {
    open(r#"orientation="hexagonal" staggeraxis="x" width="20" height="10""#, body).unwrap()
}

/// Several files in one folder, the map first.
fn open_files(files: &[(&str, &[u8])]) -> Result<TiledMap, String> {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    TiledMap::open(&folder.path().join(files[0].0))
}

const SMALL: &str = r#"<map orientation="hexagonal" staggeraxis="x" width="3" height="2" tilewidth="32" tileheight="32" hexsidelength="16">"#;

#[test]
fn a_polygon_stands_at_its_middle_and_a_template_lends_its_name_and_tile() {
    assert_eq!(towns(&sample("polygon.tmx").to_scenario()), "Anchor 0.0, Oberau 4.3");
    assert_eq!(towns(&sample("template.tmx").to_scenario()), "Anchor 0.0, Oberau 4.3, Village 6.5");
}

#[test]
fn an_object_stands_where_tiled_draws_it() {
    let town = |before: &str, object: &str| {
        towns(&wide(&format!(r#"{before}<objectgroup><object name="A" {object}/></objectgroup>"#)).to_scenario())
    };
    let set = |attributes, body| {
        format!(r#"<tileset firstgid="9" tilewidth="96" tileheight="64" {attributes}>{body}</tileset>"#)
    };
    let (shape, tile) = (r#"x="160" y="144" width="96" height="64""#, r#"gid="9" x="160" y="144""#);
    assert_eq!(town("", shape), "A 8.5");
    assert_eq!(town("", &format!(r#"{shape} rotation="180""#)), "A 4.3");
    assert_eq!(town("", r#"x="160" y="144" width="128" height="96" rotation="90""#), "A 4.6");
    assert_eq!(town(&set("", ""), tile), "A 8.3");
    assert_eq!(town(&set(r#"objectalignment="center""#, ""), tile), "A 6.4");
    assert_eq!(town(&set(r#"objectalignment="topright""#, ""), tile), "A 4.5");
    assert_eq!(town(&set("", r#"<tileoffset x="48" y="32"/>"#), tile), "A 10.4");
    assert_eq!(town("", &format!(r#"{shape} visible="0""#)), "");
}

#[test]
fn objects_keep_their_hexes_in_a_group_that_is_shifted_with_its_tiles() {
    let objects = r#"<objectgroup offsetx="48"><object name="A" x="16" y="16"/></objectgroup>"#;
    let map = small(&format!(r#"<group offsetx="500" offsety="300">{}{objects}</group>"#, csv("1,1,1,1,1,1")));
    assert_eq!(towns(&map.unwrap().to_scenario()), "A 2.0");
}

#[test]
fn hexes_of_an_odd_size_lie_in_whole_pixels_as_tiled_has_them() {
    let map = r#"<map orientation="hexagonal" staggeraxis="x" width="100" height="100" tilewidth="32" tileheight="27"
        hexsidelength="15"><objectgroup><object name="A" x="2085" y="2353"/></objectgroup></map>"#;
    assert_eq!(towns(&open_files(&[("map.tmx", map.as_bytes())]).unwrap().to_scenario()), "A 90.90");
}

#[test]
fn a_named_line_is_a_river_and_a_text_is_no_town() {
    let map = sample("lines.tmx");
    let scenario = map.to_scenario();
    assert_eq!(towns(&scenario), "Bavaria 4.2, Aue 0.0");
    let [river] = &scenario.map.rivers[..] else { panic!() };
    assert_eq!((river.name.as_str(), &river.through[..]), ("Danube", &[Cell::new(0, 0), Cell::new(6, 4)][..]));
    assert!(map.notes.iter().any(|note| note.starts_with("\"Title\" is left out")));
    assert!(Checked::of(scenario).setup.is_some());
}

#[test]
fn a_line_from_town_to_town_is_a_road_unless_it_is_called_a_river() {
    let line = |attributes, points| format!(r#"<object {attributes}><polyline points="{points}"/></object>"#);
    let body = [
        r#"<object name="A" x="16" y="48"/><object name="B" x="112" y="48"/><object name="C" x="352" y="48"/>"#.into(),
        line(r#"name="Via Appia""#, "16,16 112,48 352,48"),
        line(r#"name="Main road""#, "16,48 200,300 352,48"),
        line(r#"name="Ilm" class="river""#, "112,48 352,48"),
        line(r#"name="Saale""#, "208,-900 208,2000"),
        line(r#"name="Lost road""#, "16,48 16,300"),
    ];
    let map = wide(&format!("<objectgroup>{}</objectgroup>", body.concat()));
    let scenario = map.to_scenario();
    let roads = scenario
        .map
        .roads
        .iter()
        .map(|road| (road.between.0.clone() + &road.between.1, road.class, road.legs.0, road.river));
    let expected =
        [("AB", RoadClass::Minor, 1, false), ("BC", RoadClass::Minor, 2, true), ("AC", RoadClass::Major, 3, true)];
    assert_eq!(Vec::from_iter(roads), expected.map(|(ends, class, legs, river)| (ends.to_owned(), class, legs, river)));
    assert_eq!(Vec::from_iter(scenario.map.rivers.iter().map(|river| &river.name)), ["Ilm", "Saale"]);
    assert_eq!(scenario.map.rivers[1].through, [Cell::new(8, 0), Cell::new(8, 9)]);
    assert!(map.notes.contains(&"\"Lost road\" is left out: a road must join two towns.".into()));
    assert!(Checked::of(scenario).setup.is_some());
}

#[test]
fn towns_of_one_name_are_numbered() {
    let names = ["Mill", "Mill 2", "MILL", "Mill"].iter().zip((16..).step_by(48));
    let objects: String = names.map(|(name, x)| format!(r#"<object name="{name}" x="{x}" y="16"/>"#)).collect();
    let scenario = wide(&format!("<objectgroup>{objects}</objectgroup>")).to_scenario();
    assert_eq!(towns(&scenario), "Mill 0.0, Mill 2 2.0, MILL 3 4.0, Mill 4 6.0");
}

#[test]
fn a_tileset_named_for_two_terrains_leaves_its_tiles_unknown() {
    let map = sample("sheet.tmx");
    assert_eq!(Vec::from_iter(map.tiles.values().map(|tile| tile.terrain)), [None; 4]);
    assert_eq!(rows(Ok(map)), ["....", "...."]);
}

#[test]
fn the_most_specific_hint_decides_a_terrain() {
    let terrain = |set: &str, tile: &str, layer: &str| {
        let layers = csv("9,10,11,9,9,9") + &csv("9,0,0,0,0,0").replace("ground", layer);
        small(&format!(r#"<tileset firstgid="9" name="{set}">{tile}</tileset>{layers}"#)).unwrap().tiles[&9].terrain
    };
    let class = |class: &str| terrain("Water", &format!(r#"<tile id="0" class="{class}"/>"#), "Hills");
    assert_eq!([terrain("Water", "", "top"), terrain("Water", "", "Woods")], [Terrain::Sea, Terrain::Forest].map(Some));
    assert_eq!(terrain("Water", "", "Woods and hills"), None);
    assert_eq!(
        ["grass_trees", "rocky desert", "mountain pass", "grassy hills"].map(class),
        [Terrain::Forest, Terrain::Desert, Terrain::Pass, Terrain::Hills].map(Some)
    );
    assert_eq!(["sand_water", "grass and sea", "house"].map(class), [None; 3]);
    let properties = r#"<tile id="0"><properties><property name="a" value="wood"/><property name="tint" type="color" value=""/>
        <property name="terrain" value="desert"/></properties></tile>"#;
    assert_eq!(terrain("Water", properties, "Hills"), Some(Terrain::Desert));
}

#[test]
fn a_broken_tileset_or_a_missing_or_circular_template_costs_only_what_it_held() {
    let objects = r#"<object name="A" template="gone.tx" x="16" y="16"/><object template="self.tx" x="64" y="16"/>"#;
    let sets = r#"<tileset firstgid="1" source="water.tsj"/><tileset firstgid="2" source="odd.tsx"/><tileset firstgid="3" source=".\big.tsx"/>"#;
    let map = format!("{SMALL}{sets}{}<objectgroup>{objects}</objectgroup></map>", csv("2,2,3,1,1,1"));
    let map = open_files(&[
        ("map.tmx", map.as_bytes()),
        ("water.tsj", b"{}"),
        ("odd.tsx", br#"<tileset><tile id="x"/></tileset>"#),
        ("big.tsx", br#"<tileset name="Woods" tilecount="4000000000"><image source="a.png"/></tileset>"#),
        ("self.tx", br#"<template><object name="B" template="self.tx"/></template>"#),
    ])
    .unwrap();
    assert_eq!(map.notes.len(), 3, "{:?}", map.notes);
    assert_eq!(towns(&map.to_scenario()), "A 0.0, B 2.0");
    assert_eq!(rows(Ok(map)), ["..f", "~~~"]);
}

#[test]
fn a_tile_of_no_tileset_is_unknown_and_keeps_its_id() {
    let map = open_files(&[("map.tmx", format!("{SMALL}{}</map>", csv("7,7,7,7,7,7,")).as_bytes())]).unwrap();
    assert_eq!(Vec::from_iter(map.tiles.iter().map(|(&id, tile)| (id, tile.terrain, tile.uses))), [(7, None, 6)]);
}

#[test]
fn a_map_is_read_in_the_encoding_that_it_states_and_is_otherwise_utf_8() {
    let map = format!(r#"{SMALL}<objectgroup><object name="Liège" x="16" y="16"/></objectgroup></map>"#);
    let town = |bytes: &[u8]| open_files(&[("map.tmx", bytes)]).map(|map| towns(&map.to_scenario()));
    let western = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let utf_16: Vec<u8> = format!("\u{feff}{map}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let declared =
        western(&format!(r#"<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE map SYSTEM "map.dtd">{map}"#));
    for bytes in [format!("\u{feff}{map}").into_bytes(), utf_16, declared] {
        assert_eq!(town(&bytes).unwrap(), "Liège 0.0");
    }
    assert!(
        town(&western(&map.replace("<objectgroup>", "\n<objectgroup>")))
            .unwrap_err()
            .contains("map.tmx:2:30: error: This is not UTF-8 text")
    );
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, western(&map)).unwrap();
    let named = TiledMap::open_as(file.path(), Some(encoding_rs::WINDOWS_1252));
    assert_eq!(towns(&named.unwrap().to_scenario()), "Liège 0.0");
}

#[test]
fn no_control_character_in_a_map_reaches_a_name_a_note_or_an_error() {
    let odd = "a&#27;[2J&#x9b;b";
    let sets = format!(
        r#"<tileset firstgid="9" name="{odd}"><tile id="1" class="{odd}"/></tileset><tileset firstgid="20" source="{odd}"/>"#
    );
    let objects =
        format!(r#"<objectgroup><object name="{odd}" x="16" y="16"/><object name="{odd}" x="-99"/></objectgroup>"#);
    let map = small(&[sets, csv("9,10,20,1,1,1"), objects].concat()).unwrap();
    let error = small(&csv("1").replace("ground", odd)).unwrap_err();
    let names = map.tiles.range(9..).map(|(_, tile)| tile.name.clone());
    let texts: Vec<String> = names.chain(map.notes.clone()).chain([error, towns(&map.to_scenario())]).collect();
    assert_eq!(texts.len(), 7);
    assert!(texts.iter().all(|text| text.contains("a␛[2J\u{fffd}b")), "{texts:?}");
}

#[test]
fn past_a_limit_a_map_is_refused_with_the_limit() {
    let nested =
        |depth: usize| small(&["<group>".repeat(depth), csv("3,3,3,3,3,3"), "</group>".repeat(depth)].concat());
    assert_eq!(rows(nested(97)), ["MMM", "MMM"]);
    assert!(nested(200_000).unwrap_err().contains("over 100 deep"));
    assert!(small(&"<tileset/>".repeat(1000)).unwrap_err().contains("over 1000 tilesets"));
    let zeros = |size: usize, bytes: usize| {
        let packed =
            base64::engine::general_purpose::STANDARD.encode(zstd::encode_all(&vec![0; bytes][..], 1).unwrap());
        format!(
            r#"<layer width="{size}" height="{size}"><data encoding="base64" compression="zstd">{packed}</data></layer>"#
        )
    };
    assert!(small(&zeros(2, 4_000_000)).unwrap_err().contains("it has 5 tiles where 2 × 2 belong"));
    assert!(small(&zeros(1000, 4_000_000).repeat(33)).unwrap_err().contains("over 32,000,000 tiles"));
    assert!(open(r#"orientation="hexagonal" width="4000000000" height="1""#, "").unwrap_err().contains("most is 1000"));
}
