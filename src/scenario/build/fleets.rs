//! Checks and builds fleets, and the troops that start aboard them (section N).

use super::forces::{find, listed};
use crate::map::Cell;
use crate::model::{
    Chain, ChainOfCommand, Command, CommandId, CommandKind, Identity, OrdersInForce, Rules, Shipping, Ships, SideId,
    Squadron, Theatre,
};
use crate::scenario::format::{self, Scenario};
use crate::scenario::problem::{Problems, Spot};
use crate::text::count;

pub fn ships(rules: &Rules, entry: &format::Command, spot: &Spot, problems: &mut Problems) -> Ships {
    let spot = spot.field("squadrons");
    if entry.kind != CommandKind::Fleet {
        if !entry.squadrons.is_empty() {
            problems.error(spot, "Only a fleet has squadrons. Put them in one.");
        }
        return Ships::default();
    }
    let most = Ships::MOST_SQUADRONS as u64;
    problems.within(spot.clone(), "The number of squadrons", entry.squadrons.len() as u64, 1..=most);
    let squadron = |(index, listed): (usize, &format::Squadron)| {
        let known = rules.ship_types.iter().map(|kind| kind.name.as_str());
        let found = rules.ship_type_named(&listed.kind);
        let kind = problems.known(found, spot.item(index).field("kind"), ("ship type", &listed.kind), known)?;
        // Squadrons are numbered once every command has been.
        Some(Squadron { id: CommandId(0), kind, quality: listed.quality.unwrap_or(entry.quality) })
    };
    Ships::new(entry.squadrons.iter().take(Ships::MOST_SQUADRONS).enumerate().filter_map(squadron).collect())
}

/// The commands as they will start, each at the place of its id.
pub struct OpeningForces<'a> {
    pub rules: &'a Rules,
    pub commands: &'a [Command],
}

impl ChainOfCommand for OpeningForces<'_> {
    fn link(&self, id: CommandId) -> Option<(&Identity, &Chain, &OrdersInForce)> {
        self.commands.get(id.index()).map(|command| (&command.identity, &command.chain, &command.orders))
    }
}

impl Shipping for OpeningForces<'_> {
    fn rules(&self) -> &Rules {
        self.rules
    }

    fn hull(&self, id: CommandId) -> Option<(&Ships, Cell)> {
        self.commands.get(id.index()).map(|command| (&command.ships, command.cell()))
    }

    fn passengers(&self, carrier: CommandId) -> Vec<(CommandId, u32)> {
        self.commands.iter().filter_map(|command| command.as_passenger_of(carrier)).collect()
    }
}

/// Ships at a friendly port start inside it, and troops aboard start in their ships' hex.
pub fn put_to_sea(
    source: &Scenario,
    theatre: &Theatre,
    commands: &mut [Command],
    owners: &[Option<SideId>],
    problems: &mut Problems,
) {
    let entries: Vec<_> =
        listed(source, theatre).filter(|(.., entry)| entry.kind.is_naval() || entry.aboard.is_some()).collect();
    for (id, spot, entry) in &entries {
        let (side, cell) = (commands[id.index()].identity.side, commands[id.index()].cell());
        if source.battle.is_some() {
            let field = if entry.kind.is_naval() { "kind" } else { "aboard" };
            problems.error(spot.field(field), "A single battle has no ships. Remove it.");
        } else if entry.kind.is_naval() {
            check_ships(theatre, &commands[id.index()], entry, spot, problems);
            let command = &mut commands[id.index()];
            command.position.in_garrison = theatre.is_friendly_port(owners, side, cell);
            command.orders.inside.value = false;
        } else if let Some(carrier) =
            entry.aboard.as_ref().and_then(|name| find(theatre, side, name, spot.field("aboard"), problems))
        {
            let ships = entries.iter().find(|other| other.0 == carrier && other.2.kind.is_naval()).map(|other| other.2);
            let (name, at) = (theatre.command_name(carrier), commands.get(carrier.index()).map(Command::cell));
            match ships {
                None => problems.error(spot.field("aboard"), format!("{name} is not a fleet or an armada. Name one.")),
                Some(_) if entry.garrison => {
                    problems.error(spot.field("garrison"), "It cannot be both aboard and in garrison. Keep one.")
                }
                Some(_) if at != Some(cell) => {
                    problems.error(spot.field("at"), format!("It is aboard {name}. Give it the same place."))
                }
                Some(ships) if ships.arrives != entry.arrives => {
                    problems.error(spot.field("arrives"), format!("It is aboard {name}. Give it the same date."))
                }
                Some(_) => commands[id.index()].position.aboard = Some(carrier),
            }
        }
    }
    let forces = OpeningForces { rules: &theatre.rules, commands };
    for (id, spot, entry) in entries.iter().filter(|(.., entry)| entry.kind.is_naval()) {
        let (laden, capacity) = (forces.laden(*id), forces.capacity(*id));
        let sails_with_it =
            |fleet: &CommandId| entries.iter().any(|other| other.0 == *fleet && other.2.arrives == entry.arrives);
        let fleets = forces.fleets_of(*id);
        if fleets.is_empty() || !fleets.iter().all(sails_with_it) && (laden > 0 || !fleets.iter().any(sails_with_it)) {
            let message = "An armada sails with its fleets. Put one under it, with the same place and date.";
            problems.error(spot.field("at"), message);
        } else if laden > capacity {
            let room = count(capacity as usize, "regiment");
            let message = format!("It has room for {room}, and {laden} are aboard. Add ships, or put troops ashore.");
            problems.error(spot.field("squadrons"), message);
        }
    }
}

fn check_ships(theatre: &Theatre, command: &Command, entry: &format::Command, spot: &Spot, problems: &mut Problems) {
    let (map, cell) = (&theatre.map, command.cell());
    if problems.has_one_at(&spot.field("at")) {
        return;
    }
    let too_deep = "Some of its ships are too deep for a river. Put it on the sea or the coast.";
    let own_stances = "Ships have stances of their own. Give one in \"orders\", as in \"stance attack\".";
    let faults = [
        (!map.floats(cell), "at", "Ships cannot lie there. Put them on the sea, the coast or a navigable river."),
        (map.is_inland_water(cell) && command.ships.is_deep(&theatre.rules), "at", too_deep),
        (entry.aboard.is_some(), "aboard", "Ships cannot be aboard others. Use \"under\" for an armada."),
        (entry.stance.is_some(), "stance", own_stances),
    ];
    problems.errors_if(spot, &faults);
}
