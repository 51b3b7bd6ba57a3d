//! The lessons, played as their text says, by "Do it for me", and by a player who strays.

use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton};

use super::User;
use crate::app::field_picture::drawing::chart_point;
use crate::app::settings::{AnimationSpeed, WayToFight};
use crate::app::shell::Screen;
use crate::app::tutorial::LESSONS;
use crate::model::SideId;

const ROADS: &str = "Roads and a battle";
const LANDING: &str = "Supply and a landing";
const ASTRAY: &str = "That went astray";

fn learning(lesson: &str) -> User {
    let mut user = User::opening(None);
    user.click("Tutorial");
    user.click(lesson);
    user.wait();
    user
}

fn skipping_to(lesson: &str, step: &str) -> User {
    let mut user = User::opening(None);
    let lesson = LESSONS.iter().find(|one| one.title == lesson).unwrap();
    let bookmark = user.window.state_mut().settings.lessons.entry(lesson.key.clone()).or_default();
    bookmark.step = lesson.steps.iter().position(|one| one.title == step).unwrap();
    user.click("Tutorial");
    user.click(&lesson.title);
    is_at(&mut user, step);
    user
}

fn is_at(user: &mut User, title: &str) {
    user.wait();
    assert!(user.has(title), "not at \"{title}\":\n{}", card_of(user));
    let Screen::Tutorial(tutorial) = &user.window.state().screen else { panic!("no lesson is open") };
    assert_eq!(tutorial.targets_missing(&user.window.ctx), 0, "{title}: {:#?}", user.drawn_text());
}

/// The last of the words on screen, which are the coach's.
fn card_of(user: &User) -> String {
    let texts = user.window.output().shapes.iter().rev().filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) => Some(format!("{}\n", text.galley.text())),
        _ => None,
    });
    texts.take(30).collect()
}

/// Past any warning, playback and report.
fn go_through(user: &mut User, button: &str) {
    user.click(button);
    let ways_on = ["End the day anyway", "End the week anyway", "Skip", "Close"];
    while let Some(label) = ways_on.into_iter().find(|label| user.has(label)) {
        user.click(label);
    }
    user.wait();
}

fn click_with_shift(user: &mut User, label: &str) {
    user.window.event(Event::ModifiersChanged(Modifiers::SHIFT));
    user.click(label);
    user.window.event(Event::ModifiersChanged(Modifiers::NONE));
}

fn matches_the_checkpoint(user: &User, lesson: usize, step: usize) {
    let (game, answer) = (user.game(), LESSONS[lesson].checkpoint(step).unwrap());
    assert_eq!(game.history().last().unwrap().events, answer.history().last().unwrap().events);
    assert_eq!(game.draft(SideId(0)).len(), answer.draft(SideId(0)).len());
}

#[test]
fn the_first_lesson_is_played_as_its_text_says_and_leads_to_the_second() {
    let mut user = learning(ROADS);
    is_at(&mut user, "Round the flank");
    user.click("Next");
    is_at(&mut user, "Send everyone east");
    user.click_at(user.town("Westburg"), PointerButton::Primary);
    user.right_click("Farmarkt");
    is_at(&mut user, "You have made a traffic jam");
    user.click("Next");
    is_at(&mut user, "Let the cavalry go first");
    user.click_each(&["1st Cavalry", "Route and timing", "1"]);
    is_at(&mut user, "Two days gained");
    user.click("Next");
    is_at(&mut user, "Screen the march");
    user.click_each(&["2nd Cavalry", "Hold", "Piquets toward: none", "Bridgeton"]);
    is_at(&mut user, "Send the orders");
    go_through(&mut user, "End day");
    is_at(&mut user, "What the cavalry saw");
    matches_the_checkpoint(&user, 0, 7);
    user.click("Next");
    is_at(&mut user, "Three for the bridge");
    user.click("1st Mixed");
    ["2nd Mixed", "1st Cavalry"].into_iter().for_each(|name| click_with_shift(&mut user, name));
    user.right_click("Eastville");
    is_at(&mut user, "Orders take time");
    go_through(&mut user, "End day");
    is_at(&mut user, "Cross the river");
    user.click("2nd Cavalry");
    user.right_click("Farmarkt");
    go_through(&mut user, "End day");
    is_at(&mut user, "In contact");
    user.click("1st Mixed");
    go_through(&mut user, "End day");
    is_at(&mut user, "Choose how to fight");
    matches_the_checkpoint(&user, 0, 12);
    go_through(&mut user, "By the hex");
    is_at(&mut user, "The line of battle");
    go_through(&mut user, "Ready");
    is_at(&mut user, "Advance");
    user.click("1st Mixed");
    let town = user.backdrop().lens.to_screen(chart_point(user.game().battle().unwrap().objective));
    user.click_at(town, PointerButton::Secondary);
    is_at(&mut user, "Open fire");
    go_through(&mut user, "End move");
    go_through(&mut user, "Give fire");
    is_at(&mut user, "Take Eastville");
    user.click_each(&["Let the staff finish the battle", "Finish it"]);
    user.click_last("To the campaign");
    go_through(&mut user, "Skip");
    assert!(user.has("Roads and a battle: well done") && user.sees("staff planner"));
    user.click("Next: Supply and a landing");
    is_at(&mut user, "A week at a time");

    assert!(user.storage().saves().is_empty());
    let mut user = User::returning_to(user.home, None);
    user.click("Tutorial");
    assert!(user.has("Finished") && user.has("about 5 minutes") && !user.has("about 10 minutes"));
}

#[test]
fn the_second_lesson_is_played_as_its_text_says_and_leads_to_a_real_game() {
    let mut user = learning(LANDING);
    user.click("Next");
    is_at(&mut user, "See what the land yields");
    user.click("Supply");
    is_at(&mut user, "March to the stores");
    user.click("Army HQ");
    user.right_click("Fairhaven");
    is_at(&mut user, "Let the week run");
    go_through(&mut user, "End week");
    is_at(&mut user, "A landing is one click");
    user.click("Army HQ");
    user.right_click("Tamar");
    is_at(&mut user, "Read the crossing");
    assert!(user.sees("No week ends at sea."));
    user.click("Send Frigates too");
    is_at(&mut user, "Put to sea");
    go_through(&mut user, "End week");
    is_at(&mut user, "The desert's price");
    matches_the_checkpoint(&user, 1, 7);
    let supply = |user: &User| {
        let view = &user.screen().book().view;
        view.divisions().map(|division| division.baggage.points(&view.theatre.rules)).collect::<Vec<_>>()
    };
    assert_eq!(supply(&user), [2, 2]);
    go_through(&mut user, "End week");
    assert_eq!(supply(&user), [5, 5]);
    user.click("New game");
    assert!(user.has("Start") && !user.has("Skip step"));
    assert_eq!(user.window.ctx.content_rect(), user.window.ctx.viewport_rect());
}

#[test]
fn do_it_for_me_alone_finishes_each_lesson_even_in_the_smallest_window() {
    for lesson in LESSONS.iter() {
        let mut user = learning(&lesson.title);
        user.window.state_mut().settings.animation_speed = AnimationSpeed::Fast;
        user.window.set_size(egui::vec2(1024.0, 640.0));
        let theatre = user.game().theatre().clone();
        for step in &lesson.steps {
            user.wait();
            assert!(user.has(&step.title), "{}", card_of(&user));
            user.click(if step.tasks.is_empty() { "Next" } else { "Do it for me" });
            while user.has("Stop") {
                user.wait();
            }
            // A hand that gives up goes to the next checkpoint, which is another game.
            assert!(Arc::ptr_eq(&theatre, user.game().theatre()), "{}", step.title);
        }
        user.wait();
        assert!(user.sees("well done"));
    }
}

#[test]
fn every_step_can_be_skipped_to_and_gone_back_to() {
    for lesson in LESSONS.iter() {
        let mut user = learning(&lesson.title);
        user.click_each(&["Skip step", "Back"]);
        for step in &lesson.steps {
            is_at(&mut user, &step.title);
            user.click("Skip step");
        }
        user.wait();
        assert!(user.sees("well done"));
    }
}

#[test]
fn a_day_ended_early_is_named_and_the_step_is_tried_again() {
    let mut user = skipping_to(ROADS, "Let the cavalry go first");
    go_through(&mut user, "End day");
    assert!(user.has(ASTRAY) && user.sees("The day was ended before this step was done"));
    user.click("Try the step again");
    is_at(&mut user, "Let the cavalry go first");
    assert_eq!((user.game().turns_played(), user.lines().len()), (0, 9));
    user.click_each(&["1st Cavalry", "Route and timing", "1"]);
    is_at(&mut user, "Two days gained");
}

#[test]
fn a_wrong_order_or_an_undo_is_named_until_it_is_mended() {
    let mut user = skipping_to(ROADS, "Send everyone east");
    user.click_at(user.town("Westburg"), PointerButton::Primary);
    user.right_click("Sideton");
    assert!(user.sees("1st Mixed is sent to Sideton"));
    user.right_click("Farmarkt");
    is_at(&mut user, "You have made a traffic jam");
    user.press_with(Modifiers::COMMAND, Key::Z);
    assert!(user.sees("counts on the order “1st Mixed: march Farmarkt”") && !user.has("Next"));
    user.press_with(Modifiers::COMMAND, Key::Y);
    user.click("Next");
    is_at(&mut user, "Let the cavalry go first");
}

#[test]
fn a_step_done_ahead_of_time_waits_to_be_read() {
    let mut user = skipping_to(ROADS, "You have made a traffic jam");
    user.reach(&["1st Cavalry", "Route and timing", "1", "Next"]);
    is_at(&mut user, "Let the cavalry go first");
    user.click("Next");
    is_at(&mut user, "Two days gained");
}

#[test]
fn the_hand_finds_its_way_past_a_menu_and_a_map_panned_away() {
    let mut user = skipping_to(ROADS, "Send everyone east");
    let theatre = user.game().theatre().clone();
    (0..6).for_each(|_| [Key::Plus, Key::ArrowUp].into_iter().for_each(|key| user.press(key)));
    user.click_each(&["Menu (Esc)", "Do it for me"]);
    while user.has("Stop") {
        user.wait();
    }
    is_at(&mut user, "You have made a traffic jam");
    assert!(Arc::ptr_eq(&theatre, user.game().theatre()));
}

#[test]
fn the_battle_is_asked_about_whatever_the_settings_say_and_any_way_of_winning_it_will_do() {
    let mut user = skipping_to(ROADS, "In contact");
    user.window.state_mut().settings.way_to_fight = Some(WayToFight::Quick);
    go_through(&mut user, "End day");
    is_at(&mut user, "Choose how to fight");
    go_through(&mut user, "Quick result");
    assert!(user.sees("well done"));
    assert_eq!(user.window.state().settings.way_to_fight, Some(WayToFight::Quick));

    let mut user = skipping_to(ROADS, "Choose how to fight");
    go_through(&mut user, "With a ruler");
    is_at(&mut user, "Take Eastville");
}

#[test]
fn a_lost_battle_can_be_fought_again() {
    let mut user = skipping_to(ROADS, "Take Eastville");
    user.window.state_mut().settings.animation_speed = AnimationSpeed::Off;
    // An army that never advances has lost by nightfall.
    while user.game().battle().is_some() {
        user.window.key_press(Key::Enter);
        user.window.run_steps(2);
    }
    user.wait();
    go_through(&mut user, "Close");
    assert!(user.has(ASTRAY) && user.sees("Red won the battle"), "{}", card_of(&user));
    user.click("Try the step again");
    is_at(&mut user, "Take Eastville");
    assert_eq!(user.game().battle().unwrap().turn, 1);
}

#[test]
fn a_lesson_writes_no_save_and_keeps_its_place_instead() {
    let mut user = skipping_to(LANDING, "Let the week run");
    go_through(&mut user, "End week");
    user.press_with(Modifiers::COMMAND, Key::S);
    assert!(user.has("A lesson needs no saving"));
    user.click_each(&["Close", "Leave"]);
    assert!(user.storage().saves().is_empty());

    let mut user = User::returning_to(user.home, None);
    user.click_each(&["Tutorial", LANDING]);
    is_at(&mut user, "A landing is one click");
    user.click_each(&["Leave", "Tutorial", "Start again"]);
    is_at(&mut user, "A week at a time");
}

#[test]
fn the_card_is_clear_of_the_map_and_of_dialogs_and_opens_the_manual() {
    let mut user = skipping_to(ROADS, "Screen the march");
    let top = user.find("Screen the march").top();
    assert!(user.find("Map").bottom() < top && user.find("Leave").bottom() <= 720.0);
    user.press(Key::F1);
    assert!(user.find("Close").bottom() < top);
    user.click_each(&["Close", "In the manual"]);
    assert!(user.has("Close the manual"));
}
