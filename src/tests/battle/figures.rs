//! A scenario's own figures for the battlefield.

use serde_json::{Value, json};

use super::*;
use crate::ai::field;
use crate::battle::{Battle, Formation, soundness};
use crate::game::{Game, Level};
use crate::model::{BattleRules, Day, Dice, Draws, sheet};
use crate::scenario::{Checked, stock};
use crate::tests::kit::parade::*;
use crate::tests::kit::setup;

fn westburg_with(figures: Value) -> Checked {
    let mut scenario = (*setup(stock::text("westburg").unwrap()).source).clone();
    scenario.rules.battle = serde_json::from_value(figures).unwrap();
    Checked::of(scenario)
}

#[test]
fn a_longer_musket_range_reaches_farther() {
    let lost = |rules| {
        let beyond = north_of(OPEN_GROUND, BattleRules::default().musket_range + 150);
        let parade =
            Parade::new(Measure::Ruler).blue(LINE, Formation::Line, OPEN_GROUND).red(LINE, Formation::Line, beyond);
        let mut battle: Battle = parade.rules(rules).battle();
        let men = battle.piece(SECOND).men;
        for _ in 0..12 {
            battle.act(crate::battle::Action::EndPhase).unwrap();
        }
        men - battle.piece(SECOND).men
    };
    assert_eq!(lost(""), 0);
    assert!(lost("battle: (musket_range: 900, foot_hits: (close: 200, long: 200))") > 0);
}

#[test]
fn a_save_holds_them() {
    let game = Game::new(westburg_with(json!({"line_move": 77})).into_result("test").unwrap(), 1);
    assert_eq!(Game::from_save(&game.to_save()).unwrap().theatre().rules.battle.line_move, 77);
}

#[test]
fn one_out_of_range_is_refused_by_name() {
    let refusal = westburg_with(json!({"line_move": 0})).into_result("test").err().unwrap();
    assert!(refusal.contains("\"line_move\" has 0. Make it from 10 to 1000."), "{refusal}");
}

#[test]
fn no_extreme_of_them_breaks_a_battle() {
    for seed in 0..6 {
        let mut draws = Draws::new(Dice { seed, day: Day(0) }, "figures");
        let mut figures = json!(BattleRules::default().as_overrides(None));
        for (name, range) in BattleRules::RANGES {
            let mut extreme = || json!(draws.pick(&[*range.start(), *range.end()]));
            match &mut figures[name] {
                Value::Object(table) => table.values_mut().for_each(|number| *number = extreme()),
                number => *number = extreme(),
            }
        }
        let mut game = Game::new(westburg_with(figures).into_result("extremes").unwrap(), seed);
        let orders =
            "Wing HQ: march Bridgeton, all, stance attack, odds never\nRed HQ: hold, stance defend, odds never";
        game.submit_sheet(&sheet::read(game.theatre(), orders).unwrap(), true).unwrap();
        let fight = std::iter::repeat_with(|| {
            game.resolve_until_any_battle();
            game.fight()
        });
        let fight = fight.take(10).flatten().next().expect("the armies come to a battle");
        game.take_the_field(MEASURES[seed as usize % 2]);
        let battle = game.battle_mut().unwrap();
        while battle.verdict.is_none() {
            field::give_orders(battle, Level::Cadet, seed);
            battle.act(crate::battle::Action::EndPhase).unwrap();
        }
        assert!(soundness::is_sound(battle, &fight) && game.leave_the_field(), "seed {seed}");
    }
}
