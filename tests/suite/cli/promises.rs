//! The names that scripts rely on. These lists may grow, but nothing that is released may leave them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{Folder, each};

const FLAGS: [(&str, &str); 11] = [
    ("", "--help --version"),
    ("play", "--ai --seed --hotseat --encoding"),
    ("edit", "--encoding"),
    ("list", ""),
    ("check", "--encoding"),
    ("run", "--orders --turns --ai --seed --battles --view --save --json --encoding --orders-encoding"),
    ("replay", "--encoding"),
    ("duel", "--ai --against --games --seed --json --encoding"),
    ("generate", "--seed --towns --divisions --weeks --out"),
    ("import", "--tile --out"),
    ("export", "--out --encoding"),
];

/// Each object's path, then its keys with their types. `?` allows null.
const RUN: &str = "
    turns: turn=integer date=text hash=text weather=text?
    turns.commands: name=text side=text kind=text town=text? hex=integer strength=integer fatigued=flag routed=flag
    turns.commands: garrison=flag disorder=integer supply=integer? trains=integer regiments=text squadrons=text
    turns.commands: aboard=text?
    turns.roads: between=text used=integer capacity=integer
    turns.events: kind=text text=text date=text known_to=text
    turns.reports: side=text town=text? hex=integer date=text text=text
    turns.scores: side=text points=integer
    turns.cities: name=text owner=text? walls=decimal stores=integer tax=integer invested=flag blockaded=flag
    turns.treasuries: side=text talents=integer spare_stores=integer
    turns.characters: name=text side=text town=text? hex=integer post=text active=flag wounded=flag
    turns.characters.ratings: command=integer siege=integer scouting=integer
    turns.armies: name=text side=text will=integer broken=flag
    turns.events: winner=text
    turns.events.forces: side=text men=integer lost=integer prisoners=integer
    result: winner=text? winners=text grade=text reason=text story=text
    result.armies: name=text side=text men=integer lost=integer";

const DUEL: &str = "
    : games=integer wins=integer losses=integer draws=integer
    wins_by_side: side=text wins=integer";

const EVENT_KINDS: &str = "march wait column courier retreat sighting contact skirmish battle overrun treaty garrison siege \
    assault plunder capture forage supply treasury weather embark landing port upkeep sea_fight wreck prize condition \
    attrition transfer reinforcement lost character fire charge melee rout result";
const COMMAND_KINDS: [&str; 8] =
    ["infantry", "mixed", "cavalry", "headquarters", "lone regiment", "fleet", "armada", "task force"];

/// The types found under each path. A list counts as its items.
fn survey(value: &Value, path: &str, found: &mut BTreeMap<String, BTreeSet<&'static str>>) {
    let kind = match value {
        Value::Array(items) => return items.iter().for_each(|item| survey(item, path, found)),
        Value::Object(fields) => return fields.iter().for_each(|(key, item)| survey(item, &within(path, key), found)),
        Value::Null => "null",
        Value::Bool(_) => "flag",
        Value::Number(number) if number.is_f64() => "decimal",
        Value::Number(_) => "integer",
        Value::String(_) => "text",
    };
    found.entry(path.into()).or_default().insert(kind);
}

fn within(path: &str, key: &str) -> String {
    format!("{path}.{key}").trim_start_matches('.').into()
}

fn assert_shape(outputs: &[Value], shape: &str) {
    let mut found = BTreeMap::new();
    outputs.iter().for_each(|output| survey(output, "", &mut found));
    for (object, fields) in shape.lines().filter_map(|line| line.trim().split_once(':')) {
        for (key, kind) in fields.split_whitespace().map(|field| field.split_once('=').unwrap()) {
            let path = within(object, key);
            let mut kinds = found.remove(&path).unwrap_or_default();
            if kind.ends_with('?') {
                kinds.remove("null");
            }
            assert_eq!(kinds, [kind.trim_end_matches('?')].into(), "{path}");
        }
    }
    assert!(found.is_empty(), "new keys are promises too; list them here: {found:?}");
}

#[test]
fn every_command_keeps_its_flags() {
    let folder = Folder::new();
    for (command, flags) in FLAGS {
        let help = folder.output(&format!("{command} --help"));
        let offered: Vec<&str> = help.split_whitespace().collect();
        flags.split_whitespace().for_each(|flag| assert!(offered.contains(&flag), "{command} {flag}"));
    }
    folder
        .output("run w.ron --turns 0 --ai all=idle --ai all=random --ai all=cadet --ai Red=general --ai Blue=marshal");
}

#[test]
fn the_json_of_run_keeps_its_keys_their_types_and_its_kinds() {
    let folder = Folder::new();
    folder.write("weeks.ron", include_str!("../../data/format-1/weeks.ron"));
    folder.write("weeks.orders", include_str!("../../data/format-1/weeks.orders"));
    folder.write("battle.ron", include_str!("../../data/format-1/battle.ron"));
    let runs = ["weeks.ron --orders weeks.orders", "weeks.ron --view Blue", "battle.ron"];
    let reports = runs.map(|run| folder.json(&format!("run {run}")));
    assert_shape(&reports, RUN);
    for turn in reports.iter().flat_map(|report| report["turns"].as_array().unwrap()) {
        for kind in each(&turn["events"], "kind") {
            assert!(EVENT_KINDS.split_whitespace().any(|known| kind == known), "{kind}");
        }
        for kind in each(&turn["commands"], "kind") {
            assert!(COMMAND_KINDS.iter().any(|known| kind == known), "{kind}");
        }
    }
}

#[test]
fn the_json_of_duel_keeps_its_keys_and_their_types() {
    assert_shape(&[Folder::new().json("duel w.ron --ai idle --against idle --games 1 --seed 2")], DUEL);
}
