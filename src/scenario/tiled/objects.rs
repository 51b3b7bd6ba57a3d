//! Where Tiled draws an object, in pixels.

use hexx::Vec2;
use tiled::{LayerData, ObjectAlignment, ObjectShape, ObjectTile};

use crate::text::tidy;

pub struct Object {
    pub name: String,
    /// Its class, and its layer's class and name.
    pub hints: [String; 3],
    pub shape: Shape,
}

pub enum Shape {
    /// A point, or the middle of a figure or a tile.
    Spot(Vec2),
    Line(Vec<Vec2>),
    Text,
}

impl Object {
    /// None unless it is visible and has a name.
    pub fn of(object: tiled::Object, layer: &LayerData, offset: Vec2) -> Option<Self> {
        let name = Some(tidy(&object.name)).filter(|name| object.visible && !name.is_empty())?;
        // It turns clockwise about its own position.
        let turn = Vec2::from_angle(object.rotation.to_radians());
        let drawn = |point: Vec2| offset + Vec2::new(object.x, object.y) + turn.rotate(point);
        let shape = match &object.shape {
            &(ObjectShape::Rect { width, height }
            | ObjectShape::Ellipse { width, height }
            | ObjectShape::Capsule { width, height }) => {
                let size = Vec2::new(width, height);
                Shape::Spot(drawn(object.get_tile().map_or(size / 2.0, |tile| middle_of_tile(&tile, size))))
            }
            ObjectShape::Point(..) => Shape::Spot(drawn(Vec2::ZERO)),
            ObjectShape::Polygon { points } => Shape::Spot(drawn(centroid(points))),
            ObjectShape::Polyline { points } => Shape::Line(points.iter().map(|&point| drawn(point.into())).collect()),
            ObjectShape::Text { .. } => Shape::Text,
        };
        Some(Self { name, hints: [&object.user_type, &layer.user_type, &layer.name].map(String::clone), shape })
    }
}

/// From the object's position, which the tileset's alignment puts on a corner, an edge or the middle.
fn middle_of_tile(tile: &ObjectTile, size: Vec2) -> Vec2 {
    let set = tile.get_tileset();
    let own = tile.get_tile().and_then(|tile| tile.image_rect).filter(|rect| rect.width > 0 && rect.height > 0);
    let unscaled = match own {
        Some(rect) => Vec2::new(rect.width as f32, rect.height as f32),
        None => Vec2::new(set.tile_width.max(1) as f32, set.tile_height.max(1) as f32),
    };
    let size = if size == Vec2::ZERO { unscaled } else { size };
    let (right, down) = match set.object_alignment {
        ObjectAlignment::TopLeft => (0.5, 0.5),
        ObjectAlignment::Top => (0.0, 0.5),
        ObjectAlignment::TopRight => (-0.5, 0.5),
        ObjectAlignment::Left => (0.5, 0.0),
        ObjectAlignment::Center => (0.0, 0.0),
        ObjectAlignment::Right => (-0.5, 0.0),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.5, -0.5),
        ObjectAlignment::Bottom => (0.0, -0.5),
        ObjectAlignment::BottomRight => (-0.5, -0.5),
    };
    size * (Vec2::new(right, down) + Vec2::new(set.offset_x as f32, set.offset_y as f32) / unscaled)
}

/// Of its area, or if it has none of its corners.
fn centroid(points: &[(f32, f32)]) -> Vec2 {
    let corners = || points.iter().map(|&point| Vec2::from(point));
    let edges = || corners().zip(corners().cycle().skip(1));
    let twice_area: f32 = edges().map(|(from, to)| from.perp_dot(to)).sum();
    if twice_area.abs() < 1.0 {
        return corners().sum::<Vec2>() / points.len() as f32;
    }
    edges().map(|(from, to)| (from + to) * from.perp_dot(to)).sum::<Vec2>() / (3.0 * twice_area)
}
