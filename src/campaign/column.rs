//! R7: the continuous column.

use super::forces::{Forces, Movement, Writer};
use super::state::Log;
use crate::model::{Column, CommandId, Delay, News, OrdersInForce};

/// What a command's place in a column lets it do when its time comes.
#[derive(Clone, Copy, PartialEq)]
pub enum ColumnPlace {
    /// It is in no column, and marches by R5.
    Alone,
    Lead,
    Follows,
    /// The headquarters, which goes on following until the lead has arrived.
    Rear,
    Waits(Delay),
}

enum Health {
    Whole,
    Forming { waiting_for: CommandId },
    Dissolved,
}

/// Settles a command's place, taking it out of a column that has dissolved or run away from it.
pub fn take_place(forces: &mut Writer<Movement>, log: &mut Log, id: CommandId) -> ColumnPlace {
    let unit = forces.get(id);
    let Some(column) = unit.orders.column else { return ColumnPlace::Alone };
    let news = match health(forces, column) {
        Health::Dissolved => News::ColumnDissolved,
        Health::Forming { waiting_for } => return ColumnPlace::Waits(Delay::ForOrderToReach(waiting_for)),
        Health::Whole if id == column.lead => {
            let together = forces.cell_of(column.headquarters) == unit.position.cell;
            let delay = Delay::ForHeadquarters(column.headquarters);
            return if together { ColumnPlace::Lead } else { ColumnPlace::Waits(delay) };
        }
        Health::Whole if in_touch(forces, id, column.lead) => {
            return if may_finish(forces, id) { ColumnPlace::Follows } else { ColumnPlace::Rear };
        }
        Health::Whole => News::LeftColumn,
    };
    log.news(*unit.identity, unit.position.cell, news);
    forces.get_mut(id).orders.column = None;
    ColumnPlace::Alone
}

/// False for the headquarters of a column whose lead is still marching: were it to stop, the lead would wait for ever.
pub fn may_finish(forces: &Forces, id: CommandId) -> bool {
    let own = forces.get(id).orders;
    let has_heard = |lead: &OrdersInForce| lead.serial >= own.serial || own.corps_task.is_some();
    let column = own.column.filter(|column| column.headquarters == id);
    column
        .and_then(|column| forces.find(column.lead))
        .is_none_or(|lead| has_heard(lead.orders) && lead.orders.march().is_none())
}

fn health(forces: &Forces, column: Column) -> Health {
    let mut health = Health::Whole;
    for pillar in [column.lead, column.headquarters] {
        match forces.find(pillar).map(|unit| unit.orders) {
            Some(orders) if orders.column == Some(column) => {}
            Some(orders) if orders.serial < column.formed_by => health = Health::Forming { waiting_for: pillar },
            _ => return Health::Dissolved,
        }
    }
    health
}

fn in_touch(forces: &Forces, id: CommandId, lead: CommandId) -> bool {
    let towns = forces.town_of(id).zip(forces.town_of(lead));
    towns.is_some_and(|(here, there)| here == there || forces.theatre().map.leg_between(here, there).is_some())
}
