//! The general's doctrine for weeks. It lists the places that matter and each division's routes among them, puts a
//! price in victory points on what would happen at each place, and keeps the best of several whole plans.
//!
//! Ships, characters, food and the wording of orders are left to the cadet's staff.

mod conduct;
mod enemy;
mod fronts;
mod lines;
mod outcome;
mod places;
mod routes;
mod scouts;
mod search;
mod stakes;
mod stance;

use crate::ai::cadet::theatre::{Survey, Ways, write};
use crate::ai::cadet::{characters, navy};
use crate::game::View;
use crate::model::{Day, Doctrine, Draws, Order};
use enemy::Host;
use stakes::Stakes;

pub fn orders(view: &View, doctrine: &Doctrine, dice: &mut Draws) -> Vec<Order> {
    let stakes = Stakes::new(view, doctrine);
    let hosts = enemy::hosts(&stakes);
    let mut orders = if view.theatre.army_list.has_fleets() {
        let navy::Plan { mut orders, lands } = navy::plan(view, dice);
        orders.extend(lands.iter().flat_map(|land| by_land(land, &stakes, &hosts, dice)));
        orders
    } else {
        by_land(view, &stakes, &hosts, dice)
    };
    if view.theatre.army_list.has_free_characters() {
        orders.extend(characters::orders(view, dice));
    }
    orders
}

/// `view` has only the troops of one land.
fn by_land(view: &View, stakes: &Stakes, hosts: &[Host], dice: &mut Draws) -> Vec<Order> {
    let mut survey = Survey::new(view, dice);
    // An army has marched far in a week, and no way need go round where it was.
    survey.sightings.retain(|_, &mut (_, age)| age < Day::WEEK / 2);
    let ways = Ways::new(&survey);
    let (assessor, mut assignments) = (outcome::Assessor { survey: &survey, stakes }, Vec::new());
    for divisions in fronts::of_the_week(view) {
        let places = places::list(&survey, stakes, hosts, &divisions, dice);
        let routes = routes::of_each(&survey, &ways, stakes, &places, hosts, &divisions);
        let plan = search::best_plan(&assessor, &places, &routes);
        assignments.extend(conduct::assignments(&survey, &ways, &plan, hosts));
    }
    let moves: Vec<_> = assignments.iter().flat_map(conduct::Assignment::moves).collect();
    let mut orders = write::orders(&survey, &ways, &moves);
    orders.extend(scouts::orders(&survey, &ways, stakes, &moves));
    orders
}
