//! The field itself: its camera, what is drawn on it, and what the pointer and the cursor do there.

mod combat;
mod corps_tags;
mod cursor;
mod dead_ground;
mod ground;
mod hindrances;
mod plans;
mod pointer;
mod sight;
mod tasks;

use std::sync::Arc;

use egui::{PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, WidgetInfo, WidgetType};

use super::scene::FieldScene;
use crate::app::field_picture::drawing::chart_point;
use crate::app::field_picture::{self, pieces, tags};
use crate::app::map_view::{Camera, Canvas, MapArt, features};
use crate::battle::geometry::Point;
use crate::battle::{Battle, PieceId};
use pointer::Grip;

pub struct FieldMap {
    pub art: Arc<MapArt>,
    pub camera: Camera,
    pub grip: Option<Grip>,
    /// Where the keys point, while they are in use.
    pub cursor: Option<Point>,
    pub sight: Option<sight::ReachAndArc>,
    pub dead_ground: Option<dead_ground::DeadGround>,
    /// Where the commands' name tags were last drawn.
    tags: Vec<tags::NameTag>,
    corps_tags: Vec<corps_tags::CorpsTag>,
    /// Where the pointer last gave an order. Nothing more is previewed until it leaves.
    ordered_at: Option<Pos2>,
    /// The piece under the pointer.
    pointed_at: Option<PieceId>,
}

/// On the troops in sight, and what they fight for.
pub fn framing(art: &MapArt, battle: &Battle) -> Camera {
    let troops: Vec<_> = battle.on_the_field().map(|piece| chart_point(piece.at())).collect();
    let objective = Rect::from_center_size(chart_point(battle.objective), Vec2::splat(8.0));
    let enemys_line = Rect::from_center_size(chart_point(battle.no_mans_land), Vec2::splat(14.0));
    let area = Rect::from_points(&troops).union(objective).union(enemys_line).expand(2.0).scale_from_center(1.15);
    Camera::framing(area.intersect(art.bounds.expand(1.0)))
}

impl FieldMap {
    pub fn new(art: MapArt, battle: &Battle) -> Self {
        let camera = framing(&art, battle);
        Self {
            art: art.into(),
            camera,
            grip: None,
            cursor: None,
            sight: None,
            dead_ground: None,
            tags: Vec::new(),
            corps_tags: Vec::new(),
            ordered_at: None,
            pointed_at: None,
        }
    }

    /// Takes the room that is left, lets the pointer steer the camera, and draws the roads and towns.
    pub fn lay_out<'a>(&mut self, ui: &mut Ui, art: &'a MapArt) -> (Canvas<'a>, Response) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Battlefield"));
        let buttons = [PointerButton::Middle, PointerButton::Primary];
        self.camera.follow_pointer(&response, &buttons[..1 + usize::from(self.grip == Some(Grip::Ground))]);
        let canvas = Canvas::new(ui, rect, art, self.camera.lens(rect, art.bounds));
        features::draw_ways(&canvas);
        features::draw_sites(&canvas, |_| None);
        (canvas, response)
    }

    /// `battle` is the view itself, or an instant of its playback.
    pub fn draw(
        &mut self,
        ui: &Ui,
        canvas: &Canvas,
        response: &Response,
        scene: &FieldScene,
        [view, battle]: [&Battle; 2],
    ) {
        let on_the_sheet = canvas.painter.clip_rect().intersect(canvas.lens.rect_to_screen(canvas.art.bounds));
        let sheet = Canvas::new(ui, on_the_sheet, canvas.art, canvas.lens);
        if let Some(army) = scene.seat.army().filter(|_| battle.verdict.is_none()) {
            self.dead_ground.get_or_insert_with(|| dead_ground::DeadGround::of(view, army)).draw(&sheet);
        }
        field_picture::ring_the_objective(&sheet, battle);
        ground::draw_ground(&sheet, scene, battle);
        sight::draw_sight(&sheet, scene, battle, &mut self.sight);
        combat::draw_trails(&sheet, scene, battle);
        tasks::draw_tasks(&sheet, scene, battle);
        let moving = Some(battle.active).filter(|_| scene.is_open(battle));
        pieces::draw_pieces(canvas, battle, (&scene.selection.ids, self.pointed_at), moving);
        tasks::mark_the_alarms(canvas, scene, battle);
        self.tags =
            tags::draw_tags(canvas, battle, (&scene.selection.ids, &self.tags), scene.seat.army(), |army, nth| {
                scene.brigade_name(army, nth)
            });
        canvas.draw_names();
        self.corps_tags = corps_tags::draw_corps_tags(canvas, scene, battle);
        field_picture::star_the_objective(canvas, battle);
        ground::label_the_ground(canvas, scene, battle);
        tasks::label_the_orders(canvas, scene, battle);
        tags::draw_sightings(canvas, battle);
        self.dead_ground.iter().for_each(|dead_ground| dead_ground.name(canvas));
        plans::draw_plans(canvas, scene, battle);
        hindrances::draw_hindrances(canvas, scene, battle);
        combat::draw_combat(canvas, scene, battle);
        ground::draw_entries(canvas, scene, battle);
        self.draw_grip(canvas, response, scene, battle);
        self.draw_cursor(canvas, scene, battle);
    }
}
