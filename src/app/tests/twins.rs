//! Whole games that differ only in what a side cannot know draw the same text for it, turn after turn.

use egui::{Key, Modifiers};

use super::User;
use crate::game::{Game, Level, Player};
use crate::model::TurnLength;
use crate::tests::kit::Twins;

/// The texts of one twin's window, frame by frame, as its player watches the last turn and looks at everything.
fn all_that_is_drawn(twins: &Twins, twin: usize) -> Vec<Vec<String>> {
    let mut game = Game::from_save(&twins.games[twin].to_save()).unwrap();
    for side in game.theatre().clone().side_ids().filter(|&side| side != twins.side) {
        game.set_player(side, Player::Computer(Level::Idle));
    }
    game.set_draft(&game.view(twins.side), twins.orders(twin)).unwrap();
    let mut user = User::opening(Some(game));
    let mut frames = vec![user.drawn_text()];
    let playback = [Key::Escape, Key::P, Key::Period, Key::Period, Key::Space];
    let overlays = [Key::Home, Key::Num2, Key::Num3, Key::Num4, Key::Num5];
    let panels = [Key::PageDown, Key::PageDown, Key::M, Key::R, Key::Escape, Key::B, Key::Escape];
    for key in [&playback[..], &overlays, &panels].concat() {
        user.press(key);
        frames.push(user.drawn_text());
    }
    user.press_with(Modifiers::COMMAND, Key::A);
    frames.push(user.drawn_text());
    assert!(user.sees("End day") || user.sees("End week"));
    frames
}

fn assert_drawn_alike(mut twins: Twins) {
    loop {
        let turn = twins.games[0].turns_played();
        for (nth, (one, other)) in all_that_is_drawn(&twins, 0).iter().zip(&all_that_is_drawn(&twins, 1)).enumerate() {
            let unlike = one.iter().zip(other).find(|(one, other)| one != other);
            assert!(one == other, "turn {turn}, frame {nth}: {unlike:?}");
        }
        if !twins.play_turn() {
            return assert!(turn >= 2, "the twins parted after {turn} turns, which shows too little");
        }
    }
}

#[test]
fn twins_are_drawn_alike_day_after_day() {
    assert_drawn_alike(Twins::new(3, TurnLength::Day, false));
}

#[test]
fn twins_with_fleets_are_drawn_alike_week_after_week() {
    assert_drawn_alike(Twins::new(4, TurnLength::Week, true));
}
