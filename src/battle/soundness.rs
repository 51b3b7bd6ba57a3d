//! The rules trust every index and number in a battle, so one that comes from a file is checked first.

use super::geometry::{Heading, Point};
use super::sight::{Outlook, Sighting};
use super::task::Division;
use super::{Battle, Deed, General, Piece, PieceId, Pose, Seen, aides};
use crate::model::Fight;

/// Far beyond any field, and far short of overflow.
const FARTHEST: i32 = 20_000;
const GREATEST_PERCENT: u32 = 100_000;
const MOST_TURNS: u32 = 24 * 3;

pub(super) fn is_near(point: Point) -> bool {
    [point.x, point.y].iter().all(|along| (-FARTHEST..=FARTHEST).contains(along))
}

pub(super) fn is_a_bearing(heading: Heading) -> bool {
    (0..360).contains(&heading.degrees())
}

pub fn is_sound(battle: &Battle, fight: &Fight) -> bool {
    let mut hosts = battle.hosts.iter().zip(&fight.armies);
    let mut pieces = battle.pieces.iter().enumerate();
    battle.ground.is_whole()
        && battle.active < 2
        && battle.men_per_figure > 0
        && battle.turn < battle.last_turn
        && battle.last_turn <= MOST_TURNS
        && battle.dark_turns <= MOST_TURNS
        && battle.opens.is_of_one_day()
        && battle.verdict.is_none_or(|verdict| verdict.victor < 2)
        && is_near(battle.objective)
        && is_near(battle.no_mans_land)
        && hosts.all(|(host, army)| {
            host.side == army.side
                && host.mustered <= army.men()
                && is_a_bearing(host.forward)
                && host.breaks_at <= u64::from(GREATEST_PERCENT)
                && host.retreat.is_none_or(|it| it.rearguard < army.divisions.len() && it.clear_at <= 2 * MOST_TURNS)
                && (-100..100).contains(&host.inspiration)
        })
        && pieces.all(|(index, piece)| piece.id.index() == index && fits(battle, piece, fight))
        && has_the_men_of(battle, fight)
        && battle.generals.iter().all(|general| has_a_place_for(battle, general))
        && (0..2).all(|army| has_sound_tasks(battle, army, fight))
        && battle.outlooks.iter().all(|outlook| could_know(battle, outlook))
        && battle.story.iter().all(|&(turn, deed)| turn <= battle.turn && could_have_seen(battle, deed))
}

fn has(battle: &Battle, id: PieceId) -> bool {
    id.index() < battle.pieces.len()
}

fn fits(battle: &Battle, piece: &Piece, fight: &Fight) -> bool {
    let division = fight.armies.get(piece.army).and_then(|army| army.divisions.get(piece.division));
    let Piece { turn, pose, .. } = piece;
    division.is_some_and(|division| piece.regiments.iter().all(|&place| place < division.troops.regiments.len()))
        && piece.men <= piece.full
        && piece.skill.max(piece.melee_value) <= GREATEST_PERCENT
        && [piece.range, piece.drill, turn.spent, turn.out_of].iter().all(|length| (0..=FARTHEST).contains(length))
        && can_stand(battle, piece, *pose)
        && turn.set_out_from.is_none_or(is_near)
        && piece.post.is_none_or(|post| is_near(post.at) && is_a_bearing(post.facing))
        && turn.charging.into_iter().chain(turn.aim).all(|id| has(battle, id))
}

fn can_stand(battle: &Battle, piece: &Piece, pose: Pose) -> bool {
    battle.formations_of(piece).contains(&pose.formation) && is_near(pose.at) && is_a_bearing(pose.facing)
}

fn has_the_men_of(battle: &Battle, fight: &Fight) -> bool {
    let raised = |army| battle.all_of(army).map(|piece| u64::from(piece.full)).sum::<u64>();
    (0..2).all(|army| raised(army) == fight.armies[army].men())
}

/// An old save lists no divisions.
fn has_sound_tasks(battle: &Battle, army: usize, fight: &Fight) -> bool {
    let (divisions, host) = (&battle.divisions[army], &fight.armies[army]);
    let fits = |division: &Division| {
        let mut tasks = division.aides.iter().map(|aide| aide.task).chain([division.task]);
        let mut hours = division.aides.iter().map(|aide| aide.arrives).chain(division.assaults_at);
        division.began_with <= host.men()
            && hours.all(|hour| hour <= battle.turn + FARTHEST as u32)
            && tasks.all(|task| aides::is_on_the_map(battle, task))
    };
    [0, host.divisions.len()].contains(&divisions.len()) && divisions.iter().all(fits)
}

fn has_a_place_for(battle: &Battle, general: &General) -> bool {
    general.army < 2 && general.with.into_iter().chain(general.set_out_from).all(|id| has(battle, id))
}

fn could_have_seen(battle: &Battle, deed: Deed) -> bool {
    deed.pieces().into_iter().all(|id| has(battle, id))
        && match deed {
            Deed::Fires { target, men, .. } | Deed::Tramples { target, men, .. } => men <= battle.piece(target).full,
            Deed::Falls { general, .. } => general < battle.generals.len(),
            Deed::BreaksOff { army } => army < 2,
            _ => true,
        }
}

fn could_know(battle: &Battle, outlook: &Outlook) -> bool {
    let fits = |(piece, sighting): (&Piece, &Sighting)| {
        let Sighting { pose, men, turn, seen, .. } = *sighting;
        let is_past = turn <= battle.turn && !matches!(seen, Seen::Earlier(then) if then != turn);
        is_past && men <= piece.full && can_stand(battle, piece, pose)
    };
    outlook.sightings.len() <= battle.pieces.len()
        && battle.pieces.iter().filter_map(|piece| Some((piece, outlook.of(piece.id)?))).all(fits)
        && outlook.dust.iter().copied().all(is_near)
}
