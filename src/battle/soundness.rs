//! The rules trust every index and number in a battle, so one that comes from a file is checked first.

use super::geometry::{Heading, Point};
use super::{Battle, Deed, General, Piece, PieceId};
use crate::model::Fight;

/// Far beyond any field, and far short of overflow.
const FARTHEST: i32 = 20_000;
const GREATEST_PERCENT: u32 = 100_000;
const MOST_TURNS: u32 = 24 * 3;

fn is_near(point: Point) -> bool {
    [point.x, point.y].iter().all(|along| (-FARTHEST..=FARTHEST).contains(along))
}

fn is_a_bearing(heading: Heading) -> bool {
    (0..360).contains(&heading.degrees())
}

impl Battle {
    pub fn is_sound(&self, fight: &Fight) -> bool {
        let mut hosts = self.hosts.iter().zip(&fight.armies);
        self.ground.is_whole()
            && self.active < 2
            && self.men_per_figure > 0
            && self.turn < self.last_turn
            && self.last_turn <= MOST_TURNS
            && self.dark_turns <= MOST_TURNS
            && self.opens.is_of_one_day()
            && self.verdict.is_none_or(|verdict| verdict.victor < 2)
            && is_near(self.objective)
            && is_near(self.no_mans_land)
            && hosts.all(|(host, army)| {
                host.side == army.side && is_a_bearing(host.forward) && (-100..100).contains(&host.inspiration)
            })
            && self.pieces.iter().enumerate().all(|(index, piece)| piece.id.index() == index && self.fits(piece, fight))
            && self.has_the_men_of(fight)
            && self.generals.iter().all(|general| self.has_a_place_for(general))
            && self.story.iter().all(|&(turn, deed)| turn <= self.turn && self.could_have_seen(deed))
    }

    fn has(&self, id: PieceId) -> bool {
        id.index() < self.pieces.len()
    }

    fn fits(&self, piece: &Piece, fight: &Fight) -> bool {
        let division = fight.armies.get(piece.army).and_then(|army| army.divisions.get(piece.division));
        let Piece { turn, pose, .. } = piece;
        division.is_some_and(|division| piece.regiments.iter().all(|&place| place < division.troops.regiments.len()))
            && piece.men <= piece.full
            && piece.skill.max(piece.melee_value) <= GREATEST_PERCENT
            && [piece.range, piece.drill, turn.spent, turn.out_of].iter().all(|length| (0..=FARTHEST).contains(length))
            && self.formations_of(piece).contains(&pose.formation)
            && turn.set_out_from.into_iter().chain([pose.at]).all(is_near)
            && is_a_bearing(pose.facing)
            && turn.charging.into_iter().chain(turn.aim).all(|id| self.has(id))
    }

    fn has_the_men_of(&self, fight: &Fight) -> bool {
        fight.armies.iter().enumerate().all(|(index, army)| {
            let pieces = self.all_of(index);
            pieces.map(|piece| u64::from(piece.full)).sum::<u64>() == army.men()
        })
    }

    fn has_a_place_for(&self, general: &General) -> bool {
        general.army < 2 && general.with.into_iter().chain(general.set_out_from).all(|id| self.has(id))
    }

    fn could_have_seen(&self, deed: Deed) -> bool {
        match deed {
            Deed::Enters(piece) | Deed::Wavers { piece, .. } | Deed::Rallies(piece) => self.has(piece),
            Deed::Fires { piece, target, men } | Deed::Tramples { piece, target, men } => {
                self.has(piece) && self.has(target) && men <= self.piece(target).full
            }
            Deed::Charges { piece, target, .. } | Deed::Melee { winner: piece, loser: target, .. } => {
                self.has(piece) && self.has(target)
            }
            Deed::Falls { general, .. } => general < self.generals.len(),
        }
    }
}
