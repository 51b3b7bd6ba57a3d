//! A command in words, for the panel and for tooltips.

use egui::{Grid, RichText, Ui};

use crate::app::order_book::OrderBook;
use crate::app::theme::{self, widgets};
use crate::game::View;
use crate::model::{
    ChainOfCommand, Character, Command, CommandId, CommandKind, Options, Rules, Shipping, Ships, wording,
};
use crate::text::{count, list, thousands};

/// "2,400 men · veteran · fresh · at Westburg".
pub fn vital_line(book: &OrderBook, command: &Command) -> String {
    if command.kind().is_naval() {
        return fleet_line(book, command);
    }
    let theatre = &book.view.theatre;
    let condition = match &command.condition {
        condition if condition.routed() => "routed",
        condition if condition.fatigued => "fatigued",
        condition if !condition.disorder.is_empty() => "disordered",
        _ => "fresh",
    };
    let place = match command.position.aboard {
        Some(ships) => format!("aboard {}", theatre.command_name(ships)),
        None => format!(
            "{}{:#}",
            if command.position.in_garrison { "in garrison " } else { "" },
            theatre.place(command.cell())
        ),
    };
    if !command.kind().is_headquarters() {
        let (men, quality) = (thousands(command.troops.men()), command.troops.quality().name());
        return format!("{men} men · {quality} · {condition} · {place}");
    }
    let under = book.view.everything_under(command.id());
    let divisions =
        under.iter().filter_map(|&id| book.view.command(id)).filter(|other| other.kind().is_division()).count();
    format!("Headquarters of {} · {place}", count(divisions, "division"))
}

pub fn describe_command(book: &OrderBook, ui: &mut Ui, command: &Command) {
    let (theatre, rules, leader) = (&book.view.theatre, &book.view.theatre.rules, &command.chain.leader);
    ui.set_max_width(320.0);
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.label(widgets::strong(theatre.command_name(command.id())));
    ui.label(widgets::muted(vital_line(book, command)));
    Grid::new("regiments").min_row_height(15.0).spacing([14.0, 1.0]).show(ui, |ui| {
        let mut row = |texts: [&str; 3]| {
            texts.into_iter().for_each(|text| _ = ui.label(RichText::new(text).size(12.0)));
            ui.end_row();
        };
        for regiment in &command.troops.regiments {
            let name = if regiment.name.is_empty() { &rules.regiment_type(regiment.kind).name } else { &regiment.name };
            row([name, &thousands(regiment.men), regiment.quality.name()]);
        }
        for squadron in &command.ships.squadrons {
            let kind = rules.ship_type(squadron.kind);
            row([&kind.name, &format!("strength {}", kind.power), squadron.quality.name()]);
        }
    });
    let name = if leader.name.is_empty() { "Its leader" } else { &leader.name };
    let pace = if command.kind().is_naval() {
        format!("It has {} this week.", wording::sailing_points(theatre, book.view.weather))
    } else if command.kind().is_headquarters() {
        let legs = count(rules.headquarters_top_speed.get().into(), "leg");
        format!("Rides up to {legs} a day. Holds no town by itself.")
    } else {
        let legs = count(rules.pace(command.kind(), &command.troops, None), "leg");
        let points = command.going(rules).allowance * theatre.hexes_per_leg;
        format!("Marches {legs} a day by road, and has {points} points a week across country.")
    };
    ui.label(widgets::muted(format!("{name} is rated {} of 9. {pace}", leader.command)));
    if command.kind().is_headquarters() {
        ui.label(widgets::muted(format!("He is {}. {}", leader.temperament.name(), leader.temperament.explanation())));
    }
    let chief = book.view.standing.chief.and_then(|chief| book.view.character(chief));
    if chief.map_or(book.view.standing.commander, Character::command) == Some(command.id()) && rules.couriers {
        ui.label(widgets::muted("The commander is here. Orders to any other town go by courier."));
    }
    if command.kind().is_division() {
        let (points, trains) = (command.baggage.points(rules), count(command.baggage.trains() as usize, "train"));
        ui.label(widgets::muted(format!("Supply {points} of {}, and {trains}.", rules.organic_supply)));
    }
    for trouble in troubles(book, command) {
        widgets::note(ui, trouble, 12.5, theme::AMBER);
    }
}

fn troubles(book: &OrderBook, command: &Command) -> Vec<String> {
    let (condition, rules) = (&command.condition, &book.view.theatre.rules);
    let date = |day| book.view.theatre.calendar.short(day);
    let disorder = condition.disorder.iter().map(|(cause, until)| format!("{} (until {})", cause.name(), date(*until)));
    let cut = book.forecast.lines.iter().any(|(id, line)| *id == command.id() && line.cut.is_some());
    let (less, power) = (condition.disorder.len(), rules.fatigued_power);
    let troubles = [
        book.view.is_pinned(command).then(|| match command.position.in_garrison {
            true => "Shut in: it leaves only by breaking out.".into(),
            false => "In contact: it leaves by falling back, or if enough others stay to hold the enemy.".into(),
        }),
        (less > 0).then(|| format!("Disordered, so its leader counts {less} less: {}.", list(disorder))),
        condition.slowed_until.map(|day| format!("At half pace until {}, after the pursuit.", date(day))),
        condition
            .fatigued
            .then(|| format!("Fatigued: fights at {power}% and cannot force a march. A day at rest may cure it.")),
        condition.broken.then(|| "Its army is broken. It takes no orders, and is making for its base.".to_owned()),
        condition
            .routed_until
            .filter(|_| !condition.broken)
            .map(|day| format!("Routed until {}: it stops nobody, and will only go back.", date(day))),
        (condition.low_will > 0 && !condition.broken)
            .then(|| "Its army's will is low: it fights less well, and loses stragglers on the march.".to_owned()),
        (condition.ringed_days > 0)
            .then(|| "Ringed by a far stronger enemy: it will capitulate unless it gets out.".to_owned()),
        condition.rests_on.map(|day| format!("Rests on {} after the battle.", date(day))),
        condition.rearguard.then(|| "Rearguard: tomorrow it withdraws, with first call on the road.".to_owned()),
        cut.then(|| format!("Its line of communications is cut: it fights at {}%.", rules.cut_line_power)),
    ];
    troubles.into_iter().flatten().collect()
}

/// "5 squadrons · strength 239 · in port at Acre".
pub fn fleet_line(book: &OrderBook, ships: &Command) -> String {
    let view = &book.view;
    let total = |figure: fn(&Ships, &Rules) -> u32| {
        let under = view.ships_under(ships.id()).into_iter().map(|fleet| view.total(fleet, figure));
        figure(&ships.ships, view.rules()) + under.sum::<u32>()
    };
    let (map, cell) = (&view.theatre.map, ships.cell());
    let place = match map.town_at(cell) {
        _ if ships.position.in_garrison => format!("in port {:#}", view.theatre.place(cell)),
        Some(town) if !map.is_inland_water(cell) => format!("off {}", map[town].name),
        _ => format!("{:#}", view.theatre.place(cell)),
    };
    let squadrons = count(total(|ships, _| ships.squadrons.len() as u32) as usize, "squadron");
    let (strength, capacity) = (thousands(total(Ships::strength)), total(Ships::capacity));
    format!("{squadrons} · strength {strength} · carries {capacity} · {place}")
}

const MOST_NAMES: usize = 3;

/// Several commands as the subject of a sentence, led by their headquarters if it is among them.
pub fn who(view: &View, commands: &[CommandId]) -> String {
    let leads = |id: &&CommandId| {
        view.command(**id)
            .is_some_and(|command| command.kind().is_headquarters() || command.kind() == CommandKind::Armada)
    };
    match commands.len() {
        ..=MOST_NAMES => list(commands.iter().map(|&id| view.theatre.command_name(id))),
        many => {
            let first = commands.iter().find(leads).unwrap_or(&commands[0]);
            format!("{} and {} more", view.theatre.command_name(*first), many - 1)
        }
    }
}
