//! Z2: what a side takes the others' troops and generals for.

use super::View;
use crate::model::{Leader, Regiment, Report, Repute, SideId};

/// Troops that it has looked at count for so many times as much as its own, which it supposes the rest to be like.
const SEEN: u64 = 10;
/// A force with this part of its own numbers is supposed to have its army's commander with it.
const WITH_THE_CHIEF: u64 = 3;

pub struct Reputes {
    /// By side, with its armies' commanders.
    sides: Vec<Repute>,
    own_men: u64,
}

impl Reputes {
    pub fn new(view: &View) -> Self {
        let (theatre, regiments) = (&view.theatre, || view.divisions().flat_map(|it| &it.troops.regiments));
        let own_men: u64 = regiments().map(|regiment| u64::from(regiment.men)).sum();
        let own_worth = regiments().map(|regiment| regiment.worth(&theatre.rules)).sum::<u64>() / Regiment::PLAIN_MAN;
        let repute = |side| {
            let (men, worth) = view.knowledge.met.get(&side).copied().unwrap_or_default();
            let troops = (100 * (own_worth + SEEN * worth)).checked_div(own_men + SEEN * men).unwrap_or(100);
            let chiefs = || theatre.armies_of(side).map(|army| usize::from(theatre.army(army).reputation));
            Repute { troops: troops as u16, general: chiefs().sum::<usize>().div_ceil(chiefs().count().max(1)) as u8 }
        };
        Self { sides: theatre.side_ids().map(repute).collect(), own_men }
    }

    /// Of so many men whom it has had no close look at. The more they are, the likelier their army's commander is to lead them.
    pub fn supposed(&self, side: SideId, men: u64) -> Repute {
        let Repute { troops, general } = self.sides[side.index()];
        let whole = (self.own_men / WITH_THE_CHIEF).max(1);
        let led = men.min(whole);
        let rating = u64::from(general) * led + u64::from(Leader::AVERAGE) * (whole - led);
        Repute { troops, general: ((rating + whole / 2) / whole) as u8 }
    }

    pub fn of(&self, report: &Report) -> Repute {
        let seen = report.estimate.and_then(|estimate| estimate.repute);
        seen.unwrap_or_else(|| self.supposed(report.side, report.likely_men().into()))
    }
}
