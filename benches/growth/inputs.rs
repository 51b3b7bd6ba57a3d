//! For each row, its files at one size and the command that is timed.

use std::path::Path;

use crate::Result;
use crate::process::{self, Cost, Work};

/// A command line.
pub struct Job {
    arguments: Vec<String>,
    expected_status: i32,
}

impl Job {
    /// `options` are between spaces, and each of the `files` takes the place of a `{}`.
    fn new(options: &str, files: &[&str]) -> Self {
        let mut files = files.iter().copied();
        let arguments = options.split(' ').filter_map(|word| if word == "{}" { files.next() } else { Some(word) });
        Self { arguments: arguments.map(String::from).collect(), expected_status: 0 }
    }

    pub fn run(&self) -> Result<Cost> {
        process::run(Work::CommandLine, &self.arguments, self.expected_status)
    }
}

fn path(folder: &Path, name: String) -> String {
    folder.join(name).display().to_string()
}

fn write(folder: &Path, name: String, text: String) -> Result<String> {
    let file = path(folder, name);
    std::fs::write(&file, text)?;
    Ok(file)
}

/// With half as many towns as divisions.
fn generated(folder: &Path, divisions: usize, in_weeks: bool) -> Result<String> {
    let (turns, option) = if in_weeks { ("weeks", " --weeks") } else { ("days", "") };
    let file = path(folder, format!("{turns}-{divisions}.ron"));
    let options = format!("generate --towns {} --divisions {divisions} --out {{}}{option}", divisions / 2);
    Job::new(&options, &[&file]).run()?;
    Ok(file)
}

pub fn days(folder: &Path, divisions: usize, level: &str) -> Result<Job> {
    Ok(Job::new(&format!("run {{}} --ai all={level} --turns 5"), &[&generated(folder, divisions, false)?]))
}

pub fn weeks(folder: &Path, divisions: usize, level: &str) -> Result<Job> {
    Ok(Job::new(&format!("run {{}} --ai all={level} --turns 3"), &[&generated(folder, divisions, true)?]))
}

/// All of Blue is sent to the town in the middle of the map, for which the campaign is named.
pub fn gathering(folder: &Path, commands: usize) -> Result<Job> {
    // Each side has half of the divisions, a headquarters to every five, and one over them all.
    let scenario = generated(folder, (commands - 1) * 5 / 3, false)?;
    let text = std::fs::read_to_string(&scenario)?;
    let named = text.split_once("name: \"The ").and_then(|(_, rest)| rest.split_once(" Campaign\""));
    let (goal, _) = named.ok_or("The generated campaign is not named for a town.")?;
    let sheet = write(folder, format!("gather-{commands}.orders"), format!("staff: gather {goal}, with Blue Army HQ"))?;
    Ok(Job::new("run {} --orders {} --turns 1", &[&scenario, &sheet]))
}

pub fn misspelt(folder: &Path, lines: usize) -> Result<Job> {
    let text = (1..=lines).map(|number| format!("Blue {number}th Infantyr: hold\n")).collect();
    let sheet = write(folder, format!("misspelt-{lines}.orders"), text)?;
    let job = Job::new("run {} --orders {} --turns 1", &[&generated(folder, lines, false)?, &sheet]);
    Ok(Job { expected_status: 2, ..job })
}

/// A headquarters, and under it corps of five of a `kind` each, in one place.
fn army(side: &str, divisions: usize, kind: &str, at: &str, orders: &str) -> String {
    let (top, seat, corps) = match kind.starts_with("Fleet") {
        // A task force stays on land.
        true => ("TaskForce", if side == "Blue" { "Town(\"West\")" } else { "Town(\"East\")" }, "Armada"),
        false => ("Headquarters", at, "Headquarters"),
    };
    let mut commands = format!("(name: \"{side}\", kind: {top}, at: {seat}, orders: {orders:?}),\n");
    for number in 0..divisions {
        let superior = format!("{side} Corps {}", number / 5);
        if number % 5 == 0 {
            commands += &format!("(name: {superior:?}, kind: {corps}, at: {at}, under: {side:?}),\n");
        }
        commands += &format!("(name: \"{side} {number}\", kind: {kind}, at: {at}, under: {superior:?}),\n");
    }
    commands
}

/// Three towns on a road along a coast. Red holds the middle one, of which `middle` says more.
fn coast(turn: &str, middle: &str, blue: &str, red: &str) -> String {
    format!(
        r#"Scenario(format: 1, name: "Crowd", start: "1809-06-12", turn: {turn}, last_turn: 9, hexes_per_leg: 4,
        map: (terrain: [".........", ".........", "~~~~~~~~~", "~~~~~~~~~"],
            towns: [(name: "West", at: (0, 1), owner: "Blue", port: true), (name: "East", at: (8, 1), owner: "Red", port: true),
                (name: "Middle", at: (4, 1), owner: "Red", {middle})],
            roads: [(between: ("West", "Middle"), class: Major), (between: ("Middle", "East"), class: Major)]),
        objectives: [(town: "Middle", points: 5)],
        sides: [(name: "Blue", commander: "Blue", bases: ["West"], commands: [{blue}]),
            (name: "Red", commander: "Red", bases: ["East"], commands: [{red}])])"#
    )
}

pub fn battle(folder: &Path, divisions: usize) -> Result<Job> {
    let [blue, red] =
        ["Blue", "Red"].map(|side| army(side, divisions / 2, "Infantry", "Town(\"Middle\")", "stance attack"));
    let scenario = write(folder, format!("battle-{divisions}.ron"), coast("Day", "", &blue, &red))?;
    Ok(Job::new("run {} --turns 3", &[&scenario]))
}

pub fn assault(folder: &Path, divisions: usize) -> Result<Job> {
    let blue = army("Blue", divisions, "Infantry", "Town(\"Middle\")", "city assault regardless");
    let red = r#"(name: "Red", kind: Infantry, at: Town("East")), (name: "Guard", kind: Infantry, at: Town("Middle"), garrison: true)"#;
    let text = coast("Week", "city: (walls: 3, garrison: 12)", &blue, red);
    Ok(Job::new("run {} --turns 1", &[&write(folder, format!("assault-{divisions}.ron"), text)?]))
}

pub fn sea_fight(folder: &Path, fleets: usize) -> Result<Job> {
    let fleet = r#"Fleet, squadrons: [(kind: "Ships of the line"), (kind: "Ships of the line")]"#;
    let [blue, red] = ["Blue", "Red"].map(|side| army(side, fleets / 2, fleet, "Hex(4, 3)", "fleet-stance attack"));
    let scenario = write(folder, format!("sea-fight-{fleets}.ron"), coast("Day", "", &blue, &red))?;
    Ok(Job::new("run {} --turns 3", &[&scenario]))
}

/// A road from every town to every other, orders that reach six legs, and more divisions than one road has room for.
pub fn dense_roads(folder: &Path, roads: usize) -> Result<Job> {
    let count = (2 * roads).isqrt() + 1;
    let towns: String =
        (0..count).map(|town| format!("(name: \"S{town}\", at: ({}, {})),\n", town % 10, town / 10)).collect();
    let pairs = (0..count).flat_map(|one| (0..one).map(move |other| (one, other)));
    let ways: String =
        pairs.map(|(one, other)| format!("(between: (\"S{one}\", \"S{other}\"), class: Major),\n")).collect();
    let blue = army("Blue", 12, "Infantry", "Town(\"S0\")", "hold");
    let red = army("Red", 2, "Infantry", &format!("Town(\"S{}\")", count - 1), "hold");
    let text = format!(
        r#"Scenario(format: 1, name: "Dense", start: "1809-06-12", turn: Day, last_turn: 12, hexes_per_leg: 50,
        rules: (order_reach: 6), map: (terrain: {:?}, towns: [{towns}], roads: [{ways}]), objectives: [(town: "S3", points: 1)],
        sides: [(name: "Blue", commander: "Blue", commands: [{blue}]), (name: "Red", commander: "Red", commands: [{red}])])"#,
        vec![".".repeat(10); count.div_ceil(10)]
    );
    let marches = (0..12).map(|number| format!("Blue {number}: march S3\n")).collect();
    let scenario = write(folder, format!("dense-{roads}.ron"), text)?;
    Ok(Job::new("run {} --orders {}", &[&scenario, &write(folder, "dense.orders".into(), marches)?]))
}

/// A named point in every fourth hex.
pub fn tiled(folder: &Path, objects: usize) -> Result<Job> {
    let across = objects.isqrt() + 1;
    let point = |number: usize| {
        let (x, y) = (number % across * 90 + 30, number / across * 104 + 26);
        format!("<object id=\"{}\" name=\"Town {number}\" x=\"{x}\" y=\"{y}\"><point/></object>\n", number + 1)
    };
    let (size, points) = (2 * across, (0..objects).map(point).collect::<String>());
    let text = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
        <map version="1.10" orientation="hexagonal" renderorder="right-down" width="{size}" height="{size}" tilewidth="60"
            tileheight="52" infinite="0" hexsidelength="30" staggeraxis="x" staggerindex="odd">
        <tileset firstgid="1" name="ground" tilewidth="60" tileheight="52" tilecount="1" columns="0"><tile id="0" type="grass"/></tileset>
        <layer id="1" name="Ground" width="{size}" height="{size}"><data encoding="csv">{}</data></layer>
        <objectgroup id="2" name="Towns">{points}</objectgroup></map>"#,
        vec!["1"; size * size].join(",")
    );
    let map = write(folder, format!("objects-{objects}.tmx"), text)?;
    Ok(Job::new("import {} --out {}", &[&map, &path(folder, format!("objects-{objects}.ron"))]))
}
