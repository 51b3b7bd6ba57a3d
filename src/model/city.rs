//! Cities as the war leaves them, and the orders given before and behind their walls (C1 to C3).

use serde::{Deserialize, Serialize};

use super::{Day, OddsStep, Rules, SideId, options};
use crate::files::is_default;
use crate::map::{City, Town};

options! {
    /// C1.
    #[derive(Default)]
    CityOrder {
        #[default]
        StayReady "Stay ready",
        Siege "Siege",
        Blockade "Blockade",
        AssaultWithCare "Assault with care",
        AssaultRegardless "Assault regardless",
        AssaultWithCareAndRaid "Assault with care and raid",
        AssaultRegardlessAndRaid "Assault regardless and raid",
        SiegeAndAssaultWithCare "Siege and assault with care",
        SiegeAndAssaultRegardless "Siege and assault regardless",
        Raid "Raid",
        Pillage "Pillage",
        Loot "Loot",
        DevastateTax "Devastate tax",
        DevastateDefences "Devastate defences",
    }
}

impl CityOrder {
    pub fn besieges(self) -> bool {
        matches!(self, Self::Siege | Self::SiegeAndAssaultWithCare | Self::SiegeAndAssaultRegardless)
    }

    /// Whether it shuts the garrison in.
    pub fn invests(self) -> bool {
        self == Self::Blockade || self.besieges()
    }

    /// Whether it can also be carried out on a city that has been conquered.
    pub fn plunders(self) -> bool {
        self >= Self::Raid
    }
}

/// What a city order does. See the table in `assets/rules/campaign.ron`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CityEffect {
    /// Per cent of fighting power lost in the field, with the troops spread round the walls.
    pub exposure: u8,
    /// Per cent of fighting power in an assault; 0 makes none.
    pub assault: u8,
    /// The chance in 100 below which the assault is not risked.
    pub least_chance: u8,
    /// Per cent of an assault's usual losses.
    pub losses: u8,
    /// Days of siege before the first assault.
    pub wait: u8,
    /// Tenths of a level of wall a week. A siege adds its guns.
    pub walls: u8,
    /// Per cent of its own men lost a week.
    pub toll: u8,
    /// Per cent of the quarter's tax seized a week.
    pub talents: u8,
    /// Per cent of the tax destroyed a week.
    pub ruin: u8,
    /// Supply points carried off a week.
    pub stores: u8,
    /// Points added to the week's forage.
    pub forage: u8,
}

options! {
    /// C2.
    #[derive(Default)]
    GarrisonOrder {
        SallyInFull "Sally in full",
        SallyToDisorganise "Sally to disorganise",
        BreakOut "Break out",
        #[default]
        StayInside "Stay inside",
    }
}

impl GarrisonOrder {
    /// The order once the odds are seen. Breaking out is never shifted to or from (B2).
    pub fn shifted(self, ours: u64, theirs: u64) -> Self {
        let ladder = [Self::StayInside, Self::SallyToDisorganise, Self::SallyInFull];
        let rung = ladder.iter().position(|&order| order == self);
        rung.map_or(self, |rung| ladder[rung.saturating_add_signed(OddsStep::Half.levels(ours, theirs)).min(2)])
    }
}

/// What a garrison order does, in per cent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GarrisonEffect {
    /// Of fighting power against an assault.
    pub on_the_walls: u8,
    /// Of fighting power in a sally that comes to a battle.
    pub in_the_field: u8,
    /// Of the garrison's men, lost in going out.
    pub own_loss: u8,
    /// Of the garrison's men, that the enemy loses.
    pub enemy_loss: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CityState {
    /// Whose it was at the start. Only a city that was another's can be plundered by its owner.
    pub home: Option<SideId>,
    /// In tenths of a level.
    pub walls: u16,
    pub stores: u8,
    /// Talents a quarter, less what has been ruined.
    pub tax: u16,
    /// What raiders have had of this quarter's tax.
    pub seized: u16,
    pub investment: Option<Investment>,
    /// The side whose ships close its harbour.
    pub blockade: Option<SideId>,
    /// Why the force before it cannot do as it was ordered.
    pub unmet: Option<Need>,
    /// Weeks that its garrison has been shut in with no stores.
    pub hunger: u8,
    pub last_sally: Option<Day>,
    /// The force before it has put off an assault for the odds.
    pub held_back: bool,
    /// A sortie has undone this week's siege works.
    pub works_spoiled: bool,
}

impl CityState {
    pub const TENTHS: u16 = 10;
    /// Of a week, the days for which it must be shut in to eat a week's stores.
    pub const MOST_OF_A_WEEK: u32 = 4;

    pub fn new(city: City, home: Option<SideId>, winter: bool) -> Self {
        let (walls, stores) = (Self::full_walls(city), Self::stores_made(city, winter));
        Self { home, walls, stores, tax: city.tax, ..Self::default() }
    }

    /// Without what only the force before it knows: what it lacks, and that it means to assault.
    pub fn as_seen(self) -> Self {
        Self { unmet: None, held_back: false, ..self }
    }

    pub fn full_walls(city: City) -> u16 {
        u16::from(city.walls) * Self::TENTHS
    }

    /// S2.
    pub fn stores_made(city: City, winter: bool) -> u8 {
        city.stores.saturating_sub(winter.into())
    }

    /// What its owner would have if the quarter ended now.
    pub fn tax_due(&self, rules: &Rules) -> u32 {
        let percent = match (self.investment, self.blockade) {
            (Some(_), _) => 0,
            (None, Some(_)) => rules.blockaded_tax.into(),
            (None, None) => 100,
        };
        u32::from(self.tax.saturating_sub(self.seized)) * percent / 100
    }

    /// C3: a port is fed unless ships close it too.
    pub fn is_open_to_the_sea(&self, town: &Town) -> bool {
        town.port && self.blockade.is_none()
    }

    /// C3: the evening on which its garrison surrenders for hunger, if it stays shut in as it is on the evening of `today`.
    pub fn starved_out_on(&self, town: &Town, rules: &Rules, today: Day) -> Option<Day> {
        let (since, week_end) = (self.investment.filter(|_| self.is_sealed(town))?.since, today.next().end_of_week());
        let to_bear = rules.hunger_weeks.get().saturating_sub(if self.stores == 0 { self.hunger } else { 0 });
        let is_too_short = week_end.since(since) + 1 < Self::MOST_OF_A_WEEK;
        let weeks = u32::from(self.stores) + u32::from(to_bear) + u32::from(is_too_short);
        Some(week_end.plus(Day::WEEK * weeks.saturating_sub(1)))
    }

    /// Whether no food reaches it.
    pub fn is_sealed(&self, town: &Town) -> bool {
        self.investment.is_some() && !self.is_open_to_the_sea(town)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Investment {
    pub by: SideId,
    pub since: Day,
    /// With guns at work on the walls, and not only a blockade.
    pub siege: bool,
}

/// What a siege or blockade lacks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Need {
    Men,
    Guns,
    /// A port cannot be starved from the land alone.
    Ships,
}

/// Something done to a city, or by its garrison.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CityNews {
    Invested {
        siege: bool,
    },
    Unmet(Need),
    Raised,
    /// A week of siege or blockade, and the state it leaves.
    Endured {
        walls_lost: u16,
        walls: u16,
        stores: u8,
        hunger: u8,
        besiegers_lost: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        fed_by_sea: bool,
    },
    HarbourClosed,
    HarbourOpen,
    Plundered {
        order: CityOrder,
        haul: Haul,
    },
    /// An assault with care, not risked at this chance in 100.
    HeldBack {
        chance: u32,
    },
    Sallied,
    Sortie {
        garrison_lost: u32,
        besiegers_lost: u32,
    },
    BrokeOut {
        garrison_lost: u32,
    },
    StarvedOut,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Haul {
    pub talents: u32,
    pub stores: u8,
    pub tax_ruined: u16,
    pub walls_lost: u16,
    pub men_lost: u32,
}
