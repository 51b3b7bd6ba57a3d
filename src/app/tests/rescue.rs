//! A panic in the window loses no work.

use super::{User, WESTBURG, game};
use crate::app::rescue;
use crate::app::shell::Screen;
use crate::game::{Game, Level, Player};
use crate::model::sheet;

fn meet_a_fault(user: &mut User) -> Result<(), String> {
    let context = user.window.ctx.clone();
    rescue::guard(user.window.state_mut(), &context, |_| panic!("the axle broke"))
}

fn with_an_order_written() -> Game {
    let mut game = game(WESTBURG, &[Player::Human, Player::Computer(Level::Idle)]);
    let sheet = sheet::read(game.theatre(), "1st Cavalry: march Farmarkt").unwrap();
    crate::ai::planner::submit_sheet(&mut game, &sheet, true).unwrap();
    game
}

#[test]
fn a_panic_writes_a_rescue_save_says_where_and_continue_opens_it_with_the_unsent_orders() {
    let before = with_an_order_written().to_save();
    let mut user = User::opening(Some(with_an_order_written()));
    for name in ["Rescue 1", "Rescue 2"] {
        meet_a_fault(&mut user).unwrap();
        user.wait();
        assert!(user.sees("the axle broke") && user.sees(&user.storage().save_path(name).display().to_string()));
        assert!(user.sees("estafette.log"));
        user.click("Close");
        user.click("Continue");
        assert_eq!(user.game().to_save(), before);
    }
}

#[test]
fn a_panic_while_the_turn_resolves_is_rescued_at_the_desk_where_the_orders_can_be_changed() {
    let (thinker, never) = (|_, _: &_, _: &mut _| panic!("no orders come"), std::time::Duration::ZERO);
    let stalled = crate::app::session::Thinking::new(std::sync::Arc::new(thinker), never);
    let mut user = User::opening(None);
    let table = crate::app::session::Session::new(with_an_order_written()).with_thinking(stalled);
    user.window.state_mut().screen = Screen::Session(Box::new(table));
    user.window.state_mut().settings.confirm_warnings = false;
    user.wait();
    user.click("End day");
    assert_eq!(user.game().waiting_for(), crate::game::Waiting::Resolution);
    meet_a_fault(&mut user).unwrap();
    assert_eq!(Game::load(&user.storage().save_path("Rescue 1")).unwrap().to_save(), with_an_order_written().to_save());
}

#[test]
fn a_panic_in_the_editor_keeps_the_latest_edit_for_recovery() {
    let mut user = User::opening(None);
    user.click("Editor");
    let work = &mut user.window.state_mut().editor.as_mut().unwrap().work;
    work.scenario.name = "Half done".into();
    work.commit(None);
    meet_a_fault(&mut user).unwrap();
    user.wait();
    assert!(user.sees("Open the editor to recover it"));
    let copies = crate::editor::recovery::abandoned(&user.storage().recovery_folder());
    assert_eq!(copies.iter().map(|copy| copy.name()).collect::<Vec<_>>(), ["Half done"]);
}

#[test]
fn a_rescue_that_cannot_be_written_says_so() {
    let mut user = User::opening(Some(with_an_order_written()));
    _ = std::fs::remove_dir_all(user.storage().saves_folder());
    std::fs::write(user.storage().saves_folder(), "a file where the folder should be").unwrap();
    meet_a_fault(&mut user).unwrap();
    user.wait();
    assert!(user.sees("No rescue save could be written"));
}

#[test]
fn a_fault_that_comes_straight_back_closes_the_window_with_the_first_notice() {
    let mut user = User::opening(Some(with_an_order_written()));
    meet_a_fault(&mut user).unwrap();
    assert!(meet_a_fault(&mut user).unwrap_err().contains("Rescue 1.save"));
}
