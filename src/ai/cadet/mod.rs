//! The cadet. Each turn it lists what is worth doing, shares its divisions among the best of that, and writes only
//! the orders that change something. It remembers nothing but what is in its view.
//!
//! This is its doctrine for days on the roads. That for weeks is in [`theatre`], and that for ships in [`navy`].

mod allot;
mod approach;
pub(super) mod characters;
mod division;
pub(super) mod formation;
pub(super) mod headquarters;
pub(super) mod hunger;
mod missions;
pub(super) mod navy;
mod odds;
pub(super) mod outliers;
mod reserve;
pub(super) mod roads;
mod situation;
pub(super) mod theatre;
pub(super) mod walls;
mod write;

use crate::game::View;
use crate::model::{Draws, Order, TurnLength};

pub fn orders(view: &View, dice: &mut Draws) -> Vec<Order> {
    let mut orders =
        if view.theatre.army_list.has_fleets() { by_land_and_sea(view, dice) } else { by_land(view, dice) };
    if view.theatre.army_list.has_free_characters() {
        orders.extend(characters::orders(view, dice));
    }
    orders
}

/// The navy takes the troops that it wants, and the rest fight a war of their own in each land.
fn by_land_and_sea(view: &View, dice: &mut Draws) -> Vec<Order> {
    let navy::Plan { mut orders, lands } = navy::plan(view, dice);
    orders.extend(lands.iter().flat_map(|land| by_land(land, dice)));
    orders
}

pub(super) fn by_land(view: &View, dice: &mut Draws) -> Vec<Order> {
    if view.theatre.calendar.turn == TurnLength::Week || roads_lead_nowhere(view) {
        return theatre::orders(view, dice);
    }
    let situation = situation::Situation::new(view, dice);
    let roads = roads::Roads::new(&situation);
    let expeditions = outliers::expeditions(&situation);
    let mut divisions = division::muster(&situation, &roads);
    divisions.retain(|division| expeditions.iter().all(|sent| sent.0 != division.command.id()));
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

fn roads_lead_nowhere(view: &View) -> bool {
    let objectives = outliers::objectives(view);
    !objectives.is_empty() && objectives.iter().all(|&(_, by_road)| !by_road)
}
