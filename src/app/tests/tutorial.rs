//! The lessons, played as their text says, by "Do it for me", and by a player who strays.

use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton};

use super::User;
use crate::app::battle_screen::chart_point;
use crate::app::settings::{AnimationSpeed, WayToFight};
use crate::app::shell::Screen;
use crate::app::tutorial::LESSONS;
use crate::model::SideId;

const ROADS: &str = "Roads and a battle";
const LANDING: &str = "Supply and a landing";
const ASTRAY: &str = "That went astray";

impl User {
    fn learning(lesson: &str) -> Self {
        let mut user = Self::opening(None);
        user.click("Tutorial");
        user.click(lesson);
        user.wait();
        user
    }

    fn skipping_to(lesson: &str, step: &str) -> Self {
        let mut user = Self::opening(None);
        let lesson = LESSONS.iter().find(|one| one.title == lesson).unwrap();
        let bookmark = user.window.state_mut().settings.lessons.entry(lesson.key.clone()).or_default();
        bookmark.step = lesson.steps.iter().position(|one| one.title == step).unwrap();
        user.click("Tutorial");
        user.click(&lesson.title);
        user.is_at(step);
        user
    }

    /// The coach is at this step, and all that he points at is in view.
    #[track_caller]
    fn is_at(&mut self, title: &str) {
        self.wait();
        assert!(self.has(title), "not at \"{title}\":\n{}", self.card());
        let Screen::Tutorial(tutorial) = &self.window.state().screen else { panic!("no lesson is open") };
        assert_eq!(tutorial.targets_missing(&self.window.ctx), 0, "{title}");
    }

    /// The last of the words on screen, which are the coach's.
    fn card(&self) -> String {
        let texts = self.window.output().shapes.iter().rev().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) => Some(format!("{}\n", text.galley.text())),
            _ => None,
        });
        texts.take(30).collect()
    }

    fn click_each(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.click(label));
    }

    /// Past any warning, playback and report.
    fn go_through(&mut self, button: &str) {
        self.click(button);
        let ways_on = ["End the day anyway", "End the week anyway", "Skip", "Close"];
        while let Some(label) = ways_on.into_iter().find(|label| self.has(label)) {
            self.click(label);
        }
        self.wait();
    }

    fn click_with_shift(&mut self, label: &str) {
        self.window.event(Event::ModifiersChanged(Modifiers::SHIFT));
        self.click(label);
        self.window.event(Event::ModifiersChanged(Modifiers::NONE));
    }

    /// What the player has done by hand is what the lesson's answers do.
    #[track_caller]
    fn matches_the_checkpoint(&self, lesson: usize, step: usize) {
        let (game, answer) = (self.game(), LESSONS[lesson].checkpoint(step).unwrap());
        assert_eq!(game.history().last().unwrap().events, answer.history().last().unwrap().events);
        assert_eq!(game.draft(SideId(0)).len(), answer.draft(SideId(0)).len());
    }
}

#[test]
fn the_first_lesson_is_played_as_its_text_says_and_leads_to_the_second() {
    let mut user = User::learning(ROADS);
    user.is_at("Round the flank");
    user.click("Next");
    user.is_at("Send everyone east");
    user.click_at(user.town("Westburg"), PointerButton::Primary);
    user.right_click("Farmarkt");
    user.is_at("You have made a traffic jam");
    user.click("Next");
    user.is_at("Let the cavalry go first");
    user.click_each(&["1st Cavalry", "1"]);
    user.is_at("Two days gained");
    user.click("Next");
    user.is_at("Screen the march");
    user.click_each(&["2nd Cavalry", "Hold", "Piquets toward: none", "Bridgeton"]);
    user.is_at("Send the orders");
    user.go_through("End day");
    user.is_at("What the cavalry saw");
    user.matches_the_checkpoint(0, 7);
    user.click("Next");
    user.is_at("Three for the bridge");
    user.click("1st Mixed");
    ["2nd Mixed", "1st Cavalry"].into_iter().for_each(|name| user.click_with_shift(name));
    user.right_click("Eastville");
    user.is_at("Orders take time");
    user.go_through("End day");
    user.is_at("Cross the river");
    user.click("2nd Cavalry");
    user.right_click("Farmarkt");
    user.go_through("End day");
    user.is_at("In contact");
    user.click("1st Mixed");
    user.go_through("End day");
    user.is_at("Choose how to fight");
    user.matches_the_checkpoint(0, 12);
    user.go_through("By the hex");
    user.is_at("The line of battle");
    user.go_through("Ready");
    user.is_at("Advance");
    user.click("1st Mixed");
    let town = user.backdrop().lens.to_screen(chart_point(user.game().battle().unwrap().objective));
    user.click_at(town, PointerButton::Secondary);
    user.is_at("Open fire");
    user.go_through("End move");
    user.go_through("Give fire");
    user.is_at("Take Eastville");
    user.click_each(&["Let the staff finish the battle", "Finish it"]);
    user.click_last("To the campaign");
    user.go_through("Skip");
    assert!(user.has("Roads and a battle: well done") && user.sees("staff planner"));
    user.click("Next: Supply and a landing");
    user.is_at("A week at a time");

    assert!(user.storage().saves().is_empty());
    let mut user = User::returning_to(user.home, None);
    user.click("Tutorial");
    assert!(user.has("Finished") && user.has("about 5 minutes") && !user.has("about 10 minutes"));
}

#[test]
fn the_second_lesson_is_played_as_its_text_says_and_leads_to_a_real_game() {
    let mut user = User::learning(LANDING);
    user.click("Next");
    user.is_at("See what the land yields");
    user.click("Supply");
    user.is_at("March to the stores");
    user.click("Army HQ");
    user.right_click("Fairhaven");
    user.is_at("Let the week run");
    user.go_through("End week");
    user.is_at("A landing is one click");
    user.click("Army HQ");
    user.right_click("Tamar");
    user.is_at("Read the crossing");
    assert!(user.sees("No week ends at sea."));
    user.click("Send Frigates too");
    user.is_at("Put to sea");
    user.go_through("End week");
    user.is_at("The desert's price");
    user.matches_the_checkpoint(1, 7);
    let supply = |user: &User| {
        let view = &user.screen().book().view;
        view.divisions().map(|division| division.baggage.points(&view.theatre.rules)).collect::<Vec<_>>()
    };
    assert_eq!(supply(&user), [2, 2]);
    user.go_through("End week");
    assert_eq!(supply(&user), [5, 5]);
    user.click("New game");
    assert!(user.has("Start") && !user.has("Skip step"));
    assert_eq!(user.window.ctx.content_rect(), user.window.ctx.viewport_rect());
}

#[test]
fn do_it_for_me_alone_finishes_each_lesson_even_in_the_smallest_window() {
    for lesson in LESSONS.iter() {
        let mut user = User::learning(&lesson.title);
        user.window.state_mut().settings.animation_speed = AnimationSpeed::Fast;
        user.window.set_size(egui::vec2(1024.0, 640.0));
        let theatre = user.game().theatre().clone();
        for step in &lesson.steps {
            user.wait();
            assert!(user.has(&step.title), "{}", user.card());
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
        let mut user = User::learning(&lesson.title);
        user.click_each(&["Skip step", "Back"]);
        for step in &lesson.steps {
            user.is_at(&step.title);
            user.click("Skip step");
        }
        user.wait();
        assert!(user.sees("well done"));
    }
}

#[test]
fn a_day_ended_early_is_named_and_the_step_is_tried_again() {
    let mut user = User::skipping_to(ROADS, "Let the cavalry go first");
    user.go_through("End day");
    assert!(user.has(ASTRAY) && user.sees("The day was ended before this step was done"));
    user.click("Try the step again");
    user.is_at("Let the cavalry go first");
    assert_eq!((user.game().turns_played(), user.lines().len()), (0, 9));
    user.click_each(&["1st Cavalry", "1"]);
    user.is_at("Two days gained");
}

#[test]
fn a_wrong_order_or_an_undo_is_named_until_it_is_mended() {
    let mut user = User::skipping_to(ROADS, "Send everyone east");
    user.click_at(user.town("Westburg"), PointerButton::Primary);
    user.right_click("Sideton");
    assert!(user.sees("1st Mixed is sent to Sideton"));
    user.right_click("Farmarkt");
    user.is_at("You have made a traffic jam");
    user.press_with(Modifiers::COMMAND, Key::Z);
    assert!(user.sees("counts on the order “1st Mixed: march Farmarkt”") && !user.has("Next"));
    user.press_with(Modifiers::COMMAND, Key::Y);
    user.click("Next");
    user.is_at("Let the cavalry go first");
}

#[test]
fn a_step_done_ahead_of_time_waits_to_be_read() {
    let mut user = User::skipping_to(ROADS, "You have made a traffic jam");
    user.click_each(&["1st Cavalry", "1", "Next"]);
    user.is_at("Let the cavalry go first");
    user.click("Next");
    user.is_at("Two days gained");
}

#[test]
fn the_hand_finds_its_way_past_a_menu_and_a_map_panned_away() {
    let mut user = User::skipping_to(ROADS, "Send everyone east");
    let theatre = user.game().theatre().clone();
    (0..6).for_each(|_| [Key::Plus, Key::ArrowUp].into_iter().for_each(|key| user.press(key)));
    user.click_each(&["Menu (Esc)", "Do it for me"]);
    while user.has("Stop") {
        user.wait();
    }
    user.is_at("You have made a traffic jam");
    assert!(Arc::ptr_eq(&theatre, user.game().theatre()));
}

#[test]
fn the_battle_is_asked_about_whatever_the_settings_say_and_any_way_of_winning_it_will_do() {
    let mut user = User::skipping_to(ROADS, "In contact");
    user.window.state_mut().settings.way_to_fight = Some(WayToFight::Quick);
    user.go_through("End day");
    user.is_at("Choose how to fight");
    user.go_through("Quick result");
    assert!(user.sees("well done"));
    assert_eq!(user.window.state().settings.way_to_fight, Some(WayToFight::Quick));

    let mut user = User::skipping_to(ROADS, "Choose how to fight");
    user.go_through("With a ruler");
    user.is_at("Take Eastville");
}

#[test]
fn a_lost_battle_can_be_fought_again() {
    let mut user = User::skipping_to(ROADS, "Take Eastville");
    user.window.state_mut().settings.animation_speed = AnimationSpeed::Off;
    // An army that never advances has lost by nightfall.
    while user.game().battle().is_some() {
        user.window.key_press(Key::Enter);
        user.window.run_steps(2);
    }
    user.wait();
    user.go_through("Close");
    assert!(user.has(ASTRAY) && user.sees("Red won the battle"), "{}", user.card());
    user.click("Try the step again");
    user.is_at("Take Eastville");
    assert_eq!(user.game().battle().unwrap().turn, 1);
}

#[test]
fn a_lesson_writes_no_save_and_keeps_its_place_instead() {
    let mut user = User::skipping_to(LANDING, "Let the week run");
    user.go_through("End week");
    user.press_with(Modifiers::COMMAND, Key::S);
    assert!(user.has("A lesson needs no saving"));
    user.click_each(&["Close", "Leave"]);
    assert!(user.storage().saves().is_empty());

    let mut user = User::returning_to(user.home, None);
    user.click_each(&["Tutorial", LANDING]);
    user.is_at("A landing is one click");
    user.click_each(&["Leave", "Tutorial", "Start again"]);
    user.is_at("A week at a time");
}

#[test]
fn the_card_is_clear_of_the_map_and_of_dialogs_and_opens_the_manual() {
    let mut user = User::skipping_to(ROADS, "Screen the march");
    let top = user.find("Screen the march").top();
    assert!(user.find("Map").bottom() < top && user.find("Leave").bottom() <= 720.0);
    user.press(Key::F1);
    assert!(user.find("Close").bottom() < top);
    user.click_each(&["Close", "In the manual"]);
    assert!(user.has("Close the manual"));
}
