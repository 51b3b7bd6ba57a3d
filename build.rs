//! Lists the files of the in-game manual: the pages under `docs/`, and the pictures and sources that they link to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const FOR_DEVELOPERS: [&str; 3] = ["docs/architecture.md", "docs/measurements.md", "docs/save-format.md"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    widen_the_stack();
    if env::var_os("CARGO_FEATURE_GUI").is_none() {
        return Ok(());
    }
    // Cargo follows the embedded files by itself; this is for a page that is new.
    println!("cargo::rerun-if-changed=docs");
    let mut paths = BTreeSet::new();
    for entry in fs::read_dir("docs")? {
        let page = format!("docs/{}", entry?.file_name().to_string_lossy());
        if page.ends_with(".md") && !FOR_DEVELOPERS.contains(&page.as_str()) && !page.starts_with("docs/.") {
            paths.extend(linked_files(&fs::read_to_string(&page)?));
            paths.insert(page);
        }
    }
    let entry = |path| format!("({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n");
    let list = format!("&[\n{}]\n", paths.iter().map(entry).collect::<String>());
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(PathBuf::from(out).join("manual_files.rs"), list)
}

/// Windows gives the main thread 1 MB. The limit on how deeply a file may nest counts on the 8 MB of other systems.
fn widen_the_stack() {
    let target = |part| env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    if target("OS") == "windows" {
        let flag = if target("ENV") == "msvc" { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{}", 8 << 20);
    }
}

fn linked_files(page: &str) -> impl Iterator<Item = String> {
    page.split("](")
        .skip(1)
        .filter_map(|rest| rest.split([')', '#']).next())
        .map(|target| target.strip_prefix("../").map_or_else(|| format!("docs/{target}"), str::to_owned))
        .filter(|path| !path.ends_with(".md") && Path::new(path).is_file())
}
