//! The clock of a battle.

use serde::{Deserialize, Serialize};

/// Minutes after midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TimeOfDay(u32);

impl TimeOfDay {
    pub const DAWN: Self = Self(8 * 60);
    pub const DUSK: Self = Self(20 * 60);
    /// Minutes.
    pub const TURN: u32 = 20;

    pub fn after_turns(self, turns: u32) -> Self {
        Self(self.0 + turns * Self::TURN)
    }

    pub fn before_turns(self, turns: u32) -> Self {
        Self(self.0.saturating_sub(turns * Self::TURN))
    }

    pub fn is_of_one_day(self) -> bool {
        self.0 < 24 * 60
    }

    pub fn turns_since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0).div_ceil(Self::TURN)
    }
}

impl std::fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl std::str::FromStr for TimeOfDay {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (hour, minute) = text.trim().split_once(':').unwrap_or_default();
        let parts = hour.parse::<u32>().ok().zip(minute.parse::<u32>().ok());
        let time =
            parts.filter(|&(hour, minute)| hour < 24 && minute < 60).map(|(hour, minute)| Self(hour * 60 + minute));
        time.ok_or_else(|| format!("\"{text}\" is not a time. Write hours and minutes, such as 14:20."))
    }
}
