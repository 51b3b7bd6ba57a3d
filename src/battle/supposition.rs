//! A whole battle made from one army's view, on which a commander can try his plans.

use super::geometry::{HEX, Point};
use super::sight::{self, Outlook};
use super::task::Division;
use super::{Battle, BattleView, FieldTask, Formation, Morale, Piece, PieceId, Pose, Seen, army_morale};
use crate::model::Arm;

/// Millimetres from the objective toward his rear, where an enemy who has not been seen is supposed to wait.
const OUT_OF_SIGHT: i32 = 60;
const IN_A_RANK: i32 = 14;
const RANKS_APART: i32 = 90;

impl BattleView {
    /// For the active army. The enemy stands where he was last seen, and the rest whom the scouts counted stand in dead
    /// ground about the objective. Nothing in it is hidden.
    pub fn supposed(&self, dice: u64) -> Battle {
        let (us, them) = (self.active, 1 - self.active);
        let mut battle = Battle { story: Vec::new(), open_table: true, seed: dice, ..Battle::clone(self) };
        for id in self.all_of(them).filter(|piece| piece.seen != Seen::Now).map(|piece| piece.id) {
            let piece = self.piece(id);
            let is_there = !piece.gone && piece.men > 0 && piece.morale < Morale::Routed;
            place(&mut battle, piece.clone(), is_there);
        }
        let unknown = self.all_of(them).filter(|piece| piece.full == 0).map(|piece| piece.id);
        let foot = |army| self.all_of(army).filter(|piece| piece.arm() == Arm::Foot && piece.full > 0);
        let first_unnamed = self.all_of(them).map(|piece| piece.division + 1).max().unwrap_or(0);
        if let Some(model) = foot(them).chain(foot(us)).next() {
            let wanted = army_morale::men_never_seen(self, them).div_ceil(model.full.into());
            for ((nth, id), at) in unknown.enumerate().take(wanted as usize).zip(hiding_places(self)) {
                let pose = Pose { at, facing: self.hosts[them].forward, formation: Formation::Line };
                let division = first_unnamed + nth / IN_A_RANK as usize;
                place(&mut battle, stand_in(model, id, (them, division), pose), true);
            }
        }
        let task = if them == 0 { FieldTask::Attack(self.objective) } else { FieldTask::Stand };
        let unnamed = Division { task, aides: Vec::new(), ..self.divisions[us][0].clone() };
        let divisions = battle.all_of(them).map(|piece| piece.division + 1).max().unwrap_or(0);
        battle.divisions[them] = vec![Division { began_with: 0, assaults_at: None, ..unnamed }; divisions];
        battle.outlooks = <[Outlook; 2]>::default();
        sight::look_around(&mut battle);
        battle
    }
}

fn stand_in(model: &Piece, id: PieceId, (army, division): (usize, usize), pose: Pose) -> Piece {
    let (men, morale, turn) = (model.full, Morale::Steady, Default::default());
    Piece { id, army, division, pose, men, morale, turn, due: None, post: None, disordered: false, ..model.clone() }
}

/// Rank behind rank, from the middle outward.
fn hiding_places(battle: &Battle) -> impl Iterator<Item = Point> {
    let back = battle.hosts[battle.active].forward;
    let middle = if battle.active == 0 { battle.objective } else { battle.no_mans_land.ahead(back, 3 * HEX) };
    let place = move |nth: i32| {
        let (rank, file) = (nth / IN_A_RANK, nth % IN_A_RANK);
        let aside = (file + 1) / 2 * if file % 2 == 0 { 2 * HEX } else { -2 * HEX };
        middle.ahead(back, OUT_OF_SIGHT + rank * RANKS_APART).ahead(back.turned(90), aside)
    };
    (0..12 * IN_A_RANK)
        .map(place)
        .filter(|&at| battle.ground.contains(at) && !sight::is_in_sight_of(battle, battle.active, at))
}

fn place(battle: &mut Battle, piece: Piece, is_there: bool) {
    let pose = is_there.then(|| battle.room_near(&piece, piece.pose, 2 * HEX, |_| true)).flatten();
    // With no room it is kept on the road, so that it does not count as lost.
    let (id, due) = (piece.id, (is_there && pose.is_none()).then_some(battle.last_turn));
    *battle.piece_mut(id) = Piece { pose: pose.unwrap_or(piece.pose), seen: Seen::Now, gone: !is_there, due, ..piece };
}
