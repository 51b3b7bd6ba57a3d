//! The counters of other sides: what is believed, from whom and when.

use egui::Color32;

use super::corps::Site;
use crate::app::theme::fitting::short_date;
use crate::app::theme::flag::flag_of;
use crate::app::theme::plate::{Plate, Source};
use crate::app::theme::{Face, Flotilla, icon, livery};
use crate::model::{CommandId, CommandKind, Day, Depth, FleetReport, Report, SideId, Theatre, wording};
use crate::text::{in_thousands, ordinal, thousands};

/// A report fades by this much a day, down to the faintest. In a week scenario a week counts as three days.
const FADE: f32 = 0.12;
const FAINTEST: f32 = 0.5;
/// A garrison is supposed to stay, so its report fades less.
const FAINTEST_GARRISON: f32 = 0.7;
const MOST_PIPS: u32 = 16;

pub fn troops(theatre: &Theatre, report: &Report, today: Day) -> (Site, Plate) {
    let site = Site { cell: report.cell, afloat: false, inside: report.in_garrison };
    let mut plate = blank(theatre, site, report.side, (report.seen_by, report.day), today);
    let estimate = report.estimate.filter(|_| report.depth >= Depth::Size);
    plate.line = wording::sighting_in_brief(report);
    if let Some(estimate) = estimate.filter(|estimate| estimate.divisions > 0) {
        let men = thousands(estimate.men);
        plate.line = format!("about {men}{}", if report.in_garrison { " in garrison" } else { "" });
        plate.strength = format!("~{men}");
        plate.round_strength = format!("~{}", in_thousands(estimate.men));
        plate.pips = vec![plate.livery.colour; estimate.divisions.min(MOST_PIPS) as usize];
        plate.face = Face::Troops(Some(report.kinds.first().copied().unwrap_or(CommandKind::Infantry)));
    } else if let Some(estimate) = estimate {
        plate.strength = if estimate.men > 0 { "scouts" } else { "HQ" }.into();
        plate.round_strength = plate.strength.clone();
    } else if let Some(earlier) = report.estimate.filter(|estimate| estimate.divisions > 0) {
        // They were counted at an earlier and better look.
        plate.line = format!("perhaps {}", thousands(earlier.men));
        plate.strength = format!("{}?", thousands(earlier.men));
        plate.round_strength = format!("{}?", in_thousands(earlier.men));
    }
    let leads = |id: &&CommandId| theatre.army_list.is_headquarters(**id);
    name_after(theatre, &mut plate, report.names.iter().find(leads).or(report.names.first()));
    (site, plate)
}

pub fn ships(theatre: &Theatre, report: &FleetReport, today: Day) -> (Site, Plate) {
    let site = Site { cell: report.cell, afloat: true, inside: report.in_port };
    let mut plate = blank(theatre, site, report.side, (report.seen_by, report.day), today);
    let (rig, squadrons) = (theatre.rules.catalogue, report.size.map(|size| size.0));
    plate.face = Face::Ships(Flotilla { rig, squadrons, troops: report.carries_troops, ..Flotilla::default() });
    plate.line = wording::fleet_sighting_in_brief(report);
    plate.strength = squadrons.map_or("?".into(), |squadrons| format!("{squadrons} sq."));
    plate.round_strength = plate.strength.clone();
    plate.marks.extend(report.carries_troops.then_some((icon::USERS, plate.livery.colour)));
    name_after(theatre, &mut plate, report.names.first());
    (site, plate)
}

fn name_after(theatre: &Theatre, plate: &mut Plate, command: Option<&CommandId>) {
    if let Some(&id) = command {
        plate.name = theatre.command_name(id).into();
        plate.flag = flag_of(theatre, theatre.army_list.side_of(id), Some(id));
    }
}

/// Of somebody of a side, with nothing else known.
fn blank(theatre: &Theatre, site: Site, side: SideId, (by, day): (Option<CommandId>, Day), today: Day) -> Plate {
    let fade = FADE * (3.0 / theatre.calendar.turn.days() as f32).min(1.0);
    let faintest = if site.inside { FAINTEST_GARRISON } else { FAINTEST };
    let date = theatre.calendar.short(day);
    let date = match date.split(' ').next().and_then(|number| number.parse().ok()) {
        Some(number) if today.since(day) < 2 * Day::WEEK => ordinal(number),
        _ => short_date(&date),
    };
    let shelter = if site.afloat { icon::ANCHOR } else { icon::CASTLE_TURRET };
    Plate {
        livery: livery(theatre, side),
        flag: flag_of(theatre, side, None),
        name: theatre.side_name(side).into(),
        is_led: true,
        line: String::new(),
        strength: "?".into(),
        round_strength: "?".into(),
        pips: Vec::new(),
        marks: Vec::from_iter(site.inside.then_some((shelter, Color32::from_black_alpha(130)))),
        face: Face::Troops(None),
        is_sheltered: site.inside,
        source: Some(Source { date, by: by.map(|by| theatre.command_name(by).into()) }),
        opacity: (1.0 - fade * today.since(day) as f32).max(faintest),
    }
}
