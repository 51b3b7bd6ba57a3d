//! What is done to roads and bridges, by order or by a scenario's events (R15).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Theatre;
use crate::map::{Closure, LegId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BridgeWork {
    Break,
    Mend,
}

impl BridgeWork {
    pub fn verb(self) -> &'static str {
        match self {
            Self::Break => "break",
            Self::Mend => "mend",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoadNews {
    Closed,
    Opened,
    Broken,
    /// With the half days of work so far.
    Mending(u16),
    Mended,
}

impl RoadNews {
    pub fn apply(self, theatre: &mut Arc<Theatre>, leg: LegId) {
        let mut closures = theatre.map.closures().clone();
        match self {
            Self::Closed => closures.insert(leg, Closure::Closed),
            Self::Broken => closures.insert(leg, Closure::Broken(0)),
            Self::Mending(work) => closures.insert(leg, Closure::Broken(work)),
            Self::Opened | Self::Mended => closures.remove(&leg),
        };
        *theatre = theatre.with_closures(&closures);
    }
}
