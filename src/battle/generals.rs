//! T1, T3: leaders. Each rides with one piece, steadies it, rallies those near it, and shares its danger.

use serde::{Deserialize, Serialize};

use super::{Battle, Deed, Fate, FieldTask, Phase, Piece, PieceId, Refusal, aides, sight};
use crate::model::{Arm, BattleArmy, BattleRules, Command, CommandId, Theatre};

/// Millimetres from the enemy, for the commander.
const A_SAFE_DISTANCE: i32 = 320;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct General {
    pub name: String,
    pub army: usize,
    /// 1 to 9.
    pub rating: u8,
    /// None once he has fallen, or his army has nobody left. The piece may still be on the road.
    pub with: Option<PieceId>,
    pub fate: Option<Fate>,
    pub command: CommandId,
    /// Where he began his side's turn, which his ride is measured from.
    pub(super) set_out_from: Option<PieceId>,
}

impl General {
    /// What he adds to the tests of the piece that he is with.
    pub fn steadies_by(&self, rules: &BattleRules) -> i32 {
        1 + i32::from(self.rating >= rules.inspiring_rating)
    }
}

/// Every headquarters and every named leader of a division. An army with neither follows its best divisional
/// leader.
pub(super) fn appoint_generals(battle: &mut Battle, theatre: &Theatre, host: &BattleArmy, army: usize) {
    let divisions = || host.divisions.iter().enumerate().map(|(index, division)| (division, Some(index)));
    let mut leaders: Vec<(&Command, Option<usize>)> = host.headquarters.iter().map(|staff| (staff, None)).collect();
    // The senior comes first, and is the commander.
    leaders.sort_by_key(|(staff, _)| staff.chain.superior.is_some());
    leaders.extend(divisions().filter(|(division, _)| !division.chain.leader.name.is_empty()));
    if leaders.is_empty() {
        leaders.extend(divisions().rev().max_by_key(|(division, _)| division.chain.leader.command));
    }
    for (command, division) in leaders {
        let (leader, middle) = (&command.chain.leader, battle.no_mans_land.ahead(battle.hosts[army].forward, -300));
        let own = battle.all_of(army);
        let with = own.filter(|piece| division.is_none_or(|division| piece.division == division)).min_by_key(|piece| {
            let taken = general_with(battle, piece.id).is_some();
            (piece.due, taken, piece.arm() == Arm::Guns, piece.at().distance(middle))
        });
        let name = match leader.name.as_str() {
            "" => format!("The general of {}", theatre.command_name(command.id())),
            name => name.to_owned(),
        };
        let (with, rating, command) = (with.map(|piece| piece.id), leader.command, command.id());
        battle.generals.push(General { name, army, rating, with, fate: None, command, set_out_from: with });
    }
}

pub fn generals_with(battle: &Battle, piece: PieceId) -> impl Iterator<Item = &General> {
    battle.generals.iter().filter(move |general| general.with == Some(piece))
}

/// The best of them.
pub fn general_with(battle: &Battle, piece: PieceId) -> Option<&General> {
    generals_with(battle, piece).max_by_key(|general| general.rating)
}

/// Whether a general of its army is near enough to help it rally.
pub fn is_within_a_generals_call(battle: &Battle, piece: &Piece) -> bool {
    let escorts = battle.generals.iter().filter_map(|general| general.with).map(|id| battle.piece(id));
    let mut own = escorts.filter(|escort| escort.army == piece.army && escort.is_on_the_field());
    own.any(|escort| escort.at().distance(piece.at()) <= battle.rules.rally_range)
}

/// He may join any friend, even one in flight, within a ride of the piece that he began the turn with.
pub fn may_ride(battle: &Battle, general: usize, piece: PieceId) -> Result<(), Refusal> {
    let general = battle.generals.get(general).filter(|general| general.army == battle.active);
    let escort = general.and_then(|general| general.with.and(general.set_out_from)).map(|id| battle.piece(id));
    let from = escort.filter(|escort| escort.due.is_none()).ok_or(Refusal::NoOrders)?;
    match (battle.phase, battle.on_the_field_in(battle.active, piece).ok_or(Refusal::NoTarget)?) {
        _ if battle.verdict.is_some() => Err(Refusal::WrongPhase),
        (Phase::Move, to) if from.at().distance(to.at()) > battle.rules.generals_ride => Err(Refusal::TooFar),
        (Phase::Deploy | Phase::Move, _) => Ok(()),
        _ => Err(Refusal::WrongPhase),
    }
}

/// A division that sets off to attack does not carry him with it, unless it is his own.
pub(super) fn leave_the_commander_behind(battle: &mut Battle, division: usize) {
    let command = battle.divisions[battle.active][division].command;
    move_the_commander_if(battle, |general, escort| escort.division == division && general.command != command);
}

/// To the nearest troops within a ride that are in hand and not attacking, if there are any. He keeps from the enemy, and
/// from troops who are leaving the fight.
fn move_the_commander_if(battle: &mut Battle, must_leave: impl Fn(&General, &Piece) -> bool) {
    let Some(commander) = aides::commander(battle, battle.active) else { return };
    let general = &battle.generals[commander];
    let Some(escort) = general.with.map(|id| battle.piece(id)).filter(|escort| must_leave(general, escort)) else {
        return;
    };
    let will_do = |piece: &&Piece| {
        !matches!(battle.divisions[piece.army][piece.division].last_order(), FieldTask::Attack(_))
            && piece.at().is_within(battle.rules.generals_ride, escort.at())
    };
    let risk = |piece: &&Piece| {
        let is_near = |enemy: &Piece| enemy.army != piece.army && enemy.at().is_within(A_SAFE_DISTANCE, piece.at());
        let is_leaving = piece.is_shaken() || matches!(battle.task_of(piece), FieldTask::FallBack(_));
        (battle.seen_by(piece.army).any(is_near), is_leaving, piece.at().distance(escort.at()))
    };
    let nearest = battle.in_hand(battle.active).filter(will_do).min_by_key(risk);
    battle.generals[commander].with = Some(nearest.unwrap_or(escort).id);
}

fn places_of(battle: &Battle, wanted: impl Fn(&General) -> bool) -> Vec<usize> {
    (0..battle.generals.len()).filter(|&index| wanted(&battle.generals[index])).collect()
}

/// At the start of a side's turn, a general whose escort has gone joins the nearest of his troops. The commander
/// is not carried off by a flight.
pub(super) fn remount_generals(battle: &mut Battle) {
    move_the_commander_if(battle, |_, escort| !escort.takes_orders());
    for index in places_of(battle, |general| general.army == battle.active) {
        let with = battle.generals[index].with.map(|id| battle.piece(id)).and_then(|escort| {
            let others = battle.all_of(escort.army).filter(|piece| !piece.gone);
            let nearest = || others.min_by_key(|piece| (piece.due, piece.at().distance(escort.at())));
            if escort.gone { nearest() } else { Some(escort) }.map(|piece| piece.id)
        });
        battle.generals[index].with = with;
        battle.generals[index].set_out_from = with;
    }
}

/// A general runs the same risk as the men round him, and more. One who falls among an enemy that has
/// `overrun` his escort is taken.
pub(super) fn risk_generals(battle: &mut Battle, id: PieceId, lost: u32, cause: PieceId, overrun: bool) {
    let had = battle.piece(id).men + lost;
    let share = u64::from(lost) * u64::from(battle.rules.generals_risk) * 10 / u64::from(had.max(1));
    let risk = share as u32 + if overrun { battle.rules.generals_capture * 10 } else { 0 };
    for index in places_of(battle, |general| general.with == Some(id)) {
        let subject = (index as u64) << 32 | u64::from(cause.0) << 16 | u64::from(battle.phase as u8);
        let roll = battle.dice().roll("general", subject, 1000);
        let fate = match roll {
            _ if roll >= risk => continue,
            _ if roll >= share as u32 => Fate::Captured,
            _ if battle.dice().chance("mortal", subject, battle.rules.generals_death) => Fate::Killed,
            _ => Fate::Wounded,
        };
        let general = &mut battle.generals[index];
        general.with = None;
        general.fate = Some(fate);
        let army = general.army;
        if battle.generals.iter().all(|general| general.army != army || general.fate.is_some()) {
            battle.hosts[army].inspiration = battle.hosts[army].inspiration.min(0);
        }
        sight::note(battle, Deed::Falls { general: index, fate });
    }
}
