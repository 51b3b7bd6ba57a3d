//! The general's doctrine for weeks. It lists the places that matter and each division's routes among them, puts a
//! price in victory points on what would happen at each place, and keeps the best of several whole plans.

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

use crate::ai::estimate::survey::Survey;
use crate::ai::estimate::ways::Ways;
use crate::ai::orders::week;
use crate::game::View;
use crate::model::{Day, Doctrine, Draws, Order};
use enemy::Host;
use stakes::Stakes;

pub fn orders(view: &View, doctrine: &Doctrine, dice: &mut Draws) -> Vec<Order> {
    let stakes = Stakes::new(view, doctrine);
    let hosts = enemy::hosts(&stakes);
    crate::ai::with_navy_and_agents(view, dice, |land, dice| by_land(land, &stakes, &hosts, dice))
}

/// `view` has only the troops of one land.
fn by_land(view: &View, stakes: &Stakes, hosts: &[Host], dice: &mut Draws) -> Vec<Order> {
    let mut survey = Survey::new(view, dice);
    // An army has marched far in a week, and no way need go round where it was.
    survey.sightings.retain(|_, &mut (_, age)| age < Day::WEEK / 2);
    let ways = Ways::new(&survey);
    let (assessor, mut assignments) = (outcome::WeekAssessor { survey: &survey, stakes }, Vec::new());
    for divisions in fronts::of_the_week(view) {
        let places = places::list(&survey, stakes, hosts, &divisions, dice);
        let routes = routes::of_each(&survey, &ways, stakes, &places, hosts, &divisions);
        let plan = search::best_plan(&assessor, &places, &routes);
        assignments.extend(conduct::assignments(&survey, &ways, &plan, hosts));
    }
    let moves: Vec<_> = assignments.iter().flat_map(conduct::Assignment::moves).collect();
    let mut orders = week::orders(&survey, &ways, &moves);
    orders.extend(scouts::orders(&survey, &ways, stakes, &moves));
    orders
}
