//! The forecast of one fleet's or armada's voyage, which may run on beyond the days that are shown.

use super::{Forecast, View};
use crate::map::{Cell, TownId};
use crate::model::{Berth, ChainOfCommand, CommandId, Day, Happening, News, SeaNews};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crossing {
    /// When and where the last of the troops go aboard.
    pub embarks: Option<(Day, Cell)>,
    /// The regiments then aboard, and the most that the ships carry.
    pub load: Option<(u32, u32)>,
    /// When and whence the ships leave with them.
    pub sails: Option<(Day, Cell)>,
    /// The first landing.
    pub lands: Option<(Day, Cell)>,
    /// Each week's end that finds any of the ships at sea.
    pub at_sea: Vec<(Day, Cell, Berth)>,
    /// An unscouted city that would add the first of the other weeks to those, if it holds out.
    pub doubtful: Option<TownId>,
}

impl Forecast {
    pub fn crossing(&self, view: &View, ships: CommandId) -> Crossing {
        let (mut crossing, is_ours) = (Crossing::default(), |id| view.upward(id).any(|above| above == ships));
        for event in &self.at_sea {
            if let Some((moved, path)) =
                event.what.movement().filter(|_| crossing.embarks.is_some() && crossing.lands.is_none())
            {
                crossing.sails = crossing.sails.or((moved == ships).then_some((event.day, path.stops[0])));
            }
            let Happening::Command { command, at, news: News::Sea(news) } = &event.what else { continue };
            match *news {
                SeaNews::Embarked { ships, laden, capacity } if is_ours(ships) && crossing.lands.is_none() => {
                    crossing.embarks = Some((event.day, *at));
                    crossing.sails = None;
                    crossing.load = Some((laden, capacity));
                }
                SeaNews::Landed { ships } if is_ours(ships) => {
                    crossing.lands = crossing.lands.or(Some((event.day, *at)))
                }
                SeaNews::Upkeep { berth, .. } if berth.is_at_sea() && is_ours(*command) => {
                    crossing.at_sea.push((event.day, *at, berth));
                }
                SeaNews::Upkeep { .. } | SeaNews::EnteredPort if is_ours(*command) => {
                    crossing.doubtful = crossing.doubtful.or(view.unscouted_city_near(*at))
                }
                _ => {}
            }
        }
        crossing.at_sea.dedup_by_key(|week| week.0);
        crossing
    }
}
