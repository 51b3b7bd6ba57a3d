//! A great army is planned a front at a time, which bounds the work of a turn.

use crate::game::View;
use crate::model::{Command, Day};

/// The most divisions that are planned together.
const FRONT: usize = 40;
/// The most fronts that are planned in one turn. With more they take turns, and the rest keep their orders.
const FRONTS: usize = 8;

pub fn of_the_week(view: &View) -> Vec<Vec<&Command>> {
    let mut fronts = Vec::new();
    halve(view.divisions().collect(), &mut fronts);
    let first = (view.today.0 / Day::WEEK) as usize * FRONTS % fronts.len().max(1);
    fronts.rotate_left(first);
    fronts.truncate(FRONTS);
    fronts
}

/// Across their longer spread, until each part is small enough.
fn halve<'a>(mut divisions: Vec<&'a Command>, fronts: &mut Vec<Vec<&'a Command>>) {
    if divisions.len() <= FRONT {
        return fronts.extend(Some(divisions).filter(|divisions| !divisions.is_empty()));
    }
    let axes: [fn(&&Command) -> u16; 2] = [|division| division.cell().col, |division| division.cell().row];
    let spread =
        |axis: fn(&&Command) -> u16| Some(divisions.iter().map(axis).max()? - divisions.iter().map(axis).min()?);
    let longer = axes[usize::from(spread(axes[1]) > spread(axes[0]))];
    divisions.sort_by_key(longer);
    let rest = divisions.split_off(divisions.len() / 2);
    halve(divisions, fronts);
    halve(rest, fronts);
}
