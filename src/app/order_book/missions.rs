//! From the player's gestures to characters' orders (section P).

use super::{OrderBook, Selection, sightings};
use crate::map::Cell;
use crate::model::{Character, Command, CommandId, Duty, Mission, Order, Posting, Rendezvous, Scouting, Travel, Verb};

/// The three orders that move a character.
#[derive(Clone, Copy, PartialEq)]
pub enum Journey {
    Move,
    Company,
    Join,
}

impl Journey {
    pub fn of(travel: Travel) -> Self {
        match travel {
            Travel::Move(_) => Self::Move,
            Travel::MoveCompany(_) => Self::Company,
            Travel::Join(_) => Self::Join,
        }
    }

    pub fn to(self, goal: Cell) -> Travel {
        match self {
            Self::Move => Travel::Move(goal),
            Self::Company => Travel::MoveCompany(goal),
            Self::Join => Travel::Join(Rendezvous::At(goal)),
        }
    }
}

/// Tonight's orders of a character, or else those that stand.
pub fn mission_of(book: &OrderBook, character: &Character) -> Mission {
    let tonight = book.draft.order_for(character.id).and_then(Order::mission);
    tonight.or(character.next.last().map(|next| &next.1)).unwrap_or(&character.mission).clone()
}

pub fn amended_missions(
    book: &OrderBook,
    selection: &Selection,
    change: impl Fn(&Character, &mut Mission),
) -> Vec<Order> {
    let amended = |character: &Character| {
        let mut mission = mission_of(book, character);
        change(character, &mut mission);
        let is_as_it_was = mission == character.mission && character.next.is_empty();
        let from = book.draft.order_for(character.id).and_then(|order| order.from).filter(|_| !is_as_it_was);
        Order { from, ..Order::new(character.id, if is_as_it_was { Verb::Instruct } else { Verb::Mission(mission) }) }
    };
    selection.characters(book).filter(|character| character.is_active()).map(amended).collect()
}

/// Where a command or a character is expected when the coming turn's armies have moved.
pub fn expected_place(book: &OrderBook, id: CommandId) -> Option<Cell> {
    let last_day = book.view.today.plus(book.view.theatre.calendar.turn.days());
    let evening = book.forecast.days.iter().rfind(|day| day.day <= last_day);
    let character = book.view.character(id);
    let command = character.map_or(Some(id), Character::command);
    let forecast = command.zip(evening).and_then(|(command, day)| day.positions.get(&command).copied());
    forecast.or(character.map(|character| character.cell)).or_else(|| Some(book.view.command(id)?.cell()))
}

pub fn goal_of_travel(book: &OrderBook, travel: Travel) -> Option<Cell> {
    match travel {
        Travel::Move(goal) | Travel::MoveCompany(goal) | Travel::Join(Rendezvous::At(goal)) => Some(goal),
        Travel::Join(Rendezvous::With(other)) => expected_place(book, other),
    }
}

/// A character sent to one of his side's commands joins it, and one sent to a foreign force scouts it.
pub fn send_characters(book: &mut OrderBook, selection: &mut Selection, goal: Cell) {
    let (view, chosen) = (&book.view, selection.journey);
    let tied = |character: &&Character| {
        matches!(character.post, Posting::Leads(_)) && mission_of(book, character).duties.is_empty()
    };
    let leader = selection.characters(book).find(tied).map(|leader| [leader.id, leader.command().unwrap_or(leader.id)]);
    if let Some(leader) = leader {
        let [name, command] = leader.map(|id| view.theatre.command_name(id));
        book.refusal = Some(format!("{name} goes where {command} goes. Order that, or hand it over first."));
        return;
    }
    let is_foreign = sightings(view).any(|(cell, side)| cell == goal && !view.theatre.allied(view.side, side));
    let here = view.commands.iter().filter(|command| command.cell() == goal);
    let friends = here.min_by_key(|command| (command.is_afloat(), command.chain.superior.is_some())).map(Command::id);
    let orders = amended_missions(book, selection, |character, mission| {
        let usual = if will_head_a_company(character, mission) { Journey::Company } else { Journey::Move };
        let mut heads = view.characters.iter().filter(|head| head.post == Posting::Heads && head.id != character.id);
        let host = friends.or(heads.find(|head| head.cell == goal).map(|head| head.id));
        mission.travel = match (chosen, host) {
            (Some(Journey::Join) | None, Some(host)) if usual == Journey::Move && !is_foreign => {
                Some(Travel::Join(Rendezvous::With(host)))
            }
            (None, _) if is_foreign => {
                mission.scouting = Some(Scouting { near: Some(goal), ..mission.scouting.unwrap_or_default() });
                vantage(book, character, goal).map(|vantage| usual.to(vantage))
            }
            _ => Some(chosen.unwrap_or(usual).to(goal)),
        };
    });
    book.write(orders);
}

/// The land within a character's range from which he would best see a hex. None if he sees it from where he is.
fn vantage(book: &OrderBook, character: &Character, force: Cell) -> Option<Cell> {
    let (theatre, from) = (&book.view.theatre, character.cell);
    let in_range = from.within(theatre.character_range().min(from.distance(force)));
    let land = in_range.filter(|&cell| theatre.map.is_land(cell) && from.distance(force) > theatre.spying_reach());
    land.min_by_key(|cell| (cell.distance(force).max(theatre.spying_reach().div_ceil(2)), cell.distance(from), *cell))
}

/// A few words for the order of battle. Empty for a character with no orders.
pub fn character_brief(book: &OrderBook, character: &Character) -> String {
    let (theatre, mission) = (&book.view.theatre, mission_of(book, character));
    match (mission.travel, mission.scouting) {
        (Some(Travel::Join(Rendezvous::With(other))), _) => format!("joins {}", theatre.command_name(other)),
        (Some(travel), _) => {
            goal_of_travel(book, travel).map(|goal| format!("→ {}", theatre.place_in_brief(goal))).unwrap_or_default()
        }
        (None, Some(Scouting { follow: true, .. })) => "follows".into(),
        (None, Some(_)) => "scouts".into(),
        (None, None) if mission.duties.is_empty() => String::new(),
        (None, None) => "changes post".into(),
    }
}

/// Once the changes of post in his order are made.
fn will_head_a_company(character: &Character, mission: &Mission) -> bool {
    mission.duties.iter().fold(character.post == Posting::Heads, |heads, duty| match duty {
        Duty::Enlist(_) => true,
        Duty::Disband | Duty::HandOver(_) => false,
        Duty::Leave | Duty::TakeCommand(_) => heads,
    })
}
