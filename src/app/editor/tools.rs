//! The Map tab: the tools, and their options.

use egui::{Button, RichText, Ui, vec2};

use super::battlefields::battlefield_heading;
use super::canvas::MapPanel;
use super::dialog::Dialog;
use super::fields;
use super::form::{Form, Intent};
use crate::app::keys::Shortcut;
use crate::app::services::Services;
use crate::app::theme::widgets::{self, segment};
use crate::app::theme::{self, icon};
use crate::map::{Cell, RoadClass, Terrain};

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Select,
    Terrain,
    Town,
    Road,
    River,
}

impl Tool {
    /// With its name, key, icon and instructions.
    pub const ALL: [(Self, &str, Shortcut, &str, &str); 5] = [
        (
            Self::Select,
            "Select",
            Shortcut::SelectTool,
            icon::CURSOR,
            "Click a town, road, river or block to edit it. Drag a town, a block or a river's point to move it, and the ground to pan.",
        ),
        (
            Self::Terrain,
            "Terrain",
            Shortcut::TerrainTool,
            icon::PAINT_BRUSH,
            "Click or drag to paint. Drag with the right button to pan.",
        ),
        (
            Self::Town,
            "Town",
            Shortcut::TownTool,
            icon::HOUSE,
            "Click a hex to found a town, then name it on the right.",
        ),
        (
            Self::Road,
            "Road",
            Shortcut::RoadTool,
            icon::ROAD_HORIZON,
            "Click one town after another. Right-click to stop. Legs and river crossings are taken from the map.",
        ),
        (
            Self::River,
            "River",
            Shortcut::RiverTool,
            icon::WAVES,
            "Click each point of its course. Right-click to stop.",
        ),
    ];
}

#[derive(Clone, Copy, PartialEq)]
pub enum Brush {
    /// With this many rings round the middle hex.
    Round(u32),
    Fill,
}

pub struct Tools {
    pub tool: Tool,
    pub terrain: Terrain,
    pub brush: Brush,
    pub owner: Option<String>,
    /// On a battlefield, the Town tool puts up signposts.
    pub signpost: bool,
    pub class: RoadClass,
    pub road_from: Option<usize>,
    /// The last point of the river being drawn, and the river once it has two.
    pub river: Option<(Cell, Option<usize>)>,
    /// Where the brush was in the last frame.
    pub painted: Option<Cell>,
    pub dragged: Option<super::pointer::Handle>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            terrain: Terrain::Forest,
            brush: Brush::Round(1),
            owner: None,
            signpost: false,
            class: RoadClass::Minor,
            road_from: None,
            river: None,
            painted: None,
            dragged: None,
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
    }
}

impl MapPanel {
    pub fn map_tools(&mut self, form: &mut Form, ui: &mut Ui, services: &mut Services) {
        battlefield_heading(form, ui);
        let fought_on = form.work.scenario.is_fought_on(form.focus.on);
        widgets::section(ui, "Tool");
        ui.horizontal_wrapped(|ui| {
            for (tool, name, shortcut, glyph, _) in Tool::ALL {
                let colour = if tool == self.tools.tool { theme::INK } else { theme::TEXT };
                let button = Button::new((
                    RichText::new(glyph).font(theme::icons(16.0)).color(colour),
                    RichText::new(name).font(theme::bold(13.0)).color(colour),
                ));
                let button = if tool == self.tools.tool { button.fill(theme::GOLD) } else { button };
                let response =
                    ui.add(button.min_size(vec2(114.0, 30.0))).on_hover_text(shortcut.hint(ui, shortcut.meaning()));
                response
                    .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("{name} tool")));
                if response.clicked() {
                    form.ask(Intent::TakeUp(tool));
                }
            }
        });
        ui.label(widgets::muted(match self.tools.tool {
            Tool::Road if fought_on => "Click one village or signpost after another. Right-click to stop.",
            tool => Tool::ALL[tool as usize].4,
        }));
        match self.tools.tool {
            Tool::Terrain => super::palette::show(ui, &mut self.tools),
            Tool::Town if fought_on => {
                let kinds = [
                    segment(false, "Village", "Houses, which give cover and hide what is beyond"),
                    segment(true, "Signpost", "A bare point where roads bend, meet or leave the field"),
                ];
                self.tools.signpost =
                    widgets::segmented(ui, 234.0, Some(self.tools.signpost), kinds).unwrap_or(self.tools.signpost);
            }
            Tool::Town => {
                let sides = &form.work.scenario.sides;
                self.tools.owner.take_if(|owner| sides.iter().all(|side| side.name != *owner));
                fields::optional(ui, "For", "Who owns the towns you found.", &mut self.tools.owner, "nobody", || {
                    sides.iter().map(|side| side.name.clone()).collect()
                });
            }
            Tool::Road => road_class(ui, &mut self.tools.class),
            Tool::Select | Tool::River => {}
        }
        let map = form.work.scenario.map_of(form.focus.on);
        widgets::section(ui, "The map");
        ui.horizontal(|ui| {
            ui.label(format!("{} × {} hexes", map.width(), map.terrain.len()));
            if ui.button("Resize…").clicked() {
                form.intents.push(Intent::Open(Dialog::Resize(Default::default())));
            }
        });
        self.tracing.controls(ui, services);
    }
}

pub fn road_class(ui: &mut Ui, class: &mut RoadClass) {
    let classes = [segment(RoadClass::Major, "Major", ""), segment(RoadClass::Minor, "Minor", "")];
    let hint = "A major road has more places a day.";
    *class = widgets::row(ui, "Class", hint, |ui| widgets::segmented(ui, ui.available_width(), Some(*class), classes))
        .unwrap_or(*class);
}
