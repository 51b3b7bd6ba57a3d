//! What a panel of the editor is lent, and what it can ask for. It changes the scenario directly; at the end of the
//! frame the workbench notices, records a step of undo and checks the result. So a new field needs only a control.

use super::files::Next;
use super::map::tools::Tool;
use super::{EditorDialog, Element, Focus, Tab};
use crate::app::services::Request;
use crate::editor::Workbench;
use crate::map::Cell;
use crate::model::{Character, Command, Posting};
use crate::scenario::edit::WhichMap;
use crate::scenario::format::{Map, Scenario};
use crate::scenario::{OpeningForces, Spot};

pub enum EditIntent {
    Select(Option<Element>),
    /// Adds a command to those selected, or takes it out.
    SelectToo {
        row: Element,
        with_those_between: bool,
    },
    /// Selects it, and opens its tab.
    Show(Element),
    OpenTab(Tab),
    TurnTo(WhichMap),
    /// The place of a problem.
    GoTo(Spot),
    Unmark,
    FrameTheMap,
    TakeUp(Tool),
    /// From its last point.
    ExtendRiver(usize, Cell),
    Aim(Option<Element>),
    /// Ends whatever is being drawn or dragged, with nothing selected.
    LetGo,
    Copy,
    Paste,
    Undo,
    Redo,
    Open(EditorDialog),
    Save,
    SaveAs,
    /// Drops the work, after asking if it is not saved.
    Leave(Next),
    TestPlay(Request),
    Complain(String),
}

/// A field that a problem pointed at, until it has been scrolled to.
#[derive(Default)]
pub struct Sought {
    pub field: Option<&'static str>,
    /// Which item of it, if it is a list.
    pub item: usize,
}

pub struct EditForm<'a> {
    pub work: &'a mut Workbench,
    pub focus: &'a Focus,
    pub sought: &'a mut Sought,
    pub intents: Vec<EditIntent>,
}

impl EditForm<'_> {
    pub fn ask(&mut self, intent: EditIntent) {
        self.intents.push(intent);
    }

    pub fn select(&mut self, selection: Element) {
        self.ask(EditIntent::Select(Some(selection)));
    }

    /// What is selected, unless an edit in this frame has taken it away.
    pub fn selection(&self) -> Option<Element> {
        self.focus.selection.filter(|selection| selection.exists_in(&self.work.scenario, self.focus.on))
    }

    /// The map in hand, as it is written.
    pub fn map(&self) -> &Map {
        self.work.scenario.map_of(self.focus.on)
    }

    /// For an edit that may delete parts of things.
    pub fn prune(&mut self, edit: impl FnOnce(&mut Scenario)) {
        self.work.rearrange(|scenario| {
            edit(scenario);
            Vec::new()
        });
    }

    /// For one that may delete what is selected.
    pub fn remove(&mut self, removal: impl FnOnce(&mut Scenario)) {
        self.ask(EditIntent::LetGo);
        self.prune(removal);
    }

    pub fn place_of(&self, selection: Element) -> Option<Cell> {
        let mut legs = self.focus.art.theatre.map.legs().map(|(_, leg)| leg);
        match selection {
            Element::Town(town) => Some(self.map().towns[town].at),
            Element::River(river) => self.map().rivers[river].through.first().copied(),
            Element::Road(road) => legs.find(|leg| leg.road == road).map(|leg| leg.cells[leg.cells.len() / 2]),
            Element::Command(side, command) => Some(self.built_command(side, command)?.cell()),
            Element::Character(side, index) => Some(self.built_character(side, index)?.cell),
            Element::Side(_) => None,
        }
    }

    pub fn built_command(&self, side: usize, index: usize) -> Option<&Command> {
        self.work.built.commands.iter().filter(|command| command.identity.side.index() == side).nth(index)
    }

    /// Those that a side lists, in their order.
    pub fn built_characters(&self, side: usize) -> impl Iterator<Item = &Character> {
        let all = self.work.built.characters.iter();
        all.filter(move |character| character.side.index() == side && !matches!(character.post, Posting::Leads(_)))
    }

    pub fn built_character(&self, side: usize, index: usize) -> Option<&Character> {
        self.built_characters(side).nth(index)
    }

    pub fn forces(&self) -> OpeningForces<'_> {
        OpeningForces { rules: &self.work.built.theatre.rules, commands: &self.work.built.commands }
    }

    /// Halting places too.
    pub fn town_names(&self) -> impl Fn() -> Vec<String> + use<> {
        let theatre = self.work.built.theatre.clone();
        move || {
            let mut names: Vec<String> = theatre.map.town_names().map(str::to_owned).collect();
            names.sort_by_cached_key(|name| deunicode::deunicode(name));
            names
        }
    }
}
