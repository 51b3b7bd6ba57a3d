//! What the screens ask to have heard.

use egui::Key;

use super::{User, game};
use crate::app::settings::{Settings, Volumes, WayToFight};
use crate::app::sound::Cue;
use crate::game::{Level, Player};
use crate::model::Happening;
use crate::tests::kit::Sketch;

/// From a key until some seconds later, each once.
fn heard_after(user: &mut User, key: Key) -> Vec<Cue> {
    let mut heard = Vec::new();
    user.window.key_down(key);
    for frame in 0..160 {
        user.window.step();
        let new: Vec<Cue> = user.window.state().cues.iter().copied().filter(|cue| !heard.contains(cue)).collect();
        heard.extend(new);
        if frame == 0 {
            user.window.key_up(key);
        }
    }
    heard
}

#[test]
fn an_order_a_march_and_a_fight_are_heard() {
    let mut user = User::playing(
        &Sketch::roads("A-B-C").blue("Foot A men:9000").red("Guard B men:6000 stance:Defend, Reserve Far").ron(),
    );
    user.click("Foot");
    assert_eq!(heard_after(&mut user, Key::H), [Cue::Order]);
    user.type_order("Foot: march B, stance attack");
    user.window.state_mut().settings.confirm_warnings = false;
    assert_eq!(heard_after(&mut user, Key::Enter), [Cue::Marching, Cue::Volley]);
    user.window.state_mut().settings.way_to_fight = Some(WayToFight::Quick);
    assert!(heard_after(&mut user, Key::Enter).contains(&Cue::Guns));
}

#[test]
fn a_fight_that_the_player_does_not_know_of_is_not_heard() {
    let sketch = Sketch::roads("A-B-C-D-E-F")
        .blue("Foot A")
        .red("Guard F men:9000 stance:Attack")
        .side("Green", "Militia F men:9000 stance:Defend");
    let idle = Player::Computer(Level::Idle);
    let mut user = User::opening(Some(game(&sketch.ron(), &[Player::Human, idle, idle])));
    user.click("To the map");
    assert_eq!([(); 2].map(|()| heard_after(&mut user, Key::Enter)), [[], []]);
    assert!(
        user.game()
            .history()
            .iter()
            .flat_map(|turn| &turn.events)
            .any(|event| matches!(event.what, Happening::Battle(_)))
    );
}

#[test]
fn a_battle_is_heard_as_it_is_shown() {
    let mollwitz = crate::scenario::stock::text("mollwitz-1741").unwrap();
    let mut user = User::opening(Some(game(mollwitz, &[Player::Human, Player::Computer(Level::General)])));
    user.click("By the hex");
    let mut heard = Vec::new();
    while !(heard.contains(&Cue::Guns) && heard.contains(&Cue::Charge)) {
        heard.extend(heard_after(&mut user, Key::Enter));
        assert!(user.game().battle().is_some_and(|battle| battle.turn < 8), "{heard:?}");
    }
}

#[test]
fn the_volumes_are_set_in_settings_and_kept() {
    let mut user = User::opening(None);
    user.click("Settings");
    user.reach(&["Music: Off", "Effects: Low"]);
    assert_eq!(Settings::read(&user.storage()).0.volumes, Volumes { effects: 50, music: 0 });
}
