//! `import` and `export`.

use super::{Folder, WESTBURG};

const MAP: &str = r#"<map orientation="hexagonal" staggeraxis="x" staggerindex="odd" width="4" height="1" tilewidth="32" tileheight="28" hexsidelength="16">
    <tileset firstgid="1" source="missing.tsx"/>
    <layer width="4" height="1"><data encoding="csv">1,2,2,1</data></layer>
    <objectgroup><object name="Liège &quot;West&quot;" x="16" y="14"/><object name="East" x="88" y="28"/></objectgroup>
</map>"#;

#[test]
fn import_writes_a_scenario_that_plays_and_takes_corrections() {
    let folder = Folder::new();
    folder.write("map.tmx", MAP);
    assert!(folder.output("import map.tmx --tile 2=Forest --out map.ron").contains("missing.tsx"));
    let text = folder.read("map.ron");
    assert!(text.contains("\".ff.\"") && text.contains(r#"(name: "Liège \"West\"", at: (0, 0))"#), "{text}");
    assert_eq!(folder.json("run map.ron --ai all=cadet --turns 1")["turns"][0]["turn"], 1);
}

#[test]
fn import_refuses_what_it_cannot_use() {
    let folder = Folder::new();
    folder.write("square.tmx", MAP.replace("hexagonal", "orthogonal"));
    folder.assert_fails("import square.tmx --out x.ron", 2, "square.tmx: This map is orthogonal");
    folder.assert_fails("import square.tmx --tile 2=forrest --out x.ron", 2, "Did you mean \"forest\"?");
    assert!(!folder.path("x.ron").exists());
}

#[test]
fn export_keeps_an_unedited_files_bytes() {
    let folder = Folder::new();
    let notepad: Vec<u8> =
        format!("\u{feff}{}", WESTBURG.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("notepad.ron", &notepad);
    folder.output("export notepad.ron --out copy.ron");
    assert!(std::fs::read(folder.path("copy.ron")).unwrap() == notepad);
    folder.assert_fails("export w.ron --out nowhere/w.ron", 1, "Cannot write");
}

#[test]
fn the_scenario_exported_from_a_save_gives_the_same_game() {
    let folder = Folder::new();
    let first = folder.json("run w.ron --ai all=random --turns 3 --save game.save");
    folder.output("export game.save --out again.ron");
    assert!(!folder.read("again.ron").contains("rules"));
    assert_eq!(folder.json("run again.ron --ai all=random --turns 3"), first);
}

#[test]
fn edit_names_what_is_wrong_with_a_file_it_cannot_open() {
    let folder = Folder::new();
    folder.write("typo.ron", WESTBURG.replace("last_turn", "last_trun"));
    folder.assert_fails("edit typo.ron", 2, "typo.ron:7:5: error: There is no field \"last_trun\"");
}
