//! The words for forage, stores, trains and the treasury (S1 to S5).

use crate::model::{Errand, ForageHindrance, Obstacle, Quarter, Ration, Rules, Theatre, Train, Troops, Undertaking};
use crate::text::{count, list, thousands};

/// "3½", from half points.
pub fn halves(halves: u32) -> String {
    match (halves / 2, halves % 2) {
        (whole, 0) => whole.to_string(),
        (0, _) => "½".into(),
        (whole, _) => format!("{whole}½"),
    }
}

pub fn train(train: Train) -> &'static str {
    match train {
        Train::Wagons => "a wagon train",
        Train::Packs => "a pack train",
    }
}

/// "forage 3½ of 5 and no line of communications".
pub fn ration(rules: &Rules, ration: Ration) -> String {
    match ration {
        Ration::Base => "fed by its base".into(),
        Ration::Stores(_) => "fed from the city's stores".into(),
        Ration::Country { hindered: Some(ForageHindrance::ShutIn), .. } => {
            "no stores, and the enemy at the gates".into()
        }
        Ration::Country { forage, hindered, cut } => {
            let gathered = match hindered {
                Some(_) => "no forage in a week of forcing".into(),
                None if forage / 2 >= rules.forage_needed.into() => "forage enough".into(),
                None => format!("forage {} of the {} it needs", halves(forage), rules.forage_needed),
            };
            format!("{gathered}{}", if cut { " and no line of communications" } else { "" })
        }
    }
}

pub fn fed(rules: &Rules, who: &str, fed: Ration, left: u8) -> String {
    let used = if fed.owed(rules) == 0 { "" } else { "down to " };
    format!("{who}: {}; supply {used}{left} of {}.", ration(rules, fed), rules.organic_supply)
}

pub fn undone(theatre: &Theatre, who: &str, what: Undertaking, why: Obstacle) -> String {
    let what = match what {
        Undertaking::Errand(Errand::Draw) => "draw stores".into(),
        Undertaking::Errand(Errand::Build(kind)) => format!("build {}", train(kind)),
        Undertaking::Errand(Errand::Place(town)) => format!("place stores in {}", theatre.town_name(town)),
        Undertaking::Errand(Errand::Bridge(work, toward)) => super::bridge_work(theatre, work, toward),
        Undertaking::Transfer => "change command".into(),
        Undertaking::StrategicMove => "make its strategic move".into(),
        Undertaking::Garrison => "go into garrison".to_owned(),
        Undertaking::Embark => "embark".into(),
        Undertaking::Land => "land".into(),
        Undertaking::Load => "take troops aboard".into(),
        Undertaking::Escort => "keep up the escort".into(),
        Undertaking::FormFleet => "form a fleet".into(),
    };
    format!("{who} cannot {what}: {}.", obstacle(theatre, why))
}

pub fn obstacle(theatre: &Theatre, why: Obstacle) -> String {
    let name = |town| theatre.town_name(town);
    match why {
        Obstacle::NotInACity => "it is not in a city".into(),
        Obstacle::NotOurCity(town) => format!("{} is not a friendly city", name(town)),
        Obstacle::NoStores(town) => format!("{} has no stores", name(town)),
        Obstacle::AlreadyFull => "its supply is full".into(),
        Obstacle::TooPoor { price } => format!("the treasury does not hold the {price} talents"),
        Obstacle::TooManyTrains => {
            format!("a division keeps at most {}", count(theatre.rules.most_trains.into(), "train"))
        }
        Obstacle::NoSpareStores => "there are no spare stores to place".into(),
        Obstacle::Invested(town) => format!("the enemy stands before {}", name(town)),
        Obstacle::GarrisonFull(town) => {
            let limit = theatre.map[town].city.map_or(0, |city| city.garrison);
            format!("{} holds a garrison of at most {}", name(town), count(limit.into(), "regiment"))
        }
        Obstacle::LastRegiment => "it is its division's last regiment".into(),
        Obstacle::NobodyToJoin => "the command that it was to join is lost".into(),
        Obstacle::NoRoom { needs, room } => {
            format!("it has {}, and the ships have room for {room}", count(needs as usize, "regiment"))
        }
        Obstacle::NoShore => "the ships are not at a shore then".into(),
        Obstacle::NobodyToLoad => "none that are ordered aboard are there or on their way".into(),
        Obstacle::NobodyAboard => "the troops are not aboard".into(),
        Obstacle::ShipsLost => "those ships are gone".into(),
        Obstacle::LooseRegiment => "a lone regiment needs a friendly city or a division of its own on the shore".into(),
        Obstacle::LastSquadron => "it is its fleet's last squadron, so the order is for the fleet".into(),
        Obstacle::TooManySquadrons => format!("a fleet has at most {} squadrons", crate::model::Ships::MOST_SQUADRONS),
        Obstacle::HoldsNeeded => "the troops aboard need its room".into(),
        Obstacle::ArmadaNeedsIt => "its armada cannot do without it".into(),
        Obstacle::NoBridge(None) => "its march does not end in a town".into(),
        Obstacle::NoBridge(Some(post)) => match &theatre.map.bridges_at(post)[..] {
            [] => format!("no road from {} has a bridge", name(post)),
            bridges => format!("the bridges at {} lead to {}", name(post), list(bridges.iter().map(|it| name(it.0)))),
        },
        Obstacle::BridgeStands => "it is not broken".into(),
        Obstacle::BridgeDown => "it is broken already".into(),
        Obstacle::NotAlongside => "the two fleets are not in one hex".into(),
        Obstacle::TooManyRegiments => format!("a division has at most {} regiments", Troops::MOST_REGIMENTS),
    }
}

pub fn quarter(side: &str, accounts: Quarter) -> String {
    let spare = match accounts.spare {
        0 => String::new(),
        spare => format!(", with {spare} more to place"),
    };
    format!(
        "The quarter is over. {side} collected {} talents in tax, and the cities made {}{spare}; {} unused lapsed.",
        thousands(accounts.talents),
        count(accounts.stores as usize, "store"),
        accounts.lapsed
    )
}
