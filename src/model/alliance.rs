//! Whom a command may attack (B4).

use super::options;

options! {
    /// No instruction turns a command on its allies.
    #[derive(Default)]
    Alliance {
        Everyone "Everyone",
        AllButPartners "All but partners",
        #[default]
        SomeEnemy "Some enemy",
        OnlyEnemy "Only enemy",
    }
}

impl Alliance {
    /// Whether it lets a command attack a force whose sides stand in these relations to its own.
    pub fn allows(self, force: &[super::Relation]) -> bool {
        use super::Relation::{Treaty, War};
        match self {
            Self::Everyone => true,
            Self::AllButPartners => force.iter().any(|&relation| relation != Treaty),
            Self::SomeEnemy => force.contains(&War),
            Self::OnlyEnemy => force.iter().all(|&relation| relation == War),
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Everyone => "Attacks any force but an ally's. Attacking a neutral or a treaty partner declares war.",
            Self::AllButPartners => "Attacks neutrals too, which declares war, but spares treaty partners.",
            Self::SomeEnemy => "Attacks a force with any enemy troops in it, and so declares war on those beside them.",
            Self::OnlyEnemy => "Attacks only a force made wholly of enemies, so it never starts a war.",
        }
    }
}
