//! Clicks and drags on the field.

use egui::{Context, CursorIcon, PointerButton, Pos2, Rect, Response, StrokeKind, Vec2};

use super::{direction, field_point};
use crate::app::battle_screen::cursor::piece_under;
use crate::app::battle_screen::manoeuvre::{Body, Gesture};
use crate::app::battle_screen::{BattleScreen, Wish, panel};
use crate::app::keys::{Shortcut, cursor};
use crate::app::map_view::Canvas;
use crate::app::theme::{self, icon};
use crate::battle::geometry::{Footprint, Point};
use crate::battle::{Battle, Phase, Piece};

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
    /// With the right button: the place to go to, while the drag gives the facing.
    Place(Point),
}

fn piece_at<'a>(canvas: &Canvas, battle: &'a Battle, pointer: Pos2) -> Option<&'a Piece> {
    let (point, margin) = (field_point(canvas.lens, pointer), (2.0 * FORGIVENESS / canvas.millimetre()) as i32);
    let under = |piece: &&Piece| {
        let base = piece.footprint(battle.measure, piece.pose);
        Footprint { front: base.front + margin, depth: base.depth + margin, ..base }.contains(point)
    };
    battle.on_the_field().filter(under).min_by_key(|piece| piece.at().distance(point))
}

impl BattleScreen {
    pub(super) fn steer(&mut self, response: &Response) {
        let buttons = [PointerButton::Middle, PointerButton::Primary];
        self.camera.follow_pointer(response, &buttons[..1 + usize::from(self.grip == Some(Grip::Ground))]);
    }

    /// It stands before the middle of the selection's front.
    fn knob(&self, canvas: &Canvas, battle: &Battle) -> Option<Pos2> {
        let body = Body::of(self.obeying(battle)).filter(|_| battle.phase != Phase::Fire)?;
        let front = self.obeying(battle).filter(|piece| !piece.turn.done).map(|piece| {
            body.middle.along(body.facing, piece.at()) + piece.footprint(battle.measure, piece.pose).reach(body.facing)
        });
        Some(canvas.spot(body.middle.ahead(body.facing, front.max()?)) + direction(body.facing) * (KNOB + 12.0))
    }

    pub(super) fn point(&mut self, canvas: &Canvas, response: &Response, battle: &Battle) {
        let context = &response.ctx;
        if let Some(at) = self.cursor {
            return self.look_ahead(context, battle, self.gesture_at(battle, at), piece_under(battle, at));
        }
        let (origin, modifiers) = context.input(|input| (input.pointer.press_origin(), input.modifiers));
        if let Some(origin) = origin.filter(|_| response.drag_started()) {
            self.grip = self.take_hold(canvas, response, battle, origin, modifiers.shift);
        }
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let under = pointer.and_then(|pointer| piece_at(canvas, battle, pointer));
        let on_the_knob =
            pointer.zip(self.knob(canvas, battle)).is_some_and(|(at, knob)| at.distance(knob) <= KNOB + 3.0);
        let gesture = pointer
            .filter(|_| !on_the_knob || self.grip.is_some() || under.is_some())
            .and_then(|pointer| self.gesture(canvas, battle, pointer, under));
        self.ordered_at.take_if(|at| pointer.is_none_or(|pointer| pointer.distance(*at) > LEAST_SWEEP));
        self.look_ahead(context, battle, gesture.filter(|_| self.ordered_at.is_none()), under);

        if response.drag_stopped() || response.secondary_clicked() {
            self.ordered_at = pointer;
        }
        if response.drag_stopped() {
            match (self.grip.take(), pointer) {
                (Some(Grip::Box(corner)), Some(pointer)) => {
                    let area = Rect::from_two_pos(corner, pointer);
                    self.select_where(battle, |piece| area.contains(canvas.spot(piece.at())));
                }
                (Some(_), _) => self.wishes.extend(gesture.map(Wish::Gesture)),
                (None, _) => {}
            }
        } else if response.secondary_clicked() {
            self.wishes.extend(gesture.map(Wish::Gesture));
        } else if response.clicked() && !on_the_knob {
            self.click_on(battle, under, response.double_clicked(), modifiers.shift || modifiers.command);
        }
        if on_the_knob && self.grip.is_none() && gesture.is_none() {
            let ways = [Shortcut::WheelLeft.hint(context, "left"), Shortcut::WheelRight.hint(context, "right")];
            let hint = format!("Drag to wheel {}", ways.join(" or "));
            response.clone().on_hover_cursor(CursorIcon::Grab).on_hover_text_at_pointer(hint);
        } else if let Some(piece) = under.filter(|_| self.grip.is_none() && gesture.is_none()) {
            response.clone().on_hover_ui_at_pointer(|ui| panel::describe(ui, battle, piece));
        }
    }

    fn look_ahead(&mut self, context: &Context, battle: &Battle, gesture: Option<Gesture>, under: Option<&Piece>) {
        let pointed_at = under.map(|piece| piece.id);
        if (gesture, pointed_at) != (self.preview.as_ref().map(|preview| preview.0), self.pointed_at) {
            self.preview = gesture.map(|gesture| (gesture, self.propose(battle, gesture)));
            self.refusal.take_if(|_| gesture.is_some());
            self.pointed_at = pointed_at;
            // The panel was drawn before the pointer was read.
            context.request_repaint();
        }
    }

    fn take_hold(&mut self, canvas: &Canvas, drag: &Response, battle: &Battle, at: Pos2, boxing: bool) -> Option<Grip> {
        let movable = |piece: &&Piece| self.is_open(battle) && piece.army == battle.active && piece.takes_orders();
        let point = field_point(canvas.lens, at);
        Some(match piece_at(canvas, battle, at).filter(movable) {
            _ if drag.drag_started_by(PointerButton::Secondary) => Grip::Place(point),
            _ if !drag.drag_started_by(PointerButton::Primary) => return None,
            _ if boxing => Grip::Box(at),
            _ if self.knob(canvas, battle).is_some_and(|knob| knob.distance(at) <= KNOB + 3.0) => Grip::Knob,
            Some(piece) => {
                if !self.selection.contains(&piece.id) {
                    self.select(vec![piece.id]);
                }
                Grip::Pieces(point)
            }
            None => Grip::Ground,
        })
    }

    /// What letting go, or with nothing held a right-click, would order.
    fn gesture(&self, canvas: &Canvas, battle: &Battle, pointer: Pos2, under: Option<&Piece>) -> Option<Gesture> {
        let (body, to) = (Body::of(self.obeying(battle))?, field_point(canvas.lens, pointer));
        let enemy = under.filter(|piece| piece.army != battle.active && battle.phase != Phase::Deploy);
        Some(match (self.grip, enemy) {
            (Some(Grip::Ground | Grip::Box(_)), _) => return None,
            (Some(Grip::Knob), _) => Gesture::Wheel(body.middle.heading_to(to)),
            (Some(Grip::Place(at)), _) if canvas.spot(at).distance(pointer) > LEAST_SWEEP => {
                Gesture::March { from: body.middle, to: at, facing: Some(at.heading_to(to)) }
            }
            (_, Some(enemy)) => Gesture::Attack(enemy.id),
            (Some(Grip::Pieces(from)), None) => Gesture::March { from, to, facing: None },
            (None, None) if under.is_some() || battle.phase == Phase::Fire => return None,
            (None | Some(Grip::Place(_)), None) => Gesture::March { from: body.middle, to, facing: None },
        })
    }

    pub(in crate::app::battle_screen) fn click_on(
        &mut self,
        battle: &Battle,
        piece: Option<&Piece>,
        twice: bool,
        adding: bool,
    ) {
        let Some(piece) = piece else { return self.select(Vec::new()) };
        let kin = |other: &&Piece| (other.division, other.class) == (piece.division, piece.class);
        let clicked = battle.army(piece.army).filter(|other| other.id == piece.id || twice && kin(other));
        let mut chosen: Vec<_> = clicked.map(|piece| piece.id).collect();
        if adding {
            let dropping = !twice && self.selection.contains(&piece.id);
            let kept =
                self.selection.iter().filter(|&&id| battle.piece(id).army == piece.army && !chosen.contains(&id));
            chosen = kept.copied().chain(chosen.iter().copied().filter(|_| !dropping)).collect();
        }
        self.select(chosen);
    }

    pub(super) fn draw_cursor(&self, canvas: &Canvas, battle: &Battle) {
        let Some(at) = self.cursor else { return };
        cursor::draw(canvas, canvas.spot(at), (canvas.lens.scale * 0.7).max(12.0));
        let go = self.gesture_at(battle, at).map(|gesture| match gesture {
            Gesture::Attack(_) if battle.phase == Phase::Fire => (Shortcut::Go, "aim at it"),
            Gesture::Attack(_) => (Shortcut::Go, "charge it"),
            _ => (Shortcut::Go, "go here"),
        });
        let face = self.knob(canvas, battle).map(|_| (Shortcut::Face, "face it"));
        let offers = [go, face, Some((Shortcut::Jump, "next enemy")), Some((Shortcut::Pick, "select"))];
        cursor::prompt(canvas, &offers.into_iter().flatten().collect::<Vec<_>>());
    }

    pub(super) fn draw_grip(&self, canvas: &Canvas, response: &Response, battle: &Battle) {
        match (self.grip, response.interact_pointer_pos()) {
            (Some(Grip::Box(corner)), Some(pointer)) => {
                let (area, fill) = (Rect::from_two_pos(corner, pointer), theme::GOLD.gamma_multiply(0.2));
                canvas.painter.rect(area, 2, fill, (1.5, theme::STAR), StrokeKind::Middle);
            }
            (Some(Grip::Place(at)), Some(pointer)) => canvas.dashed_arrow(&[canvas.spot(at), pointer], theme::STAR),
            (Some(Grip::Pieces(_)), _) => {}
            (None, _) if matches!(self.preview, Some((Gesture::Attack(_), _))) => {}
            (grip, pointer) => {
                if let Some(knob) = pointer.filter(|_| grip == Some(Grip::Knob)).or(self.knob(canvas, battle)) {
                    canvas.painter.circle_filled(knob + Vec2::splat(1.0), KNOB, egui::Color32::from_black_alpha(70));
                    canvas.medallion(knob, KNOB, icon::ARROWS_CLOCKWISE, theme::STAR);
                }
            }
        }
    }
}
