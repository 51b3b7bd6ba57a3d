//! Carries out what the editor's panels and keys ask for.

use super::map::framing;
use super::map::tools::Tool;
use super::{EditIntent, Editor, EditorDialog, Element, Sought, Tab};
use crate::app::map_view::centre_of;
use crate::app::services::Services;
use crate::map::Cell;
use crate::scenario::Spot;
use crate::scenario::SpotStep::{Field, Item};
use crate::scenario::edit::{self, WhichMap};

impl Editor {
    pub(super) fn act_on_all(&mut self, intents: Vec<EditIntent>, services: &mut Services) {
        intents.into_iter().for_each(|intent| self.act_on(intent, services));
        self.follow_the_work();
    }

    fn act_on(&mut self, intent: EditIntent, services: &mut Services) {
        // Any other act may select something else, or move commands in their list.
        if !matches!(intent, EditIntent::SelectToo { .. } | EditIntent::Unmark | EditIntent::Aim(_) | EditIntent::Save)
        {
            self.focus.others.clear();
        }
        match intent {
            EditIntent::Select(selection) => self.focus.selection = selection,
            EditIntent::SelectToo { row, with_those_between } => {
                if !self.focus.select_too(&self.work.scenario, row, with_those_between) {
                    self.act_on(EditIntent::Select(Some(row)), services);
                }
            }
            EditIntent::Show(selection) => self.focus.show(selection),
            EditIntent::OpenTab(tab) => {
                self.turn_to(WhichMap::Main);
                self.put_down_the_tool();
                self.focus.tab = tab;
                self.focus.selection = None;
            }
            EditIntent::TurnTo(map) => {
                self.focus.tab = Tab::Map;
                self.turn_to(map);
            }
            EditIntent::GoTo(spot) => self.go_to(&spot),
            EditIntent::Unmark => self.focus.marked = None,
            EditIntent::FrameTheMap => {
                self.follow_the_work();
                self.map.camera = framing(&self.focus.art);
            }
            EditIntent::TakeUp(tool) => self.take_up(tool),
            EditIntent::ExtendRiver(river, last) => {
                self.map.tools.tool = Tool::River;
                self.map.tools.river = Some((last, Some(river)));
            }
            EditIntent::Aim(whose) => self.focus.aiming = whose,
            EditIntent::LetGo => {
                self.put_down_the_tool();
                self.focus.selection = None;
                self.map.tracing.in_hand = false;
            }
            EditIntent::Copy => {
                if let Some(Element::Command(side, command)) = self.focus.selection {
                    self.clipboard = self.work.scenario.sides[side].copy_branch(command);
                }
            }
            EditIntent::Paste => {
                if let Some(to) = self.focus.destination().filter(|_| !self.clipboard.is_empty()) {
                    self.focus
                        .show(Element::Command(to.side, edit::paste(&mut self.work.scenario, to, &self.clipboard)));
                }
            }
            EditIntent::Undo => {
                self.put_down_the_tool();
                self.work.undo();
            }
            EditIntent::Redo => {
                self.put_down_the_tool();
                self.work.redo();
            }
            EditIntent::Open(dialog) => self.dialog = Some(dialog),
            EditIntent::Save => self.save(services, None),
            EditIntent::SaveAs => self.ask_where_to_save(services.storage, None, None),
            EditIntent::Leave(next) => self.guarded(next, services),
            EditIntent::Complain(trouble) => *services.trouble = Some(trouble),
            EditIntent::TestPlay(request) => {
                self.write_recovery(services);
                *services.request = Some(request);
            }
        }
    }

    /// Takes another of the scenario's maps in hand.
    pub(super) fn turn_to(&mut self, map: WhichMap) {
        if std::mem::replace(&mut self.focus.on, map) != map {
            self.focus.selection = None;
            self.focus.marked = None;
            self.focus.follow(&self.work);
            self.put_down_the_tool();
            self.map.minimap.forget();
            self.map.camera = framing(&self.focus.art);
        }
    }

    fn put_down_the_tool(&mut self) {
        self.map.tools.finish();
        self.focus.aiming = None;
    }

    fn take_up(&mut self, tool: Tool) {
        self.put_down_the_tool();
        self.focus.tab = Tab::Map;
        self.focus.selection.take_if(|selection| selection.side().is_some());
        self.map.tools.tool = tool;
        self.map.tracing.in_hand = false;
    }

    fn seek(&mut self, tab: Tab, field: &'static str, item: usize) {
        self.focus.tab = tab;
        self.sought = Sought { field: Some(field), item };
    }

    fn go_to(&mut self, spot: &Spot) {
        let (map, steps) = match spot.0[..] {
            [Field("battlefields"), Item(index), Field("map"), ..] => (WhichMap::Battlefield(index), &spot.0[2..]),
            _ => (WhichMap::Main, &spot.0[..]),
        };
        self.turn_to(map);
        self.focus.marked = None;
        match *steps {
            [Field("map"), Field("terrain" | "heights" | "features"), Item(row), ref rest @ ..] => {
                let col = if let [Item(col)] = rest { *col as u16 } else { self.focus.art.theatre.map.width - 1 };
                self.take_up(Tool::Terrain);
                self.focus.marked = Some(Cell::new(col, row as u16));
                if rest.is_empty() {
                    self.dialog = Some(EditorDialog::Resize(Default::default()));
                }
            }
            [Field("map"), Field("towns"), Item(town), ..] => self.focus.show(Element::Town(town)),
            [Field("map"), Field("roads"), Item(road), ..] => self.focus.show(Element::Road(road)),
            [Field("map"), Field("rivers"), Item(river), ..] => self.focus.show(Element::River(river)),
            [Field("map"), Field(field @ ("regions" | "frame")), ..] => self.seek(Tab::Scenario, field, 0),
            [Field("map"), Field("areas"), ..] => self.seek(Tab::Events, "areas", 0),
            [Field("events"), Item(event), ..] => {
                self.map.tools.event = Some(event);
                self.seek(Tab::Events, "events", event);
            }
            [Field(field @ ("events" | "variants")), ..] => self.seek(Tab::Events, field, 0),
            [Field("map"), Field("towns")] => self.take_up(Tool::Town),
            [Field("map"), ..] => {
                self.focus.tab = Tab::Map;
                self.dialog = Some(EditorDialog::Resize(Default::default()));
            }
            [Field("sides"), ref rest @ ..] => {
                self.seek(Tab::Forces, "sides", 0);
                self.focus.selection = match *rest {
                    [Item(side), Field("commands"), Item(command), ..] => Some(Element::Command(side, command)),
                    [Item(side), Field("characters"), Item(index), ..] => Some(Element::Character(side, index)),
                    [Item(side), ..] => Some(Element::Side(side)),
                    _ => None,
                };
            }
            [Field("rules"), Field(figure), Item(item), ..] => self.seek(Tab::Rules, figure, item),
            [Field("rules"), Field(figure), ..] => self.seek(Tab::Rules, figure, 0),
            [Field(field), ..] => self.seek(Tab::Scenario, field, 0),
            _ => self.focus.tab = Tab::Scenario,
        }
        let on_the_map = self.focus.selection.filter(|_| matches!(self.focus.tab, Tab::Map | Tab::Forces));
        self.focus.marked = self.focus.marked.or_else(|| self.form().place_of(on_the_map?));
        self.focus.marked.into_iter().for_each(|cell| self.map.camera.reveal(centre_of(cell)));
    }
}
