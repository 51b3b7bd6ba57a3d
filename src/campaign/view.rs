//! All that one side knows. The window, the order check, the forecast, the corps commanders and the computer get nothing else.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::{Knowledge, Mailbag, Reinforcement, Snapshot, Standing, Viewpoint, is_base};
use crate::map::{Cell, TownId};
use crate::model::{
    BridgeJob, BridgeWork, Chain, ChainOfCommand, Character, CityState, Command, CommandId, Day, FleetReport, Going,
    Identity, Leader, Letter, Order, OrdersInForce, Report, Rules, Score, Shipping, Ships, SideId, Theatre, Trace,
    Verb, Weather, about_average,
};

#[derive(Clone, Debug)]
pub struct View {
    pub theatre: Arc<Theatre>,
    pub side: SideId,
    pub today: Day,
    /// Its own, in order of id.
    pub commands: Vec<Command>,
    /// Its own, in order of id, with the dead and the captured.
    pub characters: Vec<Character>,
    /// That of the last week to have ended.
    pub weather: Weather,
    /// Its own that are still to come.
    pub reinforcements: Vec<Reinforcement>,
    pub knowledge: Knowledge,
    /// Read from past turns, so only a view of a game in play has any.
    pub traces: Vec<Trace>,
    pub post: Mailbag,
    pub standing: Standing,
    /// Where its commands are in contact, and since when.
    pub contacts: BTreeMap<Cell, Day>,
}

impl View {
    pub fn new(theatre: Arc<Theatre>, side: SideId, mut state: Snapshot) -> Self {
        let occupied: HashSet<Cell> =
            state.commands.iter().filter(|command| !command.is_afloat()).map(Command::cell).collect();
        state.contacts.retain(|cell, _| occupied.contains(cell));
        Self {
            theatre: theatre.with_closures(&state.closures),
            side,
            today: state.day,
            commands: state.commands,
            characters: state.characters,
            weather: state.weather,
            reinforcements: state.reinforcements,
            knowledge: state.knowledge.swap_remove(side.index()),
            traces: Vec::new(),
            post: state.post.swap_remove(side.index()),
            standing: state.standings.swap_remove(side.index()),
            contacts: state.contacts,
        }
    }

    fn viewpoint(&self) -> Viewpoint<'_> {
        Viewpoint { knowledge: &self.knowledge, theatre: &self.theatre, side: self.side, today: self.today }
    }

    pub fn command(&self, id: CommandId) -> Option<&Command> {
        self.commands.binary_search_by_key(&id, Command::id).ok().map(|index| &self.commands[index])
    }

    /// The division that a regiment is serving in.
    pub fn division_of(&self, regiment: CommandId) -> Option<&Command> {
        let first = self.command(self.theatre.army_list.first_division(regiment)?);
        first.into_iter().chain(self.divisions()).find(|division| division.troops.regiment(regiment).is_some())
    }

    /// The fleet that a squadron is serving in.
    pub fn fleet_of(&self, squadron: CommandId) -> Option<&Command> {
        let is_one = self.theatre.army_list.is_squadron(squadron);
        is_one.then(|| self.commands.iter().find(|fleet| fleet.ships.squadron(squadron).is_some()))?
    }

    /// A command, or a regiment or squadron as it would be on leaving its division or fleet (M5).
    pub fn subject(&self, id: CommandId) -> Option<Cow<'_, Command>> {
        if let Some(command) = self.command(id) {
            return Some(Cow::Borrowed(command));
        }
        if let Some(fleet) = self.fleet_of(id) {
            return Some(Cow::Owned(Command::fleet_of(fleet.ships.squadron(id)?, self.side, &fleet.position)));
        }
        let division = self.division_of(id)?;
        Some(Cow::Owned(Command::detached(division.troops.regiment(id)?.clone(), self.side, &division.position)))
    }

    /// The same view with only some of its commands, for planning one part of the war.
    pub fn with_only(&self, keeps: impl Fn(&Command) -> bool) -> Self {
        let mut view = self.clone();
        view.commands.retain(&keeps);
        let is_kept = |id: &CommandId| self.command(*id).is_some_and(&keeps);
        for command in &mut view.commands {
            command.chain.subordinates.retain(is_kept);
            command.chain.superior.take_if(|superior| !is_kept(superior));
        }
        view
    }

    pub fn character(&self, id: CommandId) -> Option<&Character> {
        self.characters.binary_search_by_key(&id, |character| character.id).ok().map(|index| &self.characters[index])
    }

    /// Where couriers start from.
    pub fn seat(&self) -> Option<Cell> {
        let chief = self.standing.chief.and_then(|id| self.character(id)).map(|chief| chief.cell);
        chief.or_else(|| self.commander().map(Command::cell))
    }

    /// Whether a fleet, or any fleet of an armada, is too deep for a river.
    pub fn sails_deep(&self, ships: &Command) -> bool {
        ships.ships.is_deep(self.rules())
            || self.ships_under(ships.id()).into_iter().any(|fleet| self.draws_deep(fleet))
    }

    /// The route that `sail` would take tonight from a hex, without its start.
    pub fn best_course(&self, ships: &Command, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let astern = ships.ships.astern.filter(|_| from == ships.cell());
        self.viewpoint().best_course(self.sails_deep(ships), astern, from, to)
    }

    pub fn is_friendly_port(&self, cell: Cell) -> bool {
        self.theatre.is_friendly_port(&self.knowledge.owners, self.side, cell)
    }

    /// A hostile city with no recent report, which a forecast supposes empty.
    pub fn is_unscouted(&self, city: TownId) -> bool {
        let stale = self.knowledge.looked[city.index()].is_none_or(|day| !self.is_recent(day));
        stale && self.is_hostile(city) && !self.enemy_in(city)
    }

    /// N5: such a city whose garrison, if it has one, would keep ships in a hex from the shore.
    pub fn unscouted_city_near(&self, cell: Cell) -> Option<TownId> {
        let map = &self.theatre.map;
        let is_near = |town: TownId| {
            !map.is_navigable_river(cell) && map[town].cell.distance(cell) <= self.rules().hostile_coast.into()
        };
        let garrisoned = map.cities().filter(|(_, city)| city.garrison > 0);
        garrisoned.map(|(town, _)| town).find(|&town| is_near(town) && self.is_unscouted(town))
    }

    pub fn fleet_reports(&self) -> impl Iterator<Item = &FleetReport> {
        self.knowledge.fleets.values().flatten()
    }

    /// In 100, that the week now beginning or under way sinks ships.
    pub fn chance_of_a_gale(&self) -> u32 {
        self.weather.chance_of_a_gale(&self.theatre, self.today.next().end_of_week())
    }

    /// How a command crosses country, alone or with `all` that is under it.
    pub fn going(&self, command: &Command, all: bool) -> Going {
        let under = if all { self.field_force_under(command.id()) } else { Vec::new() };
        let others = under.into_iter().filter_map(|id| self.command(id));
        others.map(|other| other.going(self.rules())).fold(command.going(self.rules()), Going::min)
    }

    /// M3: the route that `go` would take tonight, without its start.
    pub fn best_way(&self, going: Going, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        self.viewpoint().best_way(going.gait, from, to)
    }

    /// As it was when last heard of.
    pub fn city(&self, town: TownId) -> Option<&CityState> {
        self.knowledge.cities.get(&town)
    }

    pub fn is_our_city(&self, town: TownId) -> bool {
        self.theatre.map[town].city.is_some() && self.is_friendly(town)
    }

    /// How many more of its regiments a city could take behind its walls, counting those on their way.
    pub fn garrison_room(&self, city: TownId) -> usize {
        let town = &self.theatre.map[city];
        let inside = self.commands.iter().filter(|command| command.position.in_garrison && command.cell() == town.cell);
        let regiments: usize = inside.map(|command| command.troops.regiments.len()).sum();
        let sent = self.reinforcements.iter().filter(|coming| coming.is_sent_to(town.cell)).count();
        town.city.map_or(0, |city| usize::from(city.garrison).saturating_sub(regiments + sent))
    }

    /// The report of a hostile garrison in a town, if it has no army outside it.
    pub fn garrison_in(&self, town: TownId) -> Option<&Report> {
        let reports = self.knowledge.reports.get(&self.theatre.map[town].cell)?;
        reports.iter().find(|report| report.in_garrison && self.trusts(report))
    }

    pub fn at_war(&self, one: SideId, other: SideId) -> bool {
        self.knowledge.relations.at_war(one, other)
    }

    /// Whether a day to come is in the turn for which orders are being written.
    pub fn is_this_turn(&self, day: Day) -> bool {
        day.since(self.today) <= self.theatre.calendar.turn.days()
    }

    /// For the computer when it plays this side.
    pub fn doctrine(&self) -> &crate::model::Doctrine {
        let side = &self.theatre.sides[self.side.index()];
        self.knowledge.told.doctrine.map_or(&side.doctrine, |nth| &side.later_doctrines[nth])
    }

    pub fn commander(&self) -> Option<&Command> {
        self.command(self.standing.commander?)
    }

    /// W3: the most senior of a division's superiors that is in its hex.
    pub fn general_with(&self, division: &Command) -> Option<&Command> {
        let superiors = self.upward(division.id()).skip(1).filter_map(|id| self.command(id));
        superiors.filter(|above| above.cell() == division.cell()).last()
    }

    /// Per cent of its power that a division has under that general, or else under its own leader.
    pub fn leadership(&self, division: &Command) -> u32 {
        let rating = self.general_with(division).unwrap_or(division).chain.leader.command;
        about_average(division.condition.rating(rating), Leader::AVERAGE, self.rules().rating_step)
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

    pub fn halts_at(&self, command: &Command, order: &Order) -> Option<TownId> {
        command.orders.halt_under(&self.theatre.map, command.cell(), order)
    }

    /// None if the order would take the command to no such bridge.
    pub fn bridge_job(&self, command: &Command, order: &Order, work: BridgeWork, toward: TownId) -> Option<BridgeJob> {
        command.orders.bridge_job(&self.theatre.map, command.cell(), order, work, toward)
    }

    pub fn reports(&self) -> impl Iterator<Item = &Report> {
        self.knowledge.reports.values().flatten()
    }

    /// Whether a report is of enemy divisions, and recent enough for marches to go by.
    pub fn trusts(&self, report: &Report) -> bool {
        self.knowledge.threatens(&self.theatre, self.side, report, self.today)
    }

    /// Whether what was seen on a day is recent enough to go by.
    pub fn is_recent(&self, day: Day) -> bool {
        self.today.since(day) <= self.theatre.rules.report_trusted_days.into()
    }

    /// B1: whether an order sends a command at `from` against a known enemy.
    pub fn is_against_the_enemy(&self, verb: &Verb, from: Cell) -> bool {
        self.viewpoint().is_against_the_enemy(verb, from)
    }

    pub fn enemy_in(&self, town: TownId) -> bool {
        self.viewpoint().enemy_at(self.theatre.map[town].cell)
    }

    /// In contact, or in a garrison with the enemy outside.
    pub fn is_pinned(&self, command: &Command) -> bool {
        let mut reports = self.knowledge.reports.get(&command.cell()).into_iter().flatten();
        let faces_them =
            self.contacts.contains_key(&command.cell()) || self.theatre.map.city_at(command.cell()).is_some();
        !command.is_afloat() && faces_them && reports.any(|report| self.trusts(report) && !report.in_garrison)
    }

    /// Whether the sides have faced each other in a hex for a day or more.
    pub fn is_a_stand_off(&self, cell: Cell) -> bool {
        self.contacts.get(&cell).is_some_and(|&met| met < self.today)
    }

    pub fn owner(&self, town: TownId) -> Option<SideId> {
        self.knowledge.owners[town.index()]
    }

    pub fn is_friendly(&self, town: TownId) -> bool {
        self.theatre.is_friend(self.side, self.owner(town))
    }

    pub fn is_base(&self, town: TownId) -> bool {
        is_base(&self.theatre, &self.knowledge.owners, self.side, town)
    }

    pub fn is_hostile(&self, town: TownId) -> bool {
        self.owner(town).is_some_and(|owner| self.at_war(self.side, owner))
    }

    /// That of any side and its allies, as far as this side knows it.
    pub fn score(&self, side: SideId) -> Score {
        let Knowledge { relations, board, losses, .. } = &self.knowledge;
        board.score(&self.theatre, relations, side, |other| losses[other.index()])
    }

    /// Every order that has been sent and does not hold yet: with a courier, or waiting in a tray.
    pub fn letters(&self) -> impl Iterator<Item = &Letter> {
        let trays = self.commands.iter().flat_map(|command| &command.orders.in_tray);
        self.post.couriers.iter().map(|courier| &courier.letter).chain(trays)
    }

    /// For each command, the latest movement order that was sent to it and does not hold yet.
    pub fn orders_on_the_way(&self) -> BTreeMap<CommandId, &Letter> {
        let mut letters: Vec<&Letter> = self.letters().collect();
        letters.retain(|letter| {
            letter.order.moves()
                && self.command(letter.order.command).is_some_and(|command| command.orders.serial < letter.serial)
        });
        letters.sort_by_key(|letter| letter.serial);
        letters.into_iter().map(|letter| (letter.order.command, letter)).collect()
    }
}

impl ChainOfCommand for View {
    fn link(&self, id: CommandId) -> Option<(&Identity, &Chain, &OrdersInForce)> {
        self.command(id).map(|command| (&command.identity, &command.chain, &command.orders))
    }
}

impl Shipping for View {
    fn rules(&self) -> &Rules {
        &self.theatre.rules
    }

    fn hull(&self, id: CommandId) -> Option<(&Ships, Cell)> {
        self.command(id).map(|command| (&command.ships, command.cell()))
    }

    fn passengers(&self, carrier: CommandId) -> Vec<(CommandId, u32)> {
        self.commands.iter().filter_map(|command| command.as_passenger_of(carrier)).collect()
    }
}
