//! The search for a plan: first where the army as a whole should go, and then each part of it in turn.

use super::board::FAR;
use super::groups::Group;
use super::setting::Setting;
use super::wargame::{Body, Errand, Wargame};
use crate::model::{CommandKind, Draws, TaskKind};

/// For each group. None leaves a division with its corps.
pub type Plan = Vec<Option<Errand>>;

/// The most towns that are tried for the whole army.
const MOST_GOALS: usize = 24;

pub struct Search<'a> {
    setting: &'a Setting<'a>,
    groups: &'a [&'a Group<'a>],
    /// For each group, the place in the list of the corps that it could stay with.
    corps: Vec<Option<usize>>,
    /// As the orders already given have it.
    pub present: Plan,
    /// With its merit in each guess.
    best: (Vec<f64>, Plan),
    tries_left: usize,
}

impl<'a> Search<'a> {
    pub fn new(setting: &'a Setting<'a>, groups: &'a [&'a Group<'a>], tries: usize) -> Self {
        let is_led_by = |id| move |other: &&Group| other.headquarters.is_some_and(|it| it.id() == id);
        let corps: Vec<_> = groups.iter().map(|group| groups.iter().position(is_led_by(group.corps?))).collect();
        let errand = |(group, corps): (&&Group, &Option<usize>)| {
            let (town, kind) = group.task.or(corps.is_none().then_some((group.town, TaskKind::March)))?;
            Some(Errand { goal: setting.board.toward(setting.situation, town), kind })
        };
        let present: Plan = groups.iter().zip(&corps).map(errand).collect();
        let mut search =
            Self { setting, groups, corps, best: (Vec::new(), present.clone()), present, tries_left: tries };
        search.best.0 = search.merits(&search.present);
        search
    }

    pub fn run(mut self, dice: &mut Draws) -> Plan {
        let (goals, budget) = (self.goals(), self.tries_left);
        for &goal in goals.iter().take((budget / 4).min(MOST_GOALS)) {
            let kind = self.kind_for(goal);
            self.offer(self.corps.iter().map(|corps| corps.is_none().then_some(Errand { goal, kind })).collect());
        }
        // A change that would alter nothing costs no try, so the loop has a bound of its own.
        for turn in 0..4 * budget {
            if self.tries_left == 0 {
                break;
            }
            let plan = self.changed(turn % self.groups.len(), &goals, dice);
            self.offer(plan);
        }
        self.best.1
    }

    fn offer(&mut self, plan: Plan) {
        if plan != self.best.1 && self.tries_left > 0 {
            self.tries_left -= 1;
            let merits = self.merits(&plan);
            let gains = || merits.iter().zip(&self.best.0).map(|(new, old)| new - old);
            let (guesses, proof) = (merits.len() as f64, self.setting.situation.judgement.proof);
            let mean = gains().sum::<f64>() / guesses;
            let variance = gains().map(|gain| (gain - mean) * (gain - mean)).sum::<f64>() / (guesses - 1.0).max(1.0);
            // A gain that rests on one lucky guess would be undone tomorrow.
            if mean > 0.0 && mean * mean * guesses > proof * proof * variance {
                self.best = (merits, plan);
            }
        }
    }

    /// The best plan with one group's task changed, and sometimes that of all who share its goal or its town.
    fn changed(&self, nth: usize, goals: &[usize], dice: &mut Draws) -> Plan {
        let (board, mut plan) = (self.setting.board, self.best.1.clone());
        let (here, old) = (board.toward(self.setting.situation, self.groups[nth].town), self.errand_in(&plan, nth));
        let beside = |at: usize, dice: &mut Draws| dice.pick(&board.places[at].roads).map_or(at, |road| road.to);
        let nearer = |dice: &mut Draws| {
            [(); 3].map(|()| dice.pick(goals).unwrap_or(here)).into_iter().min_by_key(|&at| board.legs(here, at))
        };
        let goal = match dice.below(12) {
            0 => here,
            1 => beside(here, dice),
            2 | 3 => beside(old.goal, dice),
            4 | 5 => self.errand_in(&plan, dice.below(self.groups.len())).goal,
            6 => {
                plan[nth] = if self.corps[nth].is_some() { None } else { self.present[nth] };
                return plan;
            }
            7 => old.goal,
            _ => nearer(dice).unwrap_or(here),
        };
        let has_horse_alone = self.groups[nth].divisions.iter().all(|it| it.kind() == CommandKind::Cavalry);
        let kinds =
            [TaskKind::March, TaskKind::Attack, if has_horse_alone { TaskKind::Screen } else { TaskKind::Hold }];
        let kind = if goal == old.goal || dice.chance(25) {
            dice.pick(&kinds).unwrap_or(old.kind)
        } else {
            self.kind_for(goal)
        };
        let together = dice.below(5);
        for other in (0..plan.len())
            .filter(|&other| board.legs(board.toward(self.setting.situation, self.groups[other].town), goal) < FAR)
        {
            let is_with_it = match together {
                0 => plan[other].is_some_and(|errand| errand.goal == old.goal),
                1 => plan[other].is_some() && self.groups[other].town == self.groups[nth].town,
                _ => false,
            };
            if other == nth || is_with_it {
                plan[other] = Some(Errand { goal, kind });
            }
        }
        plan
    }

    fn kind_for(&self, goal: usize) -> TaskKind {
        let (place, situation) = (&self.setting.board.places[goal], self.setting.situation);
        if situation.view.is_friendly(place.town) && !situation.view.enemy_in(place.town) {
            TaskKind::March
        } else {
            TaskKind::Attack
        }
    }

    /// The objectives, the enemy, and where our own troops are and are going. The likeliest first.
    fn goals(&self) -> Vec<usize> {
        let (board, intelligence) = (self.setting.board, self.setting.situation.intelligence);
        let distance = |at: usize| {
            self.setting.ours.iter().map(|(_, body)| body.men * f64::from(board.legs(body.at, at))).sum::<f64>()
                / self.setting.men
        };
        let farthest = board.places.iter().map(|place| place.from_the_war).fold(f64::MAX, f64::min);
        let interest = |at: usize| {
            let (place, is_ours) =
                (&board.places[at], self.setting.ours.iter().any(|(_, body)| body.at == at || body.errand.goal == at));
            let enemy = intelligence.expected[place.town.index()] / intelligence.army.max(1.0);
            let leads_on = f64::from(place.from_the_war <= farthest) / 10.0;
            (place.stake / 5.0 + 10.0 * enemy + f64::from(is_ours) / 2.0 + leads_on) / (2.0 + distance(at))
        };
        let mut goals: Vec<(f64, usize)> =
            (0..board.places.len()).map(|at| (interest(at), at)).filter(|goal| goal.0 > 0.0).collect();
        goals.sort_by(|one, other| other.0.total_cmp(&one.0));
        goals.into_iter().take(2 * MOST_GOALS).map(|goal| goal.1).collect()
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
            let is_told = group.has_its_task && group.delays[0] == 0;
            let meanwhile = if is_told { self.errand_in(&self.present, nth) } else { body.errand };
            let letter = Some((1 + group.delays[usize::from(is_new)] as u32, errand));
            let leader = self.corps[nth]
                .filter(|_| plan[nth].is_none())
                .and_then(|corps| self.setting.ours.iter().find(|it| it.0 == corps));
            let body = leader.map_or(body, |(_, with)| Body {
                is_led: true,
                leader: with.leader,
                temperament: with.temperament,
                pace: with.pace,
                ..body
            });
            Body { errand: meanwhile, letter, ..body }
        };
        self.setting.ours.iter().map(with_orders).collect()
    }

    fn merits(&self, plan: &Plan) -> Vec<f64> {
        let (setting, judgement, ours) = (self.setting, self.setting.situation.judgement, self.troops(plan));
        let play = |(scheme, enemy): &(_, Vec<Body>)| {
            let mut game = Wargame::new(setting, [&ours[..], enemy].concat());
            game.play(*scheme);
            game.verdict()
        };
        let cost = |nth: usize| {
            let is_to_be_told = !self.groups[nth].has_its_task;
            let changed = f64::from(plan[nth] != self.present[nth] && !is_to_be_told)
                * (f64::from(self.groups[nth].men()) / setting.men + 0.05);
            judgement.constancy * changed
                + judgement.detaching * f64::from(self.corps[nth].is_some() && plan[nth].is_some())
        };
        // What a point is worth at the present lead.
        let point = judgement.safe_lead
            / (setting.situation.lead.abs() + judgement.safe_lead)
            / (setting.situation.lead.abs() + judgement.safe_lead);
        let cost = (0..plan.len()).map(cost).sum::<f64>() * point;
        setting.guesses.iter().map(|guess| play(guess) - cost).collect()
    }
}
