//! A table's questions about ships and characters.

use super::Table;
use crate::model::sheet::{self, Writer, line_of};
use crate::model::{
    Berth, Character, CharacterNews, Failure, FleetReport, Happening, News, Obstacle, SeaFight, SeaNews, wording,
};

impl Table {
    pub fn squadrons(&self, fleet: &str) -> usize {
        self.find(fleet).map_or(0, |fleet| fleet.ships.squadrons.len())
    }

    pub fn regiments(&self, division: &str) -> usize {
        self.find(division).map_or(0, |division| division.troops.regiments.len())
    }

    /// In port, or in garrison.
    pub fn is_inside(&self, name: &str) -> bool {
        self.command(name).position.in_garrison
    }

    pub fn carrier(&self, name: &str) -> Option<&str> {
        self.command(name).position.aboard.map(|ships| self.game.theatre().command_name(ships))
    }

    pub fn talents(&self, side: &str) -> u32 {
        self.standing(side).treasury
    }

    /// The day of the last turn's first event of a JSON kind about a command.
    pub fn day_of(&self, name: &str, kind: &str) -> Option<u32> {
        let is_about = |what: &Happening| what.news().is_some_and(|news| news.0 == self.id(name));
        self.events().iter().find(|event| event.what.kind() == kind && is_about(&event.what)).map(|event| event.day.0)
    }

    /// Where a fleet ended the week, what that cost, and whether it was paid.
    pub fn upkeep(&self, fleet: &str) -> Option<(Berth, u32, bool)> {
        self.news(fleet).into_iter().find_map(|news| match news {
            News::Sea(SeaNews::Upkeep { berth, talents, paid }) => Some((berth, talents, paid)),
            _ => None,
        })
    }

    pub fn obstacle(&self, name: &str) -> Option<Obstacle> {
        self.news(name).into_iter().find_map(|news| if let News::Undone { why, .. } = news { Some(why) } else { None })
    }

    pub fn sea_fight(&self) -> Option<SeaFight> {
        self.events().iter().find_map(|event| match &event.what {
            Happening::SeaFight(fight) => Some((**fight).clone()),
            _ => None,
        })
    }

    pub fn fleet_report(&self, side: &str, place: &str) -> Option<FleetReport> {
        self.view(side).fleet_reports().find(|report| report.cell == self.cell(place)).cloned()
    }

    pub fn character(&self, name: &str) -> Character {
        self.game.snapshot().characters.into_iter().find(|character| character.id == self.id(name)).expect(name)
    }

    /// Where each of the characters in "Ney Foy" is.
    pub fn whereabouts(&self, names: &str) -> String {
        let place = |name| self.game.theatre().map.place_name(self.character(name).cell).replace("hex ", "");
        names.split(' ').map(place).collect::<Vec<_>>().join(" ")
    }

    /// In words, as "leads Foot".
    pub fn post(&self, name: &str) -> String {
        wording::posting(self.game.theatre(), &self.character(name))
    }

    pub fn failure(&self, name: &str) -> Option<Failure> {
        let failure = |news| if let News::Character(CharacterNews::Failed(why)) = news { Some(why) } else { None };
        self.news(name).into_iter().find_map(failure)
    }

    /// The last turn's events as they are told.
    pub fn dispatches(&self) -> Vec<String> {
        self.events().iter().map(|event| wording::event(self.game.theatre(), &event.what)).collect()
    }

    pub fn written_back(&self, line: &str) -> String {
        line_of(self.game.theatre(), &self.order(line))
    }

    /// Why a line cannot be read, or is refused.
    pub fn objection(&self, line: &str) -> Option<String> {
        match sheet::read_line(self.game.theatre(), Writer::Sheet(None), line) {
            Ok(order) => self.refusal(line).map(|refusal| refusal.explain(self.game.theatre(), &order)),
            Err(cause) => Some(cause),
        }
    }

    /// Each line with a part of what is said against it.
    pub fn assert_objections(&self, cases: &[(&str, &str)]) {
        let said = cases.iter().map(|&(line, cause)| (line, cause, self.objection(line).unwrap_or_default()));
        let wrong: Vec<_> = said.filter(|case| !case.2.contains(case.1)).collect();
        assert!(wrong.is_empty(), "{wrong:#?}");
    }
}
