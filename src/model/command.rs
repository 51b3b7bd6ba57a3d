//! A division or headquarters (W3), as the components of its entity.

use bevy_ecs::prelude::{Bundle, Component};
use serde::{Deserialize, Serialize};

use super::{
    Arm, Choice, CommandId, Day, Depth, LeaderFate, Letter, March, OddsStep, RegimentTypeId, Rules, Serial, SideId,
    Stance,
};
use crate::map::{Cell, LegId, TownId};

/// All of one command, as saves and views hold it.
#[derive(Bundle, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub identity: Identity,
    pub chain: Chain,
    pub troops: Troops,
    pub position: Position,
    pub orders: Orders,
    pub condition: Condition,
    pub today: Today,
}

impl Command {
    pub fn new(identity: Identity, troops: Troops, cell: Cell) -> Self {
        Self {
            identity,
            chain: Chain::default(),
            troops,
            position: Position { cell, ..Position::default() },
            orders: Orders::default(),
            condition: Condition::default(),
            today: Today::default(),
        }
    }

    /// R10: its place among those that march to a battle on the day, or 0 if it was there at dawn.
    pub fn place_in_the_queue(&self) -> u32 {
        self.today.place_in_the_queue(&self.condition)
    }

    pub fn id(&self) -> CommandId {
        self.identity.id
    }

    pub fn kind(&self) -> CommandKind {
        self.identity.kind
    }

    pub fn cell(&self) -> Cell {
        self.position.cell
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub id: CommandId,
    pub side: SideId,
    pub kind: CommandKind,
}

/// In the order of their default road priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CommandKind {
    Mixed,
    Infantry,
    Cavalry,
    Headquarters,
}

impl CommandKind {
    pub const ALL: [Self; 4] = [Self::Mixed, Self::Infantry, Self::Cavalry, Self::Headquarters];

    pub fn is_division(self) -> bool {
        self != Self::Headquarters
    }

    /// R3.
    pub fn default_priority(self) -> u8 {
        self as u8 + 1
    }

    pub fn name(self) -> &'static str {
        ["mixed", "infantry", "cavalry", "headquarters"][self as usize]
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chain {
    pub leader: Leader,
    pub superior: Option<CommandId>,
    /// In listing order.
    pub subordinates: Vec<CommandId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Leader {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// His rating in battle, 1 to 9.
    #[serde(skip_serializing_if = "Leader::is_average")]
    pub command: u8,
}

impl Leader {
    pub const AVERAGE: u8 = 5;

    /// A wounded leader carries on, less well. One killed or taken leaves an unnamed deputy, worse than he and than
    /// the average.
    pub fn suffer(&mut self, fate: LeaderFate) {
        if fate != LeaderFate::Wounded {
            *self = Self { name: String::new(), command: self.command.min(Self::AVERAGE) };
        }
        self.command = self.command.saturating_sub(1).max(1);
    }

    fn is_average(rating: &u8) -> bool {
        *rating == Self::AVERAGE
    }
}

impl Default for Leader {
    fn default() -> Self {
        Self { name: String::new(), command: Self::AVERAGE }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Quality {
    Conscript,
    #[default]
    Regular,
    Veteran,
    Elite,
}

impl Quality {
    pub const ALL: [Self; 4] = [Self::Conscript, Self::Regular, Self::Veteran, Self::Elite];

    pub fn name(self) -> &'static str {
        ["conscript", "regular", "veteran", "elite"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Regiment {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub kind: RegimentTypeId,
    pub men: u32,
    pub quality: Quality,
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Troops {
    pub regiments: Vec<Regiment>,
    /// How many men it began with.
    pub establishment: u32,
}

impl Troops {
    pub fn new(regiments: Vec<Regiment>) -> Self {
        Self { establishment: regiments.iter().map(|regiment| regiment.men).sum(), regiments }
    }

    pub fn men(&self) -> u32 {
        self.regiments.iter().map(|regiment| regiment.men).sum()
    }

    pub fn horsemen(&self, rules: &Rules) -> u32 {
        let horse = self.regiments.iter().filter(|regiment| rules.regiment_type(regiment.kind).arm == Arm::Horse);
        horse.map(|regiment| regiment.men).sum()
    }

    /// The average, man for man.
    pub fn quality(&self) -> Quality {
        let men = u64::from(self.men());
        let total: u64 = self.regiments.iter().map(|regiment| u64::from(regiment.men) * regiment.quality as u64).sum();
        (total + men / 2).checked_div(men).map_or_else(Quality::default, |average| Quality::ALL[average as usize])
    }

    /// That of its best scouts (Z2).
    pub fn scouting(&self, rules: &Rules) -> Depth {
        self.regiments
            .iter()
            .map(|regiment| rules.regiment_type(regiment.kind).scouting)
            .max()
            .unwrap_or(Depth::Presence)
    }

    /// That of its slowest regiment (M1).
    pub fn allowance(&self, rules: &Rules) -> u32 {
        let slowest = self.regiments.iter().map(|regiment| rules.regiment_type(regiment.kind).allowance).min();
        slowest.unwrap_or(rules.headquarters_allowance).into()
    }

    /// Shares a loss among the regiments by their size.
    pub fn lose(&mut self, men: u32) {
        let sizes: Vec<u32> = self.regiments.iter().map(|regiment| regiment.men).collect();
        self.lose_each(&share_out(men, &sizes));
    }

    pub fn lose_each(&mut self, losses: &[u32]) {
        for (regiment, &lost) in self.regiments.iter_mut().zip(losses) {
            regiment.men = regiment.men.saturating_sub(lost);
        }
        self.regiments.retain(|regiment| regiment.men > 0);
    }
}

/// Divides `total` in proportion to `sizes`, exactly, giving none more than its size.
pub fn share_out(total: u32, sizes: &[u32]) -> Vec<u32> {
    let mut pool: u64 = sizes.iter().copied().map(u64::from).sum();
    let mut left = u64::from(total).min(pool);
    let share = |&size: &u32| {
        let share = (left * u64::from(size)).div_ceil(pool.max(1));
        (left, pool) = (left - share, pool - u64::from(size));
        share as u32
    };
    sizes.iter().map(share).collect()
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub cell: Cell,
    /// The day it came here.
    pub since: Day,
    pub came_by: Option<LegId>,
    /// Movement in hand toward the next hex of open country, in sevenths of a half point.
    pub in_hand: u32,
}

/// What a command has been told, as opposed to what is still on its way to it.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    pub task: Task,
    /// Of the order that set the task; it outlasts the task.
    pub serial: Serial,
    pub column: Option<Column>,
    pub piquets: Option<TownId>,
    /// It was ordered against a known enemy (B1).
    pub attacking: bool,
    pub stance: Stamped<Choice<Stance>>,
    pub odds: Stamped<Choice<OddsStep>>,
    pub centre: Stamped<Option<TownId>>,
    /// Received, and waiting for their day.
    pub in_tray: Vec<Letter>,
}

impl Orders {
    pub fn march(&self) -> Option<&March> {
        match &self.task {
            Task::March(march) => Some(march),
            Task::None | Task::Hold | Task::Retreat => None,
        }
    }

    /// The town it screens, once it has stopped marching (R9).
    pub fn screening(&self) -> Option<TownId> {
        self.piquets.filter(|_| matches!(self.task, Task::None | Task::Hold))
    }

    pub fn cancel_movement(&mut self) {
        (self.task, self.column, self.piquets, self.attacking) = (Task::None, None, None, false);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// It awaits orders.
    #[default]
    None,
    Hold,
    March(March),
    Retreat,
}

/// Membership of a continuous column (R7).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub headquarters: CommandId,
    pub lead: CommandId,
    /// The order that formed it. Follow-on orders keep it, so the column outlasts their arriving on different days.
    pub formed_by: Serial,
}

/// A standing instruction with the order that gave it, so that an older one arriving late cannot replace it (R8).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stamped<T> {
    pub value: T,
    pub serial: Serial,
}

impl<T> Stamped<T> {
    /// Returns whether it was news.
    pub fn update(&mut self, value: Option<T>, serial: Serial) -> bool {
        value.filter(|_| serial > self.serial).map(|value| *self = Self { value, serial }).is_some()
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub fatigued: bool,
    /// The day on whose evening it recovers from a rout.
    pub routed_until: Option<Day>,
    /// The day it must rest, after a pursuit.
    pub rests_on: Option<Day>,
    pub rearguard: bool,
    pub forced_days: u8,
    pub forced_last_week: bool,
}

impl Condition {
    pub fn routed(&self) -> bool {
        self.routed_until.is_some()
    }
}

/// What one stage of the day leaves for a later one. Cleared each evening.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Today {
    pub moved: bool,
    pub forced: bool,
    /// Towns it marched through, which it reports from (Z2).
    pub passed: Vec<TownId>,
    /// Its place among those that marched to the sound of the guns, from 1; 0 if it was there at dawn.
    pub joined: u16,
    pub engaged: bool,
    pub fought: bool,
    /// It must leave its hex this evening.
    pub leaving: Option<Leaving>,
    pub retreated: bool,
    /// The place on the road that a rearguard has claimed (R11).
    pub reserved: Option<LegId>,
}

impl Today {
    /// A fatigued division that has to march in comes two places later than it would have (R6).
    pub fn place_in_the_queue(&self, condition: &Condition) -> u32 {
        u32::from(self.joined) + if condition.fatigued && self.joined > 0 { 2 } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Leaving {
    Retreat,
    Rout,
    DrivenOff,
}

/// The chain of command (W3), read alike from the rules' world and from a side's view.
pub trait ChainOfCommand {
    /// None for a command that is lost or unknown.
    fn link(&self, id: CommandId) -> Option<(&Identity, &Chain, &Orders)>;

    /// The command itself, then each superior in turn.
    fn upward(&self, id: CommandId) -> impl Iterator<Item = CommandId> {
        std::iter::successors(Some(id), |&id| self.link(id)?.1.superior)
    }

    /// Everything under a command, each followed by its own subordinates.
    fn everything_under(&self, id: CommandId) -> Vec<CommandId> {
        let (mut found, mut waiting) = (Vec::new(), vec![id]);
        while let Some(next) = waiting.pop() {
            found.push(next);
            waiting.extend(self.link(next).iter().flat_map(|link| link.1.subordinates.iter().rev()));
        }
        found.split_off(1)
    }

    fn divisions_directly_under(&self, id: CommandId) -> Vec<CommandId> {
        let subordinates = self.link(id).into_iter().flat_map(|link| link.1.subordinates.iter().copied());
        subordinates.filter(|&id| self.link(id).is_some_and(|link| link.0.kind.is_division())).collect()
    }

    /// R7: the first mixed division, else the first infantry, else cavalry.
    fn default_lead(&self, divisions: &[CommandId]) -> Option<CommandId> {
        divisions.iter().copied().min_by_key(|&id| self.link(id).map(|link| link.0.kind))
    }

    fn inherited<T>(&self, id: CommandId, own: impl Fn(&Orders) -> Option<T>) -> Option<T> {
        self.upward(id).find_map(|id| own(self.link(id)?.2))
    }

    fn standing_stance(&self, id: CommandId) -> Stance {
        self.inherited(id, |orders| orders.stance.value.own()).unwrap_or_default()
    }

    fn odds_step(&self, id: CommandId) -> OddsStep {
        self.inherited(id, |orders| orders.odds.value.own()).unwrap_or_default()
    }

    /// The centre of communications of the command's corps (R12).
    fn centre(&self, id: CommandId) -> Option<TownId> {
        self.inherited(id, |orders| orders.centre.value)
    }
}
