//! The scenarios that come with the game, built into the program.

/// Each one's name on the command line, and its text.
pub const ALL: [(&str, &str); 1] = [("westburg", include_str!("../../scenarios/westburg.ron"))];

pub fn text(name: &str) -> Option<&'static str> {
    ALL.iter().find(|stock| stock.0.eq_ignore_ascii_case(name)).map(|stock| stock.1)
}
