//! Tasks for corps commanders, their temperaments, and what they report (K1 to K5).

use serde::{Deserialize, Serialize};

use super::{CommandId, Day, Rules, Serial, options};
use crate::files::is_default;
use crate::map::Cell;

options! {
    TaskKind {
        March "March",
        Attack "Attack",
        Hold "Hold",
        Screen "Screen",
        Pursue "Pursue",
        Support "Support",
    }
}

impl TaskKind {
    /// K1: a commander's power for each 100 of the enemy's at which he attacks.
    pub fn attack_odds(self, rules: &Rules, temperament: Temperament) -> u64 {
        let steps = match self {
            Self::Attack | Self::Pursue => 1,
            Self::March | Self::Support => 0,
            Self::Hold => -1,
            Self::Screen => -3,
        };
        let keenness = temperament.boldness() * i32::from(rules.temperament_step);
        (i32::from(rules.attack_odds) - keenness - steps * i32::from(rules.task_step)).max(0) as u64
    }

    /// The same under which he gives ground.
    pub fn stand_odds(self, rules: &Rules, temperament: Temperament) -> u64 {
        let steps = match self {
            Self::Hold => 1,
            Self::Screen => -3,
            _ => 0,
        };
        let keenness = temperament.boldness() * i32::from(rules.temperament_step) / 2;
        (i32::from(rules.stand_odds) - keenness - steps * i32::from(rules.task_step)).max(0) as u64
    }

    /// The same at which he joins a battle, for which it is enough that it might be won.
    pub fn join_odds(self, rules: &Rules, temperament: Temperament) -> u64 {
        (self.stand_odds(rules, temperament) + u64::from(rules.joining_step)).min(self.attack_odds(rules, temperament))
    }

    /// K3: the same under which he leaves a field, which his side `holds` or not, with so many per cent of its men on it.
    pub fn odds_to_stay(self, rules: &Rules, temperament: Temperament, holds: bool, share: u64) -> u64 {
        match self {
            Self::Screen => self.stand_odds(rules, temperament),
            // A corps can draw off in the face of the enemy, and an army cannot.
            _ if holds => self.stand_odds(rules, temperament) * (2 * 75u64.saturating_sub(share)).min(100) / 100,
            _ => self.join_odds(rules, temperament),
        }
    }

    /// K3: whether he follows an enemy who has given way to him.
    pub fn follows_up(self, temperament: Temperament, is_a_rout: bool) -> bool {
        match (temperament, self) {
            (Temperament::Headstrong, _) | (_, Self::Pursue) => true,
            (_, Self::Hold | Self::Screen) | (Temperament::Cautious | Temperament::Slow, _) => false,
            (Temperament::Bold, Self::Attack) => true,
            _ => is_a_rout,
        }
    }

    /// K3: whether he would leave it for a battle that is none of his.
    pub fn heeds_the_guns(self, temperament: Temperament) -> bool {
        match (temperament, self) {
            (Temperament::Headstrong, _) => true,
            (Temperament::Slow, _) | (_, Self::Hold | Self::Screen) => false,
            _ => true,
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::March => {
                "He goes there, round the enemy or through what he can beat, and marches to the guns on the way."
            }
            Self::Attack => {
                "He takes the place, at shorter odds than he would choose, and pursues. He besieges a garrison."
            }
            Self::Hold => "He goes there and stays, and stands against longer odds. He leaves it for nobody's battle.",
            Self::Screen => "He watches from there with piquets out, and gives ground before any equal force.",
            Self::Pursue => "He follows the nearest enemy wherever he goes, and attacks him when he can.",
            Self::Support => "He keeps with another corps, and fights in its battles.",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CorpsTask {
    pub kind: TaskKind,
    pub target: TaskTarget,
    #[serde(default, skip_serializing_if = "is_default")]
    pub forced: bool,
    /// Every headquarters under it is given the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub all: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TaskTarget {
    /// Wherever the order finds him.
    Here,
    Place(Cell),
    Friend(CommandId),
}

impl CorpsTask {
    pub fn new(kind: TaskKind, target: TaskTarget) -> Self {
        Self { kind, target, forced: false, all: false }
    }

    pub fn place(self) -> Option<Cell> {
        if let TaskTarget::Place(cell) = self.target { Some(cell) } else { None }
    }

    pub fn friend(self) -> Option<CommandId> {
        if let TaskTarget::Friend(id) = self.target { Some(id) } else { None }
    }
}

/// A headquarters' task, with what its commander remembers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskInHand {
    pub task: CorpsTask,
    /// That of the first of his tasks since he had another kind of order. A division ordered later is out of his hands.
    pub since: Serial,
    /// He has been at the task's place.
    pub reached: bool,
    pub last_fight: Option<LastFight>,
    pub reported: Option<(Resolve, Cell)>,
}

/// A commander does not go out of his way for an enemy whom he outnumbers by more.
pub const TRIFLE: u64 = 3;

impl TaskInHand {
    /// K3: where the enemy went whom a commander of so many men means to follow tomorrow, and for how many more days he will.
    pub fn pursuit(&self, today: Day, rules: &Rules, temperament: Temperament, men: u64) -> Option<(Cell, u32)> {
        let (fight, is_told_to) = (self.last_fight?, self.task.kind == TaskKind::Pursue);
        let days = u32::from(rules.pursuit_days).saturating_sub(today.since(fight.day));
        let is_free = !fight.called_off || temperament == Temperament::Headstrong;
        let is_keen = self.task.kind.follows_up(temperament, fight.enemy_routed) && fight.enemy_men * TRIFLE >= men;
        Some((fight.trail?, days)).filter(|_| days > 0 && (is_told_to || is_free && is_keen))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastFight {
    pub day: Day,
    /// The way that the enemy was seen to go. None if it was the corps that gave way.
    pub trail: Option<Cell>,
    pub enemy_routed: bool,
    pub enemy_men: u64,
    /// He has had another task since.
    #[serde(default, skip_serializing_if = "is_default")]
    pub called_off: bool,
}

options! {
    #[derive(Default)]
    Temperament {
        Bold "bold",
        #[default]
        Steady "steady",
        Cautious "cautious",
        Slow "slow",
        Headstrong "headstrong",
    }
}

impl Temperament {
    /// In steps of `temperament_step`.
    pub fn boldness(self) -> i32 {
        [1, 0, -2, -1, 2][self as usize]
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Bold => "He attacks at shorter odds, forces a march to reach a battle, and follows up any success.",
            Self::Steady => "He attacks at good odds, marches to the guns, and pursues a rout.",
            Self::Cautious => "He wants long odds, reckons with every enemy near, and pursues only when told to.",
            Self::Slow => "He rests tired troops, and joins another's battle only if his task is to support him.",
            Self::Headstrong => "He attacks at even odds or worse, and leaves any task for a fight within his reach.",
        }
    }
}

/// What a commander has made up his mind to do about a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resolve {
    Marches,
    /// By a longer road, since the enemy is there.
    GoesRound,
    /// By a longer road, since the place is on neutral ground (E5).
    RespectsNeutrality,
    Arrived,
    Holds,
    Screens,
    Supports(CommandId),
    Attacks,
    Besieges,
    Stands,
    GivesGround,
    /// From a stand-off, to get on with his march.
    BreaksOff,
    /// He leaves enough to hold the enemy, and sends the rest on (R14).
    Masks,
    /// A bolder commander in the same hex has settled it.
    FightsBeside(CommandId),
    /// The enemy there is too strong to attack.
    Waits,
    /// And too strong to stay near.
    KeepsAway,
    /// He will attack when his divisions have closed up.
    Gathers,
    ToTheGuns,
    Pursues,
    LostTheTrail,
    Rests,
    /// His troops would starve at the week's end, so he makes for a base.
    SeeksFood,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommanderReport {
    /// Empty if he has no name.
    pub from: String,
    pub resolve: Resolve,
    pub place: Cell,
    /// The men that he counts on, and the enemy's there as reported.
    pub men: [u64; 2],
}
