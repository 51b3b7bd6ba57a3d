//! The two catalogues of regiment types.

use crate::ai;
use crate::game::{Game, Level};
use crate::model::{Catalogue, Depth, Measure, RegimentType, RuleOverrides, Rules, TurnLength};
use crate::tests::kit::{Sketch, setup};

fn ancient() -> Sketch {
    Sketch::roads("A-B").rule("catalogue: Ancient")
}

/// The names of a catalogue's types that pass a test.
fn names(catalogue: Catalogue, passes: impl Fn(&RegimentType) -> bool) -> String {
    let types = catalogue.establishment().types.iter().filter(|kind| passes(kind));
    types.map(|kind| kind.name.as_str()).collect::<Vec<_>>().join(", ")
}

#[test]
fn m1_each_ancient_type_has_the_allowance_of_its_kind() {
    let allowances = [
        (8, "Light horse"),
        (7, "Medium horse"),
        (6, "Mounted foot, Heavy horse, Light camels, Medium camels, Heavy camels, Light chariots"),
        (5, "Heavy chariots"),
        (4, "Medium foot, Heavy foot, Light foot, Elephants"),
        (3, "Militia, Siege train"),
    ];
    for (allowance, types) in allowances {
        assert_eq!(names(Catalogue::Ancient, |kind| kind.allowance == allowance), types);
    }
    assert_eq!(names(Catalogue::Musket, |kind| kind.allowance == 3), "Militia, Siege train");
}

#[test]
fn z2_the_ancient_types_scout_in_four_ranks() {
    let ranks = [
        (Depth::Names, "Light horse"),
        (Depth::Composition, "Medium horse, Heavy horse, Light camels, Light chariots"),
        (Depth::Size, "Light foot, Mounted foot, Medium camels, Heavy camels, Heavy chariots"),
        (Depth::Presence, "Medium foot, Heavy foot, Militia, Elephants, Siege train"),
    ];
    for (depth, types) in ranks {
        assert_eq!(names(Catalogue::Ancient, |kind| kind.scouting == depth), types);
    }
}

#[test]
fn a_scenario_has_the_types_and_usual_divisions_of_its_catalogue_only() {
    let table = ancient().blue("Foot A").play();
    let rules = &table.game.theatre().rules;
    assert_eq!(rules.regiment_type(table.command("Foot").troops.regiments[0].kind).name, "Heavy foot");
    let problems = crate::scenario::read(&ancient().blue("Foot A type:Dragoons").ron()).problems;
    assert!(problems.iter().any(|problem| problem.message.contains("Dragoons")), "{problems:?}");
}

#[test]
fn each_catalogue_passes_the_checks_on_a_scenarios_own_rules_and_is_no_difference_from_itself() {
    for catalogue in [None, Some(Catalogue::Ancient)] {
        let chosen = RuleOverrides { catalogue, ..RuleOverrides::default() };
        let rules = Rules::new(&chosen, TurnLength::Day);
        assert_eq!(rules.differences(TurnLength::Day), chosen);
        let mut scenario = (*setup(crate::tests::kit::WESTBURG).source).clone();
        scenario.rules = rules.as_overrides();
        scenario.sides.iter_mut().flat_map(|side| &mut side.commands).for_each(|command| command.regiments.clear());
        assert_eq!(crate::scenario::Checked::of(scenario).problems, []);
    }
}

#[test]
fn an_ancient_save_carries_its_types() {
    let save = ancient().blue("Horse A type:Elephants").play().game.to_save();
    let written: serde_json::Value = serde_json::from_str(&save).unwrap();
    let carried: RuleOverrides = serde_json::from_value(written["game"]["scenario"]["rules"].clone()).unwrap();
    let stock = Catalogue::Ancient.establishment();
    assert_eq!((&carried.regiment_types, carried.usual_mixed.as_ref()), (&stock.types, Some(&stock.usual_mixed)));
    let game = Game::from_save(&save).unwrap();
    let kind = game.snapshot().commands[0].troops.regiments[0].kind;
    assert_eq!(game.theatre().rules.regiment_type(kind).name, "Elephants");
}

#[test]
fn t3_an_ancient_battle_of_every_type_is_fought_out_in_both_measures() {
    let types = &Catalogue::Ancient.establishment().types;
    let regiments: String = types.iter().map(|kind| format!("(kind: {:?}),", kind.name)).collect();
    let sketch = ancient().blue("Mixed A men:1 stance:Attack odds:Never, Foot A stance:Attack odds:Never");
    let text = sketch.red("RedFoot B stance:Defend odds:Never, RedHorse B stance:Defend odds:Never").ron();
    let text = text.replace("(kind: \"Line infantry\", men: 1)", &regiments);
    for measure in [Measure::Hex, Measure::Ruler] {
        let mut game = Game::new(setup(&text), 1);
        let orders = crate::model::sheet::read(game.theatre(), "Mixed: march B\nFoot: march B").unwrap();
        game.submit_sheet(&orders, true).unwrap();
        (0..2).for_each(|_| game.resolve_until_any_battle());
        game.take_the_field(measure);
        let mut battle = game.battle().unwrap().clone();
        assert!(battle.pieces.iter().any(|piece| piece.name == "Mixed (Elephants)"));
        ai::field::fight_out(&mut battle, [Level::Cadet; 2], 1);
        let lost = [0, 1].map(|army| battle.all_of(army).map(|piece| piece.full - piece.men).sum::<u32>());
        let verdict = battle.verdict.unwrap();
        assert!(verdict.victor == 0 && verdict.broken && lost[0] > 0, "{measure:?}: {verdict:?} {lost:?}");
    }
}
