//! Armies and their will to fight (V1 to V4).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ArmyId, Audience, CommandId, Day, LeaderFate, Rules, SideId, Theatre, TurnLength, options};
use crate::map::{Cell, TownId};

/// Will is kept in hundredths of a point, so that small losses add up.
pub const WILL_POINT: i32 = 100;

/// What everyone knows of an army. Its strength and its will today are in [`ArmyState`].
#[derive(Clone, Debug, PartialEq)]
pub struct Army {
    pub name: String,
    pub side: SideId,
    /// With none, it has its side's.
    pub bases: Vec<TownId>,
    pub capital: Option<TownId>,
    /// The character who leads it at the start.
    pub commander: Option<CommandId>,
    /// His rating then.
    pub reputation: u8,
    pub starting_will: u8,
    /// It does not keep a war going by itself.
    pub auxiliary: bool,
    /// With none, it has its side's.
    pub flag: Option<super::Flag>,
}

/// Every side has at least one, and they are listed side by side.
#[derive(Clone, Debug, Default)]
pub struct Armies {
    pub list: Vec<Army>,
    /// For each of the scenario's commands. It stays in that army whoever it is put under.
    pub by_command: Vec<ArmyId>,
}

impl Theatre {
    pub fn army(&self, id: ArmyId) -> &Army {
        &self.armies.list[id.index()]
    }

    pub fn army_ids(&self) -> impl Iterator<Item = ArmyId> + use<> {
        (0..self.armies.list.len()).map(ArmyId::at)
    }

    pub fn armies_of(&self, side: SideId) -> impl Iterator<Item = ArmyId> {
        self.army_ids().filter(move |&army| self.army(army).side == side)
    }

    /// A forecast's stand-ins are in their side's first army.
    pub fn army_of(&self, command: CommandId, side: SideId) -> ArmyId {
        let listed = self.armies.by_command.get(self.army_list.first_division(command).unwrap_or(command).index());
        listed.copied().or_else(|| self.armies_of(side).next()).expect("every side has an army")
    }

    /// So much of a daily figure of will as counts in this scenario.
    pub fn for_a_day(&self, figure: u64) -> u64 {
        match self.calendar.turn {
            TurnLength::Day => figure,
            TurnLength::Week => figure * u64::from(self.rules.week_share.get()) / 100,
        }
    }

    /// V4: the evenings running after which a ringed force capitulates.
    pub fn days_in_a_ring(&self) -> u8 {
        (u64::from(self.rules.ringed_days.get()) * 100 / self.for_a_day(100).max(1)).clamp(1, 255) as u8
    }

    /// Those whose loss costs it will.
    pub fn named_bases(&self, army: ArmyId) -> Vec<TownId> {
        let Army { bases, side, .. } = self.army(army);
        if bases.is_empty() { self.sides[side.index()].bases.iter().copied().collect() } else { bases.clone() }
    }
}

options! {
    /// What moves an army's will (V2).
    Cause {
        Victories "Victories",
        Rest "Rest",
        Losses "Men lost",
        Defeats "Defeats",
        Commander "Its commander's fall",
        Bases "Bases lost",
        Capital "The capital lost",
        CutOff "Days cut off",
        Ally "An allied army out of the war",
        Events "Events",
    }
}

/// In hundredths of a point.
pub type WillChanges = BTreeMap<Cause, i32>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArmyState {
    pub army: ArmyId,
    /// Its full strength, with garrisons and reinforcements and without ships' crews.
    pub men: u64,
    pub lost: u64,
    /// Men who have left the map to meet a condition (V5).
    pub departed: u64,
    /// From 0 to 100, as of last evening.
    pub will: u8,
    /// All that has moved it until then.
    pub causes: WillChanges,
    /// What today's battles will add to those this evening.
    pub today: WillChanges,
    /// The sides that have fought it today.
    pub fought_by: Audience,
    pub broken_on: Option<Day>,
}

impl ArmyState {
    pub fn new(army: ArmyId, men: u64, will: u8) -> Self {
        let (causes, today, fought_by) = Default::default();
        Self { army, men, lost: 0, departed: 0, will, causes, today, fought_by, broken_on: None }
    }

    pub fn is_broken(&self) -> bool {
        self.broken_on.is_some()
    }

    pub fn give_up(&mut self, today: Day) {
        self.will = 0;
        self.broken_on.get_or_insert(today);
    }

    /// All that it has left has marched off the map.
    pub fn has_departed(&self) -> bool {
        self.departed > 0 && self.departed + self.lost >= self.men
    }

    /// So many points, in hundredths, for the share of the army that some men are.
    pub fn share_of(&self, points: u16, men: u64) -> i32 {
        (u64::from(points) * WILL_POINT as u64 * men.min(self.men) / self.men.max(1)) as i32
    }

    /// V2: what a defeat of so many of its men costs, apart from those lost.
    pub fn cost_of_defeat(&self, rules: &Rules, men: u64, routed: bool) -> i32 {
        self.share_of(u16::from(rules.defeat_will) + if routed { rules.rout_will.into() } else { 0 }, men)
    }

    /// The same with those `lost`, in whole points.
    pub fn shock_of_defeat(&self, rules: &Rules, [men, lost]: [u64; 2], routed: bool) -> i32 {
        will_points(self.cost_of_defeat(rules, men, routed) + self.share_of(rules.loss_will, lost))
    }
}

/// To the nearest whole point.
pub fn will_points(hundredths: i32) -> i32 {
    (hundredths + hundredths.signum() * WILL_POINT / 2) / WILL_POINT
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ArmyNews {
    /// To its own side, on an evening when it has moved by much.
    Will {
        from: u8,
        to: u8,
        changes: WillChanges,
    },
    /// What prisoners let those who fought it guess of its will.
    Sounded {
        about: u8,
    },
    /// Men that low will has cost each division today.
    Deserters(Vec<(CommandId, u32)>),
    CommanderFell(LeaderFate),
    /// Its troops there will capitulate after so many more evenings.
    Ringed {
        cell: Cell,
        days_left: u8,
    },
    Broken,
}
