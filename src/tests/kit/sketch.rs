//! Writes a little scenario's RON from a few words.
//!
//! Towns are letters on a fixed grid, four hexes to the leg, and are listed in alphabetical order:
//!
//! ```text
//! A B C D E F G H I J      row 2; A is at column 2, B at 6, and so on
//! K L M N O P Q R S T      row 6
//! ```
//!
//! Couriers and fatigue are off until a test turns them on, and so are overruns and the loss of will.
//! A side given no commands has one division in a town that
//! no road reaches.

use std::collections::{BTreeMap, BTreeSet};

use super::Table;

const LOSSES_OF_WILL: [&str; 6] =
    ["loss_will", "defeat_will", "rout_will", "commander_will", "base_will", "cut_off_will"];
const SIZE: (usize, usize) = (42, 14);

#[derive(Clone, Default)]
pub struct Sketch {
    towns: BTreeMap<char, String>,
    roads: Vec<String>,
    ground: BTreeMap<(usize, usize), char>,
    rivers: String,
    rules: BTreeMap<String, String>,
    fields: BTreeMap<String, String>,
    /// Name, commands and other fields.
    sides: Vec<(String, String, String)>,
}

impl Sketch {
    /// Minor roads, as chains of towns: "A-B-C B-L".
    pub fn roads(chains: &str) -> Self {
        let mut sketch = Self::default().rule("couriers: false").rule("fatigue: false").rule("overrun_odds: 65535");
        sketch = LOSSES_OF_WILL.into_iter().fold(sketch, |sketch, figure| sketch.rule(&format!("{figure}: 0")));
        for chain in chains.split_whitespace() {
            let towns: Vec<&str> = chain.split('-').collect();
            sketch = towns.windows(2).fold(sketch, |sketch, ends| sketch.road(&ends.join("-"), "class: Minor"));
        }
        sketch.field("turn: Day").field("last_turn: 30").field(r#"start: "1809-06-12""#).scale(4)
    }

    /// A week scenario at one hex to the leg, with sea in rows 3 to 5, so that A to J face K to T across it. A, B, K
    /// and L are there already, and A is Blue's port. The weather stays fine, and nobody comes to harm by chance.
    pub fn strait() -> Self {
        let sea: Vec<_> = (0..SIZE.0).flat_map(|col| (3..=5).map(move |row| (col, row))).collect();
        let sketch = Self::roads("A-B K-L").weeks().scale(1).ground('~', &sea).owner("Blue", "A").port("A");
        let harmless =
            ["fleet_attrition: 0", "victors_risk: 0", "losers_risk: 0", "spying_risk: 0", "weather_lasts: 100"];
        harmless.into_iter().fold(sketch, Self::rule)
    }

    /// With the stock figures for overruns and for will.
    pub fn in_earnest(mut self) -> Self {
        self.rules.retain(|figure, _| figure != "overrun_odds" && !LOSSES_OF_WILL.contains(&figure.as_str()));
        self
    }

    /// Gives the side last added 1,000 talents.
    pub fn funded(self) -> Self {
        self.with("treasury: 1000")
    }

    /// One that no road reaches.
    pub fn town(mut self, letter: char) -> Self {
        self.towns.entry(letter).or_default();
        self
    }

    pub fn port(self, towns: &str) -> Self {
        self.towns(towns, "port: true")
    }

    /// For the side last added, between commas, each as `NAME PLACE key:value…` or `NAME with:NAME key:value…`.
    pub fn characters(self, characters: &str) -> Self {
        self.with(&format!("characters: [{}]", lines(characters.split(',').map(character))))
    }

    pub fn weeks(self) -> Self {
        self.field("turn: Week")
    }

    /// Changes L, and leaves the towns where they are.
    pub fn scale(self, hexes_per_leg: u8) -> Self {
        self.field(&format!("hexes_per_leg: {hexes_per_leg}"))
    }

    /// Makes cities of a side's towns. `figures` is RON; with no `garrison` in it, the limit is 40 regiments.
    pub fn city(self, side: &str, towns: &str, figures: &str) -> Self {
        let limit = if figures.contains("garrison") { "" } else { "garrison: 40, " };
        self.owner(side, towns).towns(towns, &format!("city: ({limit}{figures})"))
    }

    /// One more field for the side last added.
    pub fn with(mut self, field: &str) -> Self {
        self.sides.last_mut().unwrap().2 += &format!("{field}, ");
        self
    }

    /// One more road, "A-B", with its other fields as RON.
    pub fn road(mut self, ends: &str, fields: &str) -> Self {
        let (from, to) = ends.split_once('-').unwrap();
        for town in from.chars().chain(to.chars()) {
            self.towns.entry(town).or_default();
        }
        self.roads.push(format!("(between: ({from:?}, {to:?}), {fields})"));
        self
    }

    /// A minor road with this many places a day.
    pub fn narrow(self, ends: &str, places: u16) -> Self {
        self.road(ends, &format!("class: Minor, capacity: {places}"))
    }

    /// Adds a field to each of the towns in "A B".
    pub fn towns(mut self, towns: &str, field: &str) -> Self {
        for town in towns.chars().filter(|letter| *letter != ' ') {
            let fields = self.towns.entry(town).or_default();
            if !fields.contains(field) {
                *fields += &format!("{field}, ");
            }
        }
        self
    }

    pub fn owner(self, side: &str, towns: &str) -> Self {
        self.towns(towns, &format!("owner: {side:?}"))
    }

    pub fn ground(mut self, letter: char, hexes: &[(usize, usize)]) -> Self {
        self.ground.extend(hexes.iter().map(|&hex| (hex, letter)));
        self
    }

    pub fn river(mut self, fields: &str) -> Self {
        self.rivers += &format!("(name: \"Aller\", {fields}),");
        self
    }

    pub fn rule(mut self, rule: &str) -> Self {
        self.rules.insert(rule.split(':').next().unwrap().into(), rule.into());
        self
    }

    /// A field at the top of the scenario.
    pub fn field(mut self, field: &str) -> Self {
        self.fields.insert(field.split(':').next().unwrap().into(), field.into());
        self
    }

    pub fn treaty(self, one: &str, other: &str, relation: &str) -> Self {
        self.field(&format!("treaties: [(between: ({one:?}, {other:?}), relation: {relation})]"))
    }

    /// Commands between commas, the commander first, each as `NAME PLACE key:value…`. The name gives the kind: it has
    /// "HQ", "Horse", "Mixed", "Fleet", "Armada" or "TaskForce" in it, or is infantry. `men` and `type` make a division
    /// of one regiment, and `of:Dragoons+2*Foot_artillery` one of several at full strength; `ships` does so for a fleet.
    /// `leader`, `rating`, `siege`, `scouting` and `temper` are its leader's.
    pub fn side(mut self, name: &str, commands: &str) -> Self {
        self.sides.push((name.into(), commands.into(), String::new()));
        self
    }

    pub fn blue(self, commands: &str) -> Self {
        self.side("Blue", commands)
    }

    pub fn red(self, commands: &str) -> Self {
        self.side("Red", commands)
    }

    pub fn play(&self) -> Table {
        self.seeded(1)
    }

    pub fn seeded(&self, seed: u64) -> Table {
        Table::new(super::setup(&self.ron()), seed)
    }

    pub fn ron(&self) -> String {
        let hex = |col, row| self.ground.get(&(col, row)).copied().unwrap_or('.');
        let terrain: Vec<String> = (0..SIZE.1).map(|row| (0..SIZE.0).map(|col| hex(col, row)).collect()).collect();
        let town = |(&name, fields): (&char, &String)| {
            let index = name as usize - 'A' as usize;
            format!("(name: \"{name}\", at: ({}, {}), {fields})", 2 + index % 10 * 4, 2 + index / 10 * 4)
        };
        let named: BTreeSet<&str> = self.sides.iter().map(|side| side.0.as_str()).collect();
        let absent = (!named.contains("Red")).then(|| ("Red".to_owned(), "Absentee Far".to_owned(), String::new()));
        let sides = self.sides.iter().chain(&absent).map(|(name, commands, fields)| {
            let commander = commands.split_whitespace().next().unwrap();
            format!(
                "(name: {name:?}, commander: {commander:?}, {fields} commands: [{}])",
                lines(commands.split(',').map(command))
            )
        });
        format!(
            "Scenario(format: 2, name: \"Sketch\", {} rules: ({}),
            map: (terrain: {terrain:?}, rivers: [{}], towns: [{} (name: \"Far\", at: (40, 12))], roads: [{}]),
            sides: [{}])",
            lines(self.fields.values().cloned()),
            lines(self.rules.values().cloned()),
            self.rivers,
            lines(self.towns.iter().map(town)),
            lines(self.roads.iter().cloned()),
            lines(sides),
        )
    }
}

fn lines(items: impl Iterator<Item = String>) -> String {
    items.map(|item| item + ",\n").collect()
}

fn place(place: &str) -> String {
    place.split_once('.').map_or(format!("Town({place:?})"), |(col, row)| format!("Hex({col}, {row})"))
}

/// Regiments or squadrons, from "Dragoons+2*Foot_artillery".
fn units(kinds: &str) -> String {
    let counted = kinds.split('+').map(|kind| kind.split_once('*').unwrap_or(("1", kind)));
    let unit = |kind: &str| format!("(kind: {:?})", kind.replace('_', " "));
    lines(counted.flat_map(|(many, kind)| vec![unit(kind); many.parse().unwrap()]))
}

fn character(words: &str) -> String {
    let (name, rest) = words.trim().split_once(' ').unwrap();
    let field = |word: &str| match word.split_once(':') {
        None => format!("at: {}", place(word)),
        Some(("with", other)) => format!("with: {other:?}"),
        Some(_) => word.to_owned(),
    };
    format!("(name: {name:?}, {})", lines(rest.split_whitespace().map(field)))
}

fn command(words: &str) -> String {
    let mut words = words.split_whitespace();
    let (name, at) = (words.next().unwrap(), place(words.next().unwrap()));
    let kinds = [("HQ", "Headquarters"), ("Horse", "Cavalry")].into_iter();
    let mut kinds = kinds.chain(["Mixed", "Fleet", "Armada", "TaskForce"].map(|kind| (kind, kind)));
    let kind = kinds.find(|kind| name.contains(kind.0)).map_or("Infantry", |kind| kind.1);
    let mut options: BTreeMap<&str, &str> = words.map(|option| option.split_once(':').unwrap()).collect();
    let (men, regiment) = (options.remove("men"), options.remove("type"));
    let regiments = men.or(regiment).map(|_| {
        let kind = regiment.unwrap_or("Line infantry").replace('_', " ");
        format!("regiments: [(kind: {kind:?}, men: {})]", men.unwrap_or("5000"))
    });
    let named = options.remove("leader").map(|name| format!("name: {name:?}"));
    let ratings =
        [("rating", "command"), ("siege", "siege"), ("scouting", "scouting"), ("temper", "temperament")].into_iter();
    let ratings = ratings.filter_map(|(key, field)| Some(format!("{field}: {}", options.remove(key)?)));
    let leader: Vec<String> = named.into_iter().chain(ratings).collect();
    let leader = (!leader.is_empty()).then(|| format!("leader: ({})", leader.join(", ")));
    let fields = options.into_iter().map(|(key, value)| match key {
        "of" => format!("regiments: [{}]", units(value)),
        "ships" => format!("squadrons: [{}]", units(value)),
        "under" | "centre" | "aboard" => format!("{key}: {value:?}"),
        _ => format!("{key}: {value}"),
    });
    let fields: Vec<String> = fields.chain(leader).chain(regiments).collect();
    format!("(name: {name:?}, kind: {kind}, at: {at}, {})", fields.join(", "))
}
