//! One front made ready for the wargame: its troops as bodies, the enemy in each guess, and what things are worth.

use std::collections::BTreeMap;

use super::board::{Board, FAR, US};
use super::fights::MOST_ARMIES;
use super::groups::Group;
use super::guesses::Supposed;
use super::wargame::{Body, Errand};
use super::{Situation, schemes};
use crate::ai::estimate::strength::fighting_worth;
use crate::ai::estimate::{aims, days_left};
use crate::campaign::provisions::carried;
use crate::game::View;
use crate::model::{ArmyId, ChainOfCommand, Command, Draws, Leader, Options, TaskKind, Temperament, about_average};

/// What is left of a body's worth after a forced march, which tires about two divisions in five.
const FORCED: f64 = 0.92;
/// The enemy's men for each point of worth against walls that he is supposed to have.
const MEN_TO_A_GUN: f64 = 1000.0;
/// The turns after which the rest of the war counts in full.
const LONG_WAR: f64 = 5.0;

pub struct Army {
    pub men: f64,
    pub will: f64,
    /// What each point of its will scores for those who are to break it.
    pub points_for_will: f64,
    pub share_of_its_side: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Odds {
    pub attacks: f64,
    pub joins: f64,
    pub stands: f64,
    /// The same with the whole army on the field.
    pub stands_with_all: f64,
}

impl Odds {
    pub const NEVER: Self = Self { attacks: f64::MAX, joins: f64::MAX, stands: f64::MAX, stands_with_all: f64::MAX };

    pub fn bolder(self, other: Self) -> Self {
        Self {
            attacks: self.attacks.min(other.attacks),
            joins: self.joins.min(other.joins),
            stands: self.stands.min(other.stands),
            stands_with_all: self.stands_with_all.min(other.stands_with_all),
        }
    }

    pub fn to_stay(self, holds: bool, share: f64) -> f64 {
        if holds {
            self.stands + (self.stands_with_all - self.stands) * (2.0 * share - 0.5).clamp(0.0, 1.0)
        } else {
            self.joins
        }
    }
}

pub struct Setting<'a> {
    pub situation: &'a Situation<'a>,
    pub board: &'a Board,
    /// The days that are played, and that the campaign has left.
    pub days: u32,
    pub days_left: u32,
    /// What its chances against him count for. With a lead, it does not go hunting for troops that it has only guessed at.
    pub appetite: f64,
    /// What each day further off counts for.
    pub daily_trust: f64,
    /// The share by which the enemy is taken for weaker than he seems.
    pub fortune: f64,
    pub armies: Vec<Army>,
    /// Ours on this front.
    pub men: f64,
    /// Their legs from it, man for man.
    pub from_the_war: f64,
    /// By legs, what troops so far from a town count for there.
    pub fading: Vec<f64>,
    pub points_for_a_man: f64,
    /// Each with its group's place in the list.
    pub ours: Vec<(usize, Body)>,
    /// The enemy in each guess.
    pub guesses: Vec<Vec<Body>>,
    odds: Vec<Odds>,
}

impl<'a> Setting<'a> {
    pub fn new(
        situation: &'a Situation<'a>,
        board: &'a Board,
        groups: &[&Group],
        guesses: &[Vec<Supposed>],
        fortune: f64,
        dice: &mut Draws,
    ) -> Self {
        let (view, rules) = (situation.view, &situation.view.theatre.rules);
        let (days_left, days) = (days_left(view), situation.mind.foresight.min(days_left(view)));
        let odds = |kind: TaskKind, he| Odds {
            attacks: kind.attack_odds(rules, he) as f64 / 100.0,
            joins: kind.join_odds(rules, he) as f64 / 100.0,
            stands: kind.odds_to_stay(rules, he, true, 0) as f64 / 100.0,
            stands_with_all: kind.odds_to_stay(rules, he, true, 100) as f64 / 100.0,
        };
        let ours: Vec<(usize, Body)> = groups
            .iter()
            .enumerate()
            .flat_map(|(nth, group)| {
                bodies_of(situation, board, group)
                    .into_iter()
                    .map(move |body| (nth, Body { number: nth as u8, ..body }))
            })
            .collect();
        let turn = f64::from(situation.turn);
        let mut setting = Self {
            situation,
            board,
            days,
            days_left,
            daily_trust: 1.0 - (1.0 - situation.mind.trust) / turn,
            appetite: if situation.lead > 0.0 { 1.0 - situation.intelligence.unseen() } else { 1.0 },
            fortune,
            armies: armies(situation),
            men: ours.iter().map(|(_, body)| body.men).sum::<f64>().max(1.0),
            from_the_war: 0.0,
            fading: std::iter::successors(Some(1.0), |share| Some(share * situation.judgement.reach))
                .take(usize::from(FAR) + 1)
                .collect(),
            points_for_a_man: 1.0 / f64::from(rules.men_per_point.get()),
            ours,
            guesses: Vec::new(),
            odds: TaskKind::ALL
                .iter()
                .flat_map(|&kind| Temperament::ALL.iter().map(move |&he| (kind, he)))
                .map(|(kind, he)| odds(kind, he))
                .collect(),
        };
        setting.from_the_war =
            setting.ours.iter().map(|(_, body)| body.men * board.places[body.at].from_the_war).sum::<f64>()
                / setting.men;
        setting.guesses =
            guesses.iter().enumerate().map(|(nth, guess)| schemes::troops(&setting, nth, guess, dice)).collect();
        setting
    }

    /// How much is still to be fought for after a day of the wargame, from 0 to 1.
    pub fn future(&self, day: u32) -> f64 {
        (f64::from(self.days_left.saturating_sub(day)) / f64::from(self.situation.turn) / LONG_WAR).min(1.0)
    }

    /// In the field, by the latest reports.
    pub fn has_the_enemy(&self, at: usize) -> bool {
        let (situation, town) = (self.situation, self.board.places[at].town);
        situation.view.enemy_in(town) && situation.survey.field_at(situation.view.theatre.map[town].cell) > 0
    }

    pub fn odds(&self, body: &Body) -> Odds {
        let his_own = self.odds[body.errand.kind as usize * Temperament::ALL.len() + body.temperament as usize];
        if body.errand.pressed { Odds::default() } else { his_own }
    }
}

impl Body {
    pub fn standing(side: usize, army: usize, at: usize, men: f64, worth: f64) -> Self {
        Self {
            side,
            army,
            number: 0,
            at,
            men,
            worth,
            seems: 1.0,
            horse: 0.0,
            leader: 1.0,
            rank: u8::MAX,
            temperament: Temperament::Steady,
            is_led: true,
            places: 1,
            regiments: 0,
            guns: (men / MEN_TO_A_GUN) as u16,
            food: 0,
            pace: 1,
            trudged: 0,
            errand: Errand::new(at, TaskKind::March),
            letter: None,
            came: 0,
            crossed: false,
            queued: 0,
            strung_out: 0,
            forcing: Some(FORCED),
            marches_from: 0,
            attacks_from: 0,
            routed: false,
            trail: None,
        }
    }
}

/// The enemy's together, and then each of ours that is unbroken.
fn armies(situation: &Situation) -> Vec<Army> {
    let (view, theatre) = (situation.view, &situation.view.theatre);
    let points_for_will = |army| aims::points_for_will(view, army);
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
    let trail = group.headquarters.and_then(|it| {
        let (cell, days) = it.orders.corps_task.as_ref()?.pursuit(
            view.today,
            rules,
            it.chain.leader.temperament,
            group.men().into(),
        )?;
        Some((board.find(view.theatre.map.town_at(cell)?)?, days))
    });
    let body = |((at, routed), divisions): ((usize, bool), Vec<&Command>)| {
        let sum = |figure: &dyn Fn(&Command) -> f64| divisions.iter().map(|&division| figure(division)).sum::<f64>();
        let fitness = |it: &Command| if it.condition.fatigued { f64::from(rules.fatigued_power) / 100.0 } else { 1.0 };
        let can_force =
            |it: &&Command| !it.condition.fatigued && it.condition.forced_days + 2 < rules.forcing_days.get();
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
            regiments: sum(&|it| it.troops.regiments.len() as f64) as u16,
            guns: sum(&|it| it.troops.siege(rules).into()) as u16,
            food: (sum(&|it| carried(view, it).into()) / divisions.len() as f64) as u8,
            pace,
            errand: Errand::new(goal, TaskKind::March),
            marches_from: if first.condition.rests_on == Some(view.today.next()) { 2 } else { 0 },
            routed,
            trail,
            forcing: (group.headquarters.is_some() && situation.turn == 1 && divisions.iter().all(can_force))
                .then_some(FORCED),
            ..Body::standing(US, army, at, men, sum(&|it| fighting_worth(view, it) * fitness(it)) / men)
        }
    };
    stacks.into_iter().map(body).collect()
}
