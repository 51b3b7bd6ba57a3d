//! What a plan is: a task for each group, the troops that would carry it out, and what it costs to order.

use super::Situation;
use super::board::{FAR, US};
use super::groups::Group;
use super::setting::Setting;
use super::wargame::{Body, Errand};
use crate::model::TaskKind;

/// The chance that an enemy who is wholly out of sight is about to appear before a given town.
const UNSEEN_DANGER: f64 = 0.04;

/// For each group. None leaves a division with its corps.
pub type Plan = Vec<Option<Errand>>;

/// The groups of one front, and the orders that they have.
pub struct Plans<'a> {
    pub setting: &'a Setting<'a>,
    pub groups: &'a [&'a Group<'a>],
    /// For each group, the place in the list of the corps that it could stay with.
    pub corps: Vec<Option<usize>>,
    /// As the orders already given have it, and the same with no more forced marches, and no attack pressed on an enemy who has gone.
    in_force: Plan,
    pub present: Plan,
}

impl<'a> Plans<'a> {
    pub fn new(setting: &'a Setting<'a>, groups: &'a [&'a Group<'a>]) -> Self {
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
        Self { setting, groups, corps, in_force, present }
    }

    pub fn errand_in(&self, plan: &Plan, nth: usize) -> Errand {
        plan[nth].or_else(|| plan[self.corps[nth]?]).expect("only a division with a corps has no task")
    }

    pub fn legs_to(&self, nth: usize, goal: usize) -> u8 {
        self.setting.board.legs(self.setting.board.toward(self.setting.situation, self.groups[nth].town), goal)
    }

    pub fn kind_for(&self, goal: usize) -> TaskKind {
        let (place, situation) = (&self.setting.board.places[goal], self.setting.situation);
        if situation.view.is_friendly(place.town) && !situation.view.enemy_in(place.town) {
            TaskKind::March
        } else {
            TaskKind::Attack
        }
    }

    /// With one army on an errand, or all of them. Garrisons, divisions that are detached for an objective, and troops that cannot get there keep their tasks.
    pub fn all_on(&self, plan: &Plan, army: Option<usize>, errand: Errand) -> Plan {
        let mut plan = plan.clone();
        for &(nth, _) in self.setting.ours.iter().filter(|(_, body)| army.is_none_or(|army| army == body.army)) {
            let is_a_guard =
                self.corps[nth].is_some() && plan[nth].is_some_and(|it| self.setting.board.prizes.contains(&it.goal));
            if !is_a_guard
                && self.legs_to(nth, errand.goal) < FAR
                && !self.groups[nth].divisions[0].position.in_garrison
            {
                plan[nth] = self.corps[nth].is_none().then_some(errand);
            }
        }
        plan
    }

    /// Our bodies, with the orders that a plan would send them.
    pub fn troops(&self, plan: &Plan) -> Vec<Body> {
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
    pub fn cost(&self, plan: &Plan) -> f64 {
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
