//! How each side stands to each other (W7). Alliances last; a treaty or neutrality can end in war (B4).

use serde::{Deserialize, Serialize};

use super::SideId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    Allied,
    Treaty,
    Neutral,
    War,
}

#[derive(bevy_ecs::prelude::Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Relations(Vec<Vec<Relation>>);

impl Relations {
    pub fn all_at_war(sides: usize) -> Self {
        let row = |one| (0..sides).map(|other| if other == one { Relation::Allied } else { Relation::War }).collect();
        Self((0..sides).map(row).collect())
    }

    pub fn between(&self, one: SideId, other: SideId) -> Relation {
        self.0[one.index()][other.index()]
    }

    pub fn set(&mut self, one: SideId, other: SideId, relation: Relation) {
        self.0[one.index()][other.index()] = relation;
        self.0[other.index()][one.index()] = relation;
    }

    pub fn at_war(&self, one: SideId, other: SideId) -> bool {
        self.between(one, other) == Relation::War
    }

    /// Neither allies nor at war, so that an attack would start one.
    pub fn at_peace(&self, one: SideId, other: SideId) -> bool {
        matches!(self.between(one, other), Relation::Treaty | Relation::Neutral)
    }

    pub fn any_war(&self) -> bool {
        self.0.iter().any(|row| row.contains(&Relation::War))
    }
}
