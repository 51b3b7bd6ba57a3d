//! The cadet's doctrine for days on the roads.

mod allot;
mod approach;
mod headquarters;
mod missions;
pub mod outliers;
mod reserve;
mod situation;
mod write;

use crate::ai::estimate::roads::Roads;
use crate::ai::estimate::unit;
use crate::game::View;
use crate::model::{CommandKind, Draws, Order};

pub fn orders(view: &View, dice: &mut Draws) -> Vec<Order> {
    let situation = situation::DaySituation::new(view, dice);
    let held: Vec<bool> = view.theatre.map.towns().map(|(town, _)| situation.enemy_in(town) > 0).collect();
    let roads = Roads::new(view, &held);
    let expeditions = outliers::expeditions(&situation, &roads);
    let mut divisions = unit::muster(&roads, CommandKind::is_division);
    divisions.retain(|division| expeditions.iter().all(|sent| sent.0 != division.id()));
    let mut pool = allot::Pool::new(&situation, &divisions);
    let missions = missions::list(&situation, dice);
    pool.fill(&missions.needs);
    reserve::send_scouts(&mut pool);
    pool.fill(&missions.margins);
    reserve::concentrate(&mut pool);
    let mut orders = write::orders(&situation, &roads, &approach::goals(&situation, &roads, &pool.posted));
    orders.extend(expeditions.into_iter().filter_map(|sent| sent.1));
    orders
}
