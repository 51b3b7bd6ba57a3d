//! Which troops go by sea, where they embark, and in whose holds.

use std::cmp::Reverse;

use super::Admiralty;
use super::flotilla::{ShipGroup, is_battle_fleet};
use super::landing::{Hindrance, Landing};
use super::reckoning::Reckoning;
use super::shores::Land;
use crate::ai::estimate::roads::obeyed_from;
use crate::ai::estimate::strength::{Force, main_body};
use crate::ai::estimate::walls::is_standing_garrison;
use crate::game::View;
use crate::map::Cell;
use crate::model::{Call, ChainOfCommand, Command, CommandId, CommandKind, Day, Shipping};

/// The days that ships wait at the quay for a division.
const LONGEST_WAIT: u32 = 7;
/// A division of no more than one part in so many of the army is left to hold a conquest.
const GARRISON_PART: u64 = 8;
/// An army with a war to fight spares one part in so many of its men for a descent; twice that if they are idle.
const SPARED_PART: u64 = 4;

/// Each command with the fleet that carries it.
type Berths<'a> = Vec<(&'a Command, CommandId)>;

pub struct Lift<'a> {
    pub quay: Cell,
    pub berths: Berths<'a>,
    pub landing: Landing<'a>,
}

impl<'a> Admiralty<'a> {
    /// The best use of empty ships as transports. Troops who have no war to walk to come first.
    pub fn crossing(&self, flotilla: &ShipGroup<'a>) -> Result<Lift<'a>, Hindrance> {
        let mut lands: Vec<_> =
            self.shores.occupied().into_iter().map(|land| (self.shores.has_work(self.survey, land), land)).collect();
        lands.sort_by_cached_key(|&(has_work, land)| {
            (has_work, Reverse(Force::of(self.view, self.spare(land, has_work)).men))
        });
        let mut hindrance = Hindrance::NowhereToGo;
        for (has_work, land) in lands {
            let mut spare = self.spare(land, has_work);
            // A descent takes no more than it needs, the nearest first.
            spare.sort_by_key(|division| (division.cell().distance(flotilla.cell()), division.troops.men()));
            let field = Force::of(self.view, self.shores.troops(land).filter(|troops| !troops.position.in_garrison));
            let parties = (if has_work { 1 } else { spare.len().max(1) }..=spare.len()).map(|count| &spare[..count]);
            let can_go = |party: &&[&Command]| {
                let parts = if party.iter().all(|division| self.is_idle(division)) { 2 } else { 1 };
                !has_work
                    || Force::of(self.view, party.iter().copied()).men * SPARED_PART <= field.men * parts
                    || party.len() == 1 && parts == 2
            };
            for party in parties.take_while(can_go) {
                match self.fetch(flotilla, land, party, !has_work) {
                    Ok(crossing) => return Ok(crossing),
                    Err(outmatched @ Hindrance::Outmatched(_)) => hindrance = outmatched,
                    Err(Hindrance::NowhereToGo) => {}
                }
            }
        }
        Err(hindrance)
    }

    /// It has stood in a friendly town for a week with nothing to do.
    fn is_idle(&self, division: &Command) -> bool {
        !division.orders.travels()
            && self.view.today.since(division.position.since) >= Day::WEEK
            && self.view.town_of(division).is_some_and(|town| self.view.is_friendly(town))
    }

    fn spare(&self, land: Land, has_work: bool) -> Vec<&'a Command> {
        let (view, survey) = (self.view, self.survey);
        let is_spare = |division: &&Command| {
            let here = division.cell();
            let is_alone = self.shores.troops(land).all(|other| other.cell() != here || other.id() == division.id());
            let is_ours = view.town_of(division).is_some_and(|town| view.owner(town) == Some(view.side));
            let is_small = u64::from(division.troops.men()) * GARRISON_PART <= survey.army.men;
            let guards = is_standing_garrison(division)
                || is_ours && survey.points(here) > 0 && is_alone && (is_small || has_work);
            let is_at_hand = || self.is_idle(division) || view.is_friendly_port(here) && view.today > Day(0);
            division.kind().is_division()
                && !self.embarking.contains(&division.id())
                && !division.condition.routed()
                && !view.is_pinned(division)
                && !guards
                && (!has_work || is_at_hand() && survey.threat_to(here) == 0 && !division.position.in_garrison)
        };
        self.shores.troops(land).filter(is_spare).collect()
    }

    fn fetch(
        &self,
        flotilla: &ShipGroup<'a>,
        land: Land,
        party: &[&'a Command],
        is_stranded: bool,
    ) -> Result<Lift<'a>, Hindrance> {
        let (quay, course, berths) = self.embark(flotilla, land, party, is_stranded).ok_or(Hindrance::NowhereToGo)?;
        let troops: Vec<_> = berths.iter().map(|berth| berth.0).collect();
        Ok(Lift { quay, landing: self.landing(flotilla, &course, &troops, is_stranded)?, berths })
    }

    fn embark(
        &self,
        flotilla: &ShipGroup<'a>,
        land: Land,
        party: &[&'a Command],
        is_stranded: bool,
    ) -> Option<(Cell, Reckoning<'a>, Berths<'a>)> {
        let (view, body) = (self.view, main_body(self.view, party)?);
        let quay = self.quay(flotilla, land, body.cell())?;
        // Warships do not go far for work that the side has transports to do.
        let is_transport = |fleet: &Command| fleet.kind() == CommandKind::Fleet && !is_battle_fleet(view, fleet);
        let is_their_work = flotilla.only(is_transport).is_some() || !view.commands.iter().any(is_transport);
        if !(is_stranded && is_their_work) && self.chart.points(flotilla.deep, flotilla.cell(), quay)? > self.chart.week
        {
            return None;
        }
        let mut course = Reckoning::new(self.chart, flotilla);
        course.sail(quay, 0)?;
        let due = |troops: &Command| Some(obeyed_from(view, troops.cell()).plus(self.ways.days(troops, quay)?));
        let latest = if is_stranded { due(body)?.max(course.day) } else { course.day }.plus(LONGEST_WAIT);
        let in_time = party.iter().copied().filter(|division| due(division).is_some_and(|day| day <= latest));
        let mut berths = stow(view, flotilla, in_time.collect());
        let flagship = berths.first()?.1;
        let goes = |id: CommandId| berths.iter().any(|berth| berth.0.id() == id);
        let follows = |headquarters: &&Command| {
            let under = view.everything_under(headquarters.id());
            let local =
                self.shores.troops(land).filter(|troops| troops.kind().is_division() && under.contains(&troops.id()));
            let (going, staying): (Vec<_>, Vec<_>) = local.partition(|division| goes(division.id()));
            headquarters.kind().is_headquarters()
                && !self.embarking.contains(&headquarters.id())
                && due(headquarters).is_some_and(|day| day <= latest)
                && if going.is_empty() { is_stranded && staying.is_empty() } else { is_stranded || staying.is_empty() }
        };
        let staffs: Vec<_> = self.shores.troops(land).filter(follows).map(|staff| (staff, flagship)).collect();
        berths.extend(staffs);
        course.wait_until(berths.iter().filter_map(|berth| due(berth.0)).max()?);
        course.call(Call::Load(None));
        Some((quay, course, berths))
    }

    /// The friendly port nearest the troops that the ships can reach, or with none in that land the nearest beach.
    fn quay(&self, flotilla: &ShipGroup, land: Land, troops: Cell) -> Option<Cell> {
        let waters = self.chart.distances(flotilla.deep, flotilla.cell());
        let beaches = waters.iter().filter(|&(&cell, _)| self.shores.holds(land, cell) && !self.survey.is_held(cell));
        let rank =
            |&(&cell, &points): &(&Cell, &u32)| (!self.view.is_friendly_port(cell), 2 * cell.distance(troops) + points);
        beaches.min_by_key(rank).map(|best| *best.0)
    }
}

/// The largest divisions first, each in the fleet with the most room left.
fn stow<'a>(view: &View, flotilla: &ShipGroup, mut divisions: Vec<&'a Command>) -> Berths<'a> {
    let mut holds: Vec<_> = flotilla.fleets.iter().map(|fleet| (view.room(fleet.id()), fleet.id())).collect();
    divisions.sort_by_key(|division| Reverse(division.troops.men()));
    let berth = |division: &'a Command| {
        let (room, fleet) = holds.iter_mut().max()?;
        *room = room.checked_sub(division.troops.regiments.len() as u32)?;
        Some((division, *fleet))
    };
    divisions.into_iter().filter_map(berth).collect()
}
