//! T4: battles by the sea.

use std::sync::Arc;

use super::formations::usual;
use super::*;
use crate::battle::geometry::Point;
use crate::battle::{Action, BattleSetup, Deed, Phase, Piece, Refusal, deploy};
use crate::map::{Cell, Map, Terrain};
use crate::model::{Fight, Formation, Options, Theatre};
use crate::scenario::stock;
use crate::tests::kit::setup;

fn is_on_land(field: &Map, measure: Measure, piece: &Piece) -> bool {
    let base = piece.footprint(measure, piece.pose);
    let point = |ahead: i32, aside: i32| {
        base.centre.ahead(base.facing, ahead * base.depth / 2).ahead(base.facing.turned(90), aside * base.front / 2)
    };
    let wet = |point: Point| {
        point.cell().is_some_and(|cell| {
            cell.col < field.width && cell.row < field.height && field.terrain(cell) == Terrain::Sea
        })
    };
    ![(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(|(ahead, aside)| wet(point(ahead, aside)))
}

/// The last division of each army comes late.
fn set_out(theatre: &Theatre, mut fight: Fight, formation: Formation) {
    for army in &mut fight.armies {
        army.formation = formation;
        army.divisions.iter_mut().for_each(|division| division.today.joined = 0);
        army.divisions.last_mut().unwrap().today.joined = 1;
    }
    let setup = BattleSetup::of(theatre, &fight);
    for measure in MEASURES {
        let case = format!("{} from {:?}, {formation:?}, {measure:?}", setup.title, setup.armies[0][0].from);
        let mut battle = deploy::set_out(theatre, &fight, measure, [50; 2], 1);
        for army in 0..2 {
            let waiting = battle.all_of(army).filter(|piece| piece.due == Some(0)).count();
            assert!(waiting * 2 < battle.army(army).count(), "{case}: no room for {waiting}");
            let forward = battle.hosts[army].forward;
            let is_an_outpost = |piece: &Piece| army == 1 && battle.is_a_garrison(piece);
            let is_in_its_half = |piece: &Piece| battle.no_mans_land.along(forward, piece.at()) < 0;
            assert!(battle.army(army).all(|piece| is_in_its_half(piece) || is_an_outpost(piece)), "{case}");
        }
        for piece in &mut battle.pieces {
            piece.due = piece.due.map(|_| 0);
            piece.holds_fire = true;
        }
        while battle.turn == 0 && battle.act(Action::EndPhase).is_ok() {}
        // On a narrow shore some must wait for those before them to march off.
        assert!(battle.pieces.iter().all(|piece| battle.ground.at(piece.at()).is_passable()), "{case}");
        assert!(battle.story.iter().any(|told| matches!(told.1, Deed::Enters(_))), "{case}: nobody came on");
        for piece in battle.on_the_field() {
            assert!(is_on_land(&setup.field, measure, piece), "{case}: {} at {:?}", piece.name, piece.at());
        }
    }
}

/// The usual meeting, moved to a hex of another map, to which nobody came by road.
fn landing(map: Map, cell: Cell) -> (Theatre, Fight) {
    let meeting = usual();
    let mut fight = Fight { cell, ..meeting.fight };
    fight.armies.iter_mut().flat_map(|army| &mut army.divisions).for_each(|division| division.position.came_by = None);
    (Theatre { map, ..Arc::into_inner(meeting.theatre).unwrap() }, fight)
}

/// One hex of land, and those of its neighbours whose bits are set.
fn coast(land: usize) -> (Map, Cell) {
    let (sea, site) = (Map::new(5, 5, vec![Terrain::Sea; 25]), Cell::new(2, 2));
    let dry: Vec<Cell> =
        sea.neighbours(site).enumerate().filter(|(nth, _)| land >> nth & 1 == 1).map(|one| one.1).collect();
    let terrain = |cell| if cell == site || dry.contains(&cell) { Terrain::Clear } else { Terrain::Sea };
    (Map::new(5, 5, sea.cells().map(terrain).collect()), site)
}

#[test]
fn t4_nobody_starts_or_comes_on_in_the_sea_at_any_coastal_town_of_sicily() {
    let sicily = setup(stock::text("sicily-262bc").unwrap()).theatre;
    let (theatre, landed) = landing(sicily.map.clone(), Cell::new(0, 0));
    let (map, mut others) = (&theatre.map, Formation::ALL.iter().cycle());
    for (id, town) in map.towns() {
        if map.neighbours(town.cell).all(|cell| map.terrain(cell) != Terrain::Sea) {
            continue;
        }
        let roads = map.legs().filter(|(_, leg)| leg.ends.contains(&id)).map(|(road, _)| Some(road));
        for road in roads.chain([None]) {
            let mut fight = Fight { cell: town.cell, ..landed.clone() };
            fight.armies[0].divisions.iter_mut().for_each(|division| division.position.came_by = road);
            set_out(&theatre, fight.clone(), Formation::StandAndDefend);
            set_out(&theatre, fight, *others.next().unwrap());
        }
    }
}

#[test]
fn t4_an_army_from_the_ships_forms_on_land_whatever_the_shape_of_the_coast() {
    let (mut theatre, fight) = landing(coast(0).0, coast(0).1);
    for (land, &formation) in (0..63).zip(Formation::ALL.iter().cycle()) {
        theatre.map = coast(land).0;
        set_out(&theatre, fight.clone(), Formation::StandAndDefend);
        set_out(&theatre, fight.clone(), formation);
    }
}

#[test]
fn t4_a_piece_cannot_be_deployed_with_one_end_in_the_sea() {
    let (map, site) = coast(1);
    let (theatre, fight) = landing(map, site);
    let (field, battle) =
        (BattleSetup::of(&theatre, &fight).field, deploy::set_out(&theatre, &fight, Measure::Ruler, [50; 2], 1));
    assert_eq!(battle.phase, Phase::Deploy);
    let piece = battle.army(battle.active).next().unwrap();
    let mut moved = piece.clone();
    let mut overhanging = field.cells().filter(|&cell| field.terrain(cell) != Terrain::Sea).map(Point::of);
    let to = overhanging.find(|&at| {
        moved.pose.at = at;
        battle.may_deploy_at(piece.army, at) && !is_on_land(&field, Measure::Ruler, &moved)
    });
    let refusal = battle.plan_move(piece.id, piece.pose.formation, to.unwrap(), None);
    assert!(matches!(refusal, Err(Refusal::Impassable(water)) if battle.ground.is_water(water)), "{refusal:?}");
}
