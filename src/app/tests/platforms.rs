//! Other keyboards, pointing devices and systems.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, vec2};

use super::editor::{editing, scenario_of};
use super::{User, WESTBURG};

#[test]
fn a_figure_key_works_by_its_place_where_it_types_a_sign() {
    let pictures = [Key::Num4, Key::Quote].map(|key| {
        let mut user = User::playing(WESTBURG);
        let (before, modifiers) = (user.picture(), Modifiers::NONE);
        user.window.event(Event::Key { key, physical_key: Some(Key::Num4), pressed: true, repeat: false, modifiers });
        user.wait();
        assert!(user.picture() != before);
        user.picture()
    });
    assert!(pictures[0] == pictures[1]);
}

#[test]
fn on_macos_a_click_with_ctrl_is_a_right_click() {
    let mut user = User::playing(WESTBURG);
    user.window.ctx.set_os(egui::os::OperatingSystem::Mac);
    user.click("1st Mixed");
    let pos = user.town("Sideton");
    user.window.hover_at(pos);
    for (pressed, modifiers) in [(true, Modifiers::CTRL), (false, Modifiers::NONE)] {
        user.window.event(Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers });
    }
    user.wait();
    assert_eq!(user.lines(), ["1st Mixed: march Sideton"]);
}

#[test]
fn backspace_deletes_in_the_editor() {
    let mut user = editing(WESTBURG);
    user.click_at(user.town("Sideton"), PointerButton::Primary);
    user.press(Key::Backspace);
    assert_eq!(scenario_of(&user).map.town_named("Sideton"), None);
}

#[test]
fn a_wheel_zooms_and_a_trackpad_pans() {
    let mut user = User::playing(WESTBURG);
    user.window.hover_at(user.town("Centerburg"));
    let mut scroll = |unit, delta| {
        user.window.event(Event::MouseWheel { unit, delta, phase: TouchPhase::Move, modifiers: Modifiers::NONE });
        user.wait_a_while();
        (user.backdrop().lens.scale, user.town("Centerburg"))
    };
    let (usual, _) = scroll(MouseWheelUnit::Line, vec2(0.0, 0.0));
    let (closer, before) = scroll(MouseWheelUnit::Line, vec2(0.0, 4.0));
    let (scale, after) = scroll(MouseWheelUnit::Point, vec2(30.0, -40.0));
    assert!(closer > usual && scale == closer);
    assert!((after - before - vec2(30.0, -40.0)).length() < 1.0, "{before} {after}");
}
