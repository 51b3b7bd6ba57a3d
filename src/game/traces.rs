//! What a side remembers of enemies who are on no report: those who have marched out of sight, or taken its towns unseen.

use std::collections::BTreeMap;

use super::TurnRecord;
use crate::model::{Day, Happening, SideId, Theatre, Trace};

/// The turns of dispatches that are read again.
const TURNS: usize = 4;

/// From the events that the side was told, the latest for each hex.
pub fn recall(theatre: &Theatre, side: SideId, history: &[TurnRecord]) -> Vec<Trace> {
    let (mut counted, mut traces) = (BTreeMap::new(), BTreeMap::new());
    let events = history[history.len().saturating_sub(TURNS)..].iter().flat_map(|turn| &turn.events);
    for event in events.filter(|event| event.audience.includes(side)) {
        let trace = match event.what {
            Happening::Sighting { ref report, .. } => {
                counted.insert(report.cell, if report.may_hold_divisions() { report.likely_men() } else { 0 });
                continue;
            }
            Happening::Vanished { side, cell, .. } => {
                Trace { side, cell, day: Day(event.day.0.saturating_sub(1)), men: counted.remove(&cell) }
            }
            Happening::Capture { town, by } if by != side => {
                Trace { side: by, cell: theatre.map[town].cell, day: event.day, men: None }
            }
            _ => continue,
        };
        traces.insert(trace.cell, trace);
    }
    traces.into_values().filter(|trace| trace.men != Some(0)).collect()
}
