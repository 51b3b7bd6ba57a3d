//! Every import points down the table of layers in docs/architecture.md, and none goes round in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Below every layer, and open to all.
const HELPERS: [&str; 2] = ["files", "text"];
/// Above every layer. Only a test can import `tests`, so any layer's may.
const ROOTS: [&str; 4] = ["api", "lib", "main", "tests"];

/// From the top down.
fn layers() -> Vec<&'static str> {
    let page = include_str!("../../docs/architecture.md");
    let section = page.split("\n## ").find(|section| section.starts_with("Layers")).unwrap();
    section.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).chain(HELPERS).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(folder) => folder.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|ending| ending == "rs").then(|| path.to_owned())),
    }
}

/// What a file names in a folder such as `crate::app::`, from which it is `depth` modules down.
fn imports(source: &str, folder: &str, depth: usize) -> Vec<String> {
    let code = |text: &str| text.lines().flat_map(|line| line.split("//").next()).collect::<Vec<_>>().join(" ");
    let (own, tests) = source.split_once("mod tests {").unwrap_or((source, ""));
    let from_the_folder = |text, depth| code(text).replace(&"super::".repeat(depth), folder);
    let code = from_the_folder(own, depth) + &from_the_folder(tests, depth + 1);
    code.split(folder).skip(1).flat_map(first_names).collect()
}

/// The modules from a folder down to a file in it.
fn module(folder: &Path, file: &Path) -> Vec<String> {
    let path = file.strip_prefix(folder).unwrap().with_extension("");
    path.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod").collect()
}

/// `a` of `a::b`, and `a` and `d` of `{a::{b, c}, d}`.
fn first_names(path: &str) -> Vec<String> {
    let name = |path: &str| {
        path.trim_start().chars().take_while(|&letter| letter.is_alphanumeric() || letter == '_').collect()
    };
    let (mut names, mut braces) = (vec![name(path)], 0);
    for (at, letter) in path.char_indices() {
        braces += i32::from(letter == '{') - i32::from(letter == '}');
        match (braces, letter) {
            (0, _) => break,
            (1, '{' | ',') => names.push(name(&path[at + 1..])),
            _ => {}
        }
    }
    names.retain(|name: &String| !name.is_empty());
    names
}

#[test]
fn imports_are_found_however_they_are_written() {
    let source = "use crate::{ai::{duel, field}, files,}; // crate::cli
        use super::super::game::View; use super::sibling; fn f() { crate::map::f(1, 2) }
        mod tests { use super::super::sibling; }";
    assert_eq!(imports(source, "crate::", 2), ["ai", "files", "game", "map"]);
}

#[test]
fn every_import_points_down_the_layers() {
    let (root, layers) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), layers());
    let rank = |name: &str| layers.iter().position(|layer| *layer == name);
    let mut faults = Vec::new();
    for path in sources(&root) {
        let module = module(&root, &path);
        if ROOTS.contains(&module[0].as_str()) {
            continue;
        }
        let own = rank(&module[0]).unwrap_or_else(|| panic!("{} is not in the table of layers", module[0]));
        let upward = |name: &String| name != "tests" && rank(name).is_none_or(|theirs| theirs < own);
        let imported = imports(&fs::read_to_string(&path).unwrap(), "crate::", module.len());
        faults.extend(imported.into_iter().filter(upward).map(|name| format!("{} imports {name}", path.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Those that are left once every part that imports none of the rest has been taken away, over and over.
fn in_circles(mut parts: BTreeMap<String, BTreeSet<String>>) -> Vec<String> {
    let is_a_leaf = |parts: &BTreeMap<_, BTreeSet<_>>, part: &String| {
        parts[part].iter().all(|used| used == part || !parts.contains_key(used))
    };
    while let Some(leaf) = parts.keys().find(|part| is_a_leaf(&parts, part)).cloned() {
        parts.remove(&leaf);
    }
    parts.into_keys().collect()
}

#[test]
fn a_circle_is_found() {
    let parts = [("a", "b"), ("b", "c"), ("c", "a"), ("d", "d"), ("e", "d")];
    assert_eq!(in_circles(parts.map(|(part, used)| (part.into(), [used.into()].into())).into()), ["a", "b", "c"]);
}

#[test]
fn the_parts_of_the_window_and_of_the_computer_import_each_other_in_no_circle() {
    for layer in ["app", "ai"] {
        let (folder, mut parts) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer), BTreeMap::<_, BTreeSet<_>>::new());
        for path in sources(&folder) {
            let module = module(&folder, &path);
            if let Some(part) = module.first().filter(|_| module.iter().all(|name| name != "tests")) {
                let source = fs::read_to_string(&path).unwrap();
                let own = source.split("mod tests {").next().unwrap();
                parts.entry(part.clone()).or_default().extend(imports(own, &format!("crate::{layer}::"), module.len()));
            }
        }
        assert!(parts.values().flatten().count() > 3, "{parts:?}");
        assert_eq!(in_circles(parts), [""; 0], "in {layer}");
    }
}
