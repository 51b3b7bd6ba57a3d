//! The briefing's map: the painted ground under a grid of hexes, and a key to what each kind of ground does.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::BattleSetup;
use super::briefing::escaped;
use super::ground::FieldGround;
use crate::map::Cell;
use crate::model::Theatre;
use crate::painter::{GroundLook, Painter, Patch, ROW_HEIGHT, centre_of, corners_of};

/// Enough for the width of a page.
const PIXELS: u32 = 1500;

pub(super) fn picture(theatre: &Theatre, setup: &BattleSetup) -> String {
    let field = &setup.field;
    let [corner, far] = corners_of(field);
    let (left, top, wide, high) = (corner.x, corner.y, far.x - corner.x, far.y - corner.y);
    let pixels = (PIXELS as f32 * (wide / high).min(1.0)).ceil() as u32;
    let ground = Painter::new(field, GroundLook::Battlefield(theatre.scenery(setup.underfoot.snow)))
        .paint(Patch::whole(field, pixels));
    let ground = BASE64_STANDARD.encode(ground.encode_png().expect("a picture in memory can be encoded"));
    let rise = ROW_HEIGHT / 2.0;
    let hexagon = |cell| format!("M{},{:.2}l.5,-{rise:.3}h1l.5,{rise:.3}", centre_of(cell).x - 1.0, centre_of(cell).y);
    let mut svg = format!(
        "<svg viewBox=\"{left} {top} {wide} {high}\" role=\"img\" aria-label=\"The field\">\n\
         <image x=\"{left}\" y=\"{top}\" width=\"{wide}\" height=\"{high}\" href=\"data:image/png;base64,{ground}\"/>\n\
         <path d=\"{}\"/>\n",
        field.cells().map(hexagon).collect::<String>()
    );
    // Only where the level changes, and on the higher side.
    for cell in field.cells().filter(|&cell| field.neighbours(cell).any(|next| field.level(next) < field.level(cell))) {
        let at = centre_of(cell);
        svg += &format!("<text class=\"level\" x=\"{}\" y=\"{:.1}\">{}</text>", at.x, at.y + 0.3, field.level(cell));
    }
    for (_, town) in field.towns().filter(|(_, town)| !town.name.is_empty()) {
        let at = centre_of(town.cell);
        let anchor = match at.x {
            x if x < wide / 6.0 => "start",
            x if x > wide * 5.0 / 6.0 => "end",
            _ => "middle",
        };
        let (name, x, y, size) = (escaped(&town.name), at.x, (at.y - 1.2).max(1.0), wide / 55.0);
        svg += &format!(
            "<text class=\"name\" font-size=\"{size:.2}\" text-anchor=\"{anchor}\" x=\"{x}\" y=\"{y:.1}\">{name}</text>\n"
        );
    }
    svg + "</svg>"
}

pub(super) fn key(theatre: &Theatre, setup: &BattleSetup) -> String {
    let ground = FieldGround::of(&setup.field, &theatre.rules.field_costs);
    let kinds: BTreeMap<_, Cell> = ground.cells().map(|cell| (ground.in_hex(cell), cell)).collect();
    let effects =
        kinds.into_iter().map(|(going, cell)| (going.name(), ground.effects_in(&setup.rules, cell, None).join(" ")));
    let row = |(name, effects): (&str, String)| format!("<tr><td>{name}</td><td>{effects}</td></tr>\n");
    let rows: String = effects.filter(|(_, effects)| !effects.is_empty()).map(row).collect();
    format!("<section>\n<h2>The ground</h2>\n<table class=\"key\">\n{rows}</table>\n</section>\n")
}
