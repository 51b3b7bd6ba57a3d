//! What towns are worth to the two armies' communications and retreats (R11, R12).

use super::fronts::MOST_FRONTS;
use super::survey::DaySurvey;
use crate::campaign::is_base;
use crate::model::ChainOfCommand;

impl DaySurvey<'_> {
    /// By town, the worth of keeping it as a centre of communications.
    pub fn our_lines(&self) -> Vec<f64> {
        let mut worths = vec![0.0; self.view.theatre.map.towns().len()];
        let army: f64 = self.units.iter().map(|unit| unit.men).sum();
        for unit in self.units {
            if let Some(centre) = self.view.centre(unit.id()) {
                worths[centre.index()] += self.judgement.line * unit.men / army;
            }
        }
        worths
    }

    /// By town, the worth of standing on the enemy's way to his bases, and more on the first leg of his retreat.
    pub fn his_lines(&self) -> Vec<f64> {
        let (view, map) = (self.view, &self.view.theatre.map);
        let mut worths = vec![0.0; map.towns().len()];
        let longest = 2 * usize::from(view.theatre.rules.longest_line);
        for body in self.intelligence.bodies.iter().filter(|body| body.report.is_some()).take(MOST_FRONTS) {
            let (town, points) = (body.whereabouts[0].0, body.men / self.men_per_point);
            let is_his_base = |town| is_base(&view.theatre, &view.knowledge.owners, body.side, town);
            let line = map.route_to_nearest(town, longest, is_his_base, |_| true).unwrap_or_default();
            line.iter().for_each(|exit| worths[exit.to.index()] += self.judgement.cut * points);
            let mut retreats = map.exits(town).iter().filter(|exit| !view.is_friendly(exit.to));
            if let (Some(only), None) = (retreats.next(), retreats.next()) {
                worths[only.to.index()] += self.judgement.surround * points;
            }
        }
        worths
    }
}
