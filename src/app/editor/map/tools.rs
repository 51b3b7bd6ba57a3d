//! The Map tab: the tools, and their options.

use std::collections::HashSet;

use egui::{Button, RichText, Ui, WidgetInfo, WidgetType, vec2};

use super::pointer::Handle;
use super::{MapEditor, palette};
use crate::app::editor::scenario::battlefields::{battlefield_heading, field_weather};
use crate::app::editor::{EditForm, EditIntent, EditorDialog, fields};
use crate::app::keys::Shortcut;
use crate::app::map_view::centre_of;
use crate::app::services::Services;
use crate::app::theme::widgets::{self, segment};
use crate::app::theme::{self, icon};
use crate::map::{Cell, RoadClass, Terrain};
use crate::scenario::edit::Paint;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Select,
    Terrain,
    Town,
    Road,
    River,
}

impl Tool {
    /// With its name, key and icon.
    pub const ALL: [(Self, &str, Shortcut, &str); 5] = [
        (Self::Select, "Select", Shortcut::SelectTool, icon::CURSOR),
        (Self::Terrain, "Terrain", Shortcut::TerrainTool, icon::PAINT_BRUSH),
        (Self::Town, "Town", Shortcut::TownTool, icon::HOUSE),
        (Self::Road, "Road", Shortcut::RoadTool, icon::ROAD_HORIZON),
        (Self::River, "River", Shortcut::RiverTool, icon::WAVES),
    ];

    fn instructions(self, fought_on: bool) -> &'static str {
        match self {
            Self::Select => {
                "Click a town, road, river or block to edit it. Drag a town, a block, a bend or a river's point to move it, and the ground to pan."
            }
            Self::Terrain => "Click or drag to paint. Drag with the right button to pan.",
            Self::Town => "Click a hex to found a town, then name it on the right.",
            Self::Road if fought_on => "Click one village or signpost after another. Right-click to stop.",
            Self::Road => {
                "Click one town after another. Right-click to stop. Legs and river crossings are taken from the map."
            }
            Self::River => "Click each point of its course. Right-click to stop.",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Brush {
    /// With this many rings round the middle hex.
    Round(u32),
    Fill,
}

pub struct Tools {
    pub tool: Tool,
    pub paint: Paint,
    pub brush: Brush,
    /// Of the brush for areas.
    pub area_rings: u32,
    pub owner: Option<String>,
    /// On a battlefield, the Town tool puts up signposts.
    pub signpost: bool,
    pub class: RoadClass,
    pub road_from: Option<usize>,
    /// The last point of the river being drawn, and the river once it has two.
    pub river: Option<(Cell, Option<usize>)>,
    /// Where the brush was in the last frame, and every hex of its stroke so far.
    pub painted: Option<Cell>,
    pub stroke: HashSet<Cell>,
    pub dragged: Option<Handle>,
    /// On the Events tab: the event that stands open, and the area that a drag paints.
    pub event: Option<usize>,
    pub area: Option<usize>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            paint: Terrain::Forest.into(),
            brush: Brush::Round(1),
            owner: None,
            signpost: false,
            class: RoadClass::Minor,
            road_from: None,
            river: None,
            painted: None,
            stroke: HashSet::new(),
            dragged: None,
            event: None,
            area: None,
            area_rings: 1,
        }
    }
}

impl Tools {
    /// Ends whatever is being drawn or dragged.
    pub fn finish(&mut self) {
        self.road_from = None;
        self.river = None;
        self.painted = None;
        self.dragged = None;
        self.area = None;
    }
}

impl MapEditor {
    pub fn map_tools(&mut self, form: &mut EditForm, ui: &mut Ui, services: &mut Services) {
        battlefield_heading(form, ui);
        let fought_on = form.work.scenario.is_fought_on(form.focus.on);
        widgets::section(ui, "Tool");
        ui.horizontal_wrapped(|ui| {
            for (tool, name, shortcut, glyph) in Tool::ALL {
                let colour = if tool == self.tools.tool { theme::INK } else { theme::TEXT };
                let picture = RichText::new(glyph).font(theme::icons(16.0)).color(colour);
                let button = Button::new((picture, RichText::new(name).font(theme::bold(13.0)).color(colour)));
                let button = if tool == self.tools.tool { button.fill(theme::GOLD) } else { button };
                let response = ui.add(button.min_size(vec2(114.0, 30.0)));
                response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{name} tool")));
                if response.on_hover_text(shortcut.hint(ui, shortcut.meaning())).clicked() {
                    form.ask(EditIntent::TakeUp(tool));
                }
            }
        });
        ui.label(widgets::muted(self.tools.tool.instructions(fought_on)));
        match self.tools.tool {
            Tool::Terrain => {
                palette::show(ui, &mut self.tools, fought_on.then_some(&form.work.built.theatre.rules.battle))
            }
            Tool::Town if fought_on => {
                let kinds = [
                    segment(false, "Village", "Houses, which give cover and hide what is beyond"),
                    segment(
                        true,
                        "Signpost",
                        "A bare point where roads meet or leave the field, or a name for some ground",
                    ),
                ];
                fields::segmented(ui, 234.0, &mut self.tools.signpost, kinds);
            }
            Tool::Town => {
                let sides = &form.work.scenario.sides;
                self.tools.owner.take_if(|owner| sides.iter().all(|side| side.name != *owner));
                fields::optional(ui, "For", "Who owns the towns you found.", &mut self.tools.owner, "nobody", || {
                    sides.iter().map(|side| side.name.clone()).collect()
                });
                let added = self.real_ground.town_by_name(form, ui, self.tools.owner.clone());
                added.into_iter().for_each(|cell| self.camera.reveal(centre_of(cell)));
            }
            Tool::Road => road_class(ui, &mut self.tools.class),
            Tool::River => self.real_ground.rivers_from_a_file(form, ui),
            Tool::Select => {}
        }

        widgets::section(ui, "The map");
        field_weather(form, ui);
        ui.horizontal(|ui| {
            ui.label(format!("{} × {} hexes", form.map().width(), form.map().terrain.len()));
            if ui.button("Resize…").clicked() {
                form.ask(EditIntent::Open(EditorDialog::Resize(Default::default())));
            }
        });
        let hint =
            "For a map of your own towns. Their roads go too, and troops keep their hexes. Undo brings them back.";
        if !form.map().towns.is_empty() && ui.button("Delete every town").on_hover_text(hint).clicked() {
            let (on, towns) = (form.focus.on, form.map().towns.len());
            form.remove(|scenario| {
                (0..towns).rev().for_each(|town| crate::scenario::edit::remove_town(scenario, on, town))
            });
        }
        self.tracing.controls(form.work, ui, services);
    }
}

pub fn road_class(ui: &mut Ui, class: &mut RoadClass) {
    let classes = [segment(RoadClass::Major, "Major", ""), segment(RoadClass::Minor, "Minor", "")];
    let hint = "A major road has more places a day.";
    widgets::row(ui, "Class", hint, |ui| fields::segmented(ui, ui.available_width(), class, classes));
}
