//! A game that is played and questioned by name. When the test is over, it is replayed.

use crate::campaign::Standing;
use crate::game::{Concern, Forecast, Game, Refusal, Replay, View, check};
use crate::map::{Cell, LegId, TownId};
use crate::model::sheet::{self, Writer};
use crate::model::{
    ArmyState, BattleReport, CityNews, CityState, Command, CommandId, Delay, Disorder, Event, Happening, News, Options,
    Order, Report, Score, SideId, road_use,
};
use crate::scenario::Setup;

pub struct Table {
    pub game: Game,
}

impl Drop for Table {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.game.replay(), Replay::Matches { turns: self.game.turns_played() });
        }
    }
}

impl Table {
    pub fn new(setup: Setup, seed: u64) -> Self {
        Self { game: Game::new(setup, seed) }
    }

    /// Adds a sheet's orders for the coming turn. Semicolons may stand for line ends.
    pub fn write(&mut self, orders: &str) -> &mut Self {
        let entries = sheet::read(self.game.theatre(), &orders.replace(';', "\n")).unwrap();
        self.game.submit_sheet(&entries, true).unwrap();
        self
    }

    pub fn turn(&mut self, orders: &str) -> &mut Self {
        self.write(orders).game.resolve_turn();
        self
    }

    pub fn idle(&mut self, turns: u32) -> &mut Self {
        (0..turns).for_each(|_| self.game.resolve_turn());
        self
    }

    /// Goes on from a save of the game.
    pub fn reload(&mut self) {
        self.game = Game::from_save(&self.game.to_save()).unwrap();
    }

    /// Plays some turns, and gives the places where a command ends each.
    pub fn track(&mut self, name: &str, turns: u32) -> String {
        (0..turns).map(|_| self.idle(1).at(name)).collect::<Vec<_>>().join(" ")
    }

    pub fn side(&self, name: &str) -> SideId {
        self.game.theatre().side_named(name).unwrap()
    }

    pub fn id(&self, name: &str) -> CommandId {
        let (theatre, list) = (self.game.theatre(), &self.game.theatre().army_list);
        theatre.side_ids().find_map(|side| list.find(side, name).or(list.find_character(side, name))).expect(name)
    }

    pub fn town(&self, name: &str) -> TownId {
        self.game.theatre().map.town_named(name).expect(name)
    }

    /// Of a town, or of a hex written "3.4".
    pub fn cell(&self, place: &str) -> Cell {
        match place.split_once('.') {
            Some((col, row)) => Cell::new(col.parse().unwrap(), row.parse().unwrap()),
            None => self.game.theatre().map[self.town(place)].cell,
        }
    }

    pub fn leg(&self, from: &str, to: &str) -> LegId {
        self.game.theatre().map.leg_between(self.town(from), self.town(to)).unwrap()
    }

    pub fn find(&self, name: &str) -> Option<Command> {
        let id = self.id(name);
        self.game.snapshot().commands.into_iter().find(|command| command.id() == id)
    }

    pub fn command(&self, name: &str) -> Command {
        self.find(name).unwrap_or_else(|| panic!("{name} has been lost"))
    }

    /// Where each of the commands in "Foot1 Foot2" stands, or "lost".
    pub fn at(&self, names: &str) -> String {
        let place = |command: Command| self.game.theatre().map.place_name(command.cell()).replace("hex ", "");
        names.split(' ').map(|name| self.find(name).map_or("lost".into(), place)).collect::<Vec<_>>().join(" ")
    }

    pub fn owner(&self, town: &str) -> Option<&str> {
        self.game.snapshot().owners[self.town(town).index()].map(|side| self.game.theatre().side_name(side))
    }

    /// Of the last turn, like all the questions below.
    pub fn events(&self) -> &[Event] {
        &self.game.history().last().unwrap().events
    }

    pub fn news(&self, name: &str) -> Vec<News> {
        let all = self.events().iter().filter_map(|event| event.what.news());
        all.filter(|news| news.0 == self.id(name)).map(|news| news.1.clone()).collect()
    }

    pub fn waited(&self, name: &str) -> Option<Delay> {
        self.news(name).into_iter().find_map(|news| if let News::Waited(why) = news { Some(why) } else { None })
    }

    /// The days on which a command moved and where it ended each, as "2:B 4:7.2".
    pub fn moves(&self, name: &str) -> String {
        let moved = |event: &Event| {
            let (_, path) = event.what.movement().filter(|movement| movement.0 == self.id(name))?;
            let place = self.game.theatre().map.place_name(*path.stops.last()?).replace("hex ", "");
            Some(format!("{}:{place}", event.day.0))
        };
        self.events().iter().filter_map(moved).collect::<Vec<_>>().join(" ")
    }

    pub fn city_news(&self) -> Vec<CityNews> {
        let news =
            |event: &Event| if let Happening::City { news, .. } = &event.what { Some(news.clone()) } else { None };
        self.events().iter().filter_map(news).collect()
    }

    pub fn city(&self, town: &str) -> CityState {
        self.game.snapshot().cities[&self.town(town)]
    }

    pub fn standing(&self, side: &str) -> Standing {
        self.game.snapshot().standings.swap_remove(self.side(side).index())
    }

    pub fn army(&self, name: &str) -> ArmyState {
        let mut all = self.game.snapshot().standings.into_iter().flat_map(|standing| standing.armies);
        all.find(|army| self.game.theatre().army(army.army).name == name).expect(name)
    }

    pub fn score(&self, side: &str) -> Score {
        self.game.history().last().unwrap().scores[self.side(side).index()]
    }

    /// "Blue decisive broken", or "open".
    pub fn result(&self) -> String {
        self.game.outcome().map_or("open".into(), |outcome| {
            let winner = outcome.winner.map_or("nobody", |side| self.game.theatre().side_name(side));
            format!("{winner} {} {}", outcome.grade().name(), outcome.reason.name())
        })
    }

    pub fn supply(&self, name: &str) -> u8 {
        self.command(name).baggage.points(&self.game.theatre().rules)
    }

    pub fn men(&self, name: &str) -> u32 {
        self.find(name).map_or(0, |command| command.troops.men())
    }

    pub fn disorder(&self, name: &str) -> Vec<Disorder> {
        self.command(name).condition.disorder.iter().map(|count| count.0).collect()
    }

    /// The commands that marched, in the order they did.
    pub fn marchers(&self) -> String {
        let moved = self.events().iter().filter_map(|event| event.what.movement());
        moved.map(|(id, _)| self.game.theatre().command_name(id)).collect::<Vec<_>>().join(" ")
    }

    pub fn used(&self, from: &str, to: &str) -> usize {
        road_use(self.events()).get(&self.leg(from, to)).map_or(0, Vec::len)
    }

    pub fn battle(&self) -> Option<BattleReport> {
        self.events().iter().find_map(|event| match &event.what {
            Happening::Battle(report) => Some((**report).clone()),
            _ => None,
        })
    }

    pub fn saw(&self, matches: impl Fn(&Happening) -> bool) -> bool {
        self.events().iter().any(|event| matches(&event.what))
    }

    pub fn view(&self, side: &str) -> View {
        self.game.view(self.side(side))
    }

    /// What a side has heard of others in a place.
    pub fn report(&self, side: &str, place: &str) -> Option<Report> {
        self.view(side).reports().find(|report| report.cell == self.cell(place)).cloned()
    }

    pub fn order(&self, line: &str) -> Order {
        sheet::read_line(self.game.theatre(), Writer::Sheet(None), line).unwrap()
    }

    pub fn refusal(&self, line: &str) -> Option<Refusal> {
        let order = self.order(line);
        check(&self.game.view(self.game.theatre().army_list.side_of(order.command)), &order).err()
    }

    /// Of Blue's orders so far.
    pub fn forecast(&self) -> Forecast {
        Forecast::new(&self.view("Blue"), self.game.draft(self.side("Blue")))
    }

    pub fn concerns(&self) -> Vec<Concern> {
        self.forecast().warnings.iter().map(|warning| warning.concern).collect()
    }

    pub fn hashes(&self) -> Vec<String> {
        self.game.history().iter().map(|turn| turn.hash.clone()).collect()
    }
}
