//! The face of a command's counter, which for ships shows their squadrons, passengers and prizes.

use crate::app::theme::{Face, Flotilla};
use crate::game::View;
use crate::model::{CommandId, CommandKind, Shipping};

pub fn face(view: &View, id: CommandId, kind: CommandKind) -> Face {
    if !kind.is_naval() {
        return Face::Troops(Some(kind));
    }
    Face::Ships(Flotilla {
        rig: view.theatre.rules.catalogue,
        armada: kind == CommandKind::Armada,
        squadrons: Some(view.squadron_count(id)).filter(|&squadrons| squadrons > 0),
        troops: !view.passengers(id).is_empty(),
        prizes: view.command(id).is_some_and(|ships| !ships.ships.prizes.is_empty()),
    })
}
