//! T3: steady, shaken, retreating, routed, and back again.

use super::geometry::Heading;
use super::{Battle, Deed, Formation, Morale, Piece, PieceId, Pose};
use crate::model::{Arm, Quality};

/// A test failed by this much costs two levels.
const PANIC: i32 = 5;

impl Battle {
    /// What is added to two dice in each of its tests.
    pub fn resolve(&self, piece: &Piece) -> i32 {
        let losses = u64::from(piece.full - piece.men) * 100
            / u64::from(piece.full.max(1))
            / u64::from(self.rules.loss_for_a_point);
        let sheltered = piece.pose.formation == Formation::Square || self.ground.at(piece.at()).gives_cover();
        piece.quality as i32 - Quality::Regular as i32
            + self.hosts[piece.army].inspiration
            + i32::from(sheltered)
            + self.general_with(piece.id).map_or(0, |general| general.steadies_by(&self.rules))
            - i32::from(piece.is_shaken())
            - losses as i32
    }

    pub(super) fn test_after_fire(&mut self, id: PieceId, had: u32) {
        let piece = self.piece(id);
        if piece.is_on_the_field()
            && piece.morale < Morale::Routed
            && had > piece.men
            && (had - piece.men) * 100 >= piece.full * self.rules.telling_loss
        {
            let short = self.rules.holds_on - i32::from(self.two_dice("under fire", id, id)) - self.resolve(piece);
            if short > 0 {
                self.give_way(
                    id,
                    piece.morale.worse(1 + usize::from(short >= PANIC)),
                    self.hosts[piece.army].forward.turned(180),
                );
            }
        }
    }

    pub(super) fn give_way(&mut self, id: PieceId, morale: Morale, away: Heading) {
        // Elephants cannot be drawn off in order.
        let morale = if self.piece(id).elephants && morale == Morale::Retreating { Morale::Routed } else { morale };
        let (was, from) = (std::mem::replace(&mut self.pieces[id.index()].morale, morale), self.piece(id).at());
        self.note(Deed::Wavers { piece: id, morale });
        match morale {
            _ if self.piece(id).gone => {}
            Morale::Retreating => _ = self.fall_back(id, away, self.rules.retreat_distance, false),
            Morale::Routed => _ = self.fall_back(id, away, self.rules.rout_distance, true),
            Morale::Steady | Morale::Shaken => {}
        }
        if morale != Morale::Routed || was == Morale::Routed {
            return;
        }
        let scattered = u64::from(self.piece(id).men) * self.rules.rout_loss / 100;
        self.lose(id, scattered as u32);
        let friends = self
            .army(self.piece(id).army)
            .filter(|friend| friend.takes_orders() && friend.at().distance(from) <= self.rules.panic_range);
        for friend in friends.map(|friend| friend.id).collect::<Vec<_>>() {
            let piece = self.piece(friend);
            if piece.takes_orders()
                && i32::from(self.two_dice("panic", friend, id)) + self.resolve(piece) < self.rules.holds_on
            {
                self.give_way(friend, piece.morale.worse(1), self.hosts[piece.army].forward.turned(180));
            }
        }
    }

    /// Returns whether it found room. One that `flees` turns its back, and is gone if it leaves the field or is
    /// hemmed in.
    pub(super) fn fall_back(&mut self, id: PieceId, away: Heading, distance: i32, flees: bool) -> bool {
        if flees && self.piece(id).elephants {
            self.stampede(id, away);
        }
        let piece = self.piece(id);
        let formation = match piece.pose.formation {
            Formation::Square => Formation::Column,
            Formation::Unlimbered => Formation::Limbered,
            _ if flees && piece.arm() != Arm::Guns => Formation::Column,
            other => other,
        };
        let wanted = Pose {
            at: piece.at().ahead(away, distance),
            facing: if flees { away } else { away.turned(180) },
            formation,
        };
        let farther = |pose: Pose| piece.at().along(away, pose.at) > 0;
        let pose = self.room_near(piece, wanted, 120, farther).filter(|_| !flees || self.ground.contains(wanted.at));
        let piece = &mut self.pieces[id.index()];
        piece.pose = pose.unwrap_or(piece.pose);
        piece.gone = piece.gone || flees && pose.is_none();
        pose.is_some()
    }

    /// At the end of its side's turn the shaken and retreating may recover a level. The routed run on, unless a
    /// general among them can stop them.
    pub(super) fn rally(&mut self) {
        let home = self.hosts[self.active].forward.turned(180);
        for id in self.army(self.active).map(|piece| piece.id).collect::<Vec<_>>() {
            let piece = self.piece(id);
            let called = i32::from(self.is_within_a_generals_call(piece));
            let rallies =
                i32::from(self.two_dice("rally", id, id)) + self.resolve(piece) + called >= self.rules.rallies_on;
            let (rested, morale) = (!piece.turn.done, piece.morale);
            match morale {
                Morale::Routed if rallies && self.general_with(id).is_some() => {
                    self.pieces[id.index()].morale = Morale::Retreating;
                    self.note(Deed::Rallies(id));
                }
                Morale::Routed => _ = self.fall_back(id, home, self.rules.rout_distance, true),
                Morale::Shaken | Morale::Retreating if rallies => {
                    self.pieces[id.index()].morale =
                        if morale == Morale::Shaken { Morale::Steady } else { Morale::Shaken };
                    self.note(Deed::Rallies(id));
                }
                Morale::Retreating => _ = self.fall_back(id, home, self.rules.retreat_distance, false),
                _ => {}
            }
            self.pieces[id.index()].disordered &= !rested;
        }
    }
}
