//! A plan played out on the board against one guess at the enemy. Corps move and choose their fights as their commanders
//! would (K3), and `fights.rs` settles those by the odds.

use super::board::{Board, MOST_TOWNS, Road, THEM, US};
use super::fights::Ledger;
use super::setting::{Scheme, Setting};
use crate::model::{TaskKind, Temperament};

/// The share of their power that counts of those who come on the day of battle.
pub const LATE: f64 = 0.8;
/// An enemy with less of his army than this goes for towns, whatever the rest are about.
const RAIDERS: f64 = 0.07;
/// The day by which an enemy who gathers first has done so.
const GATHERED: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
pub struct Errand {
    pub goal: usize,
    pub kind: TaskKind,
}

/// Troops that stand and march together.
#[derive(Clone, Copy)]
pub struct Body {
    pub side: usize,
    pub army: usize,
    pub at: usize,
    pub men: f64,
    /// Each man's power, before any leader's.
    pub worth: f64,
    pub horse: f64,
    /// What its general multiplies a force's power by, and his seniority, from 0.
    pub leader: f64,
    pub rank: u8,
    pub temperament: Temperament,
    /// It has a commander on the spot.
    pub is_led: bool,
    pub places: u16,
    pub pace: u8,
    pub errand: Errand,
    /// An order on its way, and the first day on which it holds.
    pub letter: Option<(u32, Errand)>,
    /// The day it came to its town, and by a bridge.
    pub came: u32,
    pub crossed: bool,
    /// The first day on which it can march again, and attack again.
    pub marches_from: u32,
    pub attacks_from: u32,
    pub routed: bool,
}

impl Body {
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
    /// By side, the men in each town, and what the other side's commanders would take their power for.
    pub men: ByTown,
    pub seen: ByTown,
    /// The day on which the sides met in each town.
    pub met: [Option<u8>; MOST_TOWNS],
    pub owners: [Option<u8>; MOST_TOWNS],
    pub ledger: Ledger,
    looked: [bool; MOST_TOWNS],
    traffic: Vec<u16>,
}

impl<'a> Wargame<'a> {
    pub fn new(setting: &'a Setting<'a>, bodies: Vec<Body>) -> Self {
        let board = setting.board;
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
            met: [None; MOST_TOWNS],
            owners,
            ledger,
            looked: [false; MOST_TOWNS],
            traffic,
        };
        game.count();
        for body in &game.bodies {
            game.met[body.at] = game.is_contested(body.at).then_some(0);
        }
        game
    }

    pub fn play(&mut self, scheme: Scheme) {
        for day in 1..=self.setting.days {
            self.day = day;
            self.give_orders(scheme);
            self.traffic.fill(0);
            // The sides take turns to march first.
            let bodies = self.bodies.len();
            (0..bodies).for_each(|nth| self.march(if day % 2 == scheme.first { nth } else { bodies - 1 - nth }));
            self.count();
            self.settle_contacts();
            self.take_towns();
            if self.ledger.is_decided() {
                break;
            }
        }
    }

    pub fn count(&mut self) {
        (self.men, self.seen) = ([[0.0; MOST_TOWNS]; 2], [[0.0; MOST_TOWNS]; 2]);
        for body in &self.bodies {
            self.men[body.side][body.at] += body.men as f32;
            // Our commanders go by his numbers, and he is supposed to know better.
            let seen =
                if body.side == THEM && !body.routed { body.men * self.setting.seen_worth } else { body.power() };
            self.seen[body.side][body.at] += seen as f32;
        }
    }

    pub fn is_contested(&self, at: usize) -> bool {
        self.men[US][at] > 0.0 && self.men[THEM][at] > 0.0
    }

    fn give_orders(&mut self, scheme: Scheme) {
        let quarry = scheme.strikes_from.filter(|&day| self.day >= day).and_then(|_| self.quarry());
        for nth in 0..self.bodies.len() {
            let mut body = self.bodies[nth];
            if let Some((_, errand)) = body.letter.take_if(|(day, _)| *day <= self.day) {
                body.errand = errand;
            }
            let is_done = body.errand.goal == body.at
                && body.came < self.day - 1 + u32::from(body.came == 0)
                && body.letter.is_none();
            let is_a_raider = body.men < RAIDERS * self.setting.situation.intelligence.army && scheme.raids;
            let goal = match body.side {
                _ if self.is_contested(body.at) => None,
                US => (is_done && body.errand.kind == TaskKind::Attack).then(|| self.next_prize(&body)).flatten(),
                _ if is_a_raider || scheme.advances => {
                    (body.errand.goal == body.at).then(|| self.next_prize(&body)).flatten()
                }
                _ => quarry.or(scheme.gathers_at.filter(|_| self.day <= GATHERED)),
            };
            body.errand.goal = goal.unwrap_or(body.errand.goal);
            self.bodies[nth] = body;
        }
    }

    /// The force of ours that the enemy's largest would go for: a near one, and not a trifle.
    fn quarry(&self) -> Option<usize> {
        let side = |side| self.bodies.iter().filter(move |body| body.side == side && body.men > 0.0);
        let main = side(THEM)
            .filter(|body| !body.routed)
            .max_by(|one, other| self.men[THEM][one.at].total_cmp(&self.men[THEM][other.at]))?;
        let lure = |body: &Body| {
            self.men[US][body.at].min(self.men[THEM][main.at] / 2.0) / f32::from(self.board.legs(main.at, body.at) + 1)
        };
        side(US).max_by(|one, other| lure(one).total_cmp(&lure(other))).map(|body| body.at)
    }

    /// The best objective for its distance that is not its side's. A garrison that it stands before keeps it.
    fn next_prize(&self, body: &Body) -> Option<usize> {
        let wanted = self.board.prizes.iter().copied().filter(|&at| self.owners[at] != Some(body.side as u8));
        let lure = |at: usize| {
            self.board.places[at].stake
                / f64::from(self.board.legs(body.at, at) + 1)
                / f64::from(self.board.legs(body.at, at) + 1)
        };
        wanted
            .filter(|&at| self.board.places[at].garrison < body.power())
            .max_by(|&one, &other| lure(one).total_cmp(&lure(other)))
    }

    /// Everyone decides by the dawn's reports, and may be halted by an enemy who has marched since.
    fn march(&mut self, nth: usize) {
        let body = self.bodies[nth];
        if body.men <= 0.0 || self.day < body.marches_from || self.men[1 - body.side][body.at] > 0.0 {
            return;
        }
        let goal = self.guns_near(&body).unwrap_or(body.errand.goal);
        for _ in 0..body.pace {
            let here = self.bodies[nth].at;
            let road =
                if body.routed { self.way_home(body.side, here) } else { self.next_road(&self.bodies[nth], goal) };
            let Some(road) = road else { break };
            self.traffic[road.number] += body.places;
            self.men[body.side][here] = (self.men[body.side][here] - body.men as f32).max(0.0);
            if self.men[body.side][here] < 1.0 {
                self.men[body.side][here] = 0.0;
            }
            self.men[body.side][road.to] += body.men as f32;
            self.bodies[nth] = Body { at: road.to, came: self.day, crossed: road.bridge, ..self.bodies[nth] };
            if self.men[1 - body.side][road.to] > 0.0 || self.is_walled_against(body.side, road.to) {
                break;
            }
        }
    }

    fn is_walled_against(&self, side: usize, at: usize) -> bool {
        self.board.places[at].garrison > 0.0
            && self.board.places[at].owner != Some(side)
            && self.owners[at] != Some(side as u8)
    }

    fn guns_near(&self, body: &Body) -> Option<usize> {
        let heeds = body.is_led && !body.routed && body.errand.kind.heeds_the_guns(body.temperament);
        let roads = self.board.places[body.at].roads.iter().filter(|_| heeds);
        roads.map(|road| road.to).find(|&at| {
            self.met[at].is_some()
                && 2.0 * self.seen[1 - body.side][at] > self.seen[body.side][at]
                && self.would_attack(body, at)
        })
    }

    fn next_road(&self, body: &Body, goal: usize) -> Option<Road> {
        let (board, left) = (self.board, self.board.legs(body.at, goal));
        let has_room =
            |road: &Road| self.traffic[road.number] == 0 || self.traffic[road.number] + body.places <= road.places + 1;
        let is_clear = |road: &Road| self.seen[1 - body.side][road.to] == 0.0;
        let roads = || board.places[body.at].roads.iter().copied().filter(has_room).filter(|_| left > 0);
        let nearer = || roads().filter(|road| board.legs(road.to, goal) < left);
        let round = || {
            roads().find(|road| {
                left > 1 && board.legs(road.to, goal) == left && is_clear(road) && nearer().next().is_some()
            })
        };
        nearer().find(is_clear).or_else(|| nearer().find(|road| self.would_attack(body, road.to))).or_else(round)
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
        let (enemy, is_joined) = (&self.seen[1 - body.side], self.met[at].is_some());
        let comes = |other: &&Body| {
            let is_willing =
                other.errand.goal == at || other.is_led && other.errand.kind.heeds_the_guns(other.temperament);
            let is_free = self.board.legs(other.at, at) <= other.pace && self.met[other.at].is_none() && is_willing;
            other.side == body.side && (other.at == at || other.at == body.at || is_free)
        };
        let ours: f64 = self
            .bodies
            .iter()
            .filter(comes)
            .map(|other| other.power() * if other.at == at || other.at == body.at { 1.0 } else { LATE })
            .sum();
        let near: f32 = self.board.places[at].roads.iter().filter(|_| !is_joined).map(|road| enemy[road.to]).sum();
        let heeded = f64::from(2 - body.temperament.boldness()) / 4.0 * LATE;
        let theirs = f64::from(enemy[at]) * self.board.places[at].ground + f64::from(near) * heeded;
        let odds = self.setting.odds(body);
        self.day >= body.attacks_from && ours >= theirs * if is_joined { odds.stands } else { odds.attacks }
    }

    fn take_towns(&mut self) {
        for nth in 0..self.bodies.len() {
            let body = self.bodies[nth];
            if body.men <= 0.0 || body.routed || self.is_contested(body.at) {
                continue;
            }
            let place = &self.board.places[body.at];
            let can_storm =
                body.came < self.day && f64::from(self.men[body.side][body.at]) * body.worth > place.garrison * 1.1;
            if can_storm || !self.is_walled_against(body.side, body.at) {
                self.owners[body.at] = Some(body.side as u8);
            }
            if body.side == US && !std::mem::replace(&mut self.looked[body.at], true) {
                self.ledger.points += place.curiosity * self.setting.future;
            }
        }
        self.ledger.town_days += self.towns_held();
        self.ledger.points +=
            self.setting.situation.judgement.together * self.cohesion() / f64::from(self.setting.days);
    }

    /// Our stakes less his.
    pub fn towns_held(&self) -> f64 {
        let sign = |at: usize| self.owners[at].map_or(0.0, |side| 1.0 - 2.0 * f64::from(side));
        self.board.prizes.iter().map(|&at| self.board.places[at].stake * sign(at)).sum()
    }
}
