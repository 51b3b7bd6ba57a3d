//! The search for a plan: first where the army as a whole should go, and then each part of it in turn.

use super::Situation;
use super::board::{FAR, US};
use super::groups::Group;
use super::setting::Setting;
use super::sieges::against_walls;
use super::wargame::{Body, Errand, Wargame};
use crate::model::{Draws, TaskKind};

/// For each group. None leaves a division with its corps.
pub type Plan = Vec<Option<Errand>>;

/// The most towns that are thought of as goals.
const MOST_GOALS: usize = 32;
/// The most days' march to a goal that only a part of the army is sent to. The wargame cannot tell what would come of more.
/// In week turns it is about two weeks.
const LONGEST_ERRAND: u8 = 3;
/// The share of the enemy that must be expected in a town out of sight for it to be a goal.
const LIKELY: f64 = 0.06;
/// The chance that an enemy who is wholly out of sight is about to appear before a given town.
const UNSEEN_DANGER: f64 = 0.04;
/// The groups that are tried for each objective.
const CANDIDATES: usize = 3;
/// A change is dropped once it has done no good against so many guesses, or against twice, four times as many, and so on.
const FIRST_HEARING: usize = 4;

/// The tasks that it gives, of which a level thinks of the first few. So many of them are for going somewhere, and the rest for staying.
const KINDS: [TaskKind; 4] = [TaskKind::March, TaskKind::Attack, TaskKind::Hold, TaskKind::Screen];
const GOING: usize = 2;

/// A plan, and its merit in each guess.
#[derive(Clone)]
struct Tried {
    plan: Plan,
    merits: Vec<f64>,
}

impl Tried {
    fn total(&self) -> f64 {
        self.merits.iter().sum()
    }

    fn better(self, other: Self) -> Self {
        if other.total() > self.total() { other } else { self }
    }
}

/// By about so many standard errors. A gain that rests on one lucky guess would be undone tomorrow.
fn is_proved(merits: &[f64], old: &[f64], proof: f64) -> bool {
    let gains = || merits.iter().zip(old).map(|(merit, old)| merit - old);
    let (gain, squares) = (gains().sum::<f64>(), gains().map(|gain| gain * gain).sum::<f64>());
    gain > 0.0 && gain * gain > proof * proof * squares
}

pub struct Search<'a> {
    setting: &'a Setting<'a>,
    groups: &'a [&'a Group<'a>],
    /// For each group, the place in the list of the corps that it could stay with.
    corps: Vec<Option<usize>>,
    /// As the orders already given have it, and the same with no more forced marches, and no attack pressed on an enemy who has gone.
    in_force: Plan,
    pub present: Plan,
    /// The wargames that may still be played.
    work_left: usize,
}

impl<'a> Search<'a> {
    pub fn new(setting: &'a Setting<'a>, groups: &'a [&'a Group<'a>], work: usize) -> Self {
        let is_led_by = |id| move |other: &&Group| other.headquarters.is_some_and(|it| it.id() == id);
        let corps: Vec<_> = groups.iter().map(|group| groups.iter().position(is_led_by(group.corps?))).collect();
        let errand = |(group, corps): (&&Group, &Option<usize>)| {
            let task = group.task.or(corps.is_none().then_some(Errand::new(group.town, TaskKind::March)))?;
            Some(task.map(|town| setting.board.toward(setting.situation, town)))
        };
        let in_force: Plan = groups.iter().zip(&corps).map(errand).collect();
        let goes_on =
            |task: Errand| Errand { forced: false, pressed: task.pressed && setting.has_the_enemy(task.goal), ..task };
        let present = in_force.iter().map(|task| task.map(goes_on)).collect();
        Self { setting, groups, corps, in_force, present, work_left: work }
    }

    /// It improves the present plan and the best few that move the whole army, since small changes seldom lead from one to another.
    /// Returns the plan and its merit.
    pub fn run(mut self, dice: &mut Draws) -> (Plan, f64) {
        let (goals, mind) = (self.goals(), self.setting.situation.mind);
        let mut ideas: Vec<Tried> = Vec::new();
        for &goal in goals.iter().take(mind.goals) {
            let usual = Errand::new(goal, self.kind_for(goal));
            let pressed = self.can_press(goal).then_some(Errand { pressed: true, ..usual });
            let tried =
                [usual].into_iter().chain(pressed).map(|errand| self.try_out(self.all_on(&self.present, None, errand)));
            ideas.extend(tried.reduce(Tried::better));
        }
        ideas.sort_by(|one, other| other.total().total_cmp(&one.total()));
        ideas.truncate(mind.ideas);
        let present = self.try_out(self.present.clone());
        let each = self.work_left / (ideas.len() + 1);
        let present = self.improve(present, each, &goals, dice);
        let fresh = ideas.into_iter().map(|idea| self.improve(idea, each, &goals, dice)).reduce(Tried::better);
        // Before there is a plan of its own, there is nothing to be constant to.
        let proof = self.setting.situation.judgement.proof * f64::from(self.groups.iter().all(|it| it.has_its_task));
        let best = fresh.filter(|fresh| is_proved(&fresh.merits, &present.merits, proof)).unwrap_or(present);
        let best = self.with_sequels(best, &goals);
        let merit = best.total() / best.merits.len().max(1) as f64;
        (self.within_its_span(best.plan, dice), merit)
    }

    /// With only as many new tasks as the level attends to in a turn.
    fn within_its_span(&self, mut plan: Plan, dice: &mut Draws) -> Plan {
        let mut changed: Vec<usize> = (0..plan.len()).filter(|&nth| plan[nth] != self.present[nth]).collect();
        while changed.len() > self.setting.situation.mind.span {
            let nth = changed.swap_remove(dice.below(changed.len()));
            plan[nth] = self.present[nth];
        }
        plan
    }

    /// Only in the hope of luck, since its reports are poorer than what a commander will see. The enemy must be there, and near.
    fn can_press(&self, goal: usize) -> bool {
        let reach = 1 + self.setting.situation.turn as u8;
        let is_near = || (0..self.groups.len()).any(|nth| self.legs_to(nth, goal) <= reach);
        self.setting.fortune > 0.0 && self.setting.has_the_enemy(goal) && is_near()
    }

    /// In week turns, those who are early at their goal may take another town before the next orders.
    fn with_sequels(&mut self, mut best: Tried, goals: &[usize]) -> Tried {
        let (board, Situation { turn, mind, .. }) = (self.setting.board, self.setting.situation);
        for nth in (0..self.groups.len()).filter(|_| *turn > 1) {
            let Some(errand) = best.plan[nth].filter(|it| it.then.is_none() && it.kind != TaskKind::Hold) else {
                continue;
            };
            let days_left = turn.saturating_sub(self.legs_to(nth, errand.goal).into());
            let is_next = |at: &&usize| {
                **at != errand.goal && board.places[**at].owner != Some(US) && board.places[**at].stake > 0.0
            };
            let mut near: Vec<usize> = goals.iter().filter(is_next).copied().collect();
            near.sort_by_key(|&at| board.legs(errand.goal, at));
            let before = best.plan.clone();
            for next in near.into_iter().take(mind.goals / 2).filter(|_| days_left > 1 && days_left < *turn) {
                let go_on = |it: &Option<Errand>| {
                    it.map(|it| if it == errand { Errand { then: Some(next), ..it } } else { it })
                };
                best = best.better(self.try_out(before.iter().map(go_on).collect()));
            }
        }
        best
    }

    fn longest_errand(&self) -> u8 {
        LONGEST_ERRAND + 2 * (self.setting.situation.turn as u8 - 1)
    }

    /// With one army on an errand, or all of them. Garrisons, and troops that cannot get there, keep their tasks.
    fn all_on(&self, plan: &Plan, army: Option<usize>, errand: Errand) -> Plan {
        let mut plan = plan.clone();
        for &(nth, _) in self.setting.ours.iter().filter(|(_, body)| army.is_none_or(|army| army == body.army)) {
            if self.legs_to(nth, errand.goal) < FAR && !self.groups[nth].divisions[0].position.in_garrison {
                plan[nth] = self.corps[nth].is_none().then_some(errand);
            }
        }
        plan
    }

    /// Where a side has several armies, the places of its own in which each could soonest unite.
    fn rallies(&self) -> Vec<(usize, Errand)> {
        let (Setting { board, armies, ours, situation, .. }, mut rallies) = (self.setting, Vec::new());
        for army in (1..armies.len()).filter(|_| armies.len() > 2) {
            let marching = |at: usize| -> f64 {
                let its = ours.iter().filter(|(_, body)| body.army == army);
                its.map(|(_, body)| body.men * f64::from(board.legs(body.at, at))).sum()
            };
            let is_safe = |&at: &usize| self.kind_for(at) == TaskKind::March;
            let mut places: Vec<(f64, usize)> =
                (0..board.places.len()).filter(is_safe).map(|at| (marching(at), at)).collect();
            places.sort_by(|one, other| one.0.total_cmp(&other.0));
            let nearest = places.into_iter().take(situation.mind.goals);
            rallies.extend(nearest.map(|(_, at)| (army, Errand::new(at, TaskKind::March))));
        }
        rallies
    }

    fn legs_to(&self, nth: usize, goal: usize) -> u8 {
        self.setting.board.legs(self.setting.board.toward(self.setting.situation, self.groups[nth].town), goal)
    }

    fn try_out(&mut self, plan: Plan) -> Tried {
        let merits: Vec<f64> = self.merits(&plan).collect();
        self.work_left = self.work_left.saturating_sub(merits.len());
        Tried { plan, merits }
    }

    fn improve(&self, mut best: Tried, mut work: usize, goals: &[usize], dice: &mut Draws) -> Tried {
        let proof = self.setting.situation.judgement.proof;
        let (mut manners, mut errands) = (self.manners(&best.plan).into_iter(), self.errands(goals).into_iter());
        let mut rallies = self.rallies().into_iter();
        for nth in (0..self.groups.len()).cycle() {
            let rally = rallies.next().map(|(army, errand)| self.all_on(&best.plan, Some(army), errand));
            let plan = rally.or_else(|| manners.next()).unwrap_or_else(|| {
                match errands.find(|(_, errand)| best.plan.iter().flatten().all(|it| it.goal != errand.goal)) {
                    Some((nth, errand)) => [&best.plan[..nth], &[Some(errand)], &best.plan[nth + 1..]].concat(),
                    None => self.changed(&best.plan, nth, goals, dice),
                }
            });
            let (mut merits, mut gain) = (Vec::new(), 0.0);
            if plan != best.plan {
                for (merit, old) in self.merits(&plan).zip(&best.merits) {
                    merits.push(merit);
                    gain += merit - old;
                    if merits.len() >= FIRST_HEARING && merits.len().is_power_of_two() && gain <= 0.0 {
                        break;
                    }
                }
            }
            work = work.saturating_sub(merits.len().max(1));
            if is_proved(&merits, &best.merits, proof) {
                best = Tried { plan, merits };
            }
            if work == 0 {
                break;
            }
        }
        best
    }

    /// The main body's other ways of going about its goal: to stand there, to refuse battle, or to force one.
    fn manners(&self, plan: &Plan) -> Vec<Plan> {
        let men = |goal: usize| -> u32 {
            let bound = (0..plan.len()).filter(|&nth| self.errand_in(plan, nth).goal == goal);
            bound.map(|nth| self.groups[nth].men()).sum()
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
                .zip(self.groups)
                .map(|(task, group)| task.map(|it| if is_meant(it, group) { errand } else { it }))
                .collect()
        };
        stays.chain(pressed).map(in_manner).collect()
    }

    /// For each objective that has no garrison, the groups that are quickest to it for their size.
    fn errands(&self, goals: &[usize]) -> Vec<(usize, Errand)> {
        let is_wanted =
            |&&at: &&usize| self.setting.board.prizes.contains(&at) && self.setting.board.places[at].defences.men == 0;
        let for_a_goal = |&goal: &usize| {
            let cost = |(nth, body): &(usize, Body)| {
                let days = f64::from(self.setting.board.legs(body.at, goal)) / f64::from(body.pace)
                    + self.groups[*nth].delays[1] as f64;
                (days + 10.0 * f64::from(self.groups[*nth].men()) / self.setting.men, *nth)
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
                        if self.could_garrison(nth, goal) { TaskKind::Hold } else { self.kind_for(goal) },
                    ),
                )
            })
        };
        goals.iter().filter(is_wanted).flat_map(for_a_goal).collect()
    }

    /// With one group's task changed, and sometimes that of all who share its goal or are near it.
    fn changed(&self, from: &Plan, nth: usize, goals: &[usize], dice: &mut Draws) -> Plan {
        let (board, mut plan) = (self.setting.board, from.clone());
        let (here, old) = (board.toward(self.setting.situation, self.groups[nth].town), self.errand_in(&plan, nth));
        let beside = |at: usize, dice: &mut Draws| dice.pick(&board.places[at].roads).map_or(at, |road| road.to);
        let nearer = |dice: &mut Draws| {
            [(); 3].map(|()| dice.pick(goals).unwrap_or(here)).into_iter().min_by_key(|&at| board.legs(here, at))
        };
        let goal = match dice.below(13) {
            0 => here,
            1 => beside(here, dice),
            2 if goals.contains(&old.goal) => beside(old.goal, dice),
            2..=5 => self.errand_in(&plan, dice.below(self.groups.len())).goal,
            6 => {
                plan[nth] = if self.corps[nth].is_some() { None } else { self.present[nth] };
                return plan;
            }
            7 | 8 => old.goal,
            _ => nearer(dice).filter(|&goal| board.legs(here, goal) <= self.longest_errand()).unwrap_or(old.goal),
        };
        let can_stay =
            board.places[goal].owner == Some(US) || board.places[goal].room > 0 || board.legs(here, goal) <= 1;
        let usual = if goal == old.goal { old.kind } else { self.kind_for(goal) };
        let kind = if dice.chance(35) { dice.pick(self.kinds(can_stay)).unwrap_or(usual) } else { usual };
        let (together, forced) =
            (dice.below(6), dice.chance(if goal == old.goal { 60 } else { 20 }) && self.setting.situation.turn == 1);
        for other in (0..plan.len()).filter(|&other| self.legs_to(other, goal) < FAR) {
            let is_with_it = match together {
                0 => plan[other].is_some_and(|errand| errand.goal == old.goal),
                1 => plan[other].is_some() && self.groups[other].town == self.groups[nth].town,
                2 => plan[other].is_some() && self.legs_to(other, goal) <= board.legs(here, goal),
                _ => false,
            };
            if other == nth || is_with_it {
                // Horse alone is for watching a place, not for fighting over it.
                let kind =
                    if kind == TaskKind::Hold && self.groups[other].is_horse() { TaskKind::Screen } else { kind };
                plan[other] = Some(Errand {
                    forced: forced && self.groups[other].headquarters.is_some(),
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
        self.groups[nth].headquarters.is_none() && self.setting.board.places[goal].room > 0
    }

    fn kind_for(&self, goal: usize) -> TaskKind {
        let (place, situation) = (&self.setting.board.places[goal], self.setting.situation);
        if situation.view.is_friendly(place.town) && !situation.view.enemy_in(place.town) {
            TaskKind::March
        } else {
            TaskKind::Attack
        }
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

    fn errand_in(&self, plan: &Plan, nth: usize) -> Errand {
        plan[nth].or_else(|| plan[self.corps[nth]?]).expect("only a division with a corps has no task")
    }

    /// Our bodies, with the orders that a plan would send them.
    fn troops(&self, plan: &Plan) -> Vec<Body> {
        let with_orders = |&(nth, body): &(usize, Body)| {
            let addressee =
                if plan[nth].is_none() && self.present[nth].is_none() { self.corps[nth].unwrap_or(nth) } else { nth };
            let (group, errand) = (self.groups[addressee], self.errand_in(plan, nth));
            let is_new = plan[addressee] != self.present[addressee] || !group.has_its_task;
            let errand = if is_new { errand } else { self.errand_in(&self.in_force, nth) };
            let is_told = group.has_its_task && group.delays[0] == 0;
            let meanwhile = if is_told { self.errand_in(&self.in_force, nth) } else { body.errand };
            let letter = Some((1 + group.delays[usize::from(is_new)] as u32, errand));
            let leader = self.corps[nth]
                .filter(|_| plan[nth].is_none())
                .and_then(|corps| self.setting.ours.iter().find(|it| it.0 == corps && it.1.at == body.at));
            let body = leader.map_or(body, |(_, with)| Body {
                is_led: true,
                leader: with.leader,
                temperament: with.temperament,
                pace: with.pace,
                ..body
            });
            Body { errand: meanwhile, letter, ..body }
        };
        let mut bodies = Vec::<Body>::new();
        for (own, body) in self.setting.ours.iter().map(|it| (plan[it.0].is_some(), with_orders(it))) {
            let is_its_corps = |other: &&mut Body| {
                (other.at, other.routed, other.errand, other.letter) == (body.at, body.routed, body.errand, body.letter)
            };
            match bodies.iter_mut().find(is_its_corps).filter(|_| !own) {
                Some(corps) => corps.take_in(&body),
                None => bodies.push(body),
            }
        }
        bodies
    }

    /// In each guess, which is played only when it is asked for.
    fn merits(&self, plan: &Plan) -> impl Iterator<Item = f64> + use<'a> {
        let (setting, ours, cost) = (self.setting, self.troops(plan), self.cost(plan));
        setting.guesses.iter().enumerate().map(move |(nth, enemy)| {
            let [one, other] =
                enemy.each_ref().map(|his| Wargame::new(setting, [&ours[..], his].concat()).play(nth.count_ones() % 2));
            (one + other - setting.situation.judgement.cunning * (one - other).abs()) / 2.0 - cost
        })
    }

    /// With a lead, a group's share in the worth of a town that it would leave with the enemy next to it, or perhaps near.
    fn given_up(&self, nth: usize, errand: Errand) -> f64 {
        let (Setting { board, situation, .. }, group) = (self.setting, self.groups[nth]);
        let here = &board.places[board.toward(situation, group.town)];
        let is_faced =
            || here.roads.iter().any(|road| situation.intelligence.certain[board.places[road.to].town.index()]);
        let rides_for_a_town = group.is_horse() && board.places[errand.goal].stake > 0.0;
        if situation.lead < 0.0
            || rides_for_a_town
            || here.owner != Some(US)
            || board.places[errand.goal].town == here.town
        {
            return 0.0;
        }
        let there = self.groups.iter().filter(|other| other.town == group.town).map(|other| f64::from(other.men()));
        let danger = if is_faced() { 1.0 } else { UNSEEN_DANGER * situation.intelligence.unseen() };
        danger * here.stake * f64::from(group.men()) / there.sum::<f64>().max(1.0)
    }

    /// Of what the wargame does not show: order and counter-order, and the risks of doing many things at once.
    fn cost(&self, plan: &Plan) -> f64 {
        let Situation { judgement, lead, .. } = *self.setting.situation;
        let cost = |nth: usize| {
            let is_changed = plan[nth] != self.present[nth] && self.groups[nth].has_its_task;
            // What is under way has been paid for, or it would be called off the day after.
            let is_another_goal = plan[nth]
                .is_some_and(|own| plan[..nth].iter().chain(&self.present).flatten().all(|it| it.goal != own.goal));
            let strain =
                |it: Errand| judgement.forcing * f64::from(it.forced) + judgement.pressing * f64::from(it.pressed);
            (judgement.constancy * f64::from(is_changed) + plan[nth].map_or(0.0, strain))
                * (f64::from(self.groups[nth].men()) / self.setting.men + 0.05)
                + judgement.detaching * f64::from(self.present[nth].is_none() && plan[nth].is_some())
                + judgement.simplicity * f64::from(is_another_goal)
                + judgement.tenacity * self.given_up(nth, self.errand_in(plan, nth))
        };
        // What a point is worth at the present lead.
        let scale = lead.abs() + judgement.safe_lead;
        (0..plan.len()).map(cost).sum::<f64>() * judgement.safe_lead / scale / scale
    }
}
