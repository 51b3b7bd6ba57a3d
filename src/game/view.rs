use std::collections::BTreeMap;
use std::sync::Arc;

use crate::campaign::{Knowledge, Mailbag, Reinforcement, Score, Snapshot, Standing, score};
use crate::map::{Cell, TownId};
use crate::model::{Chain, ChainOfCommand, Command, CommandId, Day, Identity, Letter, Orders, Report, SideId, Theatre};

/// All that one side knows. The window, the order check, the forecast and the computer get nothing else.
#[derive(Clone, Debug)]
pub struct View {
    pub theatre: Arc<Theatre>,
    pub side: SideId,
    pub today: Day,
    /// Its own, in order of id.
    pub commands: Vec<Command>,
    /// Its own that are still to come.
    pub reinforcements: Vec<Reinforcement>,
    pub knowledge: Knowledge,
    pub post: Mailbag,
    pub standing: Standing,
    /// Where its commands are in contact, and since when.
    pub contacts: BTreeMap<Cell, Day>,
}

impl View {
    pub(super) fn new(theatre: Arc<Theatre>, side: SideId, mut state: Snapshot) -> Self {
        let occupied: std::collections::HashSet<Cell> = state.commands.iter().map(Command::cell).collect();
        state.contacts.retain(|cell, _| occupied.contains(cell));
        Self {
            theatre,
            side,
            today: state.day,
            commands: state.commands,
            reinforcements: state.reinforcements,
            knowledge: state.knowledge.swap_remove(side.index()),
            post: state.post.swap_remove(side.index()),
            standing: state.standings.swap_remove(side.index()),
            contacts: state.contacts,
        }
    }

    pub fn command(&self, id: CommandId) -> Option<&Command> {
        self.commands.binary_search_by_key(&id, Command::id).ok().map(|index| &self.commands[index])
    }

    pub fn commander(&self) -> Option<&Command> {
        self.command(self.standing.commander?)
    }

    pub fn divisions(&self) -> impl Iterator<Item = &Command> {
        self.commands.iter().filter(|command| command.kind().is_division())
    }

    pub fn town_of(&self, command: &Command) -> Option<TownId> {
        self.theatre.map.town_at(command.cell())
    }

    /// Its town, or from open country the one it would make for.
    pub fn setting_out_from(&self, command: &Command) -> Option<TownId> {
        self.theatre.setting_out_from(command.kind(), command.cell())
    }

    pub fn reports(&self) -> impl Iterator<Item = &Report> {
        self.knowledge.reports.values().flatten()
    }

    /// Whether a report is of enemy divisions, and recent enough for marches to go by.
    pub fn trusts(&self, report: &Report) -> bool {
        Knowledge::threatens(&self.theatre, self.side, report, self.today)
    }

    pub fn enemy_in(&self, town: TownId) -> bool {
        self.knowledge.enemy_at(&self.theatre, self.side, self.theatre.map[town].cell, self.today)
    }

    pub fn is_pinned(&self, command: &Command) -> bool {
        self.contacts.contains_key(&command.cell())
            && self.knowledge.enemy_at(&self.theatre, self.side, command.cell(), self.today)
    }

    pub fn owner(&self, town: TownId) -> Option<SideId> {
        self.knowledge.owners[town.index()]
    }

    pub fn is_friendly(&self, town: TownId) -> bool {
        self.owner(town).is_some_and(|owner| self.theatre.allied(self.side, owner))
    }

    pub fn is_base(&self, town: TownId) -> bool {
        crate::campaign::is_base(&self.theatre, &self.knowledge.owners, self.side, town)
    }

    pub fn is_hostile(&self, town: TownId) -> bool {
        self.owner(town).is_some_and(|owner| self.theatre.at_war(self.side, owner))
    }

    /// Any side's score, as far as this side knows it.
    pub fn score(&self, side: SideId) -> Score {
        score(&self.theatre, side, &self.knowledge.owners, |other| self.knowledge.losses[other.index()])
    }

    /// For each command, the latest movement order that was sent to it and does not hold yet.
    pub fn orders_on_the_way(&self) -> BTreeMap<CommandId, &Letter> {
        let trays = self.commands.iter().flat_map(|command| &command.orders.in_tray);
        let mut letters: Vec<&Letter> = self.post.couriers.iter().map(|courier| &courier.letter).chain(trays).collect();
        letters.retain(|letter| {
            letter.order.moves()
                && self.command(letter.order.command).is_some_and(|command| command.orders.serial < letter.serial)
        });
        letters.sort_by_key(|letter| letter.serial);
        letters.into_iter().map(|letter| (letter.order.command, letter)).collect()
    }
}

impl ChainOfCommand for View {
    fn link(&self, id: CommandId) -> Option<(&Identity, &Chain, &Orders)> {
        self.command(id).map(|command| (&command.identity, &command.chain, &command.orders))
    }
}
