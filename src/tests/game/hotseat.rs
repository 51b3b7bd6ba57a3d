//! Whose turn it is to write, when several people share the screen.

use crate::game::{Game, Level, Player, Waiting};
use crate::tests::kit::{Sketch, Table};

/// Red, between Blue and Green at the table, surrenders on the first day.
fn three_sides() -> Table {
    let sketch = Sketch::roads("A-B I-J").field("last_turn: 3").blue("Foot1 A, Foot2 B stance:Defend");
    sketch.red("RedFoot B stance:Withdraw").side("Green", "GreenFoot J").play()
}

/// Ends each person's turn, and gives the order in which they were asked.
fn go_round(game: &mut Game) -> Vec<String> {
    let mut asked = Vec::new();
    while let Waiting::Orders(side) = game.waiting_for() {
        asked.push(game.theatre().side_name(side).to_owned());
        game.finish_writing(side);
    }
    game.resolve_turn();
    asked
}

#[test]
fn a_beaten_player_is_skipped_and_is_told_nothing_more_before_the_end() {
    let mut table = three_sides();
    assert_eq!(go_round(&mut table.game), ["Blue", "Red", "Green"]);
    assert_eq!(go_round(&mut table.write("GreenFoot: march I; Foot1: march B").game), ["Blue", "Green"]);
    assert_eq!(table.game.waiting_for(), Waiting::Orders(table.side("Blue")));
    assert_eq!(table.game.events_for(table.side("Red"))[2], []);
    assert_eq!(table.report("Red", "I"), None);
    go_round(&mut table.game);
    assert!(matches!(table.game.waiting_for(), Waiting::Over(_)));
}

#[test]
fn the_computers_sides_are_never_waited_for() {
    let mut table = three_sides();
    table.game.set_player(table.side("Blue"), Player::Computer(Level::Idle));
    assert_eq!(go_round(&mut table.game), ["Red", "Green"]);
}

#[test]
fn a_save_made_between_two_players_resumes_with_the_second_and_keeps_the_firsts_orders() {
    let mut table = three_sides();
    let blue = table.side("Blue");
    table.write("Foot1: march B").game.finish_writing(blue);
    let loaded = Game::from_save(&table.game.to_save()).unwrap();
    assert_eq!(loaded.waiting_for(), Waiting::Orders(table.side("Red")));
    assert_eq!(loaded.draft(blue), [table.order("Foot1: march B")]);
}
