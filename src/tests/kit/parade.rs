//! A few pieces set down by hand on one practice field, 30 hexes each way:
//!
//! - a road down column 10, and a river along row 10, with a bridge where they cross;
//! - a wood in columns 14 to 19 and rough ground in columns 22 to 25, both in rows 2 to 8;
//! - a hill at 27.5, and open ground everywhere else.

use std::sync::Arc;

use crate::battle::geometry::{Heading, Point};
use crate::battle::{Action, Battle, Formation, Phase, Piece, PieceId, Plan, Pose, Refusal, deploy};
use crate::game::Game;
use crate::map::{Cell, Terrain};
use crate::model::{Fight, Measure, Theatre};

pub const NORTH: i32 = 0;
pub const SOUTH: i32 = 180;
/// The pieces, in the order they were added.
pub const FIRST: PieceId = PieceId(0);
pub const SECOND: PieceId = PieceId(1);
pub const THIRD: PieceId = PieceId(2);
/// With open ground all round.
pub const OPEN_GROUND: Point = Point { x: 1040, y: 1320 };

pub fn hex(col: u16, row: u16) -> Point {
    Point::of(Cell::new(col, row))
}

pub fn north_of(point: Point, millimetres: i32) -> Point {
    Point { y: point.y - millimetres, ..point }
}

#[derive(Clone)]
pub struct Parade {
    measure: Measure,
    /// Army, regiment type and pose.
    troops: Vec<(usize, &'static str, Pose)>,
    rules: &'static str,
    mud_turns: u32,
    generals: bool,
    /// Each gives the letter of a hex, by its column and row.
    heights: Option<fn(u16, u16) -> char>,
    features: Option<fn(u16, u16) -> char>,
    is_deep: bool,
    has_its_road: bool,
}

/// A parade that can be fought with any dice.
pub struct Drawn {
    parade: Parade,
    theatre: Arc<Theatre>,
    fight: Fight,
}

impl Parade {
    pub fn new(measure: Measure) -> Self {
        Self {
            measure,
            troops: Vec::new(),
            rules: "",
            mud_turns: 0,
            generals: false,
            heights: None,
            features: None,
            is_deep: false,
            has_its_road: true,
        }
    }

    /// The attacker's, facing north.
    pub fn blue(self, kind: &'static str, formation: Formation, at: Point) -> Self {
        self.with(0, kind, formation, at, NORTH)
    }

    /// The defender's, facing south.
    pub fn red(self, kind: &'static str, formation: Formation, at: Point) -> Self {
        self.with(1, kind, formation, at, SOUTH)
    }

    pub fn with(mut self, army: usize, kind: &'static str, formation: Formation, at: Point, facing: i32) -> Self {
        self.troops.push((army, kind, Pose { at, facing: Heading::new(facing), formation }));
        self
    }

    /// The scenario's `rules`, as RON.
    pub fn rules(self, rules: &'static str) -> Self {
        Self { rules, ..self }
    }

    pub fn muddy_for(self, mud_turns: u32) -> Self {
        Self { mud_turns, ..self }
    }

    pub fn heights(self, heights: fn(u16, u16) -> char) -> Self {
        Self { heights: Some(heights), ..self }
    }

    pub fn features(self, features: fn(u16, u16) -> char) -> Self {
        Self { features: Some(features), ..self }
    }

    /// It cannot be waded, and without its road it has no bridge either.
    pub fn deep_river(self, has_its_road: bool) -> Self {
        Self { is_deep: true, has_its_road, ..self }
    }

    /// Each army's one general is then with its first piece.
    pub fn with_generals(self) -> Self {
        Self { generals: true, ..self }
    }

    /// With all of Blue under one general. Otherwise each piece is a division.
    pub fn one_division(self) -> Battle {
        let mut battle = self.battle();
        battle.pieces.iter_mut().filter(|piece| piece.army == 0).for_each(|piece| piece.division = 0);
        battle
    }

    pub fn battle(self) -> Battle {
        self.drawn().battle(1)
    }

    pub fn drawn(mut self) -> Drawn {
        if self.troops.iter().all(|troops| troops.0 == 0) {
            self = self.red("Line infantry", Formation::Line, hex(1, 1));
        }
        let mut game = Game::new(super::setup(&self.ron()), 1);
        game.resolve_until_any_battle();
        Drawn { parade: self, theatre: game.theatre().clone(), fight: game.fight().unwrap() }
    }

    fn ron(&self) -> String {
        let terrain = |col, row| match (col, row) {
            (14..=19, 2..=8) => Terrain::Forest,
            (22..=25, 2..=8) => Terrain::Mountains,
            (27, 5) => Terrain::Hills,
            _ => Terrain::Clear,
        };
        let rows_of = |letter: &dyn Fn(u16, u16) -> char| -> Vec<String> {
            (0..30).map(|row| (0..30).map(|col| letter(col, row)).collect()).collect()
        };
        let rows = rows_of(&|col, row| terrain(col, row).letter());
        let [heights, features] =
            [self.heights, self.features].map(|layer| layer.map_or(Vec::new(), |layer| rows_of(&layer)));
        let road = if self.has_its_road { r#"(between: ("Top", "Bottom"), class: Major, river: true)"# } else { "" };
        let fordable = !self.is_deep;
        let side = |army: usize, name: &str, row: u16| {
            let divisions =
                self.troops.iter().enumerate().filter(|(_, troops)| troops.0 == army).map(|(nth, troops)| {
                    format!(
                        r#"(name: "No. {nth:02}", kind: Mixed, at: Hex(5, {row}), under: "{name} HQ", regiments: [(kind: {:?}, men: 60)]),"#,
                        troops.1
                    )
                });
            let staff = format!(r#"(name: "{name} HQ", kind: Headquarters, at: Hex(5, {row})),"#);
            format!(
                r#"(name: "{name}", commander: "{name} HQ", commands: [{staff} {}]),"#,
                divisions.collect::<String>()
            )
        };
        format!(
            r#"Scenario(format: 2, name: "Parade", start: "1809-06-12", turn: Day, last_turn: 1,
            battle: (measure: {:?}, from: "08:00", until: "12:00", mud_turns: {}), rules: ({}),
            map: (
                terrain: {rows:?}, heights: {heights:?}, features: {features:?},
                rivers: [(name: "Aller", through: [(0, 10), (29, 10)], fordable: {fordable})],
                towns: [(name: "Top", at: (10, 0)), (name: "Bottom", at: (10, 29))],
                roads: [{road}],
            ),
            objectives: [(town: "Top", points: 1)], sides: [{} {}])"#,
            self.measure,
            self.mud_turns,
            self.rules,
            side(0, "Blue", 26),
            side(1, "Red", 3),
        )
    }
}

impl Drawn {
    #[cfg(feature = "gui")]
    pub fn ron(&self) -> String {
        self.parade.ron()
    }

    /// With Blue about to move. A piece has 50 men to a figure, and neither army ever breaks.
    pub fn battle(&self, seed: u64) -> Battle {
        let mut battle = deploy::set_out(&self.theatre, &self.fight, self.parade.measure, [50; 2], seed);
        battle.pieces.sort_by_key(|piece| piece.name.clone());
        for (nth, &(_, _, pose)) in self.parade.troops.iter().enumerate() {
            let pose = battle.regular(pose);
            let piece = &mut battle.pieces[nth];
            let men = piece.class.figures() * 50;
            piece.id = PieceId::at(nth);
            piece.pose = pose;
            piece.men = men;
            piece.full = men;
        }
        battle.generals.retain(|_| self.parade.generals);
        for general in &mut battle.generals {
            general.with = battle.pieces.iter().find(|piece| piece.army == general.army).map(|piece| piece.id);
        }
        for army in 0..2 {
            battle.hosts[army].breaks_at = 101;
            battle.hosts[army].mustered = Piece::men_of(battle.all_of(army));
        }
        (0..2).for_each(|_| battle.act(Action::EndPhase).unwrap());
        battle.phase = Phase::Move;
        battle
    }

    /// In how many of 100 seeds something happens.
    pub fn how_often(&self, happens: impl Fn(Battle) -> bool) -> usize {
        super::how_often(100, |seed| happens(self.battle(seed)))
    }
}

/// Orders as a player would give them.
pub trait Drill {
    fn plan_north(&self, piece: PieceId, formation: Formation, millimetres: i32) -> Result<Plan, Refusal>;
    fn go_north(&mut self, piece: PieceId, formation: Formation, millimetres: i32) -> Result<(), Refusal>;
    /// In millimetres, or by the hex in hexes.
    fn farthest_north(&self, piece: PieceId, formation: Formation) -> i32;
    /// Ends phases until the other army is to act, or this one again.
    fn end_the_turn(&mut self);
    /// The same until this army is to move again.
    fn come_round_to_move(&mut self);
}

impl Drill for Battle {
    fn plan_north(&self, piece: PieceId, formation: Formation, millimetres: i32) -> Result<Plan, Refusal> {
        self.plan_move(piece, formation, north_of(self.piece(piece).at(), millimetres), None)
    }

    fn go_north(&mut self, piece: PieceId, formation: Formation, millimetres: i32) -> Result<(), Refusal> {
        self.act(Action::Move { piece, formation, to: north_of(self.piece(piece).at(), millimetres), facing: None })
    }

    fn farthest_north(&self, piece: PieceId, formation: Formation) -> i32 {
        let (unit, most) = if self.measure == Measure::Hex { (60, 7) } else { (1, 400) };
        (1..=most).rev().find(|length| self.plan_north(piece, formation, length * unit).is_ok()).unwrap_or(0)
    }

    fn end_the_turn(&mut self) {
        let now = (self.turn, self.active);
        while (self.turn, self.active) == now && self.act(Action::EndPhase).is_ok() {}
    }

    fn come_round_to_move(&mut self) {
        let (turn, army) = (self.turn, self.active);
        while !(self.turn > turn && (self.active, self.phase) == (army, Phase::Move))
            && self.act(Action::EndPhase).is_ok()
        {}
    }
}
