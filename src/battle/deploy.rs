//! T1, T4: from a campaign's divisions to pieces, drawn up in their formation or waiting on their roads.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::fire::by_percents;
use super::geometry::Point;
use super::ground::FieldGround;
use super::state::FieldArmy;
use super::{
    Battle, BattleSetup, Formation, Morale, Phase, Piece, PieceId, Pose, array, general_line, generals, phases, shore,
};
use crate::model::{
    self, Aftermath, BattleArmy, Fight, Leader, Measure, Readiness, Regiment, Rules, Theatre, TroopClass, share_out,
};

/// The defender's first line stands this far before the objective, and the attacker's this far before that.
const FORWARD_OF_THE_TOWN: i32 = 70;
const BETWEEN_THE_LINES: i32 = 400;

impl Battle {
    /// With the defender about to deploy, unless he is surprised.
    pub fn new(theatre: &Theatre, fight: &Fight, measure: Measure, morale: [u8; 2], seed: u64) -> Self {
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
        let no_mans_land = match from.filter(|_| setup.at_posts) {
            Some(from) => from.toward(to, 1, 2),
            // The attacker has little of the field behind him, and any shape but a plain line needs more.
            None if fight.armies[0].formation != model::Formation::StandAndDefend => {
                objective.ahead(forward, -BETWEEN_THE_LINES / 2)
            }
            None => objective.ahead(forward, -FORWARD_OF_THE_TOWN - BETWEEN_THE_LINES / 2),
        };
        let host = |army: usize| FieldArmy {
            side: fight.armies[army].side,
            forward: forward.turned(180 * army as i32),
            inspiration: (i32::from(fight.armies[army].situation.ours.rating) - i32::from(Leader::AVERAGE)) / 3,
            breaks_at: breaking_point(&theatre.rules, &fight.armies[army], morale[army]),
            surprised: fight.armies[1 - army].surprises(&theatre.rules),
        };
        let opens = setup.opens;
        let mut battle = Self {
            measure,
            catalogue: theatre.rules.catalogue,
            rules: setup.rules.clone(),
            ground: Arc::new(ground),
            objective,
            no_mans_land,
            hosts: [host(0), host(1)],
            pieces: Vec::new(),
            generals: Vec::new(),
            men_per_figure: setup.men_per_figure,
            opens,
            last_turn: setup.ends.turns_since(opens),
            mud_turns: setup.mud_turns,
            dark_turns: setup.daylight.turns_since(opens),
            turn: 0,
            active: 1,
            phase: Phase::Deploy,
            verdict: None,
            story: Vec::new(),
            actions: Vec::new(),
            seed,
        };
        for army in [1, 0] {
            let mut present = Vec::new();
            for (division, detachment) in setup.armies[army].iter().enumerate() {
                let raised = battle.raise(theatre, &fight.armies[army], army, division);
                let rear = no_mans_land.ahead(battle.hosts[army].forward, -700);
                match (detachment.arrives, detachment.entry.map(Point::of)) {
                    (Some(time), entry) => {
                        battle.keep_on_the_road(&raised, entry.unwrap_or(rear), time.turns_since(opens))
                    }
                    (None, Some(post)) if setup.at_posts => general_line::draw_up(&mut battle, &raised, post),
                    (None, _) => present.extend(raised),
                }
            }
            let ambushed = fight.armies[1 - army].springs_an_ambush();
            let formation = fight.armies[army].formation;
            if formation == model::Formation::StandAndDefend && !ambushed {
                let line = no_mans_land.ahead(battle.hosts[army].forward, -BETWEEN_THE_LINES / 2);
                general_line::draw_up(&mut battle, &present, line);
            } else {
                array::array(&mut battle, army, &present, formation.layout(), ambushed);
            }
        }
        (0..2).for_each(|army| generals::appoint_generals(&mut battle, theatre, &fight.armies[army], army));
        if battle.hosts[1].surprised {
            phases::end_phase(&mut battle);
        }
        battle
    }

    /// A division's pieces, not yet on the field: companies, squadrons and guns by the hex, and pairs of them with
    /// the ruler.
    fn raise(&mut self, theatre: &Theatre, host: &BattleArmy, army: usize, index: usize) -> Vec<PieceId> {
        let (rules, division, first) = (&theatre.rules, &host.divisions[index], self.pieces.len());
        let regiments = &division.troops.regiments;
        // Regiments share a piece only if they are armed alike, so that elephants are not lost among the horse.
        let mut bodies: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (place, regiment) in regiments.iter().enumerate() {
            let kind = rules.regiment_type(regiment.kind);
            bodies.entry((kind.class() as usize, kind.range, kind.melee, kind.elephants)).or_default().push(place);
        }
        for (&(class, range, melee, elephants), members) in &bodies {
            let class = TroopClass::ALL[class];
            let Some(&largest) = members.iter().max_by_key(|&&place| regiments[place].men) else { continue };
            let men: u32 = members.iter().map(|&place| regiments[place].men).sum();
            let full = self.men_per_figure * class.figures() * if self.measure == Measure::Ruler { 2 } else { 1 };
            let (count, kind) = (((men + full / 2) / full).max(1), rules.regiment_type(regiments[largest].kind));
            let usual_range = self.rules.usual_range(class);
            let plain = self.has_gunpowder() && range.is_none() && melee.is_none() && !elephants;
            let noun = if plain { noun(class) } else { kind.name.as_str() };
            let formation = Formation::open_to(class, self.has_gunpowder())[0];
            for (number, men) in share_out(men, &vec![men; count as usize]).into_iter().enumerate() {
                let number = if count > 1 { format!(" {}", number + 1) } else { String::new() };
                self.pieces.push(Piece {
                    id: PieceId::at(self.pieces.len()),
                    name: format!("{} ({noun}{number})", theatre.command_name(division.id())),
                    army,
                    division: index,
                    regiments: members.clone(),
                    class,
                    elephants,
                    quality: regiments[largest].quality,
                    skill: skill(rules, host, index, members),
                    range: range.map_or(usual_range, |centimetres| i32::from(centimetres) * 10),
                    melee_value: melee.map_or(self.rules.melee_value[class as usize], u32::from),
                    drill: kind.drill.map_or(self.rules.drill, |share| share.min(100).into()),
                    men,
                    full: men,
                    pose: Pose { at: Point::default(), facing: self.hosts[army].forward, formation },
                    morale: Morale::Steady,
                    disordered: false,
                    due: Some(0),
                    gone: false,
                    holds_fire: false,
                    reaction: None,
                    turn: Default::default(),
                });
            }
        }
        (first..self.pieces.len()).map(PieceId::at).collect()
    }

    /// They enter in column, as room allows.
    pub(super) fn keep_on_the_road(&mut self, pieces: &[PieceId], entry: Point, turn: u32) {
        let entry = shore::first_land_from(self, entry);
        for &id in pieces {
            let piece = &mut self.pieces[id.index()];
            let facing = if entry == self.objective { piece.pose.facing } else { entry.heading_to(self.objective) };
            piece.pose = Pose { at: entry, facing, formation: Formation::on_the_march(piece.arm()) };
            piece.due = Some(turn);
        }
    }
}

/// "Line" would read as its formation, and "guns" as more than one piece.
fn noun(class: TroopClass) -> &'static str {
    match class {
        TroopClass::LineFoot => "foot",
        TroopClass::FootGuns => "battery",
        TroopClass::HorseGuns => "horse battery",
        other => other.name(),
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
