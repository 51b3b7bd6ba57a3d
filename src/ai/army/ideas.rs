//! The plans that are worth trying: the whole army on one goal, and then changes to that.

use super::board::{FAR, US};
use super::groups::Group;
use super::plans::{Plan, Plans};
use super::setting::Setting;
use super::sieges::against_walls;
use super::wargame::{Body, Errand};
use crate::model::{Draws, TaskKind};

/// The most towns that are thought of as goals.
const MOST_GOALS: usize = 32;
/// The most days' march to a goal that only a part of the army is sent to. The wargame cannot tell what would come of more.
/// In week turns it is about two weeks.
const LONGEST_ERRAND: u8 = 3;
/// The share of the enemy that must be expected in a town out of sight for it to be a goal.
const LIKELY: f64 = 0.06;
/// No luck will beat so many times all the men on a front.
const HOPELESS: f64 = 2.0;
/// The groups that are tried for each objective.
const CANDIDATES: usize = 3;

/// The tasks that it gives, of which a level thinks of the first few. So many of them are for going somewhere, and the rest for staying.
const KINDS: [TaskKind; 4] = [TaskKind::March, TaskKind::Attack, TaskKind::Hold, TaskKind::Screen];
const GOING: usize = 2;

pub struct Ideas<'a> {
    setting: &'a Setting<'a>,
    plans: &'a Plans<'a>,
    goals: Vec<usize>,
    /// Each with its army.
    pub rallies: Vec<(usize, Errand)>,
    /// Each with its group.
    pub errands: Vec<(usize, Errand)>,
}

impl<'a> Ideas<'a> {
    pub fn new(plans: &'a Plans<'a>) -> Self {
        let (goals, rallies, errands) = Default::default();
        let mut ideas = Self { setting: plans.setting, plans, goals, rallies, errands };
        ideas.goals = ideas.goals();
        (ideas.rallies, ideas.errands) = (ideas.rallies(), ideas.errands());
        ideas
    }

    /// For each of the likeliest goals, the whole army sent there in the usual way, and perhaps bound to attack.
    pub fn for_the_whole_army(&self) -> impl Iterator<Item = Vec<Plan>> {
        self.goals.iter().take(self.setting.situation.mind.goals).map(|&goal| {
            let usual = Errand::new(goal, self.plans.kind_for(goal));
            let pressed = self.can_press(goal).then_some(Errand { pressed: true, ..usual });
            [usual].into_iter().chain(pressed).map(|it| self.plans.all_on(&self.plans.present, None, it)).collect()
        })
    }

    /// Only in the hope of luck, since its reports are poorer than what a commander will see. The enemy must be there and near, and not
    /// overwhelming.
    fn can_press(&self, goal: usize) -> bool {
        let reach = 1 + self.setting.situation.turn as u8;
        let is_near = || (0..self.plans.groups.len()).any(|nth| self.plans.legs_to(nth, goal) <= reach);
        let enemy = self.setting.situation.intelligence.expected[self.setting.board.places[goal].town.index()];
        let is_hopeless = enemy > HOPELESS * self.setting.men;
        self.setting.fortune > 0.0 && self.setting.has_the_enemy(goal) && is_near() && !is_hopeless
    }

    /// In week turns a group that is early at its goal may take another town before the next orders, with all who share its task.
    pub fn sequels(&self, plan: &Plan, nth: usize) -> Vec<Plan> {
        let (board, turn) = (self.setting.board, self.setting.situation.turn);
        let is_early = |it: &Errand| (1..turn - 1).contains(&self.plans.legs_to(nth, it.goal).into());
        let Some(errand) = plan[nth].filter(|it| it.then.is_none() && it.kind != TaskKind::Hold && is_early(it)) else {
            return Vec::new();
        };
        // The second order is dated, and would call them away from a siege.
        let besiegers = self.setting.ours.iter().filter(|it| self.plans.errand_in(plan, it.0) == errand);
        let (first, rules) = (&board.places[errand.goal], &self.setting.situation.view.theatre.rules);
        if first.owner != Some(US)
            && first.defences.weeks_to_take(rules, against_walls(besiegers.map(|it| &it.1))) != Some(0)
        {
            return Vec::new();
        }
        let is_next =
            |&at: &usize| at != errand.goal && board.places[at].owner != Some(US) && board.places[at].stake > 0.0;
        let mut near: Vec<usize> = self.goals.iter().copied().filter(is_next).collect();
        near.sort_by_key(|&at| board.legs(errand.goal, at));
        let going_on = |next| {
            let go_on = |it| if it == errand { Errand { then: Some(next), ..it } } else { it };
            plan.iter().map(|task| task.map(go_on)).collect()
        };
        near.into_iter().take(self.setting.situation.mind.goals / 2).map(going_on).collect()
    }

    fn longest_errand(&self) -> u8 {
        LONGEST_ERRAND + 2 * (self.setting.situation.turn as u8 - 1)
    }

    /// Where a side has several armies, the places of its own in which each could soonest unite.
    fn rallies(&self) -> Vec<(usize, Errand)> {
        let (Setting { board, armies, ours, situation, .. }, mut rallies) = (self.setting, Vec::new());
        for army in (1..armies.len()).filter(|_| armies.len() > 2) {
            let marching = |at: usize| -> f64 {
                let its = ours.iter().filter(|(_, body)| body.army == army);
                its.map(|(_, body)| body.men * f64::from(board.legs(body.at, at))).sum()
            };
            let is_safe = |&at: &usize| self.plans.kind_for(at) == TaskKind::March;
            let mut places: Vec<(f64, usize)> =
                (0..board.places.len()).filter(is_safe).map(|at| (marching(at), at)).collect();
            places.sort_by(|one, other| one.0.total_cmp(&other.0));
            let nearest = places.into_iter().take(situation.mind.goals);
            rallies.extend(nearest.map(|(_, at)| (army, Errand::new(at, TaskKind::March))));
        }
        rallies
    }

    /// The main body's other ways of going about its goal: to march or to attack, to stand there, to refuse battle, or to force one.
    pub fn manners(&self, plan: &Plan) -> Vec<Plan> {
        let men = |goal: usize| -> u32 {
            let bound = (0..plan.len()).filter(|&nth| self.plans.errand_in(plan, nth).goal == goal);
            bound.map(|nth| self.plans.groups[nth].men()).sum()
        };
        let Some(goal) = plan.iter().flatten().map(|it| it.goal).max_by_key(|&goal| men(goal)) else {
            return Vec::new();
        };
        let is_ours = self.setting.board.places[goal].owner == Some(US);
        let stays = self.kinds(is_ours).iter().skip(GOING).map(|&kind| Errand::new(goal, kind));
        let pressed = self.can_press(goal).then_some(Errand { pressed: true, ..Errand::new(goal, TaskKind::Attack) });
        let in_manner = |errand: Errand| {
            let is_meant =
                |it: Errand, group: &Group| it.goal == goal && (errand.pressed || group.headquarters.is_some());
            plan.iter()
                .zip(self.plans.groups)
                .map(|(task, group)| task.map(|it| if is_meant(it, group) { errand } else { it }))
                .collect()
        };
        let going = KINDS[..GOING].iter().map(|&kind| Errand::new(goal, kind));
        going.chain(stays).chain(pressed).map(in_manner).collect()
    }

    /// For each objective that has no garrison, the groups that are quickest to it for their size.
    fn errands(&self) -> Vec<(usize, Errand)> {
        let is_wanted =
            |&&at: &&usize| self.setting.board.prizes.contains(&at) && self.setting.board.places[at].defences.men == 0;
        let for_a_goal = |&goal: &usize| {
            let cost = |(nth, body): &(usize, Body)| {
                let days = f64::from(self.setting.board.legs(body.at, goal)) / f64::from(body.pace)
                    + self.plans.groups[*nth].delays[1] as f64;
                (days + 10.0 * f64::from(self.plans.groups[*nth].men()) / self.setting.men, *nth)
            };
            let mut quickest: Vec<(f64, usize)> = self
                .setting
                .ours
                .iter()
                .filter(|(_, body)| {
                    !body.routed && self.setting.board.legs(body.at, goal) <= self.longest_errand() * body.pace
                })
                .map(cost)
                .collect();
            quickest.sort_by(|one, other| one.0.total_cmp(&other.0));
            quickest.into_iter().take(CANDIDATES).map(move |(_, nth)| {
                (
                    nth,
                    Errand::new(
                        goal,
                        if self.could_garrison(nth, goal) { TaskKind::Hold } else { self.plans.kind_for(goal) },
                    ),
                )
            })
        };
        self.goals.iter().filter(is_wanted).flat_map(for_a_goal).collect()
    }

    /// With one group's task changed, and sometimes that of all who share its goal or are near it.
    pub fn changed(&self, from: &Plan, nth: usize, dice: &mut Draws) -> Plan {
        let (board, goals, mut plan) = (self.setting.board, &self.goals, from.clone());
        let (here, old) =
            (board.toward(self.setting.situation, self.plans.groups[nth].town), self.plans.errand_in(&plan, nth));
        let beside = |at: usize, dice: &mut Draws| dice.pick(&board.places[at].roads).map_or(at, |road| road.to);
        let nearer = |dice: &mut Draws| {
            [(); 3].map(|()| dice.pick(goals).unwrap_or(here)).into_iter().min_by_key(|&at| board.legs(here, at))
        };
        let goal = match dice.below(13) {
            0 => here,
            1 => beside(here, dice),
            2 if goals.contains(&old.goal) => beside(old.goal, dice),
            2..=5 => self.plans.errand_in(&plan, dice.below(self.plans.groups.len())).goal,
            6 => {
                plan[nth] = if self.plans.corps[nth].is_some() { None } else { self.plans.present[nth] };
                return plan;
            }
            7 | 8 => old.goal,
            _ => nearer(dice).filter(|&goal| board.legs(here, goal) <= self.longest_errand()).unwrap_or(old.goal),
        };
        let can_stay =
            board.places[goal].owner == Some(US) || board.places[goal].room > 0 || board.legs(here, goal) <= 1;
        let usual = if goal == old.goal { old.kind } else { self.plans.kind_for(goal) };
        let kind = if dice.chance(35) { dice.pick(self.kinds(can_stay)).unwrap_or(usual) } else { usual };
        let (together, forced) =
            (dice.below(6), dice.chance(if goal == old.goal { 60 } else { 20 }) && self.setting.situation.turn == 1);
        for other in (0..plan.len()).filter(|&other| self.plans.legs_to(other, goal) < FAR) {
            let is_with_it = match together {
                0 => plan[other].is_some_and(|errand| errand.goal == old.goal),
                1 => plan[other].is_some() && self.plans.groups[other].town == self.plans.groups[nth].town,
                2 => plan[other].is_some() && self.plans.legs_to(other, goal) <= board.legs(here, goal),
                _ => false,
            };
            if other == nth || is_with_it {
                // Horse alone is for watching a place, not for fighting over it.
                let kind =
                    if kind == TaskKind::Hold && self.plans.groups[other].is_horse() { TaskKind::Screen } else { kind };
                plan[other] = Some(Errand {
                    forced: forced && self.plans.groups[other].headquarters.is_some(),
                    ..Errand::new(goal, kind)
                });
            }
        }
        plan
    }

    fn kinds(&self, can_stay: bool) -> &'static [TaskKind] {
        &KINDS[..if can_stay { self.setting.situation.mind.tasks.min(KINDS.len()) } else { GOING }]
    }

    fn could_garrison(&self, nth: usize, goal: usize) -> bool {
        self.plans.groups[nth].headquarters.is_none() && self.setting.board.places[goal].room > 0
    }

    /// The objectives, the enemy, where our own troops are, and where they could soonest unite. The likeliest first.
    fn goals(&self) -> Vec<usize> {
        let (board, intelligence) = (self.setting.board, self.setting.situation.intelligence);
        let distance = |at: usize| {
            self.setting.ours.iter().map(|(_, body)| body.men * f64::from(board.legs(body.at, at))).sum::<f64>()
                / self.setting.men
        };
        let nearest_the_war = board.places.iter().map(|place| place.from_the_war).fold(f64::MAX, f64::min);
        let middle = (0..board.places.len()).map(distance).fold(f64::MAX, f64::min);
        let (rules, army) =
            (&self.setting.situation.view.theatre.rules, against_walls(self.setting.ours.iter().map(|it| &it.1)));
        let interest = |at: usize| {
            let (place, is_ours) = (&board.places[at], self.setting.ours.iter().any(|(_, body)| body.at == at));
            let enemy = intelligence.expected[place.town.index()] / intelligence.army.max(1.0);
            let enemy = if intelligence.certain[place.town.index()] || enemy > LIKELY { enemy } else { 0.0 };
            let leads_on = f64::from(place.from_the_war <= nearest_the_war) / 10.0;
            let is_central = distance(at) <= middle + 0.3;
            let is_walled_off = place.owner != Some(US) && place.defences.men > 0;
            let worth = if is_walled_off {
                place.defences.weeks_to_take(rules, army).map_or(0.0, |weeks| place.stake / f64::from(10 + weeks))
            } else {
                place.stake / 5.0 + 10.0 * enemy
            };
            (worth + f64::from(is_ours) / 2.0 + f64::from(is_central) + leads_on)
                / (1.0 + f64::from(self.setting.situation.turn) + distance(at))
        };
        let mut goals: Vec<(f64, usize)> =
            (0..board.places.len()).map(|at| (interest(at), at)).filter(|goal| goal.0 > 0.0).collect();
        goals.sort_by(|one, other| other.0.total_cmp(&one.0));
        goals.into_iter().take(MOST_GOALS).map(|goal| goal.1).collect()
    }
}
