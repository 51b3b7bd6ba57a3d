//! What a player or the computer can do, and the one check that it passes.

use serde::{Deserialize, Serialize};

use super::geometry::{Heading, Point};
use super::task::Post;
use super::{
    Battle, BattlePlan, Deed, FieldTask, Formation, Phase, Piece, PieceId, Pose, Reaction, aides, by_hex, by_ruler,
    conduct, ending, fire, generals, halting, phases, shore, sight,
};
use crate::model::{Arm, Measure};

/// How far each army's deployment keeps from the middle of the field.
pub const NO_MANS_LAND: i32 = 130;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Any change of formation, then the march, then a last turn to `facing`. In deployment it costs nothing.
    Move {
        piece: PieceId,
        formation: Formation,
        to: Point,
        facing: Option<Heading>,
    },
    Charge {
        piece: PieceId,
        target: PieceId,
    },
    /// With none it takes its best target.
    Aim {
        piece: PieceId,
        target: Option<PieceId>,
    },
    HoldFire {
        piece: PieceId,
        hold: bool,
    },
    React {
        piece: PieceId,
        reaction: Option<Reaction>,
    },
    /// A general, by his place in `Battle::generals`, joins a piece.
    Ride {
        general: usize,
        piece: PieceId,
    },
    /// For one of the active army's divisions.
    Task {
        division: usize,
        task: FieldTask,
    },
    /// The same, to be taken up no sooner than this turn.
    TaskAt {
        division: usize,
        task: FieldTask,
        turn: u32,
    },
    /// The rules take no notice of it. It is kept for whoever gives the tasks, and to be told afterwards.
    Adopt(BattlePlan),
    BreakOff {
        rearguard: usize,
    },
    /// The generals move their troops now, and not as the phase ends.
    Generals,
    /// Two people at one screen agree to hide nothing from here on.
    OpenTheTable,
    EndPhase,
}

impl Action {
    /// The piece that it orders about.
    fn piece(self) -> Option<PieceId> {
        match self {
            Self::Move { piece, .. } | Self::Charge { piece, .. } | Self::Aim { piece, .. } => Some(piece),
            Self::HoldFire { piece, .. } | Self::React { piece, .. } => Some(piece),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("That cannot be done in this phase.")]
    WrongPhase,
    #[error("It takes no orders: it is the enemy's, in flight, or not on the field.")]
    NoOrders,
    #[error("It can do no more this turn.")]
    Done,
    #[error("It cannot both shoot and move in one turn.")]
    Fired,
    #[error("These troops cannot take that formation.")]
    NoSuchFormation,
    #[error("A change of formation comes before any move, once a turn.")]
    FormationComesFirst,
    #[error("It cannot move in this formation.")]
    Immobile,
    #[error("That is farther than it can go this turn.")]
    TooFar,
    #[error("Other troops are in the way.")]
    Blocked(PieceId),
    #[error("That ground cannot be entered.")]
    Impassable(Point),
    #[error("That is outside its army's ground for deployment.")]
    OutOfZone,
    #[error("Only steady foot or horse, in line or column, can charge.")]
    CannotCharge,
    #[error("Horse will not face elephants.")]
    Shies,
    #[error("It cannot charge into ground that it cannot enter.")]
    OutOfReach(Point),
    #[error("That is no target for it.")]
    NoTarget,
    #[error("It is beyond the commander's call. Give its division a task, or take that By hand.")]
    OutOfCall,
    #[error("It has nothing to bombard with.")]
    NoGuns,
    #[error("That is off the field.")]
    OffTheField,
}

/// Where a move is to end, and how.
pub(super) struct MoveGoal {
    pub formation: Formation,
    pub to: Point,
    pub facing: Option<Heading>,
}

/// One line of a move's bill: millimetres with the ruler, hexes by the hex.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveCost {
    pub what: &'static str,
    pub amount: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub pose: Pose,
    pub path: Vec<Point>,
    pub costs: Vec<MoveCost>,
    /// What it had in hand before this move.
    pub budget: i32,
    /// A whole turn's move at this pace.
    pub allowance: i32,
    /// Friends that it passes through, and leaves disordered (F6).
    pub passes: Vec<PieceId>,
}

impl Plan {
    pub(super) fn new(pose: Pose, path: Vec<Point>, budget: i32, allowance: i32) -> Self {
        Self { pose, path, costs: Vec::new(), budget, allowance, passes: Vec::new() }
    }

    pub fn total(&self) -> i32 {
        self.costs.iter().map(|cost| cost.amount).sum()
    }

    pub fn left(&self) -> i32 {
        self.budget - self.total()
    }

    pub fn as_move(&self, piece: PieceId, facing: Option<Heading>) -> Action {
        Action::Move { piece, formation: self.pose.formation, to: self.pose.at, facing }
    }

    pub(super) fn bill(&mut self, what: &'static str, amount: i32) {
        match self.costs.iter_mut().find(|cost| cost.what == what) {
            Some(cost) => cost.amount += amount,
            None if amount > 0 => self.costs.push(MoveCost { what, amount }),
            None => {}
        }
    }
}

impl Battle {
    fn own(&self, id: PieceId) -> Result<&Piece, Refusal> {
        self.on_the_field_in(self.active, id).filter(|piece| piece.takes_orders()).ok_or(Refusal::NoOrders)
    }

    /// For an id that a player gave, which may be of no piece at all.
    pub(super) fn on_the_field_in(&self, army: usize, id: PieceId) -> Option<&Piece> {
        self.pieces.get(id.index()).filter(|piece| piece.army == army && piece.is_on_the_field())
    }

    fn mover(&self, id: PieceId) -> Result<&Piece, Refusal> {
        match self.own(id)? {
            _ if self.phase != Phase::Move => Err(Refusal::WrongPhase),
            piece if piece.turn.done => Err(Refusal::Done),
            piece => Ok(piece),
        }
    }

    /// The defender may also garrison a stronghold anywhere short of the attacker's ground.
    pub fn may_deploy_at(&self, army: usize, point: Point) -> bool {
        let is_an_outpost = army == 1 && self.ground.at(point).is_a_stronghold();
        self.no_mans_land.along(self.hosts[army].forward, point)
            <= if is_an_outpost { NO_MANS_LAND - 1 } else { -NO_MANS_LAND }
    }

    /// What a move would cost and where it would end, without making it.
    pub fn plan_move(
        &self,
        id: PieceId,
        formation: Formation,
        to: Point,
        facing: Option<Heading>,
    ) -> Result<Plan, Refusal> {
        let piece = self.own(id)?;
        if !self.formations_of(piece).contains(&formation) {
            return Err(Refusal::NoSuchFormation);
        } else if !self.ground.at(to).admits(piece.arm()) {
            return Err(Refusal::Impassable(to));
        }
        let plan = match self.measure {
            _ if self.phase == Phase::Deploy => {
                let pose = self.regular(Pose { at: to, facing: facing.unwrap_or(piece.pose.facing), formation });
                if let Some(water) = shore::water_under(self, piece, pose) {
                    return Err(Refusal::Impassable(water));
                }
                let stays = pose.at == piece.at();
                let plan = Plan::new(pose, vec![piece.at(), pose.at], 0, 0);
                Some(plan).filter(|_| stays || self.may_deploy_at(piece.army, pose.at)).ok_or(Refusal::OutOfZone)?
            }
            Measure::Hex => by_hex::plan(self, self.mover(id)?, MoveGoal { formation, to, facing })?,
            Measure::Ruler => by_ruler::plan(self, self.mover(id)?, MoveGoal { formation, to, facing })?,
        };
        self.obstacle(piece, plan.pose).map_or(Ok(plan), |other| Err(Refusal::Blocked(other.id)))
    }

    /// The move that gets nearest to a point, which may be no move at all.
    pub fn plan_toward(
        &self,
        id: PieceId,
        formation: Formation,
        to: Point,
        facing: Option<Heading>,
    ) -> Result<Plan, Refusal> {
        let refusal = match self.plan_move(id, formation, to, facing) {
            Err(refusal @ (Refusal::TooFar | Refusal::Blocked(_) | Refusal::Impassable(_) | Refusal::OutOfZone)) => {
                refusal
            }
            settled => return settled,
        };
        let piece = self.piece(id);
        let (from, length) = (piece.at(), piece.at().distance(to));
        if self.measure == Measure::Hex && self.phase == Phase::Move {
            return by_hex::plan_toward(self, piece, MoveGoal { formation, to, facing }).ok_or(refusal);
        }
        let allowed = by_ruler::longest_move(&self.rules, piece, formation);
        let longest = if self.phase == Phase::Deploy { length } else { length.min(allowed) };
        let mut tries = (0..=longest / 10).rev().map(|step| from.toward(to, step * 10 + longest % 10, length));
        tries.find_map(|to| self.plan_move(id, formation, to, facing).ok()).ok_or(refusal)
    }

    /// F2: a charge is allowed only if it reaches the enemy.
    pub fn plan_charge(&self, id: PieceId, target: PieceId) -> Result<Plan, Refusal> {
        let piece = self.mover(id)?;
        if piece.arm() == Arm::Guns || !piece.is_formed_up() {
            return Err(Refusal::CannotCharge);
        }
        let target = self.on_the_field_in(1 - piece.army, target).filter(|target| self.sees(piece.army, target));
        match (self.measure, target.ok_or(Refusal::NoTarget)?) {
            (_, target) if !self.ground.at(target.at()).admits(piece.arm()) => Err(Refusal::OutOfReach(target.at())),
            (_, target) if piece.shies_from(target) => Err(Refusal::Shies),
            (Measure::Hex, target) => by_hex::plan_charge(self, piece, target),
            (Measure::Ruler, target) => by_ruler::plan_charge(self, piece, target),
        }
    }

    /// Points that show how far a piece could go: each hex, or the rim of its reach.
    pub fn reach(&self, id: PieceId) -> Vec<Point> {
        let Ok(piece) = self.mover(id) else { return Vec::new() };
        let toward = |turn| self.plan_toward(id, piece.pose.formation, piece.at().ahead(Heading::new(turn), 400), None);
        let farthest = |turn| toward(turn).map_or(piece.at(), |plan| plan.pose.at);
        match self.measure {
            Measure::Hex => by_hex::reach(self, piece),
            Measure::Ruler => (0..360).step_by(10).map(farthest).collect(),
        }
    }

    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let by_hand = action.piece().and_then(|id| self.own(id).ok());
        if by_hand.is_some_and(|piece| !aides::can_be_moved_by_hand(self, piece)) {
            return Err(Refusal::OutOfCall);
        }
        self.apply(action)?;
        if let Action::Move { piece, .. } = action {
            // Its general leaves it where it was put.
            let Piece { post, pose, .. } = self.piece_mut(piece);
            *post = post.map(|_| Post { at: pose.at, facing: pose.facing });
        }
        self.actions.push(action);
        Ok(())
    }

    pub(super) fn apply(&mut self, action: Action) -> Result<(), Refusal> {
        match action {
            _ if self.verdict.is_some() => return Err(Refusal::WrongPhase),
            Action::Move { piece, formation, to, facing } => {
                self.carry_out(piece, &self.plan_move(piece, formation, to, facing)?);
            }
            Action::Charge { piece, target } => {
                let arrives = self.carry_out(piece, &self.plan_charge(piece, target)?);
                self.piece_mut(piece).turn.charging = arrives.then_some(target);
                self.piece_mut(piece).turn.done = true;
            }
            Action::Aim { piece, target } => {
                let shooter = self.own(piece)?;
                if target.is_some_and(|target| fire::volleys(self, shooter).all(|volley| volley.target != target)) {
                    return Err(Refusal::NoTarget);
                }
                self.piece_mut(piece).turn.aim = target;
            }
            Action::HoldFire { piece, hold } => self.piece_mut(self.own(piece)?.id).holds_fire = hold,
            Action::React { piece, reaction } => self.piece_mut(self.own(piece)?.id).reaction = reaction,
            Action::Ride { general, piece } => {
                generals::may_ride(self, general, piece)?;
                self.generals[general].with = Some(piece);
            }
            Action::Task { division, task } => aides::send(self, division, task, 0)?,
            Action::TaskAt { division, task, turn } => aides::send(self, division, task, turn.min(self.last_turn))?,
            Action::Adopt(plan) => self.hosts[self.active].plan = Some(plan),
            Action::BreakOff { rearguard } => ending::break_off(self, rearguard)?,
            Action::Generals if self.phase == Phase::Move => conduct::manoeuvre(self),
            Action::Generals => return Err(Refusal::WrongPhase),
            Action::OpenTheTable => {
                self.open_table = true;
                sight::look_around(self);
            }
            Action::EndPhase => phases::end_phase(self),
        }
        if self.phase == Phase::Fire && matches!(action, Action::Task { .. } | Action::BreakOff { .. }) {
            conduct::choose_fire(self);
        }
        Ok(())
    }

    /// Returns whether it got there.
    fn carry_out(&mut self, id: PieceId, plan: &Plan) -> bool {
        let halt = halting::halt(self, self.piece(id), plan);
        let (deploying, piece) = (self.phase == Phase::Deploy, self.piece_mut(id));
        if !deploying {
            piece.turn.was = piece.turn.was.or(Some(piece.pose.formation).filter(|&was| was != plan.pose.formation));
            piece.turn.moved |=
                (plan.pose.at, plan.pose.facing) != (piece.pose.at, piece.pose.facing) && plan.total() > 0;
            piece.turn.spent = plan.allowance - plan.left();
            piece.turn.out_of = plan.allowance;
            piece.turn.set_out_from = piece.turn.set_out_from.or(Some(piece.pose.at));
        }
        piece.pose = halt.map_or(plan.pose, |(pose, _)| pose);
        for &passed in &plan.passes {
            self.piece_mut(passed).disordered = true;
            self.piece_mut(passed).turn.done = true;
        }
        if let Some((_, target)) = halt {
            self.piece_mut(id).turn.done = !deploying;
            sight::note(self, Deed::RunsInto { piece: id, target });
        }
        // Deployment is free, and so must not serve to scout.
        if !deploying {
            sight::look_after_a_move(self, id);
        }
        halt.is_none()
    }
}
