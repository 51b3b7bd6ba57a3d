use egui::Ui;

use super::Target;
use crate::app::desk::Desk;
use crate::app::theme::widgets::{muted, strong};
use crate::map::{Cell, LegId, RoadClass, TownId};
use crate::model::{CommandId, wording};
use crate::text::{capitalised, count, list};

const MOST_NAMES: usize = 14;

impl Desk {
    pub(super) fn describe(&self, ui: &mut Ui, target: &Target) {
        ui.set_max_width(320.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        let theatre = &self.view.theatre;
        let (heading, lines) = match target {
            Target::Commands(ids) => match ids[..] {
                [id] if let Some(command) = self.view.command(id) => return self.describe_command(ui, command),
                _ => (count(ids.len(), "command"), vec![self.names(ids)]),
            },
            Target::Ghosts(cell, ids) => (self.names(ids), vec![format!("Expected at {} by {}.", theatre.map.place_name(*cell), self.previewed_date())]),
            Target::Due(cell, day, ids) => (self.names(ids), vec![format!("Reinforcements, due at {} on {}.", theatre.map.place_name(*cell), theatre.calendar.short(*day))]),
 Target::Reports(cell) => (format!("Reported at {}", theatre.map.place_name(*cell)), self.report_lines(*cell)),
            Target::Couriers(cell) => {
                let riders: Vec<_> = self.view.post.couriers.iter().filter(|courier| courier.at == *cell).map(|courier| courier.letter.order.command).collect();
                (count(riders.len(), "courier"), vec![format!("With orders for {}.", self.names(&riders))])
            }
            Target::Contact(_) => ("Contact".into(), vec!["Both sides are pinned. Their stances decide tomorrow whether they fight, and others may still march in.".into()]),
            Target::Town(town) => (theatre.town_name(*town).into(), self.town_lines(*town)),
            Target::Road(leg) => (theatre.map.leg_name(*leg), self.road_lines(*leg)),
            Target::Ground(cell) => {
                let river = theatre.map.river_at(*cell).map(|river| format!("River {}.", river.name));
                (format!("{}, hex {cell}", capitalised(theatre.map.terrain(*cell).name())), Vec::from_iter(river))
            }
        };
        ui.label(strong(heading));
        lines.into_iter().for_each(|line| drop(ui.label(muted(line))));
    }

    fn names(&self, ids: &[CommandId]) -> String {
        let named = ids.iter().take(MOST_NAMES).map(|&id| self.view.theatre.command_name(id).to_owned());
        list(named.chain((ids.len() > MOST_NAMES).then(|| format!("{} more", ids.len() - MOST_NAMES))))
    }

    fn previewed_date(&self) -> String {
        self.view.theatre.calendar.short(self.view.today.plus(self.preview as u32 + 1))
    }

    fn report_lines(&self, cell: Cell) -> Vec<String> {
        let theatre = &self.view.theatre;
        let line = |report: &crate::model::Report| {
            let stale = self.view.today.since(report.day) > theatre.rules.report_trusted_days.into();
            let trust = if stale { " Too old for the forecast to go by." } else { "" };
            format!(
                "{}, {}: {}.{trust}",
                theatre.side_name(report.side),
                theatre.calendar.short(report.day),
                wording::sighting(theatre, report)
            )
        };
        self.view.knowledge.reports.get(&cell).into_iter().flatten().map(line).collect()
    }

    fn town_lines(&self, town: TownId) -> Vec<String> {
        let (view, theatre) = (&self.view, &self.view.theatre);
        let (place, points) = (&theatre.map[town], theatre.points_for(town));
        let kind = if place.halt {
            "A halting place"
        } else if place.city.is_some() {
            "A city"
        } else {
            "A town"
        };
        let owner = view.owner(town).map_or("nobody", |side| theatre.side_name(side));
        let ground = theatre.rules.ground_percent(&theatre.map, place.cell);
        let from = self.selected().next().and_then(|command| view.setting_out_from(command)).filter(|_| self.is_open());
        let lines = [
            Some(format!(
                "{kind} in {} country, owned by {owner}. Its defenders fight at {ground}%.",
                theatre.map.terrain(place.cell).name()
            )),
            (points > 0).then(|| format!("An objective worth {}.", count(points as usize, "point"))),
            view.is_base(town).then(|| "One of your supply bases.".into()),
            from.and_then(|from| theatre.map.legs_apart(from, town))
                .filter(|&legs| legs > 0)
                .map(|legs| format!("{} away. Right-click to march here.", count(legs, "leg"))),
        ];
        lines.into_iter().flatten().chain(self.report_lines(place.cell)).collect()
    }

    fn road_lines(&self, id: LegId) -> Vec<String> {
        let leg = &self.view.theatre.map[id];
        let class = if leg.class == RoadClass::Major { "A major road" } else { "A minor road" };
        let bridge = if leg.bridge { " over a bridge" } else { "" };
        let users = self.forecast.days.get(self.preview).and_then(|day| day.roads.get(&id));
        vec![
            format!(
                "{class}{bridge}: one leg, with places for {} a day. Both directions and all sides share them.",
                count(leg.capacity.into(), "command")
            ),
            format!(
                "On {}: {}.",
                self.previewed_date(),
                users.map_or("none of yours".into(), |users| self.names(users))
            ),
        ]
    }
}
