//! Pursuit (B8), and the way that the beaten go (R11).

use crate::model::{BattleReport, FightResult, SideId};
use crate::tests::kit::{Sketch, Table};

const RED: &str = "RedFoot B of:8*Line_infantry+2*Foot_artillery stance:Defend odds:Never wagons:1, Reserve D";

/// Blue's divisions attack B, and win with these losses.
fn won(sketch: Sketch, blue_lost: &[u32], routed: bool) -> Table {
    let mut table = sketch.play();
    table.turn("HQ: march B, all").game.resolve_until_any_battle();
    let red = table.game.fight().unwrap().armies[1].divisions.len();
    table
        .game
        .settle_fight(Some(FightResult::from_the_table(SideId(0), routed, [blue_lost.to_vec(), vec![0; red]])))
        .unwrap();
    table.game.resolve_turn();
    table
}

fn with_horse(horse: u32, red: &str) -> Sketch {
    let blue = format!(
        "HQ A stance:Attack odds:Never, Foot A under:HQ men:10000, Horse A under:HQ type:Light_horse men:{horse}"
    );
    Sketch::roads("A-B-C-D").blue(&blue).red(red).with(r#"bases: ["D"]"#)
}

fn prisoners(table: &Table) -> u64 {
    table.battle().unwrap().forces[1].prisoners()
}

#[test]
fn b8_fresh_horse_above_all_turns_a_rout_into_prisoners_guns_and_trains() {
    let table = won(with_horse(2_000, RED), &[0, 0], true);
    let BattleReport { guns_taken, trains_taken, forces, .. } = table.battle().unwrap();
    assert_eq!((prisoners(&table), forces[1].lost(), trains_taken), (1_800, 1_800, 1));
    assert_eq!(u64::from(table.men("RedFoot")), forces[1].men() - 1_800);
    assert!(guns_taken > 0);
    assert_eq!(prisoners(&won(with_horse(2_000, RED), &[0, 400], true)), 1_080, "blown horse");
}

#[test]
fn b8_a_retreat_loses_fewer_and_none_if_its_own_horse_covers_it() {
    assert_eq!(prisoners(&won(with_horse(2_000, RED), &[0, 0], false)), 450);
    let covered = format!("{RED}, RedHorse B type:Light_horse men:3000 stance:Defend odds:Never");
    assert_eq!(prisoners(&won(with_horse(2_000, &covered), &[0, 0], false)), 0);
}

#[test]
fn b8_the_quick_model_pursues_as_any_other_result_does() {
    let sketch = with_horse(20_000, RED);
    let mut quick = sketch.play();
    let report = quick.turn("HQ: march B, all").idle(1).battle().unwrap();
    let fallen =
        |nth: usize| report.forces[nth].divisions.iter().map(|division| division.lost - division.prisoners).collect();
    let mut by_hand = sketch.play();
    by_hand.turn("HQ: march B, all").game.resolve_until_any_battle();
    by_hand.game.settle_fight(Some(FightResult::from_the_table(SideId(0), report.routed, [0, 1].map(fallen)))).unwrap();
    assert!(prisoners(&quick) > 0);
    assert_eq!(prisoners(by_hand.idle(1)), prisoners(&quick));
}

#[test]
fn r11_troops_who_were_followed_down_a_road_do_not_fall_back_along_it() {
    // Red's base lies behind Blue, and Red came from there itself.
    let sketch = Sketch::roads("A-B-C-D K-A").blue("Foot K men:20000 stance:Attack").red("RedFoot B men:8000");
    let mut table = sketch.with(r#"bases: ["B"]"#).play();
    table.turn("RedFoot: march C; Foot: march C").idle(3);
    assert_eq!(table.at("Foot RedFoot"), "C D");
}

#[test]
fn r11_a_beaten_attacker_does_not_go_on_past_the_victor_to_his_base() {
    let sketch = Sketch::roads("A-B-C").blue("Foot A men:5000 stance:Attack odds:Never").with(r#"bases: ["C"]"#);
    let mut table = sketch.red("RedFoot B men:8000 stance:Defend odds:Never").play();
    assert_eq!(table.turn("Foot: march B").idle(1).at("Foot"), "A");
}
