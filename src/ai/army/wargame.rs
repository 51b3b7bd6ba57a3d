//! A plan played out on the board against one guess at the enemy. Corps move and choose their fights as their commanders
//! would (K3), and `fights.rs` settles those by the odds.

use super::board::{Board, MOST_TOWNS, Road, THEM, Towns, US, each};
use super::fights::Ledger;
use super::schemes::{Enemy, Scheme};
use super::setting::Setting;
use super::verdict::Verdict;
use crate::ai::estimate::odds::share;
use crate::model::{TaskKind, Temperament, holds_the_enemy};

/// The share of their power that is counted on of those who would come on the day of battle.
pub const LATE: f64 = 0.7;

/// A task, at a place on the board or in a town of the map.
#[derive(Clone, Copy, PartialEq)]
pub struct Errand<Place = usize> {
    pub goal: Place,
    pub kind: TaskKind,
    /// For one day.
    pub forced: bool,
    /// An attack that is to go in whatever its commander thinks of the odds.
    pub pressed: bool,
    /// In week turns, a town to take next in the same week.
    pub then: Option<Place>,
}

impl<Place> Errand<Place> {
    pub fn new(goal: Place, kind: TaskKind) -> Self {
        Self { goal, kind, forced: false, pressed: false, then: None }
    }

    pub fn map<Other>(self, convert: impl Fn(Place) -> Other) -> Errand<Other> {
        let Self { goal, kind, forced, pressed, then } = self;
        Errand { goal: convert(goal), kind, forced, pressed, then: then.map(convert) }
    }
}

/// Troops that stand and march together.
#[derive(Clone, Copy)]
pub struct Body {
    pub side: usize,
    pub army: usize,
    /// Tells it from the others, whatever the plan.
    pub number: u8,
    pub at: usize,
    pub men: f64,
    /// Each man's power, before any leader's.
    pub worth: f64,
    /// What the other side's commanders take that for, as a share of it. His are supposed to know the truth, so that no plan
    /// counts on his blunders.
    pub seems: f64,
    pub horse: f64,
    /// What its general multiplies a force's power by, and his seniority, from 0.
    pub leader: f64,
    pub rank: u8,
    pub temperament: Temperament,
    /// It has a commander on the spot.
    pub is_led: bool,
    pub places: u16,
    pub regiments: u16,
    /// Its worth against walls (C3), and its points of supply.
    pub guns: u16,
    pub food: u8,
    pub pace: u8,
    /// The days that it has gone along a track.
    pub trudged: u8,
    pub errand: Errand,
    /// An order on its way, and the first day on which it holds.
    pub letter: Option<(u32, Errand)>,
    /// The day it came to its town, and by a bridge.
    pub came: u32,
    pub crossed: bool,
    /// Its middle's place in that day's queue for the road, and the last day on which its tail is still on it.
    pub queued: u16,
    pub strung_out: u32,
    /// What a forced march would leave of its worth, if it is fit for one.
    pub forcing: Option<f64>,
    /// The first day on which it can march again, and attack again.
    pub marches_from: u32,
    pub attacks_from: u32,
    pub routed: bool,
    /// Where an enemy whom it means to follow has gone, and the last day on which it will.
    pub trail: Option<(usize, u32)>,
}

impl Body {
    pub fn take_in(&mut self, other: &Self) {
        let share = other.men / (self.men + other.men);
        self.worth += (other.worth - self.worth) * share;
        self.horse += (other.horse - self.horse) * share;
        (self.men, self.places) = (self.men + other.men, self.places + other.places);
        (self.regiments, self.guns) = (self.regiments + other.regiments, self.guns + other.guns);
    }

    pub fn bound_for(&self) -> usize {
        self.letter.map_or(self.errand, |letter| letter.1).goal
    }

    pub fn power(&self) -> f64 {
        if self.routed { 0.0 } else { self.men * self.worth * self.leader }
    }
}

type ByTown = [[f32; MOST_TOWNS]; 2];

pub struct Wargame<'a> {
    pub setting: &'a Setting<'a>,
    pub board: &'a Board,
    pub bodies: Vec<Body>,
    pub day: u32,
    /// By side, the men in each town, and what the other side takes their power for.
    pub men: ByTown,
    pub seen: ByTown,
    /// By side, where it had men at the last count.
    pub held: [Towns; 2],
    /// Where the sides faced each other last evening, and the day on which they met in each town.
    pub contacts: Towns,
    pub met: [Option<u8>; MOST_TOWNS],
    pub owners: [Option<u8>; MOST_TOWNS],
    /// Their owners' men behind the walls.
    pub garrisons: [f32; MOST_TOWNS],
    /// By side, the towns from which it has a way to a base.
    pub lines: [Towns; 2],
    pub ledger: Ledger,
    pub scheme: Scheme,
    /// Where rearguards wait for room on the road, and keep the victor out of the town tonight.
    pub barred: Towns,
    trial: u32,
    traffic: Vec<u16>,
}

impl<'a> Wargame<'a> {
    pub fn new(setting: &'a Setting<'a>, ours: &[Body], enemy: &Enemy) -> Self {
        let (board, bodies) = (setting.board, [ours, &enemy.bodies].concat());
        let owners =
            std::array::from_fn(|at| board.places.get(at).and_then(|place| place.owner).map(|side| side as u8));
        let (men, ledger, traffic) = ([[0.0; MOST_TOWNS]; 2], Ledger::new(setting), vec![0; board.road_count]);
        let mut game = Self {
            setting,
            board,
            bodies,
            day: 0,
            men,
            seen: men,
            held: [0; 2],
            contacts: 0,
            met: [None; MOST_TOWNS],
            owners,
            garrisons: std::array::from_fn(|at| board.places.get(at).map_or(0.0, |place| place.defences.men as f32)),
            lines: [Towns::MAX; 2],
            ledger,
            scheme: enemy.scheme,
            barred: 0,
            trial: enemy.trial,
            traffic,
        };
        game.go_inside();
        game.count();
        game.note_contacts();
        game
    }

    /// Returns the plan's merit.
    pub fn play(mut self) -> f64 {
        let mut verdict = Verdict::new(self.setting);
        while self.day < self.setting.days && !self.ledger.is_decided() {
            self.day += 1;
            self.give_orders();
            self.traffic.fill(0);
            self.barred = 0;
            let (bodies, is_ours) = (self.bodies.len(), self.hap(0) < 50);
            (0..bodies).for_each(|nth| self.march(if is_ours { nth } else { bodies - 1 - nth }));
            self.count();
            self.settle_contacts();
            self.take_towns();
            self.go_inside();
            self.feed();
            let ends_a_turn = self.day.is_multiple_of(self.setting.situation.turn) || self.ledger.is_decided();
            if ends_a_turn {
                self.trace_lines();
            }
            verdict.score_the_day(&self);
            let is_over = self.day == self.setting.days || self.ledger.is_decided();
            if is_over
                || self.setting.situation.mind.trust < 1.0
                    && self.day.is_multiple_of(self.setting.situation.turn.max(2))
            {
                verdict.add_the_turn(&self);
            }
        }
        verdict.merit()
    }

    /// From 0 to 99, and the same for every plan that meets this trial on this day.
    fn hap(&self, subject: u32) -> u32 {
        let mixed = (self.trial * 7919 + self.day * 613 + subject + 1).wrapping_mul(0x9e37_79b9);
        (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) / (u32::MAX / 100 + 1)
    }

    pub fn count(&mut self) {
        (self.men, self.seen) = ([[0.0; MOST_TOWNS]; 2], [[0.0; MOST_TOWNS]; 2]);
        self.held = [0; 2];
        for body in self.bodies.iter().filter(|body| body.men > 0.0) {
            self.held[body.side] |= 1 << body.at;
            self.men[body.side][body.at] += body.men as f32;
            self.seen[body.side][body.at] += (body.power() * body.seems) as f32;
        }
    }

    pub fn note_contacts(&mut self) {
        let contacts = self.held[US] & self.held[THEM];
        each(self.contacts & !contacts).for_each(|at| self.met[at] = None);
        each(contacts).for_each(|at| self.met[at] = self.met[at].or(Some(self.day as u8)));
        self.contacts = contacts;
    }

    pub fn is_contested(&self, at: usize) -> bool {
        self.men[US][at] > 0.0 && self.men[THEM][at] > 0.0
    }

    /// Everyone decides by the dawn's reports, and may be halted by an enemy who has marched since.
    fn march(&mut self, nth: usize) {
        let body = &self.bodies[nth];
        let (side, men, places, pace) = (body.side, body.men as f32, body.places, body.pace);
        if men <= 0.0 || self.day < body.marches_from || self.men[1 - side][body.at] > 0.0 && !self.is_spared(body) {
            return;
        }
        // Real marches go less smoothly, and a plan must not hang on one that is just in time.
        if self.day > 1 && self.hap(1 + u32::from(body.number)) < self.setting.situation.judgement.friction {
            return;
        }
        let trail = body.trail.filter(|trail| self.day <= trail.1).map(|trail| trail.0);
        let goal = self.guns_near(body).filter(|_| self.met[body.at].is_none()).or(trail).unwrap_or(body.errand.goal);
        let forcing = body.forcing.filter(|_| body.errand.forced && !body.routed);
        for leg in 0..pace + u8::from(forcing.is_some()) {
            let body = &self.bodies[nth];
            let road = if body.routed { self.way_home(side, body.at) } else { self.next_road(body, goal) };
            let (Some(road), body) = (road, &mut self.bodies[nth]) else { break };
            body.trudged += 1;
            if body.trudged < road.days {
                continue;
            }
            self.traffic[road.number] += places;
            let left = self.men[side][body.at] - men;
            self.men[side][body.at] = if left < 1.0 { 0.0 } else { left };
            self.men[side][road.to] += men;
            (body.at, body.came, body.crossed, body.trudged) = (road.to, self.day, road.bridge, 0);
            body.queued = self.traffic[road.number] - places / 2;
            if self.traffic[road.number] > road.places {
                body.strung_out = self.day + 1;
            }
            if let Some(left) = forcing.filter(|_| leg == pace) {
                (body.worth, body.forcing) = (body.worth * left, None);
            }
            if self.men[1 - side][road.to] > 0.0 || self.is_walled_against(side, road.to) {
                break;
            }
        }
    }

    /// R14: from a stand-off, if those who stay can hold the enemy.
    fn is_spared(&self, body: &Body) -> bool {
        let (at, rules) = (body.at, &self.setting.situation.view.theatre.rules);
        let staying = f64::from(self.men[body.side][at]) - body.men;
        self.met[at].is_some_and(|met| self.day > u32::from(met) + 1 || self.board.places[at].is_a_stand_off)
            && holds_the_enemy(rules, staying as u64, self.men[1 - body.side][at] as u64)
    }

    fn guns_near(&self, body: &Body) -> Option<usize> {
        let heeds = || body.is_led && !body.routed && body.errand.kind.heeds_the_guns(body.temperament);
        each(self.contacts & self.board.neighbours[body.at]).find(|&at| {
            heeds() && 2.0 * self.seen[1 - body.side][at] > self.seen[body.side][at] && self.would_attack(body, at)
        })
    }

    /// The emptiest clear road that leads nearer, or else one through the enemy, or else round him or away from him.
    fn next_road(&self, body: &Body, goal: usize) -> Option<Road> {
        if body.at == goal {
            return None;
        }
        let (legs, friends) = (self.board.legs_from(goal), &self.men[body.side]);
        let (left, mut clear, mut barred, mut round) = (legs[body.at], None::<&Road>, None, None);
        for road in &self.board.places[body.at].roads {
            let (taken, after) = (self.traffic[road.number], legs[road.to] + road.days);
            if taken > 0 && taken + body.places > road.places + 1 || after > left + 1 {
                continue;
            }
            match (after <= left, self.seen[1 - body.side][road.to] == 0.0) {
                (true, true) if clear.is_none_or(|best| friends[road.to] < friends[best.to]) => clear = Some(road),
                (true, false) => barred = barred.or(Some(road)),
                (false, true) if left > 1 => round = round.or(Some(road)),
                _ => {}
            }
        }
        let onward = clear.or_else(|| barred.filter(|road| self.would_attack(body, road.to))).or(round).copied();
        onward.or_else(|| barred.filter(|road| self.could_crush(body, road.to)).and(self.way_home(body.side, body.at)))
    }

    /// K3: whether a commander would keep out of the reach of those in a town.
    fn could_crush(&self, body: &Body, at: usize) -> bool {
        let beside = self.board.places[at].roads.iter().map(|road| self.seen[body.side][road.to]).sum::<f32>();
        body.is_led
            && matches!(body.errand.kind, TaskKind::March | TaskKind::Attack)
            && f64::from(beside / self.seen[1 - body.side][at]) < self.setting.odds(body).stands
    }

    /// Away from the enemy, and toward a base.
    pub fn way_home(&self, side: usize, from: usize) -> Option<Road> {
        let open = self.board.places[from].roads.iter().filter(|road| self.men[1 - side][road.to] == 0.0);
        let best = open.min_by_key(|road| self.board.places[road.to].home[side]).copied();
        best.filter(|road| {
            self.is_contested(from) || self.board.places[road.to].home[side] < self.board.places[from].home[side]
        })
    }

    fn would_attack(&self, body: &Body, at: usize) -> bool {
        // In week turns there is no day between the meeting and the fight.
        let (enemy, is_joined) = (&self.seen[1 - body.side], self.met[at].is_some());
        let is_at_once = is_joined || self.setting.situation.turn > 1;
        let legs = self.board.legs_from(at);
        let comes = |other: &&Body| {
            let is_willing =
                || other.errand.goal == at || other.is_led && other.errand.kind.heeds_the_guns(other.temperament);
            let days = 1 + u8::from(other.errand.goal == at && !is_at_once);
            let is_free = || legs[other.at] <= days * other.pace && self.met[other.at].is_none() && is_willing();
            other.side == body.side && (other.at == at || other.at == body.at || is_free())
        };
        let (mut ours, mut places, mut senior) = (0.0, 0, body);
        for other in self.bodies.iter().filter(comes).filter(|other| !other.routed) {
            senior = if other.rank < senior.rank { other } else { senior };
            if other.at != at {
                (ours, places) = (ours + other.men * other.worth, places + other.places);
            }
        }
        let roads = self.board.places[at].roads.iter().filter(|road| self.men[body.side][road.to] > 0.0);
        let passing = (f64::from(roads.map(|road| road.places).sum::<u16>()) / f64::from(places.max(1))).min(1.0);
        let in_time = match (is_joined, is_at_once) {
            (true, _) => passing * LATE,
            // It gathers before a narrow road (K5).
            (false, true) => 1.0,
            (false, false) => passing + (1.0 - passing).min(passing) * LATE,
        };
        let ours = ours * senior.leader * in_time
            + self.bodies.iter().filter(|it| it.side == body.side && it.at == at).map(Body::power).sum::<f64>();
        let near: f32 = self.board.places[at].roads.iter().filter(|_| !is_at_once).map(|road| enemy[road.to]).sum();
        let heeded = f64::from(2 - body.temperament.boldness()) / 4.0 * LATE;
        let over_a_river = self.board.places[body.at].roads.iter().any(|road| road.to == at && road.bridge);
        let crossing = if over_a_river { share(self.setting.situation.view.theatre.rules.bridge_power) } else { 1.0 };
        let theirs = f64::from(enemy[at]) * self.board.places[at].ground / crossing + f64::from(near) * heeded;
        let odds = self.setting.odds(body);
        self.day >= body.attacks_from && ours >= theirs * if is_joined { odds.joins } else { odds.attacks }
    }
}
