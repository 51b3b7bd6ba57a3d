//! Checks that came with format 2. A file in format 1 is only warned, and a save is never held to them.

use super::problem::{Problem, Problems, Spot};
use super::texts::for_each_text;
use super::{Setup, Severity};

pub fn strict_problems(setup: &Setup, severity: Severity) -> Vec<Problem> {
    let mut problems = Problems::default();
    if setup.theatre.calendar.runs_out() {
        let message = "The last turn would end after the year 9999. Start earlier, or play fewer turns.";
        problems.error(Spot::top("last_turn"), message);
    }
    for_each_text(&setup.source, &mut |text, spot| {
        if let Some(letter) = text.chars().find(|letter| letter.is_control() && !letter.is_whitespace()) {
            let code = u32::from(letter);
            problems.error(spot(), format!("This text has the control character U+{code:04X} in it. Take it out."));
        }
    });
    problems.found.into_iter().map(|problem| Problem { severity, ..problem }).collect()
}
