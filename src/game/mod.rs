//! A game from first turn to last: who plays each side, their orders, what each may see, and the record.

mod audit;
mod check;
mod crossing;
mod expedition;
mod forecast;
mod hindsight;
mod picture;
mod replay;
pub mod report;
pub mod save;
mod seat;
mod source;
mod stakes;
mod story;
mod supply_forecast;
mod suppositions;
mod timetable;
mod traces;
mod turn;
mod warnings;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use crate::campaign::{View, itinerary, itinerary_through_the_enemy};
pub use audit::{audit, opening_view, read_scenario};
pub use check::{Refusal, check};
pub use crossing::Crossing;
pub use expedition::{NoExpedition, beaches, expedition, holds};
pub use forecast::{Forecast, ForecastDay};
pub use hindsight::{Astray, Evening};
pub use picture::Picture;
pub use replay::Replay;
pub use seat::{Level, Player};
pub use source::{GameFile, Source};
pub use stakes::Stake;
pub use supply_forecast::SupplyForecast;
pub use timetable::{Activity, Entry};
pub use turn::ImpossibleResult;
#[cfg(test)]
pub use warnings::Concern;
pub use warnings::{Warning, WarningsGiven};

use crate::campaign::{Campaign, Snapshot};
pub use crate::campaign::{recipients, travel_days};
use crate::model::sheet::{self, LineError};
use crate::model::{CommandKind, Day, Dice, Draws, Event, FightResult, Order, Outcome, Score, SideId, Theatre, Verb};
use crate::scenario::Setup;
use seat::PlayerSeat;
use turn::TurnSoFar;

/// Raised whenever the same orders could give another result, so that old saves are not called corrupt.
pub const RULES_VERSION: u32 = 13;

pub struct Game {
    setup: Setup,
    seed: u64,
    campaign: Campaign,
    seats: Vec<PlayerSeat>,
    /// The opening, then each turn played.
    history: Vec<TurnRecord>,
    so_far: Option<TurnSoFar>,
    /// On the battlefield, orders need no aides.
    pub instant_orders: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnRecord {
    pub rules_version: u32,
    /// Each side's.
    pub orders: Vec<Vec<Order>>,
    pub events: Vec<Event>,
    /// For each pitched battle; None where the quick model settled it.
    #[serde(default)]
    pub results: Vec<Option<FightResult>>,
    /// The events that a designer fired.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by_hand: Vec<usize>,
    pub men: Vec<u64>,
    pub scores: Vec<Score>,
    /// Each army's. Empty for a turn played before armies had any.
    #[serde(default)]
    pub wills: Vec<u8>,
    /// Of the whole state after the turn. A save keeps these apart from the rest.
    #[serde(skip)]
    pub hash: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiting {
    /// For the person playing this side.
    Orders(SideId),
    /// Every person has finished: the turn can be played, or played on from a battle.
    Resolution,
    Over(Outcome),
}

impl Game {
    /// Every side that can be played starts as a person's.
    pub fn new(setup: Setup, seed: u64) -> Self {
        let setup = setup.with_a_secret_variant(seed);
        let (campaign, events) = Campaign::start(&setup, seed);
        let seats = vec![PlayerSeat::default(); setup.theatre.sides.len()];
        let mut game = Self { setup, seed, campaign, seats, history: Vec::new(), so_far: None, instant_orders: false };
        game.record(TurnSoFar { events, ..TurnSoFar::default() });
        game
    }

    /// A seed for a game that should not repeat an earlier one.
    pub fn fresh_seed() -> u64 {
        std::time::UNIX_EPOCH.elapsed().map_or(1, |since| since.as_micros() as u64)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn theatre(&self) -> &Arc<Theatre> {
        &self.setup.theatre
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn today(&self) -> Day {
        self.campaign.today()
    }

    /// The last day of the turn that has just been played or is under way. Unlike today, it betrays no battle.
    pub fn turns_evening(&self) -> Day {
        Day(self.today().0.next_multiple_of(self.theatre().calendar.turn.days()))
    }

    pub fn turns_played(&self) -> u32 {
        self.history.len() as u32 - 1
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.campaign.outcome()
    }

    pub fn is_out(&self, side: SideId) -> bool {
        self.campaign.standings()[side.index()].out || self.has_resigned(side)
    }

    /// A side that gave up has no share in its allies' victory.
    pub fn has_won(&self, side: SideId) -> bool {
        self.outcome().is_some_and(|end| self.theatre().is_friend(side, end.winner)) && !self.has_resigned(side)
    }

    pub fn has_resigned(&self, side: SideId) -> bool {
        self.campaign.standings()[side.index()].resigned
    }

    pub fn player(&self, side: SideId) -> Player {
        if self.theatre().sides[side.index()].unplayed {
            Player::Computer(Level::Idle)
        } else {
            self.seats[side.index()].player
        }
    }

    /// For test play: the event with this place in the list fires on the next evening.
    pub fn fire_by_hand(&mut self, event: usize) {
        self.campaign.events_to_fire().push(event);
    }

    /// Gives every person's side but the first to its usual computer player.
    pub fn keep_one_person(&mut self) {
        for side in self.people().skip(1).collect::<Vec<_>>() {
            self.set_player(side, Player::Computer(Level::usual_for(&self.theatre().sides[side.index()])));
        }
    }

    pub fn set_player(&mut self, side: SideId, player: Player) {
        self.seats[side.index()].player = player;
    }

    pub fn people(&self) -> impl Iterator<Item = SideId> {
        self.theatre().side_ids().filter(|&side| self.player(side) == Player::Human)
    }

    pub fn waiting_for(&self) -> Waiting {
        let is_writing = |side: SideId| !self.seats[side.index()].finished && !self.is_out(side);
        let writing = self.people().find(|&side| !self.is_in_mid_turn() && is_writing(side));
        self.outcome().map(Waiting::Over).or(writing.map(Waiting::Orders)).unwrap_or(Waiting::Resolution)
    }

    pub fn view(&self, side: SideId) -> View {
        let traces = traces::recall(self.theatre(), side, &self.history);
        View { traces, ..View::new(self.campaign.theatre().clone(), side, self.campaign.snapshot_for(side)) }
    }

    /// The truth, for the umpire's report and the end of the game.
    pub fn snapshot(&self) -> Snapshot {
        self.campaign.snapshot()
    }

    /// The truth about every turn. A player may see it only once the game is over.
    pub fn history(&self) -> &[TurnRecord] {
        &self.history
    }

    /// What a side has been told, turn by turn, from the opening to any turn that is under way.
    pub fn events_for(&self, side: SideId) -> Vec<Vec<Event>> {
        let told = |events: &Vec<Event>| events.iter().filter(|event| event.audience.includes(side)).cloned().collect();
        let played = self.history.iter().map(|turn| &turn.events);
        played.chain(self.so_far.iter().map(|turn| &turn.events)).map(told).collect()
    }

    /// Numbers for the computer to vary its play by. They say nothing of the dice.
    pub fn ai_dice(&self, side: SideId) -> Draws {
        Draws::new(Dice { seed: self.seed, day: self.today() }, format!("whims {}", side.0))
    }

    /// A side's orders for the coming turn, which can still be changed.
    pub fn draft(&self, side: SideId) -> &[Order] {
        &self.seats[side.index()].draft
    }

    /// Replaces the draft of the side whose view this is, unless an order is refused.
    pub fn set_draft(&mut self, view: &View, orders: Vec<Order>) -> Result<(), Refusal> {
        orders.iter().try_for_each(|order| check_unless_lost(view, order))?;
        self.seats[view.side.index()].draft = orders;
        Ok(())
    }

    /// Adds a sheet's orders for the coming turn, and those under no heading if `with_unheaded`. All or none.
    pub fn submit_sheet(&mut self, entries: &[sheet::Entry], with_unheaded: bool) -> Result<(), LineError> {
        let turn = self.turns_played() + 1;
        let due: Vec<_> =
            entries.iter().filter(|entry| entry.turn.map_or(with_unheaded, |headed| headed == turn)).collect();
        let theatre = self.theatre().clone();
        let side_of = |entry: &sheet::Entry| theatre.army_list.side_of(entry.order.command);
        let mut views = BTreeMap::new();
        for entry in &due {
            let view = views.entry(side_of(entry)).or_insert_with(|| self.view(side_of(entry)));
            let checked = check_unless_lost(view, &entry.order).map_err(|why| why.explain(&theatre, &entry.order));
            checked.map_err(|cause| LineError { line: entry.line, column: 1, cause })?;
        }
        for entry in due {
            self.seats[side_of(entry).index()].draft.push(entry.order.clone());
        }
        Ok(())
    }

    pub fn finish_writing(&mut self, side: SideId) {
        self.seats[side.index()].finished = true;
    }

    pub fn warnings_given(&self, side: SideId) -> &WarningsGiven {
        &self.seats[side.index()].warned
    }

    /// Its player is ending the turn with these before him.
    pub fn note_warnings(&mut self, side: SideId, warnings: &[Warning]) {
        let (today, turn) = (self.today(), self.theatre().calendar.turn);
        self.seats[side.index()].warned.note(warnings, today, turn);
    }

    /// V7: gives up in place of tonight's orders. With two sides, the other need write none.
    pub fn resign(&mut self, side: SideId) {
        let (theatre, list) = (self.theatre().clone(), &self.setup.theatre.army_list);
        let commander = self.setup.commanders.iter().copied().filter(|&id| list.side_of(id) == side);
        self.seats[side.index()].draft = commander.map(|id| Order::new(id, Verb::Resign)).collect();
        for other in theatre.side_ids().filter(|&other| other == side || theatre.sides.len() == 2) {
            self.finish_writing(other);
        }
    }

    fn record(&mut self, TurnSoFar { orders, events, results, by_hand, .. }: TurnSoFar) {
        let (state, theatre) = (self.snapshot(), self.theatre());
        let mut men = vec![0; theatre.sides.len()];
        let on_the_way = state.reinforcements.iter().map(|coming| &coming.command);
        for command in state.commands.iter().chain(on_the_way.filter(|command| command.kind() == CommandKind::Scout)) {
            men[command.identity.side.index()] += u64::from(command.troops.men() + command.ships.crews(&theatre.rules));
        }
        // Those who have marched off the map are still under arms.
        men.iter_mut()
            .zip(&state.standings)
            .for_each(|(men, side)| *men += side.armies.iter().map(|army| army.departed).sum::<u64>());
        let men_lost = |side: SideId| state.standings[side.index()].men_lost;
        let score = |side| state.board.score(theatre, &state.relations, side, men_lost);
        let (scores, hash) = (theatre.side_ids().map(score).collect(), save::digest(&state));
        let wills = state.board.wills.iter().map(|known| known.will).collect();
        self.history.push(TurnRecord {
            rules_version: RULES_VERSION,
            orders,
            events,
            results,
            by_hand,
            men,
            scores,
            wills,
            hash,
        });
    }
}

/// An order to a command that has been lost, or whose army has broken, is not refused: it ends in an event.
fn check_unless_lost(view: &View, order: &Order) -> Result<(), Refusal> {
    check(view, order)
        .or_else(|refusal| if matches!(refusal, Refusal::Lost | Refusal::Broken) { Ok(()) } else { Err(refusal) })
}
