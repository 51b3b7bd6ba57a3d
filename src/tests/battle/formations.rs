//! B3: each formation's deployment.

use std::sync::Arc;

use super::*;
use crate::ai::field::{fight_out, resolve_turn};
use crate::battle::{self, Action, Battle, BattleSetup, Deed, Phase, Piece, briefing, deploy, soundness};
use crate::game::Level;
use crate::model::{Arm, Disorder, Fight, Formation, Options, Theatre};
use crate::tests::kit::Sketch;

pub(super) struct Meeting {
    pub theatre: Arc<Theatre>,
    pub fight: Fight,
}

/// Blue comes from `town` upon Red at C. Each has these divisions: "Foot Horse".
fn meeting(ground: Sketch, town: &str, divisions: &str) -> Meeting {
    let army = |side: &str, place: &str, stance: &str| {
        let division = |(nth, kind)| format!("{side}{kind}{nth} {place} stance:{stance} odds:Never");
        divisions.split_whitespace().enumerate().map(division).collect::<Vec<_>>()
    };
    let (blue, red) = (army("Blue", town, "Attack"), army("Red", "C", "Defend"));
    let mut table = ground.blue(&blue.join(",")).red(&red.join(",")).play();
    let names = blue.iter().filter_map(|division| division.split(' ').next());
    table.write(&names.map(|name| format!("{name}: march C")).collect::<Vec<_>>().join(";"));
    let fight = (0..2).find_map(|_| {
        table.game.resolve_until_any_battle();
        table.game.fight()
    });
    resolve_turn(&mut table.game, None);
    Meeting { theatre: table.game.theatre().clone(), fight: fight.unwrap() }
}

fn roads() -> Sketch {
    Sketch::roads("C-D").narrow("B-C", 30).narrow("M-C", 30)
}

pub(super) fn usual() -> Meeting {
    meeting(roads(), "B", "Foot Foot Mixed Horse")
}

impl Meeting {
    fn in_formations(&self, formations: [Formation; 2]) -> Fight {
        let mut fight = self.fight.clone();
        fight.armies.iter_mut().zip(formations).for_each(|(army, formation)| army.formation = formation);
        fight
    }

    fn battle(&self, formations: [Formation; 2], measure: Measure) -> Battle {
        deploy::set_out(&self.theatre, &self.in_formations(formations), measure, [50; 2], 1)
    }

    fn attack_in(&self, formation: Formation, measure: Measure) -> Battle {
        self.battle([formation, Formation::StandAndDefend], measure)
    }
}

/// To the attacker's right, and to his rear.
fn place(battle: &Battle, piece: &Piece) -> (i32, i32) {
    let along = |turn| battle.no_mans_land.along(battle.hosts[0].forward.turned(turn), piece.at());
    (along(90), along(180))
}

/// How far back the attacker's foot stands in the left, middle and right thirds of its front.
fn thirds(battle: &Battle) -> [i32; 3] {
    let foot: Vec<_> =
        battle.army(0).filter(|piece| piece.arm() == Arm::Foot).map(|piece| place(battle, piece)).collect();
    let (left, right) = (foot.iter().min().unwrap().0, foot.iter().max().unwrap().0);
    [0, 1, 2].map(|third| {
        let own: Vec<_> = foot.iter().filter(|place| (place.0 - left) * 3 / (right - left + 1) == third).collect();
        own.iter().map(|place| place.1).sum::<i32>() / own.len() as i32
    })
}

#[test]
fn b3_every_deployment_is_legal_whatever_the_army_and_the_field() {
    let coast = roads().ground('~', &[(10, 1), (9, 1), (11, 1), (11, 2), (9, 2)]);
    let meetings = [
        usual(),
        meeting(roads(), "M", "Foot"),
        meeting(roads(), "B", "Horse"),
        meeting(roads(), "M", &"Foot Foot Mixed Horse ".repeat(5)),
        meeting(coast, "M", "Foot Foot Mixed Horse"),
    ];
    for (nth, meeting) in meetings.iter().enumerate() {
        for (&formation, measure) in Formation::ALL.iter().flat_map(|one| MEASURES.map(|measure| (one, measure))) {
            let (battle, case) =
                (meeting.battle([formation; 2], measure), format!("{nth}, {formation:?}, {measure:?}"));
            assert!(soundness::is_sound(&battle, &meeting.fight), "{case}");
            assert!((0..2).all(|army| battle.army(army).next().is_some()), "{case}");
            for piece in battle.on_the_field() {
                assert!(battle.has_room_for(piece, piece.pose) && battle.regular(piece.pose) == piece.pose, "{case}");
                assert!(battle.may_deploy_at(piece.army, piece.at()) || formation == Formation::default(), "{case}");
            }
            assert!(battle.pieces.iter().all(|piece| piece.due != Some(0)), "{case}");
        }
    }
}

#[test]
fn b3_no_two_formations_deploy_alike() {
    let meeting = usual();
    for measure in MEASURES {
        let mut seen = Vec::new();
        for &formation in Formation::ALL {
            let battle = meeting.attack_in(formation, measure);
            let places: Vec<_> = battle.army(0).map(|piece| place(&battle, piece)).collect();
            assert!(!seen.contains(&places), "{formation:?}");
            seen.push(places);
        }
    }
}

#[test]
fn b3_a_deployment_has_the_shape_of_its_name() {
    for (town, measure) in ["B", "M"].into_iter().flat_map(|town| MEASURES.map(|measure| (town, measure))) {
        let meeting = meeting(roads(), town, "Foot Foot Mixed Horse");
        let has_shape = |formation, shape: fn([i32; 3]) -> bool| {
            let thirds = thirds(&meeting.attack_in(formation, measure));
            assert!(shape(thirds), "{formation:?} from {town}, {measure:?}: {thirds:?}");
        };
        has_shape(Formation::Wedge, |[left, middle, right]| middle + 40 < left.min(right));
        has_shape(Formation::BullsHorns, |[left, middle, right]| middle > left.max(right) + 40);
        has_shape(Formation::Echelon, |[left, middle, right]| left > middle && middle > right);
        has_shape(Formation::RefuseTheLeft, |[left, _, right]| left > right + 60);
        has_shape(Formation::RefuseTheRight, |[left, _, right]| right > left + 60);
    }
}

#[test]
fn b3_an_enfilade_masses_its_guns_on_its_own_wing() {
    let meeting = usual();
    for (formation, hand) in [(Formation::EnfiladeLeft, -1), (Formation::EnfiladeRight, 1)] {
        for battle in MEASURES.map(|measure| meeting.attack_in(formation, measure)) {
            let guns = battle.army(0).filter(|piece| piece.arm() == Arm::Guns);
            assert!(guns.map(|piece| place(&battle, piece).0 * hand).min().unwrap() > 250);
        }
    }
}

#[test]
fn b3_a_flank_march_comes_on_an_hour_late_on_its_own_side() {
    let meeting = usual();
    for (formation, hand) in [(Formation::LeftFlankMarch, -1), (Formation::RightFlankMarch, 1)] {
        for mut battle in MEASURES.map(|measure| meeting.attack_in(formation, measure)) {
            let detached = battle.all_of(0).filter(|piece| piece.due.is_some()).count();
            while battle.turn < 3 {
                assert_eq!(battle.all_of(0).filter(|piece| piece.due.is_some()).count(), detached);
                battle.act(Action::EndPhase).unwrap();
            }
            let entered = |&(_, deed): &(u32, Deed)| if let Deed::Enters(id) = deed { Some(id) } else { None };
            let asides: Vec<_> =
                battle.story.iter().filter_map(entered).map(|id| place(&battle, battle.piece(id)).0 * hand).collect();
            assert!(detached > 2 && asides.len() == detached && asides.iter().all(|&aside| aside > 300), "{asides:?}");
        }
    }
}

#[test]
fn b3_a_night_attack_opens_in_the_dark_when_guns_do_not_carry() {
    let mut battle = usual().attack_in(Formation::NightAttack, Measure::Ruler);
    assert_eq!(battle.opens.to_string(), "05:00");
    let fired = |battle: &Battle| {
        let is_gunfire = |deed| matches!(deed, Deed::Fires { piece, .. } if battle.piece(piece).arm() == Arm::Guns);
        battle.story.iter().find(|told| is_gunfire(told.1)).map(|told| told.0)
    };
    while fired(&battle).is_none() {
        battle.act(Action::EndPhase).unwrap();
    }
    assert_eq!(battle.time_of(fired(&battle).unwrap()).to_string(), "08:00");
}

#[test]
fn b3_an_ambushed_army_is_caught_in_column_of_route_and_cannot_deploy() {
    let meeting = usual();
    for (waited, caught) in [(1, true), (0, false)] {
        let mut fight = meeting.in_formations([Formation::GeneralLine, Formation::Ambush]);
        fight.armies[1].situation.waited = waited;
        let mut battle = deploy::set_out(&meeting.theatre, &fight, Measure::Hex, [50; 2], 1);
        let foot = battle.army(0).filter(|piece| piece.arm() == Arm::Foot);
        assert_eq!(foot.into_iter().all(|piece| piece.pose.formation == battle::Formation::Route), caught);
        battle.act(Action::EndPhase).unwrap();
        assert_eq!(battle.phase != Phase::Deploy, caught);
    }
}

#[test]
fn b3_a_surprise_attack_that_tells_leaves_the_defender_no_time_to_deploy() {
    let meeting = usual();
    let first_to_deploy = |rating| {
        let mut fight = meeting.in_formations([Formation::SurpriseAttack, Formation::StandAndDefend]);
        fight.armies[0].situation.theirs.rating = rating;
        let battle = deploy::set_out(&meeting.theatre, &fight, Measure::Ruler, [50; 2], 1);
        (battle.phase, battle.active)
    };
    assert_eq!([2, 8].map(first_to_deploy), [(Phase::Deploy, 0), (Phase::Deploy, 1)]);
}

#[test]
fn b3_a_formation_counts_on_the_field_and_is_named_in_the_briefing() {
    let meeting = usual();
    let [plain, line, reserve] = [Formation::StandAndDefend, Formation::GeneralLine, Formation::Reserve]
        .map(|formation| meeting.attack_in(formation, Measure::Hex));
    assert_eq!(line.all_of(0).next().unwrap().skill, plain.all_of(0).next().unwrap().skill * 108 / 100);
    assert!(reserve.hosts[0].breaks_at > plain.hosts[0].breaks_at);
    let fight = meeting.in_formations([Formation::GeneralLine, Formation::LeftFlankMarch]);
    let page = briefing(&meeting.theatre, &fight, &BattleSetup::of(&meeting.theatre, &fight));
    for words in ["Formation: General Line. Here it fights at 108%", "Left Flank March", "from its left on turn 4"] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn b3_the_staff_can_fight_from_every_deployment() {
    let meeting = meeting(roads(), "B", "Mixed");
    for (pair, measure) in Formation::ALL.chunks(2).zip(MEASURES.into_iter().cycle()) {
        let mut battle = meeting.battle([pair[0], pair[1]], measure);
        fight_out(&mut battle, [Level::Cadet; 2], 0);
        assert!(
            soundness::is_sound(&battle, &meeting.fight) && battle::ArmyMorale::of(&battle, 0).wastage > 0,
            "{pair:?}"
        );
    }
}

#[test]
fn b6_disorder_tells_on_the_field_as_in_the_quick_battle() {
    let mut meeting = usual();
    let skill = |meeting: &Meeting| meeting.attack_in(Formation::default(), Measure::Hex).army(1).next().unwrap().skill;
    let in_order = skill(&meeting);
    meeting.fight.armies[1].divisions[0].condition.disorder(Disorder::Ambushed, meeting.fight.day);
    assert_eq!(skill(&meeting), in_order * 92 / 100);
}
