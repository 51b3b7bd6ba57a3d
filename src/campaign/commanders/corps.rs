//! A headquarters with a task, and the divisions that are in its commander's hands.

use std::collections::BTreeMap;

use crate::campaign::View;
use crate::map::Cell;
use crate::model::{
    ChainOfCommand, Command, CommandId, Going, Instructions, Rules, Stance, TaskInHand, TaskKind, Temperament,
};

pub struct Corps<'a> {
    pub headquarters: &'a Command,
    pub in_hand: &'a TaskInHand,
    /// Those that can fight.
    pub divisions: Vec<&'a Command>,
    pub routed: Vec<&'a Command>,
    /// Where the most of their men are, counting those far from the headquarters for less.
    pub body: Cell,
    /// The legs a day of the slowest there, and at least one.
    pub pace: usize,
}

impl<'a> Corps<'a> {
    /// None without a task.
    pub fn of(view: &'a View, headquarters: &'a Command) -> Option<Self> {
        let (in_hand, rules) = (headquarters.orders.corps_task.as_deref()?, &view.theatre.rules);
        let members = headquarters.chain.subordinates.iter().filter(|&&id| view.in_the_hands_of(id).is_some());
        let members = members.filter_map(|&id| view.command(id));
        let is_lost_to_him = |it: &Command| it.position.in_garrison || it.condition.broken || it.condition.rearguard;
        let free = members.filter(|member| !member.is_afloat() && !is_lost_to_him(member));
        let (routed, divisions): (Vec<_>, Vec<_>) = free.partition(|division| division.condition.routed());
        let mut stacks = BTreeMap::<Cell, u64>::new();
        for division in if divisions.is_empty() { &routed } else { &divisions } {
            *stacks.entry(division.cell()).or_default() += u64::from(division.troops.men());
        }
        let legs =
            |cell: Cell| u64::from(cell.distance(headquarters.cell()).div_ceil(view.theatre.hexes_per_leg.max(1)));
        let largest = stacks.into_iter().max_by_key(|&(cell, men)| (men / (1 + legs(cell)).pow(2), men));
        let body = largest.map_or(headquarters.cell(), |(cell, _)| cell);
        let paces = divisions.iter().map(|division| rules.pace(division.kind(), &division.troops, None));
        let pace = paces.min().unwrap_or(rules.headquarters_top_speed.get().into()).max(1);
        (!headquarters.is_afloat()).then_some(Self { headquarters, in_hand, divisions, routed, body, pace })
    }

    pub fn id(&self) -> CommandId {
        self.headquarters.id()
    }

    pub fn kind(&self) -> TaskKind {
        self.in_hand.task.kind
    }

    pub fn temperament(&self) -> Temperament {
        self.headquarters.chain.leader.temperament
    }

    pub fn men(&self) -> u64 {
        self.divisions.iter().map(|division| u64::from(division.troops.men())).sum()
    }

    /// On a road, with its headquarters.
    pub fn places(&self) -> u16 {
        self.divisions.len().min(100) as u16 + 1
    }

    pub fn going(&self, rules: &Rules) -> Going {
        self.divisions.iter().map(|division| division.going(rules)).fold(self.headquarters.going(rules), Going::min)
    }

    pub fn attack_odds(&self, rules: &Rules) -> u64 {
        self.kind().attack_odds(rules, self.temperament())
    }

    pub fn stance_ordered(&self) -> Option<Stance> {
        self.headquarters.orders.binding_stance()
    }

    /// His choices for a division, without those that have been made for him.
    pub fn unless_ordered(&self, division: &Command, mut choices: Instructions) -> Instructions {
        choices.yield_to(&self.headquarters.orders.instructions, self.headquarters.orders.serial);
        choices.yield_to(&division.orders.instructions, self.in_hand.since.max(division.orders.serial));
        choices
    }
}
