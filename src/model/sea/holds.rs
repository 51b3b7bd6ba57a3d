//! N4: the room aboard fleets and armadas, read alike from the rules' world and from a side's view.

use super::Ships;
use crate::map::Cell;
use crate::model::{ChainOfCommand, CommandId, CommandKind, Obstacle, Rules};

pub trait Shipping: ChainOfCommand {
    fn rules(&self) -> &Rules;

    /// None for a command that is lost or unknown.
    fn hull(&self, id: CommandId) -> Option<(&Ships, Cell)>;

    /// The land commands aboard a fleet or armada itself, each with its number of regiments.
    fn passengers(&self, carrier: CommandId) -> Vec<(CommandId, u32)>;

    /// A fleet itself, or those of an armada's fleets that are in its hex.
    fn fleets_of(&self, id: CommandId) -> Vec<CommandId> {
        let cell_of = |id| self.hull(id).map(|hull| hull.1);
        match self.link(id) {
            Some((identity, ..)) if identity.kind == CommandKind::Fleet => vec![id],
            Some((identity, chain, _)) if identity.kind == CommandKind::Armada => {
                chain.subordinates.iter().copied().filter(|&fleet| cell_of(fleet) == cell_of(id)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The armada that a fleet is under, if it is in the same hex.
    fn flag_over(&self, fleet: CommandId) -> Option<CommandId> {
        self.link(fleet)?.1.superior.filter(|&superior| self.fleets_of(superior).contains(&fleet))
    }

    fn total(&self, id: CommandId, figure: impl Fn(&Ships, &Rules) -> u32) -> u32 {
        self.fleets_of(id).into_iter().filter_map(|fleet| Some(figure(self.hull(fleet)?.0, self.rules()))).sum()
    }

    /// In regiments.
    fn capacity(&self, id: CommandId) -> u32 {
        self.total(id, Ships::capacity)
    }

    /// Everything aboard; for an armada, aboard its fleets too.
    fn all_aboard(&self, id: CommandId) -> Vec<(CommandId, u32)> {
        let fleets = self.fleets_of(id).into_iter().filter(|&fleet| fleet != id);
        [id].into_iter().chain(fleets).flat_map(|carrier| self.passengers(carrier)).collect()
    }

    /// The regiments aboard.
    fn laden(&self, id: CommandId) -> u32 {
        self.all_aboard(id).iter().map(|passenger| passenger.1).sum()
    }

    /// For more regiments. A fleet's holds may also be taken up by its armada's passengers.
    fn room(&self, id: CommandId) -> u32 {
        let spare = |id| self.capacity(id).saturating_sub(self.laden(id));
        self.flag_over(id).map_or(spare(id), |armada| spare(id).min(spare(armada)))
    }

    /// Whether an armada's passengers would still have room aboard just these of its fleets.
    fn has_berths(&self, armada: CommandId, stays_with_it: impl Fn(CommandId) -> bool) -> bool {
        let fleets = self.fleets_of(armada).into_iter().filter(|&fleet| stays_with_it(fleet));
        let spare: u32 = fleets.map(|fleet| self.capacity(fleet).saturating_sub(self.laden(fleet))).sum();
        self.passengers(armada).iter().map(|passenger| passenger.1).sum::<u32>() <= spare
    }

    /// Whether a fleet is the last with its armada, or its holds are needed for the armada's passengers.
    fn is_needed_by_its_armada(&self, fleet: CommandId) -> bool {
        let needs_it = |armada| self.fleets_of(armada).len() == 1 || !self.has_berths(armada, |other| other != fleet);
        self.flag_over(fleet).is_some_and(needs_it)
    }

    /// Whether a squadron can leave its fleet.
    fn may_spare(&self, fleet: CommandId, squadron: CommandId) -> Result<(), Obstacle> {
        let (ships, _) =
            self.hull(fleet).filter(|(ships, _)| ships.squadrons.len() > 1).ok_or(Obstacle::LastSquadron)?;
        let carries = ships.squadron(squadron).map_or(0, |squadron| self.rules().ship_type(squadron.kind).carries);
        if self.room(fleet) < carries.into() { Err(Obstacle::HoldsNeeded) } else { Ok(()) }
    }

    fn may_add(&self, fleet: CommandId, squadrons: usize) -> Result<(), Obstacle> {
        let has = self.hull(fleet).map_or(0, |hull| hull.0.squadrons.len());
        if has + squadrons > Ships::MOST_SQUADRONS { Err(Obstacle::TooManySquadrons) } else { Ok(()) }
    }

    fn squadron_count(&self, id: CommandId) -> u32 {
        self.total(id, |ships, _| ships.squadrons.len() as u32)
    }

    fn is_armed(&self, id: CommandId) -> bool {
        self.total(id, |ships, rules| ships.has_warships(rules).into()) > 0
    }

    fn draws_deep(&self, id: CommandId) -> bool {
        self.total(id, |ships, rules| ships.is_deep(rules).into()) > 0
    }
}
