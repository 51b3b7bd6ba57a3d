//! The standing instructions that say whom to attack (B4) and what to do about a force in sight (Z3).

use super::options;

options! {
    /// B4. No instruction turns a command on its allies.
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

options! {
    /// Z3.
    Reaction {
        AdvanceOnLargest "Advance on largest",
        AdvanceOnSmallest "Advance on smallest",
        JoinAlly "Join ally",
        FollowEnemy "Follow enemy",
        FollowAlly "Follow ally",
        Retreat "Retreat",
        None "None",
    }
}

impl Reaction {
    pub fn advances(self) -> bool {
        matches!(self, Self::AdvanceOnLargest | Self::AdvanceOnSmallest)
    }

    pub fn seeks_friends(self) -> bool {
        matches!(self, Self::JoinAlly | Self::FollowAlly)
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::AdvanceOnLargest => "Goes for the largest enemy in its zone of control.",
            Self::AdvanceOnSmallest => "Goes for the smallest enemy in its zone of control.",
            Self::JoinAlly => "Marches into the hex of the nearest friendly division in its zone of control.",
            Self::FollowEnemy => "Keeps within a hex of the nearest enemy in its zone of control, without attacking.",
            Self::FollowAlly => "Keeps within a hex of the nearest friendly division in its zone of control.",
            Self::Retreat => "Moves away from any enemy in its zone of control.",
            Self::None => "Keeps to its orders, whoever comes in sight.",
        }
    }
}
