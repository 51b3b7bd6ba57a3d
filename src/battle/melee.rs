//! T3: charges, reactions and melee, in either measure.

use super::fire::{self, scaled};
use super::piece::Turn;
use super::{Battle, Deed, Formation, Morale, Piece, PieceId, Pose, Reaction, generals, morale, sight};
use crate::model::{Arm, BattleRules, TroopClass};

const EVADE_DISTANCE: i32 = 130;
/// Degrees: from a piece's facing, and to either side of a friend that covers it.
const BEHIND_ITS_FRONT: i32 = 85;
const COVERED: i32 = 65;

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// What the target will try.
    pub reaction: Option<Reaction>,
    /// Per cent: the charger's, then the target's, supposing that its reaction works.
    pub terms: [Vec<(&'static str, u32)>; 2],
    /// In 100, allowing for a square that fails to form but not for a volley that stops the charge.
    pub chance: u32,
}

/// Of the 36 ways that two dice can fall, those that make this sum.
fn falls_of(roll: u8) -> u32 {
    6 - u32::from(roll.abs_diff(7))
}

pub(super) fn falls_where(succeeds: impl Fn(u8) -> bool) -> u32 {
    (2..=12).filter(|&roll| succeeds(roll)).map(falls_of).sum()
}

fn with_dice(rules: &BattleRules, power: u64, roll: u8) -> u64 {
    power * u64::from(100 + u32::from(roll) * rules.melee_dice_step - 7 * rules.melee_dice_step) / 100
}

/// A charge strikes a flank only if it began behind the target's front, and no formed friend covers that side.
fn takes_in_flank(battle: &Battle, charger: &Piece, target: &Piece) -> bool {
    let bearing = |point| target.at().heading_to(point);
    let start = bearing(charger.turn.set_out_from.unwrap_or(charger.at()));
    let covers = |friend: &Piece| {
        friend.id != target.id
            && friend.takes_orders()
            && friend.pose.formation != Formation::Open
            && friend.at().is_within(battle.rules.covering_range, target.at())
            && bearing(friend.at()).turn_to(start).abs() <= COVERED
    };
    battle.is_flanked_from(target, charger.at())
        && target.pose.facing.turn_to(start).abs() > BEHIND_ITS_FRONT
        && !battle.army(target.army).any(covers)
}

/// Its standing choice if it can carry that out, else what suits. A piece taken in the flank can neither fire nor
/// counter-charge, and one in flight can only run.
fn reaction(battle: &Battle, charger: &Piece, target: &Piece) -> Option<Reaction> {
    let formation = target.pose.formation;
    let unready = !target.takes_orders() || takes_in_flank(battle, charger, target);
    let possible = |reaction: &Reaction| match reaction {
        Reaction::Evade | Reaction::Square | Reaction::CounterCharge if fire::mans_the_walls(battle, target) => false,
        Reaction::Evade => target.is_cavalry() || matches!(formation, Formation::Open | Formation::Limbered),
        Reaction::Square => {
            battle.formations_of(target).contains(&Formation::Square)
                && target.takes_orders()
                && charger.arm() == Arm::Horse
                && !matches!(formation, Formation::Square | Formation::Open)
        }
        Reaction::CounterCharge | Reaction::Fire if unready => false,
        Reaction::CounterCharge => target.arm() != Arm::Guns && !target.shies_from(charger) && target.is_formed_up(),
        Reaction::Fire => fire::volley_at(battle, 0, target, charger).is_some(),
    };
    let usual: &[Reaction] = match target.arm() {
        _ if target.elephants => &[Reaction::CounterCharge, Reaction::Fire],
        Arm::Horse if charger.arm() == Arm::Foot => &[Reaction::Evade],
        Arm::Horse => &[Reaction::CounterCharge, Reaction::Evade],
        // Javelins are a poor exchange for the weight of a charge.
        Arm::Foot if !battle.has_gunpowder() && target.class == TroopClass::LineFoot => {
            &[Reaction::CounterCharge, Reaction::Fire]
        }
        Arm::Foot | Arm::Guns => &[Reaction::Evade, Reaction::Square, Reaction::Fire, Reaction::CounterCharge],
    };
    target.reaction.into_iter().chain(usual.iter().copied()).find(possible)
}

fn roll_for_a_square(battle: &Battle, charger: &Piece, target: &Piece) -> i32 {
    let (flank, rules) = (takes_in_flank(battle, charger, target), &battle.rules);
    (if flank { rules.flanked_forms_square_on } else { rules.forms_square_on }) - morale::resolve(battle, target)
}

/// What a piece brings to any melee.
fn own_terms(battle: &Battle, piece: &Piece) -> [(&'static str, u32); 6] {
    let rules = &battle.rules;
    let order = match piece.morale {
        Morale::Steady if !piece.disordered => 100,
        Morale::Steady | Morale::Shaken => rules.shaken_melee,
        Morale::Retreating | Morale::Routed => rules.shaken_melee / 2,
    };
    let formation =
        if fire::mans_the_walls(battle, piece) { 100 } else { rules.melee_formation[piece.pose.formation as usize] };
    [
        ("Troop type", piece.melee_value),
        ("Training and leader", piece.skill),
        ("Formation", formation),
        (piece.disorder(), order),
        ("Worn by its losses", 100 - (piece.per_cent_lost() * rules.weariness).min(50)),
        ("Led by a general", generals::general_with(battle, piece.id).map_or(100, |_| rules.led_by_a_general)),
    ]
}

/// Its power hand to hand, whoever it meets.
pub(super) fn weight(battle: &Battle, piece: &Piece) -> u64 {
    scaled(piece.men.into(), &own_terms(battle, piece))
}

fn terms(battle: &Battle, charger: &Piece, target: &Piece, counters: bool) -> [Vec<(&'static str, u32)>; 2] {
    let rules = &battle.rules;
    let flank = takes_in_flank(battle, charger, target);
    let slope =
        battle.ground.level(charger.turn.set_out_from.unwrap_or(charger.at())).cmp(&battle.ground.level(target.at()));
    let impetus = if battle.snow { 100 } else { rules.impetus };
    let horse_on_foot = charger.is_cavalry() && target.arm() == Arm::Foot;
    let foot_on_foot = charger.arm() == Arm::Foot && target.arm() == Arm::Foot;
    let square = target.pose.formation == Formation::Square;
    let firm = !flank && target.is_formed_up();
    let when = |holds: bool, name, percent| holds.then_some((name, percent));
    let ours = [
        Some(("Charging", impetus)),
        when(slope.is_gt(), "Downhill", rules.downhill),
        when(flank, "In the flank", rules.flank),
        when(horse_on_foot && square, "Against a square", rules.horse_against_square),
        when(horse_on_foot && firm, "Against steady foot", rules.horse_against_steady_foot),
        when(foot_on_foot && firm, "Against steady foot", rules.foot_against_steady_foot),
        when(charger.shies_from(target), "Afraid of elephants", rules.horse_against_elephants),
    ];
    let going = battle.ground.at(target.at());
    let advantages = [
        going
            .shelter(rules)
            .map(|shelter| (if going.is_a_stronghold() { "Behind walls" } else { "Good ground" }, shelter.melee)),
        when(slope.is_lt(), "Higher ground", rules.good_ground),
        when(battle.ground.at(charger.at()).is_a_crossing(), "Holds the bank", rules.good_ground),
    ];
    let theirs = [
        when(counters, "Counter-charge", impetus),
        advantages.into_iter().flatten().next(),
        when(target.shies_from(charger), "Afraid of elephants", rules.horse_against_elephants),
    ];
    [(charger, &ours[..]), (target, &theirs[..])].map(|(piece, more)| {
        own_terms(battle, piece)
            .into_iter()
            .chain(more.iter().flatten().copied())
            .filter(|term| term.1 != 100)
            .collect()
    })
}

/// For a charge that would end in this pose.
pub fn odds(battle: &Battle, charger: &Piece, pose: Pose, target: &Piece) -> Odds {
    let turn = Turn { set_out_from: charger.turn.set_out_from.or(Some(charger.at())), ..charger.turn };
    let charger = Piece { pose, turn, ..charger.clone() };
    let reaction = reaction(battle, &charger, target);
    let volley = fire::volley_at(battle, 0, target, &charger).filter(|_| reaction == Some(Reaction::Fire));
    let men = charger.men.saturating_sub(volley.map_or(0, |volley| volley.hits));
    let against = |target: &Piece| {
        let terms = terms(battle, &charger, target, reaction == Some(Reaction::CounterCharge));
        let (ours, theirs) = (scaled(men.into(), &terms[0]), scaled(target.men.into(), &terms[1]));
        let beaten_by = |power: u64| falls_where(|other| power > with_dice(&battle.rules, theirs, other));
        let wins: u32 = (2..=12).map(|roll| falls_of(roll) * beaten_by(with_dice(&battle.rules, ours, roll))).sum();
        (terms, wins * 100 / 1296)
    };
    if reaction != Some(Reaction::Square) {
        let (terms, chance) = against(target);
        return Odds { reaction, terms, chance };
    }
    let needed = roll_for_a_square(battle, &charger, target);
    let formed = falls_where(|roll| i32::from(roll) >= needed);
    let (terms, on_the_square) = against(&target.posed(Pose { formation: Formation::Square, ..target.pose }));
    let (_, caught) = against(&Piece { disordered: true, ..target.clone() });
    Odds { reaction, terms, chance: (on_the_square * formed + caught * (36 - formed)) / 36 }
}

pub(super) fn fight_melees(battle: &mut Battle) {
    let charge = |piece: &Piece| piece.turn.charging.map(|target| (piece.id, target, battle.piece(target).at()));
    for (charger, target, where_it_stood) in battle.army(battle.active).filter_map(charge).collect::<Vec<_>>() {
        // An earlier melee may have swept the target away, or unnerved the charger.
        let enemy = battle.piece(target);
        if presses_home(battle.piece(charger)) && enemy.is_on_the_field() && enemy.at() == where_it_stood {
            let reaction = reaction(battle, battle.piece(charger), enemy);
            sight::note(battle, Deed::Charges { piece: charger, target, reaction });
            if meet_the_charge(battle, charger, target, reaction) {
                melee(battle, charger, target, reaction == Some(Reaction::CounterCharge));
            }
        }
    }
}

/// Returns whether the two still come to blows.
fn meet_the_charge(battle: &mut Battle, charger: PieceId, target: PieceId, reaction: Option<Reaction>) -> bool {
    match reaction {
        Some(Reaction::Evade) => {
            return !morale::fall_back(battle, target, battle.piece(charger).pose.facing, EVADE_DISTANCE, false);
        }
        Some(Reaction::Square) => {
            let piece = battle.piece(target);
            let holds = i32::from(battle.two_dice("square", target, charger))
                >= roll_for_a_square(battle, battle.piece(charger), piece);
            let square = battle.regular(Pose { formation: Formation::Square, ..piece.pose });
            match battle.room_near(piece, square, 30, |_| true) {
                // It is caught half formed.
                _ if !holds => battle.piece_mut(target).disordered = true,
                Some(pose) => battle.piece_mut(target).pose = pose,
                None => {}
            }
        }
        Some(Reaction::Fire) => {
            let had = battle.piece(charger).men;
            if let Some(volley) = fire::volley_at(battle, 0, battle.piece(target), battle.piece(charger)) {
                fire::shoot(battle, target, &volley);
                morale::test_after_fire(battle, charger, had);
            }
        }
        Some(Reaction::CounterCharge) | None => {}
    }
    // A charge that is shaken by the volley stops short.
    presses_home(battle.piece(charger))
}

fn presses_home(charger: &Piece) -> bool {
    charger.is_on_the_field() && charger.morale == Morale::Steady
}

fn melee(battle: &mut Battle, charger: PieceId, target: PieceId, counters: bool) {
    let (ids, terms) = ([charger, target], terms(battle, battle.piece(charger), battle.piece(target), counters));
    let powers = [0, 1].map(|side| {
        let power = scaled(battle.piece(ids[side]).men.into(), &terms[side]);
        with_dice(&battle.rules, power, battle.two_dice("melee", ids[side], ids[1 - side]))
    });
    let won = usize::from(powers[0] <= powers[1]);
    let (winner, loser) = (battle.piece(ids[won]), battle.piece(ids[1 - won]));
    let cut_down = winner.arm() == Arm::Horse && loser.arm() != Arm::Horse;
    // Horse that is beaten off by foot can always ride away.
    let routs = powers[won] * 100 > powers[1 - won] * battle.rules.routing_margin
        && (loser.arm() != Arm::Horse || winner.arm() == Arm::Horse);
    let engaged = winner.men.min(loser.men);
    let beaten = battle.rules.melee_losses.loser * if cut_down { battle.rules.cut_down } else { 100 };
    let tolls =
        [engaged * battle.rules.melee_losses.winner / 100, (u64::from(engaged) * u64::from(beaten) / 10_000) as u32];
    let (overrun, away) = (loser.arm() == Arm::Guns, winner.at().heading_to(loser.at()));
    let fate = if routs || overrun || loser.morale >= Morale::Retreating { Morale::Routed } else { Morale::Retreating };
    // Routed men make for their own rear, unless the enemy has come from there.
    let home = battle.hosts[loser.army].forward.turned(180);
    let astray = home.turn_to(away);
    let away = if fate == Morale::Routed && astray.abs() < 135 { home.turned(astray.clamp(-45, 45)) } else { away };
    let breach = Some(loser.at()).filter(|_| won == 0 && loser.arm() == Arm::Foot && fate != Morale::Routed);
    let (winner, loser) = (winner.id, loser.id);
    let men = [fire::lose(battle, winner, tolls[0]), fire::lose(battle, loser, tolls[1])];
    sight::note(battle, Deed::Melee { winner, loser, men });
    generals::risk_generals(battle, winner, men[0], loser, false);
    generals::risk_generals(battle, loser, men[1], winner, fate == Morale::Routed);
    // Horse is blown by a charge, win or lose.
    battle.piece_mut(winner).disordered |= battle.piece(winner).arm() == Arm::Horse;
    // Guns that are overrun are lost, though their crews get away.
    battle.piece_mut(loser).gone |= overrun;
    morale::give_way(battle, loser, fate, away);
    if let Some(at) = breach {
        morale::alarm_its_friends(battle, loser, at, battle.rules.breach_range);
    }
}
