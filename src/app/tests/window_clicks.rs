//! The tests of the real window can click only by position. Their scripts are played here too, where each target can
//! be found by name, so that a change of layout fails with the new position instead of a time-out.

use egui::{Key, Modifiers, PointerButton, Rect, Vec2, pos2};

use super::User;

fn check(mut user: User, script: &str) {
    let mut moved = Vec::new();
    for line in script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (verb, rest) = line.split_once(' ').unwrap();
        match (verb, rest.split_once(" @ ")) {
            ("click" | "right-click", Some((name, position))) => {
                let (x, y) = position.split_once(' ').unwrap();
                let on_the_map = |point| Rect::from_center_size(point, Vec2::splat(16.0));
                let target = match name.split_once(' ') {
                    Some(("town", town)) => on_the_map(user.town(town)),
                    Some(("hex", hex)) if let Some((col, row)) = hex.split_once('.') => {
                        on_the_map(user.hex((col.parse().unwrap(), row.parse().unwrap())))
                    }
                    Some(("last", label)) => user.find_last(label),
                    _ => user.find(name),
                };
                if !target.contains(pos2(x.parse().unwrap(), y.parse().unwrap())) {
                    moved.push(format!("{verb} {name} @ {:.0} {:.0}", target.center().x, target.center().y));
                }
                user.click_at(
                    target.center(),
                    if verb == "click" { PointerButton::Primary } else { PointerButton::Secondary },
                );
            }
            ("type", _) => user.type_over(rest),
            ("key", _) if rest == "Return" => user.press(Key::Enter),
            ("key", _) => {
                user.press_with(Modifiers::COMMAND, Key::from_name(rest.trim_start_matches("ctrl+")).unwrap())
            }
            ("title", _) => {
                // Any playback runs to its end.
                (0..12).for_each(|_| user.wait());
                assert_eq!(user.window.state().title(), rest);
            }
            _ => panic!("\"{line}\" is not a step"),
        }
    }
    assert!(moved.is_empty(), "these steps have moved to:\n{}", moved.join("\n"));
}

#[test]
fn the_campaign_script_clicks_what_it_names() {
    check(User::new_to_the_game(None), include_str!("../../../tests/data/window/campaign.steps"));
}

#[test]
fn the_editor_script_clicks_what_it_names() {
    check(User::opening(None), include_str!("../../../tests/data/window/editor.steps"));
}

#[test]
fn the_battle_script_clicks_what_it_names() {
    let user = User::new_to_the_game(None);
    let file = user.home.path().join("scenarios/meeting.ron");
    crate::files::make_folder_for(&file).unwrap();
    std::fs::write(file, include_str!("../../../tests/data/window/meeting.ron")).unwrap();
    check(user, include_str!("../../../tests/data/window/battle.steps"));
}
