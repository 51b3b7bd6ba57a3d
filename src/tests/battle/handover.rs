//! T4: from the campaign to the field, and back.

use super::*;
use crate::battle::geometry::Point;
use crate::battle::{Action, Battle, BattleSetup, Deed, Fate, Formation, Morale, Phase, Refusal, deploy, result};
use crate::game::{Game, Replay};
use crate::model::{Happening, TimeOfDay};
use crate::tests::kit::{Sketch, Table};

/// Red holds C. Blue's Van has come from B; on the day of battle Foot1 and Foot2 follow it, and Flank comes from M.
fn converging(fatigue: bool) -> Table {
    let mut table = Sketch::roads("A-B C-D C-M")
        .narrow("B-C", 5)
        .rule(&format!("fatigue: {fatigue}"))
        .rule("battle_fatigue: (conscript: 0, regular: 0, veteran: 0, elite: 0)")
        .blue("HQ B rating:8 stance:Attack odds:Never, Van B under:HQ, Foot1 B under:HQ, Foot2 B under:HQ, Flank M under:HQ")
        .red("RedHQ C stance:Defend odds:Never, RedFoot C under:RedHQ, RedHorse C under:RedHQ")
        .play();
    table.turn("HQ: march C; Van: march C").write("Foot1: march C; Foot2: march C; Flank: march C");
    table.game.resolve_until_battle();
    table
}

fn on_the_field(table: &mut Table, measure: Measure) -> &mut Battle {
    assert!(table.game.take_the_field(measure));
    table.game.battle_mut().unwrap()
}

/// Nobody moves until the battle is over, and then the campaign's day is played out.
fn stand_until_night(game: &mut Game) {
    while game.battle_mut().unwrap().act(Action::EndPhase).is_ok() {}
    assert!(game.leave_the_field());
    game.resolve_turn();
}

#[test]
fn t4_reinforcements_enter_in_column_by_their_own_road_at_their_hour() {
    for measure in MEASURES {
        let mut table = converging(false);
        let fight = table.game.fight().unwrap();
        let setup = BattleSetup::of(table.game.theatre(), &fight);
        let battle = on_the_field(&mut table, measure);
        let mut entered = Vec::new();
        while battle.verdict.is_none() {
            let told = battle.story.len();
            battle.act(Action::EndPhase).unwrap();
            for &(turn, deed) in &battle.story[told..] {
                if let Deed::Enters(id) = deed {
                    entered.push((battle.piece(id).clone(), battle.time_of(turn)));
                }
            }
        }
        // The road from B passes five commands in ten hours, and that from M six.
        for (division, town, hour) in [(1, "to B", "10:00"), (2, "to B", "12:00"), (3, "to M", "09:40")] {
            let road_end = Point::of(setup.field[setup.field.town_named(town).unwrap()].cell);
            let own: Vec<_> = entered.iter().filter(|entry| entry.0.division == division).collect();
            assert_eq!(
                own.iter().map(|entry| entry.0.full).sum::<u32>(),
                fight.armies[0].divisions[division].troops.men()
            );
            for (piece, time) in own {
                assert_eq!(*time, hour.parse::<TimeOfDay>().unwrap(), "{}", piece.name);
                assert!(piece.at().distance(road_end) <= 330, "{} at {:?}", piece.name, piece.at());
                assert!(matches!(piece.pose.formation, Formation::Route | Formation::Limbered));
            }
        }
        assert!(entered.iter().all(|entry| (entry.0.army, entry.0.division) != (0, 0)));
        table.game.resolve_turn();
    }
}

#[test]
fn t4_the_defender_deploys_first_and_each_army_keeps_to_its_own_ground() {
    let mut table = converging(false);
    let battle = on_the_field(&mut table, Measure::Ruler);
    for army in [1, 0] {
        assert_eq!((battle.phase, battle.active), (Phase::Deploy, army));
        let (piece, forward) = (battle.army(army).next().unwrap().clone(), battle.hosts[army].forward);
        let place =
            |length| battle.plan_move(piece.id, piece.pose.formation, battle.no_mans_land.ahead(forward, length), None);
        assert_eq!((place(-135).map(|plan| plan.total()), place(0).err()), (Ok(0), Some(Refusal::OutOfZone)));
        battle.act(Action::EndPhase).unwrap();
    }
    assert_eq!((battle.turn, battle.active), (0, 0));
    table.game.resolve_turn();
}

#[test]
fn t4_troops_bring_their_fatigue_to_the_field() {
    let mut table = converging(false);
    let mut fight = table.game.fight().unwrap();
    let theatre = table.game.theatre().clone();
    let skill = |fight: &_| deploy::set_out(&theatre, fight, Measure::Hex, [50; 2], 1).army(1).next().unwrap().skill;
    let fresh = skill(&fight);
    fight.armies[1].divisions[0].condition.fatigued = true;
    assert_eq!(skill(&fight), fresh * 80 / 100);
    table.game.resolve_turn();
}

#[test]
fn t4_fates_disorder_and_the_retreat_go_back_and_are_reported() {
    let mut table = converging(true);
    let battle = on_the_field(&mut table, Measure::Hex);
    for (general, fate) in battle.generals.iter_mut().zip([Fate::Killed, Fate::Wounded]) {
        general.with = None;
        general.fate = Some(fate);
    }
    for piece in battle.pieces.iter_mut().filter(|piece| (piece.army, piece.division) == (1, 0)) {
        piece.morale = Morale::Routed;
    }
    stand_until_night(&mut table.game);
    assert_eq!(["HQ", "RedHQ"].map(|name| table.command(name).chain.leader.command), [4, 4]);
    assert_eq!(["Van", "RedFoot", "RedHorse"].map(|name| table.command(name).condition.fatigued), [false, true, false]);
    assert_eq!(table.at("Van RedFoot RedHorse"), "C D D");
    let text =
        crate::model::wording::event(table.game.theatre(), &Happening::Battle(Box::new(table.battle().unwrap())));
    for words in
        ["Blue routed Red", "of HQ (Blue) is killed", "of RedHQ (Red) is wounded", "RedFoot left the field fatigued"]
    {
        assert!(text.contains(words), "{text}");
    }
    assert_eq!(Game::from_save(&table.game.to_save()).unwrap().replay(), Replay::Matches { turns: 2 });
}

#[test]
fn t4_an_attacker_who_has_not_taken_the_place_by_night_falls_back() {
    let mut table = converging(false);
    on_the_field(&mut table, Measure::Ruler).pieces.iter_mut().for_each(|piece| piece.holds_fire = true);
    stand_until_night(&mut table.game);
    assert_eq!(table.at("Van RedFoot"), "B C");
    assert!(!table.battle().unwrap().routed);
}

#[test]
fn t4_a_division_that_never_reached_the_field_has_not_fought() {
    let mut table = converging(true);
    let fight = table.game.fight().unwrap();
    let battle = on_the_field(&mut table, Measure::Hex);
    battle.hosts[0].breaks_at = 0;
    while battle.act(Action::EndPhase).is_ok() {}
    let late: Vec<_> = fight.armies[0].divisions[1..].iter().map(|division| division.id()).collect();
    assert_eq!(result::result(battle, &fight).unwrap().absent, late);
    table.game.resolve_turn();
}

#[test]
fn t1_a_piece_is_a_company_squadron_or_gun_or_with_the_ruler_two_and_bears_its_divisions_name() {
    let regiment = |name, kind, men| format!("{name} B type:{kind} men:{men} stance:Attack");
    let blue = [("Foot", "Line_infantry", 480), ("Horse", "Heavy_horse", 320), ("Guns", "Foot_artillery", 240)];
    let sketch = Sketch::roads("A-B-C").blue(&blue.map(|(name, kind, men)| regiment(name, kind, men)).join(", "));
    for (measure, figures) in [(Measure::Hex, [12, 8, 6]), (Measure::Ruler, [24, 16, 12])] {
        let mut table = sketch.clone().red("RedFoot B men:1000 stance:Defend").play();
        table.game.resolve_until_battle();
        let battle = on_the_field(&mut table, measure);
        for ((name, _, men), figures) in blue.into_iter().zip(figures) {
            let own = battle.army(0).filter(|piece| piece.name.starts_with(name));
            let sizes: Vec<u32> = own.map(|piece| battle.figures(piece)).collect();
            assert_eq!(sizes, vec![figures; (men / battle.men_per_figure / figures) as usize], "{name}");
        }
        table.game.resolve_turn();
    }
}

#[test]
fn t4_small_armies_have_the_small_field_and_in_each_twenty_minutes_the_attacker_plays_first() {
    use Phase::*;
    assert_eq!(MEASURES.map(Phase::sequence), [[Move, Fire, Melee, Rally], [Fire, Move, Melee, Rally]]);
    for measure in MEASURES {
        let mut table = converging(false);
        let fight = table.game.fight().unwrap();
        let field = BattleSetup::of(table.game.theatre(), &fight).field;
        assert_eq!((field.width, field.height), (45, 35));
        let battle = on_the_field(&mut table, measure);
        let mut turns = Vec::new();
        while battle.turn < 2 {
            turns.extend((battle.phase == Move).then(|| format!("{} {}", battle.time_of(battle.turn), battle.active)));
            battle.act(Action::EndPhase).unwrap();
        }
        assert_eq!(turns, ["08:00 0", "08:00 1", "08:20 0", "08:20 1"]);
        table.game.resolve_turn();
    }
}

#[test]
fn t4_troops_bring_their_losses_and_those_of_the_field_go_back_to_the_regiments_that_took_them() {
    let sketch = Sketch::roads("A-B-C").blue("Foot B of:Line_infantry+Heavy_horse stance:Attack odds:Never");
    let mut table = sketch.red("RedFoot B men:777 stance:Defend odds:Never").play();
    let regiments = |table: &Table| table.command("Foot").troops.regiments.iter().map(|unit| unit.men).collect();
    let before: Vec<u32> = regiments(&table);
    table.game.resolve_until_battle();
    let battle = on_the_field(&mut table, Measure::Hex);
    assert_eq!(battle.army(1).map(|piece| piece.men).sum::<u32>(), 777);
    battle.pieces.iter_mut().for_each(|piece| piece.holds_fire = true);
    battle.pieces.iter_mut().find(|piece| piece.is_cavalry()).unwrap().men -= 37;
    stand_until_night(&mut table.game);
    assert_eq!((regiments(&table), table.men("RedFoot")), (vec![before[0], before[1] - 37], 777));
}
