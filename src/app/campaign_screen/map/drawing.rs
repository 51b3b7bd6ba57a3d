//! A route drawn hex by hex, by dragging with the right button (M3).

use egui::{PointerButton, Response, Shape, Stroke, Ui};

use crate::app::campaign_screen::intent::{Intent, PanelContext};
use crate::app::map_view::{Canvas, cell_under};
use crate::app::order_book::sending::steps_so_far;
use crate::app::theme;
use crate::map::Cell;

/// Returns whether a route is being drawn.
pub fn draw_by_hand(panel: &mut PanelContext<Sketch>, ui: &Ui, canvas: &Canvas, response: &Response) -> bool {
    let hex_at = |pointer| cell_under(canvas.map(), canvas.lens.to_map(pointer));
    let start = panel.selection.commands(panel.book).next().map(|command| command.cell());
    if response.drag_started_by(PointerButton::Secondary)
        && let Some(((_, end), start)) = steps_so_far(panel.book, panel.selection).zip(start)
    {
        // A drag from where tonight's steps end carries them on. Any other begins afresh.
        let pressed = ui.input(|input| input.pointer.press_origin()).and_then(hex_at);
        let carries_on = pressed == Some(end) || ui.input(|input| input.modifiers.command);
        *panel.state = Sketch { hexes: vec![if carries_on { end } else { start }], carries_on };
    }
    if panel.state.hexes.is_empty() {
        return false;
    }
    if let Some(cell) = response.interact_pointer_pos().and_then(hex_at) {
        panel.state.reach(cell);
    }
    panel.state.draw(canvas, theme::livery(&canvas.art.theatre, panel.view.side).colour);
    if !response.dragged_by(PointerButton::Secondary) {
        let Sketch { hexes, carries_on } = std::mem::take(panel.state);
        if hexes.len() > 1 {
            panel.ask(Intent::AddSteps { through: hexes[1..].to_vec(), carries_on });
        }
        ui.ctx().request_repaint();
    }
    true
}

#[derive(Default)]
pub struct Sketch {
    /// From where it starts. Empty while nothing is being drawn.
    hexes: Vec<Cell>,
    carries_on: bool,
}

impl Sketch {
    /// Going back over the line rubs it out.
    fn reach(&mut self, cell: Cell) {
        match (self.hexes.iter().position(|&drawn| drawn == cell), self.hexes.last()) {
            (Some(place), _) => self.hexes.truncate(place + 1),
            (None, Some(last)) => self.hexes.extend(last.line_to(cell).split_off(1)),
            (None, None) => {}
        }
    }

    fn draw(&self, canvas: &Canvas, colour: egui::Color32) {
        for &cell in &self.hexes[1..] {
            let colour = if canvas.map().is_land(cell) { colour } else { theme::FIGHTING };
            let hexagon = canvas.hexagon(canvas.at(cell), 0.94);
            canvas.painter.add(Shape::convex_polygon(hexagon, colour.gamma_multiply(0.2), Stroke::new(1.5, colour)));
        }
        canvas.painter.line(self.hexes.iter().map(|&cell| canvas.at(cell)).collect(), Stroke::new(3.0, colour));
    }
}
