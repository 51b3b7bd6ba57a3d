//! The roster's characters: agents and staff first, then the leaders of commands, then the fallen.

use egui::{Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::{ROW, RosterState, Row, line, selectable_row, with_particulars};
use crate::app::campaign_screen::intent::{Intent, PanelContext};
use crate::app::map_scene::MapScene;
use crate::app::order_book::missions::character_brief;
use crate::app::theme::{self, icon, livery};
use crate::game::View;
use crate::model::{Character, CommandId, Posting, wording};

/// A part of the list, under a heading that folds it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum CharacterGroup {
    Agents,
    Leaders,
    Fallen,
}

impl CharacterGroup {
    pub fn of(character: &Character) -> Self {
        match character.post {
            Posting::Leads(_) => Self::Leaders,
            Posting::Gone(_) => Self::Fallen,
            _ => Self::Agents,
        }
    }

    fn name(self) -> &'static str {
        ["Characters", "Leaders", "The fallen"][self as usize]
    }
}

pub fn character_rows(state: &RosterState, army: &View) -> Vec<Row> {
    let (characters, mut rows) = (&army.characters, Vec::new());
    for part in [CharacterGroup::Agents, CharacterGroup::Leaders, CharacterGroup::Fallen] {
        let listed = || characters.iter().filter(move |one| CharacterGroup::of(one) == part);
        rows.extend(listed().next().map(|_| Row::Heading(part, listed().count())));
        let is_open = !state.closed.contains(&part);
        for one in listed().filter(|one| is_open && !matches!(one.post, Posting::Member(_))) {
            let members = listed().filter(|member| member.post == Posting::Member(one.id));
            rows.push(Row::Character(one.id, 0));
            rows.extend(members.map(|member| Row::Character(member.id, 1)));
        }
    }
    rows
}

pub fn heading_row(panel: &mut PanelContext<RosterState>, ui: &mut Ui, part: CharacterGroup, number: usize) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, part.name()));
    let (painter, colour) = (ui.painter(), if response.hovered() { theme::TEXT } else { theme::MUTED });
    let is_open = !panel.state.closed.contains(&part);
    let at = rect.left_center() + vec2(8.0, 3.0);
    painter.hline(rect.shrink(6.0).x_range(), rect.top() + 5.0, (1.0, theme::CARD));
    painter.text(at, Align2::CENTER_CENTER, theme::caret(is_open), theme::icons(12.0), colour);
    let text = format!("{}  {number}", part.name().to_uppercase());
    painter.text(at + vec2(10.0, 0.0), Align2::LEFT_CENTER, text, theme::bold(11.0), colour);
    for (glyph, at) in [icon::SWORD, icon::CASTLE_TURRET, icon::BINOCULARS].into_iter().zip(columns(rect, at.y)) {
        if is_open {
            painter.text(at, Align2::CENTER_CENTER, glyph, theme::icons(12.0), theme::MUTED);
        }
    }
    let response = response.on_hover_text("Their ratings are for command, siege and scouting.");
    if response.clicked() && !panel.state.closed.remove(&part) {
        panel.state.closed.insert(part);
    }
}

pub fn character_row(panel: &mut PanelContext<RosterState>, ui: &mut Ui, id: CommandId, depth: usize) {
    let Some(character) = panel.scene.shown().character(id) else { return };
    let (rect, response) = selectable_row(ui, panel.theatre.command_name(id), panel.selection.ids.contains(&id), depth);
    paint_character(panel.scene, ui, character, rect.with_min_x(rect.left() + 16.0));
    if with_particulars(panel.scene, response, id).clicked() {
        panel.ask(Intent::Reveal(character.cell));
        if character.is_active() {
            panel.ask(Intent::ClickOn(vec![id], ui.input(|input| input.modifiers)));
        }
    }
}

fn paint_character(scene: &MapScene, ui: &Ui, character: &Character, rect: Rect) {
    let (theatre, mut painter) = (&scene.book.view.theatre, ui.painter().clone());
    painter.set_opacity(if character.is_active() { 1.0 } else { 0.45 });
    let counter = Rect::from_center_size(pos2(rect.left() + 15.0, rect.center().y), vec2(22.0, 22.0));
    livery(theatre, scene.book.view.side).people(
        &painter,
        counter,
        1 + usize::from(character.post == Posting::Heads),
        1.0,
    );
    let (ratings, wounded) = (character.ratings_today(theatre), character.wounded_until.is_some());
    let figures = [ratings.command, ratings.siege, ratings.scouting];
    for (rating, at) in figures.into_iter().zip(columns(rect, rect.top() + 12.0)) {
        let colour = if wounded { theme::AMBER } else { theme::MUTED };
        painter.text(at, Align2::CENTER_CENTER, rating, theme::plain(12.0), colour);
    }
    let (mut at, right) = (pos2(rect.left() + 38.0, rect.top() + 3.0), rect.right() - 6.0);
    line(&painter, at, right - 46.0, theatre.command_name(character.id).into(), theme::plain(13.5), theme::TEXT);
    at.y += 17.0;
    if wounded && character.is_active() {
        let mark =
            painter.text(at + vec2(0.0, 1.0), Align2::LEFT_TOP, icon::FIRST_AID, theme::icons(12.0), theme::AMBER);
        at.x = mark.right() + 3.0;
    }
    let unsent = scene.book.draft.order_for(character.id).is_some() && scene.playback.is_none();
    let order = scene.playback.is_none().then(|| character_brief(&scene.book, character));
    let posting = wording::posting(theatre, character);
    let text = order.filter(|order| !order.is_empty()).map_or(posting.clone(), |order| format!("{order} · {posting}"));
    line(&painter, at, right, text, theme::plain(11.5), if unsent { theme::GOLD } else { theme::MUTED });
}

/// Where a row's three ratings go.
fn columns(row: Rect, level: f32) -> [egui::Pos2; 3] {
    [42.0, 27.0, 12.0].map(|inset| pos2(row.right() - inset, level))
}
