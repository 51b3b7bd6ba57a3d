//! Keeps Bevy's camera on the part of the map that the shell has just drawn over.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::Hosted;
use super::patches::UNIT;
use crate::app::map_view::Backdrop;

pub(super) fn spawn(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
}

pub(super) fn follow(
    shell: NonSend<Hosted>,
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
) {
    let (shell, (mut transform, mut projection)) = (shell.0.borrow(), camera.into_inner());
    let Some(Backdrop { lens, pixels_per_point, .. }) = &shell.backdrop else { return };
    let middle = window.physical_size().as_vec2() / 2.0 / *pixels_per_point;
    let looking_at = lens.to_map(egui::pos2(middle.x, middle.y));
    transform.translation = Vec3::new(looking_at.x, -looking_at.y, 0.0) * UNIT;
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = UNIT * window.scale_factor() / (lens.scale * pixels_per_point);
    }
}
