//! A scenario that is not UTF-8 is offered for conversion.

use super::editor::scenario_of;
use super::{User, WESTBURG};

/// With a file of these bytes in the player's own folder.
fn with_a_file(bytes: &[u8]) -> (User, std::path::PathBuf) {
    let user = User::opening(None);
    let path = user.storage().scenarios_folder().join("old.ron");
    crate::files::make_folder_for(&path).unwrap();
    std::fs::write(&path, bytes).unwrap();
    (user, path)
}

#[test]
fn a_windows_1252_scenario_is_the_first_choice_and_is_converted_with_the_original_kept() {
    let text = WESTBURG.replace("Sideton", "Liège");
    let bytes = encoding_rs::WINDOWS_1252.encode(&text).0;
    let (mut user, path) = with_a_file(&bytes);
    user.click("New game");
    user.scroll_to("old.ron");
    user.click("old.ron");
    assert!(user.sees("Liège") && user.sees("Ličge"));
    user.click_all(&["Convert and open", "Start"]);
    assert!(user.game().theatre().map.town_named("Liège").is_some());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    assert_eq!(std::fs::read(crate::files::backup_of(&path)).unwrap(), *bytes);
}

#[test]
fn the_editor_offers_other_encodings_and_cancel_leaves_the_file() {
    let files: [(&[u8], _, _); 2] = [
        (include_bytes!("../../../tests/data/faults/windows-1250.ron"), "Central European (windows-1250)", "Łódź"),
        (
            include_bytes!("../../../tests/data/faults/one-stray-byte.ron"),
            "Unicode with a few damaged letters (UTF-8)",
            "Liège",
        ),
    ];
    for (bytes, choice, town) in files {
        let (mut user, path) = with_a_file(bytes);
        user.click("Editor");
        user.scroll_to("Open old");
        user.click_all(&["Open old", "Cancel"]);
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
        user.scroll_to("Open old");
        user.click_all(&["Open old", choice, "Convert and open"]);
        assert_eq!(scenario_of(&user).map.towns[0].name, town);
    }
}

#[test]
fn a_file_from_the_command_line_gets_the_same_offer() {
    let (mut user, file) = with_a_file(include_bytes!("../../../tests/data/faults/windows-1250.ron"));
    let request = crate::app::Request::Convert { file, to_edit: false };
    *user.window.state_mut() = crate::app::shell::Shell::new(user.storage(), Some(request));
    user.wait();
    user.click_all(&["Central European (windows-1250)", "Convert and open"]);
    assert!(user.game().theatre().map.town_named("Łódź").is_some() && user.game().people().count() == 1);
}
