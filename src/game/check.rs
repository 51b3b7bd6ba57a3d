//! The one check that every order passes, whoever wrote it. It sees only the writer's view.

use super::View;
use super::check_field::{MOST_STEPS, check_clauses, check_join, check_send, check_trek, check_trek_clauses};
use super::check_sea::{
    check_from_the_beach, check_mission, check_passage, check_sea_instructions, check_ships, check_task_force,
};
use crate::map::{Cell, TownId};
use crate::model::{
    ChainOfCommand, Command, CommandId, CommandKind, Day, March, Obstacle, Order, Theatre, TurnLength, Undertaking,
    Verb, wording,
};
use crate::text::{count, list};

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    Lost,
    NotYetArrived(Day),
    NoWayToATown,
    NoRoad {
        from: TownId,
        to: TownId,
    },
    /// R4, with the first town to name on the way.
    TooFar {
        from: TownId,
        to: TownId,
        legs: usize,
        waypoint: TownId,
    },
    TooManyWaypoints,
    PriorityOutOfRange,
    SpeedOutOfRange,
    /// The verb or clause is for headquarters.
    HeadquartersOnly(&'static str),
    NotInColumn(&'static str),
    LeadWithoutColumn,
    EmptyColumn,
    LeadNotInColumn(CommandId),
    PiquetsNeedCavalry,
    PiquetsNeedAHalt,
    PiquetsNotNeighbouring {
        post: Option<TownId>,
        toward: TownId,
    },
    NotInContact,
    Routed,
    CentreNotFriendly(TownId),
    AfterTheEnd,
    StepCount,
    /// The step of this number, from 1. `into` is None off the map.
    BarredStep {
        number: usize,
        into: Option<Cell>,
    },
    NoWay(Cell),
    DivisionsOnly(&'static str),
    RegimentsOnly(&'static str),
    NotForHeadquarters(&'static str),
    NotADivision(CommandId),
    NotAHeadquarters(CommandId),
    AlreadyThere(CommandId),
    TooSlowFor(CommandId),
    SentNowhere,
    Hindered(Undertaking, Obstacle),
    NotForShips(&'static str),
    ShipsOnly(&'static str),
    NotShips(CommandId),
    NotTroops(CommandId),
    /// The step of this number, from 1. `into` is None off the map.
    Aground {
        number: usize,
        into: Option<Cell>,
    },
    NoWater {
        goal: Cell,
        deep: bool,
    },
    Aboard,
    /// Troops are to embark where no ship can come.
    Inland(Cell),
    MoraleTooLow {
        formation: &'static str,
        least: u8,
        morale: u8,
    },
    CannotBeUnder(CommandId),
    Himself,
    LoneRegimentsHaveNoLeader,
}

pub fn check(view: &View, order: &Order) -> Result<(), Refusal> {
    refuse_if(order.from.is_some_and(|day| day > view.theatre.calendar.last_day()), Refusal::AfterTheEnd)?;
    if let Some(mission) = order.mission() {
        return check_mission(view, order.command, mission);
    }
    let coming = || view.reinforcements.iter().find(|coming| coming.command.id() == order.command);
    let command = &*view
        .subject(order.command)
        .ok_or_else(|| coming().map_or(Refusal::Lost, |coming| Refusal::NotYetArrived(coming.day)))?;
    refuse_if(command.condition.routed() && order.instructs(), Refusal::Routed)?;
    if let Some(division) = view.command(order.command).is_none().then(|| view.division_of(order.command)).flatten() {
        refuse_if(division.condition.routed(), Refusal::Routed)?;
        refuse_if(division.position.aboard.is_some(), Refusal::Aboard)?;
        refuse_if(
            division.troops.regiments.len() == 1,
            Refusal::Hindered(Undertaking::Transfer, Obstacle::LastRegiment),
        )?;
    }
    check_sea_instructions(view, command, order)?;
    order
        .passage
        .iter()
        .filter(|_| !command.kind().is_naval())
        .try_for_each(|passage| check_passage(view, command, order, passage))?;
    let is_aboard = command.position.aboard.is_some();
    match &order.verb {
        _ if command.kind().is_naval() => check_ships(view, command, order)?,
        Verb::Sail(_) | Verb::Escort(_) => check_task_force(view, command, order)?,
        Verb::March(march) if is_aboard => check_march(view, command, march)?,
        Verb::Trek(trek) if is_aboard => {
            check_trek_clauses(command, trek).and_then(|()| check_from_the_beach(view, &trek.course))?
        }
        Verb::Column(_) | Verb::Send(_) if is_aboard => return Err(Refusal::Aboard),
        Verb::March(march) => check_march(view, command, march).and_then(|()| check_reach(view, command, march))?,
        Verb::Column(march) => check_column(view, command, march).and_then(|()| check_reach(view, command, march))?,
        Verb::Trek(trek) => check_trek(view, command, trek)?,
        Verb::Join(division) => check_join(view, command, *division)?,
        Verb::Send(city) => check_send(view, command, *city)?,
        Verb::Retreat => refuse_if(!view.is_pinned(command) || command.position.in_garrison, Refusal::NotInContact)?,
        Verb::Hold | Verb::Instruct | Verb::Mission(_) => {}
    }
    if let Some(centre) = order.centre {
        refuse_if(!command.kind().is_headquarters(), Refusal::HeadquartersOnly("centre"))?;
        refuse_if(!view.is_friendly(centre), Refusal::CentreNotFriendly(centre))?;
    }
    if let Some(toward) = order.piquets {
        refuse_if(command.kind() != CommandKind::Cavalry, Refusal::PiquetsNeedCavalry)?;
        refuse_if(!matches!(order.verb, Verb::March(_) | Verb::Trek(_) | Verb::Hold), Refusal::PiquetsNeedAHalt)?;
        let map = &view.theatre.map;
        let post = map.town_at(order.destination(map, command.cell()).unwrap_or(command.cell()));
        let neighbouring = post.is_some_and(|post| view.theatre.map.leg_between(post, toward).is_some());
        refuse_if(!neighbouring, Refusal::PiquetsNotNeighbouring { post, toward })?;
    }
    check_clauses(view, command, order)
}

pub(super) fn refuse_if(refused: bool, refusal: Refusal) -> Result<(), Refusal> {
    if refused { Err(refusal) } else { Ok(()) }
}

fn check_march(view: &View, command: &Command, march: &March) -> Result<(), Refusal> {
    let division = !command.kind().is_headquarters();
    refuse_if(march.lead.is_some(), Refusal::LeadWithoutColumn)?;
    refuse_if(division && march.all, Refusal::HeadquartersOnly("all"))?;
    refuse_if(division && march.speed.is_some(), Refusal::HeadquartersOnly("speed"))?;
    let speeds = 1..=view.theatre.rules.headquarters_top_speed.get();
    refuse_if(march.speed.is_some_and(|speed| !speeds.contains(&speed)), Refusal::SpeedOutOfRange)?;
    refuse_if(march.priority.is_some_and(|priority| !(1..=4).contains(&priority)), Refusal::PriorityOutOfRange)
}

fn check_column(view: &View, command: &Command, march: &March) -> Result<(), Refusal> {
    refuse_if(!command.kind().is_headquarters(), Refusal::HeadquartersOnly("column"))?;
    let clauses = [
        ("priority", march.priority.is_some()),
        ("speed", march.speed.is_some()),
        ("direct", march.direct),
        ("all", march.all),
    ];
    clauses.into_iter().try_for_each(|(clause, given)| refuse_if(given, Refusal::NotInColumn(clause)))?;
    let divisions = view.divisions_directly_under(command.id());
    refuse_if(divisions.is_empty(), Refusal::EmptyColumn)?;
    // A named lead that has since been lost leaves the choice to the usual rule.
    let stranger = march.lead.filter(|&lead| view.command(lead).is_some() && !divisions.contains(&lead));
    stranger.map_or(Ok(()), |lead| Err(Refusal::LeadNotInColumn(lead)))
}

/// R4: each stop lies within reach of the one before.
fn check_reach(view: &View, command: &Command, march: &March) -> Result<(), Refusal> {
    let (map, reach) = (&view.theatre.map, view.theatre.rules.reach());
    refuse_if(march.via.len() > 1 && view.theatre.calendar.turn == TurnLength::Day, Refusal::TooManyWaypoints)?;
    let mut from = view.setting_out_from(command).ok_or(Refusal::NoWayToATown)?;
    for &to in march.via.iter().chain([&march.to]).chain(&march.then) {
        if !map.is_within(from, to, reach) {
            let shortest = map.route(from, to, |_| true).ok_or(Refusal::NoRoad { from, to })?;
            let safe = map
                .route(from, to, |town| !view.enemy_in(town))
                .filter(|safe| safe.len() <= shortest.len().max(2 * reach));
            let waypoint = safe.as_ref().unwrap_or(&shortest)[reach - 1].to;
            return Err(Refusal::TooFar { from, to, legs: shortest.len(), waypoint });
        }
        from = to;
    }
    Ok(())
}

impl Refusal {
    /// The cause and the mend.
    pub fn explain(&self, theatre: &Theatre, order: &Order) -> String {
        let (name, town) = (theatre.command_name(order.command), |town: &TownId| theatre.town_name(*town));
        match self {
            Self::Lost => format!("{name} has been lost."),
            Self::NotYetArrived(day) => {
                format!("{name} arrives on {}. Write to it that evening or later.", theatre.calendar.iso(*day))
            }
            Self::NoWayToATown => format!("{name} can reach no town from where it stands."),
            Self::NoRoad { from, to } => {
                format!("No road leads from {} to {}. Choose another town.", town(from), town(to))
            }
            Self::TooFar { from, to, legs, waypoint } => {
                let reach = theatre.rules.reach();
                let plain = order.march().is_some_and(|march| march.via.is_empty() && march.to == *to);
                let mend = match (plain, *legs <= 2 * reach || theatre.calendar.turn == TurnLength::Week) {
                    (true, true) => format!("Add \"via {}\".", town(waypoint)),
                    (true, false) => {
                        format!("Go via {} to a nearer town, and add each later stage with \"then\".", town(waypoint))
                    }
                    (false, _) => format!("Make {} a stop on the way.", town(waypoint)),
                };
                format!(
                    "{} is {legs} legs from {}, and an order reaches {}. {mend}",
                    town(to),
                    town(from),
                    count(reach, "leg")
                )
            }
            Self::TooManyWaypoints => {
                "An order in a day scenario has one \"via\". Add later stages with \"then\".".into()
            }
            Self::PriorityOutOfRange => "Road priority runs from 1, which goes first, to 4.".into(),
            Self::SpeedOutOfRange => {
                format!("A headquarters' speed runs from 1 to {}.", theatre.rules.headquarters_top_speed)
            }
            Self::HeadquartersOnly(word) => format!(
                "\"{word}\" is for a headquarters, and {name} is a {}.",
                if theatre.army_list.is_regiment(order.command) { "regiment" } else { "division" }
            ),
            Self::DivisionsOnly(word) => format!("\"{word}\" is for a division, and {name} carries no supplies."),
            Self::RegimentsOnly(word) => {
                format!("\"{word}\" is for a single regiment. Write to one of {name}'s by its name.")
            }
            Self::NotForHeadquarters(word) => {
                format!("\"{word}\" is for a division or a lone regiment, and {name} is a headquarters.")
            }
            Self::NotADivision(other) => {
                format!("{name} can join only a division on the map, and {} is not one.", theatre.command_name(*other))
            }
            Self::NotAHeadquarters(other) => format!(
                "{} is not a headquarters on the map, so {name} cannot be put under it.",
                theatre.command_name(*other)
            ),
            Self::AlreadyThere(division) => format!("{name} is in {} already.", theatre.command_name(*division)),
            Self::TooSlowFor(division) => format!(
                "{name} goes on foot, and cannot keep up with {}, which is cavalry.",
                theatre.command_name(*division)
            ),
            Self::NotForShips("garrison") => {
                "Ships go into \"port\" or lie \"offshore\", and take no garrison orders.".into()
            }
            Self::NotForShips(word) => format!("\"{word}\" is an order for troops, and not for ships."),
            Self::ShipsOnly(word) => format!("\"{word}\" is for ships, or for a task force with ships under it."),
            Self::NotShips(other) => {
                let (wanted, verb) = match order.verb {
                    Verb::Join(_) => ("another fleet", "join"),
                    Verb::Escort(_) => ("another fleet or armada", "escort"),
                    _ => ("a fleet or an armada", "board"),
                };
                format!("{name} cannot {verb} {}. Name {wanted} that is on the map.", theatre.command_name(*other))
            }
            Self::NotTroops(other) => {
                format!("{} cannot be loaded or landed. Name a land command.", theatre.command_name(*other))
            }
            Self::Aground { number, into: Some(cell) } => {
                format!("Step {number} leads into hex {cell}, and no water that {name} can use goes there.")
            }
            Self::NoWater { goal, .. } if !theatre.map.floats(*goal) => format!(
                "Ships cannot come to {}. Choose sea, coast or a navigable river.",
                theatre.map.place_name(*goal)
            ),
            Self::NoWater { goal, deep: true } if theatre.map.is_inland_water(*goal) => {
                format!("{name} has ships too deep for a river, so it cannot reach {}.", theatre.map.place_name(*goal))
            }
            Self::NoWater { goal, .. } => format!("No water leads {name} to {}.", theatre.map.place_name(*goal)),
            Self::Aboard => format!("{name} is aboard ship, and must land first."),
            Self::Inland(cell) => format!(
                "Ships cannot come to {}. March to the coast or a navigable river, and embark there.",
                theatre.map.place_name(*cell)
            ),
            Self::MoraleTooLow { formation, least, morale } => {
                format!("{formation} takes a morale of {least}, and this side's is {morale}.")
            }
            Self::CannotBeUnder(other) => format!(
                "{name} cannot be put under {}. A fleet goes under an armada, and either under a task force.",
                theatre.command_name(*other)
            ),
            Self::Himself => format!("This order to {name} needs a second character. Name another."),
            Self::LoneRegimentsHaveNoLeader => {
                "A lone regiment has no leader. Name a division, a headquarters or a fleet.".into()
            }
            Self::SentNowhere => format!("{name} is in that city already. Choose another."),
            Self::Hindered(what, why) => wording::undone(theatre, name, *what, *why),
            Self::StepCount => format!("An order has from 1 to {MOST_STEPS} steps."),
            Self::BarredStep { number, into: None } | Self::Aground { number, into: None } => {
                format!("Step {number} would take {name} off the map.")
            }
            Self::BarredStep { number, into: Some(cell) } => {
                format!("Step {number} leads into hex {cell}, and {}.", barred(theatre, *cell))
            }
            Self::NoWay(goal) if !theatre.map.is_land(*goal) => format!("Hex {goal} is sea. Choose a hex on land."),
            Self::NoWay(goal) => format!("No way over land leads {name} to {}.", theatre.map.place_name(*goal)),
            Self::NotInColumn(word) => {
                format!("A column sets its own pace and order, and takes no \"{word}\". Use \"march …, all\" for that.")
            }
            Self::LeadWithoutColumn => {
                "Only a column has a lead. Write \"column\" for \"march\", or leave \"lead\" out.".into()
            }
            Self::EmptyColumn => {
                format!("{name} has no division in the field directly under it to form a column. Use \"march …, all\".")
            }
            Self::LeadNotInColumn(lead) => {
                format!("{} cannot lead: it is not a division directly under {name}.", theatre.command_name(*lead))
            }
            Self::PiquetsNeedCavalry => format!("Only cavalry puts out piquets, and {name} is not cavalry."),
            Self::PiquetsNeedAHalt => "Piquets go with \"hold\" or \"march\".".into(),
            Self::PiquetsNotNeighbouring { post: None, .. } => {
                "Piquets are put out from a town. March to one first.".into()
            }
            Self::PiquetsNotNeighbouring { post: Some(post), toward } => {
                let neighbours = list(theatre.map.exits(*post).iter().map(|exit| town(&exit.to)));
                format!(
                    "Piquets screen one road, and none runs from {} to {}. Its neighbours are {neighbours}.",
                    town(post),
                    town(toward)
                )
            }
            Self::NotInContact => {
                format!("{name} is not in contact, so it has nothing to fall back from. Order a march.")
            }
            Self::Routed => format!("{name} is routed, and takes only movement orders until it rallies."),
            Self::CentreNotFriendly(centre) => {
                format!("A centre of communications must be a friendly town, and {} is not.", town(centre))
            }
            Self::AfterTheEnd => format!(
                "The campaign ends on {}. Choose an earlier day.",
                theatre.calendar.iso(theatre.calendar.last_day())
            ),
        }
    }
}

fn barred(theatre: &Theatre, cell: Cell) -> String {
    match theatre.map.river_at(cell).filter(|_| theatre.map.is_land(cell) && theatre.calendar.turn == TurnLength::Day) {
        Some(river) => format!("the {} can be crossed only by road", river.name),
        None => format!("these troops cannot enter {}", theatre.map.terrain(cell).name()),
    }
}
