//! Clicks and drags on the field.

use egui::{Context, CursorIcon, PointerButton, Pos2, Rect, Response, StrokeKind, Vec2};

use super::{FieldMap, cursor};
use crate::app::battle_screen::intent::Intent;
use crate::app::battle_screen::manoeuvre::Gesture;
use crate::app::battle_screen::panel;
use crate::app::battle_screen::scene::FieldScene;
use crate::app::battle_screen::tasking::TaskKind;
use crate::app::field_picture::drawing::{dashed_arrow, direction, field_point, millimetre, spot};
use crate::app::field_picture::tags::NameTag;
use crate::app::keys::Shortcut;
use crate::app::map_view::Canvas;
use crate::app::theme::{self, icon};
use crate::battle::geometry::{Footprint, Point};
use crate::battle::{Battle, Phase, Piece, PieceId};

/// Screen points.
const KNOB: f32 = 9.0;
const FORGIVENESS: f32 = 6.0;
const LEAST_SWEEP: f32 = 16.0;

/// What a drag took hold of.
#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Ground,
    Box(Pos2),
    /// The selection, at this point.
    Pieces(Point),
    Knob,
    /// The name tag of a division or a corps.
    Tag,
    /// One end of a line to be held.
    Line(Point),
    /// With the right button: the place to go to, while the drag gives the facing.
    Place(Point),
}

/// Each base is taken as `margin` wider and deeper than it is.
pub fn piece_under(battle: &Battle, point: Point, margin: i32) -> Option<&Piece> {
    let is_under = |piece: &&Piece| {
        let base = battle.base_of(piece);
        Footprint { front: base.front + margin, depth: base.depth + margin, ..base }.contains(point)
    };
    battle.on_the_field().filter(is_under).min_by_key(|piece| piece.at().distance(point))
}

fn piece_at<'a>(canvas: &Canvas, battle: &'a Battle, pointer: Pos2) -> Option<&'a Piece> {
    piece_under(battle, field_point(canvas, pointer), (2.0 * FORGIVENESS / millimetre(canvas)) as i32)
}

pub fn can_be_attacked(battle: &Battle, piece: &Piece) -> bool {
    piece.army != battle.active && battle.phase != Phase::Deploy
}

/// It stands before the middle of the selection's front.
pub fn knob(canvas: &Canvas, scene: &FieldScene, battle: &Battle) -> Option<Pos2> {
    let body = scene.group_pose(battle).filter(|_| battle.phase != Phase::Fire)?;
    let front = |piece: &Piece| body.middle.along(body.facing, piece.at()) + battle.base_of(piece).reach(body.facing);
    let foremost = scene.obeying(battle).into_iter().filter(|piece| !piece.turn.done).map(front).max()?;
    Some(spot(canvas, body.middle.ahead(body.facing, foremost)) + direction(body.facing) * (KNOB + 12.0))
}

fn is_on_the_knob(canvas: &Canvas, scene: &FieldScene, battle: &Battle, pointer: Pos2) -> bool {
    knob(canvas, scene, battle).is_some_and(|knob| knob.distance(pointer) <= KNOB + 3.0)
}

pub fn click_on(battle: &Battle, selected: &[PieceId], piece: Option<&Piece>, twice: bool, adding: bool) -> Intent {
    let Some(piece) = piece else { return Intent::Select(Vec::new()) };
    let kin = |other: &&Piece| (other.division, other.class) == (piece.division, piece.class);
    let clicked = battle.army(piece.army).filter(|other| other.id == piece.id || twice && kin(other));
    let clicked: Vec<_> = clicked.map(|piece| piece.id).collect();
    let kept = selected.iter().filter(|&&id| adding && battle.piece(id).army == piece.army && !clicked.contains(&id));
    let dropping = adding && !twice && selected.contains(&piece.id);
    Intent::Select(kept.chain(clicked.iter().filter(|_| !dropping)).copied().collect())
}

impl FieldMap {
    /// As a drag begins. A piece that is taken hold of is selected, unless it is already.
    pub fn grab(&mut self, canvas: &Canvas, drag: &Response, scene: &FieldScene, battle: &Battle) -> Option<Intent> {
        let (origin, boxing) = drag.ctx.input(|input| (input.pointer.press_origin(), input.modifiers.shift));
        let at = origin.filter(|_| drag.drag_started() && self.cursor.is_none())?;
        let piece = piece_at(canvas, battle, at).filter(|piece| scene.obeys(battle, piece)).map(|piece| piece.id);
        let tagged = self.own_tag_at(Some(at), scene, battle);
        self.grip = match piece {
            _ if drag.drag_started_by(PointerButton::Secondary) => Some(Grip::Place(field_point(canvas, at))),
            _ if !drag.drag_started_by(PointerButton::Primary) => None,
            _ if boxing => Some(Grip::Box(at)),
            _ if scene.selection.armed == Some(TaskKind::Hold) => Some(Grip::Line(field_point(canvas, at))),
            _ if tagged.is_some() => Some(Grip::Tag),
            _ if is_on_the_knob(canvas, scene, battle, at) => Some(Grip::Knob),
            Some(_) => Some(Grip::Pieces(field_point(canvas, at))),
            None => Some(Grip::Ground),
        };
        if let Some(tagged) = tagged.filter(|_| self.grip == Some(Grip::Tag)) {
            let is_selected = tagged.iter().all(|division| scene.selection.divisions.contains(division));
            return (!is_selected).then_some(Intent::SelectDivisions(tagged));
        }
        let held = piece.filter(|_| matches!(self.grip, Some(Grip::Pieces(_))))?;
        (!scene.selection.ids.contains(&held) || scene.is_tasking(battle)).then(|| Intent::Select(vec![held]))
    }

    pub fn point(&mut self, canvas: &Canvas, response: &Response, scene: &FieldScene, battle: &Battle) -> Vec<Intent> {
        let context = &response.ctx;
        if let Some(at) = self.cursor {
            return self.look_ahead(context, scene, cursor::gesture_at(scene, battle, at), piece_under(battle, at, 0));
        }
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let under = pointer.and_then(|pointer| piece_at(canvas, battle, pointer));
        let on_the_knob = pointer.is_some_and(|pointer| is_on_the_knob(canvas, scene, battle, pointer));
        let ordering = pointer.filter(|_| !on_the_knob || self.grip.is_some() || under.is_some());
        let gesture = ordering.and_then(|pointer| self.gesture(canvas, scene, battle, pointer));
        self.ordered_at.take_if(|at| pointer.is_none_or(|pointer| pointer.distance(*at) > LEAST_SWEEP));
        let mut intents = self.look_ahead(context, scene, gesture.filter(|_| self.ordered_at.is_none()), under);
        let own_tag = self.own_tag_at(pointer, scene, battle);

        if response.drag_stopped() {
            self.ordered_at = pointer;
            match (self.grip.take(), pointer) {
                (Some(Grip::Box(corner)), Some(pointer)) => {
                    let area = Rect::from_two_pos(corner, pointer);
                    intents.push(Intent::select_where(battle, |piece| area.contains(spot(canvas, piece.at()))));
                }
                (grip, _) => intents.extend(grip.and(gesture).map(Intent::Make)),
            }
        } else if response.secondary_clicked() || response.clicked() && scene.selection.armed.is_some() {
            self.ordered_at = pointer;
            intents.extend(gesture.map(Intent::Make));
        } else if response.clicked() && !on_the_knob {
            let adding = context.input(|input| input.modifiers.shift || input.modifiers.command);
            intents.push(match self.tag_at(pointer) {
                _ if let Some(tagged) = &own_tag => {
                    let others = scene.selection.divisions.iter().filter(|other| adding && !tagged.contains(other));
                    Intent::SelectDivisions(others.chain(tagged).copied().collect())
                }
                Some(tag) => {
                    let pieces = battle.army(tag.army).filter(|piece| piece.division == tag.division);
                    Intent::Select(pieces.map(|piece| piece.id).collect())
                }
                None => click_on(battle, &scene.selection.ids, under, response.double_clicked(), adding),
            });
        }
        let is_idle = self.grip.is_none() && gesture.is_none();
        if is_idle && on_the_knob {
            let ways = [Shortcut::WheelLeft.hint(context, "left"), Shortcut::WheelRight.hint(context, "right")];
            let hint = format!("Drag to wheel {}", ways.join(" or "));
            response.clone().on_hover_cursor(CursorIcon::Grab).on_hover_text_at_pointer(hint);
        } else if is_idle && own_tag.is_some() {
            context.set_cursor_icon(CursorIcon::Grab);
        } else if is_idle && let Some(piece) = under {
            response.clone().on_hover_ui_at_pointer(|ui| panel::describe(ui, scene, battle, piece));
        } else if is_idle && let Some(at) = self.pointer(canvas, response).filter(|_| self.tag_at(pointer).is_none()) {
            response.clone().on_hover_ui_at_pointer(|ui| panel::describe_place(ui, scene, battle, at));
        }
        intents
    }

    /// The place on the field that the cursor or the pointer is at.
    pub fn pointer(&self, canvas: &Canvas, response: &Response) -> Option<Point> {
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let on_the_sheet = pointer.filter(|&pointer| canvas.art.bounds.contains(canvas.lens.to_map(pointer)));
        self.cursor.or(on_the_sheet.map(|pointer| field_point(canvas, pointer)))
    }

    fn tag_at(&self, pointer: Option<Pos2>) -> Option<&NameTag> {
        self.tags.iter().rfind(|tag| pointer.is_some_and(|pointer| tag.place.contains(pointer)))
    }

    /// The divisions that the player would give a task by it.
    fn own_tag_at(&self, pointer: Option<Pos2>, scene: &FieldScene, battle: &Battle) -> Option<Vec<usize>> {
        let division = self.tag_at(pointer).filter(|tag| tag.army == battle.active && scene.is_open(battle));
        let corps = self.corps_tags.iter().find(|tag| pointer.is_some_and(|pointer| tag.place.contains(pointer)));
        corps.map(|tag| tag.divisions.clone()).or(division.map(|tag| vec![tag.division]))
    }

    fn look_ahead(
        &mut self,
        context: &Context,
        scene: &FieldScene,
        gesture: Option<Gesture>,
        under: Option<&Piece>,
    ) -> Vec<Intent> {
        let before = std::mem::replace(&mut self.pointed_at, under.map(|piece| piece.id));
        if gesture == scene.selection.gesture() && self.pointed_at == before {
            return Vec::new();
        }
        // The panel was drawn before the pointer was read.
        context.request_repaint();
        vec![Intent::Preview(gesture)]
    }

    /// What letting go, or with nothing held a right-click, would order.
    fn gesture(&self, canvas: &Canvas, scene: &FieldScene, battle: &Battle, pointer: Pos2) -> Option<Gesture> {
        let (kind, to) = (scene.selection.armed, field_point(canvas, pointer));
        match self.grip {
            Some(Grip::Ground | Grip::Box(_)) => return None,
            None if kind.is_none() && self.own_tag_at(Some(pointer), scene, battle).is_some() => {
                return None;
            }
            Some(Grip::Line(from) | Grip::Place(from))
                if scene.is_tasking(battle) && spot(canvas, from).distance(pointer) > LEAST_SWEEP =>
            {
                return Some(Gesture::Task { kind: kind.or(Some(TaskKind::Hold)), from: Some(from), to });
            }
            grip if grip == Some(Grip::Tag) || scene.is_tasking(battle) => {
                return Some(Gesture::Task { kind, from: None, to });
            }
            _ => {}
        }
        let middle = scene.group_pose(battle)?.middle;
        Some(match (self.grip, piece_at(canvas, battle, pointer)) {
            (Some(Grip::Ground | Grip::Box(_) | Grip::Tag | Grip::Line(_)), _) => return None,
            (Some(Grip::Knob), _) => Gesture::Wheel(middle.heading_to(to)),
            (Some(Grip::Place(at)), _) if spot(canvas, at).distance(pointer) > LEAST_SWEEP => {
                Gesture::March { from: middle, to: at, facing: Some(at.heading_to(to)) }
            }
            (_, Some(enemy)) if can_be_attacked(battle, enemy) => Gesture::Attack(enemy.id),
            (Some(Grip::Pieces(from)), _) => Gesture::March { from, to, facing: None },
            (None, under) if under.is_some() || battle.phase == Phase::Fire => return None,
            (None | Some(Grip::Place(_)), _) => Gesture::March { from: middle, to, facing: None },
        })
    }

    pub(super) fn draw_grip(&self, canvas: &Canvas, response: &Response, scene: &FieldScene, battle: &Battle) {
        match (self.grip, response.interact_pointer_pos()) {
            (Some(Grip::Box(corner)), Some(pointer)) => {
                let (area, fill) = (Rect::from_two_pos(corner, pointer), theme::GOLD.gamma_multiply(0.2));
                canvas.painter.rect(area, 2, fill, (1.5, theme::STAR), StrokeKind::Middle);
            }
            (Some(_), _) if scene.is_tasking(battle) => {}
            (Some(Grip::Place(at)), Some(pointer)) => dashed_arrow(canvas, &[spot(canvas, at), pointer], theme::STAR),
            (Some(Grip::Pieces(_)), _) => {}
            (None, _) if matches!(scene.selection.gesture(), Some(Gesture::Attack(_))) => {}
            (grip, pointer) => {
                if let Some(knob) = pointer.filter(|_| grip == Some(Grip::Knob)).or(knob(canvas, scene, battle)) {
                    canvas.painter.circle_filled(knob + Vec2::splat(1.0), KNOB, egui::Color32::from_black_alpha(70));
                    canvas.medallion(knob, KNOB, icon::ARROWS_CLOCKWISE, theme::STAR);
                }
            }
        }
    }
}
