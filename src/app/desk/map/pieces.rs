//! Blocks: the side's own, its reports of others, and the ghosts of where it expects to be.

use std::collections::BTreeMap;

use egui::{Color32, Rect, Stroke, Vec2, vec2};

use super::{Hits, Target};
use crate::app::chart::Canvas;
use crate::app::desk::Desk;
use crate::app::desk::playback::{Playback, Whereabouts};
use crate::app::theme::{self, icon, livery};
use crate::map::Cell;
use crate::model::{Command, Depth, Report, wording};

const GHOST_CAPTION: Vec2 = vec2(98.0, 19.0);
const REPORT_CAPTION: Vec2 = vec2(104.0, 36.0);
/// A report fades by this much a day, down to the faintest.
const FADE: f32 = 0.14;
const FAINTEST: f32 = 0.3;
const GHOST: f32 = 0.42;

/// Everything that has a place beside one hex.
#[derive(Default)]
struct Gathering<'a> {
    own: Vec<&'a Command>,
    /// How many own blocks to keep room for, so that a stack stays put as a playback fills or empties it.
    room: usize,
    reports: Vec<&'a Report>,
    ghosts: Vec<&'a Command>,
}

impl Desk {
    pub(super) fn draw_pieces(&self, canvas: &Canvas, hits: &mut Hits) {
        let mut gatherings = BTreeMap::<Cell, Gathering>::new();
        let mut on_the_road = Vec::new();
        let expected = self.forecast.days.get(self.preview).filter(|_| self.is_open());
        for command in &self.view.commands {
            match self
                .playback
                .as_ref()
                .map_or(Whereabouts::At(command.cell()), |playback| playback.whereabouts(command))
            {
                Whereabouts::At(cell) => gatherings.entry(cell).or_default().own.push(command),
                Whereabouts::OnTheRoad(point) => on_the_road.push((command, canvas.lens.to_screen(point))),
            }
            if let Some(&cell) =
                expected.and_then(|day| day.positions.get(&command.id())).filter(|&&cell| cell != command.cell())
            {
                gatherings.entry(cell).or_default().ghosts.push(command);
            }
        }
        let mut ends = BTreeMap::<Cell, [usize; 2]>::new();
        for command in &self.view.commands {
            ends.entry(command.cell()).or_default()[0] += 1;
            ends.entry(self.playback.as_ref().map_or(command.cell(), |playback| playback.start_of(command)))
                .or_default()[1] += 1;
        }
        ends.into_iter()
            .for_each(|(cell, [after, before])| gatherings.entry(cell).or_default().room = after.max(before));
        gatherings.values_mut().for_each(|gathering| gathering.room = gathering.room.max(gathering.own.len()));
        for report in self.reports_shown() {
            gatherings.entry(report.cell).or_default().reports.push(report);
        }
        gatherings.retain(|&cell, _| canvas.shows(cell));
        // Ghosts come last, so that writing an order moves no real block aside.
        for (&cell, gathering) in gatherings.iter().filter(|(_, gathering)| gathering.room > 0) {
            self.draw_own(canvas, hits, cell, gathering);
        }
        for report in gatherings.values().flat_map(|gathering| &gathering.reports) {
            self.draw_report(canvas, hits, report);
        }
        for (&cell, gathering) in &gatherings {
            self.draw_ghosts(canvas, hits, cell, &gathering.ghosts);
        }
        self.draw_reinforcements(canvas, hits);
        for (command, at) in on_the_road {
            livery(self.view.side).block(
                &canvas.painter,
                Rect::from_center_size(at, canvas.block_size()),
                Some(command.kind()),
                1.0,
            );
        }
        match &self.playback {
            Some(playback) => draw_action(canvas, playback, livery(self.view.side).colour),
            None => self.draw_markers(canvas, hits),
        }
    }

    /// While a turn plays back, the old reports stand until the new ones come in.
    fn reports_shown(&self) -> Vec<&Report> {
        match self.playback.as_ref().filter(|playback| !playback.has_settled()) {
            None => self.view.reports().collect(),
            Some(playback) => {
                let old = self.before.iter().flat_map(|before| before.reports());
                let is_new_place = |report: &&Report| {
                    self.before.as_ref().is_none_or(|before| !before.knowledge.reports.contains_key(&report.cell))
                };
                let quiet = playback.is_peaceful() || self.before.is_none();
                old.chain(self.view.reports().filter(is_new_place).filter(|_| playback.has_scouted() && quiet))
                    .collect()
            }
        }
    }

    fn draw_own(&self, canvas: &Canvas, hits: &mut Hits, cell: Cell, gathering: &Gathering) {
        let (livery, painter) = (livery(self.view.side), &canvas.painter);
        let stack = canvas.stack(cell, gathering.room, Vec2::ZERO);
        if !gathering.own.is_empty() {
            canvas.tether(&stack, livery.colour);
        }
        for (rect, group) in stack.groups(&gathering.own) {
            if group.iter().any(|command| self.selection.contains(&command.id())) {
                painter.add(livery.shape(rect.expand(3.5), theme::SELECTED, Stroke::new(1.0, theme::STAR)));
            }
            hits.push((rect.expand(1.5), Target::Commands(group.iter().map(|command| command.id()).collect())));
            let [command] = group else {
                livery.tally(painter, rect, &group.len().to_string(), 1.0);
                continue;
            };
            livery.block(painter, rect, Some(command.kind()), 1.0);
            if self.playback.is_none() && (command.condition.routed() || command.condition.fatigued) {
                let (glyph, fill) = if command.condition.routed() {
                    (icon::WARNING, theme::FIGHTING)
                } else {
                    (icon::MOON, theme::JAM)
                };
                canvas.medallion(rect.right_top() + vec2(-3.0, 3.0), 6.5, glyph, fill);
            }
        }
    }

    fn draw_ghosts(&self, canvas: &Canvas, hits: &mut Hits, cell: Cell, commands: &[&Command]) {
        let Some(day) = self.forecast.days.get(self.preview).filter(|_| !commands.is_empty()) else { return };
        let (livery, stack) = (livery(self.view.side), canvas.stack(cell, commands.len(), GHOST_CAPTION));
        canvas.tether(&stack, theme::PAPER.lerp_to_gamma(livery.colour, GHOST));
        for (rect, group) in stack.groups(commands) {
            if group.iter().any(|command| self.selection.contains(&command.id())) {
                canvas.painter.add(livery.shape(rect.expand(1.5), Color32::TRANSPARENT, Stroke::new(2.0, theme::STAR)));
            }
            match group {
                [command] => livery.block(&canvas.painter, rect, Some(command.kind()), GHOST),
                _ => livery.tally(&canvas.painter, rect, &group.len().to_string(), GHOST),
            }
            hits.push((rect.expand(1.5), Target::Ghosts(cell, group.iter().map(|command| command.id()).collect())));
        }
        if canvas.has_room_for_stacks() {
            let (at, anchor) = stack.caption();
            let text = format!("{} here by {}", commands.len(), self.view.theatre.calendar.short(day.day));
            canvas.lettering(at + vec2(0.0, 5.0), anchor, &text, theme::plain(12.0), theme::INK);
        }
    }

    fn draw_reinforcements(&self, canvas: &Canvas, hits: &mut Hits) {
        let (livery, coming) = (livery(self.view.side), &self.view.reinforcements);
        for body in coming.chunk_by(|one, next| (one.day, one.command.cell()) == (next.day, next.command.cell())) {
            let (cell, day) = (body[0].command.cell(), body[0].day);
            if canvas.shows(cell) {
                let stack = canvas.stack(cell, 1, GHOST_CAPTION);
                canvas.tether(&stack, theme::PAPER.lerp_to_gamma(livery.colour, GHOST));
                livery.tally(&canvas.painter, stack.blocks[0], &format!("+{}", body.len()), GHOST);
                let ((at, anchor), text) = (stack.caption(), format!("due {}", self.view.theatre.calendar.short(day)));
                canvas.lettering(at + vec2(0.0, 3.0), anchor, &text, theme::plain(12.0), theme::INK);
                hits.push((
                    stack.bounds,
                    Target::Due(cell, day, body.iter().map(|coming| coming.command.id()).collect()),
                ));
            }
        }
    }

    fn draw_report(&self, canvas: &Canvas, hits: &mut Hits, report: &Report) {
        let today = self.before.as_ref().filter(|_| self.playback.is_some()).unwrap_or(&self.view).today;
        let (livery, opacity) = (livery(report.side), (1.0 - FADE * today.since(report.day) as f32).max(FAINTEST));
        let kinds: Vec<_> = match report.estimate.filter(|_| report.depth == Depth::Size) {
            Some(estimate) => vec![None; estimate.divisions.clamp(1, 99) as usize],
            None if report.kinds.is_empty() => vec![None],
            None => report.kinds.iter().copied().map(Some).collect(),
        };
        let stack = canvas.stack(report.cell, kinds.len(), REPORT_CAPTION);
        canvas.tether(&stack, theme::PAPER.lerp_to_gamma(livery.colour, opacity));
        for (rect, group) in stack.groups(&kinds) {
            match group {
                [kind] => livery.block(&canvas.painter, rect, *kind, opacity),
                _ => livery.tally(&canvas.painter, rect, &group.len().to_string(), opacity),
            }
        }
        let mut area = stack.bounds;
        if canvas.has_room_for_stacks() {
            let (at, anchor) = stack.caption();
            let ink = livery.colour.lerp_to_gamma(theme::INK, 0.3).gamma_multiply(opacity.sqrt());
            area |= canvas.lettering(
                at + vec2(0.0, 5.0),
                anchor,
                &wording::sighting_in_brief(report),
                theme::bold(11.5),
                ink,
            );
            let seen = format!("seen {}", self.view.theatre.calendar.short(report.day));
            area |= canvas.lettering(at + vec2(0.0, 19.0), anchor, &seen, theme::plain(11.5), ink);
        }
        hits.push((area, Target::Reports(report.cell)));
    }

    /// Contacts, and couriers on their way.
    fn draw_markers(&self, canvas: &Canvas, hits: &mut Hits) {
        for &cell in self.view.contacts.keys() {
            hits.push((canvas.medallion(canvas.at(cell), 13.0, icon::SWORD, theme::FIGHTING), Target::Contact(cell)));
        }
        for cell in self.view.post.couriers.iter().map(|courier| courier.at).collect::<std::collections::BTreeSet<_>>()
        {
            let at = canvas.at(cell) + Vec2::new(-0.9, 0.7) * canvas.town_radius();
            hits.push((
                canvas.medallion(at, 9.0, icon::ENVELOPE_SIMPLE, livery(self.view.side).colour),
                Target::Couriers(cell),
            ));
        }
    }
}

fn draw_action(canvas: &Canvas, playback: &Playback, colour: Color32) {
    for point in playback.couriers() {
        canvas.medallion(canvas.lens.to_screen(point), 11.0, icon::ENVELOPE_SIMPLE, colour);
    }
    for (cell, progress) in playback.fights() {
        for puff in 0..9 {
            let age = (progress * 2.2 + crate::app::chart::scatter(puff)).fract();
            let at = canvas.at(cell) + Vec2::angled(puff as f32 * 2.4) * (14.0 + 34.0 * age);
            canvas.painter.circle_filled(
                at,
                7.0 + 13.0 * age,
                Color32::from_gray(250).gamma_multiply(0.85 * (1.0 - age)),
            );
        }
        canvas.medallion(canvas.at(cell), 18.0, icon::SWORD, theme::FIGHTING);
    }
}
