//! The order of battle, as a tree, and under it the characters.

mod people;

use std::collections::BTreeSet;

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::intent::{Intent, PanelContext};
use crate::app::map_scene::MapScene;
use crate::app::map_scene::corps::known_as;
use crate::app::map_scene::faces::face;
use crate::app::map_scene::particulars::particulars;
use crate::app::order_book::instructions::{binds_the_commander, stage_of_stance, stance_of};
use crate::app::order_book::status::OrderStage;
use crate::app::theme::fitting::fitted;
use crate::app::theme::{self, Face, Flotilla, icon, livery, widgets};
use crate::model::{ChainOfCommand, Command, CommandId, Options, Shipping, Stance};
use crate::text::{count, list, thousands};
use people::{CharacterGroup, character_row, character_rows, heading_row};

const ROW: f32 = 36.0;
const INDENT: f32 = 10.0;
const DEEPEST: usize = 4;

pub struct RosterState {
    closed: BTreeSet<CharacterGroup>,
    folded: BTreeSet<CommandId>,
    /// The selection has changed, and should be scrolled into view.
    pub follow_selection: bool,
    rows_in_view: std::ops::Range<usize>,
}

impl Default for RosterState {
    fn default() -> Self {
        // Leaders are many, and are seldom given orders of their own.
        Self {
            closed: [CharacterGroup::Leaders].into(),
            folded: BTreeSet::new(),
            follow_selection: false,
            rows_in_view: 0..0,
        }
    }
}

/// Each with how far it is indented, or for a heading how many are under it.
#[derive(Clone, Copy)]
enum Row {
    Command(CommandId, usize),
    /// The troops that these ships carry.
    Aboard(CommandId, usize),
    Heading(CharacterGroup, usize),
    Character(CommandId, usize),
}

/// Text that ends by `right`.
fn line(painter: &Painter, at: Pos2, right: f32, text: String, font: FontId, colour: Color32) {
    let size = font.size;
    let galley = fitted(painter, text, font, colour, right - at.x);
    // Smaller type keeps to the same base line.
    let drop = galley.job.sections.first().map_or(0.0, |section| size - section.format.font_id.size);
    painter.galley(at + vec2(0.0, drop), galley, colour);
}

pub fn roster(panel: &mut PanelContext<RosterState>, ui: &mut Ui) {
    let mut to_the_characters = false;
    widgets::captioned(ui, 6.0, "Order of battle", |ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        to_the_characters = !panel.view.characters.is_empty()
            && widgets::icon_button(ui, icon::USERS, "Show the characters", true).clicked();
    });
    let followed = panel.selection.ids.last().copied().filter(|_| std::mem::take(&mut panel.state.follow_selection));
    if let Some(character) = followed.and_then(|id| panel.view.character(id)) {
        panel.state.closed.remove(&CharacterGroup::of(character));
    }
    let (rows, mut scroll) = (rows(panel.scene, panel.state), ScrollArea::vertical().auto_shrink(false));
    let is_sought = |row: &Row| match *row {
        Row::Command(id, _) | Row::Character(id, _) => followed == Some(id),
        Row::Heading(..) => to_the_characters,
        Row::Aboard(..) => false,
    };
    if let Some(index) = rows.iter().position(is_sought)
        && (to_the_characters || !panel.state.rows_in_view.contains(&index))
    {
        scroll = scroll.vertical_scroll_offset((index as f32 - 1.0).max(0.0) * ROW);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    scroll.show_rows(ui, ROW, rows.len(), |ui, range| {
        panel.state.rows_in_view = range.start + 1..range.end.saturating_sub(2);
        for &row in &rows[range] {
            match row {
                Row::Command(id, depth) => roster_row(panel, ui, id, depth),
                Row::Aboard(ships, depth) => passengers_row(panel, ui, ships, depth),
                Row::Heading(part, number) => heading_row(panel, ui, part, number),
                Row::Character(id, depth) => character_row(panel, ui, id, depth),
            }
        }
    });
}

fn rows(scene: &MapScene, state: &RosterState) -> Vec<Row> {
    let view = scene.shown();
    let tops = view.commands.iter().rev().filter(|command| command.chain.superior.is_none());
    let (mut rows, mut waiting): (Vec<_>, Vec<_>) = (Vec::new(), tops.map(|command| (command.id(), 0)).collect());
    let whole_of = |part| scene.book.view.division_of(part).or(scene.book.view.fleet_of(part)).map(Command::id);
    while let Some((id, depth)) = waiting.pop() {
        rows.push(Row::Command(id, depth));
        let carries = view.theatre.army_list.is_naval(id) && !view.passengers(id).is_empty();
        rows.extend(carries.then_some(Row::Aboard(id, depth + 1)));
        let serves_in_it = |part: &&Command| whole_of(part.id()) == Some(id);
        let parts = scene.book.prospects.iter().filter(|_| scene.playback.is_none()).filter(serves_in_it);
        rows.extend(parts.map(|part| Row::Command(part.id(), depth + 1)));
        let open = view.command(id).filter(|_| !state.folded.contains(&id));
        let subordinates = open.iter().flat_map(|command| command.chain.subordinates.iter().rev());
        waiting.extend(subordinates.map(|&under| (under, depth + 1)));
    }
    [rows, character_rows(state, view)].concat()
}

/// Returns what is left of it after its indent.
fn selectable_row(ui: &mut Ui, name: &str, selected: bool, depth: usize) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, selected, name));
    if selected || response.hovered() {
        let fill = if selected { theme::CONTROL } else { theme::CARD };
        ui.painter().rect_filled(rect.shrink2(vec2(0.0, 1.0)), 4, fill);
    }
    (rect.with_min_x(rect.left() + depth.min(DEEPEST) as f32 * INDENT), response)
}

fn passengers_row(panel: &mut PanelContext<RosterState>, ui: &mut Ui, ships: CommandId, depth: usize) {
    let view = panel.scene.shown();
    let theatre = &view.theatre;
    let (ids, regiments): (Vec<CommandId>, Vec<u32>) = view.passengers(ships).into_iter().unzip();
    let names = list(ids.iter().map(|&id| theatre.command_name(id)));
    let (rect, response) = selectable_row(ui, &format!("Aboard {}", theatre.command_name(ships)), false, depth);
    let (painter, at, right) = (ui.painter(), rect.min + vec2(53.0, 4.0), rect.right() - 6.0);
    let mark = rect.left_center() + vec2(31.0, 0.0);
    painter.text(mark, Align2::CENTER_CENTER, icon::ARROW_ELBOW_DOWN_RIGHT, theme::icons(15.0), theme::MUTED);
    line(painter, at, right, names.clone(), theme::plain(12.5), theme::TEXT);
    let load = format!("aboard · {}", count(regiments.iter().sum::<u32>() as usize, "regiment"));
    line(painter, at + vec2(0.0, 16.0), right, load, theme::plain(11.5), theme::MUTED);
    if response.on_hover_text(format!("{names}. Click to select.")).clicked() {
        panel.ask(Intent::ClickOn(ids, ui.input(|input| input.modifiers)));
    }
}

fn roster_row(panel: &mut PanelContext<RosterState>, ui: &mut Ui, id: CommandId, depth: usize) {
    let Some(command) = panel.scene.shown().command(id).or(panel.book.command(id)) else { return };
    let selected = panel.selection.ids.contains(&id);
    let (rect, response) = selectable_row(ui, panel.theatre.command_name(id), selected, depth);
    let fold = Rect::from_min_size(rect.min, vec2(16.0, ROW));
    let tick_box = if panel.scene.planning().is_some() { 22.0 } else { 0.0 };
    paint_row(panel.scene, ui, command, rect.with_min_x(fold.right() + tick_box));
    if tick_box > 0.0 {
        let (glyph, colour) = if selected { (icon::CHECK_SQUARE, theme::GOLD) } else { (icon::SQUARE, theme::MUTED) };
        ui.painter().text(fold.right_center(), Align2::LEFT_CENTER, glyph, theme::icons(19.0), colour);
    }
    if !command.chain.subordinates.is_empty() {
        let glyph = theme::caret(!panel.state.folded.contains(&id));
        ui.painter().text(fold.center(), Align2::CENTER_CENTER, glyph, theme::icons(12.0), theme::MUTED);
        if ui.interact(fold, response.id.with("fold"), Sense::click()).clicked() && !panel.state.folded.remove(&id) {
            panel.state.folded.insert(id);
        }
    }
    let response = with_particulars(panel.scene, response, id);
    if response.double_clicked() && panel.scene.planning().is_none() {
        panel.ask(Intent::Select([vec![id], panel.view.everything_under(id)].concat()));
    } else if response.clicked() {
        panel.ask(Intent::ClickOn(vec![id], ui.input(|input| input.modifiers)));
        panel.ask(Intent::Reveal(command.cell()));
    }
}

/// They tell of the evening, so a playback goes without.
fn with_particulars(scene: &MapScene, row: Response, id: CommandId) -> Response {
    if scene.playback.is_some() { row } else { row.on_hover_ui(|ui| particulars(&scene.book, ui, id)) }
}

fn paint_row(scene: &MapScene, ui: &Ui, command: &Command, rect: Rect) {
    let (painter, book, view) = (ui.painter(), &scene.book, &scene.book.view);
    let block = Rect::from_center_size(pos2(rect.left() + 15.0, rect.center().y), vec2(29.0, 20.0));
    let face = face(scene.shown(), command.id(), command.kind());
    let (left, mut right) = (block.right() + 8.0, rect.right() - 6.0);
    if let Face::Ships(ships) = face {
        // The counter is too small here for its number.
        let bare = Face::Ships(Flotilla { squadrons: None, troops: false, ..ships });
        livery(&view.theatre, view.side).counter(painter, block, bare, false, 1.0);
        let text = format!("{} sq.", ships.squadrons.unwrap_or(1));
        let at = pos2(right, rect.top() + 5.0);
        right = painter.text(at, Align2::RIGHT_TOP, text, theme::plain(12.0), theme::MUTED).left() - 3.0;
    } else {
        livery(&view.theatre, view.side).counter(painter, block, face, false, 1.0);
    }
    if !command.kind().is_headquarters() && !face.is_ships() {
        let (men, at) = (command.troops.men(), pos2(right, rect.top() + 5.0));
        painter.text(at, Align2::RIGHT_TOP, thousands(men), theme::plain(12.0), theme::MUTED);
        let bar = Rect::from_min_size(pos2(right - 34.0, rect.top() + 26.0), vec2(34.0, 4.0));
        painter.rect_filled(bar, 2, theme::WELL);
        let colour = if command.condition.routed() {
            theme::FIGHTING
        } else if command.condition.fatigued {
            theme::AMBER
        } else {
            theme::GREEN
        };
        let strength = (men as f32 / command.troops.establishment.max(1) as f32).min(1.0);
        painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * strength), 2, colour);
        right -= 37.0;
    }
    let line = |at, text, font, colour| line(painter, at, right, text, font, colour);
    // The map knows a corps by its commander.
    let name = match (view.theatre.command_name(command.id()), known_as(scene.shown(), command.id())) {
        (name, leader) if leader != name => format!("{leader} · {name}"),
        (name, _) => name.to_owned(),
    };
    line(pos2(left, rect.top() + 3.0), name, theme::plain(13.5), theme::TEXT);
    let Some(status) = book.status(command.id()).filter(|_| scene.playback.is_none()) else { return };
    // A corps commander chooses on the spot, so only a stance that binds him is shown.
    let is_his_choice = status.in_hand || status.order.task().is_some();
    let (stance, stance_stage) = match is_his_choice && !binds_the_commander(book, command) {
        true => (Stance::default(), OrderStage::None),
        false => (stance_of(book, command), stage_of_stance(book, command)),
    };
    let supply = book.forecast.supplies.get(&command.id());
    let marks = [
        (status.stage == OrderStage::Sent || stance_stage == OrderStage::Sent, icon::ENVELOPE_SIMPLE, theme::MUTED),
        (face.is_ships() && command.position.in_garrison, icon::ANCHOR, theme::MUTED),
        (command.position.aboard.is_some(), icon::SAILBOAT, theme::MUTED),
        (view.is_pinned(command), icon::SWORD, theme::AMBER),
        (command.condition.routed(), icon::WARNING, theme::AMBER),
        (command.condition.fatigued, icon::MOON, theme::AMBER),
        (supply.is_some_and(|supply| supply.starves_soon(view.today).is_some()), icon::GRAINS, theme::AMBER),
    ];
    let mut at = pos2(left, rect.top() + 20.0);
    for (_, glyph, colour) in marks.into_iter().filter(|mark| mark.0) {
        at.x = painter.text(at + vec2(0.0, 1.0), Align2::LEFT_TOP, glyph, theme::icons(12.0), colour).right() + 3.0;
    }
    let stance = match stance_stage {
        _ if face.is_ships() => None,
        OrderStage::Sent => Some(format!("{} (sent)", stance.name())),
        OrderStage::Unsent => Some(stance.name().to_owned()),
        OrderStage::Standing | OrderStage::None => (stance != Stance::default()).then(|| stance.name().to_owned()),
    };
    let brief = status.brief(view);
    let text = match stance {
        // What is new comes first, since the line may be cut short.
        Some(stance) if status.stage == OrderStage::None || stance_stage == OrderStage::Sent => {
            format!("{stance} · {brief}")
        }
        Some(stance) => format!("{brief} · {stance}"),
        None => brief,
    };
    let unsent =
        [status.stage, stance_stage].contains(&OrderStage::Unsent) || book.draft.order_for(command.id()).is_some();
    line(at, text, theme::plain(11.5), if unsent { theme::GOLD } else { theme::MUTED });
}
