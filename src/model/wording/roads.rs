//! Closed roads and broken bridges (R15).

use crate::map::{Closure, LegId, TownId};
use crate::model::{BridgeWork, RoadNews, Theatre};
use crate::text::count;

pub fn road_news(theatre: &Theatre, leg: LegId, news: RoadNews) -> String {
    let [one, other] = theatre.map[leg].ends.map(|town| theatre.town_name(town));
    let (what, state) = match news {
        RoadNews::Closed => ("road", "is closed"),
        RoadNews::Opened => ("road", "is open again"),
        RoadNews::Broken => ("bridge", "has been broken"),
        RoadNews::Mending(_) => ("bridge", "is being mended"),
        RoadNews::Mended => ("bridge", "has been mended"),
    };
    format!("The {what} between {one} and {other} {state}.")
}

/// "break the bridge to Ulm".
pub fn bridge_work(theatre: &Theatre, work: BridgeWork, toward: TownId) -> String {
    format!("{} the bridge to {}", work.verb(), theatre.town_name(toward))
}

/// What it means for those who would pass.
pub fn closure(theatre: &Theatre, closure: Closure) -> String {
    let Some(halves) = closure.work_left(theatre.rules.mending_days.get()).map(usize::from) else {
        return "It is closed, to couriers and supplies too.".into();
    };
    format!(
        "Its bridge is broken. A division at either end mends it in {}, or in {} with the enemy at the other.",
        count(halves.div_ceil(2), "day"),
        count(halves, "day")
    )
}
