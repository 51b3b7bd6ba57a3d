//! What the cadet thinks is worth doing, and with how many men.

use super::situation::DaySituation;
use crate::ai::estimate::aims;
use crate::map::TownId;
use crate::model::{Draws, Estimate};

/// Our men for each 100 of the enemy's near a town that should hold it, since he seldom brings them all, and that can
/// at least make him fight for it.
pub const HOLDING_ODDS: u64 = 55;
const DELAYING_ODDS: u64 = 35;
/// The same with a margin for bad dice and bad reports, in defence and in attack.
const SAFE_ODDS: u64 = 100;
const CRUSHING_ODDS: u64 = 240;
/// What keeping an objective is worth for each 100 that taking it would be: when ahead, and when not.
const GUARDING_A_LEAD: u64 = 100;
const GUARDING_NO_LEAD: u64 = 40;
/// The share in 100 of that worth that is had from a garrison too weak to hold, and from a single division.
const DELAYING_WORTH: u64 = 50;
const TOKEN_WORTH: u64 = 90;
/// The same for a division in an objective that no known enemy threatens: early, and in the closing days.
const WATCH_WORTH: u64 = 15;
const LATE_WATCH_WORTH: u64 = 30;
/// The share in 100 of a beaten enemy's men that counts as gain: his losses, and the use of the rest while they recover.
const EXPECTED_TOLL: u64 = 60;
/// How far in 100 the day's whim moves a mission's worth either way.
const WORTH_WHIM: u64 = 10;
/// An objective this near the enemy's country can be raided by cavalry that has not been seen.
const RAIDING_LEGS: usize = 2;
/// A strength that any one division has.
pub const ANY_DIVISION: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MissionAim {
    Take,
    Guard,
    Strike,
}

#[derive(Clone, Debug)]
pub struct Job {
    pub aim: MissionAim,
    pub town: TownId,
    /// In hundredths of a victory point.
    pub worth: u64,
    /// Counting those who are posted to the town already.
    pub men: u64,
}

#[derive(Default)]
pub struct Missions {
    pub needs: Vec<Job>,
    /// Reinforcements, from what the needs leave over.
    pub margins: Vec<Job>,
}

pub fn list(situation: &DaySituation, dice: &mut Draws) -> Missions {
    let (view, mut missions) = (situation.view, Missions::default());
    let (men_per_point, division) = (aims::men_per_point(view), u64::from(Estimate::DIVISION));
    for (town, _) in view.theatre.map.towns().filter(|&(town, _)| situation.points(town) > 0 || view.enemy_in(town)) {
        // A town that changes hands counts twice, for one side and against the other.
        let (prize, enemy) = (situation.points(town) * 200, situation.enemy_in(town));
        let bloodshed = enemy * EXPECTED_TOLL / men_per_point;
        let whim = 100 - WORTH_WHIM + dice.below(2 * WORTH_WHIM as usize) as u64;
        let mission =
            |aim, worth: u64, men: u64| Job { aim, town, worth: worth * whim / 100, men: men.max(ANY_DIVISION) };
        if situation.is_our_objective(town) {
            let threat = situation.danger_to(town);
            let worth = prize * if situation.ahead { GUARDING_A_LEAD } else { GUARDING_NO_LEAD } / 100;
            if situation.threat_to(town) > 0 {
                missions.needs.push(mission(MissionAim::Guard, worth, threat * HOLDING_ODDS / 100));
                missions.needs.push(mission(
                    MissionAim::Guard,
                    worth * DELAYING_WORTH / 100,
                    threat * DELAYING_ODDS / 100,
                ));
                missions.needs.push(mission(MissionAim::Guard, worth * TOKEN_WORTH / 100, ANY_DIVISION));
                missions.margins.push(mission(MissionAim::Guard, worth, (threat * SAFE_ODDS / 100).max(division)));
                if enemy > 0 {
                    missions.margins.push(mission(MissionAim::Strike, bloodshed, situation.needed_against(town)));
                }
            } else if is_exposed(situation, town) {
                let watch = if situation.is_closing() { LATE_WATCH_WORTH } else { WATCH_WORTH };
                missions.needs.push(mission(MissionAim::Guard, worth * watch / 100, ANY_DIVISION));
                missions.margins.push(mission(MissionAim::Guard, worth * WATCH_WORTH / 100, division / 2));
            } else if situation.is_closing() {
                missions.margins.push(mission(MissionAim::Guard, worth * WATCH_WORTH / 100, ANY_DIVISION));
            }
        } else if situation.is_objective_to_take(town) {
            missions.needs.push(mission(MissionAim::Take, prize + bloodshed, situation.needed_against(town)));
            let margin = (enemy * CRUSHING_ODDS / 100).max(situation.threat_to(town)).max(division * 3 / 2);
            missions.margins.push(mission(MissionAim::Take, prize + bloodshed, margin));
        } else if view.enemy_in(town) {
            missions.margins.push(mission(MissionAim::Strike, bloodshed, situation.needed_against(town).max(division)));
        }
    }
    missions
}

fn is_exposed(situation: &DaySituation, town: TownId) -> bool {
    let view = situation.view;
    view.theatre.map.towns_within(town, RAIDING_LEGS).any(|(near, _)| view.is_hostile(near))
}
