//! What the campaign screen shows of a week: overlays, tooltips, playback, dispatches and the treasury.

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::{User, game};
use crate::game::{Level, Player};
use crate::tests::kit::Sketch;

/// Blue holds the city A, and Red the city D with a small garrison. The hexes round 6.5 are desert.
fn country(blue: &str) -> Sketch {
    let desert = [(6, 5), (6, 4), (6, 6), (5, 4), (5, 5), (7, 4), (7, 5)];
    Sketch::roads("A-B-C-D-E")
        .field("turn: Week")
        .towns("A D", "city: (walls: 2, stores: 3, tax: 200, garrison: 6)")
        .owner("Blue", "A")
        .owner("Red", "B C D E")
        .ground('d', &desert)
        .blue(blue)
        .red("Watch D men:600 garrison:true, Reserve Far")
}

pub(super) fn end_week_unwatched(user: &mut User) {
    start_the_week(user);
    user.click("Skip");
}

pub(super) fn start_the_week(user: &mut User) {
    user.click("End week");
    if user.has("End the week anyway") {
        user.click("End the week anyway");
    }
}

fn watch_day(user: &mut User, date: &str) {
    user.click(&format!("Play {date}"));
    (0..14).for_each(|_| user.wait());
}

#[test]
fn each_overlay_has_a_button_a_key_and_a_legend() {
    let mut user = User::playing(&country("Foot A garrison:true men:900, Guard 6.5").ron());
    for (button, key, legend) in [
        ("Supply", Key::Num2, "A WEEK'S FORAGE"),
        ("Scouting", Key::Num3, "LAST LOOKED INTO"),
        ("Zones", Key::Num4, "ZONES OF CONTROL"),
        ("Control", Key::Num5, "OWNERS OF TOWNS"),
    ] {
        user.click(button);
        assert!(user.has(legend), "{button}");
        user.press(Key::Num1);
        assert!(!user.has(legend), "{button}");
        user.press(key);
        assert!(user.has(legend), "{button}");
    }
    assert!(user.reads("garrison 900"));
    user.press(Key::Num2);
    assert!(user.reads("3 stores") && !user.reads("garrison 900"));
    assert!(user.find("Treasury and treaties (R)").right() < user.find("Roads").left());
}

#[test]
fn tooltips_tell_of_a_citys_walls_and_a_hexs_forage_and_cost() {
    let mut user = User::playing(&country("Foot A").ron());
    user.rest_on(user.town("A"));
    assert!(user.sees("Walls 2 · 3 stores · tax 200 · room for 6 regiments."));
    user.rest_on(user.town("D"));
    assert!(user.sees("Nobody has looked into it"));
    user.click("Foot");
    user.rest_on(user.hex((6, 5)));
    assert!(user.sees("Forage 0 of the 5 needed: a division here loses 2 supply a week."));
    assert!(user.sees("Entering costs Foot 2 of its 16 points a week."));
}

#[test]
fn a_weeks_playback_pauses_on_a_day_and_shows_only_what_was_known_by_then() {
    let mut user = User::playing(&country("Mixed A").ron());
    user.type_order("Mixed: march D, city siege");
    // Close enough for reports to have captions.
    (0..4).for_each(|_| user.press(Key::Plus));
    start_the_week(&mut user);
    watch_day(&mut user, "13 June");
    assert!(user.has("Go on (K)") && user.reads("13 June ·") && !user.reads(" by Mixed") && !user.reads("besieged"));
    watch_day(&mut user, "19 June");
    assert!(user.has("Skip"));
    for words in ["19 June ·", "besieged", " by Mixed"] {
        assert!(user.reads(words), "{words}");
    }
    watch_day(&mut user, "13 June");
    assert!(!user.reads(" by Mixed") && !user.reads("besieged"));
    user.press(Key::Period);
    assert!(user.reads("14 June ·"));
    (0..4).for_each(|_| user.wait());
    user.press(Key::K);
    (0..30).for_each(|_| user.wait());
    assert!(user.has("End week") && user.sees("Blue laid siege to D."));
}

#[test]
fn a_week_of_marching_and_eating_is_told_in_a_line_each() {
    let mut user = User::playing(&country("Foot A, Guard 6.5").ron());
    user.type_order("Foot: steps 4 4 4 4 4 4");
    end_week_unwatched(&mut user);
    user.click("All dispatches");
    let told = |words: &str| user.window.query_all_by_label_contains(words).count();
    assert!(user.sees("Foot reached the country south of A from A.") && user.sees("Guard: forage 0 of the 5 it needs"));
    assert_eq!((told("Foot marched"), told("waited")), (0, 0));
    assert_eq!([told("· Marches"), told("· Scouts")], [1, 0]);
    assert!(user.sees("2 divisions went short this week."));
}

#[test]
fn an_assaults_report_has_the_walls_and_no_formations() {
    let mut user = User::playing(&country("Foot C").ron());
    user.type_order("Foot: march D, city assault regardless");
    end_week_unwatched(&mut user);
    user.click("Orders and every term");
    assert!(["Assault on D", "Storming", "Walls", "Manner"].iter().all(|label| user.has(label)));
    assert!(user.sees("The city falls") && !user.has("Formed as"));
}

#[test]
fn the_treasury_shows_treaties_and_accounts_and_places_a_store_without_spoiling_an_order() {
    let sketch = country("Foot A").side("Green", "Militia E").treaty("Blue", "Green", "Treaty");
    let idle = Player::Computer(Level::Idle);
    let mut user = User::opening(Some(game(&sketch.ron(), &[Player::Human, idle, idle])));
    user.click("To the map");
    (0..13).for_each(|_| end_week_unwatched(&mut user));
    user.type_order("Foot: march B");
    user.press(Key::R);
    assert!(user.has("Treaty") && user.has("At war") && user.sees("11 September 1809: 200 talents"));
    user.click("Place a store in A");
    assert_eq!(user.lines(), ["Foot: march B, place A"]);
    assert!(user.has("3 + 1"));
    user.click("Take a store back from A");
    assert_eq!(user.lines(), ["Foot: march B"]);
    user.click_last("A");
    assert!(!user.has("Treasury and treaties"));
}
