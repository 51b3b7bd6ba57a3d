//! The side's ships and passengers at one moment: tonight, on a day of the forecast, or during a playback.

use std::collections::BTreeMap;

use crate::app::theme::{Face, Flotilla};
use crate::game::View;
use crate::model::{Catalogue, CommandId, CommandKind, News, SeaNews, Shipping};

#[derive(Clone, Default)]
pub struct Navy {
    rig: Catalogue,
    hulls: BTreeMap<CommandId, Hull>,
    /// Each passenger's ships.
    aboard: BTreeMap<CommandId, CommandId>,
}

#[derive(Clone, Default)]
struct Hull {
    /// The armada that it sails with.
    flag: Option<CommandId>,
    squadrons: u32,
    prizes: bool,
    in_port: bool,
}

impl Navy {
    pub fn of(view: &View) -> Self {
        let all = || view.commands.iter().chain(view.reinforcements.iter().map(|coming| &coming.command));
        let hulls = all().filter(|command| command.kind().is_naval()).map(|command| {
            let hull = Hull {
                flag: view.flag_over(command.id()),
                squadrons: command.ships.squadrons.len() as u32,
                prizes: !command.ships.prizes.is_empty(),
                in_port: command.position.in_garrison,
            };
            (command.id(), hull)
        });
        let aboard = all().filter_map(|command| Some((command.id(), command.position.aboard?)));
        Self { rig: view.theatre.rules.catalogue, hulls: hulls.collect(), aboard: aboard.collect() }
    }

    pub fn note(&mut self, id: CommandId, news: &News) {
        match *news {
            News::Sea(SeaNews::Embarked { ships, .. }) => _ = self.aboard.insert(id, ships),
            News::Sea(SeaNews::Landed { .. }) | News::Lost { .. } => _ = self.aboard.remove(&id),
            News::Sea(SeaNews::EnteredPort) => self.change(id, |hull| hull.in_port = true),
            News::Sea(SeaNews::LeftPort) => self.change(id, |hull| hull.in_port = false),
            News::Sea(SeaNews::PrizesSold { .. }) => self.change(id, |hull| hull.prizes = false),
            News::Sea(SeaNews::Lost { ref squadrons, .. }) => {
                self.change(id, |hull| hull.squadrons = hull.squadrons.saturating_sub(squadrons.len() as u32));
            }
            News::Sea(SeaNews::Formed { from, .. }) => {
                self.change(from, |hull| hull.squadrons = hull.squadrons.saturating_sub(1));
                self.hulls.insert(id, Hull { squadrons: 1, in_port: self.is_in_port(from), ..Hull::default() });
            }
            News::Joined(fleet) => {
                let squadrons = self.hulls.remove(&id).map_or(0, |hull| hull.squadrons);
                self.change(fleet, |hull| hull.squadrons += squadrons);
            }
            _ => {}
        }
    }

    /// Steps back over some news, as far as who was aboard and who in port.
    pub fn take_back(&mut self, id: CommandId, news: &News) {
        match *news {
            News::Sea(SeaNews::Embarked { .. }) => _ = self.aboard.remove(&id),
            News::Sea(SeaNews::Landed { ships }) => _ = self.aboard.insert(id, ships),
            News::Sea(SeaNews::EnteredPort) => self.change(id, |hull| hull.in_port = false),
            News::Sea(SeaNews::LeftPort) => self.change(id, |hull| hull.in_port = true),
            _ => {}
        }
    }

    fn change(&mut self, id: CommandId, change: impl FnOnce(&mut Hull)) {
        self.hulls.entry(id).and_modify(change);
    }

    pub fn is_in_port(&self, ships: CommandId) -> bool {
        self.hulls.get(&ships).is_some_and(|hull| hull.in_port)
    }

    pub fn carrier_of(&self, passenger: CommandId) -> Option<CommandId> {
        self.aboard.get(&passenger).copied()
    }

    pub fn passengers(&self, ships: CommandId) -> impl Iterator<Item = CommandId> {
        self.aboard.iter().filter(move |entry| *entry.1 == ships).map(|entry| *entry.0)
    }

    pub fn face(&self, id: CommandId, kind: CommandKind) -> Face {
        if !kind.is_naval() {
            return Face::Troops(Some(kind));
        }
        let fleets = self.hulls.iter().filter(|&(&other, hull)| other == id || hull.flag == Some(id));
        Face::Ships(Flotilla {
            rig: self.rig,
            armada: kind == CommandKind::Armada,
            squadrons: fleets.map(|fleet| fleet.1.squadrons).reduce(|sum, more| sum + more).filter(|&sum| sum > 0),
            troops: self.passengers(id).next().is_some(),
            prizes: self.hulls.get(&id).is_some_and(|hull| hull.prizes),
        })
    }
}
