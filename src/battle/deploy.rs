//! T1, T4: from a campaign's divisions to pieces, drawn up in their formation or waiting on their roads.

use std::sync::Arc;

use super::fire::by_percents;
use super::geometry::Point;
use super::ground::FieldGround;
use super::muster::{self, Body};
use super::position;
use super::state::FieldArmy;
use super::{
    Battle, BattlePlan, BattleSetup, Formation, Phase, Piece, PieceId, Pose, Seen, aides, array, general_line,
    generals, phases, shore, sight,
};
use crate::model::{
    self, Aftermath, BattleArmy, Fight, Leader, Measure, Readiness, Regiment, Rules, Theatre, TroopClass, share_out,
};
use crate::text::{capitalised, ordinal};

/// With the defender about to deploy, unless he is surprised.
pub fn set_out(theatre: &Theatre, fight: &Fight, measure: Measure, morale: [u8; 2], seed: u64) -> Battle {
    let setup = BattleSetup::of(theatre, fight);
    let objective = Point::of(setup.objective);
    let middle_of = |army: usize| {
        let present = setup.armies[army].iter().filter(|detachment| detachment.arrives.is_none());
        let mut posts = present.filter_map(|detachment| detachment.entry.map(Point::of));
        let first = posts.next()?;
        let others = posts.filter(|_| setup.at_posts);
        Some(others.zip(2..).fold(first, |mean, (post, number)| mean.toward(post, 1, number)))
    };
    let (from, to) = (middle_of(0), middle_of(1).filter(|_| setup.at_posts).unwrap_or(objective));
    let ground = FieldGround::of(&setup.field, &theatre.rules.field_costs);
    let forward =
        from.filter(|&from| from != to).map_or_else(|| ground.driest_approach(to), |from| from.heading_to(to));
    let river = from.filter(|_| !setup.at_posts).and_then(|_| position::river_line(&ground, objective, forward));
    let forward = river.map_or(forward, |(_, attack)| attack);
    let best_ground = || position::best_ground(&ground, &setup.rules, objective, forward);
    let (no_mans_land, apart) = match from.filter(|_| setup.at_posts) {
        Some(from) => (from.toward(to, 1, 2), from.distance(to)),
        None => {
            let line = river.map_or_else(best_ground, |(line, _)| line);
            let apart = position::between_the_lines(&ground, line, forward);
            (line.ahead(forward, -apart / 2), apart)
        }
    };
    let host = |army: usize| FieldArmy {
        side: fight.armies[army].side,
        forward: forward.turned(180 * army as i32),
        inspiration: (i32::from(fight.armies[army].situation.ours.rating) - i32::from(Leader::AVERAGE))
            / setup.rules.ratings_for_a_point,
        breaks_at: breaking_point(&theatre.rules, &fight.armies[army], morale[army]),
        surprised: fight.armies[1 - army].surprises(&theatre.rules),
        mustered: setup.men_at_the_start(army),
        plan: BattlePlan::of(fight.armies[army].formation, army == 0),
        retreat: None,
    };
    let opens = setup.opens;
    let mut battle = Battle {
        measure,
        catalogue: theatre.rules.catalogue,
        rules: setup.rules.clone(),
        ground: Arc::new(ground),
        objective,
        no_mans_land,
        at_posts: setup.at_posts,
        hosts: [host(0), host(1)],
        pieces: Vec::new(),
        generals: Vec::new(),
        men_per_figure: muster::scale(&theatre.rules, fight),
        opens,
        last_turn: setup.ends.turns_since(opens),
        mud_turns: setup.underfoot.mud_turns,
        snow: setup.underfoot.snow,
        dark_turns: setup.daylight.turns_since(opens),
        turn: 0,
        active: 1,
        phase: Phase::Deploy,
        verdict: None,
        story: Vec::new(),
        actions: Vec::new(),
        outlooks: Default::default(),
        open_table: false,
        divisions: Default::default(),
        instant_orders: false,
        generals_have_moved: false,
        seed,
    };
    aides::list_the_divisions(&mut battle, theatre, fight);
    for army in [1, 0] {
        let mut present = Vec::new();
        for (division, detachment) in setup.armies[army].iter().enumerate() {
            let raised = raise(&mut battle, theatre, &fight.armies[army], army, division);
            let rear = no_mans_land.ahead(battle.hosts[army].forward, -700);
            match (detachment.arrives, detachment.entry.map(Point::of)) {
                (Some(time), entry) => {
                    keep_on_the_road(&mut battle, &raised, entry.unwrap_or(rear), time.turns_since(opens))
                }
                (None, Some(post)) if setup.at_posts => general_line::draw_up(&mut battle, &raised, post),
                (None, _) => present.extend(raised),
            }
        }
        let ambushed = fight.armies[1 - army].springs_an_ambush();
        let formation = fight.armies[army].formation;
        let line = no_mans_land.ahead(battle.hosts[army].forward, -apart / 2);
        if formation == model::Formation::StandAndDefend && !ambushed {
            general_line::draw_up(&mut battle, &present, line);
        } else {
            array::array(&mut battle, (army, line), &present, formation.layout(), ambushed);
        }
    }
    if !battle.hosts[1].surprised {
        position::garrison(&mut battle);
    }
    (0..2).for_each(|army| generals::appoint_generals(&mut battle, theatre, &fight.armies[army], army));
    sight::look_around(&mut battle);
    if battle.hosts[1].surprised {
        phases::end_phase(&mut battle);
    }
    battle
}

/// A division's pieces, not yet on the field: companies, squadrons and guns by the hex, and pairs of them with
/// the ruler.
fn raise(battle: &mut Battle, theatre: &Theatre, host: &BattleArmy, army: usize, index: usize) -> Vec<PieceId> {
    let (rules, division, first) = (&theatre.rules, &host.divisions[index], battle.pieces.len());
    let regiments = &division.troops.regiments;
    for Body { members, class, men, pieces, named_for } in
        muster::bodies(rules, division, battle.men_per_figure, battle.measure)
    {
        let Some(&largest) = members.iter().max_by_key(|&&place| regiments[place].men) else { continue };
        let kind = rules.regiment_type(regiments[largest].kind);
        let plain = battle.has_gunpowder() && kind.range.is_none() && kind.melee.is_none() && !kind.elephants;
        let (noun, command) = (if plain { noun(class) } else { &kind.name }, theatre.command_name(division.id()));
        let formation = Formation::open_to(class, battle.has_gunpowder())[0];
        for (number, men) in (1..).zip(share_out(men, &vec![men; pieces as usize])) {
            let name = match (named_for.map(|place| &regiments[place].name), pieces) {
                (Some(name), 1) => name.clone(),
                (Some(name), _) => format!("{name} ({number})"),
                (None, 1) => format!("{command} ({})", capitalised(noun)),
                (None, _) => format!("{command} ({} {})", ordinal(number), capitalised(noun)),
            };
            battle.pieces.push(Piece {
                name,
                division: index,
                regiments: members.clone(),
                class,
                elephants: kind.elephants,
                medium_horse: class == TroopClass::HeavyHorse && u32::from(kind.power) < class.usual_power(),
                quality: regiments[largest].quality,
                skill: skill(rules, host, index, &members),
                range: kind.range.map_or(battle.rules.usual_range(class), |centimetres| i32::from(centimetres) * 10),
                melee_value: kind.melee.map_or(battle.rules.melee_value[class as usize], u32::from),
                drill: kind.drill.map_or(battle.rules.drill, |share| share.min(100).into()),
                men,
                full: men,
                pose: Pose { at: Point::default(), facing: battle.hosts[army].forward, formation },
                due: Some(0),
                seen: Seen::Now,
                ..Piece::unknown(PieceId::at(battle.pieces.len()), army)
            });
        }
    }
    (first..battle.pieces.len()).map(PieceId::at).collect()
}

/// They enter in column, as room allows.
pub(super) fn keep_on_the_road(battle: &mut Battle, pieces: &[PieceId], entry: Point, turn: u32) {
    let entry = shore::first_land_from(battle, entry);
    for &id in pieces {
        let piece = &mut battle.pieces[id.index()];
        let facing = if entry == battle.objective { piece.pose.facing } else { entry.heading_to(battle.objective) };
        piece.pose = Pose { at: entry, facing, formation: Formation::on_the_march(piece.arm()) };
        piece.due = Some(turn);
    }
}

/// For troops with no name of their own, which are numbered as regiments and batteries are.
fn noun(class: TroopClass) -> &'static str {
    match class {
        TroopClass::LineFoot => "foot",
        TroopClass::FootGuns => "battery",
        TroopClass::HorseGuns => "Horse Battery",
        TroopClass::LightFoot => "Light Foot",
        TroopClass::HeavyHorse => "Heavy Horse",
        TroopClass::LightHorse => "Light Horse",
    }
}

/// An army stands longer for its side's morale, and for its stance and formation as in the quick battle.
fn breaking_point(rules: &Rules, army: &BattleArmy, morale: u8) -> u64 {
    let divisions = army.divisions.iter().map(|division| (&division.troops, &division.condition));
    let morale = morale.saturating_sub(model::want_of_will(divisions) / 2);
    let spirit = (50 + u32::from(morale)).max(2 * u32::from(morale));
    // Here it puts off defeat as well as rout, so it counts for less than in the quick battle.
    let steadiness = (100 + army.formation.aftermath(rules, Aftermath::Steadiness) / 4).max(1) as u32;
    let terms = [spirit, steadiness, rules.stance_power.of(army.stance)];
    by_percents(rules.battle.army_breaks_at * 10, terms).div_ceil(10).clamp(1, 100)
}

/// The same things tell here as in the quick battle, so that neither way of fighting favours an army.
fn skill(rules: &Rules, army: &BattleArmy, index: usize, members: &[usize]) -> u32 {
    let division = &army.divisions[index];
    let regiments = || members.iter().map(|&place| &division.troops.regiments[place]);
    let worth = |regiment: &Regiment| {
        regiment.worth(rules) / u64::from(rules.regiment_type(regiment.kind).class().usual_power())
    };
    let troops =
        regiments().map(worth).sum::<u64>() / regiments().map(|regiment| u64::from(regiment.men)).sum::<u64>().max(1);
    let readiness = Readiness::FACTORS.map(|factor| army.readiness[index].percent(rules, &division.condition, factor));
    let formation = army.formation.power(rules, &army.situation);
    by_percents(troops, readiness.into_iter().chain([formation])) as u32
}
