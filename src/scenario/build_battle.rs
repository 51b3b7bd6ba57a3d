//! A scenario that is a single battle: its map is the field, and its commands' places are where they stand on it.

use super::format::Scenario;
use super::problem::{Problems, Spot};
use crate::model::{Choice, Command, OddsStep, SetPiece, Stance, Theatre, TimeOfDay};

const WIDEST: u16 = 80;

/// To the campaign's rules it is one day on which everyone meets at the first objective, the first side attacking.
pub fn set_piece(
    source: &Scenario,
    theatre: &Theatre,
    commands: &[Command],
    problems: &mut Problems,
) -> Option<SetPiece> {
    let (battle, spot) = (source.battle.as_ref()?, Spot::top("battle"));
    let mut time = |text: &str, spot: Spot| text.parse::<TimeOfDay>().map_err(|cause| problems.error(spot, cause)).ok();
    let (from, until) = (time(&battle.from, spot.field("from")), time(&battle.until, spot.field("until")));
    let listed = source.sides.iter().enumerate().flat_map(|(side, listed)| {
        listed.commands.iter().enumerate().map(move |(index, entry)| (Spot::command(side, index), entry))
    });
    let joins = listed
        .map(|(spot, entry)| time(entry.joins.as_ref()?, spot.field("joins")).filter(|&joins| Some(joins) > from));
    let posts = commands.iter().map(Command::cell).zip(joins).collect();
    let (from, until) = from.zip(until)?;
    let faults = [
        (until <= from, spot.field("until"), "The battle ends before it begins. Give a later time.".to_owned()),
        (
            source.sides.len() != 2 || !source.treaties.is_empty(),
            Spot::top("sides"),
            "A single battle has two sides and no treaty; the first attacks.".into(),
        ),
        (source.last_turn != 1, Spot::top("last_turn"), "A single battle takes one turn. Make it 1.".into()),
        (
            theatre.map.width.max(theatre.map.height) > WIDEST,
            Spot::top("map"),
            format!("A battlefield is at most {WIDEST} hexes each way. Resize it."),
        ),
        (
            source.objectives.is_empty(),
            Spot::top("objectives"),
            "A single battle needs an objective, which the attacker must hold at nightfall. Add one.".into(),
        ),
        (
            source
                .sides
                .iter()
                .flat_map(|side| &side.commands)
                .any(|entry| entry.arrives.is_some() || !entry.orders.is_empty()),
            Spot::top("sides"),
            "In a single battle a command has no \"arrives\" or \"orders\". Use \"joins\" for a later hour.".into(),
        ),
    ];
    faults.into_iter().filter(|fault| fault.0).for_each(|(_, spot, message)| problems.error(spot, message));
    Some(SetPiece { measure: battle.measure, from, until, mud_turns: battle.mud_turns.into(), posts })
}

/// Done as the game starts, so that the editor still draws each command at its post.
pub fn assemble(theatre: &Theatre, commands: &mut [Command]) {
    let Some(objective) = theatre.objectives.first().filter(|_| theatre.set_piece.is_some()) else { return };
    for command in commands {
        command.position.cell = theatre.map[objective.town].cell;
        command.orders.stance.value =
            Choice::Own(if command.identity.side.0 == 0 { Stance::Attack } else { Stance::Defend });
        command.orders.odds.value = Choice::Own(OddsStep::Never);
    }
}
