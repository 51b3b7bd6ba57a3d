//! The manual: the pages under `docs/`, shown over any screen, and the links that lead into them.

mod book;
mod input;
mod links;
mod page;
mod reader;
mod search;
mod sheet;
mod sidebar;
mod table;
#[cfg(test)]
mod tests;
mod topic;
mod typeset;

use egui::{Context, Id};

pub use links::{Explain, button, cite, link};
use reader::Reader;
pub use topic::Topic;

use super::keys::Shortcut;

/// Kept in egui's memory, so that any widget can open the manual.
#[derive(Clone, Default)]
struct State {
    /// Also while closed, so that it opens where it was left.
    reader: Reader,
    stage: Stage,
    /// The rule of the tooltip shown in this frame.
    offered: Option<Topic>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Closed,
    Opening,
    Open,
}

fn id() -> Id {
    Id::new("manual")
}

fn with_state<R>(context: &Context, act: impl FnOnce(&mut State) -> R) -> R {
    context.data_mut(|data| act(data.get_temp_mut_or_default(id())))
}

/// Opens it where it was last closed.
pub fn open(context: &Context) {
    with_state(context, |state| state.stage = Stage::Opening);
    context.request_repaint();
}

pub fn open_at(context: &Context, topic: Topic) {
    with_state(context, |state| {
        state.reader.search(String::new());
        state.reader.turn_to(topic.place().unwrap_or_default());
    });
    open(context);
}

/// To be called once a frame, after the screen.
pub fn show(context: &Context) {
    input::release_keys(context);
    let (stage, offered) = with_state(context, |state| (state.stage, state.offered.take()));
    if stage == Stage::Closed && Shortcut::Manual.pressed(context) {
        offered.map_or_else(|| open(context), |topic| open_at(context, topic));
    }
    let mut state = with_state(context, std::mem::take);
    if state.stage == Stage::Opening {
        input::dismiss_tooltips(context);
    }
    if state.stage != Stage::Closed {
        let closed = state.reader.show(context, state.stage == Stage::Opening);
        state.stage = if closed { Stage::Closed } else { Stage::Open };
    }
    with_state(context, |kept| *kept = state);
}
