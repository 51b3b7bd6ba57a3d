//! The day's books of ships and characters.

use std::collections::{BTreeMap, BTreeSet};

use super::{Daybook, everyone};
use crate::campaign::Snapshot;
use crate::map::Cell;
use crate::model::{
    Chain, ChainOfCommand, CharacterNews, Command, CommandId, CommandKind, Day, Happening, Identity, LeaderFate, News,
    OrdersInForce, Posting, Rules, SeaNews, ShipTypeId, Shipping, Ships, Wreck,
};

#[derive(Clone, Debug, Default, PartialEq)]
struct Register {
    squadrons: BTreeMap<CommandId, ShipTypeId>,
    prizes: Vec<ShipTypeId>,
}

fn registers(state: &Snapshot) -> BTreeMap<CommandId, Register> {
    let register = |ships: &Ships| Register {
        squadrons: ships.squadrons.iter().map(|squadron| (squadron.id, squadron.kind)).collect(),
        prizes: ships.prizes.clone(),
    };
    let fleets = everyone(state).filter(|unit| unit.kind() == CommandKind::Fleet);
    fleets.map(|fleet| (fleet.id(), register(&fleet.ships))).collect()
}

/// The fleets' registers, as the events change them.
#[derive(Default)]
struct Books {
    fleets: BTreeMap<CommandId, Register>,
    /// Of the fight being told of.
    victors: Vec<CommandId>,
    /// Prizes taken in a harbour, which are sold on the spot.
    in_harbour: Vec<ShipTypeId>,
}

impl Books {
    fn of(&mut self, fleet: CommandId) -> &mut Register {
        self.fleets.get_mut(&fleet).expect("the fleet is on the books")
    }

    fn award(&mut self, prizes: Vec<ShipTypeId>) {
        let is_afloat = |id: &&CommandId| self.fleets.get(id).is_some_and(|fleet| !fleet.squadrons.is_empty());
        match self.victors.iter().find(is_afloat) {
            Some(&captor) => self.of(captor).prizes.extend(prizes),
            None => self.in_harbour.extend(prizes),
        }
    }

    fn transfer(&mut self, squadron: CommandId, to: CommandId) {
        let kind = self.fleets.values_mut().find_map(|fleet| fleet.squadrons.remove(&squadron)).unwrap();
        self.fleets.entry(to).or_default().squadrons.insert(squadron, kind);
    }

    fn enter(&mut self, rules: &Rules, id: CommandId, news: &News) {
        match *news {
            News::Sea(SeaNews::Lost { ref squadrons, men, how }) => {
                let hulls: Vec<_> = squadrons.iter().map(|lost| self.of(id).squadrons.remove(lost).unwrap()).collect();
                assert_eq!(men, hulls.iter().map(|&kind| u32::from(rules.ship_type(kind).men)).sum::<u32>());
                self.award(if matches!(how, Wreck::Taken(_)) { hulls } else { Vec::new() });
            }
            News::Sea(SeaNews::Captured { .. }) => {
                let prizes = std::mem::take(&mut self.of(id).prizes);
                self.award(prizes);
            }
            News::Sea(SeaNews::PrizesSold { squadrons, talents, .. }) => {
                let prizes = [std::mem::take(&mut self.of(id).prizes), std::mem::take(&mut self.in_harbour)].concat();
                let cost: u32 = prizes.iter().map(|&kind| u32::from(rules.ship_type(kind).cost)).sum();
                assert_eq!((squadrons as usize, talents), (prizes.len(), cost / 2));
            }
            News::Sea(SeaNews::Formed { .. }) => self.transfer(id, id),
            News::Joined(host) => match self.fleets.remove(&id) {
                Some(Register { squadrons, prizes }) => {
                    self.of(host).squadrons.extend(squadrons);
                    self.of(host).prizes.extend(prizes);
                }
                None => self.transfer(id, host),
            },
            News::Lost { .. } => assert!(self.fleets.remove(&id).is_none_or(|fleet| fleet.squadrons.is_empty())),
            _ => {}
        }
    }
}

impl Daybook<'_> {
    pub fn tonight(&self, id: CommandId) -> Option<&Command> {
        self.after.commands.iter().find(|command| command.id() == id)
    }

    pub fn crews_lost(&self) -> u64 {
        let crews = |state| everyone(state).map(|unit| u64::from(unit.ships.crews(self.rules()))).sum::<u64>();
        crews(self.before) - crews(self.after)
    }

    pub fn squadrons_and_prizes_are_conserved(&self) {
        let mut books = Books { fleets: registers(self.before), ..Books::default() };
        let mut fought_at = None;
        for event in self.events {
            match &event.what {
                Happening::SeaFight(fight) => {
                    books.victors = fight.forces[0].fleets.clone();
                    fought_at = Some(fight.cell);
                }
                Happening::Command { command, at, news } if self.theatre.army_list.is_naval(*command) => {
                    books.victors.retain(|_| fought_at == Some(*at));
                    books.enter(self.rules(), *command, news);
                }
                Happening::Capture { .. } => books.victors.clear(),
                _ => {}
            }
        }
        assert_eq!((books.fleets, books.in_harbour), (registers(self.after), Vec::new()));
    }

    pub fn ships_are_afloat_and_not_overfull(&self) {
        let (map, owners) = (&self.theatre.map, &self.after.owners);
        for unit in &self.after.commands {
            let (id, cell) = (unit.id(), unit.cell());
            if unit.kind().is_naval() {
                assert!(map.floats(cell) && !(map.is_inland_water(cell) && self.draws_deep(id)), "{unit:?}");
                assert!(!self.fleets_of(id).is_empty() && self.laden(id) <= self.capacity(id), "{unit:?}");
                assert!(unit.ships.squadrons.len() <= Ships::MOST_SQUADRONS);
                assert!(!unit.position.in_garrison || self.theatre.is_friendly_port(owners, unit.identity.side, cell));
            } else {
                let carrier = unit.position.aboard.map(|ships| self.tonight(ships).map(Command::cell));
                assert!(carrier.map_or(map.is_land(cell), |ships| ships == Some(cell)), "{unit:?}");
            }
        }
    }

    /// N2: a day's points, and what was saved toward the dearest thing that they buy.
    pub fn no_fleet_outsails_the_wind(&self) {
        let most = self.before.weather.allowance(self.theatre) + u32::from(self.rules().rough_loading_cost) * Day::WEEK;
        let mut spent = BTreeMap::<CommandId, u32>::new();
        for (id, news) in
            self.news().filter(|news| self.tonight(news.0).is_some_and(|unit| unit.kind() == CommandKind::Fleet))
        {
            if let News::Marched(marched) = news {
                let costs =
                    marched.path.stops.windows(2).map(|step| self.theatre.sailing_cost(false, step[0], step[1]));
                *spent.entry(id).or_default() += Day::WEEK * costs.map(Option::unwrap).sum::<u32>();
            }
        }
        assert!(spent.values().all(|&points| points < most), "{spent:?}");
    }

    pub fn characters_keep_to_their_posts(&self) {
        let falls =
            |news: &News| matches!(news, News::Character(CharacterNews::Fell(fate)) if *fate != LeaderFate::Wounded);
        let fallen: BTreeSet<CommandId> = self.news().filter(|news| falls(news.1)).map(|news| news.0).collect();
        let at = |post| self.after.characters.iter().filter(move |other| other.post == post);
        for (was, is) in self.before.characters.iter().zip(&self.after.characters) {
            assert_eq!(is.is_active(), was.is_active() && !fallen.contains(&is.id), "{is:?}");
            let serves_with = |id| everyone(self.after).find(|unit| unit.id() == id);
            let is_beside =
                |id| serves_with(id).is_some() && self.tonight(id).is_none_or(|unit| unit.cell() == is.cell);
            let is_in_place = match is.post {
                Posting::Leads(id) => {
                    is_beside(id) && serves_with(id).unwrap().chain.leader == is.as_leader(self.theatre)
                }
                Posting::With(id) => is_beside(id),
                Posting::Member(head) => at(Posting::Heads).any(|other| (other.id, other.cell) == (head, is.cell)),
                Posting::Heads => (1..=8).contains(&at(Posting::Member(is.id)).count()),
                Posting::Alone => self.theatre.map.is_land(is.cell),
                Posting::Gone(_) => true,
            };
            assert!(is_in_place, "{is:?}");
        }
        let has_a_character = |unit: &Command| at(Posting::Leads(unit.id())).count() == 1;
        assert!(self.after.commands.iter().all(|unit| unit.chain.leader.name.is_empty() != has_a_character(unit)));
    }
}

impl ChainOfCommand for Daybook<'_> {
    fn link(&self, id: CommandId) -> Option<(&Identity, &Chain, &OrdersInForce)> {
        self.tonight(id).map(|unit| (&unit.identity, &unit.chain, &unit.orders))
    }
}

impl Shipping for Daybook<'_> {
    fn rules(&self) -> &Rules {
        &self.theatre.rules
    }

    fn hull(&self, id: CommandId) -> Option<(&Ships, Cell)> {
        self.tonight(id).map(|unit| (&unit.ships, unit.cell()))
    }

    fn passengers(&self, carrier: CommandId) -> Vec<(CommandId, u32)> {
        self.after.commands.iter().filter_map(|unit| unit.as_passenger_of(carrier)).collect()
    }
}
