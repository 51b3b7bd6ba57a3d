//! One front made ready for the wargame: its troops as bodies, the enemy in each guess, and what things are worth.

use std::collections::BTreeMap;

use super::Situation;
use super::board::{Board, THEM, US};
use super::fights::MOST_ARMIES;
use super::groups::Group;
use super::wargame::{Body, Errand, Wargame};
use crate::ai::estimate::days_left;
use crate::ai::estimate::strength::fighting_worth;
use crate::game::{Supposed, View};
use crate::model::{
    Aim, ArmyId, ChainOfCommand, Command, Draws, Estimate, Leader, Options, TaskKind, Temperament, about_average,
};

/// The most enemy bodies in a guess: the nearest.
const MOST_ENEMIES: usize = 16;
/// The share of the enemy that is supposed to be horse.
const HORSE: f64 = 0.18;
/// The days after which the rest of the war counts in full.
const LONG_WAR: f64 = 5.0;

pub struct Army {
    pub men: f64,
    pub will: f64,
    /// What each point of its will scores for those who are to break it.
    pub points_for_will: f64,
    pub share_of_its_side: f64,
}

#[derive(Clone, Copy)]
pub struct Odds {
    pub attacks: f64,
    pub stands: f64,
}

/// What the enemy is about in one guess. With none of these he stays where he is, and fights what comes.
#[derive(Clone, Copy, Default)]
pub struct Scheme {
    /// From this day his whole army goes for a part of ours.
    pub strikes_from: Option<u32>,
    pub gathers_at: Option<usize>,
    /// All of it goes for our objectives, or only its small parties.
    pub advances: bool,
    pub raids: bool,
    /// Whether it marches first on odd days or on even.
    pub first: u32,
}

pub struct Setting<'a> {
    pub situation: &'a Situation<'a>,
    pub board: &'a Board,
    /// The days that are played, and that the campaign has left.
    pub days: u32,
    pub days_left: u32,
    /// How much is still to be fought for after those days, from 0 to 1.
    pub future: f64,
    pub armies: Vec<Army>,
    /// Ours on this front.
    pub men: f64,
    pub towns_now: f64,
    pub points_for_a_man: f64,
    /// What our commanders take each of his men for.
    pub seen_worth: f64,
    /// Each with its group's place in the list.
    pub ours: Vec<(usize, Body)>,
    pub guesses: Vec<(Scheme, Vec<Body>)>,
    odds: Vec<Odds>,
}

impl<'a> Setting<'a> {
    pub fn new(
        situation: &'a Situation<'a>,
        board: &'a Board,
        groups: &[&Group],
        guesses: &[Vec<Supposed>],
        dice: &mut Draws,
    ) -> Self {
        let (view, rules) = (situation.view, &situation.view.theatre.rules);
        let (days_left, days) = (days_left(view), situation.mind.foresight.min(days_left(view)));
        let odds = |kind: TaskKind, he| Odds {
            attacks: kind.attack_odds(rules, he) as f64 / 100.0,
            stands: kind.stand_odds(rules, he) as f64 / 100.0,
        };
        let ours: Vec<(usize, Body)> = groups
            .iter()
            .enumerate()
            .flat_map(|(nth, group)| bodies_of(situation, board, group).into_iter().map(move |body| (nth, body)))
            .collect();
        let worth = crate::ai::estimate::enemy::sides(view).filter_map(|side| view.knowledge.worth_of(side)).max();
        let mut setting = Self {
            situation,
            board,
            days,
            days_left,
            future: (f64::from(days_left - days) / LONG_WAR).min(1.0),
            armies: armies(situation),
            men: ours.iter().map(|(_, body)| body.men).sum::<f64>().max(1.0),
            towns_now: 0.0,
            points_for_a_man: 1.0 / f64::from(rules.men_per_point.get()),
            seen_worth: worth.unwrap_or(100) as f64 / 100.0,
            ours,
            guesses: Vec::new(),
            odds: TaskKind::ALL
                .iter()
                .flat_map(|&kind| Temperament::ALL.iter().map(move |&he| (kind, he)))
                .map(|(kind, he)| odds(kind, he))
                .collect(),
        };
        let (days, left, judgement) = (f64::from(days), f64::from(days_left), situation.judgement);
        let counted = (judgement.haste * days + (left - days) * judgement.lasting + 1.0) / (left + 1.0);
        setting.towns_now = Wargame::new(&setting, Vec::new()).towns_held() * counted;
        setting.guesses = guesses.iter().enumerate().map(|(nth, guess)| setting.enemy(nth, guess, dice)).collect();
        setting
    }

    pub fn odds(&self, body: &Body) -> Odds {
        self.odds[body.errand.kind as usize * Temperament::ALL.len() + body.temperament as usize]
    }

    /// The guesses go through the same few schemes in turn, so that even a few of them differ.
    fn enemy(&self, nth: usize, guess: &[Supposed], dice: &mut Draws) -> (Scheme, Vec<Body>) {
        let (board, Situation { view, judgement, intelligence, .. }) = (self.board, self.situation);
        let luck = [0.0, 1.0, -1.0, 0.5, -0.5][nth % 5];
        let worth = intelligence.worth * judgement.caution * (1.0 + judgement.doubt * luck);
        // His generals are taken to be halfway between the average and our own.
        let leader = (1.0 + self.ours.iter().map(|(_, body)| body.leader * body.men).sum::<f64>() / self.men) / 2.0;
        let in_town = |place: &super::board::Place| {
            let there = &guess[guess.partition_point(|force| force.town < place.town)..];
            there.iter().take_while(|force| force.town == place.town).map(|force| f64::from(force.men)).sum::<f64>()
        };
        let found = board.places.iter().map(in_town).enumerate().filter(|&(_, men)| men > 0.0).take(MOST_ENEMIES);
        let body = |(at, men): (usize, f64)| {
            let is_horse = men < f64::from(Estimate::DIVISION) && dice.chance(50);
            let (horse, pace) =
                if is_horse { (1.0, view.theatre.rules.horse_pace) } else { (HORSE, view.theatre.rules.foot_pace) };
            let places = (men / f64::from(Estimate::DIVISION) / 2.0) as u16 + 1;
            Body { horse, leader, places, pace: pace.get(), ..Body::standing(THEM, 0, at, men, worth) }
        };
        let bodies: Vec<Body> = found.map(body).collect();
        let largest = bodies.iter().max_by(|one, other| one.men.total_cmp(&other.men)).map(|body| body.at);
        let plain = Scheme { first: dice.below(2) as u32, raids: dice.chance(60), ..Scheme::default() };
        let stays = Scheme { raids: false, ..plain };
        let (strikes, advances) = (Scheme { strikes_from: Some(1), ..plain }, Scheme { advances: true, ..plain });
        let gathers = Scheme { gathers_at: largest, strikes_from: dice.chance(50).then_some(4), ..plain };
        // An enemy who leads can afford to wait.
        let schemes = match self.situation.lead < 0.0 {
            true => [stays, gathers, stays, strikes, stays, advances, gathers, plain],
            false => [strikes, advances, stays, gathers, strikes, advances, gathers, advances],
        };
        let scheme = schemes[nth % schemes.len()];
        (scheme, bodies)
    }
}

impl Body {
    fn standing(side: usize, army: usize, at: usize, men: f64, worth: f64) -> Self {
        Self {
            side,
            army,
            at,
            men,
            worth,
            horse: 0.0,
            leader: 1.0,
            rank: u8::MAX,
            temperament: Temperament::Steady,
            is_led: true,
            places: 1,
            pace: 1,
            errand: Errand { goal: at, kind: TaskKind::March },
            letter: None,
            came: 0,
            crossed: false,
            marches_from: 0,
            attacks_from: 0,
            routed: false,
        }
    }
}

/// The enemy's together, and then each of ours that is unbroken.
fn armies(situation: &Situation) -> Vec<Army> {
    let (view, theatre) = (situation.view, &situation.view.theatre);
    let points_for_will = |army: ArmyId| {
        let staked =
            view.knowledge.board.open_conditions(theatre).filter(|condition| condition.aim == Aim::Break(army));
        f64::from(staked.map(|condition| condition.points).max().unwrap_or(0))
            / f64::from(theatre.army(army).starting_will.max(1))
    };
    let wills = &view.knowledge.board.wills;
    let is_an_enemy = |army: &ArmyId| view.at_war(view.side, theatre.army(*army).side) && !wills[army.index()].broken;
    let his: Vec<ArmyId> = theatre.army_ids().filter(is_an_enemy).collect();
    let enemy = Army {
        men: situation.intelligence.army.max(1.0),
        will: (his.iter().map(|army| f64::from(wills[army.index()].will)).sum::<f64>() / his.len().max(1) as f64)
            .max(1.0),
        points_for_will: his.iter().map(|&army| points_for_will(army)).sum(),
        share_of_its_side: 1.0,
    };
    let ours = our_armies(view).map(|army| Army {
        men: army.men.max(1) as f64,
        will: army.will.into(),
        points_for_will: points_for_will(army.army),
        share_of_its_side: 1.0 / our_armies(view).count() as f64,
    });
    [enemy].into_iter().chain(ours).collect()
}

fn our_armies(view: &View) -> impl Iterator<Item = &crate::model::ArmyState> {
    view.standing.armies.iter().filter(|army| !army.is_broken()).take(MOST_ARMIES - 1)
}

/// One for each town in which a group has troops, with the routed apart.
fn bodies_of(situation: &Situation, board: &Board, group: &Group) -> Vec<Body> {
    let (view, rules, mut stacks) =
        (situation.view, &situation.view.theatre.rules, BTreeMap::<_, Vec<&Command>>::new());
    for &division in &group.divisions {
        let at = board.toward(situation, view.setting_out_from(division).unwrap_or(group.town));
        stacks.entry((at, division.condition.routed())).or_default().push(division);
    }
    let pace = group.divisions.iter().map(|it| rules.pace(it.kind(), &it.troops, None)).min().unwrap_or(1) as u8;
    let body = |((at, routed), divisions): ((usize, bool), Vec<&Command>)| {
        let sum = |figure: &dyn Fn(&Command) -> f64| divisions.iter().map(|&division| figure(division)).sum::<f64>();
        let fitness = |it: &Command| if it.condition.fatigued { f64::from(rules.fatigued_power) / 100.0 } else { 1.0 };
        let (men, first) = (sum(&|it| it.troops.men().into()).max(1.0), divisions[0]);
        // A general with no troops of his own rides with those that he is with.
        let chief = view.general_with(first).filter(|chief| view.divisions_directly_under(chief.id()).is_empty());
        let general = chief.or(group.headquarters).unwrap_or(first);
        let skill =
            about_average(first.condition.rating(general.chain.leader.command), Leader::AVERAGE, rules.rating_step);
        let staffed = if group.headquarters.is_some() { 100 } else { rules.no_headquarters_power };
        let army =
            our_armies(view).position(|army| army.army == view.theatre.army_of(first.id(), view.side)).unwrap_or(0) + 1;
        let goal = super::groups::bound_for(situation.roads, first).map_or(at, |town| board.toward(situation, town));
        Body {
            horse: sum(&|it| it.troops.horsemen(rules).into()) / men,
            leader: f64::from(skill * u32::from(staffed)) / 10_000.0,
            rank: if general.kind().is_headquarters() { view.upward(general.id()).count() as u8 } else { u8::MAX },
            temperament: group.headquarters.map_or(Temperament::Steady, |it| it.chain.leader.temperament),
            is_led: group.headquarters.is_some(),
            places: divisions.len() as u16 + u16::from(group.headquarters.is_some()),
            pace,
            errand: Errand { goal, kind: TaskKind::March },
            marches_from: if first.condition.rests_on == Some(view.today.next()) { 2 } else { 0 },
            routed,
            ..Body::standing(US, army, at, men, sum(&|it| fighting_worth(view, it) * fitness(it)) / men)
        }
    };
    stacks.into_iter().map(body).collect()
}
