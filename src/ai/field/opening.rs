//! From a plan to each division's first task, and the next with its hour.

use super::enemy_line::{EnemyLine, within_the_field};
use super::force::Force;
use crate::battle::{Action, Battle, BattlePlan, FieldTask, Hand, ending};
use crate::model::Arm;

/// Millimetres that a column of foot covers in a turn, and the most turns that are spent on an approach.
const MARCH: i32 = 140;
const LONGEST_APPROACH: i32 = 8;
/// Millimetres into the enemy's line that an attack is sent.
const THROUGH: i32 = 95;
/// Behind the enemy's front, from which a division is too far back to have a part in the opening.
const TOO_FAR_BACK: i32 = 1320;
const GIVES_WAY_BY: i32 = 260;
/// Per cent of the foot: that turns a flank, and in an envelopment that goes left, and of the rest that goes right.
const TURNS: u64 = 50;
const ENVELOPS: [u64; 2] = [25, 50];
/// A wing forms so far from the end of the enemy's line, turned in by so many degrees, with so much per cent of its front
/// beyond that end, and closed up to so much per cent of its usual width.
const FORMS_AT: i32 = 250;
const TURNED_IN: i32 = 19;
const OVERLAPS: i32 = 30;
const CLOSED_UP: i32 = 75;
/// Millimetres.
const WIDEST_WING: i32 = 1210;
const HORSE_OUTSIDE: i32 = 210;
/// Turns: to form after the march, and after the wing's hour for its horse and for those who pin the front.
const FORMS_IN: i32 = 3;
const HORSE_WAITS: u32 = 2;
const THE_REST_WAIT: u32 = 3;
/// Turns for which the guns of a massed army prepare its attack.
const PREPARES: u32 = 3;
/// In echelon: how far each inclines to the leading hand, and how far along the line for each turn's delay.
const INCLINES: i32 = 220;
const STAGGER: i32 = 320;
/// The same delay after a cannonade of so many turns, and the per cent of its distance from the centre that each keeps.
const CANNONADE: i32 = 5;
const WINGS_FOLLOW: i32 = 490;
const CONVERGES_TO: i32 = 35;

struct Timetable<'a> {
    battle: &'a Battle,
    enemy: &'a EnemyLine,
    orders: Vec<Action>,
}

/// Divisions that it does not name are left to the commander's usual handling.
pub fn opening(battle: &Battle, enemy: &EnemyLine, forces: &[&Force], plan: BattlePlan) -> Vec<Action> {
    let mut table = Timetable { battle, enemy, orders: Vec::new() };
    let is_up = |force: &&&Force| force.at.is_within(TOO_FAR_BACK, enemy.at(enemy.aside(force.at)));
    let mut forces: Vec<&Force> = forces.iter().filter(is_up).copied().collect();
    forces.sort_by_key(|force| enemy.aside(force.at));
    match plan {
        BattlePlan::Advance | BattlePlan::Hold | BattlePlan::HoldInDepth => {}
        BattlePlan::MassOn(_) => table.pin(&forces, PREPARES),
        BattlePlan::Delay => table.delay(&forces),
        BattlePlan::Echelon(hand) => table.echelon(&forces, hand),
        BattlePlan::TurnAFlank(hand) => {
            let (wing, rest) = wing(&forces, hand, TURNS);
            let hour = table.turn(&wing, hand);
            table.pin(&rest, hour + THE_REST_WAIT);
        }
        BattlePlan::Envelop => {
            let (left, rest) = wing(&forces, Hand::Left, ENVELOPS[0]);
            let (right, centre) = wing(&rest, Hand::Right, ENVELOPS[1]);
            let hour = table.turn(&left, Hand::Left).max(table.turn(&right, Hand::Right));
            table.pin(&centre, hour);
        }
        BattlePlan::MassTheGuns => table.bombard_and_assault(&forces),
        BattlePlan::FeignRetreat => table.feign_a_retreat(&forces),
    }
    table.orders
}

/// The outermost foot on one hand, up to a share per cent, with the horse that is on that side; and the rest. The wing is
/// listed from the outside in.
fn wing<'a>(forces: &[&'a Force<'a>], hand: Hand, share: u64) -> (Vec<&'a Force<'a>>, Vec<&'a Force<'a>>) {
    let mut inward = forces.to_vec();
    if hand == Hand::Right {
        inward.reverse();
    }
    let foot = |force: &Force| if force.arm == Arm::Foot { force.men() } else { 0 };
    let wanted = forces.iter().map(|force| foot(force)).sum::<u64>() * share / 100;
    let mut taken = 0;
    let number = inward.iter().take_while(|force| {
        let is_wanted = taken == 0 || taken + foot(force) / 2 <= wanted;
        taken += foot(force);
        is_wanted
    });
    let mut rest = inward.split_off(number.count());
    if hand == Hand::Right {
        rest.reverse();
    }
    (inward, rest)
}

impl Timetable<'_> {
    fn give(&mut self, force: &Force, first: FieldTask, (turns, then): (u32, FieldTask)) {
        let (division, turn) = (force.division, self.battle.turn + turns);
        self.orders.extend([Action::Task { division, task: first }, Action::TaskAt { division, task: then, turn }]);
    }

    fn attack(&self, force: &Force, aside: i32) -> FieldTask {
        let place = self.enemy.at(aside).ahead(self.enemy.forward, THROUGH);
        FieldTask::Attack(within_the_field(self.battle, force.at, place))
    }

    fn pin(&mut self, forces: &[&Force], turns: u32) {
        for force in forces.iter().filter(|force| force.arm == Arm::Foot) {
            let aside = self.enemy.aside(force.at);
            self.give(force, FieldTask::Stand, (turns, self.attack(force, aside)));
        }
    }

    fn echelon(&mut self, forces: &[&Force], hand: Hand) {
        let foot = || forces.iter().filter(|force| force.arm == Arm::Foot);
        let out = |force: &Force| hand.sign() * self.enemy.aside(force.at);
        let lead = foot().map(|force| out(force)).max().unwrap_or(0);
        for (force, behind) in foot().map(|force| (force, lead - out(force))).collect::<Vec<_>>() {
            let aside = self.enemy.aside(force.at) + hand.sign() * INCLINES;
            let turns = (behind / STAGGER) as u32;
            self.give(force, FieldTask::Stand, (turns, self.attack(force, aside)));
        }
    }

    /// The wing marches to face the end of the enemy's line, and attacks it together. Returns the turns until then.
    fn turn(&mut self, wing: &[&Force], hand: Hand) -> u32 {
        let (sign, end) = (hand.sign(), self.enemy.end(hand));
        let facing = self.enemy.forward.turned(-sign * TURNED_IN);
        let (corner, outward) = (self.enemy.at(end).ahead(facing, -FORMS_AT), facing.turned(90 * sign));
        let foot = wing.iter().filter(|force| force.arm == Arm::Foot);
        let mut edge = foot.clone().map(|force| force.width).sum::<i32>().min(WIDEST_WING) * OVERLAPS / 100;
        let mut marches = Vec::new();
        for force in foot {
            let width = force.width * CLOSED_UP / 100;
            let middle = edge - width / 2;
            marches.push((force, corner.ahead(outward, middle), end + sign * middle.min(0)));
            edge -= width;
        }
        let outermost = marches.first().map_or(corner, |march| march.1);
        let horse = wing.iter().filter(|force| force.arm == Arm::Horse);
        marches.extend(horse.map(|force| (force, outermost.ahead(outward, HORSE_OUTSIDE), end)));
        marches.iter_mut().for_each(|march| march.1 = within_the_field(self.battle, march.0.at, march.1));
        let on_foot = marches.iter().filter(|march| march.0.arm == Arm::Foot);
        let longest = on_foot.map(|(force, place, _)| force.at.distance(*place) / MARCH).max().unwrap_or(0);
        let turns = (longest.min(LONGEST_APPROACH) + FORMS_IN) as u32;
        for (force, place, aside) in marches {
            let wait = if force.arm == Arm::Horse { HORSE_WAITS } else { 0 };
            self.give(force, FieldTask::Reserve(place), (turns + wait, self.attack(force, aside)));
        }
        turns
    }

    fn bombard_and_assault(&mut self, forces: &[&Force]) {
        let centre = self.enemy.aside(self.battle.objective);
        for force in forces.iter().filter(|force| force.arm == Arm::Foot) {
            let off = self.enemy.aside(force.at) - centre;
            let target = within_the_field(self.battle, force.at, self.enemy.at(centre));
            let first = if force.has_guns() { FieldTask::Bombard(target) } else { FieldTask::Stand };
            let turns = CANNONADE + off.abs() / WINGS_FOLLOW;
            self.give(force, first, (turns as u32, self.attack(force, centre + off * CONVERGES_TO / 100)));
        }
    }

    /// Never so much that the objective is left to the enemy.
    fn delay(&mut self, forces: &[&Force]) {
        for force in forces.iter().filter(|force| force.arm == Arm::Foot) {
            let room = self.battle.objective.along(self.enemy.forward, force.at).min(GIVES_WAY_BY);
            if room > GIVES_WAY_BY / 2 {
                self.give_way(force, room);
            }
        }
    }

    fn feign_a_retreat(&mut self, forces: &[&Force]) {
        let middle = (self.enemy.end(Hand::Left) + self.enemy.end(Hand::Right)) / 2;
        let foot = forces.iter().filter(|force| force.arm == Arm::Foot);
        if let Some(centre) = foot.min_by_key(|force| (self.enemy.aside(force.at) - middle).abs()) {
            self.give_way(centre, GIVES_WAY_BY);
        }
    }

    fn give_way(&mut self, force: &Force, length: i32) {
        if let Some(rear) = ending::rear_of(self.battle, force.at, length) {
            self.give(force, FieldTask::Stand, (1, FieldTask::FallBack(rear)));
        }
    }
}
