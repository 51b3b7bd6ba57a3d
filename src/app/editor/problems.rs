//! The live list of problems. A click goes to the place of each.

use egui::{AtomExt, Panel, RichText, ScrollArea, Ui};

use super::tools::Tool;
use super::{Editor, Selection, Tab};
use crate::app::map_view::centre_of;
use crate::app::theme::{self, icon, widgets};
use crate::map::Cell;
use crate::model::{Character, Command, Posting};
use crate::scenario::Step::{Field, Item};
use crate::scenario::edit::WhichMap;
use crate::scenario::{Severity, Spot};
use crate::text::count;

const ROW: f32 = 22.0;

impl Editor {
    pub(super) fn problem_list(&mut self, ui: &mut Ui) {
        let panel = Panel::bottom("problems").exact_size(124.0).resizable(false).show_separator_line(false);
        panel.frame(widgets::panel(theme::CARD, 12, 6)).show(ui, |ui| {
            let problems = &self.work.problems;
            let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
            ui.label(widgets::caption(&format!(
                "{}, {}",
                count(errors, "error"),
                count(problems.len() - errors, "warning")
            )));
            if problems.is_empty() {
                ui.label(widgets::muted("Nothing is wrong. It is ready to play."));
            }
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) =
                (0.0, ROW, 2.0);
            let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
                ui,
                ROW,
                problems.len(),
                |ui, range| {
                    problems[range].iter().fold(None, |clicked, problem| {
                        let (glyph, colour) = if problem.severity == Severity::Error {
                            (icon::X_CIRCLE, theme::AMBER)
                        } else {
                            (icon::WARNING, theme::MUTED)
                        };
                        let parts = (
                            RichText::new(glyph).font(theme::icons(14.0)).color(colour),
                            RichText::new(&problem.message).size(12.5).atom_shrink(true),
                        );
                        let response = ui
                            .add(egui::Button::new(parts).truncate().frame_when_inactive(false))
                            .on_hover_text(&problem.message);
                        response.widget_info(|| {
                            egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &problem.message)
                        });
                        clicked.or(response.clicked().then(|| problem.spot.clone()))
                    })
                },
            );
            list.inner.into_iter().for_each(|spot| self.go_to(&spot));
        });
    }

    fn go_to(&mut self, spot: &Spot) {
        let (map, steps) = match spot.0[..] {
            [Field("battlefields"), Item(index), Field("map"), ..] => (WhichMap::Battlefield(index), &spot.0[2..]),
            _ => (WhichMap::Main, &spot.0[..]),
        };
        self.turn_to(map);
        self.marked = None;
        match *steps {
            [Field("map"), Field("terrain"), Item(row), ref rest @ ..] => {
                let col = if let [Item(col)] = rest { *col as u16 } else { self.atlas.theatre.map.width - 1 };
                self.take_up(Tool::Terrain);
                self.marked = Some(Cell::new(col, row as u16));
                if rest.is_empty() {
                    self.dialog = Some(super::Dialog::Resize(Default::default()));
                }
            }
            [Field("map"), Field("towns"), Item(town), ..] => self.select(Selection::Town(town)),
            [Field("map"), Field("roads"), Item(road), ..] => self.select(Selection::Road(road)),
            [Field("map"), Field("rivers"), Item(river), ..] => self.select(Selection::River(river)),
            [Field("map"), Field("towns")] => self.take_up(Tool::Town),
            [Field("map"), ..] => (self.tab, self.dialog) = (Tab::Map, Some(super::Dialog::Resize(Default::default()))),
            [Field("sides"), ref rest @ ..] => {
                (self.tab, self.sought) = (Tab::Forces, Some("sides"));
                self.selection = match *rest {
                    [Item(side), Field("commands"), Item(command), ..] => Some(Selection::Command(side, command)),
                    [Item(side), Field("characters"), Item(index), ..] => Some(Selection::Character(side, index)),
                    [Item(side), ..] => Some(Selection::Side(side)),
                    _ => None,
                };
            }
            [Field("rules"), Field(figure), ref rest @ ..] => {
                (self.tab, self.sought) = (Tab::Rules, Some(figure));
                self.sought_item = if let [Item(item), ..] = *rest { item } else { 0 };
            }
            [Field(field), ..] => (self.tab, self.sought) = (Tab::Scenario, Some(field)),
            _ => self.tab = Tab::Scenario,
        }
        self.marked = self
            .marked
            .or_else(|| self.place_of(self.selection?).filter(|_| matches!(self.tab, Tab::Map | Tab::Forces)));
        self.marked.into_iter().for_each(|cell| self.camera.reveal(centre_of(cell)));
    }

    pub(super) fn place_of(&self, selection: Selection) -> Option<Cell> {
        let map = self.work.scenario.map_of(self.on);
        match selection {
            Selection::Town(town) => Some(map.towns[town].at),
            Selection::River(river) => map.rivers[river].through.first().copied(),
            Selection::Road(road) => self
                .atlas
                .theatre
                .map
                .legs()
                .find(|(_, leg)| leg.road == road)
                .map(|(_, leg)| leg.cells[leg.cells.len() / 2]),
            Selection::Command(side, command) => Some(self.built_command(side, command)?.cell()),
            Selection::Character(side, index) => Some(self.built_character(side, index)?.cell),
            Selection::Side(_) => None,
        }
    }

    pub(super) fn built_command(&self, side: usize, index: usize) -> Option<&Command> {
        self.work.built.commands.iter().filter(|command| command.identity.side.index() == side).nth(index)
    }

    /// Those that a side lists, in their order.
    pub(super) fn built_characters(&self, side: usize) -> impl Iterator<Item = &Character> {
        let all = self.work.built.characters.iter();
        all.filter(move |character| character.side.index() == side && !matches!(character.post, Posting::Leads(_)))
    }

    pub(super) fn built_character(&self, side: usize, index: usize) -> Option<&Character> {
        self.built_characters(side).nth(index)
    }
}
