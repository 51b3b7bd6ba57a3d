use egui::{Pos2, Ui};

use super::marks::Mark;
use super::particulars::particulars;
use super::supply::{forages_under_headquarters, ration_at};
use super::{Hits, MapScene, MapTarget, is_plundered};
use crate::app::manual::{self, Topic};
use crate::app::map_view::{Canvas, cell_under};
use crate::app::order_book::{OrderBook, Selection};
use crate::app::theme::widgets::{muted, strong};
use crate::map::{Cell, LegId, RoadClass, TownId};
use crate::model::{CityState, CommandId, FleetReport, Footing, Ration, Report, Shipping, TurnLength, wording};
use crate::text::{capitalised, count, list_at_most, thousands};

const MOST_NAMES: usize = 14;

pub fn describe(scene: &MapScene, ui: &mut Ui, target: &MapTarget) {
    ui.set_max_width(320.0);
    ui.spacing_mut().item_spacing.y = 3.0;
    let (book, selection, theatre) = (&scene.book, &scene.selection, &scene.book.view.theatre);
    let (place, date) = (|cell: &Cell| theatre.place(*cell), |day| theatre.calendar.short(day));
    let (heading, lines) = match target {
        MapTarget::Commands(ids) | MapTarget::People(_, ids) if let [id] = ids[..] => {
            return particulars(book, ui, id);
        }
        MapTarget::Commands(ids) => {
            let leader = ids.iter().filter_map(|&id| book.view.command(id)).find(|one| one.kind().is_headquarters());
            let heading = leader.map_or(count(ids.len(), "command"), |leader| theatre.command_name(leader.id()).into());
            (heading, group_lines(book, ids))
        }
        MapTarget::Fight(_, event) => {
            (date(event.day), vec![wording::event(theatre, &event.what), "Click for the report.".into()])
        }
        MapTarget::People(_, ids) => (names(book, ids), people_lines(book, ids)),
        MapTarget::Sails(cell) => (format!("Ships {:#}", place(cell)), sail_lines(book, *cell)),
        MapTarget::Note(_, note) => note.clone(),
        MapTarget::Ghosts(cell, ids) => {
            (names(book, ids), vec![format!("Expected {:#} by {}.", place(cell), previewed_date(scene))])
        }
        MapTarget::Due(cell, day, ids) => (names(book, ids), vec![format!("Due {:#} on {}.", place(cell), date(*day))]),
        MapTarget::Reports(cell) => (format!("Reported {:#}", place(cell)), report_lines(book, *cell)),
        MapTarget::Couriers(cell) => {
            let riders = book.view.post.couriers.iter().filter(|courier| courier.at == *cell);
            let riders: Vec<_> = riders.map(|courier| courier.letter.order.command).collect();
            (count(riders.len(), "courier"), vec![format!("With orders for {}.", names(book, &riders))])
        }
        MapTarget::Contact(_) => {
            let when = match theatre.calendar.turn {
                TurnLength::Week => "each day whether they fight; troops that meet give battle that same day",
                TurnLength::Day => "tomorrow whether they fight, and others may still march in",
            };
            ("Contact".into(), vec![format!("Both sides are pinned. Their stances decide {when}.")])
        }
        MapTarget::Town(town) | MapTarget::Name(town) => (theatre.town_name(*town).into(), town_lines(scene, *town)),
        MapTarget::Road(leg) => (theatre.map.leg_name(*leg), road_lines(scene, *leg)),
        MapTarget::Ground(cell) => {
            let river = theatre.map.river_at(*cell).map(|river| match theatre.map.is_navigable_river(*cell) {
                true => format!("River {}, navigable here by ships of shallow draught.", river.name),
                false => format!("River {}.", river.name),
            });
            let lines = [
                river,
                forage_line(book, selection, *cell),
                cost_line(book, selection, *cell),
                Some(format!("{}. An order sheet calls it {cell}.", capitalised(theatre.map.terrain(*cell).name()))),
            ];
            let heading = capitalised(&theatre.locality(*cell));
            (heading, lines.into_iter().flatten().collect())
        }
    };
    ui.label(strong(heading));
    lines.into_iter().for_each(|line| drop(ui.label(muted(line))));
    manual::cite(ui, rule_at(book, selection, target));
}

fn rule_at(book: &OrderBook, selection: &Selection, target: &MapTarget) -> Topic {
    let (view, map) = (&book.view, &book.view.theatre.map);
    let seat = view.standing.chief.and_then(|chief| view.character(chief)).map(|chief| chief.cell);
    match *target {
        MapTarget::Commands(_) => Topic::MapMarks,
        MapTarget::People(..) => Topic::Errands,
        MapTarget::Ghosts(..) => Topic::Forecast,
        MapTarget::Due(..) => Topic::Turns,
        MapTarget::Reports(_) => Topic::Reports,
        MapTarget::Sails(_) => Topic::SeaScouting,
        MapTarget::Note(cell, _) if seat == Some(cell) => Topic::Commanders,
        MapTarget::Note(..) => Topic::Landings,
        MapTarget::Fight(..) => Topic::QuickBattle,
        MapTarget::Couriers(_) => Topic::Couriers,
        MapTarget::Contact(_) => Topic::Contact,
        MapTarget::Town(town) | MapTarget::Name(town) => match view.city(town) {
            Some(city) if city.investment.is_some() => Topic::Sieges,
            Some(city) if city.blockade.is_some() => Topic::Blockades,
            _ => Topic::Towns,
        },
        MapTarget::Road(leg) if map.is_closed(leg) => Topic::Bridges,
        MapTarget::Road(_) => Topic::Places,
        MapTarget::Ground(cell) if !map.is_land(cell) => Topic::Sailing,
        MapTarget::Ground(_) if selection.ids.is_empty() => Topic::Forage,
        MapTarget::Ground(_) => Topic::Ground,
    }
}

fn names(book: &OrderBook, ids: &[CommandId]) -> String {
    list_at_most(MOST_NAMES, ids.iter().map(|&id| book.view.theatre.command_name(id).to_owned()))
}

fn group_lines(book: &OrderBook, ids: &[CommandId]) -> Vec<String> {
    let (rules, commands) = (&book.view.theatre.rules, || ids.iter().filter_map(|&id| book.view.command(id)));
    let men: u64 = commands().map(|command| u64::from(command.troops.men())).sum();
    let marked = Mark::ALL.into_iter().filter_map(|mark| {
        let bearers: Vec<_> = commands().filter(|one| mark.is_on(one, rules)).map(|one| one.id()).collect();
        (!bearers.is_empty()).then(|| format!("{}: {}.", mark.name(), names(book, &bearers)))
    });
    let size = match commands().map(|command| command.ships.squadrons.len()).sum() {
        0 => format!("{} men", thousands(men)),
        squadrons => count(squadrons, "squadron"),
    };
    let aboard: Vec<_> = ids.iter().flat_map(|&id| book.view.passengers(id)).map(|passenger| passenger.0).collect();
    let aboard = (!aboard.is_empty()).then(|| format!("Aboard: {}.", names(book, &aboard)));
    [format!("{}: {size}.", names(book, ids))].into_iter().chain(aboard).chain(marked).collect()
}

fn people_lines(book: &OrderBook, ids: &[CommandId]) -> Vec<String> {
    let (theatre, people) = (&book.view.theatre, ids.iter().filter_map(|&id| book.view.character(id)));
    people.map(|one| format!("{}: {}.", theatre.command_name(one.id), wording::posting(theatre, one))).collect()
}

fn sail_lines(book: &OrderBook, cell: Cell) -> Vec<String> {
    let theatre = &book.view.theatre;
    let line = |report: &FleetReport| {
        let (side, date) = (theatre.side_name(report.side), theatre.calendar.short(report.day));
        format!("{side}, {date}: {}.", wording::fleet_sighting(theatre, report))
    };
    book.view.fleet_reports().filter(|report| report.cell == cell).map(line).collect()
}

fn forage_line(book: &OrderBook, selection: &Selection, cell: Cell) -> Option<String> {
    let (rules, ration) =
        (&book.view.theatre.rules, ration_at(book, cell, forages_under_headquarters(book, selection)));
    let fare = match ration.owed(rules) {
        0 => "is fed".into(),
        owed => format!("loses {owed} supply a week"),
    };
    book.view.theatre.map.is_land(cell).then(|| match ration {
        Ration::Country { forage, .. } => {
            format!("Forage {} of the {} needed: a division here {fare}.", wording::halves(forage), rules.forage_needed)
        }
        _ => "A supply base: a division here is fed.".into(),
    })
}

/// What the selected command pays to enter a hex of open country.
fn cost_line(book: &OrderBook, selection: &Selection, cell: Cell) -> Option<String> {
    let (theatre, map, command) = (&book.view.theatre, &book.view.theatre.map, selection.commands(book).next()?);
    if command.kind().is_naval() {
        return None;
    }
    let (going, name) = (book.view.going(command, false), theatre.command_name(command.id()));
    let from = map.neighbours(cell).find(|&next| map.river_at(next).is_none()).unwrap_or(cell);
    let cost = |by_road| theatre.step_cost(Footing { gait: going.gait, by_road, welcome: true }, from, cell);
    let by_road = cost(true).filter(|_| map.has_road(cell)).map(wording::halves);
    let week = going.allowance * theatre.hexes_per_leg;
    Some(match (cost(false).map(wording::halves), by_road) {
        (None, None) => format!("{name} cannot enter it."),
        (None, Some(_)) => format!("{name} can enter it only by the road."),
        (Some(cost), None) => format!("Entering costs {name} {cost} of its {week} points a week."),
        (Some(cost), Some(road)) => {
            format!("Entering costs {name} {cost} of its {week} points a week, or {road} by road.")
        }
    })
}

fn city_lines(book: &OrderBook, town: TownId) -> Vec<String> {
    let (view, theatre, place) = (&book.view, &book.view.theatre, &book.view.theatre.map[town]);
    let Some((city, state)) = place.city.zip(view.city(town)) else { return Vec::new() };
    let walls = match (CityState::full_walls(city), state.walls) {
        (0, _) => "No walls".into(),
        (full, standing) if standing < full => format!("Walls {} of {}", wording::walls(standing), city.walls),
        _ => format!("Walls {}", city.walls),
    };
    let siege = state.investment.map(|investment| {
        let hunger = match state.hunger {
            0 => String::new(),
            weeks => {
                format!(" It has starved for {weeks} of the {} weeks it can bear.", theatre.rules.hunger_weeks)
            }
        };
        let (how, by) = (if investment.siege { "Besieged" } else { "Blockaded" }, theatre.side_name(investment.by));
        format!("{how} since {} ({by}).{hunger}", theatre.calendar.short(investment.since))
    });
    let age = match view.knowledge.looked[town.index()] {
        _ if view.is_friendly(town) => None,
        None => Some("Nobody has looked into it: this is what was known at the start.".into()),
        Some(day) if day == view.today => Some("As seen today.".into()),
        Some(day) => {
            let days = count(view.today.since(day) as usize, "day");
            Some(format!("As seen on {}, {days} ago.", theatre.calendar.short(day)))
        }
    };
    let (stores, room) = (count(state.stores.into(), "store"), count(city.garrison.into(), "regiment"));
    let lines = [
        Some(format!("{walls} · {stores} · tax {} · room for {room}.", thousands(state.tax))),
        place.port.then(|| match state.blockade {
            Some(by) => format!("A port, whose harbour is closed by a blockade ({}).", theatre.side_name(by)),
            None => "A port: it cannot be starved while its harbour is open.".into(),
        }),
        is_plundered(city, state).then(|| {
            format!("Plundered: it owes {} of its usual {} talents.", state.tax.saturating_sub(state.seized), city.tax)
        }),
        siege,
        super::sieges::prospect(book, town),
        age,
    ];
    lines.into_iter().flatten().collect()
}

fn previewed_date(scene: &MapScene) -> String {
    scene.book.view.theatre.calendar.short(scene.book.view.today.plus(scene.preview as u32 + 1))
}

fn report_lines(book: &OrderBook, cell: Cell) -> Vec<String> {
    let theatre = &book.view.theatre;
    let line = |report: &Report| {
        let stale = !report.in_garrison && !book.view.is_recent(report.day);
        let trust = if stale { " Too old for the forecast to go by." } else { "" };
        let (side, date) = (theatre.side_name(report.side), theatre.calendar.short(report.day));
        let by = report.seen_by.map(|by| format!(" Seen by {}.", theatre.command_name(by))).unwrap_or_default();
        format!("{side}, {date}: {}.{by}{trust}", wording::sighting(theatre, report))
    };
    book.view.knowledge.reports.get(&cell).into_iter().flatten().map(line).collect()
}

fn town_lines(scene: &MapScene, town: TownId) -> Vec<String> {
    let (view, theatre) = (&scene.book.view, &scene.book.view.theatre);
    let place = &theatre.map[town];
    let kind = match place.city {
        _ if place.halt => "A halting place",
        Some(_) => "A city",
        None => "A town",
    };
    let owner = view.owner(town).map_or("none", |side| theatre.side_name(side));
    let ground = theatre.rules.ground_percent(&theatre.map, place.cell);
    let from = scene.selection.commands(&scene.book).next().filter(|command| !command.is_afloat());
    let from = from.and_then(|command| view.setting_out_from(command)).filter(|_| scene.is_open());
    let setting = wording::ground(theatre.map.terrain(place.cell));
    let lines = [
        Some(format!("{kind} {setting}. Its defenders fight at {ground}%. Owner: {owner}.")),
        (place.port && place.city.is_none()).then(|| "A port.".into()),
        forage_line(&scene.book, &scene.selection, place.cell),
        from.and_then(|from| theatre.map.legs_apart(from, town)).filter(|&legs| legs > 0).map(|legs| {
            let how = if scene.cursor.is_none() { " Right-click to march here." } else { "" };
            format!("{} away.{how}", count(legs, "leg"))
        }),
    ];
    let mut lines: Vec<String> = lines.into_iter().flatten().collect();
    lines.splice(1..1, [city_lines(&scene.book, town), super::aims::stakes_in(view, town)].concat());
    [lines, report_lines(&scene.book, place.cell), sail_lines(&scene.book, place.cell)].concat()
}

fn road_lines(scene: &MapScene, id: LegId) -> Vec<String> {
    let leg = &scene.book.view.theatre.map[id];
    if let Some(&closure) = scene.book.view.theatre.map.closures().get(&id) {
        return vec![wording::closure(&scene.book.view.theatre, closure)];
    }
    let class = if leg.class == RoadClass::Major { "A major road" } else { "A minor road" };
    let bridge = if leg.bridge { " over a bridge" } else { "" };
    let users = scene.book.forecast.days.get(scene.preview).and_then(|day| day.roads.get(&id));
    let users = users.map_or("none of yours".into(), |users| names(&scene.book, users));
    let places = count(leg.capacity.into(), "command");
    vec![
        format!("{class}{bridge}: one leg, with places for {places} a day. Both directions and all sides share them."),
        format!("On {}: {users}.", previewed_date(scene)),
    ]
}

pub fn target_at(canvas: &Canvas, hits: &Hits, pointer: Pos2) -> Option<MapTarget> {
    let piece = hits.iter().rfind(|hit| hit.0.contains(pointer)).map(|hit| hit.1.clone());
    let (name, piece) = if matches!(piece, Some(MapTarget::Name(_))) { (piece, None) } else { (None, piece) };
    let town = || canvas.town_near(pointer, canvas.town_radius() + 8.0).map(MapTarget::Town);
    let ground = || cell_under(canvas.map(), canvas.lens.to_map(pointer)).map(MapTarget::Ground);
    piece.or_else(town).or(name).or_else(|| canvas.road_near(pointer).map(MapTarget::Road)).or_else(ground)
}
