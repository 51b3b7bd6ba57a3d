//! Writes a scenario as RON that reads and diffs well: one town, road or command to a line.

use ron2::ast::Expr;

use super::format::Scenario;
use super::read::{fields, options};

const WIDTH: usize = 120;
const INDENT: &str = "    ";
/// Fields that are spread over lines even when they would fit on one.
const SPREAD: [&str; 9] = ["map", "terrain", "rivers", "towns", "roads", "objectives", "treaties", "sides", "commands"];

pub fn to_ron(scenario: &Scenario) -> String {
    let flat =
        ron::ser::PrettyConfig::new().depth_limit(0).compact_arrays(true).compact_structs(true).compact_maps(true);
    let flat = options().to_string_pretty(scenario, flat).expect("a scenario holds only what RON can write");
    let document = ron2::ast::parse_document(&flat).expect("RON that was just written is valid");
    let mut text = String::from("Scenario");
    if let Some(top) = &document.value {
        Layout { flat: &flat }.write(&mut text, top, 0, true);
    }
    text + "\n"
}

struct Layout<'a> {
    flat: &'a str,
}

impl Layout<'_> {
    fn write(&self, text: &mut String, expr: &Expr, depth: usize, spread: bool) {
        let whole = &self.flat[expr.span().start_offset..expr.span().end_offset];
        let parts: Vec<(Option<&str>, &Expr)> = match (expr, fields(expr)) {
            (Expr::Seq(list), _) => list.items.iter().map(|item| (None, &item.expr)).collect(),
            (_, Some(fields)) => fields.iter().map(|field| (Some(&*field.name.name), &field.value)).collect(),
            _ => Vec::new(),
        };
        let used = text.len() - text.rfind('\n').map_or(0, |at| at + 1);
        let holds_a_spread_list = parts.iter().any(|(name, value)| is_spread(*name) && matches!(value, Expr::Seq(_)));
        if parts.is_empty() || (!spread && !holds_a_spread_list && used + whole.len() < WIDTH) {
            return text.push_str(whole);
        }
        let brackets = if matches!(expr, Expr::Seq(_)) { ['[', ']'] } else { ['(', ')'] };
        text.push(brackets[0]);
        for (name, value) in parts {
            *text +=
                &format!("\n{}{}", INDENT.repeat(depth + 1), name.map(|name| format!("{name}: ")).unwrap_or_default());
            self.write(text, value, depth + 1, is_spread(name));
            text.push(',');
        }
        *text += &format!("\n{}{}", INDENT.repeat(depth), brackets[1]);
    }
}

fn is_spread(name: Option<&str>) -> bool {
    name.is_some_and(|name| SPREAD.contains(&name))
}
