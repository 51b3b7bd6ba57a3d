//! What calls for a commander's decision, and so ends "Until something happens".

use super::conduct::AT_GRIPS;
use super::geometry::Point;
use super::task::Report;
use super::{ArmyMorale, Battle, BattleView, Deed, FieldTask, HeldUp, Morale, Piece, Seen, aides, phases, tell};
use crate::model::Arm;

/// Millimetres from his troops, for an enemy who matters.
const NEAR: i32 = 600;
/// In a turn, for a division that is getting nowhere.
const NO_HEADWAY: i32 = 30;
/// A division with less than one in so many of the army's men is a handful.
const A_HANDFUL: u64 = 50;
/// Turns: before night at which he is warned, and before he is told the same thing again.
const LAST_HOURS: u32 = 6;
const REMEMBERS_FOR: u32 = 9;
/// These are told however often they happen.
const OBJECTIVE: [&str; 2] = ["The attacker seems to hold the objective.", "The attacker has lost the objective."];

#[derive(Clone, Debug, PartialEq)]
pub struct Alarm {
    pub text: String,
    /// His own that it is about.
    pub division: Option<usize>,
    /// Other news can wait a turn.
    pub is_urgent: bool,
}

impl Alarm {
    fn urgent(text: impl Into<String>, division: Option<usize>) -> Self {
        Self { text: text.into(), division, is_urgent: true }
    }

    fn news(text: impl Into<String>, division: Option<usize>) -> Self {
        Self { is_urgent: false, ..Self::urgent(text, division) }
    }
}

/// One army's, from move to move.
#[derive(Default)]
pub struct Lookout {
    last_move: Option<BattleView>,
    /// With the turn in which each was told.
    told: Vec<(u32, String)>,
}

impl Lookout {
    /// As the active army's move begins, and None if he has looked in this turn already.
    pub fn look(&mut self, battle: &Battle) -> Option<Vec<Alarm>> {
        if self.last_move.as_ref().is_some_and(|last| last.turn >= battle.turn) {
            return None;
        }
        let now = battle.view(battle.active);
        let mut alarms = self.last_move.as_ref().map_or(Vec::new(), |last| alarms(last, &now, battle.active));
        self.told.retain(|told| battle.turn < told.0 + REMEMBERS_FOR);
        let is_new = |alarm: &Alarm| self.told.iter().all(|told| told.1 != alarm.text);
        alarms.retain(|alarm| OBJECTIVE.contains(&alarm.text.as_str()) || is_new(alarm));
        self.told.extend(alarms.iter().map(|alarm| (battle.turn, alarm.text.clone())));
        self.last_move = Some(now);
        Some(alarms)
    }
}

/// From an army's views at the start of two of its moves. The most pressing comes first.
pub fn alarms(before: &Battle, now: &Battle, army: usize) -> Vec<Alarm> {
    let deeds = now.story[before.story.len().min(now.story.len())..].iter();
    let mut alarms: Vec<Alarm> = deeds.filter_map(|told| of_a_deed(before, now, army, told.1)).collect();
    alarms.extend(of_the_army(before, now, army));
    alarms.extend((0..now.divisions[army].len()).filter_map(|division| of_a_division(before, now, army, division)));
    alarms.extend(garrisons_lost(before, now, army));
    alarms.extend(of_the_enemy(before, now, army));
    alarms.sort_by_key(|alarm| !alarm.is_urgent);
    alarms
}

fn of_a_deed(before: &Battle, now: &Battle, army: usize, deed: Deed) -> Option<Alarm> {
    match deed {
        // One that has fallen back has only done as it was told, and a handful of men is not worth a halt.
        Deed::Reports { piece, report } if report != Report::FallenBack => {
            let division = now.piece(piece).division;
            let is_urgent = report == Report::HardPressed;
            matters(before, army, division).then(|| Alarm { is_urgent, ..Alarm::news(tell(now, deed), Some(division)) })
        }
        Deed::Falls { general, .. } if aides::commander(before, army) == Some(general) => {
            Some(Alarm::urgent(tell(now, deed), None))
        }
        Deed::Melee { loser, .. } if now.piece(loser).army == army && now.piece(loser).arm() == Arm::Guns => {
            Some(Alarm::news(format!("Overrun: {}.", now.piece(loser).name), Some(now.piece(loser).division)))
        }
        Deed::BreaksOff { army: theirs } if theirs != army => Some(Alarm::urgent("The enemy is breaking off.", None)),
        _ => None,
    }
}

fn of_the_army(before: &Battle, now: &Battle, army: usize) -> impl Iterator<Item = Alarm> {
    let begins = |is_so: &dyn Fn(&Battle) -> bool| is_so(now) && !is_so(before);
    let is_strained = |strain| move |battle: &Battle| ArmyMorale::of(battle, army).strain() >= strain;
    let warnings = [
        (begins(&phases::attacker_holds_the_objective), OBJECTIVE[0]),
        (begins(&|battle| !phases::attacker_holds_the_objective(battle)), OBJECTIVE[1]),
        (begins(&is_strained(50)), "The army is half way to breaking."),
        (begins(&is_strained(75)), "The army is close to breaking. It would need an hour to break off."),
        (
            begins(&|battle| is_exposed(battle, army)),
            "The commander is within shot of the enemy. To save him, bring him to a piece in the rear.",
        ),
        (begins(&|battle| battle.turn + LAST_HOURS >= battle.last_turn), "Night is two hours off."),
    ];
    warnings.into_iter().filter(|warning| warning.0).map(|warning| Alarm::urgent(warning.1, None))
}

fn of_a_division(before: &Battle, now: &Battle, army: usize, division: usize) -> Option<Alarm> {
    let (own, troops) = (&now.divisions[army][division], now.division(army, division).troops());
    let has_come = |battle: &Battle| battle.all_of(army).any(|it| it.division == division && it.due.is_none());
    let foot_upon_it = |battle: &Battle| -> Vec<Piece> {
        let is_upon_it = |enemy: &&Piece| {
            let near = battle.in_hand(army).filter(|own| own.at().is_within(AT_GRIPS, enemy.at()));
            near.min_by_key(|own| own.at().distance(enemy.at()))
                .is_some_and(|own| own.division == division && !battle.is_a_garrison(own))
        };
        battle.in_hand(1 - army).filter(|enemy| enemy.arm() == Arm::Foot).filter(is_upon_it).cloned().collect()
    };
    let (earlier, attacks) = (foot_upon_it(before), matches!(own.task, FieldTask::Attack(_)));
    let beaten = earlier.iter().filter(|enemy| now.piece(enemy.id).morale >= Morale::Retreating);
    let was = &before.divisions[army][division];
    if own.task == FieldTask::ByHand && was.task != FieldTask::ByHand && !troops.is_empty() {
        return Some(Alarm::urgent(format!("Ready to be moved by hand: {}.", own.name), Some(division)));
    }
    let text = if has_come(now) && !has_come(before) {
        format!("Now on the field: {}.", own.name)
    } else if !matters(before, army, division) {
        return None;
    } else if 3 * Piece::men_of(troops.iter().copied()) < 2 * Piece::men_of(before.division(army, division).troops()) {
        format!("Giving way: {}.", own.name)
    } else if 2 * Piece::men_of(beaten) > Piece::men_of(&earlier) {
        format!("The enemy is giving way before {}.", own.name)
    } else if !attacks && earlier.is_empty() && !foot_upon_it(now).is_empty() {
        format!("Enemy foot is upon {}.", own.name)
    } else if let Some(HeldUp::Behind(other)) = HeldUp::of(now, division, own.task)
        && was.task == own.task
        && before
            .division(army, division)
            .place()
            .zip(now.division(army, division).place())
            .is_some_and(|(from, to)| from.is_within(NO_HEADWAY, to))
    {
        format!("{}: held up behind {}.", own.name, now.divisions[army][other].name)
    } else {
        return None;
    };
    Some(Alarm::news(text, Some(division)))
}

fn of_the_enemy(before: &Battle, now: &Battle, army: usize) -> impl Iterator<Item = Alarm> {
    // One more division in a line that is already in sight is no news.
    let is_known = |piece: &&Piece| piece.army != army && piece.seen != Seen::Nowhere;
    let is_new = |at: &Point| before.pieces.iter().filter(is_known).all(|other| !other.at().is_within(NEAR, *at));
    let is_near = |at: &Point| now.army(army).any(|own| own.at().is_within(NEAR, *at));
    let [was, is] = [before, now].map(|battle| &battle.outlooks[army].dust);
    // More may be coming by the same road, and then the dust does not settle.
    let has_come_on = |piece: &Piece| {
        before.piece(piece.id).seen == Seen::Nowhere && was.iter().any(|dust| dust.is_within(NEAR / 2, piece.at()))
    };
    let has_come = was.iter().any(|dust| !is.contains(dust)) || now.pieces.iter().filter(is_known).any(has_come_on);
    let news = [
        (
            now.pieces.iter().filter(is_known).map(Piece::at).any(|at| is_near(&at) && is_new(&at)),
            "Fresh enemy troops are near.",
        ),
        (is.iter().any(|dust| !was.contains(dust)), "There is dust on a road."),
    ];
    let news = news.into_iter().filter(|news| news.0).map(|news| Alarm::news(news.1, None));
    has_come.then(|| Alarm::urgent("Fresh enemy troops have come on where the dust was.", None)).into_iter().chain(news)
}

fn matters(battle: &Battle, army: usize, division: usize) -> bool {
    Piece::men_of(battle.division(army, division).troops()) * A_HANDFUL >= Piece::men_of(battle.in_hand(army))
}

fn garrisons_lost(before: &Battle, now: &Battle, army: usize) -> Vec<Alarm> {
    let is_out = |piece: &&Piece| {
        before.is_a_garrison(piece)
            && !now.piece(piece.id).takes_orders()
            && now.in_hand(army).all(|friend| friend.at().cell() != piece.at().cell())
    };
    let alarm =
        |piece: &Piece| Alarm::urgent(format!("The garrison has given way: {}.", piece.name), Some(piece.division));
    before.in_hand(army).filter(is_out).map(alarm).collect()
}

/// The commander rides with a piece, which its general may lead into the fight.
fn is_exposed(battle: &Battle, army: usize) -> bool {
    let at = aides::commander(battle, army).and(aides::headquarters(battle, army));
    at.is_some_and(|at| battle.in_hand(1 - army).any(|enemy| enemy.at().is_within(AT_GRIPS, at)))
}
