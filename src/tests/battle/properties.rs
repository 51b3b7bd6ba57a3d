//! What holds in every battle, tried on drawn armies with the staff and with random players.

use proptest::prelude::*;

use super::*;
use crate::ai::field::give_orders;
use crate::ai::field::trials::Matchup;
use crate::battle::{Action, Battle, Phase, Piece, soundness};
use crate::game::{Game, Level};
use crate::model::{Arm, Catalogue, Happening, SideId, TroopClass};

/// The most that F2 and F3, or H2, allow it in any formation, with a little for rounding.
fn longest_move(measure: Measure, piece: &Piece) -> i32 {
    let hexes = match piece.class {
        TroopClass::HeavyHorse => 4,
        TroopClass::LightHorse => 5,
        _ => 3,
    };
    let millimetres = match piece.class {
        TroopClass::HorseGuns => 240,
        TroopClass::FootGuns => 150,
        _ if piece.arm() == Arm::Horse => 360,
        _ => 180,
    };
    2 + if measure == Measure::Hex { hexes * 60 } else { millimetres }
}

pub fn assert_each_has_its_own_ground(battle: &Battle) {
    let pieces: Vec<&Piece> = battle.on_the_field().collect();
    for (nth, piece) in pieces.iter().enumerate() {
        assert!(battle.ground.at(piece.at()).is_passable(), "{} is off the field", piece.name);
        for other in pieces[..nth].iter().filter(|other| other.at().is_within(160, piece.at())) {
            let overlap = match battle.measure {
                Measure::Hex => {
                    piece.pose.cells().flatten().any(|cell| other.pose.cells().any(|own| own == Some(cell)))
                }
                Measure::Ruler => {
                    piece.footprint(battle.measure, piece.pose).overlaps(other.footprint(battle.measure, other.pose))
                }
            };
            assert!(!overlap, "{} stands on {}", piece.name, other.name);
        }
    }
}

fn fight_watched(battle: &mut Battle, levels: [Level; 2], whim: u64) {
    while battle.verdict.is_none() {
        let before = battle.pieces.clone();
        give_orders(battle, levels[battle.active], whim);
        for (was, piece) in before.iter().zip(&battle.pieces) {
            let moves = battle.phase == Phase::Move && piece.army == battle.active;
            assert!(was.at().distance(piece.at()) <= if moves { longest_move(battle.measure, piece) } else { 0 });
            assert!(piece.turn.spent <= piece.turn.out_of, "{piece:?}");
        }
        assert_each_has_its_own_ground(battle);
        battle.act(Action::EndPhase).unwrap();
        assert_each_has_its_own_ground(battle);
        assert!(before.iter().zip(&battle.pieces).all(|(was, piece)| piece.men <= was.men));
    }
}

/// In the campaign, of one side and class.
fn men_of(game: &Game, side: SideId, class: TroopClass) -> u32 {
    let (rules, commands) = (&game.theatre().rules, game.snapshot().commands);
    let regiments =
        commands.iter().filter(|command| command.identity.side == side).flat_map(|command| &command.troops.regiments);
    regiments.filter(|regiment| rules.regiment_type(regiment.kind).class() == class).map(|regiment| regiment.men).sum()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn pieces_never_overlap_no_move_overspends_and_men_are_conserved(
        seed in any::<u64>(),
        catalogue in prop::sample::select(&[Catalogue::Musket, Catalogue::Ancient][..]),
        odds in 70..150u32,
        measure in prop::sample::select(&MEASURES[..]),
        levels in prop::array::uniform2(prop::sample::select(&[Level::Cadet, Level::Random][..])),
    ) {
        let mut game = Matchup::at_odds(catalogue, seed, odds).game(seed);
        let fight = game.fight().unwrap();
        game.take_the_field(measure);
        let assert_conserved = |game: &Game, battle: &Battle| {
            for (army, class) in (0..2).flat_map(|army| TroopClass::ALL.map(|class| (army, class))) {
                let pieces = battle.pieces.iter().filter(|piece| (piece.army, piece.class) == (army, class));
                assert_eq!(men_of(game, battle.hosts[army].side, class), pieces.map(|piece| piece.men).sum::<u32>());
            }
        };
        assert_conserved(&game, game.battle().unwrap());
        fight_watched(game.battle_mut().unwrap(), levels, seed);
        let battle = game.battle().unwrap().clone();
        prop_assert!(soundness::is_sound(&battle, &fight));
        prop_assert!(game.leave_the_field());
        // The campaign disbands a division that is all but destroyed, with the few men that it has left.
        if game.snapshot().commands.len() == fight.armies.iter().map(|army| army.divisions.len() + 1).sum::<usize>() {
            let left = battle.hosts.each_ref().map(|host| TroopClass::ALL.map(|class| men_of(&game, host.side, class)));
            game.resolve_turn();
            let mut events = game.history().iter().flat_map(|turn| &turn.events);
            let report =
                events.find_map(|event| if let Happening::Battle(report) = &event.what { Some(report) } else { None });
            for (army, host) in battle.hosts.iter().enumerate() {
                // Only the pursuit takes men off after the field.
                let taken = report.unwrap().forces.iter().find(|force| force.side == host.side).unwrap().prisoners();
                let gone = TroopClass::ALL.into_iter().zip(left[army]).map(|(class, left)| {
                    let pieces = battle.pieces.iter().filter(|piece| (piece.army, piece.class) == (army, class));
                    pieces.map(|piece| u64::from(piece.men)).sum::<u64>().checked_sub(left.into())
                });
                assert_eq!(gone.sum::<Option<u64>>(), Some(taken));
            }
        }
    }
}
