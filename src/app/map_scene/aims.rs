//! The towns that conditions of victory and armies' will turn on.

use super::{Hits, MapTarget};
use crate::app::map_view::{Canvas, regions};
use crate::app::theme;
use crate::game::View;
use crate::map::TownId;
use crate::model::{Aim, wording};
use crate::text::count;

/// The side's open conditions, where there is room.
pub fn tag_aims(view: &View, canvas: &Canvas, hits: &mut Hits) {
    let (theatre, known) = (&view.theatre, &view.knowledge);
    let open = theatre.conditions_of(&known.relations, view.side).filter(|&(nth, _)| known.board.met[nth].is_none());
    for (_, condition) in open {
        let (town, text, day) = match condition.aim {
            Aim::Take { town, by } => (town, "take", by.map(|day| ("by", day))),
            Aim::Hold { town, until } => (town, "hold", until.map(|day| ("until", day))),
            Aim::Leave { town, by, .. } => (town, "leave here", by.map(|day| ("by", day))),
            Aim::Break(_) | Aim::LossesUnder(_) => continue,
        };
        let text = day.map_or(text.into(), |(word, day)| format!("{text} {word} {}", theatre.calendar.short(day)));
        let cell = Some(theatre.map[town].cell).filter(|&cell| canvas.shows(cell));
        let tag = cell.and_then(|cell| regions::placard_if_room(canvas, cell, &text, theme::STAR, theme::LABEL));
        hits.extend(tag.map(|tag| (tag, MapTarget::Name(town))));
    }
}

/// For a town's tooltip.
pub fn stakes_in(view: &View, town: TownId) -> Vec<String> {
    let (theatre, board, mut lines) = (&*view.theatre, &view.knowledge.board, Vec::new());
    if let points @ 1.. = theatre.points_for(town) {
        let is_cut = view.owner(town).is_some() && !board.holders.contains_key(&town);
        let cut = if is_cut { " With no line of communications, it scores nothing now." } else { "" };
        lines.push(format!("An objective worth {} if held all campaign.{cut}", count(points as usize, "point")));
    }
    let open =
        theatre.conditions.iter().zip(&board.met).filter(|(its, met)| met.is_none() && its.aim.town() == Some(town));
    for (condition, _) in open {
        let prize = if condition.wins { "the war".into() } else { count(condition.points as usize, "point") };
        lines.push(format!(
            "{}: {}, for {prize}.",
            theatre.side_name(condition.side),
            wording::aim_in_a_sentence(theatre, condition.aim)
        ));
    }
    for (id, army) in theatre.army_ids().zip(&theatre.armies.list) {
        let name = wording::army(theatre, id);
        lines.extend((army.capital == Some(town)).then(|| format!("{name} loses will if this town falls.")));
        lines.extend(army.bases.contains(&town).then(|| format!("{name} falls back on this base.")));
    }
    lines
}
