//! The general's doctrine for days on the roads: survey the towns, score plans for them, and write what has changed.

mod approaches;
mod fronts;
mod lines;
mod muster;
mod plans;
mod staffs;
mod stance;
mod survey;
mod tables;
mod worth;
mod write;

use super::Care;
use super::intelligence::Intelligence;
use super::judgement::Judgement;
use crate::ai::estimate::roads::Roads;
use crate::ai::estimate::{aims, unit};
use crate::game::View;
use crate::model::{CommandKind, Doctrine, Draws, Order};
use plans::Disposition;
use survey::DaySurvey;

pub fn orders(view: &View, doctrine: &Doctrine, care: Care, dice: &mut Draws) -> Vec<Order> {
    let stock = Judgement::of(doctrine);
    let judgement = &Judgement { whim: if care == Care::Full { stock.whim } else { 0.0 }, ..stock };
    let intelligence = &Intelligence::new(view, judgement);
    let roads = &Roads::new(view, &intelligence.certain);
    let [units, staffs] =
        [CommandKind::is_division, CommandKind::is_headquarters].map(|kind| unit::muster(roads, kind));
    let men_per_point = aims::men_per_point(view) as f64;
    let survey = &DaySurvey { view, doctrine, judgement, intelligence, roads, units: &units, men_per_point };
    let fronts = survey.fronts(dice);
    let mut disposition = Disposition::present(survey, &fronts);
    disposition.improve(care);
    let errands = write::errands(survey, &disposition);
    let mut orders = write::orders(survey, &disposition, &errands);
    let halts = if care == Care::Full { tables::draw_up(survey, &errands, &mut orders) } else { Vec::new() };
    staffs::add_orders(survey, &staffs, &errands, &mut orders);
    orders.splice(..0, halts);
    orders.retain(|order| !order.is_blank());
    orders
}
