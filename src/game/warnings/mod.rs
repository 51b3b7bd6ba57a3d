//! What the staff would point out before the orders go.

mod cities;
mod given;
mod marches;
mod sea;
mod wastage;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use given::WarningsGiven;

use super::{Forecast, View};
use crate::map::Cell;
use crate::model::{CommandId, Order};
use crate::text::list;

/// More names than this are counted instead.
const MOST_NAMES: usize = 3;
/// Below this chance in 100, a fight is worth a second thought.
const POOR_CHANCE: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Concern {
    War,
    Trespass,
    Lost,
    Ringed,
    Breaking,
    TooLate,
    Overrun,
    Starving,
    Unpaid,
    AtSea,
    PoorOdds,
    GivesWay,
    HoldsBack,
    Barred,
    BridgeDown,
    CityHoldsOut,
    CannotBeDone,
    Timing,
    ObjectiveOpen,
    Pinned,
    ColumnBreaks,
    HeadquartersLeftBehind,
    HeadquartersExposed,
    RegimentExposed,
    LineCut,
    Detour,
    CourierBlocked,
    Forcing,
}

impl Concern {
    pub fn title(self) -> &'static str {
        match self {
            Self::War => "This will start a war",
            Self::Trespass => "Troops will enter neutral ground",
            Self::BridgeDown => "A broken bridge is in the way",
            Self::Lost => "Troops will be lost with a city",
            Self::Ringed => "Ringed troops will capitulate",
            Self::Breaking => "A defeat here would break the army",
            Self::TooLate => "Too late for a condition of victory",
            Self::Overrun => "Troops will be overrun",
            Self::Starving => "Troops will starve",
            Self::Unpaid => "A fleet will go unpaid",
            Self::AtSea => "Ships will end the week at sea",
            Self::Timing => "Range or timing defeats an order",
            Self::CityHoldsOut => "The city will hold out",
            Self::CannotBeDone => "An order that cannot be done",
            Self::PoorOdds => "A fight at poor odds",
            Self::GivesWay => "Ground will be given up",
            Self::HoldsBack => "A commander will hold back",
            Self::Barred => "A garrison bars the way",
            Self::ObjectiveOpen => "An objective left open",
            Self::Pinned => "Pinned by the enemy",
            Self::ColumnBreaks => "The column will break",
            Self::HeadquartersLeftBehind => "A headquarters left behind",
            Self::HeadquartersExposed => "A headquarters in danger",
            Self::RegimentExposed => "A lone regiment in danger",
            Self::LineCut => "A line of communications cut",
            Self::Detour => "A detour into the enemy's country",
            Self::CourierBlocked => "The courier will be held up",
            Self::Forcing => "Too many forced marches",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub concern: Concern,
    pub commands: Vec<CommandId>,
    pub cell: Cell,
    pub text: String,
    /// In steps large enough to be told of again.
    pub gravity: u32,
}

/// Gathers the commands that share a concern and its wording, each only the first time.
#[derive(Default)]
struct Notes {
    noted: BTreeSet<(Concern, CommandId)>,
    grouped: BTreeMap<(Concern, String), (Cell, Vec<CommandId>, u32)>,
}

impl Notes {
    fn add(&mut self, concern: Concern, command: CommandId, cell: Cell, text: String) {
        self.add_graded((concern, 0), command, cell, text);
    }

    fn add_graded(&mut self, (concern, gravity): (Concern, u32), command: CommandId, cell: Cell, text: String) {
        if self.noted.insert((concern, command)) {
            self.grouped.entry((concern, text)).or_insert((cell, Vec::new(), gravity)).1.push(command);
        }
    }
}

/// The gravity of a fight with this chance in 100.
fn gravity_of(chance: u32) -> u32 {
    100u32.saturating_sub(chance) / 20
}

pub fn find(view: &View, orders: &[Order], forecast: &Forecast) -> Vec<Warning> {
    let mut notes = Notes::default();
    for day in &forecast.days {
        day.events.iter().for_each(|event| marches::from_event(view, day.day, &event.what, &mut notes));
        marches::trespasses(view, day, &mut notes);
        sea::at_sea(view, day, &mut notes);
        sea::characters(view, orders, day, &mut notes);
    }
    marches::left_behind(view, orders, forecast, &mut notes);
    marches::ringed(view, &mut notes);
    marches::too_late(view, orders, forecast, &mut notes);
    marches::open_objectives(view, forecast, &mut notes);
    wastage::cut_lines(view, forecast, &mut notes);
    wastage::forcing(view, forecast, &mut notes);
    wastage::hunger(view, forecast, &mut notes);
    cities::barred(view, forecast, &mut notes);
    cities::idle_before_walls(view, orders, forecast, &mut notes);
    forecast.days.iter().for_each(|day| cities::at_cities(view, day, &mut notes));
    let warning = |((concern, text), (cell, commands, gravity)): ((Concern, String), (Cell, Vec<CommandId>, u32))| {
        Warning { gravity, concern, text: format!("{}: {text}", names(view, &commands)), commands, cell }
    };
    // The forecast's stand-ins for reported troops, an ally's among them, have no name and take no orders.
    notes.grouped.values_mut().for_each(|note| note.1.retain(|&id| view.theatre.army_list.name(id).is_some()));
    notes.grouped.into_iter().filter(|(_, note)| !note.1.is_empty()).map(warning).collect()
}

fn names(view: &View, commands: &[CommandId]) -> String {
    let name = |&id: &CommandId| view.theatre.command_name(id).to_owned();
    match commands.split_at_checked(MOST_NAMES - 1).filter(|_| commands.len() > MOST_NAMES) {
        Some((named, rest)) => list(named.iter().map(name).chain([format!("{} more", rest.len())])),
        None => list(commands.iter().map(name)),
    }
}
