//! What the last frame laid out, with the name that a screen reader gives each thing.

use std::collections::HashMap;

use egui::accesskit::Role;
use egui::{LayerId, Rect};
use egui_kittest::kittest::NodeT;

use super::User;

pub struct Control {
    pub name: String,
    pub role: Role,
    pub rect: Rect,
    /// What is left of `rect` after clipping. It is inside out if nothing is.
    pub visible: Rect,
    pub layer: LayerId,
    /// It takes clicks or drags, and no dialog stands over it.
    pub usable: bool,
}

impl Control {
    pub fn is_a_map(&self) -> bool {
        self.role == Role::Unknown && ["Map", "The map", "Battlefield"].contains(&self.name.as_str())
    }
}

/// In the same order whenever the screen is the same.
pub(super) fn controls_of(user: &User) -> Vec<Control> {
    let described = user.window.root().children_recursive().map(|node| {
        let node = node.accesskit_node();
        (node.locate().0, (node.label().or(node.value()).unwrap_or_default(), node.role()))
    });
    let mut described: HashMap<_, _> = described.collect();
    let context = &user.window.ctx;
    let mut widgets: Vec<_> =
        context.viewport(|viewport| viewport.prev_pass.widgets.layers().flat_map(|layer| layer.1).copied().collect());
    widgets.sort_by_key(|widget| (widget.layer_id.order, widget.layer_id.id.value()));
    let controls = widgets.into_iter().filter_map(|widget| {
        let (name, role) = described.remove(&widget.id.accesskit_id())?;
        let usable = widget.enabled
            && widget.sense.interactive()
            && widget.interact_rect.is_positive()
            && context.memory(|memory| memory.allows_interaction(widget.layer_id));
        Some(Control { name, role, rect: widget.rect, visible: widget.interact_rect, layer: widget.layer_id, usable })
    });
    controls.collect()
}
