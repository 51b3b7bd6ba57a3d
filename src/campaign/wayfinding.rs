//! How couriers and retreats find a way past enemies whom their side has not seen.

use crate::map::Cell;

/// Today's part of a way. `plan` lays it out from what is known, keeping out of the hexes that it is given. A hex of it
/// that turns out to be `held` is added to `met`, and the way is laid out again. So an unseen enemy turns aside only
/// those who would have run into him today, and nothing can be learned of one farther off.
pub fn feel_the_way(
    met: &mut Vec<Cell>,
    mut plan: impl FnMut(&[Cell]) -> Option<Vec<Cell>>,
    held: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    loop {
        let way = plan(met)?;
        match way.iter().find(|&&cell| held(cell) && !met.contains(&cell)) {
            Some(&cell) => met.push(cell),
            None => return Some(way),
        }
    }
}
