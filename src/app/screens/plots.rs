//! Each army's will, and each side's strength and score, turn by turn. They are the true figures, so they are only for a finished game.

use egui::Ui;
use egui_plot::{GridMark, Line, LineStyle, Plot, VLine};

use crate::app::theme::{self, livery, widgets};
use crate::game::{Game, TurnRecord};
use crate::model::{Day, SideId, Theatre, wording};
use crate::text::thousands;

/// On screen, the room that a date needs.
const DATE_WIDTH: f64 = 84.0;
const AXIS_WIDTH: f32 = 56.0;

#[derive(Clone, Copy, Debug, Hash)]
pub enum Figure {
    Will,
    Men,
    Score,
}

/// The evening after a turn. A game can end in the middle of its last week.
pub fn day_after(game: &Game, turn: usize) -> Day {
    Day(turn as u32 * game.theatre().calendar.turn.days()).min(game.today())
}

impl Figure {
    pub fn title(self, theatre: &Theatre) -> &'static str {
        match self {
            Self::Men if theatre.army_list.has_fleets() => "Men under arms, with ships' crews",
            Self::Men => "Men under arms",
            Self::Will => "The will to fight",
            Self::Score => "Score",
        }
    }

    /// What it has a line for, each with its side: the armies, or the sides themselves.
    pub fn lines(self, theatre: &Theatre) -> Vec<(String, SideId)> {
        match self {
            Self::Will => {
                theatre.army_ids().map(|army| (wording::army(theatre, army), theatre.army(army).side)).collect()
            }
            _ => theatre.side_ids().map(|side| (theatre.side_name(side).to_owned(), side)).collect(),
        }
    }

    /// For the `nth` of those. None for a turn that was played before armies had a will.
    pub fn of(self, record: &TurnRecord, nth: usize) -> Option<u64> {
        match self {
            Self::Will => record.wills.get(nth).copied().map(u64::from),
            Self::Men => Some(record.men[nth]),
            Self::Score => Some(record.scores[nth].total()),
        }
    }

    pub fn legend(self, ui: &mut Ui, theatre: &Theatre) {
        ui.horizontal_wrapped(|ui| {
            for (nth, (name, side)) in self.lines(theatre).into_iter().enumerate() {
                let stroke = ["——", "– –"][nth % 2];
                ui.label(
                    egui::RichText::new(format!("{stroke}\u{a0}{name}")).size(12.0).color(livery(theatre, side).light),
                );
            }
        });
    }

    /// With a cursor, which is in turns, it returns the turn that is clicked or dragged to.
    /// A legend would cover the lines, so the caller lists the sides in their colours.
    pub fn plot(self, ui: &mut Ui, game: &Game, height: f32, cursor: Option<f32>) -> Option<usize> {
        let (theatre, history, last) = (game.theatre(), game.history(), game.turns_played() as usize);
        let lines = self.lines(theatre);
        let figures = history.iter().flat_map(|record| (0..lines.len()).filter_map(move |nth| self.of(record, nth)));
        let most = figures.max().unwrap_or(0).max(4) as f64;
        let width = f64::from(ui.available_width() - AXIS_WIDTH).max(DATE_WIDTH);
        let every = (last as f64 * DATE_WIDTH / width).ceil().max(1.0);
        // In a panel, a date at the very end would hang over the edge.
        let dated =
            if cursor.is_some() { last - (last as f64 * 0.2 * DATE_WIDTH / width).ceil() as usize } else { last };
        let date = |turn: f64| {
            let date = theatre.calendar.short(day_after(game, turn as usize));
            date.chars().take(date.find(' ').map_or(usize::MAX, |gap| gap + 4)).collect()
        };
        let step = round_step(most * 36.0 / f64::from(height));
        let plot = widgets::quiet_plot(Plot::new(("figures", self)))
            .height(height)
            .include_y(0.0)
            .include_y(most * 1.12 + step * 0.3)
            .y_axis_min_width(AXIS_WIDTH)
            .allow_axis_zoom_drag(false)
            .x_grid_spacer(move |_| marks(every, dated as f64))
            .y_grid_spacer(move |grid| marks(step, grid.bounds.1 - step * 0.25))
            .x_axis_formatter(|mark, _| date(mark.value))
            .y_axis_formatter(|mark, _| thousands(mark.value as u64));
        let shown = plot.show(ui, |plot| {
            for (nth, (name, side)) in lines.iter().enumerate() {
                let point = |(turn, record): (usize, &TurnRecord)| Some([turn as f64, self.of(record, nth)? as f64]);
                let points: Vec<[f64; 2]> = history.iter().enumerate().filter_map(point).collect();
                let style = [LineStyle::Solid, LineStyle::dashed_loose()][nth % 2];
                plot.line(Line::new(name, points).color(livery(theatre, *side).light).width(2.5).style(style));
            }
            if let Some(cursor) = cursor {
                plot.vline(VLine::new("", cursor).color(theme::GOLD).width(1.5));
            }
        });
        let name = format!("Plot: {}", self.title(theatre));
        shown.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, &name));
        let pointer = cursor.and(shown.response.interact_pointer_pos())?;
        Some((shown.transform.value_from_position(pointer).x.round() as usize).min(last))
    }
}

/// The first of 1, 2, 5, 10, 20, 50 and so on that is no less.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.max(1.0).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|step| step * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}

fn marks(step: f64, end: f64) -> Vec<GridMark> {
    (0..=(end / step) as u32).map(|nth| GridMark { value: f64::from(nth) * step, step_size: step }).collect()
}
