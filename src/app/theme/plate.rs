//! A counter with a name on it: a flag, who it is, how strong, and a pip for each division.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::fitting::fitted;
use super::side::{Livery, faded};
use super::{Face, INK, LABEL, SELECTED, STAR, bold, flag, icons, italic, plain, ship};
use crate::model::Flag;

const MARGIN: f32 = 6.0;
const FLAG: Vec2 = vec2(15.0, 10.0);
const SHIP: Vec2 = vec2(19.0, 14.0);
const MARK: f32 = 13.0;
const PIP: f32 = 11.0;
const FOOTNOTE: f32 = 17.0;
/// Longer words are cut short.
const LONGEST_NAME: f32 = 104.0;
const LONGEST_WORD: f32 = 84.0;
const LONGEST_LINE: f32 = 150.0;
const MOST_MARKS: usize = 2;

/// How much of a counter there is room for.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Form {
    Full,
    /// The name and the strength in one line.
    Slim,
    /// A tag with a second line: the strength, or of a report its date.
    Narrow,
    /// The flag, the name and a round strength, or of a report the strength and its date.
    Tag,
    /// Only a symbol.
    Block,
}

pub struct Plate {
    pub livery: Livery,
    pub flag: Flag,
    pub name: String,
    /// Its commander is there, and not only some of his troops.
    pub is_led: bool,
    /// Under the name.
    pub line: String,
    /// In place of that line.
    pub strength: String,
    /// For a tag: "12k". A bare headquarters has none.
    pub round_strength: String,
    pub pips: Vec<Color32>,
    /// Icons, the gravest first.
    pub marks: Vec<(&'static str, Color32)>,
    pub face: Face,
    /// Behind walls, or in port.
    pub is_sheltered: bool,
    /// With one it is drawn on paper, as a thing believed.
    pub source: Option<Source>,
    pub opacity: f32,
}

/// When a report was made, and by whom.
pub struct Source {
    pub date: String,
    pub by: Option<String>,
}

impl Source {
    fn in_words(&self) -> String {
        format!("seen {}{}", self.date, self.by.as_ref().map(|by| format!(" by {by}")).unwrap_or_default())
    }
}

impl Plate {
    fn fonts(&self, form: Form) -> [FontId; 3] {
        let size = if form == Form::Full { 12.5 } else { 11.5 };
        [if self.is_led { bold(size) } else { plain(size) }, plain(size - 1.5), italic(13.0)]
    }

    /// The first line of a small form: a word, and what follows it in smaller type.
    fn words(&self, form: Form) -> [&str; 2] {
        match (&self.source, form) {
            (Some(source), Form::Tag) => [&self.round_strength, &source.date],
            (Some(_), _) => [&self.strength, ""],
            (None, Form::Tag) => [&self.name, &self.round_strength],
            (None, _) => [&self.name, ""],
        }
    }

    fn second_line(&self) -> String {
        let brief =
            |Source { date, by }: &Source| by.as_ref().map_or(format!("seen {date}"), |by| format!("{date}, {by}"));
        self.source.as_ref().map_or(self.strength.clone(), brief)
    }

    fn signs_width(&self) -> f32 {
        MARK * self.marks.len().min(MOST_MARKS) as f32 + if self.face.is_ships() { SHIP.x + 3.0 } else { 0.0 }
    }

    /// With its source, if it has one. `block` is the size of a bare symbol.
    pub fn size(&self, painter: &Painter, form: Form, block: Vec2) -> Vec2 {
        let width = |text: &str, font: FontId| painter.layout_no_wrap(text.into(), font, INK).size().x;
        let [name, line, source] = self.fonts(form);
        let top = FLAG.x + 5.0 + width(&self.name, name.clone()).min(LONGEST_NAME) + 1.0 + self.signs_width();
        let has_pips = f32::from(!self.pips.is_empty());
        let size = match form {
            Form::Block => return block,
            Form::Tag | Form::Narrow => {
                let ship = if self.face.is_ships() { SHIP.x + 3.0 } else { 0.0 };
                let [word, after] = self.words(form);
                let after = if after.is_empty() { 0.0 } else { 3.0 + width(after, line.clone()) };
                let top = FLAG.x + 14.0 + width(word, name).min(LONGEST_WORD) + after + ship;
                let second = width(&self.second_line(), line).min(LONGEST_NAME) + 9.0;
                let pips = if self.source.is_none() { has_pips } else { 0.0 };
                let size = match form {
                    Form::Tag => vec2(top, 17.0 + 4.0 * pips),
                    _ => vec2(top.max(second), 30.0 + 4.0 * pips),
                };
                return size.ceil();
            }
            Form::Slim => vec2(top + 5.0 + width(&self.strength, line), 19.0 + 5.0 * has_pips),
            Form::Full => vec2(top.max(width(&self.line, line).min(LONGEST_LINE) + 1.0), 35.0 + 7.0 * has_pips),
        } + vec2(2.0 * MARGIN, 0.0);
        let footnote =
            |it: &Source| vec2(size.x.max(width(&it.in_words(), source).min(LONGEST_LINE) + 1.0), size.y + FOOTNOTE);
        self.source.as_ref().map_or(size, footnote).ceil()
    }

    /// What is left of its place without its source.
    pub fn body(&self, place: Rect, form: Form) -> Rect {
        place.with_max_y(
            place.bottom()
                - if self.source.is_some() && matches!(form, Form::Full | Form::Slim) { FOOTNOTE } else { 0.0 },
        )
    }

    pub fn paint(&self, painter: &Painter, place: Rect, form: Form, is_selected: bool) {
        let (rect, livery) = (self.body(place, form), self.livery);
        if is_selected {
            painter.add(livery.shape(rect.expand(2.5), SELECTED, Stroke::new(1.0, STAR)));
        }
        if form == Form::Block {
            return livery.counter(painter, rect, self.face, self.is_sheltered, self.opacity);
        }
        let ink = self.paint_ground(painter, rect);
        let [name, line, source] = self.fonts(form);
        let write = |painter: &Painter, at: Pos2, anchor: Align2, text: &str, font: FontId, room: f32, ink: Color32| {
            let galley = fitted(painter, text.into(), font, ink, room);
            let area = anchor.anchor_size(at, galley.size());
            // Dark letters on paper are struck twice, to give their thin strokes some weight.
            (0..=u8::from(self.source.is_some())).for_each(|_| painter.galley(area.min.round(), galley.clone(), ink));
            area
        };
        let is_small = matches!(form, Form::Tag | Form::Narrow);
        let inside = rect.shrink2(vec2(if is_small { 4.0 } else { MARGIN }, 0.0));
        let first_line = match form {
            Form::Full => 11.0,
            Form::Tag => 8.5,
            _ => 9.5,
        };
        let start = inside.left_top() + vec2(0.0, first_line);
        flag::paint(painter, Align2::LEFT_CENTER.anchor_size(start, FLAG), &self.flag, self.opacity.sqrt());
        let mut right = self.paint_signs(painter, start + vec2(inside.width(), 0.0), is_small, ink);
        let at = start + vec2(FLAG.x + 5.0, 0.0);
        if is_small {
            let [word, after] = self.words(form);
            let end = egui::pos2(right, start.y);
            right = write(painter, end, Align2::RIGHT_CENTER, after, line.clone(), inside.width(), ink).left();
            write(painter, at, Align2::LEFT_CENTER, word, name, right - at.x, ink);
            if form == Form::Narrow {
                let under = start + vec2(0.0, 12.5);
                write(painter, under, Align2::LEFT_CENTER, &self.second_line(), line, inside.width(), ink);
            }
            if self.source.is_none() {
                self.paint_pips(painter, inside, form);
            }
            return;
        }
        if form == Form::Full {
            write(painter, start + vec2(0.0, 14.5), Align2::LEFT_CENTER, &self.line, line, inside.width(), ink);
        } else {
            right = write(
                painter,
                egui::pos2(right, start.y),
                Align2::RIGHT_CENTER,
                &self.strength,
                line,
                inside.width(),
                ink,
            )
            .left()
                - 4.0;
        }
        write(painter, at, Align2::LEFT_CENTER, &self.name, name, right - at.x, ink);
        self.paint_pips(painter, inside, form);
        if let Some(text) = self.source.as_ref().map(Source::in_words) {
            let (at, ink) =
                (rect.center_bottom() + vec2(0.0, FOOTNOTE / 2.0 + 1.0), livery.colour.lerp_to_gamma(INK, 0.7));
            let glow =
                egui::epaint::RectShape::filled(place.with_min_y(rect.bottom() + 2.0), 5, LABEL.gamma_multiply(0.9));
            painter.add(glow.with_blur_width(5.0));
            write(painter, at, Align2::CENTER_CENTER, &text, source, place.width(), ink);
        }
    }

    /// Returns the ink that reads on it.
    fn paint_ground(&self, painter: &Painter, rect: Rect) -> Color32 {
        if self.source.is_none() {
            let colour = self.livery.colour.lerp_to_gamma(LABEL, if self.is_led { 0.0 } else { 0.14 });
            self.livery.in_colour(colour).blank(painter, rect, self.opacity);
            return Color32::WHITE;
        }
        let edge = faded(self.livery.colour, self.opacity);
        painter.rect_filled(rect, 4, faded(LABEL.lerp_to_gamma(Color32::WHITE, 0.5), self.opacity));
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        painter.extend(Shape::dashed_line(&corners, Stroke::new(1.6, edge), 5.0, 2.5));
        faded(self.livery.colour.lerp_to_gamma(INK, 0.6), self.opacity.sqrt().max(0.75))
    }

    /// Leftward from `end`. Returns where they stop.
    fn paint_signs(&self, painter: &Painter, mut end: Pos2, is_small: bool, ink: Color32) -> f32 {
        if let Face::Ships(ships) = self.face {
            ship(painter, Align2::RIGHT_CENTER.anchor_size(end, SHIP), ships.rig, ink);
            end.x -= SHIP.x + 3.0;
        }
        for &(glyph, fill) in self.marks.iter().take(if is_small { 0 } else { MOST_MARKS }) {
            let at = end - vec2(MARK / 2.0 - 2.0, 0.0);
            painter.circle_filled(at, MARK / 2.0 - 0.5, fill);
            painter.text(at, Align2::CENTER_CENTER, glyph, icons(9.0), Color32::WHITE);
            end.x -= MARK;
        }
        end.x
    }

    fn paint_pips(&self, painter: &Painter, inside: Rect, form: Form) {
        let pitch = PIP.min(inside.width() / self.pips.len() as f32);
        let (height, foot) = match form {
            Form::Full => (4.0, 8.0),
            Form::Tag => (3.0, 5.0),
            _ => (3.0, 6.0),
        };
        for (nth, &colour) in self.pips.iter().enumerate() {
            let corner = inside.left_bottom() + vec2(pitch * nth as f32, -foot);
            painter.rect_filled(Rect::from_min_size(corner, vec2(pitch * 0.8, height)), 1, faded(colour, self.opacity));
        }
    }
}
