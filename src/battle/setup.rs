//! All that a battle starts from, on screen or on a table: its ground, armies, hours and rules.

use std::sync::Arc;

use super::figures::{self, Detachment};
use super::landscape;
use crate::map::{Cell, Map};
use crate::model::{BattleArmy, BattleRules, Fight, Formation, SingleBattle, Theatre, TimeOfDay, way_to, wording};

pub struct BattleSetup {
    pub title: String,
    pub field: Map,
    /// What the attacker must hold at nightfall.
    pub objective: Cell,
    /// The attacker first.
    pub armies: [Vec<Detachment>; 2],
    /// Each division stands where it enters, and is not drawn up with the rest of its army.
    pub at_posts: bool,
    pub men_per_figure: u32,
    pub daylight: TimeOfDay,
    /// Before daylight, for a night attack.
    pub opens: TimeOfDay,
    pub ends: TimeOfDay,
    pub mud_turns: u32,
    pub rules: Arc<BattleRules>,
}

impl BattleSetup {
    pub fn of(theatre: &Theatre, fight: &Fight) -> Self {
        match &theatre.single_battle {
            Some(battle) => Self::from_scenario(theatre, fight, battle),
            None => Self::from_campaign(theatre, fight),
        }
    }

    /// On the designer's ground for the place, or on ground made from the campaign's map. Divisions enter by their roads.
    fn from_campaign(theatre: &Theatre, fight: &Fight) -> Self {
        let (field, objective) = match theatre.battlefield_at(fight.cell) {
            Some(own) => (own.map.clone(), own.objective),
            None => (landscape::make(&theatre.map, fight.cell), landscape::MIDDLE),
        };
        let title = wording::fight_title(theatre, ("Battle", "of"), fight.cell);
        let mut setup = Self::on(theatre, fight, title, field, objective, TimeOfDay::DAWN);
        for division in setup.armies.iter_mut().flatten() {
            let road_end = division.from.as_ref().and_then(|town| setup.field.town_named(&way_to(town)));
            division.entry = road_end.map(|end| setup.field[end].cell);
        }
        setup
    }

    fn from_scenario(theatre: &Theatre, fight: &Fight, battle: &SingleBattle) -> Self {
        let mut setup = Self::on(theatre, fight, theatre.name.clone(), theatre.map.clone(), fight.cell, battle.from);
        for division in setup.armies.iter_mut().flatten() {
            let (post, joins) = battle.posts[division.command.index()];
            division.entry = Some(post);
            division.arrives = joins;
        }
        Self { at_posts: true, ends: battle.until, mud_turns: battle.mud_turns, ..setup }
    }

    fn on(theatre: &Theatre, fight: &Fight, title: String, field: Map, objective: Cell, daylight: TimeOfDay) -> Self {
        let (rules, men_per_figure) = (theatre.rules.battle.clone(), figures::scale(&theatre.rules, fight));
        let detachments = |army: &BattleArmy| {
            army.divisions.iter().map(|division| Detachment::of(theatre, fight, division, men_per_figure)).collect()
        };
        let by_night = fight.armies.iter().any(|army| army.formation == Formation::NightAttack);
        Self {
            title,
            field,
            objective,
            armies: fight.armies.each_ref().map(detachments),
            at_posts: false,
            men_per_figure,
            daylight,
            opens: daylight.before_turns(if by_night { rules.night_attack_turns } else { 0 }),
            ends: TimeOfDay::DUSK,
            mud_turns: 0,
            rules,
        }
    }
}
