//! What a panel or a key asks for. A panel changes nothing but its own state.

use egui::{Modifiers, Response};

use super::dialogs::Dialog;
use crate::app::map_scene::{MapLayer, MapScene};
use crate::app::order_book::missions::{Journey, amended_missions};
use crate::app::order_book::planner::PlannerForm;
use crate::app::order_book::sailing::amended_voyages;
use crate::app::order_book::sending::Routing;
use crate::app::order_book::writing::{Manner, amended, instructed};
use crate::app::order_book::{OrderBook, Selection};
use crate::app::services::SessionRequest;
use crate::game::View;
use crate::map::{Cell, TownId};
use crate::model::{Command, CommandId, Mission, Order, Step, TaskKind, Theatre, Voyage};

pub(super) enum Intent {
    Select(Vec<CommandId>),
    /// With Shift or Ctrl they are added to the selection, or taken out of it.
    ClickOn(Vec<CommandId>, Modifiers),
    SelectNextIdle,

    ChooseManner(Option<Manner>),
    ChooseTask(TaskKind),
    ChooseWay(Routing),
    ChooseCarrier(CommandId),
    ChooseJourney(Journey),

    Write(Vec<Order>),
    WriteLine(String),
    SendTo(Cell, Option<Routing>),
    /// A right-click.
    OrderTo {
        cell: Cell,
        adding: bool,
        manner: Option<Manner>,
    },
    AddSteps {
        through: Vec<Cell>,
        carries_on: bool,
    },
    SetSteps(Vec<Step>),
    SailOnTo(Cell),
    Hold,
    TearUp,
    Undo,
    Redo,
    DismissRefusal,

    OpenOrClosePlanner,
    ChangePlan(PlannerForm),
    GatherAt(TownId),
    IssuePlan,

    /// Brings a hex into view.
    Reveal(Cell),
    /// The same, and rings it.
    PointAt(Cell),
    /// Rings a letter's writer and the place that he writes of, for this frame.
    Glance([Cell; 2]),
    Preview(usize),
    ShowLayer(MapLayer),
    OpenOrderOfBattle(bool),
    OpenMarchTable(bool),
    Open(Dialog),
    PlayAgain,
    /// Or skips the playback, or goes on to the next screen.
    EndTurn,
    Session(SessionRequest),
}

/// What a panel is lent for one frame.
pub(super) struct PanelContext<'a, State> {
    pub scene: &'a MapScene,
    pub book: &'a OrderBook,
    pub view: &'a View,
    pub theatre: &'a Theatre,
    pub selection: &'a Selection,
    pub state: &'a mut State,
    intents: Vec<Intent>,
}

impl<State> PanelContext<'_, State> {
    /// Returns what the panel asks for.
    pub fn run(scene: &MapScene, state: &mut State, show: impl FnOnce(&mut PanelContext<State>)) -> Vec<Intent> {
        let MapScene { book, selection, .. } = scene;
        let (view, theatre) = (&book.view, &*book.view.theatre);
        let mut panel = PanelContext { scene, book, view, theatre, selection, state, intents: Vec::new() };
        show(&mut panel);
        panel.intents
    }

    pub fn ask(&mut self, intent: Intent) {
        self.intents.push(intent);
    }

    pub fn on_click(&mut self, control: Response, intent: Intent) {
        self.intents.extend(control.clicked().then_some(intent));
    }

    /// Asks for a change to the movement order of each selected command.
    pub fn amend(&mut self, change: impl Fn(&View, &Command, &mut Order)) {
        self.ask(Intent::Write(amended(self.book, self.selection, change)));
    }

    /// The same for a standing instruction.
    pub fn instruct(&mut self, change: impl Fn(&Command, &mut Order)) {
        self.ask(Intent::Write(instructed(self.book, self.selection, change)));
    }

    pub fn amend_mission(&mut self, change: impl Fn(&mut Mission)) {
        self.ask(Intent::Write(amended_missions(self.book, self.selection, |_, mission| change(mission))));
    }

    pub fn amend_voyage(&mut self, change: impl Fn(&mut Voyage)) {
        self.ask(Intent::Write(amended_voyages(self.book, self.selection, |_, voyage| change(voyage))));
    }
}
