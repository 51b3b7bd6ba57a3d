//! A command on the roads in day turns: its strength, and where and when a new order would find it.

use std::collections::BTreeMap;

use super::enemy;
use super::odds::share;
use super::roads::Roads;
use super::strength::fighting_worth;
use crate::game::View;
use crate::map::TownId;
use crate::model::{Command, CommandId, CommandKind, Day, March, holds_the_enemy};

/// What is left of a routed division's power.
const ROUTED: f64 = 0.02;

pub struct Unit<'a> {
    pub command: &'a Command,
    pub men: f64,
    /// Less for fatigue. A routed division counts as one man.
    pub fit_men: u64,
    /// As it is armed and led, and as fit as it is.
    pub power: f64,
    pub pace: usize,
    pub pinned: bool,
    pub can_force: bool,
    /// Where it stands tonight.
    pub now: TownId,
    /// Shared by all in that town, and counted from 0.
    pub stack: usize,
    /// Where a courier sent tonight will find it, since it keeps to its old orders until then.
    pub here: TownId,
    /// The legs that it marches to get there.
    pub legs_on: usize,
    pub courier_days: usize,
    pub awaits_courier: bool,
    /// The march that it was last told to make, whether or not it has heard yet.
    pub heading: Option<&'a March>,
    /// Where it ends up if it is left alone, and the days before it sets out.
    pub bound_for: TownId,
    pub waits: usize,
}

/// Divisions, or headquarters, which have no men.
pub fn muster<'a>(roads: &Roads<'a>, is_wanted: fn(CommandKind) -> bool) -> Vec<Unit<'a>> {
    let mut stacks = BTreeMap::new();
    // The fortresses keep their own, so long as there is an army in the field.
    let has_an_army = !roads.view.divisions().all(is_standing_garrison);
    let is_free = |command: &&Command| !(has_an_army && is_standing_garrison(command));
    let commands = roads.view.commands.iter().filter(|command| is_wanted(command.kind())).filter(is_free);
    let stacked = |unit: Unit<'a>| {
        let next = stacks.len();
        Unit { stack: *stacks.entry(unit.now).or_insert(next), ..unit }
    };
    commands.filter_map(|command| Unit::of(roads, command)).map(stacked).collect()
}

/// It has been behind the same walls since the war began, and belongs to no army.
pub fn is_standing_garrison(division: &Command) -> bool {
    division.position.in_garrison && division.chain.superior.is_none() && division.position.since == Day(0)
}

/// R14: in a stand-off, whether the divisions listed before it are enough to hold the enemy.
fn can_be_spared(view: &View, division: &Command) -> bool {
    let here = division.cell();
    let holds = |other: &&Command| {
        let is_out = !other.position.in_garrison && !other.condition.routed();
        other.id() < division.id() && other.cell() == here && is_out && other.orders.stays_in_contact()
    };
    let staying = view.divisions().filter(holds).map(|other| u64::from(other.troops.men())).sum();
    let enemy = enemy::sightings(view).filter(|seen| seen.report.cell == here).map(|seen| seen.men).sum();
    view.contacts.get(&here).is_some_and(|&met| met < view.today)
        && holds_the_enemy(&view.theatre.rules, staying, enemy)
}

pub fn fit_men(divisions: &[&Unit]) -> u64 {
    divisions.iter().map(|division| division.fit_men).sum()
}

impl<'a> Unit<'a> {
    /// None if no road is near it.
    pub fn of(roads: &Roads<'a>, command: &'a Command) -> Option<Self> {
        let (view, rules, condition) = (roads.view, &roads.view.theatre.rules, &command.condition);
        let (now, pinned) = (view.setting_out_from(command)?, view.is_pinned(command) && !can_be_spared(view, command));
        let (courier_days, letter) = (roads.courier_days(now), roads.letter_for(command));
        let heading = letter.map_or(command.orders.march(), |letter| letter.order.march());
        let pace = rules.pace(command.kind(), &command.troops, heading.and_then(|march| march.speed));
        let postdated = letter.and_then(|letter| letter.order.from).map_or(0, |day| day.since(view.today.next()));
        let rests = condition.rests_on == Some(view.today.next());
        let waits = (postdated as usize).max(roads.letter_days(command, now)).max(rests.into());
        let marching = heading.filter(|_| !pinned && courier_days > waits);
        let route = marching.and_then(|march| roads.route(now, march.next_stop())).unwrap_or_default();
        let a_day = pace + usize::from(!condition.fatigued && heading.is_some_and(|march| march.forced));
        let clear = route.iter().take_while(|exit| roads.is_clear(exit.to)).count();
        let legs_on = clear.min(a_day * courier_days.saturating_sub(waits));
        let follow_on = view.post.follow_ons.get(&command.id()).and_then(|later| later.order.march());
        let men = f64::from(command.troops.men());
        let fitness = match (condition.routed(), condition.fatigued) {
            (true, _) => ROUTED,
            (false, true) => share(rules.fatigued_power),
            (false, false) => 1.0,
        };
        Some(Self {
            command,
            men,
            fit_men: if condition.routed() { 1 } else { (men * fitness) as u64 },
            power: fighting_worth(view, command) * fitness * f64::from(view.leadership(command)) / 100.0,
            pace,
            pinned,
            can_force: !condition.fatigued,
            now,
            stack: 0,
            here: route[..legs_on].last().map_or(now, |exit| exit.to),
            legs_on,
            courier_days: courier_days.max(rests.into()),
            awaits_courier: letter.is_some(),
            heading,
            bound_for: follow_on.or(heading).filter(|_| !pinned).map_or(now, March::goal),
            waits,
        })
    }

    pub fn id(&self) -> CommandId {
        self.command.id()
    }

    pub fn is_cavalry(&self) -> bool {
        self.command.kind() == CommandKind::Cavalry
    }

    pub fn is_routed(&self) -> bool {
        self.command.condition.routed()
    }

    pub fn days_for(&self, legs: usize, forced: bool) -> usize {
        legs.div_ceil(self.pace + usize::from(forced && self.can_force))
    }

    /// The days that it needs to be in a town so many legs from `here`, the courier's ride included.
    pub fn days_to(&self, town: TownId, legs: usize, forced: bool) -> usize {
        if self.bound_for == town {
            self.days_for(self.legs_on + legs, forced)
        } else {
            self.courier_days + self.days_for(legs, forced)
        }
    }
}
