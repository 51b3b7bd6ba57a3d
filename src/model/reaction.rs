//! What a command does about a force in sight (Z3).

use super::options;

options! {
    #[derive(Default)]
    Reaction {
        AdvanceOnLargest "Advance on largest",
        AdvanceOnSmallest "Advance on smallest",
        JoinAlly "Join ally",
        FollowEnemy "Follow enemy",
        FollowAlly "Follow ally",
        Retreat "Retreat",
        #[default]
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
