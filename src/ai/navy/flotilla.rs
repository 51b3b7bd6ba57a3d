//! The fleets that are free for new orders, grouped by where they lie. An armada goes where its fleets go.

use std::collections::BTreeMap;

use super::chart::Chart;
use crate::game::View;
use crate::map::Cell;
use crate::model::{Call, Command, CommandId, CommandKind, Letter, Shipping, Ships, Task, Verb, Voyage};

/// Days after which a voyage is taken to have stuck.
const OVERDUE: u32 = 42;
/// Our strength for each 100 of the enemy's with which troops are risked at sea.
const CONVOY_ODDS: u32 = 80;

/// Fleets of one draught in one hex.
#[derive(Clone)]
pub struct ShipGroup<'a> {
    view: &'a View,
    /// Never empty. The first leads.
    pub fleets: Vec<&'a Command>,
    pub deep: bool,
}

impl<'a> ShipGroup<'a> {
    pub fn cell(&self) -> Cell {
        self.fleets[0].cell()
    }

    pub fn is_in_port(&self) -> bool {
        self.fleets.iter().all(|fleet| fleet.position.in_garrison)
    }

    fn total(&self, figure: impl Fn(CommandId) -> u32) -> u32 {
        self.fleets.iter().map(|fleet| figure(fleet.id())).sum()
    }

    pub fn strength(&self) -> u32 {
        self.total(|id| self.view.total(id, Ships::strength))
    }

    pub fn upkeep(&self) -> u32 {
        self.total(|id| self.view.total(id, Ships::upkeep))
    }

    pub fn room(&self) -> u32 {
        self.total(|id| self.view.room(id))
    }

    pub fn has_prizes(&self) -> bool {
        self.fleets.iter().any(|fleet| !fleet.ships.prizes.is_empty())
    }

    pub fn passengers(&self) -> Vec<&'a Command> {
        let carries = |ships| {
            self.fleets.iter().any(|fleet| fleet.id() == ships || self.view.flag_over(fleet.id()) == Some(ships))
        };
        self.view.commands.iter().filter(|troops| troops.position.aboard.is_some_and(carries)).collect()
    }

    /// None if no fleet suits.
    pub fn only(&self, suits: impl Fn(&Command) -> bool) -> Option<Self> {
        let fleets: Vec<_> = self.fleets.iter().copied().filter(|fleet| suits(fleet)).collect();
        (!fleets.is_empty()).then_some(Self { fleets, ..*self })
    }
}

/// At least half its squadrons are built to fight.
pub fn is_battle_fleet(view: &View, fleet: &Command) -> bool {
    2 * fleet.ships.types(view.rules()).filter(|kind| kind.is_warship()).count() >= fleet.ships.squadrons.len()
}

pub fn can_convoy(strength: u32, danger: u32) -> bool {
    strength * 100 >= danger * CONVOY_ODDS
}

/// Orders outlast the turn, and are all the memory that the navy has.
pub struct Commitments<'a> {
    chart: &'a Chart<'a>,
    pub on_the_way: BTreeMap<CommandId, &'a Letter>,
}

impl<'a> Commitments<'a> {
    pub fn new(chart: &'a Chart<'a>) -> Self {
        Self { chart, on_the_way: chart.view.orders_on_the_way() }
    }

    /// The ships whose voyage these share, who may be themselves.
    fn leader(&self, ships: &'a Command) -> &'a Command {
        let escorted = |ships: &&'a Command| match (self.on_the_way.get(&ships.id()), &ships.orders.task) {
            (Some(Letter { order, .. }), _) if let Verb::Escort(other) = order.verb => self.chart.view.command(other),
            (None, &Task::Escort(other)) => self.chart.view.command(other),
            _ => None,
        };
        // Two may have been told to escort each other.
        std::iter::successors(Some(ships), escorted).take(4).last().unwrap_or(ships)
    }

    /// The voyage that they are on or will be told to make, unless it has stuck or become too dangerous to begin.
    fn voyage(&self, ships: &'a Command) -> Option<&'a Voyage> {
        let (view, leader) = (self.chart.view, self.leader(ships));
        if let Some(letter) = self.on_the_way.get(&leader.id()) {
            return letter.order.voyage();
        }
        let Task::Sail(voyage) = &leader.orders.task else { return None };
        let company = view.commands.iter().filter(|other| self.leader(other).id() == leader.id());
        let strength = company.map(|fleet| fleet.ships.strength(view.rules())).sum();
        let stops: Vec<Cell> = [leader.cell()].into_iter().chain(voyage.stops(leader.cell()).map(|at| at.1)).collect();
        let is_barred = leader.position.in_garrison && !can_convoy(strength, self.chart.danger(&stops));
        (!is_barred && view.today.since(leader.orders.since) < OVERDUE).then_some(voyage)
    }

    /// Whether troops have a passage in ships that are still coming for them.
    pub fn is_booked(&self, troops: &Command) -> bool {
        let passage = match self.on_the_way.get(&troops.id()) {
            Some(letter) => letter.order.passage.as_ref(),
            None => troops.orders.passage.as_deref(),
        };
        let voyage = passage.and_then(|passage| self.voyage(self.chart.view.command(passage.ships)?));
        voyage.is_some_and(|voyage| voyage.calls.iter().any(|call| matches!(call, Call::Load(_))))
    }

    /// Where ships that are under orders will call.
    pub fn calls(&self) -> Vec<Cell> {
        let stops = |ships: &'a Command| Some(self.voyage(ships)?.stops(ships.cell()).map(|stop| stop.1));
        self.chart.view.commands.iter().filter(|ships| ships.kind().is_naval()).filter_map(stops).flatten().collect()
    }

    /// Those with the most room come first.
    pub fn free_flotillas(&self) -> Vec<ShipGroup<'a>> {
        let view = self.chart.view;
        let mut berths = BTreeMap::<(Cell, bool), Vec<&Command>>::new();
        for fleet in view.commands.iter().filter(|command| command.kind() == CommandKind::Fleet) {
            if self.voyage(fleet).is_none() && !self.on_the_way.contains_key(&fleet.id()) {
                let deep = view.draws_deep(view.flag_over(fleet.id()).unwrap_or(fleet.id()));
                berths.entry((fleet.cell(), deep)).or_default().push(fleet);
            }
        }
        let mut free: Vec<_> = berths.into_iter().map(|((_, deep), fleets)| ShipGroup { view, fleets, deep }).collect();
        free.sort_by_key(|flotilla| std::cmp::Reverse(flotilla.room()));
        free
    }
}
