//! The stance and odds step that do best against the forces that a column may meet before a courier can reach it.

use super::fronts::Front;
use super::survey::DaySurvey;
use super::worth::DayAssessor;
use crate::ai::estimate::odds;
use crate::model::{Encounter, Estimate, OddsStep, Options, Stance};

/// The chance that it runs into a stray division, and into half of the enemy's army, where neither is expected.
const STRAY: f64 = 0.15;
const SURPRISE: f64 = 0.08;
/// In points, what it is worth to keep any field.
const THE_FIELD: f64 = 0.3;

pub struct MarchingForce {
    pub men: f64,
    pub power: f64,
    pub is_pinned: bool,
    /// It goes where the enemy is.
    pub attacks: bool,
}

struct Meeting {
    men: f64,
    chance: f64,
    he_comes: bool,
}

pub fn choose(survey: &DaySurvey, front: &Front, column: &MarchingForce) -> (Stance, OddsStep) {
    let (assessor, meetings) = (DayAssessor::new(survey), meetings(survey, front, column));
    let worth = |(stance, odds): (Stance, OddsStep)| -> f64 {
        let outcome = |meeting: &Meeting| {
            let ours = stance.shifted(odds, column.men as u64, meeting.men as u64);
            meeting.chance * outcome(&assessor, front, column, meeting, ours)
        };
        meetings.iter().map(outcome).sum()
    };
    let stances = [Stance::Skirmish, Stance::Attack, Stance::Defend];
    let choices = stances.into_iter().flat_map(|stance| OddsStep::ALL.iter().map(move |&odds| (stance, odds)));
    let best = choices.map(|choice| (worth(choice), choice)).max_by(|one, other| one.0.total_cmp(&other.0));
    best.map(|best| best.1).unwrap_or_default()
}

fn meetings(survey: &DaySurvey, front: &Front, column: &MarchingForce) -> Vec<Meeting> {
    let (judgement, division, [there, next_door, farther, ..]) =
        (survey.judgement, f64::from(Estimate::DIVISION), front.enemy);
    let likely = |men: f64| (men / division).min(1.0);
    let meeting = |men: f64, chance, he_comes| Meeting { men: men.max(division / 2.0), chance, he_comes };
    if column.attacks || column.is_pinned {
        let joined = judgement.reinforces.min(1.0) * likely(next_door);
        let known = [meeting(there, 1.0 - joined, front.is_ours), meeting(there + next_door, joined, front.is_ours)];
        return known.into();
    }
    let army: f64 = survey.intelligence.bodies.iter().map(|body| body.men).sum();
    vec![
        meeting(there.max(division), front.occupied, false),
        meeting(there + next_door, judgement.comes * likely(next_door), true),
        meeting(there + next_door + farther, judgement.comes * judgement.farther * likely(farther), true),
        meeting(division, STRAY, true),
        meeting(army / 2.0, SURPRISE, true),
    ]
}

/// In points. He is supposed to attack if he has come to us, to stand if we go to him, and to heed the odds.
fn outcome(assessor: &DayAssessor, front: &Front, column: &MarchingForce, meeting: &Meeting, ours: Stance) -> f64 {
    let (survey, men) = (assessor.survey, [column.men, meeting.men]);
    let (his, step) =
        if meeting.he_comes { (Stance::Attack, OddsStep::Half) } else { (Stance::Defend, OddsStep::Whole) };
    let his = his.shifted(step, men[1] as u64, men[0] as u64);
    let mut power = [column.power, meeting.men * survey.enemy_worth()];
    match meeting.he_comes {
        true if ours != Stance::Attack => power[0] *= front.ground,
        false if his != Stance::Attack => power[1] *= front.ground * front.walls,
        _ => {}
    }
    let (field, yields) = (front.stake + THE_FIELD, ours < his || ours == his && men[0] < men[1]);
    let encounter = Encounter::between(ours, his);
    let keeps = match encounter {
        Encounter::Battle => odds::chance(power[0], power[1]),
        Encounter::Standoff => f64::from(meeting.he_comes),
        _ => f64::from(!yields),
    };
    let severity = odds::severity(&survey.view.theatre.rules, encounter);
    keeps * field + severity.losses * assessor.losses(power, men, keeps) + severity.rout * assessor.routs(power, men)
}
