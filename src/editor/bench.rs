//! What `benches/editor.rs` measures.

use super::Workbench;
use crate::map::{Cell, Terrain};
use crate::scenario::edit::{self, Margins, WhichMap, brush};
use crate::scenario::{Document, generate, to_ron};

/// A generated campaign on a square map, with towns and divisions in proportion, as RON.
pub fn square_map(side: i32) -> String {
    let towns = (side * side / 70) as u32;
    let mut scenario = generate::campaign(1, towns, towns / 2).expect("the size is within bounds");
    let (width, height) = Margins::default().applied_to(&scenario.map);
    let margins = Margins { right: side - width, bottom: side - height, ..Margins::default() };
    edit::resize(&mut scenario, WhichMap::Main, margins, Terrain::Clear);
    assert_eq!(Margins::default().applied_to(&scenario.map), (side, side));
    to_ron(&scenario)
}

pub struct Painter(Workbench);

impl Painter {
    /// Reads and checks a file's text, as opening it in the editor does.
    pub fn load(text: &str) -> Self {
        Self(Workbench::new(Document::from_text(text).expect("the text was just written"), None))
    }

    /// One stroke of a 19-hex brush over ten hexes, with its step of undo and the checks that follow.
    pub fn stroke(&mut self, nth: usize) -> bool {
        let terrain = [Terrain::Desert, Terrain::Forest][nth % 2];
        self.0.scenario.map.paint(brush(Cell::new(10, 20), Cell::new(20, 20), 2), terrain);
        self.0.commit(None)
    }
}
