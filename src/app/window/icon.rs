//! The window's icon. Bevy has no setting for it, so it is given to winit directly.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use resvg::{tiny_skia, usvg};
use winit::window::Icon;

const DRAWING: &str = include_str!("../../../assets/icon.svg");

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

/// The marker keeps this on the main thread, where winit's windows are.
fn set_icon(_: NonSendMarker) {
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().for_each(|window| window.set_window_icon(icon())));
}

fn icon() -> Option<Icon> {
    let tree = usvg::Tree::from_str(DRAWING, &usvg::Options::default()).ok()?;
    let size = tree.size().to_int_size();
    let mut picture = tiny_skia::Pixmap::new(size.width(), size.height())?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut picture.as_mut());
    let pixels = picture.pixels().iter().map(tiny_skia::PremultipliedColorU8::demultiply);
    let bytes = pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]);
    Icon::from_rgba(bytes.collect(), size.width(), size.height()).ok()
}
