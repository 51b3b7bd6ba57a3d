//! A game saved in the middle of a siege, a march across country or a transfer goes on as if it had not been.

use crate::tests::kit::{Sketch, Table};

const ORDERS: &str = "HQ: march B, all, city siege; Horse: steps 4 F4 0 4 3 2 3 2 3 2 3 2 3 2, interaction 6
    Mixed light horse: go 30.9; Foot line infantry: send J; Horse dragoons: join Mixed; Guard: garrison sally in full";

fn campaign(turn: &str) -> Table {
    let sketch = Sketch::roads("A-B-C J-T").field(turn).scale(2).rule("couriers: true").rule("fatigue: true");
    let sketch = sketch.city("Blue", "A J", "stores: 2").city("Red", "B C", "walls: 2, stores: 1, tax: 100");
    let sketch = sketch.blue("HQ A, Foot A under:HQ wagons:1, Mixed A under:HQ, Horse A of:Dragoons+Light_horse");
    let mut table = sketch.red("Guard B garrison:true men:8500").play();
    table.write(ORDERS);
    table
}

#[test]
fn saving_after_every_turn_of_a_siege_changes_nothing() {
    for (turn, turns) in [("turn: Week", 5), ("turn: Day", 16)] {
        let (mut table, mut seen) = (campaign(turn), [false; 3]);
        for _ in 0..turns {
            table.reload();
            let state = table.idle(1).game.snapshot();
            seen[0] |= table.city("B").investment.is_some();
            seen[1] |= table.find("Mixed light horse").is_some();
            seen[2] |= !state.reinforcements.is_empty();
        }
        assert_eq!(seen, [true; 3], "a siege, a scout and a strategic move");
        assert_eq!(table.game.history(), campaign(turn).idle(turns).game.history());
    }
}

#[test]
fn saving_before_the_battle_of_a_sally_changes_nothing() {
    let mut table = campaign("turn: Week");
    table.game.resolve_until_any_battle();
    assert!(table.game.is_in_mid_turn() && table.command("Guard").today.sallied.is_some());
    table.reload();
    assert_eq!(table.idle(2).hashes(), campaign("turn: Week").idle(2).hashes());
}
